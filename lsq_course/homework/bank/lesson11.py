"""Why squares, and weights: weighted means and lines, and checking error bars."""

import numpy as np
from numpy.random import Generator

from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Data, Question
from lsq_course.lessons.lesson11 import check_the_bars_task, combine_readings_task
from lsq_course.maths import Vector
from lsq_course.tutor import Function, Mistake


def draw_half_lives(rng: Generator) -> Data:
    bars = rng.permutation([0.4, 0.8, 1.5, 2.5]) * rng.choice([1, 2])
    return {"isotope_days": rng.normal(rng.uniform(9, 30), 2 * bars).round(1), "isotope_bars": bars}


def isotope_by_hand(isotope_days: Paper, isotope_bars: Paper) -> Ways:
    w = 1 / isotope_bars**2
    yield (w * isotope_days).sum() / w.sum()
    yield (isotope_days / isotope_bars**2).sum() / w.sum()


def draw_misfits(rng: Generator) -> Data:
    bars = rng.choice([0.2, 0.3, 0.5, 0.8], 6)
    return {"lamp_residuals": rng.normal(0, 1.5 * bars).round(2), "lamp_bars": bars}


def weighted_origin(x: Vector, y: Vector, sigma: Vector) -> float:
    return float(np.sum(x * y / sigma**2) / np.sum(x**2 / sigma**2))


QUESTIONS = [
    Question(
        "isotope_best",
        "Four laboratories, one half-life",
        """Four laboratories measure an isotope's half-life. Their results are `isotope_days`, with
        the error bars `isotope_bars`, both in days. Set `isotope_best` to the half-life that makes
        those results most likely.""",
        lambda isotope_days, isotope_bars: combine_readings_task(isotope_days, isotope_bars),
        draw_half_lives,
        "isotope_best = np.sum(isotope_days / isotope_bars**2) / np.sum(1 / isotope_bars**2)",
        by_hand=isotope_by_hand,
    ),
    Question(
        "lamp_ratio",
        "Do the bars cover the scatter?",
        r"""A weighted line is fitted to six readings of a lamp's current against its voltage. It
        leaves `lamp_residuals`, and the readings' error bars are `lamp_bars`, both in mA. Set
        `lamp_ratio` to $\chi^2$ per degree of freedom.""",
        lambda lamp_residuals, lamp_bars: check_the_bars_task(lamp_residuals, lamp_bars),
        draw_misfits,
        "lamp_ratio = np.sum((lamp_residuals / lamp_bars) ** 2) / (len(lamp_bars) - 2)",
        by_hand=lambda lamp_residuals, lamp_bars: [
            ((lamp_residuals / lamp_bars) ** 2).sum() / 4,
            (1 / lamp_bars**2 * lamp_residuals**2).sum() / 4,
        ],
    ),
    Question(
        "weighted_origin",
        "A calibration through zero",
        """A scale must read 0 when empty, so its calibration line passes through the origin. Write
        `weighted_origin(x, y, sigma)`: the most likely slope, when each `y` has the error bar
        `sigma`. Use no ready-made fit.""",
        Function(
            weighted_origin,
            [([1, 2, 4], [3, 2, 9], [1, 0.5, 2]), ([2, 5, 6, 9], [7, 3, 14, 8], [0.4, 3, 1, 2])],
            [
                Mistake(
                    "error bars ignored",
                    lambda x, y, sigma: x @ y / (x @ x),
                    "That is the ordinary slope. The error bars have had no say.",
                ),
                Mistake(
                    "weights not squared",
                    lambda x, y, sigma: weighted_origin(x, y, np.sqrt(sigma)),
                    "You weighted by 1/σ. A weight is one over the square of the bar.",
                ),
                Mistake(
                    "only y rescaled",
                    lambda x, y, sigma: x @ (y / sigma) / (x @ x),
                    "You divided y by its bars. The whole row has to be divided, x too.",
                ),
            ],
        ),
    ),
    Question(
        "wild_reading",
        "One reading far from the rest",
        """Nineteen of a student's twenty points lie near a line, and one is far above it. The
        least-squares and least-distances lines come out quite different. Which has moved towards
        the stray point, and why? What should the student do before choosing between them?""",
        solution="""One point: least squares has moved, because a square makes a far point's pull
        grow with its distance (or: a bell says that such an error never happens), while a distance
        counts only its side. One point: look for the cause of the stray reading, and report what
        was done with it, rather than picking the line that looks better.""",
    ),
]
