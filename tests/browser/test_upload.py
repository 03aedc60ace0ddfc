"""Lesson 10's flow in JupyterLab: give a file, choose columns, run the cells, diagnose the fit."""

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

LESSON = "10_your_own_data.ipynb"
ERRORS = "[data-mime-type$='stderr'], [data-mime-type$='jupyter.error']"


@pytest.fixture(scope="module")
def notebook(lab):
    with lab.open(LESSON) as opened:
        expect(opened.page.get_by_text("Without one, the lesson uses this table")).to_be_attached()
        opened.load_widgets_late()
        opened.run_all()
        assert opened.evaluate("len(x)") == "342"
        yield opened


@pytest.fixture
def panel(notebook):
    return notebook.page.locator(".lsq-chooser")


def upload(panel, path):
    with panel.page.expect_file_chooser() as dialog:
        panel.get_by_role("button", name="Upload a file").click()
    dialog.value.set_files(path)


def choose(panel, menu, option, outcome):
    panel.get_by_label(menu).select_option(option)
    expect(panel.get_by_role("status")).to_contain_text(outcome)


def run_and_compare(notebook, x, y):
    notebook.run_all()
    assert notebook.page.locator(ERRORS).all_inner_texts() == []
    assert notebook.evaluate("len(x)") == str(len(x))
    fitted = [float(notebook.evaluate(f"float({name})")) for name in ("slope", "intercept")]
    assert fitted == pytest.approx(np.polyfit(x, y, 1), rel=1e-9)


def largest_residual(notebook):
    [figure] = notebook.figures
    figure.get_by_role("button", name="Largest residual").click()
    return figure.locator(".lsq-readout")


def test_a_semicolon_file_with_decimal_commas_and_awkward_names(notebook, panel, tmp_path):
    x, y = [0.5, 1.5, 2.5, 3.5, 4.5, 5.5], [1.25, 2.5, 9.75, 4.5, 5.25, 6.5]
    rows = [f"{k};{a};{b}".replace(".", ",") for k, (a, b) in enumerate(zip(x, y, strict=True))]
    path = tmp_path / "größe.csv"
    path.write_text("\n".join(["Versuch", "Nr;<b>Größe;$a_b$", *rows, "6;6,5;"]), encoding="cp1252")
    upload(panel, path)
    expect(panel).to_contain_text("Left out row 1, above the data.")
    choose(panel, "y, to be predicted", "$a_b$", "y = $a_b$")
    choose(panel, "x, to predict from", "<b>Größe", "6 rows, with x = <b>Größe and y = $a_b$")
    expect(panel).to_contain_text("for a missing value: row 9.")
    run_and_compare(notebook, x, y)
    expect(panel.locator("th")).to_have_text(["Nr", "<b>Größe", "$a_b$"])
    assert panel.locator("b, mjx-container").count() == 0
    expect(notebook.page.locator(".lsq-report")).to_contain_text("with <b>Größe from 0.5 to 5.5")
    assert notebook.page.locator(".lsq-report :is(b, mjx-container)").count() == 0
    expect(largest_residual(notebook)).to_contain_text("Row 5: residual")


def test_a_workbook_with_a_choice_of_sheets(notebook, panel, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the trial"])
    x, harvests = [1, 2, 4, 7], {"May": [2, 3, 5, 9], "June": [8.5, 7, 6.5, 1]}
    for name, y in harvests.items():
        sheet = book.create_sheet(name)
        for row in [("dose", f"{name} crop"), *zip(x, y, strict=True)]:
            sheet.append(row)
    book.save(tmp_path / "trial.xlsx")
    upload(panel, tmp_path / "trial.xlsx")
    expect(panel.get_by_role("status")).to_contain_text("y = May crop")
    expect(notebook.page.get_by_text("The data in the panel have changed")).to_have_count(5)
    expect(notebook.page.locator(".lsq-report")).to_contain_text("May crop")
    choose(panel, "Sheet", "June", "y = June crop")
    run_and_compare(notebook, x, harvests["June"])


def test_an_ambiguous_file_stops_the_run_in_plain_words_until_settled(notebook, panel, tmp_path):
    path = tmp_path / "doubt.csv"
    path.write_text("day;mass\n1;1,250\n2;2,500\n4;3,125\n", encoding="utf-8")
    upload(panel, path)
    expect(panel).to_contain_text("could be 1250 or 1.25")
    notebook.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
    expect(notebook.page.locator(ERRORS).first).to_have_text(
        "The panel above has no x and y to give yet. "
        "The file can be read in two ways. Choose one with the panel's buttons."
    )
    panel.get_by_role("button", name="1.25").click()
    expect(panel.get_by_role("status")).to_contain_text("Ready: 3 rows")
    run_and_compare(notebook, [1, 2, 4], [1.25, 2.5, 3.125])


def test_a_named_file_of_100_000_rows_is_fitted_whole(notebook, panel):
    x, noise = np.random.default_rng(0).normal(size=(2, 100_000)).round(4)
    y = 2 * x + noise
    y[54_321] = 60
    name = panel.get_by_label("or name one")
    name.fill("large.csv")
    name.press("Enter")
    expect(panel.get_by_role("status")).to_contain_text("Cannot open 'large.csv'")
    path = notebook.path.with_name("large.csv")
    np.savetxt(path, np.column_stack([x, y]), "%.4f", ",", header="u,v", comments="")
    run_and_compare(notebook, x, y)
    expect(largest_residual(notebook)).to_contain_text("Row 54323: residual")


def test_an_upload_larger_than_a_default_websocket_message_arrives(notebook, panel, tmp_path):
    path = tmp_path / "wordy.csv"
    rows = (f"{k},{k % 7},{'word ' * 220}\n" for k in range(10_000))
    path.write_text("u,v,remark\n" + "".join(rows), encoding="utf-8")
    assert path.stat().st_size > 10 * 2**20
    upload(panel, path)
    expect(panel.get_by_role("status")).to_contain_text("Ready: 10,000 rows", timeout=40_000)


@pytest.mark.parametrize(
    "words, start",
    [("Download the report", b"<!doctype"), ("Figure as PNG", b"\x89PNG"), ("PDF", b"%PDF")],
)
def test_downloads(notebook, words, start):
    with notebook.page.expect_download() as download:
        notebook.page.get_by_role("button", name=words).last.click()
    assert download.value.path().read_bytes().startswith(start)
