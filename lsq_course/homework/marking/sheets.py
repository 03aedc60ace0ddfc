"""Reading and writing the CSV files that an instructor opens in a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.data.cells import read_cells
from lsq_course.data.numbers import parse_number
from lsq_course.homework import HomeworkError
from lsq_course.maths import DataError, _display

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
FORMULA = re.compile(r"'*\s*[=+\-@]\s*\S")  # apostrophes too, so that guarding can be undone


def read_rows(path: Path, is_heading: Callable[[str], bool]) -> list[list[str]]:
    """The filled rows from the headings down, all of one length, however the file was saved."""
    try:
        cells = read_cells(path.read_bytes(), is_heading=is_heading)
    except DataError as error:
        raise HomeworkError(f"{path}: {error}") from None
    if not (rows := [row for row in cells if "".join(row).strip()]):
        raise HomeworkError(f"{path} is empty.")
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows]


def files_graded(folder: Path) -> dict[str, str]:
    """Each student's file in the last results, which is all that release 0.1.0 kept of a run."""
    if not (path := folder / "results" / "grades.csv").exists():
        return {}
    headings, *rows = read_rows(path, lambda cell: cell == "student_id")
    named = (dict(zip(headings, map(unguarded, row), strict=True)) for row in rows)
    return {row[headings[0]]: row.get("file", "") for row in named}


def write_rows(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """Write for a spreadsheet: no cell runs as a formula, and Excel can tell that it is UTF-8."""
    content = as_csv([_guarded(cell) for cell in row] for row in rows)
    write_whole(path, content if content.isascii() else "\ufeff".encode() + content)


def as_csv(rows: Iterable[Sequence[str]], quote_all: bool = False) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL).writerows(rows)
    return text.getvalue().encode(errors="replace")


def _guarded(cell: object) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    text = points(cell) if isinstance(cell, float | int) else CONTROL.sub(" ", str(cell or ""))
    return f"'{text}" if FORMULA.match(text) and cell_number(text) is None else text


def unguarded(cell: str) -> str:
    """A cell of ours as it was typed."""
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def check_closed(path: Path) -> None:
    """Refuse a file that a spreadsheet has open. Excel on Windows locks it; others leave a sign."""
    place = path.resolve()
    signs = [place.with_name(name) for name in (f"~${place.name}", f".~lock.{place.name}#")]
    if sign := next((sign for sign in signs if sign.exists()), None):
        raise HomeworkError(
            f"{path} is open in a spreadsheet. Save and close it, then try again. "
            f"If it is not open, delete {sign}."
        )
    try:
        if place.exists():
            place.open("r+b").close()
    except PermissionError:
        raise HomeworkError(
            f"{path} is open in Excel, or is read-only. Save and close it, then try again."
        ) from None


def cell_number(cell: str) -> float | None:
    """A cell's number, written with a decimal point or comma."""
    return parse_number(cell.strip(), "," if "," in cell else ".")


def points(value: float | None) -> str:
    """A mark, to two decimal places at most."""
    return "–" if value is None else _display.number(round(value, 2))
