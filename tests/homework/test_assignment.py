import base64
import json
import re
import shutil
import sys
import zlib
from pathlib import Path

import nbformat
import pytest

from lsq_course.cli import main
from lsq_course.homework import HomeworkError
from lsq_course.homework.marking import grading
from lsq_course.homework.question import Question
from lsq_course.homework.setting.assignment import Assignment, assign, private_questions
from lsq_course.homework.student import variant_number
from lsq_course.tutor import Choice, Mistake, Value

FROZEN = Path(__file__).parent / "format_1"
GUIDE = Path(__file__).parents[2] / "docs" / "teaching.md"


def start(assignment, student):
    """The variables after a student runs the notebook's opening cells."""
    namespace = {"student_id": student}
    exec(assignment.cells[2].source, namespace)
    return namespace


def test_the_notebook_is_valid_and_holds_no_answer(five):
    text = (five.folder / "student" / "hw1.ipynb").read_text(encoding="utf-8")
    nbformat.validate(nbformat.reads(text, as_version=4))
    packed = re.search(r'contents="(.*)"', five.assignment.cells[2].source)[1]
    public = text + zlib.decompress(base64.b64decode(packed)).decode()
    for question in five.assignment.questions:
        assert json.dumps(question.solution)[1:-1] not in public
        for variant in question.variants:
            assert json.dumps(variant["key"]["right"][-1]) not in public
            assert not any(mistake["name"] in public for mistake in variant["key"]["mistakes"])


def test_an_id_picks_the_same_variant_for_ever():
    assert [variant_number(s, "kettle_line", 200) for s in ["s001", "s002"]] == [193, 122]
    spellings = ["S001", " s 001\n", "ｓ００１", "\ufeffs001\u00a0"]
    assert {variant_number(s, "q", 10**9) for s in spellings} == {
        variant_number("s001", "q", 10**9)
    }


def test_a_student_sees_the_data_that_they_are_marked_on(five):
    homework = start(five.assignment, " S1 ")["homework"]
    wanted = five.assignment.questions[3].variant("s1")["data"].values()
    assert [values.tolist() for values in homework.data("kettle_line")] == list(wanted)
    with pytest.raises(HomeworkError, match="Type your student ID"):
        start(five.assignment, " ")


def test_the_notebooks_check_covers_form_only(five):
    homework = start(five.assignment, "s1")["homework"]
    right = five.assignment.questions[3].variant("s1")["key"]["right"][0]
    assert homework.check("kettle_line", right) == homework.check("kettle_line", [0, 0])
    assert "form only" in homework.check("kettle_line", right)
    assert "Not answered" in homework.check("kettle_line", ...)
    assert "one number, not 2 numbers" in homework.check("kettle_line", 3)
    assert "NaN" in homework.check("spring_stretch", float("nan"))
    assert "prints" in homework.check("pinned_slope", lambda x, y, b: print(1))
    assert "form is fine" in homework.check("half_slope_sse", homework.symbols("half_slope_sse")[0])


def test_assign_and_key_never_overwrite(tmp_path, capsys):
    folder, out = tmp_path / "hw1", tmp_path / "key.ipynb"
    make = ["assign", str(folder), "--questions", "pinned_slope"]
    key = ["key", str(folder), "--student", "s1", "--out"]
    assert [main(make), main([*key, str(out)])] == [0, 0]
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    leak = folder / "student" / "key.ipynb"
    assert [main(make), main([*key, str(out)]), main([*key, str(leak)])] == [1, 1, 1]
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    assert capsys.readouterr().err.count("Choose another") == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [([], "Choose questions"), (["--lessons", "8-10"], "1 to 9"), (["--questions", "x"], "'x'")],
)
def test_a_bad_choice_of_questions_writes_nothing(tmp_path, capsys, options, message):
    assert main(["assign", str(tmp_path / "hw1"), *options]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_repeated_options_add_up(tmp_path):
    options = ["--questions", "zero_sum", "--questions", "ice_cream"]
    main(["assign", str(tmp_path), *options, "--lessons", "1", "--lessons", "6"])
    assert len(Assignment.load(tmp_path).questions) == 2 + 4 + 5


def test_the_guides_private_question_is_set_and_graded(tmp_path, shared_server):
    (code,) = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    source, folder, key = tmp_path / "mine.py", tmp_path / "hw1", tmp_path / "key.ipynb"
    source.write_text(code, encoding="utf-8")
    choice = Question("sign", "Sign", "a or b?", Choice("a", {"a": "Yes.", "b": "No."}))
    assign(folder, [*private_questions(source), choice], pool=5)
    source.unlink()
    main(["key", str(folder), "--student", "s1", "--out", str(key)])
    (result,), _ = grading.grade(folder, [key])
    assert (result.status, result.total) == ("graded", 4)


@pytest.mark.parametrize(
    ("questions", "message"),
    [
        ([Question("q", "", "", Value(1, []), solution="q = 2")], "must be code that sets"),
        ([Question("q", "", "", Value(1, [Mistake("near", 1.01, "")]))], "near"),
        ([Question("q", "", "")] * 2, "both use q"),
    ],
)
def test_an_unfair_question_is_refused(tmp_path, questions, message):
    with pytest.raises(HomeworkError, match=message):
        assign(tmp_path / "hw1", questions)


def test_a_format_1_assignment_still_grades_as_it_did(tmp_path, shared_server):
    """Never regenerate format_1/: it stands for homework that is already out."""
    folder = shutil.copytree(FROZEN, tmp_path / "hw1")
    grading.grade(folder, [folder / "submissions"])
    expected = (FROZEN / "grades.csv").read_text(encoding="utf-8")
    assert (folder / "results" / "grades.csv").read_text(encoding="utf-8") == expected


def test_a_later_format_is_refused(five):
    path = five.folder / "instructor" / "assignment.json"
    path.write_text(json.dumps({"format": 99}), encoding="utf-8")
    with pytest.raises(HomeworkError, match="newer"):
        Assignment.load(five.folder)
    with pytest.raises(HomeworkError, match="newer"):
        exec(five.assignment.cells[2].source.replace("version=1", "version=99"), {"student_id": 1})


def test_the_sample_class_grades_from_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^lsq-course (\w+ demo.*)", GUIDE.read_text(encoding="utf-8"), re.M)
    sample, grade = (command.split() for command in commands)
    flags = ["--unconfined"] * (sys.platform != "linux")
    assert [main(sample), main([*grade, "--jobs", "2", *flags])] == [0, 0]
    printed = capsys.readouterr()
    assert "needs marking: 16, needs review: 3, absent: 1" in printed.out
    assert "20/20" in printed.err
