"""The figures of lessons 11 to 13 show the numbers that the lessons derive."""

from itertools import combinations

import numpy as np
import pytest
from scipy import stats

import lsq_course as lsq
from lsq_course import figures
from lsq_course.figures.gallery.squares_against_distances import least_distances
from tools.examples import example

AGE, GAG = (values[5::26] for values in lsq.load("gag").xy("age", "gag"))


def test_a_wild_reading_moves_the_mean_and_not_the_median():
    figure = figures.best_single_number([28, 24, 37, 32, 26])
    figure.readings = [28, -44, 37, 32, 26]
    assert figure.readout == "Best by squares: 15.8. Best by distances: 28.0."


@pytest.mark.parametrize("n", [2, 5, 8, 13])
def test_no_line_through_two_points_has_smaller_distances(n):
    x, y = np.random.default_rng(n).standard_cauchy((2, n))
    rivals = (lsq.fit_line(x[[i, j]], y[[i, j]]) for i, j in combinations(range(n), 2))
    least = min(abs(y - line(x)).sum() for line in rivals)
    assert abs(y - least_distances(x, y)(x)).sum() == pytest.approx(least, abs=1e-9)


def test_likelihood_is_the_product_of_normal_densities():
    figure = example("bells_on_a_line")
    x, y = figure.points
    now, best = (stats.norm.pdf(y, line(x), 0.8).prod() for line in (figure.line, figure.best))
    assert figure.likelihood == pytest.approx(now / best)


def test_a_very_long_bar_is_as_good_as_no_point():
    figure = example("drag_an_error_bar")
    figure.sigma = [0.6] * 5 + [1e5]
    x, y = figure.points
    assert figure.line.slope == pytest.approx(lsq.fit_line(x[:5], y[:5]).slope)


def test_training_error_falls_to_zero_and_held_out_error_turns():
    training, held_out = np.transpose(example("raise_the_degree").errors)
    assert (np.diff(training) < 0).all()
    assert training[-1] < 1e-5
    assert held_out.argmin() in (3, 4)


def test_the_degrees_are_fitted_again_only_when_a_point_moves():
    figure = example("raise_the_degree")
    curves, errors = figure.curves, figure.errors
    figure.degree, figure.revealed = 7, True
    assert figure.curves is curves
    figure.act(0, "move", 0, figure.ax.transAxes.transform((0.5, 0.5)))
    assert figure.errors[1][0] == pytest.approx(np.sqrt(lsq.fit_line(*figure.points).sse / 12))
    figure.reset()
    assert figure.errors == errors


def test_the_folds_give_the_cross_validated_error():
    misses = np.empty(12)
    for fold in range(4):
        hidden = np.arange(12) % 4 == fold
        misses[hidden] = GAG[hidden] - lsq.fit_line(AGE[~hidden], GAG[~hidden])(AGE[hidden])
    assert figures.folds_take_turns(AGE, GAG).error == pytest.approx(np.sqrt(np.mean(misses**2)))


def test_the_winner_is_the_best_so_far_on_the_choosers_alone():
    figure = figures.keep_the_best([1.1, 0.8, 0.9, 0.5], [1.0, 1.2, 0.7, 1.3])
    figure.tried = 3
    assert figure.readout == "Best of 3: 80% on those who chose it, and 120% on the others."


def test_trimming_fits_only_the_rows_between_the_cuts():
    figure = figures.trim_the_ends([0, 1, 2, 3, 9], [50, 2, 4, 6, 0])
    figure.low, figure.high = 0.5, 4
    assert "2 of 5 left out. Slope 2.00" in figure.readout
