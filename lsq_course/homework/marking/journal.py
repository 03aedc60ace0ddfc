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
COUNT = re.compile(r" *saved *(\d+) *", re.IGNORECASE)

Cells = dict[str, str]  # one row of the sheet, by heading


class Journal:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "instructor" / "journal.json"
        self.entries: list[tuple[Cells, Cells]] = []  # each row, before and after
        if self._path.exists():
            with stored(self._path, FORMAT, "Delete it, and try again.") as saved:
                self.entries = [(dict(before), dict(after)) for before, after in saved["entries"]]
        self._stored = len(self.entries)

    def unseen(self, headings: list[str]) -> list[tuple[Cells, Cells]]:
        """The entries made since a sheet with these headings was written."""
        counts = [int(match[1]) for heading in headings if (match := COUNT.fullmatch(heading))]
        return self.entries[max(counts, default=0) :]

    def stamped(self, headings: list[str]) -> list[str]:
        """Headings which say that their sheet has every entry."""
        stamp = f"saved {len(self.entries)}"
        stamped = [stamp if COUNT.fullmatch(heading) else heading for heading in headings]
        return [*stamped, stamp] if self.entries and stamp not in stamped else stamped

    def save(self) -> None:
        if len(self.entries) != self._stored:
            saved = {"format": FORMAT, "entries": self.entries}
            write_whole(self._path, json.dumps(saved).encode())
