"""The tails of Student's t, in NumPy alone.

Write v² = log(1 + t²/ν), for ν degrees of freedom. The density of v is smooth and falls like a
bell, so Gauss's rule with a few dozen nodes finds the area of any tail to about 13 digits.
"""

import math
from functools import cache, lru_cache

import numpy as np

from lsq_course.maths._vectors import Vector


def both_tails(t: float, freedom: float) -> float:
    """The chance of landing at least this far from 0."""
    if math.isinf(t * t):
        return 0.0
    v = math.sqrt(math.log1p(t * t / freedom))
    return min(_area_beyond(v, freedom) / _whole_area(freedom), 1.0)


@lru_cache(maxsize=1024)
def t_with_tails(chance: float, freedom: float) -> float:
    """The t beyond which both tails together hold this chance, by Newton's method."""
    wanted = chance * _whole_area(freedom)
    v = math.sqrt(2 * (1 - math.log(chance)) / freedom)  # Too far out, from where steps are safe.
    for _ in range(50):
        area = _area_beyond(v, freedom)
        step = math.log(area / wanted) * area / float(_density(np.array(v), freedom))
        v += step
        if abs(step) < 1e-9 * v or v <= 0:
            break
    return math.sqrt(freedom * math.expm1(v * v))


@lru_cache(maxsize=1024)
def _whole_area(freedom: float) -> float:
    return _area_beyond(0.0, freedom)


def _area_beyond(v: float, freedom: float) -> float:
    nodes, weights = _gauss_rule()
    width = math.sqrt(v * v + 80 / freedom) - v  # By then the density has fallen by e⁴⁰.
    return width * float(weights.dot(_density(v + width * nodes, freedom)))


def _density(v: Vector, freedom: float) -> Vector:
    squares = v * v
    return np.asarray(v * np.exp(-freedom / 2 * squares) / np.sqrt(-np.expm1(-squares)))


@cache
def _gauss_rule() -> tuple[Vector, Vector]:
    """Nodes and weights for an area from 0 to 1."""
    nodes, weights = np.polynomial.legendre.leggauss(48)
    return (nodes + 1) / 2, weights / 2
