"""Saying what changed between two formulas that should be equal, and are not."""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from lsq_course.tutor.formulas.samples import Samples, close, ratio
from lsq_course.tutor.formulas.slips import FALSE_RULES, REPAIRS, Slip, symbol_repairs
from lsq_course.tutor.formulas.tree import (
    Formula,
    added,
    constant,
    multiplied,
    name,
    negated,
    node,
    written,
)
from lsq_course.tutor.formulas.typeset import typeset
from lsq_course.tutor.judge import Verdict

MOST_TERMS = 64
MOST_REPAIRS = 400  # of one kind

Equation = tuple[Formula, Formula]


def false_rule(step: Equation, above: Sequence[Equation], free: Samples) -> Verdict | None:
    """A rule that does not exist, which leads from left to right or from an equation above."""
    left, right = step
    gap = free(left) - free(right)
    for rule in FALSE_RULES:
        for changed, piece in rule.anywhere(left):
            if free.same(changed, right) and not free.same(changed, left):
                return _verdict(rule, piece, free)
        for first, second in above:
            before = added([first, negated(node("()", second))])
            for changed, piece in rule.anywhere(before):
                if ratio(free(changed), gap) and not ratio(free(before), gap):
                    return _verdict(rule, piece, free)
    return None


def what_changed(
    step: Equation, above: Sequence[Equation], samples: Samples, secret: bool = False
) -> Verdict | None:
    """The one slip that makes this equation false. A `secret` left side is never quoted."""
    left, right = step
    if not secret and (lost := _lost_term(step, above, samples)):
        message = f"The term ${typeset(lost, samples.notation)}$ has been lost on the way."
        return Verdict("incorrect", f"{message} Where should it have gone?", "term lost")
    symbols = {symbol for side in (*step, *sum(above, ())) for symbol in side.names} | {"n"}
    suspects = [(right, left), (left, right)] if above else [(right, left)]
    for slip, (side, other) in product([*REPAIRS, *symbol_repairs(symbols)], suspects):
        whole = node("+", *side.terms)
        for changed, piece in islice(slip.in_one_place(whole), MOST_REPAIRS):
            if samples.same(changed, other):
                return _verdict(slip, piece, samples)
    if _lost_term(step, (), samples):
        message = "Every term that you have is right, and one more is missing. Which?"
        return Verdict("incorrect", message, "term lost")
    return None if above else _wrong_terms(step, samples)


def _verdict(slip: Slip, piece: Formula, samples: Samples) -> Verdict:
    message = slip.message.replace("{}", f"${typeset(piece, samples.notation)}$")
    return Verdict("incorrect", message, slip.name)


def _lost_term(step: Equation, above: Sequence[Equation], samples: Samples) -> Formula | None:
    """An earlier term that is all that the right side lacks, and of which it has no multiple."""
    left, right = step
    missing = samples(left) - samples(right)
    kept = [*right.terms, *multiplied_out(right), *(left.terms if above else ())]
    if any(ratio(samples(term), missing) for term in kept):
        return None
    for source in [*sum(above[:1], ()), left]:
        for term in [*source.terms, *multiplied_out(source)]:
            if close(samples(term), missing) or (above and ratio(samples(term), missing)):
                return term
    return None


def _wrong_terms(step: Equation, samples: Samples) -> Verdict | None:
    """With several slips, the terms that are right can still be told from those that are not."""
    left, right = step
    wanted = [*left.terms, *multiplied_out(left)]
    wrong = [term for term in right.terms if not any(samples.same(term, w) for w in wanted)]
    if len(wrong) == len(right.terms):
        return None
    if not wrong:
        message = "Each term that you have belongs there, and some are missing. Which?"
        return Verdict("incorrect", message, "terms lost")
    listed = " and ".join(f"${typeset(term, samples.notation)}$" for term in wrong[:3])
    return Verdict("incorrect", f"Some of your terms are right. Look again at {listed}.")


Monomial = tuple[float, list[Formula]]


@functools.lru_cache(maxsize=50)
def multiplied_out(formula: Formula) -> list[Formula]:
    """The formula's terms once brackets are opened, sums split and like terms collected."""
    sizes: dict[tuple[str, ...], float] = {}
    tidy: dict[tuple[str, ...], list[Formula]] = {}
    for size, factors in islice(_monomials(formula), MOST_TERMS):
        key = tuple(sorted(map(written, factors)))
        sizes[key], tidy[key] = sizes.get(key, 0) + size, _with_powers(factors)
    terms = []
    for key, size in sizes.items():
        term = multiplied([constant(f"{abs(size):g}")] * (abs(size) != 1) + tidy[key])
        terms += [negated(term) if size < 0 else term] if size else []
    return terms


def _with_powers(factors: list[Formula]) -> list[Formula]:
    ordered = sorted(factors, key=lambda f: (f.op == "Sum", f.varies, written(f)))
    by_text, counts = {written(f): f for f in ordered}, Counter(map(written, ordered))
    return [f if counts[t] == 1 else node("^", f, constant(counts[t])) for t, f in by_text.items()]


def _monomials(formula: Formula) -> Iterator[Monomial]:
    formula = formula.bare
    match formula.op, formula.parts:
        case "number", _:
            yield float(formula.text), []
        case "+", terms:
            for term in terms:
                yield from _monomials(term)
        case "-", [term]:
            yield from ((-size, factors) for size, factors in _monomials(term))
        case "^", [base, exponent] if exponent.bare.text == "2":
            yield from _products([list(islice(_monomials(base), MOST_TERMS))] * 2)
        case "*", parts:
            yield from _products([list(islice(_monomials(part), MOST_TERMS)) for part in parts])
        case "Sum", [term]:
            for size, factors in _monomials(term):
                inside = _with_powers([factor for factor in factors if factor.varies])
                total = node("Sum", multiplied(inside)) if inside else name("n")
                yield size, [*(factor for factor in factors if not factor.varies), total]
        case _:
            yield 1, [formula]


def _products(choices: list[list[Monomial]]) -> Iterator[Monomial]:
    for chosen in product(*choices):
        factors = [factor for _, each in chosen for factor in each]
        yield math.prod(size for size, _ in chosen), factors[:MOST_TERMS]
