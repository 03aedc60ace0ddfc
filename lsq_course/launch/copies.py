"""Keep a learner's folder of lessons up to date, without ever overwriting their work."""

import hashlib
import json
from contextlib import closing
from itertools import count
from pathlib import Path

import nbformat
from nbformat.sign import NotebookNotary

from lsq_course._files import write_whole

RECORD = ".lsq-course.json"  # for each file, the fingerprints of the versions handed out so far


def course_folder() -> Path:
    """The originals: inside the package if it came from a wheel, beside it in a clone."""
    package = Path(__file__).parents[1]
    packaged = package / "notebooks"
    return packaged if packaged.is_dir() else package.parent / "notebooks"


def update_copies(originals: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date with `originals`, and say what happened to existing files."""
    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder / RECORD)
    news = []
    for original in sorted(originals.rglob("*")):
        name = original.relative_to(originals)
        if original.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        copy, latest = folder / name, _fingerprint(original)
        handed_out = record.setdefault(name.as_posix(), [])
        if not copy.exists():
            _hand_out(original, copy)
        elif (theirs := _fingerprint(copy)) == latest:
            pass
        elif theirs in handed_out:
            _hand_out(original, copy)
            news.append(f"Updated {name}, which you had not edited.")
        elif latest not in handed_out:
            beside = _place_beside(copy, replaceable=[*handed_out, latest])
            _hand_out(original, beside)
            news.append(f"Kept your {name}. The course's new version is {beside.name}.")
        if latest not in handed_out:
            handed_out.append(latest)
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return news


def _fingerprint(path: Path) -> str:
    """A hash of what a person wrote, so that running or saving a notebook does not change it."""
    content = path.read_bytes()
    try:
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError):  # a data file, or a damaged notebook
        return hashlib.sha256(content).hexdigest()
    written = [(kind, source) for kind, source in cells if source]  # Shift+Enter adds empty cells
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()


def _read_record(path: Path) -> dict[str, list[str]]:
    """With no usable record, every copy that differs from its original counts as edited."""
    try:
        return {name: list(known) for name, known in json.loads(path.read_bytes()).items()}
    except (FileNotFoundError, ValueError, AttributeError, TypeError):
        return {}


def _place_beside(copy: Path, replaceable: list[str]) -> Path:
    """The first of NAME_new, NAME_new2, ... that holds nothing of the learner's."""
    places = (copy.with_stem(f"{copy.stem}_new{n if n > 1 else ''}") for n in count(1))
    return next(p for p in places if not p.exists() or _fingerprint(p) in replaceable)


def _hand_out(original: Path, copy: Path) -> None:
    """Copy a file. A notebook is marked as trusted, or JupyterLab would hide parts of it."""
    copy.parent.mkdir(parents=True, exist_ok=True)
    write_whole(copy, original.read_bytes())
    if original.suffix == ".ipynb":
        notary = NotebookNotary()
        with closing(notary.store):
            notary.sign(nbformat.read(original, as_version=4))
