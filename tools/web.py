"""Serve a built site and drive it in Chromium: for the web edition's tests and its benchmark."""

import gzip
import mimetypes
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock, Thread
from urllib.parse import unquote, urlsplit

from playwright.sync_api import BrowserContext

from tools.lab import Notebook

PYODIDE = Path(__file__).parents[2] / "shared" / "pyodide"
PACKED = {".pack", ".whl", ".zip", ".woff", ".woff2", ".png"}


@cache
def _compressed(path: Path, version: str) -> bytes:
    return gzip.compress(path.read_bytes(), 6)


class Host(ThreadingHTTPServer):
    """A static host on loopback that compresses, and lets a browser keep a file for `keep` seconds.

    `sent` lists each answer's path and size. With `bits_per_second` they all share one slow line.
    """

    request_queue_size = 128
    bits_per_second: float | None = None
    round_trip = 0.0

    def __init__(self, folder: Path, keep: int = 600) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.keep, self.line, self.free_at = folder, keep, Lock(), 0.0
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[tuple[str, int]] = []
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()

    def wait_for_line(self, size: int) -> None:
        if self.bits_per_second:
            with self.line:
                start = max(self.free_at, time.monotonic() - 0.005)  # sleep overshoots
                self.free_at = done = start + 8 * size / self.bits_per_second
            time.sleep(max(done - time.monotonic(), 0))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Host

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab has closed
            super().handle()

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path)
        path = (self.server.folder / name.lstrip("/")).resolve()
        path = path / "index.html" if path.is_dir() else path
        time.sleep(self.server.round_trip)
        if not (path.is_file() and path.is_relative_to(self.server.folder.resolve())):
            return self.send_error(404)
        version = f'"{path.stat().st_mtime_ns}"'
        unchanged = self.headers["If-None-Match"] == version
        packed = path.suffix in PACKED or "gzip" not in self.headers.get("Accept-Encoding", "")
        body = b"" if unchanged else path.read_bytes() if packed else _compressed(path, version)
        self.send_response(304 if unchanged else 200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream"
        )
        self.send_header("Cache-Control", f"max-age={self.server.keep}")
        self.send_header("ETag", version)
        if not unchanged:
            self.send_header("Content-Length", str(len(body)))
        if not packed:
            self.send_header("Content-Encoding", "gzip")
        self.server.sent.append((name, len(body)))
        self.end_headers()
        for start in range(0, len(body), 2**15):
            self.server.wait_for_line(len(piece := body[start : start + 2**15]))
            self.wfile.write(piece)

    def log_message(self, *_: object) -> None:
        pass


class WebNotebook(Notebook):
    def evaluate(self, expression: str) -> str:
        """The repr of a Python expression. This kernel can only give it by printing."""
        return self.page.evaluate(
            """async code => {
                const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                const running = kernel.requestExecute({code, silent: true});
                let printed = "";
                running.onIOPub = ({content}) => printed += content.text ?? "";
                const {content} = await running.done;
                if (content.status !== "ok") throw Error(`${content.ename}: ${content.evalue}`);
                return printed;
            }""",
            f"print(repr(({expression})), end='')",
        )


@contextmanager
def open_lesson(context: BrowserContext, site: str, name: str) -> Iterator[Notebook]:
    """A notebook in a new tab of the site at this address, once Python is ready."""
    with context.new_page() as page:
        notebook = WebNotebook(page, Path(name))
        page.goto(f"{site}notebooks/index.html?path={name}")
        page.wait_for_function("document.body.classList.contains('lsq-ready')", polling=50)
        yield notebook
