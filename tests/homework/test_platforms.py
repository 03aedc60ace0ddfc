"""Folders, the platforms' downloads, rosters, and the gradebooks that go back."""

import codecs
import os
import zipfile
from pathlib import Path

import nbformat
import pytest

from lsq_course.homework import HomeworkError
from lsq_course.homework.bank import choose
from lsq_course.homework.collecting import collect
from lsq_course.homework.collecting.names import origin
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.collecting.roster import read_roster
from lsq_course.homework.marking import grading
from lsq_course.homework.setting.handout import WRITE_HERE, as_notebook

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


def test_side_files_are_ignored(five):
    names = """._ones_101_5009_hw1.ipynb ones_101_5001_hw1.ipynb:Zone.Identifier desktop.ini
        index.html __MACOSX/x ~$notes.docx hw1_s2_attempt_2027-01-09-10-00-00.txt""".split()  # noqa: SIM905
    files = dict.fromkeys(names, "x") | {"ones_101_5001_hw1.ipynb": five.notebook("s1")}
    (row,) = five.grade(archive(five, files)).values()
    assert (row["score"], row["notes"]) == ("10", "")


def test_another_notebook_beside_the_homework_does_not_displace_it(five):
    lesson = as_notebook([Cell("code", "1 + 1")])
    files = {"x_101_5001_hw1.ipynb": five.notebook("s1"), "x_101_5002_lesson.ipynb": lesson}
    assert summary(five.grade(archive(five, files))) == {"s1": ("graded", "10")}


def test_a_name_of_digits_and_anonymous_names_are_matched(five):
    files = {
        "102_101_5001_hw1.ipynb": five.notebook("s1"),
        "anon_aB3dE_5002_hw1.ipynb": five.notebook("s2", **WRONG),
    }
    rows = summary(five.grade(archive(five, files), roster(five, CANVAS)))
    assert list(rows) == ["001", "002", "003", "004", "005"]
    assert (rows["001"], rows["002"]) == (("graded", "10"), ("graded", "8"))


def test_a_stranger_cannot_take_a_place_by_naming_a_file(five):
    download = archive(five, {"x_777_5001_s1.ipynb": five.notebook("s1")})
    rows = summary(five.grade(download, roster(five, CANVAS)))
    assert (rows["001"], rows["s1"]) == (("absent", ""), ("needs review", ""))


def test_a_class_that_typed_another_kind_of_id_gets_one_message_and_one_remedy(five):
    sheet = MOODLE + "".join(
        f'Teilnehmer/in1{n},S,s{n}@example.org,Abgegeben,,"100,00",Ja,-\n' for n in (4, 5)
    )
    typed = {11: "9001", 12: "9002", 13: "9003", 14: "9004", 15: "9004"}
    files = {f"S_{n}_assignsubmission_file/hw1.ipynb": five.notebook(typed[n]) for n in typed}
    results, notes = grading.grade(five.folder, [archive(five, files)], roster(five, sheet))
    assert {result.status for result in results} == {"needs review"}
    assert ["`everyone` the mark accept" in note for note in notes] == [True]
    asked = [row["student"] for row in five.read(five.marks)]
    assert asked == ["everyone", "ID s4@example.org", "ID s5@example.org"]
    five.marks.write_bytes(
        five.marks.read_bytes().replace(b"everyone,total,", b"everyone,total,accept")
    )
    results, notes = grading.grade(five.folder, [])
    assert ([result.total for result in results], notes) == ([10, 10, 10, None, None], [])


@pytest.mark.parametrize(
    "status", ["Draft (not submitted)", "Entwurf (nicht abgegeben)", "草稿（尚未繳交）"]
)
def test_a_moodle_draft_is_held(five, status):
    five.hand_in("S Eins_11_assignsubmission_file/hw1.ipynb", five.notebook("s1"))
    _, notes = grading.grade(five.folder, [five.inbox])
    assert "includes drafts" in notes[0]
    row = five.grade(roster=roster(five, MOODLE.replace("Zur Bewertung abgegeben", status)))
    assert row["s1@example.org"]["status"] == "needs review"
    assert "draft" in row["s1@example.org"]["notes"]


WORKSHEET = """Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Online text,Last modified (grade),Feedback comments
Participant 11,-Zoë,s1@example.org,Submitted for grading,,20.00,Yes,-,=1+1,-,-1 for no title
Participant 12,Bo,s2@example.org,Submitted for grading,,20.00,Yes,-,,-,
Participant 13,Cy,s3@example.org,Submitted for grading,,20.00,Yes,-,,-,
Participant 14,Di,s4@example.org,No submission,,20.00,Yes,-,,-,
"""
BLACKBOARD = """"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t\
"Quiz [Total Pts: 5 Score] |70"\t"HW 1 [Total Pts: 20 Score] |71"
""" + "".join(f'"L{n}"\t"F"\t"a_s{n}"\t"s{n}"\t""\t"4"\t"Needs Grading"\n' for n in range(1, 5))
BRIGHTSPACE = """OrgDefinedId,Username,Last Name,First Name,\
Quiz Points Grade <Numeric MaxPoints:5>,\
HW 1 Points Grade <Numeric MaxPoints:20 Weight:10>,End-of-Line Indicator
""" + "".join(f"#00{n},#s{n},L{n},F,4,,#\n" for n in range(1, 5))
PLATFORMS = {
    "canvas": (CANVAS, "x_10{0}_500{0}_hw1.ipynb", "HW 1 (8)"),
    "moodle": (WORKSHEET, "S_1{}_assignsubmission_file/hw1.ipynb", "Grade"),
    "blackboard": (
        BLACKBOARD,
        "HW_1_a_s{}_attempt_2027-01-09-10-00-00_hw1.ipynb",
        "HW 1 [Total Pts: 20 Score] |71",
    ),
    "brightspace": (
        BRIGHTSPACE,
        "7{0}-900 - F L{0} - Jan 9, 2027 105 PM - hw1.ipynb",
        "HW 1 Points Grade <Numeric MaxPoints:20 Weight:10>",
    ),
}


def one_of_each_status(room, platform):
    """s1 is graded, s2 needs marking, s3 typed s1's ID, and s4 is absent."""
    export, name, _ = PLATFORMS[platform]
    texts = [room.notebook("s1", ice_cream=WRITE_HERE), room.notebook("s2"), room.notebook("s1")]
    files = {name.format(n): text for n, text in enumerate(texts, start=1)}
    rows = room.grade(archive(room, files), roster(room, export))
    statuses = [row["status"] for row in rows.values()][:4]
    assert statuses == ["graded", "needs marking", "needs review", "absent"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_no_unfinished_score_and_no_other_column_reaches_a_gradebook(with_written, platform):
    one_of_each_status(with_written, platform)
    path = with_written.results / f"{platform}.csv"
    rows = with_written.read(path)[platform == "canvas" :]  # after Points Possible
    assert [row[PLATFORMS[platform][2]] for row in rows] == ["13.33"]
    assert "s1" in str(rows[0].values())
    assert "Quiz" not in str(rows[0])
    assert not path.read_bytes().startswith(codecs.BOM_UTF8)
    if platform == "brightspace":
        assert list(rows[0].values()) == ["#001", "#s1", "13.33", "#"]


def test_moodle_gets_comments_and_feedback_files_and_its_own_cells_unchanged(with_written):
    room = with_written
    one_of_each_status(room, "moodle")
    (row,) = room.read(room.results / "moodle.csv")
    assert (row["Full name"], row["Online text"]) == ("-Zoë", "=1+1")
    assert row["Feedback comments"].startswith("-1 for no title<p>Marks for hw1: 4 out of 6.")
    with zipfile.ZipFile(room.results / "moodle-feedback.zip") as made:
        (name,) = made.namelist()
        assert name.split("_", 4)[1:] == ["11", "assignsubmission", "file", "feedback.html"]
        assert made.read(name) == (room.results / "feedback" / "s1@example.org.html").read_bytes()
    exported_again = WORKSHEET.replace("-1 for no title", f'"{row["Feedback comments"]}"')
    grading.grade(room.folder, [], roster(room, exported_again))
    assert room.read(room.results / "moodle.csv") == [row]


def test_canvas_gets_a_notebook_named_for_the_student_and_their_file(with_written):
    one_of_each_status(with_written, "canvas")
    with zipfile.ZipFile(with_written.results / "canvas-feedback.zip") as made:
        (name,) = made.namelist()
        notebook = nbformat.reads(made.read(name).decode(), as_version=4)
    assert [part for part in name.split("_") if part.isdigit()] == ["101", "5001"]
    nbformat.validate(notebook)
    assert "4 out of 6" in notebook.cells[0].source


def test_the_guide_names_the_box_that_a_second_moodle_upload_needs():
    guide = (Path(__file__).parents[2] / "docs" / "teaching-platforms.md").read_text("utf-8")
    box = "Allow updating records that have been modified more recently in Moodle"
    assert box in " ".join(guide.split())


@pytest.mark.parametrize(
    "text",
    [
        "# Exported 2027-01-04\nstudent_id,name\ns001,Al\ns002,Bo\n",
        "Statistics 1, spring\n\nName;Student ID\nAl;s001\nBo;s002\n",
        "# The class\ns001\ns002\n",
    ],
)
def test_a_roster_under_a_comment_or_a_title(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    people = read_roster(tmp_path / "roster.csv", "hw1", 10).people
    assert [person.ids for person in people] == [("s001",), ("s002",)]
