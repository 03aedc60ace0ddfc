import numpy as np
import pytest

from lsq_course import DataError, Line, figures


def test_the_floor_leads_to_the_best_line_and_a_mark_for_each_normal_equation():
    figure = figures.drop_onto_the_plane()
    tip, x = figure.handles[0], figure.points.x
    for line, marks in (Line(1, 1), 0), (Line(1, 2), 1), (Line(2, 1), 2):
        place = figure.camera.project(figure.basis @ line(x))
        figure.act(0, "move", 0, tip.ax.transData.transform(place) + 1)
        assert figure.line(x) == pytest.approx(line(x))
        assert len(figure.marks.points) == marks


@pytest.mark.parametrize("points", [([0, 1, 2], [2, 1, 6]), ([-5, 1, 4], [300, -20, 10])])
def test_the_triangle_is_true_to_r_squared(points):
    figure = figures.drop_onto_the_plane(*points, dropped=True)
    mean, foot, tip = figure.face.points[0]
    assert (mean[2], foot[2]) == pytest.approx((0, 0), abs=1e-9)
    assert tip[:2] == pytest.approx(foot[:2])
    cosine = np.linalg.norm(foot - mean) / np.linalg.norm(tip - mean)
    assert cosine**2 == pytest.approx(np.corrcoef(*points)[0, 1] ** 2)
    total, explained, _ = (np.square(np.diff(s.get_xy()[:2].T)).sum() for s in figure.flat.squares)
    assert explained / total == pytest.approx(figure.r_squared)


def test_it_starts_unsolved_and_moving_the_line_picks_it_up_again():
    figure = figures.drop_onto_the_plane()
    assert "R²" not in figure.readout and len(figure.marks.points) == 0
    figure.dropped = True
    assert "Syy 14.0 = explained 8.00 + left over 6.00. R² = cos² 41° = 0.57" in figure.readout
    figure.act(2, "move", 0, (0, 0))
    assert not figure.dropped


@pytest.mark.parametrize(
    ("y", "words"),
    [([3, 3, 3], "no triangle"), ([1, 2, 3], "0° = 1.00"), ([1, 4, 1], "90° = 0.00")],
)
def test_flat_triangles(y, words):
    assert words in figures.drop_onto_the_plane([0, 1, 2], y, dropped=True).readout


@pytest.mark.parametrize(("x", "words"), [([1, 1, 1], "no plane"), ([1, 2], "three points")])
def test_points_that_make_no_picture_are_refused(x, words):
    with pytest.raises(DataError, match=words):
        figures.drop_onto_the_plane(x, x)
