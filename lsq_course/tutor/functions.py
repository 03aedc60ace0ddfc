"""Reading a function: its result in each trial, and what its code gives away."""

import ast
import dis
import inspect
import textwrap
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from lsq_course._calling import Endless, Watch
from lsq_course.maths import Line
from lsq_course.tutor.error_words import explain
from lsq_course.tutor.reading import LONGEST_DETAIL, Numbers, Reading, Unreadable, as_numbers

# Words in Python's own error messages that give a slip away.
TELLTALES = {"bitwise_xor": "caret", "for ^": "caret", "truth value of an array": "array_if"}
# What a fit has worked out already. Reading one is no call, so it is found in the code.
FIT_RESULTS = ("_stderr", "stderrs", "_interval", "intervals", "p_value", "p_values")


def read_function(
    function: Any, trials: list[dict[str, Any]], may_use: Sequence[str], seconds: float
) -> Reading:
    if not callable(function) or isinstance(function, Line):
        raise Unreadable("not_function")
    watch = Watch(seconds)
    outside = {name: function.__globals__.get(name) for name in loaded(function, "LOAD_GLOBAL")}
    problem, detail = _suspicion(function, outside, trials)
    try:
        values = [result_of(watch, function, trial) for trial in trials]
    except Unreadable as fault:
        if _has_blank(function):
            raise Unreadable("blank") from None
        if any(map(_has_blank, outside.values())):
            raise Unreadable("earlier_blank") from None
        mismatch = fault.detail.startswith(("ValueError", "IndexError", "DataError"))
        if problem and (mismatch or (fault.problem == "symbolic" and problem == "global")):
            raise Unreadable(problem, f"{detail}\n{fault.detail}".strip()) from None
        raise
    called = watch.ready_made.items()
    used = {name: f"{package}'s {name}" for name, package in called if package not in may_use}
    results = [name for name in loaded(function, "LOAD_ATTR") if name.endswith(FIT_RESULTS)]
    used |= {name: f"a fit's {name}" for name in results}
    ready_made = next((words for name, words in used.items() if name not in may_use), "")
    return Reading(values, problem, detail, ready_made=ready_made, overwrites=watch.overwrote)


def definition(function: Any) -> ast.FunctionDef | None:
    """The code of a function that was made with `def`, where Python has kept it."""
    if not isinstance(function, FunctionType) or function.__name__ == "<lambda>":
        return None
    try:
        found = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError, IndexError):
        return None
    return found if isinstance(found, ast.FunctionDef) else None


def result_of(watch: Watch, function: Any, trial: dict[str, Any]) -> Numbers:
    arguments = [np.array(value) if isinstance(value, list) else value for value in trial.values()]
    try:
        result = watch.call(function, *arguments)
        if isinstance(result, Iterator):
            raise Unreadable("not_numbers", "It is a generator. Square brackets make a list.")
    except (Endless, RecursionError):
        raise Unreadable("endless") from None
    except Unreadable:
        raise
    except (Exception, SystemExit) as error:
        named = next((problem for sign, problem in TELLTALES.items() if sign in str(error)), "")
        names = [*trial, *getattr(function, "__globals__", ())]
        advice = "" if named else explain(error, names, fallback="").replace("`", "")
        said = f"{type(error).__name__}: {error}"[: LONGEST_DETAIL - len(advice) - 1]
        raise Unreadable(named or "raised", f"{said}\n{advice}".strip()) from None
    if result is None:
        raise Unreadable("printed" if watch.printed else "no_return")
    return as_numbers(result)


def _suspicion(
    function: Any, outside: dict[str, Any], trials: list[dict[str, Any]]
) -> tuple[str, str]:
    """What would explain a wrong result. It does not count against a right one."""
    if (code := definition(function)) and _returns_in_a_loop(code.body):
        return "return_in_loop", ""
    if borrowed := ", ".join(name for name, value in outside.items() if _is_data(value)):
        return "global", f"It reads: {borrowed[: LONGEST_DETAIL // 2]}"
    if isinstance(function, FunctionType):
        arrays = [*function.__globals__.values(), *(v for trial in trials for v in trial.values())]
        sized = [a for a in arrays if isinstance(a, list | np.ndarray) and np.iterable(a)]
        lengths = {len(array) - lost for array in sized for lost in (0, 1, 2)}
        for number in loaded(function, "LOAD_CONST", "LOAD_SMALL_INT"):
            if isinstance(number, int) and number > 4 and number in lengths:
                return "fixed_length", f"It contains the number {number}."
    return "", ""


def _is_data(value: Any) -> bool:
    """Numbers, symbols and fitted curves: anything but a module, a class or a function."""
    if value is None or isinstance(value, ModuleType | type):
        return False
    return not (callable(value) and hasattr(value, "__name__"))


def _returns_in_a_loop(statements: Sequence[ast.AST], looping: bool = False) -> bool:
    return any(
        (looping and isinstance(each, ast.Return))
        or _returns_in_a_loop(
            list(ast.iter_child_nodes(each)), looping or isinstance(each, ast.For | ast.While)
        )
        for each in statements
        if isinstance(each, ast.stmt) and not isinstance(each, ast.FunctionDef)
    )


def _has_blank(function: Any) -> bool:
    return isinstance(function, FunctionType) and ... in function.__code__.co_consts


def loaded(function: Any, *operations: str) -> list[Any]:
    """The names, or constants, that these instructions load anywhere in a function."""

    def within(code: CodeType) -> Iterator[Any]:
        for instruction in dis.get_instructions(code):
            if isinstance(instruction.argval, CodeType):
                yield from within(instruction.argval)
            elif instruction.opname in operations:
                yield instruction.argval

    return list(within(function.__code__)) if isinstance(function, FunctionType) else []
