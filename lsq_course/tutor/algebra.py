"""SymPy symbols, for a formula that is typed as Python and not as text."""

from typing import Any, NoReturn

import sympy

from lsq_course.tutor.reading import PROBLEMS


class Symbol(sympy.Symbol):  # type: ignore[misc]
    """A symbol that is typeset as the course writes it."""

    latex: str

    def __xor__(self, other: object) -> NoReturn:
        raise TypeError(PROBLEMS["caret"])

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        return self.latex if exp is None else f"{{{self.latex}}}^{{{exp}}}"


class Sum(sympy.Function):  # type: ignore[misc]
    """The sum of a formula over all n points."""

    nargs = 1

    def _sympystr(self, printer: Any) -> str:
        return f"Sum({printer._print(self.args[0])})"

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        term = self.args[0]
        inside = printer._print(term)
        if term.is_Add or term.could_extract_minus_sign():
            inside = rf"\left({inside}\right)"
        return rf"\left(\sum {inside}\right)" + ("" if exp is None else f"^{{{exp}}}")


def symbol(name: str, latex: str) -> Symbol:
    made = Symbol(name)
    made.latex = latex
    return made
