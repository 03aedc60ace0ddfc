"""A chain of equations with reasons. The text that is typeset is the text that is verified."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lsq_course.tutor.cards import card, collapsed
from lsq_course.tutor.formulas.typeset import typeset_terms, wrappable
from lsq_course.tutor.notation import NOTATION, Notation


@dataclass(frozen=True)
class Step:
    """An equation such as "SSE = Sum(e_i**2)", or "= …" to carry on from the line above."""

    equation: str
    reason: str

    def __post_init__(self) -> None:
        if len(self.sides) < 2 or not all(self.sides[1:]):
            raise ValueError(f"A step is an equation, with single = signs: {self.equation!r}")

    @property
    def sides(self) -> list[str]:
        return [side.strip() for side in self.equation.split("=")]


@dataclass(frozen=True)
class Assume(Step):
    """An equation that is imposed, not proved. It fixes `solve_for` in every later step."""

    solve_for: str


@dataclass(frozen=True, repr=False)
class Derivation:
    """Displays as numbered steps. `sizes` are the numbers of points it is verified on."""

    steps: Sequence[Step]
    notation: Notation = NOTATION
    sizes: Sequence[int] = (2, 3, 4, 5)
    shown: tuple[int, int | None] = (1, None)
    summary: str = ""

    def part(self, first: int, last: int | None = None) -> "Derivation":
        """Show only steps `first` to `last`, counting from 1."""
        return replace(self, shown=(first, last))

    def hidden(self, summary: str = "Show the steps") -> "Derivation":
        """Start collapsed, for a derivation that the reader tries first."""
        return replace(self, summary=summary)

    def __repr__(self) -> str:
        first, last = self.shown
        return f"Steps {first} to {last or len(self.steps)} of a derivation"

    def _repr_markdown_(self) -> str:
        first, last = self.shown
        subject, lines = "", []
        for number, step in enumerate(self.steps[:last], start=1):
            subject = step.sides[0] or subject
            if number >= first:
                opens = bool(step.sides[0]) or number == first
                equation = self._typeset(subject, step.sides[1:], opens)
                lines.append(f"**{number}.** {step.reason}")
                lines.append(
                    f'<div style="padding: 0 0 12px 24px; line-height: 2.2">{equation}</div>'
                )
        return card(collapsed(self.summary, *lines)) if self.summary else card(*lines)

    def _typeset(self, subject: str, sides: list[str], opens: bool) -> str:
        from lsq_course.tutor.formulas.grammar import parse

        left = typeset_terms(parse(subject), self.notation)
        pieces = left if opens else [rf"\phantom{{{' '.join(left)}}}"]
        for side in sides:
            leading, *rest = typeset_terms(parse(side), self.notation)
            pieces += [f"= {leading}", *rest]
        return wrappable(pieces)
