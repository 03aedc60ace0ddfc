import contextlib
import json
import sys
import time
from dataclasses import asdict

import numpy as np
import pytest

import lsq_course as lsq
from lsq_course.tutor import Function, Key, Mistake, Probe, Reading, judge, probe
from lsq_course.tutor.reading import PROBLEMS

FARM = np.array([1.0, 2.0])
POWER = 2


def total(x, y):
    return ((y - x) ** 2).sum()


TASK = Function(
    total,
    [([1, 2], [3, 7]), ([0.5, 4, 9], [2, -1, 3])],
    [Mistake("mean", lambda x, y: ((y - x) ** 2).mean(), "You averaged.")],
)


def prints(x, y):
    print(total(x, y))


def half_written(x, y):
    gaps = ...
    return (gaps**2).sum()


def spoils_its_arguments(x, y):
    y -= x
    return y @ y


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (prints, "printed"),
        (lambda x, y: None, "no_return"),
        (lambda x, y: ((y - x) ^ 2).sum(), "caret"),
        (lambda x, y: float(x[0]) ^ 2, "caret"),
        (lambda x, y: ((y - FARM) ** 2).sum(), "global"),
        (lambda x, y: sum(FARM[0] * v for v in y), "global"),
        (lambda x, y: 1 if x > y else 0, "array_if"),
        (lambda x: 0, "raised"),
        (lambda x, y: sys.exit(), "raised"),
        (29.0, "not_function"),
        (lambda x, y: ..., "blank"),
        (half_written, "blank"),
        (lambda x, y: half_written(x, y), "earlier_blank"),
    ],
)
def test_python_slips_are_named(answer, problem):
    assert TASK.check(answer).message == PROBLEMS[problem]


def test_a_right_function_may_use_a_constant():
    assert TASK.check(lambda x, y: ((y - x) ** POWER).sum()).status == "correct"


def test_overwriting_an_argument_is_sent_back_in_a_lesson_and_costs_no_marks():
    assert TASK.check(spoils_its_arguments).mistake == "input overwritten"
    assert judge(probe(spoils_its_arguments, TASK.probe), TASK.key).status == "correct"


def test_an_unknown_mistake_gets_the_first_input_on_which_it_fails():
    assert TASK.check(lambda x, y: 5).example == (
        "With x = [1, 2], y = [3, 7]\nyours gives 5\nand should give 29"
    )
    assert "x = [0.5, 4, 9]" in TASK.check(lambda x, y: 29).example


def test_probe_reading_and_key_survive_json():
    def sent(data):
        return json.loads(json.dumps(data))

    reading = probe(TASK.mistakes[0].answer, Probe(**sent(asdict(TASK.probe))))
    verdict = judge(Reading.from_json(sent(reading.to_json())), Key(**sent(asdict(TASK.key))))
    assert verdict.mistake == "mean"


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"values": [], "problem": "", "detail": ""},
        {"values": [1], "problem": "made up", "detail": ""},
        {"values": ["one"], "problem": "", "detail": ""},
        {"values": [{"a": 1}], "problem": "", "detail": ""},
    ],
)
def test_anything_else_is_refused_as_a_reading(data):
    with pytest.raises(ValueError, match="not the reading"):
        Reading.from_json(data)


def swallows_every_error(x, y):
    while True:
        with contextlib.suppress(Exception):
            try:  # noqa: SIM105
                x = x + 1
            except:  # noqa: E722
                pass


def never_ends(x, y):
    while True:
        pass


def spins(x, y):
    while True: pass  # noqa: E701  # fmt: skip


def calls_itself(x, y):
    return calls_itself(x, y)


@pytest.mark.parametrize("function", [never_ends, spins, swallows_every_error, calls_itself])
def test_an_endless_function_is_stopped(function):
    tracer = sys.gettrace()
    assert probe(function, TASK.probe, seconds=0.05).problem == "endless"
    assert sys.gettrace() is tracer


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm")
@pytest.mark.parametrize("function", [lambda x, y: time.sleep(600), lambda x, y: 10**10**10])
def test_one_long_operation_is_stopped(function):
    assert probe(function, TASK.probe, seconds=0.05).problem == "endless"


def test_a_slow_import_is_not_taken_for_an_endless_function(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(1.2)\nzero = 0")
    monkeypatch.syspath_prepend(tmp_path)
    assert probe(lambda x, y: __import__("slow_to_load").zero, TASK.probe, seconds=1).values


@pytest.mark.parametrize(
    ("answer", "may_use", "found"),
    [
        (lambda x, y, other_name=np.polyfit: other_name(x, y, 1)[0], "", "numpy's polyfit"),
        (lambda x, y: np.polyfit(x, y, 1)[0], "polyfit", ""),
        (lambda x, y: np.polyfit(x, y, 1)[0], "numpy", ""),
        (lambda x, y: lsq.fit_line(x, y).slope, "numpy", "lsq_course's fit_line"),
        (lambda x, y: lsq.fit_line(x, y).sse, "fit_line", ""),
        (lambda x, y: lsq.fit_line(x, y).slope_stderr, "fit_line", "a fit's slope_stderr"),
        (lambda x, y: lsq.Line(1, 2)(x), "", ""),
    ],
)
def test_a_ready_made_call_is_noticed_and_sent_on(answer, may_use, found):
    reading = probe(answer, Function(total, TASK.inputs[1:], may_use=may_use).probe)
    assert Reading.from_json(reading.to_json()).ready_made == found
