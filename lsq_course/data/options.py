"""What a file may leave open, the error that asks about it, and how large a file may be."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lsq_course.maths import DataError

LIMITS = {"bytes": 10**8, "bytes when unpacked": 3 * 10**8, "cells": 10**7, "columns": 16_384}


class Options(NamedTuple):
    """`read_table`'s arguments. None leaves the matter to the file."""

    header: int | None = None
    decimal: str | None = None
    missing: Sequence[float] | Mapping[str, Sequence[float]] | None = None
    day_first: bool | None = None
    year_first: bool | None = None
    totals: bool | None = None
    past_gaps: bool | None = None
    row_names: bool | None = None

    def settle(self, argument: str, subject: str, if_true: str, if_false: str) -> bool:
        if getattr(self, argument) is None:
            raise AmbiguousFile(subject, argument, {if_true: True, if_false: False})
        return bool(getattr(self, argument))


class AmbiguousFile(DataError):
    """A file with two readings. `choices` maps each, in words, to a value for `argument`."""

    def __init__(self, subject: str, argument: str, choices: Mapping[str, object]) -> None:
        self.doubt = f"{subject} could be {' or '.join(choices)}"
        ways = ", or ".join(f"{argument}={value!r} for {words}" for words, value in choices.items())
        super().__init__(f"{self.doubt}, and the file does not settle it. Give read_table {ways}.")
        self.argument, self.choices = argument, dict(choices)


def check_size(amount: int, what: str) -> None:
    if amount > LIMITS[what]:
        raise DataError(
            f"The file has more than {LIMITS[what]:,} {what}, which is the limit. "
            "Save a copy with only the rows and columns that you need."
        )
