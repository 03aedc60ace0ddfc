"""Around a straight-line fit: the check before its formula, and the refinement after it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._inputs import DataError, as_weights, paired, require_points
from lsq_course.maths._moments import Gaps, exact_gaps, level_gaps, rough_gaps
from lsq_course.maths._precise import (
    COEFFICIENT_LOSS,
    LONG,
    SSE_LOSS,
    halves,
    less_product,
    unless_cancelled,
)
from lsq_course.maths._scaling import Statistics, Units, in_safe_units
from lsq_course.maths._vectors import Vector, dot

AS_GIVEN = Units((0, 0), 0)


@dataclass(slots=True)
class LinePoints:
    """Points that have one best line. With weights, every mean and sum is a weighted one."""

    x: Vector
    y: Vector
    weights: Vector | None
    units: Units
    means: tuple[float, float]  # x̄, ȳ
    centred_sums: tuple[float, float, float]  # Sxx, Sxy, Syy
    gaps: Gaps


def checked_points(
    x: ArrayLike, y: ArrayLike, weights: ArrayLike | None, so: str = "no one line is best"
) -> LinePoints:
    """The points of a straight-line fit. The pass that checks them also adds up their sums."""
    xs, ys = paired(x, y)
    require_points(ys, 2)
    w, weight_power = as_weights(weights, ys, x, y)
    points = _summed(xs, ys, w, AS_GIVEN if w is None else Units((0, 0), 0, weight_power))
    (x_bar, y_bar), (sxx, _, syy) = points.means, points.centred_sums
    total = points.gaps.total_weight
    xx, yy = sxx + total * x_bar * x_bar, syy + total * y_bar * y_bar
    # NaN and infinity fail this too. The range is wider than that of safe units, to allow for w.
    if not (1e-100 < xx < 1e100 and 1e-100 < yy < 1e100):
        xs, ys, x_power, y_power = in_safe_units(xs, ys)
        points = _summed(xs, ys, w, Units((x_power, 0), y_power, weight_power))
    if not points.centred_sums[0]:
        raise DataError(f"All x are equal, so {so}. Add a point at another x.")
    return points


def checked_sums(x: ArrayLike, y: ArrayLike) -> tuple[float, float, float]:
    """Sxx, Sxy and Syy, in any units, for points that have a correlation."""
    sums = checked_points(x, y, None, "they have no correlation with y").centred_sums
    if not sums[2]:
        raise DataError("All y are equal, so they have no correlation with x. Add another y.")
    return sums


def checked_spread(
    x: ArrayLike, weights: ArrayLike | None
) -> tuple[Vector, Vector | float, float, float]:
    """x − x̄, the weights, their total (n, for weights of 1) and Sxx, in any units."""
    points = checked_points(x, x, weights)
    w, total = 1.0 if points.weights is None else points.weights, points.gaps.total_weight
    dx = points.x - points.means[0]
    dx -= (dx.sum() if points.weights is None else dot(dx, points.weights)) / total
    return dx, w, total, points.centred_sums[0]


def checked_direction(
    x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, needed: int = 1
) -> tuple[Vector, Vector, Units]:
    """x and y, once y is known to have one nearest multiple of x."""
    xs, ys, x_power, y_power = in_safe_units(*paired(x, y))
    require_points(ys, needed)
    w, weight_power = as_weights(weights, ys, x, y)
    if w is not None:  # Weighted least squares is ordinary least squares on rows times √w.
        xs, ys = (roots := np.sqrt(w)) * xs, roots * ys
    if not (xs[0] or xs.any()):
        raise DataError("Every x is 0, so no one multiple of x is best. Give an x that is not 0.")
    return xs, ys, Units((x_power,), y_power, weight_power)


def refine_line(
    points: LinePoints, slope: float, intercept: float, sse: float
) -> tuple[float, float, Statistics]:
    """The best line in the data's own units, given what the formulas made of it."""
    (x_bar, y_bar), (sxx, _, syy) = points.means, points.centred_sums
    n, total = len(points.x), points.gaps.total_weight
    xx, yy = sxx + total * x_bar * x_bar, syy + total * y_bar * y_bar
    variances = 1.0 / sxx, xx / (total * sxx)
    # An intercept within a standard error of 0 has no digits to keep beyond that error's own.
    intercept_squared = max(intercept * intercept, sse / n * variances[1])
    if syy > SSE_LOSS * sse or (n < LONG and y_bar**2 > COEFFICIENT_LOSS**2 * intercept_squared):
        slope, intercept, sse = _refitted(points, slope, intercept, sse)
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
        e = less_product(y, x, slope)
        tilt = dot(e, x) / xx  # This would be 0, but for rounding in the slope.
        slope, e = slope + tilt, e - tilt * x
        sse = dot(e, e)
    explained = slope * slope * xx
    statistics = Statistics(len(x), explained, sse, [1 / xx], explained + sse, units)
    return units.coefficients([slope])[0], 0.0, statistics


def _summed(x: Vector, y: Vector, w: Vector | None, units: Units) -> LinePoints:
    """Long data that lie close to a line are measured from it, which saves refining them later."""
    gaps = rough_gaps(x, y, w) if len(x) >= LONG else None
    if not (gaps and gaps.sxe / gaps.slope >= -gaps.sxx / 2):  # Is it better than a level line?
        gaps = level_gaps(x, y, w)
    m, sxx, sxe = gaps.slope, gaps.sxx, gaps.sxe
    means = gaps.x_bar, m * gaps.x_bar + gaps.intercept + gaps.e_bar
    sums = sxx, sxe + m * sxx, gaps.see + m * (2 * sxe + m * sxx)
    return LinePoints(x, y, w, units, means, sums, gaps)


def _refitted(points: LinePoints, m: float, b: float, sse: float) -> tuple[float, float, float]:
    """Take a line off the points by the quickest way that is exact enough, and fit the rest."""
    syy, gaps = points.centred_sums[2], points.gaps
    if gaps.slope:  # That is done already.
        _, _, left = best = _added(gaps, len(points.x))
        if (gaps.is_exact or left > 1e-13 * syy) and gaps.see <= SSE_LOSS * left:
            return best
    if sse > 1e-12 * syy and sse > 1e-8 * gaps.total_weight * b * b:
        m, b = halves(m)[0], 0.0  # The residuals are not tiny, so this simpler line will do.
    return _added(exact_gaps(points.x, points.y, points.weights, m, b), len(points.x))


def _added(gaps: Gaps, n: int) -> tuple[float, float, float]:
    """A line plus the best line for its gaps, and the SSE that is then left."""
    tilt = gaps.sxe / gaps.sxx
    lift = gaps.e_bar - tilt * gaps.x_bar
    return (
        gaps.slope + tilt,
        unless_cancelled(gaps.intercept + lift, abs(gaps.e_bar) + abs(tilt * gaps.x_bar)),
        max(0.0, unless_cancelled(gaps.see - tilt * gaps.sxe, gaps.see)) if n > 2 else 0.0,
    )
