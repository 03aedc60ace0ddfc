"""Grade a class: collect, identify, run in parallel, and write the results."""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue

import psutil

from lsq_course.homework.collecting.gather import gather
from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.marking.scoring import Graded, Paper, run_and_judge
from lsq_course.homework.marking.settling import Result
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
    assignment = Assignment.load(folder)
    ours = [folder / part for part in ("student", "instructor", "results")]
    ours += [roster_file] if roster_file else []
    check_ready(assignment)
    handed = gather(assignment, sources, roster_file, column)
    entries = handed.entries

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
                paper, *rivals = (
                    run_and_judge(e, assignment, runner) for e in (entry, *entry.rivals)
                )
                paper.rivals.extend(rivals)
                return paper
            finally:
                idle.put(runner)

        results = list(_with_progress(pool.map(run, entries), len(entries)))
    return publish(Graded(assignment, handed.roster, results, handed.notes))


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
