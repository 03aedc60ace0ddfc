"""Successive projections: project, keep what is left over, repeat (lesson 07)."""

import numpy as np

from lsq_course.maths._errors import DataError
from lsq_course.maths._vectors import Vector, dot


class Leftovers:
    """What is left of each column once the earlier ones are projected out of it.

    The leftovers z are at right angles to one another, and column k = Σⱼ shares[j, k] · zⱼ.
    """

    def __init__(self, columns: list[Vector], names: list[str]) -> None:
        self.columns = columns
        self.lengths = np.zeros(len(columns))
        self.vectors: list[Vector] = []
        self.squares: list[float] = []  # ⟨z, z⟩ for each leftover z
        self.shares = np.eye(len(columns))
        for k, column in enumerate(columns):
            self.shares[:k, k], z = self.remove_from(column)
            self.vectors.append(z)
            self.squares.append(dot(z, z))
            self.lengths[k] = np.sqrt(self.shares[: k + 1, k] ** 2 @ self.squares)  # Pythagoras.
            self._require_something_left(k, names)

    def remove_from(self, vector: Vector) -> tuple[Vector, Vector]:
        """How much of each leftover the vector holds, and what remains of it without them."""
        shares, left = np.zeros(len(self.vectors)), vector.copy()
        for _ in range(2):
            for j, z in enumerate(self.vectors):
                share = dot(left, z) / self.squares[j]  # Lesson 06: ⟨y, x⟩ / ⟨x, x⟩.
                left -= share * z
                shares[j] += share
            if dot(left, left) > 1e-6 * (shares**2 @ self.squares):
                break  # Otherwise so little remains that rounding shows in it: go round again.
        return shares, left

    def unmix(self, shares: Vector) -> Vector:
        """Turn shares of the first leftovers into coefficients of the first columns."""
        coefficients = shares.copy()
        for k in reversed(range(len(shares))):
            # Only column k and later ones hold any of leftover k, so work backwards.
            coefficients[k] -= self.shares[k, k + 1 : len(shares)] @ coefficients[k + 1 :]
        return coefficients

    def recipes(self) -> Vector:
        """The leftovers in terms of the columns: zₖ = Σⱼ recipes[j, k] · column j."""
        return self.unmix(np.eye(len(self.vectors)))

    def variances(self) -> Vector:
        """Each coefficient's variance when the residual SD is 1."""
        variances: Vector = (self.recipes() ** 2 / self.squares).sum(axis=1)
        return variances

    def _require_something_left(self, k: int, names: list[str]) -> None:
        """Refuse column k if its leftover is no more than the rounding error in its parts."""
        if not self.lengths[k]:
            raise DataError(f"Column {names[k]!r} is all 0, so it predicts nothing. Leave it out.")
        parts = abs(self.unmix(self.shares[:k, k])) * self.lengths[:k]
        if np.sqrt(self.squares[k]) > 1e-14 * (self.lengths[k] + parts.sum()):
            return
        sources = [repr(names[j]) for j in np.flatnonzero(parts > 1e-9 * parts.max())]
        raise DataError(
            f"Column {names[k]!r} is redundant: to within rounding it is made up of "
            f"{' and '.join(sources)}, so no one set of coefficients is best. Leave it out, "
            "or, if it varies only in its last digits, subtract its mean first."
        )
