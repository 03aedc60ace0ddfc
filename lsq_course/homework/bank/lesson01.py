"""Which line is best: predictions, gaps and their squares."""

import numpy as np

from lsq_course.homework.bank import common
from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Question
from lsq_course.lessons.slips import slip
from lsq_course.maths import Line, Vector
from lsq_course.tutor import Function, Mistake, Value


def taxi(taxi_km: Vector, taxi_rate: float, taxi_start: float) -> Value:
    return Value(
        taxi_rate * taxi_km + taxi_start,
        [
            slip("slope and intercept swapped", taxi_start * taxi_km + taxi_rate),
            slip("intercept left out", taxi_rate * taxi_km),
        ],
    )


def battery(battery_hours: Vector, battery_charge: Vector) -> Value:
    return common.total(battery_hours, battery_charge, Line(-7, 95), Line(-9, 100))


def worst_share(x: Vector, y: Vector, m: float, b: float) -> float:
    squares = (y - (m * x + b)) ** 2
    return float(squares.max() / squares.sum())


def battery_by_hand(battery_hours: Paper, battery_charge: Paper) -> Ways:
    yield [
        ((battery_charge - (m * battery_hours + b)) ** 2).sum() for m, b in [(-7, 95), (-9, 100)]
    ]


def smoothie_line(smoothie_degrees: Vector, smoothie_litres: Vector) -> Value:
    x = smoothie_degrees
    return Value(
        1.5 * x + 4,
        [slip("slope and intercept swapped", 4 * x + 1.5), slip("intercept left out", 1.5 * x)],
    )


def smoothie_misses(smoothie_degrees: Vector, smoothie_litres: Vector) -> Value:
    gaps = smoothie_litres - (1.5 * smoothie_degrees + 4)
    return Value(gaps, [slip("predicted minus observed", -gaps), slip("signs dropped", abs(gaps))])


def smoothie_score(smoothie_degrees: Vector, smoothie_litres: Vector) -> Value:
    return common.total(smoothie_degrees, smoothie_litres, Line(1.5, 4))


QUESTIONS = [
    Question(
        "taxi_fares",
        "What will the taxi cost?",
        r"""A taxi firm predicts a fare, in pounds, with the line $\hat{y} = mx + b$, where $x$ is
        the distance in km. It charges `taxi_start` pounds to set off, and `taxi_rate` pounds for
        each km. Set `taxi_fares` to the predicted fares for the four journeys in `taxi_km`.""",
        taxi,
        common.together(
            lambda rng: {"taxi_km": np.sort(rng.uniform(2, 15, 4)).round(1)},
            common.between(taxi_rate=(1.2, 2.2, 2), taxi_start=(2.8, 4.5, 1)),
        ),
        "taxi_fares = taxi_rate * taxi_km + taxi_start",
        by_hand=lambda taxi_km, taxi_rate, taxi_start: [taxi_rate * taxi_km + taxi_start],
    ),
    Question(
        "battery_totals",
        "Two lines for a draining battery",
        r"""A phone's charge $y$, in per cent, was read $x$ hours after it was unplugged. One
        friend proposes $\hat{y} = -7x + 95$ and another $\hat{y} = -9x + 100$. Set
        `battery_totals` to a list of two numbers: each line's total of squared gaps, in that
        order.""",
        battery,
        common.scatter("battery_hours battery_charge", 6, (2, 9), Line(-8, 97), 3, decimals=0),
        """
        battery_totals = [
            np.sum((battery_charge - (m * battery_hours + b)) ** 2)
            for m, b in [(-7, 95), (-9, 100)]
        ]""",
        by_hand=battery_by_hand,
    ),
    Question(
        "worst_share",
        "How much is down to one point?",
        r"""Squaring lets one bad miss outweigh many small ones. Write `worst_share(x, y, m, b)`.
        For arrays `x` and `y` and the line $\hat{y} = mx + b$, it returns the largest single
        square as a share, from 0 to 1, of the total of all the squares.""",
        Function(
            worst_share,
            common.POINTS_AND_LINES,
            [
                slip(
                    "absolute gaps",
                    lambda x, y, m, b: abs(y - m * x - b).max() / abs(y - m * x - b).sum(),
                ),
                Mistake(
                    "largest gap found before squaring",
                    lambda x, y, m, b: (y - m * x - b).max() ** 2 / ((y - m * x - b) ** 2).sum(),
                    "You picked the highest gap, then squared it. A point far below the line can "
                    "have the biggest square.",
                ),
                slip("intercept left out", lambda x, y, m, b: worst_share(x, y, m, 0)),
            ],
        ),
    ),
    Question(
        "smoothie_stall",
        "Scoring a stallholder's rule",
        r"""On four days a stall sold $y$ litres of smoothies when the temperature was $x$ °C.
        The stallholder plans with the line $\hat{y} = 1.5x + 4$.""",
        data=common.scatter("smoothie_degrees smoothie_litres", 4, (10, 28), Line(1.5, 4), 3),
        parts=[
            Question(
                "smoothie_predicted",
                "The predictions",
                "Set `smoothie_predicted` to the line's four predictions, in litres.",
                smoothie_line,
                solution="smoothie_predicted = 1.5 * smoothie_degrees + 4",
                points=1,
                by_hand=lambda smoothie_degrees, smoothie_litres: [1.5 * smoothie_degrees + 4],
            ),
            Question(
                "smoothie_gaps",
                "The gaps",
                "Set `smoothie_gaps` to each day's sales minus your prediction, in litres.",
                smoothie_misses,
                solution="smoothie_gaps = smoothie_litres - smoothie_predicted",
                points=1,
                by_hand=lambda smoothie_degrees, smoothie_litres: [
                    smoothie_litres - (1.5 * smoothie_degrees + 4)
                ],
            ),
            Question(
                "smoothie_total",
                "The score",
                "From your gaps, set `smoothie_total` to the line's total of squares, in litres².",
                smoothie_score,
                solution="smoothie_total = np.sum(smoothie_gaps**2)",
                points=1,
                by_hand=lambda smoothie_degrees, smoothie_litres: [
                    ((smoothie_litres - (1.5 * smoothie_degrees + 4)) ** 2).sum()
                ],
            ),
        ],
    ),
    Question(
        "two_gardeners",
        "Whose line is better?",
        """Two gardeners each draw a line through the heights of their own seedlings. The first has
        5 seedlings and a total of squared gaps of 20 cm². The second has 40 seedlings and a total
        of 40 cm². The first claims the closer fit. Is that fair? What *can* two totals be used to
        compare? Answer in two or three sentences.""",
        solution="""One point: no, since every seedling adds a square; the average is 4 cm² for the
        first and 1 cm² for the second. One point: totals compare different lines on the same
        points.""",
    ),
]
