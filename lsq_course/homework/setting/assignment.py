"""An assignment is data: everything is worked out once, and frozen in the instructor's folder."""

import json
import runpy
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from lsq_course.homework import FORMAT, HomeworkError
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.pages import render
from lsq_course.homework.question import Frozen, Question, freeze
from lsq_course.homework.setting import handout
from lsq_course.homework.student import normalise

POOL = 200  # variants of each question that has personal data


@dataclass(frozen=True)
class Assignment:
    folder: Path
    name: str
    questions: list[Frozen]
    cells: list[Cell]  # the notebook as it was handed out

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / "instructor" / "assignment.json"
        if not path.is_file():
            raise HomeworkError(f"There is no {path}. Give a folder that `assign` has made.")
        try:
            saved = json.loads(path.read_bytes())
            if saved["format"] <= FORMAT:
                questions = [Frozen(**question) for question in saved["questions"]]
                return cls(folder, saved["name"], questions, [Cell(*c) for c in saved["cells"]])
        except (ValueError, TypeError, KeyError):
            raise HomeworkError(f"{path} is damaged. Restore it from your backup.") from None
        raise HomeworkError(f"{folder} was made by a newer lsq-course. Upgrade to read it.")

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    def solved(self, student_id: str, instead: Mapping[str, str] = {}) -> list[Cell]:
        """A student's notebook with the worked solutions, or `instead` where it has an answer."""
        answers = {
            handout.blank(self.cells, question): instead.get(question.name, question.solution)
            for question in self.questions
        }
        return handout.filled_in(self.cells, student_id, answers)


def assign(
    folder: Path,
    questions: Sequence[Question],
    binder: str = "",
    pool: int = POOL,
    seed: int | None = None,
) -> Assignment:
    """Write the class's notebook and the instructor's key, to a folder that has neither."""
    student, instructor, name = folder / "student", folder / "instructor", folder.resolve().name
    if student.exists() or instructor.exists():
        raise HomeworkError(
            f"{folder} already holds an assignment, and notebooks that are out depend on it. "
            "Choose another name, or delete the folder yourself."
        )
    rng = np.random.default_rng(seed)
    frozen = [freeze(question, rng, pool) for question in questions]
    names = Counter(name for question in frozen for name in (question.name, *question.inputs))
    if repeated := [name for name, count in names.items() if count > 1]:
        raise HomeworkError(f"Two questions both use {', '.join(repeated)}. Rename one of them.")
    plain = [vars(question) for question in frozen]
    cells = list(handout.cells(name, handout.digest(plain), frozen))
    assignment = Assignment(folder, name, frozen, cells)
    saved = {"format": FORMAT, "name": name, "questions": plain, "cells": [c[:3] for c in cells]}
    write_new(instructor / "assignment.json", json.dumps(saved, ensure_ascii=False) + "\n")
    write_new(instructor / "solutions.md", render("solutions.md", assignment=assignment))
    write_new(student / f"{name}.ipynb", handout.as_notebook(cells))
    write_new(student / "README.md", render("handout.md", name=name, binder=binder))
    return assignment


def write_key(assignment: Assignment, student_id: str, out: Path) -> None:
    """Write one student's notebook, solved."""
    if not normalise(student_id):
        raise HomeworkError("Give the student's ID, as in --student s001.")
    if out.resolve().is_relative_to((assignment.folder / "student").resolve()):
        raise HomeworkError(f"{out} is in the folder that students get. Choose another place.")
    write_new(out, handout.as_notebook(assignment.solved(student_id)))


def write_new(path: Path, text: str) -> None:
    """Write a file that does not exist yet."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise HomeworkError(f"{path} already exists. Choose another name.") from None


def private_questions(path: Path) -> list[Question]:
    """The QUESTIONS in an instructor's own Python file."""
    match runpy.run_path(str(path)).get("QUESTIONS"):
        case [*questions] if questions and all(isinstance(q, Question) for q in questions):
            return questions
    raise HomeworkError(f"{path} must define QUESTIONS, a list of Question objects.")
