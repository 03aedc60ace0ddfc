"""Decide whose work each file is. Every file ends up in some student's entry."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from lsq_course.homework.collecting.collect import Upload
from lsq_course.homework.collecting.names import Origin, origin
from lsq_course.homework.collecting.notebook import UnreadableError
from lsq_course.homework.collecting.roster import Person, Roster
from lsq_course.homework.collecting.work import Work, read_work
from lsq_course.homework.setting.assignment import Assignment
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
    doubts: list[str] = field(default_factory=list)  # each holds the work; students read them
    notes: list[str] = field(default_factory=list)  # for the instructor alone
    source: str = ""  # the name of the folder or zip file that the file came in
    rivals: list["Entry"] = field(default_factory=list)  # their other notebooks that may be later
    unlisted: str = ""  # the doubt, if any, that says only that the roster lacks the typed ID

    @property
    def names(self) -> set[str]:
        """All that the marking sheet may call this student."""
        aliases = [*self.person.ids, self.person.sender] if self.person else []
        if self.person and self.work and self.person.answers_to(self.work.student_id):
            aliases.append(self.work.student_id)
        names = self.student, self.file, origin(self.file).sender, *aliases
        return {normalise(name) for name in names if name}


@dataclass(frozen=True, eq=False)
class _File:
    upload: Upload
    origin: Origin
    work: Work | None
    fault: str = ""

    @property
    def typed(self) -> str:
        return self.work.student_id if self.work else ""

    def supersedes(self, other: "_File") -> bool:
        """Only a platform can say so: downloading and copying both reset a file's own time."""
        same_sender = self.origin.sender == other.origin.sender
        return same_sender and self.origin.order > other.origin.order > 0


def identify(uploads: Iterable[Upload], assignment: Assignment, roster: Roster) -> list[Entry]:
    """An entry for each sender, then one for each absentee. Uploads come oldest first."""
    groups: dict[tuple[str, str], list[_File]] = defaultdict(list)
    for upload in uploads:
        try:
            file = _File(upload, origin(upload.name), read_work(upload.content(), assignment))
        except UnreadableError as error:
            file = _File(upload, origin(upload.name), None, str(error))
        groups[_whose(file, roster)].append(file)
    entries = {whose: _entry(*whose, files, roster) for whose, files in groups.items()}
    present = {entry.person for entry in entries.values()}
    _separate_claims(entries, roster)
    for whose, files in groups.items():  # a stray file goes when it is taken away
        gone = all(file.upload.withdrawn for file in files)
        if entries[whose].doubts and not entries[whose].person and gone:
            del entries[whose]
    _hold_shared_ids(list(entries.values()))
    absent = [Entry(person.label, person) for person in roster.people if person not in present]
    return sorted([*entries.values(), *absent], key=lambda entry: entry.student)


def _whose(file: _File, roster: Roster) -> tuple[str, str]:
    """How the sender is known, and as what. From surest to least sure, they are known as:

    a person on the "roster", a platform's "sender", an ID in the file's "name", the ID "typed" in
    it, or not at all, which leaves the "file".
    """
    sender, named = file.origin.sender, _named(file, roster)
    if person := roster.find(sender) or roster.called(file.origin.aliases) or roster.find(named):
        return "roster", person.sender or person.label
    if sender or named:
        return ("sender", sender) if sender else ("name", named)
    typed = person.label if (person := roster.find(file.typed)) else file.typed
    return ("typed", typed) if typed else ("file", file.upload.name)


def _named(file: _File, roster: Roster) -> str:
    """The ID in the file's path, if there is one. The file's own ID is preferred."""
    path = str(PurePosixPath(file.upload.name).with_suffix("")).casefold()
    words = re.split(r"[\W_]+", path) + re.split(r"[/_ ]+", path) + path.split("/")
    if _lists_senders(roster, file.origin.sender):
        return ""  # or a stranger could take a place on the roster, by naming a file
    listed = {person.label for word in words if len(word) > 2 and (person := roster.find(word))}
    if file.typed and file.typed in words and (roster.find(file.typed) or not listed):
        return file.typed
    return listed.pop() if len(listed) == 1 and not file.origin.sender else ""


def _lists_senders(roster: Roster, sender: str) -> bool:
    """Whether the roster must know this sender. Brightspace's names, and anonymous ones, cannot."""
    platform, _, user = sender.partition("-")
    sure = platform in ("canvas", "moodle", "blackboard") and not user.startswith("anon_")
    return sure and platform == roster.platform


def _entry(how: str, name: str, files: list[_File], roster: Roster) -> Entry:
    """The sender's latest notebook, with any others that could be the latest."""
    notebooks = [
        file
        for file in files
        if file.work
        or (file.upload.name.lower().endswith(".ipynb") and "other notebook" not in file.fault)
    ]
    latest = [f for f in notebooks if not any(other.supersedes(f) for other in notebooks)]
    latest = [file for file in latest if not file.upload.withdrawn] or latest or files[-1:]
    entry, *rivals = (_one(how, name, file, roster) for file in reversed(latest))
    entry.rivals = rivals
    entry.late = entry.late and all(rival.late for rival in rivals if rival.work == entry.work)
    if others := sorted({file.upload.name for file in files} - {entry.file}):
        kind = "Repeated submission." if len(notebooks) > 1 else "Extra files."
        entry.notes.append(f"{kind} Also sent: {', '.join(others)}.")
    if how == "typed" and len({COPY.sub("", file.upload.name) for file in latest}) > 1:
        entry.doubts.append("Differently named files give this ID: one may be somebody else's.")
    if how == "sender" and len({file.typed for file in files} - {""}) > 1:
        entry.doubts.append("This sender's files give different IDs.")
    return entry


def _one(how: str, name: str, file: _File, roster: Roster) -> Entry:
    """The entry that a single file would make."""
    typed, person = file.typed, roster.find(name)
    if how == "sender" and not _lists_senders(roster, name):
        person = roster.find(typed)
    entry = Entry(person.label if person else name, person, file.upload.name, file.work)
    entry.source = file.upload.source
    entry.late = file.origin.late or bool(person and person.late)
    if file.fault:
        entry.doubts.append(f"The file {file.fault}.")
    elif not typed:
        entry.doubts.append("No student ID is typed in the notebook.")
    elif person and person.checkable and not person.answers_to(typed):
        entry.doubts.append(f"The ID typed, {typed}, is not the sender's.")
        entry.unlisted = "" if roster.find(typed) else entry.doubts[0]
    else:
        entry.student = person.label if person and person.checkable else typed
        if roster.people and not person and _lists_senders(roster, name):
            entry.doubts.append("The sender is not on the roster.")
        elif roster.people and not person:
            entry.unlisted = f"The ID typed, {typed}, is not on the roster."
            entry.doubts.append(entry.unlisted)
    if person and person.draft and file.origin.sender:
        entry.doubts.append("Moodle lists it as a draft, which was not submitted.")
    return entry


def _separate_claims(entries: dict[tuple[str, str], Entry], roster: Roster) -> None:
    """Where entries claim one student, keep any one that is best attested, and hold the rest."""
    strength = {"roster": 2, "sender": 1, "name": 1, "typed": 0, "file": 0}
    claims = defaultdict(list)
    for whose, entry in entries.items():
        checked = entry.person and entry.person.checkable
        claims[entry.person if checked else entry.student].append(whose)
    for claimants in (claimants for claimants in claims.values() if len(claimants) > 1):
        strengths = Counter(strength[how] for how, _ in claimants)
        files = ", ".join(entries[whose].file for whose in claimants)
        for how, name in claimants:
            entry = entries[how, name]
            entry.notes.append(f"These files claim the ID {entry.student}: {files}.")
            if strength[how] < max(strengths) or strengths[max(strengths)] > 1:
                entry.doubts.append(f"More than one file claims the ID {entry.student}.")
                entry.student = name if how in ("roster", "sender") else entry.file
                entry.person = roster.find(name) if how == "roster" else None


def _hold_shared_ids(entries: list[Entry]) -> None:
    """Two who type one unlisted ID have the same data, so accepting the whole class's must not
    let them through."""
    typed = Counter(entry.work.student_id for entry in entries if entry.work)
    for entry in entries:
        if entry.work and typed[entry.work.student_id] > 1:
            entry.unlisted = ""
