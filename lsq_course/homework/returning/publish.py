"""Apply the instructor's marks, and write everything under results/."""

from collections.abc import Iterator

from lsq_course._files import write_whole
from lsq_course.homework.marking.marks import MarkingSheet
from lsq_course.homework.marking.scoring import Graded
from lsq_course.homework.marking.settling import Result, settle
from lsq_course.homework.marking.sheets import check_closed, write_rows
from lsq_course.homework.returning import gradebooks
from lsq_course.homework.returning.pages import page_name, render
from lsq_course.homework.returning.report import class_report
from lsq_course.homework.setting.assignment import Assignment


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
        page_name(r.entry.student): render(
            "feedback.html", assignment=assignment, result=r
        ).encode()
        for r in results
        if r.entry.file
    }
    files = dict(gradebooks.uploads(assignment, roster, results, pages))
    files["report.html"] = class_report(assignment, results, notes, sorted(files)).encode()

    (out / "feedback").mkdir(parents=True, exist_ok=True)
    write_rows(out / "grades.csv", _grades(assignment, results))
    for name, content in files.items():
        write_whole(out / name, content)
    for name, content in pages.items():  # too many to wait for the disk after each
        (out / name).write_bytes(content)
    earlier = {*out.glob("feedback/*.html"), *map(out.joinpath, gradebooks.FILES)}
    for stale in earlier - set(map(out.joinpath, files | pages)):
        stale.unlink(missing_ok=True)
    return results, notes


def _grades(assignment: Assignment, results: list[Result]) -> Iterator[list[object]]:
    names = [question.name for question in assignment.questions]
    yield ["student_id", "status", "score", "max_score", *names, "late", "file", "notes"]
    for result in results:
        entry, scores = result.entry, result.scores
        whole = entry.student, result.status, result.total, assignment.points
        each = [scores[name].points if name in scores else None for name in names]
        remarks = " ".join(result.doubts + result.offers + result.notes)
        yield [*whole, *each, "late" * entry.late, entry.file, remarks]
