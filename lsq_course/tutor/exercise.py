"""A practice exercise: its check, its hints and its worked solution."""

import base64
import contextlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from lsq_course.maths import Line
from lsq_course.tutor.cards import GOOD, NEUTRAL, WRONG, Note, card, collapsed, verbatim
from lsq_course.tutor.cell_errors import explain_errors
from lsq_course.tutor.judge import Status, Verdict
from lsq_course.tutor.reading import Numbers, as_numbers
from lsq_course.tutor.tasks import AnyTask, Mistake

Sketch = Callable[[Numbers], bytes]

ALT = "Your line, drawn on the data"
HEADINGS: dict[Status, tuple[str, str]] = {
    "correct": ("✓ Correct.", GOOD),
    "incorrect": ("✗ Not yet.", WRONG),
    "unanswered": ("○ Not answered yet.", NEUTRAL),
}


@dataclass(frozen=True, repr=False)
class Feedback(Verdict):
    """A verdict as a notebook shows it, followed by a picture or the offer of help."""

    extras: Sequence[str] = ()

    def __repr__(self) -> str:
        opening = f"{self.heading or HEADINGS[self.status][0]} {self.message}"
        return "\n".join(filter(None, [opening, self.detail, self.example]))

    def _repr_markdown_(self) -> str:
        heading, colour = HEADINGS[self.status]
        evidence = map(verbatim, [self.detail, self.example])
        opening = f"**{self.heading or heading}** {self.message}"
        return card(opening, self.shown, *evidence, *self.extras, colour=colour)


@dataclass(repr=False, eq=False)
class Exercise:
    """Use `check(answer)`, `hint()` and `solution()`."""

    lesson: int
    name: str
    title: str
    task: AnyTask
    hints: Sequence[str]
    working: str
    code: str
    takeaway: str = ""
    core: bool = False
    sketch: Sketch | None = None
    latest: Verdict = Verdict("unanswered")  # notebook 07 reads it
    hints_given: int = 0
    on_check: Callable[["Exercise", Verdict], str] = lambda exercise, verdict: ""
    """Told of every verdict. What it returns is shown under the feedback."""

    def __post_init__(self) -> None:
        explain_errors()

    @property
    def mistakes(self) -> Sequence[Mistake]:
        return self.task.mistakes

    def check(self, answer: Any = ...) -> Feedback:
        """Say whether an answer is right and, if it is not, what went wrong."""
        verdict = self.latest = self.task.check(answer)
        footnote = self.on_check(self, verdict)
        if verdict.status == "correct":
            message = f"{verdict.message} {self.takeaway}".strip()
            return Feedback("correct", message, shown=verdict.shown, extras=(footnote,))
        picture = self._picture(answer) if verdict.status == "incorrect" else ""
        return Feedback(**vars(verdict), extras=(picture, self._help(), footnote))

    def hint(self, number: int | None = None) -> Note:
        """The next hint, or the one with this number. Later hints say more."""
        count = len(self.hints)
        if number is None:
            number = self.hints_given = min(self.hints_given + 1, count)
        if number not in range(1, count + 1):
            return Note(f"This exercise has hints 1 to {count}.")
        more = f"`hint({number + 1})` says more." if number < count else self._solution_offer()
        return Note(f"**Hint {number} of {count}.** {self.hints[number - 1]}\n\n{more}")

    def solution(self) -> Note:
        """The worked solution, ending in code that passes the check."""
        working, code = inspect.cleandoc(self.working), inspect.cleandoc(self.code)
        return Note(f"**Solution.** {working}\n\n```python\n{code}\n```")

    def __repr__(self) -> str:
        return f"Exercise “{self.title}”: use .check(answer), .hint() or .solution()"

    def _solution_offer(self) -> str:
        return f"For the worked solution, run `lesson.{self.name}.solution()` in a new cell."

    def _help(self) -> str:
        """The hints, each folded inside the one before."""
        folded = self._solution_offer()
        for number, hint in reversed(list(enumerate(self.hints, start=1))):
            folded = collapsed(f"Hint {number} of {len(self.hints)}", hint, folded)
        return folded

    def _picture(self, answer: Any) -> str:
        """The reader's own line, where there is one that can be shown."""
        with contextlib.suppress(Exception):
            if self.sketch:
                png = base64.b64encode(self.sketch(as_numbers(answer))).decode()
                return f'<img class="lsq-still" alt="{ALT}" src="data:image/png;base64,{png}">'
        return ""


def draws_line(
    x: ArrayLike,
    y: ArrayLike,
    x_label: str,
    y_label: str,
    line: Callable[[Numbers], Line] = lambda numbers: Line(*numbers),
) -> Sketch:
    """A sketch of the reader's line on the data. `line` makes it from their numbers."""

    def sketch(numbers: Numbers) -> bytes:
        from lsq_course.figures.sketch import line_on_data

        return line_on_data(x, y, line(numbers), x_label, y_label)

    return sketch
