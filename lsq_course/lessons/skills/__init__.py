"""The skills that practice brings back: one module for each lesson that has any."""

from importlib import import_module
from importlib.util import find_spec

from lsq_course.tutor.skills import Skill


def skills_of(lesson: int) -> list[Skill]:
    name = f"{__name__}.lesson{lesson:02}"
    parts = vars(import_module(name)).values() if find_spec(name) else ()
    return [part for part in parts if isinstance(part, Skill)]
