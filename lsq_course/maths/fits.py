"""The least-squares line (lessons 04 and 05), and the best line through the origin (lesson 06)."""

from dataclasses import replace

from numpy.typing import ArrayLike

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import as_pair, paired, require_points
from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths.blocks import moments
from lsq_course.maths.exact import exact_residuals
from lsq_course.maths.projection import projection_coefficient
from lsq_course.maths.refinement import refine_line
from lsq_course.maths.results import LineFit, OriginFit
from lsq_course.maths.scaling import coefficients_in_units, is_extreme, safe_units
from lsq_course.maths.statistics import Statistics


def fit_line(x: ArrayLike, y: ArrayLike) -> LineFit:
    """The line with the smallest SSE."""
    x, y = paired(x, y)
    n = require_points(y, 2)
    mean_x, mean_y, sxx, sxy, syy = moments(x, y)
    xx, yy = sxx + n * mean_x * mean_x, syy + n * mean_y * mean_y
    if is_extreme(x, xx) or is_extreme(y, yy):
        return _fit_extreme_line(x, y)
    if not sxx:
        raise DataError("All x are equal, so no one line is best. Add a point at another x.")

    slope = sxy / sxx
    intercept = mean_y - slope * mean_x
    sse = syy - slope * sxy

    slope, intercept, sse = refine_line(x, y, mean_y, syy, slope, intercept, sse)
    explained, variances = slope * slope * sxx, (1.0 / sxx, xx / (n * sxx))
    size = yy + slope * slope * xx
    return LineFit(slope, intercept, Statistics(n, explained, sse, variances, size, (0, 0, 0)))


def fit_through_origin(x: ArrayLike, y: ArrayLike) -> OriginFit:
    """The line through (0, 0) with the smallest SSE."""
    (x, y), powers = safe_units(*as_pair(x, y))
    n = require_points(y, 2)

    slope = projection_coefficient(y, x)
    e = exact_residuals([x], y, [slope])

    xx = dot(x, x)
    tilt = dot(e, x) / xx  # This would be 0, but for rounding in the slope.
    slope, e = slope + tilt, e - tilt * x
    statistics = Statistics(n, slope * slope * xx, dot(e, e), [1 / xx], dot(y, y), powers)
    return OriginFit(coefficients_in_units([slope], powers).item(), 0.0, statistics)


def _fit_extreme_line(x: Vector, y: Vector) -> LineFit:
    """`fit_line` for data whose sums are huge, tiny, or (and this is refused) not numbers."""
    (x, y), (x_power, y_power) = safe_units(*as_pair(x, y))
    fit, powers = fit_line(x, y), (x_power, 0, y_power)
    slope, intercept = coefficients_in_units([fit.slope, fit.intercept], powers).tolist()
    return LineFit(slope, intercept, replace(fit._statistics, powers=powers))
