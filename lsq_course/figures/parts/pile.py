"""Many fitted lines on one plot, and their slopes piling up in a histogram beside it."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import PathPatch

from lsq_course.figures.live import Button, LiveFigure
from lsq_course.figures.parts.gaps import rectangles, segments
from lsq_course.figures.parts.labels import caption, number
from lsq_course.figures.parts.lines import DrawnLine
from lsq_course.figures.style import ACCENT, GUIDE, OPTIMUM
from lsq_course.maths import DataError, Line, Vector

MOST_SAMPLES = 2000
MOST_LINES = 60  # drawn; the histogram has them all
BINS = 45
LOWEST_TOP = 8  # the count that fills the histogram's height, until a bar outgrows it


def as_count(samples: int) -> int:
    if samples not in range(1, MOST_SAMPLES + 1):
        raise DataError(f"The number of samples must be whole, from 1 to {MOST_SAMPLES:,}.")
    return int(samples)


def more_buttons(figure: LiveFigure, noun: str, state: str = "samples") -> list[Button]:
    """Buttons that raise the figure's count of samples."""

    def add(more: int) -> None:
        setattr(figure, state, min(getattr(figure, state) + more, MOST_SAMPLES))

    return [Button(f"One more {noun}", partial(add, 1)), Button("200 more", partial(add, 200))]


class SlopePile:
    """The histogram reaches `reach` either side of the `reference` line's slope."""

    def __init__(
        self, ax: Axes, histogram: Axes, reference: Line, name: str, reach: float, noun: str
    ) -> None:
        self.ax, self.noun = ax, noun
        self.edges = reference.slope + np.linspace(-reach, reach, BINS + 1)
        (self.earlier,) = ax.plot([], [], color=OPTIMUM, linewidth=0.6, alpha=0.4, animated=True)
        self.latest = DrawnLine(ax, OPTIMUM)
        DrawnLine(ax, ACCENT, linestyle="--", linewidth=1.8, zorder=4.5).show(reference)

        histogram.set(xlim=self.edges[[0, -1]], ylim=(0, 1.15), yticks=[], xlabel="fitted slope")
        histogram.set_ylabel(f"how many {noun}s")
        histogram.locator_params(axis="x", nbins=5)
        histogram.axvline(reference.slope, color=ACCENT, linestyle="--", zorder=3, animated=True)
        histogram.text(0.52, 0.99, name, transform=histogram.transAxes, va="top", color=ACCENT)
        self.bars, self.brick = (
            PathPatch(rectangles([], [], [], []), facecolor=to_rgba(OPTIMUM, alpha), animated=True)
            for alpha in (0.4, 1)
        )
        for patch in (self.bars, self.brick):
            patch.set_linewidth(0)
            histogram.add_artist(patch)
        self.beyond = histogram.text(0.01, 0.99, "", transform=histogram.transAxes, animated=True)
        self.beyond.set(va="top", size=9, color=GUIDE)
        self.newest, self.summary = caption(ax, 2, color=OPTIMUM), caption(histogram, 2)

    def show(self, slopes: Vector, intercepts: Vector) -> str:
        """Draw these lines, the last one boldly, and return the readout."""
        left, right = self.ax.get_xlim()
        m, b = slopes[-MOST_LINES:], intercepts[-MOST_LINES:]
        self.earlier.set_data(*segments(left, m * left + b, right, m * right + b))
        self.latest.show(Line(slopes[-1], intercepts[-1]))

        counts, last = (np.histogram(some, self.edges)[0] for some in (slopes, slopes[-1:]))
        top, sides = max(counts.max(), LOWEST_TOP), (self.edges[:-1], self.edges[1:])
        self.bars.set_path(rectangles(sides[0], 0, sides[1], counts / top))
        self.brick.set_path(rectangles(sides[0], (counts - last) / top, sides[1], counts / top))
        missed = len(slopes) - counts.sum()
        self.beyond.set_text(f"{missed:,} off the scale" if missed else "")

        count = len(slopes)
        full = " (the last)" if count == MOST_SAMPLES else ""
        self.newest.set_text(f"{self.noun.title()} {count:,}{full}\nSlope {number(slopes[-1])}")
        self.summary.set_text(
            f"Mean of {count:,} slopes: {number(slopes.mean())}\nTheir SD: {number(slopes.std())}"
            if count > 1
            else "One slope so far"
        )
        return f"{self.newest.get_text()}. {self.summary.get_text()}.".replace("\n", ". ")
