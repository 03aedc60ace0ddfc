"""Feedback for 13_an_investigation. Each check follows the reader's own choices."""

import re
from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure

from lsq_course.data import Table, load
from lsq_course.maths import DataError, MultipleFit, Vector, as_vector, correlation, fit_multiple
from lsq_course.maths._vectors import root_mean_square
from lsq_course.tutor import NOTATION, Assume, Choice, Derivation, Lesson, Letter, Mistake, Step
from lsq_course.tutor.code.cell import RunningCell
from lsq_course.tutor.review import Review

lesson = Lesson(13)

_births = load("births")
_predictors = [name for name in _births if name != "weight" and not name.startswith("father")]
_is_held_out = (_births.row_numbers % 4 == 0) & np.isin(
    _births.row_numbers, _births.select(*_predictors).row_numbers
)
_is_held_out &= (_births["gestation"] > 220) & (_births["gestation"] < 310)
study = _births.where(~_is_held_out)
held_out = _births.where(_is_held_out).select(*_predictors)
_true_weights = _births["weight"][_is_held_out]


def rows_of(table: Table) -> Table:
    """These rows as the study has them, whichever columns the reader kept."""
    return study.where(np.isin(study.row_numbers, table.row_numbers))


def read_rows(table: Table) -> Table:
    if lost := [name for name in ("weight", "smoking") if name not in table.columns]:
        raise DataError(f"Yours has lost the column {lost[0]!r}, which the question needs.")
    return rows_of(table)


def sensible() -> Table:
    plausible = study.where((study["gestation"] > 200) & (study["gestation"] < 320))
    return plausible.select("weight", "gestation", "smoking", "mother_height")


def lost_share(kept: Table, rows: Any) -> float:
    """How much of some part of the study has gone."""
    return 1 - float(np.isin(study.row_numbers[rows], kept.row_numbers).mean())


_is_term = abs(study["gestation"] - 280) <= 21


def describe_rows(kept: Table) -> str:
    """What was kept, and what that choice commits the reader to."""
    shortest, longest = np.nanmin(kept["gestation"]), np.nanmax(kept["gestation"])
    remarks = [
        f"You keep {len(kept)} of {len(study)} births, with pregnancies of {shortest:.0f} to "
        f"{longest:.0f} days. That is defensible, if your conclusion says what you left out."
    ]
    if shortest > 245:
        remarks.append("Many early births were real, and your result will not speak for them.")
    if longest > 322:
        remarks.append(f"Do you believe in {longest / 7:.0f} weeks? Try it both ways.")
    return " ".join(remarks)


lesson.add_exercise(
    "clean_the_rows",
    "Decide which rows to trust",
    Review(
        "a table of the rows that you keep, such as `study.where(...)` gives",
        read_rows,
        [
            Mistake(
                "the doubtful rows kept",
                lambda: study.where(study["gestation"] < 200),
                "You have kept the doubtful births, and dropped all the rest. `where` keeps the "
                "rows that pass its test.",
                when=lambda kept: len(kept) < 50 and not (abs(kept["gestation"] - 280) < 9).any(),
            ),
            Mistake(
                "impossible lengths kept",
                lambda: study,
                "Look at the far left of the figure. You have kept a boy born over three months "
                "early who weighs as much as one born at term. Can both numbers be true? If you "
                "joined two tests, `&` asks for both, while `|` lets either do.",
                when=lambda kept: (kept["gestation"] < 190).any(),
            ),
            Mistake(
                "impossibly long pregnancies kept",
                lambda: study.where(study["gestation"] > 200),
                "The short end is clean. Now look at the far right: you have kept a pregnancy of "
                "over 48 weeks. Could the mother's date be a month or two out?",
                when=lambda kept: (kept["gestation"] > 340).any(),
            ),
            Mistake(
                "rows lost to a column that is seldom filled",
                lambda: sensible().where(~np.isnan(rows_of(sensible())["father_weight"])),
                "You have lost the boys whose fathers were not measured, about two in five. "
                "Does your question need those columns?",
                when=lambda kept: lost_share(kept, np.isnan(study["father_weight"])) > 0.9,
            ),
            Mistake(
                "too much thrown away",
                lambda: study.where(abs(study["gestation"] - 280) < 5),
                "You have dropped over a third of the births. Most of them are ordinary, and "
                "a model that never saw them cannot speak for them.",
                when=lambda kept: len(kept) < 2 / 3 * len(study),
            ),
            Mistake(
                "trimmed by the outcome",
                lambda: sensible().where(sensible()["weight"] > 90),
                "You have dropped boys born at term for being light, or heavy. Weight is the "
                "thing to be explained: trimming it would hide part of the answer.",
                when=lambda kept: any(
                    lost_share(kept, _is_term & extreme) > 0.5
                    for extreme in (study["weight"] < 80, study["weight"] > 165)
                ),
            ),
        ],
        describe_rows,
    ),
    hints=[
        "Remove what cannot be true, and keep what is only unusual. Choose by `gestation`, and "
        "never by `weight`.",
        'Combine two tests with `&`, each in brackets: `(study["gestation"] > 1) & (...)`. '
        "A missing length fails every test, so those rows go too.",
    ],
    working="One route of many. The two shortest pregnancies come with full-term weights, and "
    "few pregnancies really pass 45 weeks. `select` then drops rows that lack a chosen column.",
    code="""
        days = study["gestation"]
        clean = study.where((days > 200) & (days < 320))
        clean = clean.select("weight", "gestation", "smoking", "mother_height")
    """,
    core=True,
)


class Plot(NamedTuple):
    x: Vector
    y: Vector
    ax: Axes


def read_plot(drawing: Any) -> Plot:
    """The points of a scatter plot, from its axes, its figure or what `scatter` returned."""
    ax = drawing.axes[0] if isinstance(drawing, Figure) else drawing.axes
    drawn = [dots.get_offsets() for dots in ax.collections if isinstance(dots, PathCollection)]
    drawn += [line.get_xydata() for line in ax.lines if line.get_linestyle() == "None"]
    x, y = np.vstack([np.empty((0, 2)), *(np.ma.filled(xy, np.nan) for xy in drawn)]).T
    is_drawn = np.isfinite(x + y)
    return Plot(x[is_drawn], y[is_drawn], ax)


def scatter(x: Any, y: Any, *, labelled: bool = True) -> Axes:
    ax = Figure().subplots()
    ax.scatter(x, y)
    if labelled:
        ax.set(xlabel="across", ylabel="up")
    return ax


def is_column(values: Vector, name: str) -> bool:
    """Whether the values are spread like this column of the study."""
    shares = [0.1, 0.5, 0.9]
    return bool(np.allclose(np.quantile(values, shares), np.nanquantile(study[name], shares), 0.06))


def is_labelled(ax: Axes) -> bool:
    """Whether both axes have a name: more than a letter, or the dots of the example."""
    return all(sum(map(str.isalpha, name)) > 1 for name in (ax.get_xlabel(), ax.get_ylabel()))


def lacks_the_unit(plot: Plot) -> bool:
    return is_column(plot.y, "weight") and not re.search("oz|ounce", plot.ax.get_ylabel(), re.I)


def lacks_a_legend(plot: Plot) -> bool:
    is_explained = plot.ax.get_legend() or plot.ax.figure.legends or plot.ax.get_title()
    sets = [dots for dots in plot.ax.collections if isinstance(dots, PathCollection)]
    return len(sets) > 1 and not is_explained


def example_groups(**labels: Any) -> Axes:
    ax = scatter(*sensible().xy("gestation", "weight"))
    ax.scatter([280], [120])
    ax.set(**labels)
    return ax


def describe_plot(plot: Plot) -> str:
    remarks = [f"Your plot shows {len(plot.x)} births."]
    if len(np.unique(plot.x)) < 6:
        remarks.append("How far apart are the groups, beside the scatter within each?")
    else:
        remarks.append(
            "Is the trend straight? If you marked the smokers, how far are they shifted?"
        )
    return " ".join(remarks)


TOO_FEW_POINTS = (
    "There are few or no separate points on the axes that the check was given. Did you draw on "
    "other axes, from an earlier cell? `scatter` draws a dot for each birth, and `plot` a line."
)

lesson.add_exercise(
    "draw_the_data",
    "Look before you fit",
    Review(
        "the `ax` that you drew on, from `fig, ax = plt.subplots()`",
        read_plot,
        [
            Mistake(
                "no points",
                lambda: scatter([], []),
                TOO_FEW_POINTS,
                when=lambda plot: len(plot.x) < 100,
            ),
            Mistake(
                "births drawn twice",
                lambda: scatter(*np.tile(sensible().xy("gestation", "weight"), 2)),
                "There are more dots than births, so you have drawn the same ones for each "
                "group. Pick out each group's rows first.",
                when=lambda plot: len(plot.x) > 1.7 * len(study),
            ),
            Mistake(
                "weight drawn across",
                lambda: scatter(*sensible().xy("weight", "gestation")),
                "Birth weight runs across your plot. Which axis gets the thing to be explained?",
                when=lambda plot: is_column(plot.x, "weight") and not is_column(plot.y, "weight"),
            ),
            Mistake(
                "weight not drawn",
                lambda: scatter(*sensible().xy("mother_height", "gestation")),
                "That may be worth a look too. But the question is about the boys' weights, so "
                "put those up the side.",
                when=lambda plot: any(
                    is_column(plot.y, name) and not is_column(plot.y, "weight")
                    for name in study.numeric_columns
                ),
            ),
            Mistake(
                "axes not labelled",
                lambda: scatter(*sensible().xy("gestation", "weight"), labelled=False),
                "The points are there, but a stranger could not say what they are. Name each "
                "axis, with its unit: `ax.set(xlabel=..., ylabel=...)`.",
                when=lambda plot: not is_labelled(plot.ax),
            ),
            Mistake(
                "labels swapped",
                lambda: example_groups(xlabel="weight (oz)", ylabel="days"),
                "The weights run up the side, and their label is along the bottom.",
                when=lambda plot: (
                    lacks_the_unit(plot)
                    and "weight" in plot.ax.get_xlabel().lower()
                    and "weight" not in plot.ax.get_ylabel().lower()
                ),
            ),
            Mistake(
                "no unit, or the wrong one",
                lambda: scatter(*sensible().xy("gestation", "weight")),
                "A stranger could not tell what these weights are measured in, or would be told "
                "wrongly. Which unit does the table give? Put it in the label.",
                when=lacks_the_unit,
            ),
            Mistake(
                "no legend",
                lambda: example_groups(ylabel="weight (oz)"),
                "You have drawn two sets of points, and nothing says which is which. Give each a "
                "`label`, and call `ax.legend()`.",
                when=lacks_a_legend,
            ),
        ],
        describe_plot,
    ),
    hints=[
        "Begin with `fig, ax = plt.subplots()`. `ax.scatter(x, y)` adds dots, and can be called "
        "once for each group.",
        '`smokes = clean["smoking"] == "now"` picks one group, and `~smokes` the other. Give each '
        "a `marker` and a `label`, then call `ax.legend()`.",
    ],
    working="One route of many: weight against the length of pregnancy, with the smokers marked.",
    code="""
        days, ounces = clean.xy("gestation", "weight")
        smokes = clean["smoking"] == "now"
        fig, ax = plt.subplots()
        ax.scatter(days[~smokes], ounces[~smokes], s=10, label="did not smoke")
        ax.scatter(days[smokes], ounces[smokes], s=14, marker="x", label="smoked")
        ax.set(xlabel="length of pregnancy (days)", ylabel="birth weight (oz)")
        ax.legend()
    """,
    core=True,
)

TWO_GROUPS = NOTATION.extended(
    u_i=Letter("u_i", per_point=True),
    v_i=Letter("v_i", per_point=True),
    u_bar=Letter(r"\bar{u}", "mean(u_i)"),
    v_bar=Letter(r"\bar{v}", "mean(v_i)"),
    SSE=Letter(r"\mathrm{SSE}", "Sum((u_i - b)**2) + Sum((v_i - b - m)**2)"),
)

lesson.add_derivation(
    "two_groups",
    Derivation(
        [
            Step(
                "SSE = Sum((u_i - b)**2) + Sum((v_i - b - m)**2)",
                "The line predicts $b$ where the column is 0, and $b + m$ where it is 1.",
            ),
            Assume(
                "D(SSE, m) = 0",
                "Only the second sum holds $m$, so its residuals must add to zero.",
                solve_for="m",
            ),
            Step("b + m = v_bar", "So the second group is predicted by its own mean."),
            Assume(
                "Sum(u_i - b) = 0",
                "All the residuals add to zero, so the first group's do too.",
                solve_for="b",
            ),
            Step("m = v_bar - u_bar", r"Then $b = \bar{u}$, and $m$ is the difference."),
        ],
        TWO_GROUPS,
    ),
)


def example_model(intercept: bool = True, rows: int | None = None, **columns: Any) -> MultipleFit:
    table = sensible()
    X = {"smokes": table["smoking"] == "now", "gestation": table["gestation"]} | columns
    X = {name: values[:rows] for name, values in X.items() if values is not None}
    return fit_multiple(X, table["weight"][:rows], intercept)


def smoking(model: MultipleFit) -> tuple[float, float]:
    """The coefficient of the column "smokes", and its standard error."""
    k = model.names.index("smokes")
    return float(model.coefficients[k]), float(model.stderrs[k])


def kept_births() -> Table:
    """The rows of the reader's `clean` that say whether the mother smoked."""
    clean = (cell := RunningCell.running()) and cell.names.get("clean")
    kept = rows_of(clean) if isinstance(clean, Table) else study
    return rows_of(kept.select("smoking"))


def predictor_names(model: MultipleFit) -> str:
    names = [name for name in model.names[1:] if name != "smokes"]
    return f"{len(names)} other column{'s' * (len(names) != 1)}" if names else "nothing else"


lesson.add_exercise(
    "choose_a_model",
    "Choose a model",
    Review(
        "the result of `lsq.fit_multiple`",
        lambda model: model,
        [
            Mistake(
                "no smoking column",
                lambda: example_model(smokes=None),
                'The model has no column called `"smokes"`, so it cannot answer the question.',
                when=lambda model: "smokes" not in model.names,
            ),
            Mistake(
                "no intercept",
                lambda: example_model(intercept=False),
                "Without an intercept, the fit must predict a weight of 0 when every column is 0, "
                "and the other coefficients bend to allow it.",
                when=lambda model: not model.has_intercept,
            ),
            Mistake(
                "the answer among the predictors",
                lambda: example_model(pounds=(sensible()["weight"] / 16).round()),
                "One of your columns seems to be the weight, or made from it. The weight is what "
                "is to be predicted: it goes after the columns, as `y`.",
                when=lambda model: model.r_squared > 0.8 or "weight" in model.names,
            ),
            Mistake(
                "too few births",
                lambda: example_model(rows=300),
                "Your model rests on under two-thirds of the births. Which column is costing rows?",
                when=lambda model: model.n < 0.62 * len(study),
            ),
            Mistake(
                "doubtful births fitted",
                lambda: fit_multiple({"smokes": study["smoking"] == "now"}, study["weight"]),
                "Your model rests on more births than `clean` has with `smoking` filled in. Did "
                "you fit `study`, or let a gap pass for a non-smoker? `select` drops the gaps.",
                when=lambda model: model.n > len(kept_births()),
            ),
            Mistake(
                "smoking not 0 or 1",
                lambda: example_model(smokes=3 * (sensible()["smoking"] == "now")),
                '`"smokes"` has values other than 0 and 1, so its coefficient is not the '
                "difference between two groups. Which mothers count as smokers?",
                # No column of 0s and 1s has a standard error under 2s/√n.
                when=lambda model: smoking(model)[1] < 1.99 * model.residual_sd / model.n**0.5,
            ),
            Mistake(
                "smoking coded the other way",
                lambda: example_model(smokes=sensible()["smoking"] != "now"),
                '`"smokes"` seems to be 1 for the mothers who did *not* smoke. Turn it round, so '
                "that its coefficient is the smokers' difference.",
                when=lambda model: smoking(model)[0] > 3 * smoking(model)[1],
            ),
            Mistake(
                "smoking hardly shows",
                lambda: example_model(smokes=sensible().row_numbers % 2),
                'Check that `"smokes"` is 1 for the mothers who smoked and 0 for the rest, that '
                "no other column says the same, and that `y` is the boy's weight.",
                when=lambda model: smoking(model)[0] > -3 * smoking(model)[1],
            ),
        ],
        lambda model: (
            f"With {predictor_names(model)} held fixed, the coefficient of smoking is "
            f"{smoking(model)[0]:.3g}. Add or drop a column, and run this again: a finding that "
            "survives several sensible models is worth more than any one of them."
        ),
    ),
    hints=[
        "Ask what else makes a baby heavy, and might differ between the two groups of mothers.",
        '`lsq.fit_multiple({"smokes": clean["smoking"] == "now", ...}, clean["weight"])`. If it '
        "reports a missing value, `clean = clean.select(...)` with your columns drops those rows.",
    ],
    working="One route of many. A function that builds the columns can be used again on new "
    "births.",
    code="""
        def columns(table):
            return {
                "smokes": table["smoking"] == "now",
                "gestation": table["gestation"],
                "mother_height": table["mother_height"],
            }


        model = lsq.fit_multiple(columns(clean), clean["weight"])
    """,
    core=True,
)


def example_residuals(against_observed: bool = False, scale: float = 1) -> tuple[MultipleFit, Axes]:
    table, model = sensible(), example_model()
    y, X = table["weight"], [np.ones(len(table)), table["smoking"] == "now", table["gestation"]]
    predicted = model.coefficients @ np.array(X)
    return model, scatter(y if against_observed else predicted, scale * (y - predicted))


def example_heights() -> Vector:
    return read_plot(example_residuals()[1]).y


def is_spread_like_predictions(model: MultipleFit, plot: Plot) -> bool:
    explained = len(plot.x) * plot.x.var()
    return bool(np.isclose(explained / (explained + model.sse), model.r_squared, 1e-2))


def is_upside_down(plot: Plot) -> bool:
    """Whether it is x − y, and not x + y, that gives back the few weights that were recorded."""
    minus, plus = (len(np.unique((plot.x + sign * plot.y).round(6))) for sign in (-1, 1))
    return minus <= len(np.unique(study["weight"])) and minus < 0.8 * plus


def describe_residuals(plot: Plot) -> str:
    """Whether these residuals bend, by lesson 07's extra column."""
    if len(np.unique(plot.x)) < 3:
        return "These are your model's residuals. Are the two groups about equally wide?"
    dx = plot.x - plot.x.mean()
    if fit_multiple({"x": dx, "x²": dx**2}, plot.y).p_values[2] < 0.01:
        return (
            "These are your model's residuals, and they bend a little. A squared column would "
            "take that out. Does the coefficient of smoking change if you add one?"
        )
    return "These are your model's residuals, and they show no clear bend. Is there a fan?"


lesson.add_exercise(
    "check_the_model",
    "Check it",
    Review(
        "your model, and the `ax` of its residual plot",
        lambda pair: (pair[0], read_plot(pair[1])),
        [
            Mistake(
                "no residuals drawn",
                lambda: (example_model(), scatter([], [])),
                TOO_FEW_POINTS,
                when=lambda work: len(work[1].x) < 100,
            ),
            Mistake(
                "residuals drawn across",
                lambda: (example_model(), scatter(example_heights(), sensible()["weight"])),
                "Your residuals run along the bottom. They go up the side, so that a bend or a "
                "fan shows against the predictions.",
                when=lambda work: np.isclose(work[1].x @ work[1].x, work[0].sse, 1e-3, 0),
            ),
            Mistake(
                "not this model's residuals",
                lambda: example_residuals(scale=1.5),
                "The heights of these points are not your model's residuals: their squares do "
                "not add up to its SSE. Take observed minus predicted, on the rows that you "
                "fitted. Has each prediction the intercept, and a term for every column?",
                when=lambda work: not np.isclose(work[1].y @ work[1].y, work[0].sse, 1e-3, 0),
            ),
            Mistake(
                "residuals upside down",
                lambda: example_residuals(scale=-1),
                "These are the right size, and every sign is flipped. Should a boy who is heavier "
                "than predicted lie above 0, or below?",
                when=lambda work: is_upside_down(work[1]),
            ),
            Mistake(
                "residuals against the observed",
                lambda: example_residuals(against_observed=True),
                "That slope is built in: a heavy baby has a large residual under any model. Plot "
                "the residuals against the *predicted* weight.",
                when=lambda work: abs(correlation(work[1].x, work[1].y)) > 0.4,
            ),
            Mistake(
                "residuals against a column",
                lambda: (example_model(), scatter(sensible()["gestation"], example_heights())),
                "These are your model's residuals, but what runs across is not its predictions. "
                "A column shows only part of the model. What should go on that axis?",
                when=lambda work: not is_spread_like_predictions(*work),
            ),
        ],
        lambda work: describe_residuals(work[1]),
    ),
    hints=[
        "A prediction is the intercept, `model.coefficients[0]`, plus each column times its "
        "coefficient. You will need the same for the held-out births, so make it a function.",
        "With the columns side by side in `X = np.column_stack([...])`, the predictions are "
        "`model.coefficients[0] + X @ model.coefficients[1:]`.",
    ],
    working="Residuals against predictions, with a line at zero.",
    code="""
        def predict(table):
            X = np.column_stack(list(columns(table).values()))
            return model.coefficients[0] + X @ model.coefficients[1:]


        fig, residual_ax = plt.subplots()
        residual_ax.scatter(predict(clean), clean["weight"] - predict(clean), s=10)
        residual_ax.axhline(0, color="grey")
        residual_ax.set(xlabel="predicted weight (oz)", ylabel="residual (oz)")
    """,
    core=True,
)


def typical_miss(predicted: Vector | float) -> float:
    return root_mean_square(_true_weights - predicted)


class Forecast(NamedTuple):
    model: MultipleFit
    predicted: Vector


HABITS = ["now", "gave up in pregnancy", "gave up earlier"]


def example_forecast() -> tuple[MultipleFit, Vector]:
    """With those who gave up counted as smokers, as they were not in the fit."""
    rows = kept_births()
    model = fit_multiple({"smokes": rows["smoking"] == "now"}, rows["weight"])
    return model, model.coefficients[0] + model.coefficients[1] * (held_out["smoking"] != "never")


def strays_from_the_model(work: Forecast) -> bool:
    """A model of the table's own columns can be found again by its SSE, and made to predict."""

    def columns(table: Table, habits: int, names: tuple[str, ...]) -> Vector:
        smokes = np.isin(table["smoking"], HABITS[:habits])
        return np.column_stack([smokes, *(table[name] for name in names)])

    kept, others = kept_births(), len(work.model.names) - 2
    for habits, names in product((1, 2, 3), combinations(held_out.numeric_columns, others)):
        rows = kept.select("weight", "smoking", *names)
        found = fit_multiple(columns(rows, habits, names), rows["weight"])
        if np.isclose(found.sse, work.model.sse, 1e-9, 0):
            intercept, *slopes = found.coefficients
            gaps = work.predicted - intercept - columns(held_out, habits, names) @ slopes
            return bool(gaps.std() > 0.3 or abs(gaps.mean()) > 3)  # more than rounding explains
    return False


def smokers_shift(predicted: Vector) -> float:
    """How much heavier the smokers' sons are predicted to be than the never-smokers'."""
    now, never = (predicted[held_out["smoking"] == habit].mean() for habit in ("now", "never"))
    return float(now - never)


_knowing_nothing = typical_miss(float(study["weight"].mean()))

lesson.add_exercise(
    "predict_new_births",
    "Predict the held-out births",
    Review(
        "your model, and an array of predicted weights",
        lambda pair: Forecast(pair[0], as_vector(pair[1], "predictions")),
        [
            Mistake(
                "the wrong births predicted",
                lambda: (example_model(), study["weight"]),
                f"There are {len(held_out)} held-out births. Build your columns from `held_out`, "
                "keeping every row, in order.",
                when=lambda work: len(work.predicted) != len(held_out),
            ),
            Mistake(
                "not weights in ounces",
                lambda: (example_model(), held_out["gestation"] * 0.1),
                "These are far from the weights of babies in ounces. Is the intercept, or the term "
                "for one of your columns, left out? Does each coefficient multiply the column that "
                "it was fitted to? If you changed the unit, or took logarithms, change back.",
                when=lambda work: abs(work.predicted.mean() - study["weight"].mean()) > 10,
            ),
            Mistake(
                "the answers looked up",
                lambda: (example_model(), _true_weights),
                "No model of these columns comes so close. A test means something only while its "
                "answers stay unseen.",
                when=lambda work: typical_miss(work.predicted) < 0.6 * _knowing_nothing,
            ),
            Mistake(
                "no better than the mean",
                lambda: (example_model(), np.full(len(held_out), study["weight"].mean())),
                "These do no better than guessing the mean for every boy. Are the columns built "
                "in the same way, and in the same order, as for the fit? Is the model too bendy?",
                when=lambda work: typical_miss(work.predicted) >= 0.999 * _knowing_nothing,
            ),
            Mistake(
                "smokers not predicted lighter",
                lambda: (example_model(), 120 + 0.45 * (held_out["gestation"] - 280)),
                "Your model found smokers' sons lighter, and these predictions hardly do. Is the "
                '`"smokes"` column in, and 1 for the same mothers as in the fit?',
                when=lambda work: smokers_shift(work.predicted) > -3,
            ),
            Mistake(
                "not this model's predictions",
                example_forecast,
                "These are not what your model predicts. Build each column from `held_out` as you "
                'did for the fit, with the same mothers counted in `"smokes"`, and leave none out.',
                when=strays_from_the_model,
            ),
        ],
        lambda work: (
            f"Your typical miss is {typical_miss(work.predicted):.1f} oz, against "
            f"{_knowing_nothing:.1f} oz for guessing the mean. Compare it with your model's "
            "residual SD. A model can be sure about groups, and still say little about one baby."
        ),
    ),
    hints=[
        "Do not fit again. Use the coefficients that you have, on the new rows.",
        "Build the same columns from `held_out` as you did from `clean`, then predict as for the "
        "residual plot.",
    ],
    working="The function from the last exercise works on any table that has the columns.",
    code="predictions = predict(held_out)",
    core=True,
)


def half_width(work: tuple[MultipleFit, Vector]) -> float:
    """Half of the interval's length, in standard errors."""
    model, ends = work
    return float(np.ptp(ends)) / 2 / smoking(model)[1]


def read_interval(pair: tuple[MultipleFit, Any]) -> tuple[MultipleFit, Vector]:
    model, ends = pair
    is_a_side = any(np.array_equal(ends, side) for side in model.intervals())
    if is_a_side or np.ndim(ends) == 2:
        raise DataError(
            "`model.intervals()` gives every coefficient's low end, then every high end. Take the "
            'entry for "smokes" from each.'
        )
    low, high = as_vector(ends, "interval")
    return model, np.array([low, high])


def is_centred(work: tuple[MultipleFit, Vector], sign: int = 1) -> bool:
    value, stderr = smoking(work[0])
    return bool(abs(sign * work[1].mean() - value) <= 0.3 * stderr)


def example_interval(half: float, shift: float = 0) -> tuple[MultipleFit, Vector]:
    value, stderr = smoking(example_model())
    return example_model(), value + stderr * (shift + half * np.array([-1, 1]))


lesson.add_exercise(
    "how_sure",
    "Say how sure you are",
    Review(
        "your model, and a pair `(low, high)`",
        read_interval,
        [
            Mistake(
                "signs dropped",
                lambda: (example_model(), -example_interval(2)[1]),
                "That says how much *lighter* they are, which will suit your conclusion. The "
                "coefficient itself is smokers minus the rest: which sign does it have?",
                when=lambda work: is_centred(work, -1),
            ),
            Mistake(
                "one sign dropped",
                lambda: (example_model(), example_interval(2)[1] * [1, -1]),
                "One end has lost its minus sign. Does your interval really reach across 0?",
                when=lambda work: work[1].prod() < 0 and is_centred((work[0], -abs(work[1]))),
            ),
            Mistake(
                "value and standard error",
                lambda: (example_model(), smoking(example_model())),
                "Those are the coefficient and its standard error. An interval reaches some way "
                "to each side of the one, measured in the other.",
                when=lambda work: np.allclose(work[1], smoking(work[0]), 0.05, 0),
            ),
            Mistake(
                "not centred on the coefficient",
                lambda: example_interval(2, shift=5),
                'This is not centred on your own model\'s coefficient of `"smokes"`. Read that '
                "row of its table, to one decimal place at least.",
                when=lambda work: not is_centred(work),
            ),
            Mistake(
                "high before low",
                lambda: example_interval(-2),
                "Both ends are negative, and the one further below zero is the low one. Which "
                "comes first?",
                when=lambda work: work[1][0] > work[1][1],
            ),
            Mistake(
                "one standard error",
                lambda: example_interval(1),
                "That reaches too few standard errors each way. How many make 95%?",
                when=lambda work: half_width(work) < 1.65,
            ),
            Mistake(
                "too wide",
                lambda: example_interval(30),
                "That is wider than a 95% interval for the coefficient. The question is about the "
                "*average* difference, so use its standard error, and not the babies' scatter.",
                when=lambda work: half_width(work) > 2.35,
            ),
        ],
        lambda work: (
            "That is your model's interval. It allows for the luck of the sample, and for nothing "
            "else: not for a column that you lack."
        ),
    ),
    hints=[
        "Show `model` in a cell of its own, and find the row for smoking.",
        "The interval is the coefficient, give or take about two standard errors.",
    ],
    working="The model's table has it in the last column, and `intervals` gives the same.",
    code="""
        lows, highs = model.intervals()
        interval = (lows[1], highs[1])
    """,
    core=True,
)

lesson.add_exercise(
    "the_honest_headline",
    "Choose the headline",
    Choice(
        "c",
        {
            "a": "It may well be so. But these mothers chose whether to smoke, and may differ in "
            "diet or income too. Can this study alone rule that out?",
            "b": "Look at your plot, and at your typical miss. How much do the two groups overlap?",
            "c": "It gives the size, says who was compared, and claims no more than a survey can. "
            "That smoking is a cause took many other studies to establish.",
            "d": "A low $R^2$ says that single babies vary a lot. Is 0 anywhere near your interval "
            "for the average difference?",
        },
        words={
            "a": "With those two things allowed for, this study proves that smoking takes D off "
            "a baby",
            "b": "A smoker's son will be D lighter than a non-smoker's",
            "c": "Allowing for those two things, smokers' sons were about D lighter on average",
            "d": "Smoking hardly matters, since the model explains only a quarter of the variation",
        },
    ),
    hints=[
        "Ask of each: does it speak of averages or of one baby, and does it claim a cause?",
        "The farm's nitrogen was assigned at random. Was the smoking?",
    ],
    working="The data show a clear difference on average. They cannot show its cause, or say "
    "much about one baby.",
    code='headline = "c"',
    core=True,
)
