"""The SSE identity, and R²."""

import numpy as np

from lsq_course.homework.bank import common, taught
from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Question
from lsq_course.lessons.slips import slip
from lsq_course.maths import Line, Vector, centred_sums, fit_line, sse
from lsq_course.tutor import Expression, Function, Mistake, Value

ANY_LINE = "You used Syy − slope × Sxy. That is guaranteed only for the best line, and this is not."


def oven(oven_slope: float, oven_sxx: float, oven_r2: float) -> Value:
    explained = oven_slope**2 * oven_sxx
    return Value(
        explained / oven_r2 - explained,
        [
            slip("explained and left over swapped", explained),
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


def oven_by_hand(oven_slope: Paper, oven_sxx: Paper, oven_r2: Paper) -> Ways:
    sxy = oven_slope * oven_sxx
    syy = oven_slope * sxy / oven_r2
    yield syy - oven_slope * sxy
    yield syy * (1 - oven_r2)


def rower_by_hand(rower_strokes: Paper, rower_watts: Paper) -> Ways:
    x, y = rower_strokes, rower_watts
    coach = list(taught.totals(x, y, 9, -40))
    for s, least in taught.least_totals(x, y):
        yield from (total - least for total in coach)
        yield s.sxx * (9 - s.slope) ** 2 + len(x) * (s.y_bar + 40 - 9 * s.x_bar) ** 2


def tomato_three(tomato_hours: Vector, tomato_kg: Vector) -> Value:
    x, y, s = tomato_hours, tomato_kg, centred_sums(tomato_hours, tomato_kg)
    three = np.array([s.sxx, s.sxy, s.syy])
    raw = "Those are sums of the raw values. Measure each one from its mean first."
    return Value(
        three,
        [Mistake("not centred", [x @ x, x @ y, y @ y], raw), slip("mean for sum", three / len(x))],
    )


def tomato_rate(tomato_hours: Vector, tomato_kg: Vector) -> Value:
    s = centred_sums(tomato_hours, tomato_kg)
    return Value(
        s.sxy / s.sxx,
        [
            slip("x on y", s.sxy / s.syy),
            Mistake(
                "upside down", s.sxx / s.sxy, "Your units are hours per kg. Which sum is on top?"
            ),
        ],
    )


def tomato_left(tomato_hours: Vector, tomato_kg: Vector) -> Value:
    s, least = centred_sums(tomato_hours, tomato_kg), fit_line(tomato_hours, tomato_kg).sse
    return Value(
        least,
        [
            slip("explained and left over swapped", s.syy - least),
            Mistake("added for subtracted", 2 * s.syy - least, "Can the line do worse than Syy?"),
        ],
    )


def tomato_share(tomato_hours: Vector, tomato_kg: Vector) -> Value:
    r_squared = fit_line(tomato_hours, tomato_kg).r_squared
    return Value(
        r_squared,
        [
            Mistake("share left over", 1 - r_squared, "That is the share which the line misses."),
            Mistake("per cent for share", 100 * r_squared, "R² is a share, from 0 to 1."),
        ],
    )


def tomato_share_by_hand(tomato_hours: Paper, tomato_kg: Paper) -> Ways:
    for s, least in taught.least_totals(tomato_hours, tomato_kg):
        yield from (1 - least / s.syy, s.sxy**2 / (s.sxx * s.syy))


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
        by_hand=oven_by_hand,
    ),
    Question(
        "rower_excess",
        "The price of a rule of thumb",
        r"""A rower's power $y$, in watts, was measured at $x$ strokes a minute. The coach's rule of
        thumb is $\hat{y} = 9x - 40$. Set `rower_excess` to the amount, in watts², by which the
        rule's SSE exceeds the smallest SSE that any line can reach.""",
        rower,
        common.scatter("rower_strokes rower_watts", 7, (18, 34), Line(4.4, 5), 24, decimals=0),
        """
        x, y = rower_strokes, rower_watts
        sxx = np.sum((x - x.mean()) ** 2)
        slope = np.sum((x - x.mean()) * (y - y.mean())) / sxx
        rower_excess = sxx * (9 - slope) ** 2 + len(x) * (y.mean() + 40 - 9 * x.mean()) ** 2""",
        by_hand=rower_by_hand,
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
                slip("explained and left over swapped", lambda y, r: common.sxx(y) * r**2),
                Mistake(
                    "not centred",
                    lambda y, r: y @ y * (1 - r**2),
                    "Syy measures spread about the mean of y, and you measured it about zero.",
                ),
                slip("mean for sum", lambda y, r: y.var() * (1 - r**2)),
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
        "tomato_beds",
        "From three sums to R²",
        "Five beds of tomatoes had $x$ hours of sun a day, and gave $y$ kg of fruit.",
        data=common.scatter("tomato_hours tomato_kg", 5, (2, 10), Line(0.9, 1.5), 1.5, decimals=0),
        parts=[
            Question(
                "tomato_sums",
                "The centred sums",
                "Set `tomato_sums` to $S_{xx}$, $S_{xy}$ and $S_{yy}$, in that order.",
                tomato_three,
                solution="""
                dx, dy = tomato_hours - tomato_hours.mean(), tomato_kg - tomato_kg.mean()
                tomato_sums = [dx @ dx, dx @ dy, dy @ dy]""",
                points=1.5,
                by_hand=lambda **data: [s[2:] for s in taught.sums(*data.values())],
            ),
            Question(
                "tomato_slope",
                "The slope",
                r"From your sums, set `tomato_slope` to $\hat{\beta}_1$, in kg per hour of sun.",
                tomato_rate,
                solution="tomato_slope = tomato_sums[1] / tomato_sums[0]",
                points=0.5,
                by_hand=lambda **data: [s.slope for s in taught.sums(*data.values())],
            ),
            Question(
                "tomato_sse",
                "What is left over",
                """From your slope and sums, and with no residuals, set `tomato_sse` to the best
                line's SSE, in kg².""",
                tomato_left,
                solution="tomato_sse = tomato_sums[2] - tomato_slope * tomato_sums[1]",
                points=1,
                by_hand=lambda **data: [least for _, least in taught.least_totals(*data.values())],
            ),
            Question(
                "tomato_r_squared",
                "The share explained",
                "From your SSE and $S_{yy}$, set `tomato_r_squared` to $R^2$, between 0 and 1.",
                tomato_share,
                solution="tomato_r_squared = 1 - tomato_sse / tomato_sums[2]",
                points=1,
                by_hand=tomato_share_by_hand,
            ),
        ],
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
