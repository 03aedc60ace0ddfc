"""How sure is the slope: standard errors, and what they depend on."""

import numpy as np

from lsq_course.homework.bank import common, taught
from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Question
from lsq_course.maths import Line, Vector, fit_line
from lsq_course.tutor import Expression, Function, Mistake, Value

BY_N = "You divided SSE by n. Fitting the line has used up some of the residuals' freedom."
BY_N_LESS_ONE = "You divided SSE by n − 1, as for a mean. How many numbers does a line fit?"
VARIANCE = "That is a variance. A standard error has the same unit as the estimate itself."


def solar(solar_hours: Vector, solar_kwh: Vector) -> Value:
    fit, n = fit_line(solar_hours, solar_kwh), len(solar_hours)
    stderr = fit.slope_stderr
    return Value(
        stderr,
        [
            Mistake("divided by n", stderr * np.sqrt((n - 2) / n), BY_N),
            Mistake("divided by n − 1", stderr * np.sqrt((n - 2) / (n - 1)), BY_N_LESS_ONE),
            Mistake("square root left out", stderr**2, VARIANCE),
            Mistake(
                "residual SD given",
                fit.residual_sd,
                "That is s, the scatter of the points. The slope's error also depends on the x.",
            ),
        ],
    )


def dye(dye_stderr: float, dye_repeats: float, dye_widening: float) -> Value:
    return Value(
        dye_stderr / (np.sqrt(dye_repeats) * dye_widening),
        [
            Mistake(
                "square root left out",
                dye_stderr / (dye_repeats * dye_widening),
                "Repeats multiply Sxx, and Sxx stands under a square root.",
            ),
            Mistake(
                "distances not squared",
                dye_stderr / np.sqrt(dye_repeats * dye_widening),
                "Sxx adds up squared distances. What does widening do to each square?",
            ),
            Mistake(
                "spread ignored",
                dye_stderr / np.sqrt(dye_repeats),
                "You allowed for the repeats. Spreading the x out steadies the slope too.",
            ),
        ],
    )


def new_point_stderr(x: Vector, y: Vector, x_new: float) -> float:
    n, dx, dy = len(x), x - x.mean(), y - y.mean()
    s_squared = (dy @ dy - (dx @ dy) ** 2 / (dx @ dx)) / (n - 2)
    return float(np.sqrt(s_squared * (1 + 1 / n + (x_new - x.mean()) ** 2 / (dx @ dx))))


def solar_by_hand(solar_hours: Paper, solar_kwh: Paper) -> Ways:
    for s, least in taught.least_totals(solar_hours, solar_kwh):
        yield np.sqrt(least / (len(solar_hours) - 2)) / np.sqrt(s.sxx)


QUESTIONS = [
    Question(
        "solar_stderr",
        "How sure is the yield?",
        """On eight days a roof's solar panels had $x$ hours of sunshine and made $y$ kWh. Fit the
        best line, and set `solar_stderr` to the standard error of its slope, in kWh per hour.""",
        solar,
        common.scatter("solar_hours solar_kwh", 8, (2, 12), Line(0.6, 2), 1.2),
        """
        dx, dy = solar_hours - solar_hours.mean(), solar_kwh - solar_kwh.mean()
        sse = dy @ dy - (dx @ dy) ** 2 / (dx @ dx)
        solar_stderr = np.sqrt(sse / (len(dx) - 2) / (dx @ dx))""",
        by_hand=solar_by_hand,
    ),
    Question(
        "dye_planned",
        "Planning the next experiment",
        """A pilot study of colour depth against dye concentration gave a slope with standard error
        `dye_stderr`, in shades per g/l. In the full study every concentration will be
        `dye_widening` times as far from the mean, and each will be run `dye_repeats` times instead
        of once. If the noise stays the same, what standard error should be expected? Set
        `dye_planned` to it.""",
        dye,
        common.between(dye_stderr=(0.4, 0.9, 2), dye_repeats=(2, 6, 0), dye_widening=(1.3, 2.5, 1)),
        "dye_planned = dye_stderr / np.sqrt(dye_repeats * dye_widening**2)",
        by_hand=lambda dye_stderr, dye_repeats, dye_widening: [
            dye_stderr / np.sqrt(dye_repeats) / dye_widening
        ],
    ),
    Question(
        "new_point_stderr",
        "A margin for the next delivery",
        """A courier wants a margin for *one* future delivery, not for the average of many. Write
        `new_point_stderr(x, y, x_new)`: the standard error of the best line's prediction for a
        single new observation at `x_new`.""",
        Function(
            new_point_stderr,
            common.POINTS_AND_NUMBER,
            [
                Mistake(
                    "band for the line",
                    lambda x, y, x_new: np.sqrt(
                        new_point_stderr(x, y, x_new) ** 2 - fit_line(x, y).residual_sd ** 2
                    ),
                    "That is the doubt about the line. A new point also has noise of its own.",
                ),
                Mistake(
                    "line taken as exact",
                    lambda x, y, x_new: fit_line(x, y).residual_sd,
                    "That is the new point's own noise. The line is uncertain too.",
                ),
                Mistake(
                    "divided by n",
                    lambda x, y, x_new: new_point_stderr(x, y, x_new) * np.sqrt(1 - 2 / len(x)),
                    BY_N,
                ),
                Mistake(
                    "square root left out",
                    lambda x, y, x_new: new_point_stderr(x, y, x_new) ** 2,
                    VARIANCE,
                ),
            ],
        ),
    ),
    Question(
        "signal_to_noise",
        "From R² to certainty",
        r"""A paper reports only $n$ and $R^2$. That is enough to say how many standard errors the
        slope lies from zero. Give the *square* of that number,
        $\hat{\beta}_1^2 \big/ (s^2 / S_{xx})$, in terms of `n` and `R2`.""",
        Expression(
            "(n - 2)*R2/(1 - R2)",
            "n R2",
            [
                Mistake("divided by n", "n*R2/(1 - R2)", BY_N),
                Mistake("divided by n − 1", "(n - 1)*R2/(1 - R2)", BY_N_LESS_ONE),
                Mistake(
                    "Syy for SSE",
                    "(n - 2)*R2",
                    "You estimated the noise from all of Syy. Only part of it is left over.",
                ),
            ],
        ),
    ),
    Question(
        "copied_rows",
        "Certainty by copy and paste",
        """A researcher pastes their 20 rows of data four times over, refits with all 80, and is
        pleased to find the slope's standard error has roughly halved. What happened to the slope
        itself? Why did the standard error fall, and why should nobody believe it?""",
        solution="""One point: the slope is unchanged, while Sxx is four times as large and s is
        nearly the same, so s/√Sxx roughly halves. One point: the formula assumes independent
        errors, and the copies repeat the same errors, adding no information.""",
    ),
]
