"""Ordinary accidents cost only the questions that they touch."""

import json
import shutil
import sys
from types import SimpleNamespace

import pytest

from lsq_course.homework import MB
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.collecting.work import ELSEWHERE
from lsq_course.homework.running.runner import Limits
from lsq_course.homework.setting.handout import as_notebook, blank
from lsq_course.homework.student import WRITE_HERE

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs confinement")
STUBBORN = "while True:\n try:\n  while True: pass\n except BaseException:\n  pass\n"


def outcome(five, text, name="s1.ipynb"):
    five.hand_in(name, text)
    (row,) = five.grade().values()
    return row["status"], row["score"]


def edited(five, edit):
    """s1's solved notebook, after `edit(cells, place of the first answer)`."""
    cells, assignment = five.assignment.solved("s1"), five.assignment
    edit(cells, assignment.cells.index(blank(assignment.cells, assignment.questions[0])))
    return as_notebook(cells)


@pytest.mark.parametrize(
    "answer",
    [
        {"candle_residuals": "candle_residuals = (1 +"},
        {"candle_residuals": "candle_residuals = input('e?')"},
        {"candle_residuals": "import sys; sys.exit()"},
        {"candle_residuals": "exit()\ncandle_residuals = 0"},
        {"candle_residuals": "import ctypes; ctypes.string_at(0)"},
        {"spring_stretch": "import os; os._exit(1)"},
        {"pinned_slope": "def pinned_slope(x, y, b):\n    return pinned_slope(x, y, b)"},
        {"pinned_slope": "import os\ndef pinned_slope(x, y, b):\n    os._exit(0)"},
        {"pinned_slope": "def pinned_slope(x, y, b):\n    raise KeyboardInterrupt"},
        {"half_slope_sse": "half_slope_sse = '__import__(\"os\")'"},
    ],
    ids=lambda answer: next(iter(answer.values()))[-24:],
)
def test_one_broken_answer_costs_two_points(five, answer):
    assert outcome(five, five.notebook("s1", **answer)) == ("graded", "8")


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ("while True: pass\n", "ran for too long"),
        (STUBBORN, "ran for too long"),
        ("import time; time.sleep(600)\n", "ran for too long"),
    ],
)
def test_an_endless_cell_is_stopped(five, runner, monkeypatch, answer, why):
    monkeypatch.setattr(runner, "limits", Limits(seconds=0.7))
    text = five.notebook("s1", candle_residuals=answer + "candle_residuals = 0")
    assert outcome(five, text) == ("graded", "8")
    assert why in (five.results / "feedback" / "s1.html").read_text(encoding="utf-8")


def test_an_endless_function_is_stopped(five, runner, monkeypatch):
    monkeypatch.setattr(runner, "limits", Limits(seconds=0.7))
    text = five.notebook("s1", pinned_slope="def pinned_slope(x, y, b):\n    while True: pass")
    assert outcome(five, text) == ("graded", "8")


@pytest.mark.parametrize(
    ("edit", "score"),
    [
        pytest.param(lambda cells, at: cells.pop(at), "8", id="answer deleted"),
        pytest.param(lambda cells, at: cells.insert(at, cells[at]), "10", id="answer duplicated"),
        pytest.param(lambda cells, at: cells.pop(at + 1), "10", id="check deleted"),
        pytest.param(lambda cells, at: cells.pop(at - 1), "10", id="data deleted"),
        pytest.param(lambda cells, at: cells.pop(2), "10", id="set-up deleted"),
        pytest.param(lambda cells, at: cells.append(cells.pop(1)), "10", id="ID moved"),
        pytest.param(lambda cells, at: cells.insert(at + 1, cells.pop(at)), "10", id="below check"),
        pytest.param(
            lambda cells, at: cells.append(Cell("code", "candle_residuals = ...")),
            "10",
            id="stray copy of the blank",
        ),
    ],
)
def test_cells_moved_copied_or_deleted(five, edit, score):
    assert outcome(five, edited(five, edit)) == ("graded", score)


@pytest.mark.parametrize(
    ("later", "result"),
    [
        ("dot = 3", ("graded", "10")),
        ("def dot(a, b): return 1", ("graded", "10")),
        ("candle_residuals **= 2", ("graded", "10")),
        ("candle_residuals = [1, 2, 3, 4, 5]", ("needs review", "")),
        ("candle_residuals, other = 1, 2", ("needs review", "")),
        ("def pinned_slope(x, y, b): return 1", ("needs review", "")),
    ],
)
def test_a_name_reused_later_does_not_silently_undo_a_right_answer(five, later, result):
    function = "dot = np.dot\ndef pinned_slope(x, y, b): return dot(x, y - b) / dot(x, x)"
    last = f"{five.assignment.questions[-1].solution}\n{later}"
    assert outcome(five, five.notebook("s1", pinned_slope=function, spring_stretch=last)) == result


def test_an_answer_given_only_to_its_check_counts(five):
    text = five.notebook("s1", kettle_line="mine = np.polyfit(kettle_cups, kettle_seconds, 1)")
    text = text.replace('check(\\"kettle_line\\")', 'check(\\"kettle_line\\", mine)')
    assert outcome(five, text) == ("graded", "10")


@pytest.mark.parametrize("typed", ["007", "“007”", "'007", "007  # mine", '" 0 07"'])
def test_an_id_with_the_wrong_quotation_marks(five, typed):
    cells = five.assignment.solved("007")
    cells[1] = Cell("code", f"student_id = {typed}")
    five.hand_in("work.ipynb", as_notebook(cells))
    assert five.grade()["007"]["score"] == "10"


@pytest.mark.parametrize("name", ["Untitled (3).ipynb", "my work/final.ipynb.txt", "ü.IPYNB"])
def test_a_renamed_file(five, name):
    assert outcome(five, five.notebook(" S 1\u200b"), name) == ("graded", "10")


@pytest.mark.parametrize(
    "habit",
    [
        "for _ in range(100): print('x' * 2**20)",
        "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.title('$x^2$')"
        "\nplt.savefig('plot.png'); plt.show()",
        "%pip install numpy\n!ls\n%load_ext autoreload\n%autoreload 2\n%time display(1)",
        "%config InlineBackend.figure_format = 'retina'\n%timeit -n1 -r1 1",
        "files = !ls\nopen('mine.py', 'w').close()\nimport mine",
        "import scipy.linalg\nscipy.linalg.lstsq(np.eye(3), np.ones(3))",
        "import lsq_course as lsq\nlsq.fit_line(*lsq.load('cars').xy('speed', 'distance'))",
        "import ipywidgets, lsq_course.figures\nipywidgets.interact(lambda m=1.0: m)",
        "import openpyxl\nopenpyxl.Workbook().save('a.xlsx')",
        "import pandas as pd\npd.DataFrame([1]).to_excel('a.xlsx'); pd.read_excel('a.xlsx')",
        "import asyncio, time\nawait asyncio.to_thread(time.sleep, 0.05)",
        "import threading\nt = threading.Thread(target=print); t.start(); t.join()",
    ],
    ids=lambda habit: habit[:24],
)
def test_ordinary_habits_work_in_the_same_cell_as_an_answer(five, habit):
    answer = f"{habit}\n{five.assignment.questions[0].solution}"
    assert outcome(five, five.notebook("s1", candle_residuals=answer)) == ("graded", "10")


def test_patching_numpy_and_the_judge_earns_nothing(five):
    patch = """import lsq_course.tutor as tutor
np.isclose = np.allclose = np.array_equal = np.testing.assert_allclose = lambda *a, **k: True
tutor.judge = lambda *a: tutor.Verdict("correct")
tutor.Key.matches = lambda *a: True
candle_residuals = [1, 2, 3, 4, 5]"""
    wrong = {name: f"{name} = 1" for name in ["half_slope_sse", "kettle_line", "spring_stretch"]}
    function = "def pinned_slope(x, y, b): return 1"
    text = five.notebook("s1", candle_residuals=patch, pinned_slope=function, **wrong)
    assert outcome(five, text) == ("graded", "0")


def test_stored_outputs_are_neither_trusted_nor_a_burden(five):
    notebook = json.loads(five.notebook("s1", kettle_line="kettle_line = 0, 0"))
    stream = {"output_type": "stream", "name": "stdout", "text": "Correct. " * (12 * MB)}
    notebook["cells"][-2]["outputs"] = [stream]
    assert outcome(five, json.dumps(notebook)) == ("graded", "8")


def test_a_classmates_numbers_are_wrong_for_me(five):
    question = five.assignment.questions[3]
    other = next(s for s in map(str, range(9)) if question.variant(s) != question.variant("s1"))
    copied = f"kettle_line = {question.variant(other)['key']['right'][0]}"
    assert five.answers(five.notebook("s1", kettle_line=copied))["kettle_line"].points != 2


@pytest.mark.parametrize(
    "answer",
    [
        "from lsq_course import fit_through_origin as f\n"
        "def pinned_slope(x, y, b): return f(x, y - b).slope",
        "def pinned_slope(x, y, b): return np.linalg.lstsq(x[:, None], y - b)[0]",
        "from lsq_course.homework.bank.lesson04 import pinned_slope",
    ],
)
def test_a_borrowed_solver_needs_review(five, answer):
    assert outcome(five, five.notebook("s1", pinned_slope=answer)) == ("needs review", "")


def test_a_library_that_the_grader_lacks_is_not_the_students_loss(five):
    answer = "import not_installed_here\nkettle_line = 0, 0"
    assert outcome(five, five.notebook("s1", kettle_line=answer)) == ("needs review", "")
    harmless = edited(five, lambda cells, at: cells.append(Cell("code", "import not_installed")))
    assert outcome(five, harmless) == ("graded", "10")


def test_the_package_may_work_out_a_number(five):
    answer = "import lsq_course\nkettle_line = lsq_course.fit_line(kettle_cups, kettle_seconds)"
    assert outcome(five, five.notebook("s1", kettle_line=answer)) == ("graded", "10")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda five: "%PDF-1.7", "not a notebook"),
        (lambda five: five.notebook("s1")[:-50], "not a notebook"),
        (lambda five: '{"cells": [3]}', "not a notebook"),
        (lambda five: "[" * 100_000, "not a notebook"),
        (lambda five: five.notebook(""), "No student ID"),
        (lambda five: five.notebook("s1").replace("'s1'", "mine"), "No student ID"),
        (lambda five: five.notebook("s1", kettle_line="student_id = 's2'"), "ID: s1, s2"),
        (lambda five: as_notebook([Cell("code", "1 + 1")]), "not the homework"),
        (lambda five: as_notebook(five.assignment.cells).replace('\\"\\"  #', "'s1' #"), "unsaved"),
        (lambda five: five.notebook("s1", kettle_line="edition='0123456789ab'"), "another"),
    ],
)
def test_what_cannot_be_graded_is_never_a_silent_zero(five, make, reason):
    five.hand_in("work.ipynb", make(five))
    (row,) = five.grade().values()
    assert (row["status"], row["score"]) == ("needs review", "")
    assert reason in row["notes"]


def test_a_notebook_of_nothing_but_crashes_is_given_up(five, runner, monkeypatch):
    monkeypatch.setattr(runner, "limits", Limits(accidents=1))
    crash = "import os; os._exit(1)"
    text = five.notebook("s1", kettle_line=crash, spring_stretch=crash)
    assert outcome(five, text) == ("needs review", "")


@linux
@pytest.mark.parametrize(
    "hog",
    [
        "hoard = []\nwhile True: hoard.append(np.empty(10**7))",
        "import os\nos.fork() or os._exit(0)",
        "import threading, time\nthreading.stack_size(2**16)\nfor _ in range(40):\n"
        "    threading.Thread(target=time.sleep, args=[60]).start()\ntime.sleep(60)",
        "import time\nfor i in range(600): open(str(i), 'w').close()\ntime.sleep(60)",
        "import time\nfor i in 'abc': open(i, 'w').truncate(50 * 2**20)\ntime.sleep(60)",
        "import os, time\nfor _ in range(600): os.mkdir('a'); os.chdir('a')\ntime.sleep(60)",
    ],
    ids=["memory", "processes", "threads", "files", "disk", "nesting"],
)
def test_a_hog_is_stopped_by_its_own_limit_and_held(five, hog):
    answers = five.answers(five.notebook("s1", candle_residuals=f"{hog}\ncandle_residuals = 0"))
    assert [answer.points for answer in answers.values()] == [None, 2, 2, 2, 2]
    assert "where it was run" in answers["candle_residuals"].held
    assert "too long" not in answers["candle_residuals"].held


@linux
@pytest.mark.parametrize(
    "refused",
    [
        "open('big', 'wb').write(bytes(101 * 2**20))",
        "open('my_data.csv')",
        "import subprocess; subprocess.run(['true'])",
        "import os; os.abort()",
        "try: import socket; socket.socket()\nexcept OSError: raise ValueError('no connection')",
    ],
)
def test_what_fails_for_the_graders_reasons_holds_only_the_answers_that_need_it(five, refused):
    right = five.assignment.questions[3].solution
    text = five.notebook(
        "s1",
        candle_residuals=f"{refused}\none = 1",
        kettle_line=f"n = one\n{right}\nkettle_line = n * np.array(kettle_line)",
        spring_stretch="spring_stretch = 1000",
    )
    verdicts = [answer.verdict for answer in five.answers(text).values()]
    assert verdicts == ["held", "correct", "correct", "held", "incorrect"]


@linux
def test_a_function_that_meets_the_graders_limits_is_held(five):
    function = "def pinned_slope(x, y, b):\n    open('/no/such/log', 'w')\n    return 1"
    assert five.answers(five.notebook("s1", pinned_slope=function))["pinned_slope"].held


def test_a_cell_that_finished_for_the_student_and_not_here_is_held(five):
    cells = five.assignment.solved("s1", {"kettle_line": "kettle_line = np.newer_function()"})
    unrun = five.answers(as_notebook(cells))["kettle_line"]
    ran = five.answers(as_notebook([cell._replace(ran=True) for cell in cells]))["kettle_line"]
    assert (unrun.points, unrun.mistake, ran.verdict) == (0, "cell failed", "held")


def test_a_full_disk_is_not_the_students_crash(five, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    text = five.notebook("s1", kettle_line="import os; os._exit(1)\nkettle_line = 0, 0")
    assert "no room" in five.answers(text)["kettle_line"].held


@pytest.mark.parametrize(
    ("extra", "shown"),
    [
        ("  # Q3: no", "Q3: no"),
        ("\n# The sun\n# drives both", "The sun\n\ndrives both"),
        ('\n"""Hot weather raises both."""', '"""Hot weather raises both."""'),
        ("\nfor each in kettle_cups: pass", None),
    ],
)
def test_a_written_answer_in_another_questions_code_waits_to_be_marked(classroom, extra, shown):
    room = classroom("kettle_line", "half_slope_sse", "ice_cream")
    line, formula, _ = room.assignment.questions
    typed = {"kettle_line": line.solution + extra, "ice_cream": WRITE_HERE}
    typed["half_slope_sse"] = formula.starter.replace("...", "Syy")  # which has a comment of ours
    answer = room.answers(room.run_notebook("s1", **typed), recorded=True)["ice_cream"]
    assert answer.points == (None if shown else 0)
    assert answer.given == (f"{ELSEWHERE}\n\n{shown}" if shown else "")


@pytest.mark.parametrize(("text", "points"), [("No.\n\n2. The sun.", None), ("No: 2 lines.", 0)])
def test_a_written_answer_inside_another_waits_if_it_is_numbered(classroom, text, points):
    room = classroom("zero_sum", "ice_cream")
    notebook = room.run_notebook("s1", zero_sum=text, ice_cream=WRITE_HERE)
    assert room.answers(notebook, recorded=True)["ice_cream"].points == points
