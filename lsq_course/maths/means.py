"""SSE in terms of five means, its derivatives and the normal equations (lessons 03 and 04)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from numpy.typing import ArrayLike

from lsq_course.maths._cancellation import (
    mean,
    require_spread,
    squarable_pair,
    total_of_terms,
    without_noise,
)
from lsq_course.maths._display import Rows, Tabular, number, typeset_sum
from lsq_course.maths.lines import Line, slope_and_intercept


@dataclass(frozen=True, repr=False)
class Means(Tabular):
    """All that the data say about SSE: n, and the means of x, y, x², xy and y²."""

    n: int
    x: float
    y: float
    xx: float
    xy: float
    yy: float
    # Rounded means cannot tell equal y from y that differ only in their last digits.
    _all_y_equal: bool = field(default=False, compare=False)

    def _table(self) -> tuple[str, Rows, list[str]]:
        values = {"x": self.x, "y": self.y, "x²": self.xx, "xy": self.xy, "y²": self.yy}
        rows = [("quantity", "mean"), *((name, number(value)) for name, value in values.items())]
        return f"Means, n = {self.n}", rows, []


class NormalEquations(NamedTuple):
    """Two equations in the unknowns (m, b): matrix @ (m, b) = right."""

    matrix: tuple[tuple[float, float], tuple[float, float]]
    right: tuple[float, float]

    def _rounded(self) -> list[tuple[str, str, str]]:
        rows = zip(self.matrix, self.right, strict=True)
        return [(number(m), number(b), number(right)) for (m, b), right in rows]

    def __repr__(self) -> str:
        lines = (f"{m} m + {b} b = {right}" for m, b, right in self._rounded())
        return "\n".join(lines).replace("+ -", "- ")

    def _repr_latex_(self) -> str:
        lines = (
            f"{typeset_sum((m, 'm'), (b, 'b'))} &= {typeset_sum((right, ''))}"
            for m, b, right in self._rounded()
        )
        return r"$\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}$"


def means(x: ArrayLike, y: ArrayLike) -> Means:
    """n and the five means."""
    x, y = squarable_pair(x, y)
    all_y_equal = bool(y.min() == y.max())
    return Means(len(x), mean(x), mean(y), mean(x * x), mean(x * y), mean(y * y), all_y_equal)


def sse_from_means(means: Means, line: Line) -> float:
    """SSE = n·(mean(y²) − 2m·mean(xy) − 2b·ȳ + m²·mean(x²) + 2mb·x̄ + b²)."""
    m, b = slope_and_intercept(line)
    terms = (
        means.yy,
        -2 * m * means.xy,
        -2 * b * means.y,
        m * m * means.xx,
        2 * m * b * means.x,
        b * b,
    )
    return means.n * total_of_terms(terms, means.yy - means.y**2, means._all_y_equal)


def sse_gradient(means: Means, line: Line) -> tuple[float, float]:
    """The partial derivatives (∂SSE/∂m, ∂SSE/∂b) at this line."""
    m, b = slope_and_intercept(line)
    by_slope = 2 * means.n * (m * means.xx + b * means.x - means.xy)
    by_intercept = 2 * means.n * (m * means.x + b - means.y)
    return by_slope, by_intercept


def normal_equations(means: Means) -> NormalEquations:
    """Both derivatives set to zero: m·mean(x²) + b·x̄ = mean(xy), and m·x̄ + b = ȳ."""
    return NormalEquations(((means.xx, means.x), (means.x, 1.0)), (means.xy, means.y))


def solve_normal_equations(means: Means) -> Line:
    """The line at which both derivatives are zero."""
    require_spread(means.x, means.xx, means.y, means.yy, means._all_y_equal)

    slope = (means.xy - means.x * means.y) / (means.xx - means.x**2)
    intercept = means.y - slope * means.x

    return Line(*without_noise(slope, intercept, means.x, means.y, means.xx, means.xy))
