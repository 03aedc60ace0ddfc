"""Intervals, bands, leverage, correlation and weights, against statsmodels and SciPy."""

from math import isnan

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats

import lsq_course as lsq
from lsq_course.maths import leftover

X, Y = [1, 2, 3, 4], [2, 3, 5, 6]
FITS = [lsq.fit_line, lsq.fit_through_origin, lsq.fit_multiple]


def close(expected):
    return pytest.approx(np.asarray(expected), rel=1e-9, abs=0)


@pytest.fixture(params=[(3, 1), (25, 1), (25, 1e-3), (700, 1e-3), (9000, 30)], ids=str)
def points(request):
    n, noise = request.param
    rng = np.random.default_rng(n)
    x, sigma = rng.uniform(2, 9, n), noise * rng.uniform(0.2, 3, n)
    return x, 1 + 0.7 * x + rng.normal(0, sigma), 1 / sigma**2


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("origin", [False, True])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.999])
def test_a_line_agrees_with_statsmodels(points, weighted, origin, level):
    x, y, w = points
    design = lambda x: np.column_stack([x] if origin else [x, np.ones(len(x))])  # noqa: E731
    peer = sm.WLS(y, design(x), weights=w if weighted else 1).fit()
    fit = (lsq.fit_through_origin if origin else lsq.fit_line)(x, y, w if weighted else None)
    assert [fit.slope, fit.slope_stderr] == close([peer.params[0], peer.bse[0]])
    assert [fit.sse, fit.r_squared, fit.residual_sd**2] == close(
        [peer.ssr, peer.rsquared, peer.scale]
    )
    assert fit.p_value == pytest.approx(peer.pvalues[0], rel=1e-7, abs=1e-300)
    assert fit.slope_interval(level) == close(peer.conf_int(1 - level)[0])
    if not origin:
        assert fit.intercept_interval(level) == close(peer.conf_int(1 - level)[1])
    new, new_w = np.array([-3.0, 4, 50]), np.array([1.0, 4, 0.1]) if weighted else None
    predicted = peer.get_prediction(design(new), weights=new_w)
    assert fit.line_interval(new, level) == close(predicted.conf_int(False, 1 - level).T)
    assert fit.prediction_interval(new, level, new_w) == close(
        predicted.conf_int(True, 1 - level).T
    )


@pytest.mark.parametrize("intercept", [False, True])
def test_weighted_fit_multiple_agrees_with_statsmodels(intercept):
    rng = np.random.default_rng(0)
    columns, w = rng.normal(size=(30, 3)), rng.uniform(1, 50, 30)
    y = columns @ [1, 0, -2] + rng.normal(3, w**-0.5)
    design = sm.add_constant(columns) if intercept else columns
    peer, fit = sm.WLS(y, design, w).fit(), lsq.fit_multiple(columns, y, intercept, w)
    assert [fit.coefficients, fit.stderrs] == close([peer.params, peer.bse])
    assert [fit.sse, fit.r_squared, fit.freedom] == close([peer.ssr, peer.rsquared, peer.df_resid])
    assert fit.intervals(0.9) == close(peer.conf_int(0.1).T)
    assert fit.p_values == close(peer.pvalues)
    hat = sm.OLS(y, design * np.sqrt(w)[:, None]).fit().get_influence().hat_matrix_diag
    assert lsq.multiple_leverage(columns, intercept, w) == close(hat)


def test_leverage_and_correlation(points):
    x, y, w = points
    hat = sm.OLS(y, sm.add_constant(x)).fit().get_influence().hat_matrix_diag
    assert lsq.leverage(x) == close(hat)
    assert lsq.leverage(x, w) == close(lsq.multiple_leverage(x, weights=w))
    assert lsq.correlation(x, -y) == close(-np.corrcoef(x, y)[0, 1])


@pytest.mark.parametrize(("scale", "offset"), [(1e-170, 0), (1e200, 0), (1, 1e15 + 0.125)])
def test_units_and_offsets_change_nothing_else(scale, offset):
    x, y, w = np.array([1, 2, 4.0]), np.array([2, 3, 7.0]), np.array([1, 2, 3.0])
    moved = x * scale + offset
    assert lsq.leverage(moved) == close(lsq.leverage(x))
    assert lsq.correlation(moved, y * scale) == close(lsq.correlation(x, y))
    fit, plain = lsq.fit_line(moved, y * scale, w * scale), lsq.fit_line(x, y, w)
    assert fit.slope_interval() == close(plain.slope_interval())
    assert fit.p_value == close(plain.p_value)
    if not offset:
        assert fit.line_interval(3 * scale) == close(np.multiply(plain.line_interval(3), scale))
        assert fit.residual_sd == close(plain.residual_sd * scale**1.5)


@pytest.mark.parametrize("freedom", [1, 2, 5, 30, 10**4, 10**8])
@pytest.mark.parametrize("level", [0.001, 0.5, 0.9, 1 - 2**-30])
def test_any_level(freedom, level):
    assert lsq.t_multiplier(freedom, level) == close(stats.t.isf((1 - level) / 2, freedom))


def test_one_x_gives_python_floats():
    fit = lsq.fit_line(X, Y)
    ends = *fit.line_interval(2), *fit.prediction_interval(2), *fit.slope_interval(), fit.p_value
    assert {type(end) for end in ends} == {float}


def test_edges():
    two, perfect, flat = lsq.fit_line([1, 3], [2, 7]), lsq.fit_line(X, X), lsq.fit_line(X, [1] * 4)
    assert all(map(isnan, [*two.slope_interval(), *two.prediction_interval(1), two.p_value]))
    assert (perfect.slope_interval(), perfect.p_value) == ((1, 1), 0)
    assert isnan(flat.p_value)
    assert lsq.fit_line(X, [1, 0, 0, 1]).p_value == 1
    assert lsq.correlation([0.1, 0.2, 0.7], [0.3, 0.6, 2.1]) <= 1
    assert leftover([1, 3], [1, 1]).tolist() == [-1, 1]


@pytest.mark.parametrize("fit_by", FITS)
@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 0, 1, 1], r"weights\[1\] is 0"),
        ([1, 1, -2, 1], r"weights\[2\] is -2"),
        ([1, 1, 1, None], r"weights\[3\] is missing"),
        ([np.inf, 1, 1, 1], r"weights\[0\] is infinite"),
        ([1, "a", 1, 1], r"weights\[1\] is text"),
        ([1, 1, 1], "weights differ in length: 4 and 3"),
        (2, "weights is a single value"),
        ([1, 1e30, 1, 1], r"weights\[1\] is over"),
        (pd.Series([1, 2, 3, 4], [3, 2, 1, 0]), "weights have different pandas indexes"),
    ],
)
def test_bad_weights_are_refused_by_name(fit_by, weights, message):
    with pytest.raises(lsq.DataError, match=message):
        fit_by(X, pd.Series(Y), weights=weights)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lsq.fit_line(X, Y).slope_interval(95), "95% is 0.95"),
        (lambda: lsq.fit_line(X, Y).line_interval([1, None]), r"x\[1\] is missing"),
        (lambda: lsq.fit_line(X, Y, X).prediction_interval(2), "its own error bar"),
        (lambda: lsq.fit_line(X, Y, X).prediction_interval(2, weights=0), "above 0"),
        (lambda: lsq.fit_line(X, Y, X).prediction_interval(2, weights=X), "one for each x"),
        (lambda: lsq.correlation(X, [0.1] * 4), "All y are equal"),
        (lambda: lsq.correlation([0.1] * 4, Y), "no correlation"),
        (lambda: lsq.leverage([0.1] * 3), "All x are equal"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(lsq.DataError, match=message):
        call()


@pytest.mark.parametrize("fit_by", FITS)
def test_a_weighted_table_says_so(fit_by):
    assert repr(fit_by(X, Y, weights=X)).startswith("Weighted least-squares")
