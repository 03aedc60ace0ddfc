"""Practice for lesson 10."""

from numpy.random import Generator

from lsq_course.lessons.lesson01 import predict_a_plot_task
from lsq_course.lessons.skills.settings import (
    SETTINGS,
    others,
    pick,
    term,
    whole,
)
from lsq_course.tutor import Mistake, Value
from lsq_course.tutor.skills import Calculation, Judgement, skill


@skill(
    "Choose which column is y",
    like="which_column_is_y",
    hint="Which of the two will you know, and which do you want to be told?",
)
def which_is_y(rng: Generator) -> Judgement:
    s = pick(rng, [setting for setting in SETTINGS if setting.x == "age"])
    known, wanted = pick(rng, [(s.x, s.y), (s.y, s.x)])
    return Judgement(
        f"A file has the {s.x} and the {s.y} of {whole(rng, 30, 90):g} {s.item}s. For a new "
        f"{s.item} you will know only its {known}, and want the best guess of its {wanted}. "
        "Which column is $y$?",
        f"The {wanted}",
        [
            Mistake(
                "x and y swapped",
                f"The {known}",
                "Least squares makes the misses in $y$ small. Whose misses matter to you?",
            ),
            Mistake(
                "one line for both directions",
                "Either: it is the same line",
                "The two lines agree only if the points lie exactly on one. Whose misses matter?",
            ),
        ],
        f"You will be judged by your misses in {wanted}, so those are the ones to square, "
        "whichever of the two causes the other.",
    )


@skill(
    "Deal with a strange value",
    like="missing_value_code what_to_do_with_an_outlier",
    hint="Is it a measurement at all? If it is, have you any reason to doubt it but its size?",
)
def strange_value(rng: Generator) -> Judgement:
    s, case, value = pick(rng, SETTINGS), int(rng.integers(3)), whole(rng, 14, 29)
    found = [
        f"{pick(rng, ['−99', '−999', '9999'])}, which the file's notes give as “not measured”",
        f"{10 * value:g}, where the original notebook clearly says {value:g}",
        f"{value + 45:g}. You check, and it was measured properly",
    ][case]
    replies = {
        "Leave the row out, and say so.": "That throws away a real measurement. Need you?",
        "Correct it, and say so.": "Do you know what the true value was?",
        "Keep it, and report the fit with and without it.": "That suits a true but unusual value. "
        "Is this number true?",
        "Put the column's mean in its place.": "That invents a point, and flattens the slope.",
    }
    right = list(replies)[case]
    return Judgement(
        f"In a file of {s.item}s, the {s.y} is mostly between 5 and 40 {s.y_unit}. One row has "
        f"{found}. What do you do?",
        right,
        others(replies, right),
        [
            "The number is a code, so this row has no $y$ to fit.",
            f"It is a slip in copying, and the true value, {value:g}, is known.",
            "Being unusual does not make it wrong. Readers need to see how much rests on it.",
        ][case],
        options=list(replies),
    )


@skill(
    "Carry a slope into other units",
    like="change_of_units say_what_it_means",
    hint="A slope is a change in $y$ over a change in $x$. Convert the top and the bottom.",
)
def slope_units(rng: Generator) -> Calculation:
    slope = 0.7 * whole(rng, 2, 9)
    y_old, y_new, up = pick(rng, [("cm", "mm", 10), ("kg", "grams", 1000), ("euros", "cents", 100)])
    x_old, x_new, along = pick(
        rng, [("week", "day", 7), ("year", "month", 12), ("day", "hour", 24)]
    )
    return Calculation(
        f"A slope is {slope:g} {y_old} per {x_old}. The same data are fitted again, with $y$ in "
        f"{y_new} and $x$ in {x_new}s. What is the slope now?",
        Value(
            slope * up / along,
            [
                Mistake(
                    "x converted backwards",
                    slope * up * along,
                    f"Does more happen in one {x_new} than in one {x_old}, or less?",
                ),
                Mistake("x not converted", slope * up, f"That is still the change per {x_old}."),
                Mistake("y not converted", slope / along, f"That is still in {y_old}."),
                Mistake(
                    "y converted backwards",
                    slope / up / along,
                    f"Is the same change a larger number in {y_new}, or a smaller one?",
                ),
            ],
        ),
        f"The change is {slope * up:g} {y_new}, and it is spread over {along} {x_new}s.",
        {"Slope": f"{slope:g}*{up}/{along}"},
    )


@skill(
    "Read polyfit's answer",
    like="predict_with_polyfit read_a_linest",
    hint="`polyfit` lists its coefficients from the highest power of $x$ down.",
)
def read_polyfit(rng: Generator) -> Calculation:
    s = pick(rng, SETTINGS)
    line, x = s.line(rng), whole(rng, 2, 9)
    return Calculation(
        f"{s.opening} `np.polyfit(x, y, 1)` gives `[{line.slope:g}, {line.intercept:g}]`. "
        f"What is the prediction at $x = {x:g}$?",
        predict_a_plot_task(line, x),
        "The highest power comes first, so the first number is the slope.",
        {"Prediction": f"{term(line.slope)}*{x:g} + {line.intercept:g}"},
    )


@skill(
    "Read a slope between logarithms",
    like="power_of_speed",
    hint=r"If $\log y = m \log x + b$, then $y$ is a constant times $x^m$.",
    long=True,  # not on the main path, so not for recall
)
def power_law(rng: Generator) -> Calculation:
    power, times = pick(rng, [0.5, 1.5, 2.0, 3.0]), whole(rng, 2, 9)
    return Calculation(
        rf"The best line of $\log y$ on $\log x$ has the slope {power:g}. When $x$ is multiplied "
        f"by {times:g}, by what is the predicted $y$ multiplied?",
        Value(
            times**power,
            [
                Mistake(
                    "read as an ordinary slope",
                    times * power,
                    "The slope multiplies a logarithm. What does that do to the number itself?",
                ),
                Mistake("base and power swapped", power**times, "Which of the two is the power?"),
            ],
        ),
        f"$y$ goes as $x$ to the power {power:g}, so the factor is raised to that power too.",
        {"Factor": f"{times:g}^{power:g}"},
    )
