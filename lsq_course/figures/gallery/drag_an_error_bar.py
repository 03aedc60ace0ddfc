"""Lengthen a point's error bar, and the weighted line cares less about it."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Handle, LiveFigure, State
from lsq_course.figures.style import DATA, FAINT, GUIDE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, LineFit, Vector, as_vector, fit_line


def as_bars(sigma: ArrayLike) -> Vector:
    bars = as_vector(sigma, "sigma").copy()
    if bars.min() <= 0:
        raise DataError(f"sigma[{bars.argmin()}] is {bars.min():g}. An error bar must be above 0.")
    return bars


class DragAnErrorBar(LiveFigure):
    """`sigma` holds the error bars, and `line` is the fit with weights 1/σ²."""

    sigma = State(as_bars, redraw=True)

    def __init__(
        self, x: ArrayLike, y: ArrayLike, sigma: ArrayLike, x_label: str = "x", y_label: str = "y"
    ) -> None:
        self.points, self.sigma = parts.as_points((x, y)), as_bars(sigma)
        self.plain, self.labels = fit_line(*self.points), (x_label, y_label)
        super().__init__(
            f"{y_label} against {x_label}, with error bars to lengthen or shorten, the weighted "
            "line and, dotted, the ordinary one. Below is each residual, counted in error bars.",
            height=5.2,
        )

    @classmethod
    def example(cls) -> "DragAnErrorBar":
        return cls([1, 2, 3, 4, 5, 6], [2.2, 3.7, 6.3, 7.8, 10.1, 8.6], [0.6] * 6)

    @property
    def line(self) -> LineFit:
        return fit_line(*self.points, weights=1 / self.sigma**2)

    def build(self, fig: Figure) -> None:
        ax, below = fig.subplots(2, 1, sharex=True, height_ratios=[2.6, 1])
        x, y = self.points
        self.shortest = min(self.sigma.min(), 0.01 * float(np.ptp(y)) or 1.0)
        parts.data_axes(ax, x, [*(y - self.sigma), *(y + self.sigma)], *self.labels)
        tallest = max(5.0, 1.2 * abs((y - self.line(x)) / self.sigma).max())
        below.set(xlabel=ax.get_xlabel(), ylabel="e / σ", ylim=(-tallest, tallest))
        below.axhspan(-2, 2, color=FAINT)
        below.axhline(0, color=GUIDE, linewidth=0.8)
        ax.label_outer()
        parts.DrawnLine(ax, GUIDE, linestyle=":", linewidth=1.5, animated=False).show(self.plain)
        self.weighted, self.bars = parts.DrawnLine(ax, OPTIMUM), parts.Gaps(ax, DATA)
        (self.caps,) = ax.plot([], [], "_", color=DATA, markersize=8, mew=1.5, animated=True)
        parts.dots(ax, x, y, markersize=5.5, markeredgewidth=0)
        self.stems, self.tips = parts.Gaps(below), parts.dots(below, x, 0 * x, color=RESIDUAL)
        self.slopes, self.scatter = parts.caption(ax, color=OPTIMUM), parts.caption(below)
        fig.align_ylabels()
        self.handle = Handle(
            ax, "Top of a bar", self._tops, self._move, along=(0, 1), kind="points"
        )
        self.handles.append(self.handle)

    def update(self) -> str:
        (x, y), line, sigma = self.points, self.line, self.sigma
        self.weighted.show(line)
        self.bars.show(x, y - sigma, y + sigma)
        self.caps.set_data([*x, *x], [*(y - sigma), *(y + sigma)])
        in_bars = (y - line(x)) / sigma
        self.stems.show(x, in_bars, 0 * x)
        self.tips.set_ydata(in_bars)
        now, plain = parts.number(line.slope), parts.number(self.plain.slope)
        self.slopes.set_text(f"Weighted slope {now} (dotted, with no weights: {plain})")
        ratio = parts.number(line.residual_sd**2)
        self.scatter.set_text(f"Residuals in error bars (shaded: ±2). χ² / (n − 2) = {ratio}")
        return f"{self.slopes.get_text()}. {self.scatter.get_text()}."

    def _tops(self) -> Vector:
        return np.column_stack([self.points.x, self.points.y + self.sigma])

    def _move(self, _: float, top: float) -> None:
        is_chosen = np.arange(len(self.sigma)) == self.handle.chosen
        self.sigma = np.where(is_chosen, (top - self.points.y).clip(self.shortest), self.sigma)
