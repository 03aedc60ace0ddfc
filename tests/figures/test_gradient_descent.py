import numpy as np
import pytest

import lsq_course as lsq
from lsq_course import figures

x, y = lsq.load("potatoes").xy("nitrogen", "yield")

standard_x = (x - x.mean()) / x.std()


def test_on_standardised_x_a_step_of_one_half_lands_on_the_bottom():
    figure, fit = figures.gradient_descent(standard_x, y), lsq.fit_line(standard_x, y)
    figure.step_size, figure.steps = 0.5, 1
    assert figure.walk[-1] == pytest.approx([fit.slope, fit.intercept])


@pytest.mark.parametrize(
    ("across", "safe", "unsafe"), [(x, 0.0029, 0.0031), (standard_x, 0.99, 1.01)]
)
def test_the_walk_climbs_past_the_limits_that_the_lesson_quotes(across, safe, unsafe):
    figure = figures.gradient_descent(across, y)
    figure.step_size, figure.steps = safe, 30
    assert "climbing" not in figure.readout
    figure.step_size = unsafe
    assert "climbing" in figure.readout


def test_no_step_size_on_the_slider_gets_near_in_thirty_steps_on_raw_x():
    figure = figures.gradient_descent(x, y)
    figure.steps, slider = 30, figure.controls()[0]
    for figure.step_size in np.linspace(slider.low, slider.high, 40):
        assert lsq.sse(x, y, lsq.Line(*figure.walk[-1])) > 3 * lsq.fit_line(x, y).sse


def test_a_runaway_walk_is_cut_short_before_it_overflows():
    figure = figures.gradient_descent(x, y)
    figure.step_size, figure.steps = 1e9, 30
    assert len(figure.walk) == 2


@pytest.mark.parametrize(
    ("state", "value"), [("step_size", 0), ("step_size", np.nan), ("steps", 31), ("steps", 1.5)]
)
def test_impossible_settings_are_refused(state, value):
    with pytest.raises(lsq.DataError):
        setattr(figures.gradient_descent(x, y), state, value)


def gradient(x, y, slope, intercept):
    e = y - slope * x - intercept
    return -2 * (x @ e), -2 * e.sum()


@pytest.mark.parametrize(
    ("own", "words"),
    [
        (gradient, "Your gradient takes the true steps"),
        (lambda *line: gradient(*line)[::-1], "where the true gradient leads"),
        (lambda *line: -np.array(gradient(*line)), "and climbing"),
        (lambda *line: (1e300, 0), "and climbing"),
        (lambda *line: 1.0, "needs 2"),
        (..., "Finish it"),
    ],
)
def test_the_readers_gradient_drives_the_walk(own, words):
    figure = figures.gradient_descent((x - x.mean()) / x.std(), y, gradient=own)
    assert words in figure.readout + figure.notice
