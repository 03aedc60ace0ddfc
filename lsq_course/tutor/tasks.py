"""The kinds of question. Each is built from a right answer and some wrong ones."""

import inspect
import math
import statistics
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from lsq_course.tutor.closeness import typed_as, within
from lsq_course.tutor.code.cell import RunningCell, ready_made_in_cell
from lsq_course.tutor.code.mending import CellRerun, slip_in_function
from lsq_course.tutor.code.steps import Steps
from lsq_course.tutor.functions import loaded
from lsq_course.tutor.judge import Key, KnownMistake, Verdict, judge, listed, problem_verdict
from lsq_course.tutor.probe import Kind, Probe, probe
from lsq_course.tutor.reading import PROBLEMS, Numbers, Reading

EXACT = 1e-5  # a repair must come this near to the answer, since many are tried


@dataclass(frozen=True)
class Mistake:
    """A wrong answer, worked out as a reader would reach it, and what a tutor would say.

    With `when`, a whole region of values, or of a figure's states, shares the diagnosis.
    """

    name: str
    answer: Any
    message: str
    when: Callable[[Any], object] | None = None


class Task(ABC):
    """A question that is checked by probing the answer, then judging the numbers."""

    kind: Kind
    also: Sequence[Any] = ()

    def __init__(
        self, right: Any, mistakes: Sequence[Mistake], digits: int = 3, scale: float | None = None
    ) -> None:
        self.right, self.mistakes, self.digits, self.scale = right, list(mistakes), digits, scale

    @property
    @abstractmethod
    def probe(self) -> Probe: ...

    def as_answer(self, written: Any) -> Any:
        """What a reader would hand in for this right or wrong answer."""
        return written

    @cached_property
    def key(self) -> Key:
        right = self._values(self.right)
        wrong = [self._values(mistake.answer) for mistake in self.mistakes]
        known = [
            KnownMistake(name=m.name, message=m.message, values=[v.tolist() for v in values])
            for m, values in zip(self.mistakes, wrong, strict=True)
        ]
        scales = [self.scale or _scale(*trial) for trial in zip(right, *wrong, strict=True)]
        inputs = [
            ", ".join(f"{name} = {listed(value)}" for name, value in trial.items())
            for trial in self.probe.trials
        ]
        also = [[v.tolist() for v in self._values(other)] for other in self.also]
        values = [v.tolist() for v in right]
        return Key(self.kind, values, known, scales, self.digits, inputs, also)

    def check(self, answer: Any) -> Verdict:
        reading = probe(answer, self.probe)
        if not reading.values:  # Run All on a fresh notebook need not work out any key
            return self.explained(problem_verdict(reading.problem, reading.detail), answer, reading)
        return self.explained(judge(reading, self.key), answer, reading)

    def explained(self, verdict: Verdict, answer: Any, reading: Reading) -> Verdict:
        """The verdict, with what can be added where the answer itself is at hand."""
        return verdict

    def _is_unexplained(self, verdict: Verdict) -> bool:
        known = [mistake.name for mistake in self.mistakes]
        return verdict.status == "incorrect" and verdict.mistake not in known

    @cached_property
    def _foreseen(self) -> list[list[Numbers]]:
        """The right values, then each mistake's."""
        values = [self.key.right, *(mistake["values"] for mistake in self.key.mistakes)]
        return [list(map(np.array, each)) for each in values]

    def _outcome(self, values: Iterable[Numbers]) -> str:
        """Whether a mended answer is right, or a known mistake. Most fail on the first trial."""
        fitting = list(range(len(self._foreseen)))
        for trial, (value, scale) in enumerate(zip(values, self.key.scales, strict=True)):
            fitting = [k for k in fitting if within(value, self._foreseen[k][trial], EXACT, scale)]
            if not fitting:
                return ""
        return "known" if fitting[0] else "right"

    def _values(self, written: Any) -> list[Numbers]:
        reading = probe(self.as_answer(written), self.probe, math.inf)
        if not reading.values:
            raise ValueError(f"{written!r}: {PROBLEMS[reading.problem]} {reading.detail}")
        return reading.values


def _scale(right: Numbers, *wrong: Numbers) -> float:
    """How large this problem's numbers are, so that rounding noise can be told from them."""
    sizes = [float(np.abs(v[np.isfinite(v)]).max(initial=0)) for v in (right, *wrong)]
    return max(sizes[0], statistics.median(sizes))


def _ready_made(source: str) -> Verdict:
    message = (
        f"The result is right, but it comes from {source}. This one is for you to write: can you "
        "build it from the formula?"
    )
    return Verdict("incorrect", message, "ready-made call")


class Value(Task):
    """A number, an array, or a line (as a Line, or its slope and intercept).

    Give `right` as Steps, and a slip in any of them is named. `also` holds other right answers:
    those that come of rounding where the prompt invites it.
    """

    kind = "value"

    def __init__(
        self,
        right: Any,
        mistakes: Sequence[Mistake] = (),
        digits: int = 3,
        scale: float | None = None,
        also: Sequence[Any] = (),
    ) -> None:
        self.steps, self.also = right if isinstance(right, Steps) else None, also
        super().__init__(self.steps.answer if self.steps else right, mistakes, digits, scale)

    @property
    def probe(self) -> Probe:
        return Probe("value")

    def explained(self, verdict: Verdict, answer: Any, reading: Reading) -> Verdict:
        if verdict.status == "correct" and (source := ready_made_in_cell()):
            return _ready_made(source)
        if verdict.status != "incorrect" or not reading.values:
            return verdict
        [typed] = reading.values
        for mistake, [value] in zip(self.mistakes, self._foreseen[1:], strict=True):
            same = value.shape == typed.shape
            if same and mistake.name == verdict.mistake and typed_as(typed, value).all():
                return verdict
        running = RunningCell.running()
        cell = running and CellRerun(running, typed, self._outcome)
        if cell and (slip := cell.slip()):
            return slip
        for mistake in self.mistakes if typed.shape == np.shape(self.key.right[0]) else []:
            if mistake.when and mistake.when(typed):
                return Verdict("incorrect", mistake.message, mistake.name)
        spoiled = self.steps and self.steps.slip(typed, self.key.entries(reading))
        if spoiled and spoiled[1]:
            return spoiled[0]
        if verdict.mistake:
            return verdict
        partly = cell and (cell.halfway or (self.steps and cell.misplaced(self.steps)))
        return (spoiled and spoiled[0]) or partly or verdict


class Function(Task):
    """A function, called with each tuple of `inputs`. Put a tiny one first: it may be shown.

    It is to be written by hand, apart from the calls, or packages, that `may_use` names.
    `builds_on` gives the tasks of earlier functions that it may call, by their names.
    """

    kind = "function"

    def __init__(
        self,
        right: Callable[..., Any],
        inputs: Sequence[Sequence[Any]],
        mistakes: Sequence[Mistake] = (),
        digits: int = 3,
        scale: float | None = None,
        may_use: str = "",
        builds_on: Mapping[str, "Function"] | None = None,
    ) -> None:
        super().__init__(right, mistakes, digits, scale)
        self.inputs, self.may_use, self.builds_on = inputs, may_use.split(), builds_on or {}

    @cached_property
    def probe(self) -> Probe:
        names = inspect.signature(self.right).parameters
        trials = [dict(zip(names, map(_plain, call), strict=True)) for call in self.inputs]
        return Probe("function", trials, may_use=self.may_use)

    def explained(self, verdict: Verdict, answer: Any, reading: Reading) -> Verdict:
        if verdict.status == "correct" and reading.ready_made:
            return _ready_made(reading.ready_made)
        if reading.overwrites and verdict.status == "correct":
            message = (
                "The result is right, but your function overwrites an array that it was given, "
                "which spoils the caller's data. `v -= w` changes `v` itself, and `v = v - w` "
                "makes a new array."
            )
            verdict = Verdict("incorrect", message, "input overwritten")
        if verdict.status == "incorrect" and (earlier := self._earlier_fault(answer)):
            return earlier
        ran = reading.values or reading.problem in ("raised", "ragged")
        if ran and self._is_unexplained(verdict) and not self.key.accepts(reading):
            slip = slip_in_function(answer, self.probe.trials, self._outcome)
            unused = slip and slip.mistake == "argument unused"
            return verdict if not slip or (unused and reading.problem) else slip
        return verdict

    def _earlier_fault(self, answer: Any) -> Verdict | None:
        for name, task in self.builds_on.items():
            if inspect.isfunction(answer) and name in loaded(answer, "LOAD_GLOBAL"):
                verdict = task.check(answer.__globals__.get(name, ...))
                if verdict.status == "incorrect" and verdict.mistake != "ready-made call":
                    message = f"Mend `{name}` first, since this one calls it. {verdict.message}"
                    return replace(verdict, message=message, mistake=f"fault in {name}")
        return None


def _plain(argument: Any) -> Any:
    """An argument as JSON. Arrays hold floats; a single whole number stays whole."""
    return np.asarray(argument, dtype=float if np.ndim(argument) else None).tolist()


class Choice(Task):
    """One of several short options, each with its own explanation.

    `words` gives each lettered option as the prompt words it, so that those words pass too.
    """

    kind = "choice"

    def __init__(
        self, right: str, explanations: Mapping[str, str], words: Mapping[str, str] | None = None
    ) -> None:
        wrong = {option: why for option, why in explanations.items() if option != right}
        super().__init__(right, [Mistake(f'chose "{o}"', o, why) for o, why in wrong.items()])
        self.explanations, self.words = explanations, dict(words or {})

    @property
    def probe(self) -> Probe:
        return Probe("choice", allowed=sorted(self.explanations), words=self.words)

    def explained(self, verdict: Verdict, answer: Any, reading: Reading) -> Verdict:
        if verdict.status == "correct":
            return Verdict("correct", self.explanations[self.right])
        return verdict


@dataclass(frozen=True)
class Goal:
    """A state to reach in a figure. The reader hands over the figure, or its `state` itself."""

    state: str
    reached: Callable[[Any], object]
    mistakes: Sequence[Mistake]
    otherwise: Callable[[Any], str]

    def as_answer(self, written: Any) -> Any:
        return written

    def check(self, answer: Any) -> Verdict:
        try:
            if answer is ... or not getattr(answer, "touched", True):
                return Verdict("unanswered", "Move the figure, then run this cell again.")
            state = getattr(answer, self.state) if hasattr(answer, "touched") else answer
            with np.errstate(all="ignore"):
                if self.reached(state):
                    return Verdict("correct")
                for mistake in self.mistakes:
                    if mistake.when and mistake.when(state):
                        return Verdict("incorrect", mistake.message, mistake.name)
                return Verdict("incorrect", self.otherwise(state))
        except Exception as error:
            message = (
                f"This check needs the figure above, or its `.{self.state}`, in a state that it "
                "can measure. Reset the figure, move it, and run this cell again."
            )
            return Verdict("incorrect", message, detail=str(error))


class AnyTask(Protocol):
    """What an exercise needs of its question."""

    @property
    def mistakes(self) -> Sequence[Mistake]: ...

    def check(self, answer: Any) -> Verdict: ...
