"""A process that loads the libraries once, then forks a fresh copy of itself for each job.

The grader starts it as a new program and sends it nothing but folder names, so no answer, secret
or earlier submission is ever in the memory that a child inherits.
"""

import gc
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from lsq_course.homework.running.confine import die_with_parent
from lsq_course.homework.running.session import Session


def serve(forks: bool, libraries: list[str]) -> None:
    """For each folder named on stdin, print the child's process ID, then a line when it has ended.

    Without `fork` this process is the child, and serves once.
    """
    if sys.platform == "linux":
        die_with_parent()
    session = Session()
    for library in libraries:
        with suppress(ImportError):
            import_module(library)
    gc.freeze()  # or each child's collector would copy every page that it shares with us
    for line in sys.stdin.buffer:
        child = os.fork() if forks else 0
        if not child:
            try:
                os.write(1, b"%d\n" % os.getpid())
                session.run(Path(os.fsdecode(line.strip())))
            finally:
                os._exit(0)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        os.write(1, b"aborted\n" if code < 0 and code != -signal.SIGSEGV else b"ended\n")


if __name__ == "__main__":
    serve(forks=sys.argv[1] == "fork", libraries=sys.argv[2:])
