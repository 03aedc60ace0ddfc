"""A few plausible lines: look at each one's gaps, then at its squares and their total."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Choice, Control, LiveFigure, State, Toggle
from lsq_course.figures.style import DATA, GUIDE, LINE, RESIDUAL
from lsq_course.maths import DataError, Line, sse

NONE = "none"  # so that the start favours no line


class CandidateLines(LiveFigure):
    """The lines are called A, B, C… `chosen` names one, or "none"; `point` is the row read out."""

    points = State(parts.as_points, redraw=True)
    chosen = State(str)
    point = State(int)
    with_gaps = State(bool)
    with_squares = State(bool)

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        lines: Sequence[Line] | None = None,
        x_label: str = "x",
        y_label: str = "y",
        point: int = 0,
    ) -> None:
        self.points = parts.as_points((x, y))
        lines = _plausible_lines(self.points) if lines is None else lines
        if not 1 <= len(lines) <= 5:
            raise DataError(f"Give from 1 to 5 lines to compare, not {len(lines)}.")
        self.lines = dict(zip(ascii_uppercase, map(parts.as_line, lines), strict=False))
        self.chosen, self.point, self.with_gaps, self.with_squares = NONE, point, False, False
        self.labels = x_label, y_label
        super().__init__(
            f"A scatter plot of {y_label} against {x_label} with the candidate lines "
            f"{', '.join(self.lines)}. One point is dropped vertically onto the chosen line. "
            "Bars compare the lines' totals once the squares are shown."
        )

    @property
    def line(self) -> Line | None:
        if self.chosen not in [NONE, *self.lines]:
            raise ValueError(f"Choose one of the lines {', '.join(self.lines)}.")
        return self.lines.get(self.chosen)

    def build(self, fig: Figure) -> None:
        ax, side = fig.subplots(1, 2, width_ratios=[3, 1])
        parts.data_axes(ax, *self.points, *self.labels)
        left, right = ax.get_xlim()
        ends = [line([left, right]) for line in self.lines.values()]
        ax.set_ylim(parts.padded([ax.get_ylim(), *ends], 0.02))
        spots = left + (right - left) * np.array([0.035, 0.965])
        heights = np.sort([line(spots) for line in self.lines.values()], axis=0)
        spot = spots[np.diff(heights, axis=0).min(axis=0, initial=np.inf).argmax()]  # the roomier
        badge = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": GUIDE}
        for name, line in self.lines.items():
            parts.DrawnLine(ax, GUIDE, linewidth=1.5, animated=False).show(line)
            tag = parts.label(ax, name, ha="center", va="center", weight="bold", bbox=badge)
            tag.set(position=(spot, line(spot)), zorder=4.5)
        parts.dots(ax, *self.points)
        self.drawn = parts.DrawnLine(ax)
        self.gaps, self.squares = parts.Gaps(ax), parts.Squares(ax)
        (self.drop,) = ax.plot([], [], color=RESIDUAL, linewidth=3, zorder=4, animated=True)
        (self.foot,) = ax.plot([], [], "D", color=LINE, markersize=5, zorder=6, animated=True)
        self.caption = parts.caption(ax, lines=2)
        (self.ring,) = ax.plot([], [], "o", color=DATA, fillstyle="none", ms=13, animated=True)
        parts.pick_a_point(self, ax, self.points)
        fig.supxlabel("Click a point to drop it onto the line.", size=9, color=GUIDE)
        side.set_title("Total of the squares", loc="center")
        self.totals = [sse(*self.points, line) for line in self.lines.values()]
        self.bars = parts.Bars(side, dict.fromkeys(self.lines, RESIDUAL), max(self.totals))

    def update(self) -> str:
        (x, y), line = self.points, self.line
        self.drawn.show(line)
        self.gaps.show(x, y, line(x) if line and (self.with_gaps or self.with_squares) else None)
        self.squares.show(x, y, line(x) if line and self.with_squares else None)
        self.bars.show([total if self.with_squares else None for total in self.totals])
        for name, bar in zip(self.lines, self.bars.bars, strict=True):
            bar.set_alpha(1 if self.chosen in (name, NONE) else 0.35)
        at, observed = x[self.point % len(x)], y[self.point % len(x)]
        self.ring.set_data([at], [observed])
        for artist in self.drop, self.foot:
            artist.set_visible(line is not None)
        heading = "Choose a line from the menu below"
        reading = f"At x = {at:g}: observed {parts.number(observed)}"
        if line:
            predicted = line(at)
            self.drop.set_data([at, at], [observed, predicted])
            self.foot.set_data([at], [predicted])
            heading = f"Line {self.chosen}: {parts.equation(line)}"
            reading += (
                f", predicted {parts.number(predicted)}, gap {parts.number(observed - predicted)}"
            )
        self.caption.set_text(f"{heading}\n{reading}")
        totals = zip(self.lines, map(parts.number, self.totals), strict=True)
        summary = " Totals: " + ", ".join(f"{name} {total}" for name, total in totals) + "."
        return self.caption.get_text().replace("\n", ". ") + "." + summary * self.with_squares

    def controls(self) -> list[Control]:
        return [
            Choice("chosen", "Line", [NONE, *self.lines]),
            Toggle("with_gaps", "Show every gap"),
            Toggle("with_squares", "Square the gaps"),
        ]


def _plausible_lines(points: parts.Points) -> list[Line]:
    """Three lines near the point of means, with slopes that suit the data's spread."""
    x, y = points
    spread = float(np.ptp(y) / np.ptp(x)) if np.ptp(x) else 1.0
    slope = spread if (x - x.mean()) @ y >= 0 else -spread
    return [Line(share * slope, y.mean() - share * slope * x.mean()) for share in (1.3, 0.8, 0.4)]
