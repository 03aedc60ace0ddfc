"""What the class report says: who needs help, and with what."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from lsq_course.homework.marking.settling import Result, Score
from lsq_course.homework.question import Frozen

T = TypeVar("T")
STRUGGLING = 0.6  # a share of the points marked so far


class Standing(NamedTuple):
    share: float
    result: Result
    troubles: list[tuple[str, list[str]]]  # with the questions' numbers; commonest first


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
            troubles = _grouped((_trouble(q, score), q.label) for q, score in marked)
            standings.append(Standing(share, result, troubles))
    return sorted((s for s in standings if s.share < STRUGGLING), key=lambda each: each.share)


def summary(results: Sequence[Result], question: Frozen) -> Summary:
    marked = [(result, score) for result in results if (score := _marked(result, question))]
    troubles = _grouped((_trouble(question, score), result) for result, score in marked)
    earned = sum(score.points or 0 for _, score in marked)
    share = earned / question.points / len(marked) if marked else None
    return Summary(question, share, len(marked), troubles)


def _grouped(troubles: Iterable[tuple[str, T]]) -> list[tuple[str, list[T]]]:
    groups = defaultdict(list)
    for why, where in troubles:
        groups[why].append(where)
    return sorted(((why, g) for why, g in groups.items() if why), key=lambda t: -len(t[1]))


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
