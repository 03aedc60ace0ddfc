import pytest

import lsq_course as lsq
from lsq_course import figures

x, y = lsq.load("potatoes").xy("nitrogen", "yield")


def test_the_map_moves_the_line_and_the_line_moves_the_map():
    figure = figures.sse_map(x, y)
    _, right_end, _, marker = figure.handles
    figure.act(3, "move", 0, marker.ax.transData.transform((0.1, 0.5)))
    assert (figure.line.slope, figure.line.intercept) == pytest.approx((0.1, 0.5))
    assert "SSE = 2.41" in figure.readout

    end = right_end.at()[0]
    figure.act(1, "move", 0, right_end.ax.transData.transform((end, 2.0)))
    slope, intercept = marker.at()
    assert slope * end + intercept == pytest.approx(2.0)


def test_a_line_beyond_the_map_is_said_to_be():
    assert "off the map" not in figures.sse_map(x, y).readout
    assert "off the map" in figures.sse_map(x, y, lsq.Line(-0.1, 4)).readout
