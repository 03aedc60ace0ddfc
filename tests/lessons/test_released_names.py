"""Learners keep their copies of the notebooks, so every name that a released one uses stays."""

from importlib import import_module
from pathlib import Path

import pytest

import lsq_course as lsq
from lsq_course import figures

ROWS = Path(__file__).with_name("released_names.txt").read_text("utf-8").splitlines()[1:]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: f"lesson{row[:2]}")
def test_every_name_in_a_released_notebook_still_exists(row):
    number, *names = row.split()
    lesson = import_module(f"lsq_course.lessons.lesson{number}").lesson
    owners = {"lesson": lesson, "figures": figures, "lsq": lsq}
    uses = [name.split(".") for name in names]
    assert [use for use in uses if not hasattr(owners[use[0]], use[1])] == []
