"""Means and centred sums, taken a block at a time so that they are quick and need little memory."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from lsq_course.maths._vectors import BLOCK, Vector
from lsq_course.maths.exact import unless_cancelled

Moments: TypeAlias = tuple[float, float, float, float, float]  # x̄, ȳ, Sxx, Sxy, Syy
Residuals: TypeAlias = Callable[[Vector, Vector], Vector]

ONES = np.ones(BLOCK)


def mean(values: Vector) -> float:
    """The mean, corrected for rounding: exact for equal values, and 0 for centred ones."""
    rough = float(values.sum()) / len(values)
    corrected = rough + float((values - rough).sum()) / len(values)
    return unless_cancelled(corrected, float(abs(values).sum()) / len(values))


@np.errstate(all="ignore")
def moments(x: Vector, y: Vector, residuals: Residuals | None = None) -> Moments:
    """x̄, ȳ, Sxx, Sxy and Syy, or the same with residuals(x, y) in place of y.

    Everything is measured from one of the points. That removes any large offset, makes equal
    values cancel exactly, and takes one pass through the data where centring would take two.
    """
    n = len(x)
    middle = n // 2
    if residuals and n <= BLOCK:
        y, residuals = residuals(x, y), None
    x0 = x.item(middle)
    y0 = residuals(x[[middle]], y[[middle]]).item() if residuals else y.item(middle)
    for _ in ("from the point", "from the means, if the point was an outlier"):
        sx, sy, xx, xy, yy = (
            _sums(x - x0, y - y0) if n <= BLOCK else _blocked_sums(x, y, x0, y0, residuals)
        )
        dx, dy = sx / n, sy / n
        x0, y0 = x0 + dx, y0 + dy
        sxx, sxy, syy = xx - sx * dx, xy - sx * dy, yy - sy * dy
        if xx <= 10.0 * sxx and yy <= 10.0 * syy:
            break
    return x0, y0, sxx, sxy, syy


def _sums(dx: Vector, dy: Vector) -> tuple[float, ...]:
    ones = ONES[: len(dx)]  # A product with ones is the quickest way to add up a short vector.
    return (
        float(dx.dot(ones)),
        float(dy.dot(ones)),
        float(dx.dot(dx)),
        float(dx.dot(dy)),
        float(dy.dot(dy)),
    )


def _blocked_sums(
    x: Vector, y: Vector, x0: float, y0: float, residuals: Residuals | None
) -> list[float]:
    starts = range(0, len(x), BLOCK)
    sums = np.empty((5, len(starts)))
    for block, start in enumerate(starts):
        xs, ys = x[start : start + BLOCK], y[start : start + BLOCK]
        sums[:, block] = _sums(xs - x0, (residuals(xs, ys) if residuals else ys) - y0)
    return [float(total) for total in sums.sum(axis=1)]
