"""Second runs: what is kept, which notebook counts, and which marks still apply."""

import csv
import json
import os
import shutil
import stat
from pathlib import Path

import openpyxl
import pytest

from lsq_course.homework import HomeworkError
from lsq_course.homework.marking import grading
from lsq_course.homework.question import Question
from lsq_course.homework.screen.desk import Desk
from lsq_course.homework.setting.amending import amend
from lsq_course.tutor import Value

WRONG = {"kettle_line": "kettle_line = 0, 0"}
HELD = ("needs review", "")


def add(room, *rows):
    """Add rows of the instructor's own: student, question, mark and perhaps a comment."""
    with room.marks.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([*row[:3], "", *row[3:]] for row in rows)


def fill(room, student, question, mark, comment=""):
    """Fill in the last row that the grader wrote for this student and question."""
    rows = room.read(room.marks)
    *_, row = (r for r in rows if (r["student"], r["question"]) == (student, question))
    row |= {"mark": mark, "comment": comment}
    with room.marks.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(row))
        writer.writeheader()
        writer.writerows(rows)


def outcome(room, *arguments, **options):
    return {s: (r["status"], r["score"]) for s, r in room.grade(*arguments, **options).items()}


def page(room, student):
    return (room.results / "feedback" / f"{student}.html").read_text(encoding="utf-8")


def test_grading_the_late_folder_alone_loses_nobody(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade(roster=five.hand_in("../roster.csv", "s1\ns2\ns3"))
    shutil.rmtree(five.inbox)
    late = five.hand_in("../late/s2.ipynb", five.notebook("s2", **WRONG)).parent
    assert outcome(five, late) == {
        "s1": ("graded", "10"),
        "s2": ("graded", "8"),
        "s3": ("absent", ""),
    }
    assert "10 out of 10" in page(five, "s1")


def test_a_folder_that_is_used_again_keeps_students_and_forgets_strays(five):
    for name, text in [("s1.ipynb", five.notebook("s1")), ("menu.pdf", "%PDF")]:
        five.hand_in(name, text)
    assert list(five.grade()) == ["menu.pdf", "s1"]
    shutil.rmtree(five.inbox)
    five.hand_in("s2.ipynb", five.notebook("s2"))
    assert list(five.grade()) == ["s1", "s2"]
    assert list(five.grade(afresh=True)) == ["s2"]


def test_another_assignments_download_is_refused_and_displaces_nothing(five, tmp_path):
    for n in 1, 2, 3:
        five.hand_in(f"x_{n}_10_hw.ipynb", five.notebook(f"s{n}"))
        other = five.notebook(f"s{n}").replace('edition=\\"', 'edition=\\"0123456789ab\\" #')
        five.hand_in(f"../hw2/x_{n}_20_hw.ipynb", other)
    before = outcome(five)
    with pytest.raises(HomeworkError, match="another assignment"):
        five.grade(tmp_path / "hw2")
    assert outcome(five) == before == {f"s{n}": ("graded", "10") for n in (1, 2, 3)}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("ones_LATE_101_5001_hw1.ipynb", "ones_101_5009_hw1.ipynb"),
        (
            "hw1_s1_attempt_2027-01-09-23-00-00_z.ipynb",
            "hw1_s1_attempt_2027-01-10-08-00-00_a.ipynb",
        ),
        ("7-9 - S One - Jan 9, 2027 1005 AM/z.ipynb", "7-9 - S One - Jan 9, 2027 105 PM/a.ipynb"),
        (
            "7-9 - S One - Jan 31, 2027 900 AM - z.ipynb",
            "7-9 - S One - Feb 1, 2027 800 AM - a.ipynb",
        ),
    ],
)
def test_the_order_that_a_platform_states_decides(five, earlier, later):
    os.utime(five.hand_in(earlier, five.notebook("s1", **WRONG)), (2e9, 2e9))
    os.utime(five.hand_in(later, five.notebook("s1")), (1e9, 1e9))
    (row,) = five.grade().values()
    assert (row["status"], row["score"], row["late"], row["file"]) == ("graded", "10", "", later)


def test_with_no_stated_order_notebooks_that_differ_are_held(five):
    five.hand_in("S_11_assignsubmission_file/hw1-final.ipynb", five.notebook("s1"))
    first = five.hand_in(
        "S_11_assignsubmission_file/hw1-first-try.ipynb", five.notebook("s1", **WRONG)
    )
    row = five.grade()["s1"]
    assert (row["status"], row["score"]) == HELD
    assert (
        "`accept 2` takes S_11_assignsubmission_file/hw1-final.ipynb from inbox (10" in row["notes"]
    )
    for mark, score in (
        ("accept 1", "8"),
        ("accept 2", "10"),
        ("accept 2, -1", "9"),
        ("accept 3", ""),
    ):
        fill(five, "ID s1", "total", mark)
        assert five.grade()["s1"]["score"] == score
    fill(five, "ID s1", "total", "")
    first.unlink()
    assert outcome(five) == {"s1": ("graded", "10")}


def test_notebooks_that_differ_only_in_a_written_answer_are_held(with_written):
    for name in "s1/a", "s1/b":
        with_written.hand_in(f"{name}.ipynb", with_written.notebook("s1", ice_cream=name))
    assert outcome(with_written) == {"s1": HELD}


@pytest.mark.parametrize("roster", ["s1\ns2", None])
@pytest.mark.parametrize("graded_between", [True, False])
def test_a_zero_for_nothing_does_not_outlive_a_late_paper(five, roster, graded_between):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade(roster=roster and five.hand_in("../roster.csv", roster))
    add(five, ["s2", "total", "0", "Nothing handed in"])
    if graded_between:
        assert outcome(five).get("s2") == (roster and ("graded", "0"))
    five.hand_in("late/s2.ipynb", five.notebook("s2"))
    assert outcome(five)["s2"] == outcome(five)["s2"] == HELD
    fill(five, "ID s2", "total", "accept")
    assert outcome(five)["s2"] == ("graded", "10")
    assert "Nothing handed in" not in page(five, "s2")


def test_results_from_before_ties_say_what_an_override_was_for(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade(roster=five.hand_in("../roster.csv", "s1\ns2"))
    (five.marks.parent / "ties.json").unlink()
    add(five, ["s1", "total", "7"], ["s2", "total", "0"])
    five.hand_in("s2.ipynb", five.notebook("s2"))
    assert outcome(five) == {"s1": ("graded", "7"), "s2": HELD}


def test_an_override_of_a_question_does_not_outlive_a_resubmission(five):
    five.hand_in("s1.ipynb", five.notebook("s1", **WRONG))
    five.grade()
    add(five, ["s1", "kettle_line", "1"])
    assert outcome(five) == {"s1": ("graded", "9")}
    five.hand_in("s1.ipynb", five.notebook("s1"))
    assert outcome(five) == {"s1": HELD}
    fill(five, "ID s1", "kettle_line", "accept")
    assert outcome(five) == {"s1": ("graded", "10")}


@pytest.mark.parametrize(
    ("marks", "so_far", "final"),
    [
        (["-2"], 2, 4),
        (["−10%"], 3.4, 5.4),
        (["-1", "minus 0,5"], 2.5, 4.5),
        (["plus 1"], 5, 6),
        (["-9"], 0, 0),
    ],
)
def test_a_change_leaves_the_score_open_to_later_marking(with_written, marks, so_far, final):
    room = with_written
    room.hand_in("s1.ipynb", room.notebook("s1"))
    room.grade()
    add(room, *(["s1", "total", mark] for mark in marks))
    assert outcome(room) == {"s1": ("needs marking", str(so_far))}
    fill(room, "ID s1", "ice_cream", "2")
    assert outcome(room) == {"s1": ("graded", str(final))}


def test_accepting_an_id_leaves_the_score_open_and_a_penalty_accepts_nothing(with_written):
    room = with_written
    room.hand_in("s01.ipynb", room.notebook("s10"))
    room.grade(roster=room.hand_in("../roster.csv", "s01"))
    fill(room, "ID s01", "total", "-1")
    assert outcome(room) == {"s01": HELD}
    fill(room, "ID s01", "total", "Accept")
    assert outcome(room) == {"s01": ("needs marking", "4")}
    fill(room, "ID s01", "ice_cream", "-0.5")
    assert outcome(room) == {"s01": ("graded", "5.5")}


def test_an_old_accept_does_not_hold_a_resubmission_that_is_in_order(five):
    five.hand_in("s01.ipynb", five.notebook("s10"))
    five.grade(roster=five.hand_in("../roster.csv", "s01"))
    fill(five, "ID s01", "total", "accept")
    five.hand_in("s01.ipynb", five.notebook("s01", **WRONG))
    assert outcome(five) == {"s01": ("graded", "8")}


def test_a_file_that_cannot_be_read_has_nothing_to_accept(five):
    five.hand_in("scan.pdf", "%PDF")
    five.grade()
    fill(five, "ID scan.pdf", "total", "accept")
    assert outcome(five) == {"scan.pdf": HELD}


def test_one_mark_for_everyone_who_made_a_mistake(five):
    def swapped(student):
        slope, intercept = five.assignment.questions[3].variant(student)["key"]["right"][0]
        return five.notebook(student, kettle_line=f"kettle_line = {intercept}, {slope}")

    for student in "s1", "s2":
        five.hand_in(f"{student}.ipynb", swapped(student))
    five.hand_in("s3.ipynb", five.notebook("s3", **WRONG))
    five.grade()
    rule = ["Mistake: slope and intercept swapped", "kettle_line", "1.5", "Order matters"]
    add(five, rule, ["s2", "kettle_line", "1"], ["mistake: typo", "kettle_line", "1"])
    five.hand_in("s4.ipynb", swapped("s4"))
    assert [row["score"] for row in five.grade().values()] == ["9.5", "9", "8", "9.5"]
    assert ["Order matters" in page(five, student) for student in ("s1", "s3")] == [True, False]
    assert "typo, kettle_line) matches nobody" in (five.results / "report.html").read_text("utf-8")


def legs(key):
    return Question("legs", "Legs", "How many?", Value(key), solution=f"legs = {key}")


def test_marks_that_were_given_by_a_wrong_key_are_looked_at_again(classroom):
    room = classroom(legs(6), "ice_cream")
    for student in "s1", "s2", "s3", "s4":
        room.hand_in(f"{student}.ipynb", room.notebook(student, legs="legs = 8"))
    room.grade()
    add(room, ["s1", "legs", "1"], ["s2", "legs", "2"], ["s3", "total", "1"], ["s4", "total", "-1"])
    add(room, *([f"s{n}", "ice_cream", "1"] for n in (1, 2, 3, 4)), ["s3", "total", "-5%"])
    amend(room.folder, "legs", key=[legs(8)])
    assert list(outcome(room).values()) == [HELD, ("graded", "3"), HELD, ("graded", "2")]
    assert "key has been corrected since it was marked 1" in page(room, "s1")
    assert "marked 1 and -5% before a key was corrected" in page(room, "s3")

    fill(room, "ID s1", "legs", "1")  # the same mark, meant this time
    desk = Desk(room.folder)
    (held,) = (item for item in desk.listing("total")["items"] if item["waiting"])
    desk.enter("total", {held["id"]: held["typed"]}, "accept", "")
    assert [row["score"] for row in room.grade().values()] == ["2", "3", "3", "2"]


def test_a_mark_for_a_mistake_does_not_outlive_the_key_that_named_it(classroom):
    room = classroom(legs(9))
    for student, answer in ("s1", 8), ("s2", 4):
        room.hand_in(f"{student}.ipynb", room.notebook(student, legs=f"legs = {answer}"))
    room.grade()
    add(room, ["mistake: too low", "legs", "2"])
    assert outcome(room) == {"s1": ("graded", "2"), "s2": ("graded", "2")}
    amend(room.folder, "legs", key=[legs(8)])
    assert outcome(room) == {"s1": ("graded", "2"), "s2": HELD}
    fill(room, "mistake: too low", "legs", "0.5")
    assert outcome(room) == {"s1": ("graded", "2"), "s2": ("graded", "0.5")}


def test_a_row_that_no_longer_waits_goes_unless_the_instructor_has_written_in_it(five):
    for student in "s1", "s2", "s3":
        five.hand_in(f"{student}.ipynb", five.notebook(student))  # never run, so none is recorded
    five.grade(recorded=True)
    fill(five, "ID s1", "kettle_line", "", "Run it next time")
    lines = five.marks.read_text(encoding="utf-8").splitlines()
    lines[0], lines[-1] = f"{lines[0]},marker", f"{lines[-1]},TA"
    five.marks.write_text("\n".join(lines), encoding="utf-8")
    five.grade()
    kept = [(row["student"], row["comment"], row["marker"]) for row in five.read(five.marks)]
    assert kept == [("ID s1", "Run it next time", ""), ("ID s3", "", "TA")]


def test_a_comment_that_looks_like_a_formula_is_guarded_in_the_sheet_alone(with_written):
    room = with_written
    room.hand_in("s1.ipynb", room.notebook("s1"))
    room.grade()
    fill(room, "ID s1", "ice_cream", "1", "-1 for no example")
    for student in "s2", "s3":  # each makes the grader write the sheet again
        room.hand_in(f"{student}.ipynb", room.notebook(student))
        room.grade()
    assert room.read(room.marks)[0]["comment"] == "'-1 for no example"
    assert "</strong> -1 for no example" in page(room, "s1")


def test_a_percentage_that_a_workbook_has_turned_into_a_number_is_refused(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    book = openpyxl.Workbook()
    for row in ["student", "question", "mark", "version"], ["s1", "total", -0.1]:
        book.active.append(row)
    book.save(five.marks.with_suffix(".xlsx"))
    with pytest.raises(HomeworkError, match="minus 0.1 or minus 10%"):
        five.grade()


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_the_sheet_keeps_its_permissions_and_its_link(with_written, tmp_path):
    room = with_written
    room.hand_in("s1.ipynb", room.notebook("s1"))
    room.grade()
    shared = room.marks.rename(tmp_path / "shared.csv")
    shared.chmod(0o600)
    room.marks.symlink_to(shared)
    room.hand_in("s2.ipynb", room.notebook("s2"))
    room.grade()
    assert room.marks.is_symlink()
    assert (stat.S_IMODE(shared.stat().st_mode), len(room.read(shared))) == (0o600, 2)


@pytest.mark.parametrize("name", ["instructor/marks.csv", "results/grades.csv"])
@pytest.mark.parametrize("sign", ["~${}", ".~lock.{}#", "locked"])
def test_a_sheet_that_is_open_is_named_before_the_run(five, monkeypatch, name, sign):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade()
    path, real = (five.folder / name).resolve(), Path.open

    def as_on_windows(self, mode="r", *arguments, **options):
        if self == path and mode != "rb":
            raise PermissionError(13, "Permission denied")
        return real(self, mode, *arguments, **options)

    if sign == "locked":
        monkeypatch.setattr(Path, "open", as_on_windows)
    else:
        path.with_name(sign.format(path.name)).touch()
    monkeypatch.setattr(grading, "gather", None)
    with pytest.raises(HomeworkError, match=f"{path.name} is open in"):
        five.grade()


@pytest.mark.parametrize("name", ["ties.json", "collected/index.json"])
def test_stored_files_of_a_later_format_are_refused(five, name):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade()
    (five.marks.parent / name).write_text(json.dumps({"format": 99}), encoding="utf-8")
    with pytest.raises(HomeworkError, match="newer"):
        five.grade()


def test_kept_work_and_ties_of_format_1_still_open(tmp_path, shared_server):
    """Never regenerate kept_1/: it stands for folders that instructors have."""
    here = Path(__file__).parent
    folder = shutil.copytree(here / "format_1", tmp_path / "hw1")
    shutil.copytree(here / "kept_1", folder / "instructor", dirs_exist_ok=True)
    assert [result.total for result in grading.grade(folder, [])[0]] == [8, 4.7, 0]
    late = (folder / "submissions" / "007.json").read_text("utf-8").replace("'007'", "'s3'")
    (tmp_path / "s3.ipynb").write_text(late, encoding="utf-8")
    *_, result = grading.grade(folder, [tmp_path / "s3.ipynb"])[0]
    assert result.held == ["The total was marked 0 before this work was handed in."]
