"""Grading a class from the command line, beside nbgrader on the same cores.

nbgrader is the `bench` extra's, or that of the Python which NBGRADER_PYTHON names.
"""

import csv
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

import nbformat
import psutil
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from benchmarks.measure import duration, print_table
from lsq_course.homework.bank import choose
from lsq_course.homework.setting.assigning import assign, write_new
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import as_notebook
from lsq_course.homework.setting.sample import worked_through

# No algebra, so that nbgrader's kernels need nothing but NumPy.
QUESTIONS = ["candle_residuals", "sse_above", "kettle_line", "pinned_slope", "spring_stretch"]
PEER_CLASS, CLASS, CORES = 20, 300, os.cpu_count() or 1
NBGRADER = [os.environ.get("NBGRADER_PYTHON", sys.executable), "-m", "nbgrader"]
OURS = [sys.executable, "-c", "from lsq_course.cli import main; raise SystemExit(main())"]


def run(commands: Sequence[tuple[list[str], Path]]) -> tuple[float, float]:
    """Run commands side by side. Returns seconds, and the peak MB of all their processes."""
    began, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    running = [psutil.Popen(command, cwd=folder, **quiet) for command, folder in commands]
    for process in running:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = psutil.Process().children(recursive=True)
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
    return time.perf_counter() - began, peak / 2**20


def grade_ours(root: Path, count: int, *options: str) -> tuple[float, float]:
    """A fresh assignment, and notebooks that were run and saved. One answer in five is wrong."""
    assignment = assign(root / "hw1", choose([], QUESTIONS))
    for number in range(count):
        name = QUESTIONS[number % 5]
        wrong = (
            f"{name} = 1e6"
            if assignment.questions[number % 5].inputs
            else f"def {name}(*_): return 1e6"
        )
        cells = worked_through(assignment.solved(f"s{number}", {name: wrong}))
        write_new(root / "class" / f"s{number}.ipynb", as_notebook(cells))
    measured = run([([*OURS, "grade", "hw1", "class", *options], root)])
    with (root / "hw1" / "results" / "grades.csv").open(encoding="utf-8") as file:
        assert [row["score"] for row in csv.DictReader(file)] == ["8"] * count
    assert len(list(root.glob("hw1/results/feedback/*.html"))) == count
    return measured


def nbgrader_notebook(assignment: Assignment) -> nbformat.NotebookNode:
    """The same questions and solutions, on one student's data, checked by assertions."""

    def cell(source: str, name: str, **role: object) -> nbformat.NotebookNode:
        flags = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
        return new_code_cell(source, metadata={"nbgrader": flags | role | {"grade_id": name}})

    cells = [new_code_cell("import numpy as np")]
    for question in assignment.questions:
        name, variant = question.name, question.variants[0]
        data = [f"{label} = np.array({values})" for label, values in variant["data"].items()]
        calls = [f"{name}(*map(np.array, {list(t.values())}))" for t in variant["probe"]["trials"]]
        pairs = zip(calls or [name], variant["key"]["right"], strict=True)
        checks = "\n".join(f"assert np.allclose({given}, {right})" for given, right in pairs)
        cells += [new_markdown_cell(question.prompt), new_code_cell("\n".join(data))]
        cells += [cell(question.solution, name, solution=True)]
        cells += [cell(checks, f"test_{name}", grade=True, points=2)]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def grade_with_nbgrader(assignment: Assignment, root: Path) -> tuple[float, float]:
    """nbgrader grades one notebook at a time, so give each core a course of its own."""
    text = nbformat.writes(nbgrader_notebook(assignment))
    courses = [root / f"course-{core}" for core in range(CORES)]
    for core, course in enumerate(courses):
        write_new(course / "source" / "hw1" / "hw1.ipynb", text)
        release = [*NBGRADER, "generate_assignment", "hw1"]
        subprocess.run(release, cwd=course, check=True, capture_output=True)
        for student in range(core, PEER_CLASS, CORES):
            write_new(course / "submitted" / f"s{student}" / "hw1" / "hw1.ipynb", text)
    measured = run([([*NBGRADER, "autograde", "hw1"], course) for course in courses])
    points = 0
    for course in courses:
        with closing(sqlite3.connect(course / "gradebook.db")) as book:
            points += book.execute("SELECT TOTAL(auto_score) FROM grade").fetchone()[0]
    assert points == 10 * PEER_CLASS
    return measured


def main() -> None:
    os.environ["PATH"] = f"{Path(NBGRADER[0]).parent}{os.pathsep}{os.environ['PATH']}"  # its tools
    with tempfile.TemporaryDirectory() as name:
        assignment = assign(Path(name, "hw1"), choose([], QUESTIONS))
        results = {("nbgrader", PEER_CLASS): grade_with_nbgrader(assignment, Path(name))}
        for way, options in ("run", []), ("from the record", ["--recorded"]):
            for count in PEER_CLASS, CLASS:
                root = Path(name, f"{way} {count}")
                results[f"lsq-course, {way}", count] = grade_ours(root, count, *options)
    peer = PEER_CLASS / results["nbgrader", PEER_CLASS][0]
    print_table(
        f"Grading five questions on {CORES} cores, with start-up and our feedback pages",
        ["Grader", "Submissions", "Time", "Per second", "Against nbgrader", "Peak memory"],
        (
            [grader, n, duration(t), f"{n / t:.3g}", f"{n / t / peer:.1f}×", f"{memory:.0f} MB"]
            for (grader, n), (t, memory) in results.items()
        ),
    )


if __name__ == "__main__":
    main()
