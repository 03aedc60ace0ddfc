"""A live figure's parts: a still backdrop, some moving artists, a small state and an update."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic, Self, TypeVar, overload

from matplotlib.artist import Artist
from matplotlib.text import Text
from numpy.typing import ArrayLike

from lsq_course.figures.live.controls import Control
from lsq_course.figures.live.handle import Handle
from lsq_course.figures.live.memory import Memory
from lsq_course.figures.live.recorder import Layer, Recorder
from lsq_course.figures.live.strays import Arrowheads
from lsq_course.figures.live.view import View
from lsq_course.figures.still import DRAWING, StillFigure, small_png
from lsq_course.figures.style import DATA, course_style
from lsq_course.maths import DataError
from lsq_course.maths._inputs import as_number

T = TypeVar("T")

_NOTICE_BOX = {"boxstyle": "round,pad=0.6", "facecolor": "#fff8dc", "edgecolor": "#b8962e"}


class Notice(Exception):
    """Raise this in `update` to stop there and show the reader a message."""


class State(Generic[T]):
    """An attribute that updates its figure when set, and that Reset restores.

    Replace its value; do not change it in place. `check` converts or refuses a new value.
    With `redraw`, setting it in any way but by a handle builds the backdrop again.
    With `resets=False`, Reset leaves it as it is.
    """

    def __init__(
        self, check: Callable[[Any], T] | None = None, redraw: bool = False, resets: bool = True
    ) -> None:
        self.check, self.redraw, self.resets = check, redraw, resets

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, figure: None, owner: type) -> Self: ...
    @overload
    def __get__(self, figure: "LiveFigure", owner: type) -> T: ...
    def __get__(self, figure: "LiveFigure | None", owner: type) -> Any:
        return self if figure is None else vars(figure)[self.name]

    def __set__(self, figure: "LiveFigure", value: T) -> None:
        value = self.check(value) if self.check else value
        with figure.changing():
            vars(figure)[self.name] = value
            if self.redraw and not figure._dragging:
                figure.redraw()


class NumberState(State[float]):
    """A state that holds one finite number."""

    def __init__(self) -> None:
        super().__init__(lambda value: as_number(value, self.name))


class LiveFigure(StillFigure):
    """Subclasses set their states, call `super().__init__` last, and write `build` and `update`.

    An artist made with `animated=True` moves; every other one belongs to the backdrop.
    """

    touched = False  # has the reader moved or set anything since the start or the last reset?
    readout = ""  # the state in words, for screen readers
    notice = ""  # a message over the figure, cleared before each update
    _busy = True  # while true, setting a state does not start an update of its own
    _dragging = False
    _outdated = False
    _arguments: object
    _backdrop: bytes | None
    _layers: dict[Artist, Layer]
    _recorder: Recorder

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        figure = super().__new__(cls)
        figure._arguments = arguments, dict(sorted(keywords.items()))
        return figure

    def __init__(self, description: str, height: float = 4.2) -> None:
        self.views: list[View] = []
        super().__init__(description, height)
        with DRAWING:
            self._refresh()
        self.first_states = self.states()
        self._busy = False
        self.memory = Memory(self, self._arguments)

    def update(self) -> str:
        """Bring the moving artists into line with the state, and return the readout."""
        raise NotImplementedError

    def controls(self) -> Sequence[Control]:
        """The controls under the figure, apart from Reset."""
        return []

    def redraw(self) -> None:
        """Have `build` run again, for new data or new limits. Too slow for every move of a drag."""
        with self.changing():
            self._outdated = True

    def reset(self) -> None:
        """Go back to the starting state."""
        with self.changing():
            for name, value in self.first_states.items():
                if getattr(type(self), name).resets and getattr(self, name) is not value:
                    setattr(self, name, value)
            self.touched = False

    def resume(self, built: Mapping[str, Any], states: Mapping[str, Any], touched: bool) -> None:
        """Build the backdrop with some states, then set the others as if by dragging."""
        with self.changing():
            for name, value in built.items():
                setattr(self, name, value)
            if self._outdated:
                self._lay_out()
            self._dragging = True
            for name, value in states.items():
                setattr(self, name, value)
            self.touched = bool(touched)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Set several states, then update once. If that fails, they keep their old values."""
        with DRAWING:
            if self._busy:
                yield
                return
            before = {**self.states(), "touched": self.touched}
            fig, self._busy, self.touched = self.fig, True, True
            try:
                yield
                self._refresh()
            except Exception:
                vars(self).update(before)
                self._outdated = self.fig is not fig
                self._refresh()
                raise
            finally:
                self._busy = self._dragging = False

    def act(self, handle: int, action: str, chosen: int, pixel: ArrayLike) -> None:
        """Carry out what the reader did with a handle."""
        with self.changing():
            self._dragging = True
            self.handles[handle].act(action, chosen, pixel)

    def moving_artists(self) -> list[Artist]:
        """The visible moving artists, from back to front."""
        insets = [inset for ax in self.fig.axes for inset in ax.child_axes]
        parents = *self.fig.axes, *insets, self.fig
        artists = (artist for parent in parents for artist in parent.get_children())
        moving = (artist for artist in artists if artist.get_animated() and artist.get_visible())
        return sorted(moving, key=Artist.get_zorder)

    def layers(self) -> dict[Artist, Layer]:
        """The moving artists as the page will paint them."""
        # Text is the slowest artist to draw, and the one whose `stale` flag can be relied on.
        self._layers = {
            artist: self._layers[artist]
            if type(artist) is Text and not artist.stale and artist in self._layers
            else self._recorder.record(artist)
            for artist in self.moving_artists()
        }
        return self._layers

    def backdrop(self) -> bytes:
        """The picture without its moving artists, drawn once for each build."""
        if self._backdrop is None:
            with DRAWING, course_style():
                self._canvas.draw()  # type: ignore[no-untyped-call]
            self._blank = self._canvas.copy_from_bbox(self.fig.bbox)  # type: ignore[no-untyped-call]
            self._backdrop = small_png(self._canvas)
        return self._backdrop

    def states(self) -> dict[str, Any]:
        """The value of every State, by name."""
        return {
            name: value
            for name, value in vars(self).items()
            if isinstance(getattr(type(self), name, None), State)
        }

    def _widget(self, png: bytes) -> Any:
        return View(self, png).box

    def _lay_out(self) -> None:
        self.handles: list[Handle] = []
        self.after_update: list[Callable[[], object]] = []  # for parts that keep themselves drawn
        self._backdrop, self._layers, self._recorder = None, {}, Recorder()
        super()._lay_out()
        self._outdated = False
        self.built_with = {
            name: value for name, value in self.states().items() if getattr(type(self), name).redraw
        }
        self.arrowheads = Arrowheads(self.moving_artists, self.handles)
        self.fig.add_artist(self.arrowheads)
        self._banner = self.fig.text(0.5, 0.8, "", ha="center", va="top", size=10, color=DATA)
        self._banner.set(animated=True, zorder=100, parse_math=False, bbox=_NOTICE_BOX)

    def _refresh(self) -> None:
        if self._outdated:
            self._lay_out()
        self.notice = ""
        try:
            self.readout = self.update()
        except (Notice, DataError) as problem:
            self.readout, self.notice = "", str(problem)
        if self._outdated:  # the update itself has asked for a new backdrop
            return self._refresh()
        for draw_part in self.after_update:
            draw_part()
        self._banner.set_text(textwrap.fill(self.notice, 70, max_lines=5))
        self._banner.set_visible(bool(self.notice))
        for view in self.views:
            view.show()

    def _paint(self) -> None:
        self.backdrop()
        self._canvas.restore_region(self._blank)  # type: ignore[no-untyped-call]
        for artist in self.moving_artists():
            self.fig.draw_artist(artist)
        self._layers = {}  # drawing has cleared the stale flags
