"""The class list: a plain table, a Canvas gradebook export or a Moodle grading worksheet."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from lsq_course.homework import HomeworkError
from lsq_course.homework.marking.sheets import number, read_rows, write_rows
from lsq_course.homework.student import normalise

# Headings of columns that students may know themselves by, in order of preference.
ID_HEADINGS = """studentid sisuserid idnumber studentnumber sisloginid username login id email
    emailaddress""".split()  # noqa: SIM905
NOT_STUDENTS = {"", "pointspossible", "studenttest"}
PARTICIPANT = re.compile(r"(\D{2,})(\d+)")


@dataclass(frozen=True)
class Person:
    ids: tuple[str, ...]  # whatever they may type; results use the first
    sender: str  # as in the platform's file names
    row: int
    late: bool = False

    @property
    def checkable(self) -> bool:
        """Whether the roster has an ID that they would know: the platform's own number is none."""
        return bool(set(self.ids) - {self.sender.partition("-")[2]})

    @property
    def label(self) -> str:
        return self.ids[0] if self.ids else self.sender

    def answers_to(self, typed: str) -> bool:
        return _unpadded(typed) in map(_unpadded, self.ids)


@dataclass
class Roster:
    people: list[Person] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    platform: str = ""
    column: int = 0  # where the marks go
    out_of: float | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """An ID that two people share identifies neither."""
        names = [
            (name, person)
            for person in self.people
            for name in {*person.ids, *map(_unpadded, person.ids), person.sender}
        ]
        counts = Counter(name for name, _ in names)
        self._index = {name: person for name, person in names if name and counts[name] == 1}
        if unknown := sum(not person.checkable for person in self.people):
            self.notes.append(f"Typed IDs are unchecked for {unknown} with no ID on the roster.")

    def find(self, name: str) -> Person | None:
        return self._index.get(name) or self._index.get(_unpadded(name))

    def fill_in(self, path: Path, shares: Mapping[Person, float], points: float) -> None:
        """Write the platform's own file, with each share of full marks on the platform's scale."""
        rows = [list(row) for row in self.rows]
        for person, share in shares.items():
            if rows[person.row][self.column].strip().upper() != "EX":  # excused, in Canvas
                rows[person.row][self.column] = f"{round(share * (self.out_of or points), 2):g}"
        write_rows(path, rows)


def read_roster(path: Path, assignment: str, points: float, column: str = "") -> Roster:
    rows = read_rows(path)
    headings = [_plain(cell) for cell in rows[0]]
    if "section" in headings and (
        headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
    ):
        return _canvas(rows, headings, column or assignment, points, must_exist=bool(column))
    if maximum := _moodle_maximum(rows):
        return _moodle(rows, maximum)
    columns = [headings.index(heading) for heading in ID_HEADINGS if heading in headings]
    if not columns and len(headings) > 1:
        raise HomeworkError(f"{path} needs a column headed student_id, or IDs and nothing else.")
    listed = {
        _ids([row[i] for i in columns or [0]]): index
        for index, row in enumerate(rows)
        if index or not columns
    }
    return Roster([Person(ids, "", index) for ids, index in listed.items() if ids])


def _unpadded(name: str) -> str:
    """A number without its leading zeros, which spreadsheets drop and Python will not take."""
    return f"#{name.lstrip('0')}" if name.isdecimal() else name


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _ids(cells: list[str]) -> tuple[str, ...]:
    """The cells as IDs, and the first part of any email address as well."""
    ids = [normalise(cell) for cell in cells]
    return tuple(dict.fromkeys(filter(None, ids + [each.partition("@")[0] for each in ids])))


def _canvas(
    rows: list[list[str]], headings: list[str], title: str, points: float, must_exist: bool
) -> Roster:
    columns = [headings.index(heading) for heading in ID_HEADINGS if heading in headings]
    user = headings.index("id")
    people = [
        Person(_ids([row[i] for i in columns]), f"canvas-{row[user].strip()}", index)
        for index, row in enumerate(rows)
        if index and _plain("".join(row[:user])) not in NOT_STUDENTS
    ]
    first = headings.index("section") + 1
    titles = [_plain(re.sub(r"\(\d+\)\s*$", "", cell)) for cell in rows[0]]
    found = [i for i in range(first, len(titles)) if _plain(title) in (titles[i], headings[i])]
    if len(found) > 1 or (must_exist and not found):
        choices = "; ".join(cell for cell in rows[0][first:] if cell.endswith(")"))
        raise HomeworkError(f"No single Canvas column is {title!r}. Give --column from: {choices}")
    possible = next((row for row in rows if _plain(row[0]) == "pointspossible"), None)
    if found:
        out_of = number(possible[found[0]]) if possible else None
        return Roster(people, rows, "canvas", found[0], out_of)
    for row in rows:
        row.append(title if row is rows[0] else f"{points:g}" if row is possible else "")
    note = f"Canvas has no column {title!r}, so it will offer a new one. --column picks another."
    return Roster(people, rows, "canvas", len(titles), None, [note])


def _moodle_maximum(rows: list[list[str]]) -> int:
    """The place of a worksheet's "Maximum grade", or 0 if this is no worksheet.

    Moodle translates its headings. What holds in any language is "Participant 12" down the first
    column, and after the grade a maximum that is the same in every row, then two columns or more.
    """
    labels = {match and match[1] for match in (PARTICIPANT.fullmatch(row[0]) for row in rows[1:])}
    if len(labels) != 1 or None in labels or _plain(rows[0][0]) in ID_HEADINGS[:-3]:
        return 0
    for index in reversed(range(3, len(rows[0]) - 2)):
        values = {number(row[index]) for row in rows[1:]}
        if len(values) == 1 and values.pop():
            return index
    return 0


def _moodle(rows: list[list[str]], maximum: int) -> Roster:
    """Between the name and the grade stand the student's identifiers, then a status."""
    grade = maximum - 1
    columns = [
        index
        for index in range(2, grade - 1)
        for filled in [[row[index] for row in rows[1:] if row[index].strip()]]
        if len(set(filled)) == len(filled) and not any(" " in cell.strip() for cell in filled)
    ]
    columns.sort(key=lambda index: "@" in rows[1][index])
    people = [
        Person(
            _ids([row[i] for i in columns]),
            "moodle-" + PARTICIPANT.sub(r"\2", row[0]),
            index,
            late=any(cell.endswith(" late") or " late -" in cell for cell in row[2:grade]),
        )
        for index, row in enumerate(rows)
        if index
    ]
    return Roster(people, rows, "moodle", grade, number(rows[1][maximum]))
