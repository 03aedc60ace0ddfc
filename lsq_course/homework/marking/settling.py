"""Join the grader's judgement and the instructor's marks into each student's result."""

from dataclasses import dataclass, field

from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.marking.marks import EVERYONE, MISTAKE, TOTAL, MarkingSheet
from lsq_course.homework.marking.scoring import Answer, Graded, Paper
from lsq_course.homework.marking.sheets import cell_number, points
from lsq_course.homework.marking.ties import Subject
from lsq_course.homework.question import Frozen
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest
from lsq_course.homework.student import normalise

WHOLE_CLASS = Subject(EVERYONE, frozenset([EVERYONE]), TOTAL)


@dataclass(frozen=True)
class Score:
    """One question's result."""

    answer: Answer
    subject: Subject
    points: float | None  # None while it waits for the instructor
    held: str = ""
    comment: str = ""
    by_hand: bool = False
    diagnosed: bool = False  # whether the grader's own account of it still stands


@dataclass
class Result:
    paper: Paper
    subject: Subject
    out_of: float
    override: float | None
    change: float
    comment: str
    choices: list[Paper]  # their notebooks, where these differ
    notes: list[str]
    scores: dict[str, Score] = field(default_factory=dict)
    held: list[str] = field(default_factory=list)  # doubts about the work as a whole

    @property
    def entry(self) -> Entry:
        return self.paper.entry

    @property
    def doubts(self) -> list[str]:
        held = [f"{name}: {score.held}" for name, score in self.scores.items() if score.held]
        return [] if self.override is not None else self.held + held

    @property
    def offers(self) -> list[str]:
        """How to choose among their notebooks, while that is to be done."""
        return [
            f"`accept {number}` takes {paper.entry.file} from {paper.entry.upload.source} "
            f"({points(paper.earned)} so far)."
            for number, paper in enumerate(self.choices if self.held else [], start=1)
        ]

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
        if self.status in ("needs review", "absent"):
            return None
        earned = sum(score.points or 0 for score in self.scores.values())
        earned = earned if self.override is None else self.override
        return _within(earned + self.change, self.out_of)


def settle(graded: Graded, sheet: MarkingSheet) -> tuple[list[Result], list[str]]:
    """Every student's result, and notes. The sheet gains a row for each thing left to decide."""
    mismatched, notes = mismatch(graded), list(graded.notes)
    accepted = bool(sheet.decide(WHOLE_CLASS).accepts)
    if mismatched and not accepted:
        sheet.ask(WHOLE_CLASS, mismatched)
        notes.append(mismatched)
    if sheet.restored:
        notes.append(
            f"{sheet.path} was saved from an older copy. Marks given on the screen meanwhile "
            f"were put back: {sheet.restored}."
        )
    results = []
    for paper in graded.papers:
        result = _result(paper, graded.assignment, sheet)
        entry = result.entry
        if accepted and entry.person:
            result.held = [doubt for doubt in result.held if doubt != entry.unlisted]
        if result.held and not (mismatched and result.held == [entry.unlisted]):
            shown = [f"{entry.file or 'No file'}:", *result.held, *result.offers]
            sheet.ask(result.subject, " ".join(shown))
        results.append(result)
    return results, notes + [f"{place} matches nobody, and was kept." for place in sheet.unused()]


def mismatch(graded: Graded) -> str:
    """One message, if most of the class typed a kind of ID that the roster does not have."""
    typed = [paper.entry for paper in graded.papers if paper.entry.work]
    unlisted = [entry for entry in typed if entry.unlisted]
    if len(unlisted) < 2 or 2 * len(unlisted) <= len(typed):
        return ""
    found = (
        f"{len(unlisted)} of {len(typed)} students typed an ID that the roster does not have, such "
        f"as {unlisted[0].typed}: it lists them as, say, {graded.roster.people[0].label}. "
    )
    if all(entry.person for entry in unlisted):
        return found + f"The files say who sent them, so give the row `{EVERYONE}` the mark accept."
    return found + "Add a student_id column of those IDs to the roster, and grade again."


def mistake_subject(question: Frozen, mistake: str) -> Subject:
    label = MISTAKE + mistake
    return Subject(label, frozenset([normalise(label)]), question.name, "", question.corrections)


def _result(paper: Paper, assignment: Assignment, sheet: MarkingSheet) -> Result:
    entry, papers = paper.entry, [paper, *paper.rivals]
    choices = papers if any(_outcome(rival) != _outcome(paper) for rival in paper.rivals) else []
    version = "v" + digest([each.version for each in choices]) if choices else paper.version
    corrections = sum(each.corrections for each in assignment.handed_out) if paper.answers else 0
    subject = Subject(entry.student, entry.names, TOTAL, version, corrections, entry.file)
    said = sheet.decide(subject)
    chosen = 0 < said.accepts <= len(choices)
    paper, undecided = choices[said.accepts - 1] if chosen else paper, choices and not chosen
    decided = said.points, said.change, said.comment
    result = Result(paper, subject, assignment.points, *decided, choices, entry.notes)
    lost = False
    for question in assignment.questions:
        answer = paper.answers.get(question.name)
        work, corrections = (answer.version, question.corrections) if answer else (paper.version, 0)
        own = subject._replace(question=question.name, work=work, corrections=corrections)
        score = _score(question, answer or Answer("unanswered"), own, sheet)
        lost |= bool(score.held and not entry.file)
        if answer or score.by_hand:
            result.scores[question.name] = score
        if answer and score.points is None and result.override is None and not undecided:
            shown = answer.given if question.written else f"{paper.entry.file}: {score.held}"
            sheet.ask(own, shown)

    # Work that could not be read has nothing to accept, until each question has a mark.
    complete = len(result.scores) == len(assignment.questions)
    if undecided or not (said.accepts and complete):
        result.held = paper.entry.doubts + paper.doubts
    if undecided:
        result.held.append("Several notebooks differ, and nothing says which is the last.")
    if lost or (said.outdated and not entry.file):
        result.held.append("Their work was marked before, but is not among these submissions.")
    elif said.outdated:
        since = "a key was corrected" if said.rekeyed else "this work was handed in"
        result.held.append(f"The total was marked {said.outdated} before {since}.")
    if result.override is not None:
        result.held = []
    return result


def _score(question: Frozen, answer: Answer, subject: Subject, sheet: MarkingSheet) -> Score:
    said = sheet.decide(subject)
    if question.free:
        return Score(answer, subject, question.points, comment=said.comment, diagnosed=True)
    if said.outdated and not (said.rekeyed and cell_number(said.outdated) == answer.points):
        changed = "The key has been corrected" if said.rekeyed else "The work has changed"
        return Score(answer, subject, None, f"{changed} since it was marked {said.outdated}.")
    earned, comments = answer.points, [said.comment]
    if answer.mistake and earned is not None:
        shared = sheet.decide(mistake := mistake_subject(question, answer.mistake))
        if shared.outdated and not said.accepts:
            why = f"The key has been corrected since this mistake was marked {shared.outdated}."
            sheet.ask(mistake, why)
            return Score(answer, subject, None, why)
        earned = (earned if shared.points is None else shared.points) + shared.change
        comments.insert(0, shared.comment)
    if said.points is not None:
        earned = said.points
    elif said.accepts and earned is None:
        earned = question.points if answer.verdict == "written" else answer.offered
    comment = "\n\n".join(filter(None, comments))
    if earned is None:
        return Score(answer, subject, None, answer.held, comment)
    earned = _within(earned + said.change, question.points)
    by_hand = earned != answer.points
    diagnosed = not by_hand or bool(answer.mistake and earned < question.points)
    return Score(answer, subject, earned, "", comment, by_hand, diagnosed)


def _outcome(paper: Paper) -> object:
    """What decides a paper's mark."""
    answers = paper.answers.values()
    marks = [a.points if a.points is not None else (a.verdict, a.version) for a in answers]
    return marks, paper.doubts, paper.entry.doubts[:1] if not answers else None


def _within(earned: float, out_of: float) -> float:
    return min(max(earned, 0), out_of)
