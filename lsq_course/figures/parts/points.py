"""The data: axes that fit them, dots, and dots that can be dragged."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from lsq_course.figures.live import Handle, LiveFigure
from lsq_course.figures.style import DATA
from lsq_course.maths import DataError, Vector, as_pair

MOST_MOVING = 1000  # points drawn on each move; the numbers always use every point
LONGEST_LABEL = 50


class Points(NamedTuple):
    x: Vector
    y: Vector


def as_points(pair: Any) -> Points:
    """A read-only copy of (x, y), so that the figure and the reader cannot disturb each other."""
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise DataError("Give the points as a pair: figure.points = (x, y).")
    x, y = (np.array(values) for values in as_pair(*pair))
    if len(x) == 0:
        raise DataError("There are no points to draw. Give at least one.")
    x.flags.writeable = y.flags.writeable = False
    return Points(x, y)


def thinned(n: int) -> NDArray[np.intp]:
    """Which of n rows to draw on each move: all, or an even spread of MOST_MOVING."""
    return np.linspace(0, n - 1, min(n, MOST_MOVING)).round().astype(np.intp)


def padded(values: ArrayLike, margin: float = 0.1) -> tuple[float, float]:
    """Axis limits with room round the values, even if they are all equal."""
    low, high = float(np.min(values)), float(np.max(values))
    size = max(abs(low), abs(high))
    room = margin * (high - low) if high - low > 1e-12 * size else size / 2 or 1.0
    return low - room, high + room


def data_axes(ax: Axes, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
    """Label the axes, and give them limits that hold x and y."""
    x_label, y_label = (
        text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
        for text in (" ".join(str(name).split()) for name in (x_label, y_label))
    )
    ax.set(xlim=padded(x), ylim=padded(y, 0.18), xlabel=x_label, ylabel=y_label)


def dots(ax: Axes, x: ArrayLike, y: ArrayLike, **style: Any) -> Line2D:
    """A dot for each point: smaller and paler in a crowd. A few stay on top of whatever moves."""
    n = np.size(x)
    look: dict[str, Any] = {"color": DATA, "zorder": 5, "markeredgewidth": 0}
    if n <= 100:
        look |= {"markersize": 7, "markeredgewidth": 0.8, "markeredgecolor": "white"}
        look |= {"animated": True}
    else:
        look |= {"markersize": 4 if n <= 2000 else 2, "alpha": 0.45}
    (drawn,) = ax.plot(x, y, "o", **look)
    drawn.set(**style)
    return drawn


def pick_a_point(figure: LiveFigure, ax: Axes, points: Points, state: str = "point") -> None:
    """Let the reader choose one of the points. Its row goes into the figure's `point` state."""
    rows = thinned(len(points.x))
    places = np.column_stack(points)[rows]

    def pick(x: float, y: float) -> None:
        setattr(figure, state, int(rows[handle.chosen]))

    def follow() -> None:
        handle.chosen = int(rows.searchsorted(getattr(figure, state)))

    handle = Handle(ax, "Point", lambda: places, pick, colour=DATA, kind="picker")
    figure.handles.append(handle)
    figure.after_update.append(follow)


class DraggablePoints:
    """Draws the figure's `points` state, and lets the reader move, add and remove them."""

    figure: Any  # its class declares the state

    def __init__(
        self, figure: LiveFigure, ax: Axes, editable: bool = True, along: ArrayLike | None = None
    ) -> None:
        self.figure = figure
        self._free = np.not_equal((1, 1) if along is None else along, 0)
        self.dots = dots(ax, *self._shown().T, animated=True)
        self.handle = Handle(
            ax, "Point", self._shown, self._move, along=along, colour=DATA, kind="points"
        )
        if len(self.figure.points.x) > MOST_MOVING:
            note = f"{MOST_MOVING:,} of the points are drawn. The numbers use them all."
            ax.text(0.99, 0.01, note, transform=ax.transAxes, ha="right", va="bottom", size=8)
        if editable:
            self.handle.add, self.handle.remove = self._add, self._remove
        figure.handles.append(self.handle)
        figure.after_update.append(lambda: self.dots.set_data(*self._shown().T))

    def _shown(self) -> Vector:
        x, y = self.figure.points
        rows = thinned(len(x))
        return np.column_stack([x[rows], y[rows]])

    def _row(self) -> int:
        return int(thinned(len(self.figure.points.x))[self.handle.chosen])

    def _move(self, x: float, y: float) -> None:
        table, row = np.column_stack(self.figure.points), self._row()
        # Pixels round, so a coordinate that the reader has not moved must be kept as it was.
        to_pixels = self.handle.ax.transData.transform
        moved = abs(to_pixels((x, y)) - to_pixels(table[row])) > 0.01
        table[row] = np.where(moved & self._free, (x, y), table[row])
        self.figure.points = Points(*table.T)

    def _add(self, x: float, y: float) -> None:
        self.figure.points = Points(*np.append(self.figure.points, [[x], [y]], axis=1))

    def _remove(self) -> None:
        if len(self.figure.points.x) > 1:
            self.figure.points = Points(*np.delete(self.figure.points, self._row(), axis=1))
