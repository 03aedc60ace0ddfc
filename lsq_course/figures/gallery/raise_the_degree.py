"""Add powers of x until the curve meets every point, then meet new points."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.data import load
from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, Slider, State, Toggle
from lsq_course.figures.parts.polynomials import best_polynomial, heights_to_draw, typical_miss
from lsq_course.figures.style import ACCENT, GUIDE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError

HIGHEST = 15


class RaiseTheDegree(LiveFigure):
    """`errors` has a row for each degree: the training error, then the held-out error."""

    points = State(parts.as_points, redraw=True)
    degree = State[int]()
    revealed = State(bool)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x_new: ArrayLike,
        y_new: ArrayLike,
        x_label: str = "x",
        y_label: str = "y",
    ) -> None:
        self.points, self.new = parts.as_points((x, y)), parts.as_points((x_new, y_new))
        self.degree, self.revealed, self.labels = 1, False, (x_label, y_label)
        self.highest = min(max(len(self.points.x) - 1, 1), HIGHEST)
        self._fitted_to: parts.Points | None = None
        super().__init__(
            f"{y_label} against {x_label}, with points to drag and their best polynomial. A chart "
            "shows, for each degree, the error on those points and on new ones."
        )

    @classmethod
    def example(cls) -> "RaiseTheDegree":
        x, y = load("gag").xy("age", "gag")
        return cls(x[5::26], y[5::26], x[::3], y[::3])

    def _fit_every_degree(self) -> None:
        points = self._fitted_to = self.points
        self.curves = [best_polynomial(points, degree) for degree in range(self.highest + 1)]
        self.errors = [(typical_miss(c, points), typical_miss(c, self.new)) for c in self.curves]

    def build(self, fig: Figure) -> None:
        self.ax, chart = fig.subplots(1, 2, width_ratios=[1.7, 1])
        x, y = np.hstack([self.points, self.new])
        parts.data_axes(self.ax, x, y, *self.labels)
        self.ax.set_xlim(parts.padded(x, 0.04))
        left, right = self.ax.get_xlim()
        self.across = np.linspace(left, right, 300)
        rows = parts.thinned(len(self.new.x))
        (self.others,) = self.ax.plot(self.new.x[rows], self.new.y[rows], "+", color=ACCENT)
        self.others.set(markersize=5, alpha=0.6, animated=True)
        (self.curve,) = self.ax.plot([], [], color=OPTIMUM, animated=True, zorder=4)
        parts.DraggablePoints(self, self.ax, editable=False)
        self.top = 1.7 * float(y.std()) or 1.0
        chart.set(xlim=(-0.5, self.highest + 0.5), ylim=(-0.03 * self.top, 1.04 * self.top))
        chart.set(xlabel="degree", ylabel="typical miss", xticks=range(0, self.highest + 1, 2))
        self.now = chart.axvline(1, color=GUIDE, linewidth=1, animated=True)
        (self.training,) = chart.plot([], [], "o-", color=RESIDUAL, markersize=4, animated=True)
        (self.held_out,) = chart.plot([], [], "+--", color=ACCENT, linewidth=1.4, animated=True)
        (self.beyond,) = chart.plot([], [], "^", color=ACCENT, markersize=6, animated=True)
        self.captions = parts.caption(self.ax, color=RESIDUAL), parts.caption(chart, color=ACCENT)

    def update(self) -> str:
        if self.points is not self._fitted_to:
            self._fit_every_degree()
        if self.degree not in range(self.highest + 1):
            raise DataError(f"The degree is a whole number from 0 to {self.highest}.")
        curve = self.curves[self.degree]
        self.curve.set_data(self.across, heights_to_draw(curve, self.across, self.ax.get_ylim()))
        degrees, (training, held_out) = np.arange(self.highest + 1), np.transpose(self.errors)
        training[training < 1e-6 * self.top] = 0  # All that is left there is rounding.
        self.training.set_data(degrees, training)
        self.held_out.set_data(degrees, held_out.clip(max=self.top))
        self.beyond.set_data(degrees, np.where(held_out > self.top, self.top, np.nan))
        self.now.set_xdata([self.degree] * 2)
        for artist in (self.others, self.held_out, self.beyond):
            artist.set_visible(self.revealed)
        own, new = (parts.number(errors[self.degree]) for errors in (training, held_out))
        self.captions[0].set_text(f"Degree {self.degree}. Training error (●) {own}")
        self.captions[1].set_text(f"Held-out (+) {new}" if self.revealed else "")
        return ". ".join(filter(None, (caption.get_text() for caption in self.captions))) + "."

    def controls(self) -> list[Control]:
        return [
            Slider("degree", "Degree", 0, self.highest, 1),
            Toggle("revealed", "Show new points"),
        ]
