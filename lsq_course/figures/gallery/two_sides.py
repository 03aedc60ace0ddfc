"""The two sides of the SSE identity, parting as a line leaves the optimum."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, Handle, LiveFigure, State
from lsq_course.figures.style import ACCENT, DATA, GUIDE, OPTIMUM, RESIDUAL
from lsq_course.maths import Line, centred_sums, fit_line, sse


class TwoSides(LiveFigure):
    """`sides` is the true SSE of `line`, and what Syy − m·Sxy makes of it."""

    line = State(parts.as_line)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.labels = parts.as_points((x, y)), (x_label, y_label)
        self.sums, self.best = centred_sums(x, y), fit_line(x, y)
        self.mean_x, self.mean_y = (float(values.mean()) for values in self.points)
        self.line = self.best
        super().__init__(
            f"A line to drag over {y_label} against {x_label}. Beside it, against the slope, its "
            "true SSE is a parabola and Syy − m·Sxy is a straight line. They meet at the best line."
        )

    @property
    def sides(self) -> tuple[float, float]:
        return sse(*self.points, self.line), self.sums.syy - self.line.slope * self.sums.sxy

    def build(self, fig: Figure) -> None:
        ax, graph = fig.subplots(1, 2)
        parts.data_axes(ax, *self.points, *self.labels)
        parts.dots(ax, *self.points)
        parts.DrawnLine(ax, OPTIMUM, linestyle=":", linewidth=1.5, animated=False).show(self.best)
        parts.DraggableLine(self, ax).middle.kind = "grip"
        self.gaps, self.equation = parts.Gaps(ax), parts.caption(ax, 2)
        self._build_graph(graph)

    def _build_graph(self, graph: Axes) -> None:
        sxx, syy = self.sums.sxx, self.sums.syy or 1.0
        self.slopes = self.best.slope / 2 + np.linspace(-1.3, 1.3, 61) * np.sqrt(syy / sxx)
        graph.set(xlim=self.slopes[[0, -1]], ylim=(-0.6 * syy, 2 * syy), xlabel="slope m")
        graph.axhline(0, color=GUIDE, linewidth=1)
        graph.axvline(self.best.slope, color=OPTIMUM, linestyle=":", linewidth=1.5)
        graph.text(self.best.slope, 1.85 * syy, "best ", color=OPTIMUM, ha="right", size=9)
        (self.parabola,) = graph.plot([], [], color=RESIDUAL, animated=True, label="true SSE")
        formula = self.sums.syy - self.slopes * self.sums.sxy
        graph.plot(self.slopes, formula, "--", color=ACCENT, label="Syy − m·Sxy")
        graph.legend(loc="lower left" if self.best.slope > 0 else "lower right")
        (self.apart,) = graph.plot([], [], "o-", color=DATA, markersize=4, animated=True)
        self.values = parts.caption(graph, 2)
        self.handles.append(
            Handle(graph, "Slope", self._on_parabola, self._tilt, along=(1, 0), jump=True)
        )

    def update(self) -> str:
        (x, y), line, (true, formula) = self.points, self.line, self.sides
        self.gaps.show(x, y, line(x))
        # Tilting about x̄ changes only the slope's penalty.
        penalty = self.sums.sxx * (np.append(self.slopes, line.slope) - self.best.slope) ** 2
        self.parabola.set_data(self.slopes, true + penalty[:-1] - penalty[-1])
        self.apart.set_data([line.slope] * 2, [true, formula])
        self.equation.set_text(parts.equation(line))
        self.values.set_text(
            f"True SSE = {parts.number(true)}\nSyy − m·Sxy = {parts.number(formula)}"
        )
        return f"{parts.equation(line)}. {self.values.get_text()}."

    def controls(self) -> list[Control]:
        return [Button("Through the means", self._through_the_means)]

    def _on_parabola(self) -> tuple[float, float]:
        return self.line.slope, self.sides[0]

    def _through_the_means(self) -> None:
        self.line = Line(self.line.slope, self.mean_y - self.line.slope * self.mean_x)

    def _tilt(self, slope: float, _: float) -> None:
        self.line = Line(slope, self.line(self.mean_x) - slope * self.mean_x)
