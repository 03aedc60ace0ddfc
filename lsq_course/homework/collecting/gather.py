"""Keep what is handed in, so that each run sees the whole class and none loses anybody.

instructor/collected/ holds each notebook and the roster under a digest of its content, and
index.json, which says where each came from.
"""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.collect import Upload, collect, keep
from lsq_course.homework.collecting.identify import Entry, identify
from lsq_course.homework.collecting.roster import Roster, read_roster
from lsq_course.homework.marking.sheets import files_graded
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.stored import stored

FORMAT = 1
DRAFTS = "Moodle's download includes drafts. To hold them, give its worksheet as --roster."


@dataclass(frozen=True)
class Collected:
    entries: list[Entry]
    roster: Roster
    notes: list[str]


@dataclass
class _Index:
    files: list[Upload] = field(default_factory=list)  # oldest first
    roster: str = ""
    roster_place: str = ""
    column: str = ""


def gather(
    assignment: Assignment,
    sources: Sequence[Path] = (),
    roster_file: Path | None = None,
    column: str = "",
    afresh: bool = False,
) -> Collected:
    """Add these sources to those of earlier runs, and say whose each file is."""
    folder, copies = assignment.folder, assignment.folder / "instructor" / "collected"
    index = _Index() if afresh else _load(copies / "index.json")
    uncopied = 0 if afresh or index.files else sum(map(bool, files_graded(folder).values()))
    roster, index.column = Roster(), column or index.column
    if path := roster_file or (index.roster and copies / index.roster):
        if path.resolve().is_relative_to(folder.resolve() / "results"):
            raise HomeworkError(f"Move {path} elsewhere: that folder is rewritten by each run.")
        roster = read_roster(path, assignment.name, assignment.points, index.column)
    if roster_file:
        index.roster = keep(roster_file.read_bytes(), copies)
        index.roster_place = str(roster_file.resolve())

    ours = [folder / part for part in ("student", "instructor", "results")]
    ours += [Path(index.roster_place)] if index.roster else []
    new = [upload for source in sources for upload in collect(source, copies, ours)]
    if sources and not new:
        raise HomeworkError(f"There are no submissions in {', '.join(map(str, sources))}.")
    index.files = _merged(index.files, new, [source.resolve() for source in sources])
    entries = identify(_distinct(index.files), copies, assignment, roster)

    names = {file.name for file in new}
    others = ["another assignment" in "".join(e.doubts) for e in entries if e.file in names]
    if len(others) > 2 and all(others):
        raise HomeworkError(f"Those notebooks belong to another assignment than {assignment.name}.")
    if sum(bool(entry.file) for entry in entries) < uncopied:
        raise HomeworkError(
            f"The results of {folder} are for {uncopied} submissions, of which no copies were "
            "kept. Give `grade` all of their downloads together, once, with the roster. Or add "
            "--afresh to discard those results."
        )
    if not index.files:
        raise HomeworkError(
            "Nothing has been handed in yet. Give a folder or a zip file, as in "
            f"`lsq-course grade {folder} submissions.zip`."
        )
    if sources or roster_file or column:
        copies.mkdir(exist_ok=True)
        saved = json.dumps({"format": FORMAT, **asdict(index)}, indent=1)
        write_whole(copies / "index.json", saved.encode())
    drafts = roster.platform != "moodle" and any("moodle" in e.origin.sender for e in entries)
    return Collected(entries, roster, roster.notes + [DRAFTS] * drafts)


def _load(path: Path) -> _Index:
    if not path.exists():
        return _Index()
    with stored(path, FORMAT, "Grade every download again, with --afresh.") as saved:
        files = [Upload(**file) for file in saved["files"]]
        return _Index(files, saved["roster"], saved["roster_place"], saved["column"])


def _merged(old: list[Upload], new: list[Upload], sources: list[Path]) -> list[Upload]:
    """A file replaces the one that was in its place. One that has gone from a source is kept."""
    places, given = {file.place for file in new}, set(new)
    kept = [
        replace(file, withdrawn=True)
        if file not in given and any(Path(file.place).is_relative_to(each) for each in sources)
        else file
        for file in old
        if file in given or file.place not in places
    ]
    return list(dict.fromkeys(kept + new))


def _distinct(files: list[Upload]) -> list[Upload]:
    """The same file in two downloads is no repeat, and is withdrawn only if it has left both."""
    present = {(file.name, file.copy): file for file in files if not file.withdrawn}
    return list(({(file.name, file.copy): file for file in files} | present).values())
