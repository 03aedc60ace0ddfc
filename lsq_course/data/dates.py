"""Dates as people write them: 2025-03-31, 31/03/2025, 3/31/25 2:30 PM or 31 March 2025."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from lsq_course.maths import Vector

MONTHS = "january february march april may june july august september october november december"
MONTH_NUMBERS = {name[:n]: i for i, name in enumerate(MONTHS.split(), 1) for n in (3, 4, None)}
ISO = re.compile(r"[12]\d{3}-[01]\d-[0-3]\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?)?")
DIGITS_TO_ONE = str.maketrans("023456789", "1" * 9)
CLOCK = r"(\d{1,6}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?([ap]m)?"
ZONES = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "est": -5, "edt": -4}
ZONES |= {"cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
TIME = re.compile(rf"[t ,]{{1,2}}{CLOCK} ?({'|'.join(ZONES)})? ?(?:([-+])(\d\d?):?(\d\d)?)?$")
DURATION = re.compile(r"(?:(\d{1,6}) days?,? )?" + CLOCK)
DECORATION = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th)\b")
YEAR, NAME, GAP = r"(?P<y>[12]\d{3})", r"(?P<m>[a-z]{3,9})", r"[-/., ]{1,2}"
SPELLINGS = [  # a, b and c come in an order that the column must settle
    re.compile(spelling)
    for spelling in (
        rf"{YEAR}[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
        rf"(?P<a>\d\d?)[-/.] ?(?P<b>\d\d?)[-/.] ?{YEAR}",
        r"(?P<a>\d\d?)/(?P<b>\d\d?)/(?P<c>\d\d)",
        r"(?P<a>\d\d)[-.](?P<b>\d\d)[-.](?P<c>\d\d)",
        rf"(?P<d>\d\d?)(?:{GAP})?{NAME}(?:{GAP})?(?P<y>\d\d|\d{{4}})",
        rf"{NAME}{GAP}(?P<d>\d\d?){GAP}(?P<y>\d\d|\d{{4}})",
        rf"{YEAR}{GAP}{NAME}(?:{GAP}(?P<d>\d\d?))?",
        rf"{NAME}{GAP}{YEAR}",
        rf"{NAME}(?:-| ?')(?P<y>\d\d)",
        rf"{YEAR}[-/m](?P<m>\d\d)",
        rf"(?P<m>\d\d?)[-/]{YEAR}",
    )
]
FULL_YEAR = re.compile(YEAR)


@lru_cache(maxsize=2**15)
def parse_day(text: str, order: str) -> date | None:
    """`order` is "dmy", "mdy" or "ymd"."""
    text = DECORATION.sub("", text)
    for spelling in SPELLINGS:
        if match := spelling.fullmatch(text):
            parts = match.groupdict()
            if "a" in parts:
                parts |= zip(order, match.groups(), strict=True)
            year = int(parts["y"])
            year += (2000 if year < 69 else 1900) * (len(parts["y"]) == 2)  # the POSIX rule
            with suppress(ValueError):
                month = MONTH_NUMBERS.get(parts["m"]) or int(parts["m"])
                return date(year, month, int(parts.get("d") or 1))
    return None


def day_and_time(cell: str) -> tuple[str, float]:
    """The text that names the day, and the seconds since it began: in UTC if a zone is named."""
    text = " ".join(cell.lower().split())
    if (time := TIME.search(text)) is None:
        return text, 0
    *clock, zone, sign, hours, minutes = time.groups("")
    offset = int(f"{sign}1") * (60 * int(hours) + int(minutes or 0)) if sign else 0
    day = text[: time.start()] if int(clock[0]) <= (12 if clock[4] else 24) else ""
    return day, seconds(*clock) - 60 * offset - 3600 * ZONES.get(zone, 0)


@lru_cache(maxsize=4096)
def seconds(hour: str, minute: str, second: str, fraction: str, half: str) -> float:
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return 3600 * hours + 60 * int(minute) + float(f"0{second}{fraction}".replace(",", "."))


def parse_durations(cells: Sequence[str]) -> tuple[Vector, str]:
    """Lengths of time, or times of day, and their unit. Infinite where a cell holds neither.

    Alone, 25:30 is 25.5 whether it counts minutes or hours. Beside 1:02:10 it counts minutes.
    """
    found = {cell: DURATION.fullmatch(cell.strip().lower()) for cell in set(cells)}
    clocks = {cell: match.groups("") for cell, match in found.items() if match}
    minutes = {
        cell: 1440 * int(days or 0) + seconds(*clock) / 60
        if clock[2] or clock[4]
        else seconds("0", *clock[:2], *clock[3:]) / 60
        for cell, (days, *clock) in clocks.items()
    }
    unit = "min" if any(any(clock[3:]) for clock in clocks.values()) else "h or min"
    return np.array([minutes.get(cell, np.inf) for cell in cells]), unit


def is_duration(cell: str) -> bool:
    return ":" in cell and DURATION.fullmatch(cell.strip().lower()) is not None


def is_date(cell: str) -> bool:
    if ISO.fullmatch(cell):
        return True
    day = "" if cell.isalpha() else day_and_time(cell)[0]
    return bool(day) and any(parse_day(day, order) for order in ("dmy", "mdy", "ymd"))


def is_season(cell: str) -> bool:
    """Whether the cell may be two years, as 2008/09 is, and not a month."""
    match = re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", cell.strip())
    return match is not None and (int(match[1]) + 1) % 100 == int(match[2])


def readings(cells: Sequence[str], orders: Sequence[str]) -> dict[str, NDArray[np.datetime64]]:
    """The column's dates, NaT for none, in each of the orders that make sense of the most days.

    2025-03-31 has one reading, "iso", which says nothing about the order in other columns.
    """
    cells = [cell.removesuffix("Z") for cell in cells] if cells[-1].endswith("Z") else cells
    shapes = "\0\0".join(cells).translate(DIGITS_TO_ONE)
    usual = cells[-1].translate(DIGITS_TO_ONE)  # taking these out first leaves little to split
    if all(map(ISO.fullmatch, {usual, *shapes.replace(f"\0{usual}\0", "").split("\0")} - {""})):
        with suppress(ValueError):  # 30 February
            return {"iso": np.array(cells, dtype="datetime64[us]")}
    texts, rows = distinct(cells)
    named, times = zip(*map(day_and_time, texts), strict=True)
    (days, places), since = distinct(named), np.rint(np.multiply(times, 1e6)).astype("m8[us]")
    orders = [o for o in orders if all(parse_day(d, o) or not is_date(d) for d in days)] or orders
    read = {o: np.array([parse_day(day, o) for day in days], "datetime64[D]") for o in orders}
    fewest = min(np.isnat(dates).sum() for dates in read.values())
    return {o: (d[places] + since)[rows] for o, d in read.items() if np.isnat(d).sum() == fewest}


def distinct(texts: Sequence[str]) -> tuple[list[str], NDArray[np.intp]]:
    """Each text once, so that it is parsed once, and where each of `texts` is in that list."""
    places = defaultdict[str, int](count().__next__)
    rows = np.fromiter(map(places.__getitem__, texts), np.intp, len(texts))
    return list(places), rows
