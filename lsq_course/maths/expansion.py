"""SSE in terms of five means, its derivatives and the normal equations (lessons 03 and 04)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from numpy.typing import ArrayLike

from lsq_course.maths._display import Rows, Tabular, number, typeset_sum
from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import as_pair
from lsq_course.maths.blocks import mean
from lsq_course.maths.exact import EPSILON, unless_cancelled
from lsq_course.maths.line import Line, slope_and_intercept
from lsq_course.maths.scaling import require_squarable

FAR_FROM_0 = "If x or y is far from 0, as timestamps are, subtract its mean first, or use"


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
    x, y = as_pair(x, y)
    require_squarable(x, y)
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
    total, size = sum(terms), sum(map(abs, terms))
    if EPSILON * size > 1e-6 * max(total, means.yy - means.y**2) and not means._all_y_equal:
        raise DataError(f"SSE is lost in the rounding of its terms. {FAR_FROM_0} sse.")
    return means.n * max(0.0, unless_cancelled(total, size))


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
    spread_x, spread_y = means.xx - means.x**2, means.yy - means.y**2
    if spread_x <= 1e-10 * means.xx:
        raise DataError(
            "mean(x²) − x̄² is 0, or lost in rounding. If all x are equal, no one line is best: "
            f"add a point at another x. {FAR_FROM_0} fit_line."
        )
    if spread_y <= 1e-10 * means.yy and not means._all_y_equal:
        raise DataError(f"The spread of y is lost in rounding. {FAR_FROM_0} fit_line.")
    slope = unless_cancelled(means.xy - means.x * means.y, means.xy) / spread_x
    intercept = unless_cancelled(means.y - slope * means.x, slope * means.x * means.xx / spread_x)
    return Line(slope, intercept)
