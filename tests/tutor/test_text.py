"""Algebra typed as text: how it is read, shown and limited."""

import json
import subprocess
import sys
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_course.tutor import NOTATION, Expression, Key, Letter, Probe, judge, probe, symbols
from lsq_course.tutor.reading import PROBLEMS

RESIDUAL = Expression("y_i - y_bar - beta1_hat*(x_i - x_bar)", "x_i y_i x_bar y_bar beta1_hat")
SUMS = Expression("Sum(x_i*y_i) - m*Sum(x_i**2) - n*b", "Sum x_i y_i m b n", form="sums_split")
SLOPE = Expression("(mean_xy - x_bar*y_bar)/(mean_xx - x_bar**2)", "x_bar y_bar mean_xx mean_xy")
VECTORS = Expression("dot_yx/dot_xx", "dot_xx dot_yx dot_yy")
TWO_TERMS = Expression("Syy - Sxy**2/Sxx", "Sxx Sxy Syy", form="simplified")


@pytest.mark.parametrize(
    ("task", "text"),
    [
        (RESIDUAL, "(y_i − ȳ) − β̂₁(x_i − x̄)"),
        (RESIDUAL, "e_i = yi-ybar-b1(xi-xbar)"),
        (RESIDUAL, r"$y_{i} - \bar y - \hat{\beta}_1 \left(x_i - \bar{x}\right)$"),
        (RESIDUAL, "y_i - \bar{y} - \beta_1 [x_i - x bar]"),  # with no r before the quotes
        (SUMS, "Σxy − mΣx² − nb"),
        (SUMS, "sum(x_iy_i) - m sum x_i^2 - b Sum(1)"),
        (SUMS, "my total = \\sum_{i=1}^{n} x_i y_i\n - m*Sum(x_i**2) - b n  # done"),
        (SLOPE, "m = [mean(xy) - mean(x)mean(y)] / [mean(x^2) - x̄²]"),
        (SLOPE, r"\frac{\overline{xy} - \bar{x}\bar{y}}{\overline{x^2} - \bar{x}^2}"),
        (VECTORS, "dot_xy/dot_xx"),
        (VECTORS, "⟨x, y⟩/‖x‖²"),
        (VECTORS, "x·y / x·x"),
        (TWO_TERMS, "(S_xx S_yy - syx^2)/Sxx"),
    ],
)
def test_a_formula_passes_as_people_type_it_in_lessons_and_in_homework(task, text):
    assert task.check(text).status == "correct"
    how, key = (json.loads(json.dumps(asdict(part))) for part in (task.probe, task.key))
    assert judge(probe(text, Probe(**how)), Key(**key)).status == "correct"


def test_it_is_shown_as_it_was_read():
    assert RESIDUAL.check("(yi - ybar) - b1(xi - xbar)").shown == (
        r"Read as $\displaystyle (y_i - \bar{y}) - \hat{\beta}_1\,(x_i - \bar{x})$"
    )


@pytest.mark.parametrize("symbol", NOTATION.letters)
def test_each_symbol_is_typeset_with_its_own_letters(symbol):
    """ȳ is not x̄, Sxy is not Sxx, and β̂₀ is not β̂₁."""
    latex = NOTATION.letters[symbol].latex.replace("x^2", "xx").replace("y^2", "yy")
    assert [sign for sign in latex if sign in "xy01"] == [
        sign for sign in symbol.replace("ones", "1") if sign in "xy01"
    ]
    assert ("bar" in symbol, "hat" in symbol) == (r"\bar" in latex, r"\hat" in latex)


@pytest.mark.parametrize(
    ("task", "text", "readings"),
    [
        (TWO_TERMS, "Syy - Sxy/Sxx Sxy", "(Sxy/Sxx) Sxy  or  Sxy/(Sxx Sxy)"),
        (SUMS, "sum(x_i)^2", "sum((x_i)^2)  or  (sum(x_i))^2"),
        (SUMS, "Σy_i - m x_i", "sum(y_i - m x_i)  or  only sum(y_i)"),
        (SUMS, "m2", "m^2  or  2 m"),
        (SLOPE, "xybar", "mean(x y)  or  x_bar y_bar"),
    ],
)
def test_a_real_ambiguity_gets_a_question_and_is_no_miss(task, text, readings):
    verdict = task.check(text)
    assert (verdict.status, verdict.detail.splitlines()[0]) == (
        "unanswered",
        f"Do you mean  {readings}  ?",
    )


def test_a_step_that_is_not_done_does_not_pass():
    for text in ["Syy - 2(Sxy/Sxx)Sxy + (Sxy/Sxx)^2 Sxx", "Syy - Sxy^2 Sxx/Sxx^2"]:
        assert TWO_TERMS.check(text).message == PROBLEMS["simplified"]
    square = Expression("y_i**2 - 2*b*y_i + b**2", "y_i b", form="no_brackets")
    assert square.check("y^2 - b(2y - b)").message == PROBLEMS["no_brackets"]
    assert square.check("y^2 - 2by + b^2").status == "correct"


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("mean_xy - x̄ȳ/(mean_xx - x̄²)", "bracket left out"),
        ("(mean_xy + x̄ȳ)/(mean_xx - x̄²)", "sign flipped"),
        ("(mean_xy + x̄ȳ)/(mean_xx + x̄²)", "sign flipped"),
        ("(mean_xy - x̄ȳ)/(mean_xx - x̄)", "square missing"),
        ("(mean_xy - x̄ȳ)/(mean_xx - x̄ȳ + 3)", "wrong bottom"),
        ("(mean_xy - x̄ȳ)/(mean_xx - ȳ²)", "wrong symbol"),
        ("(mean_xx - x̄²)/(mean_xy - x̄ȳ)", "upside down"),
    ],
)
def test_a_slip_that_no_author_foresaw_is_named(text, slip):
    assert SLOPE.check(text).mistake == slip


@pytest.mark.parametrize(
    "text",
    [
        "(" * 500 + "m" + ")" * 500,
        "m+" * 10**5 + "m",
        "m^" * 300 + "m",
        "m/" * 300 + "m",
        "m\n" * 99,
    ],
    ids=["deep", "long", "tower", "chain", "lines"],
)
def test_a_huge_answer_is_refused(text):
    assert SUMS.check(text).message == PROBLEMS["too_long"]


def test_a_sympy_formula_that_doubles_at_each_level_is_refused():
    formula = m = symbols("m")
    for _ in range(12):
        formula = formula * (formula + m)
    assert SUMS.check(formula).message == PROBLEMS["too_long"]


def test_text_is_never_run(tmp_path):
    verdict = SUMS.check(f"open({str(tmp_path / 'made')!r}, 'w')")
    assert verdict.status == "incorrect"
    assert not list(tmp_path.iterdir())


PIECES = [*"()+-*/^=,|<>²Σ.\n 2", "m", "x_i", "y", "sum", "mean", "d", "/dm", "dot", "\\frac", "0"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=12))
def test_any_text_gets_a_verdict(text):
    for task in (SUMS, VECTORS):
        verdict = task.check(text)
        assert verdict.status != "correct"
        assert verdict.message


def test_a_questions_own_symbol_is_read_from_sympy_whatever_its_name():
    notation = NOTATION.extended(epsilon=Letter(r"\epsilon"))
    task = Expression("2*epsilon", "epsilon", notation=notation)
    assert judge(probe(2 * notation.symbol("epsilon"), task.probe), task.key).status == "correct"


def test_text_needs_no_sympy():
    code = "from lsq_course.tutor import *; import sys; Expression('m', 'm').check('2m')"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'sympy' not in sys.modules"], check=True)
