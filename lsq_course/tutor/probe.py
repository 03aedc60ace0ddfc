"""Turning any kind of answer into a Reading, in the process where the answer lives."""

import warnings
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from lsq_course.tutor.functions import read_function
from lsq_course.tutor.options import position
from lsq_course.tutor.reading import Reading, Unreadable, as_numbers

Kind = Literal["value", "function", "expression", "choice"]

PATIENCE = 4.0  # seconds for all of a function's trials


@dataclass(frozen=True)
class Probe:
    """What to do to an answer. Plain JSON through `asdict`, with no answers in it.

    Each trial maps a function's parameters, or a formula's symbols, to their values.
    `allowed` holds a choice's options, or the names that a formula may use, and `words` holds
    their wording or their LaTeX. `may_use` names the ready-made calls that a function may make.
    """

    kind: Kind
    trials: list[dict[str, Any]] = field(default_factory=list)
    allowed: list[str] = field(default_factory=list)
    form: str = ""
    words: dict[str, str] = field(default_factory=dict)
    may_use: list[str] = field(default_factory=list)


def probe(answer: Any, how: Probe, seconds: float = PATIENCE) -> Reading:
    """Read an answer. Nothing that the answer does escapes, except an interrupt."""
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            if answer is ...:
                raise Unreadable("blank")
            if how.kind == "function":
                return read_function(answer, how.trials, how.may_use, seconds)
            if how.kind == "expression":
                from lsq_course.tutor.formulas import answers

                vocabulary = answers.vocabulary_of(how.allowed, how.words)
                formula = answers.last_formula(answer, vocabulary)
                return answers.read_formula(formula, vocabulary, how.trials, how.form)
            if how.kind == "choice":
                return Reading([as_numbers(position(answer, how.allowed, how.words))])
            return Reading([as_numbers(answer)])
    except Unreadable as fault:
        return Reading([], fault.problem, fault.detail)
    except Exception as error:
        problem = {"expression": "not_expression", "choice": "not_option"}
        return Reading([], problem.get(how.kind, "not_numbers"), type(error).__name__)
