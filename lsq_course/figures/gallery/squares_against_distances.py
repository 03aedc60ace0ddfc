"""The least-squares line and the least-distances line, as the points are dragged."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import LiveFigure, State
from lsq_course.figures.style import ACCENT, OPTIMUM
from lsq_course.maths import Line, Vector


def least_distances(x: Vector, y: Vector) -> Line:
    """The line with the smallest Σ|e|. For any slope, the best intercept is a median."""
    dx, half = x - x.mean(), len(x) // 2
    steepest = float(np.ptp(y) / np.diff(np.unique(x)).min())
    low, high = -steepest, steepest
    for _ in range(60):
        slope = (low + high) / 2
        order = np.argsort(y - slope * dx)
        # The total falls as the slope rises, if the points above the line lie further right.
        falls = dx[order[-half:]].sum() > dx[order[:half]].sum()
        low, high = (slope, high) if falls else (low, slope)
    return Line(slope, float(np.median(y - slope * x)))


class SquaresAgainstDistances(LiveFigure):
    points = State(parts.as_points, redraw=True)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.labels = parts.as_points((x, y)), (x_label, y_label)
        super().__init__(
            f"{y_label} against {x_label}, with points to drag, the line with the least squares "
            "and, dashed, the line with the least distances."
        )

    def build(self, fig: Figure) -> None:
        ax = fig.subplots()
        x, y = self.points
        parts.data_axes(ax, x, [y.min(), y.max() + 1.5 * np.ptp(y)], *self.labels)
        ax.set_ylim(bottom=parts.padded(y, 0.25)[0])
        parts.DraggablePoints(self, ax)
        self.drawn = parts.DrawnLine(ax, OPTIMUM), parts.DrawnLine(ax, ACCENT, linestyle="--")
        self.captions = (
            parts.caption(ax, color=OPTIMUM),
            parts.caption(ax, color=ACCENT, loc="right"),
        )

    def update(self) -> str:
        best = parts.best_line(self, self.points)
        lines = best, best and least_distances(*self.points)
        names = "Least squares", "Least distances (dashed)"
        for name, line, drawn, caption in zip(names, lines, self.drawn, self.captions, strict=True):
            drawn.show(line)
            caption.set_text(f"{name}: slope {parts.number(line.slope)}" if line else "")
        return ". ".join(caption.get_text() for caption in self.captions) + "." if best else ""
