"""The learner's record as a file: when it is written, and what it survives."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from lsq_course import record
from lsq_course.record import NAME, Record


def test_two_kernels_at_once_lose_nothing(tmp_path):
    def work(name):
        kept = Record(tmp_path)
        for step in range(25):
            kept.keep("exercises", f"{name}.{step}", passed=True)

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, ["01", "02", "03"]))
    assert len(Record(tmp_path).section("exercises")) == 75
    assert [path.name for path in tmp_path.iterdir()] == [NAME]


def test_a_pass_in_one_kernel_outlasts_a_miss_in_another(tmp_path):
    Record(tmp_path).keep("exercises", "01.a", passed=True)
    Record(tmp_path).keep("exercises", "01.a", passed=False)
    assert Record(tmp_path).get("exercises", "01.a")["passed"]


def test_a_lock_left_by_a_dead_kernel_is_cleared(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "PATIENCE", 0.01)
    (tmp_path / f".{NAME}.lock").mkdir()
    Record(tmp_path).keep("figures", "a", state=1)
    assert [path.name for path in tmp_path.iterdir()] == [NAME]


@pytest.mark.parametrize(
    "content",
    [b"", b'{"format": 1, "exer', b"[]", b"\xff\x00", b"[" * 10**5]
    + [b'{"format": 1, "skills": {"a": {"at": "", "box": "2"}}}'],
    ids=range(6),
)
def test_a_damaged_record_is_set_aside_with_a_message(tmp_path, capsys, content):
    kept = Record(tmp_path)
    kept.keep("exercises", "01.a", passed=True)
    (tmp_path / NAME).write_bytes(content)
    kept.keep("exercises", "01.b", passed=True)
    assert (tmp_path / "my-progress_damaged.json").read_bytes() == content
    assert "my-progress_damaged.json" in capsys.readouterr().err
    assert set(Record(tmp_path).section("exercises")) == {"01.a", "01.b"}


def test_a_newer_format_is_left_alone(tmp_path, capsys):
    (tmp_path / NAME).write_text('{"format": 2, "exercises": []}')
    kept = Record(tmp_path)
    kept.keep("exercises", "01.a", passed=True)
    assert kept.get("exercises", "01.a")["passed"]
    assert json.loads((tmp_path / NAME).read_bytes()) == {"format": 2, "exercises": []}
    assert "newer version" in capsys.readouterr().err


def test_what_could_not_be_written_is_said_once_and_written_later(tmp_path, monkeypatch, capsys):
    def refuse(path, content):
        raise PermissionError(13, "Access is denied")

    kept = Record(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(record, "write_whole", refuse)
        kept.keep("exercises", "01.a", passed=True)
        kept.keep("exercises", "01.b", passed=True)
    assert capsys.readouterr().err.count("Access is denied") == 1
    kept.keep("exercises", "01.c", passed=True)
    assert len(Record(tmp_path).section("exercises")) == 3


@pytest.mark.parametrize(
    ("folder", "kernel", "session", "written"),
    [
        ("mine", True, False, True),  # any notebook editor, or Pyodide
        ("mine", False, True, False),  # a script, or the grader
        ("notebooks", True, False, False),  # nbval, or refresh
        ("notebooks", True, True, True),  # Binder
    ],
)
def test_when_it_is_written(tmp_path, monkeypatch, folder, kernel, session, written):
    for name in folder, "lsq_course":
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / folder)
    shell = SimpleNamespace(kernel=1) if kernel else SimpleNamespace()
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr(record, "environ", {"JPY_SESSION_NAME": "01.ipynb"} if session else {})
    record.current().keep("exercises", "01.a", passed=True)
    assert Path(NAME).exists() == written


def test_the_frozen_sample_of_format_1_opens_and_keeps_all_that_it_holds(tmp_path, monkeypatch):
    from lsq_course.lessons.course import practise
    from lsq_course.lessons.lesson01 import lesson

    shutil.copy(Path(__file__).with_name("record_format_1.json"), tmp_path / NAME)
    before = json.loads((tmp_path / NAME).read_bytes())
    monkeypatch.setattr(record, "current", lambda: Record(tmp_path))
    assert lesson.tally().count("✓ done") == 1
    assert "revisit: predicted minus observed" in lesson.tally()
    assert practise().practice.place == 1
    record.current().keep("new", "a")
    assert json.loads((tmp_path / NAME).read_bytes()).items() >= before.items()
