"""Units in which squares are safe, and the way back. Scaling by a power of 2 is exact."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from lsq_course.maths._inputs import DataError, require_finite
from lsq_course.maths._precise import EPSILON
from lsq_course.maths._vectors import Vector, dot


def safe_power(vector: Vector, name: str) -> int:
    """The power of two to divide a vector by: 0, unless it is far from 1. Refuses NaN and ±∞."""
    if 1e-70 < dot(vector, vector) < 1e70 or not require_finite(vector, name).any():
        return 0
    return math.frexp(abs(vector).max())[1] - 1


def in_safe_units(x: Vector, y: Vector) -> tuple[Vector, Vector, int, int]:
    """x and y, each divided by its `safe_power` of two, and those powers."""
    j, k = safe_power(x, "x"), safe_power(y, "y")
    return x / 2.0**j if j else x, y / 2.0**k if k else y, j, k


class Units(NamedTuple):
    """The powers of two that were divided out of a fit's data, and the way back."""

    columns: tuple[int, ...]
    y: int
    root_weights: int | None = None  # None for a fit without weights.

    def per_column(self, values: Sequence[float]) -> Sequence[float]:
        """Numbers that are in y's unit per unit of each column, as a coefficient is."""
        if not (self.y or any(self.columns)):
            return values
        return [scaled(v, self.y - power) for v, power in zip(values, self.columns, strict=True)]

    def coefficients(self, values: Sequence[float]) -> Sequence[float]:
        """`per_column`, refusing a coefficient that a float cannot hold."""
        if (results := self.per_column(values)) is values:
            return values
        for value, result in zip(values, results, strict=True):
            if math.isinf(result) or (abs(result) < sys.float_info.min and abs(value) > 1e-12):
                raise DataError(
                    "A coefficient is too large or too small for a float. "
                    "Change the units, so that the values are nearer to 1."
                )
        return results


@dataclass(slots=True)
class Statistics:
    """The few sums from which all of a fit's statistics follow."""

    n: int
    explained: float  # The total sum of squares is explained + unexplained.
    unexplained: float
    variances: Sequence[float]  # Of each coefficient when s is 1. For a slope, that is 1 / Sxx.
    size: float  # About Σy², or the squares of the terms that add up to ŷ if those are larger.
    units: Units
    centre: float = 0.0  # The x at which a line is best known: x̄, or the origin.
    centre_variance: float = 0.0  # Of the line's height there when s is 1: 1 / n, or 0.

    def as_residual(self, value: float, power: int = 1) -> float:
        """A weighted residual, or a power of one, in the data's units."""
        return scaled(value, power * (self.units.y + (self.units.root_weights or 0)))

    def stderrs(self, s: float) -> Sequence[float]:
        """Each coefficient's standard error, given s in the worked units."""
        return self.units.per_column([s * math.sqrt(variance) for variance in self.variances])

    def at_centre(self, s: float) -> tuple[float, float]:
        """A line's centre, and the standard error of its height there."""
        stderr = s * math.sqrt(self.centre_variance)
        return scaled(self.centre, self.units.columns[0]), scaled(stderr, self.units.y)

    def rounding(self) -> float:
        """The length of the rounding error in y, but never a visible part of y's spread."""
        spread = math.sqrt(self.explained + self.unexplained)
        return min(8 * EPSILON * math.sqrt(self.size), 1e-9 * spread)


def scaled(value: float, power: int) -> float:
    """value × 2^power."""
    try:
        return math.ldexp(value, power)
    except OverflowError:
        return math.copysign(math.inf, value)
