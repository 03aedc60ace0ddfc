"""Slips in a calculation, each as its right form and its wrong form.

A, B, C and D stand for any expression, and E for any but a number. N is a name, K a number, J a
whole number, F a function, and M each other name in turn. `total` is both `sum` and `mean`, and
± is both + and -.
"""

from typing import NamedTuple


class Rule(NamedTuple):
    right: str
    wrong: str
    name: str
    message: str


def _rules(name: str, message: str, *pairs: str) -> list[Rule]:
    """A rule for each "right | wrong"."""
    forms = dict.fromkeys(
        pair.replace("total", total).replace("±", sign)
        for pair in pairs
        for total in ("sum", "mean")
        for sign in "+-"
    )
    return [Rule(*form.split(" | "), name, message) for form in forms]  # type: ignore[call-arg]


_BRACKETS = ["(A ± B)/C | A ± B/C", "A/(B ± C) | A/B ± C", "(A ± B)/(C ± D) | A ± B/C ± D"]
_BRACKETS += ["(A ± B)**2 | A ± B**2", "A*(B ± C) | A*B ± C", "(A ± B)*C | A ± B*C"]
_BRACKETS += ["A/(B*C) | A/B*C", "A/(B @ C) | A/B @ C", "A**(1/2) | A**1/2"]
_BRACKETS += ["(A/B)**2 | A/B**2", "(A*B)**2 | A*B**2"]

# Where the wrong form shows what was meant, the likeliest first.
RESHAPED = [
    *_rules(
        "bracket left out",
        "A pair of brackets is missing. Powers come first, then times and divide, then plus and "
        "minus. Which part has to be worked out as a whole?",
        *[*_BRACKETS, "(-K)**2 | -K**2"],
    ),
    *_rules(
        "bracket left out",
        "The sign of {C} is wrong. Is a pair of brackets missing? A minus in front of a bracket "
        "reaches every term in it.",
        *["A - (B + C) | A - B + C", "A - (B - C) | A - B - C"],
    ),
    *_rules(
        "sign flipped",
        "The sign of {B} is wrong. Should it be added, or taken away?",
        *["A + B | A - B", "A - B | A + B"],
    ),
    *_rules(
        "subtraction backwards",
        "One subtraction there is backwards. Which number should come first?",
        *["(A - B)/(C - D) | (B - A)/(C - D)", "A - B | B - A"],
    ),
    *_rules(
        "bracket misplaced",
        "The brackets take in too much. Which part does the operation outside them belong to?",
        *[" | ".join(pair.split(" | ")[::-1]) for pair in _BRACKETS],
    ),
    *_rules("mean for sum", "That takes a mean. Is a sum needed?", "sum(A) | mean(A)"),
    *_rules("sum for mean", "That sum is never divided. Is a mean needed?", "mean(A) | sum(A)"),
    *_rules(
        "variance for sum",
        "A variance, or its root, is an average. Is a sum of squares needed?",
        *["len(A)*var(A) | var(A)", "len(A)*var(A) | std(A)", "sqrt(len(A))*std(A) | std(A)"],
    ),
    *_rules(
        "squared too late",
        "That adds up first, and squares afterwards. Which should come first?",
        "total(A**2) | total(A)**2",
    ),
    *_rules(
        "squared too soon",
        "That squares first, and combines the squares. Which should come first?",
        *["total(A)**2 | total(A**2)", "(A ± B)**2 | A**2 ± B**2"],
    ),
    *_rules(
        "sum of products split",
        "That adds up first, and multiplies afterwards. What has to happen to each point first?",
        *["total(A*B) | total(A)*total(B)", "total(A*B) | A*total(B)"],
    ),
    *_rules(
        "multiplied too soon",
        "That multiplies point by point, where {A} and {B} are each to be averaged first.",
        "mean(A)*mean(B) | mean(A*B)",
    ),
    *_rules(
        "divided too soon",
        "That divides point by point. Should the top and the bottom be added up first?",
        *["sum(A)/sum(B) | total(A/B)", "sum(A)/sum(B) | A/B"],
    ),
    *_rules(
        "inner product misplaced",
        "`@` multiplies and adds up, and `*` keeps one product for each entry. Which is needed?",
        *["A @ B | A*B", "A*B | A @ B"],
    ),
    *_rules(
        "size taken too late",
        "That takes the size after adding, by which time the signs have cancelled.",
        "total(abs(A)) | abs(total(A))",
    ),
    *_rules(
        "root misplaced",
        "The square root covers the wrong part. What should stand under it?",
        *["sqrt(A + B) | sqrt(A) + sqrt(B)", "sqrt(A + B) | A + sqrt(B)"],
        *["sqrt(A/B) | sqrt(A)/B", "sqrt(A)/B | sqrt(A/B)", "A/sqrt(B) | sqrt(A/B)"],
        *["A*sqrt(B) | sqrt(A*B)", "sqrt(total(A)) | total(sqrt(A))"],
    ),
    *_rules("upside down", "That fraction is upside down. What is divided by what?", "A/B | B/A"),
    *_rules(
        "doubled for squared",
        "That doubles {A}, where it is to be squared. A power takes two stars.",
        *["A**2 | A*2", "A**2 | 2*A"],
    ),
    *_rules("squared for doubled", "That squares {A}. Should it?", "2*A | A**2"),
    *_rules(
        "size for square", "That takes the size of {A}. Is its square needed?", "A**2 | abs(A)"
    ),
    *_rules(
        "square for root",
        "A square and a square root have been mixed up. Which does {A} need?",
        *["A**2 | sqrt(A)", "sqrt(A) | A**2"],
    ),
    *_rules("divided for multiplied", "That divides by {B}. Should it multiply?", "A*B | A/B"),
    *_rules("multiplied for divided", "That multiplies by {B}. Should it divide?", "A/B | A*B"),
    *_rules(
        "added for multiplied",
        "That adds {A} and {B}. Should it multiply?",
        "A*B | A + B",
        "C + A*B | C + A + B",
    ),
    *_rules(
        "wrong operation",
        "That is the wrong operation between {A} and {B}. Which is needed?",
        *["A ± B | A*B", "A - B | A/B", "A/B | A - B"],
    ),
    *_rules("arguments swapped", "{B} and {A} are in the wrong order.", "F(A, B) | F(B, A)"),
    *_rules(
        "slope and intercept swapped",
        "Of the line's two numbers, is the slope needed there, or the intercept?",
        *["A.slope | A.intercept", "A.intercept | A.slope"],
    ),
    *_rules("wrong rows", "`~` turns a choice of rows round. Which rows?", "~N | N", "N | ~N"),
]

_DROPPED = [
    *_rules("square missing", "{A} has not been squared.", "A**2 | A"),
    *_rules("root missing", "The square root of {A} has not been taken.", "sqrt(A) | A"),
    *_rules("not added up", "{E} has a value for each point. What adds them up?", "sum(E) | E"),
    *_rules("not averaged", "{E} has a value for each point. Is its mean needed?", "mean(E) | E"),
    *_rules("signs kept", "The signs in {E} can cancel. Is its size needed?", "abs(E) | E"),
    *_rules("minus sign lost", "A minus sign has been lost from {A}.", "-A | A"),
    *_rules("not centred", "{N} has not been centred: its mean is still in it.", "N - mean(N) | N"),
    *_rules("logarithm missing", "Is it {N} that is needed, or its logarithm?", "log(N) | N"),
]
_ADDED = [
    *_rules("square too many", "{A} is squared there, and should not be.", "A | A**2"),
    *_rules("root too many", "That takes the root of {A}, where none is needed.", "A | sqrt(A)"),
    *_rules("signs dropped", "That loses the minus signs in {A}.", "A | abs(A)"),
    *_rules("sign flipped", "The sign of {A} is wrong.", "A | -A"),
]

# More ways to mend a reader's code.
MENDS = [
    *_rules("not added up", "`*` adds nothing up. Which sign does?", "(A @ B)/(C @ D) | A*B/(C*D)"),
    *_rules("row for column", "That takes rows. Are columns needed?", "A[:, B] | A[B]", "N.T | N"),
    *_rules("one entry only", "That picks one entry of {A}. Are they all needed?", "A | A[B]"),
    *_rules(
        "wrong position",
        "That picks the wrong entry. Positions start at 0, and the last is -1.",
        *[f"A[{k}] | A[{was}]" for k in (0, 1, 2, -1) for was in ("K", "-K")],
    ),
    *_rules(
        "wrong comparison",
        "For which values is that comparison true, and for which should it be?",
        *[
            f"A {p} B | A {q} B"
            for p in ["<", ">", "<=", ">=", "==", "!="]
            for q in ["<", ">", "<=", ">=", "==", "!="]
            if p != q
        ],
    ),
    *_rules(
        "point skipped",
        "That loop misses one. Positions start at 0, and `range` stops short of its end.",
        *["range(B) | range(K, B)", "range(B) | range(B - 1)", "range(B) | range(K, B - 1)"],
    ),
    *_rules(
        "zipped",
        "`zip` pairs first with first, and second with second. Is that every pair?",
        "[(_p, _q) for _p in A for _q in B] | zip(A, B)",
    ),
    *_rules("arguments swapped", "{B} and {A} are in the wrong order.", "F(A, B, C) | F(B, A, C)"),
    *_rules("argument too many", "{B} does not belong in that call.", "F(A) | F(A, B)"),
    *_rules(
        "vector for coefficient",
        "`project` gives a whole vector, and `projection_coefficient` its multiple. Which one?",
        *["A.projection_coefficient(B, C) | A.project(B, C)"],
        *["A.project(B, C) | A.projection_coefficient(B, C)"],
    ),
    *_ADDED,
    *_rules("added up too soon", "That combines the values in {A}. Should it?", "A | total(A)"),
    *_rules("term too many", "{B} does not belong there.", "A | A ± B", "A | B + A"),
    *_rules("factor too many", "{B} does not belong there.", "A | A*B", "A | B*A", "A | A/B"),
    *_rules("decimal point", "Check the decimal point in {K}.", "K*10 | K", "K/10 | K"),
    *_rules("wrong start", "Can any total come in under a start of {K}?", "inf | K"),
    *_rules("wrong number", "{J} is not the right number there.", "J ± 1 | J", "J ± 2 | J"),
    *_rules("wrong count", "That is the whole count. Should some come off?", "len(A) - 2 | len(A)"),
    *_rules("square missing", "{A} and {B} have not been squared.", "A**2 ± B**2 | A ± B"),
    *_DROPPED,
]

# More of them, which bring in one of a function's own names.
BY_NAME = [
    *_rules("weights left out", "That mean is not weighted.", "average(A, weights=M) | mean(A)"),
    *_rules("wrong name", "{N} stands where another name belongs. Which?", "M | N"),
    *_rules("wrong name", "That stands where another name belongs. Which?", "M | A[B]"),
    *_rules("number for name", "{K} is a fixed number. What should stand there?", "M | K"),
    *_rules("factor lost", "{A} has lost a factor. What else multiplies it?", "A*M | A"),
    *_rules("not divided", "{A} has still to be divided by something. By what?", "A/M | A"),
    *_rules("term lost", "A term is missing from {A}. Which?", "A ± M | A"),
]

# Ways to spoil the right steps, to find how a reader reached a bare number.
SPOILS = [
    *_rules("negative square", "A negative number's square is positive.", "A**2 | A*abs(A)"),
    *_rules(
        "term lost", "That leaves out {B}.", "A ± B | A", "B + A | A", "B - A | -A", "B - A | A"
    ),
    *_DROPPED,
    *RESHAPED,
    *_rules("factor lost", "That leaves out {B}.", "A*B | A", "B*A | A", "A/B | A"),
    *_rules("wrong name", "One {M} there stands where another quantity belongs. Which?", "N | M"),
    *_ADDED,
    *_rules(
        "squared too late", "That adds the sizes, and then squares.", "sum(A**2) | sum(abs(A))**2"
    ),
    *_rules(
        "wrong number", "That takes off the wrong number.", "A - J | A - (J ± 1)", "A - J | A - J*2"
    ),
]

# More of them, whose wrong form is no way that a reader would write it.
UNWRITTEN = [
    *_rules(
        "wrong count",
        "The mean of {A} is divided by the wrong count. How many values are there?",
        "mean(A) | sum(A)/(len(A) ± 1)",
    ),
    *_rules(
        "decimal point",
        "Check the decimal point in {A}, and in anything that it multiplies.",
        *["A | A*10", "A | A/10"],
    ),
    *_rules(
        "rounded too soon",
        "{N} has been rounded before it is used. Keep all its digits until the end.",
        *[f"N | round(N, {places})" for places in (3, 2, 1)],
    ),
    *_rules(
        "one sign wrong",
        "One of the values of {A} is added in with the wrong sign. Look at the negative numbers.",
        *[f"total(A) | total(A * (1 - 2*(arange(len(A)) == {k})))" for k in range(5)],
    ),
    *_rules(
        "one term lost",
        "One of the values of {A} is left out of the adding.",
        *[f"total(A) | total(A * (arange(len(A)) != {k}))" for k in range(5)],
    ),
]

# The slips that often come two at a time.
COMMON = {"bracket left out", "sign flipped", "subtraction backwards", "mean for sum"}
COMMON |= {"sum for mean", "square missing", "square too many", "root missing", "not added up"}
