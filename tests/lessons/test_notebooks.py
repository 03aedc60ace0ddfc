"""Each notebook against its lesson's module, and run with the worked solutions pasted in."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from lsq_course.lessons import all_lessons
from lsq_course.tutor import Choice

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CHECK = re.compile(r"^lesson\.(\w+)\.check\(", re.M)

pytestmark = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda x: f"lesson{x.number:02}")


def read(lesson):
    [path] = NOTEBOOKS.glob(f"{lesson.number:02}_*.ipynb")
    return nbformat.read(path, as_version=4)


def sources(notebook, cell_type):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == cell_type)


def test_the_notebook_sets_every_exercise_and_shows_every_derivation(lesson):
    notebook = read(lesson)
    code, prose = sources(notebook, "code"), sources(notebook, "markdown")
    assert CHECK.findall(code) == [e.name for e in lesson.exercises]
    assert re.findall(r"^### Exercise (.*)", prose, re.M) == [
        f"{lesson.number}.{position} · {e.title} ({'core' if e.core else 'optional'})"
        for position, e in enumerate(lesson.exercises, start=1)
    ]
    assert all(re.search(rf"lesson\.{name}\b", code) for name in lesson.derivations)
    assert "lesson.tally()" in code.splitlines()


def test_prose_keeps_the_style_and_its_links_lead_somewhere(lesson):
    prose = sources(read(lesson), "markdown")
    assert not re.findall(r"\b(?:simply|obviously|just)\b|[\x00-\x09\x0b-\x1f]", prose, re.I)
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    assert [link for link in links if not (NOTEBOOKS / link).is_file()] == []


def test_a_prediction_is_one_cell_of_options_with_a_reply_to_each(lesson):
    text = r"(?:(?!</?details).)+"
    option = rf"\s+<details><summary>[^\n]+</summary>\n\n{text}\n\n</details>"
    for cell in read(lesson).cells:
        if "**Predict.**" in cell.source:
            assert re.fullmatch(rf"\*\*Predict\.\*\* {text}({option}){{2,4}}", cell.source, re.S)


def test_a_lettered_option_may_be_given_in_the_prompts_own_words(lesson):
    prompts = re.split(r"^### Exercise ", sources(read(lesson), "markdown"), flags=re.M)[1:]
    for exercise, prompt in zip(lesson.exercises, prompts, strict=True):
        if isinstance(exercise.task, Choice):
            option = r'^(?:- )?[*(`"]+(\w)[.)"][*`:]+ (.*?)(?:<br>)?$'
            options = dict(re.findall(option, prompt, re.M))
            assert options.keys() == exercise.task.words.keys(), exercise.name
            for letter, words in options.items():
                for typed in (words, f"{letter}. {words}"):
                    assert exercise.check(typed).message == exercise.check(letter).message, typed


def test_stored_outputs_show_the_unsolved_state(lesson):
    for cell in read(lesson).cells:
        if cell.cell_type == "code" and CHECK.search(cell.source):
            assert cell.outputs[-1].data["text/plain"].startswith("○ Not answered"), cell.source


def test_the_worked_solutions_give_a_full_tally(lesson, tmp_path):
    def solution_then_check(check):
        shown = getattr(lesson, check[1]).solution()
        return re.findall(r"```python\n(.*?)```", shown, re.S)[-1] + check[0]

    notebook = read(lesson)
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in notebook.cells:
        cell.source = CHECK.sub(solution_then_check, cell.source)
    notebook.cells.append(nbformat.v4.new_code_cell("lesson.tally()"))
    NotebookClient(notebook, timeout=300, store_widget_state=False).execute(cwd=tmp_path)
    tally = notebook.cells[-1].outputs[-1].data["text/markdown"]
    assert tally.count("✓ done") == len(lesson.exercises), tally
