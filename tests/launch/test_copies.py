import re

import nbformat
import pytest
from nbformat import v4

from lsq_course.launch.copies import RECORD, course_folder, handed_out, update_copies


def write(path, *sources):
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(s) for s in sources]), path)


def contents(folder):
    return {p.stem: nbformat.read(p, 4).cells[0].source for p in folder.glob("*.ipynb")}


@pytest.fixture
def mine(tmp_path):
    return tmp_path / "my work" / "é"


@pytest.fixture
def release(tmp_path, mine):
    """Publish a version of lesson 01 and start the course with it. Version 1 is already out."""
    originals = tmp_path / "originals"
    (originals / ".ipynb_checkpoints").mkdir(parents=True)
    write(originals / ".ipynb_checkpoints" / "01-checkpoint.ipynb", "stale")

    def release(source):
        write(originals / "01.ipynb", source)
        (originals / "sample.csv").write_text(source, encoding="utf-8")
        return [news for news in update_copies(originals, mine) if "01" in news]

    release("v1")
    return release


def test_the_first_start_copies_everything_but_hidden_files(release, mine):
    assert {path.name for path in mine.iterdir()} == {"01.ipynb", "sample.csv", RECORD}


def test_an_untouched_copy_is_refreshed(release, mine):
    assert release("v2") == ["Updated 01.ipynb, which you had not edited."]
    assert contents(mine) == {"01": "v2"}
    assert (mine / "sample.csv").read_text(encoding="utf-8") == "v2"


def test_a_copy_that_was_only_run_keeps_its_outputs_until_there_is_a_new_version(release, mine):
    ran = v4.new_code_cell("v1", execution_count=7, outputs=[v4.new_output("stream", text="1")])
    notebook = v4.new_notebook(cells=[ran, v4.new_code_cell("")], metadata={"opened": True})
    nbformat.write(notebook, mine / "01.ipynb")
    assert release("v1") == []
    assert nbformat.read(mine / "01.ipynb", 4) == notebook
    release("v2")
    assert contents(mine) == {"01": "v2"}


def test_an_edited_copy_is_left_alone_when_nothing_is_new(release, mine):
    write(mine / "01.ipynb", "answer")
    assert release("v1") == []
    assert contents(mine) == {"01": "answer"}


@pytest.mark.parametrize("cells", [["answer"], ["v1", "a note"], ["v1 "]])
def test_a_new_version_goes_beside_an_edited_copy(release, mine, cells):
    write(mine / "01.ipynb", *cells)
    work = (mine / "01.ipynb").read_bytes()
    assert release("v2") == ["Kept your 01.ipynb. The course's new version is 01_new.ipynb."]
    assert (mine / "01.ipynb").read_bytes() == work
    assert nbformat.read(mine / "01_new.ipynb", 4).cells[0].source == "v2"


def test_later_versions_replace_the_one_beside_only_if_it_is_untouched(release, mine):
    write(mine / "01.ipynb", "answer")
    release("v2")
    release("v3")
    assert contents(mine) == {"01": "answer", "01_new": "v3"}
    write(mine / "01_new.ipynb", "second answer")
    release("v4")
    assert contents(mine) == {"01": "answer", "01_new": "second answer", "01_new2": "v4"}


def test_a_discarded_new_version_stays_away_and_a_deleted_lesson_comes_back(release, mine):
    write(mine / "01.ipynb", "answer")
    release("v2")
    (mine / "01_new.ipynb").unlink()
    release("v2")
    assert contents(mine) == {"01": "answer"}
    (mine / "01.ipynb").unlink()
    release("v2")
    assert contents(mine) == {"01": "v2"}


BROKEN = [b"", b'{"cells": [{"sou', b"[1]", b"\xff\xfe\x00", b'{"cells": []}']


@pytest.mark.parametrize("content", BROKEN)
def test_an_edited_data_file_is_kept(release, mine, content):
    (mine / "sample.csv").write_bytes(content)
    release("v2")
    assert (mine / "sample.csv").read_bytes() == content


@pytest.mark.parametrize("content", BROKEN)
def test_a_broken_lesson_is_restored_and_kept_every_time(release, mine, content):
    for aside in "01_broken.ipynb", "01_broken2.ipynb":
        (mine / "01.ipynb").write_bytes(content)
        assert aside in release("v1")[0]
        assert (mine / aside).read_bytes() == content
        assert nbformat.read(mine / "01.ipynb", 4).cells[0].source == "v1"


def test_a_broken_lesson_comes_back_from_its_checkpoint_with_the_answers(release, mine):
    (mine / ".ipynb_checkpoints").mkdir()
    write(mine / ".ipynb_checkpoints" / "01-checkpoint.ipynb", "answer")
    (mine / "01.ipynb").write_bytes(b"")
    release("v1")
    assert nbformat.read(mine / "01.ipynb", 4).cells[0].source == "answer"


@pytest.mark.parametrize("path", sorted(course_folder().glob("[0-9]*.ipynb")), ids=lambda p: p.stem)
def test_a_handed_out_lesson_has_its_pictures_and_no_run_number_or_tally(path):
    text = handed_out(path).decode()
    nbformat.validate(nbformat.reads(text, 4))
    assert not re.search(r'"execution_count": \d|Done: \d', text)
    assert text.count('"image/png"') == path.read_text(encoding="utf-8").count('"image/png"')


@pytest.mark.parametrize("record", [b"", b"[]", b"{}", b'{"01.ipynb": 3}'])
def test_without_a_usable_record_nothing_is_overwritten(release, mine, record):
    write(mine / "01.ipynb", "v1")  # with no stamp of its own either
    (mine / RECORD).write_bytes(record)
    release("v2")
    assert contents(mine) == {"01": "v1", "01_new": "v2"}
