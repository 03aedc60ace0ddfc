"""One interval for each simulated season, and how many of them hold the true slope."""

import math

import numpy as np
from matplotlib.figure import Figure

from lsq_course.figures import parts
from lsq_course.figures.gallery.many_seasons import MIDDLE, TRUTH, as_plots
from lsq_course.figures.live import Control, LiveFigure, NumberState, Slider, State
from lsq_course.figures.parts.pile import as_count, more_buttons
from lsq_course.figures.style import ACCENT, OPTIMUM, RESIDUAL
from lsq_course.maths import Vector, fit_line

NOISE, SPREAD, SHOWN = 0.5, 30, 50
ROOM = 0.12  # on the axis, either side of the truth, until an interval needs more


class CatchTheTruth(LiveFigure):
    """Each interval is a season's slope ± `reach` standard errors. `caught` marks the hits."""

    n = State(as_plots)
    reach = NumberState()
    samples = State(as_count)

    def __init__(self) -> None:
        self.n, self.reach, self.samples = 12, 1.0, SHOWN
        self._seasons: dict[int, list[tuple[float, float]]] = {}
        super().__init__(
            "An interval for the slope from each simulated season, beside a dashed line at the "
            "true slope. Those that miss it are marked with a cross."
        )

    @property
    def estimates(self) -> Vector:
        """A row of slopes, and a row of their standard errors."""
        known = self._seasons.setdefault(self.n, [])
        x = MIDDLE + SPREAD * np.linspace(-0.5, 0.5, self.n)
        for season in range(len(known), self.samples):
            fit = fit_line(x, np.random.default_rng(season).normal(TRUTH(x), NOISE))
            known.append((fit.slope, fit.slope_stderr))
        return np.transpose(known[: self.samples])

    @property
    def caught(self) -> np.ndarray:
        slopes, stderrs = self.estimates
        return np.asarray(abs(slopes - TRUTH.slope) <= self.reach * stderrs)

    def _room_needed(self) -> float:
        """A whole multiple of ROOM that holds every interval, so that the axis seldom changes."""
        slopes, stderrs = self.estimates
        furthest: float = np.max(abs(slopes - TRUTH.slope) + abs(self.reach) * stderrs)
        return ROOM * math.ceil(furthest / ROOM)

    def build(self, fig: Figure) -> None:
        ax, self._room = fig.subplots(), self._room_needed()
        ax.set(xlim=(-1, SHOWN + 4.5), xticks=[], ylabel="slope (t per kg)")
        ax.set_ylim(TRUTH.slope - self._room, TRUTH.slope + self._room)
        ax.set_xlabel(f"the latest {SHOWN} seasons")
        ax.axhline(TRUTH.slope, color=ACCENT, linestyle="--", linewidth=1.5)
        ax.text(SHOWN + 4.4, TRUTH.slope + 0.002, "truth", color=ACCENT, ha="right", va="bottom")
        self.bars = [parts.Gaps(ax, colour) for colour in (OPTIMUM, RESIDUAL)]
        self.centres = [
            parts.dots(ax, [], [], color=OPTIMUM, markersize=5),
            parts.dots(ax, [], [], marker="x", markeredgecolor=RESIDUAL, markeredgewidth=1.8),
        ]
        self.caption = parts.caption(ax)

    def update(self) -> str:
        if self._room != self._room_needed():
            self.redraw()
        (slopes, stderrs), caught = self.estimates[:, -SHOWN:], self.caught
        places, margins = np.arange(len(slopes), dtype=float), self.reach * stderrs
        groups = caught[-SHOWN:], ~caught[-SHOWN:]
        for bars, centres, rows in zip(self.bars, self.centres, groups, strict=True):
            bars.show(places[rows], (slopes - margins)[rows], (slopes + margins)[rows])
            centres.set_data(places[rows], slopes[rows])
        self.caption.set_text(
            f"± {self.reach:.2f} standard errors caught the truth in {caught.sum():,} of "
            f"{len(caught):,} seasons: {caught.mean():.0%}"
        )
        return f"{self.caption.get_text()}."

    def controls(self) -> list[Control]:
        return [
            Slider("reach", "Standard errors each way", 0.5, 5.5, 0.05),
            Slider("n", "Plots, n", 4, 40, 1),
            *more_buttons(self, "season"),
        ]
