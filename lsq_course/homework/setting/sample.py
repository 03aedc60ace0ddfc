"""A made-up class, with the usual mistakes and accidents, for trying out the grader."""

from pathlib import Path

import numpy as np

from lsq_course.homework.bank import choose
from lsq_course.homework.setting.assignment import Assignment, assign, write_new
from lsq_course.homework.setting.handout import as_notebook

QUESTIONS = ["candle_residuals", "pinned_slope", "kettle_line", "half_slope_sse", "ice_cream"]
ACCIDENTS = {
    "s004": {"candle_residuals": "candle_residuals = (1 +"},
    "s005": {"kettle_line": "import os\nos._exit(1)  # as if the kernel died\nkettle_line = 0, 0"},
    "s006": {"pinned_slope": "def pinned_slope(x, y, b):\n    print(x @ (y - b) / (x @ x))"},
    "s007": {
        "pinned_slope": "import lsq_course as lsq\n\n"
        "def pinned_slope(x, y, b):\n    return lsq.fit_through_origin(x, y - b).slope"
    },
}
WRITTEN = [
    "Hot weather raises both, so the slope does not show that one causes the other.",
    "No. Compare days with the same temperature, and the slope should shrink to about zero.",
    "Yes, because the R² is high.",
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
        write_new(path, as_notebook(assignment.solved(typed, answers)))
    return submissions, roster


def _slips(assignment: Assignment, student: str, rng: np.random.Generator) -> dict[str, str]:
    """A known mistake in about a third of the answers that are numbers."""
    slips = {}
    for question in assignment.questions:
        if question.inputs and rng.random() < 1 / 3:
            mistake = question.variant(student)["key"]["mistakes"][rng.integers(2)]
            slips[question.name] = f"{question.name} = {mistake['values'][0]}"
    return slips
