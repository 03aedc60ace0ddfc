"""One number to stand for many readings: the best by squares, and the best by distances."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Control, Handle, LiveFigure, State, Toggle
from lsq_course.figures.style import ACCENT, DATA, OPTIMUM
from lsq_course.maths import Vector, as_vector


class BestSingleNumber(LiveFigure):
    """`readings` slide along a scale. Each curve scores every candidate number."""

    readings = State[Vector](lambda values: as_vector(values, "readings").copy(), redraw=True)
    named = State(bool)

    def __init__(self, readings: ArrayLike, label: str = "reading") -> None:
        self.readings, self.named, self.label = as_vector(readings, "readings"), False, label
        super().__init__(
            "Readings to drag along a scale. Below, two curves score every single number, by its "
            "squared gaps and by its distances from the readings, with the lowest point of each."
        )

    @classmethod
    def example(cls) -> "BestSingleNumber":
        return cls([28, 24, 37, 32, 26])

    def build(self, fig: Figure) -> None:
        ax, below = fig.subplots(2, 1, sharex=True, height_ratios=[1, 2.2])
        low, high = parts.padded(self.readings, 0.6)
        ax.set(xlim=(low - 1.1 * (high - low), high), ylim=(-1, len(self.readings)), yticks=[])
        below.set(xlabel=self.label, ylabel="total (each to its own scale)", yticks=[])
        below.set_ylim(0, 1.05)
        ax.spines["left"].set_visible(False)
        left, right = ax.get_xlim()
        self.candidates = np.linspace(left, right, 240)
        self.dots = parts.dots(ax, self.readings, np.arange(len(self.readings)), animated=True)
        looks = [(OPTIMUM, "-", "total of squares"), (ACCENT, "--", "total of distances")]
        self.curves = [
            below.plot([], [], style, color=colour, label=name, animated=True)[0]
            for colour, style, name in looks
        ]
        self.marks = [
            [axes.axvline(0, color=colour, ls=style, lw=1.3, animated=True) for axes in (ax, below)]
            for colour, style, _ in looks
        ]
        below.legend(loc="lower left")
        self.captions = [
            parts.caption(ax, color=OPTIMUM),
            parts.caption(ax, color=ACCENT, loc="right"),
        ]
        self.handle = Handle(
            ax, "Reading", self._places, self._move, along=(1, 0), colour=DATA, kind="points"
        )
        self.handles.append(self.handle)

    def update(self) -> str:
        y = self.readings
        self.dots.set_xdata(y)
        gaps = y - self.candidates[:, None]
        totals = (gaps**2).sum(axis=1), abs(gaps).sum(axis=1)
        bests = float(y.mean()), float(np.median(y))
        names = ("the mean, ", "the median, ") if self.named else ("", "")
        for k, score in enumerate(["squares", "distances"]):
            self.curves[k].set_data(self.candidates, totals[k] / totals[k].max())
            for mark in self.marks[k]:
                mark.set_xdata([bests[k]] * 2)
            self.captions[k].set_text(f"Best by {score}: {names[k]}{parts.number(bests[k])}")
        return ". ".join(caption.get_text() for caption in self.captions) + "."

    def controls(self) -> list[Control]:
        return [Toggle("named", "Name the two winners")]

    def _places(self) -> Vector:
        return np.column_stack([self.readings, np.arange(len(self.readings))])

    def _move(self, x: float, _: float) -> None:
        self.readings = np.where(
            np.arange(len(self.readings)) == self.handle.chosen, x, self.readings
        )
