"""The commands that follow `grade`. Each imports what it needs when it runs."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsq_course.homework.commands import summarise


def add_commands(commands: "_SubParsersAction[ArgumentParser]") -> None:
    def command(name: str, run: Callable[[Namespace], int], about: str) -> Callable[..., object]:
        parser = commands.add_parser(
            name, help=about, description=f"{about[0].upper()}{about[1:]}."
        )
        parser.set_defaults(run=run)
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="such as hw1")
        return parser.add_argument

    add = command("mark", _mark, "mark written answers and settle held work, in your browser")
    add("--no-browser", action="store_true", help="only print the address")
    add("--port", type=_port, default=0, metavar="N", help="default: any free")
    command("return", _return, "write the results again, with the marks now in marks.csv")
    command("gradescope", _gradescope, "write an autograder for Gradescope")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("give a whole number up to 65535")
    return int(text)


def _mark(arguments: Namespace) -> int:
    import webbrowser

    from lsq_course.homework.returning.publish import check_ready
    from lsq_course.homework.screen.server import Screen

    with Screen(arguments.folder, arguments.port) as screen:
        check_ready(screen.desk.graded.assignment)
        print(f"Mark at {screen.url}")
        print("Marks are saved as you go. Choose Finish there, or press Ctrl+C here.", flush=True)
        with suppress(KeyboardInterrupt):
            if not arguments.no_browser:
                webbrowser.open(screen.url)
            screen.serve_forever()
        with screen.turn:
            return _return(arguments)


def _return(arguments: Namespace) -> int:
    from lsq_course.homework.marking.grading import load
    from lsq_course.homework.returning.publish import check_ready, publish

    graded = load(arguments.folder)
    check_ready(graded.assignment)
    summarise(arguments.folder, *publish(graded))
    return 0


def _gradescope(arguments: Namespace) -> int:
    from lsq_course.homework.returning.gradescope import write_autograder
    from lsq_course.homework.setting.assignment import Assignment

    print(f"Upload to Gradescope:    {write_autograder(Assignment.load(arguments.folder))}")
    return 0
