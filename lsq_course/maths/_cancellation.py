"""Guards for the formulas in means and sums, which subtract numbers that may be nearly equal."""

from collections.abc import Sequence

from lsq_course.maths._inputs import DataError, as_pair
from lsq_course.maths._precise import EPSILON, unless_cancelled
from lsq_course.maths._vectors import Vector, dot

FAR_FROM_0 = "If x or y is far from 0, as timestamps are, subtract its mean first, or use"


def squarable_pair(x: object, y: object) -> tuple[Vector, Vector]:
    """`as_pair`, refusing vectors whose sums of squares a float cannot hold."""
    xs, ys = as_pair(x, y)
    for name, vector in (("x", xs), ("y", ys)):
        if not 1e-270 < dot(vector, vector) < 1e300 and vector.any():
            raise DataError(
                f"The squares of {name} are too large or too small for a float. Change its unit, "
                "so that the values are nearer to 1, or use fit_line, which does so."
            )
    return xs, ys


def mean(values: Vector) -> float:
    """The mean, corrected for rounding: exact for equal values, and 0 for centred ones."""
    rough = float(values.sum()) / len(values)
    corrected = rough + float((values - rough).sum()) / len(values)
    return unless_cancelled(corrected, float(abs(values).sum()) / len(values))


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
