"""Lesson 07: all of multiple regression from one projection."""

from itertools import combinations_with_replacement
from typing import Any

import numpy as np

import lsq_course as lsq
from lsq_course.maths import Vector, leftover, projection_coefficient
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

lesson = Lesson(7)

notation = NOTATION.extended(
    # Any two vectors, and any multiples of them
    u=Letter(r"\mathbf{u}", per_point=True),
    v=Letter(r"\mathbf{v}", per_point=True),
    a=Letter("a"),
    c=Letter("c"),
    **{
        f"dot_{p}{q}": Letter(rf"\langle \mathbf{{{p}}}, \mathbf{{{q}}} \rangle", f"dot({p}, {q})")
        for p, q in combinations_with_replacement("yuv", 2)
    },
    # One predictor
    z=Letter(r"\mathbf{z}", "x - x_bar*ones"),
    # Two predictors, their leftovers, and the multiples of those leftovers
    x1=Letter(r"\mathbf{x}_1", per_point=True),
    x2=Letter(r"\mathbf{x}_2", per_point=True),
    x1_bar=Letter(r"\bar{x}_1", "mean(x1)"),
    x2_bar=Letter(r"\bar{x}_2", "mean(x2)"),
    z1=Letter(r"\mathbf{z}_1", "x1 - x1_bar*ones"),
    s=Letter("k", "dot(x2, z1)/dot(z1, z1)"),
    z2=Letter(r"\mathbf{z}_2", "x2 - x2_bar*ones - s*z1"),
    g1=Letter("g_1", "dot(y, z1)/dot(z1, z1)"),
    g2=Letter("g_2", "dot(y, z2)/dot(z2, z2)"),
    y_hat=Letter(r"\hat{\mathbf{y}}", "y_bar*ones + g1*z1 + g2*z2"),
)
symbols = notation.symbols


lesson.add_derivation(
    "ones_then_x",
    Derivation(
        [
            Step(
                "dot(y, ones)/dot(ones, ones) = Sum(y_i)/n = y_bar",
                r"The multiple of $\mathbf{1}$ in any vector is that vector's mean.",
            ),
            Step(
                "z = x - x_bar*ones",
                r"So this is the leftover of $\mathbf{x}$ after $\mathbf{1}$. Its entries are "
                r"$x_i - \bar{x}$.",
            ),
            Step(
                "dot(y - y_bar*ones, z)/dot(z, z)"
                " = Sum((y_i - y_bar)*(x_i - x_bar))/Sum((x_i - x_bar)**2)",
                r"Project what is left of $\mathbf{y}$ onto $\mathbf{z}$, and write it out.",
            ),
            Step("= Sxy/Sxx = beta1_hat", "These are lesson 05's sums, and its slope."),
            Step(
                "y_bar*ones + beta1_hat*z = y_bar*ones + beta1_hat*(x - x_bar*ones)",
                r"The prediction is the two projections added up. Put step 2 in for $\mathbf{z}$.",
            ),
            Step(
                "= (y_bar - beta1_hat*x_bar)*ones + beta1_hat*x",
                r"Collect the multiples of $\mathbf{1}$.",
            ),
            Step("= beta0_hat*ones + beta1_hat*x", "The bracket is lesson 04's intercept."),
        ],
        notation,
    ),
)

# Two predictors, on a simulated farm

water = np.array([10.0, 20, 30, 40, 50, 60, 70, 80])
nitrogen = np.array([13.0, 7, 9, 19, 15, 29, 35, 33])
harvest = np.array([1.6, 1.2, 1.7, 2.3, 2.4, 3.1, 3.7, 4.0])
separate = lsq.fit_line(water, harvest).slope, lsq.fit_line(nitrogen, harvest).slope

lesson.add_exercise(
    "separate_slopes",
    "Will the separate slopes do?",
    Choice(
        "too steep",
        {
            "best": "Each slope is best when its predictor works alone. But the plots with more "
            "water also had more nitrogen. Whose work is in the slope of 0.04 t per m³?",
            "too steep": "Wet plots also had more nitrogen, so each separate slope takes credit "
            "for some of the other predictor's work. Use both, and that work is counted twice.",
            "too shallow": "That can happen when one helpful predictor rises as the other "
            "falls, so that each hides the other's work. Look at the lists: do these two?",
        },
    ),
    hints=[
        "Compare the first plot with the last. Is water the only thing that changed?",
        "From the first plot to the last, water rises by 70 m³ and nitrogen by 20 kg. What rise "
        "in yield do the two slopes predict together, and what rise was there?",
    ],
    working=r"From the first plot to the last, the two slopes together predict a rise of "
    r"$0.04 \times 70 + 0.09 \times 20 = 4.6$ t. The yield rose by 2.4 t. Each slope alone "
    "already accounts for most of the rise.",
    code='verdict = "too steep"',
    core=True,
)


def plane_sse(slopes: Any) -> float:
    """The SSE of the plane with these two slopes, through the farm's point of means."""
    per_water, per_nitrogen = slopes
    gaps = harvest - per_water * water - per_nitrogen * nitrogen
    return float(((gaps - gaps.mean()) ** 2).sum())


lesson.add_exercise(
    "settle_the_plane",
    "Settle the plane",
    Goal(
        "slopes",
        lambda slopes: plane_sse(slopes) < 0.13,
        [
            Mistake(
                "separate slopes",
                separate,
                "These are the two separate slopes, or near them. Turn the plane edge on: on "
                "which side of it are the high-yielding plots?",
                when=lambda slopes: np.allclose(slopes, separate, rtol=0.15),
            ),
            Mistake(
                "one predictor does all the work",
                (separate[0], 0.0),
                "One of your slopes is nearly zero, so one predictor is doing all the work. Hand "
                "some to the other: raise its slope a little, then lower the first to match.",
                when=lambda slopes: np.abs(np.divide(slopes, separate)).min() < 0.15,
            ),
            Mistake(
                "both too steep",
                (0.029, 0.065),
                "Between them, your slopes predict more of a rise than there was. Look at the "
                "residuals at the two ends of the cloud: which way should the plane tip?",
                when=lambda slopes: np.divide(slopes, separate).sum() > 1.25,
            ),
            Mistake(
                "both too shallow",
                (0.01, 0.03),
                "Between them, your slopes predict less of a rise than there was. The "
                "high-yielding plots are still above your plane.",
                when=lambda slopes: np.divide(slopes, separate).sum() < 0.85,
            ),
        ],
        lambda slopes: (
            f"Your SSE is {plane_sse(slopes):.3g} t². If neither slider helps by itself, you are "
            "in a narrow valley: raise one slope a little and lower the other."
        ),
    ),
    hints=[
        "Each time you move one slider, the best place for the other one changes.",
        "Start from the separate slopes and shrink both by the same factor.",
    ],
    working="The separate slopes count the same rise twice, so try about half of each. The next "
    "sections find the exact values with no searching.",
    code="plane.slopes = (0.02, 0.05)",
    takeaway="Both slopes had to come down, to about half of the separate ones.",
)


# The one move

tiny_y, tiny_x = np.array([7.0, 1.0, 9.0]), np.array([1.0, 2.0, 2.0])


def leftover_by_hand_task(y: Vector, x: Vector) -> Value:
    """What is left of y after x."""
    return Value(
        Steps(
            """
            multiple = sum(y * x) / sum(x**2)
            projection = multiple * x
            leftover = y - projection
            """,
            x=x,
            y=y,
        ),
        [
            Mistake(
                "projection for leftover",
                lsq.project(y, x),
                r"That is the projection: the part of $\mathbf{y}$ that $\mathbf{x}$ accounts "
                "for. The question asks for the other part.",
            ),
            Mistake(
                "projection minus y",
                -leftover(y, x),
                "Every sign is flipped. A leftover is a vector of residuals: which comes first "
                "in a residual, the observed or the predicted?",
            ),
            Mistake(
                "multiple not multiplied by x",
                y - projection_coefficient(y, x),
                r"You took the multiple itself from each entry. It is a number of copies of "
                r"$\mathbf{x}$. What do that many copies come to?",
            ),
            Mistake(
                "divided by the length",
                y - y @ x / np.linalg.norm(x) * x,
                r"You divided by the length $\lVert\mathbf{x}\rVert$. Look again at the bottom "
                "of the multiple's fraction.",
            ),
            Mistake(
                "not divided",
                y - y @ x * x,
                "You used the inner product as the multiple. That is only the top of its fraction.",
            ),
            Mistake(
                "one copy of x",
                y - x,
                r"You took away one copy of $\mathbf{x}$. How many does $\mathbf{y}$ hold?",
            ),
            Mistake(
                "x and y swapped",
                leftover(x, y),
                r"That is the leftover of $\mathbf{x}$ after $\mathbf{y}$. Which one should go?",
            ),
        ],
    )


lesson.add_exercise(
    "leftover_by_hand",
    "A leftover by hand",
    leftover_by_hand_task(tiny_y, tiny_x),
    hints=[
        r"Find the multiple first: $\langle\mathbf{y},\mathbf{x}\rangle$ over "
        r"$\langle\mathbf{x},\mathbf{x}\rangle$. It is a whole number.",
        r"Multiply each entry of $\mathbf{x}$ by the multiple, and take the result from the "
        r"matching entry of $\mathbf{y}$.",
    ],
    working=r"The multiple is $(7 + 2 + 18)/(1 + 4 + 4) = 3$, so the projection is $(3, 6, 6)$. "
    r"Take that from $(7, 1, 9)$.",
    code="what_remains = [7 - 3, 1 - 6, 9 - 6]",
    takeaway=r"Its inner product with $\mathbf{x}$ is $4 - 10 + 6 = 0$: a right angle.",
)

lesson.add_derivation(
    "two_at_once",
    Derivation(
        [
            Step(
                "norm(y - a*u - c*v)**2 = dot(y - a*u - c*v, y - a*u - c*v)",
                "A squared length is a vector's inner product with itself.",
            ),
            Step(
                "= dot(y - a*u, y - a*u) - 2*c*dot(y - a*u, v) + c**2*dot_vv",
                r"Treat $\mathbf{y} - a\mathbf{u}$ as one vector, and expand as in lesson 06.",
            ),
            Step(
                "= dot_yy - 2*a*dot_yu + a**2*dot_uu - 2*c*dot(y - a*u, v) + c**2*dot_vv",
                "Expand the first term in the same way.",
            ),
            Step(
                "= dot_yy + (a**2*dot_uu - 2*a*dot_yu) + (c**2*dot_vv - 2*c*dot_yv) + 2*a*c*dot_uv",
                "Multiply out the last bracket. Group the terms in $a$ alone and in $c$ alone.",
            ),
        ],
        notation,
    ),
)

lesson.add_derivation(
    "three_right_angles",
    Derivation(
        [
            Step(
                "dot(z1, ones) = dot(x1, ones) - x1_bar*dot(ones, ones) = n*x1_bar - x1_bar*n = 0",
                r"First $\mathbf{z}_1$ with $\mathbf{1}$. Put in the definition of $\mathbf{z}_1$.",
            ),
            Step(
                "dot(z2, ones) = dot(x2, ones) - x2_bar*dot(ones, ones) - s*dot(z1, ones)",
                r"Next $\mathbf{z}_2$ with $\mathbf{1}$. Here $k$ is the multiple of "
                r"$\mathbf{z}_1$ in $\mathbf{x}_2$.",
            ),
            Step(
                "= n*x2_bar - x2_bar*n - s*0 = 0",
                r"By step 1, taking $\mathbf{z}_1$ away cannot bring any $\mathbf{1}$ back.",
            ),
            Step(
                "dot(z2, z1) = dot(x2, z1) - x2_bar*dot(ones, z1) - s*dot(z1, z1)",
                r"Last, $\mathbf{z}_2$ with $\mathbf{z}_1$.",
            ),
            Step(
                "= dot(x2, z1) - 0 - dot(x2, z1)/dot(z1, z1)*dot(z1, z1) = 0",
                "The middle term is zero by step 1. Put in the definition of $k$, and cancel.",
            ),
        ],
        notation,
        sizes=(3, 4),
    ),
)

lesson.add_derivation(
    "back_to_the_columns",
    Derivation(
        [
            Step("y_hat = y_bar*ones + g1*z1 + g2*z2", "The three projections, added up."),
            Step(
                "= y_bar*ones + g1*z1 + g2*(x2 - x2_bar*ones - s*z1)",
                r"Put in the definition of $\mathbf{z}_2$.",
            ),
            Step(
                "= (y_bar - g2*x2_bar)*ones + (g1 - g2*s)*z1 + g2*x2",
                r"Collect the multiples of $\mathbf{1}$, and those of $\mathbf{z}_1$.",
            ),
            Step(
                "= (y_bar - g2*x2_bar - (g1 - g2*s)*x1_bar)*ones + (g1 - g2*s)*x1 + g2*x2",
                r"Put in $\mathbf{z}_1 = \mathbf{x}_1 - \bar{x}_1\mathbf{1}$, and collect again.",
            ),
        ],
        notation,
        sizes=(3, 4),
    ),
)

# Holding the others fixed

penguins = lsq.load("penguins").select("bill_depth", "flipper_length", "body_mass")
depth, flipper, mass = (penguins[name] for name in penguins.columns)


def leftover_after(v: Vector, X: Vector) -> Vector:
    """What remains of v once all the columns of X are projected out of it."""
    found: list[Vector] = []
    for column in [*X.T, v]:
        for z in found:
            column = leftover(column, z)
        found.append(column)
    return found[-1]


def held_fixed_task(y: Vector, x: Vector, other: Vector, names: tuple[str, str, str]) -> Value:
    """The coefficient of x for predicting y, with an intercept and `other` in the fit."""
    y_name, x_name, held = (f"`{name}`" for name in names)
    ones = np.ones(len(y))
    rest = np.column_stack([ones, other])
    z = leftover_after(x, rest)
    return Value(
        Steps(
            """
            centred_column = column - mean(column)
            centred_other_column = other_column - mean(other_column)
            last_leftover = leftover(centred_column, centred_other_column)
            coefficient = projection_coefficient(y, last_leftover)
            """,
            y=y,
            column=x,
            other_column=other,
        ),
        [
            Mistake(
                "separate slope",
                lsq.fit_line(x, y).slope,
                f"That is the slope of {y_name} on {x_name} alone, where {held} changes along "
                f"with it. What has still to be projected out of {x_name}?",
            ),
            Mistake(
                "ones left out",
                projection_coefficient(y, leftover(x, other)),
                f"You projected out {held} and nothing else, which forces the plane through the "
                "origin. Which column always goes first?",
            ),
            Mistake(
                "other column not centred",
                projection_coefficient(y, leftover(leftover(x, ones), other)),
                f"You centred {x_name}, then projected it onto {held} as it stands. That column "
                "is not at right angles to the ones, so it brings some of them back.",
            ),
            Mistake(
                "last column not centred",
                projection_coefficient(y, leftover(x, leftover(other, ones))),
                f"You took the ones out of {held}, and left them in {x_name}. The last column "
                "must lose everything that comes before it.",
            ),
            Mistake(
                "ones taken out last",
                projection_coefficient(y, leftover(leftover(x, other), ones)),
                f"You projected out {held} as it stands, and then the ones. Those two are not at "
                "right angles, so the second step undoes part of the first. What must "
                f"{held} lose before you use it?",
            ),
            Mistake(
                "multiple upside down",
                projection_coefficient(z, y),
                f"Your leftover is right, but you projected it onto {y_name}. Check the order of "
                "the two vectors.",
            ),
            Mistake(
                "only y's leftover",
                lsq.fit_line(x, leftover_after(y, rest)).slope,
                f"You took {held} out of {y_name} and left it in {x_name}. Which vector is the "
                "one that you project onto?",
            ),
            Mistake(
                "wrong column last",
                projection_coefficient(y, leftover_after(other, np.column_stack([ones, x]))),
                f"That is the coefficient of {held}, with {x_name} held fixed. The column whose "
                "coefficient you want goes last.",
            ),
        ],
    )


lesson.add_exercise(
    "depth_beyond_flipper",
    "A deeper bill, with the same flippers",
    held_fixed_task(mass, depth, flipper, ("mass", "depth", "flipper")),
    hints=[
        "Follow the farm's steps. `flipper` plays the part of water, and `depth` that of nitrogen.",
        "Find the leftover of `flipper` after the ones. Take the ones and then that leftover out "
        "of `depth`. You want the multiple of the result in `mass`.",
    ],
    working="Put bill depth last: ones, flipper, depth. Its coefficient is the multiple of its "
    "leftover in body mass.",
    code="""
        flipper_left = leftover(flipper, penguin_ones)
        depth_left = leftover(leftover(depth, penguin_ones), flipper_left)
        grams_per_mm = lsq.projection_coefficient(mass, depth_left)
    """,
    takeaway="From −192 to +22.6 g per mm: holding one thing fixed has changed the sign, as it did "
    "for the bills.",
    core=True,
)

lesson.add_exercise(
    "which_slope_answers",
    "Which slope answers the question?",
    Choice(
        "b",
        {
            "a": "That uses the slope for all the penguins together, which suits "
            "two birds of unknown species. What do you know about these two?",
            "b": "The birds are of one species, so species is held fixed and the slope "
            "is 0.2 mm per mm. For two birds of unknown species, −0.085 would be the one to use.",
            "c": "You added the Gentoo coefficient, −5.1 mm. It is in both birds' "
            "predictions. What happens to it in their difference?",
        },
        words={
            "a": "It is about 0.85 mm shallower",
            "b": "It is about 2 mm deeper",
            "c": "It is about 3.1 mm shallower",
        },
    ),
    hints=[
        "Write out each bird's predicted depth from the fitted coefficients, then subtract.",
        "Every column but one has the same value for both birds.",
    ],
    working=r"The intercept and the Gentoo term are the same for both birds, and cancel. What "
    r"remains is $0.2 \times 10 = 2$ mm.",
    code='expected_bill = "b"',
    core=True,
)

# The whole method


def after_raw_columns(v: Vector, X: Vector) -> Vector:
    for column in X.T:
        v = leftover(v, column)
    return v


def restarting_from_v(v: Vector, X: Vector) -> Vector:
    z = X[:, 0]
    for _ in X.T:
        z = leftover(v, z)
    return z


def after_previous_only(v: Vector, X: Vector) -> Vector:
    z = X[:, 0]
    for column in X.T[1:]:
        v, z = leftover(v, z), leftover(column, z)
    return leftover(v, z)


def after_first_only(v: Vector, X: Vector) -> Vector:
    first, *others = X.T
    return after_raw_columns(v, np.column_stack([first, *(leftover(x, first) for x in others)]))


def multiples_in_order(X: Vector, y: Vector) -> list[float]:
    return [
        projection_coefficient(y, leftover_after(column, X[:, :j])) for j, column in enumerate(X.T)
    ]


def with_others(X: Vector) -> list[tuple[Vector, Vector]]:
    """Each column of X, paired with all the rest."""
    return [(column, np.delete(X, j, axis=1)) for j, column in enumerate(X.T)]


rng = np.random.default_rng(7)
problems = [
    (np.array([[1, 0], [1, 1], [1, 2]]), np.array([2, 9, 10])),
    (np.array([[1, 0, 1], [1, 0, 3], [1, 2, 3], [1, 2, 9]]), np.array([1, 9, 4, 8])),
    (rng.integers(1, 20, (9, 5)), rng.integers(1, 40, 9)),  # with no column of ones
]

ONE_PROJECTION = "leftover project projection_coefficient"

lesson.add_exercise(
    "project_out_everything",
    "Project out any number of columns",
    Function(
        leftover_after,
        [(y, X) for X, y in problems],
        [
            Mistake(
                "v for the newcomer",
                restarting_from_v,
                "Your inner loop starts again from `v` every time, so the columns never become "
                "leftovers. Which name holds the vector that is being worked on?",
            ),
            Mistake(
                "first leftover returned",
                lambda v, X: X[:, 0],
                "That is the first column of `X`, which had nothing to lose. When did `v` have "
                "its turn?",
            ),
            Mistake(
                "every leftover returned",
                lambda v, X: [leftover_after(x, X[:, :j]) for j, x in enumerate([*X.T, v])],
                "That is the whole list of leftovers. Which one of them came from `v`?",
            ),
            Mistake(
                "v unchanged",
                lambda v, X: v,
                "That is `v` as it came in. The leftovers belong in `found`: does the outer loop "
                "append each one, and do you return one of them?",
            ),
            Mistake(
                "raw columns in turn",
                after_raw_columns,
                "You projected out the columns of `X` as they stand. They are not at right "
                "angles, so each one brings back some of the one before. What should each column "
                "go through first?",
            ),
            Mistake(
                "each column loses only the one before",
                after_previous_only,
                "This works for two columns and fails for three. Each of your columns loses only "
                "the latest leftover. How many must the third column lose?",
            ),
            Mistake(
                "each column loses only the first",
                after_first_only,
                "This works for two columns and fails for three. Each of your columns loses only "
                "the first. Are the second and third then at right angles to each other?",
            ),
            Mistake(
                "v never used",
                lambda v, X: leftover_after(X[:, -1], X[:, :-1]),
                "That is the leftover of the last column of `X`, so your leftovers are right. "
                "What has still to happen to `v`?",
            ),
            Mistake(
                "separate projections",
                lambda v, X: v - sum(lsq.project(v, column) for column in X.T),
                "You took away the projection onto each raw column, which counts what they "
                "have in common more than once. When is it safe to add up separate projections?",
            ),
            Mistake(
                "only the last column",
                lambda v, X: leftover(v, X[:, -1]),
                "Only the last column has been taken out. Does each pass of your loop carry on "
                "from the pass before, or start again from `v`?",
            ),
            Mistake(
                "only the first column",
                lambda v, X: leftover(v, X[:, 0]),
                "Only the first column has been taken out. Is your `return` inside the loop?",
            ),
            Mistake(
                "prediction for leftover",
                lambda v, X: v - leftover_after(v, X),
                "That is the part of `v` that the columns account for. Return the other part.",
            ),
        ],
        may_use=ONE_PROJECTION,
    ),
    hints=[
        "On the farm, nitrogen lost the ones, and then *what remained* lost water's leftover. "
        "Each pass of the inner loop is one such step.",
        "Each step starts from the result of the step before. Under which name is that kept?",
        "`v` has the last turn, so its leftover is the last to join `found`.",
    ],
    working="Each column loses its projection onto every leftover before it, and then joins "
    "them. `[*X.T, v]` lists the columns with `v` at the end, so the last leftover is the answer.",
    code="""
        def leftover_after(v, X):
            found = []
            for column in [*X.T, v]:
                for z in found:
                    column = leftover(column, z)
                found.append(column)
            return found[-1]
    """,
    takeaway="`leftover_after(y, X)` is already the residuals of a multiple regression. One step "
    "remains.",
    core=True,
)

lesson.add_exercise(
    "write_multiple_regression",
    "Multiple regression, by you",
    Function(
        lambda X, y: lsq.fit_multiple(X, y, intercept=False).coefficients,
        problems,
        [
            Mistake(
                "raw columns",
                lambda X, y: [projection_coefficient(y, column) for column in X.T],
                "You projected `y` onto each column as it stands. Those are separate slopes, "
                "with nothing held fixed. Which part of each column should `y` be projected onto?",
            ),
            Mistake(
                "only earlier columns removed",
                multiples_in_order,
                "Your last coefficient is right. The others have only the "
                "earlier columns held fixed. How can every column have a turn at being last?",
            ),
            Mistake(
                "only y's leftover",
                lambda X, y: [
                    projection_coefficient(leftover_after(y, rest), x) for x, rest in with_others(X)
                ],
                "You took the other columns out of `y`, and projected onto the raw column. Which "
                "vector is it that must lose them?",
            ),
            Mistake(
                "raw columns projected out",
                lambda X, y: [
                    projection_coefficient(y, after_raw_columns(x, rest))
                    for x, rest in with_others(X)
                ],
                "Your plan is right, but the other columns are being projected out as they "
                "stand. Does your `leftover_after` pass the exercise before?",
            ),
            Mistake(
                "multiple upside down",
                lambda X, y: [
                    projection_coefficient(leftover_after(x, rest), y) for x, rest in with_others(X)
                ],
                "You projected each leftover onto `y`. Check the order of the two vectors.",
            ),
        ],
        may_use=ONE_PROJECTION,
        builds_on={"leftover_after": lesson.project_out_everything.task},
    ),
    hints=[
        "You know the coefficient of whichever column goes last. Loop over `j`, and let column "
        "`j` be the last.",
        "`leftover_after(X[:, j], np.delete(X, j, axis=1))` is what column `j` alone has to "
        "offer. One projection turns it into a coefficient.",
    ],
    working=r"For each column, project out all the others to get $\mathbf{z}$. Its coefficient is "
    r"$\langle\mathbf{y},\mathbf{z}\rangle / \langle\mathbf{z},\mathbf{z}\rangle$. This uses "
    "`leftover_after` from the exercise before.",
    code="""
        def least_squares(X, y):
            coefficients = []
            for j in range(X.shape[1]):
                z = leftover_after(X[:, j], np.delete(X, j, axis=1))
                coefficients.append(lsq.projection_coefficient(y, z))
            return coefficients
    """,
    takeaway="That is multiple regression, and it needs no arithmetic but lesson 06's fraction. "
    "Longley's data, at the end, give it a hard test.",
    core=True,
)

# Going further

SEPARATE_PARTS = "dot_yy - 2*a*dot_yu + a**2*dot_uu - 2*c*dot_yv + c**2*dot_vv"

speed, distance = lsq.load("cars").xy("speed", "distance")


lesson.add_exercise(
    "braking_coefficient",
    "Thinking and braking",
    Value(
        Steps(
            """
            leftover_of_the_squares = leftover(speed**2, speed)
            coefficient = projection_coefficient(distance, leftover_of_the_squares)
            """,
            speed=speed,
            distance=distance,
        ),
        [
            Mistake(
                "intercept kept",
                lsq.fit_multiple({"speed": speed, "squared": speed**2}, distance).coefficients[-1],
                "That comes from the parabola with an intercept. Which columns does this model "
                "have, and so which must be projected out?",
            ),
            Mistake(
                "nothing held fixed",
                projection_coefficient(distance, speed**2),
                "You projected onto `speed**2` as it stands, so it takes the credit for the "
                "thinking distance too. Which part of that column is new?",
            ),
            Mistake(
                "wrong column last",
                projection_coefficient(distance, leftover(speed, speed**2)),
                "That is the thinking coefficient, $b_1$. The column whose coefficient you want "
                "goes last.",
            ),
            Mistake(
                "only y's leftover",
                projection_coefficient(leftover(distance, speed), speed**2),
                "You took `speed` out of `distance`, and left it in `speed**2`. Which vector is "
                "the one that you project onto?",
            ),
            Mistake(
                "multiple upside down",
                projection_coefficient(leftover(speed**2, speed), distance),
                "Your leftover is right, but you projected it onto `distance`. Check the order of "
                "the two vectors.",
            ),
            Mistake(
                "speed centred",
                projection_coefficient(distance, leftover(speed**2, speed - speed.mean())),
                "You centred `speed` before you projected it out. That takes out the ones, and "
                "this model has no intercept.",
            ),
        ],
        digits=2,
    ),
    hints=[
        "There are two columns, and neither is the ones. Put the one that you want last.",
        "Find the leftover of `speed**2` after `speed`, and then its multiple in `distance`.",
    ],
    working="With no intercept, `speed` is the first column and stays as it is. Project it out of "
    "`speed**2`, and take the multiple of what is left.",
    code="braking = lsq.projection_coefficient(distance, leftover(speed**2, speed))",
    takeaway="At 20 mph that is 36 ft of braking. The ones were never special: they are a column "
    "that we usually choose to include.",
)


lesson.add_exercise(
    "spot_the_redundant",
    "Spot the redundant column",
    Choice(
        "c",
        {
            "c": "Every bird is of exactly one species, so `adelie` is the ones minus "
            "`chinstrap` minus `gentoo`, and its leftover is zero. That is why three species "
            "needed only two columns.",
            "a": "It is worked out from `bill`, but by squaring. Can multiples of the "
            "columns already there, added up, make a curve?",
            "b": "The other columns account for much of it, so its leftover is small. Is "
            "anything left at all? Think of two birds with the same species and bill.",
        },
        words={
            "a": "bill*2, the square of bill length",
            "b": "flipper, which tends to be longer when the bill is",
            "c": "adelie, the indicator for the third species",
        },
    ),
    hints=[
        "A column is redundant when multiples of the others, added up, give it exactly.",
        "The column of ones is among the others.",
    ],
    working="For every bird, `adelie + chinstrap + gentoo` is 1. So `adelie` is a mix of three "
    "columns that the fit has already.",
    code='redundant = "c"',
)


lesson.add_exercise(
    "two_vector_sse",
    "The term that ties them together",
    Expression(
        f"{SEPARATE_PARTS} + 2*a*c*dot_uv",
        "a c dot_yy dot_yu dot_yv dot_uu dot_uv dot_vv",
        [
            Mistake(
                "cross term lost",
                SEPARATE_PARTS,
                r"You have each vector with itself, and each with $\mathbf{y}$. Three terms make "
                "three pairs. Which pair is missing?",
            ),
            Mistake(
                "cross term's sign",
                f"{SEPARATE_PARTS} - 2*a*c*dot_uv",
                r"Look at the term that pairs $-a\mathbf{u}$ with $-c\mathbf{v}$. What sign does "
                "the product of those two have?",
            ),
            Mistake(
                "cross term counted once",
                f"{SEPARATE_PARTS} + a*c*dot_uv",
                r"You paired $\mathbf{u}$ from the first bracket with $\mathbf{v}$ from the "
                "second. Is that the only way for those two to meet?",
            ),
            Mistake(
                "cross term without its multipliers",
                f"{SEPARATE_PARTS} + 2*dot_uv",
                r"You paired $\mathbf{u}$ with $\mathbf{v}$. Where are the numbers that multiply "
                "them?",
            ),
            Mistake(
                "negative square",
                f"{SEPARATE_PARTS} - 2*c**2*dot_vv + 2*a*c*dot_uv",
                r"Look at the term that pairs $-c\mathbf{v}$ with itself. Can a square be "
                "negative?",
            ),
            Mistake(
                "two expansions added",
                f"{SEPARATE_PARTS} + dot_yy",
                r"You added two one-vector expansions. That pairs $\mathbf{y}$ with itself twice, "
                r"and never lets $\mathbf{u}$ meet $\mathbf{v}$. Multiply out the whole bracket.",
            ),
            Mistake(
                "only the squares",
                "dot_yy + a**2*dot_uu + c**2*dot_vv",
                "You squared each term by itself. As in $(p - q)^2$, each term also meets each "
                "of the others.",
            ),
        ],
        notation=notation,
    ),
    hints=[
        "An inner product multiplies out like ordinary brackets. Try $(y - au - cv)^2$ with plain "
        "numbers first.",
        "There are six terms: three squares, and three pairs that each turn up twice. Then "
        "replace a product such as $yu$ by `dot_yu`.",
    ],
    working=r"$(y - au - cv)^2 = y^2 + a^2u^2 + c^2v^2 - 2a\,yu - 2c\,yv + 2ac\,uv$ for each "
    "entry. Adding up over the entries turns each product into an inner product.",
    code='expanded = "dot_yy + a^2 dot_uu + c^2 dot_vv - 2a dot_yu - 2c dot_yv + 2a c dot_uv"',
    takeaway="Only one term holds both $a$ and $c$. It vanishes at a right angle.",
)
