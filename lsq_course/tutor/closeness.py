"""When two sets of numbers count as the same, judged on their own scale."""

import functools
import math
from typing import Any

import numpy as np

from lsq_course.tutor.reading import Numbers

ROUNDING_NOISE = 1e-12  # as a share of the problem's scale


def matching_entries(given: Numbers, wanted: Numbers, digits: int, scale: float) -> Numbers:
    """For each entry, 1 if it agrees to `digits` significant digits and 0 if not."""
    with np.errstate(all="ignore"):
        half_unit = 0.5 * 10.0 ** (np.floor(np.log10(np.abs(wanted))) - digits + 1)
        allowance = half_unit * (1 + 1e-9) + ROUNDING_NOISE * scale
        return np.asarray((np.abs(given - wanted) <= allowance) & np.isfinite(wanted), dtype=float)


def agree(given: Numbers, wanted: Numbers, digits: int, scale: float) -> bool:
    """Equal to `digits` significant digits, or rounded as a whole with as many in the largest."""
    if given.shape != wanted.shape:
        return False
    if matching_entries(given, wanted, digits, scale).all():
        return True
    sizes = np.sort(np.abs(wanted[np.abs(wanted) > ROUNDING_NOISE * scale]))
    if sizes.size < 2 or not np.isfinite(wanted).all():
        return False
    # A typical entry must keep all but one of the digits, so a small slope is not rounded away.
    largest, typical = np.floor(np.log10(sizes[[-1, (sizes.size - 1) // 2]]))
    fewest = int(max(digits - 1 - largest, digits - 2 - typical))
    return any(is_rounding(given, wanted, places) for places in range(fewest, fewest + 12))


def is_rounding(given: Numbers, wanted: Numbers, places: int) -> bool:
    """Whether `given` is `wanted` written to so many decimal places, with ties either way."""
    with np.errstate(all="ignore"):
        units = given * 10.0**places
        whole = np.abs(units - np.round(units)) <= 1e-6
        return bool((whole & (np.abs(units - wanted * 10.0**places) <= 0.5 + 1e-6)).all())


def within(given: Numbers, wanted: Numbers, share: float, scale: float) -> bool:
    """Whether every entry is within a share of its own right size."""
    if given.shape != wanted.shape:
        return False
    noise = ROUNDING_NOISE * scale
    pairs = zip(map(float, given.flat), map(float, wanted.flat), strict=True)  # most fail at once
    return all(p == q or abs(p - q) <= share * abs(q) + noise < math.inf for p, q in pairs)


def typed_as(typed: Numbers, exact: Numbers) -> Any:
    """For each entry, whether it is `exact` to as many places as were typed. One of only a digit
    or two could be a rounding of too much, and must be exact."""
    with np.errstate(all="ignore"):
        return np.abs(typed - exact) <= _half_units(typed.tobytes()).reshape(typed.shape)


@functools.lru_cache(maxsize=10)
def _half_units(numbers: bytes) -> Numbers:
    def half_unit(number: float) -> float:
        if not math.isfinite(number):
            return math.nan  # nothing is that near
        written = np.format_float_positional(abs(number), 7, trim="-")
        whole, _, decimals = written.partition(".")
        digits = len((whole + decimals).lstrip("0"))
        is_rounded = digits > 2 or (digits == 2 and len(decimals) > 1)
        return (0.5 * 10.0 ** -len(decimals)) * is_rounded + 1e-9 * (1 + abs(number))

    return np.array([half_unit(number) for number in np.frombuffer(numbers)])
