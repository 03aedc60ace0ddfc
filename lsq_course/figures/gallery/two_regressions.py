"""Slice a cloud of points upright or level: each way, the slices' means follow their own line."""

from typing import Self

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike, NDArray

from lsq_course.data import load
from lsq_course.figures import parts
from lsq_course.figures.live import Control, Handle, LiveFigure, NumberState, State, Toggle
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE, OPTIMUM
from lsq_course.maths import DataError, Line, fit_line
from lsq_course.maths._inputs import as_number


class TwoRegressions(LiveFigure):
    """For an x and a y in the same unit. The slice is `width` wide, on the value nearest `at`.

    It is a slice of x or, when `backwards`, of y. Dots are scattered by up to half its width, so
    that rounded values do not hide one another; every number uses the values as given.
    """

    at = NumberState()
    backwards = State(bool)
    with_lines = State(bool)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x_label: str = "x",
        y_label: str = "y",
        width: float = 1,
        backwards: bool = False,
    ) -> None:
        if not as_number(width, "width") > 0:
            raise DataError("The slice's width must be more than 0.")
        self.points = parts.as_points((x, y))
        self.line, self.back_line = fit_line(x, y), fit_line(y, x)
        nudges = np.random.default_rng(0).uniform(-0.45, 0.45, np.shape(self.points))
        self.scattered = np.array(self.points) + width * nudges
        self.at = np.median(self.points[backwards])
        self.backwards, self.with_lines = backwards, False
        self.labels, self.width = (x_label, y_label), width
        super().__init__(
            f"{y_label} against {x_label}, with a dotted line where the two are equal. A slice can "
            "be dragged across the cloud, and a diamond marks the mean of the points inside it.",
            height=5.4,
        )

    @classmethod
    def example(cls) -> Self:
        parent, child = load("galton").xy("parent", "child")
        return cls(parent, child)

    @property
    def centre(self) -> float:
        values = self.points[self.backwards]
        return float(values[np.abs(values - self.at).argmin()])

    @property
    def inside(self) -> NDArray[np.bool_]:
        """Which points are in the slice."""
        return np.asarray(np.abs(self.points[self.backwards] - self.centre) < self.width / 2)

    def build(self, fig: Figure) -> None:
        self.ax = ax = fig.subplots()
        parts.data_axes(ax, *self.points, *self.labels)
        limits = parts.padded(self.scattered, 0.03)
        ax.set(xlim=limits, ylim=limits)
        parts.dots(ax, *self.scattered, zorder=1, alpha=0.3, animated=False)
        parts.DrawnLine(ax, GUIDE, ls=":", lw=1.5, animated=False).show(Line(1, 0))
        ax.text(0.07, 0.015, "y = x", color=GUIDE, transform=ax.transAxes)
        self.band = ax.add_patch(Rectangle((0, 0), 0, 0, color=LINE, alpha=0.12, animated=True))
        (self.pointer,) = ax.plot([], [], color=LINE, linewidth=0.8, animated=True)
        (self.chosen,) = ax.plot([], [], "o", color=LINE, ms=4, mew=0, animated=True)
        (self.mean,) = ax.plot([], [], "D", color=DATA, ms=11, mec="white", mew=2, zorder=6)
        self.mean.set_animated(True)
        self.forward = parts.DrawnLine(ax, OPTIMUM)
        (self.back,) = ax.plot(self.back_line(limits), limits, "--", color=ACCENT, zorder=4)
        self.back.set_animated(True)
        self.keys = [
            ax.text(0.08, height, words, color=colour, transform=ax.transAxes, animated=True)
            for height, words, colour in [
                (0.95, f"Solid, y on x: slope {parts.number(self.line.slope)}", OPTIMUM),
                (0.90, f"Dashed, x on y: slope {parts.number(self.back_line.slope)}", ACCENT),
            ]
        ]
        self.caption = parts.caption(ax, color=LINE)
        self.edge = float(np.quantile(limits, 0.04))
        self.handles.append(Handle(ax, "Slice", self._grip, self._move, along=self._way, jump=True))

    def update(self) -> str:
        inside, (low, high) = self.inside, self.ax.get_xlim()
        order = slice(None, None, -1 if self.backwards else 1)
        corner, size = [self.centre - self.width / 2, low], [self.width, high - low]
        self.band.set(bounds=(*corner[order], *size[order]))
        self.pointer.set_data([(self.at, self.at), (low, high)][order])
        rows = np.flatnonzero(inside)
        self.chosen.set_data(self.scattered.take(rows[parts.thinned(len(rows))], axis=1))
        self.forward.show(self.line if self.with_lines else None)
        self.keys[0].set_visible(self.with_lines)
        for artist in self.back, self.keys[1]:
            artist.set_visible(self.with_lines and self.backwards)
        means = np.array(self.points)[:, rows].mean(axis=1)
        self.mean.set_data(means[:1], means[1:])
        named = [f"{name} {parts.number(m)}" for name, m in zip(self.labels, means, strict=True)]
        words = f"Means of the {len(rows):,} in the slice: {', '.join(named[order])}"
        self.caption.set_text(words)
        lines = [key.get_text() for key in self.keys if key.get_visible()]
        return ". ".join([words, *lines]) + "."

    def controls(self) -> list[Control]:
        return [
            Toggle("with_lines", "Show the best line"),
            Toggle("backwards", "Slice the other way"),
        ]

    def _grip(self) -> tuple[float, float]:
        return (self.edge, self.at) if self.backwards else (self.at, self.edge)

    def _way(self) -> tuple[int, int]:
        return (0, 1) if self.backwards else (1, 0)

    def _move(self, x: float, y: float) -> None:
        self.at = y if self.backwards else x
