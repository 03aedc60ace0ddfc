"""Simulated settings for practice, with numbers small enough to work by hand, and their display."""

import base64
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.random import Generator

from lsq_course.maths import Line, Vector
from lsq_course.maths._display import number
from lsq_course.tutor import Mistake

T = TypeVar("T")


@dataclass(frozen=True)
class Setting:
    """A plausible relation for x from 1 to 9. `sign` is that of its slope."""

    item: str
    x: str
    x_unit: str
    y: str
    y_unit: str
    sign: int

    @property
    def opening(self) -> str:
        return (
            f"A {self.item}'s {self.y} ($y$, in {self.y_unit}) is predicted from its "
            f"{self.x} ($x$, in {self.x_unit})."
        )

    def line(self, rng: Generator) -> Line:
        start = rng.integers(3, 10) if self.sign > 0 else rng.integers(32, 41)
        return Line(self.sign * pick(rng, [1.5, 2.0, 2.5, 3.0]), float(start))

    def points(self, rng: Generator, line: Line, n: int) -> tuple[Vector, Vector]:
        """Whole numbers near the line."""
        x = np.sort(rng.choice(np.arange(1.0, 10), n, replace=False))
        return x, np.round(line(x)) + rng.choice([-3, -2, -1, 1, 2, 3], n)

    def tidy_points(self, rng: Generator) -> tuple[Vector, Vector]:
        """Four points with whole means, whose best slope needs no rounding."""
        x = rng.integers(4, 7) + np.array(pick(rng, [(-2.0, -1, 1, 2), (-3.0, -1, 1, 3)]))
        y = np.round(self.line(rng)(x)) + rng.integers(-3, 4, 4)
        y[rng.integers(4)] += -y.sum() % 4
        return x, y


SETTINGS = [
    Setting("taxi ride", "distance", "km", "fare", "euros", 1),
    Setting("seedling", "age", "weeks", "height", "cm", 1),
    Setting("spring", "load", "newtons", "length", "cm", 1),
    Setting("delivery", "distance", "km", "travel time", "minutes", 1),
    Setting("puppy", "age", "months", "mass", "kg", 1),
    Setting("candle", "burning time", "hours", "height", "cm", -1),
    Setting("used van", "age", "years", "price", "thousand euros", -1),
    Setting("tank", "draining time", "minutes", "content", "litres", -1),
]


def pick(rng: Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


def whole(rng: Generator, low: int, high: int) -> float:
    """A whole number from low to high, other than 0."""
    return float(pick(rng, [k for k in range(low, high + 1) if k]))


def equation(line: Line, left: str = r"\hat{y}") -> str:
    return f"${left} = {line.slope:g}x {line.intercept:+g}$"


def table(**rows: Iterable[float]) -> str:
    """The data, one row to a variable."""
    lines = [f"| ${name}$ | {' | '.join(map(shown, row))} |" for name, row in rows.items()]
    return "\n".join(["\n", lines[0], "|--:" * (lines[0].count("|") - 1) + "|", *lines[1:], "\n"])


def shown(value: float) -> str:
    """A number as it stands in a sentence."""
    return number(value).replace("-", "−")


def listed(values: Iterable[float]) -> str:
    return ", ".join(shown(value) for value in values)


def term(value: float) -> str:
    """A number as it stands in arithmetic: in brackets if it is negative."""
    return f"({value:g})" if value < 0 else f"{value + 0:g}"


def products(p: Iterable[float], q: Iterable[float]) -> str:
    """The arithmetic of an inner product."""
    return " + ".join(f"{term(a)}*{term(b)}" for a, b in zip(p, q, strict=True))


def squares(values: Iterable[float]) -> str:
    return " + ".join(f"{term(value)}^2" for value in values)


def others(replies: Mapping[str, str], right: str) -> list[Mistake]:
    """Where the options are fixed and the case decides: all but the right one, with its reply."""
    return [Mistake(option, option, reply) for option, reply in replies.items() if option != right]


def plot(
    x: Vector,
    y: Vector,
    labels: tuple[str, str] = ("x", "y"),
    level: bool = False,
    names: Sequence[str] = (),
) -> Callable[[], str]:
    """A scatter plot, drawn when called. `level` rules y = 0, and `names` mark the last points."""

    def draw() -> str:
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        from lsq_course.figures.still import DRAWING, small_png
        from lsq_course.figures.style import DATA, OPTIMUM, RESIDUAL, course_style

        named = list(zip(names[::-1], x[::-1], y[::-1], strict=False))
        with DRAWING, course_style():
            canvas = FigureCanvasAgg(Figure((4.4, 2.8), dpi=200))
            ax = canvas.figure.add_axes((0.15, 0.17, 0.82, 0.8))
            ax.plot(x, y, "o", color=RESIDUAL if level else DATA, markersize=4)
            ax.set(xlabel=labels[0], ylabel=labels[1], xmargin=0.08, ymargin=0.12)
            ax.locator_params(nbins=5)
            if level:
                ax.axhline(0, color=OPTIMUM, linewidth=1.2)
            for name, at, up in named:
                ax.annotate(name, (at, up), (5, 3), textcoords="offset points", weight="bold")
            canvas.draw()  # type: ignore[no-untyped-call]
            png = base64.b64encode(small_png(canvas)).decode()
        alt = f"A plot of {labels[1]} against {labels[0]}. From left to right the heights are "
        alt += ", ".join(number(height, 2) for height in y[np.argsort(x)]) + "."
        alt += "".join(f" {name} is at {at:.0f}, {up:.0f}." for name, at, up in named)
        return f'<img class="lsq-still" width="440" alt="{alt}" src="data:image/png;base64,{png}">'

    return draw
