"""Practice for lesson 09."""

import numpy as np
from numpy.random import Generator

import lsq_course as lsq
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    others,
    pick,
    shown,
    whole,
)
from lsq_course.tutor import Mistake, Value
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Work out the slope's standard error",
    like="slope_interval write_slope_stderr slope_miss squared_weights",
    hint=r"$s^2 = \mathrm{SSE}/(n - 2)$, and the standard error is $s/\sqrt{S_{xx}}$.",
    long=True,
)
def standard_error(rng: Generator) -> Calculation:
    setting, n, s = pick(rng, SETTINGS), whole(rng, 6, 14), whole(rng, 2, 5)
    total, sxx = s**2 * (n - 2), whole(rng, 5, 9) ** 2
    return Calculation(
        rf"{setting.opening} The fit has $n = {n:g}$, $\mathrm{{SSE}} = {total:g}$ and "
        f"$S_{{xx}} = {sxx:g}$. What is the slope's standard error?",
        Value(
            s / sxx**0.5,
            [
                Mistake("divided by n", (total / n / sxx) ** 0.5, "How many numbers were fitted?"),
                Mistake(
                    "divided by n − 1",
                    (total / (n - 1) / sxx) ** 0.5,
                    "That allows for one fitted number. How many has a line?",
                ),
                Mistake("no square root", s**2 / sxx, "That is the slope's variance."),
                Mistake(
                    "root of Sxx not taken", s / sxx, "Check the units: what is $s$ divided by?"
                ),
                Mistake(
                    "s alone", s, "That is the points' scatter. Where does the spread of $x$ go?"
                ),
            ],
        ),
        f"$s^2 = {total:g}/{n - 2:g} = {s**2:g}$, so the points scatter by $s = {s:g}$.",
        {"Standard error": f"sqrt({total:g}/({n:g} - 2))/sqrt({sxx:g})"},
    )


@skill(
    "Give a slope its interval",
    like="slope_interval",
    hint="Go the multiplier times the standard error to each side of the slope.",
)
def interval(rng: Generator) -> Calculation:
    s, n = pick(rng, SETTINGS), int(whole(rng, 6, 14))
    slope, stderr = s.line(rng).slope, whole(rng, 2, 6) / 10
    t, sides = round(lsq.t_multiplier(n - 2), 2), np.array([-1, 1])
    return Calculation(
        f"{s.opening} From {n} points the slope is {shown(slope)}, with the standard error "
        f"{stderr:g}. The multiplier for 95% is {t}. What is the interval?",
        Value(
            slope + sides * t * stderr,
            [
                Mistake(
                    "multiplier left out",
                    slope + sides * stderr,
                    "That is one standard error each way, which misses about a third of the time.",
                ),
                Mistake(
                    "margin halved",
                    slope + sides * t * stderr / 2,
                    "You shared the margin between the two sides. Each gets the whole of it.",
                ),
                Mistake("ends swapped", slope - sides * t * stderr, "Which of your two is lower?"),
            ],
        ),
        f"The margin is {t} standard errors, which is {t * stderr:g}.",
        {"Low end": f"{slope:g} - {t}*{stderr:g}", "High end": f"{slope:g} + {t}*{stderr:g}"},
    )


@skill(
    "Say what an interval shows",
    like="what_the_interval_says",
    hint="The interval holds the true slopes that fit these data tolerably. Is 0 among them?",
)
def interval_in_words(rng: Generator) -> Judgement:
    s, low, width = pick(rng, SETTINGS), whole(rng, -9, 9) / 10, whole(rng, 20, 35) / 10
    ends = sorted([s.sign * low, s.sign * (low + width)])
    way = "rises" if s.sign > 0 else "falls"
    clear, unclear = (
        f"The {s.y} clearly {way} with {s.x}.",
        "The slope may be zero, or may be large.",
    )
    replies = {
        clear: "Look at the signs of the two ends. Is a level line ruled out?",
        unclear: "Look at the signs of the two ends. Does 0 lie between them?",
        f"The {s.y} has been shown not to depend on {s.x}.": "That would need a narrow interval "
        "round 0. How large a slope does this one allow?",
        "95% of the points lie between those two numbers.": "The interval is about one number, "
        "the true slope. More data would shrink it: would the points close up too?",
    }
    right = clear if low > 0 else unclear
    return Judgement(
        f"{s.opening} The slope's 95% interval runs from {shown(ends[0])} to {shown(ends[1])}. "
        "Which sentence is honest?",
        right,
        others(replies, right),
        "Every slope in the interval has the same sign, so the direction is clear."
        if low > 0
        else f"The interval holds 0, and also {shown(s.sign * (low + width))}. These data cannot "
        "tell the two apart, which is no evidence that the slope is 0.",
    )


@skill(
    "Choose the right band",
    like="one_new_plot",
    hint="Is the question about an average, about one new case, or about a rate?",
)
def which_band(rng: Generator) -> Judgement:
    s, x, case = pick(rng, SETTINGS), whole(rng, 2, 8), int(rng.integers(3))
    wanted = [
        f"the average {s.y} of all {s.item}s with $x = {x:g}$",
        f"the {s.y} of the next {s.item} with $x = {x:g}$",
        f"how much the average {s.y} changes from $x = {x:g}$ to $x = {x + 1:g}$",
    ][case]
    replies = {
        "The band for the line": "That covers the true line's height at one $x$, and no more.",
        "The band for a new point": "That adds one case's own scatter. Is one case asked about?",
        "The slope's interval": "That covers a change in $y$ for a unit of $x$. Is that wanted?",
    }
    right = list(replies)[case]
    return Judgement(
        f"{s.opening} You want a range for {wanted}. Which do you use?",
        right,
        others(replies, right),
        [
            f"The average at $x = {x:g}$ is the true line's height there, with no scatter.",
            f"One {s.item} misses the true line by an error of its own, on top of our doubt about "
            "the line.",
            "The change in the average over one unit of $x$ is the slope itself.",
        ][case],
        options=list(replies),
    )


@skill(
    "Foresee what a design buys",
    like="design_a_trial",
    hint=r"The standard error is $\sigma/\sqrt{S_{xx}}$. What does each change do to $S_{xx}$?",
)
def design(rng: Generator) -> Calculation:
    stderr, times, wider = 0.6 * whole(rng, 1, 6), pick(rng, [4, 9, 16]), whole(rng, 2, 5)
    root = times**0.5
    return Calculation(
        f"A trial's slope has the standard error {stderr:g}. The next trial spreads the values of "
        f"$x$ {wider:g} times as widely, and measures each {times} times in place of once. The "
        "noise is the same. What standard error do you expect?",
        Value(
            stderr / wider / root,
            [
                Mistake(
                    "root of n not taken",
                    stderr / wider / times,
                    f"The repeats multiply $S_{{xx}}$ by {times}. What is done to $S_{{xx}}$ next?",
                ),
                Mistake(
                    "spread not squared",
                    stderr / wider**0.5 / root,
                    "$S_{xx}$ adds *squared* distances. What does the wider spread do to it?",
                ),
                Mistake("spread ignored", stderr / root, "A wider spread steadies the line too."),
            ],
        ),
        f"$S_{{xx}}$ grows {wider**2:g} times from the spread and {times} times from the repeats. "
        "The standard error is divided by the root of that.",
        {"Standard error": f"{stderr:g}/sqrt({wider:g}^2*{times})"},
    )


@skill(
    "Name the assumption that fails",
    like="which_assumption_fails one_resample",
    hint="Think of the errors. Are they centred on 0 at each $x$? Equally wide? Unrelated?",
)
def which_assumption(rng: Generator) -> Judgement:
    s, case = pick(rng, SETTINGS), int(rng.integers(3))
    found = [
        "the residuals are positive at both ends, and negative in the middle",
        f"the residuals are about {whole(rng, 3, 6):g} times as widely spread at large $x$",
        f"each {s.item} was entered {whole(rng, 3, 6):g} times, with nearly the same numbers",
    ][case]
    replies = {
        "The true relation is straight.": "That shows as a bend in the residuals. Is there one?",
        "The errors have one spread.": "That shows as a fan in the residuals. Is there one?",
        "The errors are independent.": "That fails when one row gives away another. Does it here?",
    }
    right = list(replies)[case]
    return Judgement(
        f"{s.opening} You find that {found}. Which assumption behind the slope's interval fails?",
        right,
        others(replies, right),
        [
            "The line misses in a pattern, so no interval round its slope describes the relation.",
            "The formula uses one $s$ for all. Resampling whole points does not need to.",
            "The repeats bring no news, but $n$ counts them, so the interval is too narrow.",
        ][case],
        options=list(replies),
    )
