"""Where the table starts: titles and comments, then a header and its units, then the data."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from lsq_course.data.dates import is_date, is_duration
from lsq_course.data.numbers import is_missing, is_number
from lsq_course.data.options import Options
from lsq_course.maths import DataError

COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")  # but not #N/A, #DIV/0! and their kin
RULE = re.compile(r"[-=:+|`\s]*")
YEAR = re.compile(r"\s*(?:19|20)\d\d\s*")
UNIT = re.compile(
    r"[(\[].*[)\]]|1/\w+|[^\s\d#]{0,6}[%°/²³µμ$€£]\S{0,6}"
    r"|[kmcndMG]?(?:m|g|s|[lL]|N|J|W|Wh|V|A|Pa|Hz|mol)|units?|"
    r"[tKCFh]|ha|min|hr|sec|yr|in|ft|mi|lbs?|oz|mph|ppm|ppb|psi|bar|rpm|deg[CF]?|kcal|USD|EUR|GBP"
    r"|(?:second|minute|hour|day|week|month|year|tonne|ton|metre|meter|gram|dollar|degree)s"
)


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell) or is_duration(cell)


class Row:
    """A row's cells, and which of them hold numbers or dates, and which other words."""

    def __init__(self, cells: list[str], number: int = 0) -> None:
        self.cells, self.number = cells, number
        self.values = {i for i, cell in enumerate(cells) if is_value(cell)}
        self.words = {i for i, c in enumerate(cells) if i not in self.values and not is_missing(c)}
        self.filled = self.values | self.words

    def has_units(self, numeric: set[int]) -> bool:
        cells = [self.cells[column].strip() for column in self.words & numeric]
        return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)

    def is_heading(self, numeric: set[int]) -> bool:
        return not self.values and (len(self.words & numeric) > 1 or self.has_units(numeric))

    def has_years(self) -> bool:
        return all(YEAR.fullmatch(self.cells[column]) for column in self.values)


class Layout(NamedTuple):
    header: list[str]  # empty if there is none
    units: list[str]
    start: int  # how many rows come before the data
    width: int
    numeric: set[int]  # the columns that start with numbers or dates
    has_comments: bool  # false where "#" starts the rows' own labels: #1, #2, …
    above: list[int]  # the numbers of the other rows that come before the data


def find_layout(lines: Sequence[list[str]], delimiter: str, options: Options) -> Layout:
    """The layout that a file's first rows show."""
    used = {n: cells for n, cells in enumerate(lines, 1) if not RULE.fullmatch("".join(cells))}
    if not used:
        raise DataError("The file is empty. Check that it was saved with its data.")
    hashed = {n for n, cells in used.items() if COMMENT.match(cells[0])}
    labelled = [n for n in hashed if any(map(is_value, used[n][1:]))]
    has_comments = len(labelled) < 2 or any(
        n > min(labelled) and any(map(is_value, used[n])) for n in used.keys() - hashed
    )
    content = [n for n in used if not (has_comments and n in hashed)]
    rows = [Row(used[n], n) for n in [n for n in content if n > (options.header or 0)][:100]]
    numeric, first = first_data_row(rows)
    top = guess_header(rows, first, numeric) if options.header is None else options.header
    if top:
        below = [row for row in rows if row.number > top]
        headings = [*takewhile(lambda row: row.is_heading(numeric), below[:-1])]
        units = ([row for row in headings if row.has_units(numeric)][-1:] or headings)[:1]
        names, data = lines[top - 1], below[len(headings) :]
        names = ["row name"] * has_row_names(names, data, delimiter, options) + names
    else:
        upwards = reversed(rows[: rows.index(first)])
        partial = [*takewhile(lambda row: row.values and not row.words & numeric, upwards)]
        names, units, data = [], [], rows[rows.index(first) - len(partial) :]
        if options.header is None and data[0].number - 1 in hashed:  # NumPy writes "# x y"
            names = used[data[0].number - 1]
            name = re.sub(r"^\s*#(?! of )", "", names[0]).strip()
            names = [name or "#"] * bool(name or not delimiter.startswith(" ")) + names[1:]
            names = names if len(names) == len(first.cells) else []
    width = len(names) or max(len(row.cells) for row in data if row.values)
    unit_cells = units[0].cells if units else []
    above = [n for n in content if top != n < data[0].number and used[n] is not unit_cells]
    return Layout(names, unit_cells, data[0].number - 1, width, numeric, has_comments, above)


def first_data_row(rows: list[Row]) -> tuple[set[int], Row]:
    """The columns of numbers, and the first row too full to be a detail such as "Rows, 12"."""
    rows = [row for row in rows if row.values]
    sample = rows[len(rows) // 3 :]
    columns = set().union(*(row.filled for row in sample))
    numeric = {c for c in columns if sum((c in r.values) - (c in r.words) for r in sample) >= 0}
    if not (rows := [row for row in rows if row.values & numeric]):
        raise DataError(
            "The file has no rows of numbers below its header. Check that it was saved with its "
            "data, one observation to a row, and that the numbers have no words beside them."
        )
    usual = min(3, sorted(len(row.filled) for row in sample)[len(sample) // 2])
    full = (row for row in rows if 2 * len(row.values & numeric) > len(numeric))
    return numeric, next((row for row in full if len(row.filled) >= usual), rows[0])


def guess_header(rows: list[Row], first: Row, numeric: set[int]) -> int:
    """The number of the row that names the most columns, or 0."""
    above, below = rows[: rows.index(first)], [r for r in rows if r.number > first.number]
    if first.words and first.has_years() and not any(r.words >= first.filled for r in above):
        years = [row.has_years() for row in below if row.values]
        if 2 * sum(years) < len(years):
            return first.number  # such as "site, 2024, 2025"
    title = {min(first.filled | numeric)}  # a title fills the first cell alone
    named = [r for r in above if r.words & numeric and (r.filled != title or first.filled == title)]
    if not named:
        return first.number if first.words & numeric and below else 0  # such as "dose, 1, 2"
    stack = [max(reversed(named), key=lambda row: (len(row.words & numeric), len(row.words)))]
    for row in reversed(named):  # an instrument may write several header rows
        if row.number == stack[0].number - 1 and row.words >= stack[0].words & numeric:
            stack.insert(0, row)
    if names := [i - 1 for i, row in enumerate(stack) if i and row.has_units(numeric)]:
        long, short = stack[max(names[0] - 1, 0)], stack[names[0]]  # "Time, Position" over "t, x"
        fuller = {a for a, b in zip(long.cells, short.cells, strict=False) if len(a) > len(b) > 0}
        return (long if len(fuller) == len(short.words) else short).number
    # With one column of numbers to go by, a word under the header may be a stray cell.
    is_stray = len(numeric) == 1 < len(stack) and len(stack[-2].words) >= len(stack[-1].words)
    return stack[-1 - is_stray].number


def has_row_names(names: list[str], data: list[Row], delimiter: str, options: Options) -> bool:
    """Whether each row starts with a name that has no heading, as R writes."""
    starts, longer = [r.cells[0] for r in data], {len(r.cells) - len(names) for r in data} == {1}
    if options.row_names is not None or not longer or len(set(starts)) < len(data):
        return bool(options.row_names)
    if any(row.cells[-1].strip() for row in data):  # between commas, 2,5 may be one number
        return delimiter != "," or any("." in "".join(row.cells) for row in data)
    if delimiter != "\t" or len(names) < 3 or starts != [str(i + 1) for i in range(len(data))]:
        return False
    return bool(re.match("note|comment|remark", names[-1], re.I)) or options.settle(
        "row_names", "The 1, 2, 3 that start the rows", "R's row names", f"the column {names[0]!r}"
    )
