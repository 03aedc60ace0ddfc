"""Workbooks (xlsx, xls, ods): check their size, then give each sheet's cells as text."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lsq_course.data import limits
from lsq_course.data.numbers import StoredNumber
from lsq_course.data.table import position
from lsq_course.maths import DataError

XLSX_CELL = re.compile(rb""" r=["']([A-Z]{1,3})(\d+)["'][^<>/]*>""")  # not an empty <c …/>
ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
ODS_REPEAT = re.compile(rb"""-repeated=["'](\d+)""")


class Workbook:
    def __init__(self, content: bytes) -> None:
        with explaining_damage():
            if content.startswith(b"PK"):
                check_archive(content)
            self.book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets = [
            sheet.name
            for sheet in self.book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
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
        rows.reverse()  # so that each row is freed as soon as it has been converted
        return [list(map(cell_text, rows.pop())) for _ in range(len(rows))]


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        return StoredNumber(repr(cell).removesuffix(".0"))
    return cell.value if isinstance(cell, CellError) else str(cell)


@contextmanager
def explaining_damage() -> Iterator[None]:
    try:
        yield
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DataError(
            f"This file cannot be opened as a workbook ({error}). If it is a zip archive, unpack "
            "it. Otherwise save it again as .xlsx or CSV, without a password."
        ) from None


def check_extent(rows: int, columns: int) -> None:
    if rows * columns > limits.MAX_CELLS:
        raise DataError(
            f"A sheet reaches row {rows:,} and column {columns:,}, which is more than the limit of "
            f"{limits.MAX_CELLS:,} cells. Delete any stray cell far from the table, or copy the "
            "part that you need to a new workbook."
        )


def check_archive(content: bytes) -> None:
    """Refuse before calamine sets aside memory for every cell up to the farthest one."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(part.file_size for part in archive.infolist())
        limits.check_size(unpacked, limits.MAX_UNPACKED_BYTES, "bytes when unpacked")
        if "xl/workbook.bin" in archive.namelist():
            raise DataError("An .xlsb workbook cannot be read. Save it as .xlsx.")
        for name in archive.namelist():
            if name == "content.xml" or "sheets/" in name:
                with archive.open(name) as part:
                    (check_ods if name == "content.xml" else check_xlsx)(whole_tags(part))


def whole_tags(part: IO[bytes]) -> Iterator[bytes]:
    """XML in pieces that do not end in the middle of a tag."""
    rest = b""
    while piece := part.read(1 << 20):
        tags, end, tail = piece.rpartition(b">")
        if end:
            yield rest + tags + end
        rest = tail


def check_xlsx(pieces: Iterator[bytes]) -> None:
    rows = columns = 0
    for piece in pieces:
        if cells := XLSX_CELL.findall(piece):
            rows = max(rows, max(map(int, {digits for _, digits in cells})))
            for letters in {letters for letters, _ in cells}:
                number = sum((code - 64) * 26**place for place, code in enumerate(letters[::-1]))
                columns = max(columns, number)
            check_extent(rows, columns)


def check_ods(pieces: Iterator[bytes]) -> None:
    """An ods file gives no addresses: it says how often each row and each cell is repeated."""
    row = column = columns = 0
    for piece in pieces:
        for tag, attributes in ODS_TAG.findall(piece):
            times = int(repeat[1]) if (repeat := ODS_REPEAT.search(attributes)) else 1
            if tag == b"table":
                row = columns = 0
            elif tag == b"table-row":
                row, column = row + times, 0
            else:
                column += times
                if b"value" in attributes:
                    columns = max(columns, column)
                    check_extent(row, columns)
