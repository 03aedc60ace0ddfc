"""Slips in algebra, as small changes to a formula. Trying each in turn finds the one that was made.

A false rule turns a right line into a wrong one. A repair turns a wrong line into a right one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from lsq_course.tutor.formulas.tree import (
    Formula,
    added,
    constant,
    multiplied,
    name,
    negated,
    node,
    squared,
)

Changes = Iterator[tuple[Formula, Formula]]  # what a node becomes, and the piece to point at


@dataclass(frozen=True)
class Slip:
    """`message` has {} where the piece of the formula goes."""

    name: str
    message: str
    changes: Callable[[Formula], Changes]

    def in_one_place(self, formula: Formula) -> Changes:
        yield from self.changes(formula)
        for position, part in enumerate(formula.parts if formula.op != "D" else ()):
            for changed, piece in self.in_one_place(part):
                yield formula.with_part(position, changed), piece

    def anywhere(self, formula: Formula) -> Changes:
        """In each place by itself, and then in all of them."""
        pieces = []
        for changed, piece in self.in_one_place(formula):
            pieces.append(piece)
            yield changed, piece
        if len(pieces) > 1:
            yield formula.mapped(lambda p: next(self.changes(p), (p, p))[0]), pieces[0]


SQUARED_EACH = "squared term by term"
FALSE_RULES: list[Slip] = []
REPAIRS: list[Slip] = []
Rule = Callable[[Formula], Changes]


def _listed(slips: list[Slip], called: str, message: str) -> Callable[[Rule], Rule]:
    def enter(changes: Rule) -> Rule:
        slips.append(Slip(called, message, changes))
        return changes

    return enter


def _is_square(formula: Formula) -> bool:
    return formula.op == "^" and formula.parts[1].bare.text == "2"


def _signed_like(term: Formula, size: Formula) -> Formula:
    return negated(size) if term.op == "-" else size


def _bracket(terms: Sequence[Formula]) -> Formula:
    return node("()", added(terms))


@_listed(
    FALSE_RULES,
    SQUARED_EACH,
    "You squared {} term by term, and there is no such rule: $(2 + 3)^2$ is 25, while "
    "$2^2 + 3^2$ is 13. Where are the cross terms?",
)
def _square_each(formula: Formula) -> Changes:
    if _is_square(formula) and len(terms := formula.parts[0].terms) > 1:
        squares = [squared(node("()", term.unsigned)) for term in terms]
        yield _bracket(squares), formula.parts[0]
        yield _bracket(list(map(_signed_like, terms, squares))), formula.parts[0]


@_listed(
    FALSE_RULES,
    "sum of products split",
    "You split {} into a product, and there is no such rule: that pairs each point with every "
    "other point too. A sum splits at a plus sign. Does it at a times?",
)
def _split_product(formula: Formula) -> Changes:
    if formula.op in ("Sum", "mean"):
        factors = formula.parts[0].factors
        if sum(factor.varies for factor in factors) > 1:
            yield multiplied([node(formula.op, f) if f.varies else f for f in factors]), formula


@_listed(
    FALSE_RULES,
    "summed before squaring",
    "In {} each term is squared and then added. You added first, and $(1 + 2)^2$ is not "
    "$1^2 + 2^2$.",
)
def _square_outside(formula: Formula) -> Changes:
    if formula.op in ("Sum", "mean") and _is_square(square := formula.parts[0].bare):
        yield squared(node(formula.op, square.parts[0])), formula


@_listed(
    FALSE_RULES,
    "constant added once",
    "{} is the same for every point, and the sum adds it once for each. How many times is that?",
)
def _count_once(formula: Formula) -> Changes:
    if formula.op == "Sum":
        terms = formula.parts[0].terms
        if steady := [term for term in terms if not term.varies]:
            yield _bracket([node("Sum", t) if t.varies else t for t in terms]), steady[0].unsigned


@_listed(
    FALSE_RULES,
    "taken outside the sum",
    "{} changes from point to point, so it cannot move outside the sum. Which factors can?",
)
def _pull_out(formula: Formula) -> Changes:
    factors = formula.parts[0].factors if formula.op == "Sum" else ()
    for position, factor in enumerate(factors):
        if factor.varies:
            rest = multiplied(factors[:position] + factors[position + 1 :])
            yield node("*", factor, node("Sum", rest)), factor


@_listed(
    FALSE_RULES,
    "minus sign not carried through",
    "The minus sign in {} reaches every term in the bracket, and yours reached only the first.",
)
def _negate_first(formula: Formula) -> Changes:
    if formula.op == "-":
        *outside, last = formula.parts[0].factors
        if last.op == "()" and len(last.terms) > 1:
            first, *others = last.terms
            yield multiplied([*outside, _bracket([negated(first), *others])]), formula


@_listed(
    FALSE_RULES,
    "bracket half multiplied",
    "In {}, what is outside the bracket multiplies every term inside it. Yours missed one.",
)
def _multiply_one(formula: Formula) -> Changes:
    for position, factor in enumerate(formula.parts if formula.op == "*" else ()):
        terms = factor.terms
        for k in (0, len(terms) - 1) if len(terms) > 1 else ():
            reached = formula.with_part(position, terms[k])
            yield _bracket([reached, *terms[:k], *terms[k + 1 :]]), formula


@_listed(
    FALSE_RULES,
    "one factor not squared",
    "The square in {} reaches every factor, above and below, and yours missed one.",
)
def _square_one(formula: Formula) -> Changes:
    if _is_square(formula) and (base := formula.parts[0].bare.unsigned).op in ("*", "/"):
        for position, part in enumerate(base.parts):
            yield base.with_part(position, squared(part)), formula


@_listed(
    FALSE_RULES,
    "fraction split or cancelled term by term",
    "The line in {} divides the whole top by the whole bottom. There is no rule that divides "
    "them term by term.",
)
def _divide_each(formula: Formula) -> Changes:
    if formula.op == "/":
        top, bottom = formula.parts
        if len(bottom.terms) > 1:
            yield _bracket([node("/", top, term) for term in bottom.terms]), formula
        if len(top.terms) == len(bottom.terms) > 1:
            pairs = zip(top.terms, bottom.terms, strict=True)
            yield _bracket([node("/", p, q.unsigned) for p, q in pairs]), formula


@_listed(
    REPAIRS,
    "bracket left out",
    "A pair of brackets is missing from {}. Powers come first, then times and divide, then plus "
    "and minus. Which part has to be worked out as a whole?",
)
def _add_brackets(formula: Formula) -> Changes:
    terms = formula.parts if formula.op == "+" else ()
    for start, end in combinations(range(min(len(terms), 8)), 2):
        run = terms[start : end + 1]
        for joined in _joined(run):
            yield added([*terms[:start], joined, *terms[end + 1 :]]), added(run)
    if [term.op == "-" for term in terms] == [False, True, False]:  # y - m*x + b
        yield added([terms[0], negated(_bracket([terms[1].unsigned, terms[2]]))]), formula
    factors = formula.parts if formula.op == "*" else ()
    for position, factor in enumerate(factors):
        before, after = factors[:position], factors[position + 1 :]
        if factor.op == "/" and after:  # a/b*c for a/(b*c)
            bottom = node("()", multiplied([factor.parts[1], *after]))
            yield multiplied([*before, factor.with_part(1, bottom)]), formula
    if formula.op == "/" and (top := formula.parts[0]).op == "^" and top.parts[1].text == "1":
        yield top.with_part(1, node("()", node("/", top.parts[1], formula.parts[1]))), formula


def _joined(run: Sequence[Formula]) -> Iterator[Formula]:
    """Each way in which one of these terms could have been meant to take in the others."""
    first, last = run[0].unsigned, run[-1].unsigned
    if run[0].op == "-" and len(run) > 2:  # with two terms, it is most often a flipped sign
        yield negated(_bracket([first, *run[1:]]))
    if first.op == "/" or (first.op == "Sum" and not added(run).varies):
        inside = _bracket([first.parts[-1], *run[1:]])
        yield _signed_like(run[0], first.with_part(len(first.parts) - 1, inside))
    for cut in range(1, len(first.parts) if first.op == "*" else 0):
        inside = _bracket([multiplied(first.parts[cut:]), *run[1:]])
        yield _signed_like(run[0], multiplied([*first.parts[:cut], inside]))
    if last.op in ("*", "/", "^"):
        yield last.with_part(0, _bracket([*run[:-1], _signed_like(run[-1], last.parts[0])]))
    for position, term in enumerate(run[1:-1], start=1):
        if term.unsigned.op == "/":
            top, bottom = term.unsigned.parts
            above = _bracket([*run[:position], _signed_like(term, top)])
            yield node("/", above, _bracket([bottom, *run[position + 1 :]]))


def _each_term(change: Callable[[Formula], Iterable[Formula]]) -> Rule:
    """A change to one term of a sum. A whole formula is tried as a sum of one term."""

    def changes(formula: Formula) -> Changes:
        terms = list(enumerate(formula.parts if formula.op == "+" else ()))
        for position, term in reversed(terms):  # under a square, the later sign is the slip
            for changed in change(term):
                yield formula.with_part(position, changed), term

    return changes


_listed(
    REPAIRS,
    "sign flipped",
    "The sign of {} is wrong. Follow that term back: which minus signs has it met?",
)(_each_term(lambda term: [negated(term)]))


@_listed(
    REPAIRS,
    "bracket misplaced",
    "The brackets in {} take in too much. Which part does the operation outside them belong to?",
)
def _narrow_brackets(formula: Formula) -> Changes:
    for position, part in enumerate(formula.parts if formula.op in ("*", "/", "^") else ()):
        inside = part.bare
        if part.op == "()" and (inside.op == "+" or (inside.op == "*" and formula.op == "^")):
            for k in (0, len(inside.parts) - 1):
                reached = formula.with_part(position, node("()", inside.parts[k]))
                yield node("()", inside.with_part(k, reached)), formula


@_listed(
    REPAIRS,
    "added up before multiplying",
    "In {} you add up or average first, and multiply afterwards. That is no rule: "
    "$(1 + 2)^2$ is not $1^2 + 2^2$. What has to happen to each point first?",
)
def _multiply_inside(formula: Formula) -> Changes:
    def opened(total: Formula) -> Formula:
        is_mean = total.text in ("x_bar", "y_bar")
        return node("mean", name(f"{total.text[0]}_i")) if is_mean else total.bare

    if _is_square(formula) and (total := opened(formula.parts[0])).op in ("Sum", "mean"):
        yield total.with_part(0, squared(total.parts[0])), formula
    if formula.op == "*":
        *others, first, second = map(opened, formula.parts)
        if first.op == second.op and first.op in ("Sum", "mean"):
            joined = first.with_part(0, node("*", *first.parts, *second.parts))
            yield multiplied([*others, joined]), multiplied(formula.parts[-2:])


@_listed(
    REPAIRS,
    "multiplied before averaging",
    "In {} you multiply first, and average afterwards. Is it that, or a product of two means, "
    "that belongs here?",
)
def _average_first(formula: Formula) -> Changes:
    if formula.text.startswith("mean_"):
        yield node("*", *(name(f"{letter}_bar") for letter in formula.text[-2:])), formula
    if formula.op == "mean" and len(factors := formula.parts[0].factors) == 2:
        yield node("*", *(node("mean", factor) for factor in factors)), formula
    if formula.op == "mean" and _is_square(square := formula.parts[0].bare):
        yield squared(node("mean", square.parts[0])), formula


@_listed(
    REPAIRS,
    "taken outside the sum",
    "{} changes from point to point, so it cannot stand outside the sum. Which factors can?",
)
def _put_inside(formula: Formula) -> Changes:
    *others, total = formula.factors
    if total.op == "Sum" and (loose := [factor for factor in others if factor.varies]):
        steady = [factor for factor in others if not factor.varies]
        yield multiplied([*steady, node("Sum", node("*", *loose, *total.parts))]), loose[0]


@_listed(REPAIRS, "power too many", "The power, or root, in {} does not belong there.")
def _drop_power(formula: Formula) -> Changes:
    if formula.op in ("^", "sqrt"):
        yield formula.parts[0], formula


@_listed(REPAIRS, "square missing", "In {} a square is missing. What should be squared?")
def _add_power(formula: Formula) -> Changes:
    if formula.op in ("*", "/", "+", "-", "Sum"):
        for position, part in enumerate(formula.parts):
            if part.op in ("name", "()") or formula.op == "Sum":
                yield formula.with_part(position, squared(part)), formula


@_listed(REPAIRS, "wrong power", "In {} you double, or take a root. Is a square needed?")
def _square_instead(formula: Formula) -> Changes:
    if formula.op == "sqrt":
        yield squared(node("()", *formula.parts)), formula
    for position, part in enumerate(formula.parts if formula.op == "*" else ()):
        if part.text == "2":
            *others, last = formula.parts[:position] + formula.parts[position + 1 :]
            yield multiplied([*others, squared(last)]), formula


@_listed(REPAIRS, "upside down", "{} is upside down. What is being divided by what?")
def _turn_over(formula: Formula) -> Changes:
    if formula.op == "/":
        yield node("/", *(node("()", part) for part in reversed(formula.parts))), formula


@_listed(REPAIRS, "added for multiplied", "Should the two parts of {} be added, or multiplied?")
def _multiply_terms(formula: Formula) -> Changes:
    terms = formula.parts if formula.op == "+" else ()
    for k in range(len(terms) - 1):
        product = node("*", *(node("()", term) for term in terms[k : k + 2]))
        yield added([*terms[:k], product, *terms[k + 2 :]]), added(terms[k : k + 2])


@_listed(
    REPAIRS,
    "wrong operation",
    "One operation in {} is the wrong one. Subtracting undoes adding, and dividing undoes "
    "multiplying: which is needed here?",
)
def _other_operation(formula: Formula) -> Changes:
    if formula.op in ("+", "*", "/") and len(formula.parts) > 1:
        first = node(
            "()", Formula(formula.op, formula.parts[:-1]) if formula.parts[2:] else formula.parts[0]
        )
        last = node("()", formula.parts[-1].unsigned)
        for changed in (node("/", first, last), node("*", first, last)):
            yield node("()", changed), formula
        yield _bracket([first, negated(last)]), formula


@_listed(REPAIRS, "two swapped", "Two things have changed places in {}. Which belongs where?")
def _swap(formula: Formula) -> Changes:
    symbols = sorted(formula.names)[:8] if formula.op in ("+", "/") else []
    for p, q in combinations(symbols, 2):
        yield _replaced(formula, {p: name(q), q: name(p)}), formula


def _replaced(formula: Formula, symbols: dict[str, Formula]) -> Formula:
    return formula.mapped(lambda part: symbols.get(part.text, part))


def repairs_with(symbols: Iterable[str]) -> list[Slip]:
    """REPAIRS, and those that put in or take out a number or one of these symbols."""
    letters = [name(symbol) for symbol in sorted(symbols)]

    def scaled(op: str, factors: list[Formula]) -> Rule:
        return _each_term(lambda term: [node(op, term, factor) for factor in factors])

    def by_letter(op: str, is_there: bool) -> Rule:
        """Multiply or divide by each symbol that the term has, or has not, on that side."""

        def changed(term: Formula) -> Iterator[Formula]:
            below = {n for part in term.walk() if part.op == "/" for n in part.parts[1].names}
            there = below if op == "*" else term.names - below
            return (node(op, term, each) for each in letters if (each.text in there) == is_there)

        return _each_term(changed)

    def inside(formula: Formula) -> Changes:
        for letter in (each for each in letters if each.varies and formula.op == "Sum"):
            for factor in (letter, squared(letter)):
                yield node("Sum", node("*", *formula.parts, factor)), formula

    def lacking(formula: Formula) -> Changes:
        for letter in letters if _is_square(formula) and formula.parts[0].terms[1:] else ():
            for term in (letter, negated(letter)):
                yield squared(_bracket([formula.parts[0], term])), formula.parts[0]

    def turned(formula: Formula) -> Changes:
        for letter in letters if formula.op == "+" else ():
            yield _replaced(formula, {letter.text: node("()", negated(letter))}), letter

    def swapped(formula: Formula) -> Changes:
        yield from ((letter, formula) for letter in letters if formula.op == "name")

    def uncancelled(formula: Formula) -> Changes:
        for letter in (each for each in letters if each.varies and formula.op == "/"):
            insides = (p.parts[0] if p.op == "Sum" else p for p in formula.parts)
            yield node("/", *(node("Sum", node("*", p, letter)) for p in insides)), formula

    def mirrored(formula: Formula) -> Changes:
        twins = {each.text: each.text.translate(str.maketrans("xy", "yx")) for each in letters}
        yield _replaced(formula, {p: name(q) for p, q in twins.items() if q in twins}), formula

    two, others = [constant(2)], [constant(k) for k in (3, 4, 1.5, 0.75)]
    lost = "The term {} has lost a factor"
    *single, double = REPAIRS  # one change is likelier than a swap of two
    return [
        *single,
        Slip("factor of 2 lost", f"{lost} of 2. Where would one come from?", scaled("*", two)),
        Slip("factor of 2 too many", "The term {} is twice what it should be.", scaled("/", two)),
        Slip("factor lost", f"{lost}. What else multiplies it?", by_letter("*", False)),
        Slip("factor too many", "The term {} has a factor too many.", by_letter("/", True)),
        Slip("not divided", "The term {} has still to be divided. By what?", by_letter("/", False)),
        Slip(
            "divided once too often", "The term {} is divided once too often.", by_letter("*", True)
        ),
        Slip("factor lost", "A factor is missing from inside {}. Which?", inside),
        Slip("wrong number", "Look at the number in front of {}.", scaled("*", others)),
        Slip("wrong number", "Look at the number in front of {}.", scaled("/", others)),
        Slip(
            "sum left out",
            "The term {} belongs to one point. What adds it up over all of them?",
            _each_term(lambda term: [node("Sum", term)] * term.varies),
        ),
        Slip(
            "cancelled across sums",
            "To reach {} you cancelled something that changes from point to point. Only a factor "
            "that can come out of both sums will cancel.",
            uncancelled,
        ),
        Slip("wrong symbol", "One {} stands where another symbol belongs. Which?", swapped),
        double,
        Slip("sign flipped", "{} has the wrong sign wherever it stands. Follow it back.", turned),
        Slip("term lost", "A term is missing from {}. Which?", lacking),
        Slip("x and y swapped", "$x$ and $y$ have changed places in {}.", mirrored),
        Slip(
            "term too many",
            "The term {} does not belong. Where did it come from?",
            _each_term(lambda term: [constant(0)]),
        ),
    ]
