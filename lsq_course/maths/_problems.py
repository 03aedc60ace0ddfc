"""The one check before each formula: usable data, in units in which squares are safe."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import as_pair, paired, require_points
from lsq_course.maths._moments import Moments, Pivot, moments, moments_about, rough_line
from lsq_course.maths._predictors import as_predictors
from lsq_course.maths._scaling import Units, is_extreme, safe_units
from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths._weights import as_weights

LONG = 500  # From this many points on, rounding errors in single entries average out.
AS_GIVEN = Units((0, 0), 0)


@dataclass(slots=True)
class LinePoints:
    """Points that have one best line. With weights, every mean and sum is a weighted one."""

    x: Vector
    y: Vector
    weights: Vector | None
    units: Units
    total_weight: float
    means: tuple[float, float]  # x̄, ȳ
    centred_sums: tuple[float, float, float]  # Sxx, Sxy, Syy
    gaps: tuple[Pivot, Moments] | None  # From a rough line, if the points lie close to one.


@dataclass(slots=True)
class Columns:
    """Predictors and y. With weights, every row has been multiplied by √w."""

    names: list[str]
    columns: list[Vector]
    y: Vector
    has_intercept: bool
    units: Units


def checked_points(
    x: ArrayLike, y: ArrayLike, weights: ArrayLike | None, so: str = "no one line is best"
) -> LinePoints:
    """The points of a straight-line fit. The pass that checks them also adds up their sums."""
    xs, ys = paired(x, y)
    require_points(ys, 2)
    w, weight_power = as_weights(weights, ys, x, y)
    points = _summed(xs, ys, w, AS_GIVEN if w is None else Units((0, 0), 0, weight_power))
    (x_bar, y_bar), (sxx, _, syy) = points.means, points.centred_sums
    xx, yy = sxx + points.total_weight * x_bar * x_bar, syy + points.total_weight * y_bar * y_bar
    if is_extreme(xs, xx) or is_extreme(ys, yy):  # So are NaN and infinity, which as_pair refuses.
        (xs, ys), (x_power, y_power) = safe_units(*as_pair(xs, ys))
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
    w = 1.0 if points.weights is None else points.weights
    dx = points.x - points.means[0]
    dx -= (dx.sum() if points.weights is None else dot(dx, points.weights)) / points.total_weight
    return dx, w, points.total_weight, points.centred_sums[0]


def checked_direction(
    x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, needed: int = 1
) -> tuple[Vector, Vector, Units]:
    """x and y, once y is known to have one nearest multiple of x."""
    xs, ys = as_pair(x, y)
    require_points(ys, needed)
    (xs, ys), units = _weighted_rows([xs, ys], *as_weights(weights, ys, x, y))
    if not (xs[0] or xs.any()):
        raise DataError("Every x is 0, so no one multiple of x is best. Give an x that is not 0.")
    return xs, ys, units


def checked_columns(X: object, y: object, intercept: bool, weights: ArrayLike | None) -> Columns:
    """The columns of a multiple regression, the ones first."""
    if not isinstance(intercept, bool | np.bool_):
        raise DataError(
            "intercept must be True or False. Several predictors go together in X: "
            "fit_multiple({'a': a, 'b': b}, y)."
        )
    names, columns, ys = as_predictors(X, y)
    if intercept:
        names, columns = ["intercept", *names], [np.ones(len(ys)), *columns]
    require_points(ys, max(2, len(columns)))
    (*columns, ys), units = _weighted_rows([*columns, ys], *as_weights(weights, ys, X, y))
    return Columns(names, columns, ys, bool(intercept), units)


def _weighted_rows(
    vectors: list[Vector], w: Vector | None, weight_power: int | None
) -> tuple[list[Vector], Units]:
    """Weighted least squares is ordinary least squares on rows multiplied by √w (lesson 11)."""
    vectors, (*powers, y_power) = safe_units(*vectors)
    if w is not None:
        roots = np.sqrt(w)
        vectors = [roots * vector for vector in vectors]
    return vectors, Units(tuple(powers), y_power, weight_power)


def _summed(x: Vector, y: Vector, w: Vector | None, units: Units) -> LinePoints:
    """Long data that lie close to a line are measured from it, which saves refining them later."""
    if len(x) >= LONG and (rough := rough_line(x, y)):
        gaps = (x0, y0, m), (total, dx, dy, sxx, sxe, see) = moments_about(rough, x, y, w)
        sxy, syy = sxe + m * sxx, see + m * (2 * sxe + m * sxx)
        if see <= syy:  # Otherwise the three points were in line by chance.
            return LinePoints(
                x, y, w, units, total, (x0 + dx, y0 + dy + m * dx), (sxx, sxy, syy), gaps
            )
    total, x_bar, y_bar, sxx, sxy, syy = moments(x, y, w)
    return LinePoints(x, y, w, units, total, (x_bar, y_bar), (sxx, sxy, syy), None)
