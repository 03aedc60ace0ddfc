"""Something to grab, by pointer or by key."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from lsq_course.figures.style import LINE


@dataclass
class Handle:
    """A grip that sits at `at()` and calls `move(x, y)`, both in the data units of `ax`."""

    ax: Axes
    name: str
    at: Callable[[], ArrayLike]
    move: Callable[[float, float], object]
    _: KW_ONLY
    along: ArrayLike | Callable[[], ArrayLike] | None = None  # its one direction, in data units
    jump: bool = False  # a press anywhere in the axes brings it there
    colour: str = LINE
    body: Callable[[], ArrayLike] | None = None  # two points of a line that can be grabbed too
    # "points" and "picker" have many places, to move or to choose from; "turn" has no bounds;
    # "line" is grabbed by its body alone, and is seen only when the keys reach it.
    kind: Literal["grip", "points", "picker", "turn", "line"] = "grip"
    add: Callable[[float, float], object] | None = None
    remove: Callable[[], object] | None = None
    chosen: int = 0  # which of its places is being moved or removed

    def pixels(self) -> NDArray[np.float64]:
        """Its places on the figure, kept inside the axes so that they can always be reached."""
        return self._confined(self.true_pixels())

    def true_pixels(self) -> NDArray[np.float64]:
        return self._on_figure(self.at())

    def act(self, action: str, chosen: int, pixel: ArrayLike) -> None:
        """Carry out a "move", "add" or "remove" that the reader made at a pixel."""
        x, y = self.ax.transData.inverted().transform(self._confined(pixel)).tolist()
        self.chosen = chosen
        if action == "add" and self.add:
            self.add(x, y)
        elif chosen >= len(self.pixels()):
            return  # removed while this message was on its way
        elif action == "remove" and self.remove:
            self.remove()
        elif action == "move":
            self.move(x, y)

    def describe(self) -> dict[str, Any]:
        """What the page needs to know, apart from the places."""
        return {
            "name": self.name,
            "kind": self.kind,
            "colour": self.colour,
            "box": list(self.ax.bbox.extents),
            "along": self._direction(),
            "body": self._on_figure(self.body()).tolist() if self.body else None,
            "beyond": self.kind == "grip"
            and not self.ax.bbox.padded(1).contains(*self.true_pixels()[0]),
            "jump": self.jump,
            "picked": self.chosen if self.kind == "picker" else None,
            "editable": self.add is not None,
        }

    def _on_figure(self, places: ArrayLike) -> NDArray[np.float64]:
        pixels = self.ax.transData.transform(np.reshape(places, (-1, 2)))
        return np.asarray(np.nan_to_num(pixels))

    def _confined(self, pixels: ArrayLike) -> NDArray[np.float64]:
        places = np.asarray(pixels, dtype=float)
        return places if self.kind == "turn" else places.clip(self.ax.bbox.min, self.ax.bbox.max)

    def _direction(self) -> list[float] | None:
        if self.along is None:
            return None
        along = self.along() if callable(self.along) else self.along
        step = self.ax.transData.get_affine().get_matrix()[:2, :2] @ np.asarray(along, dtype=float)
        length = np.hypot(*step)
        return list(map(float, step / length)) if length else [1.0, 0.0]
