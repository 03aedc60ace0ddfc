"""A lesson takes as long as it says, in sittings of a bearable length, and soon has a figure."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.pace import NOTEBOOKS, measure

LESSONS = sorted(NOTEBOOKS.glob("[0-9]*.ipynb"))
A_MINUTE = "word " * 130
FIGURE = new_code_cell("figures.drag_a_line(x,y)")


def pace_of(*cells):
    cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    return measure(new_notebook(cells=cells))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"lesson{path.name[:2]}")
def test_the_lesson_keeps_its_promises_about_time(path):
    assert measure(nbformat.read(path, 4)).faults() == []


def test_words_figures_core_exercises_and_steps_are_counted():
    steps = new_output("display_data", {"text/markdown": "**1.** One.\n\n**2.** Two."})
    derivation = new_code_cell("lesson.proof", outputs=[steps])
    pace = pace_of(A_MINUTE, FIGURE, "### Exercise 1.1 (core)", derivation)
    assert pace.first_figure == 1
    assert pace.total == pytest.approx(1 + 3 + 4.5 + 0.6, abs=0.1)


def test_optional_matter_and_unopened_replies_are_free():
    reply = f"<details><summary>Up</summary>\n\n{A_MINUTE}\n\n</details>\n"
    pace = pace_of(
        f"**Predict.** Which?\n\n{reply * 3}",
        f"{A_MINUTE}\n### Exercise 1.1 (optional)\n{A_MINUTE}",
        new_code_cell("lesson.one.check(answer)"),
        A_MINUTE,
        f"## Going further\n{A_MINUTE}",
        FIGURE,
    )
    assert pace.total == pytest.approx(3, abs=0.1)


def test_each_broken_promise_is_named_and_a_break_ends_a_sitting():
    stated = "The main path takes about **50 minutes**."
    assert pace_of(stated, FIGURE, A_MINUTE * 27, "## Take a break", A_MINUTE * 20).faults() == []
    untrue, long, late = pace_of(stated, A_MINUTE * 57, FIGURE).faults()
    assert "**60 minutes**" in untrue and "sitting" in long and "figure" in late
