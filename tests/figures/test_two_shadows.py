import pytest

from lsq_course import figures


def test_the_projections_reach_y_only_at_a_right_angle_or_after_the_swap():
    figure = figures.two_shadows()
    assert figure.total[0] > 6
    figure.swapped = True
    assert figure.total == pytest.approx([3, 2.4])
    figure.swapped, figure.second = False, (0, -1)
    assert "At 90°" in figure.readout
    assert "land exactly" in figure.readout
    figure.swapped, figure.second = True, (3, 0)
    assert "redundant" in figure.notice
