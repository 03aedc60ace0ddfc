"""Words and numbers on a figure."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.text import Text
from matplotlib.transforms import offset_copy

from lsq_course.maths import Line, _display


def number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, with a true minus sign."""
    return _display.number(value, digits, padded=True)


def equation(line: Line) -> str:
    """Such as "ŷ = 0.100x − 2.50". A term that is 0 is left out."""
    if not line.slope:
        return f"ŷ = {number(line.intercept)}"
    sign = "−" if line.intercept < 0 else "+"
    tail = f" {sign} {number(abs(line.intercept))}" if line.intercept else ""
    return f"ŷ = {number(line.slope)}x{tail}"


def caption(ax: Axes, lines: int = 1, **style: Any) -> Text:
    """Moving text above the axes, with room kept for so many lines. `loc="right"` gives another."""
    return ax.set_title("\n".join(["Ág"] * lines), animated=True, **style)


def label(ax: Axes, text: str = "", offset: tuple[float, float] = (0, 0), **style: Any) -> Text:
    """Moving text, `offset` points away from the data position given to its `set_position`."""
    beside = offset_copy(ax.transData, ax.get_figure(root=True), *offset, units="points")
    return ax.text(0, 0, text, transform=beside, animated=True, in_layout=False, **style)
