"""A formula's value on a few small data sets at once. Formulas are equal if they agree on all."""

import functools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from lsq_course.tutor.formulas.grammar import parse
from lsq_course.tutor.formulas.tree import Formula
from lsq_course.tutor.notation import NOTATION, Notation
from lsq_course.tutor.reading import Numbers

# How many points, the numerators to draw from, and their denominator. The first can be shown.
DRAWS = [(3, range(1, 10), 1), *((n, range(-59, 120, 2), 50) for n in (4, 5, 7))]
SIZES = [n for n, _, _ in DRAWS]
TOLERANCE = 1e-7
NUDGE = 1e-4  # for a derivative. It is exact for a parabola, whatever its size

_definition = functools.cache(parse)


class Samples:
    """A value has a row for each data set, and a column for each point if it varies by point.

    Short rows are padded with their first entry, which sums leave out.
    """

    def __init__(
        self,
        notation: Notation,
        fixed: Mapping[str, Numbers] | None = None,
        sizes: Sequence[int] = SIZES,
    ) -> None:
        self.notation, self.fixed, self.sizes = notation, fixed or {}, sizes
        self.n = np.array(sizes, dtype=float)[:, None]
        self.present = np.arange(max(sizes)) < self.n
        self.known: dict[Formula | str, Numbers] = dict(self.fixed.items())

    @classmethod
    def from_trials(cls, trials: Sequence[Mapping[str, Any]]) -> "Samples":
        fixed = {symbol: _padded([trial[symbol] for trial in trials]) for symbol in trials[0]}
        return cls(NOTATION, fixed, [max(map(np.size, t.values()), default=1) for t in trials])

    def by_trial(self, value: Numbers) -> list[Numbers]:
        rows = zip(value, self.sizes, strict=True)
        return [row[:n] if row.size > 1 else np.array(row[0]) for row, n in rows]

    def where(self, **definitions: str) -> "Samples":
        """The same data, with each of these symbols set, in turn, to a formula's value."""
        samples = self
        for symbol, formula in definitions.items():
            samples = samples._with(symbol, samples(_definition(formula)))
        return samples

    def same(self, left: Formula, right: Formula) -> bool:
        return close(self(left), self(right))

    def __call__(self, formula: Formula) -> Numbers:
        if formula not in self.known:
            self.known[formula] = self._evaluate(formula)
        return self.known[formula]

    def symbol(self, symbol: str) -> Numbers:
        if symbol not in self.known:
            letter = self.notation.letters[symbol]
            self.known[symbol] = (
                self(_definition(letter.definition))
                if letter.definition
                else _drawn(symbol, letter.per_point)
            )
        return self.known[symbol]

    def _with(self, symbol: str, value: Numbers) -> "Samples":
        return Samples(self.notation, {**self.fixed, symbol: value}, self.sizes)

    def _sum(self, value: Numbers) -> Numbers:
        return np.asarray((value * self.present).sum(axis=1, keepdims=True))

    def _derivative(self, formula: Formula, symbol: str) -> Numbers:
        if self.notation.letters[symbol].definition in self.notation.letters:  # another's alias
            symbol = self.notation.letters[symbol].definition
        up, down = (self._with(symbol, self.symbol(symbol) + step) for step in (NUDGE, -NUDGE))
        return (up(formula) - down(formula)) / (2 * NUDGE)

    def _evaluate(self, formula: Formula) -> Any:
        if formula.op == "name":
            return self.symbol(formula.text)
        if formula.op == "number":
            return np.full_like(self.n, float(formula.text))
        if formula.op in ("D", "d"):
            return self._derivative(formula.parts[0], formula.parts[1].bare.text)
        first, *others = parts = [self(part) for part in formula.parts]
        match formula.op:
            case "Sum":
                return self._sum(first)
            case "mean":
                return self._sum(first) / self.n
            case "dot":
                return self._sum(first * others[0])
            case "norm":
                return np.sqrt(self._sum(first**2))
        operation = OPERATIONS[formula.op]
        return operation(first) if operation.nin == 1 else functools.reduce(operation, parts)


OPERATIONS: dict[str, np.ufunc] = {"+": np.add, "-": np.negative, "*": np.multiply, "/": np.divide}
OPERATIONS |= {"^": np.power, "()": np.positive, "sqrt": np.sqrt, "abs": np.abs}


def close(left: Numbers, right: Numbers) -> bool:
    """Equal, given that the samples' numbers are near 1. NaN and infinity equal nothing."""
    size = np.minimum(np.abs(left), np.abs(right))
    return bool((np.abs(left - right) <= TOLERANCE * (1 + size)).all())


def ratio(top: Numbers, bottom: Numbers) -> float | None:
    """The constant, other than zero, that turns `bottom` into `top`, if there is one."""
    found = float((top / bottom)[-1, 0])
    return found if TOLERANCE < abs(found) < 1 / TOLERANCE and close(top, found * bottom) else None


@functools.cache
def _drawn(symbol: str, per_point: bool) -> Numbers:
    """A free symbol's values, which depend on its name alone."""
    rows = []
    for n, choices, denominator in DRAWS:
        drawn = np.random.default_rng([n, *symbol.encode()]).permutation(choices) / denominator
        rows.append(drawn[:n] if per_point else abs(drawn[0]))
    return _padded(rows)


def _padded(values: Sequence[Any]) -> Numbers:
    rows = [list(np.ravel(value)) for value in values]
    width = max(map(len, rows))
    return np.array([row + row[:1] * (width - len(row)) for row in rows], dtype=float)
