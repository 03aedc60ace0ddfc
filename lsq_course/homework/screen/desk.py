"""What there is to mark, in the order that the screen shows it, and the entering of marks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lsq_course.homework import HomeworkError
from lsq_course.homework.marking.grading import load
from lsq_course.homework.marking.marks import TOTAL, MarkingSheet
from lsq_course.homework.marking.scoring import Graded
from lsq_course.homework.marking.settling import (
    WHOLE_CLASS,
    Result,
    mismatch,
    mistake_subject,
    settle,
)
from lsq_course.homework.marking.sheets import points
from lsq_course.homework.marking.ties import Subject
from lsq_course.homework.returning.pages import render
from lsq_course.homework.setting.handout import digest

GRADED_FROM = "assignment.json", "runs.json", "collected/index.json"


@dataclass(frozen=True)
class Item:
    """Something that can take a mark."""

    kind: str  # answer, mistake, paper or class
    subject: Subject
    results: list[Result]  # whose it is
    waiting: bool
    points: float | None
    rank: tuple[int, int]  # the list's order
    alike: str = ""  # the same for answers that can be marked as one

    @property
    def id(self) -> str:
        """It changes with the work and with the points, so that a stale page cannot mark."""
        subject = self.subject
        return digest([subject.label, subject.question, subject.version, self.results[0].out_of])


class Desk:
    """Reads the sheet afresh for each request, so that edits made elsewhere are seen and kept."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._stamp: object = None
        self._read()

    @property
    def graded(self) -> Graded:
        """The class, loaded again if it has been graded or amended meanwhile."""
        files = (self._folder / "instructor" / name for name in GRADED_FROM)
        stamp = [path.exists() and path.stat().st_mtime_ns for path in files]
        if stamp != self._stamp:
            self._graded, self._stamp = load(self._folder), stamp
        return self._graded

    def listing(self, name: str) -> dict[str, Any]:
        """One question's items, or with no name the first question's that has any waiting."""
        self._read()
        return self._listing(name)

    def show(self, name: str, item_id: str) -> str:
        """An item as HTML."""
        item, question = self._find(name, [item_id])[0], self._questions.get(name)
        about = {"assignment": self._graded.assignment, "mismatch": mismatch(self._graded)}
        return render("item.html", item=item, question=question, **about)

    def enter(self, name: str, seen: Mapping[str, list[str]], mark: str, comment: str) -> object:
        """Mark the items in `seen`, unless their marks are no longer those that it gives."""
        self._read()
        for item in self._find(name, seen):
            there = self._sheet.typed(item.subject)
            if there not in (tuple(seen[item.id]), (mark, comment)):
                raise HomeworkError(
                    f"{item.subject.label} was marked elsewhere meanwhile: "
                    f"{' '.join(there).strip() or 'the mark was cleared'}. "
                    "Enter yours again to replace that."
                )
            self._sheet.enter(item.subject, mark, comment)
        self._results, _ = settle(self._graded, self._sheet)
        self._sheet.save()
        return self._listing(name)

    def _read(self) -> None:
        assignment = self.graded.assignment
        self._questions = {question.name: question for question in assignment.questions}
        self._sheet = MarkingSheet(assignment)
        self._results, _ = settle(self._graded, self._sheet)

    def _listing(self, name: str) -> dict[str, Any]:
        assignment, titles = self._graded.assignment, {TOTAL: "Whole papers"}
        titles |= {each.name: f"{each.label}. {each.title}" for each in assignment.questions}
        items = {each: list(self._items(each)) for each in titles}
        waiting = {each: sum(item.waiting for item in items[each]) for each in titles}
        name = name if name in titles else next((each for each in titles if waiting[each]), TOTAL)
        question = self._questions.get(name)
        return {
            "title": assignment.title or assignment.name,
            "tabs": [{"name": n, "title": titles[n], "waiting": waiting[n]} for n in titles],
            "name": name,
            "outOf": points((question or assignment).points),
            "written": bool(question and question.written),
            "guide": render("guide.html", question=question),
            "comments": self._sheet.comments(name),
            "items": [
                {
                    "id": item.id,
                    "kind": item.kind,
                    "label": item.subject.label,
                    "count": len(item.results),
                    "waiting": item.waiting,
                    "points": "" if item.points is None else points(item.points),
                    "typed": self._sheet.typed(item.subject),
                    "alike": item.alike,
                }
                for item in sorted(items[name], key=lambda item: item.rank)
            ],
        }

    def _find(self, name: str, ids: Collection[str]) -> list[Item]:
        items = {item.id: item for item in self._items(name)}
        if not items.keys() >= set(ids):
            raise HomeworkError("The work or its points were replaced meanwhile. Reload.")
        return [items[each] for each in ids]

    def _items(self, name: str) -> Iterator[Item]:
        return self._papers() if name == TOTAL else self._answers(name)

    def _papers(self) -> Iterator[Item]:
        suspects = self._results if mismatch(self._graded) else []
        together = [each for each in suspects if each.entry.unlisted and each.entry.person]
        if together:
            waiting = not self._sheet.decide(WHOLE_CLASS).accepts
            yield Item("class", WHOLE_CLASS, together, waiting, None, (-1, 0))
        for result in self._results:
            held = bool(result.held) and not (together and result.held == [result.entry.unlisted])
            yield Item("paper", result.subject, [result], held, result.total, (not held, 0))

    def _answers(self, name: str) -> Iterator[Item]:
        """First what is the instructor's to judge, shortest first; then mistakes; then the rest."""
        mistakes = defaultdict(list)
        for result in self._results:
            if not (score := result.scores.get(name)):
                continue
            answer = score.answer
            waiting = score.points is None and result.override is None
            rank = (0, len(answer.given)) if waiting or answer.points is None else (2, 0)
            shown = [(c.source.split(), c.outputs, c.attachments) for c in answer.cells if waiting]
            likeness = shown, answer.given.split(), answer.offered, score.held
            alike = str(hash(repr(likeness))) if waiting else ""
            yield Item("answer", score.subject, [result], waiting, score.points, rank, alike)
            if answer.mistake and answer.points is not None:
                mistakes[answer.mistake].append(result)
        for mistake, results in mistakes.items():
            subject = mistake_subject(self._questions[name], mistake)
            earned = self._sheet.decide(subject).points
            yield Item("mistake", subject, results, False, earned, (1, -len(results)))
