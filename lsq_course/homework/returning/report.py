"""The class report: who needs help, and with what."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from lsq_course.homework.marking.settling import Result
from lsq_course.homework.question import Frozen
from lsq_course.homework.returning.pages import render
from lsq_course.homework.setting.assignment import Assignment

STRUGGLING = 0.6  # a share of the points marked so far

Marked = tuple[Result, Frozen]


class Tally(NamedTuple):
    """How some marked answers went: one student's, or one question's."""

    marked: list[Marked]
    share: float
    troubles: list[tuple[str, list[Marked]]]  # commonest first


def class_report(
    assignment: Assignment, results: Sequence[Result], notes: list[str], uploads: list[str]
) -> str:
    students = [_tally([result], assignment.questions) for result in results]
    struggling = [each for each in students if each.marked and each.share < STRUGGLING]
    return render(
        "report.html",
        assignment=assignment,
        results=results,
        counts=Counter(result.status for result in results),
        needing_help=sorted(struggling, key=lambda tally: tally.share),
        questions=[(question, _tally(results, [question])) for question in assignment.questions],
        struggling=STRUGGLING,
        notes=notes,
        uploads=uploads,
    )


def _tally(results: Sequence[Result], questions: Sequence[Frozen]) -> Tally:
    marked, earned, troubles = [], 0.0, defaultdict(list)
    for result, question in product(results, questions):
        score = result.scores.get(question.name)
        if score and score.points is not None and not result.held:
            marked.append((result, question))
            earned += score.points
            if score.points != question.points:
                otherwise = "marked down" if score.by_hand else "no answer"
                troubles[score.answer.mistake or score.comment or otherwise].append(marked[-1])
    share = earned / sum(question.points for _, question in marked) if marked else 0
    return Tally(marked, share, sorted(troubles.items(), key=lambda each: -len(each[1])))
