"""Figures on another day: after a save, a restart of the server, and Run All."""

import base64
import io

import nbformat
import numpy as np
from PIL import Image
from playwright.sync_api import expect

from lsq_course.launch.stills import RUN_FOR_PROGRESS, RUN_THIS_CELL

CELLS = [
    "import lsq_course as lsq\nfrom lsq_course import figures\n"
    "from lsq_course.lessons.lesson01 import lesson\n"
    "x, y = lsq.load('potatoes').xy('nitrogen', 'yield')",
    "squares = figures.drag_a_line(x, y)\nsquares",
    "lesson.shrink_the_squares.check(squares)",
    "twin = figures.drag_a_line(x, y)\ntwin",
    "figures.two_distances()",
    "import ipywidgets\nipywidgets.FileUpload()",
    "lesson.tally()",
]


def blurred(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("L").reduce(24), float)


def stored_picture(notebook, cell):
    output = nbformat.read(notebook.path, as_version=4).cells[cell].outputs[0]
    return blurred(base64.b64decode(output.data["image/png"]))


def drag_to_the_best_line(notebook):
    for end in 0, 1:
        grip = f"squares.handles[{end}]"
        goal = f"{grip}.ax.transData.transform((0, lsq.fit_line(x, y)({grip}.at()[0])))[1]"
        rise = float(notebook.evaluate(f"float({goal} - {grip}.pixels()[0, 1])"))
        scale = notebook.figures[0].locator(".lsq-stage").bounding_box()["width"] / 1440
        notebook.drag(notebook.figures[0].locator(".lsq-handle").nth(end), 0, -rise * scale)


def test_a_figure_comes_back_as_it_was_left_as_a_picture_and_live(lab):
    name = lab.write("back.ipynb", *CELLS)
    with lab.open(name) as today:
        today.run_all()
        today.save()
        start = stored_picture(today, 1)
        today.figures[1].get_by_label("Reveal the best line").check()
        drag_to_the_best_line(today)
        line = today.evaluate("squares.line")
        left = blurred(
            base64.b64decode(
                today.evaluate("__import__('base64').b64encode(squares.png()).decode()")
            )
        )
        expect(today.figures[0].get_by_label("Right end")).to_be_focused()
        with today.page.expect_response(
            lambda answer: (
                answer.request.method == "PUT"
                and answer.url.split("?")[0].endswith(f"contents/{name}")
            )
        ):
            today.page.keyboard.press("Control+s")
        assert abs(stored_picture(today, 1) - left).mean() < 1 < abs(start - left).mean()
        expect(today.page.locator(".lsq-handle").first).to_be_visible()  # saving left it live
        saved = nbformat.read(today.path, as_version=4)
        nbformat.validate(saved)
        assert {cell.execution_count for cell in saved.cells} == {None}

    lab.restart()
    with lab.open(name, remember=True, color_scheme="dark") as tomorrow:
        page = tomorrow.page
        stills = page.locator(".jp-RenderedImage img")
        expect(stills).to_have_count(3)
        assert "with a line to drag" in stills.first.get_attribute("alt")
        assert blurred(stills.first.screenshot()).mean() < 80
        for words in RUN_THIS_CELL, RUN_FOR_PROGRESS:
            expect(page.get_by_text(words)).to_be_attached()
        assert "widget" not in " ".join(page.locator(".jp-OutputArea-output").all_inner_texts())

        tomorrow.run_all()
        assert tomorrow.evaluate("squares.line") == line
        assert (
            tomorrow.evaluate("squares.revealed, twin.revealed, twin.line.slope")
            == "(False, True, 0.0)"
        )
        expect(tomorrow.figures[1].get_by_label("Reveal the best line")).to_be_checked()
        expect(page.locator(".jp-Cell").nth(2)).to_contain_text("Correct")
        assert blurred(tomorrow.figures[0].locator(".lsq-stage").screenshot()).mean() < 80


def test_on_a_tablet_the_file_list_makes_room_for_the_figures(lab):
    lab.forget()
    address = f"http://127.0.0.1:{lab.port}/lab/tree/01_which_line_is_best.ipynb?token={lab.token}"
    with lab.browser.new_context(viewport={"width": 768, "height": 1024}) as context:
        page = context.new_page()
        page.goto(address)
        try:
            still = page.locator(".jp-RenderedImage img").first
            expect(still).to_be_visible()
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            expect(page.locator(".jp-FileBrowser")).to_be_hidden()
            assert still.bounding_box()["width"] > 550
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
