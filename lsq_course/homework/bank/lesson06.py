"""Projection onto one vector, and regression through the origin."""

import numpy as np

from lsq_course.homework.bank import common, taught
from lsq_course.homework.question import Question
from lsq_course.maths import Line, Vector, fit_line, project
from lsq_course.tutor import NOTATION, Expression, Function, Letter, Mistake, Value

BY_LENGTH = "You divided by the length of x. The formula divides by ⟨x, x⟩, which is not the same."
BY_Y = "You divided by ⟨y, y⟩, which projects x onto y. Which vector is being scaled?"


def spring(spring_newtons: Vector, spring_mm: Vector) -> Value:
    x, y = spring_newtons, spring_mm
    return Value(
        y @ x / (x @ x),
        [
            Mistake("divided by the length", y @ x / np.linalg.norm(x), BY_LENGTH),
            Mistake("divided by ⟨y, y⟩", y @ x / (y @ y), BY_Y),
            Mistake(
                "intercept fitted",
                fit_line(x, y).slope,
                "That slope belongs to a line with an intercept. This one must pass through zero.",
            ),
        ],
    )


def paint(paint_recipe: Vector, paint_sample: Vector) -> Value:
    x, y = paint_recipe, paint_sample
    return Value(
        project(y, x),
        [
            Mistake(
                "coefficient for projection",
                y @ x / (x @ x),
                "That says how many times the recipe to take. The question asks for the mixture.",
            ),
            Mistake("divided by the length", y @ x / np.linalg.norm(x) * x, BY_LENGTH),
            Mistake("x and y swapped", project(x, y), "You scaled the sample, not the recipe."),
        ],
    )


def distance_to_multiples(y: Vector, x: Vector) -> float:
    leftover = y - (y @ x) / (x @ x) * x
    return float(np.sqrt(leftover @ leftover))


def wire_two(wire_amps: Vector, wire_volts: Vector) -> Value:
    x, y = wire_amps, wire_volts
    return Value(
        [y @ x, x @ x],
        [
            Mistake(
                "added before multiplying",
                [y.sum() * x.sum(), x.sum() ** 2],
                "An inner product multiplies entry by entry, and adds afterwards.",
            ),
            Mistake(
                "length for inner product",
                [y @ x, np.linalg.norm(x)],
                "Your second number is the length of x. How is that related to ⟨x, x⟩?",
            ),
        ],
    )


def wire_coefficient(wire_amps: Vector, wire_volts: Vector) -> Value:
    x, y = wire_amps, wire_volts
    return Value(
        y @ x / (x @ x),
        [
            Mistake("divided by the length", y @ x / np.linalg.norm(x), BY_LENGTH),
            Mistake("divided by ⟨y, y⟩", y @ x / (y @ y), BY_Y),
        ],
    )


def wire_nearest(wire_amps: Vector, wire_volts: Vector) -> Value:
    x, y = wire_amps, wire_volts
    return Value(
        project(y, x),
        [
            Mistake(
                "wrong vector scaled", y @ x / (x @ x) * y, "You took a multiple of y, not of x."
            ),
            Mistake(
                "residual for projection",
                y - project(y, x),
                "That is what the projection leaves over. The question asks for the projection.",
            ),
        ],
    )


QUESTIONS = [
    Question(
        "spring_stretch",
        "No force, no stretch",
        r"""A spring pulled with $x$ newtons stretched by $y$ mm. With no force it cannot stretch,
        so the model is $\hat{y} = \beta x$. Set `spring_stretch` to $\hat{\beta}$, in mm per
        newton.""",
        spring,
        common.scatter("spring_newtons spring_mm", 5, (1, 12), Line(4.2, 1), 2),
        "spring_stretch = spring_mm @ spring_newtons / (spring_newtons @ spring_newtons)",
        by_hand=lambda spring_newtons, spring_mm: [taught.coefficient(spring_mm, spring_newtons)],
    ),
    Question(
        "paint_match",
        "The nearest mixture",
        r"""A machine dispenses red, yellow and blue pigment only in multiples of one recipe, the
        vector $\mathbf{x}$. A customer's sample holds the amounts $\mathbf{y}$, in ml. Set
        `paint_match` to the three amounts, in ml, of the multiple of the recipe that lies nearest
        to the sample.""",
        paint,
        lambda rng: {"paint_recipe": rng.integers(1, 7, 3), "paint_sample": rng.integers(8, 40, 3)},
        "paint_match = paint_sample @ paint_recipe / (paint_recipe @ paint_recipe) * paint_recipe",
        by_hand=lambda paint_recipe, paint_sample: [
            taught.coefficient(paint_sample, paint_recipe) * paint_recipe
        ],
    ),
    Question(
        "distance_to_multiples",
        "How far from the line?",
        r"""The multiples of $\mathbf{x}$ form a line in $n$-dimensional space. Write
        `distance_to_multiples(y, x)`, which returns the distance from the point $\mathbf{y}$ to
        the nearest point of that line.""",
        Function(
            distance_to_multiples,
            [(y, x) for x, y in common.POINTS],
            [
                Mistake(
                    "square root left out",
                    lambda y, x: distance_to_multiples(y, x) ** 2,
                    "That is the SSE, which is the distance squared.",
                ),
                Mistake(
                    "wrong side of the triangle",
                    lambda y, x: np.linalg.norm(project(y, x)),
                    "That is the length of the projection. You need another side of the triangle.",
                ),
                Mistake(
                    "x and y swapped",
                    lambda y, x: distance_to_multiples(x, y),
                    "You measured from x to the multiples of y. Look at the arguments' order.",
                ),
            ],
        ),
    ),
    Question(
        "shifted_beta",
        "A scale that was not zeroed",
        r"""A scale adds the same amount $c$ to every reading, so $\mathbf{y}$ becomes
        $\mathbf{y} + c\mathbf{1}$, where $\mathbf{1}$ is all ones. Give the coefficient of the
        new vector's projection onto $\mathbf{x}$. `dot_yx` stands for
        $\langle \mathbf{y}, \mathbf{x} \rangle$ with the original $\mathbf{y}$, and `dot_xx` for
        $\langle \mathbf{x}, \mathbf{x} \rangle$.""",
        Expression(
            "(dot_yx + c*n*x_bar)/dot_xx",
            "dot_yx dot_xx c n x_bar",
            [
                Mistake(
                    "shift ignored",
                    "dot_yx/dot_xx",
                    "An intercept would absorb the shift, but this line has none.",
                ),
                Mistake(
                    "mean for sum",
                    "(dot_yx + c*x_bar)/dot_xx",
                    "⟨1, x⟩ adds up the entries of x, and you used their mean.",
                ),
                Mistake(
                    "shift added to the coefficient",
                    "dot_yx/dot_xx + c",
                    "That would be right for y + cx. What was added is a multiple of the ones.",
                ),
            ],
            notation=NOTATION.extended(c=Letter("c")),
        ),
    ),
    Question(
        "wire_resistance",
        "A projection, a step at a time",
        r"""Currents of $\mathbf{x}$ amps through a wire gave $\mathbf{y}$ volts. With no
        current there is no voltage, so the model is $\hat{y} = \beta x$.""",
        data=common.scatter("wire_amps wire_volts", 4, (1, 9), Line(2.4, 0), 0.6),
        parts=[
            Question(
                "wire_products",
                "Two inner products",
                r"""Set `wire_products` to $\langle \mathbf{y}, \mathbf{x} \rangle$, then
                $\langle \mathbf{x}, \mathbf{x} \rangle$.""",
                wire_two,
                solution="wire_products = [wire_volts @ wire_amps, wire_amps @ wire_amps]",
                points=1,
                by_hand=lambda wire_amps, wire_volts: [
                    [(wire_volts * wire_amps).sum(), (wire_amps * wire_amps).sum()]
                ],
            ),
            Question(
                "wire_ohms",
                "The coefficient",
                r"From your inner products, set `wire_ohms` to $\hat{\beta}$, in volts per amp.",
                wire_coefficient,
                solution="wire_ohms = wire_products[0] / wire_products[1]",
                points=1,
                by_hand=lambda wire_amps, wire_volts: [taught.coefficient(wire_volts, wire_amps)],
            ),
            Question(
                "wire_projection",
                "The nearest multiple",
                r"""From your coefficient, set `wire_projection` to the four entries of the multiple
                of $\mathbf{x}$ that lies nearest to $\mathbf{y}$, in volts.""",
                wire_nearest,
                solution="wire_projection = wire_ohms * wire_amps",
                points=1,
                by_hand=lambda wire_amps, wire_volts: [
                    taught.coefficient(wire_volts, wire_amps) * wire_amps
                ],
            ),
        ],
    ),
    Question(
        "dropped_intercept",
        "A better R² for free?",
        """An analyst regresses adults' weights on their heights and gets $R^2 = 0.45$. Dropping the
        intercept gives $R^2 = 0.98$, so they keep the line through the origin. Did the SSE go down?
        Explain what happened to $R^2$, in two or three sentences.""",
        solution="""One point: SSE cannot go down, since lines through the origin were among the
        candidates already. One point: the second R² is uncentred, comparing SSE with Σy² and not
        with Syy, so the two figures cannot be compared.""",
    ),
]
