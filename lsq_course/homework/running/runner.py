"""Run students' code in watched child processes, and outlive whatever it does."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO, NoReturn

import psutil

from lsq_course.homework import MB, HomeworkError

Step = dict[str, Any]  # a cell to run or an answer to probe: see session.py
Outcome = dict[str, Any]  # what the child says came of it; {"stopped": why} if it never said

# macOS has fork, but its system libraries do not survive it.
CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
KEPT_VARIABLES = """HOME USERPROFILE LOCALAPPDATA SYSTEMROOT PATH LD_LIBRARY_PATH MPLCONFIGDIR
    XDG_CACHE_HOME""".split()  # noqa: SIM905
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
TOO_LONG, CRASHED = "ran for too long", "crashed Python"  # any other stop is one of our limits


@dataclass(frozen=True)
class Limits:
    """What one submission may use."""

    seconds: float = 10  # of processor time in one step, or three times as long by the clock
    accidents: int = 12  # steps that may be stopped before the whole submission is given up
    memory: int = 2048 * MB
    disk: int = 100 * MB
    files: int = 500
    threads: int = 32
    report: int = 8 * MB


class UnfinishedError(Exception):
    """A submission could not be run to its end."""


class CannotConfineError(HomeworkError):
    """This computer cannot shut students' code in. The message says why."""


class Runner:
    """One fork server, which runs one submission at a time."""

    def __init__(
        self,
        limits: Limits,
        confined: bool,
        private: Sequence[Path] = (),
        preload: Sequence[str] = (),
    ) -> None:
        if confined and not CAN_FORK:
            raise CannotConfineError("that needs Linux")
        self.limits, self._preload = limits, preload
        hidden = [str(path.resolve()) for path in private]
        self._settings = {"confined": confined, "private": hidden, **asdict(limits)}
        self._cleanup = ExitStack()
        self._home = self._cleanup.enter_context(_temporary_folder())
        self._listener = self._cleanup.enter_context(ThreadPoolExecutor(1))
        self._closed = False
        self._server = self._start()

    def check(self) -> None:
        """Refuse, before any student's code runs, unless a child can be set up as asked."""
        (outcome,) = self.run([{"cell": ""}])
        if "refused" in outcome:
            raise CannotConfineError(outcome["refused"])
        if "stopped" in outcome:
            raise HomeworkError("Python could not be started to run the submissions: see above.")

    def run(self, steps: Sequence[Step]) -> list[Outcome]:
        """Each step's outcome. When one has to be stopped, start afresh and leave it out."""
        stopped: dict[int, Outcome] = {}
        while len(stopped) <= self.limits.accidents and not self._closed:
            left = [index for index in range(len(steps)) if index not in stopped]
            done, why = self._attempt([steps[index] for index in left])
            if len(done) >= len(left):
                outcomes = dict(zip(left, done, strict=False)) | stopped
                return [outcomes[index] for index in range(len(steps))]
            stopped[left[len(done)]] = {"stopped": why}
        raise UnfinishedError(f"more than {self.limits.accidents} of its cells had to be stopped")

    def close(self) -> None:
        """End the server and its child."""
        self._closed = True
        with suppress(psutil.Error):
            for child in psutil.Process(self._server.pid).children(recursive=True):
                child.kill()
        self._stop()
        self._cleanup.close()

    def _start(self) -> subprocess.Popen[bytes]:
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        search_path = os.pathsep.join(path for path in sys.path if Path(path).is_absolute())
        ours = {"PYTHONPATH": search_path, "IPYTHONDIR": str(self._home), "MPLBACKEND": "agg"}
        how = ["fork", *self._preload] if CAN_FORK else ["once"]
        return subprocess.Popen(
            [sys.executable, "-P", "-X", "utf8", "-m", "lsq_course.homework.running.server", *how],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            env=kept | ours | ONE_THREAD,
            start_new_session=True,
        )

    def _stop(self) -> None:
        with self._server:  # leaving the block closes the pipes and waits
            self._server.kill()

    def _attempt(self, steps: list[Step]) -> tuple[list[Outcome], str]:
        """The outcomes of the steps that one child finished, and why it went no further."""
        if self._server.stdin is None or self._server.stdin.closed:
            self._server = self._start()
        requests, replies = self._server.stdin, self._server.stdout
        assert requests and replies
        with _temporary_folder() as scratch:
            job = json.dumps({"steps": steps, **self._settings})
            (scratch / ".job").write_text(job, encoding="utf-8")
            with (scratch / ".outcomes").open("w+b") as report:  # opened before the child can act
                requests.write(os.fsencode(scratch) + b"\n")
                child = replies.readline()
                if not child:
                    raise HomeworkError("The process that runs submissions has ended: see above.")
                ending = self._listener.submit(replies.readline)
                breach = self._watch(int(child), ending, scratch, report)
                if not ending.result():  # the server was itself the child
                    self._server.wait()
                    self._stop()
                done = _outcomes(report.read(self.limits.report))
                full = report.tell() == self.limits.report or shutil.disk_usage(scratch).free < MB
        if done and done[-1].get("exhausted"):
            return done[:-1], "used too much memory"
        if breach or full:
            return done, breach or "found no room on the grader's disk"
        if ending.result() == b"aborted\n":  # as a compiled library does when refused something
            return done, "was ended by a library, or by the system"
        return done, CRASHED

    def _watch(self, child: int, ending: Future[bytes], scratch: Path, report: BinaryIO) -> str:
        """Wait for the child to end. If it breaks a limit first, kill it and say which."""
        with suppress(psutil.Error):
            process = psutil.Process(child)
            size, step_began, born = -1, (0.0, 0.0), time.monotonic()
            while not wait([ending], timeout=0.05).done:
                cpu, clock = sum(process.cpu_times()[:2]), time.monotonic()
                if size != (size := os.fstat(report.fileno()).st_size):
                    step_began = cpu, clock
                seconds = max(cpu - step_began[0], (clock - step_began[1]) / 3, (clock - born) / 30)
                if breach := self._breach(process, scratch, seconds):
                    process.kill()
                    return breach
        return ""

    def _breach(self, process: psutil.Process, scratch: Path, seconds: float) -> str:
        if seconds > self.limits.seconds:
            return TOO_LONG
        if process.memory_info().rss > self.limits.memory:
            return "used too much memory"
        if process.num_threads() > self.limits.threads:
            return "started too many threads"
        return "" if _fits(scratch, self.limits) else "wrote too much to disk"


@contextmanager
def _temporary_folder() -> Iterator[Path]:
    folder = tempfile.TemporaryDirectory(prefix="lsq-", ignore_cleanup_errors=True)
    try:
        yield Path(folder.name)
    finally:
        with suppress(RecursionError):  # folders nested too deeply must not end the whole run
            folder.cleanup()


def _fits(scratch: Path, limits: Limits) -> bool:
    def fail(error: OSError) -> NoReturn:
        raise error

    size = count = 0
    try:
        for folder, folders, files in os.walk(scratch, onerror=fail):
            count += len(folders) + len(files)
            if count > limits.files:
                return False
            size += sum(Path(folder, name).lstat().st_size for name in files)
    except OSError as error:
        return isinstance(error, FileNotFoundError)  # a folder that we may not read could hide more
    return size <= limits.disk + limits.report  # the job and its report are in there too


def _outcomes(report: bytes) -> list[Outcome]:
    """The report's lines, up to the first that is not a JSON object."""
    outcomes = []
    with suppress(ValueError, RecursionError):
        for line in report.splitlines():
            if not isinstance(outcome := json.loads(line), dict):
                break
            outcomes.append(outcome)
    return outcomes
