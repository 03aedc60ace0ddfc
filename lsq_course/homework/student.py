"""What a homework notebook imports: a student's own data, and checks that record each answer."""

import base64
import hashlib
import json
import re
import sys
import unicodedata
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from lsq_course.homework import FORMAT, READING, HomeworkError
from lsq_course.homework.collecting.notebook import Cell, UnreadableError, read_notebook
from lsq_course.homework.lineage import Lineage, statements
from lsq_course.tutor import Letter, Notation, Probe, Reading, probe
from lsq_course.tutor.cards import Note, verbatim
from lsq_course.tutor.cell_errors import sentence
from lsq_course.tutor.judge import how_many
from lsq_course.tutor.reading import PROBLEMS

WRITE_HERE = "*Double-click here, and replace this line with your answer.*"
UNFINISHED = "Your formula is not yet multiplied out, split up or simplified, as the question asks."
FINE = (
    "**● The form is fine.** This checks form only: it does not say whether your answer is right."
)
CAUTION = "Your function will be marked on new inputs. If it goes wrong on those, this may be why:"
READY = """**● Ready to hand in**, as `{}`. Save the notebook now, and hand in that one file.
This does not say whether your answers are right."""
NOT_READY = """**✗ Not ready to hand in.**

{}

Put right what you can, save, then choose Kernel ▸ Restart Kernel and Run All Cells.
You may hand in with questions unanswered: save once more first."""
BY_NAME: Any = object()

last_checked: dict[str, Any] = {}  # for the grader, where an answer was given under another name
_failed: set[int] = set()  # the numbers of the cell runs that ended in an error


def normalise(student_id: object) -> str:
    """An ID without its case, its spaces, or the invisible marks that pasting brings along."""
    text = unicodedata.normalize("NFKC", str(student_id)).casefold()
    return "".join(sign for sign in text if unicodedata.category(sign)[0] not in "CZ")


def variant_number(student_id: str, question: str, count: int) -> int:
    """Which of a question's variants a student gets. Changing this would change old marks."""
    digest = hashlib.sha256(f"{normalise(student_id)}\n{question}".encode()).digest()
    return int.from_bytes(digest) % count


def pack(contents: dict[str, Any]) -> str:
    return base64.b64encode(zlib.compress(json.dumps(contents).encode())).decode()


class Receipt(Note):
    """A check's message, which is saved in the notebook together with the answers that it read."""

    record: str

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        return {READING: self.record}


class Homework:
    """One student's view of an assignment. It holds inputs, and no answers."""

    def __init__(self, student_id: object, version: int, edition: str, contents: str) -> None:
        if version > FORMAT:
            raise HomeworkError("This homework needs a newer lsq-course. Upgrade it, and restart.")
        self.student_id = normalise(student_id) if isinstance(student_id, str | int) else ""
        self.edition = edition
        if not self.student_id:
            raise HomeworkError(
                "Type your ID between the quotation marks in the cell above, run that cell, then "
                "run this one again."
            )
        try:
            self._questions = json.loads(zlib.decompress(base64.b64decode(contents)))
        except (ValueError, zlib.error):
            raise HomeworkError(
                "This cell has been changed. Copy it from a fresh download of the homework."
            ) from None
        self._notebook = sys._getframe(1).f_globals
        if "get_ipython" in self._notebook:
            self._notebook["get_ipython"]().events.register("post_run_cell", _note_failure)

    def __repr__(self) -> str:
        return f"Ready, with the data for student {self.student_id}."

    def data(self, question: str) -> Any:
        """Your own data for a question: fresh arrays, or single numbers."""
        values = [np.array(v) if isinstance(v, list) else v for v in self._variant(question)[0]]
        return values[0] if len(values) == 1 else tuple(values)

    def symbols(self, question: str) -> Any:
        """The symbols that a question's formula may use."""
        latex = self._question(question)["symbols"]
        return Notation({name: Letter(latex[name]) for name in latex}).symbols(" ".join(latex))

    def check(self, question: str, answer: Any = BY_NAME) -> Receipt:
        """Record an answer, and say whether its form is right. Its value is not known here."""
        named = self._notebook.get(question, ...)
        answer = last_checked[question] = named if answer is BY_NAME else answer
        reading = self._read(question, answer)
        if reading.problem == "blank":
            text = f"**○ Not answered yet.** {PROBLEMS['blank']} Keep the name `{question}`."
        elif fault := self._fault(question, reading):
            text = f"**✗ The form needs work.** {fault}\n\n{verbatim(reading.detail)}"
        elif reading.problem:
            text = f"{FINE} {CAUTION} {PROBLEMS[reading.problem]}\n\n{verbatim(reading.detail)}"
        else:
            text = FINE
        if reading.latex:
            text += f"\n\nThe formula that will be marked reads ${reading.latex}$"
        return self._receipt(text, {question: reading} if answer is named else {})

    def ready(self) -> Receipt:
        """Record every answer, and list whatever is unanswered or out of date."""
        ran, saved = self._lineage(), self._saved_cells()
        as_saved = Lineage(cell.source for cell in saved if cell.kind == "code")
        as_edited = Lineage(_latest_versions(self._history()))
        checked = [name for name, question in self._questions.items() if "probe" in question]
        readings = {name: self._read(name, self._notebook.get(name, ...)) for name in checked}
        unwritten = [cell.question for cell in saved if cell.source == WRITE_HERE]
        faults = dict.fromkeys(unwritten, "not answered yet, or not saved.")
        for name, reading in readings.items():
            if reading.problem == "blank":
                faults[name] = "not answered yet, or its cell did not run."
            elif (as_saved.of(name) or as_edited.of(name)) != ran.of(name):
                faults[name] = "out of date. Its code has changed since it ran, or is not saved."
            elif self._fault(name, reading):
                faults[name] = "its form needs work. Its check says why."
        to_do = [
            f"- **Question {question['label']}:** {faults[name]}"
            for name, question in self._questions.items()
            if name in faults
        ]
        if normalise(self._notebook.get("student_id", "")) != self.student_id:
            to_do.insert(0, "- **Your ID** has changed since your data were loaded.")
        if to_do:
            return self._receipt(NOT_READY.format("\n".join(to_do)), readings)
        return self._receipt(READY.format(self.student_id.replace("`", "")), readings)

    def _read(self, question: str, answer: Any) -> Reading:
        return probe(answer, Probe(**self._question(question)["probe"]))

    def _fault(self, question: str, reading: Reading) -> str:
        """What is wrong with an answer's form."""
        shape = tuple(self._variant(question)[1])
        if not reading.values:
            return PROBLEMS[reading.problem]
        if reading.problem and not reading.suspect:
            return UNFINISHED
        if reading.values[0].shape != shape:
            return f"It gives {how_many(reading.values[0].shape)}, not {how_many(shape)}."
        if not np.isfinite(reading.values[0]).all():
            return "It comes out as NaN (not a number) or infinity."
        return ""

    def _receipt(self, text: str, readings: dict[str, Reading]) -> Receipt:
        receipt, ran = Receipt(text), self._lineage()
        answers = {
            name: {"code": ran.of(name), "cell": ran.cell_of.get(name), "reading": read.to_json()}
            for name, read in readings.items()
        }
        receipt.record = json.dumps({"student": self.student_id, "answers": answers})
        return receipt

    def _history(self) -> dict[int, str]:
        """Each cell as it was typed and run, which IPython keeps as _i1, _i2 and so on."""
        names = [name for name in self._notebook if re.fullmatch(r"_i\d+", name)]
        return dict(sorted((int(name[2:]), self._notebook[name]) for name in names))

    def _lineage(self) -> Lineage:
        lineage = Lineage()
        for number, source in self._history().items():
            lineage.add(source, failed=number in _failed)
        return lineage

    def _saved_cells(self) -> list[Cell]:
        """This notebook as it was last saved here."""
        with suppress(OSError):
            for path in sorted(Path().glob("*.ipynb"), key=lambda path: -path.stat().st_mtime):
                if self.edition.encode() in (content := path.read_bytes()):
                    with suppress(UnreadableError):
                        return read_notebook(content)
        return []

    def _question(self, name: str) -> Any:
        if "probe" not in self._questions.get(name, {}):
            checked = [name for name, question in self._questions.items() if "probe" in question]
            raise HomeworkError(f"Name one of the questions: {', '.join(checked)}.")
        return self._questions[name]

    def _variant(self, name: str) -> Any:
        """This student's data, and the shape of the answer."""
        variants, whole = self._question(name)["variants"], self._question(name).get("whole", name)
        return variants[variant_number(self.student_id, whole, len(variants))]


def _note_failure(result: Any) -> None:
    """Remember a cell that stopped with an error, and say in plain words what to type."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    if result and result.error_in_exec:
        _failed.add(result.execution_count)
    error = result and (result.error_before_exec or result.error_in_exec)
    if isinstance(error, Exception) and not isinstance(error, HomeworkError):
        source = f"{result.info.raw_cell}\nhomework.check()"  # which is in the next cell
        if words := sentence(error, source, get_ipython().user_ns):  # type: ignore[union-attr]
            display(Note(f"**What to type.** {words}"))


def _latest_versions(history: dict[int, str]) -> list[str]:
    """The notebook as far as its history shows: a cell that sets the same names is an edit."""
    cells = {}
    for source in history.values():
        cells[frozenset(name for each in statements(source) for name in each.writes)] = source
    return list(cells.values())
