"""Letting the reader's own function drive a figure."""

from typing import Any

import numpy as np

from lsq_course._calling import Endless, Watch
from lsq_course.figures.live import Notice
from lsq_course.maths import DataError, Vector
from lsq_course.maths._inputs import as_floats

PATIENCE = 2.0  # seconds
UNFINISHED = "This figure uses your function. Finish it, then run its cell and this one again."


def call_reader(function: Any, *arguments: Any, shape: tuple[int, ...] = ()) -> Vector:
    """The function's result as finite floats of this shape. If it is not, raise a Notice."""
    if function is ...:
        raise Notice(UNFINISHED)
    try:
        result = Watch(PATIENCE).call(function, *arguments)
    except Endless:
        raise Notice("Your function did not finish. Look for a loop that never ends.") from None
    except (Exception, SystemExit) as error:
        if "ellipsis" in str(error) or isinstance(error, NotImplementedError):
            raise Notice(UNFINISHED) from error
        raise Notice(f"Your function raised {type(error).__name__}: {error}") from error
    if result is ...:
        raise Notice(UNFINISHED)
    if result is None:
        raise Notice(f"{UNFINISHED} So far it returns nothing.")
    try:
        values = as_floats(result, "Your function's result")
    except DataError as error:
        raise Notice(str(error)) from error
    if values.size != np.prod(shape):
        raise Notice(
            f"Your function returned {values.size} number(s), and the figure needs "
            f"{np.prod(shape, dtype=int)}."
        )
    if not np.isfinite(values).all():
        raise Notice("Your function returned NaN or infinity here.")
    return values.reshape(shape)
