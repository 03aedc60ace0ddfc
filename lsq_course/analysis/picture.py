"""A report's figure: the points, line and band, above the residuals."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import matplotlib.dates
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import blended_transform_factory as blend
from numpy.typing import NDArray

from lsq_course.analysis.study import Quantity, Series, Study
from lsq_course.figures import style
from lsq_course.figures.parts.scales import fonts, name_axis, wrapped
from lsq_course.figures.still import DRAWING, small_png
from lsq_course.maths import Vector

COLOURS = [style.LINE, style.RESIDUAL, style.OPTIMUM, style.ACCENT, style.DATA]
MARKERS = "os^DvP<X>*"
DATES: Any = matplotlib.dates  # it has no type annotations
CROWD = 3000  # of more points, a sample is drawn dark over the outline of them all


@contextmanager
def _drawing() -> Iterator[None]:
    """matplotlib warns of each letter that its fonts lack."""
    with (
        DRAWING,
        style.course_style(),
        warnings.catch_warnings(action="ignore", category=UserWarning),
    ):
        yield


class ReportFigure:
    @_drawing()
    def __init__(self, study: Study) -> None:
        self.fig = Figure((style.WIDTH, 5.2), dpi=100 * style.DENSITY)
        self._canvas = FigureCanvasAgg(self.fig)
        above, below = self.fig.subplots(2, 1, sharex=True, height_ratios=[5, 2])
        above.set(xmargin=0.04, ymargin=0.06)
        below.set(xmargin=0.04)
        for set_scale, quantity in (above.set_xscale, study.x), (above.set_yscale, study.y):
            if quantity.log:
                set_scale("log")
        below.axhline(0, color=style.GUIDE, linewidth=1)
        looks = zip(study.series, cycle(COLOURS), MARKERS, strict=False)
        signs = [_draw(study, above, below, *look) for look in looks]
        reach = abs(below.dataLim.intervaly).max() or np.ptp(study.series[0].y) or 1
        below.set_ylim(-1.2 * reach, 1.2 * reach)
        _name(below.xaxis, study.x, 85)
        _name(above.yaxis, study.y, 42)
        unit = "ln" if study.y.log else study.y.unit
        name_axis(below.yaxis, f"residual ({unit})" if unit else "residual", 18)
        if study.settings.group:
            names = [wrapped(series.name, 20) for series in study.series]
            legend = self.fig.legend(signs, names, title=wrapped(study.settings.group, 20))
            for text in *legend.get_texts(), legend.get_title():
                text.set_fontfamily(fonts())
        _make_room(self.fig, above, below)

    @_drawing()
    def png(self) -> bytes:
        """A small one, for a page."""
        self._canvas.draw()  # type: ignore[no-untyped-call]
        return small_png(self._canvas)

    @_drawing()
    def saved_as(self, kind: str) -> bytes:
        """The contents of a "png", "svg" or "pdf" file."""
        self.fig.savefig(file := io.BytesIO(), format=kind, dpi=300)
        return file.getvalue()


def _draw(
    study: Study, above: Axes, below: Axes, series: Series, colour: str, marker: str
) -> Line2D:
    """Draw one line with its points, and give its sign for the legend."""
    x, total = series.x, sum(len(other.x) for other in study.series)
    is_few, is_crowd = total <= 100, total > CROWD
    line_colour, colour = (colour, colour) if series.name else (style.OPTIMUM, style.DATA)
    ends = [x.min(), x.max(), *[0] * series.through_origin]
    grid = np.linspace(min(ends), max(ends), 100)
    band = _placed(np.array(series.fit.line_interval(grid, study.settings.level)), study.y)
    across, line = _placed(grid, study.x), _placed(series.fit(grid), study.y)
    above.fill_between(across, *band, color=line_colour, alpha=0.17, lw=0)
    above.plot(across, line, color=line_colour, lw=1.8, zorder=2.5 if is_few else 3.5)
    some = np.arange(len(x))
    if is_crowd:
        some = np.random.default_rng(0).choice(len(x), max(CROWD * len(x) // total, 1))
    size = 5.5 if is_few else 2.5 if is_crowd else 3.5
    look: dict[str, Any] = {"color": colour, "ms": size, "mew": 0, "rasterized": is_crowd}
    plain = study.y._replace(log=False, start=None)
    for ax, heights, scale in (above, series.y, study.y), (below, series.residuals, plain):
        if is_crowd:
            rows = _outline(x, heights)
            places = _placed(x[rows], study.x), _placed(heights[rows], scale)
            ax.plot(*places, marker, alpha=0.15, **look)
        places = _placed(x[some], study.x), _placed(heights[some], scale)
        ax.plot(*places, marker, alpha=1 if is_few else 0.6, zorder=3, **look)
        if series.errors is not None:
            tips = _placed(heights[some] + np.outer([-1, 1], series.errors[some]), scale)
            ax.vlines(places[0], *tips, color=colour, linewidth=1 if is_few else 0.2)
    return Line2D([], [], color=colour, marker=marker, linewidth=1.8)


def _make_room(fig: Figure, above: Axes, below: Axes) -> None:
    """Margins that fit the text. matplotlib's own layouts take as long as all the drawing."""

    def size(*artists: Artist) -> Vector:
        """The greatest width and height, as shares of the figure's."""
        sizes = [artist.get_window_extent().size for artist in artists]
        return np.asarray(np.max([(0, 0), *sizes], axis=0) / fig.bbox.size)

    gap, x_ticks = 0.015, size(*below.get_xticklabels())
    y_ticks = size(*above.get_yticklabels(), *below.get_yticklabels())
    label_edge = gap + size(above.yaxis.label, below.yaxis.label)[0]
    left = max(label_edge + y_ticks[0] + 1.6 * gap, x_ticks[0] / 2)
    right = gap + max(x_ticks[0] / 2, size(*fig.legends)[0] + gap)
    bottom = x_ticks[1] + size(below.xaxis.label)[1] + 3 * gap
    fig.subplots_adjust(left, bottom, 1 - right, 1 - 3 * gap, hspace=0.12)
    for ax in above, below:
        ax.yaxis.set_label_coords(label_edge, 0.5, blend(fig.transFigure, ax.transAxes))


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
