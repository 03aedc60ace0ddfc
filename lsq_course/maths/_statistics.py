"""A fit's sums in the units that it was worked in, and what they come to in the data's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from lsq_course.maths._precise import EPSILON
from lsq_course.maths._scaling import Units, scaled


@dataclass(slots=True)
class Statistics:
    """The few sums from which all of a fit's statistics follow."""

    n: int
    explained: float  # The total sum of squares is explained + unexplained.
    unexplained: float
    variances: Sequence[float]  # Of each coefficient when s is 1. For a slope, that is 1 / Sxx.
    size: float  # About Σy², or the squares of the terms that add up to ŷ if those are larger.
    units: Units
    centre: float = 0.0  # The x at which a line is best known: x̄, or the origin.
    centre_variance: float = 0.0  # Of the line's height there when s is 1: 1 / n, or 0.

    def as_residual(self, value: float, power: int = 1) -> float:
        """A weighted residual, or a power of one, in the data's units."""
        return scaled(value, power * (self.units.y + (self.units.root_weights or 0)))

    def stderrs(self, s: float) -> Sequence[float]:
        """Each coefficient's standard error, given s in the worked units."""
        return self.units.per_column([s * sqrt(variance) for variance in self.variances])

    def at_centre(self, s: float) -> tuple[float, float]:
        """A line's centre, and the standard error of its height there."""
        stderr = s * sqrt(self.centre_variance)
        return scaled(self.centre, self.units.columns[0]), scaled(stderr, self.units.y)

    def rounding(self) -> float:
        """The length of the rounding error in y, but never a visible part of y's spread."""
        return min(8 * EPSILON * sqrt(self.size), 1e-9 * sqrt(self.explained + self.unexplained))
