"""Lesson 09: how far the fitted slope may be from the true one."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

import lsq_course as lsq
from lsq_course.maths import Vector
from lsq_course.tutor import (
    NOTATION,
    Choice,
    Derivation,
    Expression,
    Function,
    Goal,
    Lesson,
    Letter,
    Mistake,
    Step,
    Steps,
    Value,
)

lesson = Lesson(9)

# Here y comes from the model, so every step holds whatever the true line and the errors.
MODEL = NOTATION.extended(
    beta0=Letter(r"\beta_0"),
    beta1=Letter(r"\beta_1"),
    eps_i=Letter(r"\varepsilon_i", per_point=True),
    eps_bar=Letter(r"\bar{\varepsilon}", "mean(eps_i)"),
    y_i=Letter("y_i", "beta0 + beta1*x_i + eps_i"),
    w_i=Letter("w_i", "(x_i - x_bar)/Sxx"),
    SSE=Letter(r"\mathrm{SSE}", "SSE_min"),
    x_star=Letter("x_*"),
    yhat_star=Letter(r"\hat{y}_*", "beta0_hat + beta1_hat*x_star"),
    a_i=Letter("a_i", "1/n + (x_star - x_bar)*w_i"),
    w_1=Letter("w_1"),
    w_2=Letter("w_2"),
    eps_1=Letter(r"\varepsilon_1"),
    eps_2=Letter(r"\varepsilon_2"),
)
symbols = MODEL.symbols

# Many seasons

NOISE, MOST_PLOTS, FEWEST_SEASONS, TARGET_SD = 0.4, 20, 200, 0.008


def keeps_the_rules(trial: Any) -> bool:
    return bool(
        np.isclose(trial.noise, NOISE) and trial.n <= MOST_PLOTS and trial.samples >= FEWEST_SEASONS
    )


lesson.add_exercise(
    "design_a_trial",
    "Design a better trial",
    Goal(
        "trial",
        lambda trial: keeps_the_rules(trial) and trial.sd < TARGET_SD,
        [
            Mistake(
                "noise changed",
                SimpleNamespace(n=12, noise=0.1, samples=205, sd=0.005),
                "You changed the noise, and a farmer cannot order calmer weather. Put it back to "
                "0.4 t. Which settings are the farmer's to choose?",
                when=lambda trial: not np.isclose(trial.noise, NOISE),
            ),
            Mistake(
                "too many plots",
                SimpleNamespace(n=100, noise=NOISE, samples=205, sd=0.007),
                "More plots do help, but this trial has room for only 20. What else makes a line "
                "harder to tilt?",
                when=lambda trial: trial.n > MOST_PLOTS,
            ),
            Mistake(
                "too few seasons",
                SimpleNamespace(n=20, noise=NOISE, samples=5, sd=0.007),
                "A handful of slopes can lie close together by luck. Pile up at least 200 before "
                "you trust their SD.",
                when=lambda trial: trial.samples < FEWEST_SEASONS,
            ),
        ],
        lambda trial: (
            f"Your trial keeps the rules, and its slopes have an SD of {trial.sd:.4f} t per kg. "
            "More seasons will measure that more exactly, but will not shrink it. Have you used "
            "both of the settings that do?"
        ),
    ),
    hints=[
        "Move one slider at a time, and watch the histogram's width.",
        "Is a plank steadier on two supports that are close together, or far apart?",
    ],
    working="Use all 20 plots, and spread their nitrogen as widely as the slider allows.",
    code="seasons.n, seasons.noise, seasons.spread, seasons.samples = 20, 0.4, 40, 405",
    takeaway="With the old spread, this would have taken about 80 plots. Where you measure can "
    "count for more than how often, so long as the line stays straight over the wider range.",
)

# The slope's miss

lesson.add_derivation(
    "weights",
    Derivation(
        [
            Step("beta1_hat = Sum((x_i - x_bar)*(y_i - y_bar))/Sxx", "Lesson 05's slope."),
            Step(
                "= Sum(w_i*y_i) - y_bar*Sum(w_i)",
                r"Take $S_{xx}$ inside the sum to make $w_i$, and multiply out the second bracket.",
            ),
            Step(
                "Sum(w_i) = Sum(x_i - x_bar)/Sxx = 0",
                "Deviations from the mean cancel, so the weights add up to zero.",
            ),
            Step("beta1_hat = Sum(w_i*y_i)", "So the last term of step 2 goes."),
            Step(
                "Sum(w_i*x_i) = Sum(w_i*(x_i - x_bar)) + x_bar*Sum(w_i)",
                r"We shall need one more sum. Write $x_i$ as $(x_i - \bar{x}) + \bar{x}$.",
            ),
            Step(
                "= Sum((x_i - x_bar)**2)/Sxx = 1",
                r"The last term is zero by step 3. In the first, write $w_i$ out: the top is then "
                r"$S_{xx}$ itself.",
            ),
        ],
        MODEL,
    ),
)

lesson.add_derivation(
    "miss_from_errors",
    Derivation(
        [
            Step(
                "beta1_hat = Sum(w_i*(beta0 + beta1*x_i + eps_i))",
                "Put the model in place of $y_i$.",
            ),
            Step(
                "= beta0*Sum(w_i) + beta1*Sum(w_i*x_i) + Sum(w_i*eps_i)",
                "Split the sum, and bring out what is the same for every point.",
            ),
            Step("= beta1 + Sum(w_i*eps_i)", "The first sum is 0, and the second is 1."),
            Step("beta1_hat - beta1 = Sum(w_i*eps_i)", r"Take $\beta_1$ from both sides."),
        ],
        MODEL,
    ),
)

lesson.add_derivation(
    "square_of_two_terms",
    Derivation(
        [
            Step(
                "(w_1*eps_1 + w_2*eps_2)**2"
                " = w_1**2*eps_1**2 + w_2**2*eps_2**2 + 2*w_1*w_2*eps_1*eps_2",
                "Multiply out: each term's own square, and a cross term for the pair.",
            )
        ],
        MODEL,
        sizes=(2,),
    ),
)

lesson.add_derivation(
    "sum_of_squared_weights",
    Derivation(
        [
            Step("Sum(w_i**2) = Sum((x_i - x_bar)**2/Sxx**2)", "Square the top and the bottom."),
            Step("= Sum((x_i - x_bar)**2)/Sxx**2", "The bottom is the same for every point."),
            Step("= Sxx/Sxx**2 = 1/Sxx", "The top is the definition of $S_{xx}$."),
        ],
        MODEL,
    ),
)

# The standard error

lesson.add_derivation(
    "two_shares_lost",
    Derivation(
        [
            Step(
                "Sum(eps_i**2) = Sum((y_i - beta0 - beta1*x_i)**2)",
                "The errors are the gaps from the true line, so their squares add up to its score.",
            ),
            Step(
                "= SSE + Sxx*(beta1 - beta1_hat)**2 + n*(y_bar - beta0 - beta1*x_bar)**2",
                "Lesson 05: any line scores the best line's SSE, plus a penalty for its tilt, plus "
                "a penalty for missing the point of means.",
            ),
            Step(
                "y_bar - beta0 - beta1*x_bar = eps_bar",
                r"Average the model over the points. $\bar{\varepsilon}$, "
                '"epsilon bar", is the mean of this season\'s errors.',
            ),
            Step(
                "SSE = Sum(eps_i**2) - Sxx*(beta1_hat - beta1)**2 - n*eps_bar**2",
                "Put step 3 into step 2, and move both penalties to the other side.",
            ),
        ],
        MODEL,
    ),
)


def from_sums(formula: Callable[[float, float, int], Any]) -> Callable[[Vector, Vector], Any]:
    """A function of x and y, from a formula in SSE, Sxx and n."""
    return lambda x, y: formula(lsq.fit_line(x, y).sse, lsq.centred_sums(x, y).sxx, len(x))


speed, distance = lsq.load("cars").xy("speed", "distance")


# Wrong standard errors, from SSE, Sxx and n
STDERR_SLIPS: list[tuple[str, Callable[[float, float, int], Any], str]] = [
    (
        "divided by n",
        lambda sse, sxx, n: np.sqrt(sse / n / sxx),
        "You divided SSE by $n$. How many degrees of freedom does a fitted line leave?",
    ),
    (
        "divided by n − 1",
        lambda sse, sxx, n: np.sqrt(sse / (n - 1) / sxx),
        "Dividing by $n - 1$ allows for fitting one number, a mean. How many does a line fit?",
    ),
    (
        "no square root",
        lambda sse, sxx, n: sse / (n - 2) / sxx,
        "You have $s^2/S_{xx}$, which is in squared units. What turns it into a standard error?",
    ),
    (
        "s squared for s",
        lambda sse, sxx, n: sse / (n - 2) / np.sqrt(sxx),
        "SSE over $n - 2$ is $s^2$. What does the standard error need on top?",
    ),
    (
        "root of Sxx lost",
        lambda sse, sxx, n: np.sqrt(sse / (n - 2)) / sxx,
        "Your $s$ is right, and you divided it by $S_{xx}$ itself, which is in squared units of "
        "$x$. A slope's standard error is in units of $y$ per unit of $x$. What is missing?",
    ),
    (
        "s for the standard error",
        lambda sse, sxx, n: np.sqrt(sse / (n - 2)),
        "You stopped at $s$, the scatter of the points. How does the spread of $x$ come in?",
    ),
    (
        "standard error of a mean",
        lambda sse, sxx, n: np.sqrt(sse / (n - 2) / n),
        r"Dividing $s$ by $\sqrt{n}$ suits a mean. A slope depends on where the points are, as "
        "well as on how many there are.",
    ),
]


def stderr_task(sse: float, sxx: float, n: int) -> Value:
    """The slope's standard error, from a fit's sums."""
    return Value(
        Steps(
            """
            s = sqrt(SSE / (n - 2))
            standard_error = s / sqrt(Sxx)
            """,
            SSE=sse,
            Sxx=sxx,
            n=n,
        ),
        [Mistake(name, slip(sse, sxx, n), reply) for name, slip, reply in STDERR_SLIPS],
    )


def multiplier_slips(stderr: float, t: float) -> list[tuple[str, float, str]]:
    """Wrong reaches for a 95% range, each from the right standard error."""
    return [
        (
            "multiplier left out",
            stderr,
            "You went one standard error each way, which misses about a third of the time. How "
            "many make 95%?",
        ),
        (
            "multiplier for a large sample",
            2 * stderr,
            "Two standard errors suit a large sample. With so few points $s$ is itself unsure: "
            "which multiplier allows for that?",
        ),
        (
            "the bell curve's multiplier",
            1.96 * stderr,
            "1.96 takes the noise as known, and $s$ only estimates it. Which multiplier allows "
            "for that?",
        ),
        (
            "margin halved",
            t * stderr / 2,
            "You shared the margin between the two sides. Each side gets the whole of it.",
        ),
        ("high before low", -t * stderr, "Which of your two numbers is the lower?"),
    ]


def range_task(steps: Steps, slips: list[tuple[str, float, str]]) -> Value:
    centre, sides = np.mean(steps.answer), np.array([-1, 1])
    return Value(
        steps,
        [Mistake(name, centre + sides * wrong, reply) for name, wrong, reply in slips],
    )


def slope_interval_task(slope: float, sse: float, sxx: float, n: int, t: float) -> Value:
    """The slope's interval, from a fit's sums and the multiplier."""
    slips = [(name, t * slip(sse, sxx, n), reply) for name, slip, reply in STDERR_SLIPS]
    steps = Steps(
        """
        s = sqrt(SSE / (n - 2))
        standard_error = s / sqrt(Sxx)
        margin = t * standard_error
        interval = slope - margin, slope + margin
        """,
        slope=slope,
        SSE=sse,
        Sxx=sxx,
        n=n,
        t=t,
    )
    return range_task(steps, slips + multiplier_slips(steps.values["standard_error"], t))


lesson.add_exercise(
    "slope_interval",
    "A range for a slope",
    slope_interval_task(slope=1.5, sse=16, sxx=25, n=6, t=2.78),
    hints=[
        "There are three steps: $s$, then the standard error, then $t$ of those each way.",
        r"$s = \sqrt{16/4}$, and the standard error is $s/\sqrt{25}$.",
    ],
    working=r"$s = 2$ cm, so the standard error is $2/5 = 0.4$, and the margin is "
    r"$2.78 \times 0.4 = 1.11$ cm per hour of light.",
    code="interval = (1.5 - 2.78 * 0.4, 1.5 + 2.78 * 0.4)",
    takeaway="Zero is outside the range, but its top is nearly seven times its bottom.",
    core=True,
)

lesson.add_exercise(
    "what_the_interval_says",
    "What does the interval say?",
    Choice(
        "B",
        {
            "A": "The interval is about one number, the slope of the true line. It shrinks "
            "as plots are added. Would a range for single plots do that?",
            "B": "The true slope stays put, and the interval moves from season to season. "
            "The 95% is the method's record.",
            "C": "This interval is centred on one season's slope, which may itself be well off. "
            "If this season was a lucky one, where will the other seasons' slopes pile up?",
            "D": "The share of variation explained is $R^2$, here 76%. The 95% was our own "
            "choice, made before seeing any data. What did the figure count?",
        },
        words={
            "A": "On 95% of plots, one more kilogram of nitrogen adds an amount in this range",
            "B": "In 95% of seasons, an interval made in this way holds the true slope",
            "C": "In 95% of seasons, the fitted slope will land in this very range",
            "D": "Slopes in this range explain 95% of the variation in yield",
        },
    ),
    hints=[
        "From season to season, what stays fixed and what changes?",
        "Look at the figure of intervals. What was true of about 95% of them?",
    ],
    working="Each season gives its own interval, and about 95% of those hold the one true slope. "
    "We cannot know whether ours is among them.",
    code='meaning = "B"',
    core=True,
)

# The bootstrap

few_x, few_y = np.array([1.0, 2, 4, 5, 8]), np.array([2.0, 7, 3, 9, 10])
drawn = np.array([1, 4, 1, 2, 1])


def one_resample_task(x: Vector, y: Vector, drawn: NDArray[np.int_]) -> Value:
    """The slope of the resample made of the rows `drawn`."""
    return Value(
        Steps(
            "slope = fit_line(drawn_x, drawn_y).slope",
            drawn_x=x[drawn],
            drawn_y=y[drawn],
            positions=drawn,
        ),
        [
            Mistake(
                "repeats dropped",
                lsq.fit_line(x[np.unique(drawn)], y[np.unique(drawn)]).slope,
                "You used each drawn point once. How often should a point count if it was drawn "
                "more than once?",
            ),
            Mistake(
                "only y resampled",
                lsq.fit_line(x, y[drawn]).slope,
                "You resampled $y$ and left $x$ as it was, which pairs values that were never "
                "measured together. What is drawn from the bag?",
            ),
            Mistake(
                "only x resampled",
                lsq.fit_line(x[drawn], y).slope,
                "You resampled $x$ and left $y$ as it was, which pairs values that were never "
                "measured together. What is drawn from the bag?",
            ),
            Mistake(
                "not resampled",
                lsq.fit_line(x, y).slope,
                "That is the slope of the original points. Where do the drawn rows come in?",
            ),
            Mistake(
                "counted from 1",
                lsq.fit_line(x[drawn - 1], y[drawn - 1]).slope,
                "You counted the rows from 1. Which point is number 0?",
            ),
            Mistake(
                "positions for x",
                lsq.fit_line(drawn, y).slope,
                "You used the positions themselves as $x$. They say which points to take, from "
                "both arrays.",
            ),
        ],
    )


lesson.add_exercise(
    "one_resample",
    "One resample",
    one_resample_task(few_x, few_y, drawn),
    hints=[
        "Write out the five points of the resample. Some are the same.",
        "`few_x[drawn]` picks the drawn $x$ values, repeats and all. Each keeps its own $y$.",
    ],
    working="The resample is (2, 7) three times, (8, 10) and (4, 3). Fit a line to those five.",
    code="resampled_slope = lsq.fit_line(few_x[drawn], few_y[drawn]).slope",
    takeaway="Five points make a poor stand-in for the world, and their resamples swing wildly. "
    "The bootstrap needs a few dozen.",
    core=True,
)

# Two bands

lesson.add_derivation(
    "miss_of_the_height",
    Derivation(
        [
            Step(
                "yhat_star = y_bar + beta1_hat*(x_star - x_bar)",
                "The best line goes through the point of means.",
            ),
            Step(
                "= beta0 + beta1*x_bar + eps_bar + (beta1 + Sum(w_i*eps_i))*(x_star - x_bar)",
                r"Write $\bar{y}$ as the model's average, and $\hat{\beta}_1$ as the true slope "
                "plus its miss.",
            ),
            Step(
                "yhat_star - (beta0 + beta1*x_star) = eps_bar + (x_star - x_bar)*Sum(w_i*eps_i)",
                "Take away the true line's height. The line misses by a lift and a tilt.",
            ),
            Step(
                "= Sum((1/n + (x_star - x_bar)*w_i)*eps_i)",
                r"Write $\bar{\varepsilon}$ as $\sum \frac{1}{n} \varepsilon_i$, and join the "
                "sums. Here is another weighted sum of the errors. Call its weights $a_i$.",
            ),
            Step(
                "Sum(a_i**2) = Sum(1/n**2) + 2*(x_star - x_bar)/n*Sum(w_i)"
                " + (x_star - x_bar)**2*Sum(w_i**2)",
                "The rule of squares needs their squares. Multiply out, and split the sum.",
            ),
            Step(
                "= 1/n + (x_star - x_bar)**2/Sxx",
                "The first sum has $n$ equal terms, the second is 0, and the third is $1/S_{xx}$.",
            ),
        ],
        MODEL,
    ),
)

nitrogen, harvest = lsq.load("potatoes").xy("nitrogen", "yield")
farm = lsq.fit_line(nitrogen, harvest)


def new_point_task(
    x: float, predicted: float, *, mean: float, sxx: float, n: int, s: float, t: float
) -> Value:
    """The 95% range for one new point at x, from a fit's sums and the multiplier."""
    steps = Steps(
        """
        h = 1 / n + (x - mean_of_x) ** 2 / Sxx
        margin = t * s * sqrt(1 + h)
        interval = prediction - margin, prediction + margin
        """,
        x=x,
        prediction=predicted,
        mean_of_x=mean,
        Sxx=sxx,
        n=n,
        s=s,
        t=t,
    )
    h = steps.values["h"]
    stderr = s * np.sqrt(1 + h)
    slips = [
        (
            "band for the line",
            t * s * np.sqrt(h),
            "That range is for the *average* of all cases with this $x$. What else does one "
            "particular case bring with it?",
        ),
        (
            "line taken as exact",
            t * s,
            "You allowed for the new point's own error, and took the fitted line to be exact. "
            f"How far may the line itself be out at $x = {x:g}$?",
        ),
        (
            "no square root",
            t * s * (1 + h),
            "Squares of misses add, and a range needs the miss itself. What is missing round "
            "$1 + h_*$?",
        ),
        (
            "slope's standard error for s",
            t * stderr / np.sqrt(sxx),
            "You used the slope's standard error, which is in units of $y$ per unit of $x$. Which "
            "number measures the scatter of the points?",
        ),
        (
            "standard deviations added",
            t * s * (1 + np.sqrt(h)),
            "You added the sizes of the two misses. Independent misses partly cancel. What stands "
            "under the one root?",
        ),
        (
            "not centred",
            t * s * np.sqrt(1 + 1 / n + x**2 / sxx),
            "You measured $x$ from 0. About which place does the line pivot?",
        ),
    ]
    return range_task(steps, slips + multiplier_slips(stderr, t))


lesson.add_exercise(
    "one_new_plot",
    "One new plot",
    new_point_task(
        22,
        farm(22),
        mean=nitrogen.mean(),
        sxx=lsq.centred_sums(nitrogen, harvest).sxx,
        n=farm.n,
        s=farm.residual_sd,
        t=lsq.t_multiplier(farm.n - 2),
    ),
    hints=[
        "The question is about one plot. Which of the two bands is that?",
        r"Find $h_*$ first. The farm has $n = 12$, $\bar{x} = 16.17$, $S_{xx} = 857.7$ and "
        "$t = 2.228$.",
    ],
    working=r"One new plot needs the wider band, $\hat{y}_* \pm t\,s\sqrt{1 + h_*}$.",
    code="""
    h = 1 / len(x) + (22 - x.mean()) ** 2 / ((x - x.mean()) ** 2).sum()
    reach = lsq.t_multiplier(len(x) - 2) * fit.residual_sd * np.sqrt(1 + h)
    yield_range = [fit(22) - reach, fit(22) + reach]""",
    takeaway="The line says 2.7 t, but a careful farmer would promise only about "
    "1.8 t. The band for the line, a third as wide, would have been a rash guide. "
    "From now on, `fit.prediction_interval(22)` will do this for you.",
    core=True,
)

# Assumptions

lesson.add_exercise(
    "which_assumption_fails",
    "Which tool can you trust?",
    Choice(
        "D",
        {
            "A": "A large $n$ makes up for errors that are not bell-shaped. Does it make 600 "
            "readings from six plants into 600 separate pieces of luck?",
            "B": "Resampling rows copes with uneven noise. But it draws each row separately, as "
            "if no row were related to another. Is that so here?",
            "C": "That band is for one new reading, not for the slope, and it leans on more "
            "assumptions than any other tool in the table.",
            "D": "Each plant's own vigour is in all of its readings, so the errors are not "
            "independent. There are six pieces of evidence about light, not 600.",
        },
        words={
            "A": "Trust it, since n is large",
            "B": "Bootstrap the 600 rows instead",
            "C": "Use the band for a new point instead",
            "D": "Average each plant's leaves, and fit those means, with n = 6",
        },
    ),
    hints=[
        "Suppose one plant is sickly. How many of the 600 errors does that push down?",
        "Find the assumption that fails, and read along its row of the table.",
    ],
    working="Readings from one plant share its luck. The formula and the bootstrap both assume "
    "independent rows, so both would be far too sure. Fit the six plants' means.",
    code='advice = "D"',
    core=True,
)

# Going further

lesson.add_exercise(
    "write_slope_stderr",
    "Write the standard error",
    Function(
        lambda x, y: lsq.fit_line(x, y).slope_stderr,
        [([1, 2, 4, 5], [2, 6, 3, 9]), ([-3, 0, 1, 4, 9], [7, 8, 2, 3, -4]), (speed, distance)],
        [
            *(Mistake(name, from_sums(slip), reply) for name, slip, reply in STDERR_SLIPS),
            Mistake(
                "the farm's n",
                from_sums(lambda sse, sxx, n: np.sqrt(sse / 10 / sxx)),
                "You divided by 10, which suits the farm's twelve plots alone. How can the "
                "function find out how many points it was given?",
            ),
            Mistake(
                "not centred",
                lambda x, y: lsq.fit_line(x, y).residual_sd / np.sqrt(x @ x),
                "You squared the $x$ values themselves. From where does $S_{xx}$ measure them?",
            ),
        ],
        may_use="fit_line sse residuals centred_sums",
    ),
    hints=[
        "Follow the boxed formulas: SSE, then $s$, then $S_{xx}$. Give each its own line.",
        "SSE is `lsq.fit_line(x, y).sse`, and $S_{xx}$ is the sum of squares of `x - x.mean()`. "
        "`np.sqrt` takes a square root, and `len(x) - 2` needs brackets round it.",
    ],
    working=r"Find $s = \sqrt{\mathrm{SSE}/(n - 2)}$, and divide it by $\sqrt{S_{xx}}$.",
    code="""
    def slope_stderr(x, y):
        s = np.sqrt(lsq.fit_line(x, y).sse / (len(x) - 2))
        return s / np.sqrt(((x - x.mean()) ** 2).sum())""",
    takeaway="One sample has told you how much other samples would disagree with it.",
)


lesson.add_exercise(
    "slope_miss",
    "By how much does the slope miss?",
    Expression(
        "Sum(w_i*eps_i)",
        "Sum w_i eps_i beta0 beta1",
        [
            Mistake(
                "true slope not subtracted",
                "beta1 + Sum(w_i*eps_i)",
                "That is the fitted slope itself. The question asks how far it is from the truth.",
            ),
            Mistake(
                "true slope subtracted twice",
                "Sum(w_i*eps_i) - beta1",
                r"You took $\beta_1$ away, but lost the one that the model brings in. What does "
                r"step 6 make of $\sum w_i \beta_1 x_i$?",
            ),
            Mistake(
                "weights dropped",
                "Sum(eps_i)",
                "You gave every error the same say. What multiplies each $y_i$ in step 4, and so "
                "every part of it?",
            ),
            Mistake(
                "weights taken to add to 1",
                "beta0 + Sum(w_i*eps_i)",
                "The true intercept is still there. Look at step 3: what do these weights add to?",
            ),
            Mistake(
                "errors taken to cancel",
                "0",
                "That would make every season's slope exact, and the histogram says otherwise. "
                "The errors average zero over many seasons, but need not cancel in one.",
            ),
            Mistake(
                "truth minus estimate",
                "-Sum(w_i*eps_i)",
                "The sign is flipped. The question takes the true slope from the fitted one.",
            ),
        ],
        notation=MODEL,
    ),
    hints=[
        r"Start from step 4, and put $\beta_0 + \beta_1 x_i + \varepsilon_i$ in place of $y_i$.",
        r"Split the result into three sums. $\beta_0$ and $\beta_1$ come out in front of theirs, "
        "and steps 3 and 6 say what is left.",
    ],
    working=r"$\hat\beta_1 = \beta_0 \sum w_i + \beta_1 \sum w_i x_i + \sum w_i \varepsilon_i$. "
    r"The first sum is 0 and the second is 1. Take $\beta_1$ from both sides.",
    code='miss = "sum(w_i eps_i)"',
    takeaway=r"At its shortest it is $\sum w_i \varepsilon_i$, and the true line has dropped out. "
    "How far you miss does not depend on what you aim at.",
)


lesson.add_exercise(
    "squared_weights",
    "Add up the squared weights",
    Expression(
        "1/Sxx",
        "Sxx n",
        [
            Mistake(
                "bottom not squared",
                "1",
                "You squared the top of each weight. What happens to the bottom of a fraction "
                "when the fraction is squared?",
            ),
            Mistake(
                "summed before squaring",
                "0",
                "The weights themselves add to zero. Their squares cannot cancel.",
            ),
            Mistake(
                "top lost",
                "1/Sxx**2",
                "That is the factor that comes out of the sum. What does the rest add up to?",
            ),
            Mistake(
                "top counted n times",
                "n/Sxx",
                r"$S_{xx}$ is already a sum over all the points, so it needs no factor of $n$.",
            ),
            Mistake(
                "mean for sum",
                "1/(n*Sxx)",
                "That is the average squared weight. The rule needs all of them together.",
            ),
        ],
        notation=MODEL,
    ),
    hints=[
        "Square the top and the bottom of $w_i$. The bottom is the same for every point.",
        r"You know a name for $\sum (x_i - \bar{x})^2$.",
    ],
    working=r"$\sum w_i^2 = \sum (x_i - \bar{x})^2 / S_{xx}^2 = S_{xx}/S_{xx}^2$.",
    code='total = "1/Sxx"',
    takeaway="The more spread out the $x$ values, the less any one error can tilt the line.",
)
