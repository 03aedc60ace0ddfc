"""Naming a slip in the reader's Python, by finding the one small change that makes it right.

Changes are tried on copies. A cell is rerun only if it does nothing but calculate and assign.
"""

import ast
import contextlib
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from itertools import islice, takewhile
from types import FunctionType
from typing import Any

import numpy as np

from lsq_course._calling import Endless, Watch
from lsq_course.tutor.code import candidates
from lsq_course.tutor.code.candidates import Change
from lsq_course.tutor.code.cell import RunningCell, is_long
from lsq_course.tutor.code.rules import COMMON
from lsq_course.tutor.code.source import MODULES, Source, compiled, names_in
from lsq_course.tutor.code.steps import Steps
from lsq_course.tutor.functions import definition, result_of
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import Numbers, as_numbers

SECONDS = 1.0  # for one changed copy to finish
EFFORT = 0.3 if sys.platform == "emscripten" else 0.06  # seconds of work on some 400 changes
PURE = {"sum", "len", "abs", "round", "min", "max", "float", "int", "list", "tuple", "zip", "range"}
PURE |= {"enumerate", "sorted", "print", "mean", "var", "std", "sqrt", "log", "median", *MODULES}

Found = tuple[Verdict | None, Verdict | None]  # what makes it right, and what goes halfway
Outcome = Callable[[Iterable[Numbers]], str]  # "right", "known" for a known mistake, or ""


def slip_in_function(
    function: Any, trials: list[dict[str, Any]], outcome: Outcome
) -> Verdict | None:
    code = definition(function)
    if not code or code.decorator_list or function.__closure__ or is_long(code):
        return None
    if plain := candidates.plain_slip(code):
        return plain
    traced = _may_run_on(code, function.__globals__)

    def remade(text: str) -> str:
        exec(compiled(text), names := function.__globals__ | {"_np": np})
        return outcome(result_of(Watch(SECONDS, traced), names[code.name], t) for t in trials)

    mended, halfway = _search(candidates.to_a_function(code), remade)
    return mended or halfway or candidates.unused_argument(code)


class CellRerun:
    """The running cell, as a calculation that can be changed and run again."""

    def __init__(self, cell: RunningCell, typed: Numbers, outcome: Outcome) -> None:
        self.cell, self.typed, self.outcome = cell, typed, outcome
        statements = [s for s in cell.statements if not isinstance(s, ast.Expr)]
        self.made = [name for s in statements for name in names_in(s, ast.Store)]
        lines = [*map(ast.unparse, statements), f"_answer = {ast.unparse(cell.answer)}"]
        self.source = Source("\n".join(lines))
        self.halfway: Verdict | None = None  # a slip that would leave only a known mistake

    def slip(self) -> Verdict | None:
        handed = ast.unparse(self.cell.answer)
        if self.made and handed.isidentifier() and handed not in self.made:
            words = (
                f"The check looks at `{handed}`, which is left over from earlier: this cell sets "
                f"`{self.made[-1]}`. Give your result the name that the check uses."
            )
            return Verdict("incorrect", words, "left-over variable")
        if plain := candidates.plain_slip(self.source.tree):
            return plain
        mended, self.halfway = self._tried(candidates.to_a_cell(self.source, self.cell.names), {})
        return mended

    def misplaced(self, steps: Steps) -> Verdict | None:
        """The smallest piece of the cell that one of the right steps could take the place of."""
        return self._tried(
            islice(candidates.to_the_steps(self.source, steps), 50), {"_steps": steps.values}
        )[0]

    def _tried(self, tries: Iterable[Change], more: dict[str, Any]) -> Found:
        names = self.cell.names
        calculates = any(isinstance(part, ast.BinOp | ast.Call) for part in self.source.values)
        is_safe = all(map(_only_calculates, ast.walk(self.source.tree)))
        if not (calculates and is_safe and all(_is_pure(name, names) for name in self.source.read)):
            return None, None
        traced = _may_run_on(self.source.tree, names)
        strict = np.errstate(all="raise")(exec)  # LAPACK prints when it is handed a NaN

        def result(text: str) -> Numbers:
            code = compiled(text)
            used = {*code.co_names, *self.source.read} & names.keys()
            read = {name: _copied(names[name]) for name in used}
            Watch(SECONDS, traced).call(strict, code, known := read | more | {"_np": np})
            return as_numbers(known["_answer"])

        with contextlib.suppress(Exception, Endless):
            if np.array_equal(result(self.source.text), self.typed, equal_nan=True):
                return _search(tries, lambda text: self.outcome([result(text)]))
        return None, None


def _search(tries: Iterable[Change], run: Callable[[str], str]) -> Found:
    deadline, halfway = time.process_time() + EFFORT, None
    with warnings.catch_warnings(action="ignore"):
        for text, verdict in takewhile(lambda _: time.process_time() < deadline, tries):
            with contextlib.suppress(Exception, Endless):
                if (outcome := run(text)) == "right":
                    return verdict(), None
                if outcome and not halfway and verdict().mistake in COMMON:
                    halfway = verdict().and_then("a second slip")
    return None, halfway


def _may_run_on(code: ast.AST, names: dict[str, Any]) -> bool:
    """Whether a change could make it endless: by a `while`, a growing list, or a call of the
    reader's own function."""
    called = (names.get(name) for name in names_in(code))
    is_own = any(isinstance(each, FunctionType) and each.__globals__ is names for each in called)
    return is_own or bool(re.search(r"\b(while|append|extend)\b|\+= \[", ast.unparse(code)))


def _copied(value: Any) -> Any:
    return value.copy() if isinstance(value, np.ndarray | list) else value


def _only_calculates(part: ast.AST) -> bool:
    """Whether a statement does no more than assign, repeat, choose, append or print."""
    match part:
        case ast.Expr(ast.Call(ast.Attribute(_, "append") | ast.Name("print"))):
            return True
        case ast.Attribute(ctx=ast.Store()):
            return False
    kinds = ast.Assign | ast.AugAssign | ast.For | ast.If
    return isinstance(part, kinds) or not isinstance(part, ast.stmt)


def _is_pure(name: str, names: dict[str, Any]) -> bool:
    """Numbers, and the functions that calculate with them: nothing that keeps a state."""
    value = names.get(name)
    return name in PURE or candidates.is_data(value) or isinstance(value, FunctionType)
