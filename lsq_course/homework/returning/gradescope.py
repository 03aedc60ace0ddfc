"""An autograder for Gradescope: writing its zip file, and what it does there.

The zip file carries this package, so that nothing but its dependencies comes from PyPI.
"""

import json
import shutil
import sys
from importlib.metadata import requires
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import lsq_course
from lsq_course._files import write_whole
from lsq_course.homework import HomeworkError
from lsq_course.homework.marking.grading import grade
from lsq_course.homework.marking.settling import Result
from lsq_course.homework.marking.sheets import as_csv
from lsq_course.homework.returning.gradebooks import zipped
from lsq_course.homework.returning.publish import check_ready
from lsq_course.homework.setting.assignment import Assignment

READ = "Your notebook was read. You will see your marks when they are published."
# Gradescope takes no blank score, and counts a run that gives none as 0. This one cannot be taken
# for a mark, even with the points of written answers added, and sorts to the top of the class.
NO_SCORE = -999
WAITING = f"The total of {NO_SCORE} is not a mark: it stands until your instructor has looked."
SETUP = b"""#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
python=python3
if ! python3 -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))'; then
  python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
  apt-get update
  apt-get install -y "$python-venv" libseccomp2
fi
"$python" -m venv venv
venv/bin/python -m pip install -r requirements.txt
venv/bin/python -m compileall -q lib
PYTHONPATH=lib venv/bin/python -c 'import lsq_course.homework.returning.gradescope'
"""
RUN = b"""#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
PYTHONPATH="$PWD/source/lib" exec source/venv/bin/python -P -m lsq_course.homework.returning.gradescope "$PWD"
"""  # noqa: E501


def write_autograder(assignment: Assignment) -> Path:
    """Write instructor/gradescope.zip, which holds the answers and the marks given so far."""
    check_ready(assignment)  # a slip in the marks would stop it for the whole class
    package, private = Path(lsq_course.__file__).parent, assignment.folder / "instructor"
    needed = [line for line in requires("lsq-course") or [] if "extra ==" not in line]
    files = {
        "setup.sh": SETUP,
        "run_autograder": RUN,
        "requirements.txt": "\n".join([*needed, ""]).encode(),
    }
    packed = ["assignment.json", "ties.json", "journal.json", "marks.*"]
    for path in (path for pattern in packed for path in private.glob(pattern)):
        files[f"assignment/instructor/{path.name}"] = path.read_bytes()
    for path in sorted(package.rglob("*")):
        name = path.relative_to(package)
        if path.is_file() and {"__pycache__", "notebooks"}.isdisjoint(name.parts):
            files[f"lib/lsq_course/{name.as_posix()}"] = path.read_bytes()
    write_whole(private / "gradescope.zip", zipped(files))
    return private / "gradescope.zip"


def run(root: Path) -> dict[str, Any]:
    """Grade root/submission as `grade` would, and return the content of results.json."""
    sent = json.loads((root / "submission_metadata.json").read_bytes())
    sender = sent["users"][0]
    with TemporaryDirectory() as scratch:
        folder = shutil.copytree(root / "source" / "assignment", Path(scratch, "assignment"))
        inbox, roster = Path(scratch, "inbox"), Path(scratch, "roster.csv")
        # As in Gradescope's exports, so that a mark given to those is found here.
        place = f"assignment_{sent['assignment']['id']}_export/submission_{sent['id']}"
        shutil.copytree(root / "submission", inbox / place, symlinks=True)
        known = [str(cell or "") for cell in (sender.get("sid"), sender["email"], sent["id"])]
        roster.write_bytes(as_csv([["SID", "Email", "Submission ID"], known]))
        try:
            (result,), _ = grade(folder, [inbox], roster, jobs=1)
        except HomeworkError as error:
            return _held(str(error))
        if result.held:
            return _held(f"{' '.join(result.held)} Mend it and hand in again.")
        return _results(Assignment.load(folder), result)


def _results(assignment: Assignment, result: Result) -> dict[str, Any]:
    if result.override is not None:
        return _hidden(result.total or 0, READ, [{"name": "Total", "output": result.comment}])
    tests: list[dict[str, Any]] = []
    for question in assignment.questions:
        score = result.scores[question.name]
        test: dict[str, Any] = {"number": question.label, "name": question.title}
        if question.written:
            test["output"] = "Your instructor marks this."
        elif score.points is None:
            test |= {"name": f"HELD: {question.title}", "output": f"{score.held} {WAITING}"}
        else:
            diagnosis = [score.answer.message, score.answer.detail] * score.diagnosed
            told = "\n\n".join(filter(None, [*diagnosis, score.comment]))
            test |= {"score": score.points, "max_score": question.points, "output": told}
        tests.append(test)
    if any(result.scores[q.name].points is None for q in assignment.questions if not q.written):
        return _hidden(NO_SCORE, READ, tests)
    earned = sum(test.get("score", 0) for test in tests)
    if result.change or result.comment:
        tests.append({"name": f"Change to the total: {result.change:+g}", "output": result.comment})
    return _hidden(max(0, earned + result.change), READ, tests)


def _held(why: str) -> dict[str, Any]:
    return _hidden(
        NO_SCORE, f"HELD, with no score yet. {why}", [{"name": "HELD", "output": WAITING}]
    )


def _hidden(score: float, output: str, tests: list[dict[str, Any]]) -> dict[str, Any]:
    """A hidden test hides the total too, so resubmitting cannot try out answers."""
    unpublished = [test | {"visibility": "after_published"} for test in tests]
    return {"score": score, "output": output, "tests": unpublished}


if __name__ == "__main__":
    ROOT = Path(sys.argv[1])
    (ROOT / "results").mkdir(exist_ok=True)
    write_whole(ROOT / "results" / "results.json", json.dumps(run(ROOT), indent=1).encode())
