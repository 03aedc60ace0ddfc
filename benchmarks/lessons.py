"""How long a check takes, and what each lesson's Run All costs."""

import statistics
import time
import timeit
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.measure import duration, print_table
from lsq_course.lessons import all_exercises

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
ONE_PLOT = "import matplotlib.pyplot as plt\nplt.plot([1, 2, 3], [2, 3, 5]);"
PEAK_MEMORY = "print(next(s for s in open('/proc/self/status') if 'VmHWM' in s).split()[1])"
ROUNDS = 3


def check_times():
    """For each kind of exercise, the time to check and typeset the answer and each mistake."""
    times = defaultdict(list)
    for exercise in all_exercises():
        task = exercise.task
        written = [mistake.answer for mistake in task.mistakes]
        right = [task.right] if hasattr(task, "right") else []
        for answer in map(task.as_answer, right + written):
            runs = timeit.repeat(
                lambda e=exercise, a=answer: e.check(a)._repr_markdown_(), number=1, repeat=4
            )
            kind = type(task).__name__ + ", with a picture" * bool(exercise.sketch)
            times[kind].append(statistics.median(runs[1:]))
    for kind, seconds in sorted(times.items()):
        yield kind, len(seconds), duration(statistics.median(seconds)), duration(max(seconds))


def run_all(cells):
    """The seconds that the cells take in a kernel that has just started, and its peak MB."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY))
    starts = []
    client = NotebookClient(
        notebook,
        store_widget_state=False,
        on_cell_start=lambda **_: starts.append(time.perf_counter()),
        extra_arguments=["--log-level=ERROR"],
    )
    with TemporaryDirectory() as folder:
        client.execute(cwd=folder)
    return starts[-1] - starts[0], int(notebook.cells[-1].outputs[0].text) / 1000


def run_all_times():
    for path in sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        cells = [c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code"]
        rounds = [(*run_all(cells), run_all([ONE_PLOT])[0]) for _ in range(ROUNDS)]
        seconds, memory, one_plot = map(statistics.median, zip(*rounds, strict=True))
        ratio = f"{seconds / one_plot:.1f}×"
        yield path.stem, duration(seconds), duration(one_plot), ratio, f"{memory:.0f} MB"


def main():
    print_table("A check, once warm", ["Kind", "Answers", "Median", "Slowest"], check_times())
    header = ["Lesson", "Run All", "One plot", "Ratio", "Peak memory"]
    print_table("Run All beside a notebook that draws one plot", header, run_all_times())


if __name__ == "__main__":
    main()
