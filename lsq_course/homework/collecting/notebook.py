"""Read a handed-in notebook as plain, size-limited data. Nothing in it is trusted."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from lsq_course.homework import MB, READING

MAX_FILE, MAX_SOURCE, MAX_CELLS, MAX_JSON_ITEMS = 200 * MB, 5 * MB, 1000, 4_000_000
MAX_OUTPUTS, MAX_TEXT, MAX_KEPT = 20, 5000, 10 * MB  # in a cell, in an output, in a notebook
IMAGES = ["image/png", "image/jpeg", "image/gif"]
MALFORMED = ValueError, TypeError, LookupError, AttributeError, RecursionError


class UnreadableError(Exception):
    """A file is not a notebook that can be graded. The message says why."""


class Output(NamedTuple):
    mime: str  # one of IMAGES (as base64), text/latex, text/plain, error, or READING
    data: str


class Cell(NamedTuple):
    kind: str  # "code" or "markdown"
    source: str
    question: str = ""  # the question that the hand-out tagged it with
    outputs: tuple[Output, ...] = ()
    attachments: tuple[tuple[str, Output], ...] = ()  # pictures pasted into Markdown, by name
    ran: bool = False


def read_notebook(content: bytes) -> list[Cell]:
    if len(content) > MAX_FILE or sum(map(content.count, b",[{")) > MAX_JSON_ITEMS:
        raise UnreadableError("is too large to open: its outputs need clearing")
    try:
        reader = _Reader()
        cells = [reader.cell(cell) for cell in json.loads(content)["cells"]]
    except MALFORMED:
        raise UnreadableError("is not a notebook, or is damaged") from None
    if len(cells) > MAX_CELLS or sum(len(cell.source) for cell in cells) > MAX_SOURCE:
        raise UnreadableError(f"has over {MAX_CELLS} cells or {MAX_SOURCE // MB} MB of source")
    return cells


class _Reader:
    """Keeps a notebook's pictures until they fill their allowance, and its readings likewise."""

    def __init__(self) -> None:
        self._room = {"pictures": MAX_KEPT, "readings": MAX_KEPT}

    def cell(self, saved: dict[str, Any]) -> Cell:
        kind = "code" if saved["cell_type"] == "code" else "markdown"
        tag = str(saved.get("metadata", {}).get("lsq_question", ""))
        outputs: list[Output] = []
        pasted: list[tuple[str, Output]] = []
        with suppress(*MALFORMED):  # a damaged output costs nobody their answers
            for output in saved.get("outputs", [])[-MAX_OUTPUTS:]:
                outputs += self._output(output)
            for name, bundle in list(saved.get("attachments", {}).items())[:MAX_OUTPUTS]:
                pasted += [(_text(name), picture) for picture in self._bundle(bundle)]
        source, ran = _text(saved["source"]).strip("\n"), bool(saved.get("execution_count"))
        return Cell(kind, source, tag, tuple(outputs), tuple(pasted), ran)

    def _output(self, saved: dict[str, Any]) -> Iterator[Output]:
        if "ename" in saved:
            return iter([Output("error", _brief(f"{saved['ename']}: {saved['evalue']}"))])
        return self._bundle(saved.get("data") or {"text/plain": saved.get("text", "")})

    def _bundle(self, data: dict[str, Any]) -> Iterator[Output]:
        """The best form of one output that is safe to show."""
        mime = next((m for m in (READING, *IMAGES, "text/latex", "text/plain") if m in data), "")
        if mime.startswith("text/"):
            yield Output(mime, _brief(data[mime]))
        elif mime:
            text, kind = "".join(data[mime]), "readings" if mime == READING else "pictures"
            if len(text) > self._room[kind]:
                yield Output("text/plain", "[Too large to show here: open the notebook.]")
            elif mime == READING or re.fullmatch(r"[A-Za-z0-9+/=\r\n]+", text):
                self._room[kind] -= len(text)
                yield Output(mime, text if mime == READING else "".join(text.split()))


def _text(lines: Any) -> str:
    whole = lines if isinstance(lines, str) else "".join(lines)
    return whole.replace("\r\n", "\n").encode(errors="replace").decode()


def _brief(lines: Any) -> str:
    text = _text(lines[: MAX_TEXT + 1])
    return text[:MAX_TEXT] + " […]" * (len(text) > MAX_TEXT)
