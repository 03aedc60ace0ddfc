"""Polynomial fits, and their errors on points that they have not seen."""

import numpy as np
from numpy.polynomial import Polynomial

from lsq_course.figures.parts.points import Points, padded
from lsq_course.maths import Vector
from lsq_course.maths._vectors import root_mean_square


def best_polynomial(points: Points, degree: int) -> Polynomial:
    """A least-squares polynomial, also where the points are too few to settle on one."""
    return Polynomial.fit(*points, degree, domain=padded(points.x, 0), full=True)[0]


def typical_miss(curve: Polynomial, points: Points) -> float:
    """The root of the mean squared miss."""
    return root_mean_square(points.y - curve(points.x))


def heights_to_draw(curve: Polynomial, x: Vector, limits: tuple[float, float]) -> Vector:
    """The curve at x, held near enough to the axes for a canvas to draw."""
    low, high = limits
    return np.asarray(np.clip(curve(x), low - 50 * (high - low), high + 50 * (high - low)))
