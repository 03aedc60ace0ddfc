"""What every figure in the gallery must do. A new module there is tested without being listed."""

import inspect
import io
import json
from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.lines import Line2D
from matplotlib.text import Text
from PIL import Image

from lsq_course import DataError, figures
from lsq_course.figures import parts, reruns
from lsq_course.figures.live import Button, Choice, LiveFigure, Slider
from lsq_course.figures.live.recorder import Recorder
from tools.examples import example, takes_any_points

NAMES = figures.names()
LIVE = [name for name in NAMES if issubclass(getattr(figures, name), LiveFigure)]
GENERAL = list(filter(takes_any_points, NAMES))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
AWKWARD_LABEL = r"<b>cost_$ per $\unit"

_noise = np.random.default_rng(0).normal(size=(2, 3000))
USABLE = {
    "other units": (1.7e9 + 3600 * _noise[0, :9], 1e-6 * (_noise[1, :9] - _noise[0, :9])),
    "a crowd": (_noise[0], _noise[0] + _noise[1]),
}
DEGENERATE = {
    "one point": ([2.0], [3.0]),
    "equal x": ([0.1, 0.1, 0.1], [1.0, 2.0, 4.0]),
    "equal y": ([1.0, 2.0, 4.0], [0.1, 0.1, 0.1]),
}


def picture(figure):
    """The moving layers, after checking that the page could paint them."""
    layers = list(figure.layers().values())
    json.dumps([layer.operations for layer in layers], allow_nan=False)
    json.dumps([handle.describe() for handle in figure.handles], allow_nan=False)
    assert figure.readout or figure.notice
    for artist in figure.moving_artists():
        if isinstance(artist, Text):
            assert not {"nan", "inf"} & set(artist.get_text().replace("−", "").split())
        elif hasattr(artist, "get_path"):  # NaN is allowed: it lifts the pen
            assert not np.isinf(artist.get_path().vertices).any()
        if artist.get_gid() == "squares":
            corners = artist.get_transform().transform(artist.get_path().vertices).reshape(-1, 5, 2)
            width, height = np.ptp(corners, axis=1).T
            np.testing.assert_allclose(width, height, rtol=1e-6, atol=0.01)
    assert_all_are_seen_or_marked(figure)
    return layers


def assert_all_are_seen_or_marked(figure):
    """Each dot and grip is on its axes, or has the tip of an arrowhead at the nearest edge."""
    operations, numbers = figure.layers()[figure.arrowheads]
    spans = [np.frombuffer(numbers, "<f4")[slice(*one["vertices"])] for one in operations]
    corners = np.concatenate([[], *spans]).reshape(-1, 2)
    wanted = [
        (h.ax, np.reshape(h.at(), (1, 2)), h.ax.transData)
        for h in figure.handles
        if h.kind == "grip"
    ]
    wanted += [
        (line.axes, line.get_xydata(), line.get_transform())
        for line in figure.moving_artists()
        if isinstance(line, Line2D) and line.get_marker() != "None" and line.get_clip_on()
    ]
    for ax, places, transform in wanted:
        pixels = transform.transform(places)
        edge = pixels.clip(ax.bbox.min, ax.bbox.max)
        for place in edge[abs(edge - pixels).max(axis=1) > 2][:5]:
            assert abs(corners - place).max(axis=1).min(initial=9) < 0.1


def settings(control):
    if isinstance(control, Slider):
        middle = control.low + (control.high - control.low) / 2
        return [control.low, middle, control.high]
    return control.options if isinstance(control, Choice) else [True, False]


def use_control(figure, control):
    """Take a control through its range, yielding at each setting."""
    if isinstance(control, Button):
        for _ in range(3):
            with figure.changing():
                control.action()
            yield
    else:
        widget = control.widget(getattr(figure, control.state))
        for widget.value in settings(control):
            setattr(figure, control.state, widget.value)
            yield


def use_handle(figure, index, shares=(0, 0.43, 1)):
    """Take a handle to the corners, sides and middle of its axes, yielding at each."""
    for share in product(shares, repeat=2):
        handle = figure.handles[index]
        chosen = int(share[0] * (len(handle.pixels()) - 1))
        figure.act(index, "move", chosen, handle.ax.transAxes.transform(share))
        yield


@pytest.fixture
def in_a_cell(monkeypatch):
    """Make a figure's example as if by a new run of one notebook cell."""

    def run(name):
        this_run = object()
        monkeypatch.setattr(reruns, "running_cell", lambda: ("cell", this_run))
        return example(name)

    return run


@pytest.mark.parametrize("name", NAMES)
def test_is_one_output_with_a_small_described_picture(name):
    figure = example(name)
    data, metadata = figure._repr_mimebundle_()
    assert set(data) == {"image/png", "text/plain", WIDGET_VIEW}
    assert data["text/plain"] == f"<Figure: {type(figure).__name__}>"
    assert len(metadata["image/png"]["alt"]) > 40
    assert len(data["image/png"]) < 120_000
    assert len(Image.open(io.BytesIO(data["image/png"])).getcolors()) > 10


@pytest.mark.parametrize("name", LIVE)
def test_holds_over_every_range_comes_back_as_it_was_left_and_resets(name, in_a_cell):
    figure = in_a_cell(name)
    start = picture(figure)
    assert not figure.touched
    assert figure.handles or figure.controls()
    for index in range(len(figure.handles)):
        pictures = [picture(figure) for _ in use_handle(figure, index)]
        assert any(other != pictures[0] for other in pictures), figure.handles[index].name
    for control in figure.controls():
        for _ in use_control(figure, control):
            picture(figure)
            for index in range(len(figure.handles)):
                for _ in use_handle(figure, index, shares=(0.1, 0.8)):
                    picture(figure)
    assert figure.touched

    left = picture(figure)
    figure.memory.keep()
    tomorrow = in_a_cell(name)
    assert tomorrow.touched
    assert (tomorrow.readout, picture(tomorrow)) == (figure.readout, left)

    figure.reset()
    assert not figure.touched
    if all(getattr(type(figure), state).resets for state in figure.states()):
        assert picture(figure) == start


@pytest.mark.parametrize("name", [name for name in LIVE if hasattr(getattr(figures, name), "view")])
def test_no_labels_collide_however_a_scene_is_turned(name):
    figure = example(name)
    for view in product(range(0, 360, 30), (-90, -30, 0, 20, 60, 90)):
        figure.view = parts.Viewpoint(*view)
        (scene,) = {handle.ax for handle in figure.handles if handle.kind == "turn"}
        labels = [text for text in scene.texts if text.get_visible() and text.get_text()]
        boxes = {text: text.get_window_extent(Recorder()) for text in labels}
        for one, other in combinations(labels, 2):
            assert not boxes[one].overlaps(boxes[other]), (view, one, other)
        assert all(scene.bbox.containsx(x) for box in boxes.values() for x in box.intervalx)


@pytest.mark.parametrize("name", LIVE)
def test_points_can_be_lined_up_removed_and_added(name):
    figure = example(name)
    for index, handle in enumerate(figure.handles):
        if handle.kind == "points":
            for chosen in range(min(len(handle.pixels()), 50)):
                figure.act(index, "move", chosen, handle.ax.bbox.min)
            picture(figure)
        if handle.remove:
            for _ in range(len(handle.pixels())):
                figure.act(index, "remove", 0, (0, 0))
                picture(figure)
            left = len(figure.handles[index].pixels())
            figure.act(index, "add", left, handle.ax.bbox.max)
            assert len(figure.handles[index].pixels()) == left + 1
    picture(figure)


@pytest.mark.parametrize("kind", [*USABLE, *DEGENERATE])
@pytest.mark.parametrize("name", GENERAL)
def test_takes_any_points_and_labels(name, kind):
    make = getattr(figures, name)
    labels = {"x_label", "y_label"} & set(inspect.signature(make).parameters)
    try:
        figure = make(*(USABLE | DEGENERATE)[kind], **dict.fromkeys(labels, AWKWARD_LABEL))
    except DataError:
        assert kind in DEGENERATE
        return
    for text in figure.fig.findobj(Text):
        assert not (AWKWARD_LABEL in text.get_text() and text.get_parse_math())
    if name in LIVE:
        picture(figure)
        for index in range(len(figure.handles)):
            for _ in use_handle(figure, index, shares=(0.2, 0.9)):
                picture(figure)
