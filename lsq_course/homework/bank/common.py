"""Simulated data, trial inputs and tasks that several questions share."""

import numpy as np
from numpy.random import Generator

from lsq_course.homework.question import Data, Draw
from lsq_course.lessons.slips import slip, wrong_totals
from lsq_course.maths import Line, Vector, centred_sums, fit_line, sse
from lsq_course.tutor import Value

# Inputs that functions are tried on. The notebook's check of form sees only the first.
POINTS = [
    ([1, 2, 4, 7], [3, 2, 8, 9]),
    ([-3, -1, 0.5, 2, 6, 7.5], [9.1, 4.2, 6.3, -1.4, 0.8, -6.5]),
    ([12, 15, 21, 22, 30, 34, 55], [40, 31, 58, 47, 49, 80, 71]),
]
POINTS_AND_LINES = [(*POINTS[0], 2, -1), (*POINTS[1], -0.7, 4.5), (*POINTS[2], 1.5, 12)]
POINTS_AND_NUMBER = [(*POINTS[0], 3), (*POINTS[1], -2.5), (*POINTS[2], 9)]


def scatter(
    names: str, n: int, span: tuple[float, float], line: Line, noise: float, decimals: int = 1
) -> Draw:
    """Draws n points, with x in `span`, about a line that varies a little round this one."""

    def draw(rng: Generator) -> Data:
        x = np.sort(rng.choice(np.arange(span[0], span[1] + 1), n, replace=False))
        y = line(x) * rng.uniform(0.9, 1.1) + rng.normal(0, noise, n)
        return dict(zip(names.split(), (x, y.round(decimals)), strict=True))

    return draw


def between(**spans: tuple[float, float, int]) -> Draw:
    """Draws one number for each name from its (lowest, highest, decimal places)."""
    return lambda rng: {
        name: round(rng.uniform(low, high), places) for name, (low, high, places) in spans.items()
    }


def together(*draws: Draw) -> Draw:
    return lambda rng: {name: value for draw in draws for name, value in draw(rng).items()}


def sxx(x: Vector) -> float:
    return centred_sums(x, x).sxx


def best_residuals(x: Vector, y: Vector) -> Vector:
    """The residuals of the best line."""
    return y - fit_line(x, y)(x)


def total(x: Vector, y: Vector, *lines: Line) -> Value:
    """The task of finding each line's total of squared gaps."""
    slips = [{each.name: each.answer for each in wrong_totals(x, y, line)} for line in lines]
    names = "gaps not squared", "absolute gaps", "mean for sum", "summed before squaring"
    mistakes = [slip(name, [made[name] for made in slips]) for name in names]
    return Value([sse(x, y, line) for line in lines], mistakes)
