"""The rows under the header, as columns, without blank rows, comments and closing totals."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, islice
from operator import methodcaller
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_course.data.column import row_list, shortened
from lsq_course.data.delimited import BLOCK, GAP, SPACES, DelimitedText
from lsq_course.data.layout import COMMENT, RULE, Layout, Row
from lsq_course.data.numbers import PATTERNS, decimal_mark
from lsq_course.data.options import LIMITS, check_size
from lsq_course.maths import DataError, Vector

Cells = list[str] | Vector  # a column's text, or its numbers if they have been read already
Uneven = dict[int, list[str]]  # the rows with too few or too many cells, by number

TOTAL = re.compile(
    r"\b(?=[a-z]{3})(?:grand |sub-?|overall )?(?:totals?|sum|mean|average|avg|median|summe|gesamt"
    r"|mittelwert|moyenne|somme|totale|totaal|suma|promedio)\b[.:]?",
    re.I,
)
# These are also names and labels, so they count only under a total or a gap, or among numbers.
STATISTIC = re.compile(
    r"(?:min|max|minimum|maximum|count|n|range|sd|se|variance|(?:std?|standard)\.? ?\w*"
    r"|slope|gradient|(?:y.)?intercept|r(?:\^?2|²|.?squared)?|correlation) ?[.:=]?",
    re.I,
)


@dataclass
class Body:
    columns: list[Cells]
    row_numbers: NDArray[np.intp]
    marks: set[str] = field(default_factory=set)  # the decimal marks seen so far
    notes: list[str] = field(default_factory=list)
    gaps: dict[int, int] = field(default_factory=dict)  # a row's number: the blank rows above it


def read_plain_body(
    file: DelimitedText, layout: Layout, sample: Sequence[list[str]], decimal: str | None
) -> Body | None:
    """The quick way, by NumPy, for a long file that goes on as `sample` starts; else None."""
    if not sample or any(len(row) != layout.width for row in sample):
        return None
    data = file.text.split("\n", layout.start)[-1].rstrip("\n")
    check_size((count := data.count("\n") + 1) * layout.width, "cells")
    starts = list(zip(*sample, strict=True))
    marks = {decimal_mark(cells)[0] for cells in starts} - {""}
    has_point = file.delimiter == "," or not (marks or "." in data or "," in data)
    likely = set(decimal or "") or marks | ({"."} if has_point else set())
    if len(likely) != 1 or file.delimiter in likely:
        return None
    (mark,) = likely
    if "#" in data or ('"' in data and ' "' in data) or (mark == "," and "." in data):
        return None
    plain = [all(map(PATTERNS[mark].fullmatch, cells)) for cells in starts]
    # A blank row or a subtotal stops NumPy only by what it puts in a column of plain numbers.
    aside = r'\n(?! *"?-?\d)' if 0 in layout.numeric else r"\n\W*(?:\n|\Z)"
    for floats in plain, [False] * layout.width:  # a later cell may be empty, or a word
        shows_asides = floats[0] if 0 in layout.numeric else any(floats)
        has_spaced_text = file.delimiter == GAP and not all(floats)
        if has_spaced_text or (not shows_asides and re.search(aside, data)):
            break
        columns = _load(data, file.delimiter, mark, floats, starts)
        if columns and len(columns[0]) == count:
            body = Body(columns, np.arange(count) + layout.start + 1, marks)
            drop_closing_rows(body, layout, {})
            return body
    return None


def _load(data: str, delimiter: str, mark: str, plain: list[bool], starts: Any) -> list[Cells]:
    """The plain columns as finite numbers, and the others as text. None at all, if that fails."""
    lines = chain.from_iterable(b.split("\n") for b in BLOCK.findall(data.replace(mark, ".")))
    kinds = np.dtype([("", float if is_plain else object) for is_plain in plain])
    # Text gets its commas back. The cache makes equal labels one object, which speeds later steps.
    restore, between = methodcaller("replace", ".", mark), delimiter.strip(" ") or None
    labels: dict[Any, Any] = {i: restore for i in range(len(plain)) if not plain[i] and mark == ","}
    labels |= {i: cache(restore) for i, c in enumerate(starts) if len({*c}) < 200 and not plain[i]}
    try:
        rows = np.loadtxt(lines, kinds, None, between, labels, quotechar='"', ndmin=1)
    except ValueError:
        return []
    columns = [rows[name] for name in kinds.names or ()]
    if any(c.dtype == float and np.isinf(c).any() for c in columns):
        return []
    return [c.copy() if c.dtype == float else c.tolist() for c in columns]


def read_body(rows: Iterable[list[str]], layout: Layout, delimiter: str) -> Body:
    width, cells, body = layout.width, list[str](), Body([], np.arange(0))
    blank, asides, uneven = list[int](), list[int](), Uneven()
    number, gap, last_allowed = 0, 0, layout.start + LIMITS["cells"] // width
    starts_well = str.isdigit if 0 in layout.numeric else str.isalnum
    for number, row in enumerate(islice(rows, layout.start, None), start=layout.start + 1):
        if number > last_allowed:
            check_size((number - layout.start) * width, "cells")
        if len(row) == width and starts_well(row[0][:1]) and not gap:
            cells += row
        elif RULE.fullmatch("".join(row)):
            blank.append(number)
            gap += 1
        elif (layout.has_comments and COMMENT.match(row[0])) or (
            cells and 0 in layout.numeric and row[0][:1].isalpha() and TOTAL.search(row[0])
        ):
            asides.append(number)
        elif gap and not (shape := Row(row)).values and shape.words & layout.numeric:
            if shape.is_heading(layout.numeric) and row[:width] != layout.header:
                body.notes.append(f"Left out row {number} and all below it: a second table.")
                number -= 1
                break
            asides.append(number)  # a title, or the same header again: it widens the gap
            gap += 1
        else:
            if gap:
                body.gaps[number], gap = gap, 0
            if len(row) < width or "".join(row[width:]).strip():
                uneven[number] = row
            cells += row[:width] + [""] * (width - len(row))
    body.row_numbers = np.delete(np.arange(number + 1), blank + asides)[layout.start + 1 :]
    body.columns = [cells[column::width] for column in range(width)]
    if len(body.gaps) > max(2, min(100, len(body.row_numbers) / 2)):
        body.gaps = {}  # the file's way of spacing its rows
    if asides:
        body.notes.append(f"Left out {row_list(asides)}: a comment, total or heading.")
    drop_closing_rows(body, layout, uneven)
    check_uneven(body, uneven, layout, delimiter)
    return body


def drop_closing_rows(body: Body, layout: Layout, uneven: Uneven) -> None:
    """Leave out the totals, results and footnotes at the end of the table, and say so."""
    end, labels = len(body.row_numbers), {}
    for index in reversed(range(max(1, end - 50), end)):
        number = int(body.row_numbers[index])
        row = Row(uneven.get(number) or [str(column[index]) for column in body.columns])
        if (place := min(row.filled, default=0)) not in row.words or place >= layout.width:
            break
        labels[number] = label = row.cells[place].strip()
        among_numbers, is_statistic = place in layout.numeric, bool(STATISTIC.fullmatch(label))
        alone = number in uneven or row.filled == {place} and place <= min(layout.numeric)
        is_footnote = alone and layout.width > 1 and not row.values & layout.numeric
        is_total = among_numbers and TOTAL.match(label) or TOTAL.fullmatch(label)
        if is_total and label in body.columns[place][:index]:
            break  # one category among others: Good, Average, Poor
        if is_footnote or is_total or among_numbers + (number in body.gaps) + is_statistic > 1:
            end = index
        elif not (among_numbers or is_statistic):
            break
    for number in body.row_numbers[end:].tolist():
        label = shortened(labels[number])
        body.notes.append(f"Left out row {number} ({label!r}), which is not a data point.")
        uneven.pop(number, None)
    if end < len(body.row_numbers):
        body.columns, body.row_numbers = [c[:end] for c in body.columns], body.row_numbers[:end]


def check_uneven(body: Body, uneven: Uneven, layout: Layout, delimiter: str) -> None:
    """A short row lacks its last cells, unless cells are lined up by eye: then any may be gone."""
    lined_up = delimiter in SPACES or (delimiter == "\t" and "" in layout.header[1:-1])
    for number, row in uneven.items():
        if len(row) > layout.width or lined_up:
            advice = (
                "Write NA in each empty cell, and put quotation marks round text with spaces."
                if lined_up
                else f"Name every column; put quotation marks round any cell with {delimiter!r}."
            )
            raise DataError(
                f"Row {number} has {len(row)} cells, and the table has {layout.width} columns: "
                f"{shortened(delimiter.join(row))!r}. {advice}"
            )
    if uneven:
        body.notes.append(f"Too few cells in {row_list(list(uneven))}: the last count as missing.")
