"""The built site in Chromium, served from a folder below a host's root. One build serves all."""

import gzip
import io
import json
import os
import re
import shutil
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lsq_course.cli import main
from lsq_course.homework.bank import choose
from lsq_course.homework.marking import grading
from lsq_course.homework.setting.assigning import assign
from lsq_course.launch.copies import course_folder, fingerprint
from lsq_course.launch.stills import unrun_notebook
from lsq_course.launch.web.distribution import ADDRESS
from lsq_course.launch.web.site import build_site
from tools.lab import Notebook
from tools.web import PYODIDE, Host, open_lesson

NOTEBOOKS = sorted(path.name for path in course_folder().glob("*.ipynb"))
FIRST, SECOND = NOTEBOOKS[:2]
NEW = FIRST.replace(".", "_new.")
PANEL = "jupyterapp.shell.currentWidget"
CARRY = "from lsq_course.launch.carry import carry_my_work\ncarry_my_work()"
SLOW_LOAD = "[anywidget] Failed to initialize model"  # harmless: see test_gestures.py


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    questions = choose([], ["candle_residuals", "pinned_slope", "half_slope_sse", "kettle_line"])
    return assign(tmp_path_factory.mktemp("class") / "hw1", questions, pool=4, seed=0)


@pytest.fixture(scope="module")
def host(tmp_path_factory, assignment):
    if not (PYODIDE.is_dir() and shutil.which("node")):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"The web edition's tests need Node.js, and Pyodide's distribution in {PYODIDE}.")
    www = tmp_path_factory.mktemp("www")
    options = ["--pyodide", str(PYODIDE), "--homework", str(assignment.folder)]
    assert main(["site", str(www / "our course"), *options]) == 0
    with Host(www, keep=0) as running:
        yield running


@pytest.fixture(scope="module")
def site(host):
    return f"{host.address}our%20course/"


@pytest.fixture
def visitor(lab, host):
    """A browser that has not been here before. It must ask nothing of any other site."""
    with lab.browser.new_context(viewport={"width": 1100, "height": 900}) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        yield context
    assert [url for url in asked if not url.startswith((host.address, "blob:", "data:"))] == []


def errors(notebook):
    return [error for error in notebook.errors if SLOW_LOAD not in error]


def cell(notebook, text):
    return notebook.page.locator(".jp-CodeCell", has_text=text).first


def rewrite(notebook, old, new):
    """Change the text of the first cell that holds `old`."""
    notebook.page.evaluate(
        f"""([old, text]) => {{
            const cell = {PANEL}.model.sharedModel.cells.find(cell => cell.source.includes(old));
            cell.source = cell.source.replace(old, () => text);
        }}""",
        [old, new],
    )


def download(notebook, action):
    with notebook.page.expect_download() as started:
        action()
    return Path(started.value.path()).read_bytes()


def give_file(notebook, button, name, content):
    with notebook.page.expect_file_chooser() as dialog:
        notebook.page.get_by_role("button", name=button).click()
    dialog.value.set_files({"name": name, "mimeType": "", "buffer": content})


def test_the_site_holds_no_question_answer_or_file_of_the_instructor(host, assignment):
    def members(name, content):
        yield name, content
        if name.endswith((".whl", ".zip")):
            with ZipFile(io.BytesIO(content)) as archive:
                yield from ((member, archive.read(member)) for member in archive.namelist())
        elif name.endswith(".pack"):
            yield name, gzip.decompress(content)

    paths = [path for path in host.folder.rglob("*") if path.is_file()]
    inside = [member for path in paths for member in members(path.as_posix(), path.read_bytes())]
    packs = json.loads((host.folder / "our course/python/index.json").read_bytes())["packs"]
    names = [name for name, _ in inside] + [name for pack in packs for name in pack["sizes"]]
    assert [
        name for name in names if re.search("/bank/|instructor|solutions|assignment", name)
    ] == []

    def holders(text):
        spellings = text.encode(), json.dumps(text)[1:-1].encode()
        return {Path(name).name for name, content in inside if any(s in content for s in spellings)}

    assert holders("class Homework:")  # so packs are searched
    assert holders(assignment.questions[0].name) == {"hw1.ipynb"}
    assert holders("spring_stretch") == set()  # in the bank, and not in this homework
    for question in assignment.questions:
        assert holders(question.solution) == set()


def test_the_pinned_runtime_is_the_one_that_the_kernel_expects(host):
    scripts = host.folder.glob("*/extensions/@jupyterlite/*/static/*.js")
    assert any(f"{ADDRESS}/pyodide.mjs".encode() in path.read_bytes() for path in scripts)


@pytest.fixture(scope="module")
def tab(lab, site):
    """One page and one kernel for every lesson in turn, since each start costs seconds."""
    with lab.browser.new_context() as context, open_lesson(context, site, "hw1.ipynb") as notebook:
        assert errors(notebook) == []
        yield notebook


def printed(cells):
    """The outputs of cells as text, with consecutive prints joined and each picture only named."""
    parts = []
    for output in (output for each in cells for output in each.get("outputs", [])):
        parts.append("".join(output.get("text", output.get("traceback", ""))))
        for kind, value in sorted(output.get("data", {}).items()):
            parts.append(f"\n{kind}: {''.join(value) if kind.startswith('text/') else ''}\n")
    return re.sub(r"base64,[\w+/=]+", "", "".join(parts))


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_lesson_prints_what_it_does_in_jupyterlab(tab, name):
    tab.errors.clear()
    tab.evaluate("get_ipython().reset()")
    tab.evaluate("__import__('pathlib').Path('my-progress.json').unlink(missing_ok=True)")
    tab.page.evaluate(
        f"""async name => {{
            const lesson = await (await fetch(`../files/${{name}}`)).json();
            for (const cell of lesson.cells) if (cell.outputs) cell.outputs = [];
            {PANEL}.model.fromJSON(lesson);
        }}""",
        name,
    )
    tab.run_all()
    fresh = tab.page.evaluate(f"{PANEL}.model.toJSON()")["cells"]
    stored = unrun_notebook(json.loads((course_folder() / name).read_bytes()))["cells"]
    assert printed(fresh) == printed(stored)
    assert errors(tab) == []


def start(tab, *sources):
    """Set these cells running, in place of the notebook's, and return the last one's output."""
    cells = [{"cell_type": "code", "source": s, "metadata": {}, "outputs": []} for s in sources]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    tab.page.evaluate(f"notebook => {PANEL}.model.fromJSON(notebook)", notebook)
    tab.page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {}); 0")
    return tab.page.locator(".jp-CodeCell .jp-OutputArea").nth(len(cells) - 1)


def test_a_figure_comes_alive_above_a_cell_that_fails(tab):
    figure = "from lsq_course import figures\nfigures.drag_a_line([1, 2, 4], [2, 3, 7])"
    expect(start(tab, figure, "import time; time.sleep(2); 1 / 0")).to_contain_text("by zero")
    expect(tab.page.locator("canvas[data-frames]")).to_have_count(1)


def test_a_widget_value_set_to_none_is_cleared_on_the_page(tab):
    start(tab, "import ipywidgets\npick = ipywidgets.RadioButtons(options=['up', 'down'])\npick")
    expect(tab.page.get_by_role("radio").first).to_be_checked()
    tab.evaluate("setattr(pick, 'value', None)")
    expect(tab.page.get_by_role("radio").first).not_to_be_checked()


def test_an_endless_loop_stops_and_loses_nothing(tab):
    output = start(tab, "kept = 41\nprint('looping')\nwhile True: pass")
    expect(output).to_contain_text("looping")
    tab.page.get_by_title("Interrupt the kernel").first.click()
    expect(output).to_contain_text("KeyboardInterrupt")
    expect(start(tab, "while True: print(kept)")).to_contain_text(
        "stopped because it printed so much"
    )
    assert tab.evaluate("kept + 1") == "42"


def test_two_tabs_that_write_the_record_at_once_lose_nothing(tab, site):
    work = "from lsq_course.record import current\nfor n in range(8): current().keep('a', {} + n)"
    with open_lesson(tab.page.context, site, "glossary.ipynb") as other:
        ends = [start(tab, work.format(10), "'over'"), start(other, work.format(20), "'over'")]
        for end in ends:
            expect(end).to_contain_text("over")
        assert other.evaluate("len(current().section('a'))") == "16"


def test_a_reader_works_leaves_returns_and_meets_an_updated_site(visitor, host, site, tmp_path):
    front = Notebook(visitor.new_page(), Path())
    front.page.set_viewport_size({"width": 360, "height": 700})
    front.page.goto(site)
    assert front.page.locator("main a").count() == len(NOTEBOOKS) + 1
    assert front.page.evaluate("document.documentElement.scrollWidth") == 360
    assert Axe().run(front.page).response["violations"] == []
    expect(front.page.locator("#start")).to_have_text("Start the course")

    with open_lesson(visitor, site, FIRST) as notebook:
        rewrite(notebook, "height = ...", "height = 13")
        notebook.run_all()
        before = notebook.evaluate("figure.line")
        notebook.drag(notebook.figures[0].locator(".lsq-handle").first, 0, -60)
        line = notebook.evaluate("figure.line")
        assert line != before
        picture = download(notebook, notebook.figures[0].get_by_text("Save picture").click)
        assert picture.startswith(b"\x89PNG")
        notebook.page.get_by_role("link", name="01 ·").last.click()  # in this tab, once saved
        notebook.page.wait_for_url(re.compile(SECOND))
        expect(notebook.page.locator("body.lsq-ready")).to_be_attached()
        notebook.save()  # a copy that is stored, but not edited
        assert errors(notebook) == []

    front.page.reload()
    expect(front.page.locator("[data-lesson='00']")).to_contain_text("Done")
    expect(front.page.locator("#start")).to_have_text("Carry on with lesson 01")
    assert front.errors == []

    originals = shutil.copytree(course_folder(), tmp_path / "notebooks")
    for path in originals / FIRST, originals / SECOND:
        path.write_bytes(path.read_bytes().replace(" · ".encode(), " · Revised: ".encode(), 1))
    updated = shutil.copytree(host.folder, tmp_path / "www")
    build_site(updated / "our course", str(PYODIDE), originals=originals)
    assert not (updated / "our course/files/hw1.ipynb").exists()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(host, "folder", updated)
        with open_lesson(visitor, site, SECOND) as notebook:
            expect(notebook.page.locator(".jp-Notebook h1")).to_contain_text("01 · Revised")
            expect(notebook.page.locator("#lsq-note")).to_contain_text("you had not edited")
            assert errors(notebook) == []
        with open_lesson(visitor, site, FIRST) as notebook:
            page = notebook.page
            expect(page.locator("#lsq-note")).to_contain_text("00_start_here_new.ipynb")
            expect(page.locator(".jp-Notebook h1")).not_to_contain_text("Revised")
            expect(cell(notebook, "height = 13")).to_contain_text("Correct")
            expect(cell(notebook, "drag_a_line").locator(".jp-RenderedImage img")).to_be_attached()
            assert not re.search("Loading widget|model not found", page.inner_text(".jp-Notebook"))
            cell(notebook, "height = 13").locator(".cm-content").press("Control+Enter")
            expect(cell(notebook, "height = 13")).to_contain_text("has not run the cells above")
            notebook.run_all()
            assert notebook.evaluate("figure.line") == line
            assert errors(notebook) == []

        row = front.page.locator("[data-lesson='00']")
        front.page.reload()
        expect(row).to_contain_text("Done")
        assert row.get_attribute("href").endswith(FIRST)  # the new version is later, but unedited

        first, html = (
            updated / "our course" / p for p in (f"files/{FIRST}", "notebooks/index.html")
        )
        html.write_bytes(html.read_bytes().replace(fingerprint(first.read_bytes()).encode(), b"3"))
        first.write_bytes(first.read_bytes().replace(b"Revised", b"Revised again"))
        with open_lesson(visitor, site, NEW) as notebook:
            expect(notebook.page.locator(".jp-Notebook h1")).to_contain_text("Revised again")
            rewrite(notebook, "height = ...", "height = 12")
            notebook.page.get_by_role("link", name="All lessons").click()
            row = notebook.page.locator("[data-lesson='00']")
            expect(row).to_contain_text("Done")
            assert row.get_attribute("href").endswith(NEW)


def test_a_browser_that_keeps_nothing_is_told_before_work_begins(visitor, site):
    visitor.add_init_script(
        "indexedDB.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    page = visitor.new_page()
    for address in site, f"{site}notebooks/index.html?path={FIRST}":
        page.goto(address)
        expect(page.get_by_role("alert").first).to_contain_text("your work will be lost")


def test_a_homework_done_here_gets_the_same_marks_run_or_recorded(visitor, site, assignment):
    with open_lesson(visitor, site, "hw1.ipynb") as notebook:
        solved = assignment.solved("s1", {"kettle_line": "kettle_line = [1, 2]"})
        for blank, answered in zip(assignment.cells, solved, strict=True):
            if blank.source != answered.source:
                rewrite(notebook, blank.source, answered.source)
        notebook.run_all()
        notebook.page.wait_for_function(f"!{PANEL}.model.dirty")  # saved, unasked
        notebook.page.get_by_role("menuitem", name="File").click()
        work = download(notebook, notebook.page.get_by_role("menuitem", name="Download").click)
        notebook.evaluate("get_ipython().reset()")  # as after a reload, which keeps the run numbers
        cell(notebook, "homework.check(").locator(".cm-content").press("Control+Enter")
        expect(notebook.page.get_by_text("has not run the cells above")).to_be_attached()
        assert errors(notebook) == []
    marks = []
    for how in "--recorded", "--unconfined":
        folder = shutil.copytree(assignment.folder, assignment.folder.parent / how[2:] / "hw1")
        (folder.parent / "s1.ipynb").write_bytes(work)
        assert main(["grade", str(folder), str(folder.parent / "s1.ipynb"), how]) == 0
        (paper,) = grading.load(folder).papers
        marks.append({name: (each.points, each.held) for name, each in paper.answers.items()})
    full = {question.name: (question.points, "") for question in assignment.questions}
    assert marks == [full | {"kettle_line": (0, "")}] * 2


def test_own_data_and_practice_go_with_a_reader_to_another_browser(lab, visitor, site):
    book = openpyxl.Workbook()
    for row in ("dose", "crop"), (1, 2), (2, 3), (4, 5), (7, 9.5):
        book.active.append(row)
    book.save(workbook := io.BytesIO())
    with open_lesson(visitor, site, "10_your_own_data.ipynb") as notebook:
        page = notebook.page
        notebook.run_all()
        give_file(notebook, "Upload a file", "größe.csv", "u;é\n1;2,5\n2;3\n4;8".encode("cp1252"))
        expect(page.locator(".lsq-chooser").get_by_role("status")).to_contain_text("y = é")
        give_file(notebook, "Upload a file", "trial.xlsx", workbook.getvalue())
        expect(page.locator(".lsq-report")).to_contain_text("crop = ")
        kinds = {"the report": b"<!doctype", "PNG": b"\x89PNG", "SVG": b"<?xml", "PDF": b"%PDF"}
        for words, beginning in kinds.items():
            button = page.get_by_role("button", name=words).last
            assert download(notebook, button.click).startswith(beginning)
        assert errors(notebook) == []

        algebra = "lesson02.lesson.residual_in_symbols.check('y_i - m x_i - b')"
        lessons = "from lsq_course.lessons import lesson01, lesson02"
        practice = "quiz = lesson01.lesson.another('one_gap')\nquiz"
        slip = "gap = 0.9 - 0.05 * 8 + 1.6\nlesson01.lesson.one_gap.check(gap)"
        start(notebook, lessons, algebra, slip, practice, CARRY)
        expect(cell(notebook, "one_gap.check")).to_contain_text("The sign of 1.6 is wrong")
        expect(cell(notebook, algebra)).to_contain_text("Correct")
        page.get_by_label("Gap").fill("1234")
        page.keyboard.press("Enter")
        expect(page.get_by_text("is too high")).to_be_visible()
        page.wait_for_function(f"!{PANEL}.model.dirty")
        work = download(notebook, page.get_by_role("button", name="Download all my work").click)
        assert errors(notebook) == []

    with lab.browser.new_context() as other, open_lesson(other, site, "progress.ipynb") as notebook:
        notebook.run_all()
        give_file(notebook, "Take my work back in", "work.zip", work)
        expect(notebook.page.get_by_text("Brought back 10_your_own_data.ipynb")).to_be_attached()
        assert notebook.evaluate("open('my-data/trial.xlsx', 'rb').read()") == repr(
            workbook.getvalue()
        )
        notebook.page.goto(site)
        expect(notebook.page.locator("[data-lesson='02'] .done")).to_contain_text("1 of")
        notebook.page.locator("[data-lesson='10']").click()
        expect(cell(notebook, algebra)).to_contain_text("Correct")
        assert errors(notebook) == []
