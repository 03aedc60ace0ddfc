"""A practice set on the page: its question, the boxes or options that answer it, and the reply."""

from pathlib import Path
from typing import Any

import ipywidgets
from IPython.display import display

from lsq_course.figures.wired import Wired
from lsq_course.tutor.cards import card
from lsq_course.tutor.practice import PracticeSet
from lsq_course.tutor.skills import Calculation, Judgement


class Form(Wired):
    """Sends an action together with all that is typed, so that neither overtakes the other."""

    _css = Path(__file__).with_name("quiz.css").read_text(encoding="utf-8")

    def __init__(self) -> None:
        super().__init__(Path(__file__).with_name("quiz.js").read_text(encoding="utf-8"))


class Quiz:
    """`still` is what a saved notebook shows in its place."""

    def __init__(self, practice: PracticeSet, still: str) -> None:
        self.practice, self.still = practice, still
        self.prompt, self.form, self.reply = ipywidgets.Output(), Form(), ipywidgets.Output()
        self.form.wire.on_msg(self._act)
        self._show(new_question=True)

    def _ipython_display_(self) -> None:
        box = ipywidgets.VBox([self.prompt, self.form, self.reply]).add_class("lsq-quiz")
        stills = {"text/markdown": card(self.still), "text/plain": self.still}
        display(box._repr_mimebundle_() | stills, raw=True)

    def _act(self, _: Any, message: dict[str, Any], buffers: Any) -> None:
        if message["question"] != self.form.wire.shown["question"]:
            return  # the second half of a double click
        if message["action"] == "answer":
            self.practice.answer(message["typed"])
        else:
            getattr(self.practice, message["action"])()
        self._show(new_question=message["action"] in ("next", "start"))

    def _show(self, new_question: bool) -> None:
        practice = self.practice
        if new_question:
            _fill(self.prompt, practice.prompt())
        _fill(self.reply, practice.reply())
        if practice.finished:
            self.form.wire.shown = {"question": "end", "actions": {"start": "More questions"}}
            return
        question, turn = practice.question, practice.turn
        over = turn.shown or question.check(turn.typed).status == "correct"
        actions = {"hint": "Hint", "solution": "Show the solution", "next": "Skip"}
        if over:
            actions = {"next": "Next" if turn is not practice.turns[-1] else "Finish"}
        self.form.wire.shown = {
            "question": turn.seed,
            "boxes": list(question.arithmetic) if isinstance(question, Calculation) else [],
            "options": list(question.options) if isinstance(question, Judgement) else [],
            "typed": turn.typed,
            "over": over,
            "actions": actions,
        }


def _fill(output: ipywidgets.Output, markdown: str) -> None:
    shown = {"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}}
    output.outputs = (shown,) if markdown else ()
