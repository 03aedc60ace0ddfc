"""Python's files, packed in the order in which a reader needs them.

A rehearsal in Pyodide, under Node.js, shows which files are opened up to the first figure, and
which by the rest of the course. It also leaves their bytecode, and matplotlib's list of fonts.
static/python.js fetches the first packs at once, and any other when one of its files is opened.
"""

import gzip
import json
import re
import shutil
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, groupby
from pathlib import Path
from zipfile import ZipFile

from lsq_course.launch.web.cache import cached, digest, run
from lsq_course.launch.web.distribution import Distribution
from lsq_course.launch.web.shipped import PACKAGE

HERE = Path(__file__).parent
OURS = f"site-packages/{PACKAGE.name}/"
NEVER_RUN = re.compile(
    r"(^|/)tests/|(lab|nb)extension/|\.data/|\.(pyi|pxd|pyx|h|a)$|\.dist-info/RECORD$"
)
# Bytes before compression. A browser may not cache a large file, and a spare pack is what it costs
# to open one file that was not foreseen.
PACK_SIZES = {"first": 4_000_000, "later": 4_000_000, "spare": 400_000}
BYTECODE = re.compile(r"__pycache__/(.*)\.cpython-\d+\.pyc$")


def write_packs(
    out: Path, pyodide: Distribution, wheels: list[Path], ours: list[Path], stages: list[str]
) -> dict[str, list[str]]:
    """Write Python to `out`. `stages` is the code that is run first, and that which is run later.

    Returns the names of the files that each of those two needs.
    """
    out.mkdir(parents=True)
    runtime = [name for name in pyodide.runtime if not name.endswith(".zip")]
    for name in runtime:
        shutil.copyfile(pyodide.runtime[name], out / name)
    ZipFile(out / "empty.zip", "w").close()  # in the standard library's place, as that is in packs
    library = _library(out, pyodide, wheels)
    package = {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in ours}

    def rehearse(to: Path) -> None:
        for name, content in package.items():
            (to / "package" / name).parent.mkdir(parents=True, exist_ok=True)
            (to / "package" / name).write_bytes(content)
        (to / "opened.json").write_text(_rehearse(out, pyodide, library, to / "package", stages))

    key = digest(library.name, *package, *package.values(), stages)
    rehearsal = cached(f"rehearsal-{key}", rehearse)
    files = _contents(library, "") | _contents(rehearsal / "package", OURS)
    compiled = {BYTECODE.sub(r"\1.py", name): name for name in files if BYTECODE.search(name)}

    groups: list[tuple[str, list[str]]] = []
    left = set(files)
    opened = json.loads((rehearsal / "opened.json").read_bytes())
    for when, names in zip(["first", "later"], opened, strict=True):
        # An import opens a module's source or its bytecode, once. Twice means that it was read.
        times = Counter(BYTECODE.sub(r"\1.py", name) for name in names)
        needed = {compiled.get(name, name) for name in times} | {n for n in times if times[n] > 1}
        needed &= left
        own = {name for name in (needed if when == "first" else left) if name.startswith(OURS)}
        groups += [(when, sorted(needed - own)), (when, sorted(own))]  # ours change more often
        left -= needed | own
    groups += [("spare", sorted(left))]
    groups = [(w, part) for w, names in groups for part in _by_size(names, files, PACK_SIZES[w])]

    def write(when: str, names: list[str]) -> dict[str, object]:
        content = b"".join(files[name] for name in names)
        pack = f"{digest(content)}.pack"
        (out / pack).write_bytes(gzip.compress(content, 1 if when == "spare" else 6, mtime=0))
        return {"name": pack, "when": when, "sizes": {name: len(files[name]) for name in names}}

    with ThreadPoolExecutor() as pool:
        packs = list(pool.map(write, *zip(*groups, strict=True)))
    (out / "index.json").write_text(json.dumps({"info": pyodide.info, "packs": packs}))
    first, later = ([str(p["name"]) for p in packs if p["when"] == w] for w in ("first", "later"))
    return {"first": [*runtime, *first], "later": later}


def _library(runtime: Path, pyodide: Distribution, wheels: list[Path]) -> Path:
    """The standard library with the wheels installed in it."""

    def install(to: Path) -> None:
        for path in pyodide.runtime["python_stdlib.zip"], *wheels:
            place = to / "site-packages" if path in wheels else to
            with ZipFile(path) as archive:
                wanted = [name for name in archive.namelist() if not NEVER_RUN.search(name)]
                archive.extractall(place, wanted)
        (to / OURS).mkdir()
        (to / "lib-dynload").mkdir()
        _rehearse(runtime, pyodide, to, to / OURS, ["import matplotlib.font_manager"])

    scripts = [path.read_bytes() for path in sorted(HERE.rglob("*.mjs"))]
    key = digest(NEVER_RUN, *scripts, *(wheel.read_bytes() for wheel in sorted(wheels)))
    return cached(f"library-{key}", install)


def _rehearse(
    runtime: Path, pyodide: Distribution, library: Path, package: Path, stages: list[str]
) -> str:
    places = {"runtime": runtime, "library": library, "package": package}
    script = json.dumps({**places, "info": pyodide.info, "stages": stages}, default=str)
    printed = run("run the course in Pyodide", "node", HERE / "rehearse.mjs", script)
    return printed.splitlines()[-1]


def _contents(folder: Path, prefix: str) -> dict[str, bytes]:
    files = {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
    for name in filter(BYTECODE.search, files):  # PEP 552: never compare it with its source
        files[name] = files[name][:4] + b"\1".ljust(12, b"\0") + files[name][16:]
    return files


def _by_size(names: list[str], files: dict[str, bytes], size: int) -> list[list[str]]:
    """The names in groups, each of about this many bytes."""
    ends = dict(zip(names, accumulate(len(files[name]) for name in names), strict=True))
    return [list(group) for _, group in groupby(names, lambda name: ends[name] // size)]
