"""A learner stops, and comes back on another day or on another computer."""

import re

import nbformat
from playwright.sync_api import expect

from lsq_course.launch.stills import RUN_FOR_PROGRESS

START = "00_start_here.ipynb"


def answer(notebook, text):
    """Type into exercise 0.1, and run its cell."""
    editor = notebook.page.locator(".jp-CodeCell .cm-content", has_text="first_check.check")
    editor.fill(f"height = {text}\nlesson.first_check.check(height)")
    editor.press("Control+Enter")


def test_a_pass_and_the_place_outlast_a_restart_and_a_move(lab, tmp_path):
    with lab.open(START) as today:
        expect(today.page.get_by_text(RUN_FOR_PROGRESS)).to_have_count(1)
        today.run_all()
        expect(today.page.get_by_text("Done: 0 of 1")).to_have_count(1)
        answer(today, "13")
        expect(today.page.get_by_text("Done: 1 of 1")).to_have_count(1)  # with no second run
        answer(today, "10")
        expect(today.page.get_by_text("You passed this one earlier")).to_be_visible()
        today.save()
    assert not re.search(r'"execution_count": \d|Done: ', today.path.read_text(encoding="utf-8"))

    lab.restart()
    with lab.open(None, remember=True) as tomorrow:
        expect(tomorrow.page.get_by_role("heading", name="Exercise 0.1")).to_be_in_viewport()
        answer(tomorrow, "10")
        expect(advice := tomorrow.page.get_by_text("has not run the cells above")).to_be_visible()
        tomorrow.run_all()
        expect(advice).to_have_count(0)
        expect(tomorrow.page.get_by_text("Done: 1 of 1")).to_have_count(1)

        tomorrow.switch_to("progress.ipynb")
        tomorrow.load_widgets_late()
        tomorrow.run_all()
        with tomorrow.page.expect_download() as download:
            tomorrow.page.get_by_role("button", name="Download all my work").click()
        download.value.save_as(tmp_path / "work.zip")
        (lab.folder / START).unlink()
        lab.forget()
        tomorrow.page.locator(".jp-OutputArea input").set_input_files(tmp_path / "work.zip")
        expect(tomorrow.page.get_by_text(f"Brought back {START}")).to_be_visible()
        tomorrow.run_all()
        expect(tomorrow.page.get_by_role("cell", name="✓ 1 of 1")).to_be_visible()
    assert "height = 10" in str(nbformat.read(lab.folder / START, 4))


def test_practice_is_answered_by_keyboard_and_carries_on_in_a_new_kernel(lab):
    cell = "from lsq_course.lessons.lesson01 import lesson\nquiz = lesson.another('one_gap')\nquiz"
    name = lab.write("another.ipynb", cell)
    with lab.open(name) as notebook:
        notebook.run_all()
        notebook.page.get_by_label("Gap").fill("1234")
        notebook.page.keyboard.press("Enter")
        expect(notebook.page.get_by_text("Not yet")).to_be_visible()
        seed = notebook.evaluate("quiz.practice.turn.seed")

        notebook.switch_to(name)
        notebook.load_widgets_late()
        notebook.run_all()
        expect(notebook.page.get_by_label("Gap")).to_have_value("1234")
        assert notebook.evaluate("quiz.practice.turn.seed") == seed
        right = notebook.evaluate("quiz.practice.question.arithmetic['Gap']").strip("'")
        notebook.page.get_by_label("Gap").fill(right)
        notebook.page.keyboard.press("Enter")
        expect(notebook.page.get_by_role("button", name="Finish")).to_be_focused()
        notebook.page.keyboard.press("Enter")
        expect(notebook.page.get_by_role("cell", name="missed")).to_be_visible()
        assert {"Failed to initialize model" in error for error in notebook.errors} == {True}


def test_an_export_at_its_defaults_looks_like_the_lesson(lab):
    with lab.browser.new_context() as context:
        address = f"http://127.0.0.1:{lab.port}/nbconvert/html/01_which_line_is_best.ipynb"
        exported = context.request.get(f"{address}?sanitize_html=true&token={lab.token}").text()
        context.set_offline(True)
        page = context.new_page()
        page.set_content(exported)
        assert not re.search(r"</?(details|h\d|table|div)", page.inner_text("body"))
        expect(page.get_by_role("heading", name="Which line is best?")).to_be_visible()
        assert page.locator("details").count() > 10
        assert page.locator("details[open]").count() == 0
