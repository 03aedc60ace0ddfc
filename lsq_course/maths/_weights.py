"""The door for weights."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import (
    as_floats,
    as_vector,
    require_finite,
    require_same_index,
    require_same_length,
)
from lsq_course.maths._vectors import Vector

WIDEST_RATIO = 1e20


def as_weights(
    weights: object, points: Vector, x: object, y: object
) -> tuple[Vector | None, int | None]:
    """One weight for each of the points, divided by 4^power if far from 1, and that power."""
    if weights is None:
        return None, None
    w = as_vector(weights, "weights")
    require_same_length({"the data": points, "weights": w})
    require_same_index({"x": x, "y": y, "weights": weights})
    lightest, heaviest = require_positive(w), float(w.max())
    if heaviest > WIDEST_RATIO * lightest:
        raise DataError(
            f"weights[{w.argmax()}] is over {WIDEST_RATIO:g} times weights[{w.argmin()}], so the "
            "lighter points would be lost in rounding. Check the error bars and their units."
        )
    if 1e-8 < heaviest < 1e8:
        return w, 0
    power = math.frexp(heaviest)[1] // 2
    return np.ldexp(w, -2 * power), power


def require_positive(weights: Vector) -> float:
    """The lightest of these finite weights, once all are known to be above 0."""
    if not (lightest := float(weights.min())) > 0:
        first = int((weights <= 0).argmax())
        raise DataError(
            f"weights[{first}] is {weights.flat[first]:g}. A weight is 1/σ², so it must be above "
            "0. To ignore a point, leave it out of every column."
        )
    return lightest


def new_weights(weights: object, x: ArrayLike, is_weighted: bool) -> Vector | float:
    """The weights of points yet to be measured at x: one for all, or one each."""
    if weights is None and is_weighted:
        raise DataError(
            "This fit is weighted, so a new point's scatter depends on its own error bar. "
            "Give that as weights=1 / sigma**2."
        )
    if weights is None:
        return 1.0
    w = require_finite(as_floats(weights, "weights"), "weights")
    if w.shape not in ((), np.shape(x)):
        raise DataError(f"weights has shape {w.shape}. Give one weight, or one for each x.")
    require_positive(w)
    return w
