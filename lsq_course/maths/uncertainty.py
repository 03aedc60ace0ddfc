"""What a fit knows about itself: leverage, standard errors, intervals and bands (lessons 08, 09).

A statistic that does not exist, such as a standard error from two points, is NaN.
"""

from dataclasses import dataclass
from math import inf, isnan, nan, sqrt
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._display import Rows, Tabular
from lsq_course.maths._inputs import DataError, as_floats, as_level, new_weights
from lsq_course.maths._points import checked_spread
from lsq_course.maths._scaling import Statistics
from lsq_course.maths._student import both_tails, t_with_tails
from lsq_course.maths._summary import summary
from lsq_course.maths._vectors import Vector, hypot, read_only
from lsq_course.maths.lines import Line

Interval: TypeAlias = tuple[float, float]  # low, high
Band: TypeAlias = tuple[Vector, Vector]  # An interval at each of several x.


def leverage(x: ArrayLike, weights: ArrayLike | None = None) -> Vector:
    """How far the best line moves at each point when that point's y moves by 1."""
    dx, w, n, sxx = checked_spread(x, weights)  # dx is x − x̄. Without weights, w is 1.
    return w * (1 / n + dx**2 / sxx)


def t_multiplier(freedom: int, level: float = 0.95) -> float:
    """How many standard errors make half of an interval. For a line, `freedom` is n − 2."""
    if not freedom >= 1:
        raise DataError(
            "An interval needs at least 1 degree of freedom. For a line, give 3 points or more."
        )
    return t_with_tails(1 - as_level(level), min(freedom, 1e15))


class Fit(Tabular):
    """How well any fit fits."""

    _statistics: Statistics

    @property
    def n(self) -> int:
        """The number of points."""
        return self._statistics.n

    @property
    def freedom(self) -> int:
        """The degrees of freedom: n, less one for each coefficient."""
        return self.n - len(self._statistics.variances)

    @property
    def sse(self) -> float:
        """The sum of squared residuals: Σe², or with weights Σwe²."""
        return self._statistics.as_residual(self._statistics.unexplained, power=2)

    @property
    def r_squared(self) -> float:
        """The share of the total sum of squares that the fit explains."""
        explained, unexplained = self._statistics.explained, self._statistics.unexplained
        return explained / (explained + unexplained) if explained + unexplained else nan

    @property
    def residual_sd(self) -> float:
        """s = √(SSE / freedom), the typical size of a residual."""
        return self._statistics.as_residual(self._s())

    def _s(self) -> float:
        return sqrt(self._statistics.unexplained / self.freedom) if self.freedom else nan

    def _interval(self, estimate: Any, stderr: Any, level: float = 0.95) -> tuple[Any, Any]:
        """The estimate, give or take t standard errors."""
        t = t_multiplier(max(self.freedom, 1), level)  # With no freedom, stderr is NaN.
        return estimate - t * stderr, estimate + t * stderr

    def _p_value(self, estimate: float, stderr: float) -> float:
        """The chance of an estimate this many standard errors from 0, if the truth is 0."""
        t = estimate / stderr if stderr else estimate * inf
        return nan if isnan(t) else both_tails(t, self.freedom)


@dataclass(frozen=True, repr=False, init=False)
class LineFit(Fit, Line):
    """The best line, and how sure it is."""

    def __init__(self, slope: float, intercept: float, statistics: Statistics) -> None:
        fields = self.__dict__  # The way into a frozen class, for values that need no checking.
        fields["slope"], fields["intercept"], fields["_statistics"] = slope, intercept, statistics

    @property
    def slope_stderr(self) -> float:
        """The slope's standard error: s / √Sxx."""
        return self._statistics.stderrs(self._s())[0]

    @property
    def intercept_stderr(self) -> float:
        """The intercept's standard error: s · √(1/n + x̄²/Sxx)."""
        return self._statistics.stderrs(self._s())[1]

    @property
    def p_value(self) -> float:
        """The chance of a slope this far from 0, either way, if the true slope is 0."""
        return self._p_value(self.slope, self.slope_stderr)

    def slope_interval(self, level: float = 0.95) -> Interval:
        """The slope ± t standard errors."""
        return self._interval(self.slope, self.slope_stderr, level)

    def intercept_interval(self, level: float = 0.95) -> Interval:
        """The intercept ± t standard errors."""
        return self._interval(self.intercept, self.intercept_stderr, level)

    @overload
    def line_interval(self, x_new: float, level: float = ...) -> Interval: ...
    @overload
    def line_interval(self, x_new: ArrayLike, level: float = ...) -> Band: ...
    def line_interval(self, x_new: Any, level: float = 0.95) -> Interval | Band:
        """Where the true line lies: ŷ ± t · s · √(1/n + (x − x̄)²/Sxx)."""
        return self._interval(self(x_new), self._line_stderr(x_new), level)

    @overload
    def prediction_interval(
        self, x_new: float, level: float = ..., weights: ArrayLike | None = ...
    ) -> Interval: ...
    @overload
    def prediction_interval(
        self, x_new: ArrayLike, level: float = ..., weights: ArrayLike | None = ...
    ) -> Band: ...
    def prediction_interval(
        self, x_new: Any, level: float = 0.95, weights: ArrayLike | None = None
    ) -> Interval | Band:
        """Where a new point will fall: ŷ ± t · s · √(1 + 1/n + (x − x̄)²/Sxx).

        After a weighted fit, give the new points' weights too. The 1 then becomes 1/w.
        """
        w = new_weights(weights, x_new, self._statistics.units.root_weights is not None)
        y_hat, own_scatter = self(x_new), self.residual_sd / w**0.5
        return self._interval(y_hat, hypot(own_scatter, self._line_stderr(x_new)), level)

    def _line_stderr(self, x: ArrayLike) -> Vector | float:
        """Doubt about the height at x̄, and about the tilt, add like a right triangle's sides."""
        x_bar, height_stderr = self._statistics.at_centre(self._s())
        return hypot(height_stderr, (as_floats(x, "x") - x_bar) * self.slope_stderr)

    def _repr_latex_(self) -> None:
        """A fit shows as a table, in place of a line's equation."""

    def _table(self) -> tuple[str, Rows, list[str]]:
        terms = [("slope", self.slope), ("intercept", self.intercept)]
        return summary(self, "Least-squares line", terms, centred=True)


@dataclass(frozen=True, repr=False, init=False)
class OriginFit(LineFit):
    """The best line through the origin. Its R² is uncentred."""

    @property
    def intercept_stderr(self) -> float:
        """NaN: the intercept is fixed at 0, not estimated."""
        return nan

    def _table(self) -> tuple[str, Rows, list[str]]:
        title = "Least-squares line through the origin"
        return summary(self, title, [("slope", self.slope)], centred=False)


@dataclass(frozen=True, repr=False, eq=False)
class MultipleFit(Fit):
    """The best coefficients, the intercept first, and how sure they are."""

    names: tuple[str, ...]
    coefficients: Vector
    has_intercept: bool
    _statistics: Statistics

    def __post_init__(self) -> None:
        read_only(self.coefficients)

    @property
    def stderrs(self) -> Vector:
        """The coefficients' standard errors."""
        return read_only(np.array(self._statistics.stderrs(self._s())))

    @property
    def p_values(self) -> Vector:
        """For each coefficient, the chance of one this far from 0 if the true one is 0."""
        return np.array([*map(self._p_value, self.coefficients.tolist(), self.stderrs.tolist())])

    def intervals(self, level: float = 0.95) -> Band:
        """Each coefficient ± t standard errors, as the low ends and the high ends."""
        return self._interval(self.coefficients, self.stderrs, level)

    def _table(self) -> tuple[str, Rows, list[str]]:
        title = "Least-squares fit" + ("" if self.has_intercept else " with no intercept")
        terms = [*zip(self.names, self.coefficients.tolist(), strict=True)]
        return summary(self, title, terms, self.has_intercept)
