"""Reading and writing the CSV files that an instructor opens in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.data.cells import read_cells
from lsq_course.data.numbers import parse_number
from lsq_course.homework import HomeworkError
from lsq_course.maths import DataError

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
FORMULA = re.compile(r"\s*[=+\-@]\s*\S")


def read_rows(path: Path) -> list[list[str]]:
    """The rows that hold anything, all of one length, however the file was saved."""
    try:
        rows = [row for row in read_cells(path.read_bytes()) if "".join(row).strip()]
    except DataError as error:
        raise HomeworkError(f"{path}: {error}") from None
    if not rows:
        raise HomeworkError(f"{path} is empty.")
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Replace a file in one step, so that an interruption leaves either the old or the new."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    content = text.getvalue()
    write_whole(path, content.encode("utf-8" if content.isascii() else "utf-8-sig", "replace"))


def _inert(cell: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    if isinstance(cell, float | int):
        return f"{round(cell, 2):g}"
    text = "" if cell is None else CONTROL.sub(" ", str(cell))
    return f"'{text}" if FORMULA.match(text) and number(text) is None else text


def number(cell: str) -> float | None:
    """A cell's number, written with a decimal point or comma."""
    return parse_number(cell.strip(), "," if "," in cell else ".")
