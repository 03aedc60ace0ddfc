"""The child's side of grading: run a notebook's cells, probe its answers, report plain JSON.

Nothing here is trusted once a student's code has run, and nothing here knows a right answer.
"""

import json
import math
import mimetypes
import os
import random
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import psutil
from IPython.core.async_helpers import get_asyncio_loop
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from lsq_course.homework.running.confine import confine
from lsq_course.homework.student import last_checked
from lsq_course.tutor import Probe, probe


class Shell(InteractiveShell):
    """IPython with nobody watching: `!commands`, `%pip` and `%matplotlib` do nothing."""

    def ignore(self, *arguments: Any, **options: Any) -> Any:
        return None, None

    system = getoutput = enable_gui = enable_matplotlib = ask_exit = ignore
    showtraceback = showsyntaxerror = ignore


class Session:
    """Everything that is slow to load, ready for one job."""

    def __init__(self) -> None:
        mimetypes.init()  # openpyxl needs this, and it reads files that a child may not
        self.shell = Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
        self._run_cell("")
        probe("2m", Probe("expression", [{"m": 1}], ["m"]))  # builds the grammar

    def run(self, scratch: Path) -> None:
        """Do the job in this folder, and add a line to its report for each step."""
        job = json.loads((scratch / ".job").read_bytes())
        with (scratch / ".outcomes").open("a", encoding="utf-8") as report:
            _move_into(scratch)
            get_asyncio_loop()  # for `await`: make it now, since it needs a pair of sockets
            try:
                _limit(job)
                if job["confined"]:
                    confine(scratch, [Path(path) for path in job["private"]])
            except OSError as error:
                print(json.dumps({"refused": str(error)}), file=report, flush=True)
                return
            for step in job["steps"]:
                outcome = self._run_cell(step["cell"]) if "cell" in step else self._probe(**step)
                print(json.dumps(outcome), file=report, flush=True)
                if outcome.get("exhausted"):
                    return

    def _run_cell(self, source: str) -> dict[str, Any]:
        result = self.shell.run_cell(source, silent=True)  # type: ignore[no-untyped-call]
        plt.close("all")
        error = result.error_before_exec or result.error_in_exec
        if isinstance(error, MemoryError):
            return {"exhausted": True}  # what it hoarded would starve the later cells
        message = re.sub(r"<ipython-input-.*?>, ", "", f"{type(error).__name__}: {error}"[:300])
        cause = error and (error.__cause__ or error.__context__)
        return {} if error is None else {"error": message, "cause": type(cause).__name__}

    def _probe(self, answer: str, how: dict[str, Any]) -> dict[str, Any]:
        given = self.shell.user_ns.get(answer, ...)
        given = last_checked.get(answer, ...) if given is ... else given
        return {"reading": probe(given, Probe(**how), seconds=math.inf).to_json()}  # we keep time


def _move_into(scratch: Path) -> None:
    """Work in the scratch folder, cut off from the server's pipes, with fresh random numbers."""
    os.chdir(scratch)
    sys.path.append(str(scratch))  # a notebook can import what it writes beside itself
    tempfile.tempdir = str(scratch)
    os.environ |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], str(scratch))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in 0, 1, 2:
        os.dup2(nowhere, stream)
    random.seed()
    np.random.seed()  # noqa: NPY002  (students use the global generator)


def _limit(job: dict[str, Any]) -> None:
    """Limits that the kernel holds between the grader's own checks."""
    if sys.platform == "linux":
        import resource

        for limit, most in [
            (resource.RLIMIT_AS, psutil.Process().memory_info().vms + job["memory"]),
            (resource.RLIMIT_FSIZE, job["disk"]),
            (resource.RLIMIT_NOFILE, 64),
            (resource.RLIMIT_CORE, 0),
        ]:
            ceiling = resource.getrlimit(limit)[1]
            value = most if ceiling == resource.RLIM_INFINITY else min(most, ceiling)
            resource.setrlimit(limit, (value, value))
