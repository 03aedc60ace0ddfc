"""Find what was handed in, in folders and in a learning platform's download.

Archives are read in memory, one entry at a time. Nothing is unpacked to disk, so an entry's name
is only ever a label.
"""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from lsq_course.homework import MB, HomeworkError
from lsq_course.homework.collecting.names import is_side_file
from lsq_course.homework.collecting.notebook import MAX_FILE, UnreadableError

MAX_ARCHIVE, MAX_ENTRIES = 4096 * MB, 20_000


@dataclass(frozen=True)
class Upload:
    """One handed-in file."""

    name: str  # its path within the folder or archive
    place: Path  # its whole path, as if an archive were a folder
    open: Callable[[], IO[bytes]]
    withdrawn: bool = False  # it was there once, and has gone

    @property
    def source(self) -> str:
        """The name of the folder or archive that `name` starts from."""
        return "".join(self.place.parts[: -len(Path(self.name).parts)][-1:])

    def content(self) -> bytes:
        try:
            with self.open() as file:
                return file.read(MAX_FILE + 1)
        except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
            raise UnreadableError(f"could not be read ({type(error).__name__})") from None


def collect(source: Path, skip: Sequence[Path] = ()) -> Iterator[Upload]:
    """Every file in a folder, an archive or a folder of archives, except those under `skip`."""
    if not source.exists():
        raise HomeworkError(f"There is no {source}. Give a folder of notebooks, or a zip file.")
    ours, whole = [path.resolve() for path in skip], source.resolve()
    root = whole if whole.is_dir() else whole.parent
    root = root.parent if root.name.casefold() == "late" else root
    for path in sorted(whole.rglob("*")) if whole.is_dir() else [whole]:
        name = path.relative_to(root).as_posix()
        if is_side_file(name) or any(path.is_relative_to(each) for each in ours):
            continue
        if path.is_symlink():
            yield Upload(name, path, partial(refuse, "is a link, not a file"))
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            yield from _entries(path, name.removesuffix(path.name) if path == whole else f"{name}/")
        elif path == whole and path.suffix.lower() == ".zip":
            raise HomeworkError(f"{source} is not a whole zip file. Download it again.")
        elif path.is_file():
            yield Upload(name, path, partial(io.FileIO, path))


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
        name = entry.filename.replace("\\", "/")
        if entry.is_dir() or is_side_file(name):
            continue
        opener: Callable[[], IO[bytes]] = partial(archive.open, entry)
        if entry.file_size > MAX_FILE:
            opener = partial(refuse, f"is over {MAX_FILE // MB} MB")
        elif entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            opener = partial(refuse, "is compressed in a way that cannot be unpacked in bounds")
        yield Upload(prefix + name, Path(f"{path}/{name}"), opener)


def refuse(why: str) -> IO[bytes]:
    raise UnreadableError(why)
