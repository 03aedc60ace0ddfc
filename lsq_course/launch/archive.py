"""All of a learner's work as one zip file, and back again without losing anything."""

import io
import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from lsq_course import record
from lsq_course._files import write_whole
from lsq_course.launch.copies import fingerprint, is_untouched, versions_given
from lsq_course.maths import DataError

STEM = "my-least-squares-work"
CONTENTS = ".contents.json"  # the format, and when each file was last saved
FORMAT = 1
MOST_FILES, MOST_BYTES = 2000, 200 * 2**20
LIMITS = f"{MOST_FILES} files or {MOST_BYTES >> 20} MB"
# Hidden names, ways out of the folder, and Windows' drives and devices
UNSAFE = re.compile(r"(^|/)(\.|/|$|(con|prn|aux|nul|com\d|lpt\d)(\.|/|$))|[\\\x00-\x1f]|^.:", re.I)
UNPORTABLE = re.compile(r'[<>:"|?*]|[. ]+(?=/|$)')
IMPORTABLE = {".py", ".pyc", ".pyw", ".pyd", ".so"}  # the next `import` could run one of these


def pack(folder: Path) -> bytes:
    """The record, and every visible file that is not as it was handed out."""
    paths, size = [], 0
    for path in _visible_files(folder):
        paths.append(path)
        size += path.stat().st_size
        if len(paths) > MOST_FILES or size > MOST_BYTES:
            raise DataError(f"This folder holds over {LIMITS}. Move some files out, or copy it.")
    given, saved, packed = versions_given(folder), {}, io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for path in paths:
            if not is_untouched(content := path.read_bytes(), given):
                name = path.relative_to(folder).as_posix()
                if UNSAFE.search(name):
                    raise DataError(f"Not every system allows the name {name}. Rename that file.")
                archive.writestr(name, content)
                saved[name] = path.stat().st_mtime
        archive.writestr(CONTENTS, json.dumps({"format": FORMAT, "saved": saved}))
    return packed.getvalue()


def take_back(packed: bytes, folder: Path) -> list[str]:
    """Bring an archive's work into the folder, and say what happened. A bad one changes nothing."""
    files = _unpacked(packed)
    progress = record.parse(files.pop(record.NAME)[0]) if record.NAME in files else {}
    places = {name: _place(name, folder) for name in files}
    taken = {Path(str(path).casefold()) for path in places.values()}  # as Windows and macOS see it
    if len(taken) < len(places) or any(taken.intersection(path.parents) for path in taken):
        raise DataError("Two of the files in there would have the same name.")
    given = versions_given(folder)
    news = [_put(places[name], content, saved, given) for name, (content, saved) in files.items()]
    if progress:
        record.Record(folder).merge(progress)
        news.append("Added its progress to yours.")
    return list(filter(None, news))


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.is_symlink() or path.name.startswith((".", "__pycache__", STEM)):
            continue
        if path.is_dir():
            yield from _visible_files(path)
        elif path.is_file():
            yield path


def _unpacked(packed: bytes) -> dict[str, tuple[bytes, float]]:
    """Each file's content, and when it was saved. All are read before any is written."""
    try:
        with ZipFile(io.BytesIO(packed)) as archive:
            sizes = {member.filename: member.file_size for member in archive.infolist()}
            if len(sizes) > MOST_FILES + 1 or sum(sizes.values()) > MOST_BYTES + 2**20:
                raise DataError(f"That file unpacks to over {LIMITS}.")
            if {m.compress_type for m in archive.infolist()} - {ZIP_DEFLATED, ZIP_STORED}:
                raise ValueError("other methods unpack without a limit")

            def read(name: str) -> bytes:
                with archive.open(name) as file:
                    return file.read(sizes[name] + 1)

            contents = json.loads(read(CONTENTS))
            if contents["format"] > FORMAT:
                raise DataError("That file comes from a newer version of the course.")
            # A time in the future would beat all later work.
            saved = {name: min(time.time(), max(0, at)) for name, at in contents["saved"].items()}
            return {name: (read(name), at) for name, at in saved.items()}
    except DataError:
        raise
    except Exception as error:  # zipfile has no one error for a damaged file
        raise DataError(f"That file is damaged, or is not a {STEM} download.") from error


def _place(name: str, folder: Path) -> Path:
    path = folder / UNPORTABLE.sub("_", name)
    if UNSAFE.search(name) or not path.resolve().is_relative_to(folder.resolve()):
        raise DataError(f"That file holds {name!r}, which does not belong in your folder.")
    if path.is_dir() or any(parent.is_file() for parent in path.parents):
        raise DataError(f"A file or folder of yours is in the way of {name!r}. Rename yours.")
    return path.with_name(f"{path.name}.txt") if path.suffix.lower() in IMPORTABLE else path


def _put(path: Path, content: bytes, saved: float, given: list[str]) -> str:
    """Of two different versions, the newer gets the name and the older is kept beside it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    versions = [p for p in path.parent.iterdir() if p.name.startswith(f"{path.stem}_older")]
    news = f"Brought back {path.name}."
    if path.exists():
        ours = path.read_bytes()
        if fingerprint(ours) == fingerprint(content):
            return ""
        if not is_untouched(ours, given):
            older = record.free_name(path, "older")
            if path.stat().st_mtime < saved:
                path.rename(older)
                news += f" The copy that was here is now {older.name}."
            elif fingerprint(content) in [fingerprint(p.read_bytes()) for p in versions]:
                return ""
            else:
                news = f"Kept your {path.name}, which is newer. The other is {older.name}."
                path = older
    write_whole(path, content)
    with suppress(OSError):  # a browser's storage keeps its own times
        os.utime(path, (saved, saved))
    return news
