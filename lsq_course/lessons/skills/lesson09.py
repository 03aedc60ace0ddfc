"""Practice for lesson 09."""

from numpy.random import Generator

import lsq_course as lsq
from lsq_course.lessons import lesson09 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    listed,
    others,
    pick,
    shown,
    table,
    term,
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
        taught.stderr_task(total, sxx, int(n)),
        f"$s^2 = {total:g}/{n - 2:g} = {s**2:g}$, so the points scatter by $s = {s:g}$.",
        {"Standard error": f"sqrt({total:g}/({n:g} - 2))/sqrt({sxx:g})"},
    )


@skill(
    "Give a slope its interval",
    like="slope_interval",
    hint="Find $s$, then the standard error, and go $t$ of those to each side of the slope.",
    long=True,
)
def interval(rng: Generator) -> Calculation:
    setting, n, s = pick(rng, SETTINGS), int(whole(rng, 5, 10)), whole(rng, 2, 4)
    slope, root = setting.line(rng).slope, pick(rng, [4, 5, 8, 10])
    total, t = s**2 * (n - 2), round(lsq.t_multiplier(n - 2), 2)
    margin = f"{t}*{s:g}/{root}"
    return Calculation(
        rf"{setting.opening} From {n} points the slope is {shown(slope)}, with $\mathrm{{SSE}} = "
        f"{total:g}$ and $S_{{xx}} = {root**2}$. For 95%, $t$ is {t}. What is the interval?",
        taught.slope_interval_task(slope, total, root**2, n, t),
        rf"$s = \sqrt{{{total:g}/{n - 2}}} = {s:g}$, so the standard error is {s:g}/{root}.",
        {"Low end": f"{slope:g} - {margin}", "High end": f"{slope:g} + {margin}"},
    )


@skill(
    "Fit one resample",
    like="one_resample",
    hint="Write out the drawn points, repeats and all. Each keeps its own $y$.",
    long=True,
)
def resample(rng: Generator) -> Calculation:
    setting = pick(rng, SETTINGS)
    x, y = setting.points(rng, setting.line(rng), 4)
    drawn = rng.permutation([1, 2, 3, int(whole(rng, 1, 3))])
    sums = lsq.centred_sums(x[drawn], y[drawn])
    return Calculation(
        f"{setting.opening}{table(x=x, y=y)}A resample draws the points {listed(drawn)}, counting "
        "from 0. What is its best line's slope?",
        taught.one_resample_task(x, y, drawn),
        f"The resample has $x$ = ({listed(x[drawn])}) and $y$ = ({listed(y[drawn])}). Its slope "
        "is its own $S_{xy}/S_{xx}$.",
        {"Slope": f"{term(sums.sxy)}/{sums.sxx:g}"},
    )


@skill(
    "Give a new point its range",
    like="one_new_plot",
    hint=r"Find the leverage $h_*$ at the new $x$. The reach is $t\,s\sqrt{1 + h_*}$.",
    long=True,
)
def new_point(rng: Generator) -> Calculation:
    setting, n, s = pick(rng, SETTINGS), pick(rng, [5, 8, 10]), whole(rng, 2, 3)
    mean, sxx, x = whole(rng, 4, 5), pick(rng, [40, 50]), whole(rng, 7, 9)
    predicted, t = setting.line(rng)(x), round(lsq.t_multiplier(n - 2), 2)
    reach = f"{t}*{s:g}*sqrt(1 + 1/{n} + ({x:g} - {mean:g})^2/{sxx})"
    return Calculation(
        rf"{setting.opening} The fit has $n = {n}$, $\bar{{x}} = {mean:g}$, $S_{{xx}} = {sxx}$, "
        f"$s = {s:g}$ and $t = {t}$. At $x = {x:g}$ it predicts {predicted:g}. What is the 95% "
        f"range for one new {setting.item} there?",
        taught.new_point_task(x, predicted, mean=mean, sxx=sxx, n=n, s=s, t=t),
        f"One {setting.item} brings an error of its own, so 1 joins the leverage under the root.",
        {"Low end": f"{predicted:g} - {reach}", "High end": f"{predicted:g} + {reach}"},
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
    like="which_assumption_fails",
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
