"""Lesson 08: ways in which a correctly fitted line gives the wrong idea."""

import base64
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from IPython.display import HTML

import lsq_course as lsq
from lsq_course.maths import Line, Vector
from lsq_course.maths._display import escaped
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
    draws_line,
)

if TYPE_CHECKING:
    from lsq_course.figures.still import StillFigure

lesson = Lesson(8)


def covered(figure: "StillFigure", summary: str) -> HTML:
    """A picture that settles a prediction. It stays shut until clicked, even after Run All."""
    source = f"data:image/png;base64,{base64.b64encode(figure.png()).decode()}"
    image = f'<img width="720" alt="{escaped(figure.description)}" src="{source}">'
    page = f"<details><summary>{escaped(summary)}</summary>{image}</details>"
    return HTML(page)


notation = NOTATION.extended(
    x_star=Letter("x_*"),
    yhat_star=Letter(r"\hat{y}_*", "beta0_hat + beta1_hat*x_star"),
    h_i=Letter("h_i", "1/n + (x_i - x_bar)**2/Sxx"),
    s_x=Letter(r"\mathrm{SD}_x", "sqrt(Sxx/n)"),
    s_y=Letter(r"\mathrm{SD}_y", "sqrt(Syy/n)"),
    back_slope=Letter(r"\hat{\alpha}_1", "Sxy/Syy"),
)

# Leverage and influence

lesson.add_derivation(
    "pull_of_each_point",
    Derivation(
        [
            Step("beta1_hat = Sum((x_i - x_bar)*(y_i - y_bar))/Sxx", "Lesson 05's slope."),
            Step(
                "= (Sum((x_i - x_bar)*y_i) - y_bar*Sum(x_i - x_bar))/Sxx",
                r"Multiply out the second bracket. $\bar{y}$ is the same for every point.",
            ),
            Step(
                "= Sum((x_i - x_bar)/Sxx*y_i)",
                "Deviations add up to zero. So the slope is a sum of the $y_i$, each times a "
                r"weight, and a point at $\bar{x}$ has weight zero.",
            ),
            Step(
                "yhat_star = y_bar + beta1_hat*(x_star - x_bar)",
                "The best line goes through the point of means. This is its height at $x_*$.",
            ),
            Step(
                "= Sum(1/n*y_i) + (x_star - x_bar)*Sum((x_i - x_bar)/Sxx*y_i)",
                "Write the mean as a sum, and use step 3 for the slope.",
            ),
            Step(
                "= Sum((1/n + (x_star - x_bar)*(x_i - x_bar)/Sxx)*y_i)",
                "Join the sums. The bracket is how far the line rises at $x_*$ when $y_i$ rises "
                "by 1.",
            ),
        ],
        notation,
    ),
)


# Each wrong formula takes the place x, its distance d from the mean, n and Sxx.
LEVERAGE_SLIPS: list[tuple[str, Callable[[Any, Any, int, float], Any], str]] = [
    (
        "the mean's part left out",
        lambda x, d, n, sxx: d**2 / sxx,
        r"That would give a point at $\bar{x}$ no pull at all. Such a point cannot tilt the line, "
        "but it can still lift it. By how much?",
    ),
    (
        "not centred",
        lambda x, d, n, sxx: 1 / n + x**2 / (sxx + n * (x - d) ** 2),
        "You measured every distance from zero. About which point does the line pivot?",
    ),
    (
        "top not centred",
        lambda x, d, n, sxx: 1 / n + x**2 / sxx,
        "You measured the point's lever from zero. About which point does the line pivot?",
    ),
    (
        "distance not squared",
        lambda x, d, n, sxx: 1 / n + d / sxx,
        "You have the distance from the mean once. It sets how much the point tilts the line, "
        "and also how far that tilt moves the line at the point. How many factors is that?",
    ),
    (
        "Sxx not centred",
        lambda x, d, n, sxx: 1 / n + d**2 / (sxx + n * (x - d) ** 2),
        r"You divided by $\sum x_i^2$. What is taken from each $x_i$ in $S_{xx}$?",
    ),
    (
        "both terms divided",
        lambda x, d, n, sxx: (1 / n + d**2) / sxx,
        "You divided both terms by $S_{xx}$. Which of them comes from the slope?",
    ),
    (
        "variance for Sxx",
        lambda x, d, n, sxx: 1 / n + n * d**2 / sxx,
        "You divided by the mean of the squared distances. Is $S_{xx}$ a mean?",
    ),
]


def leverage_task(x: float, mean: float, n: int, sxx: float) -> Value:
    """One point's leverage, from a fit's sums."""
    return Value(
        Steps(
            "leverage = 1 / n + (x - mean_of_x) ** 2 / Sxx",
            x=x,
            mean_of_x=mean,
            n=n,
            Sxx=sxx,
        ),
        [Mistake(name, slip(x, x - mean, n, sxx), reply) for name, slip, reply in LEVERAGE_SLIPS],
    )


def at_every_point(formula: Callable[[Any, Any, int, float], Any]) -> Callable[[Vector], Any]:
    return lambda x: formula(x, x - x.mean(), len(x), len(x) * x.var())


lesson.add_exercise(
    "write_leverages",
    "Every point's leverage",
    Function(
        lambda x: lsq.leverage(x),
        [([1, 2, 6],), ([3, 4, 4, 7, 9, 21],), ([-5, 0.5, 2, 3, 8, 8, 11, 12],)],
        [
            *(Mistake(name, at_every_point(slip), reply) for name, slip, reply in LEVERAGE_SLIPS),
            Mistake(
                "the farm's n",
                at_every_point(lambda x, d, n, sxx: 1 / 12 + d**2 / sxx),
                "Your $n$ is 12, which suits the farm alone. How can the function find out how "
                "many points it was given?",
            ),
            Mistake(
                "leverages added up",
                lambda x: lsq.leverage(x).sum(),
                "You added the leverages up. The sum in step 6 makes the line's height; each "
                "point's leverage comes from its own bracket alone.",
            ),
        ],
    ),
    hints=[
        "Take the bracket in step 6, and put $x_i$ in place of $x_*$.",
        "With `d = x - x.mean()`, the array `d**2` holds every squared distance, and $S_{xx}$ is "
        "its sum. `len(x)` is $n$.",
    ],
    working=r"With $x_* = x_i$, the bracket in step 6 is $1/n + (x_i - \bar{x})^2 / S_{xx}$.",
    code="""
        def leverages(x):
            d = x - x.mean()
            return 1 / len(x) + d**2 / (d**2).sum()
    """,
    takeaway="Your function never saw `y`. Leverage is settled before anything is measured.",
    core=True,
)

lesson.add_derivation(
    "total_leverage",
    Derivation(
        [
            Step(
                "Sum(h_i) = Sum(1/n) + Sum((x_i - x_bar)**2)/Sxx",
                "Add up each part of the leverage over all the points.",
            ),
            Step("= n/n + Sxx/Sxx = 2", "The second sum is the definition of $S_{xx}$."),
        ],
        notation,
    ),
)


# Residual plots

rng = np.random.default_rng(26)
places = np.linspace(1, 10, 60)
noise = rng.normal(size=(4, len(places)))
mysteries = {
    "A": (places, 2 * places + 0.4 * places * noise[0]),
    "B": (places, 2 * places + noise[1] + 8 * (np.arange(len(places)) == 33)),
    "C": (places, 2 * places + 0.3 * (places - 5) ** 2 + noise[2]),
    "D": (places, 2 * places + 2.5 * noise[3]),
}

lesson.add_exercise(
    "healthy_residuals",
    "Read four residual plots",
    Choice(
        "D",
        {
            "A": "Cover the right half of A, and then the left half. A line may be the right "
            "shape here, but would a prediction be as good at both ends?",
            "B": "Most of B's residuals are small. Does one story cover every one of its points?",
            "C": "Follow C from left to right. If someone told you x, could you guess the sign "
            "of the residual?",
            "D": "D's scatter is wide, but it has no pattern, so the line has taken all that x "
            "has to offer. A is a fan, B has an outlier, and C is a curve.",
        },
    ),
    hints=[
        "Look for pattern. The size of the residuals is a different question.",
        "Rule out a bend, a change in the band's width, and a point far from the rest.",
    ],
    working="A widens to the right, B has one point far above the rest, and C bends. D is a level "
    "band of even width.",
    code='healthy = "D"',
    core=True,
)

# Extrapolation

year, co2 = lsq.load("co2").xy("year", "co2")


def forecast_miss_task(x: Vector, y: Vector, cutoff: float, *more: Mistake) -> Value:
    """The last point's residual, from the line fitted to the points before the cut-off."""
    early = x < cutoff
    line = lsq.fit_line(x[early], y[early])
    return Value(
        Steps(
            """
            early_line = fit_line(early_x, early_y)
            forecast = early_line(last_x)
            residual = last_y - forecast
            """,
            early_x=x[early],
            early_y=y[early],
            last_x=x[-1],
            last_y=y[-1],
            last_early_x=x[early][-1],
            last_early_y=y[early][-1],
        ),
        [
            Mistake(
                "predicted minus observed",
                line(x[-1]) - y[-1],
                "The size is right and the sign is flipped. Was the measurement above the "
                "forecast, or below it?",
            ),
            Mistake(
                "fitted on every row",
                y[-1] - lsq.fit_line(x, y)(x[-1]),
                "Your line was fitted to every row, so it had seen the future. Which rows were "
                f"known before {cutoff:g}?",
            ),
            Mistake(
                "forecast for miss",
                line(x[-1]),
                "That is the forecast itself. How far is it from what was measured?",
            ),
            Mistake(
                "forecast for the cut-off",
                y[-1] - line(cutoff),
                f"You asked the line about {cutoff:g}, the cut-off. Which row is to be forecast?",
            ),
            Mistake(
                "fitted on the later rows",
                y[-1] - lsq.fit_line(x[~early], y[~early])(x[-1]),
                f"You fitted the rows from {cutoff:g} on. Which side of the cut-off was known?",
            ),
            Mistake(
                "last early point",
                y[early][-1] - line(x[early][-1]),
                "That is the residual of the last point that was fitted. The question is about "
                "the last point of all.",
            ),
            *more,
        ],
    )


def co2_miss(cutoff: float, at: float) -> float:
    return float(co2[-1] - lsq.fit_line(year[year < cutoff], co2[year < cutoff])(at))


lesson.add_exercise(
    "forecast_miss",
    "A forecast made in 1975",
    forecast_miss_task(
        year,
        co2,
        1975,
        Mistake(
            "forecast for the start of 2001",
            co2_miss(1975, at=2001),
            "You asked the line about the start of 2001. Print `year[-1]`: the last month is "
            "later than that.",
        ),
        Mistake(
            "cut at 1960",
            co2_miss(1960, at=year[-1]),
            "You kept the example's cut-off, 1960. In which year is this forecast made?",
        ),
    ),
    hints=[
        "`early = year < 1975` marks the rows to use. Select them from both arrays.",
        "Call the fitted line on `year[-1]`, and compare the result with `co2[-1]`.",
    ],
    working="Fit the early rows, predict the last month, and take observed minus predicted.",
    code="""
        early = year < 1975
        early_line = lsq.fit_line(year[early], co2[early])
        miss = co2[-1] - early_line(year[-1])
    """,
    takeaway="The miss is about eight times the typical residual in the years that were fitted.",
    core=True,
)

# Regression to the mean, and the two lines

lesson.add_derivation(
    "towards_the_mean",
    Derivation(
        [
            Step(
                "beta1_hat = Sxy/Sxx = Sxy/sqrt(Sxx*Syy)*(sqrt(Syy)/sqrt(Sxx))",
                r"Multiply top and bottom by $\sqrt{S_{yy}}$, and split $S_{xx}$ into two roots.",
            ),
            Step(
                "= r*(s_y/s_x)",
                r"The first fraction is $r$. In the second, divide top and bottom by $\sqrt{n}$.",
            ),
            Step(
                "yhat_star - y_bar = beta1_hat*(x_star - x_bar) = r*(s_y/s_x)*(x_star - x_bar)",
                "Put that slope into the line through the point of means.",
            ),
            Step(
                "(yhat_star - y_bar)/s_y = r*((x_star - x_bar)/s_x)", r"Divide by $\mathrm{SD}_y$."
            ),
        ],
        notation,
        sizes=(2, 3),
    ),
)

parent, child = lsq.load("galton").xy("parent", "child")


def turned_round_task(above: float, mean: float, back: Line, forward_slope: float) -> Value:
    """How far above its mean x is predicted to be, when y is `above` its own `mean`.

    `back` predicts x from y, and `forward_slope` is that of y on x.
    """
    return Value(
        Steps(
            """
            prediction = line_for_x(mean_of_y + distance)
            answer = prediction - mean_of_x
            """,
            line_for_x=back,
            distance=above,
            mean_of_y=mean,
            mean_of_x=back(mean),
        ),
        [
            Mistake(
                "line solved for x",
                above / forward_slope,
                "You ran the other line backwards, which makes the prediction more extreme than "
                "what you know. That line made the misses in $y$ small. Whose matter now?",
            ),
            Mistake(
                "x and y swapped",
                forward_slope * above,
                "You used the slope that predicts $y$ from $x$. Which of the two do you know this "
                "time, and which are you predicting?",
            ),
            Mistake(
                "r for the slope",
                np.sqrt(forward_slope * back.slope) * above,
                "You used $r$ as the slope. That works in standard deviations, and the question "
                "is in the data's own units.",
            ),
            Mistake(
                "prediction for difference",
                back(mean + above),
                "That is the prediction itself. How far is it above its mean?",
            ),
            Mistake(
                "no regression",
                above,
                "That passes on the whole of the difference. Part of it is luck, which the other "
                "measurement need not share. Which line would say how much?",
            ),
            Mistake(
                "slope alone",
                back.slope,
                f"That is the right slope: the answer for 1 above the mean. What about {above:g}?",
            ),
            Mistake(
                "difference used as a value",
                back(above),
                f"Your line is right, but you asked it about {above:g} itself, and not about "
                f"{above:g} above the mean.",
            ),
            Mistake(
                "divided by r",
                above / np.sqrt(forward_slope * back.slope),
                "You divided by $r$, which makes the prediction more extreme than what you "
                "know. Which line predicts in this direction?",
            ),
        ],
        digits=2,
    )


lesson.add_exercise(
    "parents_of_tall_children",
    "From the child back to the parents",
    turned_round_task(
        5, child.mean(), lsq.fit_line(child, parent), lsq.fit_line(parent, child).slope
    ),
    hints=[
        "Least squares makes the misses small in whatever it predicts. What did the line with "
        "the slope of 0.646 predict, and what are you predicting now?",
        "Fit a new line: `lsq.fit_line` takes what you know first, and what you want second. It "
        "passes through the point of means, so its slope is all you need.",
    ],
    working="Predicting the parents is a new least-squares problem, with the child's height as x.",
    code="inches_above = 5 * lsq.fit_line(child, parent).slope",
    takeaway="Tall parents have less tall children, and tall children have less tall parents. "
    "Regression to the mean runs both ways, so it is not something that parents do to children.",
    core=True,
)

lesson.add_derivation(
    "two_slopes",
    Derivation(
        [
            Step("back_slope = Sxy/Syy", "Swap x and y in the slope. $S_{xy}$ is unchanged."),
            Step(
                "beta1_hat*back_slope = Sxy/Sxx*(Sxy/Syy) = Sxy**2/(Sxx*Syy)",
                "Multiply the two slopes.",
            ),
            Step("= r**2", "Square the definition of $r$, and compare."),
        ],
        notation,
    ),
)

# A slope is not a cause

lesson.add_exercise(
    "did_the_tutoring_work",
    "Did the tutoring work?",
    Choice(
        "C",
        {
            "A": "They did improve. But they were picked for a low score, and part of a low "
            "score is a bad day. What would you predict for them with no tutoring at all?",
            "B": "Some rise was to be expected without tutoring. Does that show that tutoring "
            "added nothing to it?",
            "C": "The lowest scorers would have moved towards the mean anyway. A coin toss makes "
            "two groups that differ in the tutoring and otherwise only by chance.",
            "D": "The top scorers were picked for an extreme score too. Which way would you "
            "expect them to move, and what would that do to the comparison?",
        },
        words={
            "A": "Tutoring is worth about 8 marks",
            "B": "Tutoring did nothing, since the rise is regression to the mean",
            "C": "We cannot tell yet. Tutor half of the lowest scorers, picked by tossing a "
            "coin, and compare the halves",
            "D": "We cannot tell yet. Compare their gain with that of the 20 highest scorers, "
            "who had no tutoring",
        },
    ),
    hints=[
        "The two tests are like parents and children: related, with $r$ below 1.",
        "You need to know what the same kind of pupil would have scored without tutoring.",
    ],
    working="Regression to the mean predicts a rise for the lowest scorers, tutored or not. Only "
    "a group picked in the same way, and left untutored by chance, shows how large that rise is.",
    code='conclusion = "C"',
    core=True,
)

# Going further

nitrogen, harvest = lsq.load("potatoes").xy("nitrogen", "yield")
farm = lsq.fit_line(nitrogen, harvest)


def slope_kept(point: Any) -> float:
    """The farm's slope with this extra point, as a fraction of its slope without."""
    x, y = point
    return lsq.fit_line([*nitrogen, x], [*harvest, y]).slope / farm.slope


def stands_out(point: Any) -> bool:
    """Whether this extra point has the largest residual, from the line that it helps to fit."""
    x, y = np.column_stack([(nitrogen, harvest), point])
    return bool(np.abs(lsq.residuals(x, y, lsq.fit_line(x, y))).argmax() == len(nitrogen))


lesson.add_exercise(
    "hide_an_outlier",
    "Hide an outlier",
    Goal(
        "point",
        lambda point: slope_kept(point) <= 0.5 and not stands_out(point),
        [
            Mistake(
                "too little leverage",
                (16.0, 0.0),
                r"Your point is near $\bar{x}$, where it can lift or lower the line but can "
                "hardly tilt it. Where is the lever longer?",
                when=lambda point: abs(point[0] - nitrogen.mean()) < nitrogen.std(),
            ),
            Mistake(
                "leverage without influence",
                (70.0, farm(70.0)),
                "Your point is close to where the line would go without it, so whatever its "
                "leverage, it has nothing to pull for.",
                when=lambda point: abs(point[1] - farm(point[0])) < farm.residual_sd,
            ),
            Mistake(
                "largest residual",
                (40.0, 0.0),
                "The slope has halved, but your point has the largest residual, so a residual "
                "plot would give it away. Where would the line follow it more closely?",
                when=lambda point: slope_kept(point) <= 0.5,
            ),
        ],
        lambda point: (
            f"The slope is {slope_kept(point):.0%} of what it was, and the goal is 50% or less. "
            "Which way must your point pull to flatten the line?"
        ),
    ),
    hints=[
        "The higher a point's leverage, the closer the line comes to it.",
        "Go as far to the right as you can, then down until the slope has halved.",
    ],
    working="At 80 kg the leverage is above 0.8, so the line covers more than four fifths of the "
    "distance to your point. Little is left to show as a residual.",
    code="lever.point = (80, 3.5)",
    takeaway="The point that does the most harm need not have the largest residual. Look at "
    "leverage as well.",
)

x3, y3 = lsq.load("anscombe").xy("x3", "y3")
third = lsq.fit_line(x3, y3)


def fit_without(row: int | np.intp) -> lsq.Line:
    return lsq.fit_line(np.delete(x3, row), np.delete(y3, row))


without_outlier = fit_without(y3.argmax())

lesson.add_exercise(
    "leave_one_out",
    "Leave one point out",
    Value(
        Steps(
            "line = fit_line(other_x, other_y)",
            other_x=np.delete(x3, y3.argmax()),
            other_y=np.delete(y3, y3.argmax()),
        ),
        [
            Mistake(
                "nothing left out",
                third,
                "That is the line through all eleven points. `np.delete` returns a new array, and "
                "leaves the old one as it was. Which arrays did you fit?",
            ),
            Mistake(
                "largest x left out",
                fit_without(x3.argmax()),
                "You left out the point with the largest x. It has high leverage, but is it the "
                "one that disagrees with the rest?",
            ),
            Mistake(
                "counted from 1",
                fit_without(y3.argmax() + 1),
                "You left out the row after the outlier. What position has an array's first entry?",
            ),
            Mistake(
                "counted along the plot",
                fit_without(len(x3) - 2),
                "The outlier is last but one in the plot, but the rows are in another order. "
                "Where in `y3` is it?",
            ),
            Mistake(
                "x and y swapped",
                lsq.fit_line(np.delete(y3, y3.argmax()), np.delete(x3, y3.argmax())),
                "You left out the right point, then predicted x from y. Which array goes first?",
            ),
            Mistake(
                "slope and intercept swapped",
                (without_outlier.intercept, without_outlier.slope),
                "You have the two numbers in the wrong order. A line is its slope, then its "
                "intercept.",
            ),
        ],
    ),
    hints=[
        "The outlier has the largest `y3`, and `y3.argmax()` gives its position.",
        "Delete that position from both `x3` and `y3`, and hand the results to `lsq.fit_line`.",
    ],
    working="Find the outlier's row, delete it from both arrays, and fit what remains.",
    code="""
        row = y3.argmax()
        line_without = lsq.fit_line(np.delete(x3, row), np.delete(y3, row))
    """,
    takeaway="One point in eleven raised the slope from 0.345 to 0.5. Report both lines, and find "
    "out what happened at that point.",
    sketch=draws_line(x3, y3, "x3", "y3"),
)


lesson.add_exercise(
    "product_of_the_slopes",
    "Multiply the two slopes",
    Expression(
        "r**2",
        "r",
        [
            Mistake(
                "one line, turned round",
                "1",
                "The product would be 1 if each slope were the other's reciprocal, making them "
                "one line. Write both with $S_{xx}$, $S_{xy}$ and $S_{yy}$, and multiply.",
            ),
            Mistake(
                "square root kept",
                "r",
                "$r$ has $S_{xy}$ once on top, and a square root below. Does your product?",
            ),
            Mistake(
                "part left over",
                "1 - r**2",
                "That is zero when the points lie on one line. What would the two slopes "
                "multiply to in that case?",
            ),
        ],
    ),
    hints=[
        "Swapping x and y turns $S_{xx}$ into $S_{yy}$, and leaves $S_{xy}$ as it is.",
        r"Compare the product with $r = S_{xy} / \sqrt{S_{xx} S_{yy}}$.",
    ],
    working=r"$\dfrac{S_{xy}}{S_{xx}} \cdot \dfrac{S_{xy}}{S_{yy}}$ is the square of "
    r"$\dfrac{S_{xy}}{\sqrt{S_{xx} S_{yy}}}$.",
    code='product = "r^2"',
    takeaway=r"For Galton's families, $0.646 \times 0.326 = 0.21$.",
)
