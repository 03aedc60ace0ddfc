"""Makes a matplotlib figure draggable. Nothing here knows about regression."""

from lsq_course.figures.live.controls import Button, Choice, Control, Slider, Toggle
from lsq_course.figures.live.figure import LiveFigure, Notice, NumberState, State
from lsq_course.figures.live.handle import Handle

__all__ = [
    "Button",
    "Choice",
    "Control",
    "Handle",
    "LiveFigure",
    "Notice",
    "NumberState",
    "Slider",
    "State",
    "Toggle",
]
