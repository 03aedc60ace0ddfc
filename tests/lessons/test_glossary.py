"""The glossary's spellings can be typed, and each term is in the lesson that it points to."""

import re
from pathlib import Path

import nbformat
import pytest

from lsq_course.lessons.lesson11 import WEIGHTED
from lsq_course.tutor import Expression

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def text_of(name):
    return "\n".join(cell.source for cell in nbformat.read(NOTEBOOKS / name, 4).cells)


GLOSSARY = text_of("glossary.ipynb")
TERMS = re.findall(r"^\| ([\w -]+).*\]\((.+)\) \|$", GLOSSARY.split("## Terms")[1], re.M)


@pytest.mark.parametrize("symbol", re.findall(r"`(\w+)`", GLOSSARY))
def test_each_symbol_can_be_typed_as_shown(symbol):
    task = Expression(f"Sum({symbol})", f"Sum {symbol}", [], notation=WEIGHTED)
    assert task.check(f"sum({symbol})").status == "correct"


@pytest.mark.parametrize(("term", "notebook"), TERMS)
def test_each_term_is_in_its_lesson(term, notebook):
    stem = term.strip().lower().replace("holding fixed", "holding the others fixed")
    assert stem in text_of(notebook).lower()
