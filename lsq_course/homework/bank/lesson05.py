"""The SSE identity, and R²."""

import numpy as np

from lsq_course.homework.bank import common
from lsq_course.homework.question import Question
from lsq_course.maths import Line, Vector, centred_sums, fit_line, sse
from lsq_course.tutor import Expression, Function, Mistake, Value

ANY_LINE = "You used Syy − slope × Sxy. That is guaranteed only for the best line, and this is not."


def oven(oven_slope: float, oven_sxx: float, oven_r2: float) -> Value:
    explained = oven_slope**2 * oven_sxx
    return Value(
        explained / oven_r2 - explained,
        [
            Mistake(
                "explained and left over swapped",
                explained,
                "That is the part of Syy that the line explains. SSE is the other part.",
            ),
            Mistake("Syy given", explained / oven_r2, "That is all of Syy. How much is left over?"),
            Mistake(
                "explained part taken for Syy",
                explained * (1 - oven_r2),
                "You took the right share of the wrong whole. R² is a share of Syy.",
            ),
        ],
    )


def rower(rower_strokes: Vector, rower_watts: Vector) -> Value:
    x, y = rower_strokes, rower_watts
    sums, best, coach = centred_sums(x, y), fit_line(x, y), sse(x, y, Line(9, -40))
    return Value(
        coach - best.sse,
        [
            Mistake("identity used on any line", sums.syy - 9 * sums.sxy - best.sse, ANY_LINE),
            Mistake(
                "height at the mean ignored",
                sums.sxx * (9 - best.slope) ** 2,
                "That is the cost of the wrong slope. The line also misses the point of means.",
            ),
            Mistake("whole SSE given", coach, "That is the coach's whole SSE, not the excess."),
        ],
    )


def sse_from_r(y: Vector, r: float) -> float:
    return float(np.sum((y - y.mean()) ** 2) * (1 - r**2))


QUESTIONS = [
    Question(
        "oven_sse",
        "Working backwards",
        r"""A baker regressed baking time $y$, in minutes, on the weight of the loaf $x$, in kg. The
        notes give only the best slope $\hat{\beta}_1$, then $S_{xx}$ and $R^2$. Recover the best
        line's SSE, in minutes², as `oven_sse`.""",
        oven,
        common.between(oven_slope=(14, 20, 1), oven_sxx=(2, 2.6, 2), oven_r2=(0.6, 0.9, 2)),
        """
        explained = oven_slope**2 * oven_sxx
        oven_sse = explained / oven_r2 - explained""",
    ),
    Question(
        "rower_excess",
        "The price of a rule of thumb",
        r"""A rower's power $y$, in watts, was measured at $x$ strokes a minute. The coach's rule of
        thumb is $\hat{y} = 9x - 40$. Set `rower_excess` to the amount, in watts², by which the
        rule's SSE exceeds the smallest SSE that any line can reach.""",
        rower,
        common.scatter("rower_strokes rower_watts", 7, (18, 34), Line(7, 10), 9, decimals=0),
        """
        x, y = rower_strokes, rower_watts
        sxx = np.sum((x - x.mean()) ** 2)
        slope = np.sum((x - x.mean()) * (y - y.mean())) / sxx
        rower_excess = sxx * (9 - slope) ** 2 + len(x) * (y.mean() + 40 - 9 * x.mean()) ** 2""",
    ),
    Question(
        "sse_from_r",
        "SSE without x",
        """A report prints every $y$ value and the correlation $r$, but keeps $x$ confidential.
        Write `sse_from_r(y, r)`, which returns the best line's SSE all the same.""",
        Function(
            sse_from_r,
            [(y, r) for (_, y), r in zip(common.POINTS, [0.5, -0.9, 0.8], strict=True)],
            [
                Mistake(
                    "r for R²",
                    lambda y, r: common.sxx(y) * (1 - r),
                    "The share explained is not r itself, which can even be negative.",
                ),
                Mistake(
                    "explained and left over swapped",
                    lambda y, r: common.sxx(y) * r**2,
                    "That is the part of Syy that the line explains. SSE is the other part.",
                ),
                Mistake(
                    "not centred",
                    lambda y, r: y @ y * (1 - r**2),
                    "Syy measures spread about the mean of y, and you measured it about zero.",
                ),
                Mistake("mean for sum", lambda y, r: y.var() * (1 - r**2), common.MEAN_FOR_SUM),
            ],
        ),
    ),
    Question(
        "half_slope_sse",
        "A cautious forecaster",
        r"""A forecaster uses a line through $(\bar{x}, \bar{y})$ with only *half* the best slope.
        Write its residual using $x_i - \bar{x}$ and $y_i - \bar{y}$, square, and sum. Give its SSE
        in terms of $S_{xx}$, $S_{xy}$ and $S_{yy}$.""",
        Expression(
            "Syy - 3*Sxy**2/(4*Sxx)",
            "Sxx Sxy Syy",
            [
                Mistake("identity used on any line", "Syy - Sxy**2/(2*Sxx)", ANY_LINE),
                Mistake(
                    "cross term lost",
                    "Syy + Sxy**2/(4*Sxx)",
                    "The square of a difference has three terms, and you have two.",
                ),
                Mistake(
                    "best line's SSE",
                    "Syy - Sxy**2/Sxx",
                    "That is the smallest SSE possible. This line must do worse.",
                ),
            ],
        ),
    ),
    Question(
        "sleep_r_squared",
        "What R² does not say",
        """In a simulated study, reaction time regressed on hours of sleep has $R^2 = 0.64$. A
        headline reads: "Sleep predicts reaction time correctly for 64% of people." Say what the
        0.64 does mean. Can you tell from it whether more sleep goes with faster reactions?""",
        solution="""One point: the line accounts for 64% of Syy, the squared variation of reaction
        times about their mean; it counts no people. One point: no, since r may be 0.8 or −0.8, and
        the direction is in the sign of the slope.""",
    ),
]
