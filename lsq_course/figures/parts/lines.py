"""Straight lines: drawn, dragged and fitted."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lsq_course.figures.live import Handle, LiveFigure
from lsq_course.figures.parts.points import Points
from lsq_course.figures.style import LINE
from lsq_course.maths import Line, LineFit, Vector, fit_line
from lsq_course.maths.lines import slope_and_intercept


def as_line(line: Any) -> Line:
    """A plain Line from a Line or a fit; anything else is refused."""
    return Line(*slope_and_intercept(line))


def flat_line(points: Points) -> Line:
    """A start that gives nothing away: level, at the mean of y."""
    return Line(slope=0.0, intercept=float(points.y.mean()))


def best_line(figure: LiveFigure, points: Points) -> LineFit | None:
    """The least-squares line; or None, and a notice on the figure that says why there is none."""
    if len(points.x) == 1:
        figure.notice = "Every line through a single point fits it. A best line needs two points."
    elif points.x.min() == points.x.max():
        figure.notice = "All the points have the same x, so no slope is better than any other."
    else:
        return fit_line(*points)
    return None


class DrawnLine:
    """A moving line from one side of the axes to the other."""

    def __init__(self, ax: Axes, colour: str = LINE, **style: Any) -> None:
        self.ax = ax
        (self.artist,) = ax.plot([], [], color=colour, linewidth=2.4, zorder=4, animated=True)
        self.artist.set(**style)

    def show(self, line: Line | None) -> None:
        """Draw this line, or nothing."""
        self.artist.set_visible(line is not None)
        if line is not None:
            sides = np.array(self.ax.get_xlim())
            self.artist.set_data(sides, line(sides))


class DraggableLine(DrawnLine):
    """Draws the figure's `line` state, which tilts by its ends and slides by its `middle`."""

    def __init__(self, figure: LiveFigure, ax: Axes, state: str = "line") -> None:
        super().__init__(ax)
        self.figure, self.state = figure, state
        for end, name in enumerate(["Left end of the line", "Right end of the line"]):
            at, move = partial(self._end, end), partial(self._move, end)
            figure.handles.append(Handle(ax, name, at, move, along=(0, 1)))
        self.middle = Handle(ax, "Whole line", self._middle, self._slide, kind="line")
        self.middle.body = lambda: np.column_stack(self._ends())
        figure.handles.append(self.middle)
        figure.after_update.append(self._draw)

    def _ends(self) -> tuple[Vector, Vector]:
        left, right = self.ax.get_xlim()
        x = left + (right - left) * np.array([0.045, 0.955])
        return x, getattr(self.figure, self.state)(x)

    def _end(self, end: int) -> tuple[float, float]:
        x, y = self._ends()
        return x[end], y[end]

    def _middle(self) -> tuple[float, float]:
        x, y = self._ends()
        return x.mean(), y.mean()

    def _slide(self, x: float, y: float) -> None:
        slope = getattr(self.figure, self.state).slope
        setattr(self.figure, self.state, Line(slope, y - slope * x))

    def _move(self, end: int, _: float, height: float) -> None:
        x, y = self._ends()
        y = y.clip(*self.ax.get_ylim())  # where the other handle is seen, if the line has left
        y[end] = height
        slope = (y[1] - y[0]) / (x[1] - x[0])
        setattr(self.figure, self.state, Line(slope, y[0] - slope * x[0]))

    def _draw(self) -> None:
        line = getattr(self.figure, self.state)
        self.show(line)
        heights, (bottom, top) = line(self.ax.get_xlim()), self.ax.get_ylim()
        if not self.figure.notice and (heights.min() > top or heights.max() < bottom):
            self.figure.notice = "The line is off the axes. Drag a handle to bring it back."
