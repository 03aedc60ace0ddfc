"""What the class report says: who needs help, and with what."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from lsq_course.homework.marking.settling import Result, Score
from lsq_course.homework.question import Frozen

STRUGGLING = 0.6  # a share of the points marked so far


class Standing(NamedTuple):
    share: float
    result: Result
    troubles: list[tuple[Frozen, str]]


class Summary(NamedTuple):
    question: Frozen
    share: float | None  # None until somebody has a mark
    scored: int
    troubles: list[tuple[str, list[Result]]]  # commonest first


def needing_help(results: Sequence[Result], questions: Sequence[Frozen]) -> list[Standing]:
    """Those with a low share of the points that have been marked, lowest first."""
    standings = []
    for result in results:
        if marked := [(q, score) for q in questions if (score := _marked(result, q))]:
            share = sum(s.points or 0 for _, s in marked) / sum(q.points for q, _ in marked)
            troubles = [(q, why) for q, score in marked if (why := _trouble(q, score))]
            standings.append(Standing(share, result, troubles))
    return sorted((s for s in standings if s.share < STRUGGLING), key=lambda each: each.share)


def summary(results: Sequence[Result], question: Frozen) -> Summary:
    marked = [(result, score) for result in results if (score := _marked(result, question))]
    troubles = defaultdict(list)
    for result, score in marked:
        if why := _trouble(question, score):
            troubles[why].append(result)
    earned = sum(score.points or 0 for _, score in marked)
    share = earned / question.points / len(marked) if marked else None
    return Summary(question, share, len(marked), sorted(troubles.items(), key=lambda t: -len(t[1])))


def _marked(result: Result, question: Frozen) -> Score | None:
    score = result.scores.get(question.name)
    return score if score and score.points is not None and not result.held else None


def _trouble(question: Frozen, score: Score) -> str:
    """Why points were lost: the mistake's name, or else the instructor's own comment."""
    if score.points == question.points:
        return ""
    if score.answer.mistake or score.comment:
        return score.answer.mistake or score.comment
    return "marked down" if score.by_hand else "no answer"
