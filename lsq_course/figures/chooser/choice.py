"""What the reader has chosen so far, and the table or the problem that it leads to."""

from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np

from lsq_course.data import AmbiguousFile, Table, load, read_table
from lsq_course.data.delimited import is_workbook
from lsq_course.data.opening import name_and_content
from lsq_course.data.workbook import Workbook
from lsq_course.maths import DataError, fit_line

EXAMPLE, EXAMPLE_COLUMNS = "penguins", ("flipper_length", "body_mass")


class DataChoice:
    """`source` is a path or an upload, or None for the example. `options` are read_table's."""

    def __init__(self, source: Any = None) -> None:
        self.source = source
        self.options: dict[str, Any] = {}
        self.doubts: dict[str, AmbiguousFile] = {}  # those met so far, settled or not
        self.sheets: list[str] = []
        self.x, self.y = EXAMPLE_COLUMNS if source is None else ("", "")
        self.read()

    @property
    def columns(self) -> list[str]:
        return [] if self.table is None else self.table.numeric_columns

    @property
    def file_name(self) -> str:
        return str(self.source if isinstance(self.source, str) else self.source["name"])

    def read(self, **options: object) -> None:
        """Read the source with these options changed, keeping the columns if they are there."""
        if "sheet" in options:  # another sheet has its own header and its own doubts
            self.options, self.doubts = {}, {}
        self.options = {k: v for k, v in (self.options | options).items() if v is not None}
        self.table: Table | None = None
        self.problem = ""
        try:
            self.table = load(EXAMPLE) if self.source is None else self._read_file()
        except AmbiguousFile as doubt:
            self.doubts[doubt.argument] = doubt
            self.problem = "The file can be read in two ways. Choose one with the panel's buttons."
        except DataError as error:
            self.problem = str(error)
        if self.table is not None and len(self.columns) > 1:
            # A chosen column that has gained a stray word is reported, not swapped for another.
            known = [*self.columns, *self.table.problems]
            varying = [name for name in self.columns if not _is_constant(self.table, name)]
            offered = varying if len(varying) > 1 else self.columns
            if self.x not in known:
                self.x = next(name for name in offered if name != self.y)
            if self.y not in known:
                self.y = next(name for name in offered if name != self.x)

    def selection(self) -> Table:
        """The complete rows of x and y, or a DataError if no line can be judged from them."""
        if self.table is None:
            raise DataError(self.problem)
        if len(self.columns) < 2:
            raise DataError(
                f"A fit needs two columns of numbers or dates, and this table has "
                f"{len(self.columns)}. Check the sheet, the header row and any notes on the table."
            )
        if self.x == self.y:
            raise DataError("x and y are the same column. Choose another for one of them.")
        selection = self.table.select(self.x, self.y)
        if len(selection) < 3:
            raise DataError(
                "Judging a line takes at least 3 rows with both an x and a y, and these columns "
                f"have {len(selection)}. Choose other columns, or add rows."
            )
        if _is_constant(selection, self.x):
            raise DataError(
                f"The values of {self.x!r} are all equal, so they cannot give a slope. "
                "Choose another column for x."
            )
        fit_line(selection[self.x], selection[self.y])  # refuses what has no best line
        return selection

    def code(self) -> str:
        """Python that makes the same choice."""
        options = "".join(f", {name}={value!r}" for name, value in self.options.items())
        call = (
            f"load({EXAMPLE!r})"
            if self.source is None
            else f"read_table({self.file_name!r}{options})"
        )
        return f"table = lsq.{call}\nx, y = table.xy({self.x!r}, {self.y!r})"

    def _read_file(self) -> Table:
        try:
            name, content = name_and_content(self.source)
        except DataError as error:
            raise DataError(f"{error}{_suggestion(self.file_name)}") from None
        # Listed first, so that another sheet can be chosen when this one cannot be read.
        self.sheets = Workbook(content).sheets if is_workbook(content) else []
        return replace(read_table(content, quiet=True, **self.options), title=name)


def _is_constant(table: Table, name: str) -> bool:
    values = table[name]
    present = values[~np.isnan(values)]
    return bool((present == present[:1]).all())


def _suggestion(typed: str) -> str:
    """A question that names the file in the notebook's folder that was probably meant, if any."""
    names = [path.name for path in Path().glob("*") if path.suffix != ".ipynb"]
    close = [] if typed in names else get_close_matches(typed, names, n=1, cutoff=0.7)
    return f" Did you mean {close[0]!r}?" if close else ""
