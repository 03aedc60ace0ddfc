import numpy as np
import pytest

import lsq_course as lsq
from lsq_course import figures

x, y = lsq.load("potatoes").xy("nitrogen", "yield")


@pytest.mark.parametrize(("track", "weights"), [("Σe = 0", np.ones(12)), ("Σxe = 0", x)])
def test_a_track_keeps_its_own_sum_at_zero_without_giving_the_best_line(track, weights):
    figure = figures.zero_tracks(x, y)
    figure.track = track
    figure.line = lsq.Line(0.17, -0.5)
    assert weights @ lsq.residuals(x, y, figure.line) == pytest.approx(0, abs=1e-10)
    assert lsq.sse(x, y, figure.line) > 3 * lsq.fit_line(x, y).sse


def test_with_equal_x_every_line_on_the_track_ties():
    figure = figures.zero_tracks([15] * 4, [1.6, 2.0, 2.3, 2.9])
    figure.track = "Σe = 0"
    for slope in -0.05, 0.08:
        figure.line = lsq.Line(slope, 0)
        assert figure.readout.endswith("SSE = 0.900. Σe = 0, Σxe = 0.")


def test_an_unknown_track_is_refused():
    with pytest.raises(lsq.DataError, match="Choose from"):
        figures.zero_tracks(x, y).track = "left"


@pytest.mark.parametrize("track", ["Σe = 0", "Σxe = 0"])
@pytest.mark.parametrize("way", [(60, 0), (0, 60)])
def test_the_marker_follows_a_drag_either_way_along_a_track(track, way):
    figure = figures.zero_tracks(x, y, lsq.fit_line(x, y))
    figure.track = track
    marker = figure.handles[-1]
    start = marker.pixels()[0]
    figure.act(-1, "move", 0, start + way)
    assert (marker.pixels()[0] - start) @ way > 0.2 * 60**2
