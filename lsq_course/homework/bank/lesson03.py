"""From sums to means: SSE from six numbers."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from lsq_course.homework.bank import common, taught
from lsq_course.homework.question import Data, Question
from lsq_course.lessons.slips import slip
from lsq_course.maths import Line, Vector, sse
from lsq_course.tutor import Expression, Function, Mistake, Value


def kiln_data(rng: Generator) -> Data:
    x = rng.integers(1, 9, 10)
    y = np.round(1.5 * x + 2 + rng.normal(0, 1.5, 10))
    return {"kiln_means": np.mean([x, y, x * x, x * y, y * y], axis=1)}


def kiln(kiln_means: Vector) -> Value:
    x, y, xx, xy, yy = kiln_means
    n, m, b = 10, 2, 3
    sse = n * (yy - 2 * m * xy - 2 * b * y + m**2 * xx + 2 * m * b * x + b**2)
    return Value(
        sse,
        [
            slip("mean for sum", sse / n),
            slip("cross term lost", sse - 2 * m * b * n * x),
            slip("constant summed once", sse - (n - 1) * b**2),
            slip("square of the mean", sse + n * m**2 * (x**2 - xx)),
        ],
    )


def hive(hive_frames: Vector, hive_kg: Vector) -> Value:
    x, y = hive_frames, hive_kg
    xx, xy, yy = np.mean([x * x, x * y, y * y], axis=1)
    return Value(
        [xx, xy, yy],
        [
            slip("sums for means", [x @ x, x @ y, y @ y]),
            slip(
                "averaged before multiplying", [x.mean() ** 2, x.mean() * y.mean(), y.mean() ** 2]
            ),
        ],
    )


def corrected_mean_xy(mean_xy: float, x_bar: float, y_bar: float, c: float, d: float) -> float:
    return mean_xy + d * x_bar + c * y_bar + c * d


def ferry_five(ferry_coaches: Vector, ferry_minutes: Vector) -> Value:
    x, y, xx, xy, yy = means = np.array(taught.five_means(ferry_coaches, ferry_minutes))
    return Value(
        means,
        [
            slip("sums for means", len(ferry_coaches) * means),
            slip("averaged before multiplying", [x, y, x * x, x * y, y * y]),
            Mistake("order swapped", [x, y, xx, yy, xy], "The mean of the products is fourth."),
        ],
    )


def ferry_total(m: float, b: float) -> Callable[..., Value]:
    def task(ferry_coaches: Vector, ferry_minutes: Vector) -> Value:
        x, n = ferry_coaches, len(ferry_coaches)
        total = sse(x, ferry_minutes, Line(m, b))
        return Value(
            total,
            [
                slip("mean for sum", total / n),
                slip("cross term lost", total - 2 * m * b * x.sum()),
                slip("constant summed once", total - (n - 1) * b**2),
            ],
        )

    return task


FERRY_SSE = """
    x_bar, y_bar, xx, xy, yy = ferry_means
    n, m, b = 5, {m}, {b}
    {name} = n * (yy - 2 * m * xy - 2 * b * y_bar + m**2 * xx + 2 * m * b * x_bar + b**2)"""


QUESTIONS = [
    Question(
        "hive_means",
        "A beekeeper's summary",
        r"""Six hives have $x$ frames of bees and gave $y$ kg of honey. The beekeeper has
        $\bar{x}$ and $\bar{y}$ already. Set `hive_means` to the other three means that SSE needs,
        in the order $\overline{x^2}$, $\overline{xy}$, $\overline{y^2}$.""",
        hive,
        common.scatter("hive_frames hive_kg", 6, (3, 16), Line(1.8, 2), 3),
        "hive_means = [np.mean(hive_frames**2), np.mean(hive_frames * hive_kg), "
        "np.mean(hive_kg**2)]",
        by_hand=lambda hive_frames, hive_kg: [taught.five_means(hive_frames, hive_kg)[2:]],
    ),
    Question(
        "kiln_sse",
        "SSE without the data",
        r"""A potter fired $n = 10$ loads, recording the number of shelves $x$ and the energy used
        $y$, in kWh. The log is lost. All that survives is `kiln_means`, which holds $\bar{x}$,
        $\bar{y}$, $\overline{x^2}$, $\overline{xy}$ and $\overline{y^2}$, in that order. Set
        `kiln_sse` to the SSE of the line $\hat{y} = 2x + 3$, in kWh².""",
        kiln,
        kiln_data,
        """
        n, m, b = 10, 2, 3
        x_bar, y_bar, xx, xy, yy = kiln_means
        kiln_sse = n * (yy - 2 * m * xy - 2 * b * y_bar + m**2 * xx + 2 * m * b * x_bar + b**2)""",
        by_hand=lambda kiln_means: [taught.total_from_means(10, 2, 3, *kiln_means)],
    ),
    Question(
        "corrected_mean_xy",
        "Two sensors that read low",
        r"""A weather station keeps the five means, but not its readings. It turns out that $c$
        should have been added to every $x$, and $d$ to every $y$. Write
        `corrected_mean_xy(mean_xy, x_bar, y_bar, c, d)`, which returns what $\overline{xy}$ should
        have been, from the means as they were recorded.""",
        Function(
            corrected_mean_xy,
            [(7.0, 2.0, 3.0, 1.0, 4.0), (-2.5, 7.0, 3.5, -2.0, 0.5), (18.2, -11.0, 9.0, 3.0, 6.0)],
            [
                Mistake(
                    "cross terms lost",
                    lambda xy, x, y, c, d: xy + c * d,
                    "Multiply out (x + c)(y + d). It has four terms, and you have two.",
                ),
                slip("product of the means", lambda xy, x, y, c, d: (x + c) * (y + d)),
                Mistake(
                    "corrections paired wrongly",
                    lambda xy, x, y, c, d: xy + c * x + d * y + c * d,
                    "In (x + c)(y + d), which correction does x get multiplied by?",
                ),
            ],
        ),
    ),
    Question(
        "offset_sse",
        "A slope of exactly one",
        r"""A cheap thermometer reads $x$ when the true temperature is $y$. It is thought to be off
        by a constant, so the line is $\hat{y} = x + b$. Expand
        $\sum (y_i - x_i - b)^2$, and write it with $n$, $b$ and the five means. `mean_xx`
        stands for $\overline{x^2}$, and so on.""",
        Expression(
            "n*(mean_yy - 2*mean_xy - 2*b*y_bar + mean_xx + 2*b*x_bar + b**2)",
            "n b x_bar y_bar mean_xx mean_xy mean_yy",
            [
                Mistake(
                    "cross term lost",
                    "n*(mean_yy - 2*mean_xy - 2*b*y_bar + mean_xx + b**2)",
                    "Three terms squared give three cross terms. One of yours is missing.",
                ),
                slip(
                    "square of the mean",
                    "n*(mean_yy - 2*mean_xy - 2*b*y_bar + x_bar**2 + 2*b*x_bar + b**2)",
                ),
                slip(
                    "product of the means",
                    "n*(mean_yy - 2*x_bar*y_bar - 2*b*y_bar + mean_xx + 2*b*x_bar + b**2)",
                ),
                slip(
                    "constant summed once",
                    "n*(mean_yy - 2*mean_xy - 2*b*y_bar + mean_xx + 2*b*x_bar) + b**2",
                ),
            ],
        ),
    ),
    Question(
        "ferry_loading",
        "Two lines from one summary",
        """On five crossings a ferry took $y$ minutes to load $x$ coaches. Summarise the data once,
        then score two lines without looking at them again.""",
        data=common.scatter(
            "ferry_coaches ferry_minutes", 5, (1, 8), Line(1.6, 3), 1.5, decimals=0
        ),
        parts=[
            Question(
                "ferry_means",
                "The five means",
                r"""Set `ferry_means` to $\bar{x}$, $\bar{y}$, $\overline{x^2}$, $\overline{xy}$ and
                $\overline{y^2}$, in that order.""",
                ferry_five,
                solution="""
                x, y = ferry_coaches, ferry_minutes
                ferry_means = [x.mean(), y.mean(), np.mean(x**2), np.mean(x * y), np.mean(y**2)]""",
                by_hand=lambda **data: [taught.five_means(*data.values())],
            ),
            Question(
                "ferry_captain_sse",
                "The captain's line",
                r"""From your means, set `ferry_captain_sse` to the SSE of $\hat{y} = 2x + 2$, in
                minutes².""",
                ferry_total(2, 2),
                solution=FERRY_SSE.format(name="ferry_captain_sse", m=2, b=2),
                points=1,
                by_hand=lambda ferry_coaches, ferry_minutes: taught.totals(
                    ferry_coaches, ferry_minutes, 2, 2
                ),
            ),
            Question(
                "ferry_mate_sse",
                "The mate's line",
                r"From the same means, set `ferry_mate_sse` to the SSE of $\hat{y} = x + 5$.",
                ferry_total(1, 5),
                solution=FERRY_SSE.format(name="ferry_mate_sse", m=1, b=5),
                points=1,
                by_hand=lambda ferry_coaches, ferry_minutes: taught.totals(
                    ferry_coaches, ferry_minutes, 1, 5
                ),
            ),
        ],
    ),
    Question(
        "slanted_valley",
        "A long, slanting valley",
        """A river's yearly peak is plotted against the year, from 1990 to 2020. The contours of
        SSE over $(m, b)$ form a long, thin, slanting valley. Which term of the expansion makes it
        slant? What could you do to the years to remove that term, and what would $b$ then mean?""",
        solution="""One point: the term 2mbn·x̄, which is large because x̄ is about 2005. One point:
        subtract the mean year, so that x̄ = 0; b is then the predicted peak in that middle year.""",
    ),
]
