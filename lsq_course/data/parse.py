"""From a file's bytes to a Table."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from lsq_course.data.body import Body, Cells, read_body, read_plain_body
from lsq_course.data.column import row_list
from lsq_course.data.convert import Converter, tidy
from lsq_course.data.delimited import DelimitedText, decoded, find_delimiter, is_workbook
from lsq_course.data.layout import Layout, find_layout, is_value
from lsq_course.data.numbers import is_missing
from lsq_course.data.options import AmbiguousFile, Options, check_size
from lsq_course.data.screening import screened
from lsq_course.data.table import Table, quoted
from lsq_course.maths import DataError

FIRST_ROWS = 1000  # the header is looked for among these


def parse_file(content: bytes, sheet: str | None, options: Options) -> Table:
    if is_workbook(content):
        return parse_workbook(content, sheet, options)
    if sheet is not None:
        raise DataError("This is a text file, which has no sheets. Leave out `sheet`.")
    return parse_rows(open_text(content, options.decimal), options)


def parse_workbook(content: bytes, sheet: str | None, options: Options) -> Table:
    """The named sheet, or else the first that has two columns of numbers."""
    from lsq_course.data.workbook import Workbook  # slow to import, and text does without it

    book = Workbook(content)
    rivals = book.sheets if sheet is None and len(book.sheets) > 1 else []
    suitable = (name for name in rivals if suits_a_fit(book.rows(name, FIRST_ROWS)))
    sheet = book.find(next(suitable, book.sheets[0]) if sheet is None else sheet)
    others = [name for name in rivals if name != sheet]
    choice = f"Read the sheet {sheet!r}. Use sheet= for another: {quoted(others)}."
    try:
        table = parse_rows(book.rows(sheet), options)
    except DataError as error:
        error.args = (f"{error} {choice}" if others else str(error),)
        raise
    notes = (choice, *table.notes) if others else table.notes
    return replace(table, notes=notes, sheet=sheet, sheets=tuple(book.sheets))


def suits_a_fit(rows: list[list[str]]) -> bool:
    try:
        return len(find_layout(rows, "", Options()).numeric) > 1
    except DataError:
        return False


def open_text(content: bytes, decimal: str | None) -> DelimitedText:
    text, delimiter = decoded(content)
    delimiter = delimiter or find_delimiter(text)
    # One name above lines such as 1,5 may head a single column with decimal commas.
    match = re.match(r"[^,#\n]+\n(-?\d+,\d+)\n(?:-?\d+(?:,\d+)?\n)*+\s*\Z", text[:4096] + "\n")
    if not match or delimiter != "," or decimal == ".":
        return DelimitedText(text, delimiter)
    if decimal is None:
        raise AmbiguousFile(repr(match[1]), "decimal", {"two cells": ".", "one number": ","})
    return DelimitedText(text, "\t")


def parse_rows(rows: Iterable[list[str]], options: Options) -> Table:
    delimiter = rows.delimiter if isinstance(rows, DelimitedText) else ""
    first = list(islice(rows, FIRST_ROWS))
    check_size(max(map(len, first), default=0), "columns")
    layout = find_layout(first, delimiter, options)
    body = None
    if isinstance(rows, DelimitedText) and len(first) == FIRST_ROWS:
        body = read_plain_body(rows, layout, first[layout.start :], options.decimal)
    body = body or read_body(rows, layout, delimiter)
    cells, units = named_columns(layout, body)
    converter = Converter(body.row_numbers, body.marks, options, delimiter == ",")
    columns = [replace(c, unit=c.unit or units[c.name]) for c in converter.convert(cells)]
    notes = (*layout_notes(layout), *body.notes, *converter.notes)
    return screened(Table(tuple(columns), body.row_numbers, notes=notes), body.gaps, options)


def named_columns(layout: Layout, body: Body) -> tuple[dict[str, Cells], dict[str, str]]:
    """Each column that is not blank, and its unit, under a name of its own."""
    columns, units, blanks = dict[str, Cells](), {}, [""] * layout.width
    headings = layout.header + blanks, layout.units + blanks
    for cells, heading, unit in zip(body.columns, *headings, strict=False):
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
    notes = [f"Left out {row_list(layout.above)}, above the data."] if layout.above else []
    if not layout.header:
        notes.append("Found no header, so the columns are numbered. Use header= to name its row.")
    if any(map(is_value, layout.header)):
        notes.append("The header has numbers as names. If that row is data, use header=0.")
    return notes + ["A row below the header is taken to give the units."] * bool(layout.units)
