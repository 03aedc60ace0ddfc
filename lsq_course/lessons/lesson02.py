"""Answers and feedback for 02_residuals."""

import numpy as np

from lsq_course.data import load
from lsq_course.lessons.slips import wrong_totals
from lsq_course.maths import Line, Vector, fit_line, residuals, sse
from lsq_course.tutor import (
    Choice,
    Derivation,
    Expression,
    Function,
    Goal,
    Lesson,
    Mistake,
    Step,
    Steps,
    Value,
    draws_line,
)

lesson = Lesson(2)
farm = load("potatoes")
x, y = farm.xy("nitrogen", "yield")
on_the_farm = (x, y, farm.label("nitrogen"), farm.label("yield"))
speed, distance = load("cars").xy("speed", "distance")

lesson.add_exercise(
    "read_a_residual",
    "Read a residual",
    Choice(
        "b",
        {
            "a": "Then observed minus predicted would be a larger number minus a smaller one. "
            "What sign would that have?",
            "b": "A negative residual means that the point is below the line: "
            "the line promised too much.",
            "c": "That would be a statement about the slope. A residual belongs to one plot, "
            "and compares two yields at the same amount of nitrogen.",
        },
        words={
            "a": "It yielded 0.4 t more than the line predicts",
            "b": "It yielded 0.4 t less than the line predicts",
            "c": "Its yield fell by 0.4 t when it was given more nitrogen",
        },
    ),
    hints=[
        "Make up a prediction, say 2 t. What observed yield would give a residual of −0.4 t?",
        "Solve observed − 2 = −0.4. Is the result above or below the prediction?",
    ],
    working="Observed minus predicted is negative when the observed yield is the smaller one.",
    code='meaning = "b"',
    core=True,
)


lesson.add_exercise(
    "residual_in_symbols",
    "The residual in symbols",
    Expression(
        "y_i - b - m*x_i",
        "x_i y_i m b",
        [
            Mistake(
                "predicted minus observed",
                "m*x_i + b - y_i",
                "Every sign is flipped. For a point above the line, is your formula positive?",
            ),
            Mistake(
                "brackets lost",
                "y_i - m*x_i + b",
                "The minus sign reached the first term of the prediction and missed the second. "
                "Raising $b$ lifts the line: should that make a residual larger or smaller?",
            ),
            Mistake("intercept left out", "y_i - m*x_i", "Your line has lost its intercept."),
            Mistake(
                "residual squared",
                "(y_i - m*x_i - b)**2",
                "That is the residual's square. The residual itself keeps its sign.",
            ),
            Mistake(
                "slope times intercept",
                "y_i - m*(x_i + b)",
                "Your brackets make the slope multiply the intercept too. "
                "It multiplies $x_i$ alone.",
            ),
            Mistake(
                "prediction for residual",
                "m*x_i + b",
                r"That is the prediction $\hat{y}_i$. Now compare the observed value with it.",
            ),
        ],
    ),
    hints=[
        r"Start from $y_i - \hat{y}_i$. What is $\hat{y}_i$, in terms of $m$, $b$ and $x_i$?",
        "Write `y_i - ( )` with the line's prediction inside the brackets.",
    ],
    working="Subtract the whole prediction $mx_i + b$ from $y_i$.",
    code='residual = "y_i - (m x_i + b)"',
    takeaway="Only $m$ and $b$ belong to the line. The other two letters come from the data.",
    core=True,
)


lesson.add_derivation(
    "residual_written_out",
    Derivation(
        [
            Step("e_i = y_i - yhat_i", "Observed minus predicted."),
            Step("= y_i - (m*x_i + b)", "The prediction is the line's height at $x_i$."),
            Step("= y_i - m*x_i - b", "The minus sign applies to both terms in the bracket."),
        ]
    ),
)


def net(line: Line) -> float:
    return float(residuals(x, y, line).sum())


lesson.add_exercise(
    "fool_the_sum",
    "Fool the plain sum",
    Goal(
        "line",
        lambda line: line.slope <= -0.02 and abs(net(line)) <= 0.5,
        [
            Mistake(
                "not downhill",
                fit_line(x, y),
                "Your line does not run downhill enough yet. The aim is a plainly *bad* line: "
                "raise the left handle and lower the right one.",
                when=lambda line: line.slope > -0.02,
            ),
            Mistake(
                "line too low",
                Line(-0.05, y.mean()),
                "It runs downhill, but Σe is positive: the points are above it, on the whole. "
                "Which way must the line move to even that out?",
                when=lambda line: net(line) > 0,
            ),
        ],
        otherwise=lambda line: (
            "It runs downhill, but Σe is negative: the points are below it, on the whole. "
            "Which way must the line move to even that out?"
        ),
    ),
    hints=[
        "The residuals above the line have to cancel those below it, however large they are.",
        "Tilt the line downhill, then move one handle until the line passes through the grey "
        "cross. The arrow keys make fine steps.",
    ],
    working="Any line through the grey cross will do. This one falls by 0.05 t per kg.",
    code="criteria.line = lsq.Line(slope=-0.05, intercept=y.mean() + 0.05 * x.mean())",
    takeaway="By the plain sum, this line is as good as any. Notice that it passes through the "
    "grey cross, or very near it.",
    core=True,
    sketch=draws_line(*on_the_farm),
)


lesson.add_derivation(
    "sum_of_residuals",
    Derivation(
        [
            Step("Sum(e_i) = Sum(y_i - m*x_i - b)", "Write out each residual."),
            Step(
                "= Sum(y_i) - Sum(m*x_i) - Sum(b)",
                "Additions can be done in any order, so gather the terms of each kind.",
            ),
            Step(
                "= Sum(y_i) - m*Sum(x_i) - n*b",
                "$m$ is a common factor. And $b$ is added once for each of the $n$ points.",
            ),
            Step(
                "= n*y_bar - m*n*x_bar - n*b",
                "A mean is a sum divided by $n$, so a sum is $n$ times the mean.",
            ),
            Step("= n*(y_bar - (m*x_bar + b))", "Take out the common factor $n$."),
        ]
    ),
)


rule = Line(3.5, -10)
lesson.add_exercise(
    "rule_of_thumb",
    "Score a rule of thumb",
    Value(
        Steps(
            """
            predictions = slope * speed + intercept
            residuals = distance - predictions
            SSE = sum(residuals**2)
            """,
            speed=speed,
            distance=distance,
            slope=rule.slope,
            intercept=rule.intercept,
        ),
        [
            *wrong_totals(speed, distance, rule),
            Mistake(
                "the farm's data",
                sse(x, y, rule),
                "`x` and `y` still hold the potatoes. Which two arrays hold the cars?",
            ),
            Mistake(
                "ten taken from the speed",
                sse(speed, distance, Line(rule.slope, rule.slope * rule.intercept)),
                "You took the ten off the speed. It is ten *feet*, so it comes off after "
                "you multiply.",
            ),
            Mistake(
                "perpendicular distances",
                sse(speed, distance, rule) / (1 + rule.slope**2),
                "You measured at right angles to the line. A residual is measured vertically.",
            ),
            Mistake(
                "the best line's SSE",
                fit_line(speed, distance).sse,
                "That is the SSE of the least-squares line. This question is about the rule.",
            ),
        ],
    ),
    hints=[
        "Here `speed` plays the part of $x$ and `distance` the part of $y$.",
        "The rule's predictions are `3.5 * speed - 10`. Subtract them, in brackets, from the "
        "observed distances. Square, then add.",
    ],
    working="Find the fifty residuals, square them and add.",
    code="""
        misses = distance - (3.5 * speed - 10)
        rule_sse = np.sum(misses**2)
    """,
    takeaway="That sounds enormous, yet the best of all lines scores 11,354 ft². For a rule that "
    "you can use at the wheel, this one does well.",
    core=True,
)


lesson.add_exercise(
    "compare_two_scores",
    "Compare two scores",
    Choice(
        "d",
        {
            "a": "Her total is smaller, but it adds up 12 squares and his adds up 120. "
            "How large is the average square on each farm?",
            "b": "Her line has only been scored on her own plots. What does that score know "
            "about his?",
            "c": "The least-squares line has the smallest SSE *for its own data*, which may still "
            "be large. Which other line on Ben's plots have you compared his with?",
            "d": "Her average square is 0.5 t², and his is 0.25 t².",
        },
        words={
            "a": "Ana's line fits more closely, plot for plot",
            "b": "Ana's line would also beat Ben's on Ben's plots",
            "c": "Ben's line cannot be the least-squares line for his plots",
            "d": "Ben's line fits more closely, plot for plot",
        },
    ),
    hints=[
        "What happens to a line's SSE when more plots are added, each missed by a little?",
        "Divide each SSE by its number of plots.",
    ],
    working="Ana's squares average 6/12 = 0.5 t², and Ben's 30/120 = 0.25 t². So a typical miss "
    "is about 0.7 t for her and 0.5 t for him.",
    code='follows = "d"',
    takeaway="SSE grows with the number of points, and depends on the units. It ranks lines on "
    "the *same* data.",
    core=True,
)


def three_residuals_task(x: Vector, y: Vector, line: Line) -> Value:
    """Every point's residual from the line."""
    e = residuals(x, y, line)
    return Value(
        Steps(
            """
            predictions = slope * x + intercept
            residuals = y - predictions
            """,
            x=x,
            y=y,
            slope=line.slope,
            intercept=line.intercept,
        ),
        [
            Mistake(
                "predicted minus observed",
                -e,
                "Your residuals are the right size, and every sign is flipped. When a point lies "
                "*above* the line, should its residual be positive or negative?",
            ),
            Mistake(
                "brackets lost",
                e + 2 * line.intercept,
                "You added the intercept where it should be subtracted. "
                "Work out the whole prediction first, and then take it from $y$.",
            ),
            Mistake(
                "signs dropped",
                abs(e),
                "Those are the distances. When a point lies below the line, its "
                "residual should say so.",
            ),
            Mistake(
                "predictions for residuals",
                line(x),
                "Those are the three predictions. Compare each with what was observed.",
            ),
            Mistake(
                "intercept left out",
                e + line.intercept,
                "Each of your residuals is off by the same amount. "
                "Which part of the line is the same for every point?",
            ),
        ],
    )


lesson.add_exercise(
    "three_residuals",
    "Three residuals by hand",
    three_residuals_task(np.array([10, 20, 30]), np.array([2.0, 2.2, 3.9]), Line(0.1, 0.5)),
    hints=[
        "Make a small table with columns for $x$, observed, predicted and residual.",
        "The first prediction is $0.1 \\times 10 + 0.5$. Subtract it from the first yield, and "
        "do the same for the others.",
    ],
    working="The predictions are 1.5, 2.5 and 3.5 t. Take each from the observed yield.",
    code="three = [2.0 - 1.5, 2.2 - 2.5, 3.9 - 3.5]",
    takeaway="Two of these plots lie above the line, and the middle one lies below it.",
)


SILLY_SLOPE = -0.2


def balancing_intercept_task(x: Vector, y: Vector, slope: float) -> Value:
    """The intercept that makes the residuals add to zero."""
    return Value(
        Steps(
            "intercept = mean(y) - slope * mean(x)",
            x=x,
            y=y,
            slope=slope,
        ),
        [
            Mistake(
                "sign lost",
                y.mean() + slope * x.mean(),
                "Your line misses the point of means. "
                "Check the sign when you move $m\\bar{x}$ across.",
            ),
            Mistake(
                "mean for intercept",
                y.mean(),
                "That is the height that the line needs at $\\bar{x}$. "
                "The intercept is its height at $x = 0$.",
            ),
            Mistake(
                "sums for means",
                y.sum() - slope * x.sum(),
                "You used sums where the condition has means, and so found $nb$.",
            ),
            Mistake(
                "the best line's intercept",
                fit_line(x, y).intercept,
                "That intercept balances the *best* slope. This line has another slope. Which "
                "point must it still pass through?",
            ),
        ],
    )


lesson.add_exercise(
    "balancing_intercept",
    "Balance any slope",
    balancing_intercept_task(x, y, SILLY_SLOPE),
    hints=[
        "The residuals add to zero exactly when the line passes through the point of means.",
        "Solve $\\bar{y} = m\\bar{x} + b$ for $b$. In NumPy, $\\bar{x}$ is `x.mean()`.",
    ],
    working="From $\\bar{y} = m\\bar{x} + b$ we get $b = \\bar{y} - m\\bar{x}$, about 5.51 t.",
    code="intercept = y.mean() - (-0.2) * x.mean()",
    takeaway="Every slope has such an intercept, so a zero sum cannot choose the slope.",
    sketch=draws_line(*on_the_farm, line=lambda b: Line(SILLY_SLOPE, float(b))),
)


lesson.add_exercise(
    "zero_sse",
    "When can SSE be zero?",
    Choice(
        "c",
        {
            "a": "These points follow an exact rule, $y = x^2$, but SSE is zero only if a "
            "*straight* line hits them all. Is the rise the same from each point to the next?",
            "b": "Two of these points have the same $x$. How many predictions can a line make "
            "at one $x$?",
            "c": "The line $\\hat{y} = -2x + 9$ hits all three. Squares are never negative, so "
            "they cannot cancel: SSE is zero only when every single residual is zero.",
        },
        words={
            "a": "(1, 1), (2, 4), (3, 9)",
            "b": "(1, 5), (2, 5), (2, 6)",
            "c": "(1, 7), (2, 5), (4, 1)",
        },
    ),
    hints=[
        "A square cannot be negative. What must each one be, if together they make zero?",
        "All three points must lie on one straight line. Compare the slope from the first point "
        "to the second with the slope from the second to the third.",
    ],
    working="In (c), $y$ falls by 2 for each step of 1 in $x$, so one line hits every point.",
    code='can_be_zero = "c"',
)


tie_x, tie_y = np.array([1, 1, 3, 3]), np.array([1, 3, 2, 4])
tied = np.array([residuals(tie_x, tie_y, line) for line in (Line(0.5, 1.5), Line(-0.5, 3.5))])
lesson.add_exercise(
    "break_the_tie",
    "Break the tie",
    Value(
        Steps(
            """
            rising_gaps = y - (0.5 * x + 1.5)
            falling_gaps = y - (-0.5 * x + 3.5)
            totals = sum(rising_gaps**2), sum(falling_gaps**2)
            """,
            x=tie_x,
            y=tie_y,
        ),
        [
            Mistake(
                "absolute residuals",
                abs(tied).sum(axis=1),
                "Those are the totals of $|e_i|$, which tie. Square each residual instead.",
            ),
            Mistake(
                "summed before squaring",
                tied.sum(axis=1) ** 2,
                "Both lines pass through the point of means, so their residuals cancel if you "
                "add them as they are. Square each one first, as in `(-2)**2`: Python reads "
                "`-2**2` as −4.",
            ),
            Mistake(
                "distances summed before squaring",
                abs(tied).sum(axis=1) ** 2,
                "You squared each line's total distance. Square the residuals one by one, "
                "and then add.",
            ),
            Mistake(
                "mean for sum",
                (tied**2).mean(axis=1),
                "Those are the average squares. SSE is their sum.",
            ),
            Mistake(
                "lines swapped",
                (tied**2).sum(axis=1)[::-1],
                "Those are the right two numbers in the other order. The rising line comes first.",
            ),
            Mistake(
                "two points only",
                (tied**2).sum(axis=1) / 2,
                "Each total is half of what it should be. There are two points at each $x$: "
                "have all four been counted?",
            ),
        ],
    ),
    hints=[
        "Each line has four residuals. Find its height at $x = 1$ and at $x = 3$ first.",
        "The rising line misses every point by the same amount. The falling line passes through "
        "two points and misses the other two.",
    ],
    working="The rising line's residuals are −1, 1, −1 and 1, so its SSE is 4. The falling line's "
    "are −2, 0, 0 and 2, so its SSE is 8.",
    code="both_sse = [1 + 1 + 1 + 1, 4 + 0 + 0 + 4]",
    takeaway="SSE prefers the line through the middle of each pair, as your eye does.",
)


def contract_loss(e: Vector) -> float:
    return float(np.where(e < 0, -3 * e, e).sum())


lesson.add_exercise(
    "lopsided_loss",
    "A loss of your own",
    Function(
        contract_loss,
        [([2, -1],), ([0.5, -1.5, 0, 2.25, -0.25],), ([-4, -1, 7, 0.1],)],
        [
            Mistake(
                "sides swapped",
                lambda e: contract_loss(-e),
                "You charge triple for the plots that yield *more* than promised. "
                "What is the sign of a shortfall's residual?",
            ),
            Mistake(
                "negative costs",
                lambda e: np.where(e < 0, 3 * e, e).sum(),
                "A shortfall's residual is negative, so your function pays the farmer for it. "
                "Each cost must come out positive.",
            ),
            Mistake(
                "plots counted",
                lambda e: np.where(e < 0, 3, 1).sum(),
                "You charge 3 or 1 for each plot, however far off it is. The charge is per tonne.",
            ),
            Mistake(
                "both sides alike",
                lambda e: abs(e).sum(),
                "You charge the same for a shortfall as for a surplus. One should cost more.",
            ),
            Mistake(
                "costs not added",
                lambda e: np.where(e < 0, -3 * e, e),
                "Those are the right costs, one for each plot. The loss is their total.",
            ),
            Mistake(
                "misses squared",
                lambda e: np.sum(np.where(e < 0, 3, 1) * e**2),
                "You squared each miss. This contract charges by the tonne.",
            ),
            Mistake(
                "surplus not charged",
                lambda e: np.sum(np.where(e < 0, -3 * e, 0)),
                "Your shortfalls are right, and a plot that yields too much costs nothing. What "
                "does the contract charge for those?",
            ),
        ],
    ),
    hints=[
        "A shortfall is a negative residual. Its cost is three times its *size*.",
        "`np.where(e < 0, this, that)` takes `this` where a residual is negative and `that` "
        "elsewhere. Add up what it gives.",
    ],
    working="A negative residual costs $-3e$, which is positive. Any other costs $e$.",
    code="""
        def contract_loss(e):
            return np.sum(np.where(e < 0, -3 * e, e))
    """,
    takeaway="Run `own.loss = contract_loss` in a new cell, and press the figure's search button. "
    "The line sinks below most of the points: it has learnt to promise cautiously.",
)


def sse_in_metres_task(total: float, factor: float, old: str, new: str) -> Value:
    """An SSE once y has gone from `old` units to `new`, which multiplies it by `factor`."""
    which_way = f"Is the same miss more {new} than {old}, or fewer?"
    return Value(
        Steps(
            "new_SSE = best_SSE * factor**2",
            best_SSE=total,
            factor=factor,
        ),
        [
            Mistake(
                "factor not squared",
                total * factor,
                "That converts one residual. What unit is SSE measured in?",
            ),
            Mistake(
                "backwards and not squared",
                total / factor,
                f"Check two things. {which_way} And what unit is SSE measured in?",
            ),
            Mistake(
                "left unchanged",
                total,
                "The fit is as good as before, but every residual is now another number.",
            ),
            Mistake("converted backwards", total / factor**2, f"You divided. {which_way}"),
        ],
    )


lesson.add_exercise(
    "sse_in_metres",
    "Change the units",
    sse_in_metres_task(fit_line(speed, distance).sse, 0.3048, "feet", "metres"),
    hints=[
        "What happens to one residual when feet become metres? And to its square?",
        "Every square is multiplied by the same number, so their sum is too. The SSE in square "
        "feet is `stopping.sse`.",
    ],
    working="Each residual is multiplied by 0.3048, and so each square by $0.3048^2$.",
    code="sse_in_metres = stopping.sse * 0.3048**2",
    takeaway="Every line's SSE shrinks by the same factor, so the same line wins in any units.",
)


lesson.add_exercise(
    "lift_the_line",
    "Lift the line",
    Expression(
        "SSE - 2*c*Sum(e_i) + n*c**2",
        "SSE Sum e_i c n",
        [
            Mistake(
                "residuals raised",
                "SSE + 2*c*Sum(e_i) + n*c**2",
                "You added $c$ to each residual. When the line goes up, does observed minus "
                "predicted go up or down?",
            ),
            Mistake(
                "cross term lost",
                "SSE + n*c**2",
                "The square of a difference has three terms, and the middle one is missing.",
            ),
            Mistake(
                "difference of squares",
                "SSE - n*c**2",
                "The square of a difference is not the difference of the squares. "
                "Write it as two brackets, and multiply them out.",
            ),
            Mistake(
                "constant added once",
                "SSE - 2*c*Sum(e_i) + c**2",
                "$c^2$ appears in every point's square. How many times is it added?",
            ),
            Mistake(
                "factor 2 lost",
                "SSE - c*Sum(e_i) + n*c**2",
                "Multiply out the square term by term. How often does the mixed product appear?",
            ),
            Mistake(
                "taken off each square",
                "SSE - n*c",
                "You took $c$ off each squared residual. It comes off each residual, before the "
                "squaring.",
            ),
        ],
        form="sums_split",
    ),
    hints=[
        "Each prediction rises by $c$. Write the new residual in terms of $e_i$ and $c$.",
        "Multiply out $(e_i - c)^2$, then add each of its three terms over the $n$ points, as we "
        r"did for $\sum e_i$.",
    ],
    working="Each residual becomes $e_i - c$, with square $e_i^2 - 2ce_i + c^2$. Over all the "
    r"points these add to $\mathrm{SSE} - 2c\sum e_i + nc^2$.",
    code='lifted_sse = "SSE - 2c sum(e_i) + n c^2"',
    takeaway="Now choose $c$ to be the mean residual $\\bar{e}$, and SSE *falls* by "
    "$n\\bar{e}^2$. So a line whose residuals do not add to zero can always be improved: "
    "a zero sum is not enough to be the best line, but the best line must have it.",
)
