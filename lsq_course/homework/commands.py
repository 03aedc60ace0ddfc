"""The homework commands. Each imports what it needs when it runs, so that --help stays quick."""

import re
import shlex
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _SubParsersAction
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lsq_course.homework import MB, HomeworkError

if TYPE_CHECKING:
    from lsq_course.homework.marking.settling import Result


def add_commands(commands: "_SubParsersAction[ArgumentParser]") -> None:
    def command(name: str, run: Callable[[Namespace], int], about: str) -> Callable[..., object]:
        parser = commands.add_parser(
            name, help=about, description=f"{about[0].upper()}{about[1:]}."
        )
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
    add("--web", default="", metavar="URL", help="your web edition's address, for the hand-out")
    add("--title", default="", help="for the notebook and the feedback")
    add("--instructions", default="", metavar="TEXT", help="your own words, in Markdown")
    add("--due", default="", metavar="WHEN", help='as students should read it: "Friday 5 March"')
    add("--id", default="student ID", metavar="WHICH", help='to type, such as "university email"')
    add("--gradescope", action="store_true", help="also write an autograder for Gradescope")

    add = command("key", _key, "show one student's data and right answers")
    add("--student", required=True, metavar="ID")
    add("--out", type=Path, metavar="FILE", help="write their notebook, solved, instead")

    add = command("amend", _amend, "correct a question that is already out, and regrade")
    add("question", metavar="QUESTION", help="its name or number")
    add("--replace", nargs=2, default=(), metavar=("OLD", "NEW"), help="correct its wording")
    add("--key", type=Path, metavar="FILE", help="take its answer from your corrected questions")
    add("--points", type=float, metavar="N", help="change what it is worth")
    for flag, about in [
        ("drop", "leave it out of the total"),
        ("everyone", "give everyone its points"),
        ("restore", "undo --drop or --everyone"),
    ]:
        add(f"--{flag}", dest="standing", action="append_const", const=flag, help=about)

    add = command("grade", _grade, "grade a folder of notebooks, or a platform's download")
    add("sources", nargs="*", type=Path, metavar="SUBMISSIONS", help="to add: folders or zip files")
    add("--recorded", action="store_true", help="mark the saved answers, and run no code")
    add("--afresh", action="store_true", help="forget the submissions of earlier runs")
    add("--roster", type=Path, metavar="CSV", help="a class list, or your platform's export")
    add("--column", default="", metavar="TITLE", help="the gradebook's column to fill in")
    add("--timeout", type=_positive, default=10, metavar="SECONDS", help="for a cell (default 10)")
    add("--memory", type=_positive, default=2048, metavar="MB", help="for each (default 2048)")
    add("--jobs", type=_positive, metavar="N", help="how many at once (default: one a core)")
    add("--unconfined", action="store_true", help="give students' code your files and network")

    command("sample", _sample, "make a homework with a made-up class, ready to grade")

    add = command("mark", _mark, "mark written answers and settle held work, in your browser")
    add("--no-browser", action="store_true", help="only print the address")
    command("return", _return, "write the results again, with the marks now in marks.csv")
    command("gradescope", _gradescope, "write an autograder for Gradescope")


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
            points = sum(part.points for part in question.parts or [question])
            print(f"  {question.name:<22} {question.kind:<10} {points:g} points  {question.title}")
    return 0


def _assign(arguments: Namespace) -> int:
    from lsq_course.homework.bank import choose
    from lsq_course.homework.setting.assigning import assign, private_questions

    questions = choose(arguments.lessons, arguments.questions)
    questions += private_questions(arguments.private) if arguments.private else []
    if not questions:
        raise HomeworkError("Choose questions with --lessons, --questions or --private.")
    wording = {name: getattr(arguments, name) for name in ("web", "title", "instructions", "due")}
    made = assign(arguments.folder, questions, arguments.binder, id_name=arguments.id, **wording)
    print(f"Questions: {len(questions)}. Points: {made.points:g}.")
    print(f"Students are asked for their {made.id_name}: your roster must list it (see --id).")
    print(f"Hand out:                {made.folder / 'student'}")
    print(f"Keep private, and safe:  {made.folder / 'instructor'}")
    return _gradescope(arguments) if arguments.gradescope else 0


def _gradescope(arguments: Namespace) -> int:
    from lsq_course.homework.returning.gradescope import write_autograder
    from lsq_course.homework.setting.assignment import Assignment

    print(f"Upload to Gradescope:    {write_autograder(Assignment.load(arguments.folder))}")
    return 0


def _key(arguments: Namespace) -> int:
    from lsq_course.homework.setting.assigning import expected_answers, write_key
    from lsq_course.homework.setting.assignment import Assignment

    assignment = Assignment.load(arguments.folder)
    if arguments.out:
        write_key(assignment, arguments.student, arguments.out)
        print(f"Wrote {arguments.out}")
    else:
        print(expected_answers(assignment, arguments.student))
    return 0


def _amend(arguments: Namespace) -> int:
    from lsq_course.homework.returning.publish import check_ready
    from lsq_course.homework.setting.amending import amend
    from lsq_course.homework.setting.assigning import private_questions
    from lsq_course.homework.setting.assignment import Assignment

    folder, standing = arguments.folder, set(arguments.standing or [""])
    if len(standing) > 1:
        raise HomeworkError("Give only one of --drop, --everyone and --restore.")
    check_ready(Assignment.load(folder))
    done = amend(
        folder,
        arguments.question,
        wording=arguments.replace,
        key=private_questions(arguments.key) if arguments.key else (),
        points=arguments.points,
        standing=standing.pop(),
    )
    print(*done, sep="\n")
    if (folder / "instructor" / "gradescope.zip").exists():  # it holds a copy of the old key
        _gradescope(arguments)
    if (folder / "instructor" / "runs.json").exists():
        _return(arguments)
    elif (folder / "results").exists():
        print("Grade the submissions again, to bring the results up to date.")
    return 0


def _grade(arguments: Namespace) -> int:
    from lsq_course.homework.marking.grading import grade
    from lsq_course.homework.running.runner import Limits

    if arguments.recorded and arguments.unconfined:
        raise HomeworkError("Give --recorded, which runs no code, or --unconfined, and not both.")
    results, notes = grade(
        arguments.folder,
        arguments.sources,
        arguments.roster,
        arguments.column,
        Limits(seconds=arguments.timeout, memory=arguments.memory * MB),
        confined=not arguments.unconfined,
        jobs=arguments.jobs,
        recorded=arguments.recorded,
        afresh=arguments.afresh,
    )
    _summarise(arguments.folder, results, notes)
    return 0


def _mark(arguments: Namespace) -> int:
    import webbrowser

    from lsq_course.homework.returning.publish import check_ready
    from lsq_course.homework.screen.server import Screen

    with Screen(arguments.folder) as screen:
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
    _summarise(arguments.folder, *publish(graded))
    return 0


def _summarise(folder: Path, results: Sequence["Result"], notes: Sequence[str]) -> None:
    from lsq_course.homework.returning.gradebooks import FILES

    counts = Counter(result.status for result in results)
    print(*notes, ", ".join(f"{status}: {count}" for status, count in counts.items()), sep="\n")
    print(f"The results are in {folder / 'results'}: start with report.html.")
    if counts["needs marking"] or counts["needs review"]:
        print(f"To mark what is left:  {_command('mark', folder)}")
    if counts["graded"] and (uploads := [n for n in FILES if (folder / "results" / n).exists()]):
        print(f"To return the {counts['graded']} graded, upload {' and '.join(uploads)}.")


def _sample(arguments: Namespace) -> int:
    from lsq_course.homework.setting.sample import write_sample

    submissions, roster = write_sample(arguments.folder)
    print("Made a homework and a made-up class. To grade it:")
    print(_command("grade", arguments.folder, submissions, "--roster", roster))
    return 0


def _command(*words: object) -> str:
    """A line to paste into this system's shell. To cmd.exe, a single quote is part of the name."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["lsq-course", *map(str, words)])
