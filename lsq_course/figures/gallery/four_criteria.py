"""Four ways to score a line, side by side as it moves."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import LiveFigure, State
from lsq_course.figures.style import GUIDE, LINE, RESIDUAL
from lsq_course.maths import Line, Vector, residuals

CRITERIA: dict[str, Callable[[Vector], Any]] = {  # each scores every row of residuals
    "Σe": lambda e: e.sum(axis=-1),
    "Σ|e|": lambda e: abs(e).sum(axis=-1),
    "largest |e|": lambda e: abs(e).max(axis=-1),
    "Σe²": lambda e: (e * e).sum(axis=-1),
}


class FourCriteria(LiveFigure):
    """Each small panel shows one score, and what it would be if `line` turned about x̄."""

    points = State(parts.as_points, redraw=True)
    line = State(parts.as_line)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        line: Line | None = None,
        x_label: str = "x",
        y_label: str = "y",
    ) -> None:
        self.points = parts.as_points((x, y))
        self.line = line or parts.flat_line(self.points)
        self.labels = x_label, y_label
        super().__init__(
            f"A scatter plot of {y_label} against {x_label} with a line to drag. Four small "
            "panels plot a score against the slope: the sum of the residuals, the sum of their "
            "sizes, the largest size, and the sum of their squares.",
            height=5.2,
        )

    def build(self, fig: Figure) -> None:
        grid = fig.add_gridspec(2, len(CRITERIA), height_ratios=[5, 2])
        ax = fig.add_subplot(grid[0, :])
        x, y = self.points
        parts.data_axes(ax, x, y, *self.labels)
        parts.dots(ax, x, y)
        ax.plot(x.mean(), y.mean(), "x", color=GUIDE, markersize=14, markeredgewidth=2)
        parts.DraggableLine(self, ax)
        self.gaps, self.caption = parts.Gaps(ax), parts.caption(ax, color=LINE)

        steepest = 1.5 * np.ptp(ax.get_ylim()) / np.ptp(ax.get_xlim())
        self.slopes = np.linspace(-steepest, steepest, 81)
        worst = abs(y - y.mean()) + steepest * abs(x - x.mean())
        self.panels = []
        for column, (name, score) in enumerate(CRITERIA.items()):
            panel = fig.add_subplot(grid[1, column])
            top = 0.7 * score(worst) or 1
            panel.set(xlim=(-steepest, steepest), ylim=(-top if name == "Σe" else 0, top))
            panel.set(xlabel="slope m", yticks=[0])
            panel.locator_params(axis="x", nbins=3)
            (curve,) = panel.plot([], [], color=RESIDUAL, linewidth=1.6, animated=True)
            (dot,) = panel.plot([], [], "o", color=LINE, animated=True, zorder=5, in_layout=False)
            self.panels.append((curve, dot, parts.caption(panel, size=10, color=RESIDUAL)))

    def update(self) -> str:
        x, y = self.points
        self.gaps.show(x, y, self.line(x))
        self.caption.set_text(parts.equation(self.line))
        e = residuals(x, y, self.line)
        turned = e - np.outer(self.slopes - self.line.slope, x - x.mean())
        for (name, score), artists in zip(CRITERIA.items(), self.panels, strict=True):
            curve, dot, caption = artists
            now = float(score(e)) if abs(score(e)) > 1e-12 * score(abs(y)) else 0.0
            curve.set_data(self.slopes, score(turned))
            dot.set_data([self.line.slope], [now])
            caption.set_text(f"{name} = {parts.number(now)}")
        scores = ", ".join(caption.get_text() for *_, caption in self.panels)
        return f"{parts.equation(self.line)}. {scores}."
