"""The centred sums, the best line that they give, and the correlation (lesson 05)."""

from dataclasses import dataclass
from math import sqrt

from numpy.typing import ArrayLike

from lsq_course.maths._cancellation import mean, squarable_pair
from lsq_course.maths._display import Rows, Tabular, number
from lsq_course.maths._points import checked_points, checked_sums, refine_line
from lsq_course.maths._vectors import Vector, dot
from lsq_course.maths.uncertainty import LineFit


def fit_line(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> LineFit:
    """The line with the smallest SSE. With weights w = 1/σ², the one with the smallest Σwe²."""
    points = checked_points(x, y, weights)

    x_bar, y_bar = points.means
    sxx, sxy, syy = points.centred_sums  # Σ(x − x̄)², Σ(x − x̄)(y − ȳ) and Σ(y − ȳ)²
    slope = sxy / sxx
    intercept = y_bar - slope * x_bar
    sse = syy - slope * sxy

    return LineFit(*refine_line(points, slope, intercept, sse))


def correlation(x: ArrayLike, y: ArrayLike) -> float:
    """r, from −1 to 1: how closely the points follow a line, and which way it slopes."""
    sxx, sxy, syy = checked_sums(x, y)
    r = sxy / sqrt(sxx * syy)
    return max(-1.0, min(r, 1.0))


@dataclass(frozen=True, repr=False)
class CentredSums(Tabular):
    """Sums of squares and products about the point of means."""

    sxx: float
    sxy: float
    syy: float

    def _table(self) -> tuple[str, Rows, list[str]]:
        rows = [
            ("sum", "value"),
            ("Sxx", number(self.sxx)),
            ("Sxy", number(self.sxy, noise=1e-14 * self.sxx**0.5 * self.syy**0.5)),
            ("Syy", number(self.syy)),
        ]
        return "Centred sums", rows, []


def centred_sums(x: ArrayLike, y: ArrayLike) -> CentredSums:
    """Sxx, Sxy and Syy."""
    x, y = squarable_pair(x, y)
    dx, dy = centred(x), centred(y)
    return CentredSums(sxx=dot(dx, dx), sxy=dot(dx, dy), syy=dot(dy, dy))


def centred(x: Vector) -> Vector:
    """x − x̄."""
    dx = x - mean(x)
    return dx - float(dx.mean())  # That mean would be 0, but for rounding in x̄.
