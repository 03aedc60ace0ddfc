from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_course import Line
from lsq_course.tutor import Choice, Mistake, Value, probe
from lsq_course.tutor.reading import PROBLEMS


def status(right, answer, mistakes=()):
    return Value(right, [Mistake(str(m), m, "why") for m in mistakes]).check(answer).status


@pytest.mark.parametrize(
    "answer",
    [
        *[7 / 6, 1.17, 1.167, np.float32(7 / 6), Fraction(7, 6), Decimal("1.1667")],
        *[sympy.Rational(7, 6), [7 / 6], np.array([[7 / 6]]), pd.Series([7 / 6])],
    ],
)
def test_a_number_passes_in_any_container(answer):
    assert status(7 / 6, answer) == "correct"


@pytest.mark.parametrize(
    "answer",
    [
        *[[0.5, 2], (Fraction(1, 2), 2), Line(0.5, 2), np.array([[0.5], [2]])],
        *[pd.Series([0.5, 2]), pd.DataFrame({"a": [0.5, 2]}), (np.array([0.5]), 2)],
    ],
)
def test_a_pair_passes_in_any_container(answer):
    assert status(Line(0.5, 2), answer) == "correct"


@pytest.mark.parametrize(
    ("right", "answer", "expected"),
    [
        (1e-9, 0, "incorrect"),
        (0, 1e-17, "correct"),
        (3e-16, 0, "correct"),
        (0, 1e-9, "incorrect"),
        (1.152, 1.143, "incorrect"),
        ([0.0783, 1009.0], [0.08, 1009.0], "incorrect"),
        ([0.0783, 1.009], [0.078, 1.009], "correct"),
        ([12.344, -0.514, 3.007], [12.34, -0.51, 3.01], "correct"),
        ([12.344, -0.514, 3.007], [12, -1, 3], "incorrect"),
    ],
)
def test_closeness_follows_the_scale_of_the_problem(right, answer, expected):
    assert status(right, answer, mistakes=[4.0, 9.0]) == expected


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.floats(1, 9.999), st.integers(-100, 100), st.sampled_from([-1, 1]))
def test_three_digits_pass_and_two_percent_off_fails_at_every_scale(digits, power, sign):
    right = sign * digits * 10.0**power
    assert status(right, float(f"{right:.3g}")) == "correct"
    assert status(right, right * 1.02) == "incorrect"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, PROBLEMS["nothing"]),
        ("1.5 t", PROBLEMS["text"]),
        (True, PROBLEMS["not_numbers"]),
        (np.datetime64("2020"), PROBLEMS["not_numbers"]),
        ([[1, 2], 3], PROBLEMS["ragged"]),
        (sympy.Symbol("m") + 1, PROBLEMS["symbolic"]),
        (10**400, PROBLEMS["not_numbers"]),
        (np.zeros((200, 200)), PROBLEMS["huge"]),
        (np.ma.array([1.234, 2, 3], mask=[1, 0, 0]), "NaN"),
        (np.zeros((3, 3)), "(n, 1)"),
        (7.0, "gives one number, and the question asks for 3 numbers"),
        ([-1.234, -2, -3], "sign"),
        ([1, 2, 3], "the slip is in entry 1"),
        ([1.2, 2, 3], "Keep 3 significant digits"),
        ([1.234, 7, 3], "entry 2, where you have 7"),
    ],
)
def test_wrong_answers_get_plain_words_that_keep_the_answer_back(answer, words):
    verdict = Value([1.234, 2, 3], []).check(answer)
    assert verdict.status == "incorrect"
    assert words in verdict.message
    assert "1.23" not in repr(verdict)


def test_a_mistake_worked_from_rounded_numbers_keeps_its_diagnosis():
    assert Value(3, [Mistake("divided", 4.94 / 0.646, "")]).check(4.9 / 0.646).mistake == "divided"


def test_a_whole_line_given_for_its_slope():
    assert "a whole line" in Value(2, []).check(Line(2, 1.5)).message


def test_a_blank_in_any_part_is_unanswered():
    assert status([1, 2], ...) == status([1, 2], (1, ...)) == "unanswered"


def test_mistakes_near_the_answer_or_each_other_are_reported():
    mistakes = [Mistake(name, v, name) for name, v in [("near", 1.143), ("a", 2), ("b", 2.001)]]
    assert Value(1.152, mistakes).key.unclear_mistakes() == ["near", "b"]


def test_every_option_of_a_choice_has_its_own_explanation():
    task = Choice("b", {"a": "Too low.", "b": "It balances.", "c": "Too high."})
    assert [task.check(a).message for a in (" (B) ", "a", "c.")] == [
        "It balances.",
        "Too low.",
        "Too high.",
    ]
    assert task.check("d").detail == 'The options are "a", "b", "c".'
    assert task.check("").status == "unanswered"


def test_a_choice_passes_in_its_own_words_if_they_fit_one_option():
    words = {"a": "It yielded 0.4 t more.", "b": "It yielded 0.4 t less.", "c": "six"}
    task = Choice("b", {"a": "No.", "b": "Yes.", "c": "Nor that."}, words)
    for answer in ["it yielded 0.4 t less", "less", "option B", "b) It yielded 0.4 t less."]:
        assert task.check(answer).status == "correct"
    assert task.check(6).mistake == 'chose "c"'
    for answer in ["it yielded", "not less", "b or c", "b) more"]:
        assert task.check(answer).message == PROBLEMS["not_option"]


def test_a_lone_digit_is_not_taken_for_part_of_an_option():
    task = Choice("a", {"a": "Yes.", "b": "No."}, {"a": "two thermometers", "b": "a ruler"})
    assert task.check(2).message == PROBLEMS["not_option"]


def test_a_wrong_number_is_too_high_or_too_low():
    assert "Your answer, 2, is too high" in Value(1.6024).check(2).message
    assert "Your answer, 1.1, is too low" in Value(1.6024).check(1.1).message


def test_a_percentage_and_rounding_that_the_prompt_invites_pass():
    assert status([160, 0.36], [160, "36%"]) == "correct"
    line = Value([3.9324, -17.579], also=[[3.93, -17.542]])
    assert line.check((3.93, -17.5)).status == "correct"
    assert line.check((3.93, -17.4)).status == "incorrect"


@pytest.mark.parametrize(
    ("answer", "entries", "near"),
    [
        ([0.783, 12.3], [True, True], False),
        ([0.8, 12.3], [False, True], True),
        ([0.786, 12.4], [False, False], True),
        ([1, 12.3], [False, True], False),
        (0.783, [], False),
    ],
)
def test_part_marks_see_each_entry_and_a_near_miss(answer, entries, near):
    task = Value([0.7829, 12.34])
    reading = probe(answer, task.probe)
    assert (task.key.entries(reading), task.key.near_miss(reading)) == (entries, near)


def test_a_huge_or_deep_value_is_refused():
    doubling = [1]
    for _ in range(60):
        doubling = [doubling, doubling]
    for answer in [doubling, range(10**12)]:
        assert Value(1).check(answer).message == PROBLEMS["huge"]
