"""The web edition's build, short of running it. tests/browser/test_web.py does that."""

import hashlib
import json
import shutil

import pytest

from lsq_course import DataError
from lsq_course.cli import main
from lsq_course.launch.web import cache, distribution, site
from lsq_course.launch.web.distribution import LOCK, Distribution
from tools.web import Host

INFO = {"python": "3.14.2", "abi_version": "2026_0"}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != site.MADE)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


@pytest.fixture
def host(tmp_path, monkeypatch):
    """A made-up distribution on loopback, and an empty cache."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(distribution, "RUNTIME", {"pyodide.mjs": sha256("runtime")})
    packages = {
        name: {"version": "9", "file_name": f"{name}.whl", "sha256": sha256(name), "depends": needs}
        for name, needs in {"numpy": ["six"], "six": [], "scipy": []}.items()
    }
    files = {f"{name}.whl": name for name in packages} | {"pyodide.mjs": "runtime"}
    files[LOCK] = json.dumps({"info": INFO, "packages": packages})
    with Host(write(tmp_path / "pyodide", files)) as running:
        yield running


def test_only_what_is_needed_is_downloaded_and_only_once(host):
    for _ in range(2):
        wheels = Distribution(host.address).wheels(["numpy"])
        assert {name: path.read_text() for name, path in wheels.items()} == {
            "numpy": "numpy",
            "six": "six",
        }
    assert sorted(name for name, _ in host.sent) == [
        "/numpy.whl",
        f"/{LOCK}",
        "/pyodide.mjs",
        "/six.whl",
    ]


@pytest.mark.parametrize("name", [LOCK, "pyodide.mjs", "six.whl"])
@pytest.mark.parametrize("remote", [True, False])
def test_a_damaged_or_missing_file_is_named_and_never_cached(host, name, remote):
    source, path = host.address if remote else str(host.folder), host.folder / name
    sound = path.read_text()
    path.write_text("<html>Sign in to this network</html>")
    with pytest.raises(DataError, match=f"{name} from .* (has the wrong SHA-256|is not Pyodide's)"):
        Distribution(source).wheels(["numpy"])
    path.unlink()
    with pytest.raises(DataError, match=f"Could not get {name} from"):
        Distribution(source).wheels(["numpy"])
    path.write_text(sound)
    assert Distribution(source).wheels(["numpy"])["six"].read_text() == "six"


def test_a_wheel_that_is_too_old_in_pyodide_comes_from_pip(host, monkeypatch):
    lock = (host.folder / LOCK).read_text()
    (host.folder / LOCK).write_text(lock.replace('"9"', '"1.0"'))

    def pip(purpose, *command):
        raise DataError(" ".join(map(str, command)))

    monkeypatch.setattr(distribution, "run", pip)
    with pytest.raises(DataError, match="download numpy==.* --platform=pyemscripten_2026_0_wasm32"):
        Distribution(host.address).wheels(["numpy"])


def test_a_second_build_replaces_its_own_files_and_no_others(tmp_path):
    out = tmp_path / "out"
    site.publish(write(tmp_path / "one", {"index.html": "1", "files/hw1.ipynb": "1"}), out)
    write(out, {"CNAME": "mine", "files/notes.txt": "mine"})
    site.publish(write(tmp_path / "two", {"index.html": "2"}), out)
    after = {"index.html": "2", "CNAME": "mine", "files/notes.txt": "mine"}
    assert read(out) == after
    with pytest.raises(DataError, match="CNAME is in the way"):
        site.publish(write(tmp_path / "three", {"index.html": "3", "CNAME": "3"}), out)
    assert read(out) == after


def test_a_site_of_format_1_is_recognised(tmp_path):
    made = '{"format": 1, "files": ["old.html", "../outside.txt"]}'
    write(tmp_path, {f"out/{site.MADE}": made, "out/old.html": "", "outside.txt": "mine"})
    site.publish(write(tmp_path / "new", {"index.html": "new"}), tmp_path / "out")
    assert read(tmp_path / "out") == {"index.html": "new"}
    assert (tmp_path / "outside.txt").exists()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("mine", "mine holds files that `site` did not write"),
        ("mine/essay.txt", "essay.txt: "),
        ("out --pyodide mine", f"Could not get {LOCK} from mine"),
        ("out --pyodide mine --homework mine", "Give --homework a folder that `assign` has made"),
        ("out --pyodide mine --homework hw hw", "already has a notebook called hw.ipynb"),
        ("out --pyodide mine --homework bad", "bad.ipynb is not a notebook"),
    ],
)
def test_a_failed_build_says_why_and_changes_nothing(words, cause, tmp_path, monkeypatch, capsys):
    files = {"mine/essay.txt": "mine", "bad/student/bad.ipynb": "{"}
    files["hw/student/hw.ipynb"] = '{"cells": [], "metadata": {}}'
    monkeypatch.chdir(write(tmp_path, files))
    monkeypatch.setattr(shutil, "which", lambda name: name)
    assert main(["site", *words.split()]) == 1
    assert cause in capsys.readouterr().err
    assert read(tmp_path) == files


def test_without_node_the_build_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DataError, match="needs Node.js"):
        site.build_site(tmp_path / "out", str(tmp_path))
