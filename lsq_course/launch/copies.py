"""Keep a learner's folder of lessons up to date, without ever overwriting their work."""

import hashlib
import json
from collections.abc import Callable
from itertools import count
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.launch.stills import unrun_notebook
from lsq_course.record import free_name

RECORD = ".lsq-course.json"  # for each file, the fingerprints of the versions handed out so far
STAMP = "lsq_course_fingerprint"  # in a notebook's metadata: its fingerprint when handed out


def course_folder() -> Path:
    """The originals: inside the package if it came from a wheel, beside it in a clone."""
    package = Path(__file__).parents[1]
    packaged = package / "notebooks"
    return packaged if packaged.is_dir() else package.parent / "notebooks"


def update_copies(
    originals: Path, folder: Path, trust: Callable[[Path], None] = lambda notebook: None
) -> list[str]:
    """Bring `folder` up to date with `originals`, and say what happened to existing files."""

    def hand_out(original: Path, copy: Path) -> None:
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_whole(copy, handed_out(original))
        if copy.suffix == ".ipynb":
            trust(copy)

    folder.mkdir(parents=True, exist_ok=True)
    record = _read_record(folder / RECORD)
    news = []
    for original in sorted(originals.rglob("*")):
        name = original.relative_to(originals)
        if original.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        copy, latest = folder / name, fingerprint(original.read_bytes())
        given = record.setdefault(name.as_posix(), [])
        if copy.suffix == ".ipynb" and copy.exists() and not _written(copy.read_bytes()):
            news.append(_set_aside(copy))
        if not copy.exists():
            hand_out(original, copy)
        elif fingerprint(theirs := copy.read_bytes()) == latest:
            pass
        elif is_untouched(theirs, given):
            hand_out(original, copy)
            news.append(f"Updated {name}, which you had not edited.")
        elif latest not in given and _stamp(theirs) != latest:
            beside = _place_beside(copy, replaceable=[*given, latest])
            hand_out(original, beside)
            news.append(f"Kept your {name}. The course's new version is {beside.name}.")
        if latest not in given:
            given.append(latest)
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return news


def handed_out(original: Path) -> bytes:
    """A file as a learner gets it. A notebook does not look run, and carries its fingerprint."""
    content = original.read_bytes()
    if original.suffix != ".ipynb":
        return content
    notebook = unrun_notebook(json.loads(content))
    notebook["metadata"][STAMP] = fingerprint(content)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def fingerprint(content: bytes) -> str:
    """A hash of what a person wrote, so that running or saving a notebook does not change it."""
    written = _written(content)
    return hashlib.sha256(json.dumps(written).encode() if written else content).hexdigest()


def is_untouched(content: bytes, given: list[str]) -> bool:
    """Whether a file is as it was handed out, by its own stamp or the fingerprints `given`."""
    return fingerprint(content) in [*given, _stamp(content)]


def versions_given(folder: Path) -> list[str]:
    """The fingerprint of every file that was handed out to this folder."""
    return [known for versions in _read_record(folder / RECORD).values() for known in versions]


def _written(content: bytes) -> list[tuple[str, str]]:
    """A notebook's cells. A data file or a broken notebook has none."""
    try:
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(content)["cells"]]
    except (ValueError, LookupError, TypeError, RecursionError):
        return []
    return [(kind, source) for kind, source in cells if source]  # Shift+Enter adds empty cells


def _stamp(content: bytes) -> str:
    try:
        return str(json.loads(content)["metadata"][STAMP])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def _set_aside(copy: Path) -> str:
    """Keep a broken notebook under another name, and bring back JupyterLab's checkpoint of it."""
    aside = copy.rename(free_name(copy, "broken"))
    news = f"{copy.name} was empty or broken, and is kept as {aside.name}."
    checkpoint = copy.parent / ".ipynb_checkpoints" / f"{copy.stem}-checkpoint.ipynb"
    if checkpoint.is_file() and _written(checkpoint.read_bytes()):
        write_whole(copy, checkpoint.read_bytes())
        return f"{news} Your last saved checkpoint takes its place."
    return f"{news} A fresh copy takes its place."


def _read_record(path: Path) -> dict[str, list[str]]:
    """With no usable record, every copy that differs from its original counts as edited."""
    try:
        return {name: list(known) for name, known in json.loads(path.read_bytes()).items()}
    except (FileNotFoundError, ValueError, AttributeError, TypeError):
        return {}


def _place_beside(copy: Path, replaceable: list[str]) -> Path:
    """The first of NAME_new, NAME_new2, ... that holds nothing of the learner's."""
    places = (copy.with_stem(f"{copy.stem}_new{n if n > 1 else ''}") for n in count(1))
    return next(p for p in places if not p.exists() or fingerprint(p.read_bytes()) in replaceable)
