"""Rows and cells whose numbers show that they are not observations: totals, codes, other blocks."""

import re
from collections.abc import Iterable, Mapping
from itertools import takewhile

import numpy as np

from lsq_course.data.body import TOTAL
from lsq_course.data.column import row_list
from lsq_course.data.options import AmbiguousFile, Options
from lsq_course.data.table import Table, position
from lsq_course.maths import Vector

CALLED_A_TOTAL = re.compile(r"(?:[^,]* |sub-?)?totals?:?", re.I)  # not "Population, total"
STOCK_CODE = re.compile(r"-?9{2,6}(?:\.9+)?|-9\.99+")
MOST_HINTS = 100  # a blank label, or "Average", that recurs more often marks nothing out
least, most = np.fmin.reduce, np.fmax.reduce  # these pass over NaN


def screened(table: Table, gaps: dict[int, int], options: Options) -> Table:
    """`gaps` has the number of each row that is under blank ones, and how many those are."""
    with np.errstate(over="ignore", invalid="ignore"):
        table = without_totals(table, gaps, options)
        table = without_codes(table, options) if len(table) else table
        return table if options.past_gaps else first_block(table, gaps, options)


def lies_far(values: Vector, rest: Vector) -> bool:
    """Whether the values are further from the rest than twice the rest's whole range."""
    beyond = np.fmax(least(values) - most(rest), least(rest) - most(values))
    return bool(beyond > 2 * (most(rest) - least(rest)) > 0)


def without_totals(table: Table, gaps: dict[int, int], options: Options) -> Table:
    """A total or mean agrees with the rows above it. Unless it is also marked out, we ask."""
    numbers = [column.values for column in table.contents if column.values.dtype == float]
    words, blank = labelled_rows(table), np.flatnonzero(table.contents[0].missing)
    apart = {*table.row_numbers.searchsorted(list(gaps)), *blank[-MOST_HINTS:]}
    ends = {len(table) - 2, len(table) - 1, *(index - 1 for index in apart)}
    keep, start, doubtful = np.ones(len(table), bool), 0, list[int]()
    for index in sorted({*words, *apart, *ends} - {-1, len(table)}):
        word, is_apart = words.get(index, ""), index in apart or 0 < start == index
        # The more that marks a row out, the fewer rows it needs, and the more it may be rounded.
        rows, share = (1, 0.1) if word else (2, 0.02) if is_apart else (3, 0.001)
        agrees = any(
            agreements(((v[index], v[i:index][keep[i:index]]) for v in numbers), share) > (rows > 2)
            for i in sorted({max([start, *(i for i in apart if i < index)]), start, 0})[::-1]
            if np.count_nonzero(keep[i:index]) >= rows
        )
        if agrees or CALLED_A_TOTAL.fullmatch(word):
            keep[index], start = False, index + 1
            sure = agrees and (word or is_apart and (table.contents[0].is_text or index > 4))
            doubtful += [] if sure else [index]
    question = row_list(table.row_numbers[doubtful]).capitalize(), "a total or mean", "data"
    keep[doubtful] = bool(doubtful) and not options.settle("totals", *question)
    note = f"Left out {row_list(table.row_numbers[~keep])}: the total or mean of rows above."
    return table if keep.all() else table.noting(note).where(keep)


def labelled_rows(table: Table) -> dict[int, str]:
    """The rows that start with a label such as "North Total", unless most rows do."""
    found: dict[int, str] = {}
    for labels in (column.values for column in takewhile(lambda c: c.is_text, table.contents)):
        if TOTAL.search("\n".join(distinct := set(labels.tolist()))):
            words = set(filter(TOTAL.search, distinct))
            rows = {i: label for i, label in enumerate(labels) if label in words}
            if len(rows) > MOST_HINTS:
                rows = {i: label for i, label in rows.items() if CALLED_A_TOTAL.fullmatch(label)}
            found |= rows if len(rows) <= len(table) / 2 else {}
    return found


def agreements(columns: Iterable[tuple[float, Vector]], share: float) -> int:
    """How many values are the sum or mean of those above them. 0 if any is neither."""
    count = 0
    for value, above in columns:
        if not np.isnan(value) and len(above := above[~np.isnan(above)]):
            rounding = 0.5 / 10 ** len(f"{value:.9f}".rstrip("0").partition(".")[2])
            slack = min(rounding, share * (spread := np.ptp(above))) + 1e-9 * abs(value)
            if not abs(value - above.sum() / np.array([1, len(above)])).min() <= slack:
                return 0
            count += bool(spread or value != above[0])
    return count


def without_codes(table: Table, options: Options) -> Table:
    """Empty the cells that hold a code for "no reading". Ask about a far one such as −999."""
    given = {} if options.missing is None else options.missing
    by_name = given if isinstance(given, Mapping) else dict.fromkeys(table.columns, given)
    codes = {table.columns[position(n, table.columns, "column")]: c for n, c in by_name.items()}
    suspects: dict[float, dict[str, int]] = {}
    for name, values in ((c.name, c.values) for c in table.contents if c.values.dtype == float):
        if name in codes and (coded := np.isin(values, codes[name])).any():
            values[coded], rows = np.nan, row_list(table.row_numbers[coded])
            table = table.noting(f"{name!r} has a code for no reading in {rows}.")
        for end in () if name in codes else (least(values), most(values)):
            rest = values[values != end] if STOCK_CODE.fullmatch(f"{end:.12g}") else values[:0]
            if len(rest) > 1 and (lies_far(np.array([end]), rest) or end < 0 <= least(rest)):
                suspects.setdefault(float(end), {})[name] = table.row_numbers[values == end][0]
    for code, places in suspects.items():
        readings = {"a code for no reading": [code], "a measurement": []}
        choices = {words: codes | dict.fromkeys(places, them) for words, them in readings.items()}
        name, row = next(iter(places.items()))
        raise AmbiguousFile(f"In row {row} of {name!r}, {code:.12g}", "missing", choices)
    return table


def first_block(table: Table, gaps: dict[int, int], options: Options) -> Table:
    """The table ends at a wide gap with far-off numbers below. With one of those signs, we ask."""
    numbers = [column.values for column in table.contents if column.values.dtype == float]
    for row, index in zip(gaps, table.row_numbers.searchsorted(list(gaps)), strict=True):
        far = 3 < index < len(table) and any(lies_far(v[index:], v[:index]) for v in numbers)
        signs = (far + (gaps[row] > 1)) * (0 < index < len(table))
        question = f"Row {row} and those below it", "more of the table", "a separate block"
        if signs > 1 or (signs and not options.settle("past_gaps", *question)):
            note = f"Left out row {row} and all below it: a separate block, under a gap."
            return table.noting(note).where(np.arange(len(table)) < index)
    return table
