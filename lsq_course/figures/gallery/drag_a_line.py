"""Drag a line, and try to make the total of the squares as small as it can be."""

from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, State, Toggle
from lsq_course.figures.style import GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import Line, sse


class DragALine(LiveFigure):
    """`line` is the reader's line, and `best_score` the smallest total it has had."""

    points = State(parts.as_points, redraw=True)
    line = State(parts.as_line)
    revealed = State(bool)
    best_score = State(float, resets=False)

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
        self.revealed = False
        self.labels = x_label, y_label
        super().__init__(
            f"A scatter plot of {y_label} against {x_label}, with a line to drag. Each point's "
            "vertical gap to the line is one side of a square. Bars show the squares' total now, "
            "your best total so far and, once revealed, the least possible."
        )

    def build(self, fig: Figure) -> None:
        ax, side = fig.subplots(1, 2, width_ratios=[3, 1])
        parts.data_axes(ax, *self.points, *self.labels)
        parts.dots(ax, *self.points)
        parts.DraggableLine(self, ax)
        self.gaps, self.squares = parts.Gaps(ax), parts.Squares(ax)
        self.optimum = parts.DrawnLine(ax, OPTIMUM, linestyle="--", linewidth=2)
        self.yours = parts.caption(ax, color=LINE)
        self.least = parts.caption(ax, color=OPTIMUM, loc="right")
        side.set_title("Total of the squares", loc="center")
        colours = {"now": RESIDUAL, "your\nbest": GUIDE, "least": OPTIMUM}
        self.bars = parts.Bars(side, colours, 1.2 * sse(*self.points, parts.flat_line(self.points)))
        self.best_score = float("inf")  # scores on other points do not count

    def update(self) -> str:
        x, y = self.points
        total = sse(x, y, self.line)
        self.best_score = min(self.best_score, total)
        fit = parts.best_line(self, self.points) if self.revealed else None
        self.gaps.show(x, y, self.line(x))
        self.squares.show(x, y, self.line(x))
        self.optimum.show(fit)
        self.bars.show([total, self.best_score, fit.sse if fit else None])
        self.yours.set_text(f"Yours: {parts.equation(self.line)}")
        self.least.set_text(f"Least: {parts.equation(fit)}" if fit else "")
        return (
            f"Your line is {parts.equation(self.line)}. Its squares total {parts.number(total)}; "
            f"your best is {parts.number(self.best_score)}."
        ) + (f" The least is {parts.number(fit.sse)}, for {parts.equation(fit)}." if fit else "")

    def controls(self) -> list[Control]:
        return [Toggle("revealed", "Reveal the best line")]
