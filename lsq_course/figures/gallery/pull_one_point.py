"""Drag one extra point, near to and far from x̄, and see how far the best line follows it."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Handle, LiveFigure, State
from lsq_course.figures.style import ACCENT, GUIDE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, Line, as_vector, fit_line, leverage


def as_point(point: ArrayLike) -> tuple[float, float]:
    numbers = as_vector(point, "point")
    if len(numbers) != 2:
        raise DataError("Give the point as two numbers: figure.point = (x, y).")
    return float(numbers[0]), float(numbers[1])


class PullOnePoint(LiveFigure):
    """`point` is the extra point. `points` and `line` include it, and `without` does not."""

    point = State(as_point)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.others = parts.as_points((x, y))
        self.without = fit_line(*self.others)
        self.centre = float(self.others.x.mean())
        self.point = self.centre, self.without(self.centre) + 0.6 * float(np.ptp(self.others.y))
        self.labels = x_label, y_label
        super().__init__(
            f"{y_label} against {x_label}, with one extra point to drag. One line is the best fit "
            "with that point, and a dotted line the best without it. Below are the residuals.",
            height=5.2,
        )

    @property
    def points(self) -> parts.Points:
        return parts.Points(*np.column_stack([self.others, self.point]))

    @property
    def line(self) -> Line:
        return fit_line(*self.points)

    @property
    def leverage(self) -> float:
        """How far the line rises at the extra point when that point rises by 1."""
        return float(leverage(self.points.x)[-1])

    def build(self, fig: Figure) -> None:
        ax, below = fig.subplots(2, 1, sharex=True, height_ratios=[2.6, 1])
        x, y = self.others
        far = x.max() + 1.8 * np.ptp(x)
        reach = [*y, self.without(far), self.point[1], y.min() - 0.2 * np.ptp(y)]
        parts.data_axes(ax, [x.min(), far], reach, *self.labels)
        ax.set(xlim=parts.padded([x.min(), far], 0.04), ylim=parts.padded(reach, 0.08))
        below.set(xlabel=ax.get_xlabel(), ylabel="residual")
        below.set_ylim(0.54 * np.ptp(ax.get_ylim()) * np.array([-1, 1]))
        below.axhline(0, color=GUIDE, linewidth=0.8)
        ax.label_outer()
        ax.axvline(self.centre, color=GUIDE, linewidth=1, linestyle="--")
        top = ax.get_xaxis_transform()
        ax.text(self.centre, 0.97, " x̄ of the other points", transform=top, va="top", color=GUIDE)
        parts.DrawnLine(ax, GUIDE, linestyle=":", linewidth=1.5, animated=False).show(self.without)
        parts.dots(ax, x, y)
        self.optimum, self.gap = parts.DrawnLine(ax, OPTIMUM), parts.Gaps(ax)
        self.stems = parts.Gaps(below)
        self.extra, self.own = (
            parts.dots(axes, [], [], color=ACCENT, marker="D", markersize=8) for axes in (ax, below)
        )
        self.slopes = parts.caption(ax, color=OPTIMUM)
        self.pull = parts.caption(ax, color=ACCENT, loc="right")
        self.sizes = parts.caption(below, color=RESIDUAL)
        fig.align_ylabels()
        self.handles.append(
            Handle(ax, "Extra point", lambda: self.point, self._move, jump=True, colour=ACCENT)
        )

    def update(self) -> str:
        (x, y), line = self.points, self.line
        e = y - line(x)
        self.optimum.show(line)
        self.gap.show(x[-1:], y[-1:], line(x[-1:]))
        self.stems.show(x, e, 0 * e)
        self.extra.set_data(x[-1:], y[-1:])
        self.own.set_data(x[-1:], e[-1:])
        now, before = parts.number(line.slope), parts.number(self.without.slope)
        self.slopes.set_text(f"Slope {now} (dotted, without the point: {before})")
        self.pull.set_text(f"Leverage {self.leverage:.2f}")
        self.sizes.set_text(
            f"Size of its residual: {parts.number(abs(e[-1]))}. "
            f"Largest of the others: {parts.number(abs(e[:-1]).max())}"
        )
        place = f"The point is at x = {parts.number(x[-1])}, y = {parts.number(y[-1])}"
        words = [text.get_text() for text in (self.slopes, self.pull, self.sizes)]
        return ". ".join([place, *words]) + "."

    def _move(self, x: float, y: float) -> None:
        self.point = x, y
