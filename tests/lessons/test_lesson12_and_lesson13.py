"""Lesson 12's ridge curve is the usual one, and lesson 13 accepts routes other than its own."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm
from matplotlib.figure import Figure

import lsq_course as lsq
from lsq_course.lessons.lesson13 import held_out, lesson, study

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def test_invented_rows_give_the_ridge_curve_that_the_prose_promises():
    """scikit-learn's Ridge minimises SSE + alpha·Σβ², without the intercept."""
    *_, code, prose = nbformat.read(next(NOTEBOOKS.glob("12_*")), 4).cells
    x, y = (values[5::26] for values in lsq.load("gag").xy("age", "gag"))
    names = {"np": np, "lsq": lsq, "x": x, "y": y, "x_new": x, "y_new": y}
    exec(code.source.replace("[0.001, 0.1, 10]", "[0.1]"), names)
    alpha = float(re.search(r"Ridge\(alpha=(.*?)\)", prose.source)[1])
    per_row = np.array([0] + [alpha] * 11) / len(x)
    theirs = sm.OLS(y, names["powers"](x)).fit_regularized(alpha=per_row, L1_wt=0)
    assert names["ridge"].coefficients == pytest.approx(theirs.params)


def smokes(table):
    return table["smoking"] == "now"


ROUTES = {
    "smoking alone": lambda t: {"smokes": smokes(t)},
    "any smoking in pregnancy": lambda t: {
        "smokes": smokes(t) | (t["smoking"] == "gave up in pregnancy"),
        "days": t["gestation"],
    },
    "a curve, and the mother": lambda t: {
        "days": t["gestation"],
        "days²": t["gestation"] ** 2,
        "smokes": smokes(t),
        **{name: t[name] for name in t if name.startswith("mother")},
    },
}
SCALES = {
    "ounces": (lambda w: w, lambda w: w),
    "grams": (lambda w: 28.35 * w, lambda g: g / 28.35),
    "logarithms": (np.log, np.exp),
}


@pytest.mark.parametrize("days", [(190, 340), (220, 310), (258, 295)])
@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("route", ROUTES)
def test_a_defensible_route_passes_every_check(route, scale, days):
    columns, (there, back) = ROUTES[route], SCALES[scale]
    clean = study.where((study["gestation"] > days[0]) & (study["gestation"] < days[1]))
    clean = clean.select("weight", *held_out.columns)
    y = there(clean["weight"])
    model = lsq.fit_multiple(columns(clean), y)

    def predict(table):
        return model.coefficients @ np.array([np.ones(len(table)), *columns(table).values()])

    ax, residual_ax = Figure().subplots(2)
    ax.plot(clean["mother_weight"], y, ".")
    ax.set(xlabel="mother's weight (lb)", ylabel=f"birth weight ({scale})")
    residual_ax.plot(predict(clean), y - predict(clean), "o")
    residual_ax.axhline(0)
    k = model.names.index("smokes")
    interval = model.coefficients[k] + model.stderrs[k] * np.array([-2, 2])
    for exercise, answer in [
        (lesson.clean_the_rows, clean),
        (lesson.draw_the_data, ax),
        (lesson.choose_a_model, model),
        (lesson.check_the_model, (model, residual_ax)),
        (lesson.predict_new_births, (model, back(predict(held_out)))),
        (lesson.how_sure, (model, interval)),
    ]:
        assert exercise.check(answer).status == "correct", exercise.check(answer)
    residual_ax.clear()
    residual_ax.plot(predict(clean), predict(clean) - y, "o")
    assert lesson.check_the_model.check((model, residual_ax)).mistake == "residuals upside down"
    for ends in (model.intervals(), model.intervals()[1]):
        assert "every high end" in str(lesson.how_sure.check((model, ends)))


def test_the_cleaned_table_must_keep_the_smoking_column():
    clean = study.where(abs(study["gestation"] - 270) < 60).select("weight", "gestation")
    assert "'smoking'" in lesson.clean_the_rows.check(clean).detail


def test_a_plot_may_be_handed_in_as_its_axes_figure_or_dots_but_needs_real_labels():
    ax = Figure().subplots()
    dots = ax.scatter(study["gestation"], study["weight"])
    ax.set(xlabel="x", ylabel="y")
    assert lesson.draw_the_data.check(ax).mistake == "axes not labelled"
    ax.set(xlabel="pregnancy (days)", ylabel="weight (oz)")
    for drawing in (ax, ax.figure, dots):
        assert lesson.draw_the_data.check(drawing).status == "correct"
