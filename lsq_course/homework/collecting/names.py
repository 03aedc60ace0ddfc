"""What a learning platform's name for a file says: who sent it, and when."""

import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

# Each is matched from the start of one part of a path, and ends where the student's own name
# for the file begins.
PATTERNS = {
    "moodle": r".*?_(?P<user>\d+)_(?:assignsubmission_[a-z]+|[a-z]+_assignsubmission)",
    "blackboard": r"(?P<user>.+?_.+?)_[^\W\d_]+_(?P<time>20\d\d(?:-\d\d){5})(?=_|\.txt$)",
    "brightspace": r"(?P<user>\d+)-\d+ - (?P<who>.+?) ?- "
    r"(?P<time>(?:(?! - ).){0,20}\b20\d\d\b(?:(?! - ).)*)",
    "canvas": r"(?:(?=(?:LATE_)?anon_)|.*?_)(?P<late>LATE_)?(?!20\d\d_\d\d?_\d\d?\D)"  # a date
    r"(?P<user>anon_[A-Za-z0-9]+|[1-9]\d*)_(?:(?P<attachment>[1-9]\d*)_|(?:text|link)\.html$)",
}
GRADESCOPE_FOLDER = re.compile(r"submission_\d+(?=/)")  # so plain that only its roster can tell
SIDE_FILES = re.compile(
    r"(^|/)(__MACOSX|__pycache__|\.ipynb_checkpoints|\.git|\.virtual_documents)/"
    r"|(^|/)(\._[^/]*|~\$[^/]*|\.DS_Store|Thumbs\.db|desktop\.ini|\.lsq-course\.json)$"
    r"|Zone\.Identifier$|(^|/)submission_metadata\.yml$"
    r"|_20\d\d(-\d\d){5}\.txt$",  # Blackboard's receipt
    re.IGNORECASE,
)


class Origin(NamedTuple):
    sender: str = ""  # such as "canvas-123"
    aliases: tuple[str, ...] = ()  # what a roster may call the sender, likeliest first
    order: int = 0  # greater is later; 0 where the platform states none
    late: bool = False

    def after(self, other: "Origin") -> bool:
        """Only a platform can say so: downloading and copying both reset a file's own time."""
        return self.sender == other.sender and self.order > other.order > 0


def origin(name: str) -> Origin:
    """Read the outermost name that a platform wrote: students choose the rest."""
    *folders, file = name.split("/")
    late = "late" in map(str.casefold, folders)
    for part in (*folders, file):
        matches = {
            platform: match
            for platform, pattern in PATTERNS.items()
            if (part is file or platform in ("moodle", "brightspace"))
            and (match := re.match(pattern, part[:300]))
        }
        if matches:
            platform = min(matches, key=lambda each: matches[each].end("user"))
            found = matches[platform].groupdict("")
            order = int(found.get("attachment") or _time(found.get("time", "")))
            sender = f"{platform}-{found['user']}"
            return Origin(sender, _aliases(platform, found), order, late or bool(found.get("late")))
    return Origin(late=late)


def is_side_file(name: str) -> bool:
    """Whether an operating system, Jupyter or the platform put it there, and not a student."""
    is_index = name.rpartition("/")[2] == "index.html" and not origin(name).sender  # Brightspace's
    return is_index or bool(SIDE_FILES.search(name))


def _aliases(platform: str, found: dict[str, str]) -> tuple[str, ...]:
    if platform == "blackboard":  # title_username, and either may hold underscores
        words = found["user"].split("_")
        return tuple("_".join(words[start:]) for start in range(1, len(words)))
    if platform == "brightspace":  # a full name, before which some sites put an ID
        first = found["who"].split(" ")[0]
        return (found["who"],) if first.isalpha() and first.istitle() else (found["who"], first)
    return ()


def _time(text: str) -> str:
    """A time as digits that sort, or "0" for a spelling that is not known."""
    text = re.sub(r" (\d{3} [AP]M)$", r" 0\1", text)  # 105 PM is 1:05, not 10:05
    for spelling in "%Y-%m-%d-%H-%M-%S", "%b %d, %Y %I%M %p":
        with suppress(ValueError):
            return f"{datetime.strptime(text, spelling):%Y%m%d%H%M%S}"
    return "0"
