"""A formula as a tree, in the order and with the brackets that it was written with."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Formula:
    """`op` is "name" or "number" (with `text`), one of + - * / ^ (), or a function's name.

    A "+" or "*" has any number of parts, and "-" has one: a − b is a + (−b).
    """

    op: str
    parts: tuple["Formula", ...] = ()
    text: str = ""

    def walk(self) -> Iterator["Formula"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def names(self) -> set[str]:
        return {node.text for node in self.walk() if node.op == "name"}

    @property
    def bare(self) -> "Formula":
        """Without its outer brackets."""
        return self.parts[0].bare if self.op == "()" else self

    @property
    def unsigned(self) -> "Formula":
        return self.parts[0] if self.op == "-" else self

    @property
    def terms(self) -> tuple["Formula", ...]:
        return self.bare.parts if self.bare.op == "+" else (self.bare,)

    @property
    def factors(self) -> tuple["Formula", ...]:
        return self.bare.parts if self.bare.op == "*" else (self,)

    @property
    def varies(self) -> bool:
        """Whether it changes from point to point: it has a subscript i, or a vector, left loose."""
        if self.op == "name":
            return self.text.endswith("_i") or self.text in tuple("xyzuve")
        return self.op not in TOTALS and any(part.varies for part in self.parts)

    def with_part(self, position: int, part: "Formula") -> "Formula":
        return Formula(self.op, (*self.parts[:position], part, *self.parts[position + 1 :]))

    def mapped(self, change: Callable[["Formula"], "Formula"]) -> "Formula":
        """With every node changed, innermost first."""
        parts = tuple(part.mapped(change) for part in self.parts)
        return change(Formula(self.op, parts, self.text))


TOTALS = ("Sum", "mean", "dot", "norm")


def node(op: str, *parts: Formula) -> Formula:
    return Formula(op, parts)


def name(text: str) -> Formula:
    return Formula("name", text=text)


def constant(value: object) -> Formula:
    return Formula("number", text=str(value))


def added(terms: Sequence[Formula]) -> Formula:
    return node("+", *terms) if len(terms) > 1 else terms[0] if terms else constant(0)


def multiplied(factors: Sequence[Formula]) -> Formula:
    return node("*", *factors) if len(factors) > 1 else factors[0] if factors else constant(1)


def negated(term: Formula) -> Formula:
    return term.unsigned if term.op == "-" else node("-", term)


def squared(base: Formula) -> Formula:
    return node("^", base, constant(2))


def written(formula: Formula) -> str:
    """The formula as Python would write it."""
    parts = [written(part) for part in formula.parts]
    match formula.op:
        case "+":
            return " + ".join(parts).replace(" + -", " - ")
        case "-":
            return f"-{parts[0]}"
        case "*" | "/" | "^":
            return formula.op.replace("^", "**").join(parts)
    return formula.text or f"{formula.op.strip('()')}({', '.join(parts)})"
