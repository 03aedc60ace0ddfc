"""Checking every step of a derivation exactly, with SymPy, on symbolic data."""

import functools
import math
import operator
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import sympy

from lsq_course.tutor.derivation import Assume, Derivation
from lsq_course.tutor.formulas.grammar import parse

differentiate = np.frompyfunc(sympy.diff, 2, 1)


class DataSet:
    """Exact values on n symbolic points. What changes from point to point is an array."""

    def __init__(self, notation, n):
        self.notation, self.n = notation, n
        self.symbol = functools.cache(self.symbol)
        self.operations = {
            "+": lambda *terms: sum(terms),
            "*": lambda *factors: math.prod(factors),
            "-": operator.neg,
            "/": operator.truediv,
            "^": operator.pow,
            "()": lambda inside: inside,
            "Sum": self.sum,
            "mean": lambda term: self.sum(term) / n,
            "dot": lambda u, v: self.sum(u * v),
            "norm": lambda u: sympy.sqrt(self.sum(u * u)),
            "sqrt": np.frompyfunc(sympy.sqrt, 1, 1),
            "D": differentiate,
            "d": differentiate,
        }

    def __call__(self, text):
        return self.value(parse(text))

    def value(self, formula):
        if formula.text:
            return (self.symbol if formula.op == "name" else sympy.Rational)(formula.text)
        return self.operations[formula.op](*map(self.value, formula.parts))

    def symbol(self, name):
        letter = self.notation.letters[name]
        if letter.definition:
            return self(letter.definition)
        if letter.per_point:
            return np.array([sympy.Symbol(f"{name}[{i}]", real=True) for i in range(self.n)])
        return sympy.Symbol(name, real=True)

    def sum(self, term):
        return sympy.Add(*np.broadcast_to(np.array(term, object), self.n))


def false_steps(derivation: Derivation) -> list[int]:
    """The numbers of the steps that do not follow, on data of any of the derivation's sizes."""
    return sorted({number for n in derivation.sizes for number in _false_steps(derivation, n)})


def _false_steps(derivation: Derivation, n: int) -> Iterator[int]:
    data = DataSet(derivation.notation, n)
    solved: list[tuple[Any, Any]] = []

    def gaps(left: str, right: str) -> Iterator[Any]:
        for gap in np.ravel(data(left) - data(right)):
            for unknown, solution in solved:
                gap = gap.xreplace({unknown: solution})
            yield gap

    previous = ""
    for number, step in enumerate(derivation.steps, start=1):
        sides = [step.sides[0] or previous, *step.sides[1:]]
        previous = sides[-1]
        if isinstance(step, Assume):
            [gap], unknown = gaps(*sides), data(step.solve_for)
            solution = sympy.cancel(-gap.xreplace({unknown: 0}) / gap.diff(unknown))
            if solution.has(unknown, sympy.nan, sympy.zoo):  # not linear in the unknown
                yield number
                return
            solved.append((unknown, solution))
        if not all(_is_zero(gap) for side in sides[1:] for gap in gaps(sides[0], side)):
            yield number


def _is_zero(formula: Any) -> bool:
    """Whether a formula cancels to nothing, as a ratio of polynomials."""
    ring, *_ = sympy.ring(sorted(formula.free_symbols, key=str) or "constant", sympy.QQ)

    # Denominators stay as counted factors: common ones are then found with no polynomial division.
    @functools.cache
    def ratio(part: Any) -> tuple[Any, Counter[Any]]:
        if part.is_Add or part.is_Mul:
            tops, bottoms = zip(*map(ratio, part.args), strict=True)
            if part.is_Mul:
                return math.prod(tops), sum(bottoms, Counter())
            common = functools.reduce(operator.or_, bottoms)
            widened = (t * multiplied(common - b) for t, b in zip(tops, bottoms, strict=True))
            return sum(widened), common
        if part.is_Pow and part.exp.is_Integer:
            (top, bottom), power = ratio(part.base), int(part.exp)
            if power > 0:
                return top**power, Counter({f: count * power for f, count in bottom.items()})
            return multiplied(bottom) ** -power, Counter({top: -power})
        return ring.from_expr(part), Counter()

    def multiplied(factors: Counter[Any]) -> Any:
        return math.prod(factors.elements(), start=ring.one)

    try:
        top, bottom = ratio(formula)
    except ValueError:  # a square root is left
        return bool(sympy.expand(formula.as_numer_denom()[0]) == 0)
    return not top and all(bottom)
