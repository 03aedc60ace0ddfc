"""Makes a matplotlib figure draggable. Nothing here knows about regression."""

from lsq_course.figures.live.controls import Button, Choice, Control, Slider, Toggle
from lsq_course.figures.live.figure import LiveFigure
from lsq_course.figures.live.handle import Handle
from lsq_course.figures.live.scene import Notice, NumberState, State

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
