"""Each guard, against files, processes and loopback listeners that these tests set up."""

import shutil
import socket
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import lsq_course
from lsq_course.cli import main
from lsq_course.homework.bank import choose
from lsq_course.homework.marking import grading
from lsq_course.homework.running.runner import Limits, Runner
from lsq_course.homework.setting.assigning import assign, write_new
from lsq_course.homework.setting.handout import as_notebook

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement needs Linux")
PACKAGE = Path(lsq_course.__file__).parent


def error(runner, code):
    """What the code raised in a child, or "" if it ran."""
    (outcome,) = runner.run([{"cell": f"import os, pathlib, socket, subprocess\n{code}"}])
    assert "stopped" not in outcome
    return outcome.get("error", "")


@pytest.fixture
def secret(tmp_path):
    path = tmp_path / "secret.txt"
    path.write_text("the key", encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "attempt",
    [
        "open(path).read()",
        "os.listdir(path.parent)",
        "open(path, 'a')",
        "open(path.with_name('new'), 'w')",
        "os.truncate(path, 0)",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "path.unlink()",
        "path.rename('mine')",
        "path.chmod(0)",
        "os.utime(path, (0, 0))",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine')",
        "subprocess.run(['cat', path])",
    ],
)
def test_files_outside_the_scratch_folder_are_out_of_reach(runner, secret, attempt):
    before = secret.stat()
    code = f"path = pathlib.Path({str(secret)!r})\n{attempt}"
    assert error(runner, code).startswith("PermissionError")
    assert secret.stat() == before
    assert list(secret.parent.iterdir()) == [secret]


def test_the_scratch_folder_is_writable_and_starts_clean_each_time(runner):
    code = """assert not os.path.exists('a') and not hasattr(os, 'mark')
os.mkdir('a'); os.mark = pathlib.Path('a/b'); os.mark.write_text('c')
assert os.mark.read_text() == 'c'"""
    assert [error(runner, code), error(runner, code)] == ["", ""]


def test_each_child_has_its_own_random_numbers(runner):
    for draw in "numpy.random.rand()", "random.random()":
        code = f"import numpy, random\nraise ValueError({draw})"
        assert error(runner, code) != error(runner, code)


def test_the_bank_and_the_lessons_cannot_be_read(runner):
    folders = [PACKAGE / "homework" / "bank", PACKAGE / "lessons"]
    files = [str(path) for folder in folders for path in folder.rglob("*.py*")]
    assert len(files) > 10
    code = f"""for path in {files}:
    try: open(path)
    except PermissionError: continue
    raise SystemError(path)"""
    assert error(runner, code) == ""
    assert error(runner, f"open({str(PACKAGE / 'maths' / '__init__.py')!r})") == ""


def test_no_answer_is_in_a_childs_memory(five, runner):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade()
    code = """import gc, sys
from lsq_course.tutor import Key, Task
assert not [name for name in sys.modules if '.bank' in name or '.lessons' in name]
gc.unfreeze()
assert not [o for o in gc.get_objects() if issubclass(type(o), Key | Task)]
assert not [o for o in gc.get_objects() if type(o) is dict and {'right', 'mistakes'} <= set(o)
            and type(o['right']) is list]"""
    assert error(runner, code) == ""


@pytest.mark.parametrize(
    ("family", "kind"),
    [("AF_INET", "SOCK_STREAM"), ("AF_INET", "SOCK_DGRAM"), ("AF_UNIX", "SOCK_DGRAM")],
)
def test_a_listener_hears_nothing(runner, tmp_path, family, kind):
    with socket.socket(getattr(socket, family), getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0) if family == "AF_INET" else f"\0{tmp_path.name}")
        listener.setblocking(False)
        if kind == "SOCK_STREAM":
            listener.listen()
        code = f"s = socket.socket(socket.{family}, socket.{kind})\n"
        code += f"s.connect({listener.getsockname()!r}); s.send(b'hello')"
        assert error(runner, code).startswith("PermissionError")
        with pytest.raises(BlockingIOError):
            listener.accept() if kind == "SOCK_STREAM" else listener.recv(5)


def test_the_event_loops_own_socket_reaches_nobody_else(runner, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{tmp_path.name}")
        listener.setblocking(False)
        code = "from IPython.core.async_helpers import get_asyncio_loop\n"
        code += f"get_asyncio_loop()._csock.sendto(b'hello', {listener.getsockname()!r})"
        assert error(runner, code).startswith("OSError")
        with pytest.raises(BlockingIOError):
            listener.recv(5)


@pytest.mark.parametrize(
    "attempt",
    [
        "os.kill(pid, 9)",
        "os.pidfd_open(pid)",
        "open(f'/proc/{pid}/environ').read()",
        "import resource; resource.prlimit(pid, resource.RLIMIT_NOFILE, (0, 0))",
        "import fcntl; fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
    ],
)
def test_another_process_cannot_be_touched(runner, attempt):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert error(runner, f"pid = {bystander.pid}\n{attempt}").startswith("PermissionError")
        assert bystander.poll() is None


def test_a_checkout_inside_the_instructors_folder_and_an_assignment_inside_it(
    tmp_path, monkeypatch
):
    checkout = tmp_path / "teaching" / "checkout"
    shutil.copytree(PACKAGE, checkout / "lsq_course")
    keys = [checkout.parent / "key", checkout / "key", checkout / "lsq_course" / "hw1" / "key"]
    for key in keys:
        key.parent.mkdir(exist_ok=True)
        key.write_text("the key", encoding="utf-8")
    monkeypatch.syspath_prepend(checkout)
    monkeypatch.setenv("COURSE_TOKEN", "made-up")
    private = [checkout.parent, keys[2].parent, Path(sys.prefix).parent]
    with closing(Runner(Limits(), confined=True, private=private)) as runner:
        works = f"import fractions, lsq_course.figures as f\nassert {str(checkout)!r} in f.__file__"
        assert error(runner, works) == ""
        assert error(runner, "os.environ['COURSE_TOKEN']").startswith("KeyError")
        for path in *keys, checkout / "lsq_course" / "homework" / "bank" / "lesson01.py":
            assert error(runner, f"open({str(path)!r})").startswith("PermissionError")
        assert error(runner, f"os.listdir({str(checkout)!r})").startswith("PermissionError")


@pytest.mark.parametrize("by", ["command", "function"])
def test_grade_confines_by_default_and_hides_the_instructors_folder(tmp_path, monkeypatch, by):
    """The assignment lies among Python's libraries, which a student's code may otherwise read."""
    library = tmp_path / "site-packages"
    assignment = assign(library / "hw1", choose([], ["spring_stretch"]), pool=2)
    (library / "allowed.txt").write_text("", encoding="utf-8")
    (tmp_path / "elsewhere.txt").write_text("", encoding="utf-8")
    monkeypatch.syspath_prepend(library)
    targets = {
        "library": library / "allowed.txt",
        "elsewhere": tmp_path / "elsewhere.txt",
        "key": library / "hw1" / "instructor" / "assignment.json",
        "classmate": library / "inbox" / "library.ipynb",
    }
    for student, path in targets.items():
        answer = f"open({str(path)!r}).close()\n{assignment.questions[0].solution}"
        notebook = as_notebook(assignment.solved(student, {"spring_stretch": answer}))
        write_new(library / "inbox" / f"{student}.ipynb", notebook)
    if by == "command":
        assert main(["grade", str(library / "hw1"), str(library / "inbox"), "--jobs", "1"]) == 0
    else:
        grading.grade(library / "hw1", [library / "inbox"], jobs=1)
    papers = grading.load(library / "hw1").papers
    refused = {
        p.entry.student: "PermissionError" in p.answers["spring_stretch"].held for p in papers
    }
    assert refused == {"library": False, "elsewhere": True, "key": True, "classmate": True}
