"""Lesson 05, the SSE identity: answers, mistakes, hints and derivations."""

import numpy as np

import lsq_course as lsq
from lsq_course.lessons.proofs import SSE_IDENTITY
from lsq_course.maths import Vector
from lsq_course.tutor import (
    NOTATION,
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

lesson = Lesson(5)
x, y = lsq.load("potatoes").xy("nitrogen", "yield")
farm, best = lsq.centred_sums(x, y), lsq.fit_line(x, y)

tiny_x, tiny_y = np.array([1.0, 2, 4, 5]), np.array([2.0, 6, 3, 9])

# ŷ, e and SSE belong to the best line until the lesson turns to other lines.
BEST_LINE = NOTATION.extended(yhat_i=Letter(r"\hat{y}_i", "beta0_hat + beta1_hat*x_i"))
# Squaring may not use the slope's formula: with it, (p − q)² = p² − q² gives the right total.
ANY_SLOPE = NOTATION.extended(beta1_hat=Letter(r"\hat{\beta}_1"))
ANY_LINE = NOTATION.extended(
    SSE=Letter(r"\mathrm{SSE}(m, b)", "Sum(e_i**2)"), g=Letter("g", "y_bar - b - m*x_bar")
)


def error_and_residual_task(x: float, y: float, truth: lsq.Line, fit: lsq.Line) -> Value:
    """One point's error, then its residual."""
    error, residual = y - truth(x), y - fit(x)
    return Value(
        Steps(
            """
            true_height = true_intercept + true_slope * x
            fitted_height = fitted_intercept + fitted_slope * x
            error = y - true_height
            residual = y - fitted_height
            answer = error, residual
            """,
            x=x,
            y=y,
            true_slope=truth.slope,
            true_intercept=truth.intercept,
            fitted_slope=fit.slope,
            fitted_intercept=fit.intercept,
        ),
        [
            Mistake(
                "error and residual swapped",
                [residual, error],
                "You have both numbers, in the other order. Which could you work out, "
                "knowing only the data?",
            ),
            Mistake(
                "predicted minus observed",
                [-error, -residual],
                "Both signs are flipped. Should a point that lies above a line get a positive gap "
                "or a negative one?",
            ),
            Mistake(
                "error taken for the residual",
                [residual, residual],
                "You measured both from the fitted line. Which line does the model add its "
                "errors to?",
            ),
            Mistake(
                "heights of the lines",
                [truth(x), fit(x)],
                "These are the two lines' heights. How far is the point from each?",
            ),
            Mistake(
                "signs dropped",
                [abs(error), abs(residual)],
                "The sizes are right. A gap also has a sign: is it above or below each line?",
            ),
            Mistake(
                "gap between the lines",
                [fit(x) - truth(x), residual],
                "Your residual is right. Your error is the gap between the two lines. Like the "
                "residual, it is measured to the point.",
            ),
            Mistake(
                "gap between the lines, from above",
                [truth(x) - fit(x), residual],
                "Your residual is right. Your error is the true line minus the fitted one. From "
                "which line to which point is an error measured?",
            ),
        ],
    )


lesson.add_exercise(
    "error_and_residual",
    "An error and a residual",
    error_and_residual_task(20, 2.45, lsq.Line(0.08, 1.0), lsq.Line(0.075, 0.9)),
    hints=[
        "Work out the height of each line at 20 kg.",
        "Both are the observed yield minus a height. The error uses the line without hats.",
    ],
    working="At 20 kg the true line gives 2.6 t, and the fitted line gives 2.4 t.",
    code="two_gaps = [2.45 - 2.6, 2.45 - 2.4]",
    takeaway="The plot was slightly unlucky, yet it looks lucky to the farmer, who can work out "
    "only the residual. That estimate is no better than the line that it is measured from.",
    core=True,
)


def three_centred_sums_task(x: Vector, y: Vector) -> Value:
    """Sxx, Sxy and Syy."""
    dx, dy = x - x.mean(), y - y.mean()
    sums = np.array([dx @ dx, dx @ dy, dy @ dy])
    return Value(
        Steps(
            """
            x_deviations = x - mean(x)
            y_deviations = y - mean(y)
            Sxx = sum(x_deviations**2)
            Sxy = sum(x_deviations * y_deviations)
            Syy = sum(y_deviations**2)
            answer = Sxx, Sxy, Syy
            """,
            x=x,
            y=y,
        ),
        [
            Mistake(
                "not centred",
                [x @ x, x @ y, y @ y],
                "You multiplied the values themselves, so your rectangles start at (0, 0). "
                "Which point should they all start from?",
            ),
            Mistake(
                "means for sums",
                sums / len(x),
                "You divided by $n$, as lesson 04's means did. What does the $S$ stand for?",
            ),
            Mistake(
                "divided by n − 1",
                sums / (len(x) - 1),
                "These are the sample variances and covariance, which divide by $n - 1$. "
                "Is there any division in the definitions?",
            ),
            Mistake(
                "signs dropped",
                [sums[0], np.abs(dx * dy).sum(), sums[2]],
                "Your first and last sums are right, and you counted every rectangle as positive. "
                "What is the sign for a point left of the means and above them?",
            ),
            Mistake(
                "summed before multiplying",
                [0, 0, 0],
                "You added the deviations first, and deviations always add to zero. "
                "What has to happen to each point's deviations before the adding?",
            ),
            Mistake(
                "out of order",
                sums[[0, 2, 1]],
                "You have all three sums. The list asks for $S_{xy}$ in the middle.",
            ),
            Mistake(
                "Sxy summed before multiplying",
                [sums[0], 0, sums[2]],
                "Your first and last sums are right. For $S_{xy}$, multiply each point's own "
                "two deviations, and only then add. What are the products?",
            ),
            Mistake(
                "n left out of the short cut",
                [x @ x - x.mean() ** 2, x @ y - x.mean() * y.mean(), y @ y - y.mean() ** 2],
                "You took the product of the means from each raw sum once. How many points are "
                "there to take it from?",
            ),
        ],
    )


lesson.add_exercise(
    "three_centred_sums",
    "Three sums by hand",
    three_centred_sums_task(tiny_x, tiny_y),
    hints=[
        r"Find $\bar{x}$ and $\bar{y}$. Then make two rows: each $x$ minus $\bar{x}$, and each "
        r"$y$ minus $\bar{y}$.",
        "The first point's deviations are −2 and −3, so it gives 4, 6 and 9 to the three sums.",
    ],
    working=r"""The means are 3 and 5. The $x$ deviations are −2, −1, 1, 2 and the $y$ deviations
        are −3, 1, −2, 4. Square the first row, multiply the rows, square the second, and add.""",
    code="three_sums = [4 + 1 + 1 + 4, 6 - 1 - 2 + 8, 9 + 1 + 4 + 16]",
    takeaway="The two middle points count against the trend, but they lie near the means, so "
    "their rectangles are small.",
    core=True,
)


lesson.add_derivation(
    "centred_prediction",
    Derivation(
        [
            Step("yhat_i = beta0_hat + beta1_hat*x_i", "The best line's prediction for point $i$."),
            Step(
                "= (y_bar - beta1_hat*x_bar) + beta1_hat*x_i", "Substitute lesson 04's intercept."
            ),
            Step("= y_bar + beta1_hat*(x_i - x_bar)", r"Collect the two terms in $\hat{\beta}_1$."),
        ],
        BEST_LINE,
    ),
)


lesson.add_exercise(
    "prove_the_identity",
    "Prove the identity",
    SSE_IDENTITY,
    hints=[
        "Subtract step 3's prediction from $y_i$. Your second line can be "
        "`= sum(((y_i - y_bar) - beta1_hat (x_i - x_bar))^2)`.",
        "That bracket has the shape $p - q$, whose square is $p^2 - 2pq + q^2$. Sum each of the "
        r"three terms, with $\hat{\beta}_1$ out in front. Each sum has a name.",
        r"From $S_{yy} - 2\hat{\beta}_1 S_{xy} + \hat{\beta}_1^2 S_{xx}$, use "
        r"$\hat{\beta}_1 S_{xx} = S_{xy}$ in the last term.",
    ],
    working="Write the residual in deviations, square, name the sums, and use the slope's formula.",
    code=f'working = """\n{SSE_IDENTITY.right}\n"""',
    takeaway=r"With the slope written out, that is $S_{yy} - S_{xy}^2/S_{xx}$: the smallest SSE of "
    "any line, found without a single residual.",
    core=True,
)


lesson.add_derivation(
    "identity",
    Derivation(
        [
            Step(
                "e_i = y_i - yhat_i = y_i - (y_bar + beta1_hat*(x_i - x_bar))",
                "Observed minus predicted.",
            ),
            Step(
                "= (y_i - y_bar) - beta1_hat*(x_i - x_bar)",
                "The minus sign reaches both terms of the prediction.",
            ),
            Step(
                "e_i**2 = (y_i - y_bar)**2 - 2*beta1_hat*(x_i - x_bar)*(y_i - y_bar)"
                " + beta1_hat**2*(x_i - x_bar)**2",
                "Square it: $(p - q)^2 = p^2 - 2pq + q^2$.",
            ),
            Step(
                "SSE = Sum((y_i - y_bar)**2) - 2*beta1_hat*Sum((x_i - x_bar)*(y_i - y_bar))"
                " + beta1_hat**2*Sum((x_i - x_bar)**2)",
                r"Sum over the points. $\hat{\beta}_1$ is the same for all, so it comes out.",
            ),
            Step("= Syy - 2*beta1_hat*Sxy + beta1_hat**2*Sxx", "Each of these sums has a name."),
            Step(
                "= Syy - 2*(Sxy/Sxx)*Sxy + (Sxy/Sxx)**2*Sxx",
                r"Substitute $\hat{\beta}_1 = S_{xy}/S_{xx}$. Only the best slope allows this.",
            ),
            Step("= Syy - 2*(Sxy**2/Sxx) + Sxy**2/Sxx", "One $S_{xx}$ cancels in the last term."),
            Step("= Syy - Sxy**2/Sxx", "Minus two of the fraction, plus one of it."),
            Step(
                "= Syy - (Sxy/Sxx)*Sxy = Syy - beta1_hat*Sxy",
                "Split off one $S_{xy}$, and the slope appears again.",
            ),
        ],
        BEST_LINE,
    ),
)


lesson.add_derivation(
    "explained_part",
    Derivation(
        [
            Step(
                "Sum((yhat_i - y_bar)**2) = Sum((beta1_hat*(x_i - x_bar))**2)",
                r"Each prediction is $\bar{y} + \hat{\beta}_1 (x_i - \bar{x})$.",
            ),
            Step("= beta1_hat**2*Sxx", "Take the squared slope out of the sum."),
            Step("= beta1_hat*Sxy", r"$\hat{\beta}_1 S_{xx} = S_{xy}$, by the slope's formula."),
        ],
        BEST_LINE,
    ),
)


sxx, sxy, syy = 40, -60, 250  # as the notebook's report gives them


def fit_from_a_report_task(sxx: float, sxy: float, syy: float, *others: Mistake) -> Value:
    """The best line's SSE and R², from the three sums."""
    explained = sxy**2 / sxx
    return Value(
        Steps(
            """
            slope = Sxy / Sxx
            explained_part = slope * Sxy
            SSE = Syy - explained_part
            R2 = 1 - SSE / Syy
            answer = SSE, R2
            """,
            Sxx=sxx,
            Sxy=sxy,
            Syy=syy,
        ),
        [
            Mistake(
                "sign of the slope lost",
                [syy + explained, -explained / syy],
                "Your SSE is more than the total. The slope has the same sign as $S_{xy}$. "
                "What is the sign of their product?",
            ),
            Mistake(
                "explained for left over",
                [explained, explained / syy],
                "Your $R^2$ is right, but your first number is the part that the line explains. "
                "Which part is SSE?",
            ),
            Mistake(
                "share left over",
                [syy - explained, 1 - explained / syy],
                "Your SSE is right. Your second number is the share that is left over. "
                "Which share is $R^2$?",
            ),
            Mistake(
                "r for R²",
                [syy - explained, sxy / (sxx * syy) ** 0.5],
                "Your SSE is right, and your second number is $r$. How is $R^2$ related to it?",
            ),
            Mistake(
                "explained part added",
                [syy + explained, explained / syy],
                "Your $R^2$ is right, but your SSE is more than the total. Should the explained "
                "part be added to the total or taken from it?",
            ),
            Mistake(
                "the two parts swapped",
                [explained, 1 - explained / syy],
                "You have split the total correctly, and swapped the parts' names. Is "
                r"$\hat{\beta}_1 S_{xy}$ what the line explains, or what it leaves?",
            ),
            Mistake(
                "size of r for R²",
                [syy - explained, (explained / syy) ** 0.5],
                "Your SSE is right, and your second number is the size of $r$. What turns that "
                "into $R^2$?",
            ),
            Mistake(
                "slope upside down",
                [syy - sxx, sxx / syy],
                "You took $S_{xx}$ as the explained part, which comes of a slope that is upside"
                " down. Which sum goes on top?",
            ),
            *others,
        ],
    )


lesson.add_exercise(
    "fit_from_a_report",
    "A fit without the data",
    fit_from_a_report_task(
        sxx,
        sxy,
        syy,
        Mistake(
            "per cent",
            [syy - sxy**2 / sxx, 100 * sxy**2 / (sxx * syy)],
            "Your SSE is right. Give $R^2$ as a share between 0 and 1, not in per cent.",
        ),
    ),
    hints=[
        "Find the slope first, with its sign. Then the explained part is one multiplication.",
        "SSE is the total minus the explained part. $R^2$ is the explained part over the total.",
    ],
    working="""The slope is −60/40 = −1.5 days per °C. It explains (−1.5)(−60) = 90 of the total
        250 days², which leaves 160 days². The share explained is 90/250.""",
    code="sse_and_r_squared = [250 - 90, 90 / 250]",
    takeaway="A falling line explains variation as well as a rising one does.",
    core=True,
)


lesson.add_exercise(
    "what_r_squared_says",
    "What R² says",
    Choice(
        "b",
        {
            "a": "That is a claim about the slope. Points can hug a line that hardly rises. "
            "Does $R^2$ have the units of tonnes per kg?",
            "b": "It leaves 5% of its $S_{yy}$, and ours leaves 24% of ours.",
            "c": "In the figure, choose *a curve* and drag $r$ up to 0.97. Is a high $R^2$ proof "
            "against a bend?",
            "d": "A line may hit no plot at all, and still have a high $R^2$. What is the 0.95 "
            "a share *of*?",
        },
        words={
            "a": "A kilogram of nitrogen adds more potatoes there",
            "b": "A smaller share of its variation is left unexplained",
            "c": "A straight line is the right shape for its plots",
            "d": "Its line predicts 95% of its plots correctly",
        },
    ),
    hints=[
        "Go back to the definition. Which two sums of squares does $R^2$ compare?",
        r"$1 - R^2 = \mathrm{SSE}/S_{yy}$. Which sentence says that, and nothing more?",
    ],
    working="$R^2$ compares SSE with that farm's own total variation. It does not measure the "
    "slope, test the shape, or count hits.",
    code='conclusion = "b"',
    takeaway="Its misses need not even be smaller in tonnes: trying a wider range of doses raises "
    "the total, and $R^2$ with it.",
    core=True,
)


lesson.add_derivation(
    "slope_from_sums",
    Derivation(
        [
            Step("Sxy = Sum((x_i - x_bar)*(y_i - y_bar))", "The definition."),
            Step(
                "= Sum(x_i*y_i - y_bar*x_i - x_bar*y_i + x_bar*y_bar)",
                "Multiply out the brackets.",
            ),
            Step(
                "= Sum(x_i*y_i) - y_bar*Sum(x_i) - x_bar*Sum(y_i) + n*x_bar*y_bar",
                "Sum term by term. The means are the same for every point, so they come out.",
            ),
            Step(
                "= n*mean_xy - n*x_bar*y_bar - n*x_bar*y_bar + n*x_bar*y_bar",
                "Each sum is $n$ times a mean.",
            ),
            Step("= n*(mean_xy - x_bar*y_bar)", "The last two terms cancel."),
            Step("Sxx = n*(mean_xx - x_bar**2)", "The same five steps, with $x$ in place of $y$."),
            Step("beta1_hat = (mean_xy - x_bar*y_bar)/(mean_xx - x_bar**2)", "Lesson 04's slope."),
            Step(
                "= n*(mean_xy - x_bar*y_bar)/(n*(mean_xx - x_bar**2)) = Sxy/Sxx",
                "Multiply top and bottom by $n$, and recognise steps 5 and 6.",
            ),
        ]
    ),
)


def principal_slope(x: Vector, y: Vector) -> float:
    """The slope of the line that makes the squared perpendicular distances smallest."""
    sums = lsq.centred_sums(x, y)
    return float(np.tan(np.arctan2(2 * sums.sxy, sums.sxx - sums.syy) / 2))


def slope_of(x: Vector, y: Vector) -> float:
    return lsq.fit_line(x, y).slope


lesson.add_exercise(
    "slope_from_centred_sums",
    "A slope for any data",
    Function(
        slope_of,
        [(tiny_x, tiny_y), (x, y), ([-3, 0, 2, 7, 9], [8, 9, 1, 4, -6])],
        [
            Mistake(
                "not centred",
                lambda x, y: x @ y / (x @ x),
                "You used the raw values, which gives the best line forced through (0, 0). "
                "What comes off each value first?",
            ),
            Mistake(
                "x and y swapped",
                lambda x, y: slope_of(y, x),
                "That slope predicts $x$ from $y$, in kg per tonne. Which sum belongs underneath?",
            ),
            Mistake(
                "x on y, turned over",
                lambda x, y: 1 / slope_of(y, x),
                "You fitted $x$ to $y$ and turned the slope over. That line makes the "
                "*horizontal* gaps small. Which two sums go with the vertical ones?",
            ),
            Mistake(
                "upside down",
                lambda x, y: 1 / slope_of(x, y),
                "You have the right two sums. Check the units: a slope is rise over run.",
            ),
            Mistake(
                "r for the slope",
                lambda x, y: lsq.correlation(x, y),
                "That is the correlation, which has no unit. A slope is in units of $y$ per "
                "unit of $x$. Does it need $S_{yy}$ at all?",
            ),
            Mistake(
                "np.cov over np.var",
                lambda x, y: np.cov(x, y)[0, 1] / np.var(x),
                "Your slope is too large by $n/(n-1)$. `np.cov` divides by $n - 1$ and `np.var` "
                "by $n$, so the two do not cancel. Can you do without dividing either?",
            ),
            Mistake(
                "principal axis",
                principal_slope,
                "That is the slope of the cloud's long axis, which makes the *perpendicular* "
                "distances small. Our gaps are vertical. Which two sums go with them?",
            ),
            Mistake(
                "products not summed",
                lambda x, y: (y - y.mean()) / (x - x.mean()),
                "You have one ratio for each point. The top and the bottom are each a single "
                "number: what has to happen to them before you divide?",
            ),
            Mistake(
                "bottom not centred",
                lambda x, y: lsq.centred_sums(x, y).sxy / (x @ x),
                "The top is right. Underneath you squared the raw values of $x$. What does "
                "$S_{xx}$ square?",
            ),
            Mistake(
                "a mean over a sum",
                lambda x, y: slope_of(x, y) / len(x),
                "Your slope is $n$ times too small. Is the top a mean, and the bottom a sum?",
            ),
        ],
    ),
    hints=[
        "Make the two arrays of deviations inside the function, from its own `x` and `y`.",
        "With `dx = x - x.mean()`, $S_{xx}$ is `(dx**2).sum()`.",
    ],
    working="Centre both arrays, then divide $S_{xy}$ by $S_{xx}$.",
    code="""
        def best_slope(x, y):
            dx, dy = x - x.mean(), y - y.mean()
            return (dx * dy).sum() / (dx**2).sum()
    """,
    takeaway="Run `lsq.fit_line??` in a new cell, and look for the same formula in its code.",
)


lesson.add_derivation(
    "r_squared",
    Derivation(
        [
            Step("R2 = 1 - SSE/Syy = (Syy - SSE)/Syy", "The share that is not left over."),
            Step("= beta1_hat*Sxy/Syy", "The identity."),
            Step("= Sxy**2/(Sxx*Syy)", r"Substitute $\hat{\beta}_1 = S_{xy}/S_{xx}$."),
            Step("= (Sxy/sqrt(Sxx*Syy))**2 = r**2", "This is the square of $r$'s definition."),
        ],
        BEST_LINE,
    ),
)


def keeps_its_spread(points: tuple[Vector, Vector]) -> bool:
    sums = lsq.centred_sums(*points)
    return sums.sxx >= farm.sxx / 2 and sums.syy >= farm.syy / 2


lesson.add_exercise(
    "cancel_the_rectangles",
    "Make the rectangles cancel",
    Goal(
        "points",
        lambda points: keeps_its_spread(points) and abs(lsq.centred_sums(*points).sxy) <= 3,
        [
            Mistake(
                "squashed the cloud",
                (x, y / 100),
                "You have squashed the cloud, which shrinks every rectangle. Keep at least half "
                "of the spread in each direction. How can large rectangles still total nothing?",
                when=lambda points: not keeps_its_spread(points),
            ),
            Mistake(
                "overshot",
                (x, y[::-1]),
                "The negative rectangles now outweigh the positive ones, so the cloud runs "
                "downhill. You have gone past the balance.",
                when=lambda points: lsq.centred_sums(*points).sxy < 0,
            ),
        ],
        lambda points: (
            f"$S_{{xy}}$ is {lsq.centred_sums(*points).sxy:.1f} kg·t, so the positive rectangles "
            "still win. Which points have the widest rectangles?"
        ),
    ),
    hints=[
        "A point far to the left or right has a wide rectangle, so moving it counts for most.",
        "Pull the two right-most points down and the left-most up. Finish with the arrow keys.",
    ],
    working="""Any balanced cloud will do. A U shape is a striking one: its left arm cancels its
        right arm, although $y$ depends on $x$ as strongly as it could.""",
    code="rectangles.points = x, 1 + 0.0125 * (x - 16.5) ** 2",
    takeaway="$S_{xy} = 0$ means no *straight-line* trend. A perfect U shape has it too.",
)


lesson.add_exercise(
    "centred_residual",
    "Write the residual",
    Expression(
        "(y_i - y_bar) - beta1_hat*(x_i - x_bar)",
        "x_i y_i x_bar y_bar beta1_hat",
        [
            Mistake(
                "predicted minus observed",
                "beta1_hat*(x_i - x_bar) - (y_i - y_bar)",
                "Every sign is flipped. A plot that beats its prediction has a positive "
                "residual, so which comes first?",
            ),
            Mistake(
                "minus sign not carried through",
                "y_i - y_bar + beta1_hat*(x_i - x_bar)",
                "You subtracted the first term of the prediction and added the second. "
                "Put the whole prediction in brackets.",
            ),
            Mistake(
                "the prediction",
                "y_bar + beta1_hat*(x_i - x_bar)",
                r"That is $\hat{y}_i$ itself. The residual compares it with what was observed.",
            ),
            Mistake(
                "x not centred",
                "y_i - y_bar - beta1_hat*x_i",
                r"Your line has height $\bar{y}$ at $x = 0$. Where does the best line have it?",
            ),
            Mistake(
                "intercept left out",
                "y_i - beta1_hat*x_i",
                "Your line passes through (0, 0). The intercept is still needed: how does the text "
                r"write the prediction without $\hat{\beta}_0$?",
            ),
            Mistake(
                "brackets lost",
                "y_i - y_bar - beta1_hat*x_i - x_bar",
                "The slope multiplies the whole deviation of $x$, and yours reaches only $x_i$. "
                "Where do the brackets go?",
            ),
            Mistake(
                "the deviation",
                "y_i - y_bar",
                "That is the gap from the mean yield. The residual is the gap from the line, so "
                "what else comes off?",
            ),
        ],
    ),
    hints=[
        r"A residual is observed minus predicted: $e_i = y_i - \hat{y}_i$.",
        r"Type `y_i - ( )`, and fill the brackets with the formula for $\hat{y}_i$.",
    ],
    working=r"Subtract both terms of $\hat{y}_i$ from $y_i$, and group $y_i$ with $\bar{y}$.",
    code='residual = "(y_i - y_bar) - beta1_hat (x_i - x_bar)"',
    takeaway="The intercept has gone. Only the two deviations and the slope are left.",
)


lesson.add_exercise(
    "square_and_sum_residuals",
    "Square it and sum it",
    Expression(
        "Syy - 2*beta1_hat*Sxy + beta1_hat**2*Sxx",
        "Sxx Sxy Syy beta1_hat",
        [
            Mistake(
                "cross term lost",
                "Syy + beta1_hat**2*Sxx",
                "You have the two squares, but $(p - q)^2$ has three terms. What does the "
                "middle one become when you sum it?",
            ),
            Mistake(
                "2 lost",
                "Syy - beta1_hat*Sxy + beta1_hat**2*Sxx",
                "Your first and last terms are right. In "
                "$(p - q)(p - q)$, how many times does $pq$ turn up?",
            ),
            Mistake(
                "slope not squared",
                "Syy - 2*beta1_hat*Sxy + beta1_hat*Sxx",
                r"In the last term you squared $x_i - \bar{x}$. What else is inside $q$?",
            ),
            Mistake(
                "last term negative",
                "Syy - 2*beta1_hat*Sxy - beta1_hat**2*Sxx",
                "Look at the sign of the last term. What is $(-q)$ times $(-q)$?",
            ),
            Mistake(
                "cross term positive",
                "Syy + 2*beta1_hat*Sxy + beta1_hat**2*Sxx",
                "You expanded $(p + q)^2$. Which sign joins the residual's two parts?",
            ),
            Mistake(
                "difference of squares",
                "Syy - beta1_hat**2*Sxx",
                "$(p - q)^2$ is not $p^2 - q^2$: try $p = 3$ and $q = 1$. Your formula does "
                "turn out true for the best slope, but only thanks to the slope's formula. What "
                "are the three terms before you use it?",
            ),
            Mistake(
                "the identity already",
                "Syy - beta1_hat*Sxy",
                "That is true for the best slope, and it is where we are heading. This step "
                "comes before the slope's formula is used. Which three terms does squaring "
                "give?",
            ),
            Mistake(
                "slope already substituted",
                "Syy - Sxy**2/Sxx",
                r"That is true, and one step ahead. Keep $\hat{\beta}_1$ as a letter for now. "
                "Which three terms does squaring give?",
            ),
            Mistake(
                "sums squared again",
                "Syy**2 - 2*beta1_hat*Sxy + beta1_hat**2*Sxx**2",
                r"$S_{yy}$ is already $\sum (y_i - \bar{y})^2$, square included, and likewise "
                "$S_{xx}$. You have squared them a second time.",
            ),
            Mistake(
                "slope lost from the cross term",
                "Syy - 2*Sxy + beta1_hat**2*Sxx",
                "Your first and last terms are right. The middle one is $-2pq$: what else is "
                r"inside $q$, besides $x_i - \bar{x}$?",
            ),
        ],
        notation=ANY_SLOPE,
    ),
    hints=[
        r"Use $(p - q)^2 = p^2 - 2pq + q^2$, with $p = y_i - \bar{y}$ and "
        r"$q = \hat{\beta}_1 (x_i - \bar{x})$. Leave the deviations in their brackets.",
        r"Sum each of the three terms. $\hat{\beta}_1$ is the same for every point, so it comes "
        r"out in front. The first sum, $\sum (y_i - \bar{y})^2$, is $S_{yy}$. Name the other two.",
    ],
    working=r"""$p^2$ sums to $S_{yy}$, $pq$ sums to $\hat{\beta}_1 S_{xy}$, and $q^2$ sums to
        $\hat{\beta}_1^2 S_{xx}$. Put them into $p^2 - 2pq + q^2$.""",
    code='three_terms = "Syy - 2 beta1_hat Sxy + beta1_hat^2 Sxx"',
    takeaway="The single points have gone: three sums and the slope are all that SSE needs.",
)


lesson.add_exercise(
    "collapse_to_two_terms",
    "Three terms become two",
    Expression(
        "Syy - Sxy**2/Sxx",
        "Sxx Sxy Syy",
        [
            Mistake(
                "last term dropped",
                "Syy - 2*Sxy**2/Sxx",
                "Your middle term is right, and the last has vanished. Substitute there too: "
                "it turns out to be the same kind of term.",
            ),
            Mistake(
                "terms added the wrong way",
                "Syy + Sxy**2/Sxx",
                "Your SSE is larger than $S_{yy}$, which the flat line achieves. Can the best "
                "line do worse than that? Check the signs as you combine.",
            ),
            Mistake(
                "Sxy not squared",
                "Syy - Sxy/Sxx",
                "You took the slope itself from $S_{yy}$: tonnes per kg from squared tonnes. "
                "What was the slope multiplied by?",
            ),
            Mistake(
                "denominator not squared",
                "Syy - 2*Sxy**2/Sxx + Sxy**2",
                "In the last term every $S_{xx}$ has cancelled. When you square a fraction, "
                "what happens to its denominator?",
            ),
            Mistake(
                "last term subtracted",
                "Syy - 3*Sxy**2/Sxx",
                "You found the same fraction in both terms, and subtracted it both times. What "
                "sign does the last term have?",
            ),
            Mistake(
                "Sxx not cancelled",
                "Syy - Sxy**2/Sxx**2",
                "You took the squared slope from $S_{yy}$, and their units differ. In the last "
                "term, what was the squared slope multiplied by?",
            ),
            Mistake(
                "slope upside down",
                "Syy - 2*Sxx + Sxx**3/Sxy**2",
                "You put in the slope upside down. Which sum belongs on top?",
            ),
        ],
        form="simplified",
    ),
    hints=[
        r"Replace $\hat{\beta}_1$ by $S_{xy}/S_{xx}$ in both places, and cancel what you can.",
        "The second and third terms become multiples of one fraction. How many of it are left?",
    ],
    working="""The middle term becomes $-2 S_{xy}^2/S_{xx}$. In the last, one $S_{xx}$ cancels and
        leaves $+S_{xy}^2/S_{xx}$. Minus two of a thing, plus one of it, is minus one of it.""",
    code='two_terms = "Syy - Sxy^2 / Sxx"',
    takeaway="At its tidiest that is $S_{yy} - S_{xy}^2/S_{xx}$: the smallest SSE of any line, "
    "found without fitting the line.",
)


lesson.add_derivation(
    "deviations_cancel",
    Derivation(
        [
            Step(
                "Sum(x_i - x_bar) = Sum(x_i) - n*x_bar", r"The same $\bar{x}$ comes off $n$ times."
            ),
            Step("= n*x_bar - n*x_bar = 0", "A sum is $n$ times its mean."),
        ]
    ),
)


lesson.add_derivation(
    "any_line",
    Derivation(
        [
            Step(
                "y_i - b - m*x_i = (y_i - y_bar) - m*(x_i - x_bar) + (y_bar - b - m*x_bar)",
                r"Take any line's residual. Subtract and add $\bar{y}$, and likewise $m\bar{x}$.",
            ),
            Step(
                "SSE = Sum(((y_i - y_bar) - m*(x_i - x_bar) + g)**2)",
                "The last bracket is $g$, the same for every point. Square and sum.",
            ),
            Step(
                "= Sum(((y_i - y_bar) - m*(x_i - x_bar))**2)"
                " + 2*g*Sum((y_i - y_bar) - m*(x_i - x_bar)) + n*g**2",
                "Use $(p + g)^2 = p^2 + 2gp + g^2$, where $p$ is all that comes before $g$.",
            ),
            Step(
                "= Sum(((y_i - y_bar) - m*(x_i - x_bar))**2) + n*g**2",
                "Deviations sum to zero, so the middle term vanishes.",
            ),
            Step(
                "= Syy - 2*m*Sxy + m**2*Sxx + n*g**2",
                "Expand as for the best line, with $m$ for the slope.",
            ),
            Step(
                "= Syy + Sxx*(m**2 - 2*m*beta1_hat) + n*g**2",
                r"Write $\hat{\beta}_1$ as a name for $S_{xy}/S_{xx}$, and take out $S_{xx}$.",
            ),
            Step(
                "= Syy - beta1_hat**2*Sxx + Sxx*(m - beta1_hat)**2 + n*g**2",
                r"Complete the square: add $\hat{\beta}_1^2$ in the bracket, and take it back.",
            ),
            Step(
                "= SSE_min + Sxx*(m - beta1_hat)**2 + n*(y_bar - b - m*x_bar)**2",
                "The first two terms hold neither $m$ nor $b$, and the squares can be zero but "
                "no less. So the first two terms are the minimum.",
            ),
        ],
        ANY_LINE,
    ),
)


lesson.add_exercise(
    "complete_the_square_in_m",
    "Complete the square",
    Expression(
        "Syy - beta1_hat**2*Sxx",
        "Sxx Sxy Syy beta1_hat",
        [
            Mistake(
                "nothing taken back",
                "Syy",
                "Multiplied out, the new square has a third term that the left side never had. "
                "How do you make up for it?",
            ),
            Mistake(
                "added twice",
                "Syy + beta1_hat**2*Sxx",
                "You found the term that the square brings in, and added it a second time. "
                "Try $m = 0$ on both sides.",
            ),
            Mistake(
                "Sxx lost",
                "Syy - beta1_hat**2",
                "The factor in front of the bracket multiplies all three of its terms.",
            ),
            Mistake(
                "Syy left out",
                "-beta1_hat**2*Sxx",
                "That cancels the extra term that the square brings in. Which term on the left "
                "side has no partner yet?",
            ),
        ],
    ),
    hints=[
        r"Multiply out $S_{xx}(m - \hat{\beta}_1)^2$, and use $\hat{\beta}_1 S_{xx} = S_{xy}$.",
        "Two of its three terms match the left side. The blank has to cancel the third, and "
        "supply what is still missing.",
    ],
    working=r"""The square multiplies out to $m^2 S_{xx} - 2m S_{xy} + \hat{\beta}_1^2 S_{xx}$.
        The left side has $S_{yy}$ in place of that last term.""",
    code='the_rest = "Syy - beta1_hat^2 Sxx"',
    takeaway=r"Since $\hat{\beta}_1 S_{xx} = S_{xy}$, this is the identity's right side again.",
)


def sse_of_another_line_task(sxx: float, sxy: float, syy: float, slope: float) -> Value:
    """The SSE of the line through the means that has this slope."""
    best_slope, least = sxy / sxx, syy - sxy**2 / sxx
    return Value(
        Steps(
            """
            best_slope = Sxy / Sxx
            best_SSE = Syy - best_slope * Sxy
            cost_of_the_other_slope = Sxx * (m - best_slope) ** 2
            SSE = best_SSE + cost_of_the_other_slope
            """,
            Sxx=sxx,
            Sxy=sxy,
            Syy=syy,
            m=slope,
        ),
        [
            Mistake(
                "the identity on another line",
                syy - slope * sxy,
                "That is $S_{yy} - m S_{xy}$. The identity needed the best slope, and this line "
                "has another. Which formula holds for every line?",
            ),
            Mistake(
                "the best line's SSE",
                least,
                "That is the best line's SSE. What does this line pay for its different slope?",
            ),
            Mistake(
                "difference not squared",
                least + sxx * (slope - best_slope),
                "You charged $S_{xx}$ times the difference in slope. Would a line that errs "
                "the other way then get a refund? Look at the power.",
            ),
            Mistake(
                "the extra alone",
                sxx * (slope - best_slope) ** 2,
                "That is what this line pays on top of the best one. The question asks for all "
                "of its SSE.",
            ),
            Mistake(
                "a minus sign lost",
                least + sxx * (slope + best_slope) ** 2,
                f"You have the two slopes {abs(slope + best_slope):.3g} apart. "
                "Look at their signs: how far apart are they?",
            ),
            Mistake(
                "cross term counted once",
                syy - slope * sxy + slope**2 * sxx,
                "Your middle term has lost its 2. How often does the cross term appear when you"
                " square a difference?",
            ),
            Mistake(
                "the identity, with a sign lost",
                syy + slope * sxy,
                "That is $S_{yy} + m S_{xy}$. Even with its sign mended, the identity needs the "
                "best slope. Which formula holds for every line?",
            ),
        ],
    )


lesson.add_exercise(
    "sse_of_another_line",
    "The price of a round number",
    sse_of_another_line_task(sxx, sxy, syy, -1),
    hints=[
        "Use the formula for any line. One of its two penalties is zero here.",
        r"The line passes through the means, so add $S_{xx}(m - \hat{\beta}_1)^2$ to the best "
        "line's SSE.",
    ],
    working="""The best line has slope −1.5 and SSE 160 days². This one passes through the means,
        so it pays only for its slope, which is 0.5 away.""",
    code="rule_sse = 160 + 40 * 0.5**2",
    takeaway="The slope is a third too shallow, and SSE rises by only 6%: the bowl is flat near "
    "its bottom.",
)


def parting(line: lsq.Line) -> float:
    """The line's true SSE, minus what the identity's formula would make of it."""
    return lsq.sse(x, y, line) - (farm.syy - line.slope * farm.sxy)


def through_the_means(slope: float) -> lsq.Line:
    return lsq.Line(slope, y.mean() - slope * x.mean())


lesson.add_exercise(
    "fool_the_identity",
    "Fool the identity",
    Goal(
        "line",
        lambda line: 0.02 <= line.slope <= 0.06 and abs(parting(line)) <= 0.15,
        [
            Mistake(
                "too steep",
                through_the_means(best.slope),
                "Your slope is above 0.06 t per kg, in or beyond the best line's neighbourhood. "
                "Flatten the line first.",
                when=lambda line: line.slope > 0.06,
            ),
            Mistake(
                "too flat",
                through_the_means(0),
                "Your slope is below 0.02 t per kg. The flat line through the means does fool "
                "the formula, but there are others. Tilt the line up first.",
                when=lambda line: line.slope < 0.02,
            ),
            Mistake(
                "formula too high",
                through_the_means(best.slope / 2),
                "The slope is in range, and the formula gives more than the true SSE. How can "
                "you make the true SSE worse without changing the slope?",
                when=lambda line: parting(line) < 0,
            ),
        ],
        lambda line: (
            f"The slope is in range, but the true SSE is {parting(line):.2f} t² above the "
            "formula. Move the whole line towards the point of means."
        ),
    ),
    hints=[
        "The formula $S_{yy} - m S_{xy}$ does not notice the line's height. The true SSE does.",
        "Set a slope near 0.04 t per kg through the means, then slide the whole line up.",
    ],
    working=r"""At half the best slope, through the means, the formula is too high by
        $S_{xx}\hat{\beta}_1^2/4 = 1.31$ t². Raising the line by 0.33 t adds
        $12 \times 0.33^2 = 1.31$ t² to the true SSE, and nothing to the formula.""",
    code="sides.line = lsq.Line(0.039, y.mean() - 0.039 * x.mean() + 0.33)",
    takeaway="So agreement between the two sides is no proof that a line is the best one.",
)


lesson.add_derivation(
    "ellipse",
    Derivation(
        [
            Step(
                "SSE - (Syy - m*Sxy) = m**2*Sxx - m*Sxy + n*g**2",
                "Take step 5 of the proof above, and subtract $S_{yy} - m S_{xy}$.",
            ),
            Step(
                "= Sxx*m*(m - beta1_hat) + n*g**2",
                r"$S_{xy} = \hat{\beta}_1 S_{xx}$. With $g = 0$ this is zero at two slopes.",
            ),
            Step(
                "= Sxx*(m - beta1_hat/2)**2 + n*g**2 - Sxx*beta1_hat**2/4", "Complete the square."
            ),
        ],
        ANY_LINE,
    ),
)
