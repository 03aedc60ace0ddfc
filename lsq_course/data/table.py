"""A table: named columns of equal length, with their units and where they came from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lsq_course.data.column import Column, row_list
from lsq_course.maths import DataError, Vector
from lsq_course.maths._display import Rows, html_table, text_table


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Columns of numbers, dates or text. `load` and `read_table` make one."""

    contents: tuple[Column, ...]
    row_numbers: NDArray[np.intp]  # each row's number in its file, for messages
    title: str = ""
    source: str = ""
    terms: str = ""
    notes: tuple[str, ...] = ()  # what was left out or converted on the way here
    sheet: str | None = None  # of a workbook: the sheet that was read
    sheets: tuple[str, ...] = ()  # and all those that could be
    call: str = ""  # what makes it again, such as "load('cars')"

    @property
    def columns(self) -> list[str]:
        """The names of all the columns."""
        return [column.name for column in self.contents]

    @property
    def numeric_columns(self) -> list[str]:
        """The names of the columns that `xy` accepts: those of numbers or dates."""
        return [column.name for column in self.contents if not column.is_text]

    @property
    def problems(self) -> dict[str, str]:
        """For each column that cannot be used as it stands, the cause and the way out."""
        return {column.name: column.problem for column in self.contents if column.problem}

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __iter__(self) -> Iterator[str]:
        return iter(self.columns)

    def __getitem__(self, name: str) -> NDArray[Any]:
        """A copy of one column. A missing number is NaN, a date NaT, and text is empty."""
        if isinstance(name, np.ndarray | list | slice):
            raise DataError("Square brackets take one column's name. For rows, use `where(mask)`.")
        return self._usable(name).values.copy()

    def unit(self, name: str) -> str:
        """The unit of the numbers that `xy` gives for this column, or "" if there is none."""
        return self._find(name).as_numbers().unit

    def label(self, name: str) -> str:
        """An axis label, "name (unit)". It is plain text: draw it with `parse_math=False`."""
        column = self._find(name).as_numbers()
        return f"{column.name} ({column.unit})" if column.unit else column.name

    def where(self, mask: ArrayLike) -> "Table":
        """The rows where the mask is true: `penguins.where(penguins["species"] == "Gentoo")`."""
        keep = np.asarray(mask)
        if keep.dtype != bool or keep.shape != (len(self),):
            raise DataError(
                f"`where` needs one True or False for each of the {len(self)} rows, "
                'such as table["x"] > 0.'
            )
        contents = tuple(replace(column, values=column.values[keep]) for column in self.contents)
        return replace(self, contents=contents, row_numbers=self.row_numbers[keep], call="")

    def noting(self, *notes: str) -> "Table":
        return replace(self, notes=(*self.notes, *notes))

    def select(self, *names: str) -> "Table":
        """These columns, in the rows where all have a value, with dates turned into days."""
        chosen = [self._usable(name) for name in names]
        dated = [column.name for column in chosen if column.is_dates]
        notes = [f"{name!r} holds dates, given here as {self.unit(name)}." for name in dated]
        incomplete = np.any([np.zeros(len(self), bool), *(c.missing for c in chosen)], axis=0)
        if len(rows := self.row_numbers[incomplete]):
            count = f"{len(rows):,} of {len(self):,} rows"
            notes.append(f"Left out {count} for a missing value: {row_list(rows)}.")
        contents = tuple(column.as_numbers() for column in chosen)
        return replace(self, contents=contents).noting(*notes).where(~incomplete)

    def xy(self, *names: str) -> tuple[Vector, ...]:
        """One float array for each name. Prints which incomplete rows it left out."""
        selection = self.select(*(self.numeric(name).name for name in names))
        for note in selection.notes[len(self.notes) :]:
            print(note)
        return tuple(column.values for column in selection.contents)

    def numeric(self, name: str) -> Column:
        """The column, once it is known to hold numbers or dates."""
        if (column := self._usable(name)).is_text:
            raise DataError(
                f"The column {column.name!r} holds text, and a fit needs numbers. "
                f"The columns of numbers or dates are: {quoted(self.numeric_columns)}."
            )
        return column

    def _find(self, name: str) -> Column:
        return self.contents[position(name, self.columns, "column")]

    def _usable(self, name: str) -> Column:
        if (column := self._find(name)).problem:
            raise DataError(column.problem)
        return column

    def _table(self) -> tuple[str, Rows, list[str], list[int]]:
        """The heading, the first rows, the lines below them, and which columns hold words."""
        size = f"{len(self):,} row{'s' * (len(self) != 1)}"
        source = [f"Source: {self.source} {self.terms}".strip()] if self.source else []
        has_units = any(column.unit for column in self.contents)
        blocks = [[c.name, *[c.unit] * has_units, *c.first_cells()] for c in self.contents]
        return (
            f"{self.title} ({size})" if self.title else size,
            list(zip(*blocks, strict=True)),
            [*self.notes, *self.problems.values(), *source],
            [index for index, column in enumerate(self.contents) if column.is_text],
        )

    def __repr__(self) -> str:
        return text_table(*self._table())

    def _repr_html_(self) -> str:
        return html_table(*self._table(), headers=1 + any(c.unit for c in self.contents))


def quoted(names: Iterable[str]) -> str:
    return ", ".join(map(repr, names)) or "none"


def position(name: str, names: Sequence[str], kind: str) -> int:
    """Where a name is in a list, whatever its case and spacing; if nowhere, suggest the nearest."""
    if name in names:
        return names.index(name)
    wanted, *keys = ("".join(str(text).split()).casefold() for text in (name, *names))
    if keys.count(wanted) == 1:
        return keys.index(wanted)
    close = get_close_matches(wanted, keys)
    nearest = [n for n, key in zip(names, keys, strict=True) if key in close or wanted in key]
    advice = f"The nearest: {quoted(nearest)}" if nearest else f"Choose from: {quoted(names)}"
    raise DataError(f"There is no {kind} called {name!r}. {advice}.")
