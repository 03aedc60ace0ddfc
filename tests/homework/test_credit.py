"""Part marks, near misses, and slips that are followed through."""

import json

import numpy as np
import pytest

from lsq_course.homework.bank import BANK, BY_NAME, common
from lsq_course.homework.marking import grading
from lsq_course.maths import Line


def earned(room, **answers):
    return room.answers(room.run_notebook("s1", **answers), recorded=True)


def right(room, name):
    (question,) = (each for each in room.assignment.questions if each.name == name)
    return np.array(question.variant("s1")["key"]["right"][0])


@pytest.mark.parametrize(
    ("factor", "verdict", "mistake"),
    [
        (1.0001, "correct", ""),
        (1.006, "held", ""),
        (0.96, "held", ""),
        (1.6, "incorrect", "too high"),
        (0.6, "incorrect", "too low"),
        (-1, "incorrect", "wrong sign"),
        (np.nan, "incorrect", "not a finite number"),
    ],
)
def test_a_near_miss_is_held_and_a_far_one_is_named(classroom, factor, verdict, mistake):
    room = classroom("dye_planned")
    typed = f"dye_planned = float('{right(room, 'dye_planned') * factor}')"
    (answer,) = earned(room, dye_planned=typed).values()
    assert (answer.verdict, answer.mistake) == (verdict, mistake)
    assert answer.offered == (2 if verdict == "held" else None)


def test_the_right_entries_earn_their_share(five):
    residuals = right(five, "candle_residuals") + np.array([0, 0, 0, 50, 50])
    answers = earned(
        five,
        candle_residuals=f"candle_residuals = {residuals.tolist()}",
        kettle_line=f"kettle_line = {right(five, 'kettle_line')[0]}, 500",
        spring_stretch=f"spring_stretch = [{right(five, 'spring_stretch')}, 1]",
    )
    assert [answer.points for answer in answers.values()] == [1.2, 2, 2, 1, 0]
    assert answers["kettle_line"].verdict == "partly"


def as_format_1(room):
    path = room.folder / "instructor" / "assignment.json"
    saved = json.loads(path.read_bytes())
    for question in saved["questions"]:
        del question["part_marks"]
        for variant in question["variants"]:
            del variant["slack"]
    path.write_text(json.dumps(saved), encoding="utf-8")


def test_an_older_assignment_gives_no_part_marks(five):
    as_format_1(five)
    half = f"kettle_line = {right(five, 'kettle_line')[0]}, 500"
    assert earned(five, kettle_line=half)["kettle_line"].points == 0


def test_working_by_hand_never_scores_0_on_an_older_assignments_harder_data(classroom):
    harder = common.scatter("solar_hours solar_kwh", 8, (0, 12), Line(1.9, 4), 1.5)
    solar = BY_NAME["solar_stderr"]
    room = classroom(type(solar)(**vars(solar) | {"data": harder, "by_hand": None}))
    as_format_1(room)
    by_hand = """r = lambda value: float(f"{value:.4g}")
x, y = solar_hours, solar_kwh
s = lambda a, b: r(8 * r(r(np.mean(a * b)) - r(r(a.mean()) * r(b.mean()))))
sse = r(s(y, y) - r(r(s(x, y) / s(x, x)) * s(x, y)))
solar_stderr = r(np.sqrt(r(r(sse / 6) / s(x, x))))"""
    for student in map("s{}".format, range(30)):
        room.hand_in(f"{student}.ipynb", room.run_notebook(student, solar_stderr=by_hand))
    room.grade(recorded=True)
    verdicts = [paper.answers["solar_stderr"].verdict for paper in grading.load(room.folder).papers]
    assert set(verdicts) == {"correct", "held"}


@pytest.mark.parametrize("lesson", range(1, 7))
def test_a_slip_in_the_first_part_is_charged_once(classroom, lesson):
    (question,) = (each for each in BANK[lesson] if each.parts)
    room, name = classroom(question), question.parts[0].name
    slipped = right(room, name)
    slipped[1] += 7
    first, *later = earned(room, **{name: f"{name} = np.array({slipped.tolist()})"}).values()
    assert first.verdict == "partly"
    assert [answer.points for answer in later] == [part.points for part in question.parts[1:]]
    assert "follows correctly" in later[0].message


def test_what_neither_is_right_nor_follows_is_held_only_after_a_slip(classroom):
    room = classroom("wire_resistance")
    assert earned(room, wire_ohms="wire_ohms = 77")["wire_ohms"].points == 0
    answers = earned(room, wire_products="wire_products = 1, 2", wire_ohms="wire_ohms = 77")
    assert [answer.verdict for answer in answers.values()] == ["incorrect", "held", "correct"]


def test_what_may_follow_from_an_answer_of_the_wrong_shape_is_held(classroom):
    room = classroom("wire_resistance")
    answers = earned(
        room, wire_products="wire_products = [[1, 2], [3, 4]]", wire_ohms="wire_ohms = 77"
    )
    assert answers["wire_ohms"].verdict == "held"


def test_a_later_part_that_is_right_needs_no_earlier_one(classroom):
    room = classroom("wire_resistance")
    ohms = f"wire_ohms = {right(room, 'wire_ohms')}"
    for first in "wire_products = 1, 0", "wire_products = ...":
        answers = earned(room, wire_products=first, wire_ohms=ohms)
        assert [answer.points for answer in answers.values()] == [0, 1, 1]


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ('"Syy − 0.75 Sxy²/Sxx"', "correct"),
        ('"Syy - Sxy^2/Sxx"', "incorrect"),
        ('"Syy - 3 Sxy^2/4 Sxx"', "held"),
        ('"..."', "unanswered"),
    ],
)
def test_a_formula_is_typed_as_text(five, typed, verdict):
    assert (
        earned(five, half_slope_sse=f"half_slope_sse = {typed}")["half_slope_sse"].verdict
        == verdict
    )


ENDS_WITH_THE_ANSWER = [
    "= @",
    "b = @",
    "m = Sxy/(2Sxx)\nSSE = Syy - 2m Sxy + m^2 Sxx\n    = @\n",
    "SSE = @, which is more than the best SSE",
    "Therefore SSE = @  # as asked\nso it is worse than the best line",
]
GOES_ON_AFTER_IT = [
    "@ = SSE",
    "SSE = @\nwhere m = Sxy/(2Sxx)",
    "SSE = @ >= 0",
    "SSE = @\nnote: the best line has SSE = Syy - Sxy^2/Sxx",
    "SSE = @\nI am not sure about the 3/4",
]


def test_working_that_holds_the_right_formula_never_scores_0(classroom):
    room = classroom("half_slope_sse")
    formulas = {"right": "Syy - 3Sxy^2/(4Sxx)", "wrong": "Syy - Sxy^2/(2Sxx)"}
    layouts = ENDS_WITH_THE_ANSWER + GOES_ON_AFTER_IT
    typed = {
        f"{kind}{number}": layout.replace("@", formula)
        for kind, formula in formulas.items()
        for number, layout in enumerate(layouts)
    }
    typed["wrapped"] = "Syy\n-3Sxy^2/(4Sxx)"
    for student, text in typed.items():
        answer = f'half_slope_sse = """{text}"""'
        room.hand_in(f"{student}.ipynb", room.run_notebook(student, half_slope_sse=answer))
    wanted = ["2"] * len(ENDS_WITH_THE_ANSWER) + [""] * len(GOES_ON_AFTER_IT)
    wanted += ["0"] * len(layouts) + [""]
    for recorded in True, False:
        rows = room.grade(recorded=recorded)
        assert [rows[student]["score"] for student in typed] == wanted
        assert "The right formula is in the work" in rows["wrapped"]["notes"]
