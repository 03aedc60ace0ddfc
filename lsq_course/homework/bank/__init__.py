"""The course's homework questions: each lessonNN.py here has a list of QUESTIONS.

Students' code cannot read this folder.
"""

import pkgutil
from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module

from lsq_course.homework import HomeworkError
from lsq_course.homework.question import Question


def _questions(lesson: int) -> list[Question]:
    module = import_module(f"{__name__}.lesson{lesson:02}")
    return [replace(question, lesson=lesson) for question in module.QUESTIONS]


_LESSONS = [int(m.name[6:]) for m in pkgutil.iter_modules(__path__) if m.name.startswith("lesson")]
BANK = {lesson: _questions(lesson) for lesson in sorted(_LESSONS)}
BY_NAME = {question.name: question for questions in BANK.values() for question in questions}


def choose(lessons: Sequence[int], names: Sequence[str]) -> list[Question]:
    """Every question of these lessons, then the named ones, each once.

    A lesson with no questions may lie inside a range, as lesson 10 does in 9-12.
    """
    ends = [lesson for lesson in lessons if not {lesson - 1, lesson + 1} <= set(lessons)]
    if unknown := [lesson for lesson in ends if lesson not in BANK]:
        covered = ", ".join(map(str, BANK))
        raise HomeworkError(f"The bank covers lessons {covered}, and not {unknown[0]}.")
    wanted = [question.name for lesson in lessons for question in BANK.get(lesson, [])]
    wanted += " ".join(names).replace(",", " ").split()
    if missing := [name for name in wanted if name not in BY_NAME]:
        raise HomeworkError(f"There is no question {missing[0]!r}. See `lsq-course questions`.")
    return [BY_NAME[name] for name in dict.fromkeys(wanted)]
