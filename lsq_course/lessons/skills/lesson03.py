"""Practice for lesson 03."""

import numpy as np
from numpy.random import Generator

import lsq_course as lsq
from lsq_course.lessons import lesson03 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    equation,
    listed,
    others,
    pick,
    shown,
    squares,
    term,
    whole,
)
from lsq_course.maths import Line
from lsq_course.tutor import Mistake, Value
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Tell the mean square from the squared mean",
    like="mean_of_squares sums_into_means",
    hint="Whatever lies under the bar is done first, and then averaged.",
)
def mean_of_squares(rng: Generator) -> Calculation:
    x = np.sort(rng.choice(np.arange(1.0, 10), 3, replace=False))
    x[2] += -x.sum() % 3
    return Calculation(
        rf"The values of $x$ are {listed(x)}. What are $\overline{{x^2}}$ and $\bar{{x}}^2$?",
        taught.mean_of_squares_task(x),
        f"For the first, square and then average. For the second, square the mean, {x.mean():g}.",
        {"The first": f"({squares(x)})/3", "The second": f"{x.mean():g}^2"},
    )


@skill(
    "Score a line from the means",
    like="what_the_card_knows score_from_the_card sums_into_means sum_the_squares",
    hint=r"$\mathrm{SSE} = n(\overline{y^2} - 2m\,\overline{xy} - 2b\bar{y} + m^2\overline{x^2} "
    r"+ 2mb\bar{x} + b^2)$. You can type all of that arithmetic into the box.",
    long=True,
)
def score_from_means(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    card, line = lsq.means(*s.tidy_points(rng)), s.line(rng)
    m, b = term(line.slope), term(line.intercept)
    return Calculation(
        rf"{s.opening} For $n = 4$ of them, $\bar{{x}} = {card.x:g}$, $\bar{{y}} = {card.y:g}$, "
        rf"$\overline{{x^2}} = {card.xx:g}$, $\overline{{xy}} = {card.xy:g}$ and "
        rf"$\overline{{y^2}} = {card.yy:g}$. What is the SSE of {equation(line)}?",
        taught.score_from_the_card_task(card, line),
        "Squaring $y - mx - b$ gives six terms. Put each one's mean in, and multiply by $n$.",
        {
            "SSE": f"4*({card.yy:g} - 2*{m}*{card.xy:g} - 2*{b}*{card.y:g} + {m}^2*{card.xx:g} "
            f"+ 2*{m}*{b}*{card.x:g} + {b}^2)"
        },
    )


@skill(
    "Square a residual",
    like="square_one_residual count_the_terms",
    hint="Multiply each of the three terms by each of the three. Most products come up twice.",
)
def cross_term(rng: Generator) -> Calculation:
    x, y = whole(rng, 2, 9), whole(rng, 2, 9)
    part, first, second = pick(rng, [("mb", -x, -1.0), ("m", y, -x), ("b", y, -1.0)])
    once = first * second
    return Calculation(
        f"The point $({x:g}, {y:g})$ has the squared residual $({y:g} - {x:g}m - b)^2$. Multiplied "
        f"out, it has one term that is a number times ${part}$. What is that number?",
        Value(
            2 * once,
            [
                Mistake("counted once", once, "That product turns up in two orders. Count both."),
                Mistake("sign lost", -2 * once, "Each factor brings its sign. How many are minus?"),
                Mistake(
                    "cross term lost",
                    0,
                    "A square of a sum is more than the sum of the squares. Try $(1 + 2)^2$.",
                ),
            ],
        ),
        f"The two terms whose product holds ${part}$ alone bring the numbers {shown(first)} and "
        f"{shown(second)}, and they meet twice.",
        {"The number": f"2*{term(first)}*{term(second)}"},
    )


@skill(
    "Read the map of SSE",
    like="what_centring_changes steep_but_close lines_through_a_plot",
    hint="Each spot on the map is one whole line. What do the spots on a contour share?",
)
def read_the_map(rng: Generator) -> Judgement:
    s = pick(rng, SETTINGS)
    line = s.line(rng)
    other = Line(line.slope + 0.5, line.intercept - whole(rng, 2, 3))
    inner, outer = pick(rng, [("A", "B"), ("B", "A")])
    same = rng.random() < 0.35
    where = "on the same contour" if same else f"on different contours, {inner}'s inside {outer}'s"
    tie, ask = (
        "They fit equally well.",
        "What is the same all along a contour, and where is it least?",
    )
    replies = {
        f"{inner} fits better.": ask,
        f"{outer} fits better.": f"The map shows a bowl from above. {ask}",
        tie: f"That needs both to be at one height in the bowl. {ask}",
        "You cannot tell without the points.": "The contours were worked out from the points. "
        + ask,
    }
    right = tie if same else f"{inner} fits better."
    return Judgement(
        f"Line A is {equation(line)} and line B is {equation(other)}. On the map of SSE over "
        f"$(m, b)$ they lie {where}. By least squares, how do they compare?",
        right,
        others(replies, right),
        "A contour joins lines of equal SSE, and SSE falls towards the middle of the rings. "
        + ("These two share a contour." if same else f"{inner} is on the lower contour."),
        options=sorted(replies),
    )
