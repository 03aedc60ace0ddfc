"""How every figure looks. One colour has one meaning, and is never its only sign."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
from matplotlib.colors import LinearSegmentedColormap

# The hues are Okabe and Ito's, which stay apart under colour blindness, darkened to serve as text.
DATA = "#24292f"  # observations: near black
LINE = "#0072b2"  # a line that the reader chooses: blue
RESIDUAL = "#c85200"  # residuals, their squares and SSE: orange
OPTIMUM = "#00835f"  # the least-squares answer: green
ACCENT = "#a8508a"  # one further thing, such as the true line or a second group: purple
GUIDE = "#687079"  # means, axes and construction lines: grey
FAINT = "#e6e9ec"  # grids

SSE_SHADES = LinearSegmentedColormap.from_list("sse", ["#fffaf4", "#f0a868"])  # low to high

WIDTH = 7.2  # inches; an inch is 100 pixels on the page
DENSITY = 2  # picture pixels to a page pixel, for sharpness on dense screens
POINT = 100 * DENSITY / 72  # in picture pixels

_SETTINGS: dict[str, Any] = {
    "font.size": 10,
    "text.color": DATA,
    "text.parse_math": False,  # a reader's "$" stays a dollar sign
    "axes.edgecolor": GUIDE,
    "axes.labelcolor": DATA,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.titlesize": 10.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.formatter.limits": (-5, 7),
    "grid.color": FAINT,
    "xtick.color": GUIDE,
    "ytick.color": GUIDE,
    "xtick.labelsize": 9,
    "ytick.labelsize": 9,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.08,
}


def course_style() -> AbstractContextManager[None]:
    """Draw in the course's style, whatever the reader's own matplotlib settings."""
    return matplotlib.style.context(["default", _SETTINGS])
