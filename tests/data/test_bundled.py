import subprocess
import sys

import numpy as np
import pytest

from lsq_course.data import datasets, load
from lsq_course.maths import DataError

ROWS = {
    "newcomb": 66,
    "hawaii": 35,
    "gag": 314,
    "births": 1236,
    "potatoes": 12,
    "cars": 50,
    "galton": 928,
    "anscombe": 11,
    "penguins": 344,
    "co2": 521,
    "longley": 16,
}


def test_every_set_has_its_rows_source_and_terms():
    assert {name: len(load(name)) for name in datasets()} == ROWS
    for table in map(load, datasets()):
        assert table.source in repr(table) and table.terms.endswith(".")


@pytest.mark.parametrize(
    "name, x, y, slope, intercept",
    [
        ("cars", "speed", "distance", 3.9324, -17.5791),
        ("galton", "parent", "child", 0.6463, 23.9415),
        *[("anscombe", f"x{i}", f"y{i}", 0.5, 3.0) for i in range(1, 5)],
    ],
)
def test_real_sets_give_their_well_known_lines(name, x, y, slope, intercept):
    assert np.polyfit(*load(name).xy(x, y), 1) == pytest.approx([slope, intercept], rel=1e-3)


def test_potatoes_are_the_simulation_that_the_credits_describe():
    table = load("potatoes")
    x, y = table.xy("nitrogen", "yield")
    noise = np.random.default_rng(3718).normal(0, 0.5, 12)
    assert y == pytest.approx(np.round(1 + 0.08 * x + noise, 1))
    assert y[x == 15] == [2] and "simulated" in table.title
    assert table.label("yield") == "yield (t)"


def test_rival_lines_through_the_potatoes_stand_apart():
    x, y = load("potatoes").xy("nitrogen", "yield")
    slopes = np.linspace(0, 0.2, 201)
    least_absolute = min(slopes, key=lambda m: np.abs(y - m * x - np.median(y - m * x)).sum())
    rivals = [least_absolute, np.polyfit(x, y, 1)[0], 1 / np.polyfit(y, x, 1)[0], x @ y / (x @ x)]
    assert np.diff(rivals).min() > 0.015


def test_penguins_keep_species_in_step_with_their_bills():
    table = load("penguins").select("bill_length", "bill_depth", "species")
    assert len(table) == 342
    assert len(table.where(table["species"] == "Gentoo")) == 123


def test_an_unknown_set_gets_the_nearest_name():
    with pytest.raises(DataError, match="nearest: 'potatoes'"):
        load("potato")


def test_loading_leaves_the_readers_libraries_alone():
    code = "import sys, lsq_course.data as d; d.load('cars'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"charset_normalizer", "python_calamine", "pandas"} & set(modules)
