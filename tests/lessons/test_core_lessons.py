"""Lessons 01 to 06: what their checks must accept and send back, and what their prose claims."""

import re

import nbformat
import numpy as np
import pytest

import lsq_course as lsq
from lsq_course.lessons import all_exercises, lesson03, lesson04
from tools.pace import NOTEBOOKS

EXERCISES = {exercise.name: exercise for exercise in all_exercises()}
GAP = "(y_i - m x_i - b)"
x, y = lsq.load("potatoes").xy("nitrogen", "yield")


def source(number):
    [path] = NOTEBOOKS.glob(f"{number:02}_*.ipynb")
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("square_one_residual", f"{GAP}^2"),
        ("square_one_residual", f"y_i {GAP} - m x_i {GAP} - b {GAP}"),
        ("square_one_residual", "y_i^2 - 2y_i(m x_i + b) + m^2 x_i^2 + 2mb x_i + b^2"),
        ("sum_the_squares", f"sum({GAP}^2)"),
        ("sum_the_squares", f"sum({lesson03.SIX_TERMS})"),
        ("sum_the_squares", f"{lesson03.FIVE_SUMS} + sum(b^2)"),
        ("sums_into_means", lesson03.SUMS_FORM),
        ("differentiate_by_m", lesson03.MEANS_FORM),
        ("chain_rule_for_m", lesson04.BY_M),
        ("solve_for_the_slope", "(mean_xy - (y_bar - m x_bar) x_bar)/mean_xx"),
        ("collapse_to_two_terms", "Syy - 2(Sxy/Sxx)Sxy + (Sxy/Sxx)^2 Sxx"),
        ("project_onto_ones", "<y, x> / <x, x>"),
        ("write_best_line", lambda x, y: tuple(np.polyfit(x, y, 1))),
        ("slope_from_centred_sums", lambda x, y: lsq.fit_line(x, y).slope),
        ("write_a_projection", lambda y, x: lsq.project(y, x)),
        ("slide_to_the_nearest_point", 1.47),  # the figure shows no right-angle mark here
    ],
)
def test_an_answer_with_the_step_not_done_does_not_pass(name, answer):
    assert EXERCISES[name].check(answer).status != "correct"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("cars_by_formula", (3.93, -17.5)),
        ("fit_from_a_report", [160, "36%"]),
        ("project_onto_ones", "sum(y_i) / sum(1)"),
        ("nearest_multiple_formula", "dot_xy / dot_xx"),
        (
            "solve_the_normal_equations",  # as its prompt and hints lead
            """m x_bar + b = y_bar
            m mean(x^2) + b x_bar = mean(xy)
            b = y_bar - m x_bar
            m mean(x^2) + (y_bar - m x_bar) x_bar = mean(xy)
            m = (mean(xy) - x_bar y_bar) / (mean(x^2) - x_bar^2)""",
        ),
        (
            "prove_the_identity",
            """SSE = sum(e_i^2)
            = sum(((y_i - y_bar) - beta1_hat (x_i - x_bar))^2)
            = Syy - 2 beta1_hat Sxy + beta1_hat^2 Sxx
            = Syy - beta1_hat Sxy""",
        ),
    ],
)
def test_an_answer_that_the_prompt_invites_passes(name, answer):
    assert EXERCISES[name].check(answer).status == "correct"


def test_two_slides_from_lesson04s_start_fall_short_in_either_order():
    numbers = re.search(r"guess = lsq.Line\(slope=(.+), intercept=(.+)\)", source(4)).groups()
    start, card = lsq.Line(*map(float, numbers)), lesson04.farm

    def slide_b(line):
        return lsq.Line(line.slope, card.y - line.slope * card.x)

    def slide_m(line):
        return lsq.Line((card.xy - line.intercept * card.x) / card.xx, line.intercept)

    assert not lesson04.near_the_bottom(slide_b(slide_m(start)))
    assert not lesson04.near_the_bottom(slide_m(slide_b(start)))


def test_lesson05_simulates_the_model_that_made_the_farm():
    found = re.search(r"slope=(.+), intercept=(.+)\)\n.*\(x, truth, ([\d.]+)", source(5))
    slope, intercept, sigma = map(float, found.groups())
    errors = np.random.default_rng(3718).normal(0, sigma, len(x))  # the seed in the data's credits
    assert y == pytest.approx(np.round(intercept + slope * x + errors, 1))
