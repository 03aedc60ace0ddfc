"""Multiple regression: project, keep what is left over, repeat (lesson 07)."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._columns import NO_Y, Columns, Leftovers, checked_columns, refine_coefficients
from lsq_course.maths._vectors import Vector, dot, dots, mix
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
    coefficients = leftovers.recipes @ multiples  # Each leftover is a known mix of the columns.

    return MultipleFit(*refine_coefficients(leftovers, coefficients, e, project_out))


def successive_projections(data: Columns) -> Leftovers:
    """What is left of each column once the earlier leftovers are projected out of it."""
    leftovers = Leftovers(data)  # Nothing comes before the first column, so all of it is left.
    for column in data.columns[1:]:
        multiples, z = project_out(column, leftovers)
        leftovers.add(multiples, z)
    return leftovers


def project_out(vector: Vector, leftovers: Leftovers) -> tuple[Vector, Vector]:
    """The multiple of each leftover z that the vector holds, and what remains without them."""
    Z, squares = leftovers.vectors, leftovers.squares  # A row of Z for each z, and its ⟨z, z⟩.
    multiples = np.zeros(len(Z))
    multiples[0] = dot(vector, Z[0]) / squares[0]  # Lesson 06: ⟨y, x⟩ / ⟨x, x⟩.
    left = vector - multiples[0] * Z[0]  # The ones go first: they take away the mean.
    for _ in range(2):
        betas = dots(Z, left) / squares  # The same formula, for every z at once.
        left -= mix(betas, Z)
        multiples += betas
        if dot(left, left) > dot(betas * betas, squares):
            break  # Otherwise so little remains that rounding shows in it: go round again.
    return multiples, left


def multiple_leverage(
    X: object, intercept: bool = True, weights: ArrayLike | None = None
) -> Vector:
    """Each point's leverage among several predictors: z² / ⟨z, z⟩, added over the leftovers z."""
    leftovers = successive_projections(checked_columns(X, NO_Y, intercept, weights))
    return mix(1 / leftovers.squares, leftovers.vectors**2)
