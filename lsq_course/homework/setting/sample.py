"""A made-up class, with the usual mistakes and accidents, for trying out the grader."""

import io
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

from lsq_course.homework import READING
from lsq_course.homework.bank import choose
from lsq_course.homework.collecting.notebook import Cell, Output
from lsq_course.homework.setting.assigning import assign, write_new
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import as_notebook

QUESTIONS = ["candle_residuals", "pinned_slope", "kettle_line", "half_slope_sse", "ice_cream"]
ACCIDENTS = {
    "s004": {"candle_residuals": "candle_residuals = (1 +"},
    "s005": {"kettle_line": "kettle_line = np.polyfit(kettle_cups, kettle_seconds, 1) * 0.97"},
    "s006": {"pinned_slope": "def pinned_slope(x, y, b):\n    print(x @ (y - b) / (x @ x))"},
    "s007": {
        "pinned_slope": "import lsq_course as lsq\n\n"
        "def pinned_slope(x, y, b):\n    return lsq.fit_through_origin(x, y - b).slope"
    },
}
WRITTEN = [
    "Hot weather raises both, so the slope does not show that one causes the other.",
    "No. Compare days with the same temperature, and the slope should shrink to about zero.",
    "Yes, because the $R^2$ is high.",
]


def write_sample(folder: Path) -> tuple[Path, Path]:
    """Make an assignment in `folder`. Returns the submissions' folder and the roster."""
    assignment = assign(folder, choose([], QUESTIONS), seed=1)
    submissions, roster = folder / "submissions", folder / "roster.csv"
    students = [f"s{number:03}" for number in range(1, 21)]
    write_new(roster, "\n".join(["student_id", *students, ""]))
    rng = np.random.default_rng(1)
    for student in students[:-1]:  # the last is absent
        answers = _slips(assignment, student, rng) | ACCIDENTS.get(student, {})
        answers[QUESTIONS[-1]] = str(rng.choice(WRITTEN))
        typed = {"s008": "", "s009": "s001", "s010": " S010 "}.get(student, student)
        path = submissions / ("late" if student == "s011" else "") / f"{student}.ipynb"
        write_new(path, as_notebook(worked_through(assignment.solved(typed, answers))))
    return submissions, roster


def worked_through(cells: Sequence[Cell]) -> list[Cell]:
    """A notebook of our own making, with the outputs that running each cell in turn would leave."""
    namespace: dict[str, Any] = {}

    def run(number: int, cell: Cell) -> Cell:
        namespace[f"_i{number}"], printed, outputs = cell.source, io.StringIO(), []
        try:
            with redirect_stdout(printed):
                if not cell.source.startswith("homework."):
                    exec(cell.source, namespace)
                else:
                    receipt = eval(cell.source, namespace)
                    outputs = [Output("text/markdown", receipt), Output(READING, receipt.record)]
        except Exception as error:
            outputs = [Output("error", f"{type(error).__name__}: {error}")]
        outputs += [Output("text/plain", printed.getvalue())] * bool(printed.tell())
        return cell._replace(outputs=tuple(outputs), ran=True)

    return [run(n, cell) if cell.kind == "code" else cell for n, cell in enumerate(cells, start=1)]


def _slips(assignment: Assignment, student: str, rng: np.random.Generator) -> dict[str, str]:
    """A known mistake in about a third of the answers that are numbers."""
    slips = {}
    for question in assignment.questions:
        if question.inputs and rng.random() < 1 / 3:
            mistake = question.variant(student)["key"]["mistakes"][rng.integers(2)]
            slips[question.name] = f"{question.name} = {mistake['values'][0]}"
    return slips
