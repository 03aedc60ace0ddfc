"""Every lesson runs in JupyterLab, and every live figure in it can be moved."""

from pathlib import Path

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LESSONS = sorted(path.name for path in Path(__file__).parents[2].glob("notebooks/[0-9]*.ipynb"))
FIND_FIGURES = """len(globals().setdefault("_live", [
    o for o in __import__("gc").get_objects()
    if "LiveFigure" in [c.__name__ for c in type(o).__mro__]
]))"""
STATES = "hash(repr([figure.states() for figure in _live]))"
OURS = ("lsq", "blob:", "widget")
SLOW_LOAD = "[anywidget] Failed to initialize model"  # harmless: see test_gestures.py


def picture(figure):
    return figure.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def changes(notebook, figure, gesture):
    """Check that a gesture changes both the state in Python and the picture on the page."""
    name = figure.locator("img").get_attribute("alt")
    states, before = notebook.evaluate(STATES), picture(figure)
    gesture()
    canvas = figure.locator("canvas").element_handle()
    try:
        differs = "([canvas, before]) => canvas.toDataURL() !== before"
        notebook.page.wait_for_function(differs, arg=[canvas, before], polling=50, timeout=20_000)
    except Exception as error:
        error.add_note(f"The picture did not change: {name}")
        raise
    notebook.settle()
    assert notebook.evaluate(STATES) != states, name


def move_by_key_and_pointer(notebook, figure):
    """Use the figure's first handle; failing that, its first slider or other control."""
    kinds = [".lsq-handle", "[role=slider]", "input[type=checkbox]", "select", ".widget-button"]
    kind = next(kind for kind in kinds if figure.locator(kind).count())
    grip = figure.locator(kind).first
    x, y = notebook.centre(grip)
    if kind == "select":
        changes(notebook, figure, lambda: grip.press("ArrowDown"))
        changes(notebook, figure, lambda: grip.select_option(index=0))
    elif kind in ("input[type=checkbox]", ".widget-button"):
        changes(notebook, figure, lambda: grip.press("Space"))
        changes(notebook, figure, grip.click)
    else:  # head for the middle, as it may start at the end of its range
        track = figure.locator(".noUi-base" if kind == "[role=slider]" else ".lsq-stage").first
        box = track.bounding_box()
        right, down = x < box["x"] + box["width"] / 2, y < box["y"] + box["height"] / 2
        key = "ArrowRight" if right else "ArrowLeft"
        if kind == ".lsq-handle":
            key = "Shift+ArrowDown" if down else "Shift+ArrowUp"
        changes(notebook, figure, lambda: grip.press(key))
        if "lsq-picker" in grip.get_attribute("class"):
            changes(notebook, figure, lambda: notebook.page.mouse.click(x, y))
        else:
            dx, dy = 50 if right else -50, 35 if down else -35
            if kind == ".lsq-handle" and "lsq-points" in grip.get_attribute("class"):
                dx, dy = -dx, -dy  # back, since the key may have taken a bar to its shortest
            changes(notebook, figure, lambda: notebook.drag(grip, dx, dy))


def serious_faults(notebook):
    found = Axe().run(notebook.page, context=".jp-OutputArea-output").response["violations"]
    return [
        (fault["id"], node["html"][:200])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]


@pytest.mark.parametrize("name", LESSONS)
def test_lesson_runs_and_its_figures_move(lab, name):
    scheme = "dark" if LESSONS.index(name) % 2 else "light"
    with lab.open(name, color_scheme=scheme) as notebook:
        page, addresses = notebook.page, []
        page.on("request", lambda request: addresses.append(request.url))
        notebook.run_all()
        errors = "[data-mime-type$='stderr'], [data-mime-type$='jupyter.error']"
        assert page.locator(errors).all_inner_texts() == []
        assert notebook.figures
        notebook.evaluate(FIND_FIGURES)
        assert notebook.evaluate("any(figure.touched for figure in _live)") == "False"
        for figure in notebook.figures:
            move_by_key_and_pointer(notebook, figure)
        ours = [error for error in notebook.errors if any(word in error for word in OURS)]
        assert [error for error in ours if SLOW_LOAD not in error] == []
        local = (f"http://127.0.0.1:{lab.port}/", "blob:", "data:")
        assert [address for address in addresses if not address.startswith(local)] == []
        assert serious_faults(notebook) == []


def test_a_lesson_run_saved_and_reopened_shows_pictures(lab):
    name = "reopened.ipynb"
    lesson = nbformat.read(lab.folder / LESSONS[1], as_version=4)
    for cell in lesson.cells:
        if cell.cell_type == "code":
            cell.outputs = []  # so that every picture comes from the reader's own run
    nbformat.write(lesson, lab.folder / name)
    with lab.open(name) as notebook:
        notebook.run_all()
        live = len(notebook.figures)
        notebook.command("docmanager:save")
    with lab.open(name) as notebook:
        pictures = notebook.page.locator(".jp-RenderedImage img")
        expect(pictures.nth(live - 1)).to_be_attached()
        assert live >= 3
        assert all(pictures.evaluate_all("images => images.map(image => image.naturalWidth)"))
        assert "model not found" not in notebook.page.locator(".jp-Notebook").inner_text()
