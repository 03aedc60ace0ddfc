"""Grade a class: collect, identify, run in parallel, and write the results."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue

import psutil

from lsq_course.homework import HomeworkError
from lsq_course.homework.collecting.collect import collect
from lsq_course.homework.collecting.identify import Entry, identify
from lsq_course.homework.collecting.roster import Roster, read_roster
from lsq_course.homework.marking.marks import Result
from lsq_course.homework.marking.scoring import Graded, Paper, run_and_judge
from lsq_course.homework.returning.publish import check_ready, publish
from lsq_course.homework.running.runner import Limits, Runner
from lsq_course.homework.setting.assignment import Assignment

# Loaded once if anybody uses them, so that importing them takes none of a student's time.
HEAVY = ["pandas", "scipy.stats", "seaborn", "sklearn.linear_model", "statsmodels.api"]


def grade(
    folder: Path,
    sources: Sequence[Path],
    roster_file: Path | None = None,
    column: str = "",
    limits: Limits = Limits(),  # noqa: B008  (it is immutable)
    confined: bool = True,
    jobs: int | None = None,
) -> tuple[list[Result], list[str]]:
    """Write `folder`/results. Returns every student's result, and notes for the instructor."""
    assignment, roster = Assignment.load(folder), Roster()
    ours = [folder / part for part in ("student", "instructor", "results")]
    if roster_file and roster_file.resolve().is_relative_to((folder / "results").resolve()):
        raise HomeworkError(f"Move {roster_file} elsewhere: that folder is rewritten by each run.")
    if roster_file:
        roster = read_roster(roster_file, assignment.name, assignment.points, column)
        ours.append(roster_file)
    check_ready(assignment)
    uploads = (upload for source in sources for upload in collect(source, ours))
    entries = identify(uploads, assignment, roster)
    if not any(entry.file for entry in entries):
        raise HomeworkError(f"There are no submissions in {', '.join(map(str, sources))}.")

    code = [source for entry in entries if entry.work for source in entry.work.code]
    preload = [name for name in HEAVY if any(name.partition(".")[0] in source for source in code)]
    with ExitStack() as stack:
        threads = min(jobs or _default_jobs(limits), len(entries))
        pool = ThreadPoolExecutor(threads)
        stack.callback(pool.shutdown, cancel_futures=True)
        idle: SimpleQueue[Runner] = SimpleQueue()
        for _ in range(threads):
            runner = Runner(limits, confined, [folder, *ours, *sources], preload)
            idle.put(stack.enter_context(closing(runner)))
        runner.check()

        def run(entry: Entry) -> Paper:
            runner = idle.get()
            try:
                return run_and_judge(entry, assignment, runner)
            finally:
                idle.put(runner)

        results = list(_with_progress(pool.map(run, entries), len(entries)))
    return publish(Graded(assignment, roster, results, roster.notes))


def _default_jobs(limits: Limits) -> int:
    """One for each core that we may use, as far as memory allows."""
    cores = len(psutil.Process().cpu_affinity()) if sys.platform == "linux" else psutil.cpu_count()
    return int(max(1, min(cores or 1, psutil.virtual_memory().total // limits.memory)))


def _with_progress(results: Iterator[Paper], count: int) -> Iterator[Paper]:
    """Draw a bar on stderr: in place on a terminal, and a line for each tenth in a log."""
    live = sys.stderr.isatty()
    for done, result in enumerate(results, start=1):
        if live or done * 10 // count > (done - 1) * 10 // count:
            bar = f"[{'#' * (30 * done // count):<30}] {done}/{count}"
            print(bar, end="\r" if live and done < count else "\n", file=sys.stderr, flush=True)
        yield result
