"""The marking sheet, and the pages that go back."""

import csv
import os
import shutil

import openpyxl
import pytest

from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.marking import grading
from lsq_course.homework.returning.pages import markdown
from lsq_course.homework.setting.handout import WRITE_HERE, as_notebook


@pytest.fixture
def room(with_written):
    for student in "007", "mar1":
        text = with_written.notebook(student, ice_cream=f'Sun; 1;2;3 | café\n"{student}", R²')
        with_written.hand_in(f"{student}.ipynb", text)
    assert {row["status"] for row in with_written.grade().values()} == {"needs marking"}
    return with_written


def enter(room, marks, extra=(), delimiter=",", encoding="utf-8"):
    """Fill in marks as a spreadsheet user might: sorted another way, with a column added."""
    rows = room.read(room.marks)
    for row, mark in zip(rows, marks, strict=True):
        row |= {"mark": mark, "comment": "Très <b>bien</b>", "marker": "TA"}
    with room.marks.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows([*reversed(rows), *extra])


def scores(room):
    return [(row["status"], row["score"]) for row in room.grade().values()]


@pytest.mark.parametrize(
    ("mark", "delimiter", "encoding"),
    [("1.5", ",", "utf-8"), ("1,5", ";", "cp1252"), ("1.50", "\t", "utf-16")],
)
def test_marks_survive_a_spreadsheet_and_regrading(room, mark, delimiter, encoding):
    enter(room, [mark, "0"], delimiter=delimiter, encoding=encoding)
    saved = room.marks.read_bytes()
    shutil.rmtree(room.results)
    assert scores(room) == [("graded", "5.5"), ("graded", "4")]
    assert room.marks.read_bytes() == saved
    room.hand_in("new.ipynb", room.notebook("new"))
    assert (
        scores(room) == scores(room) == [("graded", "5.5"), ("graded", "4"), ("needs marking", "4")]
    )
    assert [row["marker"] for row in room.read(room.marks)] == ["TA", "TA", ""]


def test_marks_saved_as_a_workbook_count(room):
    book = openpyxl.Workbook()
    rows = room.read(room.marks)
    for row in [list(rows[0]), *(list((row | {"mark": 1.5}).values()) for row in rows)]:
        book.active.append(row)
    book.save(room.marks.with_suffix(".xlsx"))
    enter(room, ["", ""])
    assert scores(room) == [("graded", "5.5")] * 2
    enter(room, ["2", ""])
    with pytest.raises(HomeworkError, match="different marks"):
        room.grade()


def test_overrides_of_a_question_and_of_a_total(room):
    overrides = [
        {"student": "007", "question": "kettle_line", "mark": "0.5"},
        {"student": " MAR1", "question": "Total", "mark": "3"},
        {"student": "gone", "question": "total", "mark": "1"},
    ]
    enter(room, ["2", ""], overrides)
    assert scores(room) == [("graded", "4.5"), ("graded", "3")]
    assert "(gone, total) matches nobody" in (room.results / "report.html").read_text("utf-8")


def test_a_review_is_settled_in_the_sheet(room):
    room.hand_in("scan.pdf", "%PDF")
    borrowed = "def pinned_slope(x, y, b): return np.polyfit(x, y, 1)[0]"
    room.hand_in("s9.ipynb", room.notebook("s9", pinned_slope=borrowed, ice_cream=WRITE_HERE))
    assert scores(room)[2:] == [("needs review", "")] * 2
    enter(room, ["", "", "1", "5"])
    assert scores(room)[2:] == [("graded", "3"), ("graded", "5")]


def test_a_mark_is_kept_but_not_passed_on_to_a_changed_answer(room):
    enter(room, ["2", "2"])
    room.hand_in("007.ipynb", room.notebook("007", ice_cream="Something else."))
    assert scores(room) == [("needs review", ""), ("graded", "6")]
    assert [row["mark"] for row in room.read(room.marks)] == ["2", "2", ""]
    enter(room, ["2", "2", "1"])
    assert scores(room) == [("graded", "5"), ("graded", "6")]


@pytest.mark.parametrize("mark", ["3", "1%", "two", "nan", "01-Feb", ","])
def test_an_impossible_mark_is_refused_by_name(room, mark):
    enter(room, [mark, "1"])
    with pytest.raises(HomeworkError, match=r"007, ice_cream.*from 0 to 2"):
        room.grade()


@pytest.mark.parametrize("target", [(grading, "judge_work"), (os, "fsync")])
def test_an_interruption_loses_nothing(room, monkeypatch, target):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    enter(room, ["1", "2"])
    room.hand_in("new.ipynb", room.notebook("new"))
    before = room.marks.read_bytes(), (room.results / "grades.csv").read_bytes()
    monkeypatch.setattr(*target, interrupt)
    with pytest.raises(KeyboardInterrupt):
        room.grade()
    assert (room.marks.read_bytes(), (room.results / "grades.csv").read_bytes()) == before


@pytest.mark.parametrize("place", ["new cell", "in the prompt", "code cell", "no metadata"])
def test_a_written_answer_is_found_wherever_it_is_put(with_written, place):
    cells = with_written.assignment.solved("s1", {"ice_cream": WRITE_HERE})
    at = [cell.source for cell in cells].index(WRITE_HERE)
    if place == "in the prompt":
        cells[at - 1] = cells[at - 1]._replace(source=cells[at - 1].source + "\nMy answer")
    elif place == "no metadata":
        cells = [Cell(c.kind, c.source.replace(WRITE_HERE, "My answer")) for c in cells]
    else:
        cells.insert(at + 1, Cell("code" if place == "code cell" else "markdown", "My answer"))
    with_written.hand_in("s1.ipynb", as_notebook(cells))
    with_written.grade()
    assert [row["answer"] for row in with_written.read(with_written.marks)] == ["My answer"]


@pytest.mark.parametrize("place", [0, 5, 99])
def test_prose_put_elsewhere_is_shown_for_a_blank_written_answer(with_written, place):
    cells = with_written.assignment.solved("s1", {"ice_cream": WRITE_HERE})
    cells.insert(place, Cell("markdown", "Question 3: the sun"))
    with_written.hand_in("s1.ipynb", as_notebook(cells))
    assert scores(with_written) == [("needs marking", "4")]
    assert with_written.read(with_written.marks)[0]["answer"].endswith("]\n\nQuestion 3: the sun")


def test_marked_work_that_is_left_out_of_a_run_is_reported(room):
    enter(room, ["2", "2"])
    shutil.rmtree(room.marks.parent / "collected")
    (room.inbox / "007.ipynb").unlink()
    row = room.grade(roster=room.hand_in("../roster.csv", "007\nmar1"), afresh=True)["007"]
    assert row["status"] == "needs review"
    assert "not among these submissions" in row["notes"]


@pytest.mark.parametrize(("mark", "diagnosed"), [("1", True), ("2", False)])
def test_an_override_keeps_the_diagnosis_unless_it_gives_full_marks(room, mark, diagnosed):
    room.hand_in("007.ipynb", room.notebook("007", kettle_line="kettle_line = ("))
    room.grade()
    enter(room, ["", ""], [{"student": "007", "question": "kettle_line", "mark": mark}])
    room.grade()
    page = (room.results / "feedback" / "007.html").read_text(encoding="utf-8")
    assert ["Cell failed" in page, "did not finish" in page] == [diagnosed] * 2
    assert "ipython-input" not in page


def test_student_text_stays_text(with_written):
    room, text = with_written, "=1+1<script>alert(1)</script>"
    raises = f"def pinned_slope(x, y, b): raise ValueError({text!r})"
    room.hand_in("@work.ipynb", room.notebook(text, ice_cream=text, pinned_slope=raises))
    (row,) = room.grade().values()
    assert (row["student_id"], row["file"]) == (f"'{text}", "'@work.ipynb")
    assert room.read(room.marks)[0]["answer"] == f"'{text}"
    pages = [path.read_text(encoding="utf-8") for path in room.results.rglob("*.html")]
    assert len(pages) == 2
    assert all("&lt;script" in page and "<script" not in page for page in pages)


def test_feedback_names_the_mistake_and_keeps_the_answer_back(five):
    key = five.assignment.questions[3].variant("s1")["key"]
    (slope, intercept), swapped = key["right"][0], key["mistakes"][0]
    wrong = "def pinned_slope(x, y, b): return 5"
    text = five.notebook(
        "s1", kettle_line=f"kettle_line = {intercept}, {slope}", pinned_slope=wrong
    )
    five.hand_in("s1.ipynb", text)
    five.hand_in("s2.ipynb", five.notebook("s2"))
    five.hand_in("s3.ipynb", five.notebook("s3", kettle_line="kettle_line = 1, 2"))
    slope = five.assignment.questions[3].variant("s3")["key"]["right"][0][0]
    five.grade()
    page = (five.results / "feedback" / "s1.html").read_text(encoding="utf-8")
    assert markdown(swapped["message"]) in page
    assert str(slope)[:5] not in (five.results / "feedback" / "s3.html").read_text("utf-8")
    assert "should give" not in page
    report = (five.results / "report.html").read_text(encoding="utf-8")
    assert swapped["name"] in report
    assert [report.count(f'<span style="width: {share}%">') for share in (33, 67, 100)] == [1, 1, 3]
