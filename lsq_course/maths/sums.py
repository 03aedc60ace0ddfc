"""The centred sums Sxx, Sxy and Syy (lesson 05)."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from lsq_course.maths._display import Rows, Tabular, number
from lsq_course.maths._inputs import as_pair
from lsq_course.maths.blocks import moments
from lsq_course.maths.scaling import require_squarable


@dataclass(frozen=True, repr=False)
class CentredSums(Tabular):
    """Sums of squares and products about the point of means."""

    sxx: float
    sxy: float
    syy: float

    def _table(self) -> tuple[str, Rows, list[str]]:
        rows = [
            ("sum", "value"),
            ("Sxx", number(self.sxx)),
            ("Sxy", number(self.sxy, noise=1e-14 * self.sxx**0.5 * self.syy**0.5)),
            ("Syy", number(self.syy)),
        ]
        return "Centred sums", rows, []


def centred_sums(x: ArrayLike, y: ArrayLike) -> CentredSums:
    """Sxx = Σ(x − x̄)², Sxy = Σ(x − x̄)(y − ȳ) and Syy = Σ(y − ȳ)²."""
    x, y = as_pair(x, y)
    require_squarable(x, y)
    _, _, sxx, sxy, syy = moments(x, y)
    return CentredSums(sxx, sxy, syy)
