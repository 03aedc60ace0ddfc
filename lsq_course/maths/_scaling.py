"""Units in which squares neither overflow nor vanish. Scaling by a power of two is exact."""

import math
import sys
from collections.abc import Sequence
from typing import NamedTuple

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import as_pair
from lsq_course.maths._vectors import Vector, dot


def is_extreme(vector: Vector, squares: float) -> bool:
    """Whether a vector with this sum of squares is too large or too small to work with."""
    return not 1e-100 < squares < 1e100 and bool(vector.any())


def safe_units(*vectors: Vector) -> tuple[list[Vector], list[int]]:
    """The vectors, with any that is far from 1 divided by a power of two, and those powers."""
    powers = [_power(vector) for vector in vectors]
    pairs = zip(vectors, powers, strict=True)
    return [vector / 2.0**power if power else vector for vector, power in pairs], powers


class Units(NamedTuple):
    """The powers of two that were divided out of a fit's data, and the way back."""

    columns: tuple[int, ...]
    y: int
    root_weights: int | None = None  # None for a fit without weights.

    def per_column(self, values: Sequence[float]) -> list[float]:
        """Numbers that are in y's unit per unit of each column, as a coefficient is."""
        return [scaled(v, self.y - power) for v, power in zip(values, self.columns, strict=True)]

    def coefficients(self, values: Sequence[float]) -> Sequence[float]:
        """`per_column`, refusing a coefficient that a float cannot hold."""
        if not (self.y or any(self.columns)):
            return values
        results = self.per_column(values)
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


def squarable_pair(x: object, y: object) -> tuple[Vector, Vector]:
    """`as_pair`, refusing vectors whose sums of squares a float cannot hold."""
    xs, ys = as_pair(x, y)
    for name, vector in (("x", xs), ("y", ys)):
        if not 1e-270 < dot(vector, vector) < 1e300 and vector.any():
            raise DataError(
                f"The squares of {name} are too large or too small for a float. Change its unit, "
                "so that the values are nearer to 1, or use fit_line, which does so."
            )
    return xs, ys


def _power(vector: Vector) -> int:
    # Stricter than is_extreme, so that what is extreme there is scaled here, weights or not.
    if 1e-70 < dot(vector, vector) < 1e70 or not vector.any():
        return 0
    return math.frexp(abs(vector).max())[1] - 1
