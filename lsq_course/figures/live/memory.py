"""Keep a figure's states in the learner's record, and put them back on another day."""

import dataclasses
import hashlib
import json
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from lsq_course import record
from lsq_course.figures import reruns

if TYPE_CHECKING:
    from lsq_course.figures.live.figure import LiveFigure


class Memory:
    """One figure's entry. Only the same cell, making the figure from the same arguments, finds it.

    The entry holds the states that differ from the start. `built` has those with which the backdrop
    was last built, so that points which were dragged come back on the axes that they were left on.
    """

    def __init__(self, figure: "LiveFigure", arguments: object) -> None:
        self.figure, self.key = figure, _key(figure.file_name, arguments)
        if entry := self.key and record.current().get("figures", self.key):
            with suppress(Exception):  # an entry that does not suit leaves the figure at its start
                figure.resume(
                    self._read(entry["built"]), self._read(entry["states"]), entry["touched"]
                )
        self._kept = self._entry()

    def keep(self) -> None:
        """Write the entry, if it has changed. Too slow for every move of a drag."""
        if self.key and (entry := self._entry()) != self._kept:
            with suppress(ValueError):
                json.dumps(entry, allow_nan=False)  # or a browser could not read the record
                record.current().keep("figures", self.key, **entry)
                self._kept = entry

    def _entry(self) -> record.Entry:
        figure = self.figure
        built, states = self._changes(figure.built_with), self._changes(figure.states())
        return {"built": built, "states": states, "touched": figure.touched}

    def _changes(self, states: Mapping[str, Any]) -> dict[str, Any]:
        start = self.figure.first_states
        changed = {name: plain(value) for name, value in states.items() if value is not start[name]}
        return {name: value for name, value in changed.items() if value != plain(start[name])}

    def _read(self, stored: Mapping[str, Any]) -> dict[str, Any]:
        return {name: like(self.figure.first_states[name], value) for name, value in stored.items()}


def plain(value: Any, array: Callable[[Any], object] = np.ndarray.tolist) -> Any:
    """A value in JSON's terms. What has none, such as the reader's function, is null."""
    if isinstance(value, str | int | float):
        return value
    if dataclasses.is_dataclass(value):
        return [plain(getattr(value, field.name), array) for field in dataclasses.fields(value)]
    if isinstance(value, Mapping):
        return {str(name): plain(part, array) for name, part in value.items()}
    if isinstance(value, tuple | list | range):
        return [plain(part, array) for part in value]
    if hasattr(value, "__array__"):
        return array(np.asarray(value))
    return None if callable(value) or not hasattr(value, "__dict__") else plain(vars(value), array)


def like(model: Any, value: Any) -> Any:
    """The reverse of `plain`, given another value of the same kind."""
    if not isinstance(value, list):
        return value
    if isinstance(model, np.ndarray):
        return np.array(value)
    parts = [like(None, part) for part in value]
    has_fields = dataclasses.is_dataclass(model) or hasattr(model, "_fields")
    kind: Any = type(model)
    return kind(*parts) if has_fields else tuple(parts)


def _key(name: str, arguments: object) -> str | None:
    """Such as "drag_a_line 5f0c… 1", where 1 counts the cell's figures that are alike."""
    cell, run = reruns.running_cell()
    if run is None:
        return None
    source = json.dumps([cell, plain(arguments, _digest)])
    key = f"{name} {hashlib.sha256(source.encode()).hexdigest()[:16]}"
    _made_in(run)[key] += 1
    return f"{key} {_made_in(run)[key]}"


def _digest(array: Any) -> str:
    content = array.astype("<f8").tobytes() if array.dtype.kind in "biuf" else repr(array.tolist())
    return hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()


@lru_cache(1)
def _made_in(run: str) -> Counter[str]:
    return Counter()
