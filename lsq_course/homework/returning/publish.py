"""Apply the instructor's marks, and write everything under results/."""

import re
from collections import Counter

from lsq_course._files import write_whole
from lsq_course.homework.marking.marks import MarkingSheet
from lsq_course.homework.marking.scoring import Graded
from lsq_course.homework.marking.settling import Result, describe_choices, settle
from lsq_course.homework.marking.sheets import check_closed, write_rows
from lsq_course.homework.returning import gradebooks, report
from lsq_course.homework.returning.pages import render
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest


def check_ready(assignment: Assignment) -> None:
    """Report now whatever would stop the results from being written after a long run."""
    marks = MarkingSheet(assignment).path
    for path in *marks.parent.glob("marks.*"), *assignment.folder.glob("results/*.csv"):
        check_closed(path)


def publish(graded: Graded) -> tuple[list[Result], list[str]]:
    """Every student's result, and notes for the instructor."""
    assignment, roster, out = graded.assignment, graded.roster, graded.assignment.folder / "results"
    sheet = MarkingSheet(assignment)  # afresh, in case marks were saved during the run
    results, notes = settle(graded, sheet)
    sheet.save()
    strangers = [r.entry.student for r in results if r.status == "graded" and not r.entry.person]
    if strangers and roster.platform:
        notes.append(f"Not on the roster, so not in {roster.platform}.csv: {', '.join(strangers)}.")

    pages = {
        result.entry.student: _page("feedback.html", assignment=assignment, result=result)
        for result in results
        if result.entry.file
    }
    links = {student: _page_name(student) for student in pages}
    files = dict(gradebooks.uploads(assignment, roster, results, pages))
    files["report.html"] = _report(assignment, results, notes, links, sorted(files))

    (out / "feedback").mkdir(parents=True, exist_ok=True)
    write_rows(out / "grades.csv", _grades(assignment, results))
    for name, content in files.items():
        write_whole(out / name, content)
    for student, page in pages.items():
        (out / links[student]).write_bytes(page)
    written = {out / name for name in (*files, *links.values())}
    for stale in {*out.glob("feedback/*.html"), *map(out.joinpath, gradebooks.FILES)} - written:
        stale.unlink(missing_ok=True)
    return results, notes


def _grades(assignment: Assignment, results: list[Result]) -> list[list[object]]:
    names = [question.name for question in assignment.questions]
    rows: list[list[object]] = [
        ["student_id", "status", "score", "max_score", *names, "late", "file", "notes"]
    ]
    for result in results:
        entry, scores = result.entry, result.scores
        each = [scores[name].points if name in scores else None for name in names]
        whole = entry.student, result.status, result.total, assignment.points
        rows.append([*whole, *each, "late" * entry.late, entry.file, _remarks(result)])
    return rows


def _remarks(result: Result) -> str:
    """What the instructor should know of one student's result."""
    choices = describe_choices(result) if result.held else []
    return " ".join(result.doubts + choices + result.notes)


def _report(
    assignment: Assignment,
    results: list[Result],
    notes: list[str],
    links: dict[str, str],
    uploads: list[str],
) -> bytes:
    return _page(
        "report.html",
        assignment=assignment,
        results=results,
        counts=Counter(result.status for result in results),
        needing_help=report.needing_help(results, assignment.questions),
        summaries=[report.summary(results, question) for question in assignment.questions],
        struggling=report.STRUGGLING,
        notes=notes,
        links=links,
        uploads=uploads,
    )


def _page(template: str, **values: object) -> bytes:
    return render(template, **values).encode(errors="replace")


def _page_name(student: str) -> str:
    """A file name that is safe on any system, and is one student's alone."""
    safe = re.sub(r"[^a-z0-9@._-]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", "_", student)[:60]
    return f"feedback/{safe if safe == student else f'{safe}-{digest(student)}'}.html"
