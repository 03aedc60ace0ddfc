"""Every lesson runs in JupyterLab, and every live figure in it can be moved."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LESSONS = sorted(path.name for path in Path(__file__).parents[2].glob("notebooks/[0-9]*.ipynb"))
LIGHT, DARK = LESSONS[::2], LESSONS[1::2]
FIND_FIGURES = """len(globals().setdefault("_live", [
    o for o in __import__("gc").get_objects()
    if "LiveFigure" in [c.__name__ for c in type(o).__mro__]
]))"""
STATES = "hash(repr([figure.states() for figure in _live]))"
WATCH = """figure => {
    const canvas = figure.querySelector("canvas"), {width, height} = canvas;
    const read = () => new Uint32Array(
        canvas.getContext("2d").getImageData(0, 0, width, height).data.buffer);
    const before = read();
    let {frames} = canvas.dataset;
    return () => frames !== (frames = canvas.dataset.frames)
        && read().some((pixel, i) => pixel !== before[i]);
}"""
OURS = ("lsq", "blob:", "widget")
SLOW_LOAD = "[anywidget] Failed to initialize model"  # harmless: see test_gestures.py


def changes(notebook, figure, gesture):
    """Check that a gesture changes both the state in Python and the picture on the page."""
    states, differs = notebook.evaluate(STATES), figure.evaluate_handle(WATCH)
    gesture()
    try:
        notebook.page.wait_for_function("differs => differs()", arg=differs, timeout=20_000)
        notebook.settle()
        assert notebook.evaluate(STATES) != states
    except Exception as error:
        error.add_note(f"Not changed: {figure.query_selector('img').get_attribute('alt')}")
        raise


def move_by_key_and_pointer(notebook, figure):
    """Use the figure's first handle; failing that, its first slider or other control."""
    kinds = [".lsq-handle", "[role=slider]", "input[type=checkbox]", "select", ".widget-button"]
    kind, grip = next((kind, grip) for kind in kinds if (grip := figure.query_selector(kind)))
    x, y = notebook.centre(grip)
    if kind == "select":
        changes(notebook, figure, lambda: grip.press("ArrowDown"))
        changes(notebook, figure, lambda: grip.select_option(index=0))
    elif kind in ("input[type=checkbox]", ".widget-button"):
        changes(notebook, figure, lambda: grip.press("Space"))
        changes(notebook, figure, grip.click)
    else:  # head for the middle, as it may start at the end of its range
        track = figure.query_selector(".noUi-base" if kind == "[role=slider]" else ".lsq-stage")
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


@pytest.fixture(scope="module")
def tab(lab):
    """One page for every lesson in turn, since loading JupyterLab costs more than a lesson."""
    with lab.open(lab.write("empty.ipynb")) as notebook:
        yield notebook


def assert_that_a_saved_copy_shows_pictures(notebook):
    live = len(notebook.figures)
    notebook.save()
    notebook.switch_to(notebook.path.name)
    pictures = notebook.page.locator(".jp-RenderedImage img")
    expect(pictures.nth(live - 1)).to_be_attached()
    assert live >= 3
    assert all(pictures.evaluate_all("images => images.map(image => image.naturalWidth)"))
    assert "model not found" not in notebook.page.locator(".jp-Notebook").inner_text()


@pytest.mark.parametrize("name", [*LIGHT, *DARK])
def test_lesson_runs_and_its_figures_move(lab, tab, name):
    page, addresses = tab.page, []
    page.emulate_media(color_scheme="light" if name in LIGHT else "dark")
    expect(page.locator("body")).to_have_attribute(
        "data-jp-theme-light", str(name in LIGHT).lower()
    )
    expect(page.locator("#jupyterlab-splash")).to_have_count(0)
    page.on("request", lambda request: addresses.append(request.url))
    lab.forget()
    tab.errors.clear()
    tab.switch_to(name)
    tab.run_all()
    errors = "[data-mime-type$='stderr'], [data-mime-type$='jupyter.error']"
    assert page.locator(errors).all_inner_texts() == []
    assert (figures := page.query_selector_all(".lsq-figure"))
    tab.evaluate(FIND_FIGURES)
    assert tab.evaluate("any(figure.touched for figure in _live)") == "False"
    for figure in figures:
        move_by_key_and_pointer(tab, figure)
    ours = [error for error in tab.errors if any(word in error for word in OURS)]
    assert [error for error in ours if SLOW_LOAD not in error] == []
    local = (f"http://127.0.0.1:{lab.port}/", "blob:", "data:")
    assert [address for address in addresses if not address.startswith(local)] == []
    assert serious_faults(tab) == []
    if name == LESSONS[1]:
        assert_that_a_saved_copy_shows_pictures(tab)
