"""The marking sheet: the instructor's marks for written answers, and overrides of anything.

The grader only ever adds rows. A row carries the version of the work that it shows, so a mark
given to one answer is never passed off as a mark for a later one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.marking.scoring import Paper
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


@dataclass
class Score:
    """One question's result. `message` is our own Markdown; the other text is not trusted."""

    points: float | None  # None while it waits for the instructor
    message: str = ""
    mistake: str = ""
    detail: str = ""
    doubt: str = ""
    comment: str = ""
    answered: bool = True


@dataclass
class Result:
    entry: Entry
    scores: dict[str, Score] = field(default_factory=dict)
    override: float | None = None
    comment: str = ""

    @property
    def doubts(self) -> list[str]:
        held = [f"{name}: {score.doubt}" for name, score in self.scores.items() if score.doubt]
        return [] if self.override is not None else self.entry.doubts + held

    @property
    def status(self) -> str:
        if self.override is not None:
            return "graded"
        if self.doubts or not self.entry.file:
            return "needs review" if self.doubts else "absent"
        waiting = any(score.points is None for score in self.scores.values())
        return "needs marking" if waiting else "graded"

    @property
    def total(self) -> float | None:
        """The points so far, or None where no number would be fair."""
        if self.override is not None or self.status in ("needs review", "absent"):
            return self.override
        return sum(score.points or 0 for score in self.scores.values())


def apply_marks(paper: Paper, assignment: Assignment, sheet: MarkingSheet) -> Result:
    """Take what the instructor has decided from the sheet, and add rows for what is left."""
    entry, whole = paper.entry, paper.version
    entry.doubts += paper.doubts
    result = Result(entry)
    for name, a in paper.answers.items():
        detail = a.given if a.verdict == "written" else a.detail
        result.scores[name] = Score(a.points, a.message, a.mistake, detail, a.held)
    for question in assignment.questions:
        name, score = question.name, result.scores.get(question.name)
        version = paper.answers[name].version if name in paper.answers else whole
        mark = sheet.find(entry.names, name, version)
        if mark and mark.version and not entry.file:
            entry.doubts = ["Their work was marked before, but is not among these submissions."]
        elif mark:
            score = score or Score(None)
            if mark.points == question.points and not question.written:
                score = Score(None)  # the instructor has overruled the diagnosis
            result.scores[name] = score
            score.points, score.comment, score.doubt = mark.points, mark.comment, ""
            score.message = f"{score.message * bool(score.mistake)}\n\nMarked by your instructor."
            if mark.version not in ("", version):
                score.doubt = "the work has changed since it was marked."
        if score and (score.points is None or score.doubt):
            shown = score.detail if question.written else f"{entry.file}: {score.doubt}"
            sheet.ask(entry.student, name, version, shown)
    if mark := sheet.find(entry.names, TOTAL, whole):
        if mark.version in ("", whole):
            result.override, result.comment = mark.points, mark.comment
        else:
            entry.doubts.append(f"The work has changed since it was given {mark.points:g} in all.")
    if entry.doubts and result.override is None:
        sheet.ask(
            entry.student, TOTAL, whole, f"{entry.file or 'No file'}: {' '.join(entry.doubts)}"
        )
    return result
