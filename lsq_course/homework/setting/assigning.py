"""Make an assignment's folder from its questions."""

import runpy
from collections import Counter
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import numpy as np

from lsq_course.homework import HomeworkError
from lsq_course.homework.question import Frozen, Question, as_text
from lsq_course.homework.setting import handout
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.freezing import blaming, freeze
from lsq_course.homework.student import normalise

POOL = 200  # variants of each question that has personal data


def assign(
    folder: Path,
    questions: Sequence[Question],
    binder: str = "",
    pool: int = POOL,
    seed: int | None = None,
    *,
    web: str = "",
    **wording: str,
) -> Assignment:
    """Write the class's notebook and the instructor's key, to a folder that has neither.

    `wording` may give the `title`, `instructions`, `due` and `id_name`.
    """
    student, instructor, name = folder / "student", folder / "instructor", folder.resolve().name
    if student.exists() or instructor.exists():
        raise HomeworkError(
            f"{folder} already holds an assignment, and notebooks that are out depend on it. "
            "Use `amend`, choose another name, or delete the folder yourself."
        )
    rng = np.random.default_rng(seed)
    numbered = list(enumerate(questions, start=1))
    frozen = [part for n, question in numbered for part in freeze(question, rng, pool, str(n))]
    _refuse_repeats(questions, frozen)
    draft = Assignment(folder, name, frozen, [], earlier=[], **wording)
    draft = replace(draft, id_name=" ".join(draft.id_name.split()), due=draft.due.rstrip(". "))
    opening = draft.render(
        "opening.md",
        kinds=sorted({each.kind for question in questions for each in (question, *question.parts)}),
        personal=any(len(question.variants) > 1 for question in frozen),
        simulated=_simulated(questions),
        binder=binder,
    )
    edition = handout.digest([name, [vars(question) for question in frozen]])
    cells = list(handout.cells(opening.strip(), draft.id_name, edition, frozen))
    assignment = replace(draft, cells=cells)
    if not all(question.lesson for question in questions):
        from lsq_course.homework.marking.grading import try_solutions

        try_solutions(assignment)
    write_new(instructor / "solutions.md", assignment.render("solutions.md"))
    assignment.save()
    write_new(student / f"{name}.ipynb", handout.as_notebook(cells))
    write_new(student / "README.md", assignment.render("handout.md", binder=binder, web=web))
    return assignment


def _refuse_repeats(questions: Sequence[Question], frozen: Sequence[Frozen]) -> None:
    answers = [each.name for question in questions for each in (question, *question.parts)]
    inputs = [name for loader in handout.loaders(frozen).values() for name in loader.inputs]
    for names in answers + inputs, map(normalise, answers):  # the marks sheet ignores case
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise HomeworkError(f"Two questions both use {', '.join(repeated)}. Rename one.")


def _simulated(questions: Sequence[Question]) -> str:
    """Say which data are the bank's. Those of a private question may be real."""
    drawn = {str(n): bool(q.lesson) for n, q in enumerate(questions, start=1) if q.data}
    ours = [number for number in drawn if drawn[number]]
    which = "" if all(drawn.values()) else f" of question{'s' * (len(ours) > 1)} {', '.join(ours)}"
    return f"The data{which} are simulated." if ours else ""


def expected_answers(assignment: Assignment, student_id: str) -> str:
    """One student's data and right answers, as plain text."""
    _need_id(student_id)
    lines, loaders = [], handout.loaders(assignment.questions)
    for question in assignment.questions:
        lines += ["", f"{question.label}. {question.title} ({question.name})"]
        if loaders.pop(question.whole, None) if question.inputs else None:
            data = question.variant(student_id)["data"]
            lines += [f"   {name} = {as_text(values, 15)}" for name, values in data.items()]
        expected = question.expected(student_id).replace("\n", "\n      ")
        lines.append(f"   {'Guide' if question.written else 'Answer'}: {expected}")
    return "\n".join([f"{assignment.name}, for the ID {normalise(student_id)}", *lines])


def write_key(assignment: Assignment, student_id: str, out: Path) -> None:
    """Write one student's notebook, solved."""
    _need_id(student_id)
    if out.resolve().is_relative_to((assignment.folder / "student").resolve()):
        raise HomeworkError(f"{out} is in the folder that students get. Choose another place.")
    write_new(out, handout.as_notebook(assignment.solved(student_id)))


def _need_id(student_id: str) -> None:
    if not normalise(student_id):
        raise HomeworkError("Give the student's ID, as in --student s001.")


def write_new(path: Path, text: str) -> None:
    """Write a file that does not exist yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8", newline="") as file:
            file.write(text)
    except FileExistsError:
        raise HomeworkError(f"{path} already exists. Choose another name.") from None


def private_questions(path: Path) -> list[Question]:
    """The QUESTIONS in an instructor's own Python file, which may read tables from beside it."""
    whole = path.resolve(strict=True)
    with chdir(whole.parent), blaming(str(path)):
        found = runpy.run_path(str(whole)).get("QUESTIONS")
    match found:
        case [*questions] if questions and all(isinstance(q, Question) for q in questions):
            return questions
    raise HomeworkError(f"{path} must define QUESTIONS, a list of Question objects.")
