"""Python code as text, and the small edits that a rule can make to it."""

import ast
import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np

from lsq_course.tutor.code.rules import Rule

NUMPY = {name: getattr(np, name) for name in ["sum", "mean", "var", "std", "average", "inf"]}
NUMPY |= {name: getattr(np, name) for name in ["sqrt", "abs", "log", "median", "arange", "round"]}
MODULES = ("np", "math", "lsq")
KINDS: dict[str, list[type]] = {"J": [int], "K": [int, float], "N": [ast.Name, ast.Attribute]}
WILDCARD = re.compile(r"\b[ABCDEFJKMN]\b")


@dataclass(frozen=True)
class Edit:
    """`text` in place of a node. `parts` holds the code that each wildcard stood for."""

    node: ast.expr
    text: str
    rule: Rule = Rule("", "", "", "")
    parts: dict[str, str] = field(default_factory=dict)

    @property
    def message(self) -> str:
        return self.rule.message.format_map({k: quoted(part) for k, part in self.parts.items()})


class Source:
    """Code with one statement to a line. In its tree, each operation is spelled in one way."""

    def __init__(self, text: str) -> None:
        self.text, self.tree = text, _Respelled().visit(ast.parse(text))
        self._bytes = text.encode()
        self._starts = [0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]
        self.values = list(_values(self.tree))
        inert = {part for holder in ast.walk(self.tree) for part in _not_calculated_with(holder)}
        self._operands = [value for value in self.values if value not in inert]

    @functools.cached_property
    def made(self) -> list[str]:
        return names_in(self.tree, ast.Store)

    @functools.cached_property
    def read(self) -> list[str]:
        """The names that it takes from outside."""
        return [name for name in names_in(self.tree, ast.Load) if name not in self.made]

    def of(self, node: Any) -> str:
        return self._bytes[slice(*self._span(node))].decode()

    def around(self, node: ast.AST) -> str:
        """Enough code to find a node by: itself if it stands once, or else what holds it."""
        start, end = self._span(node)
        spans = (span for span in map(self._span, self.values) if span[0] <= start < end <= span[1])
        pieces = [self._bytes[slice(*span)].decode() for span in spans]
        findable = (p for p in pieces if re.search(r"[ (\[]", p) and self.text.count(p) == 1)
        return next(findable, pieces[-1])

    def edited(self, *edits: Edit) -> str:
        """The text after these edits. One inside another is left out."""
        text, limit = self._bytes, len(self._bytes)
        for edit in sorted(edits, key=lambda each: -self._span(each.node)[1]):
            start, end = self._span(edit.node)
            if end <= limit:
                text, limit = text[:start] + f"({edit.text})".encode() + text[end:], start
        return text.decode()

    def edits(self, found: str, made: str, rule: Rule, names: Sequence[str] = ()) -> Iterator[Edit]:
        """Turn each piece of the form `found` into the form `made`. M is each of `names`."""
        pattern, template = _pattern(found), _template(made)
        is_wrapped = found in ("A", "E", "N") and made not in ("M", "N.T", "~N")
        for node in self._operands if is_wrapped else self.values:
            bound: dict[str, ast.AST] = {}
            if type(pattern) in (ast.Name, type(node)) and _matches(pattern, node, bound):
                parts = {letter: self.of(part) for letter, part in bound.items()}
                for other in names if "{M}" in template else [""]:
                    if other != parts.get("N"):
                        filled = parts | {"M": other} if other else parts
                        yield Edit(node, template.format_map(filled), rule, filled)

    def _span(self, node: Any) -> tuple[int, int]:
        start = self._starts[node.lineno - 1] + node.col_offset
        return start, self._starts[node.end_lineno - 1] + node.end_col_offset


def quoted(code: str) -> str:
    """Edited code in Markdown, as a person would write it."""
    return "`" + ast.unparse(ast.parse(code)).replace("_np.", "").replace("`", "'") + "`"


@functools.lru_cache(maxsize=5000)
def compiled(text: str) -> Any:
    return compile(text, "<edited>", "exec")


def names_in(code: ast.AST, context: type = ast.expr_context) -> list[str]:
    parts = (part for part in ast.walk(code) if isinstance(part, ast.Name))
    return list(dict.fromkeys(part.id for part in parts if isinstance(part.ctx, context)))


class _Respelled(ast.NodeTransformer):
    """`np.sum(a)` and `a.sum()` become `sum(a)`, and so on. Each node keeps its place."""

    def visit(self, node: ast.AST) -> Any:
        new: Any = self.generic_visit(node)
        match node:
            case ast.Call(ast.Attribute(ast.Name("np"), "dot"), [p, q]):
                new = ast.BinOp(p, ast.MatMult(), q)
            case ast.Call(ast.Attribute(ast.Name("np"), "square"), [inside]):
                new = ast.BinOp(inside, ast.Pow(), ast.copy_location(ast.Constant(2), node))
            case ast.Call(ast.Attribute(ast.Name("np" | "math"), called), [inside], []) | ast.Call(
                ast.Attribute(inside, called), [], []
            ) if called in NUMPY:
                new = _call(called, inside)
            case ast.BinOp(inside, ast.Pow(), ast.Constant(0.5)):
                new = _call("sqrt", inside)
        return ast.copy_location(new, node)


def _call(called: str, inside: ast.expr) -> ast.Call:
    return ast.Call(ast.copy_location(ast.Name(called, ast.Load()), inside), [inside], [])


def _values(node: ast.AST) -> Iterator[ast.expr]:
    """The expressions that stand for numbers, innermost first: no function, module or exponent."""
    match node:
        case ast.Call(called, arguments, keywords):
            inside: Iterable[ast.AST] = [*ast.iter_child_nodes(called), *arguments, *keywords]
        case ast.BinOp(base, ast.Pow()):
            inside = [base]
        case ast.Name(name) if name in MODULES:
            return
        case ast.List([ast.Constant(), ast.Constant(), ast.Constant(), ast.Constant(), *_]):  # data
            return
        case _:
            inside = ast.iter_child_nodes(node)
    for part in inside:
        yield from _values(part)
    is_value = not isinstance(node, ast.Slice | ast.Starred | ast.Tuple | ast.List)
    if is_value and isinstance(node, ast.expr) and type(vars(node).get("ctx")) is not ast.Store:
        yield node


def _not_calculated_with(holder: ast.AST) -> Iterable[ast.AST]:
    """What it indexes, counts or loops over."""
    match holder:
        case ast.Call(ast.Name("len" | "range" | "zip" | "enumerate")):
            return holder.args
        case ast.For(iter=looped) | ast.comprehension(iter=looped):
            return [looped]
        case ast.Subscript() | ast.Attribute() | ast.Compare():
            return [part for part in ast.iter_child_nodes(holder) if isinstance(part, ast.Name)]
    return []


@functools.cache
def _pattern(form: str) -> ast.expr:
    return ast.parse(form, mode="eval").body


@functools.cache
def _template(form: str) -> str:
    """A form as text to fill in. NumPy is `_np`, which no reader's name hides."""
    return WILDCARD.sub(r"({\g<0>})", re.sub(rf"\b({'|'.join(NUMPY)})\b", r"_np.\1", form))


def _matches(pattern: Any, code: Any, bound: dict[str, ast.AST]) -> bool:
    if isinstance(pattern, ast.Name) and len(letter := pattern.id) == 1:
        kind = type(code.value if isinstance(code, ast.Constant) else code)
        fits = kind not in KINDS["K"] if letter == "E" else kind in KINDS.get(letter, [kind])
        earlier = bound.setdefault(letter, code)
        return fits and (earlier is code or ast.dump(earlier) == ast.dump(code))
    if type(pattern) is not type(code):
        return False
    if isinstance(pattern, list):
        pairs = zip(pattern, code, strict=False)
        return len(pattern) == len(code) and all(_matches(p, c, bound) for p, c in pairs)
    if isinstance(pattern, ast.AST):
        fields = (name for name in pattern._fields if name != "ctx")
        return all(_matches(getattr(pattern, f), getattr(code, f, None), bound) for f in fields)
    return bool(pattern == code)
