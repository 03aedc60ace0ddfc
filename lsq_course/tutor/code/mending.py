"""Naming a slip in the reader's Python, by finding the one small change that makes it right.

Changes are tried on copies. A cell is rerun only if it does nothing but calculate and assign.
"""

import ast
import contextlib
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice, permutations, product, takewhile
from types import FunctionType
from typing import Any

import numpy as np

from lsq_course._calling import Endless, Watch
from lsq_course.tutor.code.cell import RunningCell, is_long
from lsq_course.tutor.code.rules import BY_NAME, COMMON, MENDS, RESHAPED, Rule
from lsq_course.tutor.code.source import MODULES, Edit, Source, compiled, names_in, quoted
from lsq_course.tutor.code.steps import Steps, in_words
from lsq_course.tutor.functions import definition, result_of
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import PROBLEMS, Numbers, as_numbers

SECONDS = 1.0  # for the whole search
MOST_CHANGES = 500
NUMBERS = (int, float, np.number, np.ndarray, list, tuple)
PURE = {"sum", "len", "abs", "round", "min", "max", "float", "int", "list", "tuple", "zip", "range"}
PURE |= {"enumerate", "sorted", "print", "mean", "var", "std", "sqrt", "log", "median", *MODULES}

Change = tuple[str, Callable[[], Verdict]]  # the changed code, and what to say if it is right
Found = tuple[Verdict | None, Verdict | None]  # what makes it right, and what goes halfway
Outcome = Callable[[Iterable[Numbers]], str]  # "right", "known" for a known mistake, or ""


def slip_in_function(
    function: Any, trials: list[dict[str, Any]], outcome: Outcome
) -> Verdict | None:
    code = definition(function)
    if not code or code.decorator_list or function.__closure__ or is_long(code):
        return None

    traced = _may_run_on(code, function.__globals__)

    def remade(text: str) -> str:
        exec(compiled(text), names := function.__globals__ | {"_np": np})
        return outcome(result_of(Watch(SECONDS, traced), names[code.name], t) for t in trials)

    source, arguments = Source(ast.unparse(code)), [each.arg for each in code.args.args]
    unused = [name for name in arguments if name not in names_in(code, ast.Load)]
    own = [*unused, *names_in(code, ast.Store), *(a for a in arguments if a not in unused)]
    changes = [_loops(source), _lengths(source, arguments), _by_rule(source, RESHAPED + MENDS)]
    changes += [_swaps(source), _by_rule(source, BY_NAME, own), _pairs(source)]
    mended, halfway = _search(islice(chain(*changes), MOST_CHANGES // (1 + traced)), remade)
    if found := _caret(code) or _last_pass_returned(code) or mended or halfway:
        return found
    words = "Your function never uses its argument `{}`. Where should that come in?"
    return _verdict(words.format(unused[0]), "argument unused") if unused else None


class Calculation:
    """The running cell, as a calculation that can be changed and run again."""

    def __init__(self, cell: RunningCell, typed: Numbers, outcome: Outcome) -> None:
        self.cell, self.typed, self.outcome = cell, typed, outcome
        self.statements = [s for s in cell.statements if not isinstance(s, ast.Expr)]
        self.made = [name for s in self.statements for name in names_in(s, ast.Store)]
        lines = [*map(ast.unparse, self.statements), f"_answer = {ast.unparse(cell.answer)}"]
        self.source = Source("\n".join(lines))
        self.halfway: Verdict | None = None  # a slip that would leave only a known mistake
        self.read = [n for n in names_in(self.source.tree, ast.Load) if n not in self.made]

    def slip(self) -> Verdict | None:
        handed = ast.unparse(self.cell.answer)
        if self.made and handed.isidentifier() and handed not in self.made:
            words = (
                f"The check looks at `{handed}`, which is left over from earlier: this cell sets "
                f"`{self.made[-1]}`. Give your result the name that the check uses."
            )
            return _verdict(words, "left-over variable")
        source = self.source
        changes = [self._commas(), _loops(source), _by_rule(source, RESHAPED + MENDS)]
        changes += [self._other_variables(1), _swaps(source), self._other_variables(2)]
        changes += [_pairs(source)]
        mended, self.halfway = self._tried(chain(*changes), {})
        return _caret(self.source.tree) or mended

    def misplaced(self, steps: Steps) -> Verdict | None:
        """The smallest piece of the cell that one of the right steps could take the place of."""

        def changes() -> Iterator[Change]:
            last = self.source.tree.body[-1].lineno
            pieces = [piece for piece in self.source.values if piece.lineno < last]
            pieces = [piece for piece in pieces if self.source.of(piece) not in self.made]
            pieces.sort(key=lambda piece: len(self.source.of(piece)))
            for piece, name in product(pieces, steps.values):
                needed = in_words(name) + ", as the question gives it" * (name in steps.given)
                rule = Rule("", "", "wrong quantity", f"In place of {{A}} you need {needed}.")
                parts = {"A": self.source.of(piece)}
                yield _change(self.source, Edit(piece, f"_steps[{name!r}]", rule, parts))

        return self._tried(changes(), {"_steps": steps.values})[0]

    def _tried(self, changes: Iterable[Change], more: dict[str, Any]) -> Found:
        names = self.cell.names
        calculates = any(isinstance(part, ast.BinOp | ast.Call) for part in self.source.values)
        is_safe = all(map(_only_calculates, ast.walk(self.source.tree)))
        if not (calculates and is_safe and all(_is_pure(name, names) for name in self.read)):
            return None, None
        traced = _may_run_on(self.source.tree, names)
        strict = np.errstate(all="raise")(exec)  # LAPACK prints when it is handed a NaN

        def result(text: str) -> Numbers:
            code = compiled(text)
            read = {name: _copied(names[name]) for name in code.co_names if name in names}
            Watch(SECONDS, traced).call(strict, code, known := read | more | {"_np": np})
            return as_numbers(known["_answer"])

        with contextlib.suppress(Exception, Endless):
            if np.array_equal(result(self.source.text), self.typed, equal_nan=True):
                few = islice(changes, MOST_CHANGES // (4 if more else 1 + traced))
                return _search(few, lambda text: self.outcome([result(text)]))
        return None, None

    def _commas(self) -> Iterator[Change]:
        for found in re.finditer(r"[\[,(] ?[\d.]+( - )[\d.]+[,\])]", text := self.source.text):
            words = f"Python subtracts in `{found[0][1:-1].strip()}`. Is a comma missing?"
            split = f"{text[: found.start(1)]}, -{text[found.end(1) :]}"
            yield _saying(split, words, "comma left out")

    def _other_variables(self, count: int) -> Iterator[Change]:
        """One variable, or a pair of arrays, in place of those that the cell reads."""
        names, handed = self.cell.names, names_in(self.cell.answer)
        data = [name for name in self.read if _is_data(names.get(name))]
        arrays = [name for name in data if isinstance(names[name], np.ndarray)]
        for used in map(list, combinations(data if count == 1 else arrays, count)):
            kind = type(names[used[0]])
            alike = [n for n, v in names.items() if type(v) is kind and n[0] != "_"]
            alike = sorted(set(alike) - set(handed), key=lambda n: (n not in self.made, n))
            listed = " and ".join(f"`{name}`" for name in used)
            for others in permutations(alike, len(used)):
                if len({np.shape(names[other]) for other in others}) > 1 or list(others) == used:
                    continue
                words, slip = f"{listed} have changed places. Which is predicted?", "two swapped"
                if list(others) != used[::-1]:
                    slip = "left-over variable"
                    words = (
                        f"Your method is right, but it reads {listed}, left over from an earlier "
                        "cell. Which name holds what this exercise is about?"
                    )
                swap = f"{', '.join(used)} = {', '.join(others)}\n"
                yield _saying(swap + self.source.text, words, slip)


def _search(changes: Iterable[Change], run: Callable[[str], str]) -> Found:
    deadline, halfway = time.monotonic() + SECONDS, None
    with warnings.catch_warnings(action="ignore"):
        for text, verdict in takewhile(lambda _: time.monotonic() < deadline, changes):
            with contextlib.suppress(Exception, Endless):
                if (outcome := run(text)) == "right":
                    return verdict(), None
                if (
                    outcome
                    and not halfway
                    and verdict().mistake in COMMON | {"not added up", "overwritten in a loop"}
                ):
                    halfway = _and_then(verdict(), "a second slip")
    return None, halfway


def _may_run_on(code: ast.AST, names: dict[str, Any]) -> bool:
    """Whether a change could make it endless: by a `while`, a growing list, or a call of the
    reader's own function."""
    called = (names.get(name) for name in names_in(code))
    is_own = any(isinstance(each, FunctionType) and each.__globals__ is names for each in called)
    return is_own or bool(re.search(r"\b(while|append|extend)\b|\+= \[", ast.unparse(code)))


def _by_rule(source: Source, rules: Sequence[Rule], names: Sequence[str] = ()) -> Iterator[Change]:
    """Each rule in each place by itself, and then in all of them."""
    for rule in rules:
        edits = list(source.edits(rule.wrong, rule.right, rule, names))
        yield from (_change(source, edit) for edit in edits)
        if len(edits) > 1 and len(rule.wrong) > 1 and "M" not in rule.right:
            yield _change(source, *edits)


def _pairs(source: Source) -> Iterator[Change]:
    common = [rule for rule in RESHAPED + MENDS if rule.name in COMMON and len(rule.wrong) > 1]
    for once, first in _by_rule(source, common):
        for twice, _ in _by_rule(Source(once), common):
            yield twice, lambda first=first: _and_then(first(), "a second slip")  # type: ignore[misc]


def _change(source: Source, *edits: Edit) -> Change:
    def verdict() -> Verdict:
        place, words = quoted(source.around(edits[0].node)), edits[0].message
        words = words if place in words else f"Look at {place}. {words}"
        found = _verdict(words, edits[0].rule.name)
        return _and_then(found, "the same slip elsewhere") if edits[1:] else found

    return source.edited(*edits), verdict


def _swaps(source: Source) -> Iterator[Change]:
    """Two names, or two means, each in the other's place on one line."""
    atoms = [v for v in source.values if re.fullmatch(r"[\w.]+(\(\w*\))?", source.of(v))]
    for p, q in combinations(atoms, 2):
        if p.lineno == q.lineno and (first := source.of(p)) != (second := source.of(q)):
            swapped = source.edited(Edit(p, second), Edit(q, first))
            words = f"`{first}` and `{second}` have changed places. Which belongs where?"
            yield _saying(swapped, words, "two swapped")


def _loops(source: Source) -> Iterator[Change]:
    lines = source.text.splitlines()
    for loop in (part for part in ast.walk(source.tree) if isinstance(part, ast.For)):
        last, end = loop.body[-1], loop.end_lineno or 0
        stores = [s for s in loop.body if isinstance(s, ast.Assign) and hasattr(s.targets[0], "id")]
        for start in reversed(range(len(stores))):
            totals = {source.of(s.targets[0]): s.value for s in stores[start:]}
            added = [
                Edit(value, f"locals().get({total!r}, 0) + ({source.of(value)})")
                for total, value in totals.items()
            ]
            yield _saying(source.edited(*added), *_overwritten(next(iter(totals))))
        if end < len(lines):
            after = lines[end].strip()
            words = f"`{after.replace('`', '')}` runs once, after the loop has ended."
            indented = [*lines[:end], " " * last.col_offset + after, *lines[end + 1 :]]
            words += " How far should it be indented?"
            yield _saying("\n".join(indented), words, "outside the loop")


def _overwritten(name: str) -> tuple[str, str]:
    words = f"Each pass of the loop overwrites `{name}`, so only the last point counts."
    return f"{words} How can it keep what the earlier passes found?", "overwritten in a loop"


def _last_pass_returned(code: ast.FunctionDef) -> Verdict | None:
    match code.body:
        case [
            *_,
            ast.For(body=[*_, ast.Assign([ast.Name(kept)], value)]),
            ast.Return(ast.Name(name)),
        ]:
            if kept == name and name not in names_in(value):
                return _verdict(*_overwritten(name))
    return None


def _lengths(source: Source, arguments: Sequence[str]) -> Iterator[Change]:
    """Each whole number, replaced by an argument's length."""
    for number in sorted(set(re.findall(r"(?<![\w.])([3-9]|\d\d+)(?![\w.])", source.text))):
        for argument, size in product(arguments[:2], ["len({})", "{}.shape[-1]"]):
            text = re.sub(rf"(?<![\w.]){number}(?![\w.])", size.format(argument), source.text)
            yield _saying(text, PROBLEMS["fixed_length"], "fixed length")


def _caret(code: ast.AST) -> Verdict | None:
    """On whole numbers, ^ gives a wrong result and no error."""
    used = any(isinstance(part, ast.BitXor) for part in ast.walk(code))
    return _verdict(PROBLEMS["caret"], "^ for a power") if used else None


def _verdict(words: str, slip: str) -> Verdict:
    return Verdict("incorrect", words, slip)


def _saying(text: str, words: str, slip: str) -> Change:
    return text, lambda: _verdict(words, slip)


def _and_then(verdict: Verdict, more: str) -> Verdict:
    return replace(verdict, message=f"{verdict.message} Then look for {more}.")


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


def _is_data(value: Any) -> bool:
    return isinstance(value, NUMBERS) or type(value).__module__.startswith("lsq_course.maths")


def _is_pure(name: str, names: dict[str, Any]) -> bool:
    """Numbers, and the functions that calculate with them: nothing that keeps a state."""
    value = names.get(name)
    return name in PURE or _is_data(value) or isinstance(value, FunctionType)
