"""What a fit returns, and the table that it shows."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from lsq_course.maths._display import Rows, Tabular, number
from lsq_course.maths._vectors import Vector
from lsq_course.maths.line import Line
from lsq_course.maths.statistics import Statistics


class Fit(Tabular):
    """How well any fit fits. A statistic that does not exist is NaN."""

    _statistics: Statistics

    @property
    def n(self) -> int:
        """The number of points."""
        return self._statistics.n

    @property
    def sse(self) -> float:
        """The sum of squared residuals."""
        return self._statistics.sse()

    @property
    def r_squared(self) -> float:
        """The share of the total sum of squares that the fit explains."""
        return self._statistics.r_squared()

    @property
    def residual_sd(self) -> float:
        """The typical size of a residual, in the unit of y."""
        return self._statistics.residual_sd()

    def _summary(
        self, title: str, terms: Iterable[tuple[str, float]], centred: bool
    ) -> tuple[str, Rows, list[str]]:
        stderrs, noises = self._statistics.stderrs(), self._statistics.noise()
        scatter_noise = math.inf if self._statistics.is_perfect() else 0.0
        rows = [
            ("term", "value", "standard error"),
            *(
                (name, number(value, noise=noise), number(stderr, noise=scatter_noise))
                for (name, value), stderr, noise in zip(terms, stderrs, noises, strict=True)
            ),
            ("SSE", number(self.sse, noise=scatter_noise), ""),
            ("residual SD", number(self.residual_sd, noise=scatter_noise), ""),
            ("R²" if centred else "R² (uncentred)", number(self.r_squared, noise=1e-20), ""),
        ]
        notes = []
        if math.isnan(self.residual_sd):
            notes.append(
                f"The standard errors and residual SD are undefined: {self.n} coefficients fit "
                f"{self.n} points exactly, so no scatter is left to measure."
            )
        if math.isnan(self.r_squared):
            reason = "all y are equal" if centred else "every y is 0"
            notes.append(f"R² is undefined: {reason}, so there is nothing to explain.")
        elif not centred:
            notes.append("This R² is measured from 0: do not compare it with the usual one.")
        return f"{title}, n = {self.n}", rows, notes


@dataclass(frozen=True, repr=False, init=False)
class LineFit(Fit, Line):
    """The best line, and how well it fits."""

    def __init__(self, slope: float, intercept: float, statistics: Statistics) -> None:
        fields = self.__dict__  # The way into a frozen class, for values that need no checking.
        fields["slope"], fields["intercept"], fields["_statistics"] = slope, intercept, statistics

    @property
    def slope_stderr(self) -> float:
        """The slope's standard error."""
        return float(self._statistics.stderrs()[0])

    @property
    def intercept_stderr(self) -> float:
        """The intercept's standard error."""
        return float(self._statistics.stderrs()[1])

    def _repr_latex_(self) -> None:
        """A fit shows as a table, in place of a line's equation."""

    def _table(self) -> tuple[str, Rows, list[str]]:
        terms = [("slope", self.slope), ("intercept", self.intercept)]
        return self._summary("Least-squares line", terms, centred=True)


@dataclass(frozen=True, repr=False, init=False)
class OriginFit(LineFit):
    """The best line through the origin. Its R² is uncentred."""

    @property
    def intercept_stderr(self) -> float:
        """NaN: the intercept is fixed at 0, not estimated."""
        return math.nan

    def _table(self) -> tuple[str, Rows, list[str]]:
        title = "Least-squares line through the origin"
        return self._summary(title, [("slope", self.slope)], centred=False)


@dataclass(frozen=True, repr=False, eq=False)
class MultipleFit(Fit):
    """The best coefficients, the intercept first, and how well they fit."""

    names: tuple[str, ...]
    coefficients: Vector
    has_intercept: bool
    _statistics: Statistics

    def __post_init__(self) -> None:
        self.coefficients.flags.writeable = False

    @property
    def stderrs(self) -> Vector:
        """The coefficients' standard errors."""
        stderrs = self._statistics.stderrs()
        stderrs.flags.writeable = False
        return stderrs

    def _table(self) -> tuple[str, Rows, list[str]]:
        title = "Least-squares fit" + ("" if self.has_intercept else " with no intercept")
        terms = zip(self.names, self.coefficients, strict=True)
        return self._summary(title, terms, centred=self.has_intercept)
