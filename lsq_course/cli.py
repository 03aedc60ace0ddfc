"""The `lsq-course` command."""

import argparse
import io
import sys
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path

from lsq_course import DataError
from lsq_course.homework.commands import add_commands
from lsq_course.launch.web.command import add_command as add_site_command


def main(argv: list[str] | None = None) -> int:
    """Run one subcommand and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a redirected Windows console may have no "²"
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        status: int = arguments.run(arguments)
    except (DataError, OSError) as error:
        print(f"lsq-course: {_describe(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("lsq-course: interrupted", file=sys.stderr)
        return 130
    return status


def parse(argv: list[str]) -> argparse.Namespace:
    """Read the command line. From its first option on, that of `start` belongs to JupyterLab."""
    ours = argv
    if argv[:1] == ["start"] and not {"-h", "--help"} & set(argv):
        ours = list(takewhile(lambda word: not word.startswith("-"), argv))
    return _parser().parse_args(ours, argparse.Namespace(lab_options=argv[len(ours) :]))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lsq-course", description="A least-squares course in Jupyter notebooks."
    )
    parser.add_argument("--version", action="version", version=version("lsq-course"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    start = commands.add_parser(
        "start",
        help="open your own copy of the lessons in JupyterLab",
        usage="lsq-course start [FOLDER] [JupyterLab options]",
        description="Copy the lessons to FOLDER and open the first in JupyterLab. "
        "A lesson that you have edited is never overwritten.",
        epilog="Options after FOLDER go to JupyterLab, for example --port 8890 or --no-browser.",
    )
    start.add_argument(
        "folder",
        nargs="?",
        type=Path,
        metavar="FOLDER",
        help="where your work is kept (default: my-course, or the current folder if it is one)",
    )
    start.set_defaults(run=_start)
    add_site_command(commands)
    add_commands(commands)
    return parser


def _start(arguments: argparse.Namespace) -> int:
    from lsq_course.launch.lab import start  # JupyterLab is slow to import, and --help needs none

    start(arguments.folder, arguments.lab_options)
    return 0


def _describe(error: Exception) -> str:
    """The message, without the "[Errno 13]" that Python puts before an OSError's."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)
