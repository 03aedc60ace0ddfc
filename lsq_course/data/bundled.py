"""The data sets that come with the course. docs/data-credits.md says more about each."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from lsq_course.data.column import Column
from lsq_course.data.table import Table, position


class Description(NamedTuple):
    title: str
    units: dict[str, str]
    source: str
    terms: str


PUBLISHED_FIGURES = "Published figures, with no licence of their own."

DESCRIPTIONS = {
    "potatoes": Description(
        "Potato yield and nitrogen fertiliser on a simulated farm",
        {"nitrogen": "kg", "yield": "t"},
        "simulated for this course; no real farm was measured.",
        "MIT licence.",
    ),
    "cars": Description(
        "Speeds and stopping distances of cars in the 1920s",
        {"speed": "mph", "distance": "ft"},
        "Ezekiel (1930), Methods of Correlation Analysis.",
        PUBLISHED_FIGURES,
    ),
    "galton": Description(
        "Heights of adult children, and the average height of their two parents",
        {"parent": "in", "child": "in"},
        "Galton (1886), Regression towards mediocrity in hereditary stature. "
        "Heights are grouped by the inch, and women's are multiplied by 1.08.",
        "Public domain by age.",
    ),
    "anscombe": Description(
        "Anscombe's quartet: four made-up data sets with the same best line",
        {},
        "Anscombe (1973), Graphs in statistical analysis.",
        PUBLISHED_FIGURES,
    ),
    "penguins": Description(
        "Penguins of the Palmer Archipelago, Antarctica",
        {"bill_length": "mm", "bill_depth": "mm", "flipper_length": "mm", "body_mass": "g"},
        "Gorman, Williams and Fraser (2014) and Palmer Station LTER, via Horst, Hill and Gorman.",
        "CC0.",
    ),
    "co2": Description(
        "Carbon dioxide in the air at Mauna Loa, month by month, 1958–2001",
        {"co2": "ppm"},
        "Keeling and Whorf (2004); monthly means of their weekly values.",
        "Public domain.",
    ),
    "longley": Description(
        "Employment and the economy of the United States, 1947–1962",
        {
            "employed": "thousands",
            "deflator": "1954 = 100",
            "gnp": "million USD",
            "unemployed": "thousands",
            "armed_forces": "thousands",
            "population": "thousands",
        },
        "Longley (1967), via NIST's Statistical Reference Datasets.",
        "Public domain.",
    ),
    "newcomb": Description(
        "Newcomb's 66 timings of light in 1882, in nanoseconds beyond 24,800",
        {"time": "ns"},
        "Newcomb's third series, via Stigler (1977).",
        "Public domain by age.",
    ),
    "hawaii": Description(
        "Ages of the Hawaiian volcanoes, and their distances along the chain from Kilauea",
        {"distance": "km", "age": "million years", "age_error": "million years"},
        "potassium-argon dates from several studies, via Maindonald and Braun's DAAG.",
        PUBLISHED_FIGURES,
    ),
    "gag": Description(
        "Glycosaminoglycans (GAG) in the urine of children; the unit was not recorded",
        {"age": "years"},
        "S. Prosser, University of Oxford, via Venables and Ripley (2002).",
        PUBLISHED_FIGURES,
    ),
    "births": Description(
        "Baby boys born near San Francisco in the 1960s, and their parents",
        {
            "weight": "oz",
            "gestation": "days",
            "mother_age": "years",
            "mother_height": "in",
            "mother_weight": "lb",
            "father_height": "in",
            "father_weight": "lb",
        },
        "Child Health and Development Studies, via Nolan and Speed (2000), Stat Labs.",
        PUBLISHED_FIGURES,
    ),
}


def datasets() -> list[str]:
    """The names that `load` accepts."""
    return list(DESCRIPTIONS)


def load(name: str) -> Table:
    """One of the course's data sets, such as `load("potatoes")`."""
    name = datasets()[position(name, datasets(), "data set")]
    title, units, source, terms = DESCRIPTIONS[name]
    path = Path(__file__).with_name("sets") / f"{name}.csv"
    header, *rows = (line.split(",") for line in path.read_text(encoding="utf-8").splitlines())
    contents = tuple(
        Column(column, as_array(cells), units.get(column, ""))
        for column, cells in zip(header, zip(*rows, strict=True), strict=True)
    )
    return Table(contents, np.arange(1, len(rows) + 1), title, source, terms)


def as_array(cells: tuple[str, ...]) -> np.ndarray:
    if cells[0].isalpha():
        return np.array(cells, dtype=object)
    return np.array([cell or "nan" for cell in cells], dtype=float)
