"""The best line as a projection: y dropped onto the plane of the ones and x."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, Handle, LiveFigure, State, Toggle
from lsq_course.figures.parts.angles import angle_between, arc_between, corner_mark, is_right_angle
from lsq_course.figures.parts.triangle import COLOURS, FlatTriangle
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, Line, Vector, fit_line

ONES, ORIGIN = np.ones(3), np.zeros(3)
MARGIN = 0.12  # of floor round what stands on it, as a share of the scene's size


def as_three_points(pair: object) -> parts.Points:
    points = parts.as_points(pair)
    if len(points.x) != 3:
        raise DataError(f"Space has room for 3 entries, not {len(points.x)}. Give three points.")
    if np.ptp(points.x) == 0:
        raise DataError("With all x equal, x and the ones make no plane. Give x some spread.")
    return points


class DropOntoThePlane(LiveFigure):
    """`line` is one point of the plane. While `dropped`, it is the point right under y.

    The scene is turned so that the plane is the floor: its axes run along the ones, along centred
    x, and straight up. Lengths and angles are those of the three entries.
    """

    points = State(as_three_points, redraw=True)
    line = State(parts.as_line)
    dropped = State(bool)
    view = State[parts.Viewpoint]()

    def __init__(
        self, x: ArrayLike = (0, 1, 2), y: ArrayLike = (2, 1, 6), dropped: bool = False
    ) -> None:
        self.points, self.dropped = as_three_points((x, y)), dropped
        slope, (xs, ys) = fit_line(x, y).slope / 4, self.points
        self.line = Line(slope, ys.mean() - 0.1 * np.ptp(ys) - slope * xs.mean())
        self.view = parts.Viewpoint(50, 27)
        super().__init__(
            "On the left, in three dimensions, the ones and x lie on a floor, and the vector y "
            "rises above it. Each point of the floor is one line's predictions, and a residual "
            "joins it to y. On the right are the same three points and line as a scatter plot.",
            height=4.7,
        )

    @property
    def r_squared(self) -> float:
        return fit_line(*self.points).r_squared

    @property
    def held_line(self) -> Line:
        """`line` as the handles see it: to move it is to pick it up again."""
        return self.line

    @held_line.setter
    def held_line(self, line: Line) -> None:
        self.line, self.dropped = line, False

    def build(self, fig: Figure) -> None:
        x, y = self.points
        along = np.array([ONES, x - x.mean()])
        up = np.cross(*along)
        self.basis = np.array([*along, up if up @ y >= 0 else -up])
        self.basis /= np.linalg.norm(self.basis, axis=1, keepdims=True)
        self.first_y = y
        axes = fig.subplot_mosaic("sd;st", width_ratios=[1.9, 1], height_ratios=[1, 1.2])
        self._build_space(axes["s"])
        self._build_scatter(axes["d"])
        self.flat = FlatTriangle(axes["t"])
        self.angles = axes["t"].text(0, 0.9, "", transform=axes["t"].transAxes, va="top")
        self.angles.set(animated=True, in_layout=False, linespacing=1.5)
        self.verdict = parts.caption(axes["t"], size=10)

    def _build_space(self, ax: Axes) -> None:
        self.handles.append(Handle(ax, "Tip of ŷ, on the plane", self._tip, self._slide))
        camera = self.camera = parts.Camera(self, ax, [(0, 1)] * 3, zoom=1.85)
        self.floor = camera.faces(
            facecolor=to_rgba(ACCENT, 0.12), edgecolor=(ACCENT, 0.4), zorder=0
        )
        self.rulings = camera.line(color=ACCENT, linewidth=0.5, alpha=0.3, zorder=0)
        self.floor_name = camera.text((), "every b·1 + m·x", (-22, -12), color=ACCENT, size=9)
        bold = {"weight": "bold", "size": 12}
        for name, vector in ("1", ONES), ("x", self.points.x):
            camera.arrow([ORIGIN, self.basis @ vector], color=ACCENT, linewidth=2.4, zorder=3)
            camera.text(
                self.basis @ vector, name, (0, -11 if name == "1" else 11), color=ACCENT, **bold
            )
        self.route = camera.line(color=LINE, linewidth=1.4, linestyle="--", marker=".", zorder=2)
        self.route.artist.set_clip_on(True)
        self.y_arrow = camera.arrow(color=DATA, linewidth=2, zorder=4)
        self.y_name = camera.text((), "y", (0, 11), color=DATA, **bold)
        self.foot = camera.line(color=LINE, marker="o", markersize=8, zorder=5)
        self.foot_name = camera.text((), "ŷ", (15, -12), color=LINE, **bold)
        self.gap = camera.arrow(color=RESIDUAL, linewidth=2.6, zorder=4)
        self.gap_name = camera.text((), "e", (10, 0), color=RESIDUAL, **bold)
        self.marks = camera.line(color=OPTIMUM, linewidth=1.6, zorder=5)
        self.face = camera.faces(facecolor=to_rgba(OPTIMUM, 0.16), zorder=1)
        self.total = camera.line(color=COLOURS["total"], linewidth=2.4, zorder=4)
        self.explained = camera.line(color=COLOURS["explained"], linewidth=2.6, zorder=4)
        self.arc = camera.line(color=GUIDE, linewidth=1.2, zorder=4)
        self.mean_name = camera.text((), "ȳ·1", (-8, -12), color=GUIDE, **bold)
        self.caption = parts.caption(ax, lines=2, size=10)

    def _build_scatter(self, ax: Axes) -> None:
        x, y = self.points
        ax.set(xlim=parts.padded(x, 0.35), ylim=parts.padded(y, 0.4), xlabel="x", ylabel="y")
        parts.DraggableLine(self, ax, "held_line")
        parts.DraggablePoints(self, ax, editable=False, along=(0, 1))
        self.gaps = parts.Gaps(ax)
        self.mean = parts.DrawnLine(ax, GUIDE, linestyle="--", linewidth=1.2)
        self.equation = parts.caption(ax, lines=2, size=10, color=LINE)

    def update(self) -> str:
        x, y = self.points
        if self.dropped:
            self.line = fit_line(x, y)
        predicted = self.line(x)
        e = np.where(abs(y - predicted) > 1e-12 * abs(y).max(), y - predicted, 0)
        self.gaps.show(x, y, predicted)
        self.mean.show(parts.flat_line(self.points) if self.dropped else None)
        self.equation.set_text(parts.equation(self.line))
        self._show_space(predicted, e)
        self.caption.set_text(
            f"y = {_entries(y)},  ŷ = {_entries(predicted)}\n"
            f"e = {_entries(e)},  squared length {parts.number(float(e @ e))}"
        )
        words = self._show_triangle(predicted, e) if self.dropped else self._show_angles(e)
        return ". ".join([self.equation.get_text(), self.caption.get_text(), words]).replace(
            "\n", ". "
        )

    def controls(self) -> list[Control]:
        return [
            Toggle("dropped", "Drop y onto the plane"),
            Button("From above", lambda: setattr(self, "view", parts.Viewpoint(0, 90))),
            Button("Face the triangle", lambda: setattr(self, "view", parts.Viewpoint(90, 0))),
        ]

    def _show_space(self, predicted: Vector, e: Vector) -> None:
        x, y = self.points
        tip, foot, mean = np.array([y, predicted, y.mean() * ONES]) @ self.basis.T
        size = self._lay_floor(foot)
        self.y_arrow.points, self.y_name.points = [ORIGIN, tip], tip
        self.foot.points, self.foot_name.points = [foot], foot
        self.gap.points, self.gap_name.points = [foot, tip], (foot + tip) / 2 if e.any() else ()
        marks = [
            corner_mark(
                foot, self.basis @ way, tip - foot, min(0.05 * size, float(e @ e) ** 0.5 / 2)
            )
            for way in ((ONES, y.mean() - predicted) if self.dropped else (ONES, x))
            if is_right_angle(e, way)
        ]
        self.marks.points = marks
        along_the_ones = self.basis @ (self.line.intercept * ONES)
        self.route.points = [ORIGIN, mean] if self.dropped else [ORIGIN, along_the_ones, foot]
        for shape, points in [
            (self.arc, arc_between(mean, foot - mean, tip - mean)),
            (self.face, np.array([[mean, foot, tip]])),
            (self.total, np.array([mean, tip])),
            (self.explained, np.array([mean, foot])),
            (self.mean_name, mean),
        ]:
            shape.points = points if self.dropped else ()

    def _lay_floor(self, foot: Vector) -> float:
        """Fit the floor and the camera round all that is shown, and return the scene's size."""
        x, y = self.points
        seen = np.array([ORIGIN, ONES, x, y, self.first_y]) @ self.basis.T
        margin = MARGIN * np.ptp(seen, axis=0).max() * np.array([1.6, 1.6, 0])
        low, high = (
            np.minimum(seen.min(axis=0) - margin, foot),
            np.maximum(seen.max(axis=0) + margin, foot),
        )
        size = float(np.linalg.norm(high - low))
        self.camera.limits = np.add.outer(low / 2 + high * (0.5, 0.5, 0.25), [-size / 2, size / 2])
        (left, near, _), (right, far, _) = self.edges = low, high
        self.floor.points = np.array(
            [[(left, near, 0), (right, near, 0), (right, far, 0), (left, far, 0)]]
        )
        self.floor_name.points = ((left + right) / 2, near, 0)

        # Rule it at round values of m, and at round values of b, which run parallel to x.
        one, (lean, run) = np.sqrt(3), (self.basis @ x)[:2]
        slopes = np.array([near, far]) / run
        intercepts = np.subtract.outer([left, right], slopes * lean) / one
        ms, bs = _round_values(slopes, 6), _round_values(intercepts, 12)
        self.steps = np.array([ms[1] - ms[0], bs[1] - bs[0]])
        rulings = [[(left, m * run, 0), (right, m * run, 0)] for m in ms if near < m * run < far]
        for b in bs:
            ends = np.clip((np.array([left, right]) - b * one) / (lean or 1e-300), *slopes)
            if ends[0] != ends[1]:
                rulings.append([(b * one + m * lean, m * run, 0) for m in ends])
        self.rulings.points = np.array(rulings)
        return size

    def _show_angles(self, e: Vector) -> str:
        self.flat.show(None)
        lines = []
        for name, vector, total in ("the ones", ONES, "Σe"), ("x", self.points.x, "Σxe"):
            angle = angle_between(e, vector)
            meets = "e is zero" if angle is None else f"e meets {name} at {angle:.0f}°"
            lines.append(f"{meets}\n{total} = {_short(sum(vector * e), sum(abs(vector * e)))}")
        self.verdict.set_text("")
        self.angles.set_text("\n\n".join(lines))
        return "\n".join(lines)

    def _show_triangle(self, predicted: Vector, e: Vector) -> str:
        y = self.points.y
        explained, left_over = float(np.square(predicted - y.mean()).sum()), float(e @ e)
        self.angles.set_text("")
        angle = self.flat.show((explained, left_over) if np.ptp(y) else None)
        if angle is None:
            self.verdict.set_text("All y are equal: no triangle")
            return self.verdict.get_text()
        self.verdict.set_text(f"R² = cos² {angle:.0f}° = {self.r_squared:.2f}")
        total, first, second = map(parts.number, (explained + left_over, explained, left_over))
        return f"Syy {total} = explained {first} + left over {second}. {self.verdict.get_text()}."

    def _tip(self) -> Vector:
        return self.camera.project(self.basis @ self.line(self.points.x))

    def _slide(self, across: float, up: float) -> None:
        """Go to the floor's point under the pointer, in tenths of its ruling."""
        x = self.points.x
        here, ways = self.basis @ self.line(x), np.eye(3)[:2]
        on_screen = self.camera.project(here + ways) - self._tip()
        # Seen edge on, the floor has only one direction left to move in.
        step = np.linalg.lstsq(on_screen.T, (across, up) - self._tip(), rcond=0.08)[0]
        exact = fit_line(x, (here + step @ ways).clip(*self.edges) @ self.basis)
        notches = self.steps / 10
        self.held_line = Line(*np.round((exact.slope, exact.intercept) / notches) * notches)


def _round_values(values: Vector, most: int) -> Vector:
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(values.min(), values.max())
    return np.asarray(ticks)


def _short(value: float, size: float) -> str:
    return f"{value if abs(value) > 1e-9 * size else 0:.3g}".replace("-", "−")


def _entries(vector: Vector) -> str:
    return f"({', '.join(_short(value, abs(vector).max()) for value in vector)})"
