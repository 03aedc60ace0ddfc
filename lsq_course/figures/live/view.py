"""One showing of a live figure: its widgets, and the messages to and from the page."""

import time
from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets
from matplotlib.artist import Artist

from lsq_course.figures.live.controls import Button, Control, Slider
from lsq_course.figures.live.recorder import Layer
from lsq_course.figures.reruns import close, on_rerun
from lsq_course.figures.still import DRAWING

if TYPE_CHECKING:
    from lsq_course.figures.live.figure import LiveFigure


class View:
    """Lasts until the cell that showed it runs again. Has the figure kept when a change ends."""

    def __init__(self, figure: "LiveFigure", still: bytes) -> None:
        self.figure, self.stage = figure, figure.stage(still, live=True)
        self.wire = self.stage.wire
        self.wire.on_msg(self._receive)
        self._bound: dict[str, Any] = {}
        controls = [*figure.controls(), Button("Reset", figure.reset)]
        self._sliders = [control for control in controls if isinstance(control, Slider)]
        self._sliding: str | None = None
        self.row = ipywidgets.HBox([self._widget(control) for control in controls])
        self.row.add_class("lsq-controls")
        self.box = ipywidgets.VBox([self.stage, self.row]).add_class("lsq-figure")
        self._layers: dict[Artist, Layer] = {}
        self._backdrop: bytes | None = None
        self._watched = self._answering = self._syncing = self._changed = False
        figure.views.append(self)
        on_rerun(self.close)

    def show(self) -> None:
        """Bring the controls and the picture up to date."""
        self._syncing = self._changed = True
        try:
            for state, widget in self._bound.items():
                if state != self._sliding:  # or it would be pulled back under the reader's hand
                    widget.value = getattr(self.figure, state)
        finally:
            self._syncing = False
        if not self._answering:
            if self._watched:
                self.wire.send(*self._frame())
            self.figure.memory.keep()

    def close(self) -> None:
        self.figure.views.remove(self)
        close(self.box, self.row, self.stage, *self.row.children)

    def _widget(self, control: Control) -> Any:
        if isinstance(control, Button):
            widget = ipywidgets.Button(description=control.label)
            widget.on_click(partial(self._press, control))
        else:
            state = control.state
            widget = self._bound[state] = control.widget(getattr(self.figure, state))
            widget.observe(partial(self._set, state), "value")
        return widget

    def _press(self, button: Button, _: object) -> None:
        with self.figure.changing():
            button.action()

    def _set(self, state: str, change: Any) -> None:
        if not self._syncing:
            setattr(self.figure, state, change.new)

    def _receive(self, _: object, message: dict[str, Any], buffers: object) -> None:
        """Answer each message with one frame, even on failure: the page counts the answers."""
        with DRAWING:
            started = time.perf_counter()
            self._watched = self._answering = True
            try:
                if message["action"] == "hello":
                    self._layers, self._backdrop = {}, None
                elif message["action"] == "release":
                    self.figure.memory.keep()
                elif message["action"] == "slide":
                    slider = self._sliders[message["handle"]]
                    self._sliding = slider.state
                    setattr(self.figure, slider.state, slider.value_at(message["position"]))
                else:
                    self.figure.act(*(message[k] for k in ("handle", "action", "chosen", "pixel")))
            finally:
                self._answering, self._sliding = False, None
                frame, arrays = self._frame()
                cost = 1000 * (time.perf_counter() - started)
                self.wire.send({**frame, "answers": message["id"], "cost": cost}, arrays)

    def _frame(self) -> tuple[dict[str, Any], list[bytes]]:
        """What has changed. A layer that has not is sent as its position in the last frame."""
        figure, old = self.figure, self._layers
        positions = {artist: position for position, artist in enumerate(old)}
        self._layers = figure.layers()
        numbers = bytearray()

        def pack(data: bytes) -> tuple[int, int]:
            numbers.extend(data)
            return (len(numbers) - len(data)) // 4, len(numbers) // 4

        frame = {
            "layers": [
                positions[artist]
                if layer == old.get(artist)
                else {"operations": layer.operations, "numbers": pack(layer.numbers)}
                for artist, layer in self._layers.items()
            ],
            "handles": [
                {**handle.describe(), "places": pack(handle.pixels().astype("<f4").tobytes())}
                for handle in figure.handles
            ],
            "readout": f"{figure.notice} {figure.readout}".strip(),
            "changed": self._changed,
        }
        if self._backdrop is figure.backdrop():
            return frame, [bytes(numbers)]
        self._backdrop = figure.backdrop()
        return frame, [bytes(numbers), self._backdrop]
