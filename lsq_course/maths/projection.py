"""Projecting one vector onto another, and the best line through the origin (lesson 06)."""

from numpy.typing import ArrayLike

from lsq_course.maths._inputs import as_pair
from lsq_course.maths._points import checked_direction, refine_slope
from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths.uncertainty import OriginFit


def projection_coefficient(y: ArrayLike, x: ArrayLike) -> float:
    """The multiple of x that lies nearest to y: ⟨y, x⟩ / ⟨x, x⟩."""
    x, y, units = checked_direction(x, y)
    beta = dot(y, x) / dot(x, x)
    return units.coefficients([beta])[0]


def project(y: ArrayLike, x: ArrayLike) -> Vector:
    """The point nearest to y among all the multiples of x: β̂x."""
    x, y = as_pair(x, y)
    return projection_coefficient(y, x) * x


def leftover(y: ArrayLike, x: ArrayLike) -> Vector:
    """What is left of y once its projection onto x is taken away: y − β̂x."""
    x, y = as_pair(x, y)
    return y - project(y, x)


def fit_through_origin(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> OriginFit:
    """The line through (0, 0) with the smallest SSE, or with weights the smallest Σwe²."""
    x, y, units = checked_direction(x, y, weights, needed=2)

    slope = dot(y, x) / dot(x, x)
    e = y - slope * x

    return OriginFit(*refine_slope(x, y, units, slope, e))
