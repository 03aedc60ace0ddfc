"""Reading the versioned JSON files in an instructor's folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsq_course.homework import HomeworkError


@contextmanager
def stored(path: Path, newest: int, remedy: str) -> Iterator[Any]:
    """A file's content. If the block cannot make sense of it, the error gives the remedy."""
    try:
        saved = json.loads(path.read_bytes())
        if known := saved["format"] <= newest:
            yield saved
    except (ValueError, TypeError, KeyError, AttributeError):
        raise HomeworkError(f"{path} is damaged. {remedy}") from None
    if not known:
        raise HomeworkError(f"{path} was written by a newer lsq-course. Upgrade to read it.")
