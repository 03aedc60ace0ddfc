"""Marking from what a notebook's checks recorded, with no student's code run."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import start_new_kernel

from lsq_course.cli import main
from lsq_course.homework import READING
from lsq_course.homework.collecting.notebook import Cell, Output
from lsq_course.homework.lineage import Lineage
from lsq_course.homework.marking import grading
from lsq_course.homework.running import runner
from lsq_course.homework.setting.handout import READY, as_notebook
from lsq_course.homework.setting.sample import worked_through

GUIDE = Path(__file__).parents[2] / "docs" / "teaching.md"


def verdicts(answers):
    return [answer.verdict for answer in answers.values()]


def test_the_sample_class_gets_the_same_marks_both_ways(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^lsq-course (\w+ demo.*)", GUIDE.read_text(encoding="utf-8"), re.M)
    sample, grade = (command.split() for command in commands[:2])
    assert main(sample) == 0
    marks = []
    for flags in ["--unconfined"] * (sys.platform != "linux"), ["--recorded"]:
        assert main([*grade, "--jobs", "2", *flags]) == 0
        papers = grading.load(Path("demo")).papers
        answers = [(a.verdict, a.points, a.mistake) for p in papers for a in p.answers.values()]
        marks.append((answers, Path("demo/results/grades.csv").read_bytes()))
        assert "needs marking: 15, needs review: 4, absent: 1" in capsys.readouterr().out
    assert marks[0] == marks[1]
    assert {"correct", "partly", "incorrect", "held"} <= {verdict for verdict, *_ in marks[0][0]}


@pytest.fixture
def trap(five, tmp_path, monkeypatch):
    """A class that `grade` would really run, and a file that running it would make."""
    monkeypatch.setattr(grading, "Runner", runner.Runner)
    cells = worked_through(five.assignment.solved("s1"))
    cells.append(Cell("code", f"open({str(tmp_path / 'ran')!r}, 'w').close()"))
    five.hand_in("s1.ipynb", as_notebook(cells))
    return tmp_path / "ran"


def test_without_fork_plain_grade_marks_from_the_record(five, trap, monkeypatch, capsys):
    monkeypatch.setattr(runner, "CAN_FORK", False)
    monkeypatch.delattr(os, "fork", raising=False)
    monkeypatch.setattr(subprocess, "Popen", None)
    assert main(["grade", str(five.folder), str(five.inbox)]) == 0
    assert "No student's code was run" in capsys.readouterr().out
    assert five.read(five.results / "grades.csv")[0]["score"] == "10"
    assert not trap.exists()


def test_without_landlock_plain_grade_marks_from_the_record(five, trap, tmp_path, monkeypatch):
    no_landlock = "import lsq_course.homework.running.confine as c; c.CREATE_RULESET = 9999"
    (tmp_path / "sitecustomize.py").write_text(no_landlock, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    (result,), notes = grading.grade(five.folder, [five.inbox])
    assert (result.status, result.total) == ("graded", 10)
    assert "cannot be confined" in notes[0]
    assert not trap.exists()


def test_work_that_was_run_keeps_its_marks_on_a_computer_that_cannot_run_it(five, monkeypatch):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade()
    monkeypatch.setattr(grading, "Runner", runner.Runner)
    monkeypatch.setattr(runner, "CAN_FORK", False)
    late = five.hand_in("../late/s2.ipynb", five.run_notebook("s2"))
    assert [row["score"] for row in five.grade(late.parent).values()] == ["10", "10"]


def test_a_notebook_with_no_outputs_is_held_and_never_scored_0(five):
    answers = five.answers(five.notebook("s1"), recorded=True)
    assert all("No answer is recorded" in answer.held for answer in answers.values())


@pytest.mark.parametrize(
    ("old", "new", "held"),
    [
        ("# mine", "# my own", []),
        ("tenth = 0.1", "tenth = 0.2", [0]),
        ("tenth = 0.1", "", [0]),
        ("return a @ b", "return a @ b + 1", [1]),
        ("spring_mm @", "2 * spring_mm @", [4]),
        ("'s1'", "'s2'", [0, 1, 2, 3, 4]),
    ],
)
def test_an_edit_that_was_not_run_holds_what_depends_on_it(five, old, new, held):
    text = five.run_notebook(
        "s1",
        candle_residuals="tenth = 0.1\ncandle_residuals = candle_cm + tenth * candle_minutes - 20",
        pinned_slope="def pinned_slope(x, y, b): return dot(x, y - b) / dot(x, x)  # mine\n"
        "def dot(a, b): return a @ b",
    )
    assert old in text
    answers = five.answers(text.replace(old, new), recorded=True)
    assert verdicts(answers) == ["held" if place in held else "correct" for place in range(5)]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [("# mine", "# my own", "incorrect"), ("[0] = 500", "[0] = 4.2", "held")],
)
def test_a_wrong_answer_is_held_if_its_cell_was_edited_and_not_run(five, old, new, verdict):
    answer = "box = [0]\nalias = box\nalias[0] = 500  # mine\nspring_stretch = box[0]"
    text = five.run_notebook("s1", spring_stretch=answer).replace(old, new)
    assert five.answers(text, recorded=True)["spring_stretch"].verdict == verdict


@pytest.mark.parametrize(
    "record",
    [
        "[" * 100_000,
        '{"student": "s1", "answers": [1]}',
        '{"student": "s1", "answers": {"kettle_line": {"code": [], "reading": {"values": 3}}}}',
        "0" * 11 * 2**20,
    ],
    ids=len,
)
def test_a_damaged_record_is_held(five, record):
    cells = five.assignment.solved("s1")
    cells[-1] = cells[-1]._replace(outputs=(Output(READING, record),))
    assert set(verdicts(five.answers(as_notebook(cells), recorded=True))) == {"held"}


def test_an_answer_that_was_right_for_the_student_and_wrong_here_is_held(five):
    here = "import sys\nscale = 1 if 'pytest' in sys.modules else 5\n"
    solution = five.assignment.questions[-1].solution
    text = five.run_notebook("s1", spring_stretch=f"{here}{solution} * scale")
    answer = five.answers(text)["spring_stretch"]
    assert (answer.verdict, answer.offered) == ("held", 2)
    assert "when the student ran it" in answer.held


@pytest.mark.parametrize(
    ("history", "saved", "same"),
    [
        (["a = 1", "q = a", "q = a"], ["a = 1  # one", "q = a"], True),
        (["a = 1", "q = a", "a = 2"], ["a = 2", "q = a"], False),
        (["a = 1", "q = a", "a = 2"], ["a = 1", "q = a", "a = 2"], True),
        (["q = 0", "q += 1", "q += 1"], ["q = 0", "q += 1"], False),
        (["q = []", "q.append(1)", "q.append(1)"], ["q = []", "q.append(1)"], False),
        (["q = [0]", "q[0] = 1"], ["q = [0]", "q[0] = 2"], False),
        (["q = 0\nfor i in 1, 2: q += i"] * 2, ["q = 0\nfor i in 1, 2: q += i"], True),
        (["i = 9", "q = [i for i in (1, 2)]"], ["q = [i for i in (1, 2)]"], True),
        (["x = 1", "def q(x): return x"], ["x = 2", "def q(x): return x"], True),
        (["def q(): return k", "k = 1"], ["k = 1", "def q(): return k"], True),
        (
            ["def f(): return k", "k = 1", "q = f()"],
            ["def f(): return k", "k = 2", "q = f()"],
            False,
        ),
        (
            ["k = 1", "q = max(map(lambda v: v * k, [1]))"],
            ["q = max(map(lambda v: v * k, [1]))"],
            False,
        ),
        (["%matplotlib inline\n%time a = 1\n!ls", "q = a"], ["a = 1", "q = a"], True),
        (["%%time\nq = 1"], ["%%time\nq = 2"], False),
    ],
)
def test_a_digest_follows_what_an_answer_depends_on(history, saved, same):
    assert (Lineage(history).of("q") == Lineage(saved).of("q") != "") == same


def test_deeply_nested_code_is_digested_at_once():
    assert Lineage(["q = " + "[v for v in " * 60 + "a" + "]" * 60]).of("q")
    assert not Lineage(["q = " + "-" * 100_000 + "1"]).of("q")


def test_a_digest_is_the_same_for_ever():
    assert Lineage(["é = 2; a = é", "def q(x):\n    return a * x"]).of("q") == "b1fa3c14241bbedc"


class Student:
    """Works on a notebook in a real kernel, a cell at a time."""

    def __init__(self, cells, client, path):
        self.notebook, self.client, self.path = nbformat.reads(as_notebook(cells), 4), client, path

    def cell(self, text):
        return next(c for c in self.notebook.cells if c.cell_type == "code" and text in c.source)

    def run(self, cell):
        def keep(message):
            if message["msg_type"] in ("execute_result", "display_data", "stream", "error"):
                cell.outputs.append(nbformat.v4.output_from_msg(message))

        cell.outputs = []
        reply = self.client.execute_interactive(cell.source, output_hook=keep, timeout=120)
        cell.execution_count = reply["content"]["execution_count"]

    def run_all(self):
        for cell in (cell for cell in self.notebook.cells if cell.cell_type == "code"):
            self.run(cell)

    def save(self):
        self.path.write_text(json.dumps(self.notebook), encoding="utf-8")
        return json.dumps(self.notebook)

    def ready(self):
        self.run(self.cell(READY))
        return self.cell(READY).outputs[0].data["text/markdown"]


@pytest.fixture
def kernel(tmp_path):
    manager, client = start_new_kernel(cwd=str(tmp_path))
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


def test_a_student_in_a_real_kernel_is_told_what_is_unanswered_or_stale(
    classroom, kernel, tmp_path
):
    room = classroom("spring_stretch", "pinned_slope", "ice_cream")
    written = room.assignment.cells[-3].source
    cells = room.assignment.solved(
        "s1",
        {
            "spring_stretch": "spring_stretch = top / (spring_newtons @ spring_newtons)",
            "pinned_slope": "def pinned_slope(x, y, b):\n    return ...",
            "ice_cream": written,
        },
    )
    cells.insert(5, Cell("code", "top = 1"))
    student = Student(cells, kernel, tmp_path / "mine.ipynb")
    student.run_all()
    student.cell("top = 1").source = "top = spring_mm @ spring_newtons"
    student.run(student.cell("top = "))
    assert re.findall(r"Question (\d):\*\* (\w+)", student.ready()) == [("1", "out"), ("2", "not")]
    assert verdicts(room.answers(student.save(), recorded=True))[:2] == ["held", "unanswered"]
    assert "Question 3" in student.ready()
    (tmp_path / "cut_short.ipynb").write_bytes((tmp_path / "mine.ipynb").read_bytes()[:-20])
    assert "Question 3" in student.ready()

    student.cell("def pinned_slope").source = room.assignment.questions[1].solution
    student.notebook.cells[-3].source = "No: the sun drives both."
    student.save()
    student.run_all()
    assert "Ready to hand in" in student.ready()
    for recorded in True, False:
        answers = room.answers(student.save(), recorded=recorded)
        assert verdicts(answers) == ["correct", "correct", "written"]

    answer = student.cell("spring_stretch = ")
    answer.source = "spring_stretch = 1 / 0"
    student.save()
    assert "Question 1:** out of date" in student.ready()
    student.run(answer)  # it fails, and leaves the old value in place
    assert "Question 1:** out of date" in student.ready()
    assert verdicts(room.answers(student.save(), recorded=True))[0] == "held"

    answer.source = "spring_stretch = sqrt(4)"
    student.run(answer)
    assert "Type `np.sqrt`" in str(answer.outputs)


@pytest.mark.parametrize("recorded", [False, True])
def test_work_under_another_name_is_held_and_a_blank_is_not(five, recorded):
    text = five.run_notebook("s1", kettle_line="line = 1, 2", spring_stretch="spring_stretch = ...")
    answers = five.answers(text, recorded=recorded)
    assert "no answer called kettle_line" in answers["kettle_line"].held
    assert answers["spring_stretch"].points == 0
