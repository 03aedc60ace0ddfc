"""Projecting one vector onto another (lesson 06)."""

from numpy.typing import ArrayLike

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import as_pair
from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths.scaling import coefficients_in_units, safe_units


def projection_coefficient(y: ArrayLike, x: ArrayLike) -> float:
    """The multiple of x that lies nearest to y: ⟨y, x⟩ / ⟨x, x⟩."""
    (x, y), powers = safe_units(*as_pair(x, y))
    if not x.any():
        raise DataError("Every x is 0, so no one multiple of x is best. Give an x that is not 0.")
    coefficient = dot(y, x) / dot(x, x)
    return float(coefficients_in_units([coefficient], powers)[0])


def project(y: ArrayLike, x: ArrayLike) -> Vector:
    """The point nearest to y among all the multiples of x: β̂x."""
    x, y = as_pair(x, y)
    return projection_coefficient(y, x) * x
