"""Grade a class: gather its work, run it or read its record, judge it, and publish."""

import json
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue

import psutil

from lsq_course._files import write_whole
from lsq_course.homework import FORMAT, HomeworkError
from lsq_course.homework.collecting.gather import Collected, gather
from lsq_course.homework.collecting.identify import Entry
from lsq_course.homework.collecting.work import Work, read_work
from lsq_course.homework.marking.evidence import Evidence, by_running
from lsq_course.homework.marking.scoring import Graded, Paper, judge_work
from lsq_course.homework.marking.settling import Result
from lsq_course.homework.returning.publish import check_ready, publish
from lsq_course.homework.running.runner import CannotConfineError, Limits, Runner
from lsq_course.homework.setting.assignment import Assignment
from lsq_course.homework.setting.freezing import NO_FILES
from lsq_course.homework.setting.handout import as_notebook, digest
from lsq_course.homework.stored import stored

Runs = dict[str, Evidence]  # what running gave, by the digest of the code that was run

# Loaded once if anybody uses them, so that importing them takes none of a student's time.
HEAVY = {
    "pandas": "pandas",
    "scipy": "scipy.stats",
    "seaborn": "seaborn",
    "sklearn": "sklearn.linear_model",
    "statsmodels": "statsmodels.api",
    "sympy": "sympy",
    "symbols(": "lsq_course.tutor.algebra",
}
RECORDED = "Marked from the answers recorded in the notebooks. No student's code was run"
NO_RECORD = """These notebooks are from a release that recorded no answers, so they must be run.
Students' code can be confined only on Linux 5.13 or later, with Landlock and libseccomp.
Grade under WSL 2 on Windows, or in a Linux container or virtual machine. Or add --unconfined
to run the submissions with all your own access to files and the network."""


def grade(
    folder: Path,
    sources: Sequence[Path],
    roster_file: Path | None = None,
    column: str = "",
    limits: Limits = Limits(),  # noqa: B008  (it is immutable)
    confined: bool = True,
    jobs: int | None = None,
    recorded: bool = False,
    afresh: bool = False,
) -> tuple[list[Result], list[str]]:
    """Write `folder`/results. Returns every student's result, and notes for the instructor."""
    assignment = Assignment.load(folder)
    if recorded and not assignment.records:
        raise HomeworkError(NO_RECORD)
    check_ready(assignment)
    handed = gather(assignment, sources, roster_file, column, afresh)
    runs, notes = {}, [f"{RECORDED}."] * recorded
    if not recorded:
        entries = [each for entry in handed.entries for each in (entry, *entry.rivals)]
        works = [entry.work for entry in entries if entry.work and entry.work.student_id]
        private = [folder, *(folder / part for part in ("student", "instructor", "results"))]
        private += [*sources, *filter(None, [roster_file])]
        try:
            runs = _run_all(works, assignment, limits, confined, private, jobs)
        except CannotConfineError as why:
            if not assignment.records:
                raise HomeworkError(f"Code cannot be confined here ({why}).\n{NO_RECORD}") from None
            runs, notes = _saved_runs(folder), [f"{RECORDED}: it cannot be confined here ({why})."]
    saved = {"format": FORMAT, "runs": {code: vars(run) for code, run in runs.items()}}
    write_whole(folder / "instructor" / "runs.json", json.dumps(saved).encode())
    return publish(_judged(assignment, replace(handed, notes=notes + handed.notes), runs))


def load(folder: Path) -> Graded:
    """All the work handed in so far, judged against today's key. No student's code is run."""
    assignment = Assignment.load(folder)
    return _judged(assignment, gather(assignment), _saved_runs(folder))


def try_solutions(assignment: Assignment, only: str = "") -> None:
    """Refuse an assignment whose own solutions would lose marks when run as a student's are."""
    work = read_work(as_notebook(assignment.solved("trial")).encode(), assignment)
    try:
        (run,) = _run_all([work], assignment, Limits(), confined=True).values()
    except CannotConfineError:  # it is the instructor's own code
        (run,) = _run_all([work], assignment, Limits(), confined=False).values()
    paper = judge_work(Entry("", work=work), assignment, run)
    if not paper.answers:
        raise HomeworkError(f"The solutions were tried as a student's are. {paper.doubts[0]}")
    for question in assignment.questions:
        answer = paper.answers[question.name]
        if only in ("", question.whole) and not question.written and answer.worth < question.points:
            why = answer.held or f"{answer.message} {answer.detail}".strip()
            raise HomeworkError(
                f"{question.name}: its solution loses marks when it is graded. {why}\n{NO_FILES}"
            )


def _judged(assignment: Assignment, handed: Collected, runs: Runs) -> Graded:
    def paper(entry: Entry) -> Paper:
        run = runs.get(_code_digest(entry.work)) if entry.work else None
        return replace(judge_work(entry, assignment, run), rivals=list(map(paper, entry.rivals)))

    return Graded(assignment, handed.roster, list(map(paper, handed.entries)), handed.notes)


def _code_digest(work: Work) -> str:
    return digest([work.code[0], work.code[2:], work.checks])  # the set-up is long, and everyone's


def _saved_runs(folder: Path) -> Runs:
    path = folder / "instructor" / "runs.json"
    if not path.exists():
        return {}
    with stored(path, FORMAT, "Delete it, and grade again.") as saved:
        return {code: Evidence(**run) for code, run in saved["runs"].items()}


def _run_all(
    works: list[Work],
    assignment: Assignment,
    limits: Limits,
    confined: bool,
    private: Sequence[Path] = (),
    jobs: int | None = None,
) -> Runs:
    distinct = {_code_digest(work): work for work in works}
    code = [source for work in distinct.values() for source in work.code[3:]]
    preload = [module for sign, module in HEAVY.items() if any(sign in each for each in code)]
    with ExitStack() as stack:
        threads = max(1, min(jobs or _default_jobs(limits), len(distinct)))
        pool = ThreadPoolExecutor(threads)
        stack.callback(pool.shutdown, cancel_futures=True)
        idle: SimpleQueue[Runner] = SimpleQueue()
        for _ in range(threads):
            runner = Runner(limits, confined, private, preload)
            idle.put(stack.enter_context(closing(runner)))
        runner.check()

        def run(work: Work) -> Evidence:
            runner = idle.get()
            try:
                return by_running(work, assignment, runner)
            finally:
                idle.put(runner)

        evidence = _with_progress(pool.map(run, distinct.values()), len(distinct))
        return dict(zip(distinct, evidence, strict=True))


def _default_jobs(limits: Limits) -> int:
    """One for each core that we may use, as far as memory allows."""
    cores = len(psutil.Process().cpu_affinity()) if sys.platform == "linux" else psutil.cpu_count()
    return int(max(1, min(cores or 1, psutil.virtual_memory().total // limits.memory)))


def _with_progress(results: Iterator[Evidence], count: int) -> Iterator[Evidence]:
    """Draw a bar on stderr: in place on a terminal, and a line for each tenth in a log."""
    live = sys.stderr.isatty()
    for done, result in enumerate(results, start=1):
        if count > 1 and (live or done * 10 // count > (done - 1) * 10 // count):
            bar = f"[{'#' * (30 * done // count):<30}] {done}/{count}"
            print(bar, end="\r" if live and done < count else "\n", file=sys.stderr, flush=True)
        yield result
