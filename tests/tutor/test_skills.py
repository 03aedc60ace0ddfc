"""Every skill, over many seeds."""

import re

import numpy as np
import pytest

from lsq_course.lessons import all_lessons
from lsq_course.tutor.skills import Judgement, calculate

LESSONS = {lesson.number: lesson for lesson in all_lessons()}
SKILLS = [skill for lesson in LESSONS.values() for skill in lesson.skills]


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.key)
def test_the_solution_passes_and_each_mistake_is_named(skill):
    questions = [skill.question(seed) for seed in range(30)]
    for question in questions:
        if isinstance(question, Judgement):
            right, wrong = [question.right], [(m, [m.answer]) for m in question.mistakes]
            assert sorted(question.options) == sorted(right + [m.answer for m, _ in wrong])
        else:
            right = re.findall(r"= \*\*(.+)\*\*$", question.solution(), re.M)  # as it is shown
            typed = [(m, list(map(str, np.ravel(m.answer)))) for m in question.task.mistakes]
            wrong = [(m, boxes) for m, boxes in typed if len(boxes) == len(right)]
        assert question.check(right).status == "correct", question
        assert len(wrong) >= 2
        assert [question.check(boxes).mistake for _, boxes in wrong] == [m.name for m, _ in wrong]
        assert not re.search(
            r"\d{9}|\de-\d|np\.(float|int|str)|\bnan\b", question.prompt + question.solution()
        )
    assert len({(q.prompt, q.solution()) for q in questions}) >= 3
    assert set(skill.like) <= {exercise.name for exercise in LESSONS[skill.lesson].exercises}


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.key)
def test_a_seed_gives_one_question_and_its_picture_has_alt_text(skill):
    first, again = skill.question(5), skill.question(5)
    assert (first.prompt, first.solution()) == (again.prompt, again.solution())
    if isinstance(first, Judgement):
        assert first.options == again.options
        assert re.fullmatch(r'|<img .*alt="A plot of .+>', first.picture())


def test_the_skills_span_the_course_and_a_third_are_judgement():
    assert len(SKILLS) >= 30
    assert {skill.lesson for skill in SKILLS if not skill.long} >= set(range(1, 11))
    assert 3 * sum(isinstance(skill.question(0), Judgement) for skill in SKILLS) >= len(SKILLS)


@pytest.mark.parametrize(
    ("text", "value"),
    [(" −2.5", -2.5), ("2(3 + 1)^2", 32), ("-3²", -9), ("36%", 0.36), ("sqrt(8/2) × 3", 6)],
)
def test_a_box_takes_arithmetic(text, value):
    assert calculate(text) == pytest.approx(value)


@pytest.mark.parametrize(
    "text", ["", "2,5", "12 cm", "1/0", "9^9^9^9", "sqrt(-1)", "open('x', 'w')", "(" * 500]
)
def test_anything_else_is_no_answer_and_is_not_run(text):
    verdict = SKILLS[0].question(0).check([text])
    assert verdict.status == "unanswered"
    assert ("no commas" in verdict.message) == ("," in text)
