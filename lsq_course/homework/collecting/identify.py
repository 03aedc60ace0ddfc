"""Decide whose work each file is. Every file ends up in some student's entry."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lsq_course.homework.collecting.collect import Upload
from lsq_course.homework.collecting.notebook import UnreadableError
from lsq_course.homework.collecting.roster import Person, Roster
from lsq_course.homework.collecting.work import Work, read_work
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest
from lsq_course.homework.student import normalise

COPY = re.compile(r"^late/| ?\(\d+\)|[- ]+copy ?\d*", re.IGNORECASE)


@dataclass
class Entry:
    """One row of the results. With no file, the student is absent."""

    student: str
    person: Person | None = None
    file: str = ""
    work: Work | None = None
    late: bool = False
    doubts: list[str] = field(default_factory=list)  # each makes it "needs review"
    notes: list[str] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        """All that the marking sheet may call this student."""
        aliases = [*self.person.ids, self.person.sender] if self.person else []
        if self.person and self.work and self.person.answers_to(self.work.student_id):
            aliases.append(self.work.student_id)
        return {normalise(name) for name in (self.student, self.file, *aliases) if name}


@dataclass(frozen=True)
class _File:
    upload: Upload
    work: Work | None
    fault: str = ""

    @property
    def typed(self) -> str:
        return self.work.student_id if self.work else ""


def identify(uploads: Iterable[Upload], assignment: Assignment, roster: Roster) -> list[Entry]:
    """An entry for each sender, then one for each absentee."""
    distinct: dict[tuple[str, str], _File] = {}  # the same file in two downloads is no repeat
    for upload in uploads:
        try:
            file = _File(upload, read_work(upload.content(), assignment))
        except UnreadableError as error:
            file = _File(upload, None, str(error))
        distinct[upload.name, digest(repr(file.work))] = file
    groups: dict[tuple[str, str], list[_File]] = defaultdict(list)
    for file in distinct.values():
        groups[_origin(file, roster)].append(file)
    entries = {origin: _entry(*origin, files, roster) for origin, files in groups.items()}
    present = {entry.person for entry in entries.values()}
    _separate_rivals(entries, roster)
    absent = [Entry(person.label, person) for person in roster.people if person not in present]
    return sorted([*entries.values(), *absent], key=lambda entry: entry.student)


def _origin(file: _File, roster: Roster) -> tuple[str, str]:
    """How the sender is known (from the platform, the file's name or the typed ID), and as what."""
    upload = file.upload
    if upload.sender and (roster.find(upload.sender) or not roster.find(_named(file, roster))):
        return "sender", upload.sender
    how, name = ("name", named) if (named := _named(file, roster)) else ("typed", file.typed)
    if person := roster.find(name):
        name = person.label
    return (how, name) if name else ("file", upload.name)


def _named(file: _File, roster: Roster) -> str:
    """The ID in the file's path, if there is one. The file's own ID is preferred."""
    path = str(PurePosixPath(file.upload.name).with_suffix("")).casefold()
    words = re.split(r"[\W_]+", path) + re.split(r"[/_ ]+", path) + path.split("/")
    if file.typed and file.typed in words:
        return file.typed
    listed = {person.label for word in words if len(word) > 2 and (person := roster.find(word))}
    return listed.pop() if len(listed) == 1 and not file.upload.sender else ""


def _entry(how: str, name: str, files: list[_File], roster: Roster) -> Entry:
    """The sender's latest notebook counts."""
    files.sort(key=lambda file: (file.upload.late, file.upload.order, len(file.upload.name)))
    notebooks = [f for f in files if f.work or f.upload.name.lower().endswith(".ipynb")]
    latest = (notebooks or files)[-1]
    typed, person = latest.typed, roster.find(name)
    if how == "sender" and not person and name.partition("-")[0] != roster.platform:
        person = roster.find(typed)  # this roster cannot say who sent it
    entry = Entry(person.label if person else name, person, latest.upload.name, latest.work)
    entry.late = latest.upload.late or bool(person and person.late)
    if latest.fault:
        entry.doubts.append(f"The file {latest.fault}.")
    elif not typed:
        entry.doubts.append("No student ID is typed in the notebook.")
    elif person and person.checkable and not person.answers_to(typed):
        entry.doubts.append(f"The ID typed, {typed}, is not the sender's.")
    elif roster.people and not person and not roster.find(typed) and how != "sender":
        entry.doubts.append(f"The ID typed, {typed}, is not on the roster.")
    else:
        entry.student = person.label if person and person.checkable else typed
        if roster.people and not person:
            entry.doubts.append("The sender is not on the roster.")
    if others := ", ".join(file.upload.name for file in files if file is not latest):
        kind = "Repeated submission; the latest counts." if len(notebooks) > 1 else "Extra files."
        entry.notes.append(f"{kind} Not graded: {others}.")
    if how == "typed" and len({COPY.sub("", file.upload.name) for file in notebooks}) > 1:
        entry.doubts.append("Differently named files give this ID: check that one person sent all.")
    if how == "sender" and not roster.find(name) and len({f.typed for f in files} - {""}) > 1:
        entry.doubts.append("This sender's files give different IDs.")
    return entry


def _separate_rivals(entries: dict[tuple[str, str], Entry], roster: Roster) -> None:
    """Where entries claim one student, keep any one that is best attested, and hold the rest."""

    def strength(how: str, name: str) -> int:
        return 2 if how == "sender" and roster.find(name) else int(how != "typed")

    claims = defaultdict(list)
    for origin, entry in entries.items():
        checked = entry.person and entry.person.checkable
        claims[entry.person if checked else entry.student].append(origin)
    for origins in (origins for origins in claims.values() if len(origins) > 1):
        strengths = Counter(strength(*origin) for origin in origins)
        files = ", ".join(entries[origin].file for origin in origins)
        for origin in origins:
            entry = entries[origin]
            message = f"More than one file claims the ID {entry.student}: {files}."
            if strength(*origin) == max(strengths) and strengths[max(strengths)] == 1:
                entry.notes.append(message)
            else:
                entry.doubts.append(message)
                entry.student = origin[1] if origin[0] == "sender" else entry.file
                entry.person = roster.find(origin[1]) if origin[0] == "sender" else None
