"""The door: whatever a user passes becomes finite float64 vectors here, or is refused."""

import datetime
import math
import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsq_course.maths._vectors import Vector, dot

FLOAT = np.dtype(np.float64)
WIDEST_RATIO = 1e20  # Of two weights.


class DataError(ValueError):
    """The data cannot be used as they are. The message names the cause and the way out."""


def as_vector(values: object, name: str = "x") -> Vector:
    """The values as a flat array of finite floats. Errors call them `name`."""
    return require_finite(flat(values, name), name)


def as_pair(x: object, y: object) -> tuple[Vector, Vector]:
    """x and y as flat arrays of finite floats, with one entry each for every point."""
    xs, ys = paired(x, y)
    return require_finite(xs, "x"), require_finite(ys, "y")


def paired(x: object, y: object) -> tuple[Vector, Vector]:
    """`as_pair` without the search for NaN and infinity, for callers whose sums will show them."""
    if (  # The usual case, which needs no work.
        type(x) is np.ndarray
        and type(y) is np.ndarray
        and x.dtype is y.dtype is FLOAT
        and x.ndim == y.ndim == 1
        and len(x) == len(y) > 0
    ):
        return x, y
    xs, ys = flat(x, "x"), flat(y, "y")
    require_same_rows({"x": xs, "y": ys}, {"x": x, "y": y})
    return xs, ys


def as_number(value: object, name: str) -> float:
    """The value as one finite float."""
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    array = as_floats(value, name)
    if array.size != 1:
        raise DataError(f"{name} holds {array.size} numbers. Give one number.")
    return float(require_finite(array.reshape(()), name))


def as_level(level: object) -> float:
    """An interval's level, between 0 and 1."""
    if not 0 < (share := as_number(level, "level")) < 1:
        raise DataError(f"level is {share:g}. Give a number between 0 and 1: 95% is 0.95.")
    return share


def as_floats(values: object, name: str) -> Vector:
    """The values as a float array of any shape. Missing ones become NaN."""
    if type(values) is np.ndarray and values.dtype is FLOAT:
        return values
    try:
        array = np.asarray(values)
    except ValueError:
        raise DataError(
            f"The rows of {name} differ in length. Give every row the same number of entries."
        ) from None
    _require_unmasked(values, name, array.ndim)
    if array.dtype.kind in "biuf":
        floats = array.astype(FLOAT, copy=False)
    else:
        if array.dtype.kind in "US":  # One word turns a whole list to text: find that word.
            array = np.asarray(values, dtype=object)
        floats = np.empty(array.shape)
        for index in np.ndindex(array.shape):
            floats[index] = _entry(array[index], name, index)
    if array.dtype.kind in "iuO" and array.size > 1:
        _require_digits_kept(array, floats, name)
    return floats


def as_weights(
    weights: object, points: Vector, x: object, y: object
) -> tuple[Vector | None, int | None]:
    """One weight for each of the points, divided by 4^power if far from 1, and that power."""
    if weights is None:
        return None, None
    w = as_vector(weights, "weights")
    require_same_rows({"the data": points, "weights": w}, {"x": x, "y": y, "weights": weights})
    lightest, heaviest = _lightest(w), w.item(w.argmax())
    if heaviest > WIDEST_RATIO * lightest:
        raise DataError(
            f"weights[{w.argmax()}] is over {WIDEST_RATIO:g} times weights[{w.argmin()}], so the "
            "lighter points would be lost in rounding. Check the error bars and their units."
        )
    if 1e-8 < heaviest < 1e8:
        return w, 0
    power = math.frexp(heaviest)[1] // 2
    return np.ldexp(w, -2 * power), power


def _lightest(weights: Vector) -> float:
    """The lightest of these finite weights, once all are known to be above 0."""
    if not (lightest := weights.item(weights.argmin())) > 0:
        first = int((weights <= 0).argmax())
        raise DataError(
            f"weights[{first}] is {weights.flat[first]:g}. A weight is 1/σ², so it must be above "
            "0. To ignore a point, leave it out of every column."
        )
    return lightest


def new_weights(weights: object, x: ArrayLike, is_weighted: bool) -> Vector | float:
    """The weights of points yet to be measured at x: one for all, or one each."""
    if weights is None and is_weighted:
        raise DataError(
            "This fit is weighted, so a new point's scatter depends on its own error bar. "
            "Give that as weights=1 / sigma**2."
        )
    if weights is None:
        return 1.0
    w = require_finite(as_floats(weights, "weights"), "weights")
    if w.shape not in ((), np.shape(x)):
        raise DataError(f"weights has shape {w.shape}. Give one weight, or one for each x.")
    _lightest(w)
    return w


def require_points(y: Vector, needed: int) -> None:
    if len(y) < needed:
        raise DataError(
            f"This fit needs at least {needed} points, and has {len(y)}. "
            f"Add points{', or leave out predictors' if needed > 2 else ''}."
        )


def require_finite(array: Vector, name: str) -> Vector:
    """The array itself, once it is known to hold no NaN and no infinity."""
    if array.ndim == 1 and math.isfinite(dot(array, array)):  # Quick, and needs no memory.
        return array
    for found, what in ((np.isnan(array), "missing (NaN or None)"), (np.isinf(array), "infinite")):
        if found.any():
            raise _missing(name, found, what)
    return array


def require_same_rows(vectors: dict[str, Vector], inputs: dict[str, Any]) -> None:
    """Refuse vectors that differ in length, or pandas inputs whose row labels do not line up."""
    (first, reference), *others = vectors.items()
    for name, vector in others:
        if len(vector) != len(reference):
            raise DataError(
                f"{first} and {name} differ in length: {len(reference)} and {len(vector)}. "
                "Each needs one value for every point, so take both from the same rows."
            )
    labelled = [(name, values.index) for name, values in inputs.items() if hasattr(values, "iloc")]
    for name, index in labelled[1:]:
        first, reference = labelled[0]
        if not index.equals(reference):
            raise DataError(
                f"{first} and {name} have different pandas indexes, so their rows may not belong "
                "together. Take both from the same table after sorting or filtering it, or use "
                ".to_numpy() on each to pair them by position."
            )


def flat(values: object, name: str) -> Vector:
    """`as_vector` without the search for NaN and infinity."""
    array = as_floats(values, name)
    if array.ndim == 0:
        raise DataError(f"{name} is a single value. Give a list or array, one entry per point.")
    if array.size == 0:
        raise DataError(f"{name} is empty. Check whether a filter has removed every row.")
    if array.ndim == 1:
        return array
    if array.size not in array.shape:
        raise DataError(
            f"{name} has shape {array.shape}, and one column is needed. Pick a column, "
            "or use fit_multiple(X, y) for several predictors."
        )
    return array.reshape(-1)


def _require_unmasked(values: Any, name: str, ndim: int) -> None:
    """Refuse masked entries, whose hidden values np.asarray would uncover."""
    if isinstance(values, list | tuple):
        if ndim > 1 and any(map(np.ma.isMaskedArray, values)):
            _require_unmasked(np.ma.stack(values), name, ndim)
    elif np.ma.isMaskedArray(values) and not values.dtype.names and values.mask.any():
        raise _missing(name, np.ma.getmaskarray(values), "masked")


def _require_digits_kept(array: NDArray[Any], floats: Vector, name: str) -> None:
    """Refuse huge whole numbers, such as nanosecond timestamps, that rounding would blur."""
    low, high = float(floats.min()), float(floats.max())
    size = max(high, -low)
    is_at_risk = 2**53 <= size < math.inf and high - low < 1e-6 * size
    if is_at_risk and (floats.astype(object) != array.astype(object)).any():
        raise DataError(
            f"{name} holds numbers that differ only in digits that a float cannot keep. "
            "Subtract the smallest from them all first."
        )


def _entry(value: Any, name: str, index: tuple[int, ...]) -> float:
    """One entry of an array that NumPy does not already hold as real numbers."""
    if value is None or type(value).__name__ in ("NAType", "MaskedConstant"):
        return math.nan
    if isinstance(value, np.datetime64 | datetime.date) or type(value).__name__ == "Period":
        what = "a date"
        way_out = "Count days from the first: (dates - dates.min()) / np.timedelta64(1, 'D')."
    elif isinstance(value, np.timedelta64 | datetime.timedelta):
        what, way_out = "a duration", "Divide by a unit: durations / np.timedelta64(1, 's')."
    elif isinstance(value, str | bytes):
        what = f"text ({value!r:.40})"
        way_out = "Convert numerals with float(), and code a category as 0 or 1."
    elif isinstance(value, numbers.Complex) and not isinstance(value, numbers.Real):
        what, way_out = "a complex number", "Choose a real quantity with np.real or np.abs."
    else:
        try:
            return float(value)
        except OverflowError:
            what, way_out = "too large for a float", "Use a larger unit."
        except (TypeError, ValueError):
            what = f"not a number (its type is {type(value).__name__})"
            way_out = "Give numbers, in a list or an array where there are several."
    raise DataError(f"{name}{_position(index)} is {what}. {way_out}")


def _missing(name: str, found: NDArray[np.bool_], what: str) -> DataError:
    if found.ndim == 0:
        return DataError(f"{name} is {what}. Give a finite number.")
    first = tuple(np.argwhere(found)[0])
    count = int(found.sum())
    others = f" (the first of {count} such values)" if count > 1 else ""
    return DataError(
        f"{name}{_position(first)} is {what}{others}. "
        "Correct it, or leave that point out of every column."
    )


def _position(index: tuple[int, ...]) -> str:
    return f"[{', '.join(map(str, index))}]" if index else ""
