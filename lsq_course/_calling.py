"""The one way to call a learner's function, for a check or for a figure."""

import contextlib
import dis
import functools
import io
import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

import numpy as np

from lsq_course import maths

SOLVERS = {
    "numpy": {"polyfit", "lstsq", "pinv", "fit"},
    "scipy": {"linregress", "lstsq", "curve_fit"},
    "statistics": {"linear_regression"},
    "statsmodels": {"fit"},
    "sklearn": {"fit"},
    "lsq_course": set(maths.__all__) - {"t_multiplier", "as_pair", "as_vector"},
}


class Endless(BaseException):
    """Time is up. No `except Exception` in the learner's code can catch this."""

    def __init__(self, when_dropped: Callable[[], None]) -> None:
        self.when_dropped = when_dropped

    def __del__(self) -> None:
        self.when_dropped()


@dataclass
class Watch:
    """Calls functions until its time is up, and notes what they did.

    It traces the running code, which needs no thread or signal, and so works in a browser. Where
    there is an alarm, that also stops one long operation, such as a sleep or a huge power.
    """

    seconds: float
    traced: bool = True  # tracing takes twice as long as the call
    printed: bool = False
    overwrote: bool = False
    ready_made: dict[str, str] = field(default_factory=dict)  # each solver called, and its package

    def __post_init__(self) -> None:
        self._deadline = time.monotonic() + self.seconds
        self._caller: FrameType | None = None
        self._import_began: float | None = None

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """The result on copies of the arrays. Raises Endless, or whatever the function raises."""
        copies = [each.copy() if isinstance(each, np.ndarray) else each for each in arguments]
        listener = _Listener()
        quiet = contextlib.redirect_stdout(listener)
        with np.errstate(all="ignore"), quiet, self._alarm(), self._tracing():
            result = function(*copies)
        self.printed = listener.heard
        self.overwrote |= any(
            copy is not each and copy.tobytes() != each.tobytes()
            for copy, each in zip(copies, arguments, strict=True)
        )
        return result

    @contextlib.contextmanager
    def _tracing(self) -> Iterator[None]:
        before, self._caller = sys.gettrace(), sys._getframe(2)
        sys.settrace(self._entered if self.traced else before)
        try:
            yield
        finally:
            self._caller = None
            sys.settrace(before)

    @contextlib.contextmanager
    def _alarm(self) -> Iterator[None]:
        is_main = threading.current_thread() is threading.main_thread()
        can_ring = is_main and sys.platform in ("linux", "darwin")
        if not (can_ring and self.traced and self.seconds < math.inf):
            yield
            return
        before = signal.signal(signal.SIGALRM, self._rung)
        timer = signal.setitimer(signal.ITIMER_REAL, self.seconds, 0.5)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, before)

    def _rung(self, number: int, frame: Any) -> None:
        if self._import_began is None:
            self._ticked(frame, "alarm", None)

    def _entered(self, frame: FrameType, event: str, argument: Any) -> Any:
        module = str(frame.f_globals.get("__name__"))
        if self._import_began is not None or module in (__name__, "contextlib"):
            return None
        if module.startswith(("importlib", "_frozen_importlib")):  # slow, and unsafe to stop
            self._import_began = time.monotonic()
            return self._importing
        if (package := _solver(frame)) and not any(map(_solver, self._frames(frame.f_back))):
            self.ready_made.setdefault(frame.f_code.co_name, package)
        self._ticked(frame, event, argument)
        if module.partition(".")[0] in SOLVERS:
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return self._ticked

    def _importing(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "return" and self._import_began is not None:
            self._deadline += time.monotonic() - self._import_began
            self._import_began = None
        return self._importing

    def _ticked(self, frame: FrameType, event: str, argument: Any) -> Any:
        if time.monotonic() > self._deadline:
            raise Endless(self._trace_again)
        return self._ticked

    def _trace_again(self) -> None:
        """Python stops tracing once a tracer raises, so a bare `except` would loop for ever."""
        if self._caller:
            for frame in self._frames(sys._getframe(2)):
                frame.f_trace = self._ticked
            sys.settrace(self._entered)

    def _frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        while frame and frame is not self._caller:
            yield frame
            frame = frame.f_back


@functools.lru_cache(maxsize=500)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass`, on one line, never starts a new line for a tracer to see."""
    return any(i.opcode in dis.hasjrel and i.argval == i.offset for i in dis.get_instructions(code))


def _solver(frame: FrameType) -> str:
    """The package, if this is a call to one of its ready-made solvers."""
    module, code = str(frame.f_globals.get("__name__")), frame.f_code
    package = module.partition(".")[0]
    ours = module.startswith(maths.__name__) and code.co_qualname == code.co_name
    known = code.co_name in SOLVERS.get(package, ())
    return package if known and (ours or package != "lsq_course") else ""


class _Listener(io.TextIOBase):
    """Notices printing, and keeps none of it."""

    heard = False

    def write(self, text: str) -> int:
        self.heard = True
        return len(text)
