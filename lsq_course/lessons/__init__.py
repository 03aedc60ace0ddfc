"""One module for each notebook: its answers, hints, mistakes and derivation steps."""

import importlib
import pkgutil

from lsq_course.lessons.skills import skills_of
from lsq_course.tutor import Exercise, Lesson

Lesson.skills_of = skills_of


def all_lessons() -> list[Lesson]:
    """Every lesson, in order."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    modules = [f"{__name__}.{name}" for name in names if name.startswith("lesson")]
    return [importlib.import_module(module).lesson for module in modules]


def all_exercises() -> list[Exercise]:
    """Every practice exercise, in the order in which the course sets them."""
    return [exercise for lesson in all_lessons() for exercise in lesson.exercises]
