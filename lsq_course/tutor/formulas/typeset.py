"""A formula as LaTeX, in the order and with the brackets that its author wrote."""

from lsq_course.tutor.formulas.tree import Formula, multiplied
from lsq_course.tutor.notation import Notation


def typeset(formula: Formula, notation: Notation) -> str:
    return _Typesetter(notation).latex(formula)


def typeset_terms(formula: Formula, notation: Notation) -> list[str]:
    """The formula's terms, each with its sign, so that a long line can wrap between them."""
    return _Typesetter(notation).terms(formula)


def wrappable(pieces: list[str]) -> str:
    """Markdown in which each piece is its own maths, so that a narrow page wraps between them."""
    spaced = [pieces[0], *("{}" + piece for piece in pieces[1:])]
    return "<wbr>".join(rf"$\displaystyle{{{piece}}}$" for piece in spaced)


def _bracket(latex: str) -> str:
    if any(tall in latex for tall in (r"\frac", r"\sum")):
        return rf"\left({latex}\right)"
    return rf"\bigl({latex}\bigr)" if "(" in latex else f"({latex})"


def _reaches_right(formula: Formula) -> bool:
    """Whether this ends in a sum or derivative sign, which would swallow what follows."""
    if formula.op in ("D", "d"):
        return formula.parts[0].bare.op != "name"
    return formula.op == "Sum" or (formula.op in ("*", "-") and _reaches_right(formula.parts[-1]))


class _Typesetter:
    def __init__(self, notation: Notation) -> None:
        self.notation = notation

    def terms(self, formula: Formula) -> list[str]:
        first, *others = formula.terms
        signed = [f"{'-' if t.op == '-' else '+'} {self.operand(t.unsigned)}" for t in others]
        return [self.operand(first), *signed]

    def latex(self, formula: Formula) -> str:
        formula = formula.bare
        match formula.op, formula.parts:
            case "number" | "label", _:
                return formula.text or r"\text{answer}"
            case "name", _:
                return self.notation.letters[formula.text].latex
            case "-", [operand]:
                return f"-{self.operand(operand)}"
            case "+", _:
                return " ".join(self.terms(formula))
            case "/", [top, bottom]:
                return rf"\frac{{{self.latex(top)}}}{{{self.latex(bottom)}}}"
            case "*", factors:
                return self.product(factors)
            case "^", [base, exponent]:
                return f"{self.base(base)}^{{{self.latex(exponent)}}}"
        return self.call(formula.op, formula.parts)

    def operand(self, formula: Formula) -> str:
        """One side of an operator, in its author's brackets. A fraction needs none."""
        bracketed = formula.op == "()" and formula.bare.op != "/"
        return _bracket(self.latex(formula)) if bracketed else self.latex(formula)

    def product(self, factors: tuple[Formula, ...]) -> str:
        latex = self.operand(factors[0])
        for position, factor in enumerate(factors[1:], start=1):
            if _reaches_right(multiplied(factors[:position])):
                latex = _bracket(latex)
            last = self.operand(factor)
            needs_dot = last[0] in ".0123456789" or (latex[-1].isdigit() and factor.bare.op == "/")
            last = _bracket(last) if factor.op == "-" else last
            latex = rf"{latex} \cdot {last}" if needs_dot else rf"{latex}\,{last}"
        return latex

    def base(self, formula: Formula) -> str:
        latex = self.latex(formula)
        if formula.op == "()" or latex.startswith((r"\sum", r"\frac")):
            return _bracket(latex)
        return _bracket(latex) if formula.op == "name" and "^" in latex else latex

    def call(self, function: str, arguments: tuple[Formula, ...]) -> str:
        first, *others = map(self.latex, arguments)
        inside = arguments[0].bare.op
        term = _bracket(first) if inside == "+" or first.startswith("-") else first
        match function:
            case "Sum":
                return rf"\sum {term}"
            case "mean":
                return rf"\overline{{{first.replace('_i', '')}}}"
            case "sqrt":
                return rf"\sqrt{{{first}}}"
            case "abs":
                return rf"\lvert {first} \rvert"
            case "norm":
                return rf"\lVert {first} \rVert"
            case "dot":
                return rf"\langle {first},\, {others[0]} \rangle"
        sign = r"\partial" if function == "D" else "d"
        if inside == "name":
            return rf"\frac{{{sign}\,{first}}}{{{sign} {others[0]}}}"
        whole = _bracket(first) if inside == "*" else term
        return rf"\frac{{{sign}}}{{{sign} {others[0]}}} {whole}"
