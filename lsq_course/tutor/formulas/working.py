"""Marking a piece of working line by line, as far as the first line that does not follow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from lsq_course.tutor.formulas.changes import (
    Equation,
    changed_equation,
    changed_formula,
    false_rule,
)
from lsq_course.tutor.formulas.repairs import SQUARED_EACH
from lsq_course.tutor.formulas.samples import Samples
from lsq_course.tutor.formulas.spelling import TypedLine, Vocabulary
from lsq_course.tutor.formulas.tree import Formula
from lsq_course.tutor.formulas.typeset import typeset_terms, wrappable
from lsq_course.tutor.judge import Verdict, listed, problem_verdict
from lsq_course.tutor.reading import Unreadable

UNFINISHED = "◐ Sound so far."


@dataclass(frozen=True)
class Claim:
    """One equals sign. `head` is what its chain of equals signs started from."""

    head: Formula
    left: Formula
    right: Formula


@dataclass
class Marking:
    """A claim follows if it holds on the `given` samples, and no false rule made it.

    `free` are the same samples with nothing given. `objection` may refuse a claim that is true,
    such as a leap to the result. `answer` is what a label of the reader's own stands for, and
    `known` recognises a wrong formula.
    """

    vocabulary: Vocabulary
    free: Samples
    given: Samples
    objection: Callable[[Claim, Sequence[Claim]], str] = lambda claim, earlier: ""
    answer: Formula | None = None
    known: Callable[[Formula], Verdict | None] = lambda formula: None
    claims: list[Claim] = field(default_factory=list)
    lines: list[TypedLine] = field(default_factory=list)

    def mark(self, texts: Sequence[str]) -> Verdict | None:
        """The verdict on the first line that does not follow, or None if all do."""
        head = last = None
        for number, text in enumerate(texts, start=1):
            try:
                line = self.vocabulary.line(text)
                if line.sides[0].op == "label" and not self.answer:
                    self.vocabulary.line(text.partition("=")[0])  # raises, and says why
                    raise Unreadable("syntax")
            except Unreadable as fault:
                return self._stop(problem_verdict(fault.problem, fault.detail), number, "")
            self.lines.append(line)
            sides = list(line.sides)
            if not (line.carries_on and head and last):
                head = last = sides.pop(0)
            elif not self._is_equal(last, sides[0]):  # it may go back to before an aside
                ends = (c for c in self.claims[::-1] if self._is_equal(c.right, sides[0]))
                head, last = next(((c.head, c.right) for c in ends), (head, last))
            for side in sides:
                claim = Claim(head, last, side)
                if verdict := self._fault(claim):
                    sign = "?" if verdict.status == "unanswered" else "✗"
                    return self._stop(verdict, number, sign)
                self.claims.append(claim)
                last = side
        return None

    def shown(self, last_sign: str = "✓") -> str:
        """The lines as they were read, each with its mark."""
        rows = []
        for number, line in enumerate(self.lines, start=1):
            pieces = []
            for position, side in enumerate(line.sides):
                first, *rest = typeset_terms(side, self.vocabulary.notation)
                joined = position or (line.carries_on and number > 1)
                pieces += [f"= {first}" if joined else first, *rest]
            sign = last_sign if number == len(self.lines) else "✓"
            rows.append(f"{sign} **{number}.** &ensp;{wrappable(pieces)}")
        return "\n\n".join(rows)

    def unfinished(self, remains: str) -> Verdict:
        message = f"Every line follows. {remains}"
        return Verdict("unanswered", message, shown=self.shown(), heading=UNFINISHED)

    def _is_equal(self, left: Formula, right: Formula) -> bool:
        return left.op != "label" and self.given.same(left, right)

    def _stop(self, verdict: Verdict, number: int, sign: str) -> Verdict:
        opening = {"✗": "does not follow", "?": "is true, but skips a step"}.get(sign)
        message = f"Line {number} {opening or 'could not be read'}. {verdict.message}"
        return replace(verdict, message=message, shown=self.shown(sign or "✓"))

    def _fault(self, claim: Claim) -> Verdict | None:
        left, right = claim.left, claim.right
        is_title = left is claim.head and left.op in ("label", "name", "D")
        if self.answer and is_title and self.given.same(self.answer, right):
            return None  # whatever the left side means elsewhere, here it names the answer
        if left.op == "label":
            return self._against_answer(right) or Verdict("incorrect", "It is not the answer.")
        if self.free.same(left, right):
            return None
        above = self._equations_above(claim)
        if above and is_title and self.free.same(above[0][0], left):
            left, above = above[0][1], []  # "SSE = …" again, where "= …" would have done
        rule = false_rule((left, right), above, self.free)
        if not self.given.same(left, right):
            return rule or self._slip(claim, left, above) or self._counterexample((left, right))
        # A sum that drops out because it is zero would fit a false rule too, by chance.
        if rule and not above and (_sums(right) >= _sums(left) or rule.mistake == SQUARED_EACH):
            luck = " The two sides do agree here, but for another reason."
            return replace(rule, message=rule.message + luck)
        objection = self.objection(claim, self.claims)
        return Verdict("unanswered", objection, heading=UNFINISHED) if objection else None

    def _slip(self, claim: Claim, left: Formula, above: Sequence[Equation]) -> Verdict | None:
        right = claim.right
        is_answer = self.answer and self.given.same(self.answer, left)
        is_title = left.op in ("name", "D")
        if is_answer and (verdict := (self._against_answer if is_title else self.known)(right)):
            return verdict
        symbols = set(self.vocabulary.allowed) - {"Sum"}
        is_equation = above or right.text == "0" or (len(left.terms) > 1 and not is_answer)
        if left is claim.head and is_equation:
            return changed_equation((left, right), above, self.given, self.free, symbols)
        plain = changed_formula(left, right, self.free, symbols)  # then nothing fits by chance
        if plain and plain.mistake != "term changed":
            return plain
        return changed_formula(left, right, self.given, symbols) or plain

    def _against_answer(self, formula: Formula) -> Verdict | None:
        assert self.answer
        return self.known(formula) or changed_formula(self.answer, formula, self.given, secret=True)

    def _equations_above(self, claim: Claim) -> list[Equation]:
        """What a new equation may have been made from, nearest first."""
        if claim.left is not claim.head:
            return []
        return [(c.head, c.right) for c in self.claims[::-1] if c.head.op != "label"][:3]

    def _counterexample(self, step: Equation) -> Verdict:
        def shown(formula: Formula) -> str:
            return listed(self.given.by_trial(self.given(formula))[0])

        symbols = sorted(step[0].names | step[1].names)
        values = ", ".join(f"{s} = {shown(Formula('name', text=s))}" for s in symbols)
        example = f"With {values}\none side is {shown(step[0])}\nand the other is {shown(step[1])}"
        message = "No single slip explains it. Try it again in smaller steps, one to a line."
        return Verdict("incorrect", message, example=example)


def _sums(formula: Formula) -> int:
    return sum(part.op == "Sum" for part in formula.walk())
