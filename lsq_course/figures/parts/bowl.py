"""SSE as a surface over the (m, b) plane: its heights, contours and slopes."""

import math

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.figures.parts.points import Points
from lsq_course.maths import Line, Vector, centred_sums, fit_line, means, sse, sse_gradient
from lsq_course.maths._precise import unless_cancelled

# The contours' heights above the bottom, as shares of the bowl's depth.
CONTOUR_SHARES = (0.03, 0.12, 0.3, 0.7, 1.5, 3.5, 8)


class Bowl:
    """The surface for some points. If all x are equal it is a trough, with no single bottom.

    The part worth drawing lies within `reach` of `bottom`. The contour that fills that window
    is `depth` above the `least` SSE.
    """

    def __init__(self, points: Points) -> None:
        x, y = self.points = points
        self.n, self.x_bar, self.y_bar = len(x), float(x.mean()), float(y.mean())
        self.is_trough = bool(x.min() == x.max())
        self.sxx = 0.0 if self.is_trough else centred_sums(x, y).sxx
        self._about_means = means(x - self.x_bar, y - self.y_bar)
        self._sizes = float(abs(x).max()), float(abs(y).max())
        slope = 0.0 if self.is_trough else fit_line(x, y).slope
        self.bottom = Line(slope, self.best_intercept(slope))
        self.least = sse(x, y, self.bottom)
        rise = 1.3 * (y.std() if y.min() < y.max() else abs(self.y_bar) or 1.0)
        run = (abs(self.x_bar) / 3 or 1.0) if self.is_trough else x.std()
        self.depth = float(self.n * rise**2)
        self.reach = np.array([1, math.hypot(run, self.x_bar)]) * rise / run

    def place(self, across: ArrayLike, up: ArrayLike) -> tuple[Vector, Vector]:
        """The (m, b) that lie these shares of `reach` away from the bottom."""
        return (
            self.bottom.slope + self.reach[0] * np.asarray(across),
            self.bottom.intercept + self.reach[1] * np.asarray(up),
        )

    def height(self, m: ArrayLike, b: ArrayLike) -> Vector:
        """The SSE of many lines at once, by lesson 05's formula, which keeps its digits."""
        m, b = np.asarray(m, dtype=float), np.asarray(b, dtype=float)
        tilt, lift = m - self.bottom.slope, b + m * self.x_bar - self.y_bar
        return np.asarray(self.least + self.sxx * tilt**2 + self.n * lift**2)

    def gradient(self, line: Line) -> tuple[float, float]:
        """(∂SSE/∂m, ∂SSE/∂b) = (−2Σxe, −2Σe), with rounding noise shown as 0."""
        # Measured from the point of means, so that x such as timestamps keep their digits.
        lift = line.intercept + line.slope * self.x_bar - self.y_bar
        by_tilt, by_b = sse_gradient(self._about_means, Line(line.slope, lift))
        x_size, y_size = self._sizes
        size = 2 * self.n * (y_size + abs(line.slope) * x_size + abs(line.intercept))
        by_m = by_tilt + self.x_bar * by_b
        return unless_cancelled(by_m, x_size * size), unless_cancelled(by_b, size)

    def best_intercept(self, slope: float) -> float:
        """The b that makes ∂SSE/∂b zero for this m."""
        return self.y_bar - slope * self.x_bar

    def best_slope(self, intercept: float) -> float:
        """The m that makes ∂SSE/∂m zero for this b. If every x is 0, any m does."""
        x, y = self.points
        return float(x @ (y - intercept) / (x @ x)) if x.any() else 0.0

    def levels(self) -> list[float]:
        """Round values of SSE to draw contours at, from the bottom up."""
        rises = [share * self.depth for share in CONTOUR_SHARES]
        return [round(self.least + rise, -math.floor(math.log10(rise))) for rise in rises]

    def ring(self, level: ArrayLike, corners: int = 120) -> tuple[Vector, Vector]:
        """The (m, b) round the contour at each level: an ellipse, or a strip for a trough."""
        rise = np.asarray(level, dtype=float)[..., np.newaxis] - self.least
        angle = np.linspace(0, 2 * np.pi, corners + 1)
        if self.is_trough:
            tilt, side = 2 * self.reach[0] * np.ones_like(rise), np.where(angle < np.pi, 1, -1)
        else:
            tilt, side = np.sqrt(rise / self.sxx), np.sin(angle)
        m = self.bottom.slope + tilt * np.cos(angle)
        return m, self.y_bar - m * self.x_bar + np.sqrt(rise / self.n) * side
