"""Comparing a Reading with the right numbers and each known mistake's. No answer runs here."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypedDict

import numpy as np

from lsq_course.maths._display import number
from lsq_course.tutor.closeness import agree, is_rounding, matching_entries, within
from lsq_course.tutor.probe import Kind
from lsq_course.tutor.reading import PROBLEMS, Numbers, Reading

Status = Literal["correct", "incorrect", "unanswered"]

WELL_APART = 0.02  # a mistake must differ from the answer by this share, somewhere
ROUNDED_ON_THE_WAY = 0.01  # how far working from rounded numbers may move a result
COARSEST = 0.05  # a rounding that moves a number further than this is a guess


class KnownMistake(TypedDict):
    name: str
    message: str
    values: list[Any]


@dataclass(frozen=True)
class Key:
    """The right value, and each mistake's, in every trial. Plain JSON through `asdict`."""

    kind: Kind
    right: list[Any]
    mistakes: list[KnownMistake]
    scales: list[float]
    digits: int
    inputs: list[str] = field(default_factory=list)  # each trial, in words
    also: list[list[Any]] = field(default_factory=list)  # other right answers

    def accepts(self, reading: Reading) -> bool:
        return any(self.matches(reading, values) for values in [self.right, *self.also])

    def entries(self, reading: Reading) -> list[bool]:
        """Which of a value's entries are right, or which trials of any other kind of answer."""
        if len(reading.values) != len(self.right):
            return []
        pairs = list(zip(reading.values, map(np.array, self.right), self.scales, strict=True))
        if self.kind != "value":
            return [agree(given, wanted, self.digits, scale) for given, wanted, scale in pairs]
        [(given, wanted, scale)] = pairs
        if given.shape != wanted.shape:
            return []
        right = matching_entries(given, wanted, self.digits, scale).ravel()
        return [bool(entry) or self.accepts(reading) for entry in right]

    def near_miss(self, reading: Reading) -> bool:
        """Not right, but the right numbers rounded too far, or within 1% of them."""
        if self.kind not in ("value", "function") or not self.entries(reading):
            return False
        coarse = all(map(_is_coarse, reading.values, map(np.array, self.right)))
        near = coarse or self.is_near(reading, self.right, ROUNDED_ON_THE_WAY)
        return near and not self.accepts(reading)

    def matches(self, reading: Reading, values: list[Any]) -> bool:
        return len(reading.values) == len(values) and all(
            agree(given, np.array(wanted), self.digits, scale)
            for given, wanted, scale in zip(reading.values, values, self.scales, strict=True)
        )

    def is_near(self, reading: Reading, values: list[Any], share: float) -> bool:
        return all(
            within(given, np.array(wanted), share, scale)
            for given, wanted, scale in zip(reading.values, values, self.scales, strict=True)
        )

    def unclear_mistakes(self) -> list[str]:
        """The mistakes that lie too near the answer, or would get another's diagnosis."""
        unclear = []
        for mistake in self.mistakes:
            reading = Reading([np.array(value) for value in mistake["values"]])
            if (
                self.is_near(reading, self.right, WELL_APART)
                or judge(reading, self).mistake != mistake["name"]
            ):
                unclear.append(mistake["name"])
        return unclear


@dataclass(frozen=True)
class Verdict:
    """`message` is our own Markdown. `detail` and `example` are plain, untrusted text.

    `example` shows a small input with the right result for it, so homework leaves it out.
    `shown` is Markdown too: the answer as it was read. A `heading` replaces that of the status.
    """

    status: Status
    message: str = ""
    mistake: str = ""
    detail: str = ""
    example: str = ""
    shown: str = ""
    heading: str = ""

    def and_then(self, more: str) -> "Verdict":
        return replace(self, message=f"{self.message} Then look for {more}.")


def judge(reading: Reading, key: Key) -> Verdict:
    """Say whether an answer is right and, if it is not, what went wrong."""
    if len(reading.values) != len(key.right):
        return problem_verdict(reading.problem, reading.detail)
    if key.accepts(reading):
        fine = reading.suspect or not reading.problem
        return Verdict("correct") if fine else problem_verdict(reading.problem, reading.detail)
    made = [m for m in key.mistakes if key.matches(reading, m["values"])]
    if key.kind == "value":
        made += [m for m in key.mistakes if key.is_near(reading, m["values"], ROUNDED_ON_THE_WAY)]
    if made:
        return Verdict("incorrect", made[0]["message"], made[0]["name"])
    if reading.suspect:
        return problem_verdict(reading.problem, reading.detail)
    return _unrecognised(reading, key)


def problem_verdict(problem: str, detail: str = "") -> Verdict:
    message = PROBLEMS.get(problem, "Your answer could not be read.")
    return Verdict("unanswered" if problem == "blank" else "incorrect", message, detail=detail)


def _unrecognised(reading: Reading, key: Key) -> Verdict:
    """What can be said of a wrong answer that is no known mistake, from its first wrong trial."""
    trial = next(
        i
        for i, given in enumerate(reading.values)
        if not agree(given, np.array(key.right[i]), key.digits, key.scales[i])
    )
    given, wanted = reading.values[trial], np.array(key.right[trial])
    example = ""
    if key.inputs:
        results = f"yours gives {listed(given)}\nand should give {listed(wanted)}"
        example = f"With {key.inputs[trial]}\n{results}"
    if not np.isfinite(given).all():
        message = (
            "Your answer comes out as NaN (not a number) or infinity. Look for a division by "
            "zero, the square root of a negative number, or a missing value."
        )
    elif given.ndim > wanted.ndim and agree(given.sum(-1), wanted, key.digits, key.scales[trial]):
        message = "Those are the right terms, one for each point. They still need adding up."
    elif given.size > wanted.size and agree(given.mean(-1), wanted, key.digits, key.scales[trial]):
        message = "You have one value for each point. Where does a mean belong in your working?"
    elif key.kind == "value" and (partly := _partly_right(given, wanted, key)):
        message = partly
    elif given.shape != wanted.shape:
        message = _wrong_shape(given, wanted, key.kind)
        example = "" if key.kind == "expression" else example
    elif relation := _relation(reading, key):
        return Verdict("incorrect", RELATIONS[relation][1], relation, example=example)
    elif key.near_miss(reading) and _is_coarse(given, wanted):
        message = f"You are close: you rounded too far. Keep {key.digits} significant digits."
    elif key.near_miss(reading):
        message = (
            "You are within 1%, and not right. Was a number rounded on the way, a small term lost, "
            "or a short cut taken in place of the method that is asked for?"
        )
    elif key.kind == "value":
        message = _wrong_value(given, wanted, key)
    else:
        noun = "function" if key.kind == "function" else "formula"
        message = (
            f"Your {noun} gives a different result from the right one. Try a small case by hand."
        )
    return Verdict("incorrect", message, example=example)


# What would turn a wrong answer into the right one, whatever the exercise.
RELATIONS: dict[str, tuple[Callable[[Numbers], Numbers], str]] = {
    "wrong sign": (
        np.negative,
        "The size is right and the sign is not. Check the order of each subtraction.",
    ),
    "order reversed": (np.flip, "The numbers are right. In which order are they asked for?"),
    "per cent": (
        lambda given: given / 100,
        "That is 100 times too large. Is it in per cent, where a share is asked for?",
    ),
    "upside down": (np.reciprocal, "That is upside down. What is being divided by what?"),
    "root not taken": (np.sqrt, "That is the square of what is asked for. Is a root missing?"),
    "not squared": (np.square, "That is the root of what is asked for. Is a square missing?"),
}


def _relation(reading: Reading, key: Key) -> str:
    """Small whole numbers are related by chance, so for them only sign and order are tried."""
    by_chance = key.kind == "value" and all(float(v).is_integer() for v in reading.values[0].flat)
    for relation, (undo, _) in list(RELATIONS.items())[: 3 if by_chance else None]:
        with np.errstate(all="ignore"):
            if key.accepts(Reading([np.asarray(undo(value)) for value in reading.values])):
                return relation
    return ""


def _partly_right(given: Numbers, wanted: Numbers, key: Key) -> str:
    """One of several numbers, given alone; or all of them, with one sign wrong."""

    def matching(numbers: Numbers) -> Numbers:
        return matching_entries(numbers, wanted, key.digits, key.scales[0]).ravel()

    if given.ndim == 0 and wanted.size > 1 and matching(given).any():
        return f"That is one of the {wanted.size} numbers that are asked for. Give them all."
    if given.shape == wanted.shape and wanted.size > 1:
        [off] = np.nonzero(matching(given) == 0)
        if off.size == 1 and matching(-given)[off[0]]:
            return f"Every size is right, and entry {off[0] + 1} has the wrong sign."
    return ""


def _is_coarse(given: Numbers, wanted: Numbers) -> bool:
    """Whether each entry is the right one, rounded, and not so far that it could be a guess."""

    def is_rounded(entry: Any, exact: Any) -> bool:
        first = -int(np.floor(np.log10(abs(entry) or 1e-290)))
        places = range(first, min(first + 6, 300))
        return within(entry, exact, 1e-9, 0) or any(is_rounding(entry, exact, p) for p in places)

    return within(given, wanted, COARSEST, np.abs(wanted).max()) and all(
        map(is_rounded, given.ravel(), wanted.ravel())
    )


def _wrong_shape(given: Numbers, wanted: Numbers, kind: Kind) -> str:
    if kind == "expression":
        if given.ndim:
            return (
                "Your formula still changes from point to point: a symbol with the subscript $i$ "
                "stands outside any sum. This step has one value for the whole data set."
            )
        return "Your formula has one value for the whole data set. This step is about one point."
    sizes = (
        f"Your answer gives {how_many(given.shape)}, "
        f"and the question asks for {how_many(wanted.shape)}."
    )
    if given.ndim == 2 and wanted.ndim < 2 and given.shape[0] == given.shape[1]:
        return (
            f"{sizes} Did a column of shape `(n, 1)` meet a flat array of shape `(n,)`? NumPy then "
            "pairs every entry with every other. `.ravel()` flattens a column."
        )
    if given.size > 2 and wanted.ndim == 0:
        return f"{sizes} You have one for each point. Which step turns them into one?"
    if given.shape == (2,) and wanted.ndim == 0 and kind == "value":
        if (given == given.round()).all():
            return f"{sizes} A comma starts a new number: write `1234.5`, with no comma in it."
        return f"{sizes} If you gave a whole line, which one number is wanted from it?"
    return sizes


def _wrong_value(given: Numbers, wanted: Numbers, key: Key) -> str:
    if wanted.ndim == 0:
        return (
            f"Your answer, {listed(given)}, is too {'high' if given > wanted else 'low'}. "
            "Print each stage of your working, and see which one surprises you."
        )
    right = matching_entries(given, wanted, key.digits, key.scales[0]).ravel()
    first = int(right.argmin())
    entry = f"entry {first + 1}, where you have {listed(given.ravel()[first])}"
    if right.sum() == right.size - 1:
        return f"The rest is right, and the slip is in {entry}. Work that one out again."
    return (
        f"Right so far: {right.sum():.0f} of {right.size} entries. The first that is off is "
        f"{entry}. How did you get it?"
    )


def how_many(shape: tuple[int, ...]) -> str:
    """An array's shape, in words."""
    if len(shape) > 1:
        return f"a table of {' × '.join(map(str, shape))} numbers"
    return f"{shape[0]} numbers" if shape else "one number"


def listed(numbers: Any) -> str:
    """A number, or the first few of an array."""
    array = np.asarray(numbers, dtype=float)
    if array.ndim == 0:
        return number(float(array))
    return "[" + ", ".join([listed(part) for part in array[:8]] + ["…"] * (len(array) > 8)) + "]"
