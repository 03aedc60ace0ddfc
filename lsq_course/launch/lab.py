"""Start JupyterLab on the learner's copy of the course."""

import os
import re
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import nbformat
from jupyter_server.serverapp import flags as server_flags
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from lsq_course import DataError
from lsq_course.launch.copies import (
    RECORD,
    course_folder,
    is_untouched,
    update_copies,
    versions_given,
)
from lsq_course.record import Record

SETTINGS = Path(__file__).with_name("jupyter")  # binder/postBuild installs these too


def start(folder: Path | None, options: list[str]) -> None:
    """Update the copies in `folder`, then run JupyterLab there until it is shut down."""
    refuse_misplaced_folder(options)
    folder = (folder or default_folder()).expanduser().resolve()
    for news in update_copies(course_folder(), folder, trust):
        print(news)
    print(f"Your lessons are in {folder}. To stop JupyterLab, press Ctrl+C twice.", flush=True)

    for variable in "JUPYTER_CONFIG_PATH", "JUPYTER_PATH":  # our settings, and our extension
        os.environ[variable] = os.pathsep.join(filter(None, [os.getenv(variable), str(SETTINGS)]))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # "python3" is the kernel that has this package
    if not any("default_url" in option for option in options):
        options = [f"--LabApp.default_url=/lab/tree/{stopping_place(folder)}", *options]
    LabApp.launch_instance(lab_arguments(folder, options))  # type: ignore[no-untyped-call]


def trust(notebook: Path) -> None:
    """Mark one of our notebooks as trusted, or JupyterLab would hide parts of it."""
    notary = NotebookNotary()
    with closing(notary.store):
        notary.sign(nbformat.read(notebook, as_version=4))


def refuse_misplaced_folder(options: list[str]) -> None:
    """JupyterLab would open a folder named among its options, and no lessons would be in it."""
    flags = {*server_flags, *LabApp.flags}
    for before, word in pairwise(options):
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        if not is_value and not word.startswith("-"):
            raise DataError(f"Put the folder before the options: lsq-course start {word} ...")


def default_folder() -> Path:
    """The current folder if it already holds a copy of the course, or else my-course."""
    return Path() if Path(RECORD).exists() else Path("my-course")


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """JupyterLab's command line. Its token and its loopback address are left as they are."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [f"--ServerApp.root_dir={folder}", *(["--allow-root"] if is_root else []), *options]


def stopping_place(folder: Path) -> str:
    """The name of the lesson that the learner last worked in, or of the first.

    Of a lesson and its new versions, that is the edited one that was saved last. With no record,
    every lesson is a candidate.
    """
    lessons = sorted(course_folder().glob("[0-9][0-9]_*.ipynb"))
    number, given = Record(folder).latest("lessons"), versions_given(folder)
    lessons = [path for path in lessons if path.name.startswith(f"{number}_")] or lessons
    is_copy = re.compile(rf"({'|'.join(path.stem for path in lessons)})(_new\d*)?").fullmatch
    copies = [path for path in folder.glob("*.ipynb") if is_copy(path.stem)]
    edited = [path for path in copies if not is_untouched(path.read_bytes(), given)]
    return max(edited, key=os.path.getmtime, default=lessons[0]).name
