"""Separate projections onto two vectors add up to y only if the two are at right angles."""

import numpy as np
from matplotlib.figure import Figure

from lsq_course.figures import parts
from lsq_course.figures.live import Control, Handle, LiveFigure, Notice, State, Toggle
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import Vector, as_pair, leftover, project

FIRST, Y = np.array([2.0, 0.0]), np.array([3.0, 2.4])


class TwoShadows(LiveFigure):
    """The page is the plane of two columns. The first lies along it, and `second` is dragged."""

    second = State[Vector](lambda entries: as_pair(entries, Y)[0].copy())
    swapped = State(bool)

    def __init__(self) -> None:
        self.second, self.swapped = np.array([2.0, 0.8]), False
        super().__init__(
            "Two columns drawn as arrows, the second of which can be dragged, and the projection "
            "of y onto each. The two projections, added, reach y only at a right angle."
        )

    @property
    def total(self) -> Vector:
        """The two separate projections, added up."""
        return project(Y, FIRST) + project(Y, self._used())

    def build(self, fig: Figure) -> None:
        ax = fig.subplots()
        ax.set(xlim=(-2.3, 7.6), ylim=(-1.3, 3.9), aspect="equal", xticks=[], yticks=[])
        ax.spines[:].set_visible(False)
        ax.axhline(0, color=LINE, linewidth=0.6)
        ax.plot(*np.transpose([Y, project(Y, FIRST)]), ":", color=LINE, linewidth=1.2)
        ax.plot([0, Y[0]], [0, 0], color=LINE, linewidth=8, alpha=0.25, solid_capstyle="butt")
        for tip, colour, name, offset in [(FIRST, LINE, "x₁", (-12, -17)), (Y, DATA, "y", (-8, 8))]:
            style = {"arrowstyle": "-|>", "color": colour, "lw": 2.2, "shrinkA": 0, "shrinkB": 0}
            ax.annotate("", tuple(tip), (0, 0), arrowprops=style)
            ax.annotate(name, tuple(tip), offset, textcoords="offset points", color=colour, size=13)
        looks = {
            "direction": {"color": ACCENT, "lw": 0.6},
            "shadow": {"color": ACCENT, "lw": 8, "alpha": 0.25, "solid_capstyle": "butt"},
            "moved": {"color": ACCENT, "lw": 8, "alpha": 0.25, "solid_capstyle": "butt"},
            "drop": {"color": ACCENT, "lw": 1.2, "ls": ":"},
            "column": {"color": ACCENT, "lw": 2.2},
            "original": {"color": GUIDE, "lw": 1.2, "ls": "--"},
            "miss": {"color": RESIDUAL, "lw": 2},
            "total": {"color": OPTIMUM, "marker": "o", "ms": 9},
        }
        self.drawn = {name: ax.plot([], [], animated=True)[0] for name in looks}
        for name, look in looks.items():
            self.drawn[name].set(**look)
        self.name = parts.label(ax, offset=(-10, 7), color=ACCENT, size=13, ha="right")
        self.old_name = parts.label(ax, "x₂", (14, -4), color=GUIDE, size=13)
        self.sum = parts.label(ax, "added", (9, -13), color=OPTIMUM)
        self.caption = parts.caption(ax)
        self.handles.append(
            Handle(ax, "Tip of the second column", lambda: self.second, self._move, colour=ACCENT)
        )

    def update(self) -> str:
        used, origin = self._used(), np.zeros(2)
        if not used.any():
            raise Notice("Nothing is left of the second column: it is redundant. Drag it away.")
        shadow, total = project(Y, used), self.total
        far = 20 * used / np.hypot(*used)
        ends = {
            "direction": [-far, far],
            "shadow": [origin, shadow],
            "moved": [total - shadow, total],
            "drop": [Y, shadow],
            "column": [origin, used],
            "original": [origin, self.second, used],
            "miss": [Y, total],
            "total": [total],
        }
        for name, points in ends.items():
            self.drawn[name].set_data(*np.transpose(points))
        self.drawn["original"].set_visible(self.swapped)
        self.name.set(text="z" if self.swapped else "x₂", position=tuple(used))
        self.old_name.set(visible=self.swapped, position=tuple(self.second))
        self.sum.set_position((total[0], total[1]))
        angle, miss = np.degrees(np.arctan2(abs(used[1]), used[0])), np.hypot(*(Y - total))
        outcome = f"miss y by {miss:.2f}" if miss > 0.005 else "land exactly on y"
        self.caption.set_text(f"At {angle:.0f}°, the two separate projections, added, {outcome}")
        return f"{self.caption.get_text()}."

    def controls(self) -> list[Control]:
        return [Toggle("swapped", "Use z, the leftover of x₂ after x₁")]

    def _used(self) -> Vector:
        return leftover(self.second, FIRST) if self.swapped else self.second

    def _move(self, x: float, y: float) -> None:
        self.second = np.clip([x, y], (-1.6, -1), (7, 3.3)).round(1)  # with room for its name
