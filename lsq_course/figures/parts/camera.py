"""Three dimensions on ordinary axes: an orthographic camera that the reader can turn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from lsq_course.figures.live import Handle, LiveFigure
from lsq_course.figures.parts.labels import label
from lsq_course.figures.parts.spacing import Spacer
from lsq_course.figures.style import GUIDE
from lsq_course.maths import Vector

DEGREES_PER_UNIT = 60  # of dragging, where the scene's box is 2 units wide


class Viewpoint(NamedTuple):
    """In degrees. At (0, 0) the first axis points right, the second away and the third up."""

    azimuth: float = 30.0
    elevation: float = 20.0


@dataclass
class Shape:
    """An artist in the scene. Set `points`, whose last axis is (x, y, z), and it follows."""

    artist: Any
    points: ArrayLike
    draw: Callable[[Vector], object]


class Camera:
    """Shows the box `limits` from the figure's `view` state. Equal ranges keep angles true."""

    figure: Any  # its class declares the state

    def __init__(self, figure: LiveFigure, ax: Axes, limits: ArrayLike, zoom: float = 1) -> None:
        self.figure, self.ax = figure, ax
        self.limits = np.asarray(limits, dtype=float)
        self.shapes: list[Shape] = []
        self._spacer = Spacer(ax)
        reach = np.sqrt(3) / zoom  # at zoom 1 the box's corners always fit
        self._barb = 0.06 * reach
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        ax.set_axis_off()
        turner = Handle(ax, "3-D view", self._grip, self._turn, colour=GUIDE, kind="turn")
        figure.handles.append(turner)
        figure.after_update.append(self._draw)

    def project(self, points: ArrayLike) -> Vector:
        """Where points fall on the axes, as (across, up) in the last axis."""
        return self._seen(points)[..., :2]

    def line(self, points: ArrayLike = (), **style: Any) -> Shape:
        """A curve through (n, 3) points, or k curves from (k, n, 3). A marker makes dots."""
        (artist,) = self.ax.plot([], [], animated=True, clip_on=False, **style)

        def draw(seen: Vector) -> None:
            pen_up = np.full((*seen.shape[:-2], 1, 3), np.nan)
            artist.set_data(*np.concatenate([seen, pen_up], axis=-2).reshape(-1, 3).T[:2])

        return self._add(artist, points, draw)

    def arrow(self, points: ArrayLike = (), **style: Any) -> Shape:
        """An arrow from the first of two points to the second."""
        (artist,) = self.ax.plot([], [], animated=True, clip_on=False, **style)

        def draw(seen: Vector) -> None:
            tail, tip = seen[:, 0] + 1j * seen[:, 1]
            back = (tail - tip) * self._barb / max(abs(tail - tip), 2 * self._barb)
            barbs = tip + back * np.exp([0.4j, -0.4j])
            stroke = np.array([tail, tip, barbs[0], tip, barbs[1]])
            artist.set_data(stroke.real, stroke.imag)

        return self._add(artist, points, draw)

    def faces(
        self, points: ArrayLike = (), colours: ArrayLike | None = None, **style: Any
    ) -> Shape:
        """Flat faces from (k, corners, 3), far ones first; `colours` has an RGBA row for each."""
        artist = PolyCollection([], animated=True, clip_on=False, **style)
        self.ax.add_collection(artist, autolim=False)

        def draw(seen: Vector) -> None:
            order = seen[..., 2].mean(axis=1).argsort()
            artist.set_verts(seen[order, :, :2])  # type: ignore[arg-type]
            if colours is not None:
                artist.set_facecolor(np.asarray(colours)[order])

        return self._add(artist, points, draw)

    def text(
        self, point: ArrayLike, words: str, offset: tuple[float, float] = (0, 0), **style: Any
    ) -> Shape:
        """Words `offset` points from a point. They step aside from strokes and from each other."""
        artist = label(self.ax, words, **{"ha": "center", "va": "center", "zorder": 6, **style})
        return self._add(artist, point, lambda seen: self._spacer.ask(artist, seen[:2], offset))

    def frame(self, names: Sequence[str], ticks: bool = False) -> None:
        """The box's floor and one upright, named for the three axes, and numbered if asked."""
        (x0, x1), (y0, y1), (z0, z1) = self.limits
        marks = [
            _round_values(*ends) if ticks else np.linspace(ends[0], ends[1], 5)
            for ends in self.limits
        ]
        floor = [[(x, y0, z0), (x, y1, z0)] for x in marks[0]]
        floor += [[(x0, y, z0), (x1, y, z0)] for y in marks[1]]
        self.line(floor, color=GUIDE, linewidth=0.5, alpha=0.4, zorder=0)
        near_left, near_right = (x0, y0, z0), (x1, y0, z0)
        for ends in (near_left, near_right), (near_right, (x1, y1, z0)), (near_left, (x0, y0, z1)):
            self.arrow(ends, color=GUIDE, linewidth=1, zorder=0)
        out = 1.55 if ticks else 1.35
        spots = [(0, -out, -1.1), (out, 0, -1.1), (-1, -1, 1.15)]
        for spot, name in zip(spots, names, strict=True):
            self.text(self._centre + self._half * spot, name, color=GUIDE, size=9)
        if ticks:
            self._ticks(marks[0], 0, near_left, (0, -1, 0))
            self._ticks(marks[1], 1, near_right, (1, 0, 0))
            self._ticks(marks[2], 2, near_left, (-1, 0, 0))

    def _ticks(self, values: Vector, axis: int, corner: ArrayLike, outwards: ArrayLike) -> None:
        """Number the edge that runs from this corner, apart from its two ends."""
        low, high = self.limits[axis]
        values = values[(low < values) & (values < high)]
        places = np.tile(corner, (len(values), 1))
        places[:, axis] = values
        step = self._half * np.asarray(outwards)
        self.line(np.stack([places, places + 0.05 * step], axis=1), color=GUIDE, linewidth=1)
        for place, value in zip(places + 0.17 * step, values, strict=True):
            self.text(place, f"{value:g}".replace("-", "−"), color=GUIDE, size=8)

    @property
    def _centre(self) -> Vector:
        return np.asarray(self.limits.mean(axis=1))

    @property
    def _half(self) -> Vector:
        return np.asarray(np.ptp(self.limits, axis=1) / 2)

    def _seen(self, points: ArrayLike) -> Vector:
        """(across, up, towards the reader) for each point."""
        turn, tilt = np.radians(self.figure.view)
        across = (np.cos(turn), np.sin(turn), 0)
        towards = (np.sin(turn) * np.cos(tilt), -np.cos(turn) * np.cos(tilt), np.sin(tilt))
        up = (-np.sin(turn) * np.sin(tilt), np.cos(turn) * np.sin(tilt), np.cos(tilt))
        in_box = (np.asarray(points, dtype=float) - self._centre) / self._half
        return np.asarray(in_box @ np.transpose([across, up, towards]))

    def _add(self, artist: Artist, points: ArrayLike, draw: Callable[[Vector], object]) -> Shape:
        artist.set_in_layout(False)
        self.shapes.append(Shape(artist, points, draw))
        return self.shapes[-1]

    def _draw(self) -> None:
        strokes = []
        for shape in self.shapes:
            shape.artist.set_visible(np.size(shape.points) > 0)
            if shape.artist.get_visible():
                shape.draw(seen := self._seen(shape.points))
                if seen.shape == (2, 3):
                    strokes.append(seen[:, :2])
        self._spacer.place(np.reshape(strokes, (-1, 2, 2)))

    def _grip(self) -> tuple[float, float]:
        azimuth, elevation = self.figure.view
        return -azimuth / DEGREES_PER_UNIT, -elevation / DEGREES_PER_UNIT

    def _turn(self, across: float, up: float) -> None:
        elevation = min(max(-DEGREES_PER_UNIT * up, -90), 90)
        self.figure.view = Viewpoint(-DEGREES_PER_UNIT * across, elevation)


def _round_values(low: float, high: float) -> Vector:
    values = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
    return values[(low <= values) & (values <= high)]


def quads(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Vector:
    """The faces of a surface given on a mesh grid, for `Camera.faces`."""
    grid = np.stack([x, y, z], axis=-1)
    corners = [grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]]
    return np.stack(corners, axis=2).reshape(-1, 4, 3)
