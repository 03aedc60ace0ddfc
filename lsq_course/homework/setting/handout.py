"""The notebook that goes to the class."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lsq_course.homework import FORMAT
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.question import Frozen
from lsq_course.homework.student import pack

ID_CELL = 'student_id = ""  # your student ID, between the quotation marks'
EDITION = re.compile(r"""\bedition\s*=\s*["']([0-9a-f]{12})["']""")
WRITE_HERE = "*Double-click here, and replace this line with your answer.*"
OPENING = """# Homework: {name}

It is marked out of {points:g}. Your data are simulated, and depend on your student ID.

1. Type your ID in the first cell. Run it with Shift+Enter, then run the folded cell below it.
2. Replace each `...` with your answer, and keep the answer's name. You may add cells.
3. Each `homework.check` looks at **form only**. It cannot tell you whether an answer is right.

NumPy is ready as `np`. Give several numbers as a list or an array, unrounded or to four
significant digits. Write functions yourself, with NumPy's arithmetic: one that calls `lsq_course`
or a ready-made fit such as `polyfit` is held for review.

**On Binder, download this notebook often** (File ▸ Download). Binder forgets it when you leave."""
SET_UP = """# Run this cell as it is: it loads your data.
import numpy as np

from lsq_course.homework.student import Homework

homework = Homework(student_id, version={version}, edition="{edition}", contents="{contents}")
homework"""
CLOSING = """## Before you hand in

Your notebook is marked by running it afresh from top to bottom. Try that yourself, with
Kernel ▸ Restart Kernel and Run All Cells. Then save it, and hand in this one `.ipynb` file."""


def cells(name: str, edition: str, questions: Sequence[Frozen]) -> Iterator[Cell]:
    points = sum(question.points for question in questions)
    contents = pack({each.name: _public(each) for each in questions if not each.written})
    yield Cell("markdown", OPENING.format(name=name, points=points))
    yield Cell("code", ID_CELL)
    yield Cell("code", SET_UP.format(version=FORMAT, edition=edition, contents=contents))
    for number, question in enumerate(questions, start=1):
        tag, worth = question.name, f"{question.points:g} point{'s' * (question.points != 1)}"
        yield Cell("markdown", f"## {number}. {question.title} ({worth})\n\n{question.prompt}", tag)
        if question.inputs:
            shown = "".join(f'\nprint("{label} =", {label})' for label in question.inputs)
            yield Cell("code", data_line(question) + shown, tag)
        if question.written:
            yield Cell("markdown", WRITE_HERE, tag)
        else:
            yield Cell("code", question.starter, tag)
            yield Cell("code", f'homework.check("{tag}", {tag})', tag)
    yield Cell("markdown", CLOSING)


def _public(question: Frozen) -> dict[str, Any]:
    """What a student may have: the data, the answer's shape, and one trial for checking form."""
    how = question.variants[0]["probe"]
    variants = [
        [list(variant["data"].values()), np.shape(variant["key"]["right"][0])]
        for variant in question.variants
    ]
    first_trial = how | {"trials": how["trials"][:1]}
    return {"symbols": question.symbols, "probe": first_trial, "variants": variants}


def data_line(question: Frozen) -> str:
    return f'{", ".join(question.inputs)} = homework.data("{question.name}")'


def blank(handout: Sequence[Cell], question: Frozen) -> Cell:
    """The cell that a question's answer goes in."""
    own = [cell for cell in handout if cell.question == question.name]
    return own[-1 if question.written else -2]


def filled_in(handout: Sequence[Cell], student_id: str, answers: dict[Cell, str]) -> list[Cell]:
    """The hand-out with an ID typed in, and new source in the cells that `answers` names."""
    answers = {handout[1]: f"student_id = {student_id!r}", **answers}
    return [cell._replace(source=answers.get(cell, cell.source)) for cell in handout]


def as_notebook(notebook_cells: Sequence[Cell]) -> str:
    """The text of an .ipynb file."""

    def as_json(number: int, cell: Cell) -> dict[str, Any]:
        metadata: dict[str, Any] = {"lsq_question": cell.question} if cell.question else {}
        if EDITION.search(cell.source):
            metadata |= {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
        made = {"cell_type": cell.kind, "id": f"cell-{number}", "metadata": metadata}
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
        return made | {"source": cell.source} | (unrun if cell.kind == "code" else {})

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [as_json(*numbered) for numbered in enumerate(notebook_cells)],
        "metadata": {"kernelspec": kernel, "lsq_homework": {"format": FORMAT}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def digest(content: object) -> str:
    """Twelve hexadecimal digits that change when the content does."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]
