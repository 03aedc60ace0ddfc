"""An answer reduced to plain numbers: all that a judge ever sees of it."""

import contextlib
import inspect
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from lsq_course.maths import Line

Numbers = NDArray[np.float64]

MOST_ENTRIES = 10_000
DEEPEST = 8  # lists inside lists
LONGEST_DETAIL = 300

# What a probe can find wrong with an answer's form, and the words that a reader gets for it.
PROBLEMS = {
    "blank": "Replace each `...` with your answer, then run the cell again.",
    "nothing": "Your answer is `None`, Python's word for nothing. If it came from a function, "
    "does that function end with `return`?",
    "text": "Your answer is text, and this one needs numbers. Leave out quotation marks and units.",
    "not_numbers": "This one needs a number or an array of numbers, and your answer is neither.",
    "not_called": "Your answer is a function, and not its result. It needs brackets after it, as "
    "in `.sum()`.",
    "symbolic": "Your answer contains an algebra symbol, such as `m` or `b` from a cell that calls "
    "`symbols`. This one needs numbers: give them names of your own.",
    "earlier_blank": "Your function calls another of yours that still has a `...` in it. Finish "
    "that one first.",
    "ragged": "The parts of your answer have different lengths: one is a whole list or array "
    "where its neighbour is not. Print each part, and see which still needs adding up.",
    "huge": "Your answer holds far more than the question asks for. Subtracting an array "
    "of shape `(n, 1)` from one of shape `(n,)` does that: `.ravel()` flattens the column.",
    "not_function": "This one needs the function itself. Hand over its name, with no brackets "
    "after it.",
    "raised": "Your function stopped with an error when it was tried on new inputs.",
    "caret": "In Python `^` is not a power. Write a square as `**2`.",
    "array_if": "An `if` needs one yes or no, and a test on an array gives one for each entry. "
    "Loop over the entries, or use `np.where(test, this, that)`.",
    "array_in_formula": "Your formula contains an array of data, such as `x`. A formula is made "
    "of symbols, such as `x_i`: type it between quotation marks.",
    "printed": "Your function prints its result and then hands back nothing. `print` shows a value "
    "to you; `return` gives it to the code that called the function.",
    "no_return": "Your function hands back nothing. Does it end with `return`?",
    "global": "Your function reads a variable from elsewhere in the notebook, so it goes wrong on "
    "new data. Build the result from the function's own arguments.",
    "return_in_loop": "Your `return` is inside a loop, so the function stops there, before the "
    "loop has finished. Which line should the `return` be level with?",
    "fixed_length": "Your function has the number of points typed into it, so it goes wrong on "
    "other data. How can it find out how many points it was given?",
    "endless": "Your function was stopped, because it did not finish. Look for a loop that never "
    "ends, a list that grows while you loop over it, or a function that calls itself.",
    "not_option": "That is not one of the options. Type one of them in quotation marks.",
    "not_expression": "This one needs a formula. Type it between quotation marks, as on paper, "
    'such as `"3b + m^2"`.',
    "syntax": "Your formula could not be read. Look for a sign with nothing after it, and put any "
    "words after a `#`.",
    "brackets": "The brackets in your formula do not pair up.",
    "unknown_symbol": "Your formula has a name that is not one of the symbols. Any words of your "
    "own go after a `#`.",
    "ambiguous": "That can be read in two ways. Type the one that you mean.",
    "too_long": "That is far longer, or has far more brackets inside brackets, than this needs. "
    "Working can have up to 40 lines.",
    "symbols": "Your formula uses a symbol that this step is meant to do without.",
    "expanded": "That is equal to what you started with, but there is still a bracket to "
    "multiply out.",
    "sums_split": "That is equal to what you started with, but there is more to do. Give each term "
    "a sum of its own, and move whatever is the same for every point outside it.",
    "no_brackets": "That is equal to what you started with, but there is still a bracket to "
    "multiply out.",
    "simplified": "That is true, and not yet as simple as it can be. Cancel what you can, and "
    "collect the terms that are alike.",
}
SUSPICIONS = ("global", "return_in_loop", "fixed_length")  # these count only with wrong values


class Unreadable(Exception):
    """An answer has one of the PROBLEMS."""

    def __init__(self, problem: str, detail: str = "") -> None:
        self.problem, self.detail = problem, detail[:LONGEST_DETAIL]


@dataclass(frozen=True, eq=False)
class Reading:
    """An answer's value in each trial, and any problem with it. `detail` is untrusted text.

    `ready_made` names a solver that a function called, and `overwrites` is whether it changed an
    argument. `latex` is a formula as it was read, and is not sent on.
    """

    values: list[Numbers] = field(default_factory=list)
    problem: str = ""
    detail: str = ""
    ready_made: str = ""
    overwrites: bool = False
    latex: str = ""

    @property
    def suspect(self) -> bool:
        """Whether the problem is one that counts only if the values are wrong."""
        return bool(self.values) and self.problem in SUSPICIONS

    def to_json(self) -> dict[str, Any]:
        values = [value.tolist() for value in self.values]
        sent = {"values": values, "problem": self.problem, "detail": self.detail}
        return sent | ({"ready_made": self.ready_made} if self.ready_made else {})

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """The reading that another process sent. Raises ValueError if it is not one."""
        match data:
            case {"values": list(values), "problem": str(problem), "detail": str(detail)} if (
                problem in PROBLEMS or (values and not problem)
            ):
                solver = re.sub(r"[^\w' ]", "", str(data.get("ready_made", ""))[:60])
                with contextlib.suppress(Unreadable):
                    numbers = [as_numbers(value) for value in values]
                    return cls(numbers, problem, detail[:LONGEST_DETAIL], solver)
        raise ValueError("This is not the reading of an answer.")


def as_numbers(answer: Any) -> Numbers:
    """A float array with no axis of length one. A line gives its slope and intercept."""
    if answer is None:
        raise Unreadable("nothing")
    if isinstance(answer, Line):
        answer = (answer.slope, answer.intercept)
    if inspect.isroutine(answer):
        raise Unreadable("not_called")
    try:
        array = _as_array(answer, count())
        if array.size > MOST_ENTRIES:
            raise Unreadable("huge", f"Its shape is {array.shape}.")
        entries = list(array.flat) if array.dtype.kind in "OUS" else []
        if any(entry is ... for entry in entries):
            raise Unreadable("blank")
        if any(isinstance(entry, str | bytes) for entry in entries):
            raise Unreadable("text")
        if any(map(_is_symbolic, entries)):
            raise Unreadable("symbolic")
        if any(entry is None for entry in entries):
            raise Unreadable("nothing")
        if array.dtype.kind in "iufO":
            return np.squeeze(np.ma.filled(array.astype(float), np.nan))
    except (TypeError, ValueError, OverflowError):
        if isinstance(answer, list | tuple) and any(np.iterable(part) for part in answer):
            raise Unreadable("ragged") from None
    raise Unreadable("not_numbers", f"Its type is {type(answer).__name__}.")


def _as_array(answer: Any, seen: Iterator[int], depth: int = 0) -> NDArray[Any]:
    """The answer as an array. A list may mix numbers, arrays of one entry and numbers as text."""
    if next(seen) > 2 * MOST_ENTRIES or depth > DEEPEST:
        raise Unreadable("huge")
    if isinstance(answer, str):
        return np.array([_typed_number(part) for part in answer.strip("[]() ").split(", ", 20)])
    if isinstance(answer, list | tuple | range):
        parts = (np.squeeze(_as_array(part, seen, depth + 1)) for part in answer)
        return np.asarray([part if part.ndim else part[()] for part in parts])
    return answer if np.ma.isMaskedArray(answer) else np.asarray(answer)


def _typed_number(text: str) -> float:
    """A number in quotation marks. "36%" is 0.36."""
    if text.strip() in ("", "..."):
        raise Unreadable("blank")
    number, per_cent = re.subn(r"(%|per ?cent)\s*$", "", text[:100].replace("−", "-"))
    if not re.fullmatch(r"\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*", number) or len(text) > 100:
        raise Unreadable("text")
    return float(number) / (100 if per_cent else 1)


def _is_symbolic(entry: Any) -> bool:
    """Whether it holds an algebra symbol. One too large to look through is taken to."""
    parts = [entry] if hasattr(type(entry), "free_symbols") else []
    for part in parts:
        if part.is_Symbol or len(parts) > MOST_ENTRIES:
            return True
        parts += part.args
    return False
