"""A report's figure: the points, line and band, above the residuals."""

import io
import warnings
from itertools import cycle
from typing import Any

import matplotlib.dates
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from lsq_course.analysis.study import Quantity, Series, Study
from lsq_course.figures import parts
from lsq_course.figures.parts.scales import fonts, name_axis, wrapped
from lsq_course.figures.still import DRAWING, StillFigure
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE, OPTIMUM, RESIDUAL, course_style
from lsq_course.maths import Vector

COLOURS, MARKERS = [LINE, RESIDUAL, OPTIMUM, ACCENT, DATA], "os^DvP<X>*"
DATES: Any = matplotlib.dates  # it has no type annotations
CROWD = 3000  # of more points, a sample is drawn dark over the outline of them all


class ReportFigure(StillFigure):
    def __init__(self, study: Study) -> None:
        self.study = study
        with warnings.catch_warnings(
            action="ignore", category=UserWarning
        ):  # a font lacks a letter
            super().__init__(
                f"Above, {study.y.label} against {study.x.label}, with the least-squares line and "
                "its band. Below, the residuals.",
                height=5.2,
            )

    def png(self) -> bytes:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return super().png()

    def saved_as(self, kind: str) -> bytes:
        """The contents of a "png", "svg" or "pdf" file."""
        with (
            DRAWING,
            course_style(),
            warnings.catch_warnings(action="ignore", category=UserWarning),
        ):
            self.fig.savefig(file := io.BytesIO(), format=kind, dpi=300)
        return file.getvalue()

    def build(self, fig: Figure) -> None:
        study = self.study
        above, below = fig.subplots(2, 1, sharex=True, height_ratios=[5, 2])
        above.set(xscale="log" if study.x.log else "linear")
        above.set(yscale="log" if study.y.log else "linear")
        below.axhline(0, color=GUIDE, linewidth=1)
        looks = zip(study.series, cycle(COLOURS), MARKERS, strict=False)
        drawn = [self._draw(above, below, *look) for look in looks]
        x, y, e = (np.concatenate(values) for values in zip(*(d[1:] for d in drawn), strict=True))
        above.set_xlim(_placed(np.array(parts.padded(x, 0.04)), study.x))
        above.set_ylim(_placed(np.array(parts.padded(y, 0.06)), study.y))
        reach = abs(e).max() or np.ptp(y) or 1
        below.set_ylim(-1.2 * reach, 1.2 * reach)
        _name(below.xaxis, study.x, 85)
        _name(above.yaxis, study.y, 42)
        unit = "ln" if study.y.log else study.y.unit
        name_axis(below.yaxis, f"residual ({unit})" if unit else "residual", 18)
        if study.settings.group:
            names = [wrapped(series.name, 20) for series in study.series]
            legend = fig.legend([d[0] for d in drawn], names, loc="outside right upper")
            legend.set_title(wrapped(study.settings.group, 20))
            for text in *legend.get_texts(), legend.get_title():
                text.set_fontfamily(fonts())
        fig.align_ylabels()

    def _draw(
        self, above: Axes, below: Axes, series: Series, colour: str, marker: str
    ) -> tuple[Any, Vector, Vector, Vector]:
        """Draw one line. Gives its sign for the legend, and the x, y and e to make room for."""
        study, x, fit = self.study, series.x, series.fit
        total = sum(len(other.x) for other in study.series)
        is_crowd = total > CROWD
        line_colour, colour = (colour, colour) if series.name else (OPTIMUM, DATA)
        ends = np.array([x.min(), x.max(), *[0] * series.through_origin])
        grid = np.linspace(ends.min(), ends.max(), 100)
        band = np.array(fit.line_interval(grid, study.settings.level))
        across = _placed(grid, study.x)
        above.fill_between(across, *_placed(band, study.y), color=line_colour, alpha=0.17, lw=0)
        above.plot(
            across,
            _placed(fit(grid), study.y),
            color=line_colour,
            linewidth=1.8,
            zorder=2.5 + (total > 100),
        )
        some = np.arange(len(x))
        if is_crowd:
            some = np.random.default_rng(0).choice(len(x), max(CROWD * len(x) // total, 1))
        size = 5.5 if total <= 100 else 2.5 if is_crowd else 3.5
        look: dict[str, Any] = {"color": colour, "ms": size, "mew": 0, "rasterized": is_crowd}
        bars = np.zeros(len(x)) if series.errors is None else series.errors
        plain = study.y._replace(log=False, start=None)
        for ax, heights, scale in (above, series.y, study.y), (below, series.residuals, plain):
            if is_crowd:
                rows = _outline(x, heights)
                places = _placed(x[rows], study.x), _placed(heights[rows], scale)
                ax.plot(*places, marker, alpha=0.15, **look)
            places = _placed(x[some], study.x), _placed(heights[some], scale)
            ax.plot(*places, marker, alpha=1 if total <= 100 else 0.6, zorder=3, **look)
            if series.errors is not None:
                tips = _placed(heights[some] + np.outer([-1, 1], bars[some]), scale)
                ax.vlines(places[0], *tips, color=colour, linewidth=1 if total <= 100 else 0.2)
        y = np.concatenate([series.y - bars, series.y + bars, fit(ends), band[:, [0, -1]].ravel()])
        sign = Line2D([], [], color=colour, marker=marker, linewidth=1.8)
        return (
            sign,
            ends,
            np.array([y.min(), y.max()]),
            (abs(series.residuals) + bars).max(keepdims=True),
        )


def _outline(x: Vector, y: Vector) -> NDArray[np.intp]:
    """One point from each small cell of the plot that holds any, so that no stray is lost."""
    across, up = (
        ((v - v.min()) / (np.ptp(v) or 1) * n).astype(int) for v, n in [(x, 240), (y, 120)]
    )
    cells = np.full((241, 121), -1)
    cells[across, up] = np.arange(len(x))
    return cells[cells >= 0]


def _placed(values: Any, quantity: Quantity) -> Any:
    """From the scale of the fit to that of an axis."""
    values = quantity.original(np.clip(values, -250, 250)) if quantity.log else values
    return values + DATES.date2num(quantity.start) if _has_dates(quantity) else values


def _has_dates(quantity: Quantity) -> bool:
    return quantity.start is not None and not quantity.log


def _name(axis: Axis, quantity: Quantity, width: int) -> None:
    if _has_dates(quantity):
        axis.set_major_locator(locator := DATES.AutoDateLocator(minticks=3, maxticks=9))
        axis.set_major_formatter(DATES.ConciseDateFormatter(locator))
        axis.set_label_text(wrapped(quantity.name, width), fontfamily=fonts())
    else:
        name_axis(axis, quantity.label, width)
