"""Every result against exact fractions, on seeded data that range from easy to nasty."""

import tracemalloc
from fractions import Fraction
from math import sqrt

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import lsq_course as lsq
from lsq_course.maths._vectors import BLOCK

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
eighths = st.integers(-800, 800).map(lambda k: k / 8)
lines = st.builds(lsq.Line, eighths, eighths)
points = (
    st.lists(st.tuples(eighths, eighths), min_size=3, max_size=12)
    .map(lambda pairs: np.array(pairs).T.copy())
    .filter(lambda xy: np.ptp(xy, axis=1).all())
)


def fractions(values):
    return np.array([Fraction(value) for value in np.ravel(values)]).reshape(np.shape(values))


def exact_fit(columns, y):
    """Coefficients, standard errors and SSE, from the normal equations in fractions."""
    X, y, p = fractions(columns), fractions(y), len(columns)
    rows = np.column_stack([X @ X.T, fractions(np.eye(p)), X @ y])
    for k in range(p):
        pivot = rows[k] / rows[k, k]
        rows -= np.outer(rows[:, k], pivot)
        rows[k] = pivot
    sse = y @ y - rows[:, -1] @ (X @ y)
    stderrs = [sqrt(sse / (len(y) - p) * rows[k, p + k]) for k in range(p)]
    return rows[:, -1].astype(float), np.array(stderrs), float(sse)


def assert_exact(fit, columns, y):
    """12 digits in each coefficient (or in its standard error, if larger), and 10 in the rest."""
    coefficients, stderrs, sse = exact_fit(columns, y)
    if isinstance(fit, lsq.MultipleFit):
        found, found_stderrs = fit.coefficients, fit.stderrs
    else:
        found = [fit.intercept, fit.slope][-len(columns) :]
        found_stderrs = [fit.intercept_stderr, fit.slope_stderr][-len(columns) :]
    floor = 1e-26 * abs(y).max()
    allowed = 1e-12 * np.maximum(abs(coefficients), stderrs) + floor / abs(np.array(columns)).max(1)
    assert (abs(found - coefficients) <= allowed).all()
    assert fit.sse == pytest.approx(sse, rel=1e-10, abs=floor**2)
    if sse:
        assert found_stderrs == pytest.approx(stderrs, rel=1e-10, abs=0)
    assert 0 <= fit.r_squared <= 1


def assert_all_fits_exact(x, y):
    ones = np.ones(len(x))
    assert_exact(lsq.fit_line(x, y), [ones, x], y)
    assert_exact(lsq.fit_multiple(x, y), [ones, x], y)
    assert_exact(lsq.fit_through_origin(x, y), [x], y)


def nasty_line(rng, n):
    """Any mix of far-off x, tiny or huge intercept, little noise and an outlier in the middle."""
    x = rng.normal(size=n) + rng.choice([0, 1, 30, 1e3, 1e6, 1e9])
    x[n // 2] += rng.choice([0, 0, 1e4])
    intercept = rng.choice([0, 1e-3, 1, 1e3, 1e7]) - rng.choice([0, 0.7 * x[0]])
    y = intercept + 0.7 * x + rng.normal(size=n) * 10.0 ** rng.integers(-14, 4)
    return x * 10.0 ** rng.integers(-9, 9), y


@seeded
@given(points)
def test_fits_on_round_numbers(xy):
    assert_all_fits_exact(*xy)


@pytest.mark.parametrize("seed", range(10))
def test_fits_on_nasty_data(seed):
    rng = np.random.default_rng(seed)
    for _ in range(20):
        assert_all_fits_exact(*nasty_line(rng, rng.integers(4, 30)))


@pytest.mark.parametrize(("intercept", "noise"), [(3, 1), (0, 1e-3), (3, 1e-12)])
def test_fit_line_over_several_blocks(intercept, noise):
    rng = np.random.default_rng(0)
    x = np.linspace(0, 10, BLOCK + 77)
    y = intercept + 0.7 * x + rng.normal(0, noise, len(x))
    assert_exact(lsq.fit_line(x, y), [np.ones(len(x)), x], y)


@pytest.mark.parametrize("seed", range(40))
def test_fit_multiple_on_correlated_columns(seed):
    rng = np.random.default_rng(seed)
    n, p, intercept = rng.integers(8, 25), rng.integers(2, 6), bool(seed % 4)
    X = rng.normal(size=(n, 1)) + rng.normal(size=(n, p)) * 10.0 ** rng.integers(-4, 1, p)
    X = X + rng.choice([0, 10], p)
    y = X @ rng.choice([0, 1e-4, 1, -7], p) + rng.normal(size=n) * 10.0 ** rng.integers(-12, 3)
    X = X * 10.0 ** rng.integers(-30, 30, p)
    assert_exact(lsq.fit_multiple(X, y, intercept), [np.ones(n)] * intercept + list(X.T), y)


@seeded
@given(points, lines)
def test_means_form_and_its_derivatives(xy, line):
    x, y = fractions(xy)
    e = y - Fraction(line.slope) * x - Fraction(line.intercept)
    means = lsq.means(*xy)
    assert lsq.residuals(*xy, line).tolist() == e.tolist()
    assert lsq.sse(*xy, line) == e @ e
    assert lsq.sse_from_means(means, line) == pytest.approx(float(e @ e), rel=1e-11, abs=1e-8)
    expected = float(-2 * x @ e), float(-2 * e.sum())
    assert lsq.sse_gradient(means, line) == pytest.approx(expected, rel=1e-11, abs=1e-8)


@seeded
@given(points)
def test_normal_equations(xy):
    x, y = xy
    (intercept, slope), _, _ = exact_fit([np.ones(len(x)), x], y)
    best = pytest.approx([slope, intercept], rel=1e-8, abs=1e-8)
    means = lsq.means(x, y)
    line = lsq.solve_normal_equations(means)
    assert [line.slope, line.intercept] == best
    assert np.linalg.solve(*lsq.normal_equations(means)) == best
    e = lsq.residuals(x, y, lsq.fit_line(x, y))
    assert [e.sum(), x @ e] == pytest.approx([0, 0], abs=1e-7)


@seeded
@given(points, lines)
def test_sse_identity(xy, line):
    dx, dy = (values - values.sum() / len(values) for values in fractions(xy))
    sxx, sxy, syy = dx @ dx, dx @ dy, dy @ dy
    sums, fit = lsq.centred_sums(*xy), lsq.fit_line(*xy)
    assert [sums.sxx, sums.syy] == pytest.approx([float(sxx), float(syy)], rel=1e-14, abs=0)
    assert sums.sxy == pytest.approx(float(sxy), abs=1e-14 * sqrt(sxx * syy))
    assert fit.sse == pytest.approx(float(syy - sxy**2 / sxx), rel=1e-10, abs=1e-40)
    assert fit.r_squared == pytest.approx(float(sxy**2 / sxx / syy), abs=1e-11)
    x, y = xy
    extra = sxx * (line.slope - fit.slope) ** 2 + len(x) * (y.mean() - line(x.mean())) ** 2
    assert lsq.sse(x, y, line) == pytest.approx(fit.sse + extra, rel=1e-9)


@seeded
@given(points, st.integers(-(10**12), 10**12), st.integers(-(10**12), 10**12))
def test_shifts_change_only_the_intercept(xy, across, up):
    x, y = xy
    fit, shifted = lsq.fit_line(x, y), lsq.fit_line(x + across, y + up)
    assert shifted.slope == pytest.approx(fit.slope, rel=1e-12, abs=1e-12)
    assert shifted.sse == pytest.approx(fit.sse, rel=1e-10, abs=1e-20)
    assert shifted.intercept == pytest.approx(fit(-across) + up, abs=1e-2 * (1 + abs(fit.slope)))


@seeded
@given(points, st.integers(-450, 450), st.integers(-450, 450))
def test_rescaling_changes_only_the_units(xy, x_power, y_power):
    (x, y), x_unit, y_unit = xy, 2.0**x_power, 2.0**y_power
    for fit_by in (lsq.fit_line, lsq.fit_through_origin):
        fit, scaled = fit_by(x, y), fit_by(x * x_unit, y * y_unit)
        assume(fit.sse > 1e-9)
        assert scaled.slope == fit.slope * y_unit / x_unit
        assert scaled.intercept == fit.intercept * y_unit
        assert scaled.slope_stderr == fit.slope_stderr * y_unit / x_unit
        assert scaled.sse == fit.sse * y_unit**2
        assert scaled.r_squared == fit.r_squared


@seeded
@given(points)
def test_projection(xy):
    x, y = fractions(xy)
    coefficient = y @ x / (x @ x)
    assert lsq.projection_coefficient(xy[1], xy[0]) == float(coefficient)
    assert lsq.project(xy[1], xy[0]) == pytest.approx((coefficient * x).astype(float), rel=1e-15)


@pytest.mark.parametrize("noise", [1, 1e-3, 0])
def test_fit_line_makes_no_copy_of_long_vectors(noise):
    x, e = np.random.default_rng(0).normal(size=(2, 10**6))
    y = 3 + 2 * x + noise * e
    tracemalloc.start()
    fit = lsq.fit_line(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.1 * (x.nbytes + y.nbytes)
    assert fit.residual_sd == pytest.approx(noise, rel=0.01, abs=1e-14)


def assert_digits(found, exact, digits):
    assert found == pytest.approx(exact, rel=10.0**-digits, abs=0)


@pytest.mark.parametrize("noise", [0, 1e-3, 1e3, 1e7])
@pytest.mark.parametrize(("start", "degree"), [(0, 6), (3, 8), (100, 4), (-40, 7)])
def test_ill_conditioned_polynomials_keep_every_digit(start, degree, noise):
    """Large residuals test the correction of e, and small ones that of the coefficients."""
    x = start + np.arange(24) / 2
    X = np.vander(x, degree + 1, increasing=True)
    y = X.sum(axis=1) / 3 + noise * np.random.default_rng(degree).normal(size=len(x))
    coefficients, _, sse = exact_fit(list(X.T), y)
    fit = lsq.fit_multiple(X[:, 1:], y)
    assert_digits(fit.coefficients, coefficients, 14)
    assert_digits(fit.sse, sse, 10)


@pytest.mark.parametrize("seed", range(8))
def test_a_calibration_line_keeps_every_digit_of_its_small_intercept(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 1000, 30).round(1)
    y = (0.4 + 1.002 * x + rng.normal(0, 0.3, 30)).round(1)
    fit = lsq.fit_line(x, y)
    assert_digits([fit.intercept, fit.slope], exact_fit([np.ones(30), x], y)[0], 14)


@pytest.mark.parametrize("seed", range(60))
def test_fit_line_on_long_nasty_data(seed):
    """Here the intercept may carry the rounding error of ȳ."""
    x, y = nasty_line(np.random.default_rng(seed), 600)
    (intercept, slope), stderrs, sse = exact_fit([np.ones(len(x)), x], y)
    fit = lsq.fit_line(x, y)
    assert fit.slope == pytest.approx(slope, rel=1e-12, abs=1e-12 * stderrs[1])
    assert fit.intercept == pytest.approx(
        intercept, rel=1e-12, abs=1e-14 * abs(y).max() + 1e-12 * stderrs[0]
    )
    assert fit.sse == pytest.approx(sse, rel=1e-10, abs=1e-50)


@pytest.mark.parametrize("noise", [1, 0.1, 1e-4])
def test_fit_multiple_on_long_data_whose_intercept_is_lost_in_the_noise(noise):
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (600, 2))
    y = X @ [0.7, 2] + rng.normal(0, noise, 600)
    (intercept, *slopes), _, sse = exact_fit([np.ones(600), *X.T], y)
    fit = lsq.fit_multiple(X, y)
    assert fit.coefficients[0] == pytest.approx(intercept, rel=0, abs=1e-14 * y.max())
    assert_digits(fit.coefficients[1:], slopes, 12)
    assert_digits(fit.sse, sse, 10)


def test_three_points_in_line_by_chance_mislead_nothing():
    x, y = np.arange(601.0), np.random.default_rng(0).normal(size=601)
    x[[0, -1]], y[[0, 300, -1]] = (299, 301), (-1e3, 0, 1e3)
    x[1:-1] = 300 + np.linspace(-0.9, 0.9, 599)
    assert_exact(lsq.fit_line(x, y), [np.ones(601), x], y)


@pytest.mark.parametrize("seed", range(30))
def test_whole_number_weights_act_as_repeated_points(seed):
    rng = np.random.default_rng(seed)
    x, y = nasty_line(rng, 12)
    w = rng.integers(1, 5, 12)
    coefficients, stderrs, sse = exact_fit([np.ones(w.sum()), x.repeat(w)], y.repeat(w))
    fit = lsq.fit_line(x, y, weights=w)
    allowed = 1e-11 * np.maximum(abs(coefficients), stderrs)
    assert (abs([fit.intercept, fit.slope] - coefficients) <= allowed).all()
    assert fit.sse == pytest.approx(sse, rel=1e-10, abs=1e-50)
