"""Residuals: observed minus predicted, and what can be made of them."""

import numpy as np

from lsq_course.homework.bank import common
from lsq_course.homework.question import Question
from lsq_course.lessons.slips import slip
from lsq_course.maths import Line, Vector
from lsq_course.tutor import NOTATION, Expression, Function, Letter, Mistake, Value


def candle(candle_minutes: Vector, candle_cm: Vector) -> Value:
    e = candle_cm - (-0.1 * candle_minutes + 20)
    return Value(
        e,
        [
            slip("predicted minus observed", -e),
            slip("intercept left out", e + 20),
            slip("signs dropped", abs(e)),
        ],
    )


def tram(tram_stops: Vector, tram_residuals: Vector) -> Value:
    predicted = 2.5 * tram_stops + 3
    return Value(
        predicted + tram_residuals,
        [
            Mistake(
                "predicted minus observed",
                predicted - tram_residuals,
                "You moved each point the wrong way from the line. Did a journey with a positive "
                "residual take more time than predicted, or less?",
            ),
            Mistake(
                "residuals not used",
                predicted,
                "Those are the timetable's predictions. The residuals say how far off each was.",
            ),
        ],
    )


def sse_above(x: Vector, y: Vector, m: float, b: float) -> float:
    e = y - (m * x + b)
    return float(np.sum(e[e > 0] ** 2))


def puppy_misses(puppy_weeks: Vector, puppy_kg: Vector) -> Vector:
    return puppy_kg - (0.6 * puppy_weeks + 1)


def puppy_first(puppy_weeks: Vector, puppy_kg: Vector) -> Value:
    e = puppy_misses(puppy_weeks, puppy_kg)
    return Value(e, [slip("predicted minus observed", -e), slip("intercept left out", e + 1)])


def puppy_second(puppy_weeks: Vector, puppy_kg: Vector) -> Value:
    return common.total(puppy_weeks, puppy_kg, Line(0.6, 1))


def puppy_third(puppy_weeks: Vector, puppy_kg: Vector) -> Value:
    e = puppy_misses(puppy_weeks, puppy_kg)
    return Value(
        np.sum((e - 0.5) ** 2),
        [
            Mistake(
                "line moved the wrong way",
                np.sum((e + 0.5) ** 2),
                "When a prediction goes up, does observed minus predicted grow or shrink?",
            ),
            slip("gaps not squared", np.sum(e - 0.5)),
        ],
    )


QUESTIONS = [
    Question(
        "candle_residuals",
        "A candle burns down",
        r"""A candle's height $y$, in cm, was measured $x$ minutes after it was lit. The maker
        claims $\hat{y} = -0.1x + 20$. Set `candle_residuals` to the five residuals from the
        maker's line, in cm, in the order of the data.""",
        candle,
        common.scatter("candle_minutes candle_cm", 5, (20, 120), Line(-0.1, 20), 0.7),
        "candle_residuals = candle_cm - (-0.1 * candle_minutes + 20)",
        by_hand=lambda candle_minutes, candle_cm: [candle_cm - (-0.1 * candle_minutes + 20)],
    ),
    Question(
        "tram_minutes",
        "The lost journey times",
        r"""A tram timetable predicts that a journey of $x$ stops takes $\hat{y} = 2.5x + 3$
        minutes. An inspector timed five journeys, but kept only the numbers of stops and the
        residuals. Recover the five observed times, in minutes, as `tram_minutes`.""",
        tram,
        common.scatter("tram_stops tram_residuals", 5, (2, 14), Line(0, 0), 1.5),
        "tram_minutes = 2.5 * tram_stops + 3 + tram_residuals",
        by_hand=lambda tram_stops, tram_residuals: [2.5 * tram_stops + 3 + tram_residuals],
    ),
    Question(
        "sse_above",
        "When only one side hurts",
        r"""A café predicts each day's demand for bread with a line, and minds only the days when
        demand is *above* the prediction. Write `sse_above(x, y, m, b)`: the sum of the squared
        residuals of only those points that lie above the line $\hat{y} = mx + b$. For an array
        `e`, `e[e > 0]` picks out its positive entries.""",
        Function(
            sse_above,
            common.POINTS_AND_LINES,
            [
                Mistake(
                    "predicted minus observed",
                    lambda x, y, m, b: sse_above(x, -y, -m, -b),
                    "You kept the points below the line. Which way round is a residual?",
                ),
                Mistake(
                    "every point counted",
                    lambda x, y, m, b: np.sum((y - m * x - b) ** 2),
                    "That is the whole SSE. Squares are never negative, so choose the points "
                    "before you square.",
                ),
                Mistake(
                    "gaps not squared",
                    lambda x, y, m, b: np.maximum(y - m * x - b, 0).sum(),
                    "You chose the right points and added their residuals without squaring them.",
                ),
            ],
        ),
    ),
    Question(
        "tilted_sse",
        "Tilt the line",
        r"""A line has residuals $e_1, \dots, e_n$. Add $c$ to its slope, keeping its intercept.
        Work out what each residual becomes, then give the new sum of squares as a formula. `SSE`
        is the old one, `sum_xe` stands for $\sum x_i e_i$, and `sum_xx` for $\sum x_i^2$.""",
        Expression(
            "SSE - 2*c*sum_xe + c**2*sum_xx",
            "SSE sum_xe sum_xx c",
            [
                Mistake(
                    "line moved the wrong way",
                    "SSE + 2*c*sum_xe + c**2*sum_xx",
                    "When a prediction goes up, does observed minus predicted grow or shrink?",
                ),
                Mistake(
                    "cross term lost",
                    "SSE + c**2*sum_xx",
                    "The square of a difference has three terms, and you have two.",
                ),
                Mistake(
                    "c not squared",
                    "SSE - 2*c*sum_xe + c*sum_xx",
                    "When a product is squared, both of its factors are.",
                ),
            ],
            notation=NOTATION.extended(
                SSE=Letter(r"\mathrm{SSE}"),
                sum_xe=Letter(r"\Sigma xe"),
                sum_xx=Letter(r"\Sigma x^2"),
                c=Letter("c"),
            ),
        ),
    ),
    Question(
        "puppy_chart",
        "A growth chart",
        r"""A puppy weighed $y$ kg at $x$ weeks old. The vet's chart for its breed is the line
        $\hat{y} = 0.6x + 1$.""",
        data=common.scatter("puppy_weeks puppy_kg", 5, (6, 20), Line(0.6, 1.1), 0.7),
        parts=[
            Question(
                "puppy_residuals",
                "The residuals",
                "Set `puppy_residuals` to the five residuals from the chart, in kg.",
                puppy_first,
                solution="puppy_residuals = puppy_kg - (0.6 * puppy_weeks + 1)",
                points=1,
                by_hand=lambda **data: [puppy_misses(**data)],
            ),
            Question(
                "puppy_sse",
                "Their sum of squares",
                "From your residuals, set `puppy_sse` to the chart's SSE, in kg².",
                puppy_second,
                solution="puppy_sse = np.sum(puppy_residuals**2)",
                points=1,
                by_hand=lambda **data: [(puppy_misses(**data) ** 2).sum()],
            ),
            Question(
                "puppy_raised_sse",
                "A higher line",
                """The vet raises the whole line by 0.5 kg. Work out what each of your residuals
                becomes, and set `puppy_raised_sse` to the new SSE, in kg².""",
                puppy_third,
                solution="puppy_raised_sse = np.sum((puppy_residuals - 0.5) ** 2)",
                points=1,
                by_hand=lambda **data: [((puppy_misses(**data) - 0.5) ** 2).sum()],
            ),
        ],
    ),
    Question(
        "zero_sum",
        "Residuals that add up to zero",
        """A classmate fits a line to a bakery's daily sales, finds that the residuals add up to
        exactly zero, and concludes that no line could fit better. In two or three sentences, say
        what the zero does tell you, and why the conclusion does not follow.""",
        solution="""One point: positive and negative residuals cancel, so the zero says only that
        the line passes through the point of means. One point: a line of any slope through that
        point does the same, however badly it fits, so compare lines by SSE.""",
    ),
]
