"""Syy splits into what the best line explains and what it leaves, wherever the points go."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Choice, Control, LiveFigure, State
from lsq_course.figures.parts.triangle import COLOURS
from lsq_course.figures.style import GUIDE, OPTIMUM
from lsq_course.maths import centred_sums


class SplittingSyy(LiveFigure):
    """`totals` holds the three sums of squares, each added up from its own gaps."""

    points = State(parts.as_points, redraw=True)
    squares_of = State(str)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.labels = parts.as_points((x, y)), (x_label, y_label)
        self.squares_of = "nothing"
        super().__init__(
            f"{y_label} against {x_label}, with the mean of y and the best line. Beside it, a bar "
            "for Syy is as tall as the explained and left-over sums of squares stacked together."
        )

    def build(self, fig: Figure) -> None:
        ax, side = fig.subplots(1, 2, width_ratios=[2.5, 1])
        parts.data_axes(ax, *self.points, *self.labels)
        parts.DraggablePoints(self, ax)
        self.mean = parts.DrawnLine(ax, GUIDE, linestyle="--", linewidth=1.4)
        self.best = parts.DrawnLine(ax, OPTIMUM)
        self.gaps = {name: parts.Gaps(ax, COLOURS[name]) for name in ("explained", "left over")}
        # The two gaps of one point can overlap, so one of them steps aside.
        self.gaps["explained"].artist.set_transform(offset_copy(ax.transData, fig, -2, 0, "points"))
        self.squares = {name: parts.Squares(ax, colour) for name, colour in COLOURS.items()}
        self.caption = parts.caption(ax)

        self.bars = side.bar([0, 1, 1], 0, 0.9, color=list(COLOURS.values()), animated=True)
        self.names = [
            parts.label(side, name, ha="center", va="center", color="white", size=9, weight="bold")
            for name in COLOURS
        ]
        self.room = 1.25 * centred_sums(*self.points).syy or 1.0
        self.share = parts.caption(side, loc="center")
        side.set(xlim=(-0.5, 1.5), ylim=(0, 1), yticks=[])
        side.set_xticks([0, 1], ["Syy", "its two parts"])
        side.spines["left"].set_visible(False)
        side.grid(False)

    def update(self) -> str:
        x, y = self.points
        flat, fit = parts.flat_line(self.points), parts.best_line(self, self.points)
        self.mean.show(flat)
        self.best.show(fit)
        mean, predicted = flat(x), (fit or flat)(x)
        ends = {"total": (y, mean), "explained": (predicted, mean), "left over": (y, predicted)}
        for name, (start, end) in ends.items():
            self.squares[name].show(x, start, end if name == self.squares_of else None)
            if name in self.gaps:
                self.gaps[name].show(x, start, end)
        self.totals = [float(((start - end) ** 2).sum()) for start, end in ends.values()]
        if y.min() == y.max():
            self.totals = [0.0, 0.0, 0.0]
        self._stack()
        total, explained, left = (parts.number(total, 5) for total in self.totals)
        self.caption.set_text(f"Total {total}  =  explained {explained}  +  left over {left}")
        share = f"{self.totals[1] / self.totals[0]:.1%}" if self.totals[0] else "nothing"
        self.share.set_text(f"{share} explained")
        return f"{self.caption.get_text()}. {self.share.get_text()}."

    def controls(self) -> list[Control]:
        return [Choice("squares_of", "Draw the squares of", ["nothing", *COLOURS])]

    def _stack(self) -> None:
        heights = np.array(self.totals) / max(self.room, self.totals[0])
        for bar, name, bottom, height in zip(
            self.bars, self.names, [0, 0, heights[1]], heights, strict=True
        ):
            bar.set(y=bottom, height=height)
            name.set(position=bar.get_center(), visible=height > 0.05)
