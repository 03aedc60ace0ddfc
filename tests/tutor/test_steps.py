"""A bare number is traced to the slip that leads to it."""

import numpy as np
import pytest

from lsq_course.lessons import all_exercises
from lsq_course.tutor import Mistake, Steps, Value

SUMS = Value(
    Steps(
        """
        dx = x - mean(x)
        dy = y - mean(y)
        Sxx = sum(dx**2)
        Sxy = sum(dx * dy)
        answer = Sxx, Sxy
        """,
        x=np.array([1.0, 2, 4, 5]),
        y=np.array([2.0, 6, 3, 9]),
    )
)
GAP = Value(
    Steps(
        """
        prediction = slope * x + intercept
        gap = y - prediction
        """,
        x=8,
        y=0.9,
        slope=0.05,
        intercept=1.6,
    ),
    [
        Mistake("near by chance", 2.51, "Not this one."),
        Mistake("far too large", 1e4, "Yields are small.", when=lambda gap: gap > 1000),
    ],
)


@pytest.mark.parametrize(
    ("task", "typed", "slip", "words"),
    [
        (GAP, 2.0, "stopped early", "the prediction, which is a step on the way"),
        (GAP, 1.6, "stopped early", "the intercept, unchanged"),
        (GAP, 0.5, "term lost", "the prediction as `slope * x`. That leaves out `intercept`"),
        (GAP, 2.1, "sign flipped", "The sign of `intercept`"),
        (GAP, -4.7, "decimal point", "`slope`"),
        (GAP, 1.21, "square too many", "`y - prediction` is squared"),
        (GAP, -2.1, "sign flipped", "a second slip"),
        (GAP, 5000, "far too large", "Yields are small."),
        (GAP, 2.5, "near by chance", "Not this one."),
        (GAP, -np.inf, "", "infinity"),
        (GAP, 0.777, "", "too high"),
        (SUMS, [10, 13], "one sign wrong", "`Sxy`"),
        (SUMS, [6, 11], "size for square", "`sum(abs(dx))`"),
        (SUMS, [2.5, 99], "mean for sum", "your entry 1"),
        (SUMS, [10, 99], "", "the slip is in entry 2"),
    ],
)
def test_a_slip_is_found_from_the_number_alone(task, typed, slip, words):
    verdict = task.check(typed)
    assert (verdict.status, verdict.mistake) == ("incorrect", slip)
    assert words in verdict.message


def test_a_rounded_number_is_traced_only_if_it_keeps_enough_digits():
    third = Value(Steps("share = part / whole", part=3.0, whole=7.0))
    assert third.check(2.33).mistake == "upside down"
    assert third.check(2.3).mistake == ""


def test_no_number_is_near_a_mistake_that_divides_by_zero():
    task = Value(2.0, [Mistake("by zero", np.inf, "You divided by zero.")])
    assert [task.check(typed).mistake for typed in (7.0, np.inf)] == ["", "by zero"]


def test_few_guesses_are_given_a_diagnosis():
    rng = np.random.default_rng(0)
    tasks = [e.task for e in all_exercises() if getattr(e.task, "steps", None)]
    named = [
        task.check(np.array(task.key.right[0]) * rng.uniform(1.2, 3)).mistake
        not in ["", *(mistake.name for mistake in task.mistakes)]
        for task in tasks
        for _ in range(5)
    ]
    assert len(tasks) > 35
    assert np.mean(named) < 0.02
