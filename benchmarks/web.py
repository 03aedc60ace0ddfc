"""The web edition beside a stock JupyterLite build of the same notebooks, in Chromium."""

import hashlib
import json
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import Browser, BrowserContext

from benchmarks.figures import drag
from benchmarks.measure import print_table
from lsq_course.launch.copies import course_folder
from lsq_course.launch.web.app import KERNEL
from lsq_course.launch.web.cache import run
from lsq_course.launch.web.distribution import Distribution
from lsq_course.launch.web.shipped import PACKAGE, libraries, shipped_files
from lsq_course.launch.web.site import build_site, has_extension
from tools.lab import CHROMIUM, Notebook, running_lab
from tools.web import PYODIDE, Host

FIRST, SECOND = sorted(path.name for path in course_folder().glob("0*.ipynb"))[:2]
LINES = {"loopback": (None, 0.0), "20 Mbit/s, 20 ms": (20e6, 0.02)}
READING = 8  # seconds that a visitor spends on the front page, or in the first lesson
RUN_TO_FIGURE = """() => {
    const {content} = jupyterapp.shell.currentWidget;
    const isFigure = ({model}) =>
        model.type === "code" && model.sharedModel.source.includes("figures.");
    content.activeCellIndex = content.widgets.findIndex(isFigure) + 1;
    jupyterapp.commands.execute("notebook:run-all-above");
}"""


def build_stock(out: Path, scratch: Path) -> None:
    """`jupyter lite build`, with the course and its libraries added to Pyodide's lock file."""
    pyodide = shutil.copytree(PYODIDE, out.with_name("pyodide"), copy_function=shutil.copyfile)
    pyodide.chmod(0o755)
    files = shipped_files([])
    distribution = Distribution(str(PYODIDE))
    wheels = distribution.wheels(libraries(files).values())
    ours = scratch / "lsq_course-0-py3-none-any.whl"
    with ZipFile(ours, "w", ZIP_DEFLATED) as wheel:
        for path in files:
            wheel.write(path, path.relative_to(PACKAGE.parent))
        wheel.writestr("lsq_course-0.dist-info/METADATA", "Name: lsq-course\nVersion: 0\n")
    wheels.pop("widgetsnbextension")  # the classic notebook's scripts, which nothing would use
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())
    for name, path in (wheels | {"lsq-course": ours}).items():
        if name not in lock["packages"]:
            shutil.copyfile(path, pyodide / path.name)
            lock["packages"][name] = lock["packages"]["six"] | {
                "name": name,
                "version": path.name.split("-")[1],
                "file_name": path.name,
                "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
                "imports": [name.replace("-", "_")],
                "depends": list(wheels) if path == ours else [],
            }
    (pyodide / "pyodide-lock.json").write_text(json.dumps(lock))
    extensions = [distribution.kernel(), *filter(has_extension, wheels.values())]
    options = {"ignore_sys_prefix": True, "federated_extensions": list(map(str, extensions))}
    (scratch / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    local = {f"{KERNEL}:kernel": {"pyodideUrl": "./pyodide/pyodide.mjs"}}
    exposed = {"jupyter-config-data": {"exposeAppInBrowser": True, "litePluginSettings": local}}
    (scratch / "jupyter-lite.json").write_text(json.dumps(exposed))
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", out]
    command += ["--contents", course_folder()]
    run("build JupyterLite", *command, cwd=scratch)
    shutil.move(pyodide, out / "pyodide")


@contextmanager
def new_visitor(browser: Browser) -> Iterator[BrowserContext]:
    """A new profile on disk. A private window would not cache stock's largest files."""
    launch = browser.browser_type.launch_persistent_context
    with TemporaryDirectory() as profile, launch(profile, executable_path=CHROMIUM) as context:
        yield context


def visit(context: BrowserContext, host: Host, build: str, name: str):
    """Open a lesson and run it to its first figure: seconds to text and to figure, and MB."""
    notebook = Notebook(page := context.new_page(), Path(name))
    host.sent.clear()
    start = time.perf_counter()
    page.goto(f"{host.address}{build}/notebooks/index.html?path={name}", wait_until="commit")
    page.wait_for_function("document.querySelector('.jp-RenderedMarkdown h1')", polling=20)
    text = time.perf_counter() - start
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.isReady", polling=20)
    page.evaluate(RUN_TO_FIGURE)
    page.wait_for_function("document.querySelector('canvas[data-frames]')", polling=20)
    return notebook, (text, time.perf_counter() - start, sum(n for _, n in host.sent) / 1e6)


def frame_rate(notebook: Notebook) -> float:
    figure = notebook.figures[0]
    return drag(notebook, figure, figure.locator(".lsq-handle").first, 2)[0]


def one_round(browser: Browser, host: Host, build: str, drags: list[float]):
    """Each kind of visit, by a visitor with an empty cache."""
    with new_visitor(browser) as context:
        notebook, first = visit(context, host, build, FIRST)
        yield "Lesson 00, first visit", first
        if not host.bits_per_second:
            drags.append(frame_rate(notebook))
        notebook.page.wait_for_timeout(1000 * READING * (build == "ours"))
        yield "Fetched ahead meanwhile", (0, 0, sum(n for _, n in host.sent) / 1e6 - first[2])
        notebook.page.goto("about:blank")
        yield "Then lesson 01", visit(context, host, build, SECOND)[1]
    if build == "ours" and host.bits_per_second:
        with new_visitor(browser) as context:
            with context.new_page() as page:
                page.goto(f"{host.address}ours/")
                page.wait_for_timeout(1000 * READING)
            yield (
                f"Lesson 00, after {READING} s on the front page",
                visit(context, host, build, FIRST)[1],
            )


def main(rounds: int = 2) -> None:
    if not PYODIDE.is_dir():
        sys.exit(f"This benchmark needs Pyodide's distribution in {PYODIDE}.")
    with TemporaryDirectory() as www, TemporaryDirectory() as scratch, running_lab() as lab:
        build_site(Path(www, "ours"), str(PYODIDE))
        build_stock(Path(www, "stock"), Path(scratch))
        rates: dict[str, list[float]] = {"ours": [], "stock": [], "JupyterLab": []}
        runs: dict[tuple[str, str, str], list[tuple[float, ...]]] = {}
        with Host(Path(www)) as host:
            for build in "ours", "stock":  # so that the host has compressed its files
                with new_visitor(lab.browser) as context:
                    visit(context, host, build, FIRST)
            for line, (host.bits_per_second, host.round_trip) in LINES.items():
                for build in ["ours", "stock"] * (1 if host.bits_per_second else rounds):
                    for kind, measured in one_round(lab.browser, host, build, rates[build]):
                        runs.setdefault((line, kind, build), []).append(measured)
        with lab.open(FIRST) as notebook:
            notebook.run_all()
            rates["JupyterLab"] = [frame_rate(notebook) for _ in range(rounds)]

    middle = {key: list(map(statistics.median, zip(*v, strict=True))) for key, v in runs.items()}

    def beside(ours: float, stock: float) -> str:
        return (
            f"{ours:.1f} / {stock:.1f} ({ours / stock:.0%})"
            if stock
            else f"{ours:.1f}" * bool(ours)
        )

    rows = [
        [line, kind, *map(beside, ours, middle.get((line, kind, "stock"), [0, 0, 0]))]
        for (line, kind, build), ours in middle.items()
        if build == "ours"
    ]
    header = ["Line", "Visit", "Text shown, s", "Figure live, s", "Compressed MB"]
    print_table("From a click to a figure that can be dragged: ours / stock", header, rows)
    local = statistics.median(rates["JupyterLab"])
    medians = {name: statistics.median(each) for name, each in rates.items()}
    rows = [[name, f"{rate:.0f}", f"{rate / local:.0%}"] for name, rate in medians.items()]
    print_table("Dragging lesson 00's line", ["Where", "Frames/s", "Of the local rate"], rows)


if __name__ == "__main__":
    main()
