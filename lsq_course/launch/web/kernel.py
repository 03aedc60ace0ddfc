"""The web edition's kernel. This module runs only in Pyodide, where importing it starts one."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any
from urllib.parse import quote

from pyodide.ffi import jsnull
from pyodide.http import pyfetch

from lsq_course import record
from lsq_course.launch.copies import update_copies

MOST_WRITES = 20_000  # each is a message to the page, and a flood of them would freeze it


async def _refuse_pip(*_: object) -> str:
    return "print('The web edition has the libraries that the course uses, and can add no others.')"


# A tenth of the start would go on importing IPython's terminal, and an installer. Neither is used.
_unused: Any = SimpleNamespace(embed=None, get_transformed_code=_refuse_pip)
_unused.piplite = _unused.cli = _unused
for _name in "IPython.terminal.embed", "piplite", "piplite.piplite", "piplite.cli":
    sys.modules[_name] = _unused

shell = import_module("pyodide_kernel").ipython_shell
shell.Completer.use_jedi = False
shell.kernel._parent_header = {}
type(shell).parent_header = property(lambda shell: shell.kernel.get_parent())  # as in ipykernel


class TooMuchOutput(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        return ["This cell was stopped because it printed so much. Is there an endless loop in it?"]


def _limit(stream: Any) -> None:
    write, writes = stream.write, 0

    def limited(text: str) -> None:
        nonlocal writes
        if (writes := writes + 1) == MOST_WRITES:
            raise TooMuchOutput
        write(text)

    def reset(_: object) -> None:
        nonlocal writes
        writes = 0

    stream.write = limited
    shell.events.register("pre_run_cell", reset)


def _keep_none(comm: Any) -> None:
    """None would become JavaScript's undefined, so that clearing a widget's value did nothing."""
    send = comm.send

    def with_nulls(self: object, data: Any = None, *rest: Any, **options: Any) -> None:
        if isinstance(data, dict) and data.get("method") == "update":
            state = {name: jsnull if v is None else v for name, v in data["state"].items()}
            data = {**data, "state": state}
        send(self, data, *rest, **options)

    comm.send = with_nulls


_keep_none(import_module("pyodide_kernel.comm").Comm)
_limit(sys.stdout)
_limit(sys.stderr)
for _name in "lsq_course.figures.live", "lsq_course.tutor":  # while the page is loading
    import_module(_name)


def lock_record_through(ask_page: Callable[[str], object]) -> None:
    """Making a folder is not atomic in a browser's storage, so the page holds the record's lock."""

    @contextmanager
    def locked(lock: Path) -> Iterator[None]:
        ask_page("lock")
        try:
            yield
        finally:
            ask_page("unlock")

    record.locked = locked


async def update(site: str, name: str) -> None:
    """Bring one of the reader's notebooks up to date with the site, and print what happened."""
    response = await pyfetch(f"{site}files/{quote(name)}", cache="no-cache")
    response.raise_for_status()
    with TemporaryDirectory() as originals:
        Path(originals, name).write_bytes(await response.bytes())
        print(*update_copies(Path(originals), Path("/drive")))


def rehearse(cells: list[str]) -> None:
    """Run cells with no page to show them on, and stop at any that fails."""
    shell.send_comm = lambda *message: None
    for cell in cells:
        shell.run_cell(cell).raise_error()
