"""The learner's record: one JSON file beside their lessons, which never leaves the folder.

It has sections, each of which maps a key to an entry. An entry is a plain dictionary, and its "at"
is when it last changed. docs/learning.md describes the sections.
"""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import cache
from itertools import count
from os import environ
from pathlib import Path
from typing import Any

from lsq_course._files import write_whole
from lsq_course.maths import DataError

NAME = "my-progress.json"
FORMAT = 1
PATIENCE = 2.0  # seconds; a lock that is held for longer was left by a kernel that died
FIELDS = {"at": str, "passed": bool, "mistakes": list, "core": list, "box": int, "due": str}

Entry = dict[str, Any]
Sections = dict[str, dict[str, Entry]]


class NewerFormat(DataError):
    """A record that a later release wrote, and that this one must leave alone."""


class Record:
    """The record in `folder`. With no folder it is kept in memory alone."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._saved: Sections = {}
        self._unsaved: Sections = {}
        self._said: set[str] = set()

    def section(self, name: str) -> dict[str, Entry]:
        """Every entry of a section as it now stands, whichever kernel wrote it."""
        with suppress(OSError, NewerFormat):  # `keep` says so
            self._load()
        return {**self._saved.get(name, {}), **self._unsaved.get(name, {})}

    def get(self, section: str, key: str) -> Entry:
        """One entry, which is empty if nothing has been kept."""
        return self.section(section).get(key, {})

    def latest(self, section: str) -> str:
        """The key of the entry that changed last, if there is one."""
        entries = self.section(section)
        return max(entries, key=lambda key: entries[key]["at"], default="")

    def keep(self, section: str, key: str, /, **fields: Any) -> None:
        """Replace an entry, with plain JSON values. Trouble with the file never stops a lesson."""
        self.take_in({section: {key: json.loads(json.dumps({**fields, "at": now()}))}})

    def take_in(self, sections: Sections) -> None:
        """Put these entries in place of ours. Any that cannot be written go with the next ones."""
        self._unsaved = _overlaid(self._unsaved, sections)
        for pause in (0.05, 0.2, 0):  # Windows cannot replace a file while another program reads it
            try:
                return self._save()
            except (OSError, NewerFormat) as error:
                problem = getattr(error, "strerror", error)
                time.sleep(0 if self._said else pause)
        self._say(f"Your progress is not being saved in {NAME}: {problem}")

    def merge(self, other: Sections) -> None:
        """Take in another record: the later of two entries, and every pass in either."""
        later: Sections = {}
        for name, theirs in other.items():
            ours = self.section(name).items()
            later[name] = {k: e for k, e in ours if k in theirs and e["at"] >= theirs[k]["at"]}
        self.take_in(_overlaid(other, later))

    def _save(self) -> None:
        if self.folder:
            with locked(self.folder / f".{NAME}.lock"):
                self._load()
                whole = _overlaid(self._saved, self._unsaved)
                text = json.dumps({"format": FORMAT, **whole}, indent=1)
                write_whole(self.folder / NAME, text.encode())
                self._saved, self._unsaved = whole, {}

    def _load(self) -> None:
        if not self.folder:
            return
        path = self.folder / NAME
        try:
            self._saved = parse(path.read_bytes())
        except FileNotFoundError:
            self._saved = {}
        except NewerFormat:
            raise
        except DataError:
            aside = path.rename(free_name(path, "damaged"))
            self._unsaved = _overlaid(self._saved, self._unsaved)  # what this kernel remembers
            self._say(f"{NAME} was damaged, and is now {aside.name}. Run All rebuilds a tally.")

    def _say(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            print(message, file=sys.stderr)


@cache
def current() -> Record:
    """The record of the folder in which this kernel began.

    It is in memory alone outside a Jupyter kernel (a script, the tests, the grader), and when a
    program runs the repository's own notebooks. Jupyter names a session only when a person has one.
    """
    if not kernel_shell():
        return Record(None)
    folder = Path.cwd()
    originals = folder.name == "notebooks" and (folder.parent / "lsq_course").is_dir()
    return Record(None if originals and "JPY_SESSION_NAME" not in environ else folder)


def kernel_shell() -> Any:
    """IPython's shell, if this code runs in a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


def now() -> str:
    """The time in UTC, written so that later times sort later."""
    return datetime.now(UTC).isoformat(timespec="microseconds")


def parse(content: bytes) -> Sections:
    """The sections of a stored record. Sections and fields that are unknown here are kept."""
    try:
        sections: Sections = json.loads(content)
        version: Any = sections.pop("format")
        newer = version > FORMAT
        sound = newer or all(
            "at" in entry and all(isinstance(v, FIELDS.get(k, object)) for k, v in entry.items())
            for section in sections.values()
            for entry in section.values()
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        sound = False
    if not sound:
        raise DataError(f"{NAME} is damaged.")
    if newer:
        raise NewerFormat(f"{NAME} comes from a newer version of the course. Update this one.")
    return sections


def free_name(path: Path, word: str) -> Path:
    """The first of NAME_word, NAME_word2, ... that is not taken."""
    places = (path.with_stem(f"{path.stem}_{word}{n if n > 1 else ''}") for n in count(1))
    return next(place for place in places if not place.exists())


def _overlaid(old: Sections, new: Sections) -> Sections:
    """The new entries over the old. What has been passed stays passed."""
    whole = {name: dict(section) for name, section in old.items()}
    for name, section in new.items():
        entries = whole.setdefault(name, {})
        for key, entry in section.items():
            entries[key] = entry | {"passed": True} if entries.get(key, {}).get("passed") else entry
    return whole


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    """Take turns with other kernels, by making a folder. The web edition has its own way."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            lock.mkdir()
            break
        time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()
