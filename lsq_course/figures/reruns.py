"""When a cell runs again, let go of the figures that it showed last time."""

import gc
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

# For each cell: its latest run, and what to call when a later run takes over.
_latest: dict[object, tuple[object, list[Callable[[], object]]]] = {}


def running_cell() -> tuple[str | None, str | None]:
    """The cell's ID (or else its code; None in a widget's callback), and the ID of this run."""
    request = _request()
    cell = request.get("metadata", {}).get("cellId") or request.get("content", {}).get("code")
    return cell, request.get("header", {}).get("msg_id")


def _request() -> Any:
    return getattr(get_ipython(), "parent_header", {})


def on_rerun(release: Callable[[], object]) -> None:
    """Call `release` when the cell, or widget callback, now running next shows a figure."""
    cell, run = running_cell()
    cell = cell or _request().get("content", {}).get("comm_id")
    last_run, releases = _latest.get(cell, (run, []))
    if last_run != run:
        while releases:
            releases.pop()()
        gc.collect()  # a matplotlib figure is a cycle of references, holding megabytes of pixels
    if run is not None:  # outside a kernel there are no cells
        _latest[cell] = run, [*releases, release]


def close(*widgets: Any) -> None:
    """Close widgets, along with the further widgets that each one quietly opened."""
    for widget in widgets:
        for part in "layout", "style", "wire":
            if widget.has_trait(part):
                getattr(widget, part).close()
        widget.close()


def uncache_on_rerun(figure: object) -> None:
    """IPython keeps a cell's every past result in `Out`. Have it keep only the latest figure."""
    shell: Any = get_ipython()
    if shell is None:
        return
    number, results = shell.displayhook.prompt_count, shell.history_manager.output_hist

    def uncache() -> None:
        if results.get(number) is figure:
            shell.drop_by_id({f"_{number}": results.pop(number)})

    on_rerun(uncache)
