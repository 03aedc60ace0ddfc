import numpy as np
import pytest

from lsq_course import DataError, figures
from lsq_course.figures.gallery.correlation_by_eye import ROUNDS
from lsq_course.figures.parts.clouds import SHAPES


def r_of(x, y):
    return np.corrcoef(x, y)[0, 1]


def drag_to(figure, r):
    figure.act(0, "move", 0, figure.handles[0].ax.transData.transform((r, 0)))


def test_every_shape_has_exactly_the_r_that_is_set_even_after_a_straight_line():
    figure = figures.correlation_by_eye()
    for figure.shape in SHAPES:
        for r in 1, 0, -1, -0.35:
            drag_to(figure, r)
            assert figure.r == r == pytest.approx(r_of(*figure.points), abs=1e-12)


def test_the_curve_with_no_correlation_is_a_parabola():
    x, y = figures.correlation_by_eye(0, "a curve").points
    assert np.polyval(np.polyfit(x, y, 2), x) == pytest.approx(y)


def test_the_morals_are_true_of_their_clouds():
    x, y = figures.correlation_by_eye(0.75, "one far point").points
    assert abs(r_of(x[:-1], y[:-1])) < 0.25
    x, y = figures.correlation_by_eye(0.7, "two groups").points
    assert r_of(x[:20], y[:20]) < -0.5 and r_of(x[20:], y[20:]) < -0.5


def test_r_follows_a_dragged_point():
    figure = figures.correlation_by_eye(0.9)
    figure.act(1, "move", 0, figure.handles[1].ax.transData.transform((-1.1, 1.1)))
    assert figure.r == pytest.approx(r_of(*figure.points)) and figure.r < 0.8


def test_a_guess_is_made_before_the_truth_shows_and_cannot_be_changed_after():
    figure = figures.correlation_by_eye(guessing=True)
    for _ in range(len(ROUNDS) + 2):
        assert "True r. ?" in figure.readout
        shown = r_of(*figure.plain.get_data())
        drag_to(figure, 0.25)
        figure.check_or_go_on()
        drag_to(figure, shown)
        assert figure.guesses[-1] == (0.25, pytest.approx(shown, abs=1e-12))
        assert figure.guess == 0.25
        figure.check_or_go_on()


@pytest.mark.parametrize("arguments", [(1.2,), (0.5, "a square")])
def test_an_impossible_cloud_is_refused(arguments):
    with pytest.raises(DataError):
        figures.correlation_by_eye(*arguments)
