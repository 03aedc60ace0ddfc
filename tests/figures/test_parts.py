"""The shared parts give the right numbers and words."""

import math

import numpy as np
import pytest

from lsq_course import Line, figures
from lsq_course.figures import parts
from lsq_course.figures.live import LiveFigure, Notice, State


class Scene(LiveFigure):
    view = State[parts.Viewpoint]()

    def __init__(self):
        self.view = parts.Viewpoint(0, 0)
        super().__init__("A cube.")

    def build(self, fig):
        self.camera = parts.Camera(self, fig.subplots(), [(-1, 1)] * 3)
        near, far = ([(0, depth, 0), (1, depth, 0), (depth, depth, 1)] for depth in (-1, 1))
        self.faces = self.camera.faces([near, far], colours=[(1, 0, 0, 1), (0, 0, 1, 1)])

    def update(self):
        return "A cube."


def test_the_camera_starts_with_x_across_and_z_up_and_keeps_lengths():
    scene = Scene()
    np.testing.assert_allclose(scene.camera.project(np.eye(3)), [(1, 0), (0, 0), (0, 1)])
    scene.view = parts.Viewpoint(37, 61)
    seen = scene.camera.project(np.eye(3))
    np.testing.assert_allclose(seen.T @ seen, np.eye(2), atol=1e-12)


def test_the_camera_follows_new_limits():
    camera = Scene().camera
    camera.limits = np.array([(0.0, 4.0)] * 3)
    np.testing.assert_allclose(camera.project((4, 2, 2)), (1, 0), atol=1e-12)


def test_the_near_side_follows_a_drag_and_is_painted_last():
    scene = Scene()
    assert scene.faces.artist.get_facecolor()[-1].tolist() == [1, 0, 0, 1]
    scene.act(0, "move", 0, scene.handles[0].pixels()[0] + (40, 40))
    assert (scene.camera.project((0, -1, 0)) > 0).all()
    scene.view = parts.Viewpoint(180, 0)
    assert scene.faces.artist.get_facecolor()[-1].tolist() == [0, 0, 1, 1]


def test_each_square_stands_on_its_residual():
    x, y = np.array([0.0, 1000, 3000]), np.array([0.3, 0.1, 0.2])
    figure = figures.drag_a_line(x, y, Line(0, 0.25))
    corners = figure.squares.artist.get_path().vertices.reshape(-1, 5, 2)
    np.testing.assert_allclose(np.ptp(corners[..., 1], axis=1), [0.05, 0.15, 0.05])
    assert all(at in square[:, 0] for at, square in zip(x, corners, strict=True))


@pytest.mark.parametrize(
    "value, text",
    [
        (0, "0"),
        (-2.5, "−2.50"),
        (0.07834, "0.0783"),
        (9.9996, "10.0"),
        (123456.7, "123,457"),
        (-3e-12, "−3.00e−12"),
        (math.nan, "undefined"),
    ],
)
def test_numbers(value, text):
    assert parts.number(value) == text


@pytest.mark.parametrize(
    "function, words",
    [
        (..., "Finish it"),
        (lambda e: ..., "Finish it"),
        (lambda e: np.sum(... * e), "Finish it"),
        (lambda e: None, "returns nothing"),
        (lambda e: 1 / 0, "ZeroDivisionError"),
        (lambda e: e, "needs 1"),
        (lambda e: "big", "Your function's result"),
        (lambda e: np.log(e).sum(), "NaN"),
    ],
)
def test_a_readers_function_that_fails_gets_a_notice(function, words):
    with pytest.raises(Notice, match=words):
        parts.call_reader(function, np.array([1.0, -2.0]))


def test_a_readers_function_cannot_change_the_data():
    def loss(e):
        e **= 2
        return e.sum()

    e = np.array([1.0, -2.0])
    assert parts.call_reader(loss, e) == 5
    assert e.tolist() == [1, -2]
