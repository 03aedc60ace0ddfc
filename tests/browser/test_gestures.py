"""How handles answer the mouse, a finger and the keys, in a narrow window on a dense screen."""

import ast
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

SETUP = """
import os, time
from lsq_course import Line, figures
x, y, moves = [1, 2, 4, 7], [2, 5, 3, 8], []
def held_update():
    while not os.path.exists("gate"):
        time.sleep(0.01)
    moves.append(a.line)
    return type(a).update(a)

from lsq_course.figures.live import Slider, State
class WithSliders(figures.drag_a_line):
    share, size, count = State(float), State(float), State()
    def __init__(self):
        self.share, self.size, self.count = 0.123456, 0.1, 3
        super().__init__(x, y)
    def controls(self):
        return [
            Slider("share", "Share", 0, 1),
            Slider("size", "Size", 0.001, 10, 1, log=True),
            Slider("count", "Count", 1, 9, 1),
        ]
"""
CELLS = [
    SETUP,
    "a = figures.drag_a_line(x, y, x_label='<b>cost</b> $1 or $2')\na",
    "b = figures.move_the_points(x, y)\nb",
    "c = WithSliders()\nc",
]


@pytest.fixture(scope="module")
def opened(lab):
    name = lab.write("gestures.ipynb", *CELLS)
    with lab.open(name, width=700, has_touch=True, device_scale_factor=2) as notebook:
        notebook.load_widgets_late()
        notebook.run_all()
        yield notebook


@pytest.fixture
def notebook(opened):
    opened.evaluate("a.reset(), b.reset(), a.__dict__.pop('update', None)")
    opened.page.evaluate("new Promise(requestAnimationFrame)")
    return opened


def value(notebook, expression):
    notebook.settle()
    return ast.literal_eval(notebook.evaluate(expression))


def handle(notebook, figure):
    return notebook.figures[figure].locator(".lsq-handle").first


def on_page(notebook, x, y):
    """Where a data position of the second figure is in the window."""
    stage = notebook.figures[1].locator(".lsq-stage")
    notebook.centre(stage)
    box = stage.bounding_box()
    pixels = f"b.fig.axes[0].transData.transform(({x}, {y})) / b.fig.bbox.size"
    across, up = value(notebook, f"({pixels}).tolist()")
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def test_fits_the_panel_and_is_sharp(notebook):
    canvas = notebook.figures[0].locator("canvas")
    box = canvas.bounding_box()
    assert box["width"] > 450 and box["x"] + box["width"] < 700
    assert canvas.evaluate("canvas => canvas.width") == pytest.approx(2 * box["width"], abs=1)


def test_a_point_lands_where_it_is_dropped(notebook):
    start, end = on_page(notebook, 4, 3), on_page(notebook, 5, 9)
    mouse = notebook.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=4)
    mouse.up()
    assert value(notebook, "b.points.x.tolist()") == pytest.approx([1, 2, 5, 7], abs=0.05)
    assert value(notebook, "b.points.y.tolist()") == pytest.approx([2, 5, 9, 8], abs=0.05)


def test_a_click_adds_a_point_and_a_double_click_removes_one(notebook):
    notebook.page.mouse.dblclick(*on_page(notebook, 2, 5))
    assert value(notebook, "b.points.x.tolist()") == [1, 4, 7]
    notebook.page.mouse.dblclick(*on_page(notebook, 6, 1))  # adds, and does not remove again
    assert value(notebook, "b.points.x.tolist()") == pytest.approx([1, 4, 7, 6], abs=0.05)


def test_keys_choose_move_add_and_remove_points_and_leave_the_cells_alone(notebook):
    point = handle(notebook, 1)
    notebook.page.mouse.click(*on_page(notebook, 1, 2))
    for key in ["n", "Delete"]:
        point.press(key)
    assert value(notebook, "b.points.x.tolist()") == [1, 4, 7]
    for key in ["a", "Shift+ArrowUp"]:
        point.press(key)
    expect(point).to_have_attribute("aria-label", "Point 4 of 4")
    expect(point).to_have_css("outline-style", "solid")
    assert value(notebook, "b.points.y.tolist()[3]") > 5.2
    expect(notebook.figures[1].get_by_role("status")).to_contain_text("4 points. Best line")
    assert notebook.page.locator(".jp-Cell").count() == len(CELLS)


def test_sliders_report_during_a_drag_and_never_by_themselves(notebook):
    assert value(notebook, "c.share, c.touched") == (0.123456, False)
    slider = notebook.figures[2].get_by_role("slider", name="Share")
    x, y = notebook.centre(slider)
    mouse = notebook.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x + 300, y, steps=5)
    assert value(notebook, "c.share") == 1
    mouse.up()
    for name in "Size", "Count":
        notebook.figures[2].get_by_role("slider", name=name).press("ArrowLeft")
    assert value(notebook, "c.size, c.count") == (pytest.approx(0.01), 2)
    notebook.figures[2].get_by_role("button", name="Reset").click()
    expect(slider).to_have_attribute("aria-valuenow", "0.1")
    assert value(notebook, "c.share, c.touched") == (0.123456, False)


def test_the_line_itself_can_be_dragged_and_stays_parallel(notebook):
    left, right = (notebook.figures[0].get_by_label(f"{end} end") for end in ("Left", "Right"))
    x, y = notebook.centre(left)
    mouse = notebook.page.mouse
    mouse.move(x + 70, y + 4)
    mouse.down()
    mouse.move(x + 90, y - 36, steps=3)
    mouse.up()
    assert value(notebook, "a.line.slope") == 0
    expect(notebook.figures[0].get_by_role("status")).not_to_contain_text("ŷ = 4.50")
    assert right.bounding_box()["y"] + 11 == pytest.approx(y - 40, abs=1.5)


def test_f_goes_to_the_figure_just_run_and_escape_leaves_it(notebook):
    cells, keyboard = notebook.page.locator(".jp-Cell"), notebook.page.keyboard
    cells.nth(0).locator(".jp-InputPrompt").click()
    keyboard.press("f")  # there is none above, so the first one
    expect(handle(notebook, 0)).to_be_focused()
    cells.nth(2).locator(".jp-InputPrompt").click()
    keyboard.press("f")
    expect(handle(notebook, 1)).to_be_focused()
    expect(notebook.figures[1].get_by_text("Arrows move it")).to_be_visible()
    keyboard.press("Escape")
    expect(cells.nth(2)).to_be_focused()


def test_the_saved_picture_is_whole_and_is_the_one_on_screen(notebook):
    notebook.drag(handle(notebook, 0), 0, 60)
    with notebook.page.expect_download() as saving:
        notebook.figures[0].get_by_role("button", name="Save picture").click()
    assert saving.value.suggested_filename == "drag_a_line.png"
    saved, drawn = (
        np.asarray(Image.open(io.BytesIO(png)).convert("L").reduce(24), float)
        for png in (saving.value.path().read_bytes(), value(notebook, "a.png()"))
    )
    assert saved.std() > 5 and abs(saved - drawn).mean() < 1


def test_an_enlarged_figure_fills_the_screen_and_still_moves(notebook):
    figure = notebook.figures[0]
    figure.get_by_role("button", name="Enlarge").click()
    expect(figure.get_by_role("button", name="Shrink")).to_be_visible()
    assert figure.locator(".lsq-stage").bounding_box()["width"] > 0.9 * 700
    notebook.drag(handle(notebook, 0), 0, 60)
    assert value(notebook, "a.line.slope") > 0
    figure.get_by_role("button", name="Shrink").click()
    expect(figure.get_by_role("button", name="Enlarge")).to_be_visible()


def test_tab_reaches_the_next_handle(notebook):
    handle(notebook, 0).press("Tab")
    expect(notebook.figures[0].get_by_label("Right end of the line")).to_be_focused()


def test_a_finger_drags_a_handle_and_a_tap_adds_a_point(notebook):
    x, y = notebook.centre(handle(notebook, 0))
    screen = notebook.page.context.new_cdp_session(notebook.page)
    for kind, rise in [("Start", 0), ("Move", 30), ("Move", 60), ("End", None)]:
        fingers = [] if rise is None else [{"x": x + 18, "y": y - rise}]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    assert value(notebook, "a.line.slope") < 0
    assert handle(notebook, 0).bounding_box()["y"] + 11 == pytest.approx(y - 60, abs=1.5)
    notebook.page.touchscreen.tap(*on_page(notebook, 6, 1))
    assert value(notebook, "len(b.points.x)") == 5


def test_the_handle_leads_a_slow_kernel_which_gets_no_backlog(notebook):
    gate = notebook.path.with_name("gate")  # Python waits for this file, so nothing is timed
    notebook.evaluate("setattr(a, 'update', held_update)")
    x, y = notebook.centre(handle(notebook, 0))
    mouse = notebook.page.mouse
    mouse.move(x, y)
    mouse.down()
    mouse.move(x, y - 60, steps=60)
    assert handle(notebook, 0).bounding_box()["y"] + 11 == pytest.approx(y - 60, abs=1.5)
    mouse.up()
    gate.touch()
    assert value(notebook, "len(moves)") <= 21
    assert handle(notebook, 0).bounding_box()["y"] + 11 == pytest.approx(y - 60, abs=1.5)


def test_setting_state_in_python_moves_the_handle_and_reset_brings_it_back(notebook):
    readout = notebook.figures[0].get_by_role("status")
    notebook.evaluate("setattr(a, 'line', Line(0, 100))")
    expect(readout).to_contain_text("The line is off the axes")
    notebook.figures[0].get_by_role("button", name="Reset").click()
    expect(readout).to_contain_text("ŷ = 4.50")
    assert value(notebook, "a.touched") is False


def test_running_a_cell_again_leaves_nothing_behind(notebook):
    counts = (
        "(gc := __import__('gc')).collect() * 0, len(__import__('ipywidgets').widgets.widget"
        "._instances), sum(type(o) is type(c) for o in gc.get_objects())"
    )
    notebook.page.locator(".jp-InputPrompt").last.click()
    seen = []
    for _ in range(2):
        for _ in range(4):  # IPython itself keeps the last three results
            notebook.command("notebook:run-cell")
        seen.append(notebook.evaluate(counts))
    assert seen[0] == seen[1]
    assert [error for error in notebook.errors if "Failed to initialize" not in error] == []


def test_after_a_restart_the_figure_says_what_to_do(notebook):
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notebook.page.evaluate(  # rather than sit out the page's five seconds of patience
        "{ const wait = setTimeout; window.setTimeout = "
        "(then, ms, ...rest) => wait(then, ms === 5000 ? 500 : ms, ...rest) } 0"
    )
    handle(notebook, 0).press("ArrowUp")
    expect(notebook.figures[0].get_by_role("alert")).to_contain_text("run the cells again")
