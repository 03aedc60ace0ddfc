"""From columns of text to columns of numbers, dates or words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse, islice
from unicodedata import normalize

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsq_course.data import dates, numbers
from lsq_course.data.body import Cells
from lsq_course.data.column import Column, shortened
from lsq_course.data.options import AmbiguousFile, Options

DATE_NAME = re.compile(r"(?<![a-z])(?:date|datum|fecha)(?![a-z])", re.I)
PERIOD_NAME = re.compile(r"date|datum|fecha|month|period|yyyy", re.I)
SPREADSHEET_DAY_ZERO = np.datetime64("1899-12-30", "us")


def kind_of(cells: Sequence[str]) -> str:
    """What at least half of a spread of the cells are."""
    sample = [*filterfalse(numbers.is_missing, cells[:: max(1, len(cells) // 30)])]
    sample = sample or [*islice(filterfalse(numbers.is_missing, cells), 100)]
    if not sample and len({*map(str.strip, cells)} - numbers.NOT_AVAILABLE) > 1:
        return "text"  # signs such as + and −
    if 2 * sum(map(numbers.is_number, sample)) >= len(sample):
        return "number"
    if 2 * sum(map(dates.is_duration, sample)) >= len(sample):
        return "time"
    if all(map(dates.is_season, sample)):
        return "text"
    return "date" if 2 * sum(map(dates.is_date, sample)) >= len(sample) else "text"


def tidy(text: str) -> str:
    """Without stray spaces, and with accents stored one way on every system."""
    return normalize("NFC", text.strip())


def as_text(cells: Sequence[str]) -> NDArray[np.object_]:
    blank = numbers.NOT_AVAILABLE
    new = {c: "" if t in blank else t for c in set(cells) if (t := tidy(c)) != c or t in blank}
    return np.fromiter(map(new.get, cells, cells) if new else cells, object, len(cells))


@dataclass
class Converter:
    """Converts a file's columns together, since one may show how another is to be read."""

    row_numbers: NDArray[np.intp]
    marks_seen: set[str]
    options: Options
    comma_separated: bool
    notes: list[str] = field(default_factory=list)

    def convert(self, columns: dict[str, Cells]) -> list[Column]:
        texts = {name: cells for name, cells in columns.items() if isinstance(cells, list)}
        kinds = {name: kind_of(cells) for name, cells in texts.items()}
        read = {name: Column(name, c) for name, c in columns.items() if not isinstance(c, list)}
        marks = self.marks({n: texts[n] for n in texts if kinds[n] == "number"})
        moments = self.moments({name: texts[name] for name in texts if kinds[name] == "date"})
        for name, cells in texts.items():
            if name in marks:
                read[name] = self.number_column(name, cells, marks[name])
            elif name in moments:
                read[name] = self.date_column(name, cells, moments[name])
            elif kinds[name] == "time":
                read[name] = self.time_column(name, cells)
            else:
                read[name] = Column(name, as_text(cells))
        return [self.numbers_as_dates(read[name]) for name in columns]

    def marks(self, columns: dict[str, list[str]]) -> dict[str, str]:
        """Each column's decimal mark: from its own cells, or else from the other columns."""
        if self.options.decimal:
            return dict.fromkeys(columns, self.options.decimal)
        found = {name: numbers.decimal_mark(cells) for name, cells in columns.items()}
        seen = {mark for mark, _ in found.values() if mark} | self.marks_seen
        marks = {name: mark or "." for name, (mark, _) in found.items()}
        for name, (_, doubtful) in found.items():
            if doubtful is not None:
                cell = columns[name][doubtful]
                likely = seen | {"."} if self.comma_separated and "," not in cell else seen
                if len(likely) != 1:
                    point, comma = (f"{numbers.parse_number(cell, m):.15g}" for m in ".,")
                    choices = {point: ".", comma: ","}
                    raise AmbiguousFile(self.place(name, cell, doubtful), "decimal", choices)
                (marks[name],) = likely
        return marks

    def moments(self, columns: dict[str, list[str]]) -> dict[str, NDArray[np.datetime64]]:
        """Each column's dates, in the order that its own cells call for, or else the others'."""
        day_first, year_first = self.options.day_first, self.options.year_first
        orders = ["dmy", "mdy"] if day_first is None else ["dmy" if day_first else "mdy"]
        if year_first or (year_first is None and day_first is None):
            orders = ["ymd"] if year_first else [*orders, "ymd"]
        found = {name: dates.readings(cells, orders) for name, cells in columns.items()}
        for name, ways in found.items():
            if "ymd" in ways and len(ways) > 1:
                # With slashes or points the year is first only if that packs the dates closer.
                usual, *_, other = (np.fmax.reduce(v) - np.fmin.reduce(v) for v in ways.values())
                if not (other < usual or (usual and "-" in max(columns[name], key=len)[:4])):
                    del ways["ymd"]
        shown = {order for ways in found.values() if len(ways) == 1 for order in ways}
        for name, ways in found.items():
            if len(ways := {o: ways[o] for o in shown & ways.keys()} or ways) > 1:
                one, other = [o for o in orders if o in ways][:: len(ways) - 1]
                for i in np.flatnonzero(ways[one].view(int) != ways[other].view(int))[:1].tolist():
                    argument = "year_first" if other == "ymd" else "day_first"
                    days = {ways[o][i].item(): o[0] == argument[0] for o in (one, other)}
                    choices = {f"{d.day} {d:%B %Y}" if d else "a slip": v for d, v in days.items()}
                    raise AmbiguousFile(self.place(name, columns[name][i], i), argument, choices)
            found[name] = ways
        return {name: next(iter(ways.values())) for name, ways in found.items()}

    def number_column(self, name: str, cells: list[str], mark: str) -> Column:
        texts = [cell.replace(",", ".") for cell in cells] if mark == ".," else cells
        values, unit = numbers.parse_numbers(texts, mark[0])
        if not self.options.decimal and (i := numbers.against_the_mark(cells, values, mark)) != -1:
            choices = {f"{values[i]:.15g}": mark, f"{values[i] / 1000:.15g}": ".,"}
            raise AmbiguousFile(self.place(name, cells[i], i), "decimal", choices)
        return self.checked(Column(name, values, unit), cells, np.isinf(values), "number")

    def date_column(self, name: str, cells: list[str], values: NDArray[np.datetime64]) -> Column:
        empty = np.isnat(values)
        if not empty.all() and not dates.FULL_YEAR.search(cells[empty.argmin()]):
            self.notes.append(f"The two-digit years in {name!r} are taken to lie in 1969–2068.")
        return self.checked(Column(name, values), cells, empty, "date")

    def time_column(self, name: str, cells: list[str]) -> Column:
        values, unit = dates.parse_durations(cells)
        unread = np.isinf(values)
        values[unread] = np.nan
        day, steps = 1440 if unit == "min" else 24, np.diff(values[~unread])
        if values[~unread].max() < day and (steps < 0).any() and (steps % day < day / 4).all():
            problem = f"The times in {name!r} pass midnight. Add each one's date to its cell."
            return Column(name, as_text(cells), problem=problem)
        return self.checked(Column(name, values, unit), cells, unread, "time")

    def numbers_as_dates(self, column: Column) -> Column:
        """In a column named as dates, 20250331 and 202503 are, and so is a spreadsheet's 45747."""
        if column.values.dtype != float or not PERIOD_NAME.search(column.name):
            return column
        low, high = np.fmin.reduce(column.values), np.fmax.reduce(column.values)
        if DATE_NAME.search(column.name) and 20_000 < low <= high < 70_000:
            self.notes.append(f"{column.name!r} is read as a spreadsheet's day numbers: dates.")
            seconds = np.round(column.values * 86_400).astype("timedelta64[s]")
            return replace(column, values=SPREADSHEET_DAY_ZERO + seconds)
        if 1e7 < low <= high < 3e7 or 170_000 < low <= high < 220_000:
            digits = map("{:.15g}".format, column.values.tolist())
            texts = [f"{d[:4]}-{d[4:6]}-{d[6:] or '01'}" for d in digits]
            (values,) = dates.readings(texts, ["ymd"]).values()
            if (np.isnat(values) == column.missing).all():
                return replace(column, values=values)
        return column

    def checked(self, column: Column, cells: list[str], unread: ArrayLike, kind: str) -> Column:
        """The column as it is or, if a filled cell could not be read, marked as unusable."""
        strays = [i for i in np.flatnonzero(unread).tolist() if not numbers.is_missing(cells[i])]
        if not strays:
            return column
        others = f" It is the first of {len(strays):,} such cells." * (len(strays) > 1)
        header = " If that row is the header, say so with header=." * (strays[0] == 0)
        problem = (
            f"{self.place(column.name, cells[strays[0]], strays[0])} is not a {kind} like the "
            f"rest.{others} Correct it or empty it, then read the file again.{header}"
        )
        return replace(column, values=as_text(cells), problem=problem)

    def place(self, name: str, cell: str, index: int) -> str:
        return f"In row {self.row_numbers[index]} of {name!r}, {shortened(cell.strip())!r}"
