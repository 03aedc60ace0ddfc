"""A fit's R², residual SD and standard errors (lessons 05 and 09)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import nan, sqrt

import numpy as np

from lsq_course.maths._vectors import Vector
from lsq_course.maths.exact import EPSILON
from lsq_course.maths.scaling import scale_back


@dataclass(slots=True)
class Statistics:
    """The few sums from which all of a fit's statistics follow.

    They are in the units that the fit was worked in. The methods answer in the data's own units.
    """

    n: int
    explained: float  # The total sum of squares is explained + unexplained.
    unexplained: float
    variances: Sequence[float]  # Of each coefficient, when the residual SD is 1.
    size: float  # About Σy², or the squares of the terms that add up to ŷ if those are larger.
    powers: Sequence[int]  # The power of two divided out of each column, then out of y.

    def sse(self) -> float:
        """The unexplained sum of squares."""
        return float(scale_back(self.unexplained, 2 * self.powers[-1]))

    def r_squared(self) -> float:
        """The explained share of the total sum of squares."""
        total = self.explained + self.unexplained
        return self.explained / total if total else nan

    def residual_sd(self) -> float:
        """s = √(SSE / (n − p)), for a fit with p coefficients."""
        return float(scale_back(self._s(), self.powers[-1]))

    def stderrs(self) -> Vector:
        """Each coefficient's standard error. For a slope, that is s / √Sxx."""
        return self._per_coefficient(self._s())

    def noise(self) -> Vector:
        """How large each coefficient could be from rounding error alone."""
        return self._per_coefficient(self._rounding())

    def is_perfect(self) -> bool:
        """Whether the residuals are no more than rounding error."""
        return sqrt(self.unexplained) <= self._rounding()

    def _s(self) -> float:
        freedom = self.n - len(self.variances)
        return sqrt(self.unexplained / freedom) if freedom else nan

    def _rounding(self) -> float:
        """The length of the rounding error in y, but never a visible part of y's spread."""
        return min(8 * EPSILON * sqrt(self.size), 1e-9 * sqrt(self.explained + self.unexplained))

    def _per_coefficient(self, scatter: float) -> Vector:
        *columns, y = self.powers
        return scale_back(scatter * np.sqrt(self.variances), y - np.array(columns))
