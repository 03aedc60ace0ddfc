"""One view of the whole course: each lesson, each skill, and what to do next."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from lsq_course import record
from lsq_course.maths._display import escaped
from lsq_course.tutor import schedule
from lsq_course.tutor.cards import Note, collapsed
from lsq_course.tutor.lesson import Lesson

SKILL_WORDS = {"missed": "✗ missed", "new": "○ not practised", "ahead": "○ not practised"}


def overview(begun: Sequence[Lesson]) -> Note:
    """Every numbered notebook in the learner's folder, with how far they are in those `begun`."""
    kept = record.current()
    links = _links(kept.folder) if kept.folder else {}
    if not links:
        return Note("Your progress shows here when you run this in your own folder of lessons.")
    lessons = {lesson.number: lesson for lesson in begun}
    rows = [
        f"| {link} | {_cells(lessons[number]) if number in lessons else '○ not begun | |'} |"
        for number, link in links.items()
    ]
    header = ["| Lesson | Core exercises | Optional | Skills that hold |", "|:--|:--|:--|:--|"]
    parts = [_next_steps(lessons, links), "\n".join([*header, *rows]), _skills(begun)]
    return Note("\n\n".join(filter(None, parts)))


def _links(folder: Path) -> dict[int, str]:
    """The shortest name with each number is the lesson: the others are copies beside it."""
    links: dict[int, str] = {}
    for path in sorted(folder.glob("[0-9][0-9]_*.ipynb"), key=lambda p: (p.name[:2], len(p.name))):
        title = path.stem
        with suppress(OSError, ValueError, LookupError, TypeError):
            first = "".join(json.loads(path.read_bytes())["cells"][0]["source"]).splitlines()[0]
            title = first.removeprefix("# ") if first.startswith("# ") else title
        number, address = int(path.name[:2]), quote(path.name)
        if number not in links:
            links[number] = f'<a href="{address}">{escaped(title)}</a>'
        elif re.search(r"_new\d*$", path.stem):  # it may have exercises that the edited copy lacks
            links[number] += f' (<a href="{address}">new version</a>)'
    return links


def _cells(lesson: Lesson) -> str:
    (core, cores), (optional, optionals) = lesson.done(core=True), lesson.done(core=False)
    boxes = record.current().section("skills")
    held = sum(boxes.get(s.key, {}).get("box", 0) >= schedule.HOLDS for s in lesson.skills)
    return " | ".join(
        [
            f"{'✓' if core == cores else '◐'} {core} of {cores}",
            f"{optional} of {optionals}" if optionals else "",
            f"{held} of {len(lesson.skills)}" if lesson.skills else "",
        ]
    )


def _next_steps(lessons: dict[int, Lesson], links: dict[int, str]) -> str:
    """Onwards from the lesson where the learner stopped, and then back to what was passed over."""
    stopped = record.current().latest("lessons")
    step = "**You have finished every lesson's core exercises.**"
    wanted = [number for number in links if number or stopped <= "00"]  # 00 is for newcomers
    for number in sorted(wanted, key=lambda number: f"{number:02}" < stopped):
        if number not in lessons:
            step = f"**Next:** begin {links[number]}."
            break
        if exercise := lessons[number].next_exercise():
            step = f"**Next:** exercise {exercise}, in {links[number]}."
            break
    standings = schedule.standings([s for lesson in lessons.values() for s in lesson.skills])
    if ready := sum(standing in ("missed", "due", "new") for standing in standings.values()):
        step += f" Skills ready to [practise](practice.ipynb): {ready}."
    return step


def _skills(begun: Sequence[Lesson]) -> str:
    skills = [skill for lesson in begun for skill in lesson.skills]
    boxes, standings = record.current().section("skills"), schedule.standings(skills)
    rows = []
    for skill in skills:
        entry, standing = boxes.get(skill.key, {}), standings[skill.key]
        words = "✓ holds" if entry.get("box", 0) >= schedule.HOLDS else "◐ right once"
        due = {"resting": escaped(entry.get("due", "")), "ahead": ""}.get(standing, "now")
        words = SKILL_WORDS.get(standing, words)
        rows.append(f"| {skill.lesson:02} | {skill.title} | {words} | {due} |")
    table = "\n".join(["| Lesson | Skill | Where you are | Due |", "|:--|:--|:--|:--|", *rows])
    meaning = "A skill holds once you have been right, unaided, when it came back on a later day."
    return collapsed("Your skills, one by one", meaning, table) if rows else ""
