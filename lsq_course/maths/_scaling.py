"""Units in which squares neither overflow nor vanish. Scaling by a power of two is exact."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

from lsq_course.maths._inputs import DataError, require_finite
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


def scaled(value: float, power: int) -> float:
    """value × 2^power."""
    try:
        return math.ldexp(value, power)
    except OverflowError:
        return math.copysign(math.inf, value)
