"""Folders, Canvas and Moodle downloads, rosters, and the gradebooks that go back."""

import os
import zipfile

import pytest

from lsq_course.homework import HomeworkError
from lsq_course.homework.bank import choose
from lsq_course.homework.collecting import collect
from lsq_course.homework.collecting.names import origin
from lsq_course.homework.marking import grading

WRONG = {"kettle_line": "kettle_line = 0, 0"}
SAME = "# checked\n" + choose([], ["spring_stretch"])[0].solution
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),HW 1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"One, S",101,001,s1,A,4.50,,90
"Two, S",102,002,s2,A,3.00,,60
"Three, S",103,003,s3,A,,,
"Four, S",104,004,s4,A,,,
"Five, S",105,005,s5,A,,EX,
"Student, Test",999,,abc,A,,,
"""
MOODLE = """ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Änderbar,Geändert
Teilnehmer/in11,S Eins,s1@example.org,Zur Bewertung abgegeben,,"100,00",Ja,-
Teilnehmer/in12,S Zwei,s2@example.org,Submitted for grading - 2 hours late,,"100,00",Ja,-
Teilnehmer/in13,S Drei,s3@example.org,Keine Abgabe,,"100,00",Ja,-
"""


def archive(five, files, method=zipfile.ZIP_DEFLATED):
    path = five.folder.parent / "download.zip"
    with zipfile.ZipFile(path, "w", method) as made:
        for name, text in files.items():
            made.writestr(name, text)
    return path


def roster(five, text):
    path = five.folder.parent / "roster.csv"
    path.write_text(text, encoding="utf-8-sig")
    return path


def summary(rows):
    return {student: (row["status"], row["score"]) for student, row in rows.items()}


@pytest.mark.parametrize(
    ("name", "sender", "late"),
    [
        ("ones_101_5001_hw1.ipynb", "canvas-101", False),
        ("de_la_ones_LATE_101_5001_hw_2_3_x-1.ipynb", "canvas-101", True),
        ("LATE_anon_a1B2c_5001_hw1.ipynb", "canvas-anon_a1B2c", True),
        ("20271234_101_5001_hw1.ipynb", "canvas-101", False),
        ("20271234_LATE_101_5001_hw1.ipynb", "canvas-101", True),
        ("anon_a1B2c_5001_hw1.ipynb", "canvas-anon_a1B2c", False),
        ("HW 1_s1_attempt_2027-01-09-10-00-00_a_102_5_x.ipynb", "blackboard-HW 1_s1", False),
        ("ones_101_5001_s2_attempt_2027-01-09-10-00-00_x.ipynb", "canvas-101", False),
        ("71-900 - S One - Jan 9, 2027 105 PM/a_102_5_x.ipynb", "brightspace-71", False),
        ("ones_101_text.html", "canvas-101", False),
        ("ones_101_5001_x_12_assignsubmission_file.ipynb", "canvas-101", False),
        ("S One_11_assignsubmission_file_/hw1.ipynb", "moodle-11", False),
        ("S One_11_assignsubmission_file/twos_102_5_hw1.ipynb", "moodle-11", False),
        ("S One_11_assignsubmission_file_a_102_5_hw1.ipynb", "moodle-11", False),
        ("download/S One_11_file_assignsubmission/hw1.ipynb", "moodle-11", False),
        ("hw1_2027_01_04.ipynb", "", False),
        ("term_1_2_a/hw1.ipynb", "", False),
        ("late/hw1_12345.ipynb", "", True),
    ],
)
def test_the_sender_is_read_from_the_platforms_part_of_a_name(name, sender, late):
    assert (origin(name).sender, origin(name).late) == (sender, late)


def test_canvas_from_download_to_gradebook(five):
    files = {
        "ones_101_5009_hw1-1.ipynb": five.notebook("S1"),
        "ones_101_5001_hw1.ipynb": five.notebook("s1", **WRONG),
        "ones_101_5010_notes.pdf": "%PDF",
        "twos_LATE_102_5002_hw1.ipynb": five.notebook("002", **WRONG),
        "threes_103_5003_s1.ipynb": five.notebook("s1"),
        "fives_105_5005_hw1.ipynb": five.notebook("s5"),
    }
    rows = five.grade(archive(five, files), roster(five, CANVAS))
    assert summary(rows) == {
        "001": ("graded", "10"),
        "002": ("graded", "8"),
        "003": ("needs review", ""),
        "004": ("absent", ""),
        "005": ("graded", "10"),
    }
    assert "5001_hw1.ipynb, ones_101_5010_notes.pdf" in rows["001"]["notes"]
    assert "s1, is not the sender's" in rows["003"]["notes"]
    assert [student for student, row in rows.items() if row["late"]] == ["002"]
    filled = five.read(five.results / "canvas.csv")
    assert list(filled[0]) == [
        "Student",
        "ID",
        "SIS User ID",
        "SIS Login ID",
        "Section",
        "HW 1 (8)",
    ]
    marks = [(row["SIS User ID"], row["HW 1 (8)"]) for row in filled]
    assert marks == [("", "20.00"), ("001", "20"), ("002", "16")]


def test_the_canvas_column_is_chosen_or_added(five):
    five.hand_in("work.ipynb", five.notebook("s1"))
    export = roster(five, CANVAS.replace("HW 1", "Lines"))
    five.grade(roster=export)
    assert [row["hw1"] for row in five.read(five.results / "canvas.csv")] == ["10", "10"]
    five.grade(roster=export, column="lines")
    assert five.read(five.results / "canvas.csv")[1]["Lines (8)"] == "20"
    with pytest.raises(HomeworkError, match=r"Quiz \(7\); Lines \(8\)"):
        five.grade(roster=export, column="curves")


def test_an_export_without_the_students_own_ids_still_fills_in(five):
    export = roster(five, "Student,ID,Section,hw1 (8)\nA,101,A,\nB,102,A,\nC,103,A,")
    typed = {101: "s1", 102: "s2", 103: "s2"}
    files = {f"x_{user}_1_hw1.ipynb": five.notebook(typed[user]) for user in typed}
    rows = five.grade(archive(five, files), export)
    assert [row["status"] for row in rows.values()] == ["needs review", "needs review", "graded"]
    assert [row["hw1 (8)"] for row in five.read(five.results / "canvas.csv")] == ["10"]


def test_moodle_in_another_language(five):
    files = {
        "S Eins_11_assignsubmission_file/hw1.ipynb": five.notebook("s1", **WRONG),
        "S Zwei_12_assignsubmission_file_hw1.ipynb": five.notebook("S2@example.org"),
    }
    rows = five.grade(archive(five, files), roster(five, MOODLE))
    assert [row["status"] for row in rows.values()] == ["graded", "graded", "absent"]
    assert rows["s2@example.org"]["late"]
    assert {row["Geändert"] for row in five.read(five.results / "moodle.csv")} == {"-"}
    assert [row["Bewertung"] for row in five.read(five.results / "moodle.csv")] == ["80", "100"]


def test_two_senders_with_one_id_and_no_roster_are_both_held(five):
    files = {f"x_{user}_1_hw1.ipynb": five.notebook("s1") for user in (101, 102)}
    held = ("needs review", "")
    assert summary(five.grade(archive(five, files))) == {"canvas-101": held, "canvas-102": held}


def test_one_sender_with_two_ids_and_no_roster_is_held(five):
    files = {f"x_101_{n}_hw1.ipynb": five.notebook(f"s{n}") for n in (1, 2)}
    assert summary(five.grade(archive(five, files))) == {"s2": ("needs review", "")}


def test_copies_that_earn_the_same_marks_are_not_held(five):
    for time, name, answers in [
        (2e9, "hw1.ipynb", {}),
        (1e9, "hw1 (1).ipynb", {"spring_stretch": SAME}),
    ]:
        os.utime(five.hand_in(name, five.notebook("s1", **answers)), (time, time))
    five.hand_in(".ipynb_checkpoints/hw1-checkpoint.ipynb", five.notebook("s2"))
    rows = five.grade()
    assert summary(rows) == {"s1": ("graded", "10")}
    assert "Repeated" in rows["s1"]["notes"]


def test_somebody_elses_id_cannot_replace_their_work(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.hand_in("s2.ipynb", five.notebook("s1", **WRONG))
    five.hand_in("a.ipynb", five.notebook("s3"))
    five.hand_in("b.ipynb", five.notebook("s3"))
    held = ("needs review", "")
    assert summary(five.grade()) == {"s1": ("graded", "10"), "s2.ipynb": held, "s3": held}


@pytest.mark.parametrize(
    "text", ["ab1\nab2\nab3\n", "Name;Student ID\nA, B;AB1\nC;ab2\nD;ab3", "ID\nab1\nab2\nab3\nab3"]
)
def test_a_plain_roster(five, text):
    five.hand_in("work.ipynb", five.notebook("ab1"))
    five.hand_in("ab2/hw1.ipynb", five.notebook("ab3"))
    five.hand_in("other.ipynb", five.notebook("zz9"))
    statuses = [row["status"] for row in five.grade(roster=roster(five, text)).values()]
    assert statuses == ["graded", "needs review", "absent", "needs review"]


@pytest.mark.parametrize(("listed", "typed"), [("00123", "123"), ("123", "00123")])
def test_lost_leading_zeros_still_find_the_student(five, listed, typed):
    five.hand_in("work.ipynb", five.notebook(typed))
    assert summary(five.grade(roster=roster(five, listed))) == {listed: ("graded", "10")}


def test_ids_that_differ_only_by_zeros_stay_apart(five):
    five.hand_in("a.ipynb", five.notebook("0123"))
    five.hand_in("b.ipynb", five.notebook("123", **WRONG))
    rows = five.grade(roster=roster(five, "0123\n123"))
    assert summary(rows) == {"0123": ("graded", "10"), "123": ("graded", "8")}


def test_results_use_the_rosters_id_whichever_was_typed(five):
    five.hand_in("work.ipynb", five.notebook("a@example.org"))
    assert list(five.grade(roster=roster(five, "email,student_id\na@example.org,s1"))) == ["s1"]
    assert "ID a@example.org" in (five.results / "feedback" / "s1.html").read_text("utf-8")


def test_overlapping_downloads_and_a_late_folder_given_by_itself(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    late = five.hand_in("../Late/s2.ipynb", five.notebook("s2")).parent
    again = archive(five, {"s1.ipynb": five.notebook("s1")})
    results, _ = grading.grade(five.folder, [five.inbox, again, late])
    assert [(each.entry.late, each.entry.notes) for each in results] == [(False, []), (True, [])]


def test_entries_cannot_escape(five, tmp_path):
    names = ["../escaped.ipynb", str(tmp_path / "absolute.ipynb")]
    files = {name: five.notebook(f"../../s{i}") for i, name in enumerate(names)}
    assert [row["score"] for row in five.grade(archive(five, files)).values()] == ["10", "10"]
    assert {path.name for path in tmp_path.iterdir()} == {"hw1", "download.zip"}
    assert len(list((five.results / "feedback").iterdir())) == 2


def test_archives_are_bounded(five, monkeypatch):
    monkeypatch.setattr(collect, "MAX_FILE", 100_000)
    files = {"big.ipynb": " " * 200_000, "s1.ipynb": five.notebook("s1")}
    rows = five.grade(archive(five, files))
    assert summary(rows) == {"big.ipynb": ("needs review", ""), "s1": ("graded", "10")}
    assert "in bounds" in five.grade(archive(five, files, zipfile.ZIP_BZIP2))["s1.ipynb"]["notes"]
    monkeypatch.setattr(collect, "MAX_ARCHIVE", 100_000)
    with pytest.raises(HomeworkError, match="unpack it yourself"):
        five.grade(archive(five, files))


@pytest.mark.skipif(os.name == "nt", reason="links need privileges on Windows")
def test_a_link_is_not_followed(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    (five.inbox / "s2.ipynb").symlink_to(five.folder / "instructor" / "assignment.json")
    assert "is a link" in five.grade()["s2.ipynb"]["notes"]


def test_no_submissions_is_an_error_that_keeps_earlier_results(five):
    work = five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade()
    work.unlink()
    for source in five.inbox, work, five.hand_in("../cut.zip", "PK"):
        with pytest.raises(HomeworkError, match=source.name):
            five.grade(source)
    assert len(five.read(five.results / "grades.csv")) == 1
