"""A table's cells as text, with nothing interpreted: for rosters, where 007 is not 7."""

from collections.abc import Callable, Iterable
from itertools import islice
from statistics import median_high

from lsq_course.data.delimited import MARKS, DelimitedText, decoded, is_workbook, split
from lsq_course.data.options import check_size
from lsq_course.data.workbook import Workbook


def read_cells(
    content: bytes, sheet: str | None = None, is_heading: Callable[[str], object] = lambda _: False
) -> list[list[str]]:
    """The rows of a text file, or of a workbook's named or first sheet, from the headings down.

    The headings are the first row with a cell that `is_heading`, or else the first that is over
    half as full as most. Spaces never separate cells, so a column of names stays whole.
    """
    check_size(len(content), "bytes")

    def headings(rows: Iterable[list[str]]) -> tuple[bool, int, int]:
        """Whether a heading was found, how many columns it heads, and minus its row's index."""
        rows = list(islice(rows, 30)) or [[]]
        filled = [sum(map(bool, map(str.strip, r))) * ("".join(r[:1])[:2] != "# ") for r in rows]
        usual = median_high([count for count in filled if count] or [0])
        named = [i for i, row in enumerate(rows) if any(map(is_heading, map(str.strip, row)))]
        top = [*named, *(i for i, count in enumerate(filled) if 2 * count > usual), 0][0]
        return bool(named), min(filled[top], usual), -top

    if is_workbook(content):
        book = Workbook(content)
        rows = book.rows(sheet or book.sheets[0])
    else:
        text, named = decoded(content)
        start = text[:100_000].splitlines(keepends=True)
        mark = named or max(MARKS, key=lambda mark: headings(split(start, mark, strict=False)))
        rows = list(DelimitedText(text, mark))
    return rows[-headings(rows)[2] :]
