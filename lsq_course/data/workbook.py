"""Workbooks (xlsx, xls, ods): check their size, then give each sheet's cells as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from string import ascii_uppercase, digits

import python_calamine as calamine

from lsq_course.data.numbers import StoredNumber
from lsq_course.data.options import LIMITS, check_size
from lsq_course.data.table import position
from lsq_course.maths import DataError

DAMAGE = calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError
XLSX_CELL = re.compile(rb""" r=["']([A-Z]{1,3}+\d++)["'][^<>/]*+>""")  # not an empty <c …/>
ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
ODS_REPEAT = re.compile(rb"""-repeated=["'](\d+)""")


class Workbook:
    def __init__(self, content: bytes) -> None:
        with explaining_damage():
            if content.startswith(b"PK"):
                check_archive(content)
            self.book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
        self.sheets = [s.name for s in self.book.sheets_metadata if (s.typ, s.visible) == shown]
        if not self.sheets:
            raise DataError("This workbook shows no sheet of cells. Unhide the one with the data.")

    def find(self, name: str) -> str:
        return self.book.sheet_names[position(name, self.book.sheet_names, "sheet")]

    def rows(self, name: str, most: int | None = None) -> list[list[str]]:
        """The sheet's cells from A1 on, so that row numbers match the spreadsheet's."""
        with explaining_damage():
            sheet = self.book.get_sheet_by_name(self.find(name), load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            check_extent(last_row + 1, last_column + 1)
            rows = sheet.to_python(skip_empty_area=False, nrows=most, preserve_errors=True)
        return [list(map(cell_text, rows.pop())) for _ in range(len(rows))][::-1]  # frees each row


def cell_text(cell: object) -> str:
    if type(cell) is float:
        return StoredNumber(repr(cell).removesuffix(".0"))
    return cell.value if isinstance(cell, calamine.CellError) else str(cell)


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise DataError(
            f"This file cannot be opened as a workbook ({error}). If it is a zip archive, unpack "
            "it. Otherwise save it again as .xlsx or CSV, without a password."
        ) from None


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > LIMITS["cells"]:
        raise DataError(
            f"A sheet reaches row {rows:,} and column {columns:,}, which is more than the limit of "
            f"{LIMITS['cells']:,} cells. Delete any stray cell far from the table, or copy the "
            "part that you need to a new workbook."
        )


def check_archive(content: bytes) -> None:
    """Refuse before calamine sets aside memory for every cell up to the farthest one."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "bytes when unpacked")
        if "xl/workbook.bin" in archive.namelist():
            raise DataError("An .xlsb workbook cannot be read. Save it as .xlsx.")
        for name in archive.namelist():
            if name == "content.xml" or "sheets/" in name:
                (check_ods if name == "content.xml" else check_xlsx)(archive.read(name))


def check_xlsx(xml: bytes) -> None:
    places = b" ".join(XLSX_CELL.findall(xml))
    letters = set(places.translate(None, digits.encode()).split())
    rows = set(places.translate(None, ascii_uppercase.encode()).split())
    columns = (sum((code - 64) * 26**k for k, code in enumerate(name[::-1])) for name in letters)
    check_extent(max(map(int, rows), default=0), max(columns, default=0))


def check_ods(xml: bytes) -> None:
    """An ods file gives no addresses: it says how often each row and each cell is repeated."""
    row = column = columns = 0
    for tag, attributes in map(re.Match.groups, ODS_TAG.finditer(xml)):
        times = int(repeat[1]) if (repeat := ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            row = columns = 0
        elif tag == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                check_extent(row, columns := max(columns, column))
