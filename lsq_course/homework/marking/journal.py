"""A copy of each mark given on the screen, so that saving an older marks.csv undoes none.

The sheet's last heading, such as `saved 17`, counts the entries of instructor/journal.json that it
has taken in. That tells a copy which never had a mark from one in which the mark was cleared.
"""

import json
import re
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.homework.stored import stored

FORMAT = 1
COUNT = re.compile(r"saved ?(\d+)", re.IGNORECASE)

Cells = dict[str, str]  # one row of the sheet, by heading


class Journal:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "instructor" / "journal.json"
        self.entries = self._load() if self._path.exists() else []  # each row, before and after
        self._stored = len(self.entries)

    def unseen(self, headings: list[str]) -> list[tuple[Cells, Cells]]:
        """The entries made since a sheet with these headings was written."""
        counts = [int(match[1]) for heading in headings if (match := COUNT.fullmatch(heading))]
        return self.entries[max(counts, default=0) :]

    def stamp(self, table: list[list[str]]) -> None:
        """Say in a sheet's headings that it has every entry."""
        if self.entries and not any(map(COUNT.fullmatch, table[0])):
            for row in table:
                row.append("saved 0" if row is table[0] else "")
        table[0] = [f"saved {len(self.entries)}" if COUNT.fullmatch(h) else h for h in table[0]]

    def save(self) -> None:
        if len(self.entries) != self._stored:
            saved = {"format": FORMAT, "entries": self.entries}
            write_whole(self._path, json.dumps(saved).encode())

    def _load(self) -> list[tuple[Cells, Cells]]:
        with stored(self._path, FORMAT, "Delete it, and try again.") as saved:
            return [(dict(before), dict(after)) for before, after in saved["entries"]]
