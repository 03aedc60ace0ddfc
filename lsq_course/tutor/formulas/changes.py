"""Saying what changed between two formulas that should be equal, and are not."""

import functools
import math
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import islice, product

import numpy as np

from lsq_course.tutor.formulas.repairs import FALSE_RULES, Slip, repairs_with
from lsq_course.tutor.formulas.samples import Samples, close, ratio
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
from lsq_course.tutor.reading import Numbers

MOST_TERMS = 32
MOST_WRONG_TERMS = 3
OFTEN_TWICE = ("power too many", "term too many", "sign flipped")
MOST_CHANGES = 300  # of one kind

Equation = tuple[Formula, Formula]
Unmatched = tuple[list[Formula], list[Formula]]  # the old terms that are lost, and the new ones


def false_rule(step: Equation, above: Sequence[Equation], free: Samples) -> Verdict | None:
    """A rule that does not exist, which leads from left to right or from an equation above."""
    left, right = step
    gap = free(left) - free(right)
    sources = [
        pair for p, q in above if not ratio(free(p) - free(q), gap) for pair in [(p, q), (q, p)]
    ]
    is_rewritten = not above or len(left.terms) == 1  # or else terms may cancel by chance
    for rule in FALSE_RULES:
        for changed, piece in islice(rule.anywhere(left), MOST_CHANGES) if is_rewritten else ():
            if free.same(changed, right) and not free.same(changed, left):
                return _verdict(rule, piece, free)
        for side, other in sources:
            for changed, piece in islice(rule.anywhere(side), MOST_CHANGES):
                is_gone = written(piece) not in written(left) + written(right)
                if is_gone and ratio(free(changed) - free(other), gap):
                    return _verdict(rule, piece, free)
    return None


def changed_formula(
    before: Formula,
    after: Formula,
    samples: Samples,
    symbols: Set[str] = frozenset(),
    secret: bool = False,
) -> Verdict | None:
    """The slip between two formulas that should be equal. A `secret` one is never quoted."""
    lost, new = _unmatched(_opened(before), _opened(after), samples, [np.ones(1)])
    if len(lost) == 1 and not new and not secret:
        return _lost(lost[0], samples)
    symbols = before.names | after.names | symbols
    if repair := _repair([(after, before)], symbols, samples):
        return repair
    if lost and not new:
        count = "one more is" if len(lost) == 1 else "some more are"
        clue = [name(max(lost[0].names, key=lambda n: (n not in after.names, n), default="n"))]
        message = (
            f"Every term that you have is right, and {count} missing. Follow "
            f"{_quoted(clue, samples)} through your working: where was it dropped?"
        )
        return Verdict("incorrect", message, "term lost")
    as_written = _unmatched(_summands(before), _summands(after), samples, [np.ones(1)])
    halves = _halves(before, after, samples)
    for pair in [halves, as_written, (lost, new)]:
        if repair := _first_of_several(*pair, symbols, samples):
            return repair
    if len(wrong := halves[1]) == 1:
        half, other = ("top", "bottom") if wrong[0] is after.bare.parts[0] else ("bottom", "top")
        message = f"Your {other} is right. Look again at the {half}, {_quoted(wrong, samples)}."
        return Verdict("incorrect", message, f"wrong {half}")
    if repair := _twice(after, before, samples):
        return repair
    wanted = [*before.terms, *multiplied_out(before)]
    wrong = [term for term in after.terms if not any(samples.same(term, w) for w in wanted)]
    if 0 < len(wrong) < len(after.terms) and secret:
        return Verdict(
            "incorrect", f"The other terms are right. Look again at {_quoted(wrong, samples)}."
        )
    return None if secret else _turned(lost, new, _opened(after), samples)


def _first_of_several(
    lost: list[Formula], new: list[Formula], symbols: Set[str], samples: Samples
) -> Verdict | None:
    """Where a few terms have each changed, the slip in one of them."""
    few = 1 < len(lost) <= MOST_WRONG_TERMS and len(new) <= len(lost)
    repair = _repair(list(product(new, lost)), symbols, samples) if few else None
    return repair and repair.and_then("a second slip")


def _twice(side: Formula, other: Formula, samples: Samples) -> Verdict | None:
    """The same slip, in two places."""
    for slip in (each for each in repairs_with([]) if each.name in OFTEN_TWICE):
        for once, piece in islice(slip.in_one_place(node("+", *side.terms)), MOST_TERMS):
            if any(samples.same(twice, other) for twice, _ in slip.in_one_place(once)):
                return _verdict(slip, piece, samples).and_then("the same slip again")
    return None


def _halves(before: Formula, after: Formula, samples: Samples) -> Unmatched:
    """Of two fractions' tops and bottoms, the old and the new that differ."""
    both = before.bare.op == after.bare.op == "/"
    pairs = zip(before.bare.parts, after.bare.parts, strict=True) if both else []
    changed = [pair for pair in pairs if not samples.same(*pair)]
    return [old for old, _ in changed], [new for _, new in changed]


def _summands(formula: Formula) -> list[Formula]:
    """Its terms as written, or those of the one sum that it is."""
    if formula.bare.op == "Sum":
        return [node("Sum", term) for term in formula.bare.parts[0].terms]
    return list(formula.terms)


def changed_equation(
    step: Equation, above: Sequence[Equation], given: Samples, free: Samples, symbols: Set[str]
) -> Verdict | None:
    """The slip that makes an equation false. Both sides may have been scaled on the way."""
    left, right = step
    terms = [*_opened(left), *map(negated, _opened(right))]
    comparisons = []
    for first, second in above:
        old = [*_opened(first), *map(negated, _opened(second))]
        scales = [free(p) / free(q) for p, q in product(old[:6], terms[:6])]
        comparisons.append(_unmatched(old, terms, free, scales))

    def distance(pair: Unmatched) -> tuple[int, int]:
        return len(pair[0] + pair[1]), len(written(added(pair[1])))

    lost, new = min(comparisons, key=distance, default=([], terms))
    if len(lost) == 1 and not new and len(terms) > 1:
        return _lost(lost[0].unsigned, given)
    symbols = symbols | {symbol for side in (*step, *sum(above, ())) for symbol in side.names}
    repair = _repair([(right, left), (left, right)], symbols, given, free if above else None)
    if repair or len(terms) - len(new) < 2:  # any one term matches another, at some scale
        return repair
    for letter in map(name, sorted(symbols) if len(lost) == 1 < len(new) else []):
        if given.same(lost[0], node("*", letter, added(new))):
            term, factor = _quoted([lost[0].unsigned], given), _quoted([letter], given)
            message = f"When you put something in for part of {term}, its factor {factor} was lost."
            return Verdict("incorrect", message, "factor lost")
    return _turned([t.unsigned for t in lost], [t.unsigned for t in new], terms, given)


def _repair(
    suspects: list[Equation], symbols: Set[str], samples: Samples, free: Samples | None = None
) -> Verdict | None:
    """The first change to a suspect side that makes it equal to the other. An equation that
    would hold on `free` samples too has been emptied, and not repaired."""
    for slip, (side, other) in product(repairs_with(symbols | {"n"}), suspects):
        for changed, piece in islice(slip.in_one_place(node("+", *side.terms)), MOST_CHANGES):
            if samples.same(changed, other) and not (free and free.same(changed, other)):
                return _verdict(slip, piece, samples)
    return None


def _opened(formula: Formula) -> list[Formula]:
    """Its terms as written, unless there is a bracket to open."""
    closed = any(part.op == "+" for term in formula.terms for part in term.walk())
    terms = multiplied_out(formula) if closed else formula.terms
    return [term for term in terms if term.text != "0"]


def _unmatched(
    old: list[Formula], new: list[Formula], samples: Samples, scales: list[Numbers]
) -> Unmatched:
    """The old terms that have no twin among the new, and the reverse, at the best scale."""

    def at(scale: Numbers) -> Unmatched:
        lost, extra = list(old), []
        for term in new[:MOST_TERMS]:
            twin = next((t for t in lost if close(samples(t), scale * samples(term))), None)
            lost.remove(twin) if twin else extra.append(term)
        return lost, extra

    return min(map(at, scales), key=lambda pair: len(pair[1]), default=(old, new))


def _lost(term: Formula, samples: Samples) -> Verdict:
    message = f"The term {_quoted([term], samples)} has been lost. Where should it have gone?"
    return Verdict("incorrect", message, "term lost")


def _turned(
    lost: list[Formula], new: list[Formula], terms: list[Formula], samples: Samples
) -> Verdict | None:
    if not 0 < len(lost) <= len(new) < min(len(terms), 3):
        return None
    message = (
        f"The other terms carry over, but {_quoted(lost, samples)} turned into "
        f"{_quoted(new, samples)}. How did you get that?"
    )
    return Verdict("incorrect", message, "term changed")


def _quoted(terms: Sequence[Formula], samples: Samples) -> str:
    return " and ".join(f"${typeset(term, samples.notation)}$" for term in terms[:3])


def _verdict(slip: Slip, piece: Formula, samples: Samples) -> Verdict:
    return Verdict("incorrect", slip.message.replace("{}", _quoted([piece], samples)), slip.name)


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
    ordered = sorted(factors, key=lambda f: (f.op == "Sum", f.varies, f.text != "n", written(f)))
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
