"""From sums to means: SSE from six numbers."""

import numpy as np
from numpy.random import Generator

from lsq_course.homework.bank import common
from lsq_course.homework.question import Data, Question
from lsq_course.maths import Line, Vector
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
            Mistake("mean for sum", sse / n, common.MEAN_FOR_SUM),
            Mistake(
                "cross term lost",
                sse - 2 * m * b * n * x,
                "The expansion has six terms. You are missing the one that holds both m and b.",
            ),
            Mistake(
                "constant summed once",
                sse - (n - 1) * b**2,
                "Every point contributes its own b². How many points are there?",
            ),
            Mistake("square of the mean", sse + n * m**2 * (x**2 - xx), common.SQUARED_MEAN),
        ],
    )


def hive(hive_frames: Vector, hive_kg: Vector) -> Value:
    x, y = hive_frames, hive_kg
    xx, xy, yy = np.mean([x * x, x * y, y * y], axis=1)
    return Value(
        [xx, xy, yy],
        [
            Mistake("sums for means", [x @ x, x @ y, y @ y], "Those are sums, not yet means."),
            Mistake(
                "averaged before multiplying",
                [x.mean() ** 2, x.mean() * y.mean(), y.mean() ** 2],
                "You averaged and then multiplied. The bar covers the product: multiply first.",
            ),
        ],
    )


def corrected_mean_xy(mean_xy: float, x_bar: float, y_bar: float, c: float, d: float) -> float:
    return mean_xy + d * x_bar + c * y_bar + c * d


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
                Mistake(
                    "product of the means",
                    lambda xy, x, y, c, d: (x + c) * (y + d),
                    common.PRODUCT_OF_MEANS,
                ),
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
                Mistake(
                    "square of the mean",
                    "n*(mean_yy - 2*mean_xy - 2*b*y_bar + x_bar**2 + 2*b*x_bar + b**2)",
                    common.SQUARED_MEAN,
                ),
                Mistake(
                    "product of the means",
                    "n*(mean_yy - 2*x_bar*y_bar - 2*b*y_bar + mean_xx + 2*b*x_bar + b**2)",
                    common.PRODUCT_OF_MEANS,
                ),
                Mistake(
                    "constant summed once",
                    "n*(mean_yy - 2*mean_xy - 2*b*y_bar + mean_xx + 2*b*x_bar) + b**2",
                    "Every point contributes its own b². How many points are there?",
                ),
            ],
        ),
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
