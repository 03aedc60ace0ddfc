"""What one answer's numbers are worth. Where that is not certain, they are held."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from lsq_course.homework.question import Frozen, arrays
from lsq_course.maths import Vector
from lsq_course.tutor import Key, Probe, Reading, judge, probe
from lsq_course.tutor.closeness import matching_entries
from lsq_course.tutor.formulas.answers import vocabulary_of
from lsq_course.tutor.reading import as_numbers

MOST_SLACK = 0.03  # no number that is off by a larger share is accepted unseen
NEAR = 0.05  # and none that is off by less is refused unseen, unless it is a known mistake
NEAR_MISS = "It is close to the right answer, and may differ only by rounding on the way."
WORD = re.compile(r"(?<![\w\\])[A-Za-z]{2,}\b")
BETWEEN_FORMULAS = re.compile(r"""[\n=;:?#"']|\\n|\\boxed|--|<-| [<>][= ]""")


@dataclass(frozen=True)
class Credit:
    share: float  # of the entries that are right; if held, of those that may be
    message: str = ""
    mistake: str = ""
    detail: str = ""
    held: str = ""
    known: bool = True  # False for wrong numbers that no listed mistake explains


def credit(reading: Reading, variant: Mapping[str, Any]) -> Credit:
    key = Key(**variant["key"])
    verdict = judge(reading, key)
    if verdict.status == "correct":
        return Credit(1, "Correct.")
    wrong = Credit(0, verdict.message, verdict.mistake, verdict.detail)
    right = [np.array(values) for values in key.right]
    if reading.problem == "ambiguous":
        return Credit(0, held=f"The formula can be read in two ways. {reading.detail}")
    if len(reading.values) != len(right) or key.accepts(reading):
        return replace(wrong, mistake=verdict.mistake or _problem(reading))
    if [given.shape for given in reading.values] != [wanted.shape for wanted in right]:
        return replace(wrong, mistake=verdict.mistake or "wrong number of entries")

    slack = [np.array(each) for each in variant.get("slack", [0] * len(right))]
    trials = list(zip(reading.values, right, slack, key.scales, strict=True))
    good = [_agree(*trial, key.digits) for trial in trials]
    all_good = all(each.all() for each in good)
    listed = any(each["name"] == verdict.mistake for each in key.mistakes)
    if all_good and not listed:
        return Credit(1, "Correct.")
    reachable = all(np.all(np.abs(given - wanted) <= most) for given, wanted, most, _ in trials)
    exactly_wrong = any(key.is_near(reading, each["values"], 1e-6) for each in key.mistakes)
    if (reachable or all_good) and not exactly_wrong:
        return Credit(1, held=NEAR_MISS)
    entries = _by_entry(good, key)
    wrong = replace(wrong, share=float(entries.mean()))
    if listed:
        return wrong
    close = _by_entry([g | _near(*t[:3]) for g, t in zip(good, trials, strict=True)], key)
    if key.kind != "choice" and close.sum() > entries.sum():
        return Credit(float(close.mean()), held=NEAR_MISS)
    return replace(wrong, mistake=verdict.mistake or _symptom(reading, right, key), known=False)


def _agree(given: Vector, wanted: Vector, slack: Vector, scale: float, digits: int) -> Any:
    """Which entries are right, once the slack is taken up."""
    slack = np.where(wanted == 0, slack, np.minimum(slack, MOST_SLACK * np.abs(wanted)))
    nearer = given - np.clip(given - wanted, -slack, slack)
    return matching_entries(nearer, wanted, digits, scale).astype(bool)


def _near(given: Vector, wanted: Vector, slack: Vector) -> Any:
    """Which entries are nearly right, or are the right ones rounded to a single digit."""
    size = np.abs(wanted)
    zero = (size == 0) | (size > 1e-18) & (size < 1e-12)  # format 1 stores a zero's rounding noise
    reach = np.maximum(NEAR * np.where(zero, 1, size), 2 * slack)
    one_digit = np.reshape([float(f"{each:.1g}") for each in wanted.flat], wanted.shape)
    return (np.abs(given - wanted) <= reach) | (given == one_digit)


def _by_entry(trials: list[Any], key: Key) -> Any:
    """Which entries hold in every trial. A formula, or a result of varying length, is one entry."""
    if key.kind == "expression" or len({each.shape for each in trials}) > 1:
        return np.array([all(each.all() for each in trials)])
    return np.all(trials, axis=0)


def _problem(reading: Reading) -> str:
    """A name for an answer whose form is at fault."""
    other = "formula not in the form asked for" if reading.values else "answer of the wrong kind"
    return {
        "raised": "function stopped with an error",
        "endless": "function never finished",
        "global": "function reads an outside variable",
        "printed": "printed, not returned",
        "no_return": "nothing returned",
        "syntax": "formula could not be read",
        "brackets": "formula could not be read",
        "unknown_symbol": "symbol not allowed",
        "caret": "^ for a power",
        "symbols": "symbol not allowed",
    }.get(reading.problem, other)


def _symptom(reading: Reading, right: list[Vector], key: Key) -> str:
    """A name for wrong numbers that are no known mistake."""
    given, wanted = reading.values[0], right[0]
    if not all(np.isfinite(values).all() for values in reading.values):
        return "not a finite number"
    if key.kind != "value":
        return f"{'formula' if key.kind == 'expression' else key.kind} gives other results"
    return "wrong entries" if wanted.ndim else "too high" if given > wanted else "too low"


def has_right_formula(text: str, variant: Mapping[str, Any]) -> bool:
    """Whether the answer stands anywhere among some working and words, on one line or several."""
    how, key = Probe(**variant["probe"]), Key(**variant["key"])
    knows = vocabulary_of(how.allowed, how.words).knows
    algebra = WORD.sub(lambda word: word[0] if knows(word[0]) else ";", text[-5000:])
    unwrapped = re.sub(r"(\n|\\n)(?= *[-+])", " ", algebra)
    pieces = dict.fromkeys(map(str.strip, BETWEEN_FORMULAS.split(f"{algebra};{unwrapped}")))
    return any(judge(probe(piece, how), key).status == "correct" for piece in list(pieces)[-100:])


def followed_through(
    reading: Reading, parts: Sequence[Frozen], student_id: str, given: Mapping[str, Any]
) -> Credit | None:
    """What the last of `parts` earns from the student's own earlier answers, if those matter."""
    variant = parts[-1].variant(student_id)
    key = Key(**variant["key"])
    if key.kind != "value" or not given or not reading.values:
        return None
    try:
        carried = as_numbers(solve(parts, variant["data"], given))
    except Exception:
        return Credit(0, known=False)
    if key.matches(Reading([carried]), key.right):
        return None
    theirs = variant["key"] | {"right": [carried.tolist()], "mistakes": []}
    return credit(reading, {**variant, "key": theirs})


def solve(parts: Sequence[Frozen], data: Mapping[str, Any], given: Mapping[str, Any] = {}) -> Any:
    """The last part's answer by the instructor's solutions, with `given` for earlier parts'."""
    namespace = {"np": np, **arrays(data)}
    for part in (part for part in parts if not part.written):
        with np.errstate(all="ignore"):
            exec(_compiled(part.solution), namespace)
        namespace |= {part.name: given[part.name].copy()} if part.name in given else {}
    return namespace.get(parts[-1].name, ...)


@lru_cache(maxsize=64)
def _compiled(solution: str) -> Any:
    return compile(solution, "solution", "exec")
