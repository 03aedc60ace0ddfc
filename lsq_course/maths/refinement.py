"""Winning back the digits that a fit loses to cancellation.

Most fits lose hardly any and are left alone. For the others the cure is least squares again:
work out the residuals with extra digits, fit those, and add that fit to the first.
"""

import numpy as np

from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths.blocks import moments
from lsq_course.maths.exact import EPSILON, exact_dot, exact_residuals, halves, unless_cancelled
from lsq_course.maths.leftovers import Leftovers

# A result is refined if it is a difference of numbers this many times its own size. Of a float's
# 16 digits, that leaves about 13 in a coefficient and 11 in SSE.
COEFFICIENT_LOSS = 500.0
SSE_LOSS = 10_000.0


def refine_line(
    x: Vector, y: Vector, mean_y: float, syy: float, slope: float, intercept: float, sse: float
) -> tuple[float, float, float]:
    """The best line's slope, intercept and SSE, given their values from the formulas."""
    if abs(mean_y) <= COEFFICIENT_LOSS * abs(intercept) and syy <= SSE_LOSS * sse:
        return slope, intercept, sse

    if sse > 1e-12 * syy and sse > 1e-8 * len(x) * intercept**2:
        # The residuals are not tiny, so it is enough, and quicker, to make only m·x exact.
        slope, intercept = halves(slope)[0], 0.0

        def residuals(x: Vector, y: Vector) -> Vector:
            high, low = halves(x)
            return y - slope * high - slope * low

    else:

        def residuals(x: Vector, y: Vector) -> Vector:
            return exact_residuals([x], y, [slope], intercept)

    mean_x, mean_e, sxx, sxe, see = moments(x, y, residuals)
    tilt = sxe / sxx
    lift = mean_e - tilt * mean_x
    return (
        slope + tilt,
        unless_cancelled(intercept + lift, abs(mean_e) + abs(tilt * mean_x)),
        max(0.0, unless_cancelled(see - tilt * sxe, see)) if len(x) > 2 else 0.0,
    )


def refine_coefficients(
    leftovers: Leftovers, y: Vector, coefficients: Vector, e: Vector
) -> tuple[Vector, Vector]:
    """The best coefficients and their residuals e, given their values from the projections.

    This is Björck's method, which corrects both until y = Xβ + e and Xᵀe = 0.
    """
    if not _has_lost_digits(leftovers, coefficients, e):
        return coefficients, e
    columns, recipes = leftovers.columns, leftovers.recipes()
    noise = EPSILON**2 * np.sqrt(leftovers.variances() * dot(y, y))
    for _ in range(10):
        shares, left = leftovers.remove_from(exact_residuals(columns, y, coefficients, e))
        strays = recipes.T @ [exact_dot(column, e) for column in columns] / leftovers.squares
        change = recipes @ (shares + strays)
        e_change = left - sum(stray * z for stray, z in zip(strays, leftovers.vectors, strict=True))
        # What a correction all but cancels is most likely 0. If not, the next round restores it.
        coefficients = np.where(
            abs(coefficients + change) < 1e-9 * abs(change), 0.0, coefficients + change
        )
        e = e + e_change
        if dot(e, e) < 1e-18 * dot(e_change, e_change) or len(y) == len(coefficients):
            e = np.zeros_like(e)
        is_settled = dot(e_change, e_change) <= max(1e-16 * dot(e, e), EPSILON**4 * dot(y, y))
        if is_settled and (abs(change) <= 1e-9 * abs(coefficients) + noise).all():
            break
    return coefficients, e


def _has_lost_digits(leftovers: Leftovers, coefficients: Vector, e: Vector) -> bool:
    """Whether an estimate of the rounding error is large, in SSE or in any coefficient."""
    recipes, lengths, root_n = leftovers.recipes(), leftovers.lengths, np.sqrt(len(e))
    sensitivities, e_length = np.sqrt(leftovers.variances()), np.sqrt(dot(e, e))
    size = abs(coefficients) @ lengths
    # An error in a share counts in full. Errors in single entries average out over n points.
    from_shares = abs(recipes) @ abs(leftovers.shares) @ abs(coefficients)
    covariances = recipes / leftovers.squares @ recipes.T
    from_entries = (sensitivities * size + abs(covariances) @ lengths * e_length) / root_n
    # A coefficient within a standard error of 0 has no digits to keep beyond that error's own.
    scale = np.maximum(abs(coefficients), sensitivities * e_length / root_n)
    return bool(
        size > SSE_LOSS * e_length or (from_shares + from_entries > COEFFICIENT_LOSS * scale).any()
    )
