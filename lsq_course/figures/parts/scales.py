"""Axes for anybody's data: long names, any script, values near 1e-19, timestamps."""

import math
import re
import textwrap
from functools import cache

from matplotlib import font_manager, ticker
from matplotlib.axis import Axis

from lsq_course.maths._display import number

RAISED = str.maketrans("-−0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
WIDE_FONTS = ["Noto Sans CJK JP", "Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS"]


@cache
def fonts() -> list[str]:
    """The course's font, and any installed ones that have the letters it lacks."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *filter(installed.__contains__, WIDE_FONTS)]


def with_powers(text: str) -> str:
    """A number's text, with 1.6e-19 as 1.6 × 10⁻¹⁹."""
    digits, _, power = text.replace("-", "−").partition("e")
    power = re.sub(r"\+|(?<!\d)0+", "", power).translate(RAISED)
    return f"{digits} × 10{power}" if power else digits


def wrapped(text: str, width: int, lines: int = 3) -> str:
    """On a few lines. A text too long for them loses its middle, since its unit is at its end."""
    text, half = re.sub(r"(?a)\s+", " ", text), (lines * width - 15) // 2
    if len(text) > 2 * half + 3:
        text = f"{text[:half].rsplit(' ', 1)[0]} … {text[-half:].split(' ', 1)[-1]}"
    return textwrap.fill(text, width)


def name_axis(axis: Axis, label: str, width: int) -> None:
    """Label an axis whose limits are set. A power of ten goes in the label, not in a corner."""
    low, high = axis.get_view_interval()
    size = math.floor(math.log10(max(abs(low), abs(high))))
    is_wide = axis.get_scale() == "log" and high > 5 * low
    power = 0 if is_wide or -4 < size < 7 or high - low < 10.0 ** (size - 3) else size

    def tick(value: float, _: object) -> str:
        text = number(
            value / 10.0**power, 14, noise=0 if is_wide else 1e-9 * (high - low) / 10.0**power
        )
        if is_wide and not 1e-4 <= value < 1e6:
            text = f"{value:.0e}"
        return with_powers(text).removeprefix("1 × ")

    if is_wide:
        axis.set_major_locator(ticker.LogLocator(subs=[1] if high > 500 * low else [1, 2, 5]))
    else:
        is_long = high - low < 10.0 ** (size - 3)
        axis.set_major_locator(ticker.MaxNLocator(4 if is_long else "auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(tick)
    axis.set_minor_locator(ticker.NullLocator())
    if power:
        scale = f"10{str(power).translate(RAISED)}"
        label, has_unit = re.subn(r"\(([^()]*)\)$", f"({scale}\u00a0\\1)", label)
        label += "" if has_unit else f" (×\u00a0{scale})"
    axis.set_label_text(wrapped(label, width), fontfamily=fonts())
