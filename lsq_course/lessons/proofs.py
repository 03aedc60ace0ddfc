"""The two derivations that a reader can do from start to finish, by any valid route."""

from collections.abc import Iterator, Sequence

from lsq_course.tutor import NOTATION, Letter, Working
from lsq_course.tutor.formulas.forms import unmet_form
from lsq_course.tutor.formulas.grammar import parse
from lsq_course.tutor.formulas.samples import Samples, close
from lsq_course.tutor.formulas.tree import Formula, negated, node
from lsq_course.tutor.formulas.working import Claim

FIRST = {"b": "y_bar - m*x_bar"}  # Σe = 0, and no more
SECOND = {"b": "(mean_xy - m*mean_xx)/x_bar"}  # Σxe = 0, and no more
BOTH = {"m": "Sxy/Sxx"} | FIRST
DATA = {"n", "x_i", "y_i", "x_bar", "y_bar", "mean_xx", "mean_xy", "mean_yy", "Sxx", "Sxy", "Syy"}


class _BestLine(Working):
    """Here m and β̂₁ are one number, as are b and β̂₀, and the normal equations are given."""

    notation = NOTATION.extended(
        beta1_hat=Letter(r"\hat{\beta}_1", "m"), beta0_hat=Letter(r"\hat{\beta}_0", "b")
    )
    allowed = ["Sum", "e_i", "m", "b", "beta0_hat", "beta1_hat", *sorted(DATA)]
    given = BOTH


def _needs(claim: Claim, free: Samples) -> str:
    """Which of the normal equations the claim rests on."""
    for needed, given in [("neither", {}), ("first", FIRST), ("second", SECOND)]:
        if free.where(**given).same(claim.left, claim.right):
            return needed
    return "both"


def _eliminates(claim: Claim, free: Samples) -> bool:
    """Whether it combines the two equations so that one unknown drops out."""
    gap = node("+", claim.left, negated(claim.right))
    moved = [free.where(m="m + 1"), free.where(b="b + 1")]
    return _needs(claim, free) == "both" and any(close(free(gap), each(gap)) for each in moved)


def _equal_pairs(claims: Sequence[Claim]) -> Iterator[tuple[Formula, Formula]]:
    """Any two sides of one chain of equals signs, in both orders."""
    for claim in claims:
        for other in [claim.head, *(c.right for c in claims if c.head is claim.head)]:
            yield from [(claim.right, other), (other, claim.right)]


def _solves_for(unknown: str, using: set[str], claims: Sequence[Claim], free: Samples) -> bool:
    return any(
        left.bare.op == "name" and free.same(left, parse(unknown)) and right.names <= using
        for left, right in _equal_pairs(claims)
    )


class _NormalEquations(_BestLine):
    right = """\
sum(y_i - m x_i - b) = 0
n y_bar - m n x_bar - n b = 0
b = y_bar - m x_bar
sum(x_i (y_i - m x_i - b)) = 0
mean_xy - m mean_xx - b x_bar = 0
mean_xy - m mean_xx - (y_bar - m x_bar) x_bar = 0
m (mean_xx - x_bar^2) = mean_xy - x_bar y_bar
m = (mean_xy - x_bar y_bar) / (mean_xx - x_bar^2)"""

    def objection(self, claim: Claim, earlier: Sequence[Claim], free: Samples) -> str:
        needed = {_needs(each, free) for each in earlier} - {"neither"}
        if _needs(claim, free) != "both" or any(_eliminates(each, free) for each in earlier):
            return ""
        if not needed:
            return r"Start from the two equations themselves, $\sum e_i = 0$ and $\sum x_ie_i = 0$."
        if any(_solves_for(unknown, DATA, [claim], free) for unknown in "mb"):
            return (
                "That is the result. Before it, show the line where the two equations are "
                "combined, so that only one unknown is left."
            )
        return ""

    def remains(self, claims: Sequence[Claim], free: Samples) -> str:
        has_b = _solves_for("b", DATA | {"m", "beta1_hat"}, claims, free)
        if _solves_for("m", DATA, claims, free):
            return "" if has_b else "You have the slope. What remains is a line that starts $b =$."
        if any(_eliminates(claim, free) for claim in claims):
            return "You have combined the two equations. What remains is to get $m$ on its own."
        if has_b:
            return "You have $b$. What remains is to put it into the other equation, and find $m$."
        return (
            "What remains is to get one unknown on its own in one equation, and put that into "
            "the other."
        )


class _SseIdentity(_BestLine):
    right = """\
SSE = sum((y_i - beta0_hat - beta1_hat x_i)^2)
= sum(((y_i - y_bar) - beta1_hat (x_i - x_bar))^2)
= Syy - 2 beta1_hat Sxy + beta1_hat^2 Sxx
= Syy - 2 beta1_hat Sxy + beta1_hat (Sxy / Sxx) Sxx
= Syy - beta1_hat Sxy"""

    def objection(self, claim: Claim, earlier: Sequence[Claim], free: Samples) -> str:
        """The slope's formula says nothing about Σy². So a claim that needs it may move the terms
        that hold Σy² only as an earlier claim has moved them."""
        if claim.left.varies or _needs(claim, free) != "both":
            return ""
        best = free.where(**BOTH)
        if any(best.same(term, parse("-2*m*Sxy")) for term in _flat(claim.right)):
            return ""  # the square's cross term is there to see
        rougher = best.where(y_i="y_i + e_i")  # the same line, with more scatter about it

        def moved(left: Formula, right: Formula) -> list[tuple[bool, float]]:
            sizes: list[tuple[bool, float]] = []
            for term in [*_flat(left), *map(negated, _flat(right))]:
                total = node("Sum", term) if left.varies else term
                if not close(best(total), rougher(total)):
                    squares = _is_sum_of_squares(total)
                    size = round(float(best(total)[-1, 0]), 6)
                    cancels = (squares, -size) in sizes
                    sizes.remove((squares, -size)) if cancels else sizes.append((squares, size))
            return sorted(sizes)

        now = moved(claim.left, claim.right)
        if not now or any(moved(*pair) == now for pair in _equal_pairs(earlier)):
            return ""
        return (
            "It opens up the sum of squares and uses the best slope, both at once. Multiply out "
            r"first, with $\hat{\beta}_1$ left as a letter, and use its formula on a later line."
        )

    def remains(self, claims: Sequence[Claim], free: Samples) -> str:
        first, sse = free.where(**FIRST), parse("SSE")
        found = [
            right
            for left, right in _equal_pairs(claims)
            if len(left.terms) == 1 and first.same(left, sse)
        ]
        named = [side for side in found if side.names <= {"Sxx", "Sxy", "Syy", "m", "beta1_hat"}]
        for side in named:
            if free.same(side, parse("Syy - m*Sxy")) and not unmet_form(side, "simplified", free):
                return ""
        if any(not first.same(side, sse) for side in named):
            return r"What remains is to tidy that into $S_{yy} - \hat{\beta}_1S_{xy}$."
        if named:
            return r"What remains is to use $\hat{\beta}_1 = S_{xy}/S_{xx}$, and collect terms."
        if any(len(side.terms) > 1 for side in found):
            return "What remains is to write the sums as $S_{xx}$, $S_{xy}$ and $S_{yy}$."
        if found:
            return "What remains is to get the residual into deviations, square it out, and sum."
        return r"What remains is to bring that to $\mathrm{SSE} = S_{yy} - \hat{\beta}_1S_{xy}$."


def _flat(formula: Formula) -> Iterator[Formula]:
    for term in formula.terms:
        inner = _flat(term.unsigned) if term.unsigned.bare.op == "+" else [term.unsigned]
        yield from (negated(each) if term.op == "-" else each for each in inner)


def _is_sum_of_squares(term: Formula) -> bool:
    term = term.unsigned.bare
    return term.op == "name" or (term.op == "Sum" and term.parts[0].unsigned.bare.op == "^")


NORMAL_EQUATIONS = _NormalEquations()
SSE_IDENTITY = _SseIdentity()
