"""The marking sheet: the instructor's marks for written answers, and overrides of anything.

Every mark belongs to one version of the work and of its key, so that it is never passed off as a
mark for a later one. The grader's rows carry that version; ties.py keeps it for the instructor's.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path

from lsq_course.data.numbers import StoredNumber
from lsq_course.homework import HomeworkError
from lsq_course.homework.marking import sheets
from lsq_course.homework.marking.journal import Cells, Journal
from lsq_course.homework.marking.ties import KEY, Subject, Ties
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.student import normalise

HEADINGS = ["student", "question", "mark", "out_of", "comment", "answer", "version"]
TOTAL, EVERYONE, MISTAKE = "total", "everyone", "mistake: "
PREFIX = "ID "  # keeps a spreadsheet from turning 00123 into 123, or mar1 into a date
LONGEST_ANSWER = 10_000
MARK = re.compile(
    r"(?P<accept>accept(?: *(?P<choice>[1-9])\b)?[ ,]*)?"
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
    outdated: str = ""  # a mark that was given to an earlier version, and is not yet replaced
    rekeyed: bool = False  # whether only the key has changed since that mark


@dataclass(eq=False)
class _Row:
    path: Path
    student: str
    question: str
    mark: str = ""
    out_of: str = ""
    comment: str = ""
    answer: str = ""
    version: str = ""  # empty in a row that the instructor added
    others: dict[int, str] | None = None  # the instructor's own columns; None in a new row

    @cached_property
    def who(self) -> str:
        return normalise(re.sub(f"(?i)^{PREFIX}", "", self.student))

    @property
    def place(self) -> str:
        return f"{self.path} ({self.who}, {self.question})"

    @property
    def key(self) -> str:
        """What stays the same when a spreadsheet saves it again."""
        number = sheets.cell_number(self.mark)
        return f"{self.who} {self.question} {normalise(self.mark) if number is None else number}"

    @property
    def untouched(self) -> bool:
        """Whether it is the grader's, with nothing of the instructor's in it."""
        return bool(self.version) and not (self.mark or self.comment or self.others)

    @property
    def cells(self) -> Cells:
        return {name: getattr(self, name) for name in HEADINGS if name != "answer"}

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
        self._ties = Ties(assignment.folder, self._out_of)
        self._journal = Journal(assignment.folder)
        self._names = {normalise(name): name for name in self._out_of}
        self._headings, self._rows = self._read(self.path) if self.path.exists() else (HEADINGS, [])
        self._saved = self._table() if self.path.exists() else []
        unseen = self._journal.unseen(self._headings) if self.path.exists() else []
        self.restored = sum(self._restore(*entry) for entry in unseen)

        for path in map(self.path.with_suffix, [".xlsx", ".xls", ".ods"]):
            self._rows += self._read(path)[1] if path.exists() else []
        dropped = {normalise(each.name) for each in assignment.dropped}
        self._by_name: dict[tuple[str, str], list[_Row]] = defaultdict(list)
        self._asked: set[_Row] = set()
        self._unused: dict[_Row, str] = {}
        for row in self._rows:
            self._by_name[row.who, row.question].append(row)
            if row.mark and normalise(row.question) not in dropped:
                self._decision(row)  # so that a slip is reported at once
                self._unused[row] = row.place

    def decide(self, subject: Subject) -> Decision:
        """All that the sheets say of this version of the work."""
        self._ties.saw(subject)
        if not (rows := self._named(subject)):
            return Decision()
        current, rekeyed, replaced = self._given(subject)
        paths = {row.path for row in current}
        said = {self._together([row for row in current if row.path == path]) for path in paths}
        if len(said) > 1:
            raise _conflict(current)
        decision = said.pop() if said else Decision()
        rows = current + [row for row in rows if row.version == subject.version]
        comment = "\n\n".join(dict.fromkeys(row.comment for row in rows if row.comment))
        # An old "accept" needs no second look: if the work is still in doubt, it is held anyway.
        old = [r for r in rekeyed or replaced if not re.fullmatch(r"(?i)accept *\d?", r.mark)]
        old = [] if decision.accepts else old if rekeyed else old[-1:]
        outdated = " and ".join(dict.fromkeys(map(self._on_scale, old)))
        return replace(decision, comment=comment, outdated=outdated, rekeyed=bool(rekeyed))

    def typed(self, subject: Subject) -> tuple[str, str]:
        """The mark and the comment that `enter` would replace."""
        row = self._own_row(subject)
        return (self._on_scale(row), row.comment) if row else ("", "")

    def enter(self, subject: Subject, mark: str, comment: str) -> None:
        """Put a mark in the subject's row."""
        row = self._own_row(subject) or self._add(subject, "")
        if row.path != self.path:
            raise HomeworkError(f"That mark is in {row.path}. Change it there.")
        before = row.cells
        row.mark = re.sub(r"\+ *", "plus ", mark.strip())  # Excel drops a +
        row.comment, row.out_of = comment.strip(), sheets.points(self._out_of[row.question])
        row.version = row.version and subject.version
        self._journal.entries.append((before, row.cells))
        self.decide(subject)  # refuses a slip, before anything is saved

    def ask(self, subject: Subject, shown: str) -> None:
        """Add a row to be marked, unless there is one for this version already."""
        rows = [row for row in self._named(subject) if row.version == subject.version]
        for row in rows or [self._add(subject, shown)]:
            self._asked.add(row)
            if not row.mark:  # the points may have been amended
                row.out_of = sheets.points(self._out_of[row.question])

    def comments(self, question: str) -> list[tuple[str, str]]:
        """Each mark that was given with a comment, on today's scale, in the order of the sheet."""
        rows = (row for row in self._rows if row.question == question and row.mark and row.comment)
        return list(dict.fromkeys((self._on_scale(row), row.comment) for row in rows))

    def unused(self) -> list[str]:
        """The places of marks that match nobody."""
        return list(self._unused.values())

    def save(self) -> None:
        """Write what has changed, without the rows that asked for a mark which is not needed."""
        self._rows = [row for row in self._rows if row in self._asked or not row.untouched]
        self._headings = self._journal.stamped(self._headings)
        if (table := self._table()) != self._saved:
            sheets.check_closed(self.path)
            sheets.write_rows(self.path, table)
        self._journal.save()
        self._ties.save()

    def _read(self, path: Path) -> tuple[list[str], list[_Row]]:
        """A sheet's headings, with any of ours that it can do without put back, and its rows."""
        table = sheets.read_rows(path, lambda cell: normalise(cell) == "version")
        headings, *lines = [[sheets.unguarded(cell) for cell in line] for line in table]
        places, rows = _places(headings), []
        if missing := {"student", "question", "mark", "version"} - set(places):
            raise HomeworkError(f"{path} has lost a heading: {', '.join(sorted(missing))}.")
        for line in lines:
            others = {i: cell for i, cell in enumerate(line) if cell and i not in places.values()}
            row = _Row(path, others=others, **{name: line[i].strip() for name, i in places.items()})
            row.question = self._names.get(normalise(row.question), row.question)
            if isinstance(line[places["mark"]], StoredNumber) and -1 < float(row.mark) < 0:
                raise HomeworkError(
                    f"{row.place}: a workbook stores {row.mark} and {float(row.mark):.0%} alike. "
                    f"Type minus {row.mark[1:]} or minus {-float(row.mark):.0%}."
                )
            rows.append(row)
        return headings + [name for name in HEADINGS if name not in places], rows

    def _table(self) -> list[list[str]]:
        """What marks.csv is to hold. New rows go last, each question's together."""
        places, table = _places(self._headings), [self._headings]
        ours = (row for row in self._rows if row.path == self.path)
        for row in sorted(ours, key=lambda row: row.question if row.others is None else ""):
            cells = (row.others or {}) | {i: getattr(row, n) for n, i in places.items()}
            table.append([cells.get(i, "") for i in range(len(self._headings))])
        return table

    def _restore(self, before: Cells, after: Cells) -> bool:
        """Put back a mark from the screen, unless its row has been given another since."""
        was = _Row(self.path, others=None, **before)
        whose = attrgetter("who", "question", "version")
        same = [row for row in self._rows if whose(row) == whose(was)]
        if not same:
            self._rows.append(_Row(self.path, others=None, **after))
        elif row := next((row for row in same if row.key == was.key), None):
            row.comment = after["comment"] if row.comment == was.comment else row.comment
            row.mark, row.out_of, row.version = after["mark"], after["out_of"], after["version"]
        else:
            return False
        return True

    def _add(self, subject: Subject, shown: str) -> _Row:
        student = PREFIX * bool(subject.work) + subject.label
        shown = shown[:LONGEST_ANSWER] + " […]" * (len(shown) > LONGEST_ANSWER)
        row = _Row(self.path, student, subject.question, answer=shown, version=subject.version)
        self._rows.append(row)
        self._by_name[normalise(subject.label), row.question].append(row)
        return row

    def _named(self, subject: Subject) -> list[_Row]:
        names = sorted(subject.names)
        return [row for name in names for row in self._by_name.get((name, subject.question), [])]

    def _given(self, subject: Subject) -> tuple[list[_Row], list[_Row], list[_Row]]:
        """The rows with a mark: for this version, for an earlier key, and for other work."""
        current, rekeyed, replaced = [], [], []
        for row in (row for row in self._named(subject) if row.mark):
            self._unused.pop(row, None)
            version = row.version or self._ties.version(row.key, subject, row.adjusts)
            if version == subject.version:
                current.append(row)
            elif version.partition(KEY)[0] == subject.work:
                rekeyed.append(row)
            else:
                replaced.append(row)
        if subject.question == TOTAL and all(MARK.fullmatch(row.mark) for row in rekeyed):
            return rekeyed + current, [], replaced  # an accepted ID or a penalty needs no key
        return current, rekeyed, replaced

    def _own_row(self, subject: Subject) -> _Row | None:
        """The row that decides, or else the one that waits. marks.csv comes before a workbook."""
        rows = [row for row in self._given(subject)[0] if row.version or not row.adjusts]
        rows.sort(key=lambda row: (bool(row.version), row.path != self.path))
        ours = (row for row in self._named(subject) if row.path == self.path)
        rows += [row for row in ours if row.version == subject.version]
        return rows[0] if rows else None

    def _decision(self, row: _Row) -> Decision:
        if row.question not in self._out_of:
            raise HomeworkError(f"{row.place}: the question must be in {list(self._out_of)}.")
        was_out_of = sheets.cell_number(row.out_of) or self._ties.out_of(row.key, row.question)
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


def _places(headings: list[str]) -> dict[str, int]:
    """Where each of our columns is."""
    return {name: i for i, name in enumerate(map(normalise, headings)) if name in HEADINGS}


def _conflict(rows: Iterable[_Row]) -> HomeworkError:
    places = " and ".join(row.place for row in rows)
    return HomeworkError(f"{places} give different marks for the same work. Keep one.")
