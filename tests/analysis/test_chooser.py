"""Lesson 10's panel, driven through its widgets. tests/browser/test_upload.py uses real ones."""

import html
import io
import shutil
from functools import cache, partial
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest

import lsq_course as lsq
from lsq_course import record
from lsq_course.figures.chooser import Chooser, choose_data
from lsq_course.launch.stills import still_output

FOUND = Path(__file__).parents[1] / "data" / "files" / "found"
GOOD = b"a,b,c\n1,2,9\n2,3,7\n4,8,\n5,9,1\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The learner's folder. Each Chooser made in it is like one in a new kernel."""
    kept = record.Record(tmp_path)
    monkeypatch.setattr(record, "current", cache(lambda: kept))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def uploaded(content, name="mine.csv", chooser=None):
    chooser = chooser or Chooser()
    chooser.upload.wire._handle_custom_msg({"name": name}, [memoryview(content)])
    return chooser


def chosen(chooser):
    return [values.tolist() for values in chooser.xy()]


def buttons(chooser):
    return {b.description: b for row in chooser.doubts.children for b in row.children[1:]}


def test_the_example_is_used_until_a_file_is_given_and_can_be_returned_to():
    chooser = Chooser()
    assert chooser.labels == ["flipper_length (mm)", "body_mass (g)"]
    for _ in range(2):
        assert uploaded(GOOD, chooser=chooser).labels == ["a", "b"]
        chooser.example.click()
        assert len(chooser.row_numbers) == 342


def test_a_saved_notebook_shows_the_table():
    saved = still_output({"data": Chooser()._repr_mimebundle_()})["data"]
    assert set(saved) == {"text/plain", "text/html"}
    assert "Run this cell" in saved["text/html"]
    assert "flipper_length" in saved["text/html"]
    own = uploaded(GOOD)._repr_mimebundle_()["text/html"]
    assert "mine.csv" in own and "flipper_length" not in own


def test_the_columns_chosen_are_handed_on_with_their_rows_and_notes(capsys):
    chooser = uploaded(GOOD)
    chooser.y.value = "c"
    assert chosen(chooser) == [[1, 2, 5], [9, 7, 1]]
    assert chooser.row_numbers.tolist() == [2, 3, 5]
    for shown in (capsys.readouterr().out, chooser.status.value):
        assert "Left out 1 of 4 rows for a missing value: row 4." in shown


def test_running_the_cell_again_keeps_the_choice_and_rereads_a_named_file(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(GOOD)
    chooser = choose_data()
    chooser.path.value = f' "{path}" '
    chooser.x.value = "c"
    path.write_bytes(GOOD.replace(b"4,8,", b"4,8,3"))
    assert chosen(choose_data()) == [[9, 7, 3, 1], [2, 3, 8, 9]]
    path.write_bytes(GOOD.replace(b"4,8,", b"4,8,about 3"))
    with pytest.raises(lsq.DataError, match="about 3"):
        choose_data().xy()
    chooser.example.click()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK\x03\x04 damaged", "cannot be opened as a workbook"),
        (b"name,a\nx,1\ny,2\nz,3\n", "needs two columns"),
        (b"a,b\n1,2\n2,about 3\n3,4\n4,5\n", "about 3"),
        (b"a,b\n1,2\n2,3\n", "at least 3 complete rows"),
        (b"a,b\n1,2\n1,3\n1,7\n", "equal"),
    ],
)
def test_a_bad_file_gives_its_cause_and_never_the_earlier_data(content, cause):
    chooser = uploaded(content, chooser=uploaded(GOOD))
    assert cause in chooser.status.value
    with pytest.raises(lsq.DataError, match=cause) as caught:
        chooser.xy()
    assert caught.value._render_traceback_()[1:] == [str(caught.value)]


def test_a_missing_file_and_a_column_chosen_twice_are_explained(tmp_path):
    chooser = Chooser()
    chooser.x.value = "body_mass"
    assert "same column" in chooser.status.value
    chooser.path.value = str(tmp_path / "absent.csv")
    assert "Cannot open" in chooser.status.value


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [("wieght log.csv", True), ("weight log", True), ("rain.csv", False), ("weight.ipyn", False)],
)
def test_a_mistyped_name_gets_the_nearest_file(typed, suggested, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("weight log.csv", "weight.ipynb"):
        (tmp_path / name).write_bytes(GOOD)
    chooser = Chooser()
    chooser.path.value = typed
    ending = "Did you mean 'weight log.csv'?" if suggested else "full path."
    with pytest.raises(lsq.DataError) as caught:
        _ = chooser.table
    assert str(caught.value).endswith(ending)


@pytest.mark.parametrize("same", ["7", "2025-01-06"])
def test_a_constant_column_is_not_the_default_and_is_named_when_chosen(same):
    chooser = uploaded(f"batch,a,b\n{same},1,2\n,2,3\n{same},4,8\n{same},5,9\n".encode())
    assert chooser.labels == ["a", "b"]
    chooser.x.value = "batch"
    with pytest.raises(lsq.DataError, match="'batch' are all equal"):
        chooser.xy()


@pytest.mark.parametrize(
    "header, labels",
    [
        *((f"{name},a,b", ["a", "b"]) for name in ["Trial", "Run no.", "No.", "#", "bird_id", ""]),
        *((f"{name},a,b", [name, "a"]) for name in ["force", "day", "humid"]),
        ("Trial,a", ["Trial", "a"]),
    ],
)
def test_a_row_counter_is_the_default_only_if_nothing_else_will_do(header, labels):
    rows = [row[: header.count(",") + 1] for row in ["129", "237", "384", "491"]]
    assert uploaded("\n".join([header, *map(",".join, rows)]).encode()).labels == labels


def test_each_column_that_is_not_on_offer_has_its_reason():
    chooser = uploaded(b"site,a,b,c,d\nKent,1,2,,1\nCork,2,3,,lost\nBern,4,9,,3\n")
    assert chooser.x.options == ("a", "b")
    reasons = html.unescape(chooser.reasons.value)
    for reason in "'site' holds text, such as 'Kent'", "'c' is empty", "row 3 of 'd', 'lost'":
        assert reason in reasons


def test_an_upload_and_its_picks_come_back_in_a_new_kernel(folder):
    chooser = uploaded(b"a;b;c\n1;2;9,500\n2;3;7,250\n5;9;1,125\n")
    buttons(chooser)["9.5"].click()
    chooser.y.value, chooser.settings["log_y"].value = "c", True
    later = Chooser()
    assert chosen(later) == [[1, 2, 5], [9.5, 7.25, 1.125]]
    assert "✓ 9.5" in buttons(later) and later.report().equation.startswith("ln(c)")
    *setting_up, last = later.report().code.splitlines()
    exec("\n".join(setting_up), names := {})
    assert repr(eval(last, names)) == repr(later.report())


def test_a_corrected_upload_keeps_the_columns_and_overwrites_nothing(folder):
    chooser, corrected = uploaded(GOOD), GOOD.replace(b"4,8,", b"4,8,3")
    chooser.x.value = "c"
    for content in corrected, corrected:
        assert chosen(uploaded(content, chooser=chooser)) == [[9, 7, 3, 1], [2, 3, 8, 9]]
    kept = {path.name: path.read_bytes() for path in folder.glob("my-data/*")}
    assert kept == {"mine.csv": GOOD, "mine_new.csv": corrected}
    assert uploaded(b"p,q\n1,2\n2,5\n4,6\n", "other.csv", chooser).labels == ["p", "q"]


def test_a_missing_file_or_column_stops_and_is_not_forgotten(folder):
    uploaded(GOOD).y.value = "c"
    (path := folder / "my-data" / "mine.csv").unlink()
    with pytest.raises(lsq.DataError, match="Cannot open 'my-data/mine.csv'"):
        Chooser().xy()
    path.write_bytes(GOOD.replace(b"c", b"z"))
    with pytest.raises(lsq.DataError, match="no column called 'c'"):
        Chooser().xy()
    path.write_bytes(GOOD)
    assert Chooser().labels == ["a", "c"]


def test_an_upload_that_cannot_be_kept_is_still_used(folder):
    (folder / "my-data").write_text("a file in the folder's place")
    chooser = uploaded(GOOD)
    assert chooser.labels == ["a", "b"] and "upload it again" in chooser.status.value


def test_format_1_of_the_records_entry_opens(folder):
    shutil.copytree(Path(__file__).with_name("format1"), folder, dirs_exist_ok=True)
    (folder / "record.json").rename(folder / record.NAME)
    report = Chooser().report()
    assert (report.equation, report.fit.n) == ("extension = 2.001 × force", 4)


def test_the_report_comes_back_shown_or_hidden_as_it_was_left(folder):
    uploaded(GOOD).wants_report.value = True
    tomorrow = Chooser()
    assert "Among 4 observations" in tomorrow.page.value
    tomorrow.wants_report.value = False
    assert Chooser().page.value == ""


def test_a_nonsensical_entry_does_not_stop_the_panel(folder):
    fields = {"x": 3, "header": "top", "answers": [], "settings": {"group": 7, "colour": "red"}}
    record.current().keep("files", "chooser", **fields)
    assert Chooser().report().fit.n == 342


def test_results_are_withdrawn_when_the_data_change(monkeypatch):
    shown = []

    def display(thing, **_):
        shown.append(thing)
        return SimpleNamespace(update=partial(shown.__setitem__, len(shown) - 1))

    monkeypatch.setattr("lsq_course.figures.chooser.display", display)
    chooser = uploaded(GOOD)
    chooser.xy()
    chooser.show("slope 2")
    chooser.settings["log_x"].value = True
    assert shown[1] == {"text/plain": "slope 2"}
    chooser.y.value = "c"
    chooser.show("slope 2, from the old x and y")
    assert ["have changed" in thing.data for thing in shown] == [True] * 3


def test_the_report_follows_the_settings_and_names_a_refusal():
    chooser = uploaded(b"a,b\n0,2\n2,3\n4,8\n5,9\n")
    chooser.wants_report.value = True
    chooser.settings["x_unit"].value, chooser.settings["y_unit"].value = "N", "cm"
    assert "cm per N" in chooser.page.value
    chooser.settings["log_x"].value = True
    assert "0 or less in row 2" in chooser.page.value and "<img" not in chooser.page.value
    assert len(chooser.xy()[0]) == 4


def test_each_doubt_is_asked_can_be_changed_and_is_forgotten_with_the_file():
    content = b"day;mass\n01/02/2025;1,250\n01/03/2025;2,500\n01/04/2025;3,125\n"
    chooser = uploaded(content)
    with pytest.raises(lsq.DataError, match="two ways"):
        chooser.xy()
    while chooser.picked.table is None:
        chooser.doubts.children[-1].children[1].click()
    assert chosen(chooser) == [[0, 28, 59], [1250, 2500, 3125]]
    buttons(chooser)["1.25"].click()
    assert chosen(chooser) == [[0, 28, 59], [1.25, 2.5, 3.125]]
    assert {"✓ 1.25", "1250", "✓ 1 February 2025"} < set(buttons(chooser))
    assert buttons(uploaded(GOOD, chooser=chooser)) == {}
    uploaded((FOUND / "missing_code.csv").read_bytes(), chooser=chooser)
    buttons(chooser)["a code for no reading"].click()
    assert chooser.report().fit.slope == 2


def test_the_header_row_can_be_set_and_unset():
    chooser = uploaded(b"1,2\n2,5\n3,6\n4,9\n")
    for label, rows in [("row 1", 3), ("none", 4), ("row 1", 3), ("automatic", 4)]:
        chooser.header.label = label
        assert len(chooser.row_numbers) == rows


def test_another_sheet_can_be_chosen_after_one_that_cannot_be_read():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, step in [("May", 1), ("June", 2)]:
        sheet = book.create_sheet(name)
        for row in [("a", "b"), *((k, step * k * k) for k in (1, 2, 4))]:
            sheet.append(row)
    book.save(file)
    chooser = uploaded(file.getvalue(), "mine.xlsx")
    assert chooser.sheet.value == "May"
    chooser.sheet.value = "Sheet"
    assert chooser.picked.table is None
    chooser.sheet.value = "June"
    assert chosen(chooser) == [[1, 2, 4], [2, 8, 32]]


def test_whatever_comes_from_the_file_stays_text():
    chooser = uploaded(b"<b>;$a_b$\n1,250;1\n2,500;2\n3,125;4\n", "<i>.csv")
    assert "&lt;b&gt;" in chooser.doubts.children[0].children[0].value
    buttons(chooser)["1.25"].click()
    shown = chooser.status.value + chooser._repr_mimebundle_()["text/html"]
    assert "<b>" not in shown and "<i>" not in shown
    assert chooser.labels == ["<b>", "$a_b$"]
