"""Figures that show one line twice: on the data, and as a point on a contour map of SSE."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from numpy.typing import ArrayLike

from lsq_course.figures.live import Handle, LiveFigure, State
from lsq_course.figures.parts.bowl import CONTOUR_SHARES, Bowl
from lsq_course.figures.parts.gaps import Gaps
from lsq_course.figures.parts.labels import caption, equation, number
from lsq_course.figures.parts.lines import DraggableLine, as_line, flat_line
from lsq_course.figures.parts.points import as_points, data_axes, dots, padded
from lsq_course.figures.style import LINE, RESIDUAL, SSE_SHADES
from lsq_course.maths import Line, sse

MARKER: dict[str, Any] = {
    "marker": "o",
    "markersize": 9,
    "color": LINE,
    "markeredgecolor": "white",
    "zorder": 6,
}


class Contours:
    """A bowl's contours on axes of slope and intercept: shaded, with the lowest palest."""

    def __init__(self, ax: Axes, bowl: Bowl, animated: bool = False) -> None:
        slopes, intercepts = bowl.place([-1, 1], [-1, 1])
        ax.set(xlim=slopes, ylim=intercepts, xlabel="slope m", ylabel="intercept b")
        ax.locator_params(nbins=5)
        ax.grid(False)
        outside, *inside = SSE_SHADES([*np.linspace(1, 0.25, len(CONTOUR_SHARES)), 0])
        ax.set_facecolor(outside)
        self.rings = PolyCollection([], facecolors=inside, edgecolors=RESIDUAL, linewidths=0.6)
        self.rings.set(animated=animated, zorder=1)
        ax.add_collection(self.rings, autolim=False)
        self.ax = ax
        self.show(bowl)

    def show(self, bowl: Bowl) -> None:
        outermost_first = np.stack(bowl.ring(bowl.levels()[::-1]), axis=-1)
        self.rings.set_verts(list(outermost_first))

    def label(self, bowl: Bowl) -> None:
        """Write each contour's SSE on it: along the valley if there is room, or else across it."""
        lean = -1 if bowl.x_bar >= 0 else 1
        written: list[complex] = []
        for level in bowl.levels():
            for across, up in (1, lean), (1, -lean):
                rise = float(bowl.height(*bowl.place(across, up))) - bowl.least
                share = np.sqrt((level - bowl.least) / rise) if rise > 0 else np.inf
                spot = complex(share * across, share * up)
                if share < 0.85 and all(abs(spot - other) > 0.17 for other in written):
                    m, b = map(float, bowl.place(spot.real, spot.imag))
                    text = f"{level:,.7g}"
                    paper = {"boxstyle": "round,pad=0.12", "color": "white", "alpha": 0.8}
                    self.ax.text(m, b, text, size=8, ha="center", va="center", bbox=paper)
                    written.append(spot)
                    break


class MapFigure(LiveFigure):
    """Subclasses give `about`, `height` and `build`, which starts by setting `self.bowl`."""

    points = State(as_points, redraw=True)
    line = State(as_line)
    bowl: Bowl
    about: str
    height = 3.8

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        line: Line | None = None,
        x_label: str = "x",
        y_label: str = "y",
    ) -> None:
        self.points = as_points((x, y))
        self.line = line or flat_line(self.points)
        self.labels = x_label, y_label
        self.start()
        super().__init__(
            f"A line on a plot of {y_label} against {x_label}. {self.about}", self.height
        )

    def start(self) -> None:
        """Give any further states their first values."""

    def add_points(self, ax: Axes) -> None:
        """The data, with room round them, and x = 0 in view if it is near."""
        x, y = self.points
        near_zero = abs(x).min() < np.ptp(x) / 2
        data_axes(ax, x, y, *self.labels)
        ax.set(xlim=padded(np.append(x, 0) if near_zero else x, 0.06), ylim=padded(y, 0.4))
        dots(ax, x, y)

    def add_data_panel(self, ax: Axes) -> None:
        """The data and the line, which can be dragged by its ends."""
        self.add_points(ax)
        DraggableLine(self, ax)
        gaps, title = Gaps(ax), caption(ax, color=LINE)

        def draw() -> None:
            gaps.show(*self.points, self.line(self.points.x))
            title.set_text(equation(self.line))

        self.after_update.append(draw)

    def add_map(self, ax: Axes, name: str = "The line's point on the map") -> None:
        """The contour map, with the line as a point that can be dragged."""
        Contours(ax, self.bowl).label(self.bowl)
        (marker,) = ax.plot([], [], animated=True, **MARKER)

        def place() -> tuple[float, float]:
            return self.line.slope, self.line.intercept

        self.handles.append(Handle(ax, name, place, self.move_on_map, jump=True))
        self.after_update.append(lambda: marker.set_data(*np.reshape(place(), (2, 1))))

    def move_on_map(self, slope: float, intercept: float) -> None:
        self.line = Line(slope, intercept)

    def score(self) -> str:
        """Such as "SSE = 2.45", for a caption."""
        offset = self.line.slope - self.bowl.bottom.slope
        lift = self.line.intercept - self.bowl.bottom.intercept
        off_map = (np.abs([offset, lift]) > 1.001 * self.bowl.reach).any()
        return f"SSE = {number(sse(*self.points, self.line))}" + ", off the map" * bool(off_map)
