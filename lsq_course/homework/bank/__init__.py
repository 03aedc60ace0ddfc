"""The course's homework questions, by lesson. Students' code cannot read this folder."""

from collections.abc import Sequence
from importlib import import_module

from lsq_course.homework import HomeworkError
from lsq_course.homework.question import Question

BANK: dict[int, list[Question]] = {
    lesson: import_module(f"{__name__}.lesson{lesson:02}").QUESTIONS for lesson in range(1, 10)
}


def choose(lessons: Sequence[int], names: Sequence[str]) -> list[Question]:
    """Every question of these lessons, then the named ones, each once."""
    if unknown := [lesson for lesson in lessons if lesson not in BANK]:
        raise HomeworkError(f"The bank covers lessons 1 to {len(BANK)}, and not {unknown[0]}.")
    by_name = {question.name: question for questions in BANK.values() for question in questions}
    wanted = [question.name for lesson in lessons for question in BANK[lesson]]
    wanted += " ".join(names).replace(",", " ").split()
    if missing := [name for name in wanted if name not in by_name]:
        raise HomeworkError(f"There is no question {missing[0]!r}. See `lsq-course questions`.")
    return [by_name[name] for name in dict.fromkeys(wanted)]
