"""Around a multiple regression: the check before it, its book-keeping, and the refinement after."""

import sys
from collections.abc import Callable
from math import sqrt
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from lsq_course.maths._inputs import (
    DataError,
    as_floats,
    as_vector,
    as_weights,
    flat,
    require_points,
    require_same_rows,
)
from lsq_course.maths._precise import (
    COEFFICIENT_LOSS,
    EPSILON,
    LONG,
    SSE_LOSS,
    exact_dot,
    exact_residuals,
)
from lsq_course.maths._scaling import Statistics, Units, safe_power
from lsq_course.maths._vectors import Matrix, Vector, blocks, dot, mix

NO_Y = object()  # For a question about the predictors alone. y is then all 0.


class Columns(NamedTuple):
    """Predictors and y. With weights, each point has been multiplied by √w (lesson 11)."""

    names: tuple[str, ...]
    columns: Matrix  # columns[k] is column k.
    y: Vector
    has_intercept: bool
    units: Units


def checked_columns(X: object, y: object, intercept: bool, weights: object) -> Columns:
    """The columns of a multiple regression, the ones first."""
    if not isinstance(intercept, bool | np.bool_):
        raise DataError(
            "intercept must be True or False. Several predictors go together in X: "
            "fit_multiple({'a': a, 'b': b}, y)."
        )
    ys = None if y is NO_Y else as_vector(y, "y")
    names, labels, columns = _predictors(X, y, ys)
    names = ["intercept"] * bool(intercept) + names
    vectors = np.empty((len(names) + 1, len(columns[0])))
    vectors[0], vectors[-1] = 1.0, 0.0 if ys is None else ys
    for rows in blocks(len(columns[0])):  # X may be stored by rows, so take a few at a time.
        for k, column in enumerate(columns, int(intercept)):
            vectors[k, rows] = column[rows]
    require_points(vectors[-1], max(2, len(names)))
    powers = [*map(safe_power, vectors, ["intercept"] * bool(intercept) + labels + ["y"])]
    if any(powers):
        vectors = np.ldexp(vectors, -np.array(powers)[:, None])
    w, weight_power = as_weights(weights, vectors[-1], X, y)
    if w is not None:
        vectors *= np.sqrt(w)
    units = Units(tuple(powers[:-1]), powers[-1], weight_power)
    return Columns(tuple(names), vectors[:-1], vectors[-1], bool(intercept), units)


def _predictors(X: Any, y: object, ys: Vector | None) -> tuple[list[str], list[str], list[Vector]]:
    """The names to display, the labels that an error should use, and the columns."""
    if getattr(X, "ndim", None) == 1:
        name = getattr(X, "name", None)
        names, given = ["x1" if name is None else str(name)], {"X": X}
    elif hasattr(X, "keys") or hasattr(X, "columns"):
        keys = list(X.keys() if hasattr(X, "keys") else X.columns)
        names, given = [str(key) for key in keys], {f"X[{key!r}]": X[key] for key in keys}
    elif (array := as_floats(X, "X")).ndim == 1:
        names, given = ["x1"], {"X": array}
    elif array.ndim == 2 and (ys is None or len(ys) == len(array)):
        given = {f"X[:, {j}]": array[:, j] for j in range(array.shape[1])}
        names = [f"x{j + 1}" for j in range(len(given))]
    else:
        raise DataError(
            f"X has shape {array.shape}{'' if ys is None else f' and y has length {len(ys)}'}. X "
            "needs one row for every point and one column for every predictor: "
            "np.column_stack([a, b]) makes it so."
        )
    if not names:
        raise DataError("X has no columns. Give at least one predictor.")
    if len(set(names)) < len(names):
        repeated = max(names, key=names.count)
        raise DataError(f"X has two columns called {repeated!r}. Rename one, or leave it out.")
    columns = {label: flat(values, label) for label, values in given.items()}
    require_same_rows(columns if ys is None else columns | {"y": ys}, given | {"y": y})
    return names, [*columns], [*columns.values()]


class Leftovers:
    """What is left of each column once the earlier ones are projected out of it.

    The leftovers z are at right angles to one another, and column k = Σⱼ multiples[j, k] · zⱼ.
    The other way round, zₖ = Σⱼ recipes[j, k] · column j.
    """

    def __init__(self, data: Columns) -> None:
        self.data, self.multiples = data, np.eye(len(data.columns))
        self._vectors, self._squares = np.empty_like(data.columns), np.empty(len(data.columns))
        self.add(np.zeros(0), data.columns[0])

    def add(self, multiples: Vector, z: Vector) -> None:
        """Keep the next column's leftover, and how much of each earlier one the column holds."""
        k = len(multiples)
        self.multiples[:k, k], self._vectors[k] = multiples, z
        self._squares[k] = dot(z, z) or sys.float_info.min  # Later columns divide by it.
        self.vectors, self.squares = self._vectors[: k + 1], self._squares[: k + 1]
        if k + 1 == len(self.multiples):
            self._finish()

    @np.errstate(all="ignore")
    def _finish(self) -> None:
        """Refuse a column whose leftover is no more than the rounding error in its parts."""
        self.recipes = np.linalg.inv(self.multiples)
        self.lengths = np.sqrt(self.squares.dot(self.multiples**2))  # Of the columns: Pythagoras.
        floors = 1e-14 * self.lengths.dot(abs(self.recipes)) + 1e-150
        if all(is_left := (self.squares > floors * floors).tolist()):
            return
        k, names = is_left.index(False), self.data.names
        if not self.data.columns[k].any():
            raise DataError(f"Column {names[k]!r} is all 0, so it predicts nothing. Leave it out.")
        parts = abs(self.recipes[:k, k]) * self.lengths[:k]
        sources = [repr(names[j]) for j in np.flatnonzero(parts > 1e-9 * parts.max())]
        raise DataError(
            f"Column {names[k]!r} is redundant: to within rounding it is made up of "
            f"{' and '.join(sources)}, so no one set of coefficients is best. Leave it out, "
            "or, if it varies only in its last digits, subtract its mean first."
        )


ProjectOut: TypeAlias = Callable[[Vector, Leftovers], tuple[Vector, Vector]]


def refine_coefficients(
    leftovers: Leftovers, coefficients: Vector, e: Vector, project_out: ProjectOut
) -> tuple[tuple[str, ...], Vector, bool, Statistics]:
    """The best coefficients in the data's own units, given their values from the projections."""
    data, recipes = leftovers.data, leftovers.recipes
    covariances = (recipes / leftovers.squares).dot(recipes.T)  # When the residual SD is 1.
    coefficients, e = _refitted(leftovers, covariances, coefficients, e, project_out)
    # By Pythagoras each leftover explains a part of its own. That of the ones is only the mean.
    parts = (leftovers.multiples.dot(coefficients) ** 2 * leftovers.squares).tolist()
    explained, sse = sum(parts[data.has_intercept :]), dot(e, e)
    size = dot(abs(coefficients), leftovers.lengths) ** 2 + sse
    variances = covariances.diagonal().tolist()
    statistics = Statistics(len(e), explained, sse, variances, size, data.units)
    in_units = np.array(data.units.coefficients(coefficients.tolist()))
    return data.names, in_units, data.has_intercept, statistics


def _refitted(
    leftovers: Leftovers, covariances: Matrix, beta: Vector, e: Vector, project_out: ProjectOut
) -> tuple[Vector, Vector]:
    """Björck's method, which corrects both until y = Xβ + e and Xᵀe = 0.

    A step's rounding errors are in proportion to the step, so the same estimate serves for the
    first fit and for each correction. All are in units of EPSILON.
    """
    (_, columns, y, *_), recipes, lengths = leftovers.data, leftovers.recipes, leftovers.lengths
    sensitivities, root_n = np.sqrt(covariances.diagonal()), sqrt(len(y))
    # An error in a multiple counts in full. Errors in single entries average out over n points.
    per_change = abs(recipes).dot(abs(leftovers.multiples))
    per_residual = abs(covariances).dot(lengths) / root_n
    # A coefficient within a standard error of 0 has no digits to keep beyond that error's own.
    # On long data, as for a line, those of one point's scatter are enough.
    scatter_share = 1 / root_n if len(y) < LONG else 1.0
    step, e_step, floor, strictness = beta, _length(e), 0.0, 1.0
    for _ in range(10):
        size, e_length = dot(change := abs(step), lengths), _length(e) + floor
        errors = per_change.dot(change) + sensitivities * (size / root_n) + per_residual * e_step
        scale = np.maximum(abs(beta), sensitivities * (scatter_share * e_length + floor))
        is_lost = (errors > COEFFICIENT_LOSS / strictness * scale).tolist()
        if not any(is_lost) and size + e_step <= SSE_LOSS / strictness * e_length:
            break
        misses = [exact_residuals(columns[:, r], y[r], beta, e[r]) for r in blocks(len(y))]
        step, e_change = project_out(np.concatenate(misses), leftovers)
        if (per_residual * e_length > 0.1 * scale).any():  # Otherwise Xᵀe is as good as 0.
            strays = recipes.T @ [exact_dot(column, e) for column in columns] / leftovers.squares
            step, e_change = step + strays, e_change - mix(strays, leftovers.vectors)
        step = recipes @ step
        beta, e, e_step = beta + step, e + e_change, _length(e_change)
        # What a correction all but cancels is most likely 0. If not, the next round restores it.
        beta[abs(beta) < 1e-9 * abs(step)] = 0.0
        if _length(e) < 1e-9 * e_step or len(y) == len(beta):
            e = np.zeros_like(e)
        floor, strictness = EPSILON**2 * _length(y), 100.0  # Once begun, keep every digit.
    return beta, e


def _length(vector: Vector) -> float:
    return sqrt(dot(vector, vector))
