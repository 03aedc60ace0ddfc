"""From a file's bytes to a Table."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

import numpy as np

from lsq_course.data import limits
from lsq_course.data.body import TOTAL, Body, Cells, read_body, read_plain_body
from lsq_course.data.convert import Converter
from lsq_course.data.delimited import SPACES, DelimitedText, is_workbook, open_text
from lsq_course.data.display import row_list
from lsq_course.data.layout import Layout, find_layout, is_value, tidy
from lsq_course.data.numbers import is_missing
from lsq_course.data.table import Table, quoted
from lsq_course.data.workbook import Workbook
from lsq_course.maths import DataError

FIRST_ROWS = 1000  # the header is looked for among these


@dataclass(frozen=True)
class Options:
    header: int | None
    decimal: str | None
    day_first: bool | None


def parse_file(content: bytes, sheet: str | None, options: Options) -> Table:
    if is_workbook(content):
        return parse_workbook(Workbook(content), sheet, options)
    if sheet is not None:
        raise DataError("This is a text file, which has no sheets. Leave out `sheet`.")
    return parse_rows(unless_one_column(open_text(content), options.decimal), options)


def parse_workbook(book: Workbook, sheet: str | None, options: Options) -> Table:
    """The named sheet, or else the first that has two columns of numbers."""
    others = []
    if sheet is None:
        sheet = next((name for name in book.sheets if suits_a_fit(book, name)), book.sheets[0])
        others = [name for name in book.sheets if name != sheet]
    sheet = book.find(sheet)
    choice = f"Read the sheet {sheet!r}. Use sheet= for another: {quoted(others)}."
    try:
        table = parse_rows(book.rows(sheet), options)
    except DataError as error:
        error.args = (f"{error} {choice}" if others else str(error),)
        raise
    notes = (choice, *table.notes) if others else table.notes
    return replace(table, notes=notes, sheet=sheet, sheets=tuple(book.sheets))


def suits_a_fit(book: Workbook, sheet: str) -> bool:
    if len(book.sheets) == 1:
        return True
    rows = book.rows(sheet, FIRST_ROWS)
    try:
        return len(find_layout(rows, None, spaced=False).numeric) > 1
    except DataError:
        return False


def unless_one_column(file: DelimitedText, decimal: str | None) -> DelimitedText:
    """One name above lines such as 1,5 may head a single column with decimal commas."""
    match = re.match(r"[^,#\n]+\n(-?\d+,\d+)\n(?:-?\d+(?:,\d+)?\n)*+\s*\Z", file.text[:4096] + "\n")
    if not match or file.delimiter != "," or decimal == ".":
        return file
    if decimal is None:
        doubt = f"{match[1]!r} could be two cells or one number"
        raise limits.AmbiguousFile(doubt, "decimal", {"two cells": ".", "one number": ","})
    return replace(file, delimiter="\t")


def parse_rows(rows: Iterable[list[str]], options: Options) -> Table:
    delimiter = rows.delimiter if isinstance(rows, DelimitedText) else ""
    first = list(islice(rows, FIRST_ROWS))
    limits.check_size(max(map(len, first), default=0), limits.MAX_COLUMNS, "columns")
    layout = find_layout(first, options.header, spaced=delimiter in SPACES)
    body = None
    if isinstance(rows, DelimitedText) and len(first) == FIRST_ROWS:
        body = read_plain_body(rows, layout, first[layout.start :], options.decimal)
    if body is None:
        body = read_body(rows, layout, delimiter)
    if not len(body.row_numbers):
        raise DataError("There are no rows below the header. Check the file, and `header`.")
    cells, units = named_columns(layout, body)
    converter = Converter(
        body.row_numbers, body.marks, options.decimal, options.day_first, delimiter == ","
    )
    columns = [replace(c, unit=c.unit or units[c.name]) for c in converter.convert(cells)]
    notes = (*layout_notes(layout), *body.notes, *converter.notes)
    return without_sum_row(Table(tuple(columns), body.row_numbers, notes=notes))


def named_columns(layout: Layout, body: Body) -> tuple[dict[str, Cells], dict[str, str]]:
    """Each column that is not blank, and its unit, under a name of its own."""
    columns: dict[str, Cells] = {}
    units = {}
    headings = zip_longest(range(layout.width), layout.header, layout.units, fillvalue="")
    for cells, (_, heading, unit) in zip(body.columns, headings, strict=False):
        name = " ".join(tidy(heading).split())
        if not name and isinstance(cells, list) and not any(map(str.strip, cells)):
            continue
        name = name or f"column {len(columns) + 1}"
        while name in columns:
            name += f" (column {len(columns) + 1})"
        columns[name] = cells
        units[name] = "" if is_missing(unit) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", tidy(unit))
    return columns, units


def layout_notes(layout: Layout) -> list[str]:
    notes = [f"Left out {row_list(layout.above)}, above the table."] if layout.above else []
    if not layout.header:
        notes.append("Found no header, so the columns are numbered. Use header= to name its row.")
    if any(map(is_value, layout.header)):
        notes.append("The header has numbers as names. If that row is data, use header=0.")
    if layout.units:
        notes.append("The row below the header is taken to give the units.")
    return notes


def without_sum_row(table: Table) -> Table:
    """Leave out a last row that adds up the others, if its label, or lack of one, agrees."""
    filled = [
        c.values for c in table.contents if c.values.dtype == float and c.values[-1] > -np.inf
    ]
    if len(table) < 3 or not filled:
        return table
    labels = [column.values[-1] for column in table.contents if column.is_text]
    with np.errstate(over="ignore", invalid="ignore"):
        sums = np.array([np.nansum(values[:-1]) for values in filled])
        counts = np.array([np.isfinite(values[:-1]).sum() or 1 for values in filled])
    last = np.array([values[-1] for values in filled])
    adds_up = bool(sums.any()) and np.allclose(last, sums, rtol=1e-9, atol=0)
    first = table.contents[0]
    if first.is_text and TOTAL.search(labels[0]) and labels[0] not in first.values[:-1]:
        # The arithmetic tells "Total yield" from "Total Recall".
        is_summary = adds_up or np.allclose(last, sums / counts, rtol=0.005, atol=0)
    else:
        unlabelled = first.missing[-1] or "" in labels
        adds_up &= len(table) > 3 and (len(filled) > 1 or unlabelled)
        is_summary = adds_up and (unlabelled or (bool(labels) and len(table) > 5))
    number = table.row_numbers[-1]
    if not is_summary:
        doubt = f"Kept row {number}, which equals the sum of the rows above. Delete it if a total."
        return replace(table, notes=(*table.notes, doubt)) if adds_up else table
    note = f"Left out row {number}, which is the total or mean of the rows above."
    return replace(table, notes=(*table.notes, note)).where(np.arange(len(table)) < len(table) - 1)
