import inspect
import operator
import re

import numpy as np
import pytest

from lsq_course.homework.bank import BANK, choose
from lsq_course.homework.marking.credit import credit, solve
from lsq_course.homework.question import arrays
from lsq_course.homework.setting import handout
from lsq_course.homework.setting.assigning import POOL
from lsq_course.homework.setting.freezing import freeze
from lsq_course.lessons import all_exercises
from lsq_course.tutor import Probe, probe

WHOLE = choose(list(BANK), [])
QUESTIONS = [part for question in WHOLE for part in question.parts or [question]]
CHECKED = [question for question in WHOLE if question.kind != "written"]


def by_name(question):
    return question.name


@pytest.mark.parametrize("lesson", BANK)
def test_each_lesson_has_a_mix_of_questions(lesson):
    kinds = {"value", "function", "written"} | ({"parts"} if lesson <= 6 else set())
    assert len(BANK[lesson]) >= 4
    assert {question.kind for question in BANK[lesson]} >= kinds


def test_no_question_shares_a_name_or_title_with_a_practice_exercise():
    taken = {text for exercise in all_exercises() for text in (exercise.name, exercise.title)}
    assert not taken & {text for question in WHOLE for text in (question.name, question.title)}


@pytest.mark.parametrize("question", CHECKED, ids=by_name)
def test_each_mistake_gets_its_own_diagnosis_and_loses_marks(question):
    parts = freeze(question, np.random.default_rng(0), pool=5)
    for part, frozen in zip(question.parts or [question], parts, strict=True):
        assert len(frozen.variants) == (5 if question.data else 1)
        for variant in frozen.variants:
            task = part.task(**arrays(variant["data"])) if question.data else part.task
            assert len(task.mistakes) >= 2
            for mistake in task.mistakes:
                earned = credit(probe(task.as_answer(mistake.answer), task.probe), variant)
                assert (earned.mistake, earned.held) == (mistake.name, "")
                assert earned.share < 1


class Four(float):
    """A number that is rounded to four significant digits after every single operation."""

    def __new__(cls, value):
        return super().__new__(cls, f"{float(value):.4g}")

    def sqrt(self):
        return self**0.5

    def __neg__(self):
        return Four(-float(self))


def rounding(operation, swap):
    def method(self, other):
        if isinstance(other, np.ndarray):
            return np.array([method(self, each) for each in other], dtype=object)
        pair = float(self), float(other)
        return Four(operation(*reversed(pair) if swap else pair))

    return method


for name in "add", "sub", "mul", "truediv", "pow":
    setattr(Four, f"__{name}__", rounding(getattr(operator, name), swap=False))
    setattr(Four, f"__r{name}__", rounding(getattr(operator, name), swap=True))


def on_paper(data):
    return {name: np.frompyfunc(Four, 1, 1)(values) for name, values in data.items()}


def by_the_identity(x, y):
    """Lesson 05's SSE = Syy − β̂₁Sxy, with each sum worked exactly and written to four digits."""
    dx, dy = np.array(x) - Four(np.mean(x)), np.array(y) - Four(np.mean(y))
    sxx, sxy, syy = Four(dx @ dx), Four(dx @ dy), Four(dy @ dy)
    return sxx, syy - sxy / sxx * sxy


def solar(solar_hours, solar_kwh):
    sxx, sse = by_the_identity(solar_hours, solar_kwh)
    return (sse / (len(solar_hours) - 2) / sxx).sqrt()


def rower(rower_strokes, rower_watts):
    gaps = np.array(rower_watts) - (9 * np.array(rower_strokes) - 40)
    return Four(gaps @ gaps) - by_the_identity(rower_strokes, rower_watts)[1]


@pytest.mark.parametrize("question", [each for each in WHOLE if each.data], ids=by_name)
def test_every_taught_method_in_four_digits_earns_full_marks_on_every_variant(question):
    parts = freeze(question, np.random.default_rng(1), POOL)
    assert len(parts[0].variants) >= 100
    another = {"solar_stderr": solar, "rower_excess": rower}.get(question.name)
    for part, frozen in zip(question.parts or [question], parts, strict=True):
        for variant in frozen.variants:
            data = variant["data"]
            answers = [*part.by_hand(**on_paper(data)), *([another(**data)] if another else [])]
            assert answers
            answers.append(solve(parts[: parts.index(frozen) + 1], on_paper(data)))
            for answer in answers:
                earned = credit(probe(np.array(answer, dtype=float), Probe("value")), variant)
                assert (earned.share, earned.held) == (1, ""), (data, answer)


def test_prompts_name_their_answer_and_keep_the_course_voice():
    for question in QUESTIONS:
        prompt = inspect.cleandoc(question.prompt)
        assert question.kind in ("written", "expression") or f"`{question.name}" in prompt
        assert handout.for_jupyter(prompt) == prompt
        assert not re.search(r"\b(simply|obviously|just)\b|!|[\b\t\f\r]", prompt)
        assert question.kind != "written" or question.solution.count("One") == question.points


def test_the_key_to_the_whole_bank_earns_every_point_that_a_machine_can_give(classroom):
    room = classroom(*WHOLE)
    room.hand_in("s1.ipynb", room.run_notebook("s1"))
    points = f"{sum(question.points for question in QUESTIONS if question.task):g}"
    for recorded in False, True:
        (row,) = room.grade(recorded=recorded).values()
        assert (row["status"], row["score"]) == ("needs marking", points)
