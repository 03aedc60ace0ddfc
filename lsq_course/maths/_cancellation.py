"""Guards for the formulas in means, which subtract numbers that may be nearly equal."""

from collections.abc import Sequence

from lsq_course.maths._errors import DataError
from lsq_course.maths._precise import EPSILON, unless_cancelled

FAR_FROM_0 = "If x or y is far from 0, as timestamps are, subtract its mean first, or use"


def total_of_terms(terms: Sequence[float], spread_y: float, all_y_equal: bool) -> float:
    """The sum of SSE's six terms, unless rounding has left too few of its digits."""
    total, size = sum(terms), sum(map(abs, terms))
    if EPSILON * size > 1e-6 * max(total, spread_y) and not all_y_equal:
        raise DataError(f"SSE is lost in the rounding of its terms. {FAR_FROM_0} sse.")
    return max(0.0, unless_cancelled(total, size))


def require_spread(x: float, xx: float, y: float, yy: float, all_y_equal: bool) -> None:
    """Refuse means of x, x², y and y² that no longer show how the points differ."""
    if xx - x**2 <= 1e-10 * xx:
        raise DataError(
            "mean(x²) − x̄² is 0, or lost in rounding. If all x are equal, no one line is best: "
            f"add a point at another x. {FAR_FROM_0} fit_line."
        )
    if yy - y**2 <= 1e-10 * yy and not all_y_equal:
        raise DataError(f"The spread of y is lost in rounding. {FAR_FROM_0} fit_line.")


def without_noise(
    slope: float, intercept: float, x: float, y: float, xx: float, xy: float
) -> tuple[float, float]:
    """The solution from these means, with 0 for a part that is nothing but rounding error."""
    spread = xx - x**2
    if not unless_cancelled(slope, xy / spread):
        return 0.0, y
    return slope, unless_cancelled(intercept, slope * x * xx / spread)
