"""Project out the ones, then x₁, then project onto what is left of x₂: the added-variable plot."""

import math
from typing import Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy
from numpy.typing import ArrayLike

from lsq_course.data import load
from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, LiveFigure, Slider, State
from lsq_course.figures.style import DATA, GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import Line, Vector, as_vector, fit_line, fit_multiple
from lsq_course.maths._inputs import as_number

STEPS = [
    "Step 0. The data. Each dashed line is a mean: a projection onto the ones.",
    "Step 1. The ones are taken out, and x₁ is now z₁. Each dashed line is a projection onto z₁.",
    "Step 2. z₁ is taken out of x₂ and of y. On the right is the added-variable plot.",
    "Step 3. What is left of y is projected onto z₂. The slope is x₂'s coefficient.",
]
ON_THE_WAY = ["Taking out the ones…", "Taking out z₁…", "Projecting onto z₂…"]
NAMES = [("x₁", "x₂", "y"), ("z₁", "centred x₂", "centred y"), ("z₁", "z₂", "leftover of y")]


class OneProjectionAtATime(LiveFigure):
    """`step` runs from 0 to 3. Between whole numbers, a projection is partly taken away."""

    step = State(lambda value: min(max(as_number(value, "step"), 0), 3))

    def __init__(
        self,
        x1: ArrayLike,
        x2: ArrayLike,
        y: ArrayLike,
        labels: tuple[str, str, str] = ("x₁", "x₂", "y"),
    ) -> None:
        fit_multiple({"x1": x1, "x2": x2}, y)  # refuses columns that have no single best fit
        columns = np.array([as_vector(column, "column") for column in (x1, x2, y)])
        self.means = columns.mean(axis=1)
        self.centred = columns - self.means[:, None]
        z1 = self.centred[0]
        self.multiples = np.array([0, *(self.centred[1:] @ z1 / (z1 @ z1))])
        self.step, self.labels = 0, labels
        super().__init__(
            f"Three scatter plots: {labels[1]} and {labels[2]} against {labels[0]}, and "
            f"{labels[2]} against {labels[1]}. Step by step the means and then {labels[0]} are "
            "projected out, until the last is the added-variable plot.",
            height=4.8,
        )

    @classmethod
    def example(cls) -> Self:
        names = "flipper_length", "bill_length", "body_mass"
        table = load("penguins").select(*names)
        return cls(table[names[0]], table[names[1]], table[names[2]], names)

    @property
    def points(self) -> parts.Points:
        """What is left of x₂ and of y at this step."""
        _, x2, y = self._places() + (self.means * self._still_in(1))[:, None]
        return parts.Points(x2, y)

    @property
    def line(self) -> Line:
        """The best line through those points."""
        return fit_line(*self.points)

    def build(self, fig: Figure) -> None:
        axes = fig.subplot_mosaic("ac;bc", width_ratios=[1, 1.35])
        self.caption = fig.suptitle("Ág", size=10.5, animated=True)
        leftovers = self.centred - np.outer(self.multiples, self.centred[0])
        reach = 1.2 * np.abs([self.centred, leftovers]).max(axis=(0, 2))
        self.panels = [
            _Panel(axes[name], pair, reach, self.labels, len(self.centred[0]))
            for name, pair in zip("abc", [(0, 1), (0, 2), (1, 2)], strict=True)
        ]
        self.optimum = parts.DrawnLine(axes["c"], OPTIMUM)
        start = parts.DrawnLine(axes["c"], GUIDE, linestyle=":", linewidth=1.2, animated=False)
        start.show(Line(fit_line(*self.centred[1:]).slope, 0))

    def update(self) -> str:
        places, done = self._places(), math.floor(self.step + 1e-9)
        for panel in self.panels:
            panel.show(places, self.means * self._still_in(1), NAMES[min(done, 2)])
        for panel, multiple in zip(self.panels[:2], self.multiples[1:], strict=True):
            panel.project(places, Line(multiple * self._still_in(2) if done else 0, 0))
        line = Line(fit_line(*places[1:]).slope, 0)
        drawn = Line(line.slope * (1 - self._still_in(3)), 0)
        self.panels[2].project(places, drawn if self.step > 2 else None)
        self.optimum.show(line if done == 3 else None)
        title = self.panels[2].title
        title.set_text(f"{title.get_text()}: slope {parts.number(line.slope)}")
        words = ON_THE_WAY[done] if self.step - done > 1e-9 else STEPS[done]
        self.caption.set_text(words)
        return f"{words} The slope on the right is {parts.number(line.slope)}."

    def controls(self) -> list[Control]:
        return [
            Slider("step", "Step", 0.0, 3.0, 0.02),
            Button("Next step", lambda: setattr(self, "step", math.floor(self.step + 1e-9) + 1)),
        ]

    def _still_in(self, step: int) -> float:
        """The part of this step's projection that has yet to be taken away."""
        return min(max(step - self.step, 0.0), 1.0)

    def _places(self) -> Vector:
        """The three columns as drawn. Centring moves the scales, and leaves the points in place."""
        taken = np.outer(self.multiples * (1 - self._still_in(2)), self.centred[0])
        return np.asarray(self.centred - taken)


class _Panel:
    """One column against another, with scales that slide as the means are taken away."""

    def __init__(
        self, ax: Axes, pair: tuple[int, int], reach: Vector, labels: tuple[str, ...], n: int
    ) -> None:
        self.pair, self.rows = list(pair), parts.thinned(n)
        width, height = np.where(reach > 0, reach, 1)[self.pair]
        ax.set(xlim=(-width, width), ylim=(-height, height), xticks=[], yticks=[])
        ax.set_xlabel(labels[pair[0]], labelpad=18)
        ax.set_ylabel(labels[pair[1]], labelpad=34)
        self.title = parts.caption(ax, size=9.5)
        self.scales = _Scale(ax, width, upright=False), _Scale(ax, height, upright=True)
        self.dots = parts.dots(ax, *np.zeros((2, len(self.rows))), animated=True)
        self.projection = parts.DrawnLine(ax, LINE, linestyle="--", linewidth=1.5)
        self.gaps = parts.Gaps(ax, RESIDUAL)

    def show(self, places: Vector, offsets: Vector, names: tuple[str, ...]) -> None:
        self.dots.set_data(*places[self.pair][:, self.rows])
        for scale, offset in zip(self.scales, offsets[self.pair], strict=True):
            scale.show(offset)
        self.title.set_text(f"{names[self.pair[1]]} against {names[self.pair[0]]}")

    def project(self, places: Vector, line: Line | None) -> None:
        x, y = places[self.pair]
        self.projection.show(line)
        self.gaps.show(x, y, line(x) if line else None)


class _Scale:
    """Numbers and grid lines along one axis, whose middle reads `offset`."""

    def __init__(self, ax: Axes, reach: float, upright: bool) -> None:
        self.reach, self.upright, self.offset = reach, upright, math.nan
        ticks = MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(-reach, reach)
        self.spacing = ticks[1] - ticks[0]
        along = ax.get_yaxis_transform() if upright else ax.get_xaxis_transform()
        (self.grid,) = ax.plot([], [], color=GUIDE, alpha=0.2, lw=0.8, transform=along, zorder=0)
        self.grid.set_animated(True)
        beside = offset_copy(
            along, ax.get_figure(root=True), -4 * upright, -10 * (not upright), "points"
        )
        style = {"ha": "right" if upright else "center", "va": "center", "size": 9, "color": DATA}
        self.numbers = [
            ax.text(0, 0, "", style, transform=beside, animated=True, in_layout=False)
            for _ in range(5)
        ]

    def show(self, offset: float) -> None:
        if offset == self.offset:
            return
        self.offset = offset
        first = math.ceil((offset - self.reach) / self.spacing)
        values = self.spacing * np.arange(first, first + len(self.numbers))
        places = values - offset
        order = slice(None, None, -1 if self.upright else 1)
        self.grid.set_data(*parts.segments(places, 0, places, 1)[order])
        for text, value, place in zip(self.numbers, values, places, strict=True):
            text.set(text=f"{value:g}".replace("-", "−"), visible=place <= self.reach)
            text.set_position((0, place) if self.upright else (place, 0))
