"""A scatter plot with no line, and a histogram of each column along its edge."""

from math import isqrt
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.parts.scales import name_axis
from lsq_course.figures.still import StillFigure
from lsq_course.figures.style import GUIDE


class FirstLook(StillFigure):
    def __init__(self, x: ArrayLike, y: ArrayLike, x_label: str = "x", y_label: str = "y") -> None:
        self.points, self.labels = parts.as_points((x, y)), (x_label, y_label)
        super().__init__(
            f"A scatter plot of {y_label} against {x_label}, with a histogram along each axis.",
            height=4.4,
        )

    def build(self, fig: Figure) -> None:
        grid = fig.add_gridspec(2, 2, width_ratios=[8, 1], height_ratios=[1, 6])
        ax = fig.add_subplot(grid[1, 0])
        above, beside = fig.add_subplot(grid[0, 0]), fig.add_subplot(grid[1, 1])
        x, y = self.points
        parts.data_axes(ax, x, y, *self.labels)
        name_axis(ax.xaxis, self.labels[0], 75)
        name_axis(ax.yaxis, self.labels[1], 40)
        parts.dots(ax, x, y, animated=False)
        look: dict[str, Any] = {"fill": True, "color": GUIDE, "alpha": 0.5}
        bins = min(20, 2 + isqrt(len(x)))  # with more, a small file's gaps would look like humps
        above.stairs(*np.histogram(x, bins, ax.get_xlim()), **look)
        beside.stairs(*np.histogram(y, bins, ax.get_ylim()), orientation="horizontal", **look)
        above.set(xlim=ax.get_xlim(), title=f"{len(x):,} point{'s' * (len(x) > 1)}")
        beside.set(ylim=ax.get_ylim())
        above.set_axis_off()
        beside.set_axis_off()
