"""Keep what is handed in, so that each run sees the whole class and none loses anybody.

instructor/collected/ holds each notebook and the roster under a digest of its content, and
index.json, which says where each came from.
"""

import hashlib
import io
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.collect import Upload, collect, refuse
from lsq_course.homework.collecting.identify import Entry, identify
from lsq_course.homework.collecting.names import origin
from lsq_course.homework.collecting.notebook import MAX_FILE, UnreadableError
from lsq_course.homework.collecting.roster import Roster, read_roster
from lsq_course.homework.marking.sheets import read_rows
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.stored import stored

FORMAT = 1


@dataclass(frozen=True)
class Collected:
    entries: list[Entry]
    roster: Roster
    notes: list[str]


@dataclass(frozen=True)
class _Kept:
    name: str
    place: str
    copy: str  # its name in the folder, or else
    fault: str  # why it has none
    withdrawn: bool = False


@dataclass
class _Index:
    files: list[_Kept] = field(default_factory=list)  # oldest first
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
    folder = assignment.folder / "instructor" / "collected"
    index = _Index() if afresh else _load(folder)
    earlier = 0 if afresh or index.files else _graded_before(assignment)
    if roster_file and roster_file.resolve().is_relative_to(
        assignment.folder.resolve() / "results"
    ):
        raise HomeworkError(f"Move {roster_file} elsewhere: that folder is rewritten by each run.")
    roster, index.column = Roster(), column or index.column
    if path := roster_file or (index.roster and folder / index.roster):
        roster = read_roster(path, assignment.name, assignment.points, index.column)
        index.roster = _keep(folder, roster_file.read_bytes()) if roster_file else index.roster

    ours = [assignment.folder / part for part in ("student", "instructor", "results")]
    index.roster_place = str(roster_file.resolve()) if roster_file else index.roster_place
    ours += [Path(index.roster_place)] if index.roster else []
    new = [_kept(upload, folder) for source in sources for upload in collect(source, ours)]
    if sources and not new:
        raise HomeworkError(f"There are no submissions in {', '.join(map(str, sources))}.")
    index.files = _merged(index.files, new, [source.resolve() for source in sources])
    if not index.files:
        _keep_earlier_results(assignment, earlier, 0)
        raise HomeworkError(
            f"Nothing has been handed in yet. Give a folder or a zip file, as in "
            f"`lsq-course grade {assignment.folder} submissions.zip`."
        )

    entries = identify(_uploads(index.files, folder), assignment, roster)
    names = {file.name for file in new}
    others = ["another assignment" in "".join(e.doubts) for e in entries if e.file in names]
    if len(others) > 2 and all(others):
        raise HomeworkError(f"Those notebooks belong to another assignment than {assignment.name}.")
    _keep_earlier_results(assignment, earlier, sum(bool(entry.file) for entry in entries))
    if sources or roster_file or column:
        folder.mkdir(exist_ok=True)
        saved = json.dumps({"format": FORMAT, **asdict(index)}, indent=1)
        write_whole(folder / "index.json", saved.encode())
    notes = list(roster.notes)
    if roster.platform != "moodle" and any("moodle" in origin(e.file).sender for e in entries):
        notes.append(
            "Moodle's download includes drafts. To hold them, give its worksheet as --roster."
        )
    return Collected(entries, roster, notes)


def _graded_before(assignment: Assignment) -> int:
    """How many submissions the last results show."""
    path = assignment.folder / "results" / "grades.csv"
    headings, *rows = read_rows(path, lambda cell: cell == "student_id") if path.exists() else [[]]
    return sum(bool(dict(zip(headings, row, strict=True)).get("file")) for row in rows)


def _keep_earlier_results(assignment: Assignment, earlier: int, given: int) -> None:
    if given < earlier:
        raise HomeworkError(
            f"The results of {assignment.folder} are for {earlier} submissions, of which no copies "
            "were kept. Give `grade` all of their downloads together, once, with the roster. Or "
            "add --afresh to discard those results."
        )


def _load(folder: Path) -> _Index:
    path = folder / "index.json"
    if not path.exists():
        return _Index()
    with stored(path, FORMAT, "Grade every download again, with --afresh.") as saved:
        files = [_Kept(**file) for file in saved["files"]]
        return _Index(files, saved["roster"], saved["roster_place"], saved["column"])


def _kept(upload: Upload, folder: Path) -> _Kept:
    try:
        content = upload.content()
        if len(content) > MAX_FILE:
            raise UnreadableError("is too large to open: its outputs need clearing")
        if b"{" not in content[:100]:  # no use in copying a video
            raise UnreadableError("is not a notebook, or is damaged")
    except UnreadableError as error:
        return _Kept(upload.name, str(upload.place), "", str(error))
    return _Kept(upload.name, str(upload.place), _keep(folder, content), "")


def _keep(folder: Path, content: bytes) -> str:
    path = folder / hashlib.sha256(content).hexdigest()[:24]
    if not path.exists() or path.stat().st_size != len(content):
        folder.mkdir(exist_ok=True)
        path.write_bytes(content)
    return path.name


def _merged(old: list[_Kept], new: list[_Kept], sources: list[Path]) -> list[_Kept]:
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


def _uploads(files: list[_Kept], folder: Path) -> list[Upload]:
    """The same file in two downloads is no repeat."""
    present = {(file.name, file.copy) for file in files if not file.withdrawn}
    return [
        Upload(
            name,
            Path(file.place),
            partial(io.FileIO, folder / copy) if copy else partial(refuse, file.fault),
            withdrawn=(name, copy) not in present,
        )
        for (name, copy), file in {(file.name, file.copy): file for file in files}.items()
    ]
