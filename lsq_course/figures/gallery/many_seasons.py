"""Sample the simulated farm again and again, and watch the slopes pile up."""

from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, Slider, State
from lsq_course.figures.parts.pile import MOST_SAMPLES, SlopePile, as_count, more_buttons
from lsq_course.maths import DataError, Line, Vector

TRUTH = Line(slope=0.08, intercept=1.0)
MIDDLE = 20  # kg of nitrogen
MOST_PLOTS = 100


class Trial(NamedTuple):
    """The figure's settings, and the standard deviation of the slopes that they gave."""

    n: int
    noise: float
    spread: float
    samples: int
    sd: float


def as_plots(n: int) -> int:
    if n not in range(3, MOST_PLOTS + 1):
        raise DataError(f"The number of plots must be whole, from 3 to {MOST_PLOTS}.")
    return int(n)


def as_positive(size: float) -> float:
    if not 0 < size < np.inf:
        raise DataError(f"The noise and the spread must be above 0, not {size}.")
    return float(size)


class ManySeasons(LiveFigure):
    """`n` plots, evenly spaced over `spread` kg, with normal errors whose SD is `noise`."""

    n = State(as_plots)
    noise = State(as_positive)
    spread = State(as_positive)
    samples = State(as_count)

    def __init__(self) -> None:
        self.n, self.noise, self.spread, self.samples = 12, 0.4, 20, 5
        # The luck is drawn once, so that a slider changes the same seasons smoothly.
        self._luck = np.random.default_rng(9).normal(size=(MOST_SAMPLES, MOST_PLOTS))
        super().__init__(
            "On the left, simulated yields and the best line of each season so far, round the "
            "true line. On the right, a histogram of those lines' slopes.",
            height=3.8,
        )

    @property
    def x(self) -> Vector:
        return MIDDLE + self.spread * np.linspace(-0.5, 0.5, self.n)

    @property
    def yields(self) -> Vector:
        """One row for each season."""
        return TRUTH(self.x) + self.noise * self._luck[: self.samples, : self.n]

    @property
    def slopes(self) -> Vector:
        dx = self.x - MIDDLE
        return np.asarray(self.yields @ dx / (dx @ dx))

    @property
    def trial(self) -> Trial:
        sd = float(self.slopes.std()) if self.samples > 1 else np.nan
        return Trial(self.n, self.noise, self.spread, self.samples, sd)

    def build(self, fig: Figure) -> None:
        ax, histogram = fig.subplots(1, 2)
        ax.set(xlim=(-2, 42), ylim=(-0.2, 5.4), xlabel="nitrogen (kg)", ylabel="yield (t)")
        self.pile = SlopePile(ax, histogram, TRUTH, "true slope", 0.09, "season")
        self.dots = parts.dots(ax, [], [], markersize=6)

    def update(self) -> str:
        yields, slopes = self.yields, self.slopes
        self.dots.set_data(self.x, yields[-1])
        return self.pile.show(slopes, yields.mean(axis=1) - slopes * MIDDLE)

    def controls(self) -> list[Control]:
        return [
            Slider("n", "Plots, n", 3, MOST_PLOTS, 1),
            Slider("noise", "Noise (t)", 0.1, 1.0, 0.01),
            Slider("spread", "Spread of x (kg)", 4.0, 40.0, 1.0),
            *more_buttons(self, "season"),
        ]
