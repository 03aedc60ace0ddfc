"""Naming a slip in the reader's Python, by finding the one small change that makes it right.

Changes are tried on copies. A cell is rerun only if it does nothing but calculate and assign.
"""

import ast
import contextlib
import copy
import linecache
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, permutations, product
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from lsq_course._calling import Endless, Watch
from lsq_course.tutor.formulas.slips import REPAIRS
from lsq_course.tutor.formulas.tree import Formula, constant, name, node, written
from lsq_course.tutor.functions import definition
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import PROBLEMS, as_numbers

SECONDS = 1.0  # for the whole search
LONGEST = 400  # nodes of code
NUMBERS = (int, float, np.number, np.ndarray, list, tuple)
PURE = {"sum", "len", "abs", "round", "min", "max", "float", "int", "list", "tuple", "zip", "range"}
OPERATORS = {ast.Add: "+", ast.Sub: "+", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}

Test = Callable[[Any], bool]


@dataclass(frozen=True)
class Cell:
    """The cell that is running: its statements before the check, and what it hands over."""

    statements: list[ast.stmt]
    answer: ast.expr
    names: dict[str, Any]

    @classmethod
    def running(cls) -> "Cell | None":
        frame: FrameType | None = sys._getframe()
        while frame and str(frame.f_globals.get("__name__")).startswith("lsq_course"):
            frame = frame.f_back
        if not frame or frame.f_code.co_name != "<module>" or "In" not in frame.f_globals:
            return None
        with contextlib.suppress(SyntaxError, RecursionError):
            body = ast.parse("".join(linecache.getlines(frame.f_code.co_filename))).body
            for position, statement in enumerate(body):
                match statement:
                    case ast.Expr(ast.Call(ast.Attribute(_, "check"), [answer])) if (
                        statement.lineno <= frame.f_lineno <= (statement.end_lineno or 0)
                    ):
                        return cls(body[:position], answer, frame.f_globals)
        return None

    def as_typed(self) -> str:
        """The expression that the answer was last set to."""
        for statement in reversed(self.statements):
            match statement:
                case ast.Assign([target], value) if ast.unparse(target) == ast.unparse(self.answer):
                    return ast.unparse(value)
        return ast.unparse(self.answer)


def slip_in_function(function: Any, is_right: Test) -> Verdict | None:
    code = definition(function)
    if not code or code.decorator_list or function.__closure__:
        return None

    def works(changed: ast.AST) -> bool:
        names = dict(function.__globals__)
        exec(compile(ast.unparse(changed), "<repaired>", "exec"), names)
        return is_right(names[code.name])

    changes = chain(_loop_repairs(code), _lengths(code), _repairs(code))
    return _caret(code) or _first_that_works(changes, works) or _unused_argument(code)


def slip_in_cell(answer: Any, is_right: Test) -> Verdict | None:
    if not (cell := Cell.running()):
        return None
    statements = [s for s in cell.statements if not isinstance(s, ast.Expr)]
    made = [n.id for s in statements for n in _names(s) if isinstance(n.ctx, ast.Store)]
    handed = [n.id for n in _names(cell.answer)]
    if made and isinstance(cell.answer, ast.Name) and handed[0] not in made:
        message = (
            f"The check looks at `{handed[0]}`, which is left over from earlier: this cell sets "
            f"`{made[-1]}`. Give your result the name that the check uses."
        )
        return Verdict("incorrect", message, "left-over variable")
    last = ast.Assign([ast.Name("_answer", ast.Store())], cell.answer, lineno=0)
    code = ast.Module([*statements, last], [])
    if caret := _caret(code):
        return caret
    read = sorted({n.id for n in _names(code) if isinstance(n.ctx, ast.Load)} - set(made))
    if not all(map(_only_assigns, statements)) or not all(_is_pure(n, cell.names) for n in read):
        return None
    inputs = {n: cell.names[n] for n in read if n in cell.names}

    def result(source: str, **swapped: Any) -> Any:
        names = {n: v.copy() if isinstance(v, np.ndarray | list) else v for n, v in inputs.items()}
        strict = np.errstate(all="raise")(exec)  # LAPACK prints when it is handed a NaN
        Watch(SECONDS).call(strict, source, names := names | swapped)
        return names["_answer"]

    def is_repeatable(source: str) -> bool:
        return np.array_equal(as_numbers(result(source)), as_numbers(answer), equal_nan=True)

    source = ast.unparse(code)
    if not _first_that_works([(source, Verdict("correct"))], is_repeatable):
        return None
    return _first_that_works(
        _repairs(code), lambda changed: is_right(result(ast.unparse(changed)))
    ) or _first_that_works(
        _other_variables(inputs, cell.names, handed, made),
        lambda swapped: is_right(result(source, **swapped)),
    )


def _first_that_works(changes: Any, works: Test) -> Verdict | None:
    deadline = time.monotonic() + SECONDS
    for change, verdict in changes:
        with contextlib.suppress(Exception, Endless), warnings.catch_warnings(action="ignore"):
            if works(change):
                return verdict  # type: ignore[no-any-return]
        if time.monotonic() > deadline:
            break
    return None


def _caret(code: ast.AST) -> Verdict | None:
    """On whole numbers, ^ gives a wrong result and no error."""
    used = any(isinstance(part, ast.BitXor) for part in ast.walk(code))
    return Verdict("incorrect", PROBLEMS["caret"], "^ for a power") if used else None


def _unused_argument(code: ast.FunctionDef) -> Verdict | None:
    read = {part.id for part in _names(code) if isinstance(part.ctx, ast.Load)}
    unused = [argument.arg for argument in code.args.args if argument.arg not in read]
    words = "Your function never uses its argument `{}`. Where should that come in?"
    return Verdict("incorrect", words.format(unused[0]), "argument unused") if unused else None


def _names(code: ast.AST) -> list[ast.Name]:
    return [part for part in ast.walk(code) if isinstance(part, ast.Name)]


def _only_assigns(statement: ast.stmt) -> bool:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement]
    kinds = ast.Name | ast.Tuple | ast.List | ast.Store
    return all(isinstance(part, kinds) for target in targets for part in ast.walk(target))


def _is_pure(variable: str, names: dict[str, Any]) -> bool:
    """Numbers, and the functions that calculate with them: nothing that keeps a state."""
    value = names.get(variable)
    return (
        variable in PURE | {"np", "lsq", "math"}
        or isinstance(value, (*NUMBERS, FunctionType))
        or type(value).__module__.startswith("lsq_course.maths")
    )


def _other_variables(
    inputs: dict[str, Any], names: dict[str, Any], handed: list[str], made: list[str]
) -> Iterator[tuple[dict[str, Any], Verdict]]:
    """One variable, or a pair of arrays, in place of those that the cell reads."""
    arrays = [n for n, value in inputs.items() if isinstance(value, np.ndarray)]
    data = [[n] for n, value in inputs.items() if isinstance(value, NUMBERS) or _is_result(value)]
    for used in [*data, *[arrays] * (len(arrays) == 2)]:
        old = inputs[used[0]]
        alike = [
            n
            for n, value in names.items()
            if n[0] != "_" and n not in handed and type(value) is type(old)
        ]
        listed = " and ".join(f"`{n}`" for n in used)
        for others in permutations(sorted(alike, key=lambda n: n not in made), len(used)):
            if list(others) == used[::-1]:
                words, slip = f"{listed} have changed places. Which is predicted?", "two swapped"
            else:
                slip = "left-over variable"
                words = (
                    f"Your method is right, but it reads {listed}, left over from an earlier "
                    "cell. Which name holds what this exercise is about?"
                )
            swapped = {n: copy.copy(names[other]) for n, other in zip(used, others, strict=True)}
            yield swapped, Verdict("incorrect", words, slip)


def _is_result(value: Any) -> bool:
    return type(value).__module__.startswith("lsq_course.maths")


def _loop_repairs(code: ast.FunctionDef) -> Iterator[tuple[ast.AST, Verdict]]:
    for loop in (part for part in ast.walk(code) if isinstance(part, ast.For)):
        match loop.iter:
            case ast.Call(ast.Name("range"), [*_, stop]):
                words = f"Your loop over {_quoted(ast.unparse(loop.iter))} misses a point."
                found = Verdict("incorrect", f"{words} Positions start at 0.", "point skipped")
                for end in (ast.unparse(stop), f"{ast.unparse(stop)} + 1"):
                    yield _replaced(code, loop.iter, f"range({end})"), found
        match loop.body[-1]:
            case ast.Assign([ast.Name(total)], value):
                words = f"Each pass of the loop overwrites `{total}`. How can it add to it instead?"
                added = f"locals().get({total!r}, 0) + ({ast.unparse(value)})"
                yield _replaced(code, value, added), Verdict("incorrect", words, "not added up")


def _lengths(code: ast.FunctionDef) -> Iterator[tuple[ast.AST, Verdict]]:
    """Each whole number, replaced by an argument's length."""
    found = Verdict("incorrect", PROBLEMS["fixed_length"], "fixed length")
    whole = [n for n in ast.walk(code) if isinstance(n, ast.Constant) and type(n.value) is int]
    for number in {n.value for n in whole} - {0, 1, 2}:
        for argument, size in product(code.args.args[:2], ["len({})", "{}.shape[-1]"]):
            changed = code
            for target in (n for n in whole if n.value == number):
                changed = _replaced(changed, target, size.format(argument.arg))
            yield changed, found


def _repairs(code: ast.AST) -> Iterator[tuple[ast.AST, Verdict]]:
    """The repairs that serve for algebra, applied to each piece of arithmetic in the code."""
    parts = list(ast.walk(code))
    inner = {id(c) for p in parts if _is_arithmetic(p) for c in ast.iter_child_nodes(p)}
    pieces = [p for p in parts if _is_arithmetic(p) and id(p) not in inner]
    for slip in REPAIRS if len(parts) < LONGEST else ():
        for piece in pieces:
            for changed, place in slip.in_one_place(_as_formula(piece)):
                words = slip.message.replace("{}", _quoted(written(place)))
                repaired = _replaced(code, piece, written(changed))
                yield repaired, Verdict("incorrect", words, slip.name)
    for part in parts:
        match part:
            case ast.Attribute(owner, "sum" | "mean" as used):
                other = "sum" if used == "mean" else "mean"
                words = f"You take a {used} with {_quoted(ast.unparse(part))}. Is a {other} needed?"
                repaired = _replaced(code, part, f"({ast.unparse(owner)}).{other}")
                yield repaired, Verdict("incorrect", words, f"{used} for {other}")
            case ast.BinOp(ast.Call(total, [inside]), ast.Pow(), ast.Constant(2)):
                moved = f"{ast.unparse(total)}(({ast.unparse(inside)})**2)"
                words = f"In {_quoted(ast.unparse(part))} the square comes last. Should it?"
                yield _replaced(code, part, moved), Verdict("incorrect", words, "squared too late")


def _quoted(source: str) -> str:
    return "`" + ast.unparse(ast.parse(source)).replace("`", "'") + "`"


def _replaced(code: Any, target: ast.AST, source: str) -> Any:
    """A copy of the code, with `source` in place of the target."""
    if code is target:
        return ast.Name(f"({source})", ast.Load())
    if isinstance(code, list):
        return [_replaced(part, target, source) for part in code]
    if not isinstance(code, ast.AST) or isinstance(code, ast.Constant | ast.Name):
        return code
    fields = {field: _replaced(value, target, source) for field, value in ast.iter_fields(code)}
    return ast.copy_location(type(code)(**fields), code)


def _is_arithmetic(code: ast.AST) -> bool:
    return type(getattr(code, "op", None)) in (*OPERATORS, ast.USub) and isinstance(code, ast.expr)


def _as_formula(code: Any, within: str = "") -> Formula:
    """Arithmetic as a tree, with everything else as names. `within` are the operators that need
    brackets where it stands."""
    if not _is_arithmetic(code):
        plain = isinstance(code, ast.Name | ast.Call | ast.Attribute | ast.Subscript)
        text = ast.unparse(code)
        return (
            constant(text)
            if isinstance(code, ast.Constant)
            else name(text if plain else f"({text})")
        )
    if isinstance(code, ast.UnaryOp):
        formula = node("-", _as_formula(code.operand, "+-"))
    else:
        op = OPERATORS[type(code.op)]
        tighter = {"+": ("", "+-"), "*": ("+-", "+-*/"), "/": ("+-", "+-*/"), "^": ("+-*/^",) * 2}
        left, right = map(_as_formula, (code.left, code.right), tighter[op])
        right = node("-", right) if isinstance(code.op, ast.Sub) else right
        formula = node(op, *(left.parts if left.op == op and op in "+*" else [left]), right)
    return node("()", formula) if formula.op in within else formula
