"""Drive real JupyterLab in Chromium: for the screenshots, the browser tests and the benchmark."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from lsq_course import record

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PATIENCE = 120_000  # milliseconds
SETTINGS = {
    "apputils-extension/themes": {"adaptive-theme": True},  # follows the browser's colour scheme
    "docmanager-extension/plugin": {"autosave": False},
}
expect.set_options(timeout=PATIENCE)


class Notebook:
    """A notebook open in a browser tab. `errors` gathers the page's errors."""

    def __init__(self, page: Page, path: Path) -> None:
        self.page, self.path, self.errors = page, path, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(f"{error.message} {error.stack}"))
        page.on(
            "console",
            lambda m: m.type == "error" and self.errors.append(f"{m.text} {m.location['url']}"),
        )

    def command(self, name: str) -> None:
        """Run one of JupyterLab's commands, to its end."""
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )

    def switch_to(self, name: str) -> None:
        """Close this notebook unsaved, and open one with a new kernel, with no page to load."""
        self.path = self.path.with_name(name)
        self.page.evaluate(
            """async path => {
                await jupyterapp.serviceManager.sessions.shutdownAll();
                jupyterapp.shell.currentWidget.dispose();
                await (await jupyterapp.commands.execute("docmanager:open", {path})).revealed;
            }""",
            name,
        )
        self.wait_for_kernel()

    def load_widgets_late(self) -> None:
        """As on a slow machine, have anywidget run out of patience before any script has loaded."""
        self.page.evaluate(
            "{ const wait = AbortSignal.timeout; AbortSignal.timeout = "
            "ms => wait.call(AbortSignal, ms === 2000 ? 0 : ms) } 0"
        )

    def save(self) -> None:
        self.command("docmanager:save")

    def run_all(self) -> None:
        """Run every cell, and wait until every figure has been painted."""
        self.command("notebook:run-all-cells")
        self.page.wait_for_function(
            """() => {
                const {content} = jupyterapp.shell.currentWidget;
                const shown = [...content.model.cells].flatMap(cell => cell.outputs?.toJSON() ?? [])
                    .map(output => Object.keys(output.data ?? {}).join())
                    .filter(kinds => kinds.includes("image/png") && kinds.includes("widget-view"));
                const painted = document.querySelectorAll("canvas[data-frames], .lsq-still");
                return painted.length >= shown.length;
            }""",
            polling=100,
        )

    def evaluate(self, expression: str) -> str:
        """The repr of a Python expression in the notebook's kernel."""
        result = self.page.evaluate(
            """async value => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                const request = {code: "", silent: true, user_expressions: {value}};
                return (await kernel.requestExecute(request).done).content.user_expressions.value;
            }""",
            f"repr(({expression}))",
        )
        if result["status"] != "ok":
            raise RuntimeError(f"{result['ename']}: {result['evalue']}")
        return ast.literal_eval(result["data"]["text/plain"])

    @property
    def figures(self) -> list[Locator]:
        return self.page.locator(".lsq-figure").all()

    def centre(self, element: Locator) -> tuple[float, float]:
        """Scroll an element into the middle of the window, and say where its centre is."""
        element.evaluate("element => element.scrollIntoView({block: 'center'})")
        box = element.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, handle: Locator, dx: float, dy: float) -> None:
        x, y = self.centre(handle)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=3)
        self.page.mouse.up()
        self.settle()

    def settle(self) -> None:
        """Wait until Python has answered every move."""
        self.page.wait_for_function("!document.querySelector('.lsq-stage[aria-busy=true]')")


class Lab:
    """`lsq-course start` with its settings under `home`. `folder` holds its copy of the lessons."""

    def __init__(self, home: Path, browser: Browser) -> None:
        self.home, self.folder, self.browser = home, home / "course", browser

    def start(self) -> None:
        home = self.home
        places = {f"JUPYTER_{p.upper()}_DIR": str(home / p) for p in ("config", "data", "runtime")}
        command = [shutil.which("lsq-course", path=Path(sys.executable).parent), "start"]
        command += [self.folder, "--no-browser", "--expose-app-in-browser", "--port=0"]
        with (home / "log").open("wb") as log:
            self.server = subprocess.Popen(command, env=os.environ | places, stdout=log, stderr=log)
        details = _wait_for_server(self.server, home)
        self.port, self.token = details["port"], details["token"]

    def stop(self) -> None:
        self.server.terminate()
        self.server.wait()

    def restart(self) -> None:
        """Stop the server and start it again, as on another day. Close every notebook first."""
        self.stop()
        self.start()

    def forget(self) -> None:
        """Delete the learner's record, so that figures and tallies start afresh."""
        (self.folder / record.NAME).unlink(missing_ok=True)

    def write(self, name: str, *cells: str) -> str:
        """Make a notebook of code cells, and return its name."""
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(
        self,
        name: str | None,
        width: int = 1100,
        height: int = 900,
        port: int | None = None,
        remember: bool = False,
        **options,
    ) -> Iterator[Notebook]:
        """Open a notebook with a new kernel. The options are those of a Playwright context.

        The learner's record is deleted first, unless this is a return visit that must `remember`.
        With no name, it is the one on which the course opens.
        """
        if not remember:
            self.forget()
        viewport = {"width": width, "height": height}
        with self.browser.new_context(viewport=viewport, **options) as context:
            notebook = Notebook(context.new_page(), self.folder / (name or ""))
            address = f"http://127.0.0.1:{port or self.port}"
            workspace = f"lab/workspaces/{secrets.token_hex(4)}"
            place = f"{workspace}/tree/{name}" if name else ""
            notebook.page.goto(f"{address}/{place}?token={self.token}")
            try:
                notebook.wait_for_kernel()
                notebook.page.evaluate(
                    "jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())"
                )
                notebook.page.wait_for_function("!document.getElementById('jupyterlab-splash')")
                yield notebook
            finally:
                notebook.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


@contextmanager
def running_lab() -> Iterator[Lab]:
    """`lsq-course start` in a scratch folder with scratch settings, and a browser."""
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home = Path(scratch)
        for name, values in SETTINGS.items():
            file = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        with playwright.chromium.launch(executable_path=CHROMIUM) as browser:
            lab = Lab(home, browser)
            try:
                lab.start()
                yield lab
            finally:
                lab.stop()


def _wait_for_server(server: subprocess.Popen, home: Path) -> dict:
    deadline = time.monotonic() + PATIENCE / 1000
    while server.poll() is None and time.monotonic() < deadline:
        log = (home / "log").read_text(encoding="utf-8")
        if "is running at" in log:
            return json.loads(next(home.glob("runtime/jpserver-*.json")).read_bytes())
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{(home / 'log').read_text(encoding='utf-8')}")
