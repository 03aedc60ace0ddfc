"""Practice and the progress view, over days, through a record on disk."""

from datetime import date, timedelta

import pytest

from lsq_course import record
from lsq_course.launch.copies import course_folder, update_copies
from lsq_course.lessons import lesson01, lesson02, lesson05
from lsq_course.lessons.course import practise, progress
from lsq_course.tutor import schedule
from lsq_course.tutor.skills import Judgement

ONE, TWO = lesson01.lesson, lesson02.lesson


@pytest.fixture(autouse=True)
def wait(tmp_path, monkeypatch):
    """Let some days go by."""
    today = [date(2030, 1, 1)]
    monkeypatch.setattr(record, "current", lambda: record.Record(tmp_path))
    monkeypatch.setattr(schedule, "today", lambda: today[-1])
    return lambda days: today.append(today[-1] + timedelta(days))


def solve(exercise):
    task = exercise.task
    exercise.check(task.as_answer(task.right))


def answer(practice, right=True):
    asked = practice.question
    if isinstance(asked, Judgement):
        practice.answer([asked.right if right else asked.mistakes[0].answer])
    else:
        practice.answer([text if right else "1234" for text in asked.arithmetic.values()])


def test_only_lessons_begun_are_drawn_on_and_run_all_begins_none():
    ONE.one_gap.check(...)
    assert "lesson 01" in practise()
    solve(ONE.one_gap)
    lesson05.lesson.fit_from_a_report.check(...)
    assert {turn.skill[:2] for turn in practise().practice.turns} == {"01"}


def test_missed_skills_come_first_and_then_those_that_are_due(wait):
    skills = {skill.key: skill for skill in [*ONE.skills, *TWO.skills]}
    solve(TWO.read_a_residual)
    ONE.one_gap.check(1234)
    schedule.note(skills["02.balance"], "missed")
    schedule.note(skills["01.score"], "right")
    wait(1)
    schedule.note(skills["01.compare"], "right")
    chosen = [turn.skill for turn in practise().practice.turns]
    assert set(chosen[:2]) == {"01.gap", "02.balance"}
    assert chosen[2] == "01.score"
    assert len(set(chosen)) == 6
    assert "01.compare" not in chosen


def test_gaps_grow_and_neither_cramming_nor_a_hint_makes_a_skill_hold(wait):
    skill, dues = ONE.skills[0], []
    for days, result in (0, "right"), (0, "right"), (1, "right"), (3, "right"), (7, "helped"):
        wait(days)
        schedule.note(skill, result)
        dues.append(record.current().get("skills", skill.key)["due"][-2:])
    assert dues == ["02", "02", "05", "12", "13"]


def test_a_set_carries_on_after_a_restart_and_only_the_first_attempt_counts(wait):
    solve(ONE.one_gap)
    first = practise().practice
    answer(first)
    first.next()
    answer(first, right=False)
    wait(9)
    again = practise().practice
    assert (again.place, again.prompt(), again.reply()) == (1, first.prompt(), first.reply())
    assert "Not yet" in again.reply() and again.question.working not in again.reply()
    answer(again)
    assert [turn.result for turn in again.turns[:3]] == ["right", "missed", ""]
    while not again.finished:
        again.next()
    assert practise().practice.finished
    wait(1)
    assert practise().practice.turns[0].skill == again.turns[1].skill


@pytest.mark.parametrize(
    "stored", [{"turns": 3}, {"turns": [{"skill": "01.gone", "seed": 1}]}, {"place": 99}]
)
def test_an_unusable_stored_set_gives_way_to_a_new_one(stored):
    solve(ONE.one_gap)
    practise()
    record.current().keep("sets", "practice", **record.current().get("sets", "practice") | stored)
    assert "Question 1 of" in practise().practice.prompt()


def test_recall_asks_two_quick_questions_from_earlier_lessons():
    assert {turn.skill[:2] for turn in TWO.recall().practice.turns} == {"01"}
    solve(TWO.read_a_residual)
    lesson05.lesson.fit_from_a_report.check(0)
    recall = lesson05.lesson.recall().practice
    asked = [recall.skills[turn.skill] for turn in recall.turns]
    assert [(skill.lesson, skill.long) for skill in asked] == [(2, False)] * 2


def test_a_solved_exercise_offers_another_like_it():
    assert 'lesson.another("one_gap")' in ONE.one_gap.check(ONE.one_gap.task.right).extras[-1]
    assert ONE.another("one_gap").practice.skill.key == "01.gap"
    assert '"one_gap"' in ONE.another("gap")


def test_the_progress_view_lists_lessons_by_rule_and_says_what_is_next(tmp_path, wait):
    update_copies(course_folder(), tmp_path)
    (tmp_path / "42_more.ipynb").write_text('{"cells": [{"source": "# 42 · <More>"}]}')
    (tmp_path / "01_which_line_is_best_new.ipynb").write_text("")
    assert '**Next:** begin <a href="00_' in progress()
    core = [exercise for exercise in ONE.exercises if exercise.core]
    solve(core[0])
    for days in 0, 1:
        wait(days)
        schedule.note(ONE.skills[0], "right")
    shown = progress()
    assert f'{core[1].title}, in <a href="01_which_line_is_best.ipynb">' in shown
    assert '(<a href="01_which_line_is_best_new.ipynb">new version</a>).' in shown
    assert f"◐ 1 of {len(core)}" in shown and "42 · &lt;More&gt;" in shown
    assert f"{ONE.skills[0].title} | ✓ holds | 2030-01-05" in shown
    for exercise in core:
        record.current().keep("exercises", f"01.{exercise.name}", passed=True)
    assert '**Next:** begin <a href="02_' in progress()
