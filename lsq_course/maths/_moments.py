"""Means and centred sums, taken a block at a time so that they are quick and need little memory."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from lsq_course.maths._precise import halves, unless_cancelled
from lsq_course.maths._vectors import BLOCK, Vector

Moments: TypeAlias = tuple[float, float, float, float, float, float]  # Σw, x̄, ȳ, Sxx, Sxy, Syy
Pivot: TypeAlias = tuple[float, float, float]  # A point (x₀, y₀), and a slope through it.
Residuals: TypeAlias = Callable[[Vector, Vector], Vector]

ONES = np.ones(BLOCK)


def mean(values: Vector) -> float:
    """The mean, corrected for rounding: exact for equal values, and 0 for centred ones."""
    rough = float(values.sum()) / len(values)
    corrected = rough + float((values - rough).sum()) / len(values)
    return unless_cancelled(corrected, float(abs(values).sum()) / len(values))


def moments(x: Vector, y: Vector, w: Vector | None, residuals: Residuals | None = None) -> Moments:
    """The moments of x and y, or of x and residuals(x, y).

    Everything is measured from one of the points. That removes any large offset, makes equal
    values cancel exactly, and takes one pass through the data where centring would take two.
    """
    if residuals and len(x) <= BLOCK:
        y, residuals = residuals(x, y), None
    k = len(x) // 2 if w is None else int(w.argmax())
    x0, y0 = x.item(k), residuals(x[[k]], y[[k]]).item() if residuals else y.item(k)
    (x0, y0, _), (total, dx, dy, sxx, sxy, syy) = moments_about((x0, y0, 0.0), x, y, w, residuals)
    return total, x0 + dx, y0 + dy, sxx, sxy, syy


@np.errstate(all="ignore")
def moments_about(
    pivot: Pivot, x: Vector, y: Vector, w: Vector | None, residuals: Residuals | None = None
) -> tuple[Pivot, Moments]:
    """The moments of x − x₀ and of the gaps from the pivot's line, with the pivot that was used."""
    for is_last_try in (False, True):
        total, sx, sy, xx, xy, yy = (
            _sums(pivot, x, y, w) if len(x) <= BLOCK else _blocked_sums(pivot, x, y, w, residuals)
        )
        dx, dy = sx / total, sy / total
        sxx, sxy, syy = xx - sx * dx, xy - sx * dy, yy - sy * dy
        if is_last_try or (xx <= 10.0 * sxx and yy <= 10.0 * syy):
            break
        x0, y0, slope = pivot  # It was an outlier, so measure from the means.
        pivot = x0 + dx, y0 + dy + slope * dx, slope
    return pivot, (total, dx, dy, sxx, sxy, syy)


def rough_line(x: Vector, y: Vector) -> Pivot | None:
    """A line that the points seem to lie close to, judged from three of them, if there is one."""
    stride = len(x) // 20_000 * 210 + 1  # Out of step with any short cycle of x.
    sample, middle = x[::stride], len(x) // 2
    low, high = int(sample.argmin()) * stride, int(sample.argmax()) * stride
    run, rise = x.item(high) - x.item(low), y.item(high) - y.item(low)
    if not (1e-40 < run < 1e40 and 1e-40 < abs(rise) < 1e40):
        return None
    x0, y0, slope = x.item(middle), y.item(middle), rise / run
    if not abs(y0 - y.item(low) - slope * (x0 - x.item(low))) < 0.03 * abs(rise):
        return None
    return _coarse(x0, run), _coarse(y0, rise), halves(slope)[0]


def _coarse(value: float, spread: float) -> float:
    """The value without its last bits, which every subtraction would round off the same way."""
    return value - math.remainder(value, 2.0 ** (math.frexp(spread)[1] - 40))


def _sums(pivot: Pivot, x: Vector, y: Vector, w: Vector | None) -> tuple[float, ...]:
    x0, y0, slope = pivot
    dx, dy = x - x0, y - y0
    if slope:
        dy -= slope * dx
    ones = ONES[: len(x)]  # A product with ones is the quickest way to add up a short vector.
    total, wx, wy = (len(x), dx, dy) if w is None else (float(w.dot(ones)), w * dx, w * dy)
    return (
        total,
        float(wx.dot(ones)),
        float(wy.dot(ones)),
        float(wx.dot(dx)),
        float(wx.dot(dy)),
        float(wy.dot(dy)),
    )


def _blocked_sums(
    pivot: Pivot, x: Vector, y: Vector, w: Vector | None, residuals: Residuals | None
) -> list[float]:
    starts = range(0, len(x), BLOCK)
    sums = np.empty((6, len(starts)))
    for block, start in enumerate(starts):
        rows = slice(start, start + BLOCK)
        ys = residuals(x[rows], y[rows]) if residuals else y[rows]
        sums[:, block] = _sums(pivot, x[rows], ys, w if w is None else w[rows])
    return [float(total) for total in sums.sum(axis=1)]
