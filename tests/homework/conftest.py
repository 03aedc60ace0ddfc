import csv
import sys
from contextlib import closing

import pytest

from lsq_course.homework.bank import choose
from lsq_course.homework.marking import grading
from lsq_course.homework.running.runner import Limits, Runner
from lsq_course.homework.setting.assigning import assign
from lsq_course.homework.setting.handout import as_notebook
from lsq_course.homework.setting.sample import worked_through

FIVE = ["candle_residuals", "pinned_slope", "half_slope_sse", "kettle_line", "spring_stretch"]


@pytest.fixture(scope="session")
def runner():
    """One server for most tests, since it takes seconds to start. Confined where that can be."""
    with closing(Runner(Limits(), sys.platform == "linux", preload=["absent_library"])) as shared:
        shared.check()
        yield shared


class Classroom:
    """An assignment, a folder to hand in to, and the results as a spreadsheet shows them."""

    def __init__(self, root, questions):
        self.folder, self.inbox = root / "hw1", root / "inbox"
        chosen = [choose([], [each])[0] if isinstance(each, str) else each for each in questions]
        self.assignment = assign(self.folder, chosen, pool=8, seed=0)
        self.marks = self.folder / "instructor" / "marks.csv"
        self.results = self.folder / "results"

    def notebook(self, student, **answers):
        return as_notebook(self.assignment.solved(student, answers))

    def run_notebook(self, student, **answers):
        """With its outputs, as a student saves it. The answers run in this process."""
        return as_notebook(worked_through(self.assignment.solved(student, answers)))

    def answers(self, text, **options):
        """What the machine makes of one notebook, by question."""
        self.hand_in("work.ipynb", text)
        self.grade(**options)
        (paper,) = grading.load(self.folder).papers
        return paper.answers

    def hand_in(self, name, text):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def grade(self, source=None, roster=None, **options):
        grading.grade(self.folder, [source or self.inbox], roster, **options)
        rows = self.read(self.results / "grades.csv")
        assert len({row["student_id"] for row in rows}) == len(rows)
        return {row["student_id"]: row for row in rows}

    def read(self, path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def shared_server(runner, monkeypatch):
    """Have `grade` use the running server in place of starting its own."""

    class Borrowed:
        run, check = runner.run, runner.check

        def close(self):
            pass

    monkeypatch.setattr(grading, "Runner", lambda *arguments, **options: Borrowed())
    monkeypatch.setattr(grading, "_default_jobs", lambda limits: 1)


@pytest.fixture
def five(tmp_path, shared_server):
    """Five questions of two points each, all marked by machine."""
    return Classroom(tmp_path, FIVE)


@pytest.fixture
def with_written(tmp_path, shared_server):
    return Classroom(tmp_path, ["kettle_line", "pinned_slope", "ice_cream"])


@pytest.fixture
def classroom(tmp_path, shared_server):
    """Sets an assignment of any questions: the bank's by name, or private ones."""
    return lambda *questions: Classroom(tmp_path, questions)
