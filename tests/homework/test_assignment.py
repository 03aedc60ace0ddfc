import base64
import io
import json
import re
import shutil
import sys
import zlib
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

from lsq_course.cli import main
from lsq_course.homework import HomeworkError, commands
from lsq_course.homework.marking import grading
from lsq_course.homework.running import runner
from lsq_course.homework.setting import assigning
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.student import variant_number

FROZEN = Path(__file__).parent / "format_1"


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
    with pytest.raises(HomeworkError, match="Type your ID"):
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
    for typed in "Sxy/Sxx", "SSE = Syy\nwhere m = Sxy/Sxx":
        assert r"marked reads $\frac{S_{xy}}{S_{xx}}$" in homework.check("half_slope_sse", typed)


def test_assign_and_key_never_overwrite(tmp_path, capsys):
    folder, out = tmp_path / "hw1", tmp_path / "key.ipynb"
    make = ["assign", str(folder), "--questions", "pinned_slope"]
    key = ["key", str(folder), "--student", "s1", "--out"]
    assert [main(make), main([*key, str(out)])] == [0, 0]
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    leak = folder / "student" / "key.ipynb"
    assert [main(make), main([*key, str(out)]), main([*key, str(leak)])] == [1, 1, 1]
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
    assert capsys.readouterr().err.lower().count("choose another") == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "Choose questions"),
        (["--lessons", "8-10"], "and not 10"),
        (["--questions", "x"], "'x'"),
    ],
)
def test_a_bad_choice_of_questions_writes_nothing(tmp_path, capsys, options, message):
    assert main(["assign", str(tmp_path / "hw1"), *options]) == 1
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_repeated_options_add_up(tmp_path, monkeypatch):
    monkeypatch.setattr(assigning, "assign", partial(assigning.assign, pool=1))
    options = ["--questions", "zero_sum", "--questions", "ice_cream"]
    main(["assign", str(tmp_path), *options, "--lessons", "1", "--lessons", "6"])
    assert len(Assignment.load(tmp_path).questions) == 2 + (4 + 3) + (5 + 3)


def test_a_format_1_assignment_still_grades_as_it_did(tmp_path, shared_server):
    """Never regenerate format_1/: it stands for homework that is already out."""
    folder = shutil.copytree(FROZEN, tmp_path / "hw1")
    grading.grade(folder, [folder / "submissions"])
    assert results(folder) == (FROZEN / "grades.csv").read_text(encoding="utf-8")


def test_a_format_1_assignment_can_be_amended_and_keeps_its_marks(tmp_path, shared_server):
    folder = shutil.copytree(FROZEN, tmp_path / "hw1")
    grading.grade(folder, [folder / "submissions"])
    assert main(["amend", str(folder), "zero_sum", "--replace", "bakery", "baker"]) == 0
    assert "baker's" in (folder / "student" / "hw1.ipynb").read_text(encoding="utf-8")
    grading.grade(folder, [folder / "submissions"])
    assert results(folder) == (FROZEN / "grades.csv").read_text(encoding="utf-8")


def test_results_from_before_work_was_kept_are_not_replaced_by_part_of_the_class(
    tmp_path, shared_server
):
    folder = shutil.copytree(FROZEN, tmp_path / "hw1")
    (folder / "results").mkdir()
    before = "student_id,status,file\n007,graded,007.json\ns2,graded,s2.json\ns3,absent,\n"
    (folder / "results" / "grades.csv").write_text(before, encoding="utf-8")
    for sources in [], [folder / "submissions" / "s2.json"]:
        with pytest.raises(HomeworkError, match=r"for 2 submissions.*together"):
            grading.grade(folder, sources)
    assert (folder / "results" / "grades.csv").read_text(encoding="utf-8") == before
    assert len(grading.grade(folder, [folder / "submissions"])[0]) == 2


def test_format_1_has_no_record_to_mark_from(tmp_path, monkeypatch):
    folder = shutil.copytree(FROZEN, tmp_path / "hw1")
    monkeypatch.setattr(runner, "CAN_FORK", False)
    for recorded in True, False:
        with pytest.raises(HomeworkError, match=r"(?s)must be run.*WSL.*--unconfined"):
            grading.grade(folder, [folder / "submissions"], recorded=recorded)
    assert not (folder / "results").exists()


def test_a_format_2_assignment_still_grades_as_it_did(tmp_path, shared_server, monkeypatch):
    """Never regenerate format_2/. s3's notebook has no outputs, and was run by the grader."""
    frozen = FROZEN.with_name("format_2")
    expected = (frozen / "grades.csv").read_text(encoding="utf-8")
    run, recorded, kept = (shutil.copytree(frozen, tmp_path / way / "hw1") for way in "abc")
    grading.grade(run, [run / "submissions"])
    assert results(run) == expected
    grading.grade(recorded, [recorded / "submissions"], recorded=True)
    assert results(recorded).splitlines()[:3] == expected.splitlines()[:3]
    monkeypatch.setattr(grading, "Runner", runner.Runner)
    monkeypatch.setattr(runner, "CAN_FORK", False)
    grading.grade(kept, [kept / "submissions"])
    assert results(kept) == expected


def results(folder):
    return (folder / "results" / "grades.csv").read_text(encoding="utf-8")


def test_a_later_format_is_refused(five):
    path = five.folder / "instructor" / "assignment.json"
    path.write_text(json.dumps({"format": 99}), encoding="utf-8")
    with pytest.raises(HomeworkError, match="newer"):
        Assignment.load(five.folder)
    with pytest.raises(HomeworkError, match="newer"):
        exec(five.assignment.cells[2].source.replace("version=2", "version=99"), {"student_id": 1})


def test_the_hand_out_says_what_was_asked_and_only_the_ways_that_apply(tmp_path):
    def handed_out(name, *options):
        assert main(["assign", str(tmp_path / name), "--questions", "ice_cream", *options]) == 0
        return [path.read_text(encoding="utf-8") for path in (tmp_path / name).glob("student/*")]

    for text in handed_out("plain"):
        assert not re.search("Binder|browser|Due|polyfit|significant", text)
    words = ["--title", "Cause & effect", "--due", "5 March", "--instructions", "Work *alone*."]
    words += ["--id", "university\nemail", "--binder", "https://binder.example/x"]
    texts = handed_out("full", *words, "--web", "https://course.example/")
    for said in "Cause & effect", "Due: 5 March.", "Work *alone*.", "university email", "On Binder":
        assert all(said in text for text in texts)
    assert "https://course.example/" in "".join(texts)


def test_key_shows_one_students_data_and_answers(classroom, capsys):
    room = classroom("wire_resistance", "ice_cream")
    assert main(["key", str(room.folder), "--student", " S1"]) == 0
    shown = capsys.readouterr().out
    x, y = start(room.assignment, "s1")["homework"].data("wire_products")
    assert shown.count(f"wire_amps = [{', '.join(f'{amps:g}' for amps in x)}]") == 1
    assert f"1b. The coefficient (wire_ohms)\n   Answer: {x @ y / (x @ x):.6g}\n" in shown
    assert "Guide: One point" in shown


@pytest.mark.parametrize(("system", "quoted"), [("win32", '"my class"'), ("linux", "'my class'")])
def test_a_command_to_paste_is_quoted_for_this_systems_shell(monkeypatch, system, quoted):
    monkeypatch.setattr(commands, "sys", SimpleNamespace(platform=system))
    line = commands._command("grade", "my class")
    assert line == f"lsq-course grade {quoted}"


def test_a_console_that_lacks_a_character_does_not_stop_a_command(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp932")
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["questions"]) == 0
    console.seek(0)
    assert "copied_rows" in console.read()
