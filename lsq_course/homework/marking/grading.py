"""Grade a class: collect, identify, run in parallel, and write the results."""

import re
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue

import psutil

from lsq_course.homework import HomeworkError, pages
from lsq_course.homework.collecting.collect import collect
from lsq_course.homework.collecting.identify import Entry, identify
from lsq_course.homework.collecting.roster import Roster, read_roster
from lsq_course.homework.marking.marks import MarkingSheet
from lsq_course.homework.marking.scoring import Result, apply_marks, run_and_judge
from lsq_course.homework.marking.sheets import write_rows
from lsq_course.homework.running.runner import Limits, Runner
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.handout import digest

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
    MarkingSheet(assignment)  # report a slip in it now, not after the run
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

        def run(entry: Entry) -> Result:
            runner = idle.get()
            try:
                return run_and_judge(entry, assignment, runner)
            finally:
                idle.put(runner)

        results = list(_with_progress(pool.map(run, entries), len(entries)))

    sheet = MarkingSheet(assignment)  # afresh, in case marks were saved during the run
    for result in results:
        apply_marks(result, assignment, sheet)
    sheet.save()
    notes = [f"{mark.place} matches nobody here, and was kept." for mark in sheet.unused()]
    _write_results(assignment, roster, results, roster.notes + notes)
    return results, roster.notes + notes


def _default_jobs(limits: Limits) -> int:
    """One for each core that we may use, as far as memory allows."""
    cores = len(psutil.Process().cpu_affinity()) if sys.platform == "linux" else psutil.cpu_count()
    return int(max(1, min(cores or 1, psutil.virtual_memory().total // limits.memory)))


def _with_progress(results: Iterator[Result], count: int) -> Iterator[Result]:
    """Draw a bar on stderr: in place on a terminal, and a line for each tenth in a log."""
    live = sys.stderr.isatty()
    for done, result in enumerate(results, start=1):
        if live or done * 10 // count > (done - 1) * 10 // count:
            bar = f"[{'#' * (30 * done // count):<30}] {done}/{count}"
            print(bar, end="\r" if live and done < count else "\n", file=sys.stderr, flush=True)
        yield result


def _write_results(
    assignment: Assignment, roster: Roster, results: list[Result], notes: list[str]
) -> None:
    out, names = assignment.folder / "results", [q.name for q in assignment.questions]
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    heading = ["student_id", "status", "score", "max_score", *names, "late", "file", "notes"]
    rows = [
        [result.entry.student, result.status, result.total, assignment.points]
        + [result.scores[name].points if name in result.scores else None for name in names]
        + ["late" * result.entry.late, result.entry.file]
        + [" ".join(result.doubts + result.entry.notes)]
        for result in results
    ]
    write_rows(out / "grades.csv", [heading, *rows])
    for stale in *(out / "feedback").glob("*.html"), out / "canvas.csv", out / "moodle.csv":
        stale.unlink(missing_ok=True)
    if roster.platform:
        shares = {
            result.entry.person: (result.total or 0) / assignment.points
            for result in results
            if result.entry.person and result.status == "graded"
        }
        roster.fill_in(out / f"{roster.platform}.csv", shares, assignment.points)
    links = {r.entry.student: _page_name(r.entry.student) for r in results if r.entry.file}
    for result in (result for result in results if result.entry.file):
        page = pages.render("feedback.html", assignment=assignment, result=result)
        (out / links[result.entry.student]).write_text(page, encoding="utf-8", errors="replace")
    summary = {"results": results, "links": links, "notes": notes}
    report = pages.render("report.html", assignment=assignment, **summary)
    (out / "report.html").write_text(report, encoding="utf-8", errors="replace")


def _page_name(student: str) -> str:
    """A file name that is safe on any system, and is one student's alone."""
    safe = re.sub(r"[^a-z0-9@._-]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", "_", student)[:60]
    return f"feedback/{safe if safe == student else f'{safe}-{digest(student)}'}.html"
