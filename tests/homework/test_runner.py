import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

from lsq_course.homework.running import runner
from lsq_course.homework.running.runner import Limits, Runner


def test_unconfined_and_without_fork_a_crash_still_costs_one_step(monkeypatch, tmp_path):
    monkeypatch.setattr(runner, "CAN_FORK", False)
    before = set(psutil.Process().children(recursive=True))
    outside = tmp_path / "outside"
    cells = ["a = 1", "import os; os._exit(1)", f"open({str(outside)!r}, 'w').close(); a / 0"]
    with closing(Runner(Limits(), confined=False)) as unconfined:
        first, second, third = unconfined.run([{"cell": cell} for cell in cells])
    assert (first, second) == ({}, {"stopped": "crashed Python"})
    assert third["error"].startswith("ZeroDivisionError")
    assert outside.exists()
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.skipif(sys.platform != "linux", reason="writes to the child's own descriptors")
def test_a_garbled_report_is_not_believed(five):
    garble = """import os
for handle in range(3, 10):
    try: os.write(handle, b'[' * 100_000 + b'\\n')
    except OSError: pass
kettle_line = 0, 0"""
    five.hand_in("s1.ipynb", five.notebook("s1", kettle_line=garble))
    assert five.grade()["s1"]["score"] == "8"


@pytest.mark.skipif(sys.platform != "linux", reason="needs the kernel's parent-death signal")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_nothing_is_left_running_when_the_grader_is_stopped(five, tmp_path, how):
    loop = "open('looping', 'w')\nwhile True: pass"
    five.hand_in("s1.ipynb", five.notebook("s1", kettle_line=loop))
    code = "import signal; signal.signal(2, signal.default_int_handler)\n"  # a shell may ignore it
    code += "from lsq_course.cli import main; main()"
    command = [sys.executable, "-c", code, "grade", five.folder, five.inbox, "--timeout", "600"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as grader:
        while not any("looping" in files for _, _, files in os.walk(tmp_path)):
            assert grader.poll() is None
            time.sleep(0.05)
        family = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(getattr(signal, how))
    assert len(family) == 2
    for member in family:
        with suppress(psutil.NoSuchProcess):
            for _ in range(600):
                if member.status() == psutil.STATUS_ZOMBIE:
                    break
                time.sleep(0.05)
            else:
                member.kill()
                pytest.fail("a process outlived the grader")
