"""State, messages and recording, without a browser."""

import io

import matplotlib
import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from PIL import Image

from lsq_course import DataError, Line, figures, fit_line, sse
from lsq_course.figures import parts
from lsq_course.figures.live.recorder import Recorder
from lsq_course.figures.sketch import line_on_data
from lsq_course.figures.still import StillFigure

X, Y = [1.0, 2.0, 4.0, 7.0], [2.0, 5.0, 3.0, 8.0]


def shown(figure):
    """Show a figure, and return its view and the list of the frames that it sends."""
    figure._repr_mimebundle_()
    view, frames = figure.views[-1], []
    view.wire.send = lambda frame, buffers: frames.append((frame, buffers))
    view._receive(None, {"action": "hello", "id": "0"}, [])
    return view, frames


def colours(png):
    return {colour for _, colour in Image.open(io.BytesIO(png)).convert("RGB").getcolors()}


def test_setting_the_line_touches_the_figure_and_the_best_score_is_kept():
    figure = figures.drag_a_line(X, Y)
    assert not figure.touched
    figure.line = fit_line(X, Y)
    figure.line = Line(0, 0)
    assert figure.touched
    assert figure.best_score == pytest.approx(fit_line(X, Y).sse)
    figure.reset()
    assert figure.best_score == pytest.approx(fit_line(X, Y).sse)
    figure.points = X, [0, 9, 0, 9]  # scores on other points do not count
    assert figure.best_score == sse(X, [0, 9, 0, 9], Line(0, 4.5))


@pytest.mark.parametrize(
    "state, value",
    [("line", (1, 2)), ("points", ([1, 2], [1])), ("points", ([], [])), ("points", 3)],
)
def test_a_bad_value_is_refused_and_changes_nothing(state, value):
    figure = figures.drag_a_line(X, Y)
    before = figure.png()
    with pytest.raises(DataError):
        setattr(figure, state, value)
    assert not figure.touched
    assert figure.png() == before


def test_a_value_that_breaks_the_update_is_taken_back():
    figure = figures.candidate_lines(X, Y)
    with pytest.raises(ValueError, match="A, B, C"):
        figure.chosen = "Z"
    assert (figure.chosen, figure.touched) == ("none", False)


def test_points_are_a_private_copy():
    x = np.array(X)
    figure = figures.move_the_points(x, Y)
    x[0] = 99
    assert figure.points.x[0] == 1
    with pytest.raises(ValueError, match="read-only"):
        figure.points.x[0] = 99


def test_only_what_changed_is_sent_again():
    figure = figures.drag_a_line(X, Y)
    _, frames = shown(figure)
    figure.line = Line(1, 1)
    figure.points = [100, 200], [1, 2]
    (first, with_backdrop), (moved, without), (_, redrawn) = frames
    assert not any(isinstance(layer, int) for layer in first["layers"])
    assert {type(layer) for layer in moved["layers"]} == {int, dict}
    assert [len(with_backdrop), len(without), len(redrawn)] == [2, 1, 2]
    assert figure.fig.axes[0].get_xlim() == (90, 210)


def test_a_failing_move_is_still_answered():
    view, frames = shown(figures.drag_a_line(X, Y))
    move = {"action": "move", "handle": 9, "chosen": 0, "pixel": [0, 0], "id": "1"}
    with pytest.raises(IndexError):
        view._receive(None, move, [])
    assert [frame["answers"] for frame, _ in frames] == ["0", "1"]


def test_controls_and_state_follow_each_other():
    figure = figures.drag_a_line(X, Y)
    view, _ = shown(figure)
    reveal, reset = view.row.children
    reveal.value = True
    assert figure.revealed and "The least is" in figure.readout
    reset.click()
    assert (reveal.value, figure.revealed, figure.touched) == (False, False, False)


@pytest.mark.parametrize(
    "points, words", [(([1], [2]), "two points"), (([3, 3], [1, 2]), "same x")]
)
def test_degenerate_points_get_a_notice_that_then_clears(points, words):
    figure = figures.move_the_points(X, Y)
    figure.points = points
    assert words in figure.notice
    figure.points = X, Y
    assert figure.notice == ""


def test_a_line_off_the_axes_comes_back_by_one_handle():
    figure = figures.drag_a_line(X, Y)
    figure.line = Line(0, 1e300)
    assert "off the axes" in figure.notice
    figure.layers()
    figure.act(0, "move", 0, figure.fig.axes[0].transAxes.transform((0, 0.5)))
    assert figure.notice == ""


def test_a_crowd_is_thinned_on_the_page_but_not_in_the_numbers():
    x, y = np.random.default_rng(0).normal(size=(2, 100_000))
    figure = figures.move_the_points(x, y)
    assert sum(len(layer.numbers) for layer in figure.layers().values()) < 200_000
    figure.act(0, "move", 999, figure.fig.axes[0].transData.transform((1, 2)))
    x[-1], y[-1] = 1, 2
    assert parts.equation(fit_line(x, y)) in figure.readout


def test_the_recording_has_matplotlibs_pixels_and_colours():
    ax = Figure((4, 2), dpi=200).add_axes((0, 0, 1, 1), xlim=(0, 8), ylim=(0, 4))
    (line,) = ax.plot([1, 2], [1, 3], color="red", alpha=0.5, linewidth=3.6)
    (operation,), numbers = Recorder().record(line)
    part = {
        name: np.frombuffer(numbers, "<f4")[slice(*operation[name])].tolist()
        for name in ("vertices", "codes", "edges", "widths")
    }
    assert part == {
        "vertices": [100, 100, 200, 300],
        "codes": [Path.MOVETO, Path.LINETO],
        "edges": [1, 0, 0, 0.5],
        "widths": [10],
    }


def test_a_still_figure_draws_shared_parts_on_white_whatever_the_readers_style():
    class Plain(StillFigure):
        def build(self, fig):
            parts.DrawnLine(fig.subplots(), "#ff0000").show(Line(0, 0))

    with matplotlib.rc_context({"figure.facecolor": "black", "axes.facecolor": "black"}):
        found = colours(Plain("A red line.").png())
    assert (255, 255, 255) in found and (0, 0, 0) not in found
    assert any(red > 240 and green < 15 for red, green, _ in found)


def test_a_sketch_is_small_and_shows_the_line_it_is_given():
    one, other = (line_on_data(X, Y, Line(slope, 1), r"$\cost$") for slope in (1, -1))
    assert one != other
    assert Image.open(io.BytesIO(one)).size == (480, 300) and len(one) < 15_000


def test_an_unknown_figure_lists_the_known_ones():
    with pytest.raises(AttributeError, match="drag_a_line"):
        _ = figures.drag_line
