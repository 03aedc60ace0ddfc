"""Find what was handed in, in folders and in a learning platform's download, and copy it.

Archives are read one entry at a time. Each copy is named by a digest of its content, so an entry's
own name is only ever a label.
"""

import hashlib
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
from lsq_course.homework.collecting.notebook import MAX_FILE

MAX_ARCHIVE, MAX_ENTRIES = 4096 * MB, 20_000


@dataclass(frozen=True)
class Upload:
    """One handed-in file."""

    name: str  # its path within the folder or archive
    place: str  # its whole path, as if an archive were a folder
    copy: str = ""  # the name of our copy, or else
    fault: str = ""  # why there is none
    withdrawn: bool = False  # it was there once, and has gone

    @property
    def source(self) -> str:
        """The name of the folder or archive that `name` starts from."""
        return "".join(Path(self.place).parts[: -len(Path(self.name).parts)][-1:])


def collect(source: Path, copies: Path, skip: Sequence[Path]) -> Iterator[Upload]:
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
            yield Upload(name, str(path), fault="is a link, not a file")
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            prefix = name.removesuffix(path.name) if path == whole else f"{name}/"
            yield from _entries(path, prefix, copies)
        elif path == whole and path.suffix.lower() == ".zip":
            raise HomeworkError(f"{source} is not a whole zip file. Download it again.")
        elif path.is_file():
            yield _copied(name, str(path), partial(io.FileIO, path), copies)


def keep(content: bytes, copies: Path) -> str:
    """Make a copy, and return its name."""
    path = copies / hashlib.sha256(content).hexdigest()[:24]
    if not path.exists() or path.stat().st_size != len(content):
        copies.mkdir(exist_ok=True)
        path.write_bytes(content)
    return path.name


def _entries(path: Path, prefix: str, copies: Path) -> Iterator[Upload]:
    try:
        archive = zipfile.ZipFile(path)
    except zipfile.BadZipFile as error:
        raise HomeworkError(f"{path} is damaged ({error}). Download it again.") from None
    with archive:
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
            name, place = prefix + name, str(Path(f"{path}/{name}"))
            if entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                yield _copied(name, place, partial(archive.open, entry), copies)
            else:
                yield Upload(name, place, fault="is packed so that it cannot be unpacked in bounds")


def _copied(name: str, place: str, opener: Callable[[], IO[bytes]], copies: Path) -> Upload:
    try:
        with opener() as file:
            content = file.read(MAX_FILE + 1)
    except (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        return Upload(name, place, fault=f"could not be read ({type(error).__name__})")
    if len(content) > MAX_FILE:
        return Upload(name, place, fault="is too large to open: its outputs need clearing")
    if b"{" not in content[:100]:  # no use in copying a video
        return Upload(name, place, fault="is not a notebook, or is damaged")
    return Upload(name, place, keep(content, copies))
