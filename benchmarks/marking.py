"""Marking and returning for a class of 300. grading.py has the comparison with nbgrader."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.measure import duration, print_table
from lsq_course.homework.bank import choose
from lsq_course.homework.marking.grading import grade, load
from lsq_course.homework.returning.publish import publish
from lsq_course.homework.screen.desk import Desk
from lsq_course.homework.setting.assigning import assign, write_new
from lsq_course.homework.setting.handout import as_notebook

QUESTIONS = ["candle_residuals", "sse_above", "kettle_line", "pinned_slope", "ice_cream"]
CLASS = 300
WORKSHEET = "Identifier,Full name,ID number,Status,Grade,Maximum grade,Can change,Modified,Comments"


def timed(action):
    began = time.perf_counter()
    return action(), time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, inbox, roster = (Path(scratch, name) for name in ("hw1", "inbox", "roster.csv"))
        assignment, rows = assign(folder, choose([], QUESTIONS), seed=1), [WORKSHEET]
        for n in range(1, CLASS + 1):
            text = rf"Hot days raise both, so $\hat\beta_1 = {n}$ shows **no** cause. " * 3
            notebook = as_notebook(assignment.solved(f"s{n}", {"ice_cream": text}))
            write_new(inbox / f"S_{n}_assignsubmission_file" / "hw1.ipynb", notebook)
            rows.append(f"Participant {n},Student {n},s{n},Submitted,,100,Yes,-,")
        write_new(roster, "\n".join(rows))
        grade(folder, [inbox], roster, confined=sys.platform == "linux")

        desk, opening = timed(lambda: Desk(folder))
        ids = [item["id"] for item in desk.listing("ice_cream")["items"]]
        showing = [timed(lambda i=i: desk.show("ice_cream", i))[1] for i in ids[:20]]

        def save(*items: str) -> None:
            desk.enter("ice_cream", {item: ["", ""] for item in items}, "1", "Say why.")

        saving = [timed(lambda i=i: save(i))[1] for i in ids[:20]]
        save(*ids[20:])
        graded = load(folder)
        (results, _), writing = timed(lambda: publish(graded))
        assert [result.total for result in results] == [9] * CLASS
    print_table(
        f"Marking and returning, {CLASS} students",
        ["Step", "Time"],
        [
            ["Open the marking screen", duration(opening)],
            ["Show an answer (median)", duration(median(showing))],
            ["Save a mark (median); the screen does not wait for it", duration(median(saving))],
            ["Write every page, the report and Moodle's two files", duration(writing)],
        ],
    )


if __name__ == "__main__":
    main()
