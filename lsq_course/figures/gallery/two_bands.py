"""A 95% band for the true line, inside a 95% band for one new point."""

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Control, Handle, LiveFigure, NumberState, Slider, State, Toggle
from lsq_course.figures.style import GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, LineFit, Vector, fit_line


class TwoBands(LiveFigure):
    """The bands are read at x = `at`, and come from `n` of the points, picked at random."""

    at = NumberState()
    n = State(int)
    with_new_point = State(bool)

    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.every = parts.as_points((x, y))
        self.at, self.n, self.with_new_point = self.every.x.mean(), len(self.every.x), False
        self._order = np.random.default_rng(3).permutation(self.n)
        self.labels = x_label, y_label
        self.reaches(self.at)  # refuses data that have no band
        super().__init__(
            f"{y_label} against {x_label}, with a narrow band for the true line and, on request, "
            "a wide band for a new point. A marker reads both at any x.",
            height=4.4,
        )

    @property
    def points(self) -> parts.Points:
        if not 3 <= self.n <= len(self._order):
            raise DataError("A band needs 3 points or more, and no more than the data have.")
        return parts.Points(*(values[self._order[: self.n]] for values in self.every))

    @property
    def line(self) -> LineFit:
        return fit_line(*self.points)

    def reaches(self, at: ArrayLike) -> tuple[Vector, Vector]:
        """Half the height of the line's band, and of a new point's, at these x."""
        fit = self.line
        of_line, of_point = fit.line_interval(at), fit.prediction_interval(at)
        return np.ptp(of_line, axis=0) / 2, np.ptp(of_point, axis=0) / 2

    def build(self, fig: Figure) -> None:
        ax = fig.subplots()
        x, y = self.every
        parts.data_axes(ax, parts.padded(x, 0.08), parts.padded(y, 0.14), *self.labels)
        self.grid = np.linspace(*parts.padded(ax.get_xlim(), 0.02), 60)
        self.bands = [
            Polygon([(0, 0)], facecolor=to_rgba(colour, alpha), edgecolor=colour, linestyle=dashes)
            for colour, alpha, dashes in [(OPTIMUM, 0.25, "-"), (RESIDUAL, 0.1, "--")]
        ]
        for band, zorder in zip(self.bands, [2, 1], strict=True):
            ax.add_artist(band).set(animated=True, zorder=zorder)
        self.drawn, self.dots = parts.DrawnLine(ax, OPTIMUM), parts.dots(ax, x, y, animated=True)
        self.marker = ax.axvline(self.at, color=LINE, linewidth=1.4, zorder=4, animated=True)
        self.centre = ax.axvline(self.at, color=GUIDE, linewidth=1, linestyle=":", animated=True)
        self.mean = parts.label(ax, "x̄", (4, -2), color=GUIDE, va="top")
        self.captions = [
            parts.caption(ax, 2, color=OPTIMUM),
            parts.caption(ax, 2, color=RESIDUAL, loc="right"),
        ]
        bottom, self.top = ax.get_ylim()
        height = bottom + 0.06 * (self.top - bottom)
        self.handles.append(
            Handle(ax, "Marker", lambda: (self.at, height), self._move, along=(1, 0), jump=True)
        )

    def update(self) -> str:
        (x, y), line = self.points, self.line
        rows, places = parts.thinned(len(x)), np.append(self.grid, self.at)
        self.dots.set_data(x[rows], y[rows])
        self.drawn.show(line)
        self.marker.set_xdata([self.at] * 2)
        self.centre.set_xdata([x.mean()] * 2)
        self.mean.set_position((x.mean(), self.top))
        names = [f"Average y at x = {parts.number(self.at)}", "One new point there"]
        heights, outline = line(places), np.append(self.grid, self.grid[::-1])
        for band, text, name, reach in zip(
            self.bands, self.captions, names, self.reaches(places), strict=True
        ):
            low, high = (heights - reach)[:-1], (heights + reach)[:-1]
            band.set_xy(np.column_stack([outline, np.append(low, high[::-1])]))
            text.set_text(f"{name}\n{parts.number(heights[-1])} ± {parts.number(reach[-1])}")
        for artist in (self.bands[1], self.captions[1]):
            artist.set_visible(self.with_new_point)
        words = [text.get_text() for text in self.captions if text.get_visible()]
        return ". ".join(words).replace("\n", ": ") + "."

    def controls(self) -> list[Control]:
        return [
            Toggle("with_new_point", "Show the band for a new point"),
            Slider("n", "Points used", 3, len(self._order), 1),
        ]

    def _move(self, x: float, _: float) -> None:
        self.at = x
