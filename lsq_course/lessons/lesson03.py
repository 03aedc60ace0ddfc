"""Answers, hints and derivations for 03_from_sums_to_means."""

import numpy as np

import lsq_course as lsq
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

lesson = Lesson(3)
x, y = lsq.load("potatoes").xy("nitrogen", "yield")
speed, distance = lsq.load("cars").xy("speed", "distance")

SIX_TERMS = "y_i**2 - 2*m*x_i*y_i - 2*b*y_i + m**2*x_i**2 + 2*m*b*x_i + b**2"
FIVE_SUMS = "Sum(y_i**2) - 2*m*Sum(x_i*y_i) - 2*b*Sum(y_i) + m**2*Sum(x_i**2) + 2*m*b*Sum(x_i)"
SUMS_FORM = f"{FIVE_SUMS} + n*b**2"
FIVE_MEANS = "n*mean_yy - 2*m*n*mean_xy - 2*b*n*y_bar + m**2*n*mean_xx + 2*m*b*n*x_bar"
MEANS_FORM = f"{FIVE_MEANS} + n*b**2"


STEEP = 0.1195  # the least slope that the figure shows as 0.120


def farm_sse(line: lsq.Line) -> float:
    return lsq.sse(x, y, line)


lesson.add_exercise(
    "steep_but_close",
    "Steep, and still close",
    Goal(
        "line",
        lambda line: line.slope >= STEEP and farm_sse(line) < 4,
        [
            Mistake(
                "not steep enough",
                lsq.fit_line(x, y),
                "The slope is still under 0.12 t per kg. Which way on the map is steeper?",
                when=lambda line: line.slope < STEEP,
            ),
            Mistake(
                "too steep to rescue",
                lsq.Line(0.16, y.mean() - 0.16 * x.mean()),
                "At this slope no intercept brings SSE under 4 t². How steep does the line need "
                "to be?",
                when=lambda line: farm_sse(lsq.Line(line.slope, (y - line.slope * x).mean())) >= 4,
            ),
            Mistake(
                "intercept too high",
                lsq.Line(0.125, 1.0),
                "The slope will do, but the line now runs above most of the plots. What can the "
                "intercept do about that?",
                when=lambda line: lsq.residuals(x, y, line).sum() < 0,
            ),
        ],
        lambda line: (
            "The slope will do, but the line runs below most of the plots. Keep the "
            "slope, and move towards the inner rings of the map."
        ),
    ),
    hints=[
        "Go right on the map until the slope is a little over 0.12. Then move only up or down.",
        "A steeper line gains height on the right, so it has to start lower on the left. Follow "
        "the long direction of the rings.",
    ],
    working="At a slope of 0.122 t per kg, an intercept of 0.3 t keeps the line in the middle of "
    "the plots, and SSE is about 3.3 t².",
    code="farm_map.line = lsq.Line(slope=0.122, intercept=0.3)",
    takeaway="A lower intercept makes up for much of a steeper slope. That trade is the long, "
    "slanting valley on the map.",
    core=True,
)


lesson.add_exercise(
    "square_one_residual",
    "Square one residual",
    Expression(
        SIX_TERMS,
        "x_i y_i m b",
        [
            Mistake(
                "cross terms lost",
                "y_i**2 + m**2*x_i**2 + b**2",
                "You squared each piece on its own, which is the diagonal of the grid. What is in "
                "the other six boxes?",
            ),
            Mistake(
                "minus signs survived squaring",
                "y_i**2 - m**2*x_i**2 - b**2",
                "You squared each piece on its own and kept its sign. What is $(-b)(-b)$? And the "
                "grid has nine boxes to fill.",
            ),
            Mistake(
                "cross terms counted once",
                "y_i**2 - m*x_i*y_i - b*y_i + m**2*x_i**2 + m*b*x_i + b**2",
                "You have every kind of term. How many boxes of the grid hold each cross term?",
            ),
            Mistake(
                "slope-intercept cross term lost",
                f"{SIX_TERMS} - 2*m*b*x_i",
                "Five of your terms are right. What happens where $-mx_i$ meets $-b$?",
            ),
            Mistake(
                "sign of the slope-intercept cross term",
                f"{SIX_TERMS} - 4*m*b*x_i",
                "You gave every cross term a minus sign. One of them multiplies two negative "
                "pieces. Which?",
            ),
            Mistake(
                "two minuses made a minus",
                SIX_TERMS.replace("+", "-"),
                "Every term but your first is negative. Four boxes of the grid multiply two "
                "negative pieces. What sign do they get?",
            ),
            Mistake(
                "slope not squared",
                f"{SIX_TERMS} - m**2*x_i**2 + m*x_i**2",
                "Look at the middle box, $(-mx_i)(-mx_i)$. You squared $x_i$. What about $m$?",
            ),
        ],
        form="no_brackets",
    ),
    hints=[
        "Fill in the grid on paper, signs included, then add its nine boxes.",
        "The middle row is $-mx_i$ times each heading in turn. It starts with $-mx_iy_i$, and its "
        "other two boxes are positive. The grid is symmetric about its diagonal.",
    ],
    working="The diagonal holds $y_i^2$, $m^2x_i^2$ and $b^2$. Each of $-mx_iy_i$, $-by_i$ and "
    "$+mbx_i$ appears twice, once on each side of it.",
    code='one_square = "y_i^2 - 2m x_i y_i - 2b y_i + m^2 x_i^2 + 2mb x_i + b^2"',
    takeaway="This holds for every point and every line, so you never need to expand it again.",
    core=True,
)


lesson.add_derivation(
    "squaring",
    Derivation(
        [
            Step(
                "e_i**2 = (y_i - m*x_i - b)*(y_i - m*x_i - b)",
                "A square is the residual times itself.",
            ),
            Step(
                "= y_i*(y_i - m*x_i - b) - m*x_i*(y_i - m*x_i - b) - b*(y_i - m*x_i - b)",
                "Each piece of the first bracket multiplies the whole of the second.",
            ),
            Step(
                "= (y_i**2 - m*x_i*y_i - b*y_i) + (-m*x_i*y_i + m**2*x_i**2 + m*b*x_i)"
                " + (-b*y_i + m*b*x_i + b**2)",
                "Multiply out: one bracket for each row of the grid. Two minus signs make a plus.",
            ),
            Step(f"= {SIX_TERMS}", "Collect. Each cross term appears twice."),
        ]
    ),
)


lesson.add_exercise(
    "sums_into_means",
    "Add, and replace each sum",
    Expression(
        MEANS_FORM,
        "n m b x_bar y_bar mean_xx mean_xy mean_yy",
        [
            Mistake(
                "n left out",
                f"({FIVE_MEANS})/n + n*b**2",
                "You put a mean where each sum was. A mean is smaller than its sum: by what "
                "factor?",
            ),
            Mistake(
                "mean for sum",
                f"({MEANS_FORM})/n",
                "That is the mean of the squared residuals. SSE is their sum. What is missing "
                "from every term?",
            ),
            Mistake(
                "divided by n",
                f"({FIVE_MEANS})/n**2 + n*b**2",
                "You divided each mean by $n$. A mean is already a sum divided by $n$. How do you "
                "get the sum back?",
            ),
            Mistake(
                "constant counted twice",
                f"{FIVE_MEANS} + n**2*b**2",
                "Five terms are right. For two plots the last is $b^2 + b^2$. How many factors of "
                "$n$ does that call for?",
            ),
            Mistake(
                "means of squares squared again",
                MEANS_FORM.replace("_xx", "_xx**2").replace("_yy", "_yy**2"),
                "You squared the two means of squares. Look them up in the table: where is the "
                "square already?",
            ),
            Mistake(
                "square of the mean of x",
                MEANS_FORM.replace("mean_xx", "x_bar**2"),
                r"You used $\bar{x}^2$, which averages first. In $\sum x_i^2$, which comes first?",
            ),
            Mistake(
                "squares of both means",
                MEANS_FORM.replace("mean_xx", "x_bar**2").replace("mean_yy", "y_bar**2"),
                r"You used $\bar{x}^2$ and $\bar{y}^2$, which average first. In $\sum x_i^2$ and "
                r"$\sum y_i^2$, which comes first?",
            ),
            Mistake(
                "every bar cut short",
                "n*(y_bar - m*x_bar - b)**2",
                r"You built everything from $\bar{x}$ and $\bar{y}$, as if every plot were the "
                "average one. Which three means in the table have you not used?",
            ),
            Mistake(
                "product of the means",
                MEANS_FORM.replace("mean_xy", "x_bar*y_bar"),
                r"You used $\bar{x}\,\bar{y}$, which forgets which $y$ goes with which $x$. "
                r"Which mean belongs to $\sum x_iy_i$?",
            ),
            Mistake(
                "constant added once",
                f"{FIVE_MEANS} + b**2",
                "Five terms are right. But each plot brings its own $b^2$. How many plots are "
                "there?",
            ),
        ],
    ),
    hints=[
        "Take the six terms one at a time. In each, what has a subscript $i$ is summed, and that "
        "sum is $n$ times a mean. The rest goes in front.",
        "The first two terms become `n mean(y^2) - 2mn mean(xy)`. The last has no subscript at "
        "all, so it needs the counting rule.",
    ],
    working="Split the sum into six, and take $2$, $m$ and $b$ outside. Five sums are left, each "
    "$n$ times a mean, and $n$ copies of $b^2$.",
    code='''
        means_form = """
        sum(y_i^2 - 2m x_i y_i - 2b y_i + m^2 x_i^2 + 2mb x_i + b^2)
        = sum(y_i^2) - 2m sum(x_i y_i) - 2b sum(y_i) + m^2 sum(x_i^2) + 2mb sum(x_i) + n b^2
        = n mean(y^2) - 2mn mean(xy) - 2bn y_bar + m^2 n mean(x^2) + 2mbn x_bar + n b^2
        """
    ''',
    takeaway="No subscript $i$ is left. The single points have gone from the formula.",
    core=True,
)


lesson.add_derivation(
    "summing",
    Derivation(
        [
            Step(f"SSE = Sum({SIX_TERMS})", "Add up the squared residual of every point."),
            Step(
                "= Sum(y_i**2) - Sum(2*m*x_i*y_i) - Sum(2*b*y_i) + Sum(m**2*x_i**2)"
                " + Sum(2*m*b*x_i) + Sum(b**2)",
                "Split: each term gets a sum of its own.",
            ),
            Step(f"= {FIVE_SUMS} + Sum(b**2)", "Take out $2$, $m$ and $b$, which never change."),
            Step(f"= {SUMS_FORM}", "Count: $b^2$ is added once for each of the $n$ points."),
        ]
    ),
)


lesson.add_derivation(
    "averaging",
    Derivation(
        [
            Step(f"SSE = {SUMS_FORM}", "Start from the five sums."),
            Step(
                "= (n*mean_yy) - 2*m*(n*mean_xy) - 2*b*(n*y_bar) + m**2*(n*mean_xx)"
                " + 2*m*b*(n*x_bar) + n*b**2",
                "Each sum is $n$ times a mean.",
            ),
            Step(f"= {MEANS_FORM}", "Drop the brackets."),
        ]
    ),
)


lesson.add_exercise(
    "what_the_card_knows",
    "What the card knows",
    Choice(
        "b",
        {
            "a": "Put each line's $m$ and $b$ into your formula. Does it need anything that is "
            "not on the card?",
            "b": "One wild plot, or a little scatter in all of them, can give the same six "
            "numbers. So can a curve.",
            "c": "A sum is $n$ times a mean. Which two numbers on the card would you multiply?",
            "d": "The card gives the SSE of every line, so it can draw the whole map. What more "
            "would you need to find the lowest place?",
        },
        words={
            "a": "Which of two proposed lines has the smaller SSE?",
            "b": "Did one plot lie far from all the others?",
            "c": "What was the farm's total harvest?",
            "d": "Which line is the least-squares line?",
        },
    ),
    hints=[
        "The card gives any line's SSE, and any sum that is $n$ times one of its means.",
        "Three of the questions are about totals or about SSE. Which is about a single plot?",
    ],
    working=r"Your formula scores every line, which settles (a) and (d), and the total harvest "
    r"is $n\bar{y}$. Averaging has wiped out the single plots.",
    code='cannot_say = "b"',
    takeaway="Least squares sees only the card, so it cannot warn you. Look at the points first.",
    core=True,
)


lesson.add_exercise(
    "what_centring_changes",
    "What centring changes",
    Choice(
        "a",
        {
            "a": "An intercept is the line's height at zero, and only the zero has moved.",
            "b": "Drag the purple axis, and watch the line. Does one more kilogram add any more "
            "or less than it did?",
            "c": "Drag the purple axis, and watch the SSE. Has any plot moved nearer to the line?",
            "d": "That would follow from centring $y$. Here only the doses are relabelled. Does "
            "the line move among the plots as you drag the purple axis?",
        },
        words={
            "a": "The intercept: it is now the yield predicted for the mean dose",
            "b": "The slope: it is now measured from the mean dose",
            "c": "The SSE: a bowl with no skew has a lower bottom",
            "d": "The predictions: each plot's is lower by the mean yield",
        },
    ),
    hints=[
        "As you drag the purple axis, which things in the left panel stay where they are?",
        "The plots and the line stay put. Which number is read off *at* the purple axis?",
    ],
    working="Centring relabels the doses and moves nothing. The same line is best, with the same "
    "slope, predictions and SSE. Its intercept is now its height at the mean dose.",
    code='different = "a"',
    takeaway="It is often the more useful number, as it describes the middle of the data.",
    core=True,
)

lesson.add_exercise(
    "count_the_terms",
    "Count the terms",
    Choice(
        "c",
        {
            "a": "That counts each piece times itself. But $(2 + 3)^2$ is 25, and $2^2 + 3^2$ is "
            "only 13. Which products are missing?",
            "b": "That pairs each piece with itself and with its neighbour. Does the first piece "
            "ever meet the last?",
            "c": "Three pieces meet themselves, and three pairs of different pieces meet twice.",
            "d": "That is how many products there are before you collect any. Are $y_i$ times $b$ "
            "and $b$ times $y_i$ different terms?",
        },
        words={"a": "three", "b": "five", "c": "six", "d": "nine"},
    ),
    hints=[
        "Each piece of the first bracket multiplies each piece of the second.",
        "Call the pieces $A$, $B$ and $C$. List $AA$, $AB$, $AC$, $BA$ and so on, then cross out "
        "the repeats.",
    ],
    working="With pieces $A$, $B$ and $C$, the nine products collect into $A^2$, $B^2$, $C^2$, "
    "$2AB$, $2AC$ and $2BC$: six terms.",
    code='term_count = "c"',
)


lesson.add_derivation(
    "residual_total",
    Derivation(
        [
            Step("Sum(e_i) = Sum(y_i - m*x_i - b)", "Write out the residual."),
            Step("= Sum(y_i) - Sum(m*x_i) - Sum(b)", "Split: each term gets a sum of its own."),
            Step(
                "= Sum(y_i) - m*Sum(x_i) - Sum(b)",
                "Take out $m$, which is the same for every point. $x_i$ is not, so it stays in.",
            ),
            Step("= Sum(y_i) - m*Sum(x_i) - n*b", "Count: $b$ is added once for each point."),
        ]
    ),
)


lesson.add_exercise(
    "sum_the_squares",
    "Add over all the points",
    Expression(
        SUMS_FORM,
        "Sum x_i y_i m b n",
        [
            Mistake(
                "constant added once",
                f"{FIVE_SUMS} + b**2",
                "Your five sums are right. But each point brings its own $b^2$. How many points "
                "are there?",
            ),
            Mistake(
                "n squared with the constant",
                f"{FIVE_SUMS} + (n*b)**2",
                "Your five sums are right. For two points the last term is $b^2 + b^2$. Is that "
                "$(2b)^2$?",
            ),
            Mistake(
                "counted as well as summed",
                SUMS_FORM.replace("b*Sum", "b*n*Sum"),
                "You gave every $b$ a factor $n$. A $b$ that multiplies $x_i$ or $y_i$ is taken "
                "out, like $m$. Which one term has no subscript, and so is counted?",
            ),
            Mistake(
                "constant dropped",
                FIVE_SUMS,
                "Your five sums are right, and the last term has gone missing. What does $b^2$ "
                "add up to over all the points?",
            ),
            Mistake(
                "sum of products split",
                SUMS_FORM.replace("Sum(x_i*y_i)", "Sum(x_i)*Sum(y_i)"),
                r"You split $\sum x_iy_i$ into a product of two sums, which would pair each $x$ "
                "with every other plot's $y$ too. A sum splits at a plus sign. Does it at a times?",
            ),
            Mistake(
                "summed before squaring",
                SUMS_FORM.replace("_i**2)", "_i)**2"),
                "You added first and squared afterwards, but $(1 + 2)^2$ is not $1^2 + 2^2$. "
                "Which side of the closing bracket does the power belong on?",
            ),
        ],
        form="sums_split",
    ),
    hints=[
        "Take the six terms one at a time. In each, whatever has a subscript $i$ stays inside the "
        "sum, and the rest goes in front.",
        "The second term becomes `-2m sum(x_i y_i)`. The last has no subscript at all, so it "
        "needs the counting rule.",
    ],
    working="Split the sum into six. Take $2$, $m$ and $b$ outside, since they are the same for "
    "every point. The last sum is $n$ copies of $b^2$.",
    code='all_squares = "sum(y_i^2) - 2m sum(x_i y_i) - 2b sum(y_i)'
    ' + m^2 sum(x_i^2) + 2mb sum(x_i) + n b^2"',
    takeaway="No sum has $m$ or $b$ inside it any more: the data and the line have come apart.",
)


def mean_of_squares_task(x: Vector) -> Value:
    """The mean of the squares, then the square of the mean."""
    return Value(
        Steps(
            """
            mean_of_the_squares = mean(x**2)
            square_of_the_mean = mean(x) ** 2
            answer = mean_of_the_squares, square_of_the_mean
            """,
            x=x,
        ),
        [
            Mistake(
                "the two swapped",
                (x.mean() ** 2, np.mean(x**2)),
                "You have both numbers, each under the other's name. When the bar covers the "
                "square, which do you do first?",
            ),
            Mistake(
                "averaged first both times",
                (x.mean() ** 2, x.mean() ** 2),
                r"You averaged first both times. In $\overline{x^2}$ the bar covers the square. "
                "Which numbers does it average?",
            ),
            Mistake(
                "squared first both times",
                (np.mean(x**2), np.mean(x**2)),
                r"You squared first both times. In $\bar{x}^2$ the square is outside the bar. "
                "Which single number does it square?",
            ),
            Mistake(
                "sums for both means",
                (np.sum(x**2), x.sum() ** 2),
                "You added both times, and never divided. What turns a sum into a mean?",
            ),
            Mistake(
                "mean not squared",
                (np.mean(x**2), x.mean()),
                r"Your first number is right. The second is $\bar{x}$ itself. What is left to do?",
            ),
            Mistake(
                "sum for mean",
                (np.sum(x**2), x.mean() ** 2),
                "Your first number is the sum of the squares. What turns a sum into a mean?",
            ),
            Mistake(
                "divided after squaring",
                (np.mean(x**2), x.sum() ** 2 / len(x)),
                "Your first number is right. For the second you squared the sum, and then "
                "divided. Find the mean first.",
            ),
        ],
    )


lesson.add_exercise(
    "mean_of_squares",
    "Square first, or average first?",
    mean_of_squares_task(np.array([1.0, 2.0, 6.0])),
    hints=[
        "Whatever is under the bar is worked out first, for each plot, and then averaged.",
        "For the first, average $1^2$, $2^2$ and $6^2$. For the second, average 1, 2 and 6, then "
        "square the result.",
    ],
    working=r"$\overline{x^2} = (1 + 4 + 36)/3 \approx 13.67$, and $\bar{x}^2 = (9/3)^2 = 9$.",
    code="mean_of_squares = (1 + 4 + 36) / 3\nsquare_of_mean = ((1 + 2 + 6) / 3) ** 2",
    takeaway="The mean of the squares is larger. The difference measures the spread of $x$, "
    "and lesson 04 divides by it.",
)


lesson.add_exercise(
    "lines_through_a_plot",
    "A plot on the map",
    Choice(
        "b",
        {
            "a": "One point of the map is one line. How many different lines pass through this "
            "plot?",
            "b": "They all obey $15m + b = 2$, so $b$ falls steadily as $m$ grows.",
            "c": "A ring joins lines with equal SSE. Do a flat line and a very steep line through "
            "this plot score the same?",
            "d": "Along a level track $b$ never changes. Turn a line about this plot: does its "
            "height at $x = 0$ stay put?",
        },
        words={
            "a": "a single point",
            "b": "a straight, sloping track",
            "c": "a ring",
            "d": "a straight, level track",
        },
    ),
    hints=[
        "On the first map, put a flat line through the plot, then a steeper one, then one steeper "
        "still. Note where the marker goes.",
        "The line passes through the plot when $2 = 15m + b$. Solve that for $b$.",
    ],
    working="Passing through the plot means $b = 2 - 15m$. On axes of $m$ and $b$, that is a "
    "straight track, falling by 15 for each step of 1 to the right.",
    code='on_the_map = "b"',
    takeaway="A line on the data is a point on the map, and a point of the data is a line on the "
    "map. The valley runs where the twelve plots' tracks crowd together.",
)


lesson.add_exercise(
    "centred_intercept",
    "The same line, from the middle",
    Expression(
        "b + m*x_bar",
        "m b x_bar y_bar",
        [
            Mistake(
                "shifted the wrong way",
                "b - m*x_bar",
                r"That is the line's height at $x = -\bar{x}$. At which $x$ is $u$ zero?",
            ),
            Mistake(
                "intercept unchanged",
                "b",
                "That is the height where $x$ is zero. The line has stayed put, but the zero has "
                "moved. Where to?",
            ),
            Mistake(
                "slope left out",
                "b + x_bar",
                "You added kilograms of nitrogen to tonnes of potatoes. What converts a step "
                "along into a step up?",
            ),
            Mistake(
                "intercept at the old zero",
                "y_bar - m*x_bar",
                "That is the old intercept of a line through the point of means. Where is the new "
                "zero, and how high is $mx + b$ there?",
            ),
            Mistake(
                "mean of y",
                "y_bar",
                "That is true only of a line through the point of means. How high is *any* line "
                "$mx + b$ there?",
            ),
        ],
    ),
    hints=[
        "An intercept is the height of the line where the horizontal variable is zero.",
        r"$u = 0$ where $x = \bar{x}$. Put that into $mx + b$.",
    ],
    working=r"$mx + b = m(u + \bar{x}) + b = mu + (m\bar{x} + b)$. The slope is unchanged, and the "
    "bracket is the new intercept.",
    code='new_intercept = "m x_bar + b"',
    takeaway="The new intercept is the predicted yield of a plot with the average dose.",
)


lesson.add_derivation(
    "centring",
    Derivation(
        [
            Step(
                "u_bar = Sum(x_i - x_bar)/n = (n*x_bar - n*x_bar)/n = 0",
                r"The centred values average zero: split the sum, use $\sum x_i = n\bar{x}$, "
                "and count.",
            ),
            Step(
                "SSE = Sum((y_i - m*u_i - c)**2)",
                "The line has not moved, so neither has any residual.",
            ),
            Step(
                "= n*mean_yy - 2*m*n*mean_uy - 2*c*n*y_bar + m**2*n*mean_uu + 2*m*c*n*u_bar"
                " + n*c**2",
                "The means form again, with $u$ for $x$ and $c$ for $b$.",
            ),
            Step(
                "= n*mean_yy + n*(m**2*mean_uu - 2*m*mean_uy) + n*(c**2 - 2*c*y_bar)",
                "By step 1 the cross term is zero. Gather what has $m$ in it, and what has $c$.",
            ),
        ],
        NOTATION.extended(
            u_i=Letter("u_i", "x_i - x_bar"),
            u_bar=Letter(r"\bar{u}", "mean(u_i)"),
            mean_uu=Letter(r"\overline{u^2}", "mean(u_i**2)"),
            mean_uy=Letter(r"\overline{uy}", "mean(u_i*y_i)"),
            c=Letter("c", "m*x_bar + b"),
        ),
    ),
)


rule = lsq.Line(3, -5)


def score_from_the_card_task(card: lsq.Means, line: lsq.Line, *others: Mistake) -> Value:
    """The line's SSE, from n and the five means."""
    total = lsq.sse_from_means(card, line)
    return Value(
        Steps(
            """
            square_terms = n * mean_yy + m**2 * n * mean_xx + n * b**2
            cross_terms = 2 * m * b * n * mean_x - 2 * m * n * mean_xy - 2 * b * n * mean_y
            SSE = square_terms + cross_terms
            """,
            m=line.slope,
            b=line.intercept,
            n=card.n,
            mean_x=card.x,
            mean_y=card.y,
            mean_xx=card.xx,
            mean_xy=card.xy,
            mean_yy=card.yy,
        ),
        [
            Mistake(
                "mean for sum",
                total / card.n,
                "That is the mean squared residual, for one point. How many points are there?",
            ),
            Mistake(
                "slope and intercept swapped",
                lsq.sse_from_means(card, lsq.Line(line.intercept, line.slope)),
                "The slope and the intercept have changed places. Which one multiplies $x$?",
            ),
            Mistake(
                "intercept's sign lost",
                lsq.sse_from_means(card, lsq.Line(line.slope, -line.intercept)),
                "You flipped the intercept. What is $b$ here, sign included?",
            ),
            Mistake(
                "cross term lost",
                total - 2 * line.slope * line.intercept * card.n * card.x,
                "You added five of the six terms. Where is the one with both $m$ and $b$?",
            ),
            Mistake(
                "square of the mean",
                total - line.slope**2 * card.n * (card.xx - card.x**2),
                "You squared the mean of $x$. Which entry of the card is the mean of the squares?",
            ),
            Mistake(
                "residual of the means",
                card.n * (card.y - line(card.x)) ** 2,
                "You squared the mean residual, in which the misses have already cancelled. "
                "Which of the card's means hold squares and products?",
            ),
            *others,
        ],
    )


lesson.add_exercise(
    "score_from_the_card",
    "Score a rule of thumb",
    score_from_the_card_task(
        lsq.means(speed, distance),
        rule,
        Mistake(
            "the farm's card",
            lsq.sse(x, y, rule),
            "You used `card`, which belongs to the potato farm. What is the cars' card called?",
        ),
        Mistake(
            "minus sign outside the square",
            lsq.sse(speed, distance, rule) - 2 * len(speed) * rule.intercept**2,
            "Your last term is negative. Python reads `-5**2` as $-(5^2)$. What is $(-5)^2$?",
        ),
    ),
    hints=[
        "Read off $m$ and $b$, then put them and the card into the means form.",
        "Write `slope, intercept = 3, -5`. Every term has a factor $n$, so you can start with "
        "`cars.n * (cars.yy - 2 * slope * cars.xy ...`.",
    ],
    working="Put $m = 3$ and $b = -5$ into the means form. SSE is about 12,700 ft².",
    code="""
        slope, intercept = 3, -5
        rule_sse = cars.n * (
            cars.yy - 2 * slope * cars.xy - 2 * intercept * cars.y
            + slope**2 * cars.xx + 2 * slope * intercept * cars.x + intercept**2
        )
    """,
    takeaway="You scored a line on 50 cars without looking at any of them.",
)


def updated_mean_xy(n: int, mean_xy: float, new_x: float, new_y: float) -> float:
    return (n * mean_xy + new_x * new_y) / (n + 1)


lesson.add_exercise(
    "update_the_card",
    "One more plot",
    Function(
        updated_mean_xy,
        [(3, 10.0, 2.0, 7.0), (12, 42.375, 35.0, 3.6), (1, -4.0, 3.0, 5.0), (7, 2.5, -6.0, 4.5)],
        [
            Mistake(
                "old and new weighted equally",
                lambda n, mean_xy, new_x, new_y: (mean_xy + new_x * new_y) / 2,
                "You gave the new plot as much say as all the old ones together. How many plots "
                "stand behind the old mean?",
            ),
            Mistake(
                "divided by the old n",
                lambda n, mean_xy, new_x, new_y: mean_xy + new_x * new_y / n,
                "Your new sum is right. How many plots must it be divided by now?",
            ),
            Mistake(
                "no brackets below",
                lambda n, mean_xy, new_x, new_y: (n * mean_xy + new_x * new_y) / n + 1,
                "Python divides before it adds. How do you make it divide by the whole of $n + 1$?",
            ),
            Mistake(
                "no brackets above",
                lambda n, mean_xy, new_x, new_y: n * mean_xy + new_x * new_y / (n + 1),
                "Only the new product gets divided. How do you make Python divide the whole sum?",
            ),
            Mistake(
                "twelve plots assumed",
                lambda n, mean_xy, new_x, new_y: (12 * mean_xy + new_x * new_y) / 13,
                "That is right for twelve old plots only. Which argument says how many there are?",
            ),
            Mistake(
                "mean used as a sum",
                lambda n, mean_xy, new_x, new_y: (mean_xy + new_x * new_y) / (n + 1),
                "You added the new product to a mean. How do you get the old *sum* back first?",
            ),
            Mistake(
                "sum for mean",
                lambda n, mean_xy, new_x, new_y: n * mean_xy + new_x * new_y,
                "That is the new sum of products. What turns it into a mean?",
            ),
            Mistake(
                "old mean at full weight",
                lambda n, mean_xy, new_x, new_y: mean_xy + new_x * new_y / (n + 1),
                "The new plot's share is right, but the old mean has kept its full weight. What"
                " was the old sum, and how many plots share it now?",
            ),
        ],
    ),
    hints=[
        "Means cannot be added to, but sums can. Run this lesson's main move backwards.",
        r"The old sum is $n\,\overline{xy}$. Add the new plot's product, then divide the total "
        "by the new number of plots.",
    ],
    working=r"The old sum is $n\,\overline{xy}$. The new plot adds its own $xy$, and there are now "
    "$n + 1$ plots.",
    code="""
        def updated_mean_xy(n, mean_xy, new_x, new_y):
            return (n * mean_xy + new_x * new_y) / (n + 1)
    """,
    takeaway="The other four means update in the same way, so a device can keep the whole bowl "
    "up to date while storing only six numbers.",
)
