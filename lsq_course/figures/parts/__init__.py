"""The parts that figures share."""

from lsq_course.figures.parts.camera import Camera, Viewpoint, quads
from lsq_course.figures.parts.gaps import Gaps, Squares, rectangles, segments
from lsq_course.figures.parts.labels import caption, equation, label, number
from lsq_course.figures.parts.lines import DraggableLine, DrawnLine, as_line, best_line, flat_line
from lsq_course.figures.parts.points import (
    DraggablePoints,
    Points,
    as_points,
    data_axes,
    dots,
    padded,
    pick_a_point,
    thinned,
)
from lsq_course.figures.parts.totals import Bars
from lsq_course.figures.parts.your_function import call_reader

__all__ = [
    "Bars",
    "Camera",
    "DraggableLine",
    "DraggablePoints",
    "DrawnLine",
    "Gaps",
    "Points",
    "Squares",
    "Viewpoint",
    "as_line",
    "as_points",
    "best_line",
    "call_reader",
    "caption",
    "data_axes",
    "dots",
    "equation",
    "flat_line",
    "label",
    "number",
    "padded",
    "pick_a_point",
    "quads",
    "rectangles",
    "segments",
    "thinned",
]
