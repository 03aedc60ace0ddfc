"""A matplotlib renderer that writes down what it is asked to draw, for canvas.js to paint.

An artist becomes a layer: a list of operations, and one float32 array that they point into
with [start, stop] spans. Coordinates are matplotlib's pixels, with y upwards.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike

from lsq_course.figures.style import POINT

_FAR = 1e9  # pixels; further than this would overflow the page's arithmetic


class Layer(NamedTuple):
    operations: list[dict[str, Any]]
    numbers: bytes


class Recorder(RendererBase):
    """Records lines, patches, collections and plain text. The rest belongs in the backdrop."""

    def record(self, artist: Artist) -> Layer:
        self._operations: list[dict[str, Any]] = []
        self._numbers = bytearray()
        artist.draw(self)
        return Layer(self._operations, bytes(self._numbers))

    def flipy(self) -> bool:
        return False

    def points_to_pixels(self, points: Any) -> Any:
        return points * POINT

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        self._stamp(gc, path, transform, [(0, 0)], rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        self._stamp(gc, marker_path, marker_trans, trans.transform(path.vertices), rgbFace)

    def draw_path_collection(self, gc: GraphicsContextBase, *args: Any, **_: Any) -> None:
        transform, paths, sizings, offsets, to_pixels, fills, edges, widths, dashes, *_rest = args
        if len(paths) == 0:
            return
        if len(sizings):
            paths = [
                paths[i % len(paths)].transformed(Affine2D(sizings[i % len(sizings)]))
                for i in range(max(len(paths), len(sizings)))
            ]
        offsets = to_pixels.transform(offsets)
        self._shapes(gc, paths, transform, offsets, fills, edges, widths, dashes[0][1])

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        size = self.points_to_pixels(prop.get_size_in_points())
        width = self.get_text_width_height_descent(s, prop, False)[0]
        self._operations.append(
            {
                "text": s,
                "place": self._span([x, y, angle, width]),
                "font": f"{prop.get_style()} {prop.get_weight()} {size:.1f}px",
                "colour": to_hex(gc.get_rgb(), keep_alpha=True),
                "clip": _clip(gc),
            }
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        # Adding up remembered widths is many times quicker than typesetting each new number.
        size, font = self.points_to_pixels(prop.get_size_in_points()), findfont(prop)
        return size * sum(_advance(font, letter) for letter in s), 0.97 * size, 0.21 * size

    def _stamp(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, at: ArrayLike, fill: Any
    ) -> None:
        """One path in one style, at each of some offsets."""
        if fill is not None and (len(fill) == 3 or gc.get_forced_alpha()):
            fill = (*fill[:3], gc.get_alpha())
        fills, edges, widths = [] if fill is None else [fill], [gc.get_rgb()], [gc.get_linewidth()]
        self._shapes(gc, [path], transform, at, fills, edges, widths, gc.get_dashes()[1])

    def _shapes(
        self,
        gc: GraphicsContextBase,
        paths: Sequence[Any],
        transform: Transform,
        offsets: Any,
        fills: ArrayLike,
        edges: ArrayLike,
        widths: ArrayLike,
        dashes: ArrayLike | None,
    ) -> None:
        """As in a matplotlib collection, the shorter of these lists repeat."""
        if len(offsets) == 0:
            return
        codes = [_codes(len(path)) if path.codes is None else path.codes for path in paths]
        vertices = transform.transform(np.concatenate([path.vertices for path in paths]))
        self._operations.append(
            {
                "lengths": self._span([len(path) for path in paths]),
                "codes": self._span(np.concatenate(codes)),
                "vertices": self._span(vertices),
                "offsets": self._span(offsets),
                "fills": self._span(fills),
                "edges": self._span(edges),
                "widths": self._span(self.points_to_pixels(np.asarray(widths))),
                "dashes": [] if dashes is None else [*self.points_to_pixels(np.asarray(dashes))],
                "cap": "butt" if gc.get_capstyle() == "butt" else "round",
                "clip": _clip(gc),
            }
        )

    def _span(self, numbers: ArrayLike) -> tuple[int, int]:
        start = len(self._numbers) // 4
        self._numbers += np.asarray(numbers, dtype=float).clip(-_FAR, _FAR).astype("<f4").tobytes()
        return start, len(self._numbers) // 4


def _clip(gc: GraphicsContextBase) -> list[float] | None:
    box = gc.get_clip_rectangle()
    return None if box is None else list(map(float, box.bounds))


@lru_cache(64)
def _codes(length: int) -> Any:
    """The codes of a path that has none: move to the first vertex, then join the rest."""
    return np.where(np.arange(length) == 0, Path.MOVETO, Path.LINETO)


@lru_cache(1024)
def _advance(font_file: str, letter: str) -> float:
    """A letter's width as a share of the font size."""
    font = get_font(font_file)
    font.set_size(100, 72)
    return font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
