"""A bell of likely values at each x, and how likely a line makes the data."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import LiveFigure, State
from lsq_course.figures.style import GUIDE, LINE, RESIDUAL
from lsq_course.maths import DataError, Line, fit_line, residuals
from lsq_course.maths._inputs import as_number

BELL = np.append(np.linspace(-3, 3, 31), np.nan)  # In SDs. NaN lifts the pen.
WIDEST = 16  # The chart runs to an SSE of the least plus this many σ².


class BellsOnALine(LiveFigure):
    """`likelihood` is that of `line`, as a share of the greatest that any line has."""

    line = State(parts.as_line)

    def __init__(
        self, x: ArrayLike, y: ArrayLike, sigma: float, x_label: str = "x", y_label: str = "y"
    ) -> None:
        self.points, self.sigma = parts.as_points((x, y)), as_number(sigma, "sigma")
        if self.sigma <= 0:
            raise DataError("sigma is the width of each bell, so it must be above 0.")
        self.best, self.labels = fit_line(*self.points), (x_label, y_label)
        slope = 0.7 * self.best.slope
        self.line = Line(slope, self.points.y.mean() - slope * self.points.x.mean())
        super().__init__(
            f"{y_label} against {x_label}, with a line to drag. At each x a bell is centred on the "
            "line, and a stroke shows its height at the point. A chart shows the product of those "
            "heights falling as SSE rises."
        )

    @classmethod
    def example(cls) -> "BellsOnALine":
        return cls([1, 2, 3, 4, 5], [2.6, 2.4, 4.9, 4.5, 6.6], 0.8)

    @property
    def likelihood(self) -> float:
        e = residuals(*self.points, self.line)
        return float(np.exp(-(e @ e - self.best.sse) / (2 * self.sigma**2)))

    def build(self, fig: Figure) -> None:
        ax, chart = fig.subplots(1, 2, width_ratios=[2.1, 1])
        x, y = self.points
        self.height = 0.75 * float(np.ptp(x)) / len(x)
        reach = [y.min() - 2 * self.sigma, y.max() + 2 * self.sigma]
        parts.data_axes(ax, [x.min(), x.max() + 0.6 * self.height], reach, *self.labels)
        ax.set_ylim(parts.padded(reach, 0.06))
        ax.grid(False)
        for at in x:
            ax.axvline(at, color=GUIDE, linewidth=0.5)
        parts.dots(ax, x, y)
        parts.DraggableLine(self, ax)
        (self.bells,) = ax.plot([], [], color=LINE, linewidth=1.1, animated=True)
        (self.bars,) = ax.plot([], [], color=RESIDUAL, linewidth=4, animated=True)
        self.bars.set_solid_capstyle("butt")
        self.heights = parts.caption(ax, color=RESIDUAL)
        extra = np.linspace(0, WIDEST, 80)
        chart.plot(self.best.sse + extra * self.sigma**2, 100 * np.exp(-extra / 2), color=GUIDE)
        chart.set(xlabel="SSE", ylabel="likelihood (% of the greatest)", ylim=(-4, 106))
        chart.set_xlim(0, self.best.sse + WIDEST * self.sigma**2)
        self.here = parts.dots(chart, [], [], color=LINE, markersize=10)
        self.score = parts.caption(chart, color=LINE)

    def update(self) -> str:
        x, y = self.points
        e = residuals(x, y, self.line)
        heights = np.exp(-(e**2) / (2 * self.sigma**2))
        across = x[:, None] + self.height * np.exp(-(BELL**2) / 2)
        self.bells.set_data(across.ravel(), (self.line(x)[:, None] + self.sigma * BELL).ravel())
        self.bars.set_data(*parts.segments(x, y, x + self.height * heights, y))
        product = f"{heights.prod():.4f}"
        factors = " × ".join(f"{height:.2f}" for height in heights) + " = " if len(x) < 7 else ""
        self.heights.set_text(f"Heights: {factors}{product}")
        self.here.set_data([e @ e], [100 * self.likelihood])
        self.score.set_text(f"{self.likelihood:.0%} at SSE {parts.number(float(e @ e))}")
        return (
            f"{parts.equation(self.line)}. Share of the best likelihood: {self.score.get_text()}."
        )
