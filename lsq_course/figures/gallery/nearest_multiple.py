"""Three points as a scatter plot, and as two vectors in space. One β moves both pictures."""

from typing import Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, Handle, LiveFigure, NumberState, Slider, State
from lsq_course.figures.parts.angles import angle_between, corner_mark, is_right_angle
from lsq_course.figures.parts.origin import slope_handle
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, Line, Vector, projection_coefficient

ORIGIN = np.zeros(3)


def at_right_angle(y: Vector, x: Vector, beta: float) -> bool:
    """Whether y − βx is within a degree of square to x. The figure then draws its mark."""
    return is_right_angle(y - beta * x, x)


class NearestMultiple(LiveFigure):
    """`beta` picks a multiple of x on the left, and a line through the origin on the right."""

    beta = NumberState()
    view = State[parts.Viewpoint]()

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        self.x, self.y = parts.as_points((x, y))
        if len(self.x) != 3:
            raise DataError(f"Space has room for 3 entries, not {len(self.x)}. Give three points.")
        self.x_name = "1" if (self.x == 1).all() else "x"
        way = -1 if projection_coefficient(self.y, self.x) < 0 else 1
        as_long_as_y = way * float(np.linalg.norm(self.y) / np.linalg.norm(self.x) or 1)
        self.low, self.high = sorted([0.0, float(f"{1.35 * as_long_as_y:.2g}")])
        self.beta, self.view = float(f"{1.15 * as_long_as_y:.2g}"), parts.Viewpoint(25, 16)
        super().__init__(
            "On the left, in three dimensions, the vector y, the line of multiples of "
            f"{self.x_name}, and the residual from one multiple to y. On the right, the same three "
            "points as a scatter plot with the line of slope β through the origin, and three "
            "vertical gaps.",
            height=4.7,
        )

    @classmethod
    def example(cls) -> Self:
        return cls([1, 2, 3], [4, 4, 3])

    @property
    def residual(self) -> Vector:
        return self.y - self.beta * self.x

    @property
    def angle(self) -> float | None:
        """Between the residual and x, in degrees."""
        return angle_between(self.residual, self.x)

    def build(self, fig: Figure) -> None:
        space, scatter = fig.subplots(1, 2, width_ratios=[1.5, 1])
        self._build_space(space)
        self._build_scatter(scatter)

    def _build_space(self, ax: Axes) -> None:
        multiples = np.outer([self.low, self.high], self.x)
        seen = np.vstack([multiples, self.x, self.y])
        low, size = seen.min(axis=0), np.ptp(seen, axis=0).max()
        camera = self.camera = parts.Camera(self, ax, np.column_stack([low, low + size]), zoom=1.08)
        camera.frame(["entry 1", "entry 2", "entry 3"], ticks=True)
        multiple = "β·1" if self.x_name == "1" else "βx"
        camera.line(multiples, color=ACCENT, linewidth=1.2, linestyle="--")
        far = multiples[np.abs(multiples).sum(axis=1).argmax()]
        camera.text(
            far,
            "multiples of the ones" if self.x_name == "1" else "multiples of x",
            (0, 19),
            color=ACCENT,
            size=9,
        )
        for name, tip, colour in [(self.x_name, self.x, ACCENT), ("y", self.y, DATA)]:
            plumb = np.array([tip, (*tip[:2], low[2])])  # down to the floor, as a clue to depth
            camera.line(plumb, color=GUIDE, linewidth=0.8, linestyle=":")
            camera.arrow([ORIGIN, tip], color=colour, linewidth=2, zorder=3)
            camera.text(tip, name, (11, -4), color=colour, weight="bold", size=12, zorder=6)
        self.triangle = camera.faces(facecolor=LINE, alpha=0.08, zorder=1)
        self.multiple = camera.arrow(color=LINE, linewidth=2.4, zorder=2)
        self.halo = camera.line(color=LINE, linewidth=8, alpha=0.2, zorder=2)
        self.gap = camera.arrow(color=RESIDUAL, linewidth=2.4, zorder=4)
        self.corner = camera.line(color=OPTIMUM, linewidth=1.8, zorder=5)
        self.multiple_name = camera.text((), multiple, (-24, 4), color=LINE, weight="bold")
        self.gap_name = camera.text((), f"y − {multiple}", (26, 8), color=RESIDUAL, weight="bold")
        self.distance = parts.caption(ax, 2)
        self.handles.append(
            Handle(ax, f"Tip of {multiple}", self._tip, self._slide, along=self._direction)
        )

    def _build_scatter(self, ax: Axes) -> None:
        parts.data_axes(ax, [0, *self.x], [0, *self.y, *(1.3 * self.y)])
        ax.set_xlim(parts.padded([0, *self.x], 0.25))
        ax.locator_params(axis="x", nbins=4)
        ax.axhline(0, color=GUIDE, linewidth=0.8)
        ax.axvline(0, color=GUIDE, linewidth=0.8)
        parts.dots(ax, self.x, self.y)
        self.drawn, self.gaps = parts.DrawnLine(ax), parts.Gaps(ax)
        self.entries = parts.caption(ax, 2)
        self.handles.append(slope_handle(self, ax, "beta"))

    def update(self) -> str:
        multiple, e, angle = self.beta * self.x, self.residual, self.angle
        self.triangle.points = np.array([[ORIGIN, multiple, self.y]])
        self.multiple.points, self.gap.points = [ORIGIN, multiple], [multiple, self.y]
        self.halo.points = self.multiple.points
        self.multiple_name.points, self.gap_name.points = multiple, (multiple + self.y) / 2
        self.corner.points = []
        if at_right_angle(self.y, self.x, self.beta):
            self.corner.points = corner_mark(
                multiple, -self.x, e, 0.07 * float(np.hypot.reduce(self.y))
            )
        self.drawn.show(Line(self.beta, 0))
        self.gaps.show(self.x, self.y, multiple)
        squared = parts.number(float(e @ e))
        gaps = ", ".join(
            parts.number(gap, 2) for gap in np.where(np.isclose(multiple, self.y, atol=0), 0, e)
        )
        turn = "" if angle is None else f", at {angle:.0f}° to {self.x_name}"
        name = self.gap_name.artist.get_text()
        self.distance.set_text(f"{name} = ({gaps}){turn}\nSquared length = {squared}")
        self.entries.set_text(f"Gaps: {gaps}\nSSE = {squared}")
        return f"β = {parts.number(self.beta)}. {self.distance.get_text()}."

    def controls(self) -> list[Control]:
        step = 10 ** np.floor(np.log10((self.high - self.low) / 100))
        return [
            Slider("beta", "β", self.low, self.high, float(step)),
            Button("Face the triangle", self._face_the_triangle),
        ]

    def _tip(self) -> Vector:
        return self.camera.project(self.beta * self.x)

    def _direction(self) -> Vector:
        return self.camera.project(self.x) - self.camera.project(ORIGIN)

    def _slide(self, across: float, up: float) -> None:
        if np.hypot(*self._direction()) > 1e-6:  # seen end on, every β is in one place
            pointer = np.array([across, up]) - self.camera.project(ORIGIN)
            beta = projection_coefficient(pointer, self._direction())
            self.beta = min(max(beta, self.low), self.high)

    def _face_the_triangle(self) -> None:
        """Look straight at the plane of x and y, where angles are seen at their true size."""
        normal = np.cross(self.x, self.y)
        right, away, up = normal if normal[2] >= 0 else -normal
        turn, tilt = np.degrees([np.arctan2(right, -away), np.arctan2(up, np.hypot(right, away))])
        self.view = parts.Viewpoint(turn, tilt)
