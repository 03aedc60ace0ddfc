"""The files that a learning platform takes back. Only finished work is ever in them."""

import html
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence

from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.collecting.roster import Roster
from lsq_course.homework.marking.settling import Result
from lsq_course.homework.marking.sheets import as_csv, points
from lsq_course.homework.returning.pages import page_name, render
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import as_notebook

PLATFORMS = "canvas", "moodle", "blackboard", "brightspace"
FILES = [f"{each}.csv" for each in PLATFORMS] + ["canvas-feedback.zip", "moodle-feedback.zip"]


def uploads(
    assignment: Assignment, roster: Roster, results: Sequence[Result], pages: Mapping[str, bytes]
) -> Iterator[tuple[str, bytes]]:
    """Each file's name and content. `pages` has the feedback pages, by name."""
    finished = [result for result in results if result.status == "graded"]
    if roster.platform:
        yield f"{roster.platform}.csv", _gradebook(assignment, roster, finished)
    canvas, moodle = {}, {}
    for result in finished:
        entry, sent = result.entry, result.entry.origin
        sender = entry.person.sender if entry.person and entry.person.sender else sent.sender
        platform, _, user = sender.partition("-")
        if platform == "moodle" and entry.file:
            name = f"Participant_{user}_assignsubmission_file_feedback.html"
            moodle[name] = pages[page_name(entry.student)]
        elif platform == "canvas" and sent.order and entry.file.lower().endswith(".ipynb"):
            # Canvas renames this after the student's own file, so it has to be a notebook too.
            name = f"feedback_{user}_{sent.order}_notebook.ipynb"
            text = render("feedback.md", assignment=assignment, result=result)
            canvas[name] = as_notebook([Cell("markdown", text)]).encode()
    for platform, files in ("canvas", canvas), ("moodle", moodle):
        if files:
            yield f"{platform}-feedback.zip", zipped(files)


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return content.getvalue()


def _gradebook(assignment: Assignment, roster: Roster, finished: Sequence[Result]) -> bytes:
    """Other students get no row, since importing their old or empty cell would overwrite a mark.

    A platform reads this, so its own cells go back as they came, with no byte-order mark.
    """
    heading = roster.rows[: min((person.row for person in roster.people), default=1)]
    comments = roster.platform == "moodle" and not all(
        re.search(r"^-$|^\S.{0,50}\d:\d\d.{0,3}$", row[-1]) for row in roster.rows[1:]
    )  # without comments, the last column holds times
    rows = {}
    for result in finished:
        person, total = result.entry.person, result.total or 0
        if person and roster.rows[person.row][roster.column].strip().upper() != "EX":  # excused
            row = rows[person.row] = list(roster.rows[person.row])
            row[roster.column] = points(total / result.out_of * (roster.out_of or result.out_of))
            if comments:
                row[-1] = _comment(assignment, result, row[-1])
    body = [rows[index] for index in sorted(rows)]
    return as_csv(heading + body, quote_all=roster.platform == "blackboard")


def _comment(assignment: Assignment, result: Result, there: str) -> str:
    """Moodle's comment, as HTML: what the instructor wrote there, then each question's marks."""
    opening = html.escape(f"Marks for {assignment.name}:")
    theirs = re.split(f"(?:<p>)?{re.escape(opening)}", there)[0]
    return theirs + render("comment.html", assignment=assignment, result=result).replace("\n", "")
