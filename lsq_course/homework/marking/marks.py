"""The marking sheet: the instructor's marks for written answers, and overrides of anything.

Every mark belongs to one version of the work, so that it is never passed off as a mark for a
later one. The grader's rows carry that version; ties.py remembers it for the instructor's own.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from lsq_course.data.numbers import StoredNumber
from lsq_course.homework import HomeworkError
from lsq_course.homework.marking import sheets
from lsq_course.homework.marking.journal import Cells, Journal
from lsq_course.homework.marking.ties import Subject, Ties
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.student import normalise

HEADINGS = ["student", "question", "mark", "out_of", "comment", "answer", "version"]
TOTAL, EVERYONE, MISTAKE = "total", "everyone", "mistake: "
PREFIX = "ID "  # keeps a spreadsheet from turning 00123 into 123, or mar1 into a date
LONGEST_ANSWER = 10_000
MARK = re.compile(
    r"(?P<accept>accept(?: *(?P<choice>[1-9])\b)?)?[ ,]*"
    r"(?:(?P<sign>[-−–+]|minus|plus) *(?P<size>\d*[.,]?\d+) *(?P<percent>%)?)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Decision:
    """What the instructor has said about one answer, or one total."""

    points: float | None = None  # in place of the grader's
    change: float = 0  # added to them
    accepts: int = 0  # held work may count. With several notebooks, this says which, from 1
    comment: str = ""
    outdated: str = ""  # a mark that was given to earlier work, and is not yet replaced


@dataclass(frozen=True)
class _Row:
    student: str
    question: str
    mark: str
    out_of: float | None
    comment: str
    version: str  # empty in a row that the instructor added
    path: Path
    index: int

    @property
    def place(self) -> str:
        return f"{self.path} ({self.student}, {self.question})"

    @property
    def adjusts(self) -> bool:
        """Whether it only adds or takes off points."""
        return bool((match := MARK.fullmatch(self.mark)) and match["sign"] and not match["accept"])

    def decision(self, out_of: float, was_out_of: float) -> Decision:
        """The mark, on today's scale."""
        if not (match := MARK.fullmatch(self.mark)):
            points = None if "%" in self.mark else sheets.cell_number(self.mark)
            if points is None or not 0 <= points <= was_out_of:
                raise HomeworkError(
                    f"{self.place}: the mark {self.mark!r} must be a number from 0 to "
                    f"{sheets.points(was_out_of)}, or accept, or a change such as -1 or -10%."
                )
            return Decision(points * out_of / was_out_of, accepts=1)
        size = float((match["size"] or "0").replace(",", "."))
        size *= out_of / 100 if match["percent"] else 1
        sign = 1 if (match["sign"] or "").lower() in ("+", "plus") else -1
        # Where the grader asks for one answer's mark, a change is a reply. A penalty is not.
        replies = self.version and self.question != TOTAL
        accepts = int(match["choice"] or bool(match["accept"] or replies))
        return Decision(change=sign * size, accepts=accepts)


class MarkingSheet:
    """instructor/marks.csv, with any workbook that it was saved as."""

    def __init__(self, assignment: Assignment) -> None:
        self.path = assignment.folder / "instructor" / "marks.csv"
        self._out_of = {each.name: each.points for each in assignment.questions}
        self._out_of[TOTAL] = assignment.points
        self._dropped = {normalise(each.name) for each in assignment.dropped}
        self._ties = Ties(assignment.folder, self._out_of)
        self._table = _read_table(self.path) if self.path.exists() else [list(HEADINGS)]
        self._columns = [normalise(heading) for heading in self._table[0]]
        self._saved = [list(row) for row in self._table if self.path.exists()]
        self._journal = Journal(assignment.folder)
        unseen = self._journal.unseen(self._columns) if self.path.exists() else []
        self.restored = sum(self._restore(*entry) for entry in unseen)
        self._rows: dict[tuple[str, str], list[_Row]] = defaultdict(list)
        self._used: set[_Row] = set()
        workbooks = [self.path.with_suffix(suffix) for suffix in (".xlsx", ".xls", ".ods")]
        tables = {self.path: self._table} | {p: _read_table(p) for p in workbooks if p.exists()}
        for row in (row for path, table in tables.items() for row in self._read(path, table)):
            self._rows[row.student, row.question].append(row)
            if row.mark:  # so that a slip is reported at once
                self._decision(row)

    def decide(self, subject: Subject) -> Decision:
        """All that the sheets say of this version of the work."""
        self._ties.saw(subject)
        given, current = self._given(subject)
        said = {
            self._together([row for row in current if row.path == path])
            for path in {row.path for row in current}
        }
        if len(said) > 1:
            raise _conflict(current)
        decision = said.pop() if said else Decision()
        rows = current + [row for row in self._named(subject) if row.version == subject.version]
        comments = dict.fromkeys(row.comment for row in rows if row.comment)
        # An old "accept" needs no second look: if the new work is in doubt, it is held anyway.
        old = [row for row in given if row not in current and not decision.accepts]
        earlier = [self._on_scale(r) for r in old if not re.fullmatch(r"(?i)accept *\d?", r.mark)]
        return replace(decision, comment="\n\n".join(comments), outdated="".join(earlier[-1:]))

    def typed(self, subject: Subject) -> tuple[str, str]:
        """The mark and the comment that `enter` would replace."""
        row = self._own_row(subject)
        return (self._on_scale(row), row.comment) if row else ("", "")

    def enter(self, subject: Subject, mark: str, comment: str) -> None:
        """Put a mark in the subject's row."""
        row = self._own_row(subject) or self._add(subject, "")
        if row.path != self.path:
            raise HomeworkError(f"That mark is in {row.path}. Change it there.")
        mark, out_of = re.sub(r"\+ *", "plus ", mark.strip()), self._out_of[subject.question]
        new = replace(row, mark=mark, comment=comment.strip(), out_of=out_of)  # Excel drops a +
        rows = self._rows[row.student, row.question]
        rows[rows.index(row)] = new
        before = self._cells(row.index)
        self._write(row.index, mark=mark, comment=new.comment, out_of=sheets.points(out_of))
        self._journal.entries.append((before, self._cells(row.index)))
        self.decide(subject)  # refuses a slip, before anything is saved

    def ask(self, subject: Subject, shown: str) -> None:
        """Add a row to be marked, unless there is one for this version already."""
        rows = [row for row in self._named(subject) if row.version == subject.version]
        for row in rows:
            if row.path == self.path and not row.mark:  # the points may have been amended
                self._write(row.index, out_of=sheets.points(self._out_of[subject.question]))
        if not rows:
            self._add(subject, shown[:LONGEST_ANSWER] + " […]" * (len(shown) > LONGEST_ANSWER))

    def comments(self, question: str) -> list[tuple[str, str]]:
        """Each mark that was given with a comment, on today's scale, in the order of the sheet."""
        rows = (row for key, rows in self._rows.items() if key[1] == question for row in rows)
        given = sorted((row for row in rows if row.mark and row.comment), key=lambda r: r.index)
        return [(self._on_scale(row), row.comment) for row in given]

    def unused(self) -> list[str]:
        """The places of marks that match nobody."""
        rows = (row for rows in self._rows.values() for row in rows)
        return [row.place for row in rows if row.mark and row not in self._used]

    def save(self) -> None:
        """Write what has changed. New rows go last, each question's together."""
        self._journal.stamp(self._table)
        if self._table != self._saved:
            sheets.check_closed(self.path)
            old, column = len(self._saved) or 1, self._columns.index("question")
            new = sorted(self._table[old:], key=lambda row: row[column])
            sheets.write_rows(self.path, self._table[:old] + new)
        self._journal.save()
        self._ties.save()

    def _restore(self, before: Cells, after: Cells) -> bool:
        """Put back a mark from the screen, unless its row has been given another since."""
        rows = {index: self._cells(index) for index in range(1, len(self._table))}
        same = [index for index, cells in rows.items() if _whose(cells) == _whose(after)]
        if not same:
            self._table.append([""] * len(self._columns))
            self._write(len(self._table) - 1, **after)
            return True
        for index in same:
            if _plain(rows[index]["mark"]) == _plain(before["mark"]):
                edited = rows[index]["comment"] != before["comment"]
                comment = (rows[index] if edited else after)["comment"]
                self._write(index, mark=after["mark"], out_of=after["out_of"], comment=comment)
                return True
        return False

    def _cells(self, index: int) -> Cells:
        row = dict(zip(self._columns, self._table[index], strict=False))
        return {name: row.get(name, "").strip() for name in HEADINGS if name != "answer"}

    def _named(self, subject: Subject) -> list[_Row]:
        return [r for n in sorted(subject.names) for r in self._rows.get((n, subject.question), [])]

    def _given(self, subject: Subject) -> tuple[list[_Row], list[_Row]]:
        """The subject's rows that have a mark, and those of them that are for today's work."""
        given = [row for row in self._named(subject) if row.mark]
        self._used.update(given)
        return given, [
            row
            for row in given
            if subject.version
            == (row.version or self._ties.version(_key(row), subject, row.adjusts))
        ]

    def _own_row(self, subject: Subject) -> _Row | None:
        """The row that decides, or else the one that waits."""
        waiting = [row for row in self._named(subject) if row.version == subject.version]
        rows = [row for row in self._given(subject)[1] if row.version or not row.adjusts] + waiting
        order = lambda row: (not row.mark, bool(row.version), row.path != self.path)  # noqa: E731
        return min((r for r in rows if r.mark or r.path == self.path), key=order, default=None)

    def _decision(self, row: _Row) -> Decision:
        was_out_of = row.out_of or self._ties.out_of(_key(row), row.question)
        return row.decision(self._out_of[row.question], was_out_of)

    def _on_scale(self, row: _Row) -> str:
        """The mark as it was typed or, if the points have been amended since, as it now counts."""
        points = self._decision(row).points if row.mark else None
        unchanged = points is None or math.isclose(points, sheets.cell_number(row.mark) or 0)
        return row.mark if unchanged else sheets.points(points)

    def _together(self, rows: list[_Row]) -> Decision:
        """Changes add up. A number in a row of the instructor's own beats one in the grader's."""
        said = {row: self._decision(row) for row in rows}
        numbers = [row for row in rows if said[row].points is not None]
        numbers = [row for row in numbers if not row.version] or numbers
        if len({said[row].points for row in numbers}) > 1:
            raise _conflict(numbers)
        return Decision(
            said[numbers[0]].points if numbers else None,
            sum(decision.change for decision in said.values()),
            max(decision.accepts for decision in said.values()),
        )

    def _add(self, subject: Subject, shown: str) -> _Row:
        name, question, version = subject.label, subject.question, subject.version
        out_of, index = self._out_of[question], len(self._table)
        self._table.append([""] * len(self._columns))
        student = PREFIX * bool(version) + name
        self._write(index, student=student, question=question, answer=shown, version=version)
        self._write(index, out_of=sheets.points(out_of))
        row = _Row(normalise(name), question, "", out_of, "", version, self.path, index)
        self._rows[row.student, question].append(row)
        return row

    def _write(self, index: int, **cells: str) -> None:
        for heading, text in cells.items():
            if heading not in self._columns and text:  # the instructor had deleted the column
                self._columns.append(heading)
                for row in self._table:
                    row.append(heading if row is self._table[0] else "")
            if heading in self._columns:
                self._table[index][self._columns.index(heading)] = text

    def _read(self, path: Path, table: list[list[str]]) -> Iterator[_Row]:
        headings = [normalise(heading) for heading in table[0]]
        if missing := {"student", "question", "mark", "version"} - set(headings):
            raise HomeworkError(f"{path} has lost a heading: {', '.join(sorted(missing))}.")
        questions = {normalise(name): name for name in self._out_of}
        for index, line in enumerate(table[1:], start=1):
            cells = dict(zip(headings, (cell.strip() for cell in line), strict=True))
            student = normalise(re.sub(f"^{PREFIX}", "", cells["student"], flags=re.IGNORECASE))
            name, mark = normalise(cells["question"]), cells["mark"]
            place = f"{path} ({student}, {cells['question']})"
            if isinstance(line[headings.index("mark")], StoredNumber) and -1 < float(mark) < 0:
                raise HomeworkError(
                    f"{place}: a workbook stores {mark} and {float(mark):.0%} alike. "
                    f"Type minus {mark[1:]} or minus {-float(mark):.0%}."
                )
            if name in questions:
                out_of, comment = (
                    sheets.cell_number(cells.get("out_of", "")),
                    cells.get("comment", ""),
                )
                yield _Row(
                    student, questions[name], mark, out_of, comment, cells["version"], path, index
                )
            elif mark and name not in self._dropped:
                raise HomeworkError(f"{place}: the question must be in {list(self._out_of)}.")


def _read_table(path: Path) -> list[list[str]]:
    rows = sheets.read_rows(path, lambda cell: normalise(cell) == "version")
    return [[sheets.unguarded(cell) for cell in row] for row in rows]


def _key(row: _Row) -> str:
    """What stays the same of a row when a spreadsheet saves it again."""
    return f"{row.student} {row.question} {_plain(row.mark)}"


def _plain(mark: str) -> str | float:
    return normalise(mark) if (value := sheets.cell_number(mark)) is None else value


def _whose(cells: Cells) -> list[str]:
    return [normalise(cells[heading]) for heading in ("student", "question", "version")]


def _conflict(rows: Iterable[_Row]) -> HomeworkError:
    places = " and ".join(row.place for row in rows)
    return HomeworkError(f"{places} give different marks for the same work. Keep one.")
