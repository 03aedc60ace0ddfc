"""`lsq-course start` as a real server, through the web interface that JupyterLab's page uses."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest

from lsq_course.launch.copies import course_folder, handed_out, update_copies
from lsq_course.launch.lab import stopping_place
from lsq_course.record import Record


class Server:
    def __init__(self, info, folder):
        self.url, self.token, self.pid, self.folder = (
            info["url"],
            info["token"],
            info["pid"],
            folder,
        )

    def open(self, path):
        headers = {"Authorization": f"token {self.token}"}
        return urlopen(Request(self.url + path, headers=headers), timeout=60)

    def json(self, path):
        with self.open(path) as response:
            return json.load(response)


def family(process):
    """On Windows a virtual environment's Python starts the real one as its child."""
    parent = psutil.Process(process.pid)
    return [*parent.children(recursive=True), parent]


def listening(process):
    sockets = []
    for member in family(process):
        with suppress(psutil.NoSuchProcess):
            sockets += member.net_connections()
    return {socket.laddr.ip for socket in sockets if socket.status == psutil.CONN_LISTEN}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ["CONFIG", "DATA", "RUNTIME"]}
    command = [sys.executable, "-c", "from lsq_course.cli import main; main()", "start"]
    options = ["--no-browser", "--port", "18888"]  # or the next free one
    with subprocess.Popen([*command, *options], cwd=home, env=os.environ | places) as process:
        try:
            for _ in range(1200):
                if process.poll() is not None or (
                    listening(process) and any(home.glob("*/*.html"))
                ):
                    break
                time.sleep(0.1)
            (info,) = home.glob("RUNTIME/jpserver-*.json")
            yield Server(json.loads(info.read_bytes()), home / "my-course")
        finally:
            for member in family(process) if process.poll() is None else ():
                with suppress(psutil.NoSuchProcess):
                    member.terminate()


def test_the_server_needs_a_token_and_listens_on_loopback_only(server):
    with pytest.raises(HTTPError, match="403"):
        urlopen(server.url + "api/contents")
    assert set() < listening(server) <= {"127.0.0.1", "::1"}


def test_it_lands_on_the_first_lesson_with_no_news(server):
    with server.open("") as page:
        assert "/lab/tree/00_start_here.ipynb" in page.url
        assert b'"news": {"disabled": true}' in page.read()
    settings = server.json("lab/api/settings/@jupyterlab/apputils-extension:notification")
    assert settings["schema"]["properties"]["fetchNews"]["default"] == "false"


def test_every_lesson_is_copied_and_trusted(server):
    names = [path.name for path in course_folder().glob("*.ipynb")]
    assert "00_start_here.ipynb" in names
    for name in names:
        assert (server.folder / name).read_bytes() == handed_out(course_folder() / name)
        cells = server.json(f"api/contents/{name}")["content"]["cells"]
        assert all(cell["metadata"]["trusted"] for cell in cells if cell["cell_type"] == "code")


def test_the_course_opens_on_the_copy_that_was_worked_in_last(tmp_path):
    def save(name, when):
        cells = [{"cell_type": "code", "source": "mine"}]
        (tmp_path / name).write_text(json.dumps({"cells": cells}))
        os.utime(tmp_path / name, (when, when))

    update_copies(course_folder(), tmp_path)
    assert stopping_place(tmp_path) == "00_start_here.ipynb"
    save("02_residuals.ipynb", 1000)  # with no record, as after an upgrade from 0.1.0
    (tmp_path / "02_residuals_new.ipynb").write_bytes(
        handed_out(course_folder() / "02_residuals.ipynb")
    )
    assert stopping_place(tmp_path) == "02_residuals.ipynb"
    save("02_residuals_new.ipynb", 2000)
    save("02_residuals_broken.ipynb", 3000)
    assert stopping_place(tmp_path) == "02_residuals_new.ipynb"
    Record(tmp_path).keep("lessons", "01")
    assert stopping_place(tmp_path) == "01_which_line_is_best.ipynb"
