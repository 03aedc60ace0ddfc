"""Lesson 06, projection onto x: answers, mistakes, hints and derivations."""

import numpy as np

import lsq_course as lsq
from lsq_course.figures.gallery.nearest_multiple import at_right_angle
from lsq_course.maths import Vector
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

lesson = Lesson(6)

VECTORS = NOTATION.extended(
    u_i=Letter("u_i", per_point=True),
    v_i=Letter("v_i", per_point=True),
    u=Letter(r"\mathbf{u}", "u_i"),
    v=Letter(r"\mathbf{v}", "v_i"),
    e=Letter(r"\mathbf{e}", "y - beta_hat*x"),
    SSE=Letter(r"\mathrm{SSE}", "Sum((y_i - beta*x_i)**2)"),
    x_c=Letter(r"\mathbf{x}_c", "x - x_bar*ones"),
    y_c=Letter(r"\mathbf{y}_c", "y - y_bar*ones"),
)


def inner_product_and_length_task(p: Vector, q: Vector) -> Value:
    """⟨p, q⟩, then ‖p‖."""
    return Value(
        Steps(
            """
            inner_product = sum(p * q)
            length = sqrt(sum(p**2))
            answer = inner_product, length
            """,
            p=p,
            q=q,
        ),
        [
            Mistake(
                "root not taken",
                [p @ q, p @ p],
                "Your inner product is right. Your second number is the *squared* length.",
            ),
            Mistake(
                "sign dropped",
                [np.abs(p * q).sum(), np.sqrt(p @ p)],
                "Your length is right. In the inner product, look for a pair with opposite signs. "
                "Does that pair add to the total or take from it?",
            ),
            Mistake(
                "summed before multiplying",
                [p.sum() * q.sum(), np.sqrt(p @ p)],
                "Your length is right. For the inner product you added up each vector and then "
                "multiplied. Which comes first?",
            ),
            Mistake(
                "sizes added",
                [p @ q, np.abs(p).sum()],
                "Your inner product is right. Your length walks along each axis in turn, and "
                "the arrow takes the straight way. What does Pythagoras do to each entry?",
            ),
            Mistake(
                "negative square",
                [p @ q, np.sqrt(p @ np.abs(p))],
                "Your inner product is right. In the length, a square came out "
                "negative. What is −3 times −3? In Python it needs brackets: `(-3)**2`.",
            ),
            Mistake(
                "entries added",
                [p @ q, p.sum()],
                "Your inner product is right. For the length you added up the entries. What "
                "does Pythagoras do to each one first?",
            ),
            Mistake(
                "the other length",
                [p @ q, np.sqrt(q @ q)],
                r"Your inner product is right. Your second number is the length of $\mathbf{q}$.",
            ),
            Mistake(
                "out of order",
                [np.sqrt(p @ p), p @ q],
                "You have both numbers. The inner product goes first.",
            ),
            Mistake(
                "entries counted",
                [p @ q, len(p)],
                "Your inner product is right. Your second number counts the entries. How long "
                "is the arrow?",
            ),
        ],
    )


lesson.add_exercise(
    "inner_product_and_length",
    "An inner product and a length",
    inner_product_and_length_task(np.array([2.0, -3, 6]), np.array([1.0, 5, 4])),
    hints=[
        "Pair first with first, second with second, third with third. Multiply each pair; add.",
        r"For the length, take the inner product of $\mathbf{p}$ with itself, then its root.",
    ],
    working="The products are 2, −15 and 24. The squares are 4, 9 and 36, which add to 49.",
    code="product_and_length = [2 - 15 + 24, 49**0.5]",
    takeaway="Two vectors go in and one number comes out, however many entries they have.",
    core=True,
)


lesson.add_exercise(
    "expand_squared_distance",
    "Expand the squared distance",
    Expression(
        "dot_yy - 2*beta*dot_yx + beta**2*dot_xx",
        "beta dot_xx dot_yx dot_yy",
        [
            Mistake(
                "cross term lost",
                "dot_yy + beta**2*dot_xx",
                r"You squared $y_i$ and $\beta x_i$ separately. A squared bracket has a third "
                "term. What does it sum to?",
            ),
            Mistake(
                "2 lost",
                "dot_yy - beta*dot_yx + beta**2*dot_xx",
                r"Write $(y_i - \beta x_i)(y_i - \beta x_i)$ in full. How many of its four "
                "products mix $x_i$ with $y_i$?",
            ),
            Mistake(
                "β not squared",
                "dot_yy - 2*beta*dot_yx + beta*dot_xx",
                r"Your SSE is a straight line in $\beta$, with no lowest point. What is "
                r"$(\beta x_i)^2$?",
            ),
            Mistake(
                "inner products squared",
                "dot_yy**2 - 2*beta*dot_yx + beta**2*dot_xx**2",
                r"$\langle \mathbf{x}, \mathbf{x} \rangle$ is already $\sum x_i^2$. You have "
                "squared it a second time.",
            ),
            Mistake(
                "cross term positive",
                "dot_yy + 2*beta*dot_yx + beta**2*dot_xx",
                r"That is $\lVert \mathbf{y} + \beta\mathbf{x} \rVert^2$. Follow the minus sign.",
            ),
            Mistake(
                "difference of squares",
                "dot_yy - beta**2*dot_xx",
                r"$(y_i - \beta x_i)^2$ is not one square minus the other: compare $(3 - 1)^2$ "
                "with $9 - 1$. How many terms does a squared bracket have?",
            ),
            Mistake(
                "last term negative",
                "dot_yy - 2*beta*dot_yx - beta**2*dot_xx",
                r"For a large $\beta$ your squared distance is negative. What is $-\beta x_i$ "
                "times itself?",
            ),
            Mistake(
                "β lost from the cross term",
                "dot_yy - 2*dot_yx + beta**2*dot_xx",
                "Your first and last terms are right. The middle one comes from $y_i$ times "
                r"$\beta x_i$. Which factor has gone missing?",
            ),
        ],
    ),
    hints=[
        r"Go back to entries: multiply out $(y_i - \beta x_i)^2$, then sum each term.",
        r"$\beta$ comes out of each sum. $\sum y_i^2$ is `<y, y>`. What are $\sum y_i x_i$ and "
        r"$\sum x_i^2$?",
    ],
    working=r"""$(y_i - \beta x_i)^2 = y_i^2 - 2\beta y_i x_i + \beta^2 x_i^2$. Summed over the
        points, each term is an inner product times a number.""",
    code='squared_distance = "<y, y> - 2 beta <y, x> + beta^2 <x, x>"',
    takeaway=r"The inner products are fixed by the data, so this is a parabola in $\beta$.",
)


lesson.add_exercise(
    "nearest_multiple_formula",
    "Find the best β",
    Expression(
        "dot_yx/dot_xx",
        "dot_xx dot_yx dot_yy",
        [
            Mistake(
                "divided by ⟨y, y⟩",
                "dot_yx/dot_yy",
                r"That finds the multiple of $\mathbf{y}$ nearest to $\mathbf{x}$. Which inner "
                r"product goes with $\beta^2$ in the parabola?",
            ),
            Mistake(
                "divided by the length",
                "dot_yx/dot_xx**0.5",
                "You divided by a length. No square root appears in the parabola, so can one "
                "appear in its derivative?",
            ),
            Mistake(
                "2 lost from β²",
                "2*dot_yx/dot_xx",
                r"A factor of 2 has survived. What is the derivative of $\beta^2$?",
            ),
            Mistake(
                "sign lost",
                "-dot_yx/dot_xx",
                "With all the data positive, your line would run downhill. Check the sign of "
                "the term that you moved across.",
            ),
            Mistake(
                "upside down",
                "dot_xx/dot_yx",
                r"Double every $y_i$, and your $\beta$ halves. What should it do?",
            ),
            Mistake(
                "2 lost from the cross term",
                "dot_yx/(2*dot_xx)",
                r"Your $\beta$ is half of what it should be. What is the derivative of the "
                "middle term, with all its factors?",
            ),
            Mistake(
                "the least SSE",
                "dot_yy - dot_yx**2/dot_xx",
                r"That is how low the parabola goes. At which $\beta$ does it get there?",
            ),
            Mistake(
                "constant kept",
                "(2*dot_yx - dot_yy)/(2*dot_xx)",
                r"You kept $\langle \mathbf{y}, \mathbf{y} \rangle$ when you differentiated. "
                r"Does that term change with $\beta$?",
            ),
        ],
    ),
    hints=[
        r"Multiply out $(y_i - \beta x_i)^2$ and sum each term. Each sum is an inner product, and "
        r"the whole is a parabola in $\beta$.",
        r"The parabola is $\langle \mathbf{y}, \mathbf{y} \rangle - 2\beta \langle \mathbf{y}, "
        r"\mathbf{x} \rangle + \beta^2 \langle \mathbf{x}, \mathbf{x} \rangle$. The inner products "
        "are constants.",
        r"The derivative of $A - 2B\beta + C\beta^2$ is $-2B + 2C\beta$. Set it to zero.",
    ],
    working=r"""The derivative is $-2\langle \mathbf{y}, \mathbf{x} \rangle +
        2\beta \langle \mathbf{x}, \mathbf{x} \rangle$. Set it to zero, and solve for $\beta$.""",
    code='best_beta = "<y, x> / <x, x>"',
    takeaway="One inner product over another. The rest of this lesson, and the next, is about "
    "how far that goes.",
    core=True,
)


lesson.add_derivation(
    "best_multiple",
    Derivation(
        [
            Step(
                "SSE = norm(y - beta*x)**2 = Sum((y_i - beta*x_i)**2)",
                "Write the squared length entry by entry.",
            ),
            Step("= Sum(y_i**2 - 2*beta*y_i*x_i + beta**2*x_i**2)", "Multiply out the square."),
            Step(
                "= Sum(y_i**2) - 2*beta*Sum(y_i*x_i) + beta**2*Sum(x_i**2)",
                r"Sum term by term. $\beta$ is the same for every point, so it comes out.",
            ),
            Step("= dot_yy - 2*beta*dot_yx + beta**2*dot_xx", "Each sum is an inner product."),
            Step(
                "d(SSE, beta) = -2*dot_yx + 2*beta*dot_xx",
                "Differentiate. The inner products are constants.",
            ),
            Assume(
                "-2*dot_yx + 2*beta*dot_xx = 0",
                "At the bottom of the parabola its slope is zero.",
                solve_for="beta",
            ),
            Step("beta*dot_xx = dot_yx", "Divide by 2, and move the first term across."),
            Step("beta = dot_yx/dot_xx", r"Divide by $\langle \mathbf{x}, \mathbf{x} \rangle$."),
        ],
        VECTORS,
    ),
)


x3, y3 = np.array([1.0, 2, 3]), np.array([4.0, 4, 3])  # the three points in the figure
nearest = lsq.projection_coefficient(y3, x3)

lesson.add_exercise(
    "slide_to_the_nearest_point",
    "Slide to the nearest point",
    Goal(
        "beta",
        lambda beta: at_right_angle(y3, x3, beta),
        [
            Mistake(
                "residuals sum to zero",
                y3.sum() / x3.sum(),
                "Here the gaps above and below the line balance. That marked the best line when "
                "there was an intercept. Is the orange arrow as short as it can be?",
                when=lambda beta: abs(beta - y3.sum() / x3.sum()) <= 0.04,
            ),
            Mistake(
                "gone past",
                2 * nearest,
                "You have gone past the nearest point. Slide back, and watch the orange length.",
                when=lambda beta: beta > nearest,
            ),
        ],
        lambda beta: f"At β = {beta:.2f} the orange arrow still shortens as β grows. Keep going.",
    ),
    hints=[
        "Watch the squared length of the orange arrow. It falls, and then it rises again.",
        "Move β until that number turns round. The arrow keys make small steps.",
    ],
    working=r"""$\langle \mathbf{y}, \mathbf{x} \rangle = 4 + 8 + 9 = 21$ and
        $\langle \mathbf{x}, \mathbf{x} \rangle = 1 + 4 + 9 = 14$.""",
    code="space.beta = 21 / 14",
    takeaway="Now read the angle, and turn the picture to see it from other sides.",
)


lesson.add_derivation(
    "right_angle",
    Derivation(
        [
            Step("dot(e, x) = Sum((y_i - beta_hat*x_i)*x_i)", "Write it entry by entry."),
            Step("= dot_yx - beta_hat*dot_xx", "Multiply out, and name the two sums."),
            Step("= dot_yx - (dot_yx/dot_xx)*dot_xx = 0", r"Substitute $\hat{\beta}$, and cancel."),
        ],
        VECTORS,
    ),
)


lesson.add_exercise(
    "where_the_right_angle_is",
    "Where the right angle is",
    Choice(
        "c",
        {
            "a": "Look at the right panel when the left one shows its right angle. Which way do "
            "the gaps run, and which way does the line?",
            "b": r"The distances are $\mathbf{y}$, the triangle's long side, which meets the "
            "residual arrow at a slant. Along which vector does the dashed line run?",
            "c": r"The gaps are the entries of $\mathbf{e}$, the speeds those of $\mathbf{x}$, and "
            "their 50 products add up to zero.",
            "d": "We cannot draw it, but we can still work out an inner product. Did the three "
            "steps above depend on $n$?",
        },
        words={
            "a": "Each car's gap and the fitted line, in the scatter plot",
            "b": "The list of 50 gaps and the list of 50 distances",
            "c": "The list of 50 gaps and the list of 50 speeds",
            "d": "Nothing, because 50 axes cannot be drawn",
        },
    ),
    hints=[
        "The two panels show different spaces. In which of them did the right angle appear?",
        r"The steps show that $\langle \mathbf{e}, \mathbf{x} \rangle = 0$. For the cars, what are "
        "the entries of each?",
    ],
    working="The residual vector is orthogonal to the vector that we project onto, the speeds.",
    code='right_angle = "c"',
    takeaway="In the scatter plot the gaps stay vertical. The right angle lives in the space with "
    "one axis for each car.",
    core=True,
)


lesson.add_exercise(
    "write_a_projection",
    "Write the projection",
    Function(
        lambda y, x: lsq.project(y, x),
        [([1, 7], [2, 1]), ([5, -1, 2], [1, 3, 4]), ([2, 9, -4, 6, 1], [-3, 1, 2, 4, 5])],
        [
            Mistake(
                "β̂ for β̂x",
                lambda y, x: y @ x / (x @ x),
                r"That is $\hat{\beta}$, one number: how many steps of $\mathbf{x}$ to take. "
                "The projection is the place where you arrive.",
            ),
            Mistake(
                "divided by the length",
                lambda y, x: y @ x / np.sqrt(x @ x) * x,
                r"You divided by the length of $\mathbf{x}$. Doubling $\mathbf{x}$ would double "
                "your answer, though the line of multiples has not moved. What goes underneath?",
            ),
            Mistake(
                "divided by ⟨y, y⟩",
                lambda y, x: y @ x / (y @ y) * x,
                r"You divided by $\langle \mathbf{y}, \mathbf{y} \rangle$. Which vector is being "
                "stretched?",
            ),
            Mistake(
                "x and y swapped",
                lambda y, x: lsq.project(x, y),
                r"You projected $\mathbf{x}$ onto $\mathbf{y}$. Check the order of the arguments.",
            ),
            Mistake(
                "the residual",
                lambda y, x: y - lsq.project(y, x),
                "That is the residual, the side of the triangle that leaves the line. Which side "
                "lies along it?",
            ),
            Mistake(
                "products not summed",
                lambda y, x: y,
                "Your function gives back `y`. `y * x` multiplies entries without adding them, "
                "so everything else cancels. Which operator makes an inner product?",
            ),
            Mistake(
                "y stretched",
                lambda y, x: y @ x / (x @ x) * y,
                r"Your $\hat{\beta}$ is right, and you used it to stretch $\mathbf{y}$. Whose "
                "multiples make up the dashed line?",
            ),
            Mistake(
                "brackets left out",
                lambda y, x: y @ x / x @ x * x,
                "Python works through `@`, `/` and `*` from left to right, so you divided by "
                "`x` alone. What keeps the whole divisor together?",
            ),
        ],
    ),
    hints=[
        r"There are two steps: find the number $\hat{\beta}$, then use it to stretch a vector.",
        r"`y @ x` is $\langle \mathbf{y}, \mathbf{x} \rangle$. Put brackets round the divisor.",
    ],
    working=r"The projection is $\hat{\beta}\mathbf{x}$: the coefficient, times the vector.",
    code="""
        def projection(y, x):
            return (y @ x) / (x @ x) * x
    """,
    takeaway="The same line of code serves 2 entries or 2 million. In a new cell, try "
    "`projection(np.array([6, 1, 2]), np.ones(3))`.",
    core=True,
)


lesson.add_derivation(
    "onto_ones",
    Derivation(
        [
            Step("dot(y, ones) = Sum(y_i*1) = n*y_bar", "A sum is $n$ times its mean."),
            Step("dot(ones, ones) = Sum(1*1) = n", "There are $n$ entries."),
            Step("dot(y, ones)/dot(ones, ones) = n*y_bar/n = y_bar", "Divide, and $n$ cancels."),
        ]
    ),
)


lesson.add_derivation(
    "centred_slope",
    Derivation(
        [
            Step(
                "dot(y_c, x_c) = Sum((y_i - y_bar)*(x_i - x_bar)) = Sxy",
                "The entries of a centred vector are the deviations.",
            ),
            Step("dot(x_c, x_c) = Sum((x_i - x_bar)**2) = Sxx", "Likewise underneath."),
            Step("dot(y_c, x_c)/dot(x_c, x_c) = Sxy/Sxx = beta1_hat", "Divide."),
        ],
        VECTORS,
    ),
)


lesson.add_exercise(
    "when_to_drop_the_intercept",
    "When to drop the intercept",
    Choice(
        "b",
        {
            "a": "A taxi's meter shows a starting charge before the wheels turn. What would "
            "a line through the origin do with that charge?",
            "b": "Twice the length of wire has twice the mass, all the way down to zero. The "
            "proportion is known before any data are taken.",
            "c": "Those two $R^2$ values are shares of different totals, so the rise says nothing. "
            "Can taking away a freedom ever lower SSE?",
            "d": "Zero at zero is true, but far from any adult. Does a person 10% taller weigh "
            "only 10% more? The line has to be straight all the way down.",
        },
        words={
            "a": "Taxi fares against distance, because a longer trip costs more",
            "b": "Mass against length for pieces of one wire, because it is uniform",
            "c": "Any data for which dropping the intercept raises R²",
            "d": "Adults' mass against height, because zero height would weigh nothing",
        },
    ),
    hints=[
        "Ask two things of each: is $y$ zero when $x$ is, and does doubling $x$ double $y$?",
        "The reason should come from how the thing works, and hold from zero up to the data.",
    ],
    working="""The taxi has a starting charge. The two $R^2$ values cannot be compared. Body mass is
        not proportional to height. Only the wire's mass is proportional to its $x$.""",
    code='justified = "b"',
    core=True,
)


lesson.add_derivation(
    "pythagoras",
    Derivation(
        [
            Step("norm(u + v)**2 = Sum((u_i + v_i)**2)", "A squared length is a sum of squares."),
            Step(
                "= Sum(u_i**2) + 2*Sum(u_i*v_i) + Sum(v_i**2)",
                "Multiply out, and sum term by term.",
            ),
            Step("= norm(u)**2 + 2*dot(u, v) + norm(v)**2", "Name the three sums."),
        ],
        VECTORS,
    ),
)


lesson.add_derivation(
    "triangle",
    Derivation(
        [
            Step("norm(y)**2 = norm(beta_hat*x + e)**2", "Data are prediction plus residual."),
            Step(
                "= norm(beta_hat*x)**2 + 2*beta_hat*dot(e, x) + norm(e)**2",
                r"Our rule for the length of a sum. $\hat{\beta}$ comes out of the middle term.",
            ),
            Step("= norm(beta_hat*x)**2 + norm(e)**2", "The right angle removes the middle term."),
        ],
        VECTORS,
    ),
)


lesson.add_exercise(
    "project_onto_ones",
    "Project onto the ones",
    Expression(
        "y_bar",
        "n Sum y_i y_bar",
        [
            Mistake(
                "⟨1, 1⟩ taken as 1",
                "Sum(y_i)",
                r"That is the top of the fraction. Underneath, $1 \times 1$ is added once for "
                "each entry. What does that come to?",
            ),
            Mistake(
                "divided by the length",
                "Sum(y_i)/n**0.5",
                r"You divided by the length of $\mathbf{1}$. The formula divides by its inner "
                "product with itself.",
            ),
            Mistake(
                "divided by n twice",
                "y_bar/n",
                r"There is one $n$ too many underneath. Write out both inner products for $n = 3$.",
            ),
            Mistake(
                "divided by ⟨y, y⟩",
                "Sum(y_i)/Sum(y_i**2)",
                "The top is right. Underneath belongs the vector that you project *onto*.",
            ),
            Mistake(
                "y with itself on top",
                "Sum(y_i**2)/n",
                "The bottom is right. On top, each $y_i$ is multiplied by the matching entry of "
                r"$\mathbf{1}$. What is that entry?",
            ),
        ],
        notation=NOTATION.extended(x=Letter(r"\mathbf{x}", "ones")),
    ),
    hints=[
        r"Put $x_i = 1$ into $\sum y_i x_i$ and into $\sum x_i^2$.",
        "The top adds up the $y_i$. The bottom adds up $n$ ones.",
    ],
    working=r"""$\langle \mathbf{y}, \mathbf{1} \rangle = \sum y_i$ and
        $\langle \mathbf{1}, \mathbf{1} \rangle = n$.""",
    code='best_constant = "sum(y_i) / n"',
    takeaway=r"Since $\sum 1 = n$, that is $\bar{y}$. The mean is a least-squares fit.",
)


potatoes = lsq.load("potatoes")
nitrogen, harvest = potatoes.xy("nitrogen", "yield")
farm, forced = lsq.centred_sums(nitrogen, harvest), lsq.fit_through_origin(nitrogen, harvest)


def farm_through_the_origin_task(x: Vector, y: Vector) -> Value:
    """The best slope for a line through the origin."""
    return Value(
        Steps(
            "slope = sum(x * y) / sum(x**2)",
            x=x,
            y=y,
        ),
        [
            Mistake(
                "centred",
                lsq.fit_line(x, y).slope,
                "That is the best slope for a line whose intercept is free. This line starts at "
                "the origin, so should the vectors be centred?",
            ),
            Mistake(
                "ratio of the means",
                y.mean() / x.mean(),
                "Your line joins the origin to the point of means. Without an intercept the "
                "best line need not pass there. Which two inner products do you need?",
            ),
            Mistake(
                "mean of the ratios",
                (y / x).mean(),
                "You averaged each point's own ratio, which lets the points with the smallest "
                "$x$ pull hardest. Which two inner products do you need?",
            ),
            Mistake(
                "x and y swapped",
                lsq.projection_coefficient(x, y),
                r"You projected $\mathbf{x}$ onto $\mathbf{y}$. Which one is being predicted?",
            ),
            Mistake(
                "brackets left out",
                y @ x / x @ x,
                "Python works through `@` and `/` from left to right, so you divided by "
                "one array alone. What keeps the whole divisor together?",
            ),
        ],
    )


lesson.add_exercise(
    "farm_through_the_origin",
    "Force the farm through the origin",
    farm_through_the_origin_task(nitrogen, harvest),
    hints=[
        r"`harvest` is $\mathbf{y}$ and `nitrogen` is $\mathbf{x}$. Use them as they are.",
        "The top of the fraction is `harvest @ nitrogen`.",
    ],
    working="Project the harvest onto the nitrogen, with neither of them centred.",
    code="forced_slope = (harvest @ nitrogen) / (nitrogen @ nitrogen)",
    takeaway="That is 63% above the 0.0783 t per kg of the line with an intercept. Potatoes grow "
    "without fertiliser, and this line has to credit the nitrogen with those too.",
    sketch=draws_line(
        nitrogen,
        harvest,
        potatoes.label("nitrogen"),
        potatoes.label("yield"),
        lambda slope: lsq.Line(float(slope), 0),
    ),
)


lesson.add_exercise(
    "sse_through_the_origin",
    "Which identity holds?",
    Value(
        Steps(
            """
            slope = sum(x * y) / sum(x**2)
            projection = slope * x
            SSE = sum(y**2) - sum(projection**2)
            """,
            x=nitrogen,
            y=harvest,
        ),
        [
            Mistake(
                "lesson 05's identity",
                farm.syy - forced.slope * farm.sxy,
                "A sum of squares cannot be negative. $S_{yy} - m S_{xy}$ is for the best line "
                "*with* an intercept. Which triangle has its right angle here?",
            ),
            Mistake(
                "the line with an intercept",
                lsq.fit_line(nitrogen, harvest).sse,
                "That is the SSE of the line with an intercept. A line tied to the origin "
                "cannot do as well. Work with the uncentred vectors.",
            ),
            Mistake(
                "the projection's side",
                harvest @ harvest - forced.sse,
                "That is the squared length of the projection. Which side of the triangle is SSE?",
            ),
            Mistake(
                "length, not squared",
                forced.sse**0.5,
                "That is the length of the residual vector, in tonnes. SSE is in squared tonnes.",
            ),
            Mistake(
                "centred total",
                farm.syy - (harvest @ harvest - forced.sse),
                "You took the squared projection from $S_{yy}$, and went below zero. Nothing is "
                "centred in this triangle, so what is its long side?",
            ),
            Mistake(
                "slope rounded",
                harvest @ harvest - round(forced.slope, 3) * (harvest @ nitrogen),
                "The method is right, but you rounded the slope. SSE is a small difference of "
                "two large numbers, so it needs all the slope's digits.",
            ),
            Mistake(
                "slope rounded, then squared",
                harvest @ harvest - round(forced.slope, 3) ** 2 * (nitrogen @ nitrogen),
                "You have the right triangle, but you squared a rounded slope, and the "
                "subtraction magnifies the error. Let Python keep all its digits.",
            ),
            Mistake(
                "last term lost",
                harvest @ harvest - 2 * forced.slope * (harvest @ nitrogen),
                "A sum of squares cannot be negative. You have two terms of the squared "
                "distance. Where is the third?",
            ),
        ],
    ),
    hints=[
        r"Pythagoras: $\lVert \mathbf{y} \rVert^2$ is the squared projection plus SSE.",
        "The projection is `lsq.project(harvest, nitrogen)`. A vector `p` has squared length "
        "`p @ p`.",
    ],
    working=r"""$\mathrm{SSE} = \lVert \mathbf{y} \rVert^2 - \lVert \hat{\beta}\mathbf{x} \rVert^2$,
        which is $\langle \mathbf{y}, \mathbf{y} \rangle -
        \hat{\beta} \langle \mathbf{y}, \mathbf{x} \rangle$: lesson 05's identity in shape, with
        nothing centred.""",
    code="""
        shadow = lsq.project(harvest, nitrogen)
        forced_sse = harvest @ harvest - shadow @ shadow
    """,
    takeaway="With an intercept it was 1.71 t². Tying the line down has more than doubled it.",
)


penguins = lsq.load("penguins").select("flipper_length", "bill_length", "body_mass")
flipper, bill, mass = penguins.xy("flipper_length", "bill_length", "body_mass")
flipper_c = flipper - flipper.mean()


def unexplained(y: Vector, x: Vector) -> Vector:
    return lsq.residuals(x, y, lsq.fit_line(x, y))


lesson.add_exercise(
    "the_other_coefficient",
    "The other coefficient",
    Value(
        Steps(
            """
            centred_flipper = flipper - mean(flipper)
            centred_bill = bill - mean(bill)
            leftover_flipper = leftover(centred_flipper, centred_bill)
            coefficient = projection_coefficient(mass, leftover_flipper)
            """,
            flipper=flipper,
            bill=bill,
            mass=mass,
        ),
        [
            Mistake(
                "separate simple slope",
                lsq.fit_line(flipper, mass).slope,
                "That is the slope of mass on flipper length alone, which also takes the credit "
                "for the bill. What should come out of the flipper vector first? Taking out "
                "`bill_only` changes nothing, since it is at right angles to the flipper already.",
            ),
            Mistake(
                "cleared mass, not flipper",
                lsq.fit_line(flipper, unexplained(mass, bill)).slope,
                "You took the bill out of the mass, and left it in the vector that you project "
                "onto. Which vector did the last code cell clear?",
            ),
            Mistake(
                "ones not removed",
                lsq.projection_coefficient(mass, flipper - lsq.project(flipper, bill)),
                "You removed the bill but not the ones, so your fit has no intercept. "
                "Start from the centred vectors.",
            ),
            Mistake(
                "the bill's coefficient",
                lsq.projection_coefficient(mass, unexplained(bill, flipper)),
                "That is the bill's coefficient again. Which two names have to change places?",
            ),
            Mistake(
                "bill not centred",
                lsq.projection_coefficient(mass, flipper_c - lsq.project(flipper_c, bill)),
                "You centred the flipper, and then took out the raw bill, which brings some of "
                "the ones back in. Which version of the bill is free of them?",
            ),
        ],
    ),
    hints=[
        "Do what the last code cell did, with the two predictors in each other's place.",
        "Start with `leftover(flipper_c, bill_c)`, and project the mass onto that.",
    ],
    working="Project onto the part of the flipper that the ones and the bill cannot predict.",
    code="""
        flipper_only = leftover(flipper_c, bill_c)
        per_flipper_mm = lsq.projection_coefficient(mass, flipper_only)
    """,
    takeaway="You have fitted a multiple regression with nothing but one-vector projections.",
)
