"""Read a student's work back out of their notebook, without running any of it."""

import ast
import keyword
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from lsq_course.homework import READING
from lsq_course.homework.collecting.notebook import Cell, UnreadableError, read_notebook
from lsq_course.homework.question import Frozen
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import EDITION, READY, blank, data_line, loaders
from lsq_course.homework.student import normalise

ID_LINE = re.compile(r"^[ \t]*student_id[ \t]*=(.*)$", re.MULTILINE)
MISQUOTED = re.compile(r"""\s*(?:[“‘„"']|(?=[\w@.-]*\d))([\w@.-]+)[”’“"']?\s*(?:#.*)?""")
CHECK = re.compile(r"""^homework\.check\(["'](\w+)""", re.MULTILINE)
ELSEWHERE = "[Nothing stands under this question. This was written elsewhere.]"
# Three words in a row, which Python has only in a string.
SENTENCE = re.compile(rf"(?:\b(?!(?:{'|'.join(keyword.kwlist)})\b)[^\W\d_]{{2,}}\b *){{3}}")


@dataclass(frozen=True)
class Work:
    """What a student wrote."""

    student_id: str
    code: list[str]
    checks: dict[str, int]  # how many cells of `code` have run by each question's check
    written: dict[str, str]
    under: dict[str, list[Cell]] = field(repr=False)  # the student's own cells, by question
    cells: list[Cell] = field(repr=False)  # the notebook's code, with its outputs


def read_work(content: bytes, assignment: Assignment) -> Work:
    """A notebook's ID, its written answers, and the code to run.

    The set-up and data come first whatever became of their cells. Untouched blanks and checks are
    left out, so a stray copy of a blank cannot undo an answer.
    """
    found, handout, questions = read_notebook(content), assignment.cells, assignment.handed_out
    sources = [cell.source for cell in found if cell.kind == "code"]
    set_up = handout[2].source
    editions = {edition for source in sources for edition in EDITION.findall(source)}
    if editions - set(EDITION.findall(set_up)):
        raise UnreadableError("belongs to another assignment, or another run of `assign`")
    ids = sorted(set(_typed_ids(sources)) - {""})
    if len(ids) > 1:
        raise UnreadableError(f"gives more than one student ID: {', '.join(ids)[:200]}")
    if not ids and not editions:
        raise UnreadableError("is some other notebook, not the homework")
    student_id = "".join(ids)
    ours = {cell.source: cell.source for cell in handout}  # one copy serves the whole class
    idle = {"", handout[1].source, READY} | {
        cell.source for cell in handout if cell.question and "homework.data(" not in cell.source
    }
    data = map(data_line, loaders(questions).values())
    code = [f"student_id = {student_id!r}", set_up, "\n".join(data)]
    checks: dict[str, int] = {}
    for source in sources:
        if source not in idle:
            code.append(ours.get(source, source))
        checks |= dict.fromkeys(CHECK.findall(source), len(code))
    under, cells = _under(found, assignment), [cell for cell in found if cell.kind == "code"]
    return Work(student_id, code, checks, _written(under, questions), under, cells)


def _typed_ids(sources: Sequence[str]) -> Iterator[str]:
    """Every ID given to `student_id`, even with its quotation marks curly or left out."""
    for value in (value[:200] for source in sources for value in ID_LINE.findall(source)):
        if match := MISQUOTED.fullmatch(value):
            yield normalise(match[1])
            continue
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            if isinstance(literal := ast.literal_eval(value.strip()), str | int):
                yield normalise(literal)


def _under(found: Sequence[Cell], assignment: Assignment) -> dict[str, list[Cell]]:
    """What the student added under each question, and under "" what stands under none."""
    handout, questions = assignment.cells + assignment.earlier, assignment.handed_out
    ours = {cell.source: cell.question for cell in handout}
    prose = [cell.source for cell in handout if cell.kind == "markdown"]
    blanks = {blank(assignment.cells, question).source for question in questions}
    under: dict[str, list[Cell]] = {"": []} | {question.name: [] for question in questions}
    current = ""
    for cell in found:
        current = cell.question or current
        if cell.source in ours:
            current = current if cell.source in blanks else ours[cell.source]
            continue
        text = cell.source
        for given in sorted(prose, key=len, reverse=True):
            text = text.replace(given, "")
        if text.strip():
            shown = tuple(output for output in cell.outputs if output.mime != READING)
            under.get(current, under[""]).append(cell._replace(source=text.strip(), outputs=shown))
    return under


def _written(under: dict[str, list[Cell]], questions: Sequence[Frozen]) -> dict[str, str]:
    """The text under each written question or, failing that, any prose that stands under none."""
    names = [question.name for question in questions if question.written]
    others = (cell for name, cells in under.items() if name not in names for cell in cells)
    stray = [cell.source for cell in others if cell.kind == "markdown"]
    elsewhere = [ELSEWHERE, *stray] if stray else []
    return {n: "\n\n".join([cell.source for cell in under[n]] or elsewhere) for n in names}


def astray(work: Work, question: Frozen, assignment: Assignment) -> str:
    """What else may be the answer to a written question that has nothing under it.

    That is any words in the student's code, and any other written answer that names it.
    """
    lines = (line for cell in assignment.cells for line in cell.source.splitlines())
    our_comments = {line.partition("#")[2].strip() for line in lines}
    named = re.compile(rf"(?im)(^[#*( ]*|\bq|\bquestion ){question.label}\b|\b{question.name}\b")
    found = [text for text in work.written.values() if named.search(text)]
    for cell in (cell for cells in work.under.values() for cell in cells if cell.kind == "code"):
        for code, _, comment in (line.partition("#") for line in cell.source.splitlines()):
            found += [code.strip()] if SENTENCE.search(code) else []
            found += [comment.strip("# ")] if comment.strip() not in our_comments else []
    return "\n\n".join([ELSEWHERE, *found]) if any(found) else ""
