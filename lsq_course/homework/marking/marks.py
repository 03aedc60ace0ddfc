"""The marking sheet: the instructor's marks for written answers, and overrides of anything.

The grader only ever adds rows. A row carries the version of the work that it shows, so a mark
given to one answer is never passed off as a mark for a later one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from lsq_course.homework import HomeworkError
from lsq_course.homework.marking.sheets import number, read_rows, write_rows
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.student import normalise

HEADINGS = ["student", "question", "mark", "out_of", "comment", "answer", "version"]
TOTAL = "total"
PREFIX = "ID "  # keeps a spreadsheet from turning 00123 into 123, or mar1 into a date
LONGEST_ANSWER = 10_000


@dataclass(frozen=True)
class Mark:
    student: str
    question: str
    points: float | None
    comment: str
    version: str  # empty in a row that the instructor added, which holds for any version
    place: str


class MarkingSheet:
    """instructor/marks.csv, with any workbook that it was saved as."""

    def __init__(self, assignment: Assignment) -> None:
        self.path = assignment.folder / "instructor" / "marks.csv"
        self._out_of = {each.name: each.points for each in assignment.questions}
        self._out_of[TOTAL] = assignment.points
        self._rows = read_rows(self.path) if self.path.exists() else [HEADINGS]
        self._new: list[list[object]] = []
        self._marks: dict[tuple[str, str], list[Mark]] = defaultdict(list)
        self._used: set[Mark] = set()
        workbooks = [self.path.with_suffix(suffix) for suffix in (".xlsx", ".xls", ".ods")]
        sheets = {self.path: self._rows} | {p: read_rows(p) for p in workbooks if p.exists()}
        for path, rows in sheets.items():
            for mark in self._read(path, rows):
                self._marks[mark.student, mark.question].append(mark)

    def find(self, names: Iterable[str], question: str, version: str) -> Mark | None:
        """The mark for this version of the work, or else the last one given to an earlier."""
        rows = [mark for name in sorted(names) for mark in self._marks.get((name, question), [])]
        self._used.update(rows)
        given = [mark for mark in rows if mark.points is not None]
        current = [mark for mark in given if mark.version == version]
        current = [mark for mark in given if not mark.version] or current
        if len({mark.points for mark in current}) > 1:
            places = " and ".join(mark.place for mark in current)
            raise HomeworkError(f"{places} give different marks for the same work. Keep one.")
        return (current or given)[-1] if given else None

    def ask(self, student: str, question: str, version: str, answer: str) -> None:
        """Add a row to be marked, unless there is one for this version already."""
        rows = self._marks.get((normalise(student), question), [])
        if all(mark.version != version for mark in rows):
            shown = answer[:LONGEST_ANSWER] + " […]" * (len(answer) > LONGEST_ANSWER)
            values = [PREFIX + student, question, "", self._out_of[question], "", shown, version]
            cells = dict(zip(HEADINGS, values, strict=True))
            self._new.append([cells.get(normalise(heading), "") for heading in self._rows[0]])

    def unused(self) -> list[Mark]:
        """Marks for students who are not in this run."""
        marks = (mark for rows in self._marks.values() for mark in rows)
        return [mark for mark in marks if mark.points is not None and mark not in self._used]

    def save(self) -> None:
        """Add the new rows, each question's together."""
        if self._new or not self.path.exists():
            column = [normalise(heading) for heading in self._rows[0]].index("question")
            write_rows(self.path, [*self._rows, *sorted(self._new, key=lambda r: str(r[column]))])

    def _read(self, path: Path, rows: list[list[str]]) -> Iterator[Mark]:
        headings = [normalise(heading) for heading in rows[0]]
        if missing := {"student", "question", "mark", "version"} - set(headings):
            raise HomeworkError(f"{path} has lost a heading: {', '.join(sorted(missing))}.")
        questions = {normalise(name): name for name in self._out_of}
        for row in rows[1:]:
            cells = dict(zip(headings, (cell.strip() for cell in row), strict=True))
            student = normalise(re.sub(f"^{PREFIX}", "", cells["student"], flags=re.IGNORECASE))
            question, points = questions.get(normalise(cells["question"])), number(cells["mark"])
            place = f"{path} ({student}, {cells['question']})"
            if question is None:
                if cells["mark"]:
                    raise HomeworkError(f"{place}: the question must be in {list(self._out_of)}.")
                continue
            if cells["mark"] and (points is None or not 0 <= points <= self._out_of[question]):
                raise HomeworkError(
                    f"{place}: the mark {cells['mark']!r} must be a number from 0 to "
                    f"{self._out_of[question]:g}."
                )
            yield Mark(student, question, points, cells.get("comment", ""), cells["version"], place)
