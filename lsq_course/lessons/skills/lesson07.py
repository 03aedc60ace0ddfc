"""Practice for lesson 07."""

import numpy as np
from numpy.random import Generator

from lsq_course.lessons import lesson07 as taught
from lsq_course.lessons.skills.settings import (
    listed,
    others,
    pick,
    products,
    table,
    whole,
)
from lsq_course.tutor import Mistake
from lsq_course.tutor.skills import Calculation, Judgement, skill

# What is predicted, in what units, and from which two predictors
PAIRS = [
    ("flat", "rent", "euros", "room", "floor area"),
    ("car", "fuel use", "litres a month", "cylinder", "mass"),
    ("shop", "daily takings", "euros", "assistant", "floor area"),
    ("house", "heating bill", "euros", "window", "wall area"),
]


@skill(
    "Take one vector out of another",
    like="leftover_by_hand project_out_everything",
    hint=r"Find the nearest multiple of $\mathbf{x}$, and subtract it from $\mathbf{y}$.",
    long=True,
)
def leftover(rng: Generator) -> Calculation:
    x = rng.permutation(pick(rng, [(1.0, 2, 2), (1.0, 1, 2), (1.0, 2, 3)]))
    beta, e = whole(rng, 2, 4), np.cross(x, rng.integers(-1, 2, 3))
    y = beta * x + e
    return Calculation(
        rf"$\mathbf{{y}}$ = ({listed(y)}) and $\mathbf{{x}}$ = ({listed(x)}). What is left of "
        r"$\mathbf{y}$ once its projection onto $\mathbf{x}$ is taken out?",
        taught.leftover_by_hand_task(y, x),
        f"The coefficient is {x @ y:g}/{x @ x:g} = {beta:g}, so the projection is "
        f"({listed(beta * x)}).",
        {f"Entry {i + 1}": f"{y[i]:g} - {beta:g}*{x[i]:g}" for i in range(3)},
    )


@skill(
    "Hold a predictor fixed",
    like="depth_beyond_flipper write_multiple_regression braking_coefficient",
    hint="Centre $u$ and $v$, and take centred $v$ out of centred $u$. Project $y$ onto the rest.",
    long=True,
)
def hold_fixed(rng: Generator) -> Calculation:
    centred, z = np.array([-3.0, -1, 1, 3]), whole(rng, -1, 1) * np.array([1.0, -1, -1, 1])
    multiple = whole(rng, 1, 2)
    u, v = whole(rng, 8, 12) + multiple * centred + z, whole(rng, 4, 7) + centred
    y = whole(rng, 1, 3) * u + whole(rng, 1, 3) * v + rng.integers(-2, 3, 4)
    return Calculation(
        f"A fit predicts $y$ from the ones, $u$ and $v$.{table(u=u, v=v, y=y)}What is the "
        "coefficient of $u$, holding $v$ fixed?",
        taught.held_fixed_task(y, u, v, ("y", "u", "v")),
        f"Centred, $v$ is ({listed(centred)}) and $u$ is ({listed(u - u.mean())}). The multiple "
        rf"of the first in the second is {multiple:g}, which leaves $\mathbf{{z}}$ = "
        f"({listed(z)}).",
        {"Coefficient": f"({products(y, z)})/4"},
    )


@skill(
    "Pick the slope that answers the question",
    like="which_slope_answers settle_the_plane two_vector_sse separate_slopes depth_beyond_flipper",
    hint="Does the question hold the other predictor fixed, or let it come along?",
)
def which_slope(rng: Generator) -> Judgement:
    item, y, unit, count, other = pick(rng, PAIRS)
    held = whole(rng, 2, 9) * 5
    alone, fixed = held + whole(rng, 2, 9) * 10, bool(rng.random() < 0.5)
    known = f"They have the same {other}." if fixed else "You know nothing else about them."
    replies = {
        f"{alone:g} {unit}": f"That slope lets the {other} grow with the {count}s. Can it here?",
        f"{held:g} {unit}": f"That slope compares {item}s of equal {other}. Do you know they are?",
        f"{alone - held:g} {unit}": f"That is the part that comes along with the {other}.",
        f"{alone + held:g} {unit}": "The two slopes answer different questions. They do not add.",
    }
    right = f"{held if fixed else alone:g} {unit}"
    return Judgement(
        f"Fitted on the number of {count}s alone, a {item}'s {y} has the slope {alone:g}. With "
        f"{other} in the fit too, that slope is {held:g}. One {item} has one {count} more than "
        f"another. {known} What difference do you predict?",
        right,
        others(replies, right),
        f"{held:g} compares {item}s of equal {other}. {alone:g} also counts the extra {other} that "
        f"usually comes with another {count}. Here the {other} is {'fixed' if fixed else 'free'}.",
    )


@skill(
    "Spot a redundant column",
    like="spot_the_redundant",
    hint="Which could you build by adding multiples of the columns that are there, ones included?",
    long=True,  # not on the main path, so not for recall
)
def redundant(rng: Generator) -> Judgement:
    k, c = whole(rng, 2, 9), whole(rng, 2, 30)
    column, recipe = pick(
        rng,
        [
            (f"{k:g}u + {c:g}", f"{k:g} times $u$ plus {c:g} times the ones"),
            (f"u − {k:g}v", f"$u$ minus {k:g} times $v$"),
            (f"(u + v)/{k:g}", f"1/{k:g} of $u$ plus 1/{k:g} of $v$"),
        ],
    )
    return Judgement(
        "A fit has an intercept and the predictors $u$ and $v$. Which new column would have "
        "nothing left once those are projected out?",
        column,
        [
            Mistake(
                "any function taken as redundant",
                pick(rng, [f"u² + {c:g}", f"{k:g}/v"]),
                "It is worked out from a predictor, but it bends. Can adding multiples bend?",
            ),
            Mistake(
                "a product taken as redundant",
                f"{k:g}uv",
                "A fit multiplies each column by one fixed number. Is $v$ a fixed number?",
            ),
        ],
        f"It is {recipe}, so the fit can already make it.",
    )
