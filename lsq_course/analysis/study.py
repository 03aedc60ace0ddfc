"""What a report fits: which rows, on which scales, in which groups."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lsq_course.data import Table
from lsq_course.data.column import date_text, row_list
from lsq_course.maths import DataError, LineFit, Vector, fit_line, fit_through_origin
from lsq_course.maths._display import number

FEWEST_ROWS, MOST_GROUPS = 3, 10
NAME_AND_UNIT = re.compile(r"(.+?) *(?:\(([^()]{1,25})\)|\[([^][]{1,25})\])")


class Settings(NamedTuple):
    """`report`'s keyword arguments."""

    errors: str | None = None
    group: str | None = None
    through_origin: bool = False
    log_x: bool = False
    log_y: bool = False
    x_unit: str | None = None
    y_unit: str | None = None
    level: float = 0.95


class Quantity(NamedTuple):
    """What one axis measures."""

    name: str
    unit: str
    log: bool
    start: np.datetime64 | None  # of a column of dates: the one from which days are counted

    @classmethod
    def of(cls, table: Table, column: str, unit: str | None, log: bool) -> "Quantity":
        """The unit is the one given, or else the table's, or else the N of "force (N)"."""
        if (found := table.numeric(column)).is_dates:
            return cls(found.name, "days", log, np.fmin.reduce(found.values))
        match = None if found.unit else NAME_AND_UNIT.fullmatch(found.name)
        name, own = (match[1], match[2] or match[3]) if match else (found.name, found.unit)
        return cls(name, own if unit is None else unit, log, None)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name

    def original(self, values: Any) -> Any:
        """From the scale of the fit back to that of the file."""
        return np.exp(values) if self.log else values


@dataclass(frozen=True, eq=False)
class Series:
    """The points of one line, on the scales of the fit."""

    name: str  # of its group, if there are groups
    x: Vector
    y: Vector
    errors: Vector | None
    rows: NDArray[np.intp]
    through_origin: bool

    @cached_property
    def weights(self) -> Vector | None:
        """1/σ², scaled so that the largest is 1. The fit depends on their ratios alone."""
        return None if self.errors is None else (self.errors.min() / self.errors) ** 2

    @cached_property
    def fit(self) -> LineFit:
        fit = fit_through_origin if self.through_origin else fit_line
        return fit(self.x, self.y, weights=None if self.errors is None else self.errors**-2)

    @cached_property
    def residuals(self) -> Vector:
        """Observed minus predicted; exactly 0 if rounding alone parts the points from the line."""
        e = self.y - self.fit(self.x)
        return e if abs(e).max() > self.noise else np.zeros_like(e)

    @cached_property
    def noise(self) -> float:
        """The size of the rounding error in a prediction."""
        return float(2e-15 * (abs(self.y).max() + abs(self.fit.slope * self.x).max()))

    @cached_property
    def free(self) -> "Series":
        """The same points, with a line that need not pass through the origin."""
        return replace(self, through_origin=False) if self.through_origin else self

    def without(self, index: int) -> "Series":
        return self.where(np.arange(len(self.x)) != index)

    def where(self, keep: NDArray[Any]) -> "Series":
        errors = None if self.errors is None else self.errors[keep]
        return replace(self, x=self.x[keep], y=self.y[keep], errors=errors, rows=self.rows[keep])

    def problem(self, x_name: str) -> str:
        """Why no line can be judged from these points, if so."""
        if len(self.x) < FEWEST_ROWS:
            return f"Judging a line takes at least {FEWEST_ROWS} complete rows, not {len(self.x)}."
        if self.x.min() == self.x.max() and not (self.through_origin and self.x[0]):
            return f"The values of {x_name!r} are all equal, so they cannot give a slope."
        return ""


class Study:
    """`series` has one entry for each line. `notes` says what was left out, and why."""

    def __init__(self, table: Table, x: str, y: str, settings: Settings) -> None:
        self.table, self.columns, self.settings = table, (x, y), settings
        self.x = Quantity.of(table, x, settings.x_unit, settings.log_x)
        self.y = Quantity.of(table, y, settings.y_unit, settings.log_y)
        used = table.select(x, y, *filter(None, [settings.errors, settings.group]))
        if used.columns[0] == used.columns[1]:
            raise DataError("x and y are the same column. Choose another for one of them.")
        self.notes = list(used.notes)
        given_x, given_y, *rest = (column.values for column in used.contents)
        xs = np.log(_positive(used, 0, "a logarithm")) if settings.log_x else given_x
        ys = np.log(_positive(used, 1, "a logarithm")) if settings.log_y else given_y
        errors = None
        if settings.errors:
            table.numeric(settings.errors)  # refuses a column of text
            errors = _positive(used, 2, "an error bar") / (given_y if settings.log_y else 1)
        whole = Series("", xs, ys, errors, used.row_numbers, settings.through_origin)
        if problem := whole.problem(self.x.name):
            raise DataError(f"{problem} Choose other columns, or add rows.")
        self.series = [*self._groups(whole, rest[-1])] if settings.group else [whole]
        if not self.series:
            raise DataError(f"No group of {settings.group!r} can have a line. {self.notes[-1]}")

    def _groups(self, whole: Series, labels: NDArray[Any]) -> Iterator[Series]:
        group, distinct = str(self.settings.group), sorted(set(labels.tolist()))
        if len(distinct) > MOST_GROUPS:
            raise DataError(
                f"{group!r} has {len(distinct):,} different values, and a report draws at most "
                f"{MOST_GROUPS} lines. Choose another column for the groups."
            )
        for label in distinct:
            series = whole.where(labels == label)
            cell = self.table[group][self.table.row_numbers.searchsorted(series.rows[0])]
            name = date_text(cell) if isinstance(cell, np.datetime64) else label
            series = replace(series, name=name if isinstance(name, str) else number(name, 12))
            if problem := series.problem(self.x.name):
                rows = row_list(series.rows)
                self.notes.append(f"Left out the group {series.name!r}, in {rows}. {problem}")
            else:
                yield series


def _positive(table: Table, place: int, purpose: str) -> Vector:
    column = table.contents[place]
    if len(rows := table.row_numbers[column.values <= 0]):
        raise DataError(
            f"{column.name!r} is 0 or less in {row_list(rows)}, and {purpose} needs a value above "
            "0. Correct or empty those cells, or do without it."
        )
    return column.values
