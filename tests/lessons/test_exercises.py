"""What must hold for every exercise and derivation in the course."""

import re
from dataclasses import replace

import numpy as np
import pytest

from lsq_course.lessons import all_exercises, all_lessons
from lsq_course.tutor import Assume, Choice, Expression, Function, Goal, Value, Working
from tests.tutor.verification import false_steps

each_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda x: f"lesson{x.number:02}")
each_exercise = pytest.mark.parametrize(
    "exercise", all_exercises(), ids=lambda e: f"lesson{e.lesson:02}-{e.name}"
)
each_derivation = pytest.mark.parametrize(
    "derivation",
    [
        pytest.param(derivation, id=f"lesson{lesson.number:02}-{name}")
        for lesson in all_lessons()
        for name, derivation in lesson.derivations.items()
    ],
)


def test_names_are_unique_and_every_kind_is_used():
    exercises = all_exercises()
    assert len({e.name for e in exercises}) == len(exercises)
    for kind in Value, Function, Expression, Choice, Goal, Working:
        assert any(isinstance(e.task, kind) for e in exercises), kind


@each_lesson
def test_enough_exercises_with_a_short_main_path(lesson):
    fewest = 1 if lesson.number == 0 else 8 if lesson.number <= 6 else 6
    assert len(lesson.exercises) >= fewest
    tour_or_investigation = lesson.number in (0, 13)
    assert tour_or_investigation or sum(e.core for e in lesson.exercises) in (4, 5)


@each_exercise
def test_each_mistake_gets_its_own_diagnosis(exercise):
    if isinstance(exercise.task, Working):  # diagnosed line by line: the result alone is no proof
        assert exercise.check(exercise.task.right.splitlines()[-1]).status != "correct"
        return
    assert len({m.message for m in exercise.mistakes}) == len(exercise.mistakes) >= 2
    for mistake in exercise.mistakes:
        feedback = exercise.check(exercise.task.as_answer(mistake.answer))
        assert (feedback.status, feedback.mistake) == ("incorrect", mistake.name)
        assert mistake.message in feedback._repr_markdown_()
        if exercise.sketch and np.shape(mistake.answer) == np.shape(
            getattr(exercise.task, "right", mistake.answer)
        ):
            assert "<img" in feedback._repr_markdown_()
    assert not hasattr(exercise.task, "key") or exercise.task.key.unclear_mistakes() == []


@each_exercise
def test_blanks_and_junk_never_pass_or_raise(exercise):
    assert exercise.check(...).status == "unanswered"
    for junk in [None, "junk", np.nan, np.inf, [], {}, [[1, 2], [3]], 1j, object(), lambda: 1 / 0]:
        feedback = exercise.check(junk)
        assert feedback.status == "incorrect", junk
        assert feedback.message


@each_exercise
def test_help_is_graded_and_plainly_worded(exercise):
    assert len(set(exercise.hints)) >= 2
    words = [*exercise.hints, exercise.working, exercise.takeaway]
    for text in words + [m.message for m in exercise.mistakes]:
        assert not re.search(r"\b(simply|obviously|just)\b|[\x00-\x09\x0b-\x1f]", text, re.I), text
        assert text.count("$") % 2 == 0, text


@each_derivation
def test_every_step_follows(derivation):
    assert false_steps(derivation) == []
    assert derivation._repr_markdown_().count("<div") == len(derivation.steps) + 1


@each_derivation
def test_any_corrupted_step_fails(derivation):
    for position, step in enumerate(derivation.steps):
        if not isinstance(step, Assume):
            steps = [*derivation.steps[:position], replace(step, equation=step.equation + " + 1")]
            corrupted = replace(derivation, steps=steps, sizes=derivation.sizes[:1])
            assert false_steps(corrupted) == [position + 1]
