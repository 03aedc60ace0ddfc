"""The notebook that goes to the class."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from lsq_course.homework import FORMAT
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.dollars import for_jupyter
from lsq_course.homework.question import Frozen
from lsq_course.homework.student import WRITE_HERE, pack

EDITION = re.compile(r"""\bedition\s*=\s*["']([0-9a-f]{12})["']""")
SET_UP = """# Run this cell as it is: it loads your data.
import numpy as np

from lsq_course.homework.student import Homework

homework = Homework(student_id, version={version}, edition="{edition}", contents="{contents}")
homework"""
CLOSING = """## Before you hand in

Your answers are marked from what the checks record, so **hand the notebook in with its outputs**.

1. Save it, then choose Kernel ▸ Restart Kernel and Run All Cells.
2. Read what the last cell says. If an error stops the run early, run the cells below it yourself.
3. Save it again, and hand in this one `.ipynb` file."""
READY = "homework.ready()"


def cells(opening: str, id_name: str, edition: str, questions: Sequence[Frozen]) -> Iterator[Cell]:
    loading = loaders(questions)
    contents = pack({each.name: _public(each, each in loading.values()) for each in questions})
    yield Cell("markdown", for_jupyter(opening))
    yield Cell("code", f'student_id = ""  # your {id_name}, between the quotation marks')
    yield Cell("code", SET_UP.format(version=FORMAT, edition=edition, contents=contents))
    for question in questions:
        tag = question.name
        if question.label.endswith("a"):
            yield Cell("markdown", introduction(question), question.group)
        else:
            yield Cell("markdown", heading(question), tag)
        if loader := loading.pop(question.whole, None):
            shown = "".join(f'\nprint("{label} =", {label})' for label in loader.inputs)
            yield Cell("code", data_line(loader) + shown, question.whole)
        if question.label.endswith("a"):
            yield Cell("markdown", heading(question), tag)
        if question.written:
            yield Cell("markdown", WRITE_HERE, tag)
        else:
            yield Cell("code", question.starter, tag)
            yield Cell("code", f'homework.check("{tag}")', tag)
    yield Cell("markdown", CLOSING)
    yield Cell("code", READY)


def introduction(part: Frozen) -> str:
    return for_jupyter(f"## {part.number}. {part.group_title}\n\n{part.intro}")


def heading(question: Frozen) -> str:
    """A question's title, points and prompt."""
    worth = f"{question.points:g} point{'s' * (question.points != 1)}"
    worth = "dropped" if question.dropped else worth + ", given to everyone" * question.free
    level = "###" if question.group else "##"
    return for_jupyter(f"{level} {question.label}. {question.title} ({worth})\n\n{question.prompt}")


def _public(question: Frozen, with_data: bool) -> dict[str, Any]:
    """What a student may have: the data, the answer's shape, and the inputs that it is tried on."""
    if question.written:
        return {"label": question.label}
    variants = [
        [list(variant["data"].values()) * with_data, np.shape(variant["key"]["right"][0])]
        for variant in question.variants
    ]
    public = {name: getattr(question, name) for name in ("label", "whole", "symbols")}
    return public | {"probe": question.variants[0]["probe"], "variants": variants}


def loaders(questions: Sequence[Frozen]) -> dict[str, Frozen]:
    """For each whole question that has data, the part under whose name they are loaded."""
    first: dict[str, Frozen] = {}
    for question in (question for question in questions if question.inputs):
        first.setdefault(question.whole, question)
    return first


def data_line(question: Frozen) -> str:
    return f'{", ".join(question.inputs)} = homework.data("{question.name}")'


def blank(handout: Sequence[Cell], question: Frozen) -> Cell:
    """The cell that a question's answer goes in."""
    own = [cell for cell in handout if cell.question == question.name]
    return own[-1 if question.written else -2]


def as_notebook(notebook_cells: Sequence[Cell]) -> str:
    """The text of an .ipynb file."""

    def output(mime: str, data: str) -> dict[str, Any]:
        if mime == "error":
            name, _, value = data.partition(": ")
            return {"output_type": "error", "ename": name, "evalue": value, "traceback": [data]}
        return {"output_type": "display_data", "metadata": {}, "data": {mime: data}}

    def as_json(number: int, cell: Cell) -> dict[str, Any]:
        metadata: dict[str, Any] = {"lsq_question": cell.question} if cell.question else {}
        if EDITION.search(cell.source):
            metadata |= {"jupyter": {"source_hidden": True}, "editable": False, "deletable": False}
        made = {"cell_type": cell.kind, "id": f"cell-{number}", "metadata": metadata}
        outputs = [output(*each) for each in cell.outputs]
        run = {"execution_count": number if cell.ran else None, "outputs": outputs}
        return made | {"source": cell.source} | (run if cell.kind == "code" else {})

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
