"""Practice for lesson 02."""

import numpy as np
from numpy.random import Generator

from lsq_course.lessons import lesson02 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    equation,
    listed,
    others,
    pick,
    shown,
    squares,
    table,
    term,
    whole,
)
from lsq_course.tutor import Mistake, Steps, Value
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Work out residuals",
    like="three_residuals residual_in_symbols rule_of_thumb",
    hint="Work out each whole prediction, and then take it from the observed value.",
    long=True,
)
def residuals(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line = s.line(rng)
    x, y = s.points(rng, line, 3)
    return Calculation(
        f"{s.opening} {table(x=x, y=y)}What are the three residuals from {equation(line)}?",
        taught.three_residuals_task(x, y, line),
        f"The predictions are {listed(line(x))}. A residual is observed minus predicted.",
        {f"At x = {at:g}": f"{seen:g} - {line(at):g}" for at, seen in zip(x, y, strict=True)},
    )


@skill(
    "Make the residuals add to zero",
    like="balancing_intercept fool_the_sum",
    hint="The residuals add to zero when the line passes through the point of means.",
    long=True,
)
def balance(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    (x, y), slope = s.tidy_points(rng), whole(rng, -3, 3)
    return Calculation(
        f"{s.opening} {table(x=x, y=y)}A line has the slope {shown(slope)}, whether that fits or "
        "not. Which intercept makes its residuals add to zero?",
        taught.balancing_intercept_task(x, y, slope),
        rf"It must pass through the point of means, $({x.mean():g}, {y.mean():g})$, so "
        r"$b = \bar{y} - m\bar{x}$.",
        {"Intercept": f"{y.mean():g} - {term(slope)}*{x.mean():g}"},
    )


@skill(
    "Read a residual",
    like="read_a_residual residual_in_symbols",
    hint="A residual is observed minus predicted, in the units of $y$.",
)
def read_a_residual(rng: Generator) -> Judgement:
    s, e = pick(rng, SETTINGS), whole(rng, -6, 6) * 1.5
    way, other = ("more", "less") if e > 0 else ("less", "more")
    return Judgement(
        f"{s.opening} One {s.item} has the residual {shown(e)}. What does that tell you?",
        f"Its {s.y} is {abs(e):g} {s.y_unit} {way} than the line predicts for it.",
        [
            Mistake(
                "predicted minus observed",
                f"Its {s.y} is {abs(e):g} {s.y_unit} {other} than the line predicts for it.",
                "The sign says the opposite. Which comes first in the subtraction?",
            ),
            Mistake(
                "measured from the mean",
                f"Its {s.y} is {abs(e):g} {s.y_unit} {way} than that of the average {s.item}.",
                rf"That would be $y - \bar{{y}}$. Does a residual allow for the {s.x}?",
            ),
            Mistake(
                "measured sideways",
                f"Its {s.x} is {abs(e):g} {s.x_unit} {way} than the line predicts for it.",
                "The line takes $x$ as given. In which direction are its misses measured?",
            ),
        ],
        rf"$y - \hat{{y}} = {e:g}$, so the point lies {'above' if e > 0 else 'below'} the line, "
        f"by {abs(e):g} in the units of $y$.",
    )


@skill(
    "Know what a total of zero proves",
    like="zero_sse fool_the_sum",
    hint="Can the terms of this total cancel one another?",
)
def total_of_zero(rng: Generator) -> Judgement:
    s, n = pick(rng, SETTINGS), whole(rng, 8, 40)
    total = pick(rng, [r"\sum e_i", r"\sum e_i", r"\sum e_i^2", r"\sum \lvert e_i \rvert"])
    cancels = total == r"\sum e_i"
    every, balanced = "Every point lies on the line.", "The line may still fit badly."
    ask = "Can one term of this total be negative, and cancel another?"
    replies = {
        every: f"Try the residuals 5 and −5. {ask}",
        balanced: f"That is so for the plain sum of the residuals. {ask}",
        "It is the best line, though it misses some points.": f"Suppose it misses one. {ask}",
    }
    right = balanced if cancels else every
    return Judgement(
        f"{s.opening} On {n:g} of them, a line has ${total} = 0$. What follows?",
        right,
        others(replies, right),
        "Positive and negative residuals cancel. Every line through the point of means has this "
        "total, however it is tilted."
        if cancels
        else f"None of the {n:g} terms is negative, so they add to zero only if each one is zero.",
    )


@skill(
    "Carry SSE into other units",
    like="compare_two_scores sse_in_metres",
    hint="What happens to one residual? And so to its square?",
)
def sse_units(rng: Generator) -> Calculation:
    total = whole(rng, 2, 40)
    old, new, factor = pick(
        rng, [("cm", "mm", 10), ("weeks", "days", 7), ("feet", "inches", 12), ("mm", "cm", 0.1)]
    )
    return Calculation(
        f"With $y$ in {old}, a line's SSE is {total:g}. The data and the line are converted to "
        f"{new}, which multiplies each $y$ by {factor:g}. What is the SSE now?",
        taught.sse_in_metres_task(total, factor, old, new),
        f"Each residual is multiplied by {factor:g}, and so each square by {factor**2:g}.",
        {"SSE": f"{total:g}*{factor:g}^2"},
    )


@skill(
    "Score residuals in two ways",
    like="break_the_tie lopsided_loss",
    hint="Change each residual first, into its size or its square. Only then add.",
)
def two_totals(rng: Generator) -> Calculation:
    e = np.array([whole(rng, -5, 5) for _ in range(4)])
    sizes, total = np.abs(e).sum(), e @ e
    return Calculation(
        rf"A line's residuals are {listed(e)}. What are $\sum \lvert e_i \rvert$ and SSE?",
        Value(
            Steps(
                "totals = sum(abs(residuals)), sum(residuals**2)",
                residuals=e,
            ),
            [
                Mistake("signs kept", [e.sum(), total], "In the first, some cancelled. May they?"),
                Mistake(
                    "summed before squaring",
                    [sizes, sizes**2],
                    "You squared the first total. Which comes first in SSE, squaring or adding?",
                ),
                Mistake("negative square", [sizes, e @ np.abs(e)], "What is −3 times −3?"),
            ],
        ),
        "The first drops each sign, and the second squares each residual. Nothing cancels.",
        {"Σ|e|": " + ".join(map(term, np.abs(e))), "SSE": squares(e)},
    )


@skill(
    "Follow SSE as a line is lifted",
    like="lift_the_line",
    hint="Each residual $e$ becomes $e - c$. Square that, and add over all the points.",
    long=True,
)
def lift(rng: Generator) -> Calculation:
    n, c, plain = whole(rng, 5, 12), whole(rng, 2, 3), whole(rng, -9, 9)
    total = whole(rng, 30, 90)
    cross, square = 2 * c * plain, n * c**2
    return Calculation(
        rf"On {n:g} points a line has $\sum e_i = {plain:g}$ and $\sum e_i^2 = {total:g}$. "
        f"What is its SSE once it is lifted by $c = {c:g}$?",
        Value(
            total - cross + square,
            [
                Mistake("cross term lost", total + square, "$(e - c)^2$ has three terms."),
                Mistake("sign lost", total + cross + square, "The line rises. Does a residual?"),
                Mistake("counted once", total - cross + c**2, "How many points pay $c^2$?"),
            ],
        ),
        r"$\sum (e_i - c)^2 = \sum e_i^2 - 2c\sum e_i + nc^2$.",
        {"SSE": f"{total:g} - 2*{c:g}*{term(plain)} + {n:g}*{c:g}^2"},
    )
