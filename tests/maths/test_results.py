"""What results hold, and how they show."""

import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter

import lsq_course as lsq
from lsq_course.maths._display import number

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]
MEANS = lsq.means(X, Y)
FITS = [lsq.fit_line, lsq.fit_through_origin, lsq.fit_multiple]
RESULTS = [
    (lsq.Line(1, 2), "slope", "text/latex"),
    (lsq.normal_equations(MEANS), "right", "text/latex"),
    (MEANS, "xy", "text/html"),
    (lsq.centred_sums(X, Y), "sxx", "text/html"),
    (lsq.fit_line(X, Y), "slope", "text/html"),
    (lsq.fit_through_origin(X, Y), "sse", "text/html"),
    (lsq.fit_multiple(X, Y), "coefficients", "text/html"),
]


@pytest.mark.parametrize(("result", "name", "rich"), RESULTS)
def test_result_is_immutable_and_shows_one_rich_form(result, name, rich):
    with pytest.raises(AttributeError):
        setattr(result, name, 0)
    shown, _ = DisplayFormatter().format(result)
    assert set(shown) == {"text/plain", rich}
    assert shown["text/plain"] == repr(result) == repr(pickle.loads(pickle.dumps(result)))
    assert "color" not in shown[rich]


def test_arrays_cannot_change_a_fit():
    fit = lsq.fit_multiple(X, Y)
    for array in (fit.coefficients, fit.stderrs):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_a_fit_is_a_line():
    fit = lsq.fit_line(X, Y)
    assert isinstance(fit, lsq.Line)
    assert isinstance(lsq.fit_through_origin(X, Y), lsq.Line)
    assert lsq.sse(X, Y, fit) == pytest.approx(fit.sse)
    assert {fit} == {copy.deepcopy(fit)}


def test_line_predicts_in_the_shape_it_is_given():
    line = lsq.Line(slope=2, intercept=1)
    assert line(3) == line(np.float32(3)) == line(np.array(3)) == 7
    assert line([1, 2]).tolist() == [3, 5]
    assert line(np.eye(2)).tolist() == [[3, 1], [1, 3]]
    assert line([]).size == 0


def test_scalars_are_python_floats():
    line = lsq.Line(np.float64(2), 1)
    values = [line.slope, line.intercept, line(np.int8(1)), lsq.sse(X, Y, line), MEANS.xy]
    values += [lsq.sse_from_means(MEANS, line), *lsq.sse_gradient(MEANS, line)]
    values += [lsq.projection_coefficient(Y, X), lsq.centred_sums(X, Y).sxy]
    for fit in (fit_by(X, y) for fit_by in FITS for y in (Y, X, np.multiply(Y, 1e200))):
        values += [fit.sse, fit.r_squared, fit.residual_sd]
        if isinstance(fit, lsq.Line):
            values += [fit.slope, fit.intercept, fit.slope_stderr, fit.intercept_stderr]
    assert {type(value) for value in values} == {float}


def test_text_of_a_fit():
    assert repr(lsq.fit_line(X, Y)).splitlines() == [
        "Least-squares line, n = 4",
        "term            value  standard error         95% interval",
        "slope             1.4        0.141421  0.791513 to 2.00849",
        "intercept         0.5        0.387298  -1.16641 to 2.16641",
        "SSE               0.2",
        "residual SD  0.316228",
        "R²               0.98",
    ]


@pytest.mark.parametrize(("line", "right"), [((0, 5), "5"), ((2, 0), r"2\,x"), ((0, 0), "0")])
def test_an_equation_leaves_out_a_term_that_is_zero(line, right):
    assert lsq.Line(*line)._repr_latex_() == rf"$\smash{{\hat y = {right}}}$"


def test_equations():
    assert lsq.Line(1e-6, -2)._repr_latex_() == r"$\smash{\hat y = 1 \times 10^{-6}\,x - 2}$"
    assert repr(lsq.Line(1 / 3, -0.0)) == "Line(slope=0.333333, intercept=0)"
    equations = lsq.normal_equations(lsq.means([-1, -3], [2, 4]))
    assert repr(equations) == "5 m - 2 b = -7\n-2 m + 1 b = 3"
    assert r"5\,m - 2\,b &= -7" in equations._repr_latex_()


def test_a_tie_rounds_the_same_way_whatever_its_last_bit():
    assert {number(0.1015625 + error) for error in (-1e-16, 0, 1e-16)} == {"0.101562"}


@pytest.mark.parametrize("show", [*FITS, lambda *xy: lsq.solve_normal_equations(lsq.means(*xy))])
@pytest.mark.parametrize("x", [np.array([1, 2, 3, 7]), np.arange(1990, 2020) + 0.1])
def test_rounding_noise_shows_as_zero(show, x):
    assert "e-" not in repr(show(x, 0.1 * x))


@pytest.mark.parametrize("show", [*FITS, lsq.means, lsq.centred_sums])
def test_no_trend_shows_as_zero(show):
    x = np.array([0.1, 0.2, 0.3, 0.4, 0.5]) - 0.3
    assert "e-" not in repr(show(x, [0.7, 0.2, 0.1, 0.2, 0.7]))


def test_small_values_that_are_real_still_show():
    assert "1.4e-20" in repr(lsq.fit_line(X, np.multiply(Y, 1e-20)))
    assert "0.316228" in repr(lsq.fit_line(np.add(X, 1e15), Y))


@pytest.mark.parametrize("fit_by", [lsq.fit_line, lsq.fit_multiple])
@pytest.mark.parametrize(
    ("x", "y", "reason"), [([1, 3], [2, 7], "no scatter"), (X, [0.1] * 4, "all y are equal")]
)
def test_undefined_comes_with_its_reason(fit_by, x, y, reason):
    fit = fit_by(x, y)
    assert "<td>undefined</td>" in fit._repr_html_()
    assert reason in fit._repr_html_()
    assert reason in repr(fit)


def test_uncentred_r_squared_says_so():
    assert "R² (uncentred)" in repr(lsq.fit_through_origin(X, Y))
    assert "R² (uncentred)" in repr(lsq.fit_multiple(X, Y, intercept=False))


def test_names_stay_text():
    name = r"<b>cost</b> & $x$ \(y\)"
    page = ElementTree.fromstring(lsq.fit_multiple({name: X}, Y)._repr_html_())
    assert name in "".join(page.itertext())
    assert not any(text.count("$") > 1 or r"\(" in text for text in page.itertext())
