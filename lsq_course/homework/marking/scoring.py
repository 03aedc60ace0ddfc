"""From a student's work to a result: run it in a child, judge it here, apply the marks."""

import re
from dataclasses import dataclass, field

from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.collecting.work import Work
from lsq_course.homework.marking.marks import TOTAL, MarkingSheet
from lsq_course.homework.question import Frozen
from lsq_course.homework.running.runner import Outcome, Runner, Step, UnfinishedError
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest
from lsq_course.tutor import Key, Reading, judge

SOLUTIONS = re.compile(r"^[^#\n]*(lsq_course.{0,80}\b(lessons|bank)\b|\.solution\()", re.MULTILINE)


@dataclass
class Score:
    """One question's result. `message` is our own Markdown; the other text is not trusted."""

    points: float | None  # None while it waits for the instructor
    message: str = ""
    mistake: str = ""
    detail: str = ""
    doubt: str = ""
    comment: str = ""
    answered: bool = True


@dataclass
class Result:
    entry: Entry
    scores: dict[str, Score] = field(default_factory=dict)
    override: float | None = None
    comment: str = ""

    @property
    def doubts(self) -> list[str]:
        held = [f"{name}: {score.doubt}" for name, score in self.scores.items() if score.doubt]
        return [] if self.override is not None else self.entry.doubts + held

    @property
    def status(self) -> str:
        if self.override is not None:
            return "graded"
        if self.doubts or not self.entry.file:
            return "needs review" if self.doubts else "absent"
        waiting = any(score.points is None for score in self.scores.values())
        return "needs marking" if waiting else "graded"

    @property
    def total(self) -> float | None:
        """The points so far, or None where no number would be fair."""
        if self.override is not None or self.status in ("needs review", "absent"):
            return self.override
        return sum(score.points or 0 for score in self.scores.values())


def run_and_judge(entry: Entry, assignment: Assignment, runner: Runner) -> Result:
    result, work = Result(entry), entry.work
    if not work or not work.student_id:
        return result
    checked = [question for question in assignment.questions if not question.written]
    try:
        cells, early, final = _run(work, checked, runner)
    except UnfinishedError as error:
        entry.doubts.append(f"The notebook could not be run: {error}.")
        return result
    for question in checked:
        name = question.name
        score = _judge(question, work, final[name], cells)
        if not score.points and name in early and _judge(question, work, early[name], cells).points:
            score = Score(question.points, "Correct.")  # a later cell only reused a helper's name
            if any(_sets(name, source) for source in work.code[work.checks[name] :]):
                score = Score(None, doubt="it is right at its check, but a later cell replaces it.")
        result.scores[name] = score
    for name, text in work.written.items():
        waiting, blank = Score(None, detail=text), Score(0, "No answer was found.", answered=False)
        result.scores[name] = waiting if text else blank
    failures = [score.detail for score in result.scores.values() if score.mistake]
    errors = [str(cell.get("error"))[:300] for cell in cells] + failures
    missing = [error for error in errors if error.startswith("ModuleNotFoundError")]
    if missing and any(why.startswith(("ModuleNotFoundError", "NameError")) for why in failures):
        entry.doubts.append(f"It needs a library that is not installed here ({missing[0]}).")
    if any(SOLUTIONS.search(source) for source in work.code):
        entry.doubts.append("The code reaches for the course's lessons or solutions.")
    if not any(score.answered for score in result.scores.values()):
        entry.doubts.append("No answers were found: it may have been handed in unsaved.")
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


def _judge(question: Frozen, work: Work, outcome: Outcome, cells: list[Outcome]) -> Score:
    if "stopped" in outcome:
        return Score(0, "Your answer had to be stopped.", "stopped", f"It {outcome['stopped']}.")
    try:
        reading = Reading.from_json(outcome.get("reading"))
        verdict = judge(reading, Key(**question.variant(work.student_id)["key"]))
    except Exception:  # whatever one child sends, the rest of the class still gets graded
        return Score(None, doubt="its answer could not be read back.")
    if solver := str(outcome.get("solver", ""))[:200]:
        return Score(None, doubt=f"it calls {solver} (the result is {verdict.status}).")
    if verdict.status == "correct":
        return Score(question.points, "Correct.")
    if verdict.status == "incorrect":
        return Score(0, verdict.message, verdict.mistake or "other", verdict.detail)
    for source, cell in zip(work.code, cells, strict=True):
        if cell and _sets(question.name, source):
            why = f"It {cell['stopped']}." if "stopped" in cell else str(cell.get("error"))
            return Score(0, "The cell with your answer did not finish.", "cell failed", why[:300])
    return Score(0, f"No answer called `{question.name}` was found.", answered=False)


def apply_marks(result: Result, assignment: Assignment, sheet: MarkingSheet) -> None:
    """Take what the instructor has decided from the sheet, and add rows for what is left."""
    entry, work = result.entry, result.entry.work
    whole = "v" + digest([work.code, work.written] if work else entry.file)
    for question in assignment.questions:
        name, score = question.name, result.scores.get(question.name)
        version = "v" + digest(work.written[name]) if work and question.written else whole
        mark = sheet.find(entry.names, name, version)
        if mark and mark.version and not entry.file:
            entry.doubts = ["Their work was marked before, but is not among these submissions."]
        elif mark:
            score = score or Score(None)
            if mark.points == question.points and not question.written:
                score = Score(None)  # the instructor has overruled the diagnosis
            result.scores[name] = score
            score.points, score.comment, score.doubt = mark.points, mark.comment, ""
            score.message = f"{score.message * bool(score.mistake)}\n\nMarked by your instructor."
            if mark.version not in ("", version):
                score.doubt = "the work has changed since it was marked."
        if score and (score.points is None or score.doubt):
            shown = score.detail if question.written else f"{entry.file}: {score.doubt}"
            sheet.ask(entry.student, name, version, shown)
    if mark := sheet.find(entry.names, TOTAL, whole):
        if mark.version in ("", whole):
            result.override, result.comment = mark.points, mark.comment
        else:
            entry.doubts.append(f"The work has changed since it was given {mark.points:g} in all.")
    if entry.doubts and result.override is None:
        sheet.ask(
            entry.student, TOTAL, whole, f"{entry.file or 'No file'}: {' '.join(entry.doubts)}"
        )
