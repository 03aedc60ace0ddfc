"""Whether a formula is in the form that a step asks for, and not only equal to it."""

from collections.abc import Callable, Iterator
from itertools import combinations

from lsq_course.tutor.formulas.samples import Samples, ratio
from lsq_course.tutor.formulas.tree import Formula, written


def unmet_form(formula: Formula, forms: str, samples: Samples) -> str:
    """The first of these forms that the formula is not in, or "". Each names one of PROBLEMS."""
    return next((form for form in forms.split() if not FORMS[form](formula, samples)), "")


def _is_expanded(formula: Formula, samples: Samples) -> bool:
    """No bracket is raised to a power, or multiplied by another or by a point's own value."""
    for part in formula.walk():
        if part.op == "^" and any(each.op == "+" for each, _ in _powers(part.parts[0])):
            return False
        above = [factor for factor, up in _powers(part) if up] if part.op == "*" else []
        brackets = sum(factor.op == "+" for factor in above)
        if brackets and brackets + sum(f.op == "name" and f.varies for f in above) > 1:
            return False
    return True


def _has_no_brackets(formula: Formula, samples: Samples) -> bool:
    """Nothing multiplies or squares a bracket of several terms, and no product is squared whole."""
    return not any(
        factor.op == "+" or (part.op == "^" and part.parts[0].bare.op in ("*", "-"))
        for part in formula.walk()
        if part.op in ("*", "^", "-")
        for factor, _ in _powers(part)
    )


def _has_split_sums(formula: Formula, samples: Samples) -> bool:
    """Each sum is of one term, made only of what changes from point to point. Σ1 is n."""
    terms = [part.parts[0].bare for part in formula.walk() if part.op == "Sum"]
    return _is_expanded(formula, samples) and all(
        term.text == "1"
        or all(factor.op != "+" and samples(factor).shape[1] > 1 for factor, _ in _powers(term))
        for term in terms
    )


def _is_simplified(formula: Formula, samples: Samples) -> bool:
    """No two terms are alike, nothing cancels, and no sum is of a constant."""
    for part in formula.walk():
        values = [samples(term) for term in _all_terms(part)] if part.op == "+" else []
        above, below = ({written(f) for f, up in _powers(part) if up == side} for side in (1, 0))
        if (
            any(ratio(first, second) for first, second in combinations(values, 2))
            or above & below
            or (part.op == "Sum" and not part.parts[0].varies)
        ):
            return False
    return True


def _all_terms(formula: Formula) -> Iterator[Formula]:
    for term in formula.terms:
        yield from _all_terms(term.unsigned) if term.unsigned.bare.op == "+" else [term]


def _powers(formula: Formula, above: bool = True) -> Iterator[tuple[Formula, bool]]:
    """What a term multiplies together, and whether each stands above the fraction's line."""
    if formula.op not in ("*", "/", "^", "-", "()"):
        yield formula, above
    elif formula.op == "^":
        yield from _powers(formula.parts[0], above != (formula.parts[1].bare.op == "-"))
    else:
        for position, part in enumerate(formula.parts):
            yield from _powers(part, above != (formula.op == "/" and position == 1))


FORMS: dict[str, Callable[[Formula, Samples], bool]] = {
    "expanded": _is_expanded,
    "no_brackets": _has_no_brackets,
    "sums_split": _has_split_sums,
    "simplified": _is_simplified,
}
