"""Save nothing that is true only while a kernel runs.

A widget lives in the kernel that made it, so a saved reference to one reopens as "model not found".
Dropping the reference lets JupyterLab show the picture that came with it. A lesson's run numbers
and tally go too: on another day they would make unrun work look run, or finished work undone.
The extension in jupyter/labextensions does the same in the page, whenever a learner saves.
"""

import re
from typing import Any

Json = dict[str, Any]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
RUN_THIS_CELL = "Run this cell, after those above it, to show its controls."
RUN_FOR_PROGRESS = "Run this cell, after the first one, to see where you are."
SHOWS_PROGRESS = re.compile(r"^(lesson\.tally|progress)\(\)\s*\Z", re.MULTILINE)


def still_output(output: Json) -> Json:
    """A cell's output without its widget; a prompt to run the cell if nothing else would show."""
    if WIDGET_VIEW not in output.get("data", {}):
        return output
    data = {kind: value for kind, value in output["data"].items() if kind != WIDGET_VIEW}
    if data.keys() <= {"text/plain"}:
        data = {"text/plain": RUN_THIS_CELL}
    return {**output, "data": data}


def still_notebook(notebook: Json) -> Json:
    """A notebook without widgets or their stored state. The original is left as it was."""
    cells = [
        {**cell, "outputs": [still_output(output) for output in cell["outputs"]]}
        if "outputs" in cell
        else cell
        for cell in notebook["cells"]
    ]
    metadata = {key: value for key, value in notebook["metadata"].items() if key != "widgets"}
    return {**notebook, "cells": cells, "metadata": metadata}


def unrun_notebook(notebook: Json) -> Json:
    """A lesson without run numbers or a tally. Other notebooks, such as homework, keep theirs."""
    if not any("lsq_course.lessons" in "".join(cell["source"]) for cell in notebook["cells"]):
        return notebook
    cells = [_unrun_cell(cell) if "outputs" in cell else cell for cell in notebook["cells"]]
    return {**notebook, "cells": cells}


def _unrun_cell(cell: Json) -> Json:
    outputs = cell["outputs"]
    if SHOWS_PROGRESS.search("".join(cell["source"])):
        prompt = {"text/plain": RUN_FOR_PROGRESS}
        outputs = [{"output_type": "display_data", "data": prompt, "metadata": {}}]
    outputs = [o | {"execution_count": None} if "execution_count" in o else o for o in outputs]
    return {**cell, "outputs": outputs, "execution_count": None}
