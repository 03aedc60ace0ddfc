"""Read a file of your own."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsq_course.data.options import LIMITS, Options, check_size
from lsq_course.data.table import Table
from lsq_course.maths import DataError


def read_table(
    source: object,
    *,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    year_first: bool | None = None,
    missing: Sequence[float] | Mapping[str, Sequence[float]] | None = None,
    totals: bool | None = None,
    past_gaps: bool | None = None,
    row_names: bool | None = None,
    quiet: bool = False,
) -> Table:
    """The table in a CSV or other text file, or in an xlsx, xls or ods workbook.

    `source` is a path, a `FileUpload` widget or one of its files, bytes, or an open file.
    The file usually settles the rest:

    sheet: the name of a workbook's sheet.
    header: the number of the row that names the columns, counting from 1; 0 if there is none.
    decimal: "." if 1,234 is over a thousand, "," if it is a little over one, ".," for both.
    day_first: True if 03/04/2025 is in April, False if it is in March.
    year_first: True if 25-03-11 is in 2025, False if it is in 2011.
    missing: codes for "no reading": [-999] for every column, or {"depth": [-999]} for one.
    totals: True if a row that looks like a total or mean is one, False if it is data.
    past_gaps: True if the table goes on below blank rows, False if it ends there.
    row_names: True if each row starts with a name that has no heading, as R writes.
    quiet: do not print what was left out. `table.notes` has it either way.
    """
    from lsq_course.data.parse import parse_file  # its libraries are slow to import

    if decimal not in (None, ".", ",", ".,"):
        raise DataError(f'`decimal` must be ".", "," or ".,", not {decimal!r}.')
    if header is not None and not (isinstance(header, int) and header >= 0):
        raise DataError(f"`header` must be a row number from 1, or 0 for none, not {header!r}.")
    options = Options(header, decimal, missing, day_first, year_first, totals, past_gaps, row_names)
    for name, value in zip(Options._fields[3:], options[3:], strict=True):
        if value not in (None, True, False):
            raise DataError(f"`{name}` must be True or False, not {value!r}.")
    name, content = name_and_content(source)
    check_size(len(content), "bytes")
    table = parse_file(content, sheet, options)
    if table.notes and not quiet:
        print(*table.notes, sep="\n")
    given = {"sheet": sheet, **options._asdict()}.items()
    call = ", ".join([repr(name), *(f"{k}={v!r}" for k, v in given if v is not None)])
    return replace(table, title=Path(name).name, call=f"read_table({call})" * bool(name))


def name_and_content(source: Any) -> tuple[str, bytes]:
    if isinstance(source, str | os.PathLike):
        return os.fspath(source), read_path(os.fspath(source), Path())
    if isinstance(source, bytes | bytearray | memoryview):
        return "", bytes(source)
    if isinstance(source, Mapping) and "content" in source:
        return source.get("name", ""), bytes(source["content"])
    if hasattr(source, "read"):
        try:
            content = source.read(LIMITS["bytes"] + 1)
        except UnicodeDecodeError:
            raise DataError('Give the file\'s path, or open it in binary mode, "rb".') from None
        content = content.encode() if isinstance(content, str) else content
        return str(getattr(source, "name", "")), content
    files = getattr(source, "value", source)
    if isinstance(files, Sequence) and all(isinstance(file, Mapping) for file in files):
        if not files:
            raise DataError("No file has been uploaded yet. Press the Upload button and pick one.")
        if len(files) > 1:
            raise DataError(f"{len(files)} files were uploaded. Pick one: upload.value[0].")
        return name_and_content(files[0])
    raise DataError(
        f"read_table needs a file's path or an uploaded file, not a {type(source).__name__}."
    )


def read_path(name: str, folder: Path) -> bytes:
    try:
        path = folder / os.path.expanduser(name)  # noqa: PTH111  (pathlib's raises on "~$book.xlsx")
        check_size(path.stat().st_size, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise DataError(
            f"Cannot open {name!r}: {error.strerror}. Put the file in the notebook's folder "
            "and give its name with its ending, or give its full path."
        ) from None
