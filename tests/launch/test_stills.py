from copy import deepcopy

import pytest
from nbformat import v4

from lsq_course.launch.stills import (
    RUN_THIS_CELL,
    WIDGET_VIEW,
    still_notebook,
    still_output,
    unrun_notebook,
)

VIEW = {WIDGET_VIEW: {"model_id": "abc", "version_major": 2, "version_minor": 0}}
PICTURE = {"image/png": "iVBORw0KGgo=", "text/plain": "A line through five points"}


def test_the_widget_and_its_state_go_and_nothing_else():
    outputs = [v4.new_output("stream", text="0.078"), v4.new_output("display_data", VIEW | PICTURE)]
    cells = [v4.new_markdown_cell("Drag it."), v4.new_code_cell("figure", outputs=outputs)]
    notebook = v4.new_notebook(cells=cells, metadata={"widgets": {}, "student": "A1"})
    expected = deepcopy(notebook)
    del expected.metadata["widgets"]
    del expected.cells[1].outputs[1].data[WIDGET_VIEW]
    assert still_notebook(notebook) == expected


@pytest.mark.parametrize("rest", [{}, {"text/plain": "FileUpload(value=())"}])
def test_a_widget_with_no_picture_asks_to_be_run(rest):
    output = still_output(v4.new_output("display_data", VIEW | rest))
    assert output["data"] == {"text/plain": RUN_THIS_CELL}


@pytest.mark.parametrize(("package", "count"), [("lessons", None), ("homework", 7)])
def test_only_a_lesson_loses_its_run_numbers(package, count):
    cell = v4.new_code_cell(f"import lsq_course.{package}", execution_count=7)
    assert unrun_notebook(v4.new_notebook(cells=[cell]))["cells"][0]["execution_count"] == count
