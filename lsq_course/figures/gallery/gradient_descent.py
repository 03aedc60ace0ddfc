"""Walk down the bowl in steps, with a step size that can be too small or too large."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, Notice, Slider, State
from lsq_course.figures.parts.bowl import Bowl
from lsq_course.figures.parts.maps import MapFigure
from lsq_course.figures.style import LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, Line, Vector

MOST_STEPS = 30
LOST = 1e6  # a walk that climbs this many times the bowl's depth is given up
PAPER = {"boxstyle": "round,pad=0.3", "color": "white", "alpha": 0.9}


def as_step_size(size: float) -> float:
    if not 0 < size < 1e12:
        raise DataError("A step size is a number above 0 and below 10¹². Try 0.1.")
    return float(size)


def as_steps(count: int) -> int:
    if count not in range(MOST_STEPS + 1):
        raise DataError(f"The figure shows a whole number of steps from 0 to {MOST_STEPS}.")
    return int(count)


def largest_safe_step(x: Vector) -> float:
    """Above this step size, each step across the valley lands higher than it began."""
    curvature = np.array([[np.mean(x**2), x.mean()], [x.mean(), 1]])
    return float(1 / np.linalg.eigvalsh(curvature).max())


class GradientDescent(MapFigure):
    """From `line`, takes `steps` steps, each `step_size` times the downhill gradient of SSE/n.

    `gradient(x, y, slope, intercept)` is the reader's own (∂SSE/∂m, ∂SSE/∂b), if they give one.
    """

    step_size = State(as_step_size)
    steps = State(as_steps)
    gradient = State[Any]()
    height = 4.8
    about = (
        "It is the latest line of a walk by gradient descent. The walk is drawn on the contour "
        "map of SSE, and a chart shows SSE after each step."
    )

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        line: Line | None = None,
        x_label: str = "x",
        y_label: str = "y",
        gradient: Any = None,
    ) -> None:
        self.gradient = gradient
        points = parts.as_points((x, y))
        self.step_size, self.steps = float(f"{largest_safe_step(points.x) / 10:.1g}"), 3
        # A round bowl's derivatives are equal on its diagonal, which would hide a mix-up of them.
        corner = Line(*map(float, Bowl(points).place(-0.6, -0.6 if gradient is None else -0.3)))
        super().__init__(x, y, line or corner, x_label, y_label)

    @property
    def walk(self) -> Vector:
        """The (m, b) at the start and after each step."""
        return self._walk(self.bowl.gradient if self.gradient is None else self._readers_gradient)

    def _readers_gradient(self, line: Line) -> Vector:
        x, y = self.points
        return parts.call_reader(self.gradient, x, y, line.slope, line.intercept, shape=(2,))

    def _walk(self, gradient: Callable[[Line], ArrayLike]) -> Vector:
        bowl, places = self.bowl, [np.array([self.line.slope, self.line.intercept])]
        while len(places) <= self.steps and bowl.height(*places[-1]) < LOST * bowl.depth:
            uphill = np.array(gradient(Line(*places[-1]))) / bowl.n
            far = LOST * bowl.reach  # a wild gradient must not overflow
            places.append(places[-1] - (self.step_size * uphill).clip(-far, far))
        return np.array(places)

    def build(self, fig: Figure) -> None:
        bowl = self.bowl = Bowl(self.points)
        axes = fig.subplot_mosaic("dm;pm", width_ratios=[1, 1.45])
        data, plane, progress = axes["d"], axes["m"], axes["p"]
        self.add_points(data)
        self.add_map(plane, "Start of the walk")
        self.drawn, self.gaps = parts.DrawnLine(data), parts.Gaps(data)
        (self.trail,) = plane.plot([], [], ".-", color=LINE, linewidth=1.2, animated=True, zorder=4)
        (self.true_trail,) = plane.plot([], [], ".--", color=OPTIMUM, linewidth=1.2, animated=True)
        self.verdict = plane.text(0.02, 0.98, "", transform=plane.transAxes, va="top", size=9)
        self.verdict.set(animated=True, color=OPTIMUM, in_layout=False, bbox=PAPER)
        top = 1.5 * float(bowl.height(*bowl.place(-0.6, math.copysign(0.6, -bowl.x_bar))))
        progress.set(xlim=(-1, MOST_STEPS + 1), ylim=(0, top), xlabel="step", ylabel="SSE")
        progress.axhline(bowl.least, color=OPTIMUM, linestyle="--", linewidth=1.2, label="least")
        progress.legend(loc="upper right")
        (self.history,) = progress.plot([], [], ".-", color=RESIDUAL, linewidth=1.2, animated=True)
        self.latest = parts.caption(data, color=LINE)
        self.caption = parts.caption(plane, color=RESIDUAL)

    def update(self) -> str:
        try:
            walk = self.walk
        except Notice as problem:
            walk, self.notice = np.array([[self.line.slope, self.line.intercept]]), str(problem)
        self._compare(walk)
        heights, latest = self.bowl.height(*walk.T), Line(*walk[-1])
        self.trail.set_data(*walk.T)
        self.history.set_data(np.arange(len(walk)), heights)
        self.drawn.show(latest)
        self.gaps.show(*self.points, latest(self.points.x))
        self.latest.set_text(parts.equation(latest))
        climbing = len(walk) > 1 and heights[-1] - heights[-2] > 1e-9 * self.bowl.depth
        self.caption.set_text(
            f"Step {len(walk) - 1}: SSE = {parts.number(heights[-1])}"
            + (", and climbing" if climbing else f" (least {parts.number(self.bowl.least)})")
        )
        words = (text.get_text() for text in (self.caption, self.latest, self.verdict))
        return ". ".join(filter(None, words)) + "."

    def _compare(self, walk: Vector) -> None:
        """Show where the true gradient leads, if the reader's leads somewhere else."""
        words, astray = "", False
        if self.gradient is not None and len(walk) > 1:
            true = self._walk(self.bowl.gradient)
            self.true_trail.set_data(*true.T)
            both = zip(walk / self.bowl.reach, true / self.bowl.reach, strict=False)
            astray = not all(np.allclose(*places, rtol=1e-6, atol=1e-6) for places in both)
            words = (
                "Dashed: where the true gradient leads"
                if astray
                else "Your gradient takes the true steps"
            )
        self.true_trail.set_visible(astray)
        self.verdict.set(text=words, visible=bool(words))

    def controls(self) -> list[Control]:
        limit = largest_safe_step(self.points.x)
        notch = 10.0 ** round(math.log10(limit) - 2)
        return [
            Slider("step_size", "Step size", notch, round(1.3 * limit / notch) * notch, notch),
            Slider("steps", "Steps", 0, MOST_STEPS, 1),
            Button("Take a step", lambda: setattr(self, "steps", min(self.steps + 1, MOST_STEPS))),
        ]
