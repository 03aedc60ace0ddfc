"""An assignment is data: everything is worked out once, and frozen in the instructor's folder."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from jinja2 import Environment, PackageLoader, StrictUndefined

from lsq_course._files import write_whole
from lsq_course.homework import FORMAT, HomeworkError
from lsq_course.homework.collecting.notebook import Cell
from lsq_course.homework.question import Frozen
from lsq_course.homework.setting import handout
from lsq_course.homework.stored import stored

WORDING = ["title", "instructions", "due", "id_name"]


@dataclass(frozen=True)
class Assignment:
    folder: Path
    name: str
    handed_out: list[Frozen]  # every question and part, with any that were dropped since
    cells: list[Cell]  # the notebook
    title: str = ""
    instructions: str = ""
    due: str = ""
    id_name: str = "student ID"
    earlier: list[Cell] = field(default_factory=list)  # cells as they were before an amendment

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / "instructor" / "assignment.json"
        if not path.is_file():
            raise HomeworkError(f"There is no {path}. Give a folder that `assign` has made.")
        with stored(path, FORMAT, "Restore it from your backup.") as saved:
            questions = [
                Frozen(**{"label": str(number)} | question)
                for number, question in enumerate(saved["questions"], start=1)
            ]
            cells, earlier = ([Cell(*c) for c in saved.get(k, [])] for k in ("cells", "earlier"))
            wording = {name: saved[name] for name in WORDING if name in saved}
            return cls(folder, saved["name"], questions, cells, earlier=earlier, **wording)

    def save(self) -> None:
        saved = {
            "format": FORMAT,
            **{name: getattr(self, name) for name in ("name", *WORDING)},
            "questions": [vars(question) for question in self.handed_out],
            "cells": [cell[:3] for cell in self.cells],
            "earlier": [cell[:3] for cell in self.earlier],
        }
        text = json.dumps(saved, ensure_ascii=False) + "\n"
        write_whole(self.folder / "instructor" / "assignment.json", text.encode())

    @cached_property
    def questions(self) -> list[Frozen]:
        """Those that count."""
        return [question for question in self.handed_out if not question.dropped]

    @property
    def dropped(self) -> list[Frozen]:
        return [question for question in self.handed_out if question.dropped]

    @property
    def points(self) -> float:
        return round(sum(question.points for question in self.questions), 9)

    @cached_property
    def records(self) -> bool:
        """Whether the notebook's checks record its answers, which those of format 1 do not."""
        return self.cells[-1].source == handout.READY

    def solved(self, student_id: str, instead: Mapping[str, str] = {}) -> list[Cell]:
        """A student's notebook with the worked solutions, or `instead` where it has an answer."""
        typed = {self.cells[1]: f"student_id = {student_id!r}"}
        for each in self.handed_out:
            typed[handout.blank(self.cells, each)] = instead.get(each.name, each.solution)
        return [cell._replace(source=typed.get(cell, cell.source)) for cell in self.cells]

    def render(self, template: str, **values: Any) -> str:
        """One of the Markdown files in templates/, filled in."""
        loader = PackageLoader("lsq_course.homework")
        templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True)
        return templates.get_template(template).render(values, assignment=self).strip() + "\n"
