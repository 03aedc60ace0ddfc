"""Which work, and which scale, each of the instructor's own rows of marks was given for.

A row that is new was typed while looking at the last results, so it is tied to the work that those
showed. instructor/ties.json holds the ties, and what the last results showed.
"""

import json
from copy import deepcopy
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from lsq_course._files import write_whole
from lsq_course.homework.marking.sheets import files_graded
from lsq_course.homework.setting.handout import digest
from lsq_course.homework.stored import stored
from lsq_course.homework.student import normalise

FORMAT = 1
NOTHING = "v" + digest("")  # the version of an absentee's work
KEY = "key"  # in a version, before the number of times that the key had been corrected


class Subject(NamedTuple):
    """What a mark can be given to: an answer, a total or, with no work, a whole group."""

    label: str
    names: frozenset[str]  # all that the sheet may call them
    question: str
    work: str = ""  # its digest
    corrections: int = 0  # of the key that it is judged by
    file: str = ""

    @property
    def version(self) -> str:
        return f"{self.work}{KEY}{self.corrections}" if self.corrections else self.work


class Ties:
    def __init__(self, folder: Path, out_of: dict[str, float]) -> None:
        self._folder, self._path = folder, folder / "instructor" / "ties.json"
        self._now: dict[str, Any] = {"versions": {}, "scales": {}, "shown": {}, "out_of": out_of}
        self._before = deepcopy(self._now)
        if self._path.exists():
            remedy = "Delete it, and check your own rows of marks.csv."
            with stored(self._path, FORMAT, remedy) as saved:
                self._before = {key: saved[key] for key in self._now}

    def saw(self, subject: Subject) -> None:
        for name in subject.names if subject.work else ():
            self._now["shown"].setdefault(name, {})[subject.question] = subject.version

    def version(self, row: str, subject: Subject, needs_work: bool) -> str:
        """The version that a row was given for. A change of points waits for work to change."""
        if not subject.work:
            return ""
        version: str = self._before["versions"].get(row) or self._last_shown(subject)
        if needs_work and version == NOTHING:
            version = subject.version
        self._now["versions"][row] = version
        return version

    def out_of(self, row: str, question: str) -> float:
        """The points that the question had when a row was added."""
        last = self._before["out_of"].get(question, self._now["out_of"][question])
        self._now["scales"][row] = self._before["scales"].get(row, last)
        return float(self._now["scales"][row])

    def save(self) -> None:
        """Keep the ties of rows that are still in the sheet, whether or not they were used."""
        kept = {r: v for r, v in self._before["versions"].items() if r in self._now["scales"]}
        self._now["versions"] = kept | self._now["versions"]
        if self._now != self._before:
            write_whole(self._path, json.dumps({"format": FORMAT} | self._now).encode())

    def _last_shown(self, subject: Subject) -> str:
        if shown := self._before["shown"]:
            versions = [shown.get(name, {}).get(subject.question) for name in sorted(subject.names)]
            return next(filter(None, versions), NOTHING)
        if not (graded := files_graded(self._folder)):
            return subject.version
        files = [PurePosixPath(f).name for s, f in graded.items() if normalise(s) in subject.names]
        if PurePosixPath(subject.file).name in files:
            return subject.work
        return "earlier" if any(files) else NOTHING
