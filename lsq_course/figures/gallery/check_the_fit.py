"""A fit above its residuals. Pick a point to see its row, and the slope without it."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, Handle, LiveFigure, State
from lsq_course.figures.parts.scales import name_axis
from lsq_course.figures.style import ACCENT, DATA, GUIDE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, LineFit, Vector, fit_line, leverage

SUSPECTS = 200  # of each kind, which can be picked however many points there are
MOST_SLICES, FEWEST_IN_A_SLICE = 12, 5


def slice_summaries(x: Vector, e: Vector) -> Vector:
    """Three rows: the mean x, mean residual and residuals' SD in each of a few slices along x."""
    count = np.clip(len(x) // (2 * FEWEST_IN_A_SLICE), 1, MOST_SLICES)
    low, high = np.quantile(x, [0.01, 0.99])  # so that no stray x sets the slices' width
    slices = np.searchsorted(np.linspace(low, high, count + 1)[1:-1], x)
    groups = [slices == k for k in np.flatnonzero(np.bincount(slices) >= FEWEST_IN_A_SLICE)]
    summaries = [(x[rows].mean(), e[rows].mean(), e[rows].std(ddof=1)) for rows in groups]
    return np.reshape(summaries, (-1, 3)).T


class CheckTheFit(LiveFigure):
    """`point` is the picked point's position in x and y. `row_numbers` are those in its file."""

    point = State(int)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        x_label: str = "x",
        y_label: str = "y",
        row_numbers: ArrayLike | None = None,
    ) -> None:
        x, y = self.points = parts.as_points((x, y))
        self.line, self.labels = fit_line(x, y), (x_label, y_label)
        self.row_numbers = (
            np.arange(1, len(x) + 1) if row_numbers is None else np.ravel(row_numbers)
        )
        if len(self.row_numbers) != len(x):
            raise DataError(
                f"There are {len(x):,} points and {len(self.row_numbers):,} row numbers. "
                "Leave the same rows out of both."
            )
        self.residuals = y - self.line(x)
        dx = (x - x.mean()) / np.ptp(x)
        self.leverages = leverage(x)
        # Leaving a point out changes the slope in proportion to this.
        pulls = abs(dx * self.residuals) / (1 - self.leverages).clip(min=1e-12)
        pulls[self.leverages > 1 - 1e-12] = np.inf
        self.by_pull, self.by_size = np.argsort(-pulls), np.argsort(-abs(self.residuals))
        suspects = [self.by_pull[:SUSPECTS], self.by_size[:SUSPECTS]]
        self.pickable = np.unique(np.concatenate([parts.thinned(len(x)), *suspects]))
        self.pickable = self.pickable[np.argsort(x[self.pickable], kind="stable")]
        self.point = int(self.pickable[len(self.pickable) // 2])
        super().__init__(
            f"Above, {y_label} against {x_label} with the best line. Below, the residuals, with "
            "their mean and spread in slices. One point is picked out in both.",
            height=5.6,
        )

    @property
    def without(self) -> LineFit | None:
        """The best line through all the other points, if they have one."""
        x, y = (np.delete(values, self.point) for values in self.points)
        return fit_line(x, y) if np.ptp(x) else None

    def build(self, fig: Figure) -> None:
        above, below = fig.subplots(2, 1, sharex=True, height_ratios=[3, 2])
        (x, y), e = self.points, self.residuals
        self.rings = []
        for ax, heights, name in [(above, y, self.labels[1]), (below, e, "residual")]:
            parts.data_axes(ax, x, heights, self.labels[0], name)
            name_axis(ax.xaxis, self.labels[0], 85)
            name_axis(ax.yaxis, name, 34)
            dots = parts.dots(ax, x, heights, animated=False, zorder=2)
            ax.label_outer()
            ring = {"markerfacecolor": "none", "markeredgecolor": ACCENT, "markeredgewidth": 2.2}
            self.rings.append(parts.dots(ax, [], [], markersize=13, **ring))
            self._add_picker(ax, f"Point, by {name}", np.column_stack([x, heights])[self.pickable])
        dots.set_markerfacecolor(RESIDUAL)
        parts.DrawnLine(above, OPTIMUM, animated=False).show(self.line)
        below.axhline(0, color=OPTIMUM, linewidth=1.6)
        middles, means, sds = slice_summaries(x, e)
        if len(middles) > 2:
            below.errorbar(middles, means, sds, fmt="D-", color=DATA, linewidth=1.2, markersize=4)
            below.set_title("◆ mean ± SD of each slice", loc="right", size=9, color=GUIDE)
        self.other = parts.DrawnLine(above, ACCENT, linestyle=(0, (4, 5)), linewidth=1.8)
        self.slopes = parts.caption(above, color=OPTIMUM)
        self.change = parts.caption(above, color=ACCENT, loc="right")
        self.picked = parts.caption(below, color=ACCENT)
        fig.align_ylabels()

    def update(self) -> str:
        (x, y), i, without = self.points, self.point, self.without
        for ring, heights in zip(self.rings, [y, self.residuals], strict=True):
            ring.set_data([x[i]], [heights[i]])
        self.other.show(without)
        row = f"row {self.row_numbers[i]}"
        self.slopes.set_text(
            f"Slope from all {len(x):,} points: {parts.number(self.line.slope, 4)}"
        )
        self.change.set_text(
            f"Without {row} (dashed): {parts.number(without.slope, 4) if without else 'no slope'}"
        )
        self.picked.set_text(
            f"{row.capitalize()}: residual {parts.number(self.residuals[i])}, "
            f"leverage {parts.number(self.leverages[i] * len(x) / 2, 2)} × average"
        )
        return ". ".join(text.get_text() for text in (self.picked, self.slopes, self.change)) + "."

    def controls(self) -> list[Control]:
        return [
            Button(label, partial(setattr, self, "point", ranking[0]))
            for label, ranking in [
                ("Largest residual", self.by_size),
                ("Most influence on the slope", self.by_pull),
            ]
        ]

    def _add_picker(self, ax: Axes, name: str, places: Vector) -> None:
        def pick(x: float, y: float) -> None:
            self.point = self.pickable[handle.chosen]

        def follow() -> None:
            handle.chosen = int(np.argmax(self.pickable == self.point))

        handle = Handle(ax, name, lambda: places, pick, colour=ACCENT, kind="picker")
        self.handles.append(handle)
        self.after_update.append(follow)
