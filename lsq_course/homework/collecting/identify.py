"""Decide whose work each file is. Every file ends up in some student's entry."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from lsq_course.homework.collecting.collect import Upload
from lsq_course.homework.collecting.names import GRADESCOPE_FOLDER, Origin, origin
from lsq_course.homework.collecting.notebook import UnreadableError
from lsq_course.homework.collecting.roster import Person, Roster
from lsq_course.homework.collecting.work import Work, read_work
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.student import normalise

COPY = re.compile(r"^late/| ?\(\d+\)|[- ]+copy ?\d*", re.IGNORECASE)
# How a sender can be known, and how surely: as a person on the roster, by a platform's number, by
# an ID in the file's name, by the ID typed in it, or only as a file.
SURENESS = {"roster": 2, "sender": 1, "name": 1, "typed": 0, "file": 0}

Whose = tuple[str, str]  # how the sender is known, and as what


@dataclass(eq=False)
class Entry:
    """A file and whose it is, which makes one row of the results. An absentee's has no file."""

    student: str
    person: Person | None = None
    upload: Upload = Upload("", "")
    work: Work | None = None
    late: bool = False
    doubts: list[str] = field(default_factory=list)  # each holds the work; students read them
    notes: list[str] = field(default_factory=list)  # for the instructor alone
    rivals: list["Entry"] = field(default_factory=list)  # their other notebooks that may be later
    unlisted: str = ""  # the doubt, if any, that says only that the roster lacks the typed ID

    @property
    def file(self) -> str:
        return self.upload.name

    @property
    def typed(self) -> str:
        return self.work.student_id if self.work else ""

    @cached_property
    def origin(self) -> Origin:
        return origin(self.file)

    @cached_property
    def names(self) -> frozenset[str]:
        """All that the marking sheet may call this student."""
        names = [self.student, self.file, self.origin.sender]
        if person := self.person:
            names += [*person.ids, person.sender, self.typed * person.answers_to(self.typed)]
        return frozenset(normalise(name) for name in names if name)


def identify(
    uploads: Iterable[Upload], copies: Path, assignment: Assignment, roster: Roster
) -> list[Entry]:
    """An entry for each sender and each absentee. Uploads come oldest first."""
    groups: dict[Whose, list[Entry]] = defaultdict(list)
    for upload in uploads:
        file = _read(upload, copies, assignment)
        groups[_whose(file, roster)].append(file)
    entries = {whose: _latest(*whose, files, roster) for whose, files in groups.items()}
    present = {entry.person for entry in entries.values()}
    _separate_claims(entries, roster)
    kept = [  # a stray file goes when it is taken away
        entry
        for whose, entry in entries.items()
        if entry.person or not entry.doubts or not all(f.upload.withdrawn for f in groups[whose])
    ]
    typed = Counter(entry.typed for entry in kept)
    for entry in kept:  # two who type one ID have the same data, so neither can be excused
        entry.unlisted = entry.unlisted if typed[entry.typed] == 1 else ""
    absent = [Entry(person.label, person) for person in roster.people if person not in present]
    return sorted(kept + absent, key=lambda entry: entry.student)


def _read(upload: Upload, copies: Path, assignment: Assignment) -> Entry:
    """An entry that is nobody's yet."""
    entry = Entry("", upload=upload)
    try:
        if upload.fault:
            raise UnreadableError(upload.fault)
        entry.work = read_work((copies / upload.copy).read_bytes(), assignment)
    except UnreadableError as error:
        entry.doubts.append(f"The file {error}.")
    except OSError:
        entry.doubts.append("Our copy of the file is lost, so it must be graded again.")
    return entry


def _whose(file: Entry, roster: Roster) -> Whose:
    sender, named = file.origin.sender, _named(file, roster)
    aliases = [*GRADESCOPE_FOLDER.findall(file.file), *file.origin.aliases]
    if person := roster.find(sender) or roster.called(aliases) or roster.find(named):
        return "roster", person.sender or person.label
    if sender or named:
        return ("sender", sender) if sender else ("name", named)
    typed = person.label if (person := roster.find(file.typed)) else file.typed
    return ("typed", typed) if typed else ("file", file.file)


def _named(file: Entry, roster: Roster) -> str:
    """The ID in the file's path, if there is one. The file's own ID is preferred."""
    if _lists_senders(roster, file.origin.sender):
        return ""  # or a stranger could take a place on the roster, by naming a file
    path = str(PurePosixPath(file.file).with_suffix("")).casefold()
    words = re.split(r"[\W_]+", path) + re.split(r"[/_ ]+", path) + path.split("/")
    listed = {person.label for word in words if len(word) > 2 and (person := roster.find(word))}
    if file.typed and file.typed in words and (roster.find(file.typed) or not listed):
        return file.typed
    return listed.pop() if len(listed) == 1 and not file.origin.sender else ""


def _lists_senders(roster: Roster, sender: str) -> bool:
    """Whether the roster must know this sender. Brightspace's names, and anonymous ones, cannot."""
    platform, _, user = sender.partition("-")
    sure = platform in ("canvas", "moodle", "blackboard") and not user.startswith("anon_")
    return sure and platform == roster.platform


def _latest(how: str, name: str, files: list[Entry], roster: Roster) -> Entry:
    """The sender's latest notebook, with any others that could be the latest."""
    notebooks = [
        file
        for file in files
        if file.work
        or (file.file.lower().endswith(".ipynb") and "other notebook" not in file.doubts[0])
    ]
    latest = [f for f in notebooks if not any(other.origin.after(f.origin) for other in notebooks)]
    latest = [file for file in latest if not file.upload.withdrawn] or latest or files[-1:]
    for file in latest:
        _attribute(how, name, file, roster)
    entry, *rivals = reversed(latest)
    entry.rivals = rivals
    entry.late = entry.late and all(rival.late for rival in rivals if rival.work == entry.work)
    if others := sorted({file.file for file in files} - {entry.file}):
        kind = "Repeated submission." if len(notebooks) > 1 else "Extra files."
        entry.notes.append(f"{kind} Also sent: {', '.join(others)}.")
    if how == "typed" and len({COPY.sub("", file.file) for file in latest}) > 1:
        entry.doubts.append("Differently named files give this ID: one may be somebody else's.")
    if how == "sender" and len({file.typed for file in files} - {""}) > 1:
        entry.doubts.append("This sender's files give different IDs.")
    return entry


def _attribute(how: str, name: str, entry: Entry, roster: Roster) -> None:
    """Give an entry its student, and a doubt wherever the typed ID does not bear that out."""
    typed, must_be_listed = entry.typed, _lists_senders(roster, name)
    person = entry.person = roster.find(typed if how == "sender" and not must_be_listed else name)
    entry.student = person.label if person else name
    entry.late = entry.origin.late or bool(person and person.late)
    if not typed:
        entry.doubts = entry.doubts or ["No student ID is typed in the notebook."]
    elif not (person and person.checkable):
        entry.student = typed
        if roster.people and not person:
            entry.unlisted = (
                "" if must_be_listed else f"The ID typed, {typed}, is not on the roster."
            )
            entry.doubts.append(entry.unlisted or "The sender is not on the roster.")
    elif not person.answers_to(typed):
        entry.doubts.append(f"The ID typed, {typed}, is not the sender's.")
        entry.unlisted = "" if roster.find(typed) else entry.doubts[0]
    if person and person.draft and entry.origin.sender:
        entry.doubts.append("Moodle lists it as a draft, which was not submitted.")


def _separate_claims(entries: dict[Whose, Entry], roster: Roster) -> None:
    """Where entries claim one student, keep any one that is best attested, and hold the rest."""
    claims = defaultdict(list)
    for whose, entry in entries.items():
        checked = entry.person and entry.person.checkable
        claims[entry.person if checked else entry.student].append(whose)
    for claimants in (claimants for claimants in claims.values() if len(claimants) > 1):
        second_best = sorted(SURENESS[how] for how, _ in claimants)[-2]
        files = ", ".join(entries[whose].file for whose in claimants)
        for how, name in claimants:
            entry = entries[how, name]
            entry.notes.append(f"These files claim the ID {entry.student}: {files}.")
            if SURENESS[how] <= second_best:
                entry.doubts.append(f"More than one file claims the ID {entry.student}.")
                entry.student = name if how in ("roster", "sender") else entry.file
                entry.person = roster.find(name) if how == "roster" else None
