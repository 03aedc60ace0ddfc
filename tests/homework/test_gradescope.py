"""The autograder, run in Gradescope's layout by a Python that lacks this package."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from lsq_course.cli import main
from lsq_course.homework.returning import gradescope
from lsq_course.homework.setting.handout import WRITE_HERE


def lay_out(room, root, files, sid="s001"):
    assert main(["gradescope", str(room.folder)]) == 0
    with zipfile.ZipFile(room.marks.with_name("gradescope.zip")) as made:
        made.extractall(root / "source")
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, encoding="utf-8")
    metadata = {"users": [{"email": "al@example.org", "id": 1, "name": "Al", "sid": sid}]}
    (root / "submission_metadata.json").write_text(json.dumps(metadata), encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_zip_file_grades_a_submission_by_itself(with_written, tmp_path):
    room, root = with_written, tmp_path / "autograder"
    peek = f"open({str(root / 'source/assignment/instructor/assignment.json')!r})\n"
    answer = peek + room.assignment.questions[0].solution
    lay_out(room, root, {"hw1.ipynb": room.notebook("s001", kettle_line=answer)})
    # In place of setup.sh's download: our libraries, without the .pth file that finds the package.
    subprocess.run(["bash", "-n", root / "source" / "setup.sh"], check=True)
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", root / "source/venv"], check=True
    )
    (site,) = (root / "source" / "venv").glob("lib/*/site-packages")
    for name in os.listdir(libraries := sysconfig.get_path("purelib")):  # noqa: PTH208
        if "lsq_course" not in name:
            (site / name).symlink_to(f"{libraries}/{name}")
    (site / "libraries.pth").write_text(libraries, encoding="utf-8")
    shutil.copy(root / "source" / "run_autograder", root)
    subprocess.run(["bash", "run_autograder"], cwd=root, check=True, env={"PATH": os.defpath})

    results = json.loads((root / "results" / "results.json").read_bytes())
    assert results["score"] == 2
    assert [test.get("score") or 0 for test in results["tests"]] == [0, 2, 0]
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "numpy" in (root / "source" / "requirements.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "sid", "score", "output"),
    [
        (["al@example.org"], "s001", 4, "was read"),
        (["anything"], None, 4, "was read"),
        (["s002"], "s001", 0, "HELD.*not the sender's"),
        (["s002", "s003"], None, 0, "HELD"),
        ([], "s001", 0, "HELD"),
    ],
)
def test_a_student_hears_at_once_of_work_that_is_held(
    with_written, tmp_path, typed, sid, score, output
):
    files = {f"{each}.ipynb": with_written.notebook(each, ice_cream=WRITE_HERE) for each in typed}
    lay_out(with_written, tmp_path / "autograder", files, sid)
    results = gradescope.run(tmp_path / "autograder")
    assert results["score"] == score
    assert re.search(output, results["output"])
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}


def test_what_is_settled_here_counts_on_gradescope(with_written, tmp_path):
    room = with_written
    near = room.assignment.questions[0].solution + "\nkettle_line = np.array(kettle_line) * 1.04"
    text = room.notebook("s001", kettle_line=near)
    room.hand_in("submission_77/hw1.ipynb", text)
    assert room.grade()["s001"]["status"] == "needs review"
    sheet = room.marks.read_text(encoding="utf-8").replace("kettle_line,,", "kettle_line,1.5,")
    room.marks.write_text(sheet + "ID s001,total,-1,,Late,,\n", encoding="utf-8")
    lay_out(room, tmp_path / "autograder", {"hw1.ipynb": text})
    assert gradescope.run(tmp_path / "autograder")["score"] == 1.5 + 2 - 1
