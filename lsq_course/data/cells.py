"""A table's cells as text, with nothing interpreted: for rosters, where 007 is not 7."""

from collections.abc import Callable
from itertools import islice

from lsq_course.data import limits
from lsq_course.data.delimited import MARKS, DelimitedText, is_workbook, open_text, split


def read_cells(
    content: bytes, sheet: str | None = None, is_heading: Callable[[str], object] = lambda _: False
) -> list[list[str]]:
    """The rows of a text file, or of a workbook's named or first sheet, from the headings down.

    The headings are the first row with a cell that `is_heading`, or else the first that is over
    half as full as the fullest. Spaces never separate cells, so a column of names stays whole.
    """
    limits.check_size(len(content), limits.MAX_BYTES, "bytes")

    def place(rows: list[list[str]]) -> tuple[bool, int, int]:
        """Whether a heading was found, how many cells its row fills, and minus the row's index."""
        filled = [sum(map(bool, map(str.strip, r))) * ("".join(r[:1])[:2] != "# ") for r in rows]
        named = [i for i, row in enumerate(rows) if any(is_heading(cell.strip()) for cell in row)]
        full = [i for i, count in enumerate(filled) if 2 * count > max(filled)]
        top = [*named, *full, 0][0]
        return bool(named), sum(filled[top : top + 1]), -top

    if is_workbook(content):
        from lsq_course.data.workbook import Workbook

        book = Workbook(content)
        rows = book.rows(sheet or book.sheets[0])
        return rows[-place(rows[:30])[2] :]
    file = open_text(content)
    lines = [line[:100_000] for line in islice(file.lines(), 30)]
    places = {mark: place([next(split([line], mark, False)) for line in lines]) for mark in MARKS}
    mark = max(places, key=places.__getitem__)
    return list(DelimitedText(file.text.split("\n", -places[mark][2])[-1], mark))
