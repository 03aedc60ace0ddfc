"""What a notebook's answers come to: by running it, or by the record that its checks left."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from lsq_course.homework import READING
from lsq_course.homework.collecting.notebook import MALFORMED, Cell
from lsq_course.homework.collecting.work import CHECK, Work
from lsq_course.homework.lineage import Lineage, statements
from lsq_course.homework.running.runner import Outcome, Runner, Step, UnfinishedError
from lsq_course.homework.setting.assignment import Assignment

REPORTED = ["reading", "error", "cause", "stopped"]
MISSING = "No answer is recorded: its check was not run, or the outputs were cleared."
STALE = "The recorded answer is out of date: its code, or the ID, was changed after its check ran."


@dataclass(frozen=True)
class Evidence:
    """Plain JSON, and none of it trusted. An answer's outcome has its `reading`, or why not."""

    cells: list[Outcome] = field(default_factory=list)  # for each of the work's `code`
    early: dict[str, Outcome] = field(default_factory=dict)  # each answer, at its check
    final: dict[str, Outcome] = field(default_factory=dict)  # and at the end
    unfinished: str = ""


class Record(NamedTuple):
    """One saved reading, with the digests of the code that it came from."""

    student: str
    name: str
    code: str
    cell: str | None
    reading: Outcome


def by_running(work: Work, assignment: Assignment, runner: Runner) -> Evidence:
    checked = [question for question in assignment.handed_out if not question.written]
    probes = {q.name: q.variant(work.student_id)["probe"] for q in checked}
    steps: dict[tuple[str, int | str], Step] = {}
    for place, source in enumerate(work.code):
        for name in (name for name in probes if work.checks.get(name) == place):
            steps["early", name] = {"answer": name, "how": probes[name]}
        steps["cell", place] = {"cell": source}
    steps |= {("final", name): {"answer": name, "how": how} for name, how in probes.items()}
    try:
        reported = runner.run(list(steps.values()))
    except UnfinishedError as error:
        return Evidence(unfinished=str(error))
    kept = ({name: each[name] for name in REPORTED if name in each} for each in reported)
    outcomes = dict(zip(steps, kept, strict=True))
    return Evidence(
        [outcomes["cell", place] for place in range(len(work.code))],
        {name: outcomes["early", name] for name in probes if ("early", name) in outcomes},
        {name: outcomes["final", name] for name in probes},
    )


def from_record(work: Work, assignment: Assignment) -> Evidence:
    """Only a reading of the code as it now stands counts. An older one is kept as `earlier`."""
    lineage = Lineage()
    at_check: dict[str, str] = {}
    for cell in work.cells:
        if any(each.digest for each in statements(cell.source)):  # a stray blank undoes nothing
            lineage.add(cell.source)
        at_check |= {name: lineage.of(name) for name in CHECK.findall(cell.source)}
    evidence, records = Evidence(), list(_records(work.cells))
    for name in (question.name for question in assignment.handed_out if not question.written):
        own = [each for each in records if each.name == name]
        seen = {each.code: each for each in own if each.student == work.student_id}
        earlier = [each.reading for each in seen.values()][-5:]
        evidence.final[name] = {"held": STALE if own else MISSING, "earlier": earlier}
        for outcomes, code in (
            (evidence.early, at_check.get(name)),
            (evidence.final, lineage.of(name)),
        ):
            if code in seen and (code or seen[code].reading.get("problem") == "blank"):
                # An edit may reach the answer unseen, as through another name for its array.
                edited = code and seen[code].cell not in (None, lineage.cell_of.get(name))
                outcomes[name] = {"reading": seen[code].reading, "edited": bool(edited)}
    errors = {c.source: data for c in work.cells for mime, data in c.outputs if mime == "error"}
    evidence.cells.extend({"error": errors[code]} if code in errors else {} for code in work.code)
    return evidence


def _records(cells: list[Cell]) -> Iterator[Record]:
    for text in (data for cell in cells for mime, data in cell.outputs if mime == READING):
        with suppress(*MALFORMED):
            record = json.loads(text)
            for name, answer in record["answers"].items():
                code, reading = str(answer["code"]), dict(answer["reading"])
                yield Record(str(record["student"]), name, code, answer.get("cell"), reading)
