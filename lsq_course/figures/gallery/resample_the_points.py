"""The bootstrap: draw n of the points with replacement, fit, and repeat."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, State
from lsq_course.figures.parts.pile import SlopePile, as_count, more_buttons
from lsq_course.figures.style import GUIDE
from lsq_course.maths import Line, Vector, fit_line


class ResampleThePoints(LiveFigure):
    """`rows(k)` are the rows in resample k, counting from 0, and `slopes` has one for each."""

    samples = State(as_count)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.samples = parts.as_points((x, y)), 1
        self.fit, self.labels = fit_line(*self.points), (x_label, y_label)
        self._lines: list[Line] = []
        super().__init__(
            f"On the left, {y_label} against {x_label}, marking the points that the latest "
            "resample drew, with each resample's line. On the right, a histogram of their slopes.",
            height=3.8,
        )

    def rows(self, k: int) -> NDArray[np.int64]:
        """A resample whose x are all equal has no slope, so it is drawn again."""
        rng, x = np.random.default_rng(k), self.points.x
        while True:
            rows = rng.integers(len(x), size=len(x))
            if np.ptp(x[rows]):
                return rows

    def _first_lines(self, count: int) -> list[Line]:
        x, y = self.points
        for rows in map(self.rows, range(len(self._lines), count)):
            self._lines.append(fit_line(x[rows], y[rows]))
        return self._lines[:count]

    @property
    def lines(self) -> list[Line]:
        return self._first_lines(self.samples)

    @property
    def slopes(self) -> Vector:
        return np.array([line.slope for line in self.lines])

    def build(self, fig: Figure) -> None:
        ax, histogram = fig.subplots(1, 2)
        parts.data_axes(ax, *self.points, *self.labels)
        size = abs(self.fit.slope)
        spread = np.std([line.slope for line in self._first_lines(30)])
        reach = 4.5 * float(spread) if spread > 1e-9 * size else size or 1
        self.pile = SlopePile(ax, histogram, self.fit, "the data's slope", reach, "resample")
        scale = 1 if len(self.points.x) <= 100 else 0.5
        self.marks = [
            parts.dots(ax, [], [], marker="x", markersize=4 * scale, markeredgecolor=GUIDE),
            parts.dots(ax, [], [], markersize=5 * scale),
            parts.dots(ax, [], [], markersize=9 * scale),
        ]
        names = ["left out", "drawn once", "twice or more"]
        ax.legend(self.marks, names, loc="upper left", handletextpad=0, borderaxespad=0)

    def update(self) -> str:
        x, y = self.points
        shown = parts.thinned(len(x))
        times = np.bincount(self.rows(self.samples - 1), minlength=len(x)).clip(max=2)
        for count, marks in enumerate(self.marks):
            rows = shown[times[shown] == count]
            marks.set_data(x[rows], y[rows])
        return self.pile.show(self.slopes, np.array([line.intercept for line in self.lines]))

    def controls(self) -> list[Control]:
        return [*more_buttons(self, "resample")]
