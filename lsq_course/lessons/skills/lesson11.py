"""Practice for lesson 11."""

import numpy as np
from numpy.random import Generator

from lsq_course.lessons import lesson11 as taught
from lsq_course.lessons.skills.settings import SETTINGS, listed, others, pick, products, term, whole
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Choose one number by squares and by distances",
    like="two_winners",
    hint="Squares choose the mean, and distances the middle reading in order of size.",
)
def two_winners(rng: Generator) -> Calculation:
    s, tame = pick(rng, SETTINGS), rng.choice(np.arange(11.0, 20), 4, replace=False)
    y = rng.permutation([*tame, 5 * whole(rng, 12, 18) - tame.sum() % 5])
    return Calculation(
        f"Five readings of one {s.item}'s {s.y}, in {s.y_unit}, are {listed(y)}. Which single "
        "number has the least total of squared gaps, and which the least total of distances?",
        taught.two_winners_task(y),
        f"Squares choose the mean. In order the readings are {listed(np.sort(y))}, and distances "
        "choose the middle one.",
        {"By squares": f"({' + '.join(map(term, y))})/5", "By distances": f"{np.median(y):g}"},
    )


@skill(
    "Combine readings that have error bars",
    like="combine_readings",
    hint=r"Each weight is $1/\sigma^2$. Divide the weighted total by the total of the weights.",
)
def weighted_mean(rng: Generator) -> Calculation:
    s, first = pick(rng, SETTINGS), whole(rng, 4, 12)
    y = np.array([first, first + whole(rng, 2, 4)])
    sigma = rng.permutation(pick(rng, [(0.5, 1), (0.5, 2), (1, 2), (0.2, 1), (0.5, 2.5)]))
    w = 1 / sigma**2
    return Calculation(
        f"One {s.item}'s {s.y} is measured as {y[0]:g} ± {sigma[0]:g} {s.y_unit}, and again as "
        f"{y[1]:g} ± {sigma[1]:g} {s.y_unit}. Which value makes those results most likely?",
        taught.combine_readings_task(y, sigma),
        f"The weights are {listed(w)}, and the most likely value is the weighted mean.",
        {"Best value": f"({products(w, y)})/({w[0]:g} + {w[1]:g})"},
    )


@skill(
    "Work out χ² per degree of freedom",
    like="check_the_bars",
    hint="Count each residual in its own error bars. Square, add, and divide by $n - 2$.",
    long=True,
)
def chi_squared(rng: Generator) -> Calculation:
    sigma, in_bars = rng.choice([0.5, 2.0, 4.0], 5), rng.choice([-2, -1, -0.5, 0.5, 1, 2], 5)
    e = sigma * in_bars
    return Calculation(
        f"A line with two fitted numbers leaves the residuals {listed(e)}. Their error bars are "
        rf"{listed(sigma)}. What is $\chi^2/(n - 2)$?",
        taught.check_the_bars_task(e, sigma),
        f"Counted in error bars, the residuals are {listed(in_bars)}.",
        {"χ²/(n − 2)": f"({' + '.join(f'{term(z)}^2' for z in in_bars)})/(5 - 2)"},
    )


@skill(
    "Judge a set of error bars",
    like="what_the_volcanoes_say",
    hint=r"With honest bars and a straight truth, $\chi^2$ is about $n - 2$.",
)
def judge_the_bars(rng: Generator) -> Judgement:
    s, n, case = pick(rng, SETTINGS), whole(rng, 25, 60), int(rng.integers(3))
    chi2 = round((n - 2) * [0.12, 1, 7][case] * rng.uniform(0.88, 1.12))
    replies = {
        "The bars are too long": "Then the points would lie closer to the line than their bars "
        "suggest. Is a typical residual well under one bar?",
        "The bars fit the scatter": r"Then each point would add about 1 to $\chi^2$. Does it?",
        "The bars are too short, or the truth is not a line": "Then a typical residual would be "
        r"several bars long. Compare $\chi^2$ with $n - 2$, not with 1.",
    }
    right = list(replies)[case]
    return Judgement(
        rf"{s.opening} A weighted line through {n:g} points has $\chi^2 = {chi2}$. What does that "
        "suggest?",
        right,
        others(replies, right),
        rf"$\chi^2/(n - 2) = {chi2 / (n - 2):.2g}$, so a typical residual is "
        f"{(chi2 / (n - 2)) ** 0.5:.1f} bars long, where honest bars would give about 1.",
        options=list(replies),
    )
