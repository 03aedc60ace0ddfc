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
from itertools import chain, islice, permutations, product
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from lsq_course._calling import Endless, Watch
from lsq_course.tutor.formulas.repairs import REPAIRS, Slip, two_slips
from lsq_course.tutor.formulas.tree import Formula, constant, name, node, written
from lsq_course.tutor.functions import FIT_RESULTS, definition
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import PROBLEMS, as_numbers

SECONDS = 1.0  # for the whole search
LONGEST = 400  # nodes of code
MOST_PAIRS = 40  # of slips, tried together
NUMBERS = (int, float, np.number, np.ndarray, list, tuple)
PURE = {"sum", "len", "abs", "round", "min", "max", "float", "int", "list", "tuple", "zip", "range"}
OPERATORS = {ast.Add: "+", ast.Sub: "+", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
SIMPLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Return)

Test = Callable[[Any], bool]


@dataclass(frozen=True)
class RunningCell:
    """The cell that is running: its statements before the check, and what it hands over."""

    statements: list[ast.stmt]
    answer: ast.expr
    names: dict[str, Any]

    @classmethod
    def running(cls) -> "RunningCell | None":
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


def ready_made_in_cell() -> str:
    """A fit's own interval or standard error, if the running cell hands one over as it is."""
    typed = ast.parse(cell.as_typed()) if (cell := RunningCell.running()) else ast.Pass()
    read = (part.attr for part in ast.walk(typed) if isinstance(part, ast.Attribute))
    return next((f"a fit's {each}" for each in read if each.endswith(FIT_RESULTS)), "")


def slip_in_function(function: Any, is_right: Test) -> Verdict | None:
    code = definition(function)
    if not code or code.decorator_list or function.__closure__:
        return None

    def works(changed: ast.AST) -> bool:
        names = dict(function.__globals__)
        exec(compile(ast.unparse(changed), "<repaired>", "exec"), names)
        return is_right(names[code.name])

    changes = chain(_loop_repairs(code), _lengths(code), _repairs(code), _other_names(code))
    return _caret(code) or _first_that_works(changes, works) or _unused_argument(code)


def slip_in_cell(answer: Any, is_right: Test) -> Verdict | None:
    if not (cell := RunningCell.running()):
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
    for loop in (part for part in ast.walk(code) if isinstance(part, ast.For | ast.comprehension)):
        match loop.iter:
            case ast.Call(ast.Name("range"), [*_, stop]):
                words = f"Your loop over {_quoted(ast.unparse(loop.iter))} misses one."
                found = Verdict("incorrect", f"{words} Positions start at 0.", "point skipped")
                for end in (ast.unparse(stop), f"{ast.unparse(stop)} + 1"):
                    yield _replaced(code, loop.iter, f"range({end})"), found
        match loop:
            case ast.For(body=[*_, ast.Assign([ast.Name(total)], value)]):
                words = f"Each pass of the loop overwrites `{total}`. How can it add to it instead?"
                added = f"locals().get({total!r}, 0) + ({ast.unparse(value)})"
                yield _replaced(code, value, added), Verdict("incorrect", words, "not added up")
    for position, part in enumerate(ast.walk(code)):
        block = part.body if isinstance(part, ast.FunctionDef | ast.For) else []
        for k in (k for k, each in enumerate(block[:-1]) if isinstance(each, ast.For)):
            indented = copy.deepcopy(code)
            lines = vars(list(ast.walk(indented))[position])["body"]
            lines[k].body.append(lines.pop(k + 1))
            line = _quoted(ast.unparse(block[k + 1]))
            words = f"{line} runs once, after the loop has ended. How far should it be indented?"
            yield indented, Verdict("incorrect", words, "outside the loop")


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

    def algebraic(slips: list[Slip]) -> Iterator[tuple[ast.AST, Verdict]]:
        for slip, piece in product(slips, pieces):
            for changed, place in slip.in_one_place(_as_formula(piece)):
                words = slip.message.replace("{}", _quoted(written(place)))
                repaired = _replaced(code, piece, written(changed))
                yield repaired, Verdict("incorrect", words, slip.name)

    if len(parts) >= LONGEST:
        return
    yield from algebraic(REPAIRS)
    for part in parts:
        for source, called, words in _edits(part):
            message = words.replace("{}", _quoted(ast.unparse(part)))
            yield _replaced(code, part, source), Verdict("incorrect", message, called)
    for used, other in permutations(("sum", "mean")):
        if (source := ast.unparse(code)).count(f".{used}(") > 1:
            words = f"You take a {used} each time. Is a {other} needed?"
            changed = ast.parse(source.replace(f".{used}(", f".{other}("))
            yield changed, Verdict("incorrect", words, f"{used} for {other}")
    yield from islice(algebraic(two_slips(REPAIRS)), MOST_PAIRS)


def _edits(part: ast.AST) -> Iterator[tuple[str, str, str]]:
    """What this piece of Python could have been meant as, the slip's name, and its message."""
    text = ast.unparse
    match part:
        case ast.Attribute(owner, "sum" | "mean" as used):
            other = "sum" if used == "mean" else "mean"
            words = f"You take a {used} with {{}}. Is a {other} needed?"
            yield f"({text(owner)}).{other}", f"{used} for {other}", words
        case ast.Attribute(owner, "slope" | "intercept" as used):
            other = "slope" if used == "intercept" else "intercept"
            words = f"You take the {used}. Which of the line's two numbers is needed?"
            yield f"({text(owner)}).{other}", f"{used} for {other}", words
        case ast.BinOp(ast.Call(total, [inside]), ast.Pow(), ast.Constant(2)):
            words = "In {} the square comes last. Should it?"
            yield f"{text(total)}(({text(inside)})**2)", "squared too late", words
        case ast.BinOp(ast.BinOp(p, ast.Pow()), ast.Sub(), ast.BinOp(q, ast.Pow())):
            words = "In {} you square first and subtract afterwards. Which should come first?"
            yield f"(({text(p)}) - ({text(q)}))**2", "difference of squares", words
        case ast.BinOp(ast.BinOp(op=ast.Sub()), ast.Div(), ast.BinOp(op=ast.Sub())):
            yield f"-({text(part)})", "wrong sign", "One subtraction in {} is backwards. Which?"
        case ast.BinOp(ast.Call(total, [p]), ast.Mult(), ast.Call(_, [q])):
            words = "In {} you multiply last. What has to happen to each point first?"
            yield f"{text(total)}(({text(p)}) * ({text(q)}))", "sum of products split", words
        case ast.Call(total, [ast.BinOp(p, ast.Div(), q)]):
            words = "In {} you divide point by point. Should the top and bottom be added up first?"
            yield f"{text(total)}({text(p)}) / {text(total)}({text(q)})", "divided too soon", words
        case ast.Call(ast.Name("zip"), [_, _]):
            words = "`zip` pairs first with first, and second with second. Is that every pair?"
            yield text(part).replace("zip", "__import__('itertools').product", 1), "zipped", words
        case ast.Call(called, [first, second, *rest], keywords):
            swapped = text(ast.Call(called, [second, first, *rest], keywords))
            yield swapped, "arguments swapped", "Check the order of the arguments in {}."
        case ast.Subscript(owner, ast.Constant(int()) | ast.UnaryOp(), ast.Load()):
            words = "{} picks the wrong entry. Positions start at 0, and the last is -1."
            for position in (0, 1, 2, -1):
                yield f"({text(owner)})[{position}]", "wrong position", words
        case ast.Compare(left, [_], [right]):
            for sign in ("<", ">", "<=", ">=", "==", "!="):
                words = "Look at the comparison in {}. For which values is it true?"
                yield f"({text(left)}) {sign} ({text(right)})", "wrong comparison", words
        case ast.BinOp(left, op, right) if _is_arithmetic(part):
            for ten, number in product((10, 0.1), (left, right)):
                if isinstance(number, ast.Constant) and isinstance(number.value, float):
                    moved = _replaced(ast.BinOp(left, op, right), number, str(ten * number.value))
                    words = f"Check the decimal point in `{number.value}`."
                    yield text(moved), "decimal point", words
        case ast.List(entries, ast.Load()) | ast.Tuple(entries, ast.Load()):
            for entry in entries:
                if isinstance(entry, ast.BinOp) and isinstance(entry.op, ast.Sub):
                    split = text(part).replace(text(entry), text(entry).replace(" - ", ", -"))
                    yield split, "comma left out", "Python subtracts in {}. Is a comma missing?"


def _other_names(code: ast.FunctionDef) -> Iterator[tuple[ast.AST, Verdict]]:
    """Each use of one of the function's own names, replaced by another of them."""
    own = {n.id for n in _names(code) if isinstance(n.ctx, ast.Store)}
    own |= {argument.arg for argument in code.args.args}
    for statement in reversed([s for s in ast.walk(code) if isinstance(s, SIMPLE_STATEMENTS)]):
        for used, other in product(_names(statement), sorted(own)):
            if used.id in own - {other} and isinstance(used.ctx, ast.Load):
                line = _quoted(ast.unparse(statement))
                words = f"In {line}, one `{used.id}` stands where another name belongs. Which?"
                yield _replaced(code, used, other), Verdict("incorrect", words, "wrong name")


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
