import io
import json
import os
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
import pytest
from nbformat import v4

from lsq_course import DataError
from lsq_course.launch import archive
from lsq_course.launch.archive import CONTENTS, pack, take_back
from lsq_course.launch.copies import update_copies
from lsq_course.record import NAME, Record


def answer(folder, text, when):
    """Edit lesson 01 as JupyterLab would, which keeps its metadata."""
    notebook = nbformat.read(folder / "01.ipynb", 4)
    notebook.cells[0].source = text
    nbformat.write(notebook, folder / "01.ipynb")
    os.utime(folder / "01.ipynb", (when, when))


def answers(folder):
    return {p.stem: nbformat.read(p, 4).cells[0].source for p in folder.glob("01*.ipynb")}


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zipped(files, version=1):
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as file:
        file.writestr(CONTENTS, json.dumps({"format": version, "saved": dict.fromkeys(files, 9e9)}))
        for name, content in files.items():
            file.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def homes(tmp_path):
    (tmp_path / "originals").mkdir()
    for name in "01", "02":
        notebook = v4.new_notebook(cells=[v4.new_code_cell(f"{name} = ...")])
        nbformat.write(notebook, tmp_path / "originals" / f"{name}.ipynb")
    for home in "here", "there":
        update_copies(tmp_path / "originals", tmp_path / home)
    return tmp_path / "here", tmp_path / "there"


def test_old_work_replaces_a_fresh_copy_and_brings_files_and_progress(homes):
    here, there = homes
    answer(there, "42", when=1e9)
    (there / "données").mkdir()
    (there / "données" / "a.csv").write_bytes(b"x,y")
    Record(there).keep("exercises", "01.a", passed=True)
    Record(here).keep("exercises", "01.a", passed=False, mistakes=["later"])
    packed = pack(there)
    assert set(ZipFile(io.BytesIO(packed)).namelist()) == {
        *("01.ipynb", "données/a.csv", NAME, CONTENTS)
    }
    take_back(packed, here)
    assert answers(here) == {"01": "42"}
    assert (here / "données" / "a.csv").read_bytes() == b"x,y"
    entry = Record(here).get("exercises", "01.a")
    assert (entry["passed"], entry["mistakes"]) == (True, ["later"])


@pytest.mark.parametrize("newer", ["here", "there"])
def test_the_newer_version_keeps_the_name_and_neither_is_lost_or_doubled(homes, newer):
    here, there = homes
    for home in homes:
        answer(home, "new" if home.name == newer else "old", when=1e9 + 60 * (home.name == newer))
    for _ in range(2):
        take_back(pack(there), here)
        assert answers(here) == {"01": "new", "01_older": "old"}


def test_work_on_the_current_version_gets_no_new_copy_beside_it(homes, tmp_path):
    here, there = homes
    answer(there, "42", when=1e9)
    take_back(pack(there), tmp_path / "empty")
    assert update_copies(tmp_path / "originals", tmp_path / "empty") == []


GOOD = {"a.csv": b"x,y\n" * 50}
BAD = {
    "not a zip": b"x,y",
    "cut short": zipped(GOOD)[:-30],
    "a changed byte": zipped(GOOD).replace(b"a.csv", b"b.csv", 1),
    "newer": zipped(GOOD, version=2),
    "damaged progress": zipped(GOOD | {NAME: b"{"}),
    "too large": zipped(GOOD | {"big": bytes(3 * 2**20)}),
    **{
        name: zipped(GOOD | {name: b"x"})
        for name in ["../out", "/out", "a/../../out", "..\\out", "C:out", ".bashrc", "NUL.txt"]
        + ["01.ipynb/inside", "a.csv/inside", "A.CSV"]
    },
}


@pytest.mark.parametrize("fault", BAD)
def test_a_damaged_or_hostile_archive_changes_nothing(homes, tmp_path, monkeypatch, fault):
    monkeypatch.setattr(archive, "MOST_BYTES", 2**20)
    before = everything(tmp_path)
    with pytest.raises(DataError):
        take_back(BAD[fault], homes[0])
    assert everything(tmp_path) == before


def test_links_are_not_followed_out_of_the_folder(homes):
    here, there = homes
    (there / "secret").write_bytes(b"x")
    (here / "link").symlink_to(there)
    assert b"secret" not in pack(here)
    with pytest.raises(DataError):
        take_back(zipped({"link/new": b"x"}), here)


def test_a_module_comes_back_as_text_so_that_no_import_runs_it(homes):
    assert take_back(zipped({"numpy.py": b"1/0"}), homes[0]) == ["Brought back numpy.py.txt."]


def test_the_frozen_sample_of_format_1_opens(tmp_path):
    take_back((Path(__file__).parent / "work_format_1.zip").read_bytes(), tmp_path)
    assert answers(tmp_path) == {"01": "42"}
    assert Record(tmp_path).get("exercises", "01.one_gap")["passed"]
