"""The small changes to try on a reader's Python, the likeliest first, and what each would say."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations, product
from typing import Any

import numpy as np

from lsq_course.tutor.code.rules import BY_NAME, COMMON, MENDS, RESHAPED, Rule
from lsq_course.tutor.code.source import Edit, Source, names_in, quoted
from lsq_course.tutor.code.steps import Steps, in_words
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import PROBLEMS

NUMBERS = (int, float, np.number, np.ndarray, list, tuple)

Change = tuple[str, Callable[[], Verdict]]  # the changed code, and what to say if it is right


def to_a_function(code: ast.FunctionDef) -> Iterator[Change]:
    source, arguments = Source(ast.unparse(code)), [each.arg for each in code.args.args]
    yield from _loops(source)
    yield from _lengths(source, arguments)
    yield from _by_rule(source, RESHAPED + MENDS)
    yield from _swaps(source)
    own = [*_unused(code), *names_in(code, ast.Store), *arguments]
    yield from _by_rule(source, BY_NAME, list(dict.fromkeys(own)))
    yield from _pairs(source)


def to_a_cell(source: Source, names: dict[str, Any]) -> Iterator[Change]:
    yield from _commas(source)
    yield from _loops(source)
    yield from _by_rule(source, RESHAPED + MENDS)
    yield from _other_variables(source, names, 1)
    yield from _swaps(source)
    yield from _other_variables(source, names, 2)
    yield from _pairs(source)


def to_the_steps(source: Source, steps: Steps) -> Iterator[Change]:
    """Each piece of a cell, the smallest first, replaced by each of the right `_steps`."""
    last = source.tree.body[-1].lineno
    pieces = [p for p in source.values if p.lineno < last and source.of(p) not in source.made]
    for piece, name in product(sorted(pieces, key=lambda p: len(source.of(p))), steps.values):
        needed = in_words(name) + ", as the question gives it" * (name in steps.given)
        rule = Rule("", "", "wrong quantity", f"In place of {{A}} you need {needed}.")
        yield _change(source, Edit(piece, f"_steps[{name!r}]", rule, {"A": source.of(piece)}))


def plain_slip(code: ast.AST) -> Verdict | None:
    """A slip that shows with no need to run anything. On whole numbers, ^ gives no error."""
    match code:
        case ast.FunctionDef(body=[*_, ast.For(body=body), ast.Return(ast.Name(name))]):
            last = body[-1]
            if names_in(last, ast.Store) == [name] and isinstance(last, ast.Assign):
                return None if name in names_in(last.value) else _verdict(*_overwritten(name))
    used = any(isinstance(part, ast.BitXor) for part in ast.walk(code))
    return _verdict(PROBLEMS["caret"], "^ for a power") if used else None


def unused_argument(code: ast.FunctionDef) -> Verdict | None:
    words = "Your function never uses its argument `{}`. Where should that come in?"
    return next((_verdict(words.format(name), "argument unused") for name in _unused(code)), None)


def is_data(value: Any) -> bool:
    return isinstance(value, NUMBERS) or type(value).__module__.startswith("lsq_course.maths")


def _unused(code: ast.FunctionDef) -> list[str]:
    return [each.arg for each in code.args.args if each.arg not in names_in(code, ast.Load)]


def _commas(source: Source) -> Iterator[Change]:
    for found in re.finditer(r"[\[,(] ?[\d.]+( - )[\d.]+[,\])]", text := source.text):
        words = f"Python subtracts in `{found[0][1:-1].strip()}`. Is a comma missing?"
        split = f"{text[: found.start(1)]}, -{text[found.end(1) :]}"
        yield _saying(split, words, "comma left out")


def _other_variables(source: Source, names: dict[str, Any], count: int) -> Iterator[Change]:
    """Another of the notebook's variables, or a pair of its arrays, in place of those read."""
    data = [name for name in source.read if is_data(names.get(name))]
    arrays = [name for name in data if isinstance(names[name], np.ndarray)]
    handed = names_in(source.tree.body[-1])
    for used in combinations(data if count == 1 else arrays, count):
        kind = type(names[used[0]])
        alike = [n for n, v in names.items() if type(v) is kind and n[0] != "_" and n not in handed]
        listed = " and ".join(f"`{name}`" for name in used)
        words = (
            f"Your method is right, but it reads {listed}, left over from an earlier cell. Which "
            "name holds what this exercise is about?"
        )
        for others in permutations(sorted(alike, key=lambda n: n not in source.made), count):
            if len({np.shape(names[other]) for other in others}) == 1 and others != used:
                text = f"{', '.join(used)} = {', '.join(others)}\n{source.text}"
                if others == used[::-1]:
                    yield _saying(text, f"{listed} have changed places.", "two swapped")
                else:
                    yield _saying(text, words, "left-over variable")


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
            yield twice, partial(_first_of_two, first)


def _first_of_two(first: Callable[[], Verdict]) -> Verdict:
    return first().and_then("a second slip")


def _change(source: Source, *edits: Edit) -> Change:
    def verdict() -> Verdict:
        place, words = quoted(source.around(edits[0].node)), edits[0].message
        words = words if place in words else f"Look at {place}. {words}"
        found = _verdict(words, edits[0].rule.name)
        return found.and_then("the same slip elsewhere") if edits[1:] else found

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


def _lengths(source: Source, arguments: Sequence[str]) -> Iterator[Change]:
    """Each whole number, replaced by an argument's length."""
    for number in sorted(set(re.findall(r"(?<![\w.])([3-9]|\d\d+)(?![\w.])", source.text))):
        for argument, size in product(arguments[:2], ["len({})", "{}.shape[-1]"]):
            text = re.sub(rf"(?<![\w.]){number}(?![\w.])", size.format(argument), source.text)
            yield _saying(text, PROBLEMS["fixed_length"], "fixed length")


def _verdict(words: str, slip: str) -> Verdict:
    return Verdict("incorrect", words, slip)


def _saying(text: str, words: str, slip: str) -> Change:
    return text, lambda: _verdict(words, slip)
