"""A digest of the code that a variable came from, worked out without running anything.

A notebook's check takes it over the cells as they were run, and the grader over the cells as they
were saved. Where the two agree, the recorded answer is what a fresh run would give.
Changing how a digest is made would hold every notebook that is already out.
"""

import ast
import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

MAGIC = re.compile(r"^([ \t]*)(?:%time[ \t]+|(%%?[a-z].*|![^=].*|\w+ *= *!.*)$)", re.MULTILINE)
BLANK = re.compile(r"""(\w+ = |def .*:\s+return )("?)\.\.\.\2""")
MUTATORS = {"append", "extend", "insert", "pop", "remove", "reverse", "sort", "fill", "update"}
COMPREHENSION = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Statement(NamedTuple):
    digest: str  # of its text; empty for a blank that is still to be filled in
    reads: frozenset[str]
    reads_later: frozenset[str]  # when the function that it defines is called
    writes: frozenset[str]


class Lineage:
    """What each variable came from, after some cells."""

    def __init__(self, cells: Iterable[str] = ()) -> None:
        self._origins: dict[str, tuple[str, frozenset[str]]] = {}
        self.cell_of: dict[str, str] = {}  # a digest of all the code in the cell that last set it
        for source in cells:
            self.add(source)

    def add(self, source: str, failed: bool = False) -> None:
        """Follow one more cell. If it failed, a variable may have its new value or its old."""
        cell = _digest(*(each.digest for each in statements(source)))
        for each in statements(source):
            self.cell_of |= dict.fromkeys(each.writes, cell)
            inputs = [self.of(name) for name in sorted(each.reads)]
            new = each.digest and _digest(each.digest, *inputs)
            for name in each.writes:
                old = self._origins.get(name, ("",))[0]
                unsure = failed and old not in ("", new)
                self._origins[name] = _digest(old, new) if unsure else new, each.reads_later

    def of(self, name: str) -> str:
        """The digest of a variable, with all that it calls on. Empty if nothing has set it."""
        found, waiting = {}, [name]
        while waiting:
            if (each := waiting.pop()) not in found and each in self._origins:
                found[each], later = self._origins[each]
                waiting += later
        return found.get(name, "") and _digest(*sorted(found.values()))


@lru_cache(maxsize=4096)
def statements(source: str) -> tuple[Statement, ...]:
    """A cell's top-level statements, less IPython's magics. None, if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            try:
                tree = ast.parse(source)
            except SyntaxError:
                source = MAGIC.sub(lambda m: m[1] + "pass" * bool(m[2]), source).lstrip()
                tree = ast.parse(source)
        lines = source.encode().splitlines()
        return tuple(_statement(node, lines) for node in tree.body)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ()


def _statement(node: ast.stmt, lines: list[bytes]) -> Statement:
    own = lines[node.lineno - 1 : node.end_lineno]
    own[-1] = own[-1][: node.end_col_offset]
    text = b"\n".join(own)[node.col_offset :].decode()
    names: dict[str, set[str]] = {"read": set(), "later": set(), "write": set()}
    for use, name in _uses(node):
        if use != "read" or name not in names["write"]:
            names[use].add(name)
    if not isinstance(getattr(node, "value", node), ast.FunctionDef | ast.ClassDef | ast.Lambda):
        names["read"] |= names["later"] - names["write"]  # a lambda that is called on the spot
        names["later"] = set()
    return Statement(
        "" if BLANK.fullmatch(text) else _digest(text), *map(frozenset, names.values())
    )


def _uses(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each use of a variable, in the order in which Python comes to it."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Name(id=name, ctx=context):
            yield "read" if isinstance(context, ast.Load) else "write", name
        case ast.arg(arg=name):
            yield "write", name
        case ast.alias(name=name, asname=nickname):
            yield "write", nickname or name.partition(".")[0]
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.Lambda():
            body = [each for each in children if not isinstance(each, ast.arguments)]
            signature = list(_uses(node.args)) if hasattr(node, "args") else []
            own = {name for use, name in signature if use == "write"}
            yield from (each for each in signature if each[0] != "write")
            yield from (("later", name) for name in _free(body) - own)
            yield from [("write", node.name)] if hasattr(node, "name") else []
            return
        case _ if isinstance(node, COMPREHENSION):
            outer = node.generators[0]
            yield from _uses(outer.iter)
            inner = [outer.target, *outer.ifs, *(each for each in children if each is not outer)]
            yield from (("read", name) for name in _free(inner))
            return
        case ast.Assign(value=first) | ast.For(iter=first) | ast.NamedExpr(value=first):
            children.sort(key=lambda child: child is not first)
        case ast.AugAssign(target=ast.Name(id=name)):
            yield "read", name
    for child in children:
        yield from _uses(child)
    if changed := _changed_in_place(node):
        yield "write", changed


def _free(nodes: list[ast.AST]) -> set[str]:
    """The names that a function or a comprehension takes from outside itself."""
    uses = [use for node in nodes for use in _uses(node)]
    return {name for _, name in uses} - {name for use, name in uses if use == "write"}


def _changed_in_place(node: ast.AST) -> str:
    """The `a` of `a[0] = 1`, `a.b = 1` or the statement `a.append(1)`."""
    match node:
        case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
            target: ast.AST = node
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method, keywords=keywords)) if (
            method.attr in MUTATORS or any(each.arg == "inplace" for each in keywords)
        ):
            target = method
        case _:
            return ""
    while isinstance(target, ast.Subscript | ast.Attribute):
        target = target.value
    return target.id if isinstance(target, ast.Name) and target.id != "np" else ""


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]
