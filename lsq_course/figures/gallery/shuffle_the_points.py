"""The shuffle test: deal the y out at random, and see how steep a line luck alone can give."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, State
from lsq_course.figures.parts.pile import SlopePile, as_count, more_buttons
from lsq_course.figures.style import DATA
from lsq_course.maths import Vector, centred_sums, fit_line


class ShuffleThePoints(LiveFigure):
    """`slopes` has one entry for each shuffle so far."""

    samples = State(as_count)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.samples = parts.as_points((x, y)), 1
        self.fit, self.labels = fit_line(*self.points), (x_label, y_label)
        self._slopes: list[float] = []
        super().__init__(
            f"On the left, {y_label} shuffled against {x_label}, with each shuffle's best line. "
            "On the right, a histogram of their slopes, with the real slope marked.",
            height=3.8,
        )

    def shuffled(self, k: int) -> Vector:
        return np.random.default_rng(k).permutation(self.points.y)

    @property
    def slopes(self) -> Vector:
        new = range(len(self._slopes), self.samples)
        self._slopes += [fit_line(self.points.x, self.shuffled(k)).slope for k in new]
        return np.array(self._slopes[: self.samples])

    def build(self, fig: Figure) -> None:
        ax, histogram = fig.subplots(1, 2)
        parts.data_axes(ax, *self.points, *self.labels)
        sums = centred_sums(*self.points)
        usual = np.sqrt(sums.syy / sums.sxx / (len(self.points.x) - 1))  # a shuffled slope's SD
        reach = max(4 * usual, 1.3 * abs(self.fit.slope)) or 1.0
        self.pile = SlopePile(
            ax, histogram, parts.flat_line(self.points), "no effect", reach, "shuffle"
        )
        for slope, name in (self.fit.slope, "real\nslope"), (-self.fit.slope, "its\nmirror"):
            histogram.plot([slope, slope], [0, 0.3], color=DATA, linewidth=1.5)
            histogram.text(slope, 0.31, name, ha="center", va="bottom", size=9)
        self.dots = parts.dots(ax, [], [], markersize=6)

    def update(self) -> str:
        (x, y), slopes, rows = self.points, self.slopes, parts.thinned(len(self.points.x))
        self.dots.set_data(x[rows], self.shuffled(self.samples - 1)[rows])
        self.pile.show(slopes, y.mean() - slopes * x.mean())
        steep = int((abs(slopes) >= abs(self.fit.slope) * (1 - 1e-12)).sum())
        words = f"As steep as the real slope,\nup or down: {steep:,} of {len(slopes):,}"
        self.pile.summary.set_text(words)
        return f"{words}.".replace("\n", " ")

    def controls(self) -> list[Control]:
        return [*more_buttons(self, "shuffle")]
