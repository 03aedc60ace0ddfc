"""Winning back the digits that a fit loses to cancellation.

Most fits lose hardly any and are left alone. For the others the cure is least squares again:
work out the residuals with extra digits, fit those, and add that fit to the first.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from lsq_course.maths._leftovers import Leftovers
from lsq_course.maths._moments import Moments, moments
from lsq_course.maths._precise import EPSILON, exact_dot, exact_residuals, halves, unless_cancelled
from lsq_course.maths._problems import LONG, LinePoints
from lsq_course.maths._scaling import Units
from lsq_course.maths._statistics import Statistics
from lsq_course.maths._vectors import Vector, dot

ProjectOut: TypeAlias = Callable[[Vector, Leftovers], tuple[Vector, Vector]]

# A result is refined if it is a difference of numbers this many times its own size. Of a float's
# 16 digits, that leaves about 13 in a coefficient and 11 in SSE.
COEFFICIENT_LOSS = 500.0
SSE_LOSS = 10_000.0


def refine_line(
    points: LinePoints, slope: float, intercept: float, sse: float
) -> tuple[float, float, Statistics]:
    """The best line in the data's own units, given what the formulas made of it."""
    (x_bar, y_bar), (sxx, _, syy) = points.means, points.centred_sums
    n, total = len(points.x), points.total_weight
    xx, yy = sxx + total * x_bar * x_bar, syy + total * y_bar * y_bar
    variances = 1.0 / sxx, xx / (total * sxx)
    # An intercept within a standard error of 0 has no digits to keep beyond that error's own.
    intercept_squared = max(intercept * intercept, sse / n * variances[1])
    if syy > SSE_LOSS * sse or (n < LONG and y_bar**2 > COEFFICIENT_LOSS**2 * intercept_squared):
        slope, intercept, sse = _refitted_line(points, slope, intercept, sse)
    explained, size = slope * slope * sxx, yy + slope * slope * xx
    statistics = Statistics(n, explained, sse, variances, size, points.units, x_bar, 1.0 / total)
    slope, intercept = points.units.coefficients((slope, intercept))
    return slope, intercept, statistics


def refine_slope(
    x: Vector, y: Vector, units: Units, slope: float, e: Vector
) -> tuple[float, float, Statistics]:
    """The best line through the origin in the data's own units, given its slope and residuals."""
    xx, sse = dot(x, x), dot(e, e)
    if slope * slope * xx > SSE_LOSS**2 * sse:
        e = exact_residuals([x], y, [slope])
        tilt = dot(e, x) / xx  # This would be 0, but for rounding in the slope.
        slope, e = slope + tilt, e - tilt * x
        sse = dot(e, e)
    explained = slope * slope * xx
    statistics = Statistics(len(x), explained, sse, [1 / xx], explained + sse, units)
    return units.coefficients([slope])[0], 0.0, statistics


def refine_coefficients(
    leftovers: Leftovers, coefficients: Vector, e: Vector, project_out: ProjectOut
) -> tuple[tuple[str, ...], Vector, bool, Statistics]:
    """The best coefficients in the data's own units, given their values from the projections."""
    data = leftovers.data
    coefficients, e = _refitted_coefficients(leftovers, coefficients, e, project_out)
    # By Pythagoras each leftover explains a part of its own. That of the ones is only the mean.
    parts = (leftovers.multiples @ coefficients) ** 2 * leftovers.squares
    explained, sse = float(parts[data.has_intercept :].sum()), dot(e, e)
    size = float(abs(coefficients) @ leftovers.lengths) ** 2 + sse
    statistics = Statistics(len(e), explained, sse, leftovers.variances.tolist(), size, data.units)
    in_units = np.array(data.units.coefficients(coefficients.tolist()))
    return tuple(data.names), in_units, data.has_intercept, statistics


def _refitted_line(
    points: LinePoints, slope: float, intercept: float, sse: float
) -> tuple[float, float, float]:
    """Take a line off the points by the quickest way that is exact enough, and fit the rest."""
    syy = points.centred_sums[2]
    if points.gaps:  # That is done already, with plain arithmetic.
        (x0, y0, rough), (total, dx, dy, sxx, sxe, see) = points.gaps
        left = see - sxe * sxe / sxx
        if left > 1e-13 * syy and see <= SSE_LOSS * left:
            high, low = halves(x0)
            of_gaps = total, x0 + dx, dy, sxx, sxe, see
            return _added(rough, y0 - rough * high - rough * low, of_gaps, len(points.x))

    if sse > 1e-12 * syy and sse > 1e-8 * points.total_weight * intercept**2:
        # The residuals are not tiny, so it is enough to make only m·x exact.
        slope, intercept = halves(slope)[0], 0.0

        def residuals(x: Vector, y: Vector) -> Vector:
            high, low = halves(x)
            return y - slope * high - slope * low

    else:

        def residuals(x: Vector, y: Vector) -> Vector:
            return exact_residuals([x], y, [slope], intercept)

    of_residuals = moments(points.x, points.y, points.weights, residuals)
    return _added(slope, intercept, of_residuals, len(points.x))


def _added(
    slope: float, intercept: float, of_residuals: Moments, n: int
) -> tuple[float, float, float]:
    """A line plus the best line for its residuals, and the SSE that is then left."""
    _, mean_x, mean_e, sxx, sxe, see = of_residuals
    tilt = sxe / sxx
    lift = mean_e - tilt * mean_x
    return (
        slope + tilt,
        unless_cancelled(intercept + lift, abs(mean_e) + abs(tilt * mean_x)),
        max(0.0, unless_cancelled(see - tilt * sxe, see)) if n > 2 else 0.0,
    )


def _refitted_coefficients(
    leftovers: Leftovers, coefficients: Vector, e: Vector, project_out: ProjectOut
) -> tuple[Vector, Vector]:
    """Björck's method, which corrects both until y = Xβ + e and Xᵀe = 0."""
    if not _has_lost_digits(leftovers, coefficients, e):
        return coefficients, e
    columns, y, recipes = leftovers.data.columns, leftovers.data.y, leftovers.recipes
    noise = EPSILON**2 * np.sqrt(leftovers.variances * dot(y, y))
    for _ in range(10):
        multiples, left = project_out(exact_residuals(columns, y, coefficients, e), leftovers)
        strays = recipes.T @ [exact_dot(column, e) for column in columns] / leftovers.squares
        change = recipes @ (multiples + strays)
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
    recipes, lengths, root_n = leftovers.recipes, leftovers.lengths, np.sqrt(len(e))
    sensitivities, e_length = np.sqrt(leftovers.variances), np.sqrt(dot(e, e))
    size = abs(coefficients) @ lengths
    # An error in a multiple counts in full. Errors in single entries average out over n points.
    from_multiples = abs(recipes) @ abs(leftovers.multiples) @ abs(coefficients)
    covariances = recipes / leftovers.squares @ recipes.T
    from_entries = (sensitivities * size + abs(covariances) @ lengths * e_length) / root_n
    # A coefficient within a standard error of 0 has no digits to keep beyond that error's own.
    # On long data, as for a line, those of one point's scatter are enough.
    noise = sensitivities * e_length / (root_n if len(e) < LONG else 1.0)
    scale = np.maximum(abs(coefficients), noise)
    return bool(
        size > SSE_LOSS * e_length
        or (from_multiples + from_entries > COEFFICIENT_LOSS * scale).any()
    )
