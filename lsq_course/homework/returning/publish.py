"""Apply the instructor's marks, and write the results."""

import re

from lsq_course.homework import pages
from lsq_course.homework.collecting.roster import Roster
from lsq_course.homework.marking.marks import MarkingSheet, Result, apply_marks
from lsq_course.homework.marking.scoring import Graded
from lsq_course.homework.marking.sheets import write_rows
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest


def check_ready(assignment: Assignment) -> None:
    """Report a slip in the sheet now, not after the run."""
    MarkingSheet(assignment)


def publish(graded: Graded) -> tuple[list[Result], list[str]]:
    assignment = graded.assignment
    sheet = MarkingSheet(assignment)
    results = [apply_marks(paper, assignment, sheet) for paper in graded.papers]
    sheet.save()
    notes = [f"{mark.place} matches nobody here, and was kept." for mark in sheet.unused()]
    _write_results(assignment, graded.roster, results, graded.notes + notes)
    return results, graded.notes + notes


def _write_results(
    assignment: Assignment, roster: Roster, results: list[Result], notes: list[str]
) -> None:
    out, names = assignment.folder / "results", [q.name for q in assignment.questions]
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    heading = ["student_id", "status", "score", "max_score", *names, "late", "file", "notes"]
    rows = [
        [result.entry.student, result.status, result.total, assignment.points]
        + [result.scores[name].points if name in result.scores else None for name in names]
        + ["late" * result.entry.late, result.entry.file]
        + [" ".join(result.doubts + result.entry.notes)]
        for result in results
    ]
    write_rows(out / "grades.csv", [heading, *rows])
    for stale in *(out / "feedback").glob("*.html"), out / "canvas.csv", out / "moodle.csv":
        stale.unlink(missing_ok=True)
    if roster.platform:
        shares = {
            result.entry.person: (result.total or 0) / assignment.points
            for result in results
            if result.entry.person and result.status == "graded"
        }
        roster.fill_in(out / f"{roster.platform}.csv", shares, assignment.points)
    links = {r.entry.student: _page_name(r.entry.student) for r in results if r.entry.file}
    for result in (result for result in results if result.entry.file):
        page = pages.render("feedback.html", assignment=assignment, result=result)
        (out / links[result.entry.student]).write_text(page, encoding="utf-8", errors="replace")
    summary = {"results": results, "links": links, "notes": notes}
    report = pages.render("report.html", assignment=assignment, **summary)
    (out / "report.html").write_text(report, encoding="utf-8", errors="replace")


def _page_name(student: str) -> str:
    """A file name that is safe on any system, and is one student's alone."""
    safe = re.sub(r"[^a-z0-9@._-]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", "_", student)[:60]
    return f"feedback/{safe if safe == student else f'{safe}-{digest(student)}'}.html"
