"""Practice for lesson 12."""

import numpy as np
from numpy.random import Generator

from lsq_course.lessons import lesson12 as taught
from lsq_course.lessons.skills.settings import SETTINGS, listed, pick, squares, table, whole
from lsq_course.tutor import Mistake
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Score a model on new points",
    like="held_out_error",
    hint="Find the misses. Square them, take their mean, then take the root.",
)
def held_out_error(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line = s.line(rng)
    x, y = s.points(rng, line, 4)
    predicted = np.round(line(x))
    return Calculation(
        f"A model predicts the {s.y} of four new {s.item}s as {listed(predicted)} {s.y_unit}. The "
        f"real values are {listed(y)}. What is its held-out error, as a root mean square?",
        taught.held_out_error_task(y, predicted),
        f"The misses are {listed(y - predicted)}. Nothing was fitted to them, so divide by 4.",
        {"Held-out error": f"sqrt(({squares(y - predicted)})/4)"},
    )


@skill(
    "Find a left-out miss from leverage",
    like="left_out_miss leave_one_out_error",
    hint="The fit has already moved the fraction $h$ of the way to the point.",
)
def left_out_miss(rng: Generator) -> Calculation:
    s, h = pick(rng, SETTINGS), pick(rng, [0.2, 0.25, 0.4, 0.6, 0.75, 0.8, 0.9])
    e = round(whole(rng, -6, 8) * (1 - h), 2)
    return Calculation(
        f"{s.opening} One {s.item} has the residual {e:g} and the leverage {h:g}. What is its "
        "observed value minus the prediction from a fit to the others alone?",
        taught.left_out_miss_task(e, h),
        f"The residual is only the fraction $1 - h = {1 - h:g}$ of the miss.",
        {"Miss": f"{e:g}/(1 - {h:g})"},
    )


@skill(
    "Choose a degree from two errors",
    like="read_the_two_errors",
    hint="Which row was measured on points that the curves had not seen?",
)
def choose_a_degree(rng: Generator) -> Judgement:
    s, best, degrees = pick(rng, SETTINGS), int(whole(rng, 2, 4)), np.arange(1, 6)
    training = (rng.uniform(8, 12) * 0.6 ** np.minimum(degrees, best) - 0.12 * degrees).round(1)
    held_out = (training + 0.2 + np.where(degrees < best, 0, 0.8 * (degrees - best + 1))).round(1)
    return Judgement(
        f"{s.opening} Curves of degree $d$ have the training errors $T$ and the held-out errors "
        f"$H$.{table(d=degrees, T=training, H=held_out)}Which should predict best?",
        f"Degree {degrees[held_out.argmin()]}",
        [
            Mistake(
                "chosen on training error",
                "Degree 5",
                "The highest degree always fits its own points best. Which row speaks of new ones?",
            ),
            Mistake(
                "chosen for agreeing errors",
                "Degree 1",
                "Its two errors agree, but both are large. Is there a smaller held-out error?",
            ),
        ],
        f"The held-out error falls to {held_out.min():g}, and then rises as the curve overfits.",
    )
