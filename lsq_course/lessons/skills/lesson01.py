"""Practice for lesson 01."""

import numpy as np
from numpy.random import Generator

from lsq_course.lessons import lesson01 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    equation,
    listed,
    others,
    pick,
    squares,
    table,
    term,
    whole,
)
from lsq_course.tutor import Mistake
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Predict with a line",
    like="predict_a_plot the_far_end",
    hint="The line starts at its intercept, and changes by its slope for each unit of $x$.",
)
def predict(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line, x = s.line(rng), whole(rng, 2, 9)
    return Calculation(
        f"{s.opening} The line is {equation(line)}. What does it predict at $x = {x:g}$?",
        taught.predict_a_plot_task(line, x),
        f"Start at the intercept, {line.intercept:g}, and take {x:g} steps of the slope.",
        {"Prediction": f"{term(line.slope)}*{x:g} + {line.intercept:g}"},
    )


@skill(
    "Measure a gap",
    like="one_gap",
    hint="Find the prediction first. The gap is observed minus predicted.",
)
def gap(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line = s.line(rng)
    [x], [y] = s.points(rng, line, 1)
    return Calculation(
        f"{s.opening} The line is {equation(line)}. One {s.item} has $x = {x:g}$ and "
        f"$y = {y:g}$. What is its gap from the line, with its sign?",
        taught.one_gap_task(x, y, line),
        f"The line predicts {line(x):g}, and $y$ is {'above' if y > line(x) else 'below'} it.",
        {"Gap": f"{y:g} - ({term(line.slope)}*{x:g} + {line.intercept:g})"},
    )


@skill(
    "Score a line",
    like="score_a_line search_for_it score_any_line shrink_the_squares",
    hint="For each point: predict, subtract from the observed value, square. Then add.",
    long=True,
)
def score(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line = s.line(rng)
    x, y = s.points(rng, line, 3)
    return Calculation(
        f"{s.opening} {table(x=x, y=y)}What is the total of squared gaps for {equation(line)}?",
        taught.score_a_line_task(x, y, line),
        f"The predictions are {listed(line(x))}, so the gaps are {listed(y - line(x))}.",
        {"Total": squares(y - line(x))},
    )


@skill(
    "Use a slope to compare",
    like="ten_more_kilograms",
    hint="The slope is the change in the prediction for one unit of $x$.",
)
def compare(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line, step = s.line(rng), whole(rng, 2, 6)
    return Calculation(
        f"{s.opening} The line is {equation(line)}. By how much does the prediction change when "
        f"$x$ grows by {step:g} {s.x_unit}? Give a fall a minus sign.",
        taught.ten_more_kilograms_task(line, step),
        "Both predictions contain the intercept, so it cancels, and the slope alone is left.",
        {"Change": f"{step:g}*{term(line.slope)}"},
    )


@skill(
    "Say what a slope means",
    like="what_the_line_says ten_more_kilograms halve_the_slope",
    hint="A slope compares two predictions, one unit of $x$ apart. What are its units?",
)
def slope_in_words(rng: Generator) -> Judgement:
    s = pick(rng, SETTINGS)
    line, way = s.line(rng), "more" if s.sign > 0 else "less"
    size, start = abs(line.slope), f"For each extra {s.x_unit.removesuffix('s')} of {s.x},"
    return Judgement(
        f"{s.opening} The best line is {equation(line)}. Which sentence does it support?",
        f"{start} we predict {size:g} {s.y_unit} {way} {s.y}.",
        [
            Mistake(
                "intercept for slope",
                f"{start} we predict {line.intercept:g} {s.y_unit} {way} {s.y}.",
                "That number is the prediction at $x = 0$. Which one multiplies $x$?",
            ),
            Mistake(
                "prediction taken as certain",
                f"{start} every {s.item} has exactly {size:g} {s.y_unit} {way} {s.y}.",
                "The points scatter about the line. Does it speak for each one exactly?",
            ),
            Mistake(
                "x and y swapped",
                f"For each extra {size:g} {s.x_unit} of {s.x}, we predict a change of 1 in {s.y}.",
                "You have it upside down. A slope is the change in $y$ for one unit of what?",
            ),
        ],
        f"From $x = 4$ to $x = 5$ the prediction goes from {line(4):g} to {line(5):g} {s.y_unit}. "
        "Any other step of 1 changes it by as much. Single cases scatter about that.",
    )


@skill(
    "See which line least squares prefers",
    like="one_big_miss",
    hint="Square the largest gap of each line first. It usually settles the matter.",
)
def one_big_miss(rng: Generator) -> Judgement:
    small = whole(rng, 2, 4)
    even = small * rng.permutation([1.0, -1, 1, -1])
    uneven = rng.permutation([0, 0, 0, pick(rng, [-1, 1]) * (2 * small + pick(rng, [-1, 0, 1, 2]))])
    a, b = (even, uneven) if rng.random() < 0.5 else (uneven, even)
    right = "Line A" if a @ a < b @ b else "Line B" if b @ b < a @ a else "They tie"
    reply = "Neither the number of misses nor their plain total decides. What does a gap of "
    reply += (
        f"{np.abs(uneven).max():g} cost once it is squared, and what do four of {small:g} cost?"
    )
    return Judgement(
        f"On the same four points, line A leaves the gaps {listed(a)}, and line B leaves "
        f"{listed(b)}. Which does least squares prefer?",
        right,
        others(dict.fromkeys(["Line A", "Line B", "They tie"], reply), right),
        f"A's squares add to {a @ a:g}, and B's to {b @ b:g}. One gap costs as much as four of "
        "half its size.",
        options=["Line A", "Line B", "They tie"],
    )
