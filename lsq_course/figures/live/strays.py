"""Nothing leaves its plot unmarked: an arrowhead at the edge points to where it has gone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, BboxBase, IdentityTransform
from numpy.typing import NDArray

from lsq_course.figures.live.handle import Handle
from lsq_course.figures.style import POINT

Pixels = NDArray[np.float64]

SLACK = 1.0  # pixels by which a place may be past the edge and still count as on it
ARROWHEAD = np.array([0, -1 + 0.5j, -1 - 0.5j, 0])  # pointing right, with its tip at 0
LENGTH = 8 * POINT  # of an arrowhead


class Strays(NamedTuple):
    """The places of one artist or handle that are outside `box`."""

    places: Pixels
    box: BboxBase
    colour: Any
    ringed: bool = False


class Arrowheads(Artist):
    """Marks each dot, ring and grip that is off its axes, and each curve that is wholly off."""

    def __init__(self, artists: Callable[[], Iterable[Artist]], handles: Sequence[Handle]) -> None:
        super().__init__()
        self.artists, self.handles = artists, handles
        self.set(animated=True, zorder=50, in_layout=False)

    def strays(self) -> Iterator[Strays]:
        for line in self.artists():
            if isinstance(line, Line2D) and line.axes and len(places := _gone(line, _box(line))):
                yield Strays(places, _box(line), line.get_color(), line.get_fillstyle() == "none")
        for handle in self.handles:
            box = handle.ax.bbox
            if handle.kind == "grip" and len(places := _outside(handle.true_pixels(), box)):
                yield Strays(places, box, handle.colour)

    def draw(self, renderer: Any) -> None:
        for places, box, colour, ringed in self.strays():
            tips = places.clip(box.min, box.max)
            ways = np.sign(places - tips) @ (1, 1j)
            corners = (tips @ (1, 1j))[:, None] + np.outer(LENGTH * ways / abs(ways), ARROWHEAD)
            outlines = np.stack([corners.real, corners.imag], axis=-1)
            pen = renderer.new_gc()
            pen.set_linewidth(0.8)
            pen.set_foreground("white")
            heads = Path.make_compound_path_from_polys(outlines)
            renderer.draw_path(pen, heads, IdentityTransform(), to_rgba(colour))
            pen.set_foreground(colour)
            for centre in outlines[:, :3].mean(axis=1) if ringed else ():
                ring = Affine2D().scale(LENGTH).translate(*centre)
                renderer.draw_path(pen, Path.unit_circle(), ring)


def _box(line: Any) -> BboxBase:
    """What cuts the line off."""
    box: BboxBase = (line.axes if line.get_clip_on() else line.figure).bbox
    return box


def _gone(line: Line2D, box: BboxBase) -> Pixels:
    """Every marker that is outside the box; for a curve with no part inside, its nearest place."""
    places = line.get_transform().transform(line.get_xydata())
    outside = _outside(places, box)
    if line.get_marker() != "None" or len(outside) == 0:
        return outside
    if len(outside) < np.isfinite(places).all(axis=1).sum():
        return outside[:0]
    if Path(places).intersects_bbox(box.padded(SLACK), filled=False):
        return outside[:0]
    return outside[[abs(outside - outside.clip(box.min, box.max)).sum(axis=1).argmin()]]


def _outside(places: Pixels, box: BboxBase) -> Pixels:
    low, high = box.get_points()
    return np.asarray(places[np.maximum(low - places, places - high).max(axis=1) > SLACK])
