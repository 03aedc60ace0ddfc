"""Practice for lesson 08."""

import numpy as np
from numpy.random import Generator

import lsq_course as lsq
from lsq_course.lessons import lesson08 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    others,
    pick,
    plot,
    shown,
    table,
    term,
    whole,
)
from lsq_course.maths import Line
from lsq_course.tutor import Mistake
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Read a residual plot",
    like="healthy_residuals hide_an_outlier",
    hint="Sweep from left to right. Does the middle of the band move? Does its width?",
)
def residual_plot(rng: Generator) -> Judgement:
    s, case, x = pick(rng, SETTINGS), int(rng.integers(4)), np.linspace(1, 9, 48)
    noise = rng.permuted(np.tile(np.linspace(-1, 1, 6), (8, 1)), axis=1).ravel()
    noise += rng.normal(0, 0.15, 48)
    way, wild = pick(rng, [-1, 1]), np.arange(48) == rng.integers(10, 38)
    width = 0.1 + (4 + way * (x - 5)) / 3
    y = [noise, noise + way * 0.3 * (x - 5) ** 2, noise * width, noise + way * 7 * wild][case]
    replies = {
        "Nothing: it is an even, level band.": "Cover the middle, and compare the two ends. Then "
        "compare both with the middle. Does any point stand alone?",
        "The relation is curved.": "Then both ends would lie on one side of zero, and the middle "
        "on the other. Do they?",
        "The scatter changes with x.": "Then the whole band would be much wider at one end. Is it?",
        "One point is far from the rest.": "Some point is always the farthest. Is there a wide "
        "empty space between it and all the others?",
    }
    workings = [
        "The band stays centred on zero and keeps its width, as plain noise does.",
        f"The ends lie {'above' if way > 0 else 'below'} zero and the middle on the other side: "
        "the line has missed a bend.",
        f"The band is level, and fans out to the {'right' if way > 0 else 'left'}. Predictions "
        "are less sure there than one overall figure would say.",
        f"The point near $x = {x[wild][0]:.0f}$ stands alone. Find out why before you decide "
        "what to do with it.",
    ]
    right = list(replies)[case]
    return Judgement(
        f"{s.opening} These are the best line's residuals. What do they warn of?",
        right,
        others(replies, right),
        workings[case],
        plot(x, y - lsq.fit_line(x, y)(x), (f"{s.x} ({s.x_unit})", "residual"), level=True),
        list(replies),
    )


@skill(
    "See which point moves the slope",
    like="leave_one_out hide_an_outlier write_leverages",
    hint=r"To tilt the line, a point needs a long lever from $\bar{x}$ and a gap to pull with.",
)
def influence(rng: Generator) -> Judgement:
    line, side = Line(pick(rng, [-1.0, 1.0]), 30), pick(rng, [-1, 1])
    x = np.append(np.linspace(6, 18, 30), [12, 12 + 11 * side, 12 - 11 * side])
    gaps = np.append(rng.normal(0, 0.7, 30), [whole(rng, -1, 1) * 11, 0, whole(rng, -1, 1) * 8])
    middle, in_line, lever = names = [str(name) for name in rng.permutation(list("ABC"))]
    return Judgement(
        "One of the three named points is to be left out. Which would change the slope most?",
        lever,
        [
            Mistake(
                "large gap taken for influence",
                middle,
                r"Its gap is large, but it sits at $\bar{x}$. Does it tilt the line, or lift it?",
            ),
            Mistake(
                "leverage taken for influence",
                in_line,
                "It has a long lever, but it lies where the crowd points. Has it a gap?",
            ),
        ],
        rf"{lever} is far from $\bar{{x}}$ and off the others' line. {in_line} is as far out but "
        f"agrees with the crowd, and {middle} has no lever.",
        plot(x, line(x) + gaps, names=names),
        list("ABC"),
    )


@skill(
    "Work out a leverage",
    like="write_leverages",
    hint=r"$h = 1/n + (x - \bar{x})^2 / S_{xx}$.",
)
def leverage(rng: Generator) -> Calculation:
    n, mean, d = pick(rng, [5, 10, 20]), whole(rng, 7, 15), whole(rng, -6, 6)
    sxx = pick(rng, [50, 100, 200])
    return Calculation(
        rf"A fit has $n = {n}$, $\bar{{x}} = {mean:g}$ and $S_{{xx}} = {sxx}$. What leverage "
        f"does its point at $x = {mean + d:g}$ have?",
        taught.leverage_task(mean + d, mean, n, sxx),
        rf"It has 1/{n} through the mean, and the rest through its distance of {abs(d):g} from "
        r"$\bar{x}$.",
        {"Leverage": f"1/{n} + ({mean + d:g} - {mean:g})^2/{sxx}"},
    )


@skill(
    "Test a forecast",
    like="forecast_miss",
    hint="Fit only the early rows. Carry their line on, and take observed minus predicted.",
    long=True,
)
def forecast(rng: Generator) -> Calculation:
    x = np.array([1.0, 2, 3, 5, 7, whole(rng, 8, 10)])
    y = 3 * whole(rng, 2, 9) + np.round(whole(rng, 1, 3) * x + x**2 / 3) + rng.integers(-1, 2, 6)
    y[1] -= y[:3].sum() % 3  # a whole mean
    mean, slope = y[:3].mean(), (y[2] - y[0]) / 2
    return Calculation(
        f"A club has $y$ members in its year $x$.{table(x=x, y=y)}Fit a line to the years before "
        "year 4 only. What is the last year's residual from that line?",
        taught.forecast_miss_task(x, y, 4),
        f"The first three rows have the means 2 and {mean:g}, and the slope {shown(slope)}. Their "
        "line knows nothing of the bend that follows.",
        {"Residual": f"{y[-1]:g} - ({mean:g} + {term(slope)}*({x[-1]:g} - 2))"},
    )


@skill(
    "Allow for regression to the mean",
    like="parents_of_tall_children did_the_tutoring_work product_of_the_slopes",
    hint="Count in standard deviations: the prediction is $r$ times as far out, either way round.",
)
def regression_to_the_mean(rng: Generator) -> Calculation:
    mean, r = 5 * whole(rng, 10, 13), pick(rng, [0.4, 0.6, 0.7, 0.8])
    sd_x, sd_y = (float(sd) for sd in rng.choice([4, 5, 8, 10, 12], 2, replace=False))
    out, slope = pick(rng, [1.5, 2.0, 2.5]), r * sd_x / sd_y
    above = out * sd_y
    return Calculation(
        f"Two tests, $x$ and $y$, both have the mean {mean:g}. Their SDs are {sd_x:g} and "
        f"{sd_y:g}, and $r = {r}$. A student scored {above:g} above the mean on $y$. How far "
        "above the mean do you predict their $x$ to be?",
        taught.turned_round_task(above, mean, Line(slope, mean * (1 - slope)), r * sd_y / sd_x),
        f"The student was {out:g} SDs above the mean on $y$, and is predicted to keep {r} of "
        f"that on $x$, where an SD is {sd_x:g} marks.",
        {"Marks above the mean": f"{r}*{above:g}/{sd_y:g}*{sd_x:g}"},
    )


@skill(
    "Know what a fit can claim",
    like="did_the_tutoring_work forecast_miss",
    hint="Ask two things. Who decided each $x$? And is the claim within the range of the data?",
)
def honest_claim(rng: Generator) -> Judgement:
    who, x, y = pick(
        rng,
        [
            ("students", "tutoring", "marks"),
            ("patients", "exercise", "fitness scores"),
            ("new staff", "training", "sales"),
        ],
    )
    top, case = whole(rng, 5, 9), int(rng.integers(3))
    by_lot = case == 0 or (case == 1 and rng.random() < 0.5)
    how = "were given, by lot," if by_lot else "chose for themselves"
    far = f"At {4 * top:g} hours a week, the line will still predict {y} well."
    claim = [f"More {x} raises {y}, within that range."] * 2 + [far]
    cause, beyond = "No: something else may lie behind both.", "No: that is far outside the data."
    replies = {
        "Yes.": "A close fit is not enough. Who decided the hours, and which hours were seen?",
        cause: "That objects to a claim of cause when people choose their own $x$. Is this one?",
        beyond: "Compare the hours in the claim with those in the study.",
    }
    right = beyond if case == 2 else "Yes." if by_lot else cause
    return Judgement(
        f"{whole(rng, 8, 30) * 10:g} {who} {how} from 0 to {top:g} hours of {x} a week. Their {y} "
        f"rise clearly with the hours, along a straight line. Is this claim sound? *{claim[case]}*",
        right,
        others(replies, right),
        {
            "Yes.": "Drawing lots cuts every link between the hours and anything else, and the "
            "claim stays within the data.",
            cause: f"The {who} who choose more {x} may differ in other ways, such as keenness.",
            beyond: f"Nobody had more than {top:g} hours, so nothing shows that the line goes on.",
        }[right],
        options=list(replies),
    )
