"""One column of a table, and how its cells and rows are put in words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lsq_course.maths._display import number


@dataclass(frozen=True, eq=False)
class Column:
    """Floats, `datetime64` dates, or `str` objects."""

    name: str
    values: NDArray[Any]
    unit: str = ""
    problem: str = ""  # why the column cannot be used; its values are then the file's own text

    @property
    def is_text(self) -> bool:
        return self.values.dtype.kind == "O"

    @property
    def is_dates(self) -> bool:
        return self.values.dtype.kind == "M"

    @property
    def missing(self) -> NDArray[np.bool_]:
        """True in each row that has no value."""
        return np.asarray(~self.values.astype(bool) if self.is_text else np.isnan(self.values))

    def as_numbers(self) -> "Column":
        """Dates become days since the earliest one. Any other column stays as it is."""
        if not self.is_dates:
            return self
        first = np.fmin.reduce(self.values, initial=np.datetime64("NaT", "us"))
        days = (self.values - first) / np.timedelta64(1, "D")
        return replace(self, values=days, unit=f"days since {date_text(first)}")

    def first_cells(self) -> list[str]:
        """The cells to show, as text. Numbers get the same count of decimals, to line them up."""
        cut = len(self.values) > 12
        values = self.values[:5] if cut else self.values
        if self.is_text:
            cells = [shortened(" ".join(value.split())) for value in values]
        elif self.is_dates:
            cells = ["" if np.isnat(value) else date_text(value) for value in values]
        else:
            cells = ["" if np.isnan(value) else number(value, 12) for value in values]
            if not any("e" in cell for cell in cells):
                decimals = min(6, max((len(cell.partition(".")[2]) for cell in cells), default=0))
                cells = [c and max(c, f"{float(c):.{decimals}f}", key=len) for c in cells]
        return [cell or "–" for cell in cells] + ["⋮"] * cut


def date_text(date: np.datetime64) -> str:
    """A date, with its time of day unless that is midnight."""
    return str(np.datetime_as_string(date, unit="auto")).replace("T", " ")


def row_list(numbers: Sequence[int] | NDArray[np.intp], most: int = 10) -> str:
    """Row numbers in words: "row 4", or "rows 4, 9 and 20 more"."""
    more = f" and {len(numbers) - most:,} more" if len(numbers) > most else ""
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:most]))}{more}"


def shortened(text: str, most: int = 80) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
