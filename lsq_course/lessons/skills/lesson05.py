"""Practice for lesson 05."""

import numpy as np
from numpy.random import Generator

import lsq_course as lsq
from lsq_course.lessons import lesson05 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    equation,
    listed,
    others,
    pick,
    plot,
    products,
    shown,
    squares,
    table,
    term,
    whole,
)
from lsq_course.maths import Line
from lsq_course.tutor import Mistake
from lsq_course.tutor.skills import Calculation, Judgement, skill


def _sums(rng: Generator) -> tuple[float, float, float, str]:
    """Sxx, Sxy and Syy of a plausible fit, and a sentence that reports them."""
    s = pick(rng, SETTINGS)
    sxx, slope = 20 * whole(rng, 1, 5), s.line(rng).slope
    sxy, syy = slope * sxx, slope**2 * sxx + 20 * whole(rng, 1, 9)
    report = f"{s.opening} A report gives $S_{{xx}} = {sxx:g}$, $S_{{xy}} = {sxy:g}$"
    return sxx, sxy, syy, f"{report} and $S_{{yy}} = {syy:g}$."


@skill(
    "Tell an error from a residual",
    like="error_and_residual",
    hint="An error is measured from the true line, and a residual from the fitted one.",
)
def error_and_residual(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    truth = s.line(rng)
    fit = Line(truth.slope + 0.5, truth.intercept - whole(rng, 1, 2))
    [x], [y] = s.points(rng, truth, 1)
    return Calculation(
        f"In a simulation the true line is {equation(truth, 'y')}, and the fitted one is "
        f"{equation(fit)}. What are the error and the residual of the point $({x:g}, {y:g})$?",
        taught.error_and_residual_task(x, y, truth, fit),
        f"At $x = {x:g}$ the true line is at {truth(x):g}, and the fitted one at {fit(x):g}.",
        {"Error": f"{y:g} - {truth(x):g}", "Residual": f"{y:g} - {fit(x):g}"},
    )


@skill(
    "Work out the centred sums",
    like="three_centred_sums cancel_the_rectangles slope_from_centred_sums centred_residual",
    hint="Subtract each variable's mean first. Then multiply point by point, and add.",
    long=True,
)
def centred_sums(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    x, y = s.tidy_points(rng)
    dx, dy = x - x.mean(), y - y.mean()
    return Calculation(
        f"{s.opening} {table(x=x, y=y)}What are $S_{{xx}}$, $S_{{xy}}$ and $S_{{yy}}$?",
        taught.three_centred_sums_task(x, y),
        f"The means are {x.mean():g} and {y.mean():g}. The deviations are {listed(dx)} for $x$, "
        f"and {listed(dy)} for $y$.",
        {"Sxx": squares(dx), "Sxy": products(dx, dy), "Syy": squares(dy)},
    )


@skill(
    "Get SSE and R² from three sums",
    like="prove_the_identity fit_from_a_report collapse_to_two_terms square_and_sum_residuals",
    hint=r"The line explains $S_{xy}^2 / S_{xx}$ of the total $S_{yy}$.",
    long=True,
)
def fit_from_sums(rng: Generator) -> Calculation:
    sxx, sxy, syy, report = _sums(rng)
    explained = sxy**2 / sxx
    return Calculation(
        f"{report} What are the best line's SSE and $R^2$?",
        taught.fit_from_a_report_task(sxx, sxy, syy),
        f"The line explains $S_{{xy}}^2 / S_{{xx}} = {explained:g}$. SSE is the rest of the "
        "total, and $R^2$ is the explained part over the total.",
        {"SSE": f"{syy:g} - {term(sxy)}^2/{sxx:g}", "R²": f"{explained:g}/{syy:g}"},
    )


@skill(
    "Price a slope that is not the best",
    like="sse_of_another_line fool_the_identity complete_the_square_in_m",
    hint=r"It pays the best line's SSE, plus $S_{xx}(m - \hat{\beta}_1)^2$.",
    long=True,
)
def another_line(rng: Generator) -> Calculation:
    sxx, sxy, syy, report = _sums(rng)
    slope, least = sxy / sxx + pick(rng, [-0.5, 0.5]), syy - sxy**2 / sxx
    return Calculation(
        f"{report} What is the SSE of the line through the means with slope {shown(slope)}?",
        taught.sse_of_another_line_task(sxx, sxy, syy, slope),
        f"The best slope is {shown(sxy / sxx)}, with an SSE of {least:g}. Another slope adds "
        "$S_{xx}$ times the squared difference.",
        {"SSE": f"{least:g} + {sxx:g}*({term(slope)} - {term(sxy / sxx)})^2"},
    )


@skill(
    "Guess r from a picture",
    like="cancel_the_rectangles",
    hint="The tilt gives the sign. The size says how tightly the points hug a straight line.",
)
def guess_r(rng: Generator) -> Judgement:
    choices = [-0.95, -0.6, 0.0, 0.6, 0.95]
    r, x = pick(rng, choices), rng.uniform(1, 9, 50)
    curved = r == 0 and rng.random() < 0.5
    noise = rng.normal(size=50) + 1.5 * curved * (x - x.mean()) ** 2
    noise -= lsq.fit_line(x, noise)(x)
    y = r * (x - x.mean()) / x.std() + np.sqrt(1 - r**2) * noise / noise.std()

    def reply(guess: float) -> str:
        if guess * r <= 0:
            return "Look at the sign first. On average, is the right side higher than the left?"
        if abs(guess) > abs(r):
            return "The sign is right. But at 0.95 the points make a narrow band. Do these?"
        return "The sign is right. But at 0.6 the cloud is a fat oval. Is this one?"

    looks = {0: "A level best line", 0.6: "A clear tilt in a fat cloud", 0.95: "A narrow band"}
    return Judgement(
        "Which is nearest to the correlation $r$ of these points?",
        shown(r),
        others({shown(guess): reply(guess) for guess in choices}, shown(r)),
        f"{looks[abs(r)]} means $r^2$ near {r**2:.1f}. "
        + ("The pattern is strong, but $r$ measures its straight part alone." if curved else "")
        + ("" if r == 0 else f"The points {'rise' if r > 0 else 'fall'}, which gives the sign."),
        plot(x, 30 + whole(rng, 1, 8) * y),
        [shown(choice) for choice in choices],
    )


@skill(
    "Say what R² means",
    like="what_r_squared_says fit_from_a_report",
    hint=r"$R^2 = 1 - \mathrm{SSE}/S_{yy}$. What does each of those two measure?",
)
def r_squared_in_words(rng: Generator) -> Judgement:
    s, share = pick(rng, SETTINGS), int(whole(rng, 55, 92))
    return Judgement(
        f"{s.opening} The best line has $R^2 = 0.{share}$. Which sentence is honest?",
        pick(
            rng,
            [
                f"Its SSE is {100 - share}% of that of a flat line at the mean.",
                f"It accounts for {share}% of the squared variation in {s.y}.",
            ],
        ),
        [
            Mistake(
                "share of the points",
                f"It predicts the {s.y} correctly for {share}% of the points.",
                "The line may hit no point at all. $R^2$ compares two sums of squares: which?",
            ),
            Mistake(
                "R² for r",
                f"The correlation of {s.x} and {s.y} is {shown(s.sign * share / 100)}.",
                "That would be $r$. How is $R^2$ related to it?",
            ),
            Mistake(
                "chance that the model is right",
                f"There is a {share}% chance that the true relation is straight.",
                "A curve can give a high $R^2$ too. It is a share of something, not a chance.",
            ),
        ],
        f"A flat line at the mean leaves $S_{{yy}}$. The best line removes {share}% of that, "
        f"and the other {100 - share}% is its SSE.",
    )
