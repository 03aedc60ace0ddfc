"""Numbers as people write them: 1,234.5 or 1.234,5 or (12) or 45%."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np

from lsq_course.maths import Vector

NOT_AVAILABLE = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan"}
AS_NAN = dict.fromkeys(NOT_AVAILABLE, "nan")
MISSING = {word.lower() for word in NOT_AVAILABLE} | {"n.a.", "<na>", "null", "none"}
BARE_SIGN = re.compile(r"[^\w%‰°$€£¥₹∞]*")  # such as .. or ***, but not a unit

SYMBOL = re.compile("[$€£¥₹%]")
PLAIN_SIGNS = str.maketrans("−–－．，’\u00a0\u202f\u2009", "---.,'   ")
PLAIN = re.compile(r"-?\d{1,99}+(?:[.,]\d++)?")
NO_NUMBER = re.compile(r"[^\W\deE]|:|\d-\d")  # a quick sign of a word, a time or a date
PATTERNS = {
    mark: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:\{group}\d\d)*(?:[\{group} ']\d{{3}})+)"
        rf"(?:\{mark}\d*)?|\{mark}\d+)(?:[eE][-+]?\d+)?"
    )
    for mark, group in (".,", ",.")
}


class StoredNumber(str):
    """The text of a workbook's number cell. It means the same whatever the decimal mark."""

    __slots__ = ()


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING or BARE_SIGN.fullmatch(cell) is not None


def is_number(cell: str) -> bool:
    if PLAIN.fullmatch(cell):
        return True
    return not NO_NUMBER.search(cell) and any(parse_number(cell, m) is not None for m in ".,")


def parse_number(cell: str, mark: str) -> float | None:
    """The number in a cell, given the decimal mark; None if there is none."""
    if isinstance(cell, StoredNumber):
        return float(cell)
    text = cell.strip()
    if not PATTERNS[mark].fullmatch(text):
        text = SYMBOL.sub("", text, count=1).translate(PLAIN_SIGNS).strip()
        if text.startswith("(") and text.endswith(")"):
            text = "-" + text[1:-1].strip()
        elif text.endswith("-"):
            text = "-" + text[:-1]
        if not PATTERNS[mark].fullmatch(text):
            return None
    text = text.replace("," if mark == "." else ".", "").replace(" ", "").replace("'", "")
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def decimal_mark(cells: Sequence[str]) -> tuple[str, int | None]:
    """The mark that most cells call for; failing that, "" and where a cell reads both ways."""
    marked = ((i, c) for i, c in enumerate(cells) if type(c) is str and ("." in c or "," in c))
    doubtful, votes = None, Counter[str]()
    for index, cell in marked:
        with_point, with_comma = parse_number(cell, "."), parse_number(cell, ",")
        if (with_point is None) != (with_comma is None):
            votes["," if with_point is None else "."] += 1
            if abs(votes["."] - votes[","]) == 8:
                break
        elif doubtful is None and with_point != with_comma:
            doubtful = index
    return (votes.most_common(1)[0][0], None) if votes else ("", doubtful)


def against_the_mark(cells: Sequence[str], values: Vector, mark: str) -> int:
    """Where 4.500 among 2,5 and 6,5 would fit in better as 4.5 than as 4500; else −1."""
    other, joined = ".,".replace(mark, ""), "\n".join(cells)
    if other not in joined or mark not in joined:
        return -1
    has_other = np.array([other in cell and not isinstance(cell, StoredNumber) for cell in cells])
    grouped, rest = (np.flatnonzero(np.isfinite(values) & rows) for rows in (has_other, ~has_other))
    if not len(rest) or any(parse_number(cells[i], other) is None for i in grouped[:100]):
        return -1  # 1.234,5 shows that thousands are marked
    typical = np.quantile(abs(values[rest]), 0.5)
    return int([*grouped[abs(values[grouped]) / 1000**0.5 > typical], -1][0])


def parse_numbers(cells: Sequence[str], mark: str) -> tuple[Vector, str]:
    """A column's values and its currency or per cent sign. Missing is NaN, unreadable infinite."""
    with suppress(ValueError):
        return plain_numbers(cells, mark), ""
    present = islice((cell for cell in cells if is_number(cell)), 25)
    unit = max(signs := list(map(SYMBOL.findall, present)), key=signs.count, default=[])

    def value(cell: str) -> float:
        if (number := parse_number(cell, mark)) is None:
            return math.nan if is_missing(cell) else math.inf
        return number if SYMBOL.findall(cell) == unit else math.inf

    return np.fromiter(map(value, cells), float, len(cells)), "".join(unit)


def plain_numbers(cells: Sequence[str], mark: str) -> Vector:
    """The quick way, for a column with no thousands marks, signs or words; else a ValueError."""
    joined = "\n".join(cells)
    texts = joined.replace(",", ".").split("\n") if mark == "," else cells
    if "_" in joined or (mark == "," and "." in joined) or len(texts) != len(cells):
        raise ValueError  # float() would read 1_2 as 12
    return np.fromiter(map(float, map(AS_NAN.get, texts, texts)), float, len(texts))
