"""A homework question as its author writes it, and as `assign` freezes it."""

import keyword
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.data import Table, read_table
from lsq_course.homework import HomeworkError
from lsq_course.homework.by_hand import Methods, Variant
from lsq_course.homework.student import variant_number
from lsq_course.maths._display import number
from lsq_course.tutor import Task

Data = Mapping[str, ArrayLike]
Draw = Callable[[np.random.Generator], Data]

IN_THE_NOTEBOOK = {"homework", "np", "print", "student_id"}
IN_THE_SHEETS = {"total", "status", "score", "max_score", "late", "file", "notes"}


@dataclass(frozen=True)
class Question:
    """`name` is also the variable, or function, that holds the student's answer.

    With `data`, which draws named inputs at random, `task` is a function of those inputs and
    `solution` is code that uses them. With no `task` the answer is written, and `solution` is
    the marking guide. A Function, Expression or Choice is its own solution.

    `parts` are questions that share this one's data. Where a part's solution uses an earlier
    part's name, a student's slip there is followed through.
    """

    name: str
    title: str
    prompt: str
    task: Task | Callable[..., Task] | None = None
    data: Draw | None = None
    solution: str = ""
    points: float = 2
    by_hand: Methods | None = None
    parts: Sequence["Question"] = ()
    lesson: int = 0  # the bank fills this in

    def __post_init__(self) -> None:
        check_name(self.name, IN_THE_NOTEBOOK | IN_THE_SHEETS)
        if not 0 < self.points < np.inf:
            raise HomeworkError(f"{self.name} must be worth more than 0 points.")
        if self.parts and (self.task or any(part.data or part.parts for part in self.parts)):
            raise HomeworkError(f"{self.name}: give it the `data`, and each of its parts a `task`.")

    @property
    def kind(self) -> str:
        if isinstance(self.task, Task):
            return type(self.task).__name__.lower()
        return "parts" if self.parts else "value" if self.task else "written"


def check_name(name: str, taken: set[str]) -> None:
    if not name.isidentifier() or keyword.iskeyword(name):
        raise HomeworkError(f"{name!r} cannot be a Python variable. Choose another name.")
    if name.casefold() in taken:
        raise HomeworkError(f"The notebook or the results use {name!r}. Choose another name.")


def rows_of(table: Table | str | Path, count: int | None = None, /, **columns: str) -> Draw:
    """Data that give each student `count` rows of a table or a file, or else all of its rows.

    Each keyword names a variable, and the column that goes in it. Incomplete rows are left out.
    """
    whole = table if isinstance(table, Table) else read_table(table)
    if not columns:
        raise HomeworkError('Name the columns, as in rows_of(table, 20, plant_cm="height").')
    complete = whole.select(*columns.values())
    size = len(complete) if count is None else count
    if not 1 <= size <= len(complete):
        raise HomeworkError(f"The table has {len(complete)} complete rows: {size} cannot be drawn.")

    def draw(rng: np.random.Generator) -> Data:
        rows = np.sort(rng.choice(len(complete), size, replace=False))
        return {name: complete[column][rows] for name, column in columns.items()}

    return draw


def arrays(data: Mapping[str, Any]) -> dict[str, Any]:
    """A variant's data as a student has them."""
    return {label: np.array(v) if isinstance(v, list) else v for label, v in data.items()}


@dataclass(frozen=True)
class Frozen:
    """A question, or one part of one, as plain JSON.

    Each variant has its `data`, `probe` and `key`, and may have `slack`: how far off each number
    may be and still be right. Format 1 has no field after `variants`.
    """

    name: str
    title: str
    prompt: str
    points: float
    starter: str
    solution: str
    symbols: dict[str, str]
    variants: list[Variant] = field(repr=False)
    label: str = ""  # such as "3" or "4b"
    group: str = ""  # the name of the question that it is a part of
    group_title: str = ""
    intro: str = ""  # the text that the parts share
    part_marks: bool = False
    free: bool = False  # everyone gets the points
    dropped: bool = False
    corrections: int = 0  # how often its key has been corrected

    @property
    def written(self) -> bool:
        return not self.variants

    @property
    def inputs(self) -> list[str]:
        return list(self.variants[0]["data"]) if self.variants else []

    @property
    def whole(self) -> str:
        """The name of the whole question, which picks the variant."""
        return self.group or self.name

    @property
    def number(self) -> str:
        """The label of the whole question."""
        return self.label[:-1] if self.group else self.label

    def variant(self, student_id: str) -> Variant:
        return self.variants[variant_number(student_id, self.whole, len(self.variants))]

    def expected(self, student_id: str) -> str:
        """One student's right answer, as text. For the instructor's eyes only."""
        if self.written or (key := self.variant(student_id)["key"])["kind"] != "value":
            return self.solution
        return as_text(key["right"][0])


def as_text(values: Any, digits: int = 6) -> str:
    """A number, a word or an array of either."""
    if isinstance(values, list):
        return f"[{', '.join(as_text(each, digits) for each in values)}]"
    return values if isinstance(values, str) else number(values, digits)
