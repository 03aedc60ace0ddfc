"""A skill, and the two kinds of question that it can ask on fresh numbers."""

from __future__ import annotations  # importing numpy.random would slow a lesson's start

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from lsq_course.maths._display import number
from lsq_course.tutor.formulas.samples import Samples
from lsq_course.tutor.formulas.spelling import Vocabulary
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.notation import Notation
from lsq_course.tutor.reading import Unreadable, as_numbers
from lsq_course.tutor.tasks import Mistake, Value

MOST_DRAWS = 500
NO_SYMBOLS = Notation({})


@dataclass(frozen=True)
class Calculation:
    """Numbers to type. `arithmetic` maps each box's label to the sum that the solution shows."""

    prompt: str
    task: Value
    working: str
    arithmetic: Mapping[str, str]

    def check(self, typed: Sequence[str]) -> Verdict:
        try:
            return self.task.check([calculate(text) for text in typed])
        except (Unreadable, ArithmeticError):
            comma = "Write decimals with a point, and no commas. " * ("," in "".join(typed))
            return Verdict(
                "unanswered",
                f"{comma}Each box takes one number without units, such as `-2.5`, or arithmetic, "
                "such as `(7 - 2*3)^2` or `sqrt(8/5)`.",
            )

    def solution(self) -> str:
        lines = [
            f"{label}: `{text}` = **{number(calculate(text), 4)}**"
            for label, text in self.arithmetic.items()
        ]
        return "\n\n".join([self.working, *lines])


@dataclass(frozen=True)
class Judgement:
    """One option to choose, in plain text. Each mistake's answer is a wrong option."""

    prompt: str
    right: str
    mistakes: Sequence[Mistake]
    working: str
    picture: Callable[[], str] = str  # its HTML, drawn only when it is shown
    options: Sequence[str] = field(default=())  # in order; shuffled if not given

    def check(self, typed: Sequence[str]) -> Verdict:
        for mistake in self.mistakes:
            if [mistake.answer] == list(typed):
                return Verdict("incorrect", mistake.message, mistake.name)
        return Verdict("correct" if [self.right] == list(typed) else "unanswered")

    def solution(self) -> str:
        return f"{self.working}\n\nThe answer: **{self.right}**"


Question = Calculation | Judgement


@dataclass(frozen=True)
class Skill:
    """`like` names the lesson's exercises that it repeats. A `long` one is left out of recall."""

    lesson: int
    title: str
    like: Sequence[str]
    hint: str
    ask: Callable[[np.random.Generator], Question]
    long: bool = False

    @property
    def key(self) -> str:
        """Its name in the learner's record."""
        return f"{self.lesson:02}.{self.ask.__name__}"

    def question(self, seed: int) -> Question:
        """The seed's first question on which every mistake can be told from the others."""
        rng = np.random.default_rng(seed)
        for _ in range(MOST_DRAWS):
            asked = self.ask(rng)
            if isinstance(asked, Judgement):
                options = [asked.right, *(mistake.answer for mistake in asked.mistakes)]
                if len(set(options)) == len(options):
                    rng.shuffle(options)
                    return replace(asked, options=asked.options or options)
            elif not asked.task.key.unclear_mistakes():
                return asked
        raise ValueError(f"The mistakes of {self.key} never stand apart.")


def skill(
    title: str, *, like: str, hint: str, long: bool = False
) -> Callable[[Callable[[np.random.Generator], Question]], Skill]:
    """Make a skill from a function in a module whose name ends with its lesson's number."""
    return lambda ask: Skill(int(ask.__module__[-2:]), title, like.split(), hint, ask, long)


def calculate(text: str) -> float:
    """The value of typed arithmetic. It may come from a stored record, so no code is run."""
    with contextlib.suppress(Unreadable):
        return float(as_numbers(text.replace(",", ";")))
    formula = Vocabulary(NO_SYMBOLS, []).line(text.replace("%", "/100")).sides[-1]
    with np.errstate(all="raise"):
        return float(Samples(NO_SYMBOLS)(formula)[0, 0])
