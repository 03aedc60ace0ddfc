"""The data sets that come with the course: sets/NAME.csv, each described in sets/about.toml."""

import tomllib
from pathlib import Path

import numpy as np

from lsq_course.data.column import Column
from lsq_course.data.table import Table, position

SETS = Path(__file__).with_name("sets")
ABOUT = tomllib.loads((SETS / "about.toml").read_text(encoding="utf-8"))


def datasets() -> list[str]:
    """The names that `load` accepts."""
    return list(ABOUT)


def load(name: str) -> Table:
    """One of the course's data sets, such as `load("potatoes")`."""
    name = datasets()[position(name, datasets(), "data set")]
    title, units, source, terms = map(ABOUT[name].get, ["title", "units", "source", "terms"])
    lines = (SETS / f"{name}.csv").read_text(encoding="utf-8").splitlines()
    contents = tuple(
        Column(column, np.array(cells, dtype=object))
        if max(cells)[:1].isalpha()
        else Column(column, np.array([c or "nan" for c in cells], float), units.get(column, ""))
        for column, *cells in zip(*(line.split(",") for line in lines), strict=True)
    )
    return Table(contents, np.arange(1, len(lines)), title, source, terms, call=f"load({name!r})")
