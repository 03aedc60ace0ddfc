"""An answer to a formula exercise, as text or made of SymPy symbols, reduced to a Reading."""

import functools
from collections.abc import Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from lsq_course.tutor.formulas.forms import unmet_form
from lsq_course.tutor.formulas.grammar import parse
from lsq_course.tutor.formulas.samples import Samples
from lsq_course.tutor.formulas.spelling import Vocabulary, as_taught
from lsq_course.tutor.formulas.splitting import split_lines
from lsq_course.tutor.formulas.tree import Formula, name
from lsq_course.tutor.formulas.typeset import typeset
from lsq_course.tutor.notation import NOTATION, Letter
from lsq_course.tutor.reading import Reading, Unreadable

MOST_NODES = 500


def as_text(answer: Any) -> str:
    if isinstance(answer, str):
        return answer
    if isinstance(answer, np.ndarray):
        raise Unreadable("array_in_formula")
    if hasattr(answer, "as_ordered_terms"):
        import sympy

        if next(islice(sympy.preorder_traversal(answer), MOST_NODES, None), None) is not None:
            raise Unreadable("too_long")
        return str(answer).replace("Abs(", "abs(")
    if isinstance(answer, bool) or not isinstance(answer, Real):
        raise Unreadable("not_expression", f"Its type is {type(answer).__name__}.")
    return np.format_float_positional(float(answer), trim="-")


def vocabulary_of(allowed: Sequence[str], latex: Mapping[str, str]) -> Vocabulary:
    """The course's symbols, and those of a question's own that it allows."""
    own = [symbol for symbol in allowed if symbol != "Sum"]
    return _vocabulary(tuple(allowed), tuple((symbol, latex.get(symbol, "")) for symbol in own))


@functools.lru_cache(maxsize=100)
def _vocabulary(allowed: tuple[str, ...], latex: tuple[tuple[str, str], ...]) -> Vocabulary:
    letters = {
        symbol: Letter(given or rf"\mathrm{{{symbol.replace('_', ' ')}}}")
        for symbol, given in latex
        if given or symbol not in NOTATION.letters
    }
    return Vocabulary(NOTATION.extended(**letters), allowed)


def last_formula(answer: Any, vocabulary: Vocabulary) -> Formula:
    """What the answer comes to: the last side of its last line."""
    if not isinstance(answer, str):  # SymPy spells each name exactly
        formula = parse(as_text(answer))
        if unknown := formula.names - set(vocabulary.notation.letters):
            raise Unreadable("symbols", f"Used: {', '.join(sorted(unknown))}")
        return formula
    return vocabulary.line(split_lines(answer, vocabulary)[-1]).sides[-1]


def read_formula(
    formula: Formula, vocabulary: Vocabulary, trials: Sequence[Mapping[str, Any]], forms: str
) -> Reading:
    """The formula's value in each trial, if it keeps to the allowed symbols."""
    latex, allowed = typeset(formula, vocabulary.notation), vocabulary.allowed
    formula = vocabulary.named(formula)
    if "Sum" not in allowed:
        formula = formula.mapped(lambda p: name("n") if _counts_points(p) else p)
    used = formula.names | {part.op for part in formula.walk() if part.op in BEYOND_ARITHMETIC}
    if extra := sorted(used - set(allowed)):
        detail = f"Used: {', '.join(as_taught(extra))}\nAllowed: {', '.join(as_taught(allowed))}"
        return Reading([], "symbols", detail, latex=latex)
    samples = Samples.from_trials(trials)
    values = samples.by_trial(samples(formula))
    return Reading(values, unmet_form(formula, forms, samples), latex=latex)


BEYOND_ARITHMETIC = ("Sum", "mean", "dot", "norm", "D")


def _counts_points(formula: Formula) -> bool:
    return formula.op == "Sum" and formula.parts[0].bare.text == "1"
