"""Which skills to practise now. Each sits in a box, and waits longer the higher its box is."""

import random
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal

from lsq_course import record
from lsq_course.tutor.skills import Skill

WAITS = [0, 1, 3, 7, 21, 60]  # days, for each box
HOLDS = 2  # the box that takes right answers on two different days

Result = Literal["right", "helped", "missed"]
Standing = Literal["missed", "due", "new", "resting", "ahead"]
ORDER: list[Standing] = ["missed", "due", "new", "resting", "ahead"]


def today() -> date:
    return date.today()


def note(skill: Skill, result: Result) -> None:
    """Move a skill after a first attempt. Being right again before it is due moves nothing."""
    kept = record.current()
    entry = kept.get("skills", skill.key)
    if result == "right" and entry.get("due", "") > today().isoformat():
        return
    box = {"right": entry.get("box", 0) + 1, "helped": 1, "missed": 0}[result]
    box = max(0, min(box, len(WAITS) - 1))
    kept.keep("skills", skill.key, box=box, due=(today() + timedelta(WAITS[box])).isoformat())


def lessons_begun() -> list[int]:
    """Those in which an exercise has been answered."""
    numbers = {key[:2] for key in record.current().section("exercises")}
    return sorted(int(number) for number in numbers if number.isdecimal())


def standings(skills: Sequence[Skill]) -> dict[str, Standing]:
    """A skill not yet practised goes by its exercises. Until they are reached it is "ahead"."""
    kept = record.current()
    boxes, exercises = kept.section("skills"), kept.section("exercises")
    furthest = max(lessons_begun(), default=0)

    def standing(skill: Skill) -> Standing:
        if entry := boxes.get(skill.key):
            if not entry.get("box"):
                return "missed"
            return "due" if entry.get("due", "") <= today().isoformat() else "resting"
        keys = [f"{skill.lesson:02}.{name}" for name in skill.like]
        tried = [exercises[key] for key in keys if key in exercises]
        if any(entry.get("mistakes") or not entry.get("passed") for entry in tried):
            return "missed"
        return "new" if tried or skill.lesson < furthest else "ahead"

    return {skill.key: standing(skill) for skill in skills}


def choose(skills: Sequence[Skill], count: int) -> list[Skill]:
    """Missed skills first, then those that are due. Among equals, the lessons take turns."""
    standing, mixed = standings(skills), random.sample(list(skills), len(skills))

    def rank(place: int) -> tuple[int, int]:
        skill = mixed[place]
        alike = [s for s in mixed[:place] if standing[s.key] == standing[skill.key]]
        return ORDER.index(standing[skill.key]), sum(s.lesson == skill.lesson for s in alike)

    return [mixed[place] for place in sorted(range(len(mixed)), key=rank)[:count]]
