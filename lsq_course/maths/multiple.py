"""Multiple regression: project, keep what is left over, repeat (lesson 07)."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._leftovers import Leftovers
from lsq_course.maths._predictors import NO_Y
from lsq_course.maths._problems import Columns, checked_columns
from lsq_course.maths._refinement import refine_coefficients
from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths.uncertainty import MultipleFit


def fit_multiple(
    X: object, y: ArrayLike, intercept: bool = True, weights: ArrayLike | None = None
) -> MultipleFit:
    """The coefficients with the smallest SSE (or Σwe²), the intercept first.

    X is a 2-D array with one row per point, a DataFrame, or a dict of name → column.
    """
    data = checked_columns(X, y, intercept, weights)

    leftovers = successive_projections(data)
    multiples, e = project_out(data.y, leftovers)
    coefficients = leftovers.unmix(multiples)

    return MultipleFit(*refine_coefficients(leftovers, coefficients, e, project_out))


def successive_projections(data: Columns) -> Leftovers:
    """What is left of each column once the earlier leftovers are projected out of it."""
    leftovers = Leftovers(data)
    for column in data.columns:
        multiples, z = project_out(column, leftovers)
        leftovers.add(multiples, z)
    return leftovers


def project_out(vector: Vector, leftovers: Leftovers) -> tuple[Vector, Vector]:
    """The multiple of each leftover z that the vector holds, and what remains without them."""
    multiples, left = np.zeros(len(leftovers.vectors)), vector.copy()
    for _ in range(2):
        for j, z in enumerate(leftovers.vectors):
            beta = dot(left, z) / leftovers.squares[j]  # Lesson 06: ⟨y, x⟩ / ⟨x, x⟩.
            left -= beta * z
            multiples[j] += beta
        if dot(left, left) > 1e-6 * (multiples**2 @ leftovers.squares):
            break  # Otherwise so little remains that rounding shows in it: go round again.
    return multiples, left


def multiple_leverage(
    X: object, intercept: bool = True, weights: ArrayLike | None = None
) -> Vector:
    """Each point's leverage among several predictors: z² / ⟨z, z⟩, added over the leftovers z."""
    leftovers = successive_projections(checked_columns(X, NO_Y, intercept, weights))
    return np.asarray(sum(z**2 / dot(z, z) for z in leftovers.vectors))
