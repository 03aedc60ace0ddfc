"""From a student's work to a result: run it in a child, judge it here, apply the marks."""

import re
from dataclasses import dataclass, field, replace

from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.collecting.roster import Roster
from lsq_course.homework.collecting.work import Work
from lsq_course.homework.question import Frozen
from lsq_course.homework.running.runner import Outcome, Runner, Step, UnfinishedError
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest
from lsq_course.tutor import Key, Reading, judge

SOLUTIONS = re.compile(r"^[^#\n]*(lsq_course.{0,80}\b(lessons|bank)\b|\.solution\()", re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    """One question's result, before the instructor's marks.

    `message` is our own Markdown. `detail`, `held`, `given` and `cells` hold a student's text.
    """

    verdict: str  # correct, partly, incorrect, unanswered, written or held
    points: float | None = None  # None while it waits for the instructor
    message: str = ""
    mistake: str = ""
    detail: str = ""
    held: str = ""  # why
    offered: float | None = None  # what a held answer seems to be worth
    given: str = ""
    cells: list[Cell] = field(default_factory=list)
    version: str = ""


@dataclass(frozen=True)
class Paper:
    """One student's work, judged. It has no answers if it could not be read."""

    entry: Entry
    version: str
    answers: dict[str, Answer] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # about the work as a whole
    rivals: list["Paper"] = field(default_factory=list)


@dataclass(frozen=True)
class Graded:
    """A whole class, judged."""

    assignment: Assignment
    roster: Roster
    papers: list[Paper]
    notes: list[str]


def run_and_judge(entry: Entry, assignment: Assignment, runner: Runner) -> Paper:
    work = entry.work
    result = Paper(entry, "v" + digest([work.code, work.written] if work else entry.file))
    if not work or not work.student_id:
        return result
    checked = [question for question in assignment.questions if not question.written]
    try:
        cells, early, final = _run(work, checked, runner)
    except UnfinishedError as error:
        result.doubts.append(f"The notebook could not be run: {error}.")
        return result
    for question in checked:
        name = question.name
        score = _judge(question, work, final[name], cells)
        if not score.points and name in early and _judge(question, work, early[name], cells).points:
            score = Answer("correct", question.points, "Correct.")
            if any(_sets(name, source) for source in work.code[work.checks[name] :]):
                score = Answer(
                    "held", held="it is right at its check, but a later cell replaces it."
                )
        result.answers[name] = replace(score, cells=work.under[name], version=result.version)
    for name, text in work.written.items():
        waiting, blank = (
            Answer("written", given=text),
            Answer("unanswered", 0, "No answer was found."),
        )
        result.answers[name] = replace(
            waiting if text else blank, cells=work.under[name], version="v" + digest(text)
        )
    failures = [score.detail for score in result.answers.values() if score.mistake]
    errors = [str(cell.get("error"))[:300] for cell in cells] + failures
    missing = [error for error in errors if error.startswith("ModuleNotFoundError")]
    if missing and any(why.startswith(("ModuleNotFoundError", "NameError")) for why in failures):
        result.doubts.append(f"It needs a library that is not installed here ({missing[0]}).")
    if any(SOLUTIONS.search(source) for source in work.code):
        result.doubts.append("The code reaches for the course's lessons or solutions.")
    if not any(score.verdict != "unanswered" for score in result.answers.values()):
        result.doubts.append("No answers were found: it may have been handed in unsaved.")
    return result


def _run(
    work: Work, questions: list[Frozen], runner: Runner
) -> tuple[list[Outcome], dict[str, Outcome], dict[str, Outcome]]:
    """What came of each cell, of reading answers at their checks, and of reading all at the end."""
    probes = {q.name: q.variant(work.student_id)["probe"] for q in questions}
    steps: dict[tuple[str, int | str], Step] = {}
    for place, source in enumerate(work.code):
        for name in (name for name in probes if work.checks.get(name) == place):
            steps["early", name] = {"answer": name, "how": probes[name]}
        steps["cell", place] = {"cell": source}
    steps |= {("final", name): {"answer": name, "how": how} for name, how in probes.items()}
    outcomes = dict(zip(steps, runner.run(list(steps.values())), strict=True))
    return (
        [outcomes["cell", place] for place in range(len(work.code))],
        {name: outcomes["early", name] for name in probes if ("early", name) in outcomes},
        {name: outcomes["final", name] for name in probes},
    )


def _sets(name: str, source: str) -> bool:
    return bool(re.search(rf"\bdef {name}\b|\b{name}\b[\w, \])]{{0,80}}=(?!=)", source))


def _judge(question: Frozen, work: Work, outcome: Outcome, cells: list[Outcome]) -> Answer:
    if "stopped" in outcome:
        return Answer(
            "incorrect", 0, "Your answer had to be stopped.", "stopped", f"It {outcome['stopped']}."
        )
    try:
        reading = Reading.from_json(outcome.get("reading"))
        verdict = judge(reading, Key(**question.variant(work.student_id)["key"]))
    except Exception:  # whatever one child sends, the rest of the class still gets graded
        return Answer("held", held="its answer could not be read back.")
    if solver := str(outcome.get("solver", ""))[:200]:
        return Answer("held", held=f"it calls {solver} (the result is {verdict.status}).")
    if verdict.status == "correct":
        return Answer("correct", question.points, "Correct.")
    if verdict.status == "incorrect":
        return Answer("incorrect", 0, verdict.message, verdict.mistake or "other", verdict.detail)
    for source, cell in zip(work.code, cells, strict=True):
        if cell and _sets(question.name, source):
            why = f"It {cell['stopped']}." if "stopped" in cell else str(cell.get("error"))
            return Answer(
                "incorrect",
                0,
                "The cell with your answer did not finish.",
                "cell failed",
                why[:300],
            )
    return Answer("unanswered", 0, f"No answer called `{question.name}` was found.")
