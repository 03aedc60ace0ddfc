"""When an exercise's cell stops with an error, one plain sentence follows the traceback."""

import re
import sys
from typing import Any

from lsq_course.tutor.cards import Note
from lsq_course.tutor.error_words import explain
from lsq_course.tutor.notation import NOTATION

CHECK = re.compile(r"(?:(\w+)\.)?(\w+)\.check\(")


def explain_errors() -> None:
    """Start doing so in this kernel, if there is one."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: Any) -> None:
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    error = result and (result.error_before_exec or result.error_in_exec)
    if isinstance(error, Exception) and CHECK.search(source := result.info.raw_cell):
        names = get_ipython().user_ns  # type: ignore[union-attr]
        if words := sentence(error, source, names):
            display(Note(f"**What to type.** {words}"))


def sentence(error: Exception, source: str, names: dict[str, Any]) -> str:
    """Advice for an error in this cell."""
    kind, options = _asked_for(source, names)
    unread = isinstance(error, NameError | SyntaxError)
    if kind == "choice" and unread:
        typed = getattr(error, "name", "") or ""
        example = typed if typed.lower() in map(str.lower, options) else options[0]
        return f'Put your choice in straight quotation marks, as in `"{example}"`.'
    if not kind and getattr(error, "name", "") in NOTATION.letters.keys() - {"x", "y"}:
        kind = "expression"  # homework's check does not say, and this is a symbol of algebra
    words = explain(error, names)
    if kind == "expression" and not re.search(r"quotation marks,|`\"|`\.\.\.`|cells above", words):
        return 'Put the formula in quotation marks, and type it as on paper: `"2m(x_i - b)^2"`.'
    return words


def _asked_for(source: str, names: dict[str, Any]) -> tuple[str, list[str]]:
    """The kind of answer that the cell's check takes, and its options."""
    holder, name = CHECK.findall(source)[-1]
    exercise = getattr(names.get(holder), name, None) if holder else names.get(name)
    task = getattr(exercise, "task", None)
    return getattr(task, "kind", ""), sorted(getattr(task, "explanations", []))
