"""The grammar of a formula, for pyparsing. Nothing that is read here is ever run as code."""

import functools
from itertools import accumulate
from typing import Any

import pyparsing as pp

from lsq_course.tutor.formulas.tree import Formula, added, constant, multiplied, name, node, written
from lsq_course.tutor.reading import Unreadable

ARITY = {"Sum": 1, "mean": 1, "sqrt": 1, "abs": 1, "norm": 1, "dot": 2, "D": 2, "d": 2}
LONGEST = 1000  # characters
DEEPEST = 12  # brackets inside brackets
MOST_LEVELS = 40  # of the tree


class Ambiguous(Unreadable):
    """A formula has two readings. It asks which was meant."""

    def __init__(self, *choices: str, difference: str = "") -> None:
        both = "  or  ".join(choices).replace("**", "^").replace("*", " ")
        super().__init__("ambiguous", f"Do you mean  {both}  ?\n{difference}".strip())


@functools.lru_cache(maxsize=2000)
def parse(text: str) -> Formula:
    """A formula whose names are spelled as the notation spells them, and stand apart."""
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in text))
    if len(text) > LONGEST or max(depths, default=0) > DEEPEST:
        raise Unreadable("too_long")
    if depths and (depths[-1] or min(depths) < 0):
        raise Unreadable("brackets", f"It has {text.count('(')} of ( and {text.count(')')} of ).")
    try:
        formula: Formula = _grammar().parse_string(text, parse_all=True)[0]
    except pp.ParseException as error:
        rest = " ".join(text[error.loc :].split())
        raise Unreadable("syntax", f"Reading stopped at: {rest}" if rest else "") from None
    except RecursionError:
        raise Unreadable("too_long") from None
    level = [formula]
    for _ in range(MOST_LEVELS):
        level = [part for each in level for part in each.parts]
    if level:
        raise Unreadable("too_long")
    return formula


@functools.cache
def _grammar() -> pp.ParserElement:
    formula, factor = pp.Forward(), pp.Forward()
    opening, closing = pp.Suppress("("), pp.Suppress(")")
    sign = pp.Char("+-")

    number = pp.Regex(r"\d+\.\d*(e[-+]?\d+)?|\.?\d+").set_parse_action(lambda t: constant(t[0]))
    function = pp.Regex(rf"({'|'.join(ARITY)})(?=\()")
    call = (function + opening + pp.DelimitedList(formula) + closing).set_parse_action(_call)
    symbol = pp.Regex(r"[^\W\dΣ][^\WΣ]*").set_parse_action(lambda t: name(t[0]))
    bracket = (opening + formula + closing).set_parse_action(lambda t: node("()", t[0]))
    fraction = (pp.Suppress("⁄") + bracket + bracket).set_parse_action(
        lambda t: node("()", node("/", *t))
    )
    signed = (sign + factor).set_parse_action(_signed)
    power = (call | symbol | number | bracket | fraction) + pp.Opt(
        pp.Regex(r"\*\*|\^") + (factor | signed)
    )
    # On paper, Σ and ∂/∂m reach over the product that follows them, as far as the next Σ.
    reach = (factor | signed) + pp.ZeroOrMore(~pp.Regex(r"\*? *(Σ|Sum)") + pp.Opt("*") + factor)
    total = (pp.Suppress("Σ") + reach).set_parse_action(_total)
    slope = pp.Suppress("∂") + symbol + pp.OneOrMore(factor)
    slope.set_parse_action(lambda t: node("D", _product(t[1:]), t[0]))
    factor <<= power.set_parse_action(_power) | total | slope
    term = (factor | signed) + pp.ZeroOrMore((pp.Char("*/") + (factor | signed)) | factor)
    term.set_parse_action(lambda t: _product(t))
    first = (pp.Opt(sign) + term).set_parse_action(_signed)
    formula <<= first + pp.ZeroOrMore((sign + term).set_parse_action(_signed))
    return formula.set_parse_action(lambda t: added(list(t)))


def _signed(tokens: Any) -> Formula:
    return node("-", tokens[1]) if tokens[0] == "-" else tokens[-1]


def _call(tokens: Any) -> Formula:
    op, *parts = tokens
    if len(parts) != ARITY[op] or (op in "Dd" and parts[1].bare.op != "name"):
        raise Unreadable("syntax", f"Look at what is inside {op}( ).")
    return node(op, *parts)


def _power(tokens: Any) -> Any:
    if len(tokens) == 1:
        return tokens[0]
    base, sign, exponent = tokens
    if base.op == "Sum" and sign == "^":
        inside, raised = written(base.parts[0]), written(exponent)
        difference = "A power inside the sum reaches each term, and one outside it only the total."
        choices = f"sum(({inside})^{raised})", f"(sum({inside}))^{raised}"
        raise Ambiguous(*choices, difference=difference)
    return node("^", base, exponent)


def _total(tokens: Any) -> Formula:
    """A constant after the last factor that varies is no part of the sum."""
    factors = [token for token in tokens if token != "*"]
    end = max((i + 1 for i, factor in enumerate(factors) if factor.varies), default=len(factors))
    return multiplied([node("Sum", multiplied(factors[:end])), *factors[end:]])


def _product(tokens: Any) -> Formula:
    """Factors from left to right, with or without a sign between them."""
    factors, sign, divided = [tokens[0]], "", False
    for token in tokens[1:]:
        if isinstance(token, str):
            sign = token
            continue
        if not sign and token.op == factors[-1].op == "number":
            raise Unreadable("syntax", "Two numbers stand side by side.")
        if not sign and divided and token.factors[0].op != "Sum":
            top, bottom, last = map(written, (*factors[-1].parts, token))
            raise Ambiguous(f"({top}/{bottom}) {last}", f"{top}/({bottom} {last})")
        divided = sign == "/"
        if divided and token.op == "*":  # a sum, and the constant after it
            token = node("()", token)
        factors = [node("/", multiplied(factors), token)] if divided else [*factors, token]
        sign = ""
    return multiplied([part for f in factors for part in (f.parts if f.op == "*" else [f])])
