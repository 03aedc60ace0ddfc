"""Practice for lesson 04."""

import numpy as np
from numpy.random import Generator

import lsq_course as lsq
from lsq_course.lessons import lesson04 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    equation,
    others,
    pick,
    products,
    shown,
    table,
    term,
    whole,
)
from lsq_course.tutor import Mistake, Value
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Find both derivatives of SSE",
    like="write_the_gradient differentiate_a_parabola differentiate_by_m chain_rule_for_m",
    hint=r"By the chain rule, they are $-2\sum x_ie_i$ and $-2\sum e_i$.",
    long=True,
)
def gradient(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line = s.line(rng)
    x, y = s.points(rng, line, 3)
    e = y - line(x)
    both = -2 * np.array([x @ e, e.sum()])
    return Calculation(
        f"{s.opening} The line {equation(line)} leaves these residuals. {table(x=x, e=e)}"
        "What are the partial derivatives of SSE at this line?",
        Value(
            both,
            [
                Mistake(
                    "the chain rule's −1 lost",
                    -both,
                    "Both signs are flipped. When $b$ goes up, which way does a residual go?",
                ),
                Mistake("the 2 lost", both / 2, "You have half. What is the derivative of $e^2$?"),
                Mistake(
                    "the two swapped", both[::-1], "Which of $m$ and $b$ is multiplied by $x$?"
                ),
                Mistake(
                    "the chain rule's x lost",
                    both[[1, 1]],
                    "The second is right. When $m$ grows by 1, how far does a prediction move?",
                ),
            ],
        ),
        "Each $e_i^2$ has the derivative $2e_i$, times $-x_i$ for $m$ and times $-1$ for $b$.",
        {"∂SSE/∂m": f"-2*({products(x, e)})", "∂SSE/∂b": f"-2*({' + '.join(map(term, e))})"},
    )


@skill(
    "Find the best line from the means",
    like="solve_the_normal_equations cars_by_formula write_best_line solve_for_the_slope",
    hint=r"The slope is $(\overline{xy} - \bar{x}\bar{y}) / (\overline{x^2} - \bar{x}^2)$, and the "
    "line passes through the point of means.",
    long=True,
)
def best_line(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    x, y = s.tidy_points(rng)
    card, slope = lsq.means(x, y), lsq.fit_line(x, y).slope
    return Calculation(
        rf"{s.opening} The means are $\bar{{x}} = {card.x:g}$, $\bar{{y}} = {card.y:g}$, "
        rf"$\overline{{x^2}} = {card.xx:g}$ and $\overline{{xy}} = {card.xy:g}$. "
        "What is the least-squares line?",
        taught.cars_by_formula_task(x, y),
        r"The slope is $(\overline{xy} - \bar{x}\bar{y}) / (\overline{x^2} - \bar{x}^2)$. Then the "
        r"intercept is $\bar{y} - \hat{\beta}_1\bar{x}$.",
        {
            "Slope": f"({card.xy:g} - {card.x:g}*{card.y:g})/({card.xx:g} - {card.x:g}^2)",
            "Intercept": f"{card.y:g} - {term(slope)}*{card.x:g}",
        },
    )


@skill(
    "Go downhill from a derivative",
    like="read_a_tangent level_both_tangents overshoot_and_arrive",
    hint="A derivative says what SSE does when that one number goes *up* a little.",
)
def downhill(rng: Generator) -> Judgement:
    s, rate = pick(rng, SETTINGS), whole(rng, -9, 9) * 12
    letter, name, other = pick(rng, [("m", "slope", "intercept"), ("b", "intercept", "slope")])
    way, back = ("Lower", "Raise") if rate > 0 else ("Raise", "Lower")
    return Judgement(
        rf"At the line {equation(s.line(rng))}, $\partial\,\mathrm{{SSE}}/\partial {letter} = "
        f"{rate:g}$. Which change is sure to reduce SSE?",
        f"{way} the {name} a little.",
        [
            Mistake(
                "uphill",
                f"{back} the {name} a little.",
                f"That goes uphill. By its sign, does SSE rise or fall as ${letter}$ grows?",
            ),
            Mistake(
                "the other letter",
                f"{way} the {other} a little.",
                f"This derivative holds the {other} fixed, so it says nothing of that.",
            ),
            Mistake(
                "rate taken for a distance",
                f"{way} the {name} by {abs(rate):g}.",
                "The direction is right. But a derivative is a steepness, not a distance. What "
                "happens if you step past the bottom?",
            ),
        ],
        f"SSE {'rises' if rate > 0 else 'falls'} as ${letter}$ grows, so a small step "
        f"{'down' if rate > 0 else 'up'} reduces it. A large one may climb the far side.",
    )


@skill(
    "Recognise the best line by its residuals",
    like="balanced_but_bad smudged_residuals",
    hint=r"There are two normal equations: $\sum e_i = 0$ and $\sum x_ie_i = 0$. Try both.",
)
def is_it_best(rng: Generator) -> Judgement:
    x, case = whole(rng, 1, 3) + np.arange(3), int(rng.integers(3))
    e = whole(rng, -3, 3) * np.array([(1, -2, 1), (1, 1, -2), (x[1], -x[0], 0)][case])
    replies = {
        "Yes: both normal equations hold.": "Work out both sums. Is each of them zero?",
        "No: Σe is zero, but Σxe is not.": "Add the residuals, and then their products with $x$.",
        "No: Σxe is zero, but Σe is not.": "Add the residuals, and then their products with $x$.",
        "No: the residuals are not all zero.": "The best line need not hit any point. Which two "
        "sums must be zero?",
    }
    right = list(replies)[case]
    return Judgement(
        f"A line leaves these residuals. {table(x=x, e=e)}Is it the least-squares line?",
        right,
        others(replies, right),
        rf"$\sum e_i = {e.sum() + 0:g}$, and $\sum x_ie_i$ is `{products(x, e)}`, which is "
        f"{shown(x @ e)}. The best line is the one that makes both zero.",
        options=list(replies),
    )
