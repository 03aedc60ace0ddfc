"""Units in which squares neither overflow nor vanish. Scaling by a power of two is exact."""

import math
import sys
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._errors import DataError
from lsq_course.maths._vectors import Vector, dot


def is_extreme(vector: Vector, squares: float) -> bool:
    """Whether a vector with this sum of squares is too large or too small to work with."""
    return not 1e-100 < squares < 1e100 and bool(vector.any())


def safe_units(*vectors: Vector) -> tuple[list[Vector], list[int]]:
    """The vectors, with any that is far from 1 divided by a power of two, and those powers."""
    powers = [_power(vector) for vector in vectors]
    pairs = zip(vectors, powers, strict=True)
    return [vector / 2.0**power if power else vector for vector, power in pairs], powers


@np.errstate(over="ignore", under="ignore")
def scale_back(values: ArrayLike, powers: ArrayLike) -> Vector:
    """values × 2^powers."""
    return np.asarray(np.ldexp(values, powers))


def coefficients_in_units(coefficients: ArrayLike, powers: Sequence[int]) -> Vector:
    """Undo `safe_units` for coefficients, given each column's power and then that of y."""
    if not any(powers):
        return np.asarray(coefficients)
    result = scale_back(coefficients, powers[-1] - np.array(powers[:-1]))
    vanished = (abs(result) < sys.float_info.min) & (np.abs(coefficients) > 1e-12)
    if np.isinf(result).any() or vanished.any():
        raise DataError(
            "A coefficient is too large or too small for a float. "
            "Change the units, so that the values are nearer to 1."
        )
    return result


def require_squarable(x: Vector, y: Vector) -> None:
    """Refuse vectors whose sums of squares a float cannot hold."""
    for name, vector in (("x", x), ("y", y)):
        if not 1e-270 < dot(vector, vector) < 1e300 and vector.any():
            raise DataError(
                f"The squares of {name} are too large or too small for a float. Change its unit, "
                "so that the values are nearer to 1, or use fit_line, which does so."
            )


def _power(vector: Vector) -> int:
    # Stricter than is_extreme, so that what passes here passes there however its sum is rounded.
    if 1e-90 < dot(vector, vector) < 1e90 or not vector.any():
        return 0
    return math.frexp(abs(vector).max())[1] - 1
