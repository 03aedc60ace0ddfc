"""The door for several predictors: a table of any kind becomes named vectors."""

from typing import Any

import numpy as np

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import (
    as_floats,
    as_vector,
    require_same_index,
    require_same_length,
)
from lsq_course.maths._vectors import Vector

NO_Y = object()  # For a question about the predictors alone. y is then all 0.


def as_predictors(X: object, y: object) -> tuple[list[str], list[Vector], Vector]:
    """The names of X's columns, those columns, and y, all of one length."""
    response = None if y is NO_Y else as_vector(y, "y")
    names, inputs = _columns(X, None if response is None else len(response))
    if not names:
        raise DataError("X has no columns. Give at least one predictor.")
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise DataError(f"X has two columns called {repeated!r}. Rename one, or leave it out.")
    columns = {label: as_vector(values, label) for label, values in inputs.items()}
    if response is None:
        response = np.zeros(len(next(iter(columns.values()))))
    require_same_length(columns | {"y": response})
    require_same_index(inputs | {"y": y})
    return names, list(columns.values()), response


def _columns(X: Any, n: int | None) -> tuple[list[str], dict[str, object]]:
    """The names to display, and each column under the label that an error should use."""
    if getattr(X, "ndim", None) == 1:
        name = getattr(X, "name", None)
        return ["x1" if name is None else str(name)], {"X": X}
    if hasattr(X, "keys") or hasattr(X, "columns"):
        keys = list(X.keys() if hasattr(X, "keys") else X.columns)
        return [str(key) for key in keys], {f"X[{key!r}]": X[key] for key in keys}
    array = as_floats(X, "X")
    if array.ndim == 1:
        return ["x1"], {"X": array}
    if array.ndim != 2 or n not in (None, len(array)):
        raise DataError(
            f"X has shape {array.shape} and y has length {n}. X needs one row for every point and "
            "one column for every predictor: np.column_stack([a, b]) makes it so."
        )
    columns: dict[str, object] = {f"X[:, {j}]": column for j, column in enumerate(array.T.copy())}
    return [f"x{j + 1}" for j in range(len(columns))], columns
