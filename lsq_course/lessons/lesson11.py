"""Answers and feedback for 11_why_squares_and_weights."""

import numpy as np

from lsq_course.maths import Vector, fit_line
from lsq_course.tutor import (
    NOTATION,
    Assume,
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
)

lesson = Lesson(11)
WEIGHTED = NOTATION.extended(
    sigma=Letter(r"\sigma"),
    sigma_i=Letter(r"\sigma_i", per_point=True),
    w_i=Letter("w_i", per_point=True),
    Q=Letter("Q", "Sum(w_i*(y_i - c)**2)"),
    chi2=Letter(r"\chi^2", "Sum((e_i/sigma_i)**2)"),
)
stretch = np.arange(1.0, 7), np.array([2.2, 3.7, 6.3, 7.8, 10.1, 8.6])

lesson.add_derivation(
    "squares_choose_the_mean",
    Derivation(
        [
            Step(
                "Sum((y_i - c)**2) = Sum(((y_i - y_bar) + (y_bar - c))**2)",
                r"Go from each reading to $c$ by way of the mean $\bar{y}$.",
            ),
            Step(
                "= Syy + 2*(y_bar - c)*Sum(y_i - y_bar) + n*(y_bar - c)**2",
                "Square each bracket, and split the sum.",
            ),
            Step(
                "= Syy + n*(y_bar - c)**2",
                "Deviations from the mean add to zero. Only the last term depends on $c$, and it "
                r"is smallest, at 0, when $c = \bar{y}$.",
            ),
        ]
    ),
)


def two_winners_task(y: Vector) -> Value:
    """The best single number by squares, then by distances."""
    mean, median = y.mean(), np.median(y)
    tame = np.delete(y, abs(y - median).argmax())
    return Value(
        Steps(
            "answer = mean(readings), median(readings)",
            readings=y,
        ),
        [
            Mistake(
                "mean and median swapped",
                (median, mean),
                "Those are the two numbers, in the other order. Which score lets a far reading "
                "pull hardest?",
            ),
            Mistake(
                "wild reading left out",
                (tame.mean(), np.median(tame)),
                "You left the wild reading out. That can be wise, but here each score has to "
                "cope with every reading.",
            ),
            Mistake(
                "wild reading left out of the mean",
                (tame.mean(), median),
                "The second is right. For the first you left the wild reading out, but the sum of "
                "squares has a term for every reading.",
            ),
            Mistake(
                "middle of the unsorted list",
                (mean, y[len(y) // 2]),
                "The first is right. For the second you took the middle of the list as it is "
                "written. What must you do to the readings first?",
            ),
        ],
    )


lesson.add_exercise(
    "two_winners",
    "Two winners",
    two_winners_task(np.array([28.0, -44, 29, 30, 24])),
    hints=[
        "One winner balances the sizes of the gaps. The other balances only their number.",
        "Squares choose the mean. Distances choose the middle reading, once they are in order.",
    ],
    working="The readings add to 67, so their mean is 13.4 ns. In order they are −44, 24, 28, 29 "
    "and 30, so their median is 28 ns.",
    code="winners = ((28 - 44 + 29 + 30 + 24) / 5, 28)",
    takeaway="One reading has dragged the mean to where no other reading lies.",
    core=True,
)

lesson.add_derivation(
    "exponents_add",
    Derivation(
        [
            Step(
                "Sum(-e_i**2/(2*sigma**2)) = -Sum(e_i**2)/(2*sigma**2)",
                r"Every bell has the same width $\sigma$, so $2\sigma^2$ comes out of the sum.",
            ),
            Step("= -SSE/(2*sigma**2)", "And there are the squares."),
        ],
        WEIGHTED,
    ),
)

lesson.add_exercise(
    "when_squares_are_likeliest",
    "When is the argument good?",
    Choice(
        "b",
        {
            "a": "The argument gave every point a bell. A misread digit lands many widths out, "
            "where a bell has almost no height. Would the line be allowed to ignore it?",
            "b": "Independent errors let us multiply, a bell gives the square, and one width for "
            "all lets it leave the sum. The $x$ can be anything: no bell was drawn for them.",
            "c": "Bell-shaped, yes. But look at the first step of the derivation: what was "
            r"needed to take $2\sigma^2$ out of the sum?",
            "d": "Heights multiply only for errors that have nothing to do with each other. "
            "Does one of these errors tell you anything about the next?",
        },
        words={
            "a": "One reading in twenty has a misread digit",
            "b": "Each reading suffers many small independent disturbances, alike throughout. "
            "The settings are bunched at the low end",
            "c": "There are two thermometers, a fine one and a coarse one, each with bell-shaped "
            "errors",
            "d": "There is a drifting thermometer, which reads high for an hour and then low for "
            "an hour",
        },
    ),
    hints=[
        "The argument used three things about the errors. Find where each came in.",
        "They were bell-shaped, all of one width, and independent. Three labs each break one.",
    ],
    working="Lab a's errors are not bell-shaped, lab c's have two widths, and lab d's are not "
    "independent. Lab b breaks nothing, since the argument assumes nothing about the $x$.",
    code='lab = "b"',
    core=True,
)

lesson.add_derivation(
    "weighted_mean",
    Derivation(
        [
            Step("D(Q, c) = -2*Sum(w_i*(y_i - c))", "The chain rule, as in lesson 04."),
            Step("= -2*(Sum(w_i*y_i) - c*Sum(w_i))", "Split the sum, and take $c$ out."),
            Assume("D(Q, c) = 0", "At the bottom the slope is zero.", solve_for="c"),
            Step("c = Sum(w_i*y_i)/Sum(w_i)", "Solve for $c$."),
        ],
        WEIGHTED,
    ),
)


def combine_readings_task(y: Vector, sigma: Vector) -> Value:
    """The most likely single number, from readings with error bars."""
    return Value(
        Steps(
            """
            weights = 1 / error_bars**2
            answer = sum(weights * readings) / sum(weights)
            """,
            readings=y,
            error_bars=sigma,
        ),
        [
            Mistake(
                "error bars ignored",
                y.mean(),
                "That is the plain mean, which trusts every reading equally. Should it?",
            ),
            Mistake(
                "weights not squared",
                np.average(y, weights=1 / sigma),
                r"You weighted by $1/\sigma$. What stands under $e^2$ in a bell's exponent?",
            ),
            Mistake(
                "weighted by the bars",
                np.average(y, weights=sigma),
                "You used the bars themselves as weights. Should a longer bar count for more?",
            ),
            Mistake(
                "weights upside down",
                np.average(y, weights=sigma**2),
                r"You weighted by $\sigma^2$, so the vaguest reading counts most.",
            ),
            Mistake(
                "total not divided",
                np.sum(y / sigma**2),
                r"That is $\sum w_i y_i$, a total. What must it be divided by to make a mean?",
            ),
            Mistake(
                "best reading alone",
                y[sigma.argmin()],
                "That is the most precise reading. It counts most, but does a vaguer one tell you "
                "nothing at all?",
            ),
            Mistake(
                "divided by n",
                np.mean(y / sigma**2),
                r"$\sum w_i y_i$ is right, and you divided it by $n$. What takes the place of "
                "$n$ when readings count unequally?",
            ),
        ],
    )


lesson.add_exercise(
    "combine_readings",
    "Three dates for one rock",
    combine_readings_task(np.array([10.0, 13, 16]), np.array([0.5, 1, 2])),
    hints=[
        r"Turn each error bar into a weight first: $w = 1/\sigma^2$.",
        "The weights are 4, 1 and 0.25. Divide the weighted total by the total of the weights.",
    ],
    working=r"$(4 \times 10 + 1 \times 13 + 0.25 \times 16)/(4 + 1 + 0.25) = 57/5.25 = 10.9$ "
    "million years.",
    code="best_age = (4 * 10 + 1 * 13 + 0.25 * 16) / (4 + 1 + 0.25)",
    takeaway="A bar a quarter as long counts sixteen times as much.",
    core=True,
)

lesson.add_derivation(
    "rescaled_rows",
    Derivation(
        [
            Step(
                "chi2 = Sum(((y_i - m*x_i - b)/sigma_i)**2)",
                "Write out the residual.",
            ),
            Step(
                "= Sum((y_i/sigma_i - m*(x_i/sigma_i) - b*(1/sigma_i))**2)",
                r"Divide each term by $\sigma_i$. This is an ordinary SSE, for predicting "
                r"$y/\sigma$ from the two columns $x/\sigma$ and $1/\sigma$.",
            ),
        ],
        WEIGHTED,
        sizes=(2, 3),
    ),
)


def check_the_bars_task(e: Vector, sigma: Vector) -> Value:
    """χ² / (n − 2), from a weighted line's residuals."""
    n, chi2 = len(e), np.sum((e / sigma) ** 2)
    return Value(
        Steps(
            """
            scaled_residuals = residuals / error_bars
            total = sum(scaled_residuals**2)
            ratio = total / (n - 2)
            """,
            residuals=e,
            error_bars=sigma,
            n=n,
        ),
        [
            Mistake("χ² not divided", chi2, r"That is $\chi^2$ itself. One step remains."),
            Mistake(
                "divided by n",
                chi2 / n,
                "You divided by $n$. The line was chosen to make these residuals small, and that "
                "used up two degrees of freedom.",
            ),
            Mistake(
                "divided by n − 1",
                chi2 / (n - 1),
                "You divided by $n - 1$, which suits one fitted number. How many does a line have?",
            ),
            Mistake(
                "nothing squared",
                np.sum(abs(e / sigma)) / (n - 2),
                r"You counted each residual in error bars, and added the sizes. What does $\chi^2$ "
                "do to each before adding?",
            ),
            Mistake(
                "bars not squared",
                np.sum(e**2 / sigma) / (n - 2),
                r"You divided $e^2$ by $\sigma$. Count each residual in error bars first, and "
                "square that.",
            ),
            Mistake(
                "error bars ignored",
                np.sum(e**2) / (n - 2),
                "That is the unweighted $s^2$, which never meets the error bars.",
            ),
        ],
    )


lesson.add_exercise(
    "check_the_bars",
    "Check the bars",
    check_the_bars_task(np.array([0.2, -0.2, -0.8, 0.8]), np.array([0.2, 0.2, 0.4, 0.4]) * 1.25),
    hints=[
        "Count each residual in its own error bars, then square and add.",
        r"The four values of $e/\sigma$ are 0.8, −0.8, −1.6 and 1.6. Here $n - 2$ is 2.",
    ],
    working=r"$\chi^2 = 0.64 + 0.64 + 2.56 + 2.56 = 6.4$, and $6.4/(4 - 2) = 3.2$.",
    code="ratio = (0.8**2 + 0.8**2 + 1.6**2 + 1.6**2) / (4 - 2)",
    takeaway="That is above 1, but with only two degrees of freedom, honest bars give as much "
    "about 1 time in 25. The check grows sharp as points are added.",
    core=True,
)

lesson.add_exercise(
    "what_the_volcanoes_say",
    "What do the volcanoes say?",
    Choice(
        "c",
        {
            "a": "Weights are right when the bars account for the scatter. If they did, about how "
            r"large would $\chi^2/(n - 2)$ be?",
            "b": "$R^2$ compares the scatter with the spread of the ages, and says nothing about "
            "the bars. How many of the residuals lie in the shaded band?",
            "c": "The bars describe the laboratory. A volcano erupts for a million years or more, "
            "and the plate's speed need not have been steady. So the weighted line leans hard on "
            "a few young islands for no good reason.",
            "d": "Most of the points are outside the band, not a stray few. Dropping points until "
            "a check passes makes the check say nothing.",
        },
        words={
            "a": "The weighted speed is the one to trust, since it uses more information",
            "b": "The bars are confirmed, since R^2 is 0.98",
            "c": "The bars leave something out, or the truth is not a line, so these weights "
            "have not earned our trust",
            "d": "Drop the points outside the band, and fit again",
        },
    ),
    hints=[
        r"With honest bars and a straight truth, $\chi^2/(n - 2)$ is near 1.",
        "It is 46, so a typical residual is nearly 7 bars long. Is that one bad point, or most?",
    ],
    working=r"$\sqrt{46} \approx 7$: the points scatter seven times as far as their bars allow, "
    "all along the chain. Either the bars omit a source of error, or the truth is not a line.",
    code='verdict = "c"',
    core=True,
)


def stretch_slope(sigma: Vector) -> float:
    return fit_line(*stretch, weights=1 / sigma**2).slope


lesson.add_exercise(
    "doubt_one_reading",
    "Doubt one reading",
    Goal(
        "sigma",
        lambda sigma: stretch_slope(sigma) > 1.9 and np.sum(abs(sigma - 0.6) > 0.05) == 1,
        [
            Mistake(
                "several bars changed",
                np.array([0.1, 0.6, 0.6, 0.6, 0.1, 0.6]),
                "You changed more than one bar. Press *Reset*. Which single point holds the line "
                "down?",
                when=lambda sigma: np.sum(abs(sigma - 0.6) > 0.05) > 1,
            ),
            Mistake(
                "stray point trusted more",
                np.array([0.6] * 5 + [0.2]),
                "You shortened the last point's bar, which tells the line to trust it *more*.",
                when=lambda sigma: sigma[-1] < 0.55,
            ),
        ],
        lambda sigma: (
            f"The slope is {stretch_slope(sigma):.2f} cm per N. Which point disagrees with the "
            "rest, and is its bar long enough yet?"
        ),
    ),
    hints=[
        "Five points lie near one line, and one does not.",
        "Lengthen the last point's bar to more than four times what it was.",
    ],
    working="At 5 times the length, the last bar gives its point a twenty-fifth of the weight.",
    code="spring.sigma = [0.6, 0.6, 0.6, 0.6, 0.6, 3.0]",
    takeaway="In real work the bars come from the measurement, and never from the fit you want.",
)

lesson.add_exercise(
    "weighted_origin_slope",
    "Through the origin, with weights",
    Expression(
        "Sum(w_i*x_i*y_i)/Sum(w_i*x_i**2)",
        "Sum w_i x_i y_i",
        [
            Mistake(
                "weights left out",
                "Sum(x_i*y_i)/Sum(x_i**2)",
                "That is lesson 06's slope. Each term of the derivative carries its $w_i$.",
            ),
            Mistake(
                "weights in the top only",
                "Sum(w_i*x_i*y_i)/Sum(x_i**2)",
                "The weights have gone from the bottom. Double every one, and your slope doubles. "
                "Should it?",
            ),
            Mistake(
                "residuals balanced",
                "Sum(w_i*y_i)/Sum(w_i*x_i)",
                "That makes the weighted residuals add to zero. By the chain rule, what else "
                "multiplies each term of the derivative?",
            ),
            Mistake(
                "weights squared",
                "Sum(w_i**2*x_i*y_i)/Sum(w_i**2*x_i**2)",
                "The weight stands outside the square in $w_i e_i^2$, so it appears once.",
            ),
            Mistake(
                "divided by the total weight",
                "Sum(w_i*x_i*y_i)/Sum(w_i)",
                "You divided by the total weight, as for a weighted mean. What multiplies $m$ "
                "when the derivative is set to zero?",
            ),
        ],
        notation=WEIGHTED,
    ),
    hints=[
        "Differentiate with respect to $m$, and set the result to zero.",
        r"That gives $\sum w_i x_i (y_i - m x_i) = 0$. Split the sum, and solve for $m$.",
    ],
    working=r"From $\sum w_i x_i y_i - m \sum w_i x_i^2 = 0$.",
    code='slope = "sum(w_i x_i y_i) / sum(w_i x_i^2)"',
    takeaway="Double every weight and it stays the same: only the weights' ratios matter.",
)


def slope_by(x: Vector, y: Vector, w: Vector, for_means: Vector | None = None) -> float:
    centring = w if for_means is None else for_means
    dx, dy = x - np.average(x, weights=centring), y - np.average(y, weights=centring)
    return slope_about(dx, dy, w)


def slope_about(dx: Vector, dy: Vector, w: Vector) -> float:
    return float(np.sum(w * dx * dy) / np.sum(w * dx**2))


lesson.add_exercise(
    "weighted_slope",
    "Write the weighted slope",
    Function(
        lambda x, y, sigma: slope_by(x, y, 1 / sigma**2),
        [
            ([0, 1, 3], [1, 5, 4], [1, 0.5, 2]),
            ([2, 3, 5, 8, 9], [7, 3, 4, -2, 1], [2, 0.4, 1, 3, 0.7]),
        ],
        [
            Mistake(
                "plain means",
                lambda x, y, sigma: slope_by(x, y, 1 / sigma**2, np.ones(len(x))),
                "Your sums are weighted, but you centred on the plain means. Those need weights "
                "too.",
            ),
            Mistake(
                "weights not squared",
                lambda x, y, sigma: slope_by(x, y, 1 / sigma),
                r"You weighted by $1/\sigma$. A weight is one over the *square* of the bar.",
            ),
            Mistake(
                "weights upside down",
                lambda x, y, sigma: slope_by(x, y, sigma**2),
                r"You weighted by $\sigma^2$, so the vaguest point counts most.",
            ),
            Mistake(
                "not centred",
                lambda x, y, sigma: np.sum(x * y / sigma**2) / np.sum(x**2 / sigma**2),
                "That is the weighted slope through the origin. What do $S_{xy}$ and $S_{xx}$ "
                "first take from each value?",
            ),
            Mistake(
                "error bars ignored",
                lambda x, y, sigma: slope_by(x, y, np.ones(len(x))),
                "That is the ordinary slope. `sigma` has had no say in it.",
            ),
            Mistake(
                "weighted means divided by n",
                lambda x, y, sigma: slope_about(
                    x - np.mean(x / sigma**2), y - np.mean(y / sigma**2), 1 / sigma**2
                ),
                "Your weighted means are divided by $n$. If a point of weight 3 counts as three"
                " points, how many are there in all?",
            ),
            Mistake(
                "weighted by the bars",
                lambda x, y, sigma: slope_by(x, y, sigma),
                "You used the error bars themselves as weights, so the vaguest point counts "
                "most. How is a weight made from a bar?",
            ),
            Mistake(
                "divided by the bars, then centred",
                lambda x, y, sigma: slope_by(x / sigma, y / sigma, np.ones(len(x))),
                "You divided $x$ and $y$ by the bars, and fitted an ordinary line. The "
                "intercept's column of ones would have to be divided too. Which means allow for "
                "that?",
            ),
        ],
    ),
    hints=[
        r"It is $S_{xy}/S_{xx}$ again, with a weight in every mean and every sum.",
        "`np.average(x, weights=w)` is the weighted mean. Centre on those, then add `w * dx * dy`.",
    ],
    working="A point of weight 3 acts like three points in one place, so every sum counts it "
    "three times.",
    code="""
        def weighted_slope(x, y, sigma):
            w = 1 / sigma**2
            dx, dy = x - np.average(x, weights=w), y - np.average(y, weights=w)
            return np.sum(w * dx * dy) / np.sum(w * dx**2)
    """,
    takeaway="Try `weighted_slope(distance, age, age_error)`: it is the volcanoes' 0.01192.",
)
