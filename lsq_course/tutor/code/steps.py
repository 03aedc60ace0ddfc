"""The right calculation in named steps. Spoiling one shows how a wrong number was reached."""

import ast
import contextlib
import inspect
import warnings
from collections.abc import Iterator
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lsq_course import maths
from lsq_course.tutor.closeness import typed_as
from lsq_course.tutor.code.rules import COMMON, SPOILS, UNWRITTEN, Rule
from lsq_course.tutor.code.source import NUMPY, Edit, Source, compiled, quoted
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import Numbers, as_numbers

TOOLS = NUMPY | {"_np": np} | {name: getattr(maths, name) for name in maths.__all__}


class Spoiled(NamedTuple):
    """The steps after an edit or two, and the answer that they then give."""

    answer: Numbers
    text: str
    edits: tuple[Edit, ...]


class Steps:
    """One `name = expression` to a line, with the answer last. Name each in words, as feedback
    reads them out. A given that no step uses is one that a reader may take by mistake."""

    def __init__(self, text: str, **given: Any) -> None:
        self.text, self.given = inspect.cleandoc(text), given
        self.names = [line.partition(" = ")[0] for line in self.text.splitlines()]
        known = self._run(self.text)
        self.values = {name: known[name] for name in [*given, *self.names]}
        self.answer = self.values.pop(self.names[-1])

    def slip(self, typed: Numbers, right: list[bool]) -> tuple[Verdict, bool] | None:
        """What explains the first wrong entry without upsetting a `right` one, and whether it
        explains them all."""
        for name, value in self._numbers.items():
            if value.shape == typed.shape and typed_as(typed, value).all():
                return _step_for_answer(name, name in self.given), True
        needed = np.array(right, dtype=bool)
        if right:
            needed[needed.argmin()] = True
        alike = (each for each in self._spoiled if each.answer.shape == typed.shape)
        fits = [(typed_as(typed, each.answer).ravel(), each) for each in alike]
        fits = [
            (fit, each)
            for fit, each in fits
            if fit.all() or (right and fit[needed].all() and "M" not in each.edits[0].rule.wrong)
        ]
        if not fits:
            return None
        fit, best = max(fits, key=lambda pair: pair[0].sum())
        first, *others = best.edits
        line = first.node.lineno - 1
        step, worked = in_words(self.names[line]), best.text.splitlines()[line].partition(" = ")[2]
        way = f"by a slip in {step}"
        if first.rule not in UNWRITTEN:
            way = f"to work out {step} as {quoted(worked)}"
        got = "that" if fit.all() else f"your entry {right.index(False) + 1}"
        words = [f"One way to get {got} is {way}.", first.message]
        words += [f"It takes a second slip too: {other.rule.name}." for other in others]
        words += ["Then look again at the rest."] * (not fit.all())
        return Verdict("incorrect", " ".join(words), first.rule.name), bool(fit.all())

    def _run(self, text: str) -> dict[str, Any]:
        exec(compiled(text), names := TOOLS | self.given)
        return names

    @cached_property
    def _numbers(self) -> dict[str, Numbers]:
        """The steps, then the givens, apart from the entries of the answer itself."""
        last = ast.parse(self.text).body[-1].value  # type: ignore[attr-defined]
        entries = [ast.unparse(entry) for entry in getattr(last, "elts", [])]
        names = sorted(self.values.keys() - entries, key=list(self.values)[::-1].index)
        return {name: as_numbers(self.values[name]) for name in names}

    @cached_property
    def _spoiled(self) -> list[Spoiled]:
        def once(text: str, rules: list[Rule]) -> Iterator[tuple[str, Edit]]:
            source = Source(text)
            for rule in rules:
                for edit in source.edits(rule.right, rule.wrong, rule, list(self.values)):
                    yield source.edited(edit), edit

        common = [rule for rule in SPOILS if rule.name in COMMON and len(rule.right) > 1]
        ones = ((text, (edit,)) for text, edit in once(self.text, SPOILS + UNWRITTEN))
        twos = ((t, (p, q)) for text, p in once(self.text, common) for t, q in once(text, common))
        spoiled = []
        with np.errstate(all="raise"), warnings.catch_warnings(action="error"):
            for text, edits in chain(ones, twos):
                with contextlib.suppress(Exception):
                    answer = as_numbers(self._run(text)[self.names[-1]])
                    spoiled.append(Spoiled(answer, text, edits))
        return spoiled


def in_words(name: str) -> str:
    """For mean_of_x, "the mean of x". A symbol stays as it is."""
    return f"`{name}`" if len(name) < 3 or name[0].isupper() else f"the {name.replace('_', ' ')}"


def _step_for_answer(name: str, is_given: bool) -> Verdict:
    if is_given:
        words = f"You have given {in_words(name)}, unchanged. What does the question ask for?"
    else:
        words = f"You have found {in_words(name)}, which is a step on the way. What is left to do?"
    return Verdict("incorrect", words, "stopped early")
