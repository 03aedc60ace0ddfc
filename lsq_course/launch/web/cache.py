"""What one build leaves for the next, and the programs that a build runs."""

import hashlib
import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from lsq_course import DataError


def digest(*parts: object) -> str:
    """Sixteen hexadecimal digits that change when any part does."""
    each = (part if isinstance(part, bytes) else repr(part).encode() for part in parts)
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in each)).hexdigest()[:16]


def cache_folder() -> Path:
    return user_cache_path("lsq-course", ensure_exists=True)


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """The cache's folder of this name. If there is none, `fill` makes it: whole, or not at all."""
    folder = cache_folder() / name
    if not folder.exists():
        with TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            if not folder.exists():  # another build may have got there first
                draft.rename(folder)
    return folder


def run(purpose: str, *command: str | Path, cwd: Path | None = None) -> str:
    """A program's output. If it fails, the error ends with its last words."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        last = (done.stderr or done.stdout).strip().splitlines()[-12:]
        raise DataError("\n  ".join([f"Could not {purpose}:", *(line[:300] for line in last)]))
    return done.stdout
