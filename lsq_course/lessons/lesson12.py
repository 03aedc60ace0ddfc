"""Answers and feedback for 12_fitting_is_not_predicting."""

from collections.abc import Callable

import numpy as np
from numpy.polynomial import Polynomial

from lsq_course.maths import Vector, fit_line, leverage, residuals
from lsq_course.maths._vectors import root_mean_square
from lsq_course.tutor import (
    NOTATION,
    Assume,
    Choice,
    Derivation,
    Function,
    Lesson,
    Letter,
    Mistake,
    Step,
    Steps,
    Value,
)

lesson = Lesson(12)
SMALL_SETS = [
    ([1, 2, 3, 4, 5, 6, 7, 8], [2, 6, 5, 7, 7, 8, 19, 11]),
    ([0.5, 1, 2, 2.5, 4, 6, 7, 8.5, 9, 11, 12, 15], [9, 6, 7, 3, 4, 1, 2, 3, 1, 4, 3, 8]),
]
# Its misses average far from 0, so their SD is not their root mean square.
ONE_FAR_POINT = [1, 2, 3, 4, 5, 6, 7, 8, 14], [9, 5, 3, 2, 2, 3, 5, 8, 1]


def held_out_error_task(y: Vector, predicted: Vector) -> Value:
    """The typical miss on new points."""
    misses = y - predicted
    return Value(
        Steps(
            """
            misses = real - predicted
            mean_square = mean(misses**2)
            error = sqrt(mean_square)
            """,
            real=y,
            predicted=predicted,
        ),
        [
            Mistake(
                "root left out",
                np.mean(misses**2),
                "That is the mean of the squares. One more step brings it back to the unit of $y$.",
            ),
            Mistake(
                "only squared and added",
                np.sum(misses**2),
                "That is the sum of the squared misses. Two steps remain, and the name lists them.",
            ),
            Mistake(
                "sum for mean",
                np.sqrt(np.sum(misses**2)),
                "You added the squares and took the root. More new points would make that grow, "
                "however good the curve.",
            ),
            Mistake(
                "divided by n − 1",
                np.sqrt(np.sum(misses**2) / (len(y) - 1)),
                "You divided by $n - 1$. Nothing was fitted to these points, so take a plain mean.",
            ),
            Mistake(
                "divided by n − 2",
                np.sqrt(np.sum(misses**2) / (len(y) - 2)),
                "You divided by $n - 2$. That makes up for a line's having been fitted to the "
                "points, and nothing was fitted to these.",
            ),
            Mistake(
                "misses cancelled",
                misses.mean(),
                "That is the mean of the misses, in which those above and below cancel. What stops "
                "them cancelling?",
            ),
            Mistake(
                "misses not squared",
                np.mean(abs(misses)),
                "That is the mean size of the misses. It is a fair score, but ours squares them.",
            ),
            Mistake(
                "divided after the root",
                np.sqrt(np.sum(misses**2)) / len(y),
                "You took the root and then divided by $n$. The mean belongs under the root.",
            ),
        ],
    )


lesson.add_exercise(
    "held_out_error",
    "Score it on new children",
    held_out_error_task(np.array([21.0, 9, 8, 4]), np.array([16.0, 12, 7, 5])),
    hints=[
        "Read the name backwards: square, mean, root.",
        "The misses are 5, −3, 1 and −1. There are four of them.",
    ],
    working=r"$\sqrt{(25 + 9 + 1 + 1)/4} = \sqrt{9} = 3$.",
    code="error = np.sqrt((5**2 + 3**2 + 1**2 + 1**2) / 4)",
    takeaway="It has the unit of $y$, so it can be said aloud: the curve is typically out by 3.",
    core=True,
)

lesson.add_exercise(
    "read_the_two_errors",
    "Read the two errors",
    Choice(
        "Q",
        {
            "P": "Its two errors agree, so its training error is honest. But both are large: it "
            "is too stiff. Which column says how a model will do tomorrow?",
            "Q": "Only the held-out error speaks of new cases. P is too stiff, and R has learnt "
            "the noise in its training points.",
            "R": "It is best on the points that it was fitted to, as the most flexible model "
            "always is. Will tomorrow's customers be among those?",
        },
    ),
    hints=[
        "The model will be used on days that it has never seen.",
        "One of the two columns was measured on such days. Find its smallest entry.",
    ],
    working="Q misses new days by about 21 loaves, against 41 for P and 58 for R.",
    code='model = "Q"',
    core=True,
)


def fold_misses(x: Vector, y: Vector, degree: int, rows: str = "others") -> list[Vector]:
    """Each fold's misses, from a curve fitted to the other rows, or to all, or to its own."""
    folds = [np.arange(len(x)) % 4 == k for k in range(4)]
    fitted = [{"others": ~fold, "all": fold | True, "own": fold}[rows] for fold in folds]
    curves = (Polynomial.fit(x[seen], y[seen], degree) for seen in fitted)
    return [y[fold] - curve(x[fold]) for fold, curve in zip(folds, curves, strict=True)]


def scored(
    score: Callable[[list[Vector]], float], rows: str = "others"
) -> Callable[[Vector, Vector, int], float]:
    return lambda x, y, degree: score(fold_misses(x, y, degree, rows))


def pooled(misses: list[Vector]) -> float:
    return root_mean_square(np.concatenate(misses))


lesson.add_exercise(
    "cross_validate",
    "Write cross-validation",
    Function(
        scored(pooled),
        [(*SMALL_SETS[0], 1), (*SMALL_SETS[1], 2), (*SMALL_SETS[1], 0), (*ONE_FAR_POINT, 2)],
        [
            Mistake(
                "hidden points used in the fit",
                scored(pooled, "all"),
                "That is the training error: your curve was fitted to every point, the hidden "
                "ones too. Fit to `x[~hidden]` and `y[~hidden]`.",
            ),
            Mistake(
                "fitted to the hidden fold",
                lambda x, y, degree: pooled(fold_misses(x, y, degree, "own")),
                "Your curve was fitted to the very fold that it then predicts. Which rows does "
                "`~hidden` pick?",
            ),
            Mistake(
                "degree fixed",
                lambda x, y, degree: pooled(fold_misses(x, y, 3)),
                "Your curve always has degree 3. Use the `degree` that the function is given.",
            ),
            Mistake(
                "predictions for misses",
                lambda x, y, degree: pooled(
                    [y[k::4] - m for k, m in enumerate(fold_misses(x, y, degree))]
                ),
                "You stored the predictions. A miss is how far each is from the observed `y`.",
            ),
            Mistake(
                "only the first fold scored",
                scored(
                    lambda misses: float(np.sqrt(np.sum(misses[0] ** 2) / sum(map(len, misses))))
                ),
                "Only the first fold's misses were filled in. Is your `return` inside the loop?",
            ),
            Mistake(
                "sum for mean",
                scored(lambda misses: float(np.linalg.norm(np.concatenate(misses)))),
                "The misses are right, but you added their squares. Take the mean of them.",
            ),
            Mistake(
                "misses cancelled",
                scored(lambda misses: abs(float(np.concatenate(misses).mean()))),
                "You took the mean of the misses first, so they cancelled. Square each one first.",
            ),
            Mistake(
                "standard deviation",
                scored(lambda misses: float(np.concatenate(misses).std())),
                "That is the misses' standard deviation, which forgives a curve for being too high "
                "everywhere. Measure them from 0, and not from their mean.",
            ),
            Mistake(
                "only the last fold scored",
                scored(lambda misses: root_mean_square(misses[-1])),
                "That is the last fold's error alone. Does each turn of the loop keep its misses?",
            ),
            Mistake(
                "root left out",
                scored(lambda misses: pooled(misses) ** 2),
                "The misses are right, and that is the mean of their squares. One step remains.",
            ),
            Mistake(
                "folds' errors averaged",
                scored(lambda misses: float(np.mean([*map(root_mean_square, misses)]))),
                "You scored each fold and averaged the four scores, as some books do. Here, put "
                "all the misses together and take one root mean square.",
            ),
        ],
        may_use="fit polyfit lstsq",
    ),
    hints=[
        "In each turn, fit to the rows that are not hidden, and predict the rows that are.",
        "`curve = Polynomial.fit(x[~hidden], y[~hidden], degree)`. The misses are then "
        "`y[hidden] - curve(x[hidden])`.",
    ],
    working="Every point is hidden exactly once, so `misses` ends with one entry for each.",
    code="""
        def cross_validate(x, y, degree):
            misses = np.zeros(len(x))
            for fold in range(4):
                hidden = np.arange(len(x)) % 4 == fold
                curve = Polynomial.fit(x[~hidden], y[~hidden], degree)
                misses[hidden] = y[hidden] - curve(x[hidden])
            return np.sqrt(np.mean(misses**2))
    """,
    takeaway="Try `cross_validate(x, y, 3)`: it is the figure's number for degree 3.",
    core=True,
)

# One point (x0, y0) joins n others. p is what the others alone predict for it.
ONE_MORE = NOTATION.extended(
    x0=Letter("x"),
    y0=Letter("y"),
    p=Letter("p", "y_bar + beta1_hat*(x0 - x_bar)"),
    joint_sxx=Letter("", "Sxx + n*(x0 - x_bar)**2/(n + 1)"),
    joint_sxy=Letter("", "Sxy + n*(x0 - x_bar)*(y0 - y_bar)/(n + 1)"),
    dx0=Letter("", "n*(x0 - x_bar)/(n + 1)"),
    yhat0=Letter(r"\hat{y}", "(n*y_bar + y0)/(n + 1) + dx0*joint_sxy/joint_sxx"),
    h=Letter("h", "1/(n + 1) + dx0**2/joint_sxx"),
    e0=Letter("e", "y0 - yhat0"),
)

lesson.add_derivation(
    "leave_one_out",
    Derivation(
        [
            Step(
                "yhat0 = p + h*(y0 - p)",
                "Raise the point from $p$ to its true height $y$. The line follows it by the "
                "fraction $h$ of the way.",
            ),
            Step("e0 = y0 - yhat0 = (1 - h)*(y0 - p)", "The rest of the way is its residual."),
            Step("y0 - p = e0/(1 - h)", "Divide by $1 - h$."),
        ],
        ONE_MORE,
        sizes=(2,),
    ),
)


def left_out_miss_task(e: float, h: float) -> Value:
    """How far the fit without a point misses it."""
    return Value(
        Steps(
            "miss = residual / (1 - leverage)",
            residual=e,
            leverage=h,
        ),
        [
            Mistake(
                "multiplied by 1 − h",
                e * (1 - h),
                "You multiplied by $1 - h$, so your miss is smaller than the residual. Can a fit "
                "do better at a point by not seeing it?",
            ),
            Mistake(
                "divided by h",
                e / h,
                "$h$ is the part of the miss that the fit made up. The residual is the other part.",
            ),
            Mistake(
                "multiplied by h",
                e * h,
                "You multiplied by $h$. Start from the whole miss: what fraction of it is still "
                "there as the residual?",
            ),
            Mistake(
                "residual for miss",
                e,
                "That is the residual, from a fit that this point has pulled towards itself.",
            ),
            Mistake(
                "multiplied by 1 + h",
                e * (1 + h),
                "You added the share $h$ of the residual. But $h$ is a share of the *miss*: "
                "what share of the miss is left as the residual?",
            ),
            Mistake(
                "how far the fit moves",
                e / (1 - h) - e,
                "That is how far the curve moves when the point is left out. The miss also "
                "includes the residual that was there already.",
            ),
        ],
    )


lesson.add_exercise(
    "left_out_miss",
    "The miss that hides",
    left_out_miss_task(0.6, 0.8),
    hints=[
        "The curve has already moved most of the way to this child.",
        r"The residual is only the fraction $1 - h$ of the miss.",
    ],
    working="$0.6/(1 - 0.8) = 3$.",
    code="miss = 0.6 / (1 - 0.8)",
    takeaway="A small residual at a point of high leverage is no evidence of a good fit.",
    core=True,
)

lesson.add_exercise(
    "which_error_to_report",
    "Which error do you report?",
    Choice(
        "c",
        {
            "a": "The winner was fitted to those patients. What did raising the degree do to that "
            "kind of error?",
            "b": "It was not fitted to them, but it was *chosen* on them, as the luckiest of 200. "
            "What happened to our lucky column?",
            "c": "Those patients had no say in the fit or in the choice. Report that number even "
            "though it is the worst, and do not go back to choose again.",
            "d": "Two of the three are too hopeful, so their average is too.",
        },
        words={
            "a": "3.1, from the first group",
            "b": "4.0, from the second",
            "c": "4.9, from the third",
            "d": "The average of the three",
        },
    ),
    hints=[
        "An honest error comes from patients who had no influence on the model.",
        "Choosing among models is a kind of fitting. Who took part in neither?",
    ],
    working="Only the third group played no part in fitting the model or in choosing it.",
    code='report = "c"',
    core=True,
)


def left_out_error(x: Vector, y: Vector, power: int = 1) -> float:
    return root_mean_square(residuals(x, y, fit_line(x, y)) / (1 - leverage(x)) ** power)


lesson.add_exercise(
    "leave_one_out_error",
    "Leave each one out, in one fit",
    Function(
        lambda x, y: left_out_error(x, y),
        SMALL_SETS,
        [
            Mistake(
                "leverage left out",
                lambda x, y: left_out_error(x, y, 0),
                "That is the training error. Each residual has to be enlarged first.",
            ),
            Mistake(
                "multiplied by 1 − h",
                lambda x, y: left_out_error(x, y, -1),
                "Your residuals have shrunk. A miss on an unseen point is the larger of the two.",
            ),
            Mistake(
                "divided by h",
                lambda x, y: root_mean_square(residuals(x, y, fit_line(x, y)) / leverage(x)),
                "You divided by $h$, the part of each miss that the fit made up. Which part is "
                "the residual?",
            ),
            Mistake(
                "root left out",
                lambda x, y: left_out_error(x, y) ** 2,
                "That is the mean of the squared misses. One step remains.",
            ),
            Mistake(
                "misses not combined",
                lambda x, y: residuals(x, y, fit_line(x, y)) / (1 - leverage(x)),
                "Those are the right misses, one for each point. What makes one typical miss of "
                "them?",
            ),
            Mistake(
                "last point only",
                lambda x, y: (residuals(x, y, fit_line(x, y)) / (1 - leverage(x)))[-1],
                "That is the last point's miss alone, as in the example. Find every point's, "
                "and then their root mean square.",
            ),
        ],
        may_use="fit_line leverage residuals fit polyfit",
    ),
    hints=[
        "One fit gives every residual, and `lsq.leverage(x)` gives every $h$.",
        "The misses are `e / (1 - h)`. Take their root mean square.",
    ],
    working="Enlarge each residual by its own leverage, then square, average and take the root.",
    code="""
        def leave_one_out_error(x, y):
            e = y - lsq.fit_line(x, y)(x)
            return np.sqrt(np.mean((e / (1 - lsq.leverage(x))) ** 2))
    """,
    takeaway="With a million points, that is one fit in place of a million.",
)

RIDGE = NOTATION.extended(lam=Letter(r"\lambda"), Q=Letter("Q", "Sum((y_i - m*x_i)**2) + lam*m**2"))

lesson.add_derivation(
    "ridge_slope",
    Derivation(
        [
            Step("D(Q, m) = -2*Sum(x_i*(y_i - m*x_i)) + 2*lam*m", "Differentiate both parts."),
            Assume("D(Q, m) = 0", "At the bottom the slope is zero.", solve_for="m"),
            Step(
                "m = Sum(x_i*y_i)/(Sum(x_i**2) + lam)",
                "Lesson 06's slope, with a larger denominator.",
            ),
        ],
        RIDGE,
    ),
)

lesson.add_exercise(
    "one_extra_row",
    "Ridge as one extra point",
    Value(
        (3, 0),
        [
            Mistake(
                "root left out",
                (9, 0),
                "That point's residual is $-9m$, and its square is $81m^2$. We want $9m^2$.",
            ),
            Mistake(
                "x and y swapped",
                (0, 3),
                "At $x = 0$ the line predicts 0 whatever its slope, so that point cannot pull.",
            ),
            Mistake(
                "penalty as a height",
                (0, 9),
                "That point adds 81 to SSE whatever $m$ is. Which coordinate gets multiplied by "
                "$m$?",
            ),
            Mistake(
                "squared for the root",
                (81, 0),
                "You squared 9. Your point's $x$ is going to be squared in the SSE. What must "
                "it be, to give 9 then?",
            ),
            Mistake(
                "point at the origin",
                (0, 0),
                "Every line through the origin passes through that point, so it adds nothing to "
                "the total. Where would its squared residual be $9m^2$?",
            ),
            Mistake(
                "height not zero",
                (3, 3),
                "Your point adds $(y - mx)^2$, and the penalty is $9m^2$, with no term free of "
                "$m$. What must $y$ be?",
                when=lambda point: point[1] != 0,
            ),
        ],
        also=[(-3, 0)],
    ),
    hints=[
        "A point $(x, y)$ adds $(y - mx)^2$ to SSE.",
        "Choose $x$ and $y$ so that $(y - mx)^2 = 9m^2$ for every $m$.",
    ],
    working="$(0 - 3m)^2 = 9m^2$, so $(3, 0)$ will do, and so will $(-3, 0)$.",
    code="extra_point = (3, 0)",
    takeaway="Ridge invents a reading that says: this predictor does nothing.",
)
