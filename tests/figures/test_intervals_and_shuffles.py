import numpy as np
import pytest

import lsq_course as lsq
from lsq_course import figures


@pytest.mark.parametrize("n", [4, 12])
def test_students_multiplier_catches_the_truth_19_times_in_20(n):
    figure = figures.catch_the_truth()
    figure.n, figure.reach, figure.samples = n, lsq.t_multiplier(n - 2), 2000
    assert figure.caught.mean() == pytest.approx(0.95, abs=0.015)
    figure.reach = 1
    assert figure.caught.mean() < 0.7


def test_every_interval_is_drawn_whole_and_reset_brings_the_first_axis_back():
    figure = figures.catch_the_truth()
    for figure.n, figure.reach, figure.samples in (4, 4.3, 50), (4, 5.5, 2000), (12, 5.5, 50):
        low, high = figure.fig.axes[0].get_ylim()
        ends = np.concatenate([bars.artist.get_ydata() for bars in figure.bars])
        assert low <= np.nanmin(ends) < -0.04 and 0.2 < np.nanmax(ends) <= high
    figure.reset()
    assert figure.fig.axes[0].get_ylim() == pytest.approx((-0.04, 0.2))


def test_shuffles_beat_the_real_slope_about_as_often_as_the_p_value_says():
    x, y = np.random.default_rng(3).normal(size=(2, 40))
    figure = figures.shuffle_the_points(x, y)
    figure.samples = 2000
    steep = (abs(figure.slopes) >= abs(figure.fit.slope)).sum()
    assert steep / 2000 == pytest.approx(figure.fit.p_value, abs=0.04)
    assert f"{steep:,} of 2,000" in figure.readout
