"""Score a line with the reader's own function of its residuals."""

import contextlib
from itertools import product
from typing import Any, Self

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, LiveFigure, Notice, State
from lsq_course.figures.style import LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import Line, residuals


class YourLoss(LiveFigure):
    """`loss` takes an array of residuals and returns one number. Set it to try another."""

    points = State(parts.as_points, redraw=True)
    line = State(parts.as_line)
    loss = State[Any]()
    _failure = ""  # of a search, until the next update has shown it

    def __init__(
        self, x: ArrayLike, y: ArrayLike, loss: Any = ..., x_label: str = "x", y_label: str = "y"
    ) -> None:
        self.points, self.loss = parts.as_points((x, y)), loss
        self.line = parts.flat_line(self.points)
        self.labels = x_label, y_label
        super().__init__(
            f"A scatter plot of {y_label} against {x_label}, with a line to drag and the "
            "least-squares line dashed. A curve shows what your loss charges for one residual."
        )

    @classmethod
    def example(cls) -> Self:
        return cls([1, 2, 4, 5, 7, 11], [6, 3, 9, 14, 8, 17], lambda e: abs(e).sum())

    def score(self, line: Line) -> float:
        return float(parts.call_reader(self.loss, residuals(*self.points, line)))

    def search(self) -> None:
        """Try a grid of lines, then ever finer grids round the best one so far."""
        ends = np.array(self.ax.get_xlim())
        steps = np.linspace(-1, 1, 9) * np.ptp(self.ax.get_ylim())
        best = start = parts.flat_line(self.points)
        try:
            for finer in range(14):
                heights = product(*(height + steps / 2**finer for height in best(ends)))
                slopes = (((right - left) / np.ptp(ends), left) for left, right in heights)
                lines = [Line(slope, left - slope * ends[0]) for slope, left in slopes]
                best = min([best, *lines], key=self.score)
            if abs(best(ends) - start(ends)).max() > 1.99 * steps[-1]:  # as far as it can go
                raise Notice("It keeps falling as the line leaves the data, so it has no lowest.")
        except Notice as problem:
            best, self._failure = self.line, f"The search failed on your loss. {problem}"
        self.line = best

    def build(self, fig: Figure) -> None:
        self.ax, side = fig.subplots(1, 2, width_ratios=[5, 2])
        parts.data_axes(self.ax, *self.points, *self.labels)
        parts.dots(self.ax, *self.points)
        least = parts.DrawnLine(self.ax, OPTIMUM, linestyle="--", linewidth=1.5, animated=False)
        least.show(parts.best_line(self, self.points))
        self.ax.legend([least.artist], ["least squares"], loc="upper left")
        parts.DraggableLine(self, self.ax)
        self.gaps = parts.Gaps(self.ax)
        self.caption = parts.caption(self.ax, color=LINE)
        self.total = parts.caption(self.ax, color=RESIDUAL, loc="right")
        self.trials = np.linspace(-0.5, 0.5, 21) * np.ptp(self.ax.get_ylim())
        side.set(xlim=self.trials[[0, -1]], ylim=(-0.05, 1.05), yticks=[], xlabel="residual e")
        side.set_title("Cost of one residual", loc="center")
        (self.curve,) = side.plot([], [], color=RESIDUAL, animated=True)

    def update(self) -> str:
        x, y = self.points
        self.notice, self._failure = self._failure, ""
        self.gaps.show(x, y, self.line(x))
        self.caption.set_text(parts.equation(self.line))
        self.total.set_text("")
        self.curve.set_data([], [])
        self.total.set_text(f"Your loss: {parts.number(self.score(self.line))}")
        with contextlib.suppress(Notice):  # a loss may need more than one residual
            costs = np.array([parts.call_reader(self.loss, np.array([e])) for e in self.trials])
            self.curve.set_data(self.trials, (costs - costs.min()) / (np.ptp(costs) or 1))
        return f"{parts.equation(self.line)}. {self.total.get_text()}."

    def controls(self) -> list[Control]:
        return [Button("Search for the lowest loss", self.search)]
