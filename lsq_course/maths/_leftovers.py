"""The book-keeping of successive projections."""

from functools import cached_property
from math import sqrt

import numpy as np

from lsq_course.maths._errors import DataError
from lsq_course.maths._problems import Columns
from lsq_course.maths._vectors import Vector, dot


class Leftovers:
    """What is left of each column once the earlier ones are projected out of it.

    The leftovers z are at right angles to one another, and column k = Σⱼ multiples[j, k] · zⱼ.
    """

    def __init__(self, data: Columns) -> None:
        self.data = data
        self.lengths = np.zeros(len(data.columns))
        self.vectors: list[Vector] = []
        self.squares: list[float] = []  # ⟨z, z⟩ for each leftover z
        self.multiples = np.eye(len(data.columns))
        self.recipes = self.multiples.copy()  # The other way: zₖ = Σⱼ recipes[j, k] · column j.

    def add(self, multiples: Vector, z: Vector) -> None:
        """Keep the next column's leftover, and how much of each earlier one the column holds."""
        k = len(self.vectors)
        self.multiples[:k, k] = multiples
        self.recipes[:k, k] = -self.recipes[:k, :k].dot(multiples)
        self.vectors.append(z)
        self.squares.append(dot(z, z))
        self.lengths[k] = sqrt(self.multiples[: k + 1, k] ** 2 @ self.squares)  # Pythagoras.
        self._require_something_left(k, self.data.names)

    def unmix(self, multiples: Vector) -> Vector:
        """Turn multiples of the first leftovers into coefficients of the first columns."""
        coefficients = multiples.copy()
        for k in reversed(range(len(multiples))):
            # Only column k and later ones hold any of leftover k, so work backwards.
            coefficients[k] -= self.multiples[k, k + 1 : len(multiples)] @ coefficients[k + 1 :]
        return coefficients

    @cached_property
    def variances(self) -> Vector:
        """Each coefficient's variance when the residual SD is 1."""
        variances: Vector = (self.recipes**2 / self.squares).sum(axis=1)
        return variances

    def _require_something_left(self, k: int, names: list[str]) -> None:
        """Refuse column k if its leftover is no more than the rounding error in its parts."""
        if not self.lengths[k]:
            raise DataError(f"Column {names[k]!r} is all 0, so it predicts nothing. Leave it out.")
        parts = abs(self.recipes[:k, k]) * self.lengths[:k]
        if sqrt(self.squares[k]) > 1e-14 * (self.lengths[k] + parts.sum()):
            return
        sources = [repr(names[j]) for j in np.flatnonzero(parts > 1e-9 * parts.max())]
        raise DataError(
            f"Column {names[k]!r} is redundant: to within rounding it is made up of "
            f"{' and '.join(sources)}, so no one set of coefficients is best. Leave it out, "
            "or, if it varies only in its last digits, subtract its mean first."
        )
