"""Sums of squares and products, taken a block at a time so that they need little memory.

Everything is measured from a line through one of the points: a level one, or one that the points
lie close to. That removes any large offset, makes equal values cancel exactly, and takes one pass
through the data where centring would take two.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from lsq_course.maths._precise import exact_residuals, halves, less_product
from lsq_course.maths._vectors import BLOCK, Vector, blocks

ONES = np.ones(BLOCK)


@dataclass(slots=True)
class Gaps:
    """A trial line, and the means and centred sums of x and of the gaps e from that line."""

    slope: float
    intercept: float
    total_weight: float
    x_bar: float
    e_bar: float
    sxx: float
    sxe: float
    see: float
    is_exact: bool = False


def _pivot(x: Vector, w: Vector | None) -> int:
    """The point to measure from: the middle one, or the heaviest."""
    return len(x) // 2 if w is None else int(w.argmax())


def level_gaps(x: Vector, y: Vector, w: Vector | None) -> Gaps:
    k = _pivot(x, w)
    return _gaps(x, y, w, x.item(k), y.item(k), 0.0, None)


def rough_gaps(x: Vector, y: Vector, w: Vector | None) -> Gaps | None:
    """The gaps from a line that the points seem to lie close to, judged from three of them."""
    stride = len(x) // 20_000 * 210 + 1  # Out of step with any short cycle of x.
    sample, middle = x[::stride], len(x) // 2
    low, high = int(sample.argmin()) * stride, int(sample.argmax()) * stride
    run, rise = x.item(high) - x.item(low), y.item(high) - y.item(low)
    if not (1e-40 < run < 1e40 and 1e-40 < abs(rise) < 1e40):
        return None
    x0, y0, slope = x.item(middle), y.item(middle), rise / run
    miss = abs(y.item(low) - y0 - slope * (x.item(low) - x0))
    if not miss < 0.03 * abs(rise):
        return None
    if miss + abs(y.item(1) - y0 - slope * (x.item(1) - x0)) < 1e-9 * abs(rise):  # No noise at all?
        return exact_gaps(x, y, w, slope, y0 - slope * x0)
    return _gaps(x, y, w, _coarse(x0, run), _coarse(y0, rise), halves(slope)[0], None)


def _coarse(value: float, spread: float) -> float:
    """The value without its last bits, which every subtraction would round off the same way."""
    return value - math.remainder(value, 2.0 ** (math.frexp(spread)[1] - 40))


def exact_gaps(x: Vector, y: Vector, w: Vector | None, m: float, b: float) -> Gaps:
    """The gaps from y = mx + b, each worked out with extra digits."""

    def residuals(x: Vector, y: Vector) -> Vector:
        return exact_residuals([x], y, [m], b) if b else less_product(y, x, m)

    if len(x) <= BLOCK:
        gaps = level_gaps(x, residuals(x, y), w)
    else:
        k = [_pivot(x, w)]
        gaps = _gaps(x, y, w, x[k].item(), residuals(x[k], y[k]).item(), 0.0, residuals)
    gaps.e_bar += gaps.intercept
    gaps.slope, gaps.intercept, gaps.is_exact = m, b, True
    return gaps


@np.errstate(all="ignore")
def _gaps(
    x: Vector,
    y: Vector,
    w: Vector | None,
    x0: float,
    y0: float,
    m: float,
    new_y: Callable[[Vector, Vector], Vector] | None,
) -> Gaps:
    """From the line through (x₀, y₀) with slope m. For long data, `new_y` may replace y."""
    for is_last_try in False, True:
        if len(x) <= BLOCK:
            total, sx, se, xx, xe, ee = _sums(x, y, w, x0, y0, m)
        else:
            parts = ((x[r], y[r], w if w is None else w[r]) for r in blocks(len(x)))
            sums = [_sums(u, new_y(u, v) if new_y else v, ws, x0, y0, m) for u, v, ws in parts]
            total, sx, se, xx, xe, ee = np.array(sums, order="F").sum(axis=0).tolist()
        dx, e_bar = sx / total, se / total
        sxx, sxe, see = xx - sx * dx, xe - sx * e_bar, ee - se * e_bar
        if is_last_try or (xx <= 10.0 * sxx and ee <= 10.0 * see):
            break
        x0, y0 = x0 + dx, y0 + e_bar + m * dx  # The point was an outlier: measure from the means.
    return Gaps(m, less_product(y0, x0, m) if m else y0, total, x0 + dx, e_bar, sxx, sxe, see)


def _sums(
    x: Vector, y: Vector, w: Vector | None, x0: float, y0: float, m: float
) -> tuple[float, ...]:
    dx, dy = x - x0, y - y0
    if m:
        dy -= m * dx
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
