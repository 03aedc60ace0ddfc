"""Text files: decode the bytes, find what separates the cells, and split the lines."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from lsq_course.data.layout import is_value
from lsq_course.maths import DataError

GAP = "  "  # two or more spaces, so that a cell may hold single ones
MARKS, SPACES = ("\t", ";", "|", ","), (" ", GAP)
NOT_A_TABLE = re.compile(r"\s*(?:%PDF|\{\s*\"|\[\s*[{\[]|<[?!]|<html|<table|\{\\rtf)", re.I)
BLOCK = re.compile(r"(?s).{1,65536}[^\n]*\n?")  # some whole lines: all at once take much memory
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass(frozen=True)
class DelimitedText:
    """Iterating gives each row's cells."""

    text: str
    delimiter: str

    def __iter__(self) -> Iterator[list[str]]:
        count = 0
        try:
            for count, row in enumerate(split(lines_of(self.text), self.delimiter, True), 1):  # noqa: B007
                yield row
        except csv.Error as error:
            raise DataError(
                f"Row {count + 1} cannot be split into cells ({error}). Look there for a "
                "quotation mark without its partner, or save the file again as CSV."
            ) from None


def lines_of(text: str) -> Iterator[str]:
    return chain.from_iterable(io.StringIO(block[0]) for block in BLOCK.finditer(text))


def split(lines: Iterable[str], delimiter: str, strict: bool) -> Iterator[list[str]]:
    if delimiter == GAP:
        lines, delimiter = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    elif delimiter == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))  # a zip archive, or old Excel


def decoded(content: bytes) -> tuple[str, str]:
    """The text with plain line ends, and the delimiter if the file names it."""
    from bs4 import UnicodeDammit  # slow to import, and a workbook does without it

    content += b"\n" * (len(content) < 4)  # with no text at all, the library logs a warning
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    start = text[:2000]
    if NOT_A_TABLE.match(start) or len(CONTROL.findall(start)) > len(start) / 20:
        raise DataError(
            "This file is not a table in a format that can be read. "
            'Save it from a spreadsheet as "CSV UTF-8" or as an .xlsx workbook.'
        )
    text = text.replace("\0", "").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if comments := re.match(r"(?:#.*\n)+", text):  # an odd quotation mark there opens no cell
        text = re.sub(r'(?m)^([^"\n]*)"([^"\n]*)$', r"\1\2", comments[0]) + text[comments.end() :]
    if hint := re.match(r"sep=([^\w\"\n])(?=\n)", text):  # Excel's way of naming the delimiter
        return text[hint.end() :], hint[1]
    return text, ""


def find_delimiter(text: str) -> str:
    """The delimiter that leaves the first lines in even rows, with numbers and dates intact."""
    filled = filter(str.strip, lines_of(text))
    lines = [*islice((line for line in islice(filled, 1000) if line[0] != "#"), 100)]
    lines = [line[:5000].rstrip("\n") for line in lines or islice(lines_of(text), 100)]
    even, digits, joined = {}, {}, "".join(lines)
    for delimiter in (d for d in MARKS + SPACES if d in joined):
        rows = [row for line in lines for row in split([line], delimiter, strict=False)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths and widths.total() >= len(lines) / 3:
            even[delimiter] = max(widths.values())
            cells = (cell for row in rows[:: -1 - len(rows) // 20] if len(row) > 1 for cell in row)
            digits[delimiter] = sum(map(str.isdigit, "".join(filter(is_value, cells))))
    marks = [mark for mark in even if mark in MARKS]
    mark = max(marks, key=lambda mark: (digits[mark], even[mark]), default=None)
    spaces = max((d for d in even if d in SPACES and digits[d]), key=even.__getitem__, default=None)
    if mark != "," or spaces is None:
        return mark or spaces or "\t"
    # Commas beside spaces may be decimal commas: 1,5 2,5.
    beside_words = sum(bool(re.search(r"\D,|,\D", line)) for line in lines) > len(lines) / 2
    separates = beside_words or even[mark] > even[spaces] or digits[mark] > digits[spaces]
    return mark if separates and digits[mark] else spaces
