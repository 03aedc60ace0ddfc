"""Many predictors, by projecting again and again."""

import numpy as np
from numpy.random import Generator

from lsq_course.homework.bank import common, taught
from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Data, Question
from lsq_course.maths import Vector, fit_line, fit_multiple, project
from lsq_course.tutor import NOTATION, Expression, Function, Letter, Mistake, Value

MARGINAL = "You fitted each predictor by itself. They overlap, so each takes credit for the other."


def rent_data(rng: Generator) -> Data:
    km = rng.uniform(1, 12, 8).round(1)
    area = np.round(35 + 4 * km + rng.normal(0, 9, 8))
    rent = np.round(400 + 12 * area - 35 * km + rng.normal(0, 30, 8))
    return {"flat_area": area, "flat_km": km, "flat_rent": rent}


def rent(flat_area: Vector, flat_km: Vector, flat_rent: Vector) -> Value:
    columns = np.column_stack([flat_area, flat_km])
    slopes = fit_multiple(columns, flat_rent).coefficients[1:]
    return Value(
        slopes,
        [
            Mistake("separate slopes", [fit_line(x, flat_rent).slope for x in columns.T], MARGINAL),
            Mistake(
                "intercept left out",
                fit_multiple(columns, flat_rent, intercept=False).coefficients,
                "Your plane passes through the origin. The column of ones comes first.",
            ),
            Mistake("order swapped", slopes[::-1], "The coefficient of area comes first."),
        ],
    )


def ball_data(rng: Generator) -> Data:
    t = np.arange(1, 8) / 5
    height = 1.5 + rng.uniform(7, 9) * t - 4.9 * t**2 + rng.normal(0, 0.15, 7)
    return {"ball_seconds": t, "ball_metres": height.round(2)}


def ball(ball_seconds: Vector, ball_metres: Vector) -> Value:
    t, y = ball_seconds, ball_metres
    curve = fit_multiple(np.column_stack([t, t**2]), y).coefficients[2]
    return Value(
        -2 * curve,
        [
            Mistake("coefficient given", curve, "That is the coefficient of t², which is −g/2."),
            Mistake(
                "t left out",
                -2 * fit_line(t**2, y).slope,
                "You fitted t² without t beside it, so t² took credit for the rise as well.",
            ),
            Mistake(
                "only y swept",
                -2 * fit_line(t**2, common.best_residuals(t, y)).slope,
                "You took t out of the heights, but not out of t². It must come out of both.",
            ),
        ],
    )


def new_part(z: Vector, x: Vector) -> Vector:
    centred = x - x.mean()
    return np.asarray(z - z.mean() - (z @ centred) / (centred @ centred) * centred)


def rent_by_hand(flat_area: Paper, flat_km: Paper, flat_rent: Paper) -> Ways:
    of_area = taught.second_slopes(flat_rent, flat_area, flat_km)
    return zip(of_area, taught.second_slopes(flat_rent, flat_km, flat_area), strict=True)


def ball_by_hand(ball_seconds: Paper, ball_metres: Paper) -> Ways:
    for curve in taught.second_slopes(ball_metres, ball_seconds**2, ball_seconds):
        yield -2 * curve


QUESTIONS = [
    Question(
        "rent_slopes",
        "Space, or a short journey?",
        """Eight flats have a floor area in m², a distance from the centre in km, and a monthly rent
        in pounds. Fit rent on both predictors, with an intercept. Set `rent_slopes` to the
        coefficient of area, in pounds per m², then that of distance, in pounds per km.""",
        rent,
        rent_data,
        """
        area, km = flat_area - flat_area.mean(), flat_km - flat_km.mean()
        new_area = area - (area @ km) / (km @ km) * km
        new_km = km - (km @ area) / (area @ area) * area
        rent_slopes = [flat_rent @ new / (new @ new) for new in (new_area, new_km)]""",
        by_hand=rent_by_hand,
    ),
    Question(
        "ball_gravity",
        "Gravity from a thrown ball",
        r"""A ball's height, in metres, was read from a video at seven times $t$, in seconds.
        Physics says that the height is $h + vt - \tfrac{1}{2} g t^2$, with $h$, $v$ and $g$ all
        unknown. Fit that curve by least squares, and set `ball_gravity` to $g$, in m/s².""",
        ball,
        ball_data,
        """
        t, squared = ball_seconds - ball_seconds.mean(), ball_seconds**2 - np.mean(ball_seconds**2)
        new = squared - (squared @ t) / (t @ t) * t
        ball_gravity = -2 * (ball_metres @ new) / (new @ new)""",
        by_hand=ball_by_hand,
    ),
    Question(
        "new_part",
        "What a new column adds",
        r"""A model has an intercept and the predictor $\mathbf{x}$, and a column $\mathbf{z}$ is
        about to join. Write `new_part(z, x)`, which returns what is left of $\mathbf{z}$ once
        everything that the model's columns can explain is taken out: an array at right angles to
        both the ones and $\mathbf{x}$.""",
        Function(
            new_part,
            [(z, x) for x, z in common.POINTS],
            [
                Mistake(
                    "ones left out",
                    lambda z, x: z - project(z, x),
                    "Your result is at right angles to x, but not to the ones.",
                ),
                Mistake(
                    "x not centred",
                    lambda z, x: z - z.mean() - project(z - z.mean(), x),
                    "You took the ones out of z but not out of x, so projecting puts some back.",
                ),
                Mistake(
                    "projection for residual",
                    lambda z, x: z - new_part(z, x),
                    "That is the part which the model can explain. You need what is left.",
                ),
            ],
        ),
    ),
    Question(
        "second_coefficient",
        "Two columns, in inner products",
        r"""Fit $\mathbf{y}$ on two columns $\mathbf{x}$ and $\mathbf{z}$, with no intercept. Take
        out of $\mathbf{z}$ its projection onto $\mathbf{x}$, and project $\mathbf{y}$ onto what is
        left. Give the resulting coefficient of $\mathbf{z}$ in inner products: `dot_zx` stands for
        $\langle \mathbf{z}, \mathbf{x} \rangle$, and so on.""",
        Expression(
            "(dot_yz - dot_zx*dot_yx/dot_xx)/(dot_zz - dot_zx**2/dot_xx)",
            "dot_xx dot_zx dot_zz dot_yx dot_yz",
            [
                Mistake("separate slopes", "dot_yz/dot_zz", MARGINAL),
                Mistake(
                    "divided by the whole of z",
                    "(dot_yz - dot_zx*dot_yx/dot_xx)/dot_zz",
                    "The top is right. Underneath belongs the squared length of what is left of z.",
                ),
            ],
            notation=NOTATION.extended(
                z=Letter(r"\mathbf{z}", per_point=True),
                dot_zx=Letter(r"\langle \mathbf{z}, \mathbf{x} \rangle", "dot(z, x)"),
                dot_zz=Letter(r"\langle \mathbf{z}, \mathbf{z} \rangle", "dot(z, z)"),
                dot_yz=Letter(r"\langle \mathbf{y}, \mathbf{z} \rangle", "dot(y, z)"),
            ),
        ),
    ),
    Question(
        "bedroom_sign",
        "A bedroom that lowers the price",
        """In simulated house sales, price on bedrooms alone has a slope of £40,000 a bedroom. With
        floor area in the model too, the coefficient of bedrooms is −£8,000. Say in words which
        houses each number compares, and why both can be right.""",
        solution="""One point: the first compares houses of any size, and the second houses of the
        same floor area. One point: bedrooms go with area, so alone they take credit for it; at a
        fixed area, one more bedroom means smaller rooms.""",
    ),
]
