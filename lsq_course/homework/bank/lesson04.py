"""Partial derivatives and the normal equations."""

import numpy as np

from lsq_course.homework.bank import common, taught
from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Question
from lsq_course.lessons.slips import slip
from lsq_course.maths import Line, Vector, fit_line, projection_coefficient
from lsq_course.tutor import NOTATION, Expression, Function, Letter, Mistake, Value

LOST_SIGN = "The sign is flipped. Raising the line lowers each residual: the chain rule's −1."
LOST_TWO = "You have half of it. What comes down when a square is differentiated?"


def glacier(glacier_years: Vector, glacier_metres: Vector) -> Value:
    x = glacier_years
    e = glacier_metres - (10 * x + 5)
    gradient = -2 * np.array([x @ e, e.sum()])
    return Value(
        gradient,
        [
            Mistake("chain rule's −1 lost", -gradient, LOST_SIGN),
            Mistake("chain rule's 2 lost", gradient / 2, LOST_TWO),
            Mistake(
                "chain rule's x lost",
                [gradient[1], gradient[1]],
                "Your two derivatives are the same. A change in m moves each prediction by an "
                "amount that depends on the point.",
            ),
            Mistake("order swapped", gradient[::-1], "The derivative with respect to m is first."),
        ],
    )


def kettle(kettle_cups: Vector, kettle_seconds: Vector) -> Value:
    x, y = kettle_cups, kettle_seconds
    fit = fit_line(x, y)

    def through_means(slope: float) -> list[float]:
        return [slope, y.mean() - slope * x.mean()]

    return Value(
        through_means(fit.slope),
        [
            slip("slope and intercept swapped", [fit.intercept, fit.slope]),
            slip("not centred", through_means(projection_coefficient(y, x))),
            slip("x on y", fit_line(y, x)),
            Mistake(
                "np.cov over np.var",
                through_means(fit.slope * len(x) / (len(x) - 1)),
                "Your slope is too steep by n/(n − 1). `np.cov` divides by n − 1, `np.var` by n.",
            ),
        ],
    )


def pinned_slope(x: Vector, y: Vector, b: float) -> float:
    return float(np.sum(x * (y - b)) / np.sum(x**2))


def glacier_by_hand(glacier_years: Paper, glacier_metres: Paper) -> Ways:
    x, n = glacier_years, len(glacier_years)
    e = glacier_metres - (10 * x + 5)
    yield -2 * (x * e).sum(), -2 * e.sum()
    x_bar, y_bar, xx, xy, _ = taught.five_means(x, glacier_metres)
    yield 2 * n * (10 * xx + 5 * x_bar - xy), 2 * n * (10 * x_bar + 5 - y_bar)


def printer_four(printer_pages: Vector, printer_seconds: Vector) -> Value:
    x, y, _, _ = means = np.array(taught.five_means(printer_pages, printer_seconds)[:4])
    return Value(
        means,
        [
            slip("sums for means", len(printer_pages) * means),
            slip("averaged before multiplying", [x, y, x * x, x * y]),
        ],
    )


def printer_rate(printer_pages: Vector, printer_seconds: Vector) -> Value:
    x, y = printer_pages, printer_seconds
    return Value(
        fit_line(x, y).slope,
        [
            slip("not centred", projection_coefficient(y, x)),
            slip("x on y", fit_line(y, x).slope),
        ],
    )


def printer_wait(printer_pages: Vector, printer_seconds: Vector) -> Value:
    x_bar, y_bar = printer_pages.mean(), printer_seconds.mean()
    slope = fit_line(printer_pages, printer_seconds).slope
    through_means = "The line passes through the point of means: write that down, and solve for b."
    return Value(
        y_bar - slope * x_bar,
        [
            Mistake("added for subtracted", y_bar + slope * x_bar, through_means),
            Mistake("means swapped", x_bar - slope * y_bar, through_means),
        ],
    )


QUESTIONS = [
    Question(
        "glacier_gradient",
        "Which way is downhill?",
        r"""A glacier's front had retreated $y$ metres, $x$ years after a survey began. A first
        guess is $\hat{y} = 10x + 5$. Set `glacier_gradient` to the two partial derivatives at that
        guess: $\partial\,\mathrm{SSE}/\partial m$, then $\partial\,\mathrm{SSE}/\partial b$.""",
        glacier,
        common.scatter("glacier_years glacier_metres", 6, (1, 12), Line(12, 3), 4, decimals=0),
        """
        e = glacier_metres - (10 * glacier_years + 5)
        glacier_gradient = [-2 * np.sum(glacier_years * e), -2 * np.sum(e)]""",
        by_hand=glacier_by_hand,
    ),
    Question(
        "kettle_line",
        "How long does the kettle take?",
        r"""A kettle holding $x$ cups of water took $y$ seconds to boil. Solve the normal
        equations, and set `kettle_line` to the best line's slope $\hat{\beta}_1$, in seconds per
        cup, then its intercept $\hat{\beta}_0$, in seconds.""",
        kettle,
        common.scatter("kettle_cups kettle_seconds", 6, (1, 8), Line(21, 38), 6, decimals=0),
        """
        x, y = kettle_cups, kettle_seconds
        slope = (np.mean(x * y) - x.mean() * y.mean()) / (np.mean(x**2) - x.mean() ** 2)
        kettle_line = [slope, y.mean() - slope * x.mean()]""",
        by_hand=lambda kettle_cups, kettle_seconds: taught.lines(kettle_cups, kettle_seconds),
    ),
    Question(
        "pinned_slope",
        "When the intercept is known",
        r"""A plumber's call-out fee $b$ is printed on the van, so only the hourly rate $m$ is
        unknown. Set $\partial\,\mathrm{SSE}/\partial m$ to zero with $b$ held fixed, and solve.
        Then write `pinned_slope(x, y, b)`, which returns the best slope for that intercept.""",
        Function(
            pinned_slope,
            common.POINTS_AND_NUMBER,
            [
                Mistake(
                    "intercept left free",
                    lambda x, y, b: fit_line(x, y).slope,
                    "That slope is best when the intercept may move too. Here it may not.",
                ),
                slip("intercept left out", lambda x, y, b: x @ y / (x @ x)),
                Mistake(
                    "wrong normal equation",
                    lambda x, y, b: (y.mean() - b) / x.mean(),
                    "You made the residuals add up to zero. That comes from the derivative with "
                    "respect to b, which is not ours to choose here.",
                ),
            ],
        ),
    ),
    Question(
        "penalised_derivative",
        "A penalty for steepness",
        r"""To discourage steep lines, an engineer minimises $\mathrm{SSE} + k m^2$, where $k$ is a
        fixed positive number. Give the partial derivative of that whole quantity with respect to
        $m$, using the means. `mean_xx` stands for $\overline{x^2}$, and so on.""",
        Expression(
            "2*n*(m*mean_xx + b*x_bar - mean_xy) + 2*k*m",
            "n m b k x_bar y_bar mean_xx mean_xy",
            [
                Mistake(
                    "penalty left out",
                    "2*n*(m*mean_xx + b*x_bar - mean_xy)",
                    "That is the derivative of SSE alone. The penalty depends on m too.",
                ),
                Mistake(
                    "chain rule's −1 lost", "2*n*(mean_xy - m*mean_xx - b*x_bar) + 2*k*m", LOST_SIGN
                ),
                Mistake(
                    "chain rule's x lost",
                    "2*n*(m*x_bar + b - y_bar) + 2*k*m",
                    "The SSE part is the derivative with respect to b. For m, the chain rule gives "
                    "one more factor.",
                ),
                slip("square of the mean", "2*n*(m*x_bar**2 + b*x_bar - mean_xy) + 2*k*m"),
            ],
            notation=NOTATION.extended(k=Letter("k")),
        ),
    ),
    Question(
        "printer_queue",
        "The normal equations, a step at a time",
        "An office printer took $y$ seconds, warming up included, to print a job of $x$ pages.",
        data=common.scatter(
            "printer_pages printer_seconds", 5, (1, 12), Line(3, 14), 2, decimals=0
        ),
        parts=[
            Question(
                "printer_means",
                "Four means",
                r"""Set `printer_means` to $\bar{x}$, $\bar{y}$, $\overline{x^2}$ and
                $\overline{xy}$, in that order.""",
                printer_four,
                solution="""
                x, y = printer_pages, printer_seconds
                printer_means = [x.mean(), y.mean(), np.mean(x**2), np.mean(x * y)]""",
                points=1,
                by_hand=lambda **data: [taught.five_means(*data.values())[:4]],
            ),
            Question(
                "printer_slope",
                "The slope",
                r"From your means, set `printer_slope` to $\hat{\beta}_1$, in seconds per page.",
                printer_rate,
                solution="""
                x_bar, y_bar, xx, xy = printer_means
                printer_slope = (xy - x_bar * y_bar) / (xx - x_bar**2)""",
                points=1,
                by_hand=lambda **data: [slope for slope, _ in taught.lines(*data.values())],
            ),
            Question(
                "printer_intercept",
                "The intercept",
                r"""From your slope and means, set `printer_intercept` to $\hat{\beta}_0$: the time
                that warming up takes, in seconds.""",
                printer_wait,
                solution="printer_intercept = printer_means[1] - printer_slope * printer_means[0]",
                points=1,
                by_hand=lambda **data: [intercept for _, intercept in taught.lines(*data.values())],
            ),
        ],
    ),
    Question(
        "bridge_tilt",
        "Nearly there",
        r"""A student fits a line by eye to a model bridge's sag $y$, in mm, against its load $x$,
        in kg. The residuals give $\sum e_i = 0$ and $\sum x_i e_i = 35$ kg·mm. Should the line be
        made steeper or flatter? Argue from a partial derivative, and say which point the line
        should be turned about.""",
        solution="""One point: steeper, since ∂SSE/∂m = −2Σxe = −70 is negative, so raising m lowers
        SSE. One point: about (x̄, ȳ), which the line already passes through because Σe = 0, and
        which the best line passes through too.""",
    ),
]
