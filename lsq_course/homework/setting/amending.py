"""Change an assignment that is already out. The data, and the notebook's code, stay as they are."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lsq_course._files import write_whole
from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.notebook import Cell, read_notebook
from lsq_course.homework.marking.grading import try_solutions
from lsq_course.homework.question import Frozen, Question
from lsq_course.homework.setting import handout
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.freezing import refreeze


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
    parts = [q for q in before.handed_out if name in (q.name, q.label, q.whole, _number(q))]
    if not parts:
        names = ", ".join(question.name for question in before.handed_out)
        raise HomeworkError(f"{before.name} has no question {name!r}. It has: {names}.")
    after, done = before, []
    for wanted, change, report in [
        (wording, _reworded, "The wording is corrected."),
        (key, _rekeyed, "The key is corrected."),
        (points is not None and (points,), _reweighted, "The points are changed."),
        (standing, _restanding, STANDINGS.get(standing, "")),
    ]:
        if wanted:
            current = [q for q in after.handed_out if q.name in {part.name for part in parts}]
            after = after.with_changed({q.name: q for q in change(after, current, wanted)})  # type: ignore[operator]
            done.append(report)
    if not done:
        raise HomeworkError("Say what to change: --replace, --key, --points, --drop or --everyone.")
    if not after.questions:
        raise HomeworkError("That would leave no question. Use --everyone instead.")
    if key:
        try_solutions(after, parts[0].whole)
    after = _retold(before, after)
    after.save()
    return [*done, f"The homework is out of {after.points:g}.", *_rewrite_files(before, after)]


STANDINGS = {
    "drop": "It is dropped.",
    "everyone": "Everyone who hands in gets its points.",
    "restore": "It is marked as usual again.",
}


def _number(question: Frozen) -> str:
    return question.label[:-1] if question.group else question.label


def _reworded(assignment: Assignment, parts: list[Frozen], wording: Sequence[str]) -> list[Frozen]:
    """Replace text wherever students read it, and in a marking guide. Line breaks may differ."""
    old, new = wording
    pattern, count, changed = re.compile(r"\s+".join(map(re.escape, old.split()))), 0, []
    for question in (q for q in assignment.handed_out if q.whole == parts[0].whole):
        own = ["title", "prompt", *["solution"] * question.written] * (question in parts)
        for name in ["group_title", "intro", *own]:
            text, found = pattern.subn(lambda _: new, getattr(question, name))
            count += found * (name in own or question.name == parts[0].name)
            question = replace(question, **{name: text})  # type: ignore[arg-type]
        changed.append(question)
    if count != 1 or not old.strip():
        raise HomeworkError(
            f"{old!r} must occur once in the question, and occurs {count} times. Quote more of it, "
            f"as it stands in {assignment.folder / 'instructor' / 'solutions.md'}."
        )
    return changed


def _rekeyed(assignment: Assignment, parts: list[Frozen], key: Sequence[Question]) -> list[Frozen]:
    """Work the answers out again, for every part: a later one may depend on an earlier."""
    old = [question for question in assignment.handed_out if question.whole == parts[0].whole]
    corrected = next((question for question in key if question.name == old[0].whole), None)
    if not corrected:
        raise HomeworkError(f"The corrected questions include none called {old[0].whole}.")
    data = [variant["data"] for variant in max((q.variants for q in old), key=len)] or [{}]
    new = refreeze(corrected, data)

    def asked(q: Frozen) -> object:
        how = q.variants[0]["probe"] if q.variants else {}
        return q.name, [how.get(field) for field in ("kind", "trials", "allowed", "form")]

    if list(map(asked, new)) != list(map(asked, old)):
        raise HomeworkError(
            "A corrected key must keep the question's parts, kind, inputs and symbols, which are "
            "in the notebooks that are out. Use --drop or --everyone instead."
        )
    pairs = zip(old, new, strict=True)
    return [replace(was, variants=now.variants, solution=now.solution) for was, now in pairs]


def _reweighted(assignment: Assignment, parts: list[Frozen], points: tuple[float]) -> list[Frozen]:
    """Parts keep their shares of the whole."""
    if not 0 < points[0] < 1e6:
        raise HomeworkError("Give more than 0 points, or use --drop.")
    counting = [part for part in parts if not part.dropped] or parts
    scale = points[0] / sum(part.points for part in counting)
    return [replace(part, points=round(part.points * scale, 12)) for part in parts]


def _restanding(assignment: Assignment, parts: list[Frozen], standing: str) -> list[Frozen]:
    return [replace(q, dropped=standing == "drop", free=standing == "everyone") for q in parts]


def _retold(before: Assignment, after: Assignment) -> Assignment:
    """With the notebook's prose brought up to date, and the old prose still known as ours."""
    prose = {q.group: handout.introduction(q) for q in after.handed_out if q.group}
    prose |= {q.name: handout.heading(q) for q in after.handed_out}
    totals = (f"out of {each.points:g}." for each in (before, after))
    prose[""] = before.cells[0].source.replace(next(totals), next(totals), 1)
    # Each is the first cell with its tag.
    cells = [cell._replace(source=prose.pop(cell.question, cell.source)) for cell in before.cells]
    earlier = before.earlier + [cell for cell in before.cells if cell not in cells]
    return replace(after, cells=cells, earlier=earlier)


def _rewrite_files(before: Assignment, after: Assignment) -> list[str]:
    """Replace the files that are as we wrote them. Beside an edited one, write another."""

    def sources(cells: Sequence[Cell]) -> list[str]:
        return [cell.source for cell in cells]

    notebook = before.folder / "student" / f"{before.name}.ipynb"
    if notebook.exists() and sources(read_notebook(notebook.read_bytes())) != sources(before.cells):
        notebook = notebook.with_stem(f"{before.name}-amended-{len(after.earlier)}")
    guide = before.folder / "instructor" / "solutions.md"
    if guide.exists() and guide.read_text(encoding="utf-8") != before.render("solutions.md"):
        guide = guide.with_stem(f"solutions-amended-{handout.digest(after.render(guide.name))[:4]}")
    write_whole(guide, after.render("solutions.md").encode())
    if after.cells == before.cells:
        return [f"The solutions are in {guide}."]
    notebook.parent.mkdir(exist_ok=True)
    write_whole(notebook, handout.as_notebook(after.cells).encode())
    return [f"{notebook} and {guide} are up to date. Notebooks that are out still count."]
