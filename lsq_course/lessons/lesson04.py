"""Answers, hints and derivations for 04_partial_derivatives."""

import numpy as np

import lsq_course as lsq
from lsq_course.lessons.lesson03 import MEANS_FORM
from lsq_course.lessons.proofs import NORMAL_EQUATIONS
from lsq_course.maths import Means, Vector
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
    draws_line,
)

lesson = Lesson(4)
x, y = lsq.load("potatoes").xy("nitrogen", "yield")
speed, distance = lsq.load("cars").xy("speed", "distance")
farm = lsq.means(x, y)

BY_M = "2*n*(m*mean_xx + b*x_bar - mean_xy)"
SLOPE = "(mean_xy - x_bar*y_bar)/(mean_xx - x_bar**2)"

lesson.add_exercise(
    "read_a_tangent",
    "Read a tangent",
    Choice(
        "a",
        {
            "a": "SSE falls as $b$ grows, so downhill is towards a larger intercept.",
            "b": "A negative derivative says that SSE falls as $b$ *grows*. What would SSE do if "
            "$b$ shrank?",
            "c": "That derivative was taken with $m$ held still, so it says nothing of changing "
            "$m$. Which letter did move?",
            "d": "At the bottom of a slice the tangent is level. Is this one?",
        },
        words={
            "a": "raising the line",
            "b": "lowering it",
            "c": "making it steeper",
            "d": "none: it is the best line",
        },
    ),
    hints=[
        "Drag the marker in the intercept's slice until its tangent slopes down to the right.",
        "From there, which way along the slice is downhill, and what does the line on the data do "
        "as you go?",
    ],
    working="A negative derivative means that SSE falls as $b$ rises, so raise the line.",
    code='downhill = "a"',
    takeaway="To go downhill, move against the sign of the derivative.",
    core=True,
)


lesson.add_exercise(
    "differentiate_a_parabola",
    "Differentiate a parabola",
    Expression(
        "10*b - 6*m",
        "m b",
        [
            Mistake(
                "differentiated by m",
                "8*m - 6*b",
                "That is the derivative by $m$. Here $m$ stands still, and $b$ is nudged.",
            ),
            Mistake(
                "constant term kept",
                "4*m**2 - 6*m + 10*b",
                "Two terms are right. How much does $4m^2$ change when only $b$ is nudged?",
            ),
            Mistake(
                "both letters nudged",
                "8*m - 6*m + 10*b",
                "You differentiated $4m^2$ as if $m$ were moving. It is held still, like a 7.",
            ),
            Mistake(
                "mixed term lost",
                "10*b",
                "Holding $m$ still makes it a plain number, and not zero. What would $-6mb$ be "
                "if $m$ were 1?",
            ),
            Mistake(
                "m lost from the mixed term",
                "10*b - 6",
                "In $-6mb$, what is the whole of the number that multiplies $b$?",
            ),
            Mistake(
                "the 2 from the square lost",
                "5*b - 6*m",
                "The middle term is right. What is the derivative of $b^2$, before the 5?",
            ),
        ],
    ),
    hints=[
        "Each of the three terms matches one row of the table.",
        "Pretend that $m$ is 1, differentiate $4 - 6b + 5b^2$, and then put $m$ back.",
    ],
    working="$4m^2$ has no $b$, and gives 0. $-6mb$ gives $-6m$, and $5b^2$ gives $10b$.",
    code='by_b = "-6m + 10b"',
    takeaway="SSE has the same three kinds of term, with means in place of 4, 6 and 5.",
)


lesson.add_derivation(
    "by_b_from_means",
    Derivation(
        [
            Step(f"SSE = {MEANS_FORM}", "The means form, from lesson 03."),
            Step(
                "= (n*mean_yy - 2*m*n*mean_xy + m**2*n*mean_xx) + (-2*n*y_bar + 2*m*n*x_bar)*b"
                " + n*b**2",
                "Sort the terms: those with no $b$, those with $b$, and the one with $b^2$. This "
                "is the parabola in the intercept's slice.",
            ),
            Step(
                "D(SSE, b) = 0 + (-2*n*y_bar + 2*m*n*x_bar) + 2*n*b",
                "With $m$ held still, both brackets are constants. The first gives 0, the second "
                "loses the $b$ that it multiplies, and $b^2$ gives $2b$.",
            ),
            Step("= 2*n*(m*x_bar + b - y_bar)", "Take out the common factor $2n$."),
        ]
    ),
)


lesson.add_exercise(
    "differentiate_by_m",
    "Differentiate by the slope",
    Expression(
        BY_M,
        "n m b x_bar y_bar mean_xx mean_xy mean_yy",
        [
            Mistake(
                "not differentiated",
                MEANS_FORM,
                "That is SSE itself, the height of the slice. How fast does each of its terms "
                "change as $m$ grows?",
            ),
            Mistake(
                "cross term lost",
                "2*n*(m*mean_xx - mean_xy)",
                r"You dropped $2mbn\bar{x}$. Holding $b$ still makes it a constant, not zero. "
                "Does that term change when $m$ does?",
            ),
            Mistake(
                "the 2 from the square lost",
                f"{BY_M} - n*m*mean_xx",
                "Two of your three terms are right. What is the derivative of $m^2$?",
            ),
            Mistake(
                "the m from the square lost",
                BY_M.replace("m*mean_xx", "mean_xx"),
                "Two of your three terms are right. $m^2$ gets steeper as $m$ grows. Can its "
                "derivative be a plain number?",
            ),
            Mistake(
                "b lost from the cross term",
                BY_M.replace("b*x_bar", "x_bar"),
                r"Two of your three terms are right. In $2mbn\bar{x}$, what is the whole of the "
                "constant that multiplies $m$?",
            ),
            Mistake(
                "minus sign lost",
                BY_M.replace("-", "+"),
                r"All your terms are positive. What sign does $\overline{xy}$ have in SSE?",
            ),
            Mistake(
                "n lost",
                f"{BY_M}/n",
                r"That is the derivative of $\mathrm{SSE}/n$. Which factor is in every term?",
            ),
            Mistake(
                "constant terms kept",
                f"{BY_M} + n*mean_yy - 2*b*n*y_bar + n*b**2",
                "You carried over the terms with no $m$ in them. How fast do they change when "
                "only $m$ moves?",
            ),
            Mistake(
                "differentiated by b",
                "2*n*(m*x_bar + b - y_bar)",
                "That is the derivative by $b$. This time $b$ stands still. Which terms have $m$?",
            ),
            Mistake(
                "2n divided away",
                f"{BY_M}/(2*n)",
                "That is zero in the right places, but too small elsewhere. There is no equation "
                "to divide through yet. Which common factor did you drop?",
            ),
            Mistake(
                "square of the mean",
                BY_M.replace("mean_xx", "x_bar**2"),
                r"You wrote $\bar{x}^2$, the square of the mean. Which mean goes with $m^2$?",
            ),
        ],
    ),
    hints=[
        "Sort the six terms: three have no $m$, two have $m$, and one has $m^2$.",
        r"Treat all but $m$ as a number. $2mbn\bar{x}$ is $m$ times the constant $2bn\bar{x}$, so "
        "its derivative is that constant.",
    ],
    working=r"The terms with no $m$ give 0. The others give $-2n\,\overline{xy}$, "
    r"$2mn\,\overline{x^2}$ and $2bn\bar{x}$.",
    code='by_m = "2n(m mean(x^2) + b x_bar - mean(xy))"',
    takeaway="It has $b$ in it, which is why moving the intercept tilted the slope's tangent.",
    core=True,
)


lesson.add_derivation(
    "by_m_from_means",
    Derivation(
        [
            Step(
                "SSE = (n*mean_yy - 2*b*n*y_bar + n*b**2) + (-2*n*mean_xy + 2*b*n*x_bar)*m"
                " + n*mean_xx*m**2",
                "Sort the means form: terms with no $m$, with $m$, and with $m^2$. This is the "
                "parabola in the slope's slice.",
            ),
            Step(
                "D(SSE, m) = 0 + (-2*n*mean_xy + 2*b*n*x_bar) + 2*n*mean_xx*m",
                "With $b$ held still, both brackets are constants, and $m^2$ gives $2m$.",
            ),
            Step(f"= {BY_M}", "Take out the common factor $2n$."),
        ]
    ),
)


lesson.add_derivation(
    "by_b_from_residuals",
    Derivation(
        [
            Step(
                "D(e_i, b) = D(y_i - m*x_i - b, b) = -1",
                "First the inside. Raise the line by 1, and every residual drops by 1.",
            ),
            Step(
                "D(SSE, b) = Sum(D(e_i**2, b))",
                "SSE is a sum of squares, and a sum is differentiated term by term.",
            ),
            Step(
                "= Sum(2*e_i*D(e_i, b))",
                "The chain rule: twice the inside, times the derivative of the inside.",
            ),
            Step("= Sum(2*e_i*(-1))", "Put in step 1."),
            Step("= -2*Sum(e_i)", "Take $-2$ out of the sum."),
        ]
    ),
)


lesson.add_exercise(
    "chain_rule_for_m",
    "The chain rule for the slope",
    Expression(
        "-2*Sum(x_i*e_i)",
        "Sum x_i y_i e_i m b",
        [
            Mistake(
                "not differentiated",
                "Sum(e_i**2)",
                "That is SSE itself. What does the chain rule make of each square?",
            ),
            Mistake(
                "inside differentiated by x",
                "-2*m*Sum(e_i)",
                "You used $-m$ for the derivative of the inside, as if $x_i$ were changing. The "
                "data are fixed, and $m$ moves. What multiplies it?",
            ),
            Mistake(
                "m kept in the inside's derivative",
                "-2*m*Sum(x_i*e_i)",
                "You used the whole term $-mx_i$ as the derivative of the inside. By how much "
                "does that term change when $m$ grows by 1?",
            ),
            Mistake(
                "the chain rule's x lost",
                "-2*Sum(e_i)",
                "You used $-1$ for the derivative of the inside, as for $b$. If $m$ grows by 1, "
                "how far does $y_i - mx_i - b$ drop?",
            ),
            Mistake(
                "the chain rule's minus lost",
                "2*Sum(x_i*e_i)",
                "The size is right. When $m$ grows, does $y_i - mx_i - b$ rise or fall?",
            ),
            Mistake(
                "the chain rule's 2 lost",
                "-Sum(x_i*e_i)",
                "You have the inside's derivative right. What does the square bring down?",
            ),
            Mistake(
                "inside not differentiated",
                "2*Sum(e_i)",
                "You differentiated the square and stopped. What does the chain rule multiply "
                "that by?",
            ),
            Mistake(
                "sum of products split",
                "-2*Sum(x_i)*Sum(e_i)",
                "You gave $x_i$ a sum of its own. Each residual is multiplied by its own plot's "
                "$x_i$. Can that leave the sum?",
            ),
        ],
    ),
    hints=[
        "Follow the five steps above, with $m$ in place of $b$. Only the inside's derivative "
        "changes.",
        "In $y_i - mx_i - b$, what multiplies $m$? It differs from point to point, so it has to "
        "stay inside the sum.",
    ],
    working=r"The inside has derivative $-x_i$, so each $e_i^2$ has derivative $2e_i(-x_i)$. Add "
    "them up, and take out the $-2$.",
    code='chain_by_m = "-2 sum(x_i e_i)"',
    takeaway="A plot far from $x = 0$ pulls harder on the slope, like a weight far along a lever.",
)


lesson.add_derivation(
    "by_m_from_residuals",
    Derivation(
        [
            Step(
                "D(e_i, m) = D(y_i - m*x_i - b, m) = -x_i",
                "The inside. Add 1 to the slope, and the line rises by $x_i$ at point $i$.",
            ),
            Step("D(SSE, m) = Sum(2*e_i*D(e_i, m))", "Term by term, with the chain rule."),
            Step("= Sum(2*e_i*(-x_i))", "Put in step 1."),
            Step("= -2*Sum(x_i*e_i)", "Take out $-2$. $x_i$ differs between points, so it stays."),
        ]
    ),
)


lesson.add_derivation(
    "setting_to_zero",
    Derivation(
        [
            Assume("2*n*(m*x_bar + b - y_bar) = 0", "The intercept's slice is level.", "b"),
            Step("m*x_bar + b = y_bar", r"Divide by $2n$, and add $\bar{y}$ to both sides."),
            Assume(f"{BY_M} = 0", "The slope's slice is level too.", "m"),
            Step(
                "m*mean_xx + b*x_bar = mean_xy",
                r"Divide by $2n$, and add $\overline{xy}$ to both sides.",
            ),
        ]
    ),
)


lesson.add_exercise(
    "balanced_but_bad",
    "Is one equation enough?",
    Choice(
        "d",
        {
            "a": "Slide along the track where the residuals add up to zero, and watch SSE. Does "
            "it stay at its lowest?",
            "b": "The line can turn while its residuals go on adding up to zero. Slide along that "
            "track: does the slope stay fixed?",
            "c": "The sizes balance, but the counts need not: residuals of 3, −1, −1 and −1 add "
            "up to zero. Where do that track's lines meet?",
            "d": r"$\sum e_i = 0$ says $m\bar{x} + b = \bar{y}$, and nothing more.",
        },
        words={
            "a": "It is the best line",
            "b": "It has the best slope, though perhaps not the best intercept",
            "c": "As many points lie above it as below it",
            "d": "It passes through the point of means",
        },
    ),
    hints=[
        r"In the figure, slide along the track marked $\sum e = 0$ and watch the line on the data.",
        r"That track's equation is $m\bar{x} + b = \bar{y}$. Read its left side as a prediction.",
    ],
    working=r"$\sum e_i = n(\bar{y} - m\bar{x} - b)$, which is zero when the line's height at "
    r"$\bar{x}$ is $\bar{y}$. The slope can be anything.",
    code='we_know = "d"',
    takeaway=r"It takes the second equation, $\sum x_ie_i = 0$, to fix the slope.",
    core=True,
)


lesson.add_exercise(
    "solve_the_normal_equations",
    "Solve the normal equations",
    NORMAL_EQUATIONS,
    hints=[
        "The first equation gives $b$ in terms of $m$. Put that into the second, and only one "
        "unknown is left.",
        "Substituting gives `m mean(x^2) + (y_bar - m x_bar) x_bar = mean(xy)`. Multiply out, keep "
        "the two terms with $m$ on the left, and take $m$ out as a factor.",
    ],
    working="Solve the first equation for $b$, substitute into the second, and collect $m$.",
    code=f'working = """\n{NORMAL_EQUATIONS.right}\n"""',
    takeaway="You have derived the least-squares line, for any data at all.",
    core=True,
)


lesson.add_derivation(
    "solving",
    Derivation(
        [
            Assume("b = y_bar - m*x_bar", "The first normal equation, solved for $b$.", "b"),
            Assume("m*mean_xx + b*x_bar = mean_xy", "The second normal equation.", "m"),
            Step("m*mean_xx + (y_bar - m*x_bar)*x_bar = mean_xy", "Substitute for $b$."),
            Step("m*mean_xx + x_bar*y_bar - m*x_bar**2 = mean_xy", "Multiply out the bracket."),
            Step(
                "m*mean_xx - m*x_bar**2 = mean_xy - x_bar*y_bar",
                r"Subtract $\bar{x}\,\bar{y}$ from both sides.",
            ),
            Step("m*(mean_xx - x_bar**2) = mean_xy - x_bar*y_bar", "Take $m$ out as a factor."),
            Step(f"m = {SLOPE}", "Divide by the bracket, provided that it is not zero."),
        ]
    ),
)


lesson.add_derivation(
    "no_line_is_better",
    Derivation(
        [
            Step(
                "SSE = Sum((y_i - (beta1_hat + p)*x_i - (beta0_hat + q))**2)",
                "The rival's SSE.",
            ),
            Step(
                "= Sum((e_i - (p*x_i + q))**2)",
                r"Inside, $y_i - \hat{\beta}_1x_i - \hat{\beta}_0$ is our line's residual, $e_i$.",
            ),
            Step(
                "= Sum(e_i**2) - 2*Sum(e_i*(p*x_i + q)) + Sum((p*x_i + q)**2)",
                "Square, as in $(A - B)^2 = A^2 - 2AB + B^2$, and split the sum.",
            ),
            Step(
                "= Sum(e_i**2) - 2*p*Sum(x_i*e_i) - 2*q*Sum(e_i) + Sum((p*x_i + q)**2)",
                "Split the middle sum, and take out $p$ and $q$.",
            ),
            Step(
                "= Sum(e_i**2) + Sum((p*x_i + q)**2)",
                "The normal equations say that both middle sums are zero.",
            ),
        ],
        NOTATION.extended(
            p=Letter("p"),
            q=Letter("q"),
            e_i=Letter("e_i", "y_i - beta1_hat*x_i - beta0_hat"),
            SSE=Letter(r"\mathrm{SSE}_\text{rival}", "Sum((e_i - p*x_i - q)**2)"),
        ),
    ),
)


def best_line(x: Vector, y: Vector) -> tuple[float, float]:
    fit = lsq.fit_line(x, y)
    return fit.slope, fit.intercept


def unbracketed_slope(card: Means) -> float:
    return card.xy - card.x * card.y / card.xx - card.x**2


def through_means(slope: float, x: Vector, y: Vector) -> tuple[float, float]:
    return slope, y.mean() - slope * x.mean()


lesson.add_exercise(
    "write_best_line",
    "Write least squares",
    Function(
        best_line,
        [([0, 1, 3], [1, 4, 5]), ([1, 2, 4, 5, 7, 11], [6, 3, 9, 14, 8, 17]), (speed, distance)],
        [
            Mistake(
                "slope and intercept swapped",
                lambda x, y: best_line(x, y)[::-1],
                "Both numbers are right. Which did the question ask for first?",
            ),
            Mistake(
                "x and y swapped",
                lambda x, y: best_line(y, x),
                "That is the best line for predicting $x$ from $y$. Whose spread belongs at the "
                "bottom of the fraction?",
            ),
            Mistake(
                "not centred",
                lambda x, y: through_means(x @ y / (x @ x), x, y),
                r"Your slope is $\overline{xy}/\overline{x^2}$. The residuals add up to zero, but "
                r"$\sum x_ie_i$ does not. What is subtracted from the top and from the bottom?",
            ),
            Mistake(
                "brackets left out",
                lambda x, y: through_means(unbracketed_slope(lsq.means(x, y)), x, y),
                "Python divides before it subtracts. Are the top and the bottom of your fraction "
                "each in brackets?",
            ),
            Mistake(
                "np.cov over np.var",
                lambda x, y: through_means(np.cov(x, y)[0, 1] / np.var(x), x, y),
                "Your slope is too large by a factor $n/(n - 1)$: `np.cov` divides by $n - 1$ and "
                "`np.var` by $n$. Can you build both from `np.mean`?",
            ),
            Mistake(
                "intercept's sign",
                lambda x, y: (best_line(x, y)[0], y.mean() + best_line(x, y)[0] * x.mean()),
                r"The slope is right. To get from $(\bar{x}, \bar{y})$ back to $x = 0$ along a "
                "rising line, do you go up or down?",
            ),
            Mistake(
                "mean of y for the intercept",
                lambda x, y: (best_line(x, y)[0], y.mean()),
                r"The slope is right. $\bar{y}$ is the line's height at $\bar{x}$. Where is an "
                "intercept measured?",
            ),
            Mistake(
                "sums for means",
                lambda x, y: through_means(
                    (x @ y - x.mean() * y.mean()) / (x @ x - x.mean() ** 2), x, y
                ),
                "You added up the products and the squares, and used those sums beside two "
                "means. What turns a sum into a mean?",
            ),
        ],
    ),
    hints=[
        "Work out the slope first, since the intercept needs it. Each is a single number, so every "
        "`x` and `y` belongs inside an `np.mean`.",
        r"$\overline{x^2}$ is `np.mean(x**2)` and $\bar{x}^2$ is `np.mean(x)**2`. If you get NaN, "
        "check that you have not used the same one twice.",
    ],
    working="Write each bar as `np.mean`, and bracket the top and the bottom of the fraction.",
    code="""
        def best_line(x, y):
            slope = (np.mean(x * y) - x.mean() * y.mean()) / (np.mean(x**2) - x.mean() ** 2)
            intercept = y.mean() - slope * x.mean()
            return slope, intercept
    """,
    takeaway="Two lines of your own now do what all the dragging did. Try `best_line(x, y)`.",
    core=True,
)


def level_in_m(line: lsq.Line) -> bool:
    return abs(lsq.sse_gradient(farm, line)[0]) < 36


def level_in_b(line: lsq.Line) -> bool:
    return abs(lsq.sse_gradient(farm, line)[1]) < 2


def near_the_bottom(line: lsq.Line) -> bool:
    return lsq.sse(x, y, line) < 1.8


lesson.add_exercise(
    "level_both_tangents",
    "Level both tangents",
    Goal(
        "line",
        near_the_bottom,
        [
            Mistake(
                "only the intercept's slice is level",
                lsq.Line(0.03, farm.y - 0.03 * farm.x),
                "The intercept's tangent is nearly level: this is about the best height for *this* "
                "slope. Is it the best slope? Level the other tangent, then look at both again.",
                when=level_in_b,
            ),
            Mistake(
                "only the slope's slice is level",
                lsq.Line(farm.xy / farm.xx, 0),
                "The slope's tangent is nearly level: this is about the best tilt for *this* "
                "intercept. Is it the best intercept? Level the other tangent, then look again.",
                when=level_in_m,
            ),
        ],
        lambda line: "Both tangents still tilt. Slide one marker to the bottom of its slice.",
    ),
    hints=[
        "Slide to the bottom of one slice, then to the bottom of the other, and keep taking turns.",
        "Each turn spoils the other slice a little, and you zigzag along the valley. For a short "
        "cut, drag the marker on the map to the middle of the rings.",
    ],
    working="Both tangents are level only in the middle of the rings, near a slope of 0.078 t per "
    "kg and an intercept of 1.01 t.",
    code="slices.line = lsq.Line(slope=0.078, intercept=1.01)",
    takeaway="Levelling one tangent tilts the other, so the two conditions have to be solved "
    "together.",
)


lesson.add_exercise(
    "solve_for_the_slope",
    "Solve for the slope",
    Expression(
        SLOPE,
        "n x_bar y_bar mean_xx mean_xy",
        [
            Mistake(
                "intercept left out",
                "mean_xy/mean_xx",
                "That solves the equation with $b = 0$, which forces the line through the origin. "
                "What should stand in place of $b$?",
            ),
            Mistake(
                "m collected from one term only",
                "(mean_xy - x_bar*y_bar)/mean_xx",
                "The top is right. After substituting, $m$ appears in two terms. Did you collect "
                "both?",
            ),
            Mistake(
                "sign lost in the bracket",
                "(mean_xy - x_bar*y_bar)/(mean_xx + x_bar**2)",
                r"The top is right. Multiply out $(\bar{y} - m\bar{x})\bar{x}$ again: what sign "
                "does the term with $m$ have?",
            ),
            Mistake(
                "bracket half multiplied",
                "(mean_xy - x_bar*y_bar)/(mean_xx - x_bar)",
                r"The top is right. The $\bar{x}$ outside the bracket multiplies both terms "
                "inside it. What does the second become?",
            ),
            Mistake(
                "sign kept across the equals sign",
                SLOPE.replace("mean_xy -", "mean_xy +"),
                r"The bottom is right. How did you get $\bar{x}\,\bar{y}$ off the left side?",
            ),
            Mistake(
                "b's factor lost",
                "(mean_xy - y_bar)/(mean_xx - x_bar)",
                r"You put $\bar{y} - m\bar{x}$ in place of the whole of $b\,\bar{x}$. What should "
                "still multiply it?",
            ),
            Mistake(
                "bottom not bracketed",
                "(mean_xy - x_bar*y_bar)/mean_xx - x_bar**2",
                "The top is right, but dividing comes before subtracting. How do you "
                "divide by the whole bottom?",
            ),
            Mistake(
                "upside down",
                f"1/({SLOPE})",
                "Your fraction is in kg per tonne, and a slope is in tonnes per kg. Which bracket "
                "multiplies $m$, and so has to be divided away?",
            ),
            Mistake(
                "brackets left out",
                "mean_xy - x_bar*y_bar/mean_xx - x_bar**2",
                "Dividing comes before subtracting. How do you divide the whole top by "
                "the whole bottom?",
            ),
        ],
    ),
    hints=[
        r"Substituting gives $m\,\overline{x^2} + (\bar{y} - m\bar{x})\,\bar{x} = \overline{xy}$, "
        "in which $m$ is the only unknown.",
        "Multiply out the bracket. Keep the two terms with $m$ on the left, move the other to the "
        "right, and take $m$ out as a factor.",
    ],
    working=r"Substitute and multiply out: $m\,\overline{x^2} + \bar{x}\bar{y} - m\bar{x}^2 = "
    r"\overline{xy}$. So $m(\overline{x^2} - \bar{x}^2) = \overline{xy} - \bar{x}\bar{y}$. Divide.",
    code='solved_slope = "(mean(xy) - x_bar y_bar) / (mean(x^2) - x_bar^2)"',
    takeaway="You have derived the least-squares slope.",
)


def cars_by_formula_task(x: Vector, y: Vector, *others: Mistake) -> Value:
    """The best slope and intercept, from the means."""
    card, (slope, intercept) = lsq.means(x, y), best_line(x, y)
    return Value(
        Steps(
            """
            slope = (mean_xy - mean_x * mean_y) / (mean_xx - mean_x**2)
            intercept = mean_y - slope * mean_x
            line = slope, intercept
            """,
            mean_x=card.x,
            mean_y=card.y,
            mean_xx=card.xx,
            mean_xy=card.xy,
            mean_yy=card.yy,
        ),
        [
            Mistake(
                "slope and intercept swapped",
                (intercept, slope),
                "Both numbers are right, each under the other's name. Which one multiplies $x$?",
            ),
            Mistake(
                "residuals balanced, slope not centred",
                through_means(card.xy / card.xx, x, y),
                r"Your line passes through the means, so $\sum e_i = 0$, but $\sum x_ie_i$ is not "
                "zero. What is missing from the top and the bottom of your slope?",
            ),
            Mistake(
                "brackets left out",
                through_means(unbracketed_slope(card), x, y),
                "Python divides before it subtracts. Are the top and the bottom of your fraction "
                "each in brackets?",
            ),
            Mistake(
                "intercept made positive",
                (slope, -intercept),
                "The slope is right, and so is the size of the intercept. Which way round did you "
                "subtract? Trust the formula, even where its result looks odd.",
            ),
            Mistake(
                "spread of y at the bottom",
                through_means(lsq.fit_line(y, x).slope, x, y),
                "You divided by the spread of $y$, which gives the slope for predicting $x$. Which "
                "variable are you predicting from?",
            ),
            Mistake(
                "intercept's sign",
                (slope, card.y + slope * card.x),
                r"The slope is right. For the intercept you added $m\bar{x}$ to $\bar{y}$. Solve "
                r"$m\bar{x} + b = \bar{y}$ for $b$ again.",
            ),
            Mistake(
                "ratio of the means",
                through_means(card.y / card.x, x, y),
                "Your slope is the mean of $y$ over the mean of $x$, which sends the line "
                "through the origin. Which formula did the normal equations give?",
            ),
            *others,
        ],
        also=[through_means(float(f"{slope:.3g}"), x, y)],
    )


lesson.add_exercise(
    "cars_by_formula",
    "The best line for the cars",
    cars_by_formula_task(
        speed,
        distance,
        Mistake(
            "the farm's card",
            best_line(x, y),
            "That is the potato farm's line, from `card`. What is the cars' card called?",
        ),
        Mistake(
            "slope rounded early",
            through_means(round(best_line(speed, distance)[0], 1), speed, distance),
            "You rounded the slope to two digits, and the mean speed multiplied that error. "
            "What is the intercept with the slope left unrounded?",
        ),
    ),
    hints=[
        "Four of the five means are enough. Find the slope, then use it for the intercept.",
        "The top of the slope is `cars.xy - cars.x * cars.y`. Keep the slope unrounded when you "
        "work out the intercept.",
    ],
    working=r"The slope is $(769.64 - 15.4 \times 42.98)/(264.56 - 15.4^2) \approx 3.932$ ft per "
    r"mph. The intercept is $42.98 - 3.932 \times 15.4 \approx -17.6$ ft.",
    code="""
        cars_slope = (cars.xy - cars.x * cars.y) / (cars.xx - cars.x**2)
        cars_intercept = cars.y - cars_slope * cars.x
    """,
    takeaway="No car stops in −17.6 ft. The intercept is the line's height at 0 mph, and the "
    "slowest car here did 4 mph: least squares fits the data, and promises nothing elsewhere.",
    sketch=draws_line(speed, distance, "speed (mph)", "distance (ft)"),
)


doses, legible = np.array([1.0, 2.0, 3.0, 5.0]), np.array([0.3, -0.2])
owed = -np.array([legible.sum(), doses[:2] @ legible])
smudged = np.linalg.solve([np.ones(2), doses[2:]], owed)

lesson.add_exercise(
    "smudged_residuals",
    "Two smudged residuals",
    Value(
        Steps(
            """
            sum_of_the_lost_two = -sum(legible)
            weighted_sum_of_the_lost_two = -sum(x * legible)
            fourth = (weighted_sum_of_the_lost_two - 3 * sum_of_the_lost_two) / (5 - 3)
            third = sum_of_the_lost_two - fourth
            answer = third, fourth
            """,
            x=doses[:2],
            legible=legible,
        ),
        [
            Mistake(
                "only the plain sum used",
                [owed[0] / 2, owed[0] / 2],
                "Your residuals add up to zero, as those of any line through the means do. What "
                "else is zero for the best line?",
            ),
            Mistake(
                "signs flipped",
                -smudged,
                "Your two residuals add up to the same as the other two, and they should cancel "
                "them. What happens to a term when it crosses the equals sign?",
            ),
            Mistake(
                "plots numbered in place of x",
                np.linalg.solve([[1, 1], [3, 4]], owed),
                "You weighted the last residual by 4, its place in the table. What is its $x$?",
            ),
            Mistake(
                "the two swapped",
                smudged[::-1],
                "These are the right two numbers. Which belongs to the plot with 3 kg?",
            ),
            Mistake(
                "all owed by one plot",
                [owed[0], 0],
                "That makes the residuals add up to zero, as many other pairs would. What else "
                "is zero for the best line?",
                when=lambda pair: 0 in pair and np.isclose(pair.sum(), owed[0]),
            ),
        ],
    ),
    hints=[
        r"Two unknowns need two equations: $\sum e_i = 0$ and $\sum x_ie_i = 0$.",
        "They read $0.3 - 0.2 + e_3 + e_4 = 0$ and $0.3 - 0.4 + 3e_3 + 5e_4 = 0$. Subtract three "
        "times the first from the second.",
    ],
    working="The equations are $e_3 + e_4 = -0.1$ and $3e_3 + 5e_4 = 0.1$. Subtracting three times "
    "the first from the second leaves $2e_4 = 0.4$, so $e_4 = 0.2$ t and $e_3 = -0.3$ t.",
    code="third_residual, fourth_residual = -0.3, 0.2",
    takeaway="Of $n$ residuals only $n - 2$ are free, and the fit decides the other two. That "
    "$n - 2$ comes back in lesson 09.",
)


lesson.add_derivation(
    "routes_agree",
    Derivation(
        [
            Step(
                "-2*Sum(e_i) = -2*(Sum(y_i) - m*Sum(x_i) - n*b)",
                "For $b$: write out the residual and split the sum.",
            ),
            Step("= -2*(n*y_bar - m*n*x_bar - n*b)", "Each sum is $n$ times a mean."),
            Step("= 2*n*(m*x_bar + b - y_bar)", "Take out $-n$. This is the first route's result."),
            Step(
                "-2*Sum(x_i*e_i) = -2*Sum(x_i*y_i - m*x_i**2 - b*x_i)",
                "For $m$: write out the residual and multiply by $x_i$.",
            ),
            Step(
                "= -2*(n*mean_xy - m*n*mean_xx - b*n*x_bar)",
                "Split the sum. Each part is $n$ times a mean.",
            ),
            Step(f"= {BY_M}", "Take out $-n$. Again the routes agree."),
        ]
    ),
)


lesson.add_exercise(
    "one_dose_only",
    "Every plot gets the same dose",
    Choice(
        "c",
        {
            "a": "Take the flat line at the mean yield, and tilt it about its point at 15 kg. "
            "Does any prediction for these plots change?",
            "b": "An upright line has no form $mx + b$, and it predicts no yield. Among lines "
            "that do, what decides the residuals here?",
            "c": "Only the line's height at 15 kg affects any residual.",
            "d": "A line at 100 t misses these plots by far more than a line at 2 t. What about a "
            "line does matter here?",
        },
        words={
            "a": "Only the flat line at the mean yield",
            "b": "Only the upright line through all four points",
            "c": "Every line through the mean yield at 15 kg",
            "d": "All lines tie",
        },
    ),
    hints=[
        "All four predictions are the same number, $15m + b$.",
        "Which value of that number is best? How many pairs $(m, b)$ give it?",
    ],
    working="SSE depends only on $15m + b$, and is lowest when that equals the mean yield. Every "
    "line through that one point does so, whatever its slope.",
    code='best_is = "c"',
    takeaway="To learn what more nitrogen does, the farm has to vary the nitrogen.",
)


def gradient(x: Vector, y: Vector, m: float, b: float) -> Vector:
    e = y - m * x - b
    return np.array([-2 * np.sum(x * e), -2 * np.sum(e)])


lesson.add_exercise(
    "write_the_gradient",
    "Steer the descent",
    Function(
        gradient,
        [([1, 2], [3, 7], 1, 1), ([0, 2, 5], [4, 1, 2], -0.5, 2), (x, y, 0.04, 0.5)],
        [
            Mistake(
                "the chain rule's minus lost",
                lambda *given: -gradient(*given),
                "Both signs are flipped, so your walk climbs. When the points lie above the line, "
                "should raising it make SSE grow or shrink?",
            ),
            Mistake(
                "the two swapped",
                lambda *given: gradient(*given)[::-1],
                "Both derivatives are right. Which did the question ask for first?",
            ),
            Mistake(
                "the chain rule's 2 lost",
                lambda *given: gradient(*given) / 2,
                "Your walk heads the right way, at half speed. What does a square bring down?",
            ),
            Mistake(
                "mean for sum",
                lambda x, *rest: gradient(x, *rest) / len(x),
                "Those are the derivatives of SSE/$n$. The figure divides by $n$ itself, so give "
                "it those of SSE.",
            ),
            Mistake(
                "the chain rule's x lost",
                lambda *given: gradient(*given)[[1, 1]],
                "Your two derivatives are the same. When $m$ grows by 1, does every residual drop "
                "by the same amount?",
            ),
            Mistake(
                "sum of products split",
                lambda x, *rest: gradient(x, *rest)[1] * np.array([x.sum(), 1]),
                "The second is right. In the first, each residual is multiplied by its own $x_i$ "
                "*before* the adding.",
            ),
        ],
        may_use="residuals",
    ),
    hints=[
        "Work out the array of residuals first. Both derivatives are sums over it.",
        r"They are $-2\sum x_ie_i$ and $-2\sum e_i$. In NumPy, `x * e` holds the products.",
    ],
    working="These are the chain rule's two results, in NumPy.",
    code="""
        def my_gradient(x, y, m, b):
            e = y - m * x - b
            return -2 * np.sum(x * e), -2 * np.sum(e)
    """,
    takeaway="Run the figure below again, and it walks by your function.",
)


lesson.add_exercise(
    "overshoot_and_arrive",
    "Overshoot, and still arrive",
    Goal(
        "step_size",
        lambda size: 0.5 < round(size, 9) < 1,
        [
            Mistake(
                "never overshoots",
                0.1,
                "These steps arrive, but none goes past the bottom. What would make each longer?",
                when=lambda size: 0 < round(size, 9) <= 0.5,
            ),
            Mistake(
                "never settles",
                1.2,
                "Each step crosses the bottom, but lands no nearer to it than it began, so SSE "
                "never falls. How much less would do?",
                when=lambda size: round(size, 9) >= 1,
            ),
        ],
        lambda size: "A step size is a number above zero. Set it with the slider.",
    ),
    hints=[
        "Raise the step size until one step lands almost on the bottom. Then go on a little.",
        "Here each step multiplies the distance to the bottom by $1 - 2\\alpha$. You "
        "want that factor negative, and smaller than 1 in size.",
    ],
    working=r"With standardised $x$, the derivative of $\mathrm{SSE}/n$ by $b$ is "
    r"$2(b - \bar{y})$, so a step multiplies $b - \bar{y}$ by $1 - 2\alpha$. The slope "
    r"behaves alike. That factor lies between $-1$ and $0$ when $0.5 < \alpha < 1$.",
    code="round_descent.step_size = 0.8",
    takeaway="On this round bowl a step size of 0.5 lands on the bottom at once, and any above 1 "
    "climbs out.",
)
