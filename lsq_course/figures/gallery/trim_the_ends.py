"""Drag two cut-offs, and see how much the best line depends on which rows are kept."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Handle, LiveFigure, NumberState
from lsq_course.figures.style import ACCENT, GUIDE, LINE, OPTIMUM
from lsq_course.maths import fit_line


class TrimTheEnds(LiveFigure):
    """The rows whose x is from `low` to `high` are kept."""

    low = NumberState()
    high = NumberState()

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.labels = parts.as_points((x, y)), (x_label, y_label)
        self.whole = fit_line(*self.points)
        self.low, self.high = parts.padded(self.points.x, 0.04)
        super().__init__(
            f"{y_label} against {x_label}, with two cut-offs to drag inwards. One line is the best "
            "for the points between them, and a dotted line the best for all the points."
        )

    def build(self, fig: Figure) -> None:
        ax = fig.subplots()
        parts.data_axes(ax, *self.points, *self.labels)
        parts.dots(ax, *self.points, animated=False)
        parts.DrawnLine(ax, GUIDE, linestyle=":", linewidth=1.5).show(self.whole)
        self.drawn = parts.DrawnLine(ax, OPTIMUM)
        self.crosses = parts.dots(ax, [], [], marker="x", markeredgecolor=ACCENT, mew=1.2)
        self.cuts = [ax.axvline(0, color=LINE, ls="--", lw=1.4, animated=True) for _ in "ab"]
        height = float(np.interp(0.93, (0, 1), ax.get_ylim()))
        for state, name in [("low", "Lower cut-off"), ("high", "Upper cut-off")]:
            at, move = partial(self._place, state, height), partial(self._move, state)
            self.handles.append(Handle(ax, name, at, move, along=(1, 0)))
        self.counts = parts.caption(ax)
        self.slopes = parts.caption(ax, color=OPTIMUM, loc="right")

    def update(self) -> str:
        x, y = self.points
        kept = (self.low <= x) & (x <= self.high)
        for cut, at in zip(self.cuts, (self.low, self.high), strict=True):
            cut.set_xdata([at, at])
        rows = np.flatnonzero(~kept)[parts.thinned(int((~kept).sum()))]
        self.crosses.set_data(x[rows], y[rows])
        line = parts.best_line(self, parts.Points(x[kept], y[kept])) if kept.any() else None
        self.drawn.show(line)
        ends = f"{parts.number(self.low)} to {parts.number(self.high)}"
        self.counts.set_text(f"{ends}: {(~kept).sum():,} of {len(x):,} left out")
        slope = parts.number(line.slope) if line else "none"
        self.slopes.set_text(f"Slope {slope} (dotted, all: {parts.number(self.whole.slope)})")
        return f"{self.counts.get_text()}. {self.slopes.get_text()}."

    def _place(self, state: str, height: float) -> tuple[float, float]:
        return getattr(self, state), height

    def _move(self, state: str, x: float, _: float) -> None:
        setattr(self, state, x)
