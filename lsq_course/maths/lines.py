"""A line, its residuals, and the sum of their squares (lessons 01 and 02)."""

from dataclasses import dataclass
from typing import Any, overload

from numpy.typing import ArrayLike

from lsq_course.maths._display import number, typeset_sum
from lsq_course.maths._inputs import DataError, as_floats, as_number, as_pair, require_finite
from lsq_course.maths._vectors import Vector, dot


@dataclass(frozen=True, repr=False)
class Line:
    """The line ŷ = mx + b, with slope m and intercept b. Call it to predict."""

    slope: float
    intercept: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "slope", as_number(self.slope, "slope"))
        object.__setattr__(self, "intercept", as_number(self.intercept, "intercept"))

    @overload
    def __call__(self, x: float) -> float: ...
    @overload
    def __call__(self, x: ArrayLike) -> Vector: ...
    def __call__(self, x: Any) -> float | Vector:
        """The prediction ŷ: a float for one x, an array for several."""
        xs = as_floats(x, "x")
        at = require_finite(xs, "x") if xs.ndim else as_number(x, "x")
        return self.slope * at + self.intercept

    def __repr__(self) -> str:
        return f"Line(slope={number(self.slope)}, intercept={number(self.intercept)})"

    def _repr_latex_(self) -> str | None:
        parts = (self.slope, "x"), (self.intercept, "")
        terms = typeset_sum(*((number(value), symbol) for value, symbol in parts if value)) or "0"
        return rf"$\smash{{\hat y = {terms}}}$"  # or JupyterLab makes the output a scrolling box


def residuals(x: ArrayLike, y: ArrayLike, line: Line) -> Vector:
    """Observed minus predicted, for each point: e = y − (mx + b)."""
    x, y = as_pair(x, y)
    m, b = slope_and_intercept(line)
    return y - (m * x + b)


def sse(x: ArrayLike, y: ArrayLike, line: Line) -> float:
    """The sum of squared residuals: Σe²."""
    e = residuals(x, y, line)
    return dot(e, e)


def slope_and_intercept(line: Line) -> tuple[float, float]:
    """The line's m and b."""
    if not isinstance(line, Line):
        raise DataError(
            f"A Line is needed here, not a {type(line).__name__}. "
            "Make one with Line(slope=m, intercept=b)."
        )
    return line.slope, line.intercept
