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


def lay_out(room, root, files, sid="s001", only="assignment/"):
    assert main(["gradescope", str(room.folder)]) == 0
    with zipfile.ZipFile(room.marks.with_name("gradescope.zip")) as made:
        made.extractall(root / "source", [n for n in made.namelist() if n.startswith(only)])
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text, encoding="utf-8")
    user = {"email": "al@example.org", "id": 1, "name": "Al", "sid": sid}
    metadata = {"id": 77, "assignment": {"id": 5}, "users": [user]}
    (root / "submission_metadata.json").write_text(json.dumps(metadata), encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")
def test_the_zip_file_grades_a_submission_by_itself(with_written, tmp_path):
    room, root = with_written, tmp_path / "autograder"
    peek = f"open({str(root / 'source/assignment/instructor/assignment.json')!r})\n"
    answer = peek + room.assignment.questions[0].solution
    lay_out(room, root, {"hw1.ipynb": room.notebook("s001", kettle_line=answer)}, only="")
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
    assert results["score"] == -999
    assert [test.get("score") for test in results["tests"]] == [None, 2, None]
    assert re.search("PermissionError.* -999 is not a mark", results["tests"][0]["output"])
    assert {test["visibility"] for test in results["tests"]} == {"after_published"}
    assert "numpy" in (root / "source" / "requirements.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "sid", "score", "output"),
    [
        (["al@example.org"], "s001", 4, "was read"),
        (["anything"], None, 4, "was read"),
        (["s002"], "s001", -999, "HELD.*not the sender's"),
        (["s002", ""], None, -999, "HELD.*Several notebooks"),
        ([], "s001", -999, "HELD"),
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


def test_a_slip_in_the_marks_is_refused_before_it_is_uploaded(with_written, capsys):
    with_written.marks.write_text("student,question,mark,version\ns1,total,99,", encoding="utf-8")
    assert main(["gradescope", str(with_written.folder)]) == 1
    assert "from 0 to 6" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("typed", "sid", "question", "mark", "score"),
    [
        ("near", "near", "kettle_line", "1.5", 3.5),
        ("near", "", "kettle_line", "accept", 4),
        ("s002", "s001", "total", "accept -1", 3),
        ("", "", "total", "3", 3),
        (None, "s001", "total", "3", 3),
    ],
)
def test_held_work_has_no_score_until_it_is_settled_here(
    with_written, tmp_path, typed, sid, question, mark, score
):
    room, near = with_written, "\nkettle_line = np.array(kettle_line) * 1.04" * (typed == "near")
    text = room.notebook(typed or "", kettle_line=room.assignment.questions[0].solution + near)
    files = {"scan.pdf": "%PDF"} if typed is None else {"hw_1_2_final.ipynb": text}
    lay_out(room, tmp_path / "before", files, sid)
    assert gradescope.run(tmp_path / "before")["score"] == -999

    with zipfile.ZipFile(tmp_path / "submissions.zip", "w") as export:
        for name, text in files.items():
            export.writestr(f"assignment_5_export/submission_77/{name}", text)
    scores = f"Name,SID,Email,Status,Submission ID\nAl,{sid},al@example.org,Graded,77\n"
    scores = room.hand_in("../scores.csv", scores + "Bo,s009,bo@example.org,Missing")
    rows = room.grade(tmp_path / "submissions.zip", scores)
    assert sorted(row["status"] for row in rows.values()) == ["absent", "needs review"]
    sheet = room.marks.read_text(encoding="utf-8").replace(f"{question},,", f"{question},{mark},")
    room.marks.write_text(sheet, encoding="utf-8")
    lay_out(room, tmp_path / "after", files, sid)
    assert gradescope.run(tmp_path / "after")["score"] == score
