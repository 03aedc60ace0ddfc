"""Practice for lesson 06."""

import numpy as np
from numpy.random import Generator

from lsq_course.lessons import lesson06 as taught
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    listed,
    others,
    pick,
    products,
    squares,
    table,
    whole,
)
from lsq_course.maths import Line
from lsq_course.tutor import Mistake
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Find an inner product and a length",
    like="inner_product_and_length expand_squared_distance",
    hint="Multiply entry by entry, and add. For a length, use Pythagoras.",
)
def inner_product(rng: Generator) -> Calculation:
    sides = pick(rng, [(1.0, 2, 2), (2.0, 3, 6), (1.0, 4, 8), (4.0, 4, 7), (2.0, 6, 9)])
    p = rng.permutation(np.multiply(sides, [1, -1, 1]))
    q = np.array([whole(rng, -3, 5) for _ in p])
    return Calculation(
        rf"$\mathbf{{p}}$ = ({listed(p)}) and $\mathbf{{q}}$ = ({listed(q)}). What are "
        r"$\langle \mathbf{p}, \mathbf{q} \rangle$ and $\lVert \mathbf{p} \rVert$?",
        taught.inner_product_and_length_task(p, q),
        f"The products are {listed(p * q)}. The length is Pythagoras with three sides.",
        {"⟨p, q⟩": products(p, q), "‖p‖": f"sqrt({squares(p)})"},
    )


@skill(
    "Fit a line through the origin",
    like="farm_through_the_origin nearest_multiple_formula write_a_projection project_onto_ones",
    hint=r"Project $\mathbf{y}$ onto $\mathbf{x}$: two inner products, with no centring.",
    long=True,
)
def through_the_origin(rng: Generator) -> Calculation:
    s = pick(rng, [setting for setting in SETTINGS if setting.sign > 0])
    x, y = s.points(rng, Line(whole(rng, 2, 4), 2), 3)
    return Calculation(
        f"{s.opening} {table(x=x, y=y)}Forced through the origin, what slope is best?",
        taught.farm_through_the_origin_task(x, y),
        r"It is $\langle \mathbf{y}, \mathbf{x} \rangle / \langle \mathbf{x}, \mathbf{x} \rangle$, "
        f"which is {x @ y:g} over {x @ x:g}.",
        {"Slope": f"({products(y, x)})/({squares(x)})"},
    )


@skill(
    "Read the right angle",
    like="where_the_right_angle_is slide_to_the_nearest_point sse_through_the_origin",
    hint=r"If the residual still points partly along $\mathbf{x}$, some more $\mathbf{x}$ helps.",
)
def right_angle(rng: Generator) -> Judgement:
    beta, size, case = whole(rng, 2, 9) / 2, 5 * whole(rng, 2, 6), int(rng.integers(3))
    inner = [1, 0, -1][case] * size / 5
    options = [f"It is {word} {beta:g}." for word in ("more than", "exactly", "less than")]
    reply = "At the nearest multiple the residual meets $\\mathbf{x}$ at a right angle, and their "
    reply += "inner product is 0. Does a larger $\\beta$ raise that inner product, or lower it?"
    return Judgement(
        rf"With $\beta = {beta:g}$, the residual $\mathbf{{e}} = \mathbf{{y}} - \beta\mathbf{{x}}$ "
        rf"has $\langle \mathbf{{e}}, \mathbf{{x}} \rangle = {inner + 0:g}$, and "
        rf"$\langle \mathbf{{x}}, \mathbf{{x}} \rangle = {size:g}$. Where is the best $\beta$?",
        options[case],
        others(dict.fromkeys(options, reply), options[case]),
        rf"Each unit of $\beta$ takes {size:g} off $\langle \mathbf{{e}}, \mathbf{{x}} \rangle$, "
        rf"which is therefore 0 at $\beta = {beta + inner / size:g}$.",
        options=options,
    )


@skill(
    "Decide whether to drop the intercept",
    like="when_to_drop_the_intercept",
    hint="Must $y$ be 0 when $x$ is? And does the relation stay straight all the way down there?",
)
def drop_the_intercept(rng: Generator) -> Judgement:
    sound = pick(
        rng,
        [
            "The mass of copper wire against its length",
            "The current in a resistor against the voltage across it",
            "The price of loose apples against their weight",
        ],
    )
    offset = pick(
        rng,
        [
            "A taxi fare, with its starting charge, against distance",
            "The whole length of a spring against its load",
            "The mass of a jar of marbles against their number",
        ],
    )
    far = pick(
        rng,
        [
            "The weight of adults against their height",
            "The volume of full-grown trees against their girth",
        ],
    )
    return Judgement(
        "In which case is a line through the origin best justified?",
        sound,
        [
            Mistake("y is not 0 at 0", offset, "Picture the case $x = 0$. What is $y$ there?"),
            Mistake(
                "straight only locally",
                far,
                "Both would be 0 together, but the data lie far from there. Is the relation "
                "straight all the way down?",
            ),
        ],
        f"{sound} is a proportion: twice the $x$ gives twice the $y$, right down to 0. Of the "
        "others, one starts above 0, and one curves on its way to the origin.",
    )
