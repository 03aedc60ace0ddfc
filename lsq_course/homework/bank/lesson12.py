"""Fitting is not predicting: held-out error, and leaving one point out."""

import numpy as np
from numpy.random import Generator

from lsq_course.homework.bank import common
from lsq_course.homework.question import Data, Question
from lsq_course.lessons.lesson12 import held_out_error_task, left_out_miss_task
from lsq_course.maths import Vector, fit_line, residuals
from lsq_course.maths._vectors import root_mean_square
from lsq_course.tutor import Function, Mistake


def draw_forecasts(rng: Generator) -> Data:
    forecast = rng.integers(40, 95, 6)
    return {"ferry_forecast": forecast, "ferry_cars": forecast + rng.integers(-14, 15, 6)}


def later_error(x: Vector, y: Vector, k: int) -> float:
    dx = x[:k] - x[:k].mean()
    slope = dx @ y[:k] / (dx @ dx)
    misses = y[k:] - (y[:k].mean() + slope * (x[k:] - x[:k].mean()))
    return float(np.sqrt(np.mean(misses**2)))


def error_of(x: Vector, y: Vector, fitted: slice, scored: slice) -> float:
    return root_mean_square(residuals(x[scored], y[scored], fit_line(x[fitted], y[fitted])))


QUESTIONS = [
    Question(
        "ferry_error",
        "A forecast meets the week",
        """A model built last year forecast `ferry_forecast` cars for six of this year's sailings.
        The real counts were `ferry_cars`. Set `ferry_error` to its held-out error, as a root mean
        square.""",
        lambda ferry_forecast, ferry_cars: held_out_error_task(ferry_cars, ferry_forecast),
        draw_forecasts,
        "ferry_error = np.sqrt(np.mean((ferry_cars - ferry_forecast) ** 2))",
        by_hand=lambda ferry_forecast, ferry_cars: [
            np.sqrt(((ferry_cars - ferry_forecast) ** 2).mean())
        ],
    ),
    Question(
        "mansion_miss",
        "The one large house",
        """A fit of price against floor area includes one very large house. Its residual is
        `mansion_residual`, in thousands of euros, and its leverage is `mansion_leverage`. Set
        `mansion_miss` to its price minus the prediction from a fit to the other houses alone.""",
        lambda mansion_residual, mansion_leverage: left_out_miss_task(
            mansion_residual, mansion_leverage
        ),
        common.between(mansion_residual=(8, 40, 1), mansion_leverage=(0.6, 0.9, 2)),
        "mansion_miss = mansion_residual / (1 - mansion_leverage)",
        by_hand=lambda mansion_residual, mansion_leverage: [
            mansion_residual / (1 - mansion_leverage)
        ],
    ),
    Question(
        "later_error",
        "Train on the past",
        """Data in time order are tested on their future. Write `later_error(x, y, k)`: find the
        best line for the first `k` points, and return the root mean square of its misses on the
        rest. You may use a ready-made fit.""",
        Function(
            later_error,
            [(*common.POINTS[1], 3), (*common.POINTS[2], 4), (*common.POINTS[2], 3)],
            [
                Mistake(
                    "later points used in the fit",
                    lambda x, y, k: error_of(x, y, slice(None), slice(k, None)),
                    "Your line was fitted to every point, so none of them is held out.",
                ),
                Mistake(
                    "training error",
                    lambda x, y, k: error_of(x, y, slice(k), slice(k)),
                    "You scored the line on the points that it was fitted to.",
                ),
                Mistake(
                    "root left out",
                    lambda x, y, k: later_error(x, y, k) ** 2,
                    "That is the mean of the squared misses, which is not in the unit of y.",
                ),
            ],
            may_use="fit_line polyfit fit lstsq residuals sse linregress",
        ),
    ),
    Question(
        "best_of_many",
        "The best of five hundred",
        """An analyst fits 500 models of a share price to one year, scores each on the next year,
        and reports the winner's small error as proof that it predicts well. Why is that error too
        hopeful? How could an honest one be found?""",
        solution="""One point: the second year was used to choose, so the winner is partly the
        luckiest of 500 on it, and the year is no longer held out. One point: score the chosen model
        once on further data that played no part in the fitting or the choice.""",
    ),
]
