"""The class list: a plain table, or the gradebook that a learning platform exports."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from lsq_course.homework import HomeworkError
from lsq_course.homework.marking.sheets import cell_number, read_rows
from lsq_course.homework.student import normalise

Rows = list[list[str]]

# Headings of columns that students may know themselves by, in order of preference.
ID_HEADINGS = """studentid sisuserid orgdefinedid idnumber studentnumber sisloginid username login
    id email emailaddress""".split()  # noqa: SIM905
NOT_STUDENTS = {"", "pointspossible", "studenttest"}
PARTICIPANT = re.compile(r"(\D{2,})(\d+)")
COLUMN = {  # an assignment's heading in each platform's gradebook
    "canvas": r"(?P<title>.*?)\s*(?:\(\d+\))?\s*",
    "blackboard": r"(?P<title>.*?)\s*"
    r"(?:\[[^\[\]\d]*(?P<out_of>[\d.,]+)(?P<shown>[^\[\]]*)\]\s*)?\|\d+\s*",
    "brightspace": r"(?P<title>.*) Points Grade(?: <.*?MaxPoints:(?P<out_of>[\d.,]+).*>)?",
}


@dataclass(frozen=True)
class Person:
    ids: tuple[str, ...]  # whatever they may type; results use the first
    sender: str  # as in the platform's file names
    row: int
    name: str = ""
    late: bool = False
    draft: bool = False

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
    rows: Rows = field(default_factory=list)  # the export, cut to the columns that go back
    platform: str = ""
    column: int = -1  # where the marks go
    out_of: float | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """An ID that two people share identifies neither."""
        names = [
            (name, person)
            for person in self.people
            for name in {*person.ids, *map(_unpadded, person.ids), person.sender}
            | {f"name {normalise(person.name)}"}
        ]
        counts = Counter(name for name, _ in names)
        self._index = {name: person for name, person in names if name and counts[name] == 1}
        if unknown := sum(not person.checkable for person in self.people):
            self.notes.append(f"Typed IDs are unchecked for {unknown} with no ID on the roster.")

    def find(self, name: str) -> Person | None:
        return self._index.get(name) or self._index.get(_unpadded(name))

    def called(self, aliases: Sequence[str]) -> Person | None:
        """The first person that one of these full names, or IDs, stands for."""
        names = filter(None, map(normalise, aliases))
        return next(filter(None, (self.find(f"name {n}") or self.find(n) for n in names)), None)


def read_roster(path: Path, assignment: str, points: float, column: str = "") -> Roster:
    rows = read_rows(path, lambda cell: _plain(cell) in ID_HEADINGS)
    headings = [_plain(cell) for cell in rows[0]]
    if "section" in headings and (
        headings[:2] == ["student", "id"] or headings[:3] == ["lastname", "firstname", "id"]
    ):
        return _canvas(rows, headings, assignment, column, points)
    if "endoflineindicator" in headings:
        keys = [i for i, heading in enumerate(headings) if heading in ("orgdefinedid", "username")]
        roster = _gradebook("brightspace", _people(rows, headings), rows, keys, assignment, column)
        for row, whole in zip(roster.rows, rows, strict=True):
            row.append(whole[headings.index("endoflineindicator")])
        return roster
    if {"username", "lastaccess"} <= set(headings) or _columns("blackboard", rows[0]):
        # The third column is the username, whatever its heading is translated to.
        user = headings.index("username") if "username" in headings else min(2, len(headings) - 1)
        headings[user] = "username"
        people = _people(rows, headings)
        return _gradebook("blackboard", people, rows, range(user + 1), assignment, column)
    if {"sid", "email", "submissionid"} <= set(headings):
        return _gradescope([dict(zip(headings, row, strict=True)) for row in rows[1:]])
    if maximum := _moodle_maximum(rows):
        return _moodle(rows, headings, maximum)
    if not set(headings).isdisjoint(ID_HEADINGS):
        return Roster(_people(rows, headings))
    if any(headings[1:]):
        raise HomeworkError(f"{path} needs a column headed student_id, or IDs and nothing else.")
    return Roster(_people([[], *rows], ["id"]))


def _unpadded(name: str) -> str:
    """A number without its leading zeros, which spreadsheets drop and Python will not take."""
    return f"#{name.lstrip('0')}" if name.isdecimal() else name


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _ids(cells: list[str]) -> tuple[str, ...]:
    """The cells as IDs, and the first part of any email address as well."""
    ids = [normalise(cell).removeprefix("#") for cell in cells]  # Brightspace writes #123
    return tuple(dict.fromkeys(filter(None, ids + [each.partition("@")[0] for each in ids])))


def _people(rows: Rows, headings: list[str]) -> list[Person]:
    """Each distinct person below the headings."""
    ids = [headings.index(each) for each in ID_HEADINGS if each in headings]
    names = [i for each in ("firstname", "lastname") for i, h in enumerate(headings) if h == each]
    names = names or [i for i, h in enumerate(headings) if h in ("name", "fullname", "student")][:1]
    listed = {_ids([row[i] for i in ids]): index for index, row in enumerate(rows) if index}
    return [
        Person(known, "", index, " ".join(rows[index][i] for i in names).strip())
        for known, index in listed.items()
        if known
    ]


def _columns(platform: str, headings: list[str]) -> dict[int, dict[str, str]]:
    """What each assignment's heading says, by its place."""
    matches = enumerate(re.fullmatch(COLUMN[platform], heading) for heading in headings)
    return {place: match.groupdict("") for place, match in matches if match}


def _gradebook(
    platform: str, people: list[Person], rows: Rows, kept: Sequence[int], name: str, chosen: str
) -> Roster:
    """Who is who, and this assignment's column: a stale export then overwrites no other marks."""
    title, headings = chosen or name, rows[0]
    columns = {i: said for i, said in _columns(platform, headings).items() if i not in kept}
    found = [i for i in columns if _plain(title) in map(_plain, (columns[i]["title"], headings[i]))]
    if len(found) > 1 or (chosen and not found):
        choices = "; ".join(headings[i] for i in columns)
        raise HomeworkError(f"No single column is {title!r}. Give --column from: {choices}")
    cut = [[row[i] for i in kept] + [row[found[0]] if found else ""] for row in rows]
    if not found:
        new = cut[0][-1] = f"{title} Points Grade" if platform == "brightspace" else title
        note = f"{platform.title()} has no column {new!r}, so it will offer a new one."
        return Roster(people, cut, platform, len(kept), notes=[f"{note} --column picks another."])
    own = columns[found[0]]
    if re.search("Percent|Letter|Complete", own.get("shown", "")):
        raise HomeworkError(f"Have Blackboard show {own['title']} as a score, and export again.")
    return Roster(people, cut, platform, len(kept), cell_number(own.get("out_of", "")))


def _canvas(rows: Rows, headings: list[str], name: str, chosen: str, points: float) -> Roster:
    user, kept = headings.index("id"), range(headings.index("section") + 1)
    possible = [row for row in rows if _plain(row[0]) == "pointspossible"][:1]
    students = [row for row in rows[1:] if _plain("".join(row[:user])) not in NOT_STUDENTS]
    rows = [rows[0], *possible, *students]
    people = [
        replace(person, sender=f"canvas-{rows[person.row][user].strip()}")
        for person in _people(rows, headings)
    ]
    roster = _gradebook("canvas", people, rows, kept, name, chosen)
    if possible:
        if roster.rows[0][-1] not in rows[0]:  # a new column
            roster.rows[1][-1] = f"{points:g}"
        roster.out_of = cell_number(roster.rows[1][-1])
    return roster


def _gradescope(rows: list[dict[str, str]]) -> Roster:
    """A sender is a folder of the export. One who has no student ID there may type any."""
    people = []
    for index, row in enumerate(rows, start=1):
        ids, number = _ids([row["sid"], row["email"]] if row["sid"] else []), row["submissionid"]
        if ids or number:
            people.append(Person(ids, number and f"submission_{number}", index))
    return Roster(people)


def _moodle_maximum(rows: Rows) -> int:
    """The place of a worksheet's "Maximum grade", or 0 if this is no worksheet.

    Moodle translates its headings. What holds in any language is "Participant 12" down the first
    column, and after the grade a maximum that is the same in every row, then two columns or more.
    """
    labels = {match and match[1] for match in (PARTICIPANT.fullmatch(row[0]) for row in rows[1:])}
    if len(labels) != 1 or None in labels or _plain(rows[0][0]) in ID_HEADINGS[:-3]:
        return 0
    for index in reversed(range(3, len(rows[0]) - 2)):
        values = {cell_number(row[index]) for row in rows[1:]}
        if len(values) == 1 and values.pop():
            return index
    return 0


def _moodle(rows: Rows, headings: list[str], maximum: int) -> Roster:
    """Between the name and the grade stand the student's identifiers, then a status.

    A draft's status has brackets, as "Draft (not submitted)" does, in each language looked at.
    """
    grade = maximum - 1
    status = headings.index("status") if "status" in headings else grade - 1
    columns = [
        index
        for index in range(2, status)
        for filled in [[row[index] for row in rows[1:] if row[index].strip()]]
        if len(set(filled)) == len(filled) and not any(" " in cell.strip() for cell in filled)
    ]
    columns.sort(key=lambda index: "@" in rows[1][index])
    people = [
        Person(
            _ids([row[i] for i in columns]),
            "moodle-" + PARTICIPANT.sub(r"\2", row[0]),
            index,
            name=row[1] if status > 1 else "",
            late=bool(re.search(r" late( -|$)", row[status])),
            draft=bool(re.search("[(（]", row[status].partition(" - ")[0])),
        )
        for index, row in enumerate(rows[1:], start=1)
    ]
    return Roster(people, rows, "moodle", grade, cell_number(rows[1][maximum]))
