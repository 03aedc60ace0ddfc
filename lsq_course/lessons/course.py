"""What the practice and progress notebooks call: the two views that span the lessons."""

from importlib import import_module
from importlib.util import find_spec

from lsq_course.tutor import Lesson
from lsq_course.tutor.cards import Note
from lsq_course.tutor.lesson import quiz
from lsq_course.tutor.progress import overview
from lsq_course.tutor.schedule import lessons_begun

SET_SIZE = 6


def practise() -> object:
    """A short mixed set from the lessons begun: missed skills first, then those that are due."""
    skills = [skill for lesson in _begun() for skill in lesson.skills]
    still = "Run this cell for your questions. They begin once you have tried an exercise in "
    still += "[lesson 01](01_which_line_is_best.ipynb) or a later one."
    return quiz("practice", "Question", skills, SET_SIZE, still)


def progress() -> Note:
    """How far you are in every lesson, which skills hold, and what to do next."""
    return overview(_begun())


def _begun() -> list[Lesson]:
    names = [f"lsq_course.lessons.lesson{number:02}" for number in lessons_begun()]
    return [import_module(name).lesson for name in names if find_spec(name)]
