"""The notebook cell that is calling a check."""

import ast
import contextlib
import linecache
import sys
from dataclasses import dataclass
from types import FrameType
from typing import Any

from lsq_course.tutor.functions import FIT_RESULTS

LONGEST = 500  # nodes of code, beyond which no slip is looked for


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
                        is_short = not any(map(is_long, body[: position + 1]))
                        return cls(body[:position], answer, frame.f_globals) if is_short else None
        return None

    def as_typed(self) -> str:
        """The expression that the answer was last set to."""
        for statement in reversed(self.statements):
            match statement:
                case ast.Assign([target], value) if ast.unparse(target) == ast.unparse(self.answer):
                    return ast.unparse(value)
        return ast.unparse(self.answer)


def is_long(code: ast.AST) -> bool:
    return len(list(ast.walk(code))) > LONGEST


def ready_made_in_cell() -> str:
    """A fit's own interval or standard error, if the running cell hands one over as it is."""
    typed = ast.parse(cell.as_typed()) if (cell := RunningCell.running()) else ast.Pass()
    read = (part.attr for part in ast.walk(typed) if isinstance(part, ast.Attribute))
    return next((f"a fit's {each}" for each in read if each.endswith(FIT_RESULTS)), "")
