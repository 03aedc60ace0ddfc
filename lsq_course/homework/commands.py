"""The homework commands. Each imports what it needs when it runs, so that --help stays quick."""

import re
import shlex
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from lsq_course.homework import MB, HomeworkError


def add_commands(commands: "_SubParsersAction[ArgumentParser]") -> None:
    def command(name: str, run: Callable[[Namespace], int], about: str) -> Callable[..., object]:
        parser = commands.add_parser(name, help=about, description=f"{about.capitalize()}.")
        parser.set_defaults(run=run)
        if run is not _questions:
            parser.add_argument("folder", type=Path, metavar="FOLDER", help="such as hw1")
        return parser.add_argument

    command("questions", _questions, "list the homework questions in the bank")

    add = command("assign", _assign, "make a homework: one notebook for the class, and its key")
    add("--lessons", action="extend", type=_lessons, default=[], help="such as 1-6, or 2,4-5")
    add("--questions", action="extend", nargs="+", default=[], metavar="NAME", help="by name")
    add("--private", type=Path, metavar="FILE", help="a Python file of your own questions")
    add("--binder", default="", metavar="URL", help="your Binder link, for the hand-out")

    add = command("key", _key, "write one student's notebook, solved")
    add("--student", required=True, metavar="ID")
    add("--out", required=True, type=Path, metavar="FILE")

    add = command("grade", _grade, "grade a folder of notebooks, or a platform's download")
    add("sources", nargs="+", type=Path, metavar="SUBMISSIONS", help="folders or zip files")
    add("--roster", type=Path, metavar="CSV", help="a class list, or a Canvas or Moodle export")
    add("--column", default="", metavar="TITLE", help="the Canvas column to fill in")
    add("--timeout", type=_positive, default=10, metavar="SECONDS", help="for a cell (default 10)")
    add("--memory", type=_positive, default=2048, metavar="MB", help="for each (default 2048)")
    add("--jobs", type=_positive, metavar="N", help="how many at once (default: one a core)")
    add("--unconfined", action="store_true", help="give students' code your files and network")

    command("sample", _sample, "make a homework with a made-up class, ready to grade")


def _lessons(text: str) -> list[int]:
    spans = [re.fullmatch(r"\s*(\d\d?)(?:[-–](\d\d?))?\s*", part) for part in text.split(",")]
    ranges = [range(int(s[1]), int(s[2] or s[1]) + 1) if s else range(0) for s in spans]
    if not all(ranges):
        raise ArgumentTypeError("write lessons as 3, 1-6 or 2,4-5")
    return [lesson for span in ranges for lesson in span]


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number above 0")
    return int(text)


def _questions(arguments: Namespace) -> int:
    from lsq_course.homework.bank import BANK

    for lesson, questions in BANK.items():
        print(f"Lesson {lesson}")
        for question in questions:
            print(f"  {question.name:<26}{question.kind:<12}{question.title}")
    return 0


def _assign(arguments: Namespace) -> int:
    from lsq_course.homework.bank import choose
    from lsq_course.homework.setting.assignment import assign, private_questions

    questions = choose(arguments.lessons, arguments.questions)
    questions += private_questions(arguments.private) if arguments.private else []
    if not questions:
        raise HomeworkError("Choose questions with --lessons, --questions or --private.")
    made = assign(arguments.folder, questions, arguments.binder)
    print(f"Questions: {len(questions)}. Points: {made.points:g}.")
    print(f"Hand out:                {made.folder / 'student'}")
    print(f"Keep private, and safe:  {made.folder / 'instructor'}")
    return 0


def _key(arguments: Namespace) -> int:
    from lsq_course.homework.setting.assignment import Assignment, write_key

    write_key(Assignment.load(arguments.folder), arguments.student, arguments.out)
    print(f"Wrote {arguments.out}")
    return 0


def _grade(arguments: Namespace) -> int:
    from lsq_course.homework.marking.grading import grade
    from lsq_course.homework.running.runner import Limits

    folder = arguments.folder
    results, notes = grade(
        folder,
        arguments.sources,
        arguments.roster,
        arguments.column,
        Limits(seconds=arguments.timeout, memory=arguments.memory * MB),
        confined=not arguments.unconfined,
        jobs=arguments.jobs,
    )
    counts = Counter(result.status for result in results)
    print(*notes, ", ".join(f"{status}: {count}" for status, count in counts.items()), sep="\n")
    print(f"The results are in {folder / 'results'}: start with report.html.")
    if counts["needs marking"] or counts["needs review"]:
        print(f"Enter your marks in {folder / 'instructor' / 'marks.csv'}, then grade again.")
    return 0


def _sample(arguments: Namespace) -> int:
    from lsq_course.homework.setting.sample import write_sample

    submissions, roster = write_sample(arguments.folder)
    command = ["lsq-course", "grade", arguments.folder, submissions, "--roster", roster]
    print(
        "Made a homework and a made-up class. To grade it:", shlex.join(map(str, command)), sep="\n"
    )
    return 0
