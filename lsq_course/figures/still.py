"""A figure as a picture. Live figures build on this."""

import io
import re
import threading
from typing import Any

import ipywidgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image

from lsq_course.figures.page import Stage
from lsq_course.figures.reruns import close, on_rerun, uncache_on_rerun
from lsq_course.figures.style import DENSITY, WIDTH, course_style

# Jupyter may deliver a drag on one thread while a cell runs on another; matplotlib allows one.
DRAWING = threading.RLock()


class StillFigure:
    """Subclasses keep their inputs, call `super().__init__` last, and draw in `build`."""

    def __init__(self, description: str, height: float = 4.2) -> None:
        self.description, self._height = description, height
        self.file_name = re.sub(r"\B(?=[A-Z])", "_", type(self).__name__).lower()
        self._lay_out()

    def build(self, fig: Figure) -> None:
        """Make the axes and the artists."""
        raise NotImplementedError

    def png(self) -> bytes:
        """The figure as it now stands."""
        with DRAWING, course_style():
            self._paint()
            return small_png(self._canvas)

    def __repr__(self) -> str:
        return f"<Figure: {type(self).__name__}>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        uncache_on_rerun(self)
        size = {"width": round(100 * WIDTH), "height": round(100 * self._height)}
        with DRAWING:
            png = self.png()
            data = self._widget(png)._repr_mimebundle_() | {
                "image/png": png,
                "text/plain": repr(self),
            }
        return data, {"image/png": {**size, "alt": self.description}}

    def _widget(self, png: bytes) -> Any:
        """What a running notebook shows."""
        stage = self.stage(png, live=False)
        box = ipywidgets.VBox([stage]).add_class("lsq-picture")
        on_rerun(lambda: close(box, stage))
        return box

    def stage(self, png: bytes, live: bool) -> Stage:
        """The widget that shows this picture and, if `live`, the frames that follow it."""
        size = list(map(float, self.fig.bbox.size))
        return Stage(still=png, live=live, name=self.file_name, alt=self.description, size=size)

    def _lay_out(self) -> None:
        """Build afresh, then fix the axes' places and limits so that pixels keep their meaning."""
        with DRAWING, course_style():
            layout = ConstrainedLayoutEngine()
            self.fig = Figure((WIDTH, self._height), dpi=100 * DENSITY, layout=layout)
            self._canvas = FigureCanvasAgg(self.fig)
            self.build(self.fig)
            layout.execute(self.fig)
            self.fig.set_layout_engine("none")
            for ax in self.fig.axes:
                ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())
                ax.apply_aspect()

    def _paint(self) -> None:
        for artist in self.fig.findobj(Artist.get_animated):  # shared parts are made to move
            artist.set_animated(False)
        self._canvas.draw()  # type: ignore[no-untyped-call]


def small_png(canvas: FigureCanvasAgg) -> bytes:
    """What has been drawn on a canvas, as a palette PNG: a third of the usual size."""
    pixels = np.asarray(canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    reduced = Image.fromarray(pixels).quantize(255, Image.Quantize.FASTOCTREE)
    # Pale colours get averaged together, so the paper needs an entry of its own to stay white.
    is_paper = pixels.view(np.uint32)[..., 0] == 0xFFFFFFFF
    image = Image.fromarray(np.where(is_paper, np.uint8(255), np.asarray(reduced)))
    image.putpalette(bytes(reduced.getpalette() or []).ljust(3 * 256, b"\xff"))
    file = io.BytesIO()
    image.save(file, "png")
    return file.getvalue()
