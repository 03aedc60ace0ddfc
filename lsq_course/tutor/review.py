"""A check of the reader's own choices, where many answers are right."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lsq_course.maths import DataError
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.reading import PROBLEMS
from lsq_course.tutor.tasks import Mistake


@dataclass(frozen=True)
class Review:
    """Work passes unless it shows one of the mistakes, whose `when` are asked in order.

    `read` turns what was handed in into what the mistakes and `comment` look at, and fails on
    anything else. Each mistake's `answer` is a function that makes an example of it.
    """

    wanted: str
    read: Callable[[Any], Any]
    mistakes: list[Mistake]
    comment: Callable[[Any], str]

    def as_answer(self, written: Any) -> Any:
        return written()

    def check(self, answer: Any) -> Verdict:
        if any(part is ... for part in (answer if isinstance(answer, tuple) else [answer])):
            return Verdict("unanswered", PROBLEMS["blank"])
        try:
            with np.errstate(all="ignore"):
                work = self.read(answer)
                for mistake in self.mistakes:
                    if mistake.when and mistake.when(work):
                        return Verdict("incorrect", mistake.message, mistake.name)
                return Verdict("correct", self.comment(work))
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            detail = str(error) if isinstance(error, DataError) else ""
            return Verdict("incorrect", f"This check needs {self.wanted}.", detail=detail)
