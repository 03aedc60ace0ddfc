"""Build the site, and put it in its folder."""

import json
import shutil
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from lsq_course import DataError
from lsq_course._files import write_whole
from lsq_course.launch.copies import course_folder, handed_out
from lsq_course.launch.web import app
from lsq_course.launch.web.distribution import ADDRESS, Distribution
from lsq_course.launch.web.packs import write_packs
from lsq_course.launch.web.pages import write_pages
from lsq_course.launch.web.shipped import PACKAGE, libraries, shipped_files

MADE = ".lsq-site.json"  # the files that a build wrote, which are all that a later one may replace
FORMAT = 1


def build_site(
    out: Path,
    pyodide: str | None = None,
    homework: Sequence[Path] = (),
    originals: Path | None = None,
) -> None:
    """Write the site to `out`, which is left as it was if the build fails."""
    _made_before(out)
    lessons = {p.name: _for_web(p) for p in sorted((originals or course_folder()).glob("*.ipynb"))}
    hand_outs: dict[str, Any] = {}
    for path in map(_hand_out, homework):
        if path.name in lessons | hand_outs:
            raise DataError(f"The site already has a notebook called {path.name}.")
        hand_outs[path.name] = _for_web(path)
    if not shutil.which("node"):
        raise DataError("Building the site needs Node.js 18 or later: there is no `node` on PATH.")
    distribution = Distribution(pyodide or ADDRESS)

    code = [_code_cells(notebook) for notebook in lessons.values()]
    files = shipped_files([cell for cells in code for cell in cells])
    imported = libraries(files)
    wheels = distribution.wheels([*imported.values(), "comm", "ipython"])
    kernel = distribution.kernel()
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        app.write_app(draft, [kernel, *filter(has_extension, wheels.values())])
        stages = _stages(code[0], files, list(imported))
        every = [*wheels.values(), *kernel.glob("static/pypi/*kernel-*.whl")]
        needs = write_packs(draft / "python", distribution, every, files, stages)
        _write_notebooks(draft, lessons | hand_outs)
        write_pages(draft, lessons, hand_outs, needs)
        publish(draft, out)


def _hand_out(assignment: Path) -> Path:
    """The one file of an assignment that its class may have."""
    named = assignment / "student" / f"{assignment.resolve().name}.ipynb"
    found = [named] if named.exists() else list(named.parent.glob("*.ipynb"))  # renamed since
    if len(found) != 1:
        raise DataError(f"There is no {named}. Give --homework a folder that `assign` has made.")
    return found[0]


def _for_web(original: Path) -> Any:
    """A notebook as `start` hands it out. With no server to sign it, its cells are marked."""
    try:
        notebook = json.loads(handed_out(original))
    except (ValueError, LookupError, TypeError):
        raise DataError(f"{original} is not a notebook that can be opened.") from None
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell["metadata"]["trusted"] = True
    return notebook


def _code_cells(notebook: Any) -> list[str]:
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]


def has_extension(wheel: Path) -> bool:
    with ZipFile(wheel) as archive:
        return any("share/jupyter/labextensions/" in name for name in archive.namelist())


def _stages(first_lesson: list[str], files: list[Path], imported: list[str]) -> list[str]:
    """What to rehearse: the course up to its first figure, and then all that it can import."""
    figure = 1 + next(place for place, cell in enumerate(first_lesson) if "figures." in cell)
    modules = [
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for path in files
        if path.suffix == ".py"
    ]
    return [
        f"from lsq_course.launch.web.kernel import rehearse; rehearse({first_lesson[:figure]})",
        f"rehearse({first_lesson[figure:]})\nfor name in {modules + imported}: __import__(name)",
    ]


def _write_notebooks(site: Path, notebooks: dict[str, Any]) -> None:
    """The notebooks, and the listing by which JupyterLite finds them."""
    now = datetime.now(UTC).isoformat()
    common = {"type": "notebook", "writable": True, "created": now, "last_modified": now}
    listing = []
    for folder in "files", "api/contents":
        (site / folder).mkdir(parents=True, exist_ok=True)
    for name, notebook in notebooks.items():
        size = (site / "files" / name).write_bytes(json.dumps(notebook).encode())
        listing.append({**common, "name": name, "path": name, "size": size})
    (site / "api/contents/all.json").write_text(json.dumps({"content": listing}))


def _made_before(out: Path) -> set[Path]:
    """The files in `out` that an earlier build wrote. A folder in other use is refused."""
    if not out.exists() or not any(out.iterdir()):
        return set()
    try:
        made = json.loads((out / MADE).read_bytes())
        if made["format"] == FORMAT:
            names = set(made["files"])
            return {path for path in out.rglob("*") if path.relative_to(out).as_posix() in names}
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        pass
    raise DataError(f"{out} holds files that `site` did not write. Name a new or an empty folder.")


def publish(draft: Path, out: Path) -> None:
    """Move the site in over the last one. Files that someone has added, such as CNAME, stay."""

    def remember(paths: set[Path]) -> None:
        names = sorted(path.relative_to(out).as_posix() for path in paths)
        write_whole(out / MADE, json.dumps({"format": FORMAT, "files": names}).encode())

    old = _made_before(out)
    new = {out / path.relative_to(draft) for path in draft.rglob("*") if path.is_file()}
    if taken := sorted(path for path in new - old if path.exists()):
        raise DataError(f"{taken[0]} is in the way, and `site` did not write it. Move it first.")
    out.mkdir(parents=True, exist_ok=True)
    remember(old | new)  # so that the next build can clear up after one that is interrupted
    for path in new:
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / path.relative_to(out), path)
    for path in old - new:
        path.unlink()
    remember(new)
