"""Labels that step aside, so that none covers another or leaves its axes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.text import Text
from numpy.typing import ArrayLike

from lsq_course.figures.live.recorder import Recorder
from lsq_course.figures.style import POINT
from lsq_course.maths import Vector

MARGIN = 1.0 * POINT  # kept clear round each label
STROKE_COST = 22 * POINT  # a label goes this far to get off a stroke, and no further

# The steps that a label may take, the shortest first.
_RINGS = np.outer([3, 6, 10, 14, 19, 25, 32, 42, 54], np.exp(2j * np.pi * np.arange(12) / 12))
_STEPS = POINT * np.append(0, _RINGS)


class Spacer:
    """`ask` for each label's place, then `place` them all. The largest type chooses first."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self._asked: list[tuple[Text, ArrayLike, ArrayLike]] = []
        self._sizes: dict[tuple[Text, str], complex] = {}

    def ask(self, text: Text, place: ArrayLike, offset: ArrayLike) -> None:
        """Centred text would like to be `offset` points away from a place in data units."""
        self._asked.append((text, place, offset))

    def place(self, strokes: Vector) -> None:
        """Move each label to the nearest free spot, off the (k, 2, 2) strokes if it can."""
        asked = sorted(self._asked, key=lambda wish: -float(wish[0].get_fontsize()))
        self._asked.clear()
        if not asked:
            return
        texts, places, offsets = zip(*asked, strict=True)
        to_pixels = self.ax.transData
        # Places and sizes are complex numbers here: across + up·i, in pixels.
        spots = (to_pixels.transform(places) + POINT * np.array(offsets)) @ (1, 1j)
        halves = np.array([self._half_size(text) for text in texts])
        tails, tips = (to_pixels.transform(strokes.reshape(-1, 2)) @ (1, 1j)).reshape(-1, 2).T
        inked = np.linspace(tails, tips, 24).ravel()
        low, high = self.ax.bbox.get_points() @ (1, 1j)
        for i, half in enumerate(halves):
            for steps in _STEPS[:1], _STEPS:  # most are free where they are
                tries = _clipped(spots[i] + steps, low + half, high - half)
                cost = abs(steps) + STROKE_COST * _covers(tries, inked, half)
                cost += 1e6 * _covers(tries, spots[:i], half + halves[:i])
                if cost[0] == 0:
                    break
            spots[i] = tries[cost.argmin()]
        settled = to_pixels.inverted().transform(np.column_stack([spots.real, spots.imag]))
        for text, place in zip(texts, map(tuple, settled), strict=True):
            if place != text.get_position():  # or it would be typeset again
                text.set_position(place)

    def _half_size(self, text: Text) -> complex:
        key = text, text.get_text()
        if key not in self._sizes:
            box = text.get_window_extent(Recorder()).padded(MARGIN)
            self._sizes[key] = complex(box.width, box.height) / 2
        return self._sizes[key]


def _clipped(places: Vector, low: complex, high: complex) -> Vector:
    across, up = places.real.clip(low.real, high.real), places.imag.clip(low.imag, high.imag)
    return np.asarray(across + 1j * up)


def _covers(tries: Vector, others: Vector, reach: ArrayLike) -> Vector:
    """For each try, whether any of the others is within its reach both across and up."""
    apart, reach = tries[:, None] - others, np.asarray(reach)
    return np.asarray(((abs(apart.real) < reach.real) & (abs(apart.imag) < reach.imag)).any(axis=1))
