"""The kinds of question that are answered in algebra: one formula, or a whole piece of working."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from lsq_course.tutor.code.cell import RunningCell
from lsq_course.tutor.formulas.answers import as_text, read_formula
from lsq_course.tutor.formulas.changes import changed_formula
from lsq_course.tutor.formulas.grammar import parse
from lsq_course.tutor.formulas.samples import Samples, close
from lsq_course.tutor.formulas.spelling import Vocabulary, as_taught
from lsq_course.tutor.formulas.splitting import split_lines
from lsq_course.tutor.formulas.tree import Formula
from lsq_course.tutor.formulas.working import UNFINISHED, Claim, Marking
from lsq_course.tutor.judge import Verdict, judge, problem_verdict
from lsq_course.tutor.notation import NOTATION, Notation
from lsq_course.tutor.probe import Probe
from lsq_course.tutor.reading import PROBLEMS, Reading, Unreadable
from lsq_course.tutor.tasks import Mistake, Task

BEST = {"m": "beta1_hat", "b": "beta0_hat", "beta": "beta_hat"}
QUESTION = "? One question first."


class _Algebra(ABC):
    """Reads an answer into lines, and marks them."""

    kind: Any = "expression"
    notation: Notation
    allowed: list[str]

    def check(self, answer: Any) -> Verdict:
        try:
            if answer is ...:
                raise Unreadable("blank")
            with np.errstate(all="ignore"):
                verdict = self._mark(answer, split_lines(as_text(answer), self.vocabulary))
        except Unreadable as fault:
            verdict = problem_verdict(fault.problem, fault.detail)
        if PROBLEMS["ambiguous"] in verdict.message:
            return replace(verdict, status="unanswered", heading=QUESTION)
        return verdict

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.notation, self.allowed)

    @abstractmethod
    def _mark(self, answer: Any, lines: list[str]) -> Verdict: ...


class Expression(_Algebra, Task):
    """A formula in the `allowed` symbols, alone or at the end of some working.

    The right and wrong answers are written as text. `form` holds any of forms.FORMS.
    """

    def __init__(
        self,
        right: str,
        allowed: str,
        mistakes: Sequence[Mistake] = (),
        form: str = "",
        notation: Notation = NOTATION,
    ) -> None:
        Task.__init__(self, right, mistakes, digits=8)
        self.allowed, self.form, self.notation = allowed.split(), form, notation
        if unknown := set(self.allowed) - {"Sum", *notation.letters}:
            symbol = min(unknown)
            more = f"NOTATION.extended({symbol}=Letter({symbol!r}))"
            raise ValueError(f"There is no symbol {symbol!r}. Add it with notation={more}.")

    @cached_property
    def probe(self) -> Probe:
        samples, names = Samples(self.notation), set(self.allowed) - {"Sum"}
        latex = {name: self.notation.letters[name].latex for name in sorted(names)}
        if "Sum" in self.allowed and all(samples.symbol(name).shape[1] == 1 for name in names):
            names.add("x_i")  # a sum has to know how many points there are
        values = {name: samples.by_trial(samples.symbol(name)) for name in sorted(names)}
        trials = [
            {name: value[trial].tolist() for name, value in values.items()}
            for trial in range(len(samples.sizes))
        ]
        return Probe("expression", trials, self.allowed, self.form, latex)

    def _values(self, written: Any) -> list[Any]:
        with np.errstate(all="ignore"):
            reading = self._read(parse(written))
        if not reading.values:
            raise ValueError(f"{written!r}: {PROBLEMS[reading.problem]} {reading.detail}")
        return reading.values

    def _read(self, formula: Formula) -> Reading:
        return read_formula(formula, self.vocabulary, self.probe.trials, self.form)

    def _mark(self, answer: Any, lines: list[str]) -> Verdict:
        if len(lines) == 1:
            *before, formula = self.vocabulary.line(lines[0]).sides
            if formula.text == "0" and before and self._read(before[-1]).values:
                formula = before.pop()  # a derivative that has been set to zero already
            if not before or (len(before) == 1 and before[0].op in ("label", "name", "D")):
                if not isinstance(answer, str):
                    return self._one(self._as_typed(formula))
                # A true line, with room left for more, is the start of some working.
                if "\n" not in answer or not Samples(self.notation).same(
                    formula, parse(self.right)
                ):
                    return self._one(formula)
        free, right = Samples(self.notation), parse(self.right)
        attempts = []
        for given in self._settings(free, right):
            marking = Marking(self.vocabulary, free, given, answer=right, known=self._known)
            if not (fault := marking.mark(lines)):
                return self._ending(marking)
            attempts.append((len(marking.claims), fault))
        return max(attempts, key=lambda attempt: attempt[0])[1]

    def _settings(self, free: Samples, right: Formula) -> list[Samples]:
        """What working may assume of a letter that the answer does not depend on: that it is at
        its best, or that it is the unknown."""
        spare = {letter: best for letter, best in BEST.items() if letter not in self.allowed}
        solved = [free.where(**{letter: self.right}) for letter in spare if not right.varies]
        settings = [free.where(**spare), *solved]
        return [given for given in settings if close(given(right), free(right))] or [free]

    def _as_typed(self, formula: Formula) -> Formula:
        """SymPy tidies a formula as it is made, so its form is judged from the cell's own code."""
        try:
            if cell := RunningCell.running():
                typed = self.vocabulary.line(cell.as_typed()).sides[-1]
                return typed if Samples(self.notation).same(typed, formula) else formula
        except Unreadable:
            pass
        return formula

    def _one(self, formula: Formula) -> Verdict:
        reading = self._read(formula)
        verdict = judge(reading, self.key)
        if reading.problem == "symbols":
            verdict = self._with_other_symbols(formula, verdict)
        elif self._is_unexplained(verdict) and not self.key.accepts(reading):
            named, samples = self.vocabulary.named(formula), Samples(self.notation)
            slip = changed_formula(parse(self.right), named, samples, secret=True)
            vague = not verdict.mistake and reading.values[0].shape == np.shape(self.key.right[0])
            is_better = slip and (slip.mistake or vague) and verdict.mistake != "wrong sign"
            verdict = slip if slip and is_better else verdict
        return replace(verdict, shown=f"Read as $\\displaystyle {reading.latex}$")

    def _with_other_symbols(self, formula: Formula, verdict: Verdict) -> Verdict:
        samples, right = Samples(self.notation), parse(self.right)
        extra = sorted(self.vocabulary.named(formula).names - set(self.allowed))
        still = " and ".join(f"${self.notation.letters[each].latex}$" for each in extra[:2])
        words = (
            f"Your formula still has {still or 'a sum or a mean'} in it, and the answer is to be "
            "written without. What can you put in its place, or which step gets rid of it?"
        )
        if any(
            each.same(formula, right) for each in [samples, *self._settings(samples, right)[:1]]
        ):
            words = f"That is true, and not finished. {words}"
            return replace(verdict, status="unanswered", message=words, heading=UNFINISHED)
        if any(close(samples.where(**{each: self.right})(formula), np.zeros(1)) for each in extra):
            words = f"That is what has to be zero. Set it equal to 0, and solve for {still}."
            return replace(verdict, message=words, mistake="not solved")
        slip = self._known(formula) or changed_formula(right, formula, samples, {"x_i"}, True)
        is_plain = slip and slip.mistake and "second slip" not in slip.message
        return slip if slip and is_plain else replace(verdict, message=words)

    def _known(self, formula: Formula) -> Verdict | None:
        samples = Samples(self.notation)
        made = (m for m in self.mistakes if samples.same(formula, parse(m.answer)))
        return next((Verdict("incorrect", m.message, m.name) for m in made), None)

    def _ending(self, marking: Marking) -> Verdict:
        """Every line follows. Does one of them, best the last, give the answer?"""
        right, last = parse(self.right), marking.lines[-1].sides[-1]
        sides = [side for line in marking.lines for side in line.sides if side.op != "label"]
        equal = [side for side in sides if marking.given.same(side, right)]
        if any(judge(self._read(side), self.key).status == "correct" for side in equal):
            return Verdict("correct", "Every line follows.", shown=marking.shown())
        symbols = ", ".join(f"`{symbol}`" for symbol in as_taught(self.allowed))
        if last in equal:
            reading = self._read(last)
            if reading.problem == "symbols" or not reading.problem:
                return marking.unfinished(f"What remains is to write it using only {symbols}.")
            return marking.unfinished(PROBLEMS[reading.problem])
        head = marking.claims[-1].head if marking.claims else last
        if head.op not in ("name", "D") and self._read(head).values and not equal:
            verdict = self._one(last)
            if verdict.mistake:
                message = f"Each line follows, so the slip is in the first. {verdict.message}"
                return replace(verdict, message=message, shown=marking.shown())
        return marking.unfinished(f"Carry on, until a line gives the answer using only {symbols}.")


class Working(_Algebra):
    """A derivation from start to finish, by any route. `right` is one such route.

    A subclass says what is `given`, which true claims are leaps, and what remains. Any symbol of
    its `notation` may be used, and those that are `allowed` are suggested.
    """

    right: str
    given: dict[str, str]
    mistakes: Sequence[Mistake] = ()

    @abstractmethod
    def objection(self, claim: Claim, earlier: Sequence[Claim], free: Samples) -> str:
        """Why a true claim is not accepted yet, or ""."""

    @abstractmethod
    def remains(self, claims: Sequence[Claim], free: Samples) -> str:
        """What is left to do after these claims, or ""."""

    def as_answer(self, written: Any) -> Any:
        return written

    def _mark(self, answer: Any, lines: list[str]) -> Verdict:
        free = Samples(self.notation)
        marking = Marking(
            self.vocabulary,
            free,
            free.where(**self.given),
            lambda claim, earlier: self.objection(claim, earlier, free),
        )
        if fault := marking.mark(lines):
            return fault
        if remains := self.remains(marking.claims, free):
            return marking.unfinished(remains)
        return Verdict("correct", "Every line follows.", shown=marking.shown())
