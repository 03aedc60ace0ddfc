"""Serve the screen to this computer alone, under an address that cannot be guessed."""

import json
import secrets
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from typing import Any

from lsq_course.homework import MB, HomeworkError
from lsq_course.homework.returning.publish import publish
from lsq_course.homework.screen.desk import Desk

REFUSAL = "Open the address that lsq-course mark printed."
STATIC = {
    "": ("screen/screen.html", "text/html"),
    "screen.js": ("screen/screen.js", "text/javascript"),
    "screen.css": ("screen/screen.css", "text/css"),
    "style.css": ("returning/templates/style.css", "text/css"),
}
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Screen(ThreadingHTTPServer):
    allow_reuse_address = False  # which on Windows would let another program share the port

    def __init__(self, folder: Path) -> None:
        self.desk, self.turn, self.token = Desk(folder), threading.Lock(), secrets.token_urlsafe(24)
        self.finished = False
        super().__init__(("127.0.0.1", 0), _Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/{self.token}/"

    def finish(self) -> None:
        publish(self.desk.graded)
        self.finished = True


class _Handler(BaseHTTPRequestHandler):
    server: Screen

    def do_GET(self) -> None:
        if (name := self._within()) in STATIC:
            path, kind = STATIC[name]
            self._send(200, files("lsq_course.homework").joinpath(path).read_bytes(), kind)
        else:
            self._send(403, REFUSAL.encode(), "text/plain")

    def do_POST(self) -> None:
        screen, desk = self.server, self.server.desk
        actions: dict[str | None, Callable[..., object]]
        actions = {"list": desk.listing, "show": desk.show, "enter": desk.enter}
        if not (action := (actions | {"finish": screen.finish}).get(self._within())):
            return self._send(403, json.dumps(REFUSAL).encode())
        try:
            asked = json.loads(self.rfile.read(min(int(self.headers["Content-Length"]), 10 * MB)))
            with screen.turn:
                status, reply = 200, action(**asked)
        except (HomeworkError, OSError) as error:
            status, reply = 409, str(error)
        self._send(status, json.dumps(reply).encode())
        if screen.finished:
            screen.shutdown()

    def _within(self) -> str | None:
        """The path after the token, or None without the token."""
        token, slash, rest = self.path[1:].partition("/")
        known = secrets.compare_digest(token.encode(), self.server.token.encode())
        return rest if known and slash else None

    def _send(self, status: int, body: bytes, kind: str = "application/json") -> None:
        self.send_response(status)
        own = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A log would fill the terminal with the token."""
