"""Find what was handed in, in folders and in Canvas or Moodle downloads.

Archives are read in memory, one entry at a time. Nothing is unpacked to disk, so an entry's name
is only ever a label.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

from lsq_course.homework import MB, HomeworkError
from lsq_course.homework.collecting.notebook import MAX_FILE, UnreadableError

MAX_ARCHIVE, MAX_ENTRIES = 4096 * MB, 20_000

CANVAS = re.compile(
    r"(?:.*?_)??(?P<late>LATE_)?(?!20\d\d_\d\d?_\d\d?\D)"  # 2027_01_04 is a date
    r"(?P<user>anon_[A-Za-z0-9]+|[1-9]\d*)_(?:(?P<attachment>[1-9]\d*)_.+|(?:text|link)\.html)"
)
MOODLE = re.compile(r"_(?P<user>\d+)_(?:assignsubmission_[a-z]+|[a-z]+_assignsubmission)")
CLUTTER = {"__MACOSX", "__pycache__", ".ipynb_checkpoints", ".git", ".DS_Store", "Thumbs.db"}


@dataclass(frozen=True)
class Upload:
    """One handed-in file."""

    name: str  # its path within the folder or archive
    open: Callable[[], IO[bytes]]
    order: tuple[float, float]  # greater is later
    sender: str  # "canvas-123" or "moodle-45", when the platform's file name says
    late: bool

    def content(self) -> bytes:
        try:
            with self.open() as file:
                return file.read(MAX_FILE + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise UnreadableError(f"could not be read ({error})") from None


def collect(source: Path, skip: Sequence[Path] = ()) -> Iterator[Upload]:
    """Every file in a folder, an archive or a folder of archives, except those under `skip`."""
    if not source.exists():
        raise HomeworkError(f"There is no {source}. Give a folder of notebooks, or a zip file.")
    ours = [path.resolve() for path in skip]
    root = source if source.is_dir() and source.name.casefold() != "late" else source.parent
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        name = path.relative_to(root).as_posix()
        place = path.parent.resolve() / path.name  # a link's own place, not its target's
        if _clutter(name) or any(place.is_relative_to(each) for each in ours):
            continue
        if path != source and path.is_symlink():
            yield _upload(name, partial(_refuse, "is a link, not a file"), 0)
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            yield from _entries(path, "" if path == source else f"{name}/")
        elif path == source and path.suffix.lower() == ".zip":
            raise HomeworkError(f"{source} is not a whole zip file. Download it again.")
        elif path.is_file():
            yield _upload(name, partial(io.FileIO, path), path.stat().st_mtime)


def _entries(path: Path, prefix: str) -> Iterator[Upload]:
    try:
        archive = zipfile.ZipFile(path)  # closes itself with the last upload that refers to it
    except zipfile.BadZipFile as error:
        raise HomeworkError(f"{path} is damaged ({error}). Download it again.") from None
    entries = archive.infolist()
    unpacked = sum(min(entry.file_size, MAX_FILE) for entry in entries)
    if len(entries) > MAX_ENTRIES or unpacked > MAX_ARCHIVE:
        raise HomeworkError(
            f"{path} holds over {MAX_ENTRIES:,} files or {MAX_ARCHIVE // MB:,} MB. If it is "
            "genuine, unpack it yourself and grade the folder."
        )
    for entry in entries:
        name = prefix + entry.filename.replace("\\", "/")
        if entry.is_dir() or _clutter(name):
            continue
        opener: Callable[[], IO[bytes]] = partial(archive.open, entry)
        if entry.file_size > MAX_FILE:
            opener = partial(_refuse, f"is over {MAX_FILE // MB} MB")
        elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            opener = partial(_refuse, "is compressed in a way that cannot be unpacked in bounds")
        yield _upload(name, opener, _timestamp(entry))


def _timestamp(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except ValueError:
        return 0


def _refuse(why: str) -> IO[bytes]:
    raise UnreadableError(why)


def _clutter(name: str) -> bool:
    return not CLUTTER.isdisjoint(name.split("/"))


def _upload(name: str, opener: Callable[[], IO[bytes]], time: float) -> Upload:
    """Read the sender from the outermost name a platform wrote: students choose the rest."""
    *folders, file = name.split("/")
    late = "late" in map(str.casefold, folders)
    moodle, canvas = MOODLE.search(name), CANVAS.fullmatch(file)
    offset = len(name) - len(file)
    if canvas and not (moodle and moodle.start() <= offset + canvas.end("user")):
        order = int(canvas["attachment"] or 0), time
        return Upload(name, opener, order, f"canvas-{canvas['user']}", late or bool(canvas["late"]))
    return Upload(name, opener, (0, time), f"moodle-{moodle['user']}" if moodle else "", late)
