"""Change an assignment that is already out. The data, and the notebook's code, stay as they are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsq_course._files import write_whole
from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.notebook import read_notebook
from lsq_course.homework.marking.grading import try_solutions
from lsq_course.homework.question import Frozen, Question
from lsq_course.homework.setting import handout
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.freezing import refreeze

Parts = dict[str, Frozen]  # by name
STANDINGS = {
    "drop": "It is dropped.",
    "everyone": "Everyone who hands in gets its points.",
    "restore": "It is marked as usual again.",
}


def amend(
    folder: Path,
    name: str,
    *,
    wording: Sequence[str] = (),
    key: Sequence[Question] = (),
    points: float | None = None,
    standing: str = "",
) -> list[str]:
    """Change one question, by its name or number, or all its parts. Returns what was done.

    `wording` is some old text and its replacement. `key` includes the corrected question.
    `standing` is "drop", "everyone" or "restore".
    """
    before = Assignment.load(folder)
    names = [q.name for q in before.handed_out if name in (q.name, q.label, q.whole, q.number)]
    if not names:
        known = ", ".join(question.name for question in before.handed_out)
        raise HomeworkError(f"{before.name} has no question {name!r}. It has: {known}.")
    questions, done = {question.name: question for question in before.handed_out}, []
    whole = questions[names[0]].whole
    parts = {name: question for name, question in questions.items() if question.whole == whole}
    if wording:
        parts |= _reworded(parts, names, *wording)
        done.append("The wording is corrected.")
    if key:
        parts |= _rekeyed(list(parts.values()), key)
        done.append("The key is corrected.")
    if points is not None:
        parts |= _reweighted([parts[name] for name in names], points)
        done.append("The points are changed.")
    if standing:
        for name in names:
            parts[name] = replace(
                parts[name], dropped=standing == "drop", free=standing == "everyone"
            )
        done.append(STANDINGS[standing])
    if not done:
        raise HomeworkError("Say what to change: --replace, --key, --points, --drop or --everyone.")
    after = replace(before, handed_out=list((questions | parts).values()))
    if not after.questions:
        raise HomeworkError("That would leave no question. Use --everyone instead.")
    if key:
        try_solutions(after, whole)
    after = _retold(before, after)
    after.save()
    return [*done, f"The homework is out of {after.points:g}.", _rewrite_files(before, after)]


def _reworded(parts: Parts, names: list[str], old: str, new: str) -> Parts:
    """Replace text wherever students read it, and in a marking guide. Line breaks may differ."""
    pattern, count, changed = re.compile(r"\s+".join(map(re.escape, old.split()))), 0, {}
    for name, part in parts.items():
        own = ["title", "prompt", *["solution"] * part.written] if name in names else []
        texts: dict[str, Any] = {}
        for field in ["group_title", "intro", *own]:
            texts[field], found = pattern.subn(lambda _: new, getattr(part, field))
            if field in own or name == names[0]:  # what the parts share counts once
                count += found
        changed[name] = replace(part, **texts)
    if count != 1 or not old.strip():
        raise HomeworkError(
            f"{old!r} must occur once in the question, and occurs {count} times. Quote more of it, "
            "as it stands in instructor/solutions.md."
        )
    return changed


def _rekeyed(old: list[Frozen], key: Sequence[Question]) -> Parts:
    """Work the answers out again, for every part: a later one may depend on an earlier."""
    corrected = next((question for question in key if question.name == old[0].whole), None)
    if not corrected:
        raise HomeworkError(f"The corrected questions include none called {old[0].whole}.")
    data = [variant["data"] for variant in max((q.variants for q in old), key=len)] or [{}]
    new = refreeze(corrected, data)

    def asked(q: Frozen) -> object:
        how = q.variants[0]["probe"] if q.variants else {}
        return q.name, [how.get(field) for field in ("kind", "trials", "allowed", "form")]

    def answers(q: Frozen) -> object:
        return [(each["key"]["right"], each["key"].get("also", [])) for each in q.variants]

    if list(map(asked, new)) != list(map(asked, old)):
        raise HomeworkError(
            "A corrected key must keep the question's parts, kind, inputs and symbols, which are "
            "in the notebooks that are out. Use --drop or --everyone instead."
        )
    return {
        was.name: replace(
            was,
            variants=now.variants,
            solution=now.solution,
            corrections=was.corrections + (answers(now) != answers(was)),
        )
        for was, now in zip(old, new, strict=True)
    }


def _reweighted(parts: list[Frozen], points: float) -> Parts:
    """Parts keep their shares of the whole."""
    if not 0 < points < 1e6:
        raise HomeworkError("Give more than 0 points, or use --drop.")
    counting = [part for part in parts if not part.dropped] or parts
    scale = points / sum(part.points for part in counting)
    return {part.name: replace(part, points=round(part.points * scale, 12)) for part in parts}


def _retold(before: Assignment, after: Assignment) -> Assignment:
    """With the notebook's prose brought up to date, and the old prose still known as ours."""
    prose = {q.group: handout.introduction(q) for q in after.handed_out if q.group}
    prose |= {q.name: handout.heading(q) for q in after.handed_out}
    was, now = f"out of {before.points:g}.", f"out of {after.points:g}."
    prose[""] = before.cells[0].source.replace(was, now, 1)
    # Each is the first cell with its tag.
    cells = [cell._replace(source=prose.pop(cell.question, cell.source)) for cell in before.cells]
    earlier = before.earlier + [cell for cell in before.cells if cell not in cells]
    return replace(after, cells=cells, earlier=earlier)


def _rewrite_files(before: Assignment, after: Assignment) -> str:
    """Replace the files that are as we wrote them. Beside an edited one, write another."""
    guide, solutions = before.folder / "instructor" / "solutions.md", after.render("solutions.md")
    if guide.exists() and guide.read_text(encoding="utf-8") != before.render("solutions.md"):
        guide = guide.with_stem(f"solutions-amended-{handout.digest(solutions)[:4]}")
    write_whole(guide, solutions.encode())
    if after.cells == before.cells:
        return f"The solutions are in {guide}."
    notebook = before.folder / "student" / f"{before.name}.ipynb"
    found = read_notebook(notebook.read_bytes()) if notebook.exists() else before.cells
    if [cell.source for cell in found] != [cell.source for cell in before.cells]:
        notebook = notebook.with_stem(f"{before.name}-amended-{len(after.earlier)}")
    notebook.parent.mkdir(exist_ok=True)
    write_whole(notebook, handout.as_notebook(after.cells).encode())
    return f"{notebook} and {guide} are up to date. Notebooks that are out still count."
