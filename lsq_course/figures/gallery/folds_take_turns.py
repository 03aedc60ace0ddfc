"""Cross-validation: each fold in turn is hidden, and predicted from the others."""

import numpy as np
from matplotlib.figure import Figure
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, Slider, State
from lsq_course.figures.parts.polynomials import best_polynomial, heights_to_draw, typical_miss
from lsq_course.figures.style import ACCENT, FAINT, GUIDE, OPTIMUM
from lsq_course.maths import DataError

FOLDS, HIGHEST = 4, 6


class FoldsTakeTurns(LiveFigure):
    """The rows are dealt into four folds like cards. `error` is the cross-validated error."""

    fold = State[int]()
    degree = State[int]()

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.labels = parts.as_points((x, y)), (x_label, y_label)
        if len(self.points.x) < FOLDS:
            raise DataError(f"{FOLDS} folds need at least {FOLDS} points.")
        self.folds, self.fold, self.degree = np.arange(len(self.points.x)) % FOLDS + 1, 1, 1
        super().__init__(
            f"{y_label} against {x_label}. One fold of the points is hidden from the curve, and "
            "its misses are drawn. Bars show each fold's error, and that of all four together."
        )

    @property
    def error(self) -> float:
        return self._together([typical_miss(*self._turn(k)) for k in range(1, FOLDS + 1)])

    def build(self, fig: Figure) -> None:
        self.ax, chart = fig.subplots(1, 2, width_ratios=[1.7, 1])
        parts.data_axes(self.ax, *self.points, *self.labels)
        left, right = self.ax.get_xlim()
        self.across = np.linspace(left, right, 200)
        (self.others,) = self.ax.plot([], [], color=FAINT, linewidth=1.5, animated=True)
        (self.curve,) = self.ax.plot([], [], color=OPTIMUM, animated=True, zorder=4)
        self.seen = parts.dots(self.ax, [], [])
        self.hidden = parts.dots(self.ax, [], [], marker="D", color="white", mec=ACCENT, mew=1.8)
        self.misses = parts.Gaps(self.ax, ACCENT)
        colours = {str(k): GUIDE for k in range(1, FOLDS + 1)} | {"all": ACCENT}
        self.bars = parts.Bars(chart, colours, 1.5 * float(self.points.y.std()))
        chart.set_xlabel("typical miss on each hidden fold")
        self.captions = parts.caption(self.ax), parts.caption(chart, color=ACCENT)

    def update(self) -> str:
        if self.fold not in range(1, FOLDS + 1) or self.degree not in range(HIGHEST + 1):
            raise DataError(f"Choose a fold from 1 to {FOLDS} and a degree from 0 to {HIGHEST}.")
        turns = [self._turn(k) for k in range(1, FOLDS + 1)]
        limits = self.ax.get_ylim()
        heights = [heights_to_draw(curve, self.across, limits) for curve, _ in turns]
        pen_up = [np.nan] * FOLDS
        self.others.set_data(
            [*self.across, np.nan] * FOLDS, np.column_stack([heights, pen_up]).ravel()
        )
        self.curve.set_data(self.across, heights[self.fold - 1])
        curve, hidden = turns[self.fold - 1]
        self.seen.set_data(*self._rows(self.folds != self.fold))
        self.hidden.set_data(*hidden)
        self.misses.show(*hidden, heights_to_draw(curve, hidden.x, limits))
        errors = [typical_miss(*turn) for turn in turns]
        self.bars.show([*errors, self._together(errors)])
        for k, bar in enumerate(self.bars.bars[:FOLDS], start=1):
            bar.set_alpha(1 if k == self.fold else 0.35)
        self.captions[0].set_text(f"Degree {self.degree}, fitted without fold {self.fold} (◇)")
        self.captions[1].set_text(f"Cross-validated: {parts.number(self._together(errors))}")
        return ". ".join(caption.get_text() for caption in self.captions) + "."

    def controls(self) -> list[Control]:
        return [
            Slider("fold", "Hidden fold", 1, FOLDS, 1),
            Slider("degree", "Degree", 0, HIGHEST, 1),
        ]

    def _rows(self, mask: ArrayLike) -> parts.Points:
        return parts.Points(*np.compress(np.asarray(mask), self.points, axis=1))

    def _turn(self, fold: int) -> tuple[Polynomial, parts.Points]:
        seen, hidden = self._rows(self.folds != fold), self._rows(self.folds == fold)
        return best_polynomial(seen, self.degree), hidden

    def _together(self, errors: list[float]) -> float:
        return float(np.sqrt(np.average(np.square(errors), weights=np.bincount(self.folds)[1:])))
