"""From the evidence about a student's work to a verdict on each answer.

The rule: when the grader cannot be sure, it holds the work and says why.
"""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from lsq_course.homework import READING, by_hand
from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.collecting.roster import Roster
from lsq_course.homework.collecting.work import Work, astray
from lsq_course.homework.lineage import Lineage, statements
from lsq_course.homework.marking.credit import Credit, credit, followed_through, has_right_formula
from lsq_course.homework.marking.evidence import STALE, Evidence, from_record
from lsq_course.homework.question import Frozen, as_text
from lsq_course.homework.running.runner import CRASHED, TOO_LONG, Outcome
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest
from lsq_course.tutor import Reading

SOLUTIONS = re.compile(r"^[^#\n]*(lsq_course.{0,80}\b(lessons|bank)\b|\.solution\()", re.MULTILINE)
# Errors that come from where the code runs, and not from what it says.
CIRCUMSTANCE = re.compile(
    r"\b(ModuleNotFound|Import|OS|IO|BlockingIO|Permission|FileNotFound|Memory|Runtime|Usage|URL"
    r"|Operational)Error\b|PanicException|\[Errno |os error"
)
FOLLOWS = "This follows correctly from your earlier answer, so that slip costs nothing more."
FREE = "Everyone has been given the points for this question."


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

    @property
    def worth(self) -> float:
        return self.points or self.offered or 0

    @property
    def if_accepted(self) -> float | None:
        """What it earns if the instructor accepts it."""
        return self.offered if self.points is None else self.points


@dataclass(frozen=True)
class Paper:
    """One student's work, judged. It has no answers if it could not be read."""

    entry: Entry
    version: str
    answers: dict[str, Answer] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # about the work as a whole
    rivals: list["Paper"] = field(default_factory=list)

    @property
    def earned(self) -> float:
        """The grader's points so far, before the instructor's marks."""
        return sum(answer.points or 0 for answer in self.answers.values())


@dataclass(frozen=True)
class Graded:
    """A whole class, judged."""

    assignment: Assignment
    roster: Roster
    papers: list[Paper]
    notes: list[str]


def judge_work(entry: Entry, assignment: Assignment, run: Evidence | None = None) -> Paper:
    """Judge by a run of the notebook, with its record as a second witness, or by the record."""
    work = entry.work
    paper = Paper(entry, "v" + digest(_content(work) if work else entry.file))
    if not work or not work.student_id:
        return paper
    if run and run.unfinished:
        return replace(paper, doubts=[f"The notebook could not be run: {run.unfinished}."])
    judge, attempted = _Judge(work, assignment, run), False
    for question in assignment.handed_out:
        if question.written:
            answer = _written(work, question, assignment)
        else:
            answer = replace(judge.answer(question), version=paper.version)
        attempted |= answer.verdict != "unanswered"
        if question.free:
            free = Answer("correct", question.points, FREE)
            answer = replace(free, given=answer.given, version=answer.version)
        if not question.dropped:
            paper.answers[question.name] = replace(answer, cells=work.under[question.name])
    if any(SOLUTIONS.search(source) for source in work.code[3:]):
        paper.doubts.append("The code reaches for the course's lessons or solutions.")
    if not attempted:
        paper.doubts.append("No answers were found: it may have been handed in unsaved.")
    return paper


def _written(work: Work, question: Frozen, assignment: Assignment) -> Answer:
    if not (text := work.written[question.name] or astray(work, question, assignment)):
        return Answer("unanswered", 0, "No answer was found.", version="v" + digest(""))
    # A new picture may have the old one's name. Format 1's marks know only the text.
    pictures = [each for cell in work.under[question.name] for each in cell.attachments]
    content = [text, pictures] if pictures and assignment.records else text
    return Answer("written", given=text, version="v" + digest(content))


def _content(work: Work) -> list[object]:
    """All that a mark can depend on. Marks are tied to its digest, so it must never change."""
    records = {data for cell in work.cells for mime, data in cell.outputs if mime == READING}
    return [work.code, work.written, *sorted(records)]


class _Judge:
    """Judges one notebook's answers, in order."""

    def __init__(self, work: Work, assignment: Assignment, run: Evidence | None) -> None:
        self.work, self.assignment, self.ran = work, assignment, run is not None
        self.evidence = run or self.record
        outcomes = zip(work.code, self.evidence.cells, strict=True)
        self.failed = [(source, outcome) for source, outcome in outcomes if outcome]
        self._numbers: dict[str, Any] = {}  # the student's own, to follow through
        self._slipped: set[str] = set()  # the whole questions in which an earlier part went wrong
        self._untraced: set[str] = set()  # and those in which it gave no numbers to follow

    @cached_property
    def record(self) -> Evidence:
        return from_record(self.work, self.assignment)

    def answer(self, question: Frozen) -> Answer:
        name, evidence = question.name, self.evidence
        outcome = evidence.final[name]
        answer = self._judge(question, outcome)
        if answer.points != question.points and name in evidence.early:
            early = self._judge(question, evidence.early[name])
            if early.worth > answer.worth:  # a later cell may only have reused a helper's name
                answer, outcome = early, evidence.early[name]
                if any(_sets(name, source) for source in self.work.code[self.work.checks[name] :]):
                    answer = _hold(
                        early, "It is better at its check, but a later cell replaces it."
                    )
        if answer.points is not None and answer.points < question.points:
            answer = self._in_doubt(question, answer, outcome) or answer
        self._remember(question, answer, outcome)
        return answer

    def _in_doubt(self, question: Frozen, answer: Answer, outcome: Outcome) -> Answer | None:
        """An answer that has lost marks, held, if the fault may be the grader's."""
        name = question.name
        if outcome.get("edited"):
            return _hold(answer, STALE)
        if self.ran and self.assignment.records:
            saved = self.record.final[name]
            for reading in saved.get("earlier", [saved.get("reading")]):
                if (witness := self._judge(question, {"reading": reading})).worth > answer.worth:
                    why = "It came out better when the student ran it than when the grader did."
                    return _hold(witness, f"{why} {answer.detail}".strip())
        if failed := self._our_failure(name, answer, outcome):
            why = f"Its code failed, perhaps only because of where it was run. {_failure(failed)}"
            return Answer("held", held=why, given=answer.given)
        if answer.verdict == "incorrect" and self._misread(question):
            why = "The right formula is in the work, but is not what was read as the answer."
            return Answer("held", held=why, offered=question.points)
        if answer.verdict == "unanswered" and self._attempted(name):
            why = f"There is work under the question, but no answer called {name}."
            return Answer("held", held=why)
        return None

    def _our_failure(self, name: str, answer: Answer, outcome: Outcome) -> Outcome | None:
        """A failure that the answer may depend on, and that the student may not have met."""
        code = self.work.code
        finished = {
            cell.source
            for cell in self.work.cells
            if cell.ran and all(output.mime != "error" for output in cell.outputs)
        }
        if ours := {s: why for s, why in self.failed if s in finished or _circumstantial(why)}:
            needed = Lineage(code).of(name) != Lineage(s for s in code if s not in ours).of(name)
            setting = [source for source in ours if _sets(name, source)]
            if needed or setting or "NameError" in answer.detail:
                return ours[(setting or list(ours))[0]]
        own = outcome if "stopped" in outcome else {"error": answer.detail}
        return own if _circumstantial(own) else None

    def _misread(self, question: Frozen) -> bool:
        """Only a formula's last line is read, which may be a remark. Format 1 asks for no text."""
        variant = question.variant(self.work.student_id)
        if variant["key"]["kind"] != "expression" or not self.assignment.records:
            return False
        typed = "\n".join(cell.source for cell in self.work.under[question.name])
        return has_right_formula(typed, variant)

    def _attempted(self, name: str) -> bool:
        """Whether the question has prose under it, or code that is neither blank nor broken."""
        broken = {source.strip() for source, why in self.failed if not _circumstantial(why)}
        return any(
            cell.kind == "markdown" or any(each.digest for each in statements(cell.source))
            for cell in self.work.under[name]
            if cell.source not in broken
        )

    def _remember(self, question: Frozen, answer: Answer, outcome: Outcome) -> None:
        if not question.group or answer.verdict == "unanswered":
            return
        reading, right = _reading(outcome), question.variant(self.work.student_id)["key"]["right"]
        if answer.points != question.points:
            self._slipped.add(question.group)
        if reading and [each.shape for each in reading.values] == [np.shape(right[0])]:
            self._numbers[question.name] = reading.values[0]
        elif answer.points != question.points:
            self._untraced.add(question.group)

    def _judge(self, question: Frozen, outcome: Outcome) -> Answer:
        if "held" in outcome:
            earlier = [self._judge(question, {"reading": r}) for r in outcome.get("earlier", [])]
            return _hold(earlier[-1] if earlier else Answer("held"), str(outcome["held"])[:200])
        if "stopped" in outcome:
            why = _failure(outcome)
            return Answer("incorrect", 0, "Your answer had to be stopped.", "stopped", why)
        if not (reading := _reading(outcome)):
            return Answer("held", held="The answer could not be read back.")
        if reading.problem == "blank":
            return self._unanswered(question.name)
        with np.errstate(all="ignore"):
            earned = self._credit(question, reading)
        share = earned.share if question.part_marks else int(earned.share)
        verdict = "correct" if share == 1 else "partly" if share else "incorrect"
        points = question.points if share == 1 else round(share * question.points, 2)
        given = _given(reading, question.variant(self.work.student_id)["probe"])
        answer = Answer(verdict, points, earned.message, earned.mistake, earned.detail, given=given)
        if reading.ready_made:
            return _hold(answer, f"It calls {reading.ready_made}, which was not to be used here.")
        return _hold(answer, earned.held) if earned.held else answer

    def _credit(self, question: Frozen, reading: Reading) -> Credit:
        variant = question.variant(self.work.student_id)
        earned = credit(reading, variant)
        if (earned.share < 1 or earned.held) and "slack" not in variant:
            earned = credit(reading, _with_slack(question, variant))
        if not question.group or (earned.share == 1 and not earned.held):
            return earned
        parts = [each for each in self.assignment.handed_out if each.group == question.group]
        parts = parts[: [each.name for each in parts].index(question.name) + 1]
        carried = followed_through(reading, parts, self.work.student_id, self._numbers)
        slipped = question.whole in self._slipped
        if carried and carried.share == 1:
            return replace(carried, message=FOLLOWS) if slipped else carried
        if not earned.known and ((carried and slipped) or question.group in self._untraced):
            why = "An earlier part is wrong, and this may follow from it by another route."
            return Credit(max(earned.share, (carried or earned).share), held=why)
        return earned

    def _unanswered(self, name: str) -> Answer:
        for source, why in self.failed:
            if _sets(name, source):
                message = "The cell with your answer did not finish."
                return Answer("incorrect", 0, message, "cell failed", _failure(why))
        return Answer("unanswered", 0, f"No answer called `{name}` was found.")


def _hold(answer: Answer, why: str) -> Answer:
    return Answer("held", held=why, offered=answer.if_accepted, given=answer.given)


def _failure(outcome: Outcome) -> str:
    why = f"It {outcome['stopped']}." if "stopped" in outcome else str(outcome.get("error"))
    return why[:300]


def _circumstantial(outcome: Outcome) -> bool:
    if "stopped" in outcome:
        return outcome["stopped"] not in (TOO_LONG, CRASHED)
    return bool(CIRCUMSTANCE.search(f"{outcome.get('error')} {outcome.get('cause')}"[:1000]))


def _sets(name: str, source: str) -> bool:
    """Whether a cell means to set a name, even if it is not valid Python."""
    return bool(re.search(rf"\bdef {name}\b|\b{name}\b[\w, \])]{{0,80}}=(?!=)", source))


def _reading(outcome: Outcome) -> Reading | None:
    try:
        return Reading.from_json(outcome.get("reading"))
    except Exception:  # whatever one notebook holds, the rest of the class still gets graded
        return None


def _given(reading: Reading, how: dict[str, Any]) -> str:
    """A number, an array or a choice, as text. A function or a formula shows in its cell."""
    if len(reading.values) != 1 or how["kind"] not in ("value", "choice"):
        return ""
    if how["kind"] == "choice":
        return "".join(o for n, o in enumerate(how["allowed"]) if np.all(reading.values[0] == n))
    return as_text(reading.values[0].tolist())[:1000]


def _with_slack(question: Frozen, variant: dict[str, Any]) -> dict[str, Any]:
    """Format 1 stores no slack, so it is worked out from the bank's question of that name."""
    from lsq_course.homework.bank import BY_NAME

    known = BY_NAME.get(question.name)
    if not (known and known.by_hand and known.data):
        return variant
    if list(known.data(np.random.default_rng(0))) != question.inputs:
        return variant
    return variant | {"slack": list(by_hand.slacks(known.by_hand, [variant]))}
