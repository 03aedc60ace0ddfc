"""What the residuals say about one line.

A pattern is reported only if luck would seldom give it, and if it is large enough to matter: with
a million rows, the first alone would report every trifle. benchmarks/reports.py measures how often.
"""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from lsq_course.analysis.study import Series
from lsq_course.analysis.wording import doubts, rounded
from lsq_course.maths import Vector, leftover, leverage, multiple_leverage, t_multiplier

SELDOM = 0.006  # the chance that one test fires on well-behaved data
Z = NormalDist().inv_cdf(1 - SELDOM / 2)
FEW_ROWS = 10  # with fewer, neither a fan nor a run can be told from luck


class Finding(NamedTuple):
    kind: str  # bend, fan, runs, row, origin or bars
    text: str


def findings(series: Series) -> list[Finding]:
    if not series.residuals.any():
        return []
    return [*_origin(series), *_patterns(series), *_row(series), *_bars(series)]


def _beyond_luck(share: float, freedom: int, chance: float = SELDOM) -> bool:
    """Whether one more coefficient, which takes this share of SSE, passes a t test."""
    return freedom > 0 and share * freedom > (1 - share) * t_multiplier(freedom, 1 - chance) ** 2


def _share(e: Vector, column: Vector) -> float:
    """The share of Σe² that lies along a column."""
    return float((e @ column) ** 2 / ((e @ e) * (column @ column) or 1))


def _weighted(series: Series) -> tuple[Vector, Vector]:
    """The roots of the weights, and the residuals scaled by them, on a scale near 1."""
    root = np.ones(len(series.x)) if series.weights is None else np.sqrt(series.weights)
    e = root * series.residuals
    return root, e / (abs(e).max() or 1)


def _origin(series: Series) -> Iterator[Finding]:
    if series.through_origin and np.ptp(series.x):
        root, e = _weighted(series)
        share = _share(e, leftover(root, root * series.x / abs(series.x).max()))
        if share > 0.02 and _beyond_luck(share, len(e) - 2):
            free = series.free
            yield Finding(
                "origin",
                "The points do not head for the origin. A free line has an intercept of "
                f"{rounded(free.fit.intercept, doubts(free)[1])} and a slope of {_slope(free)}. "
                "Look for an offset, such as a zero error, or fit the free line.",
            )


def _patterns(series: Series) -> Iterator[Finding]:
    """Each test sees what the earlier ones leave, so that a bend is not also called a run."""
    if not np.ptp(series.x) or not series.free.residuals.any():
        return
    (root, e), n = _weighted(series.free), len(series.x)
    u = (series.x - series.x.mean()) / np.ptp(series.x)
    curve = leftover(leftover(root * u**2, root), leftover(root * u, root))
    share = _share(e, curve) if abs(curve).max() > 1e-9 else 0  # two values of x show no bend
    if share > 0.02 and _beyond_luck(share, n - 3):
        ends, middle = ("above", "below") if e @ curve > 0 else ("below", "above")
        yield Finding(
            "bend",
            f"The residuals bend: the points tend to lie {ends} the line at its ends, and {middle} "
            "it in the middle. The slope is then an average of steeper and flatter parts. Another "
            "scale, such as logarithms, or a narrower range of x may be straighter.",
        )
        e = leftover(e, curve)
    if n < FEW_ROWS or share > 1 - 1e-12:
        return
    along = np.argsort(series.x, kind="stable")
    yield from _fan(e[along], series.x[along])
    in_file = [*_runs(e, series, "in the order of the rows")]
    yield from in_file or _runs(e[along], series.where(along), "along x")


def _fan(e: Vector, x: Vector) -> Iterator[Finding]:
    ranks = x.searchsorted(x, "left") + x.searchsorted(x, "right") - float(len(x))
    size = abs(e).clip(max=3 * abs(e).mean())  # so that one wild point makes no fan
    left, right = size[: len(e) // 3].mean(), size[-(len(e) // 3) :].mean()
    ratio = max(left, right) / max(min(left, right), 1e-300)
    if ratio > 1.4 and _beyond_luck(_share(size - size.mean(), ranks), len(e) - 2):
        yield Finding(
            "fan",
            f"The residuals fan out: they are {f'about {ratio:.1f}' if ratio < 10 else 'over 10'} "
            f"times as large at {'high' if right > left else 'low'} x as at the other end. The "
            "slope stands, but its interval is in doubt. "
            "Another scale for y, or error bars, may help.",
        )


def _runs(e: Vector, series: Series, order: str) -> Iterator[Finding]:
    likeness = float(e[1:] @ e[:-1] / (e @ e))  # of each residual and the next
    if likeness > 0.2 and (likeness + 2 / len(e)) * math.sqrt(len(e)) > Z:
        starts = np.flatnonzero(np.diff(e > 0, prepend=e[0] <= 0, append=e[-1] <= 0))
        k = np.diff(starts).argmax()
        first, last = series.rows[starts[k]], series.rows[starts[k + 1] - 1]
        yield Finding(
            "runs",
            f"The residuals come in runs {order}: neighbours miss in the same direction, as from "
            f"row {first} to row {last}. Suspect a drift, a cycle or groups. If the rows are not "
            "independent, the interval is too narrow.",
        )


def _row(series: Series) -> Iterator[Finding]:
    """A row far from the others' line, or one without which the slope has no direction."""
    (_, e), fit = _weighted(series), series.fit
    if series.through_origin:
        h = multiple_leverage(series.x, False, series.weights)
    else:
        h = leverage(series.x, series.weights)
    shares = np.where(h < 1 - 1e-9, e**2 / (1 - h).clip(min=1e-9) / (e @ e), 0)  # of SSE
    wild, far = int(shares.argmax()), int(h.argmax())
    matters = shares[wild] > 0.02 or shares[wild] * h[wild] * fit.n > 4  # to SSE, or to the line
    if matters and _beyond_luck(shares[wild], fit.freedom - 1, SELDOM / fit.n):
        others = series.without(wild)
        # Readings with few digits can line up exactly by luck, and then any miss looks infinite.
        if others.residuals.any() or fit.n >= 7:
            side = "above" if e[wild] > 0 else "below"
            what = f"lies far {side} the line through the other points"
            yield _without(series, wild, others, what)
    if h[far] > 0.9 and fit.n >= 5 and fit.p_value < 0.05:
        others = series.without(far)
        if others.problem("") or not others.fit.p_value < 0.2:
            what = "decides the result, since the others show no clear slope"
            yield _without(series, far, others, what)


def _without(series: Series, index: int, others: Series, what: str) -> Finding:
    change = "there is no slope" if others.problem("") else f"the slope is {_slope(others)}"
    return Finding(
        "row",
        f"Row {series.rows[index]} {what}. Without it {change}, in place of {_slope(series)}. "
        "Check it against its source. If it is right, keep it and give the result both ways.",
    )


def _slope(series: Series) -> str:
    return rounded(series.fit.slope, doubts(series)[0])


def _bars(series: Series) -> Iterator[Finding]:
    """If the bars are right, s² is χ² over its freedom, whose cube root is close to normal."""
    s, variance = series.fit.residual_sd, 2 / (9 * series.fit.freedom)
    is_off = abs(s ** (2 / 3) - 1 + variance) > Z * math.sqrt(variance)
    if series.errors is not None and is_off and not 0.8 < s < 1.25:
        cause = "too short, or the line is the wrong shape" if s > 1 else "longer than the scatter"
        yield Finding(
            "bars",
            f"The points miss the line by about {rounded(s, s)} error bars, where 1 is expected. "
            f"The bars are {cause}.",
        )
