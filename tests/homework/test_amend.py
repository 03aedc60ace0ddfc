"""Changes after the hand-out: work that is in regrades, and marks that are given survive."""

import csv
import zipfile

import pytest

from lsq_course.cli import main
from lsq_course.homework.setting.assigning import private_questions
from lsq_course.homework.setting.assignment import Assignment

MINE = """from lsq_course.homework.question import Question
from lsq_course.tutor import Value

task, draw = lambda v: Value(v.{0}()), lambda rng: dict(v=rng.integers(1, 90, 5))
QUESTIONS = [Question("middle", "Middle", "Find the maen.", task, draw, "middle = v.{0}()")]
"""


@pytest.fixture
def room(classroom, tmp_path):
    """The key to `middle` is wrong. s1 has the true answer, and s2 the key's. Both are marked."""
    source = tmp_path / "mine.py"
    source.write_text(MINE.format("sum"), encoding="utf-8")
    room = classroom(*private_questions(source), "wire_resistance", "ice_cream")
    room.hand_in("s1.ipynb", room.run_notebook("s1", middle="middle = v.mean()"))
    room.hand_in("s2.ipynb", room.run_notebook("s2"))
    room.grade()
    rows = [row | {"mark": "1"} for row in room.read(room.marks)]
    with room.marks.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert [row["score"] for row in room.grade().values()] == ["4", "6"]
    return room


def amended(room, *words):
    """Each student's score out of the new total, straight after and on grading again."""
    assert main(["amend", str(room.folder), *map(str, words)]) == 0
    rows = room.read(room.results / "grades.csv")
    assert rows == list(room.grade().values())
    assert {row["status"] for row in rows} == {"graded"}
    return [f"{row['score']}/{row['max_score']}" for row in rows]


def test_corrected_wording_reaches_the_notebook_and_both_versions_count(room):
    assert amended(room, "middle", "--replace", "maen", "mean") == ["4/7", "6/7"]
    assert amended(room, "3", "--replace", "else you would", "more you would") == ["4/7", "6/7"]
    assert amended(room, "wire_ohms", "--replace", "a wire", "a cable") == ["4/7", "6/7"]
    notebook = (room.folder / "student" / "hw1.ipynb").read_text(encoding="utf-8")
    assert all(text in notebook for text in ["the mean.", "more you would", "a cable"])
    room.assignment = Assignment.load(room.folder)
    room.hand_in("s1.ipynb", room.run_notebook("s1"))
    assert room.grade()["s1"]["score"] == "6"


def test_a_corrected_key_regrades_on_the_same_data(room, tmp_path):
    (tmp_path / "mine.py").write_text(MINE.format("mean"), encoding="utf-8")
    assert amended(room, "middle", "--key", tmp_path / "mine.py") == ["6/7", "4/7"]
    assert "v.mean()" in (room.folder / "instructor" / "solutions.md").read_text(encoding="utf-8")


def test_points_can_be_changed_given_or_dropped_and_put_back(room):
    assert amended(room, "ice_cream", "--points", 4) == ["5/9", "7/9"]
    assert amended(room, "wire_resistance", "--points", 6) == ["8/12", "10/12"]
    assert amended(room, "middle", "--everyone") == ["10/12", "10/12"]
    assert amended(room, "ice_cream", "--drop") == ["8/8", "8/8"]
    assert amended(room, "2a", "--drop") == ["6/6", "6/6"]
    assert amended(room, "ice_cream", "--restore") == ["8/10", "8/10"]
    assert "out of 10." in (room.folder / "student" / "hw1.ipynb").read_text(encoding="utf-8")


def test_an_amendment_that_cannot_be_made_changes_nothing(room, tmp_path, capsys):
    other = tmp_path / "other.py"
    other.write_text(MINE.format("mean").replace("task, draw, ", "solution="), encoding="utf-8")
    before = {path: path.read_bytes() for path in room.folder.rglob("*.*")}
    for words, message in [
        (["nothing", "--drop"], "no question 'nothing'"),
        (["middle"], "Say what to change"),
        (["middle", "--points", "0"], "use --drop"),
        (["middle", "--drop", "--everyone"], "only one"),
        (["middle", "--points", "3", "--replace", "e", "a"], "must occur once"),
        (["middle", "--key", str(other)], "must keep"),
        (["ice_cream", "--key", str(other)], "none called ice_cream"),
    ]:
        assert main(["amend", str(room.folder), *words]) == 1
        assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in room.folder.rglob("*.*")} == before


def test_files_that_the_instructor_has_edited_are_not_overwritten(classroom):
    room = classroom("ice_cream")
    files = [room.folder / "student" / "hw1.ipynb", room.folder / "instructor" / "solutions.md"]
    for path in files:
        path.write_bytes(path.read_bytes().replace(b"sunburn", b"my own words"))
    assert main(["amend", str(room.folder), "1", "--points", "5"]) == 0
    assert all(b"my own words" in path.read_bytes() for path in files)
    assert len(list(room.folder.glob("*/*-amended-*"))) == 2


def test_a_gradescope_autograder_is_kept_up_to_date(tmp_path):
    assert main(["assign", str(tmp_path), "--questions", "ice_cream", "--gradescope"]) == 0
    assert main(["amend", str(tmp_path), "1", "--points", "5"]) == 0
    with zipfile.ZipFile(tmp_path / "instructor" / "gradescope.zip") as archive:
        assert b'"points": 5' in archive.read("assignment/instructor/assignment.json")
