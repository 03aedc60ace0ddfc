import numpy as np
import pytest
import sympy

from lsq_course.lessons import all_exercises
from lsq_course.tutor import NOTATION, Assume, Derivation, Expression, Mistake, Step, symbols
from lsq_course.tutor.formulas.grammar import parse
from lsq_course.tutor.formulas.typeset import typeset_terms
from lsq_course.tutor.reading import PROBLEMS
from tests.tutor.verification import false_steps

Sum, n, m, b, x_i, y_i = symbols("Sum n m b x_i y_i")
Sxx, Sxy, Syy, beta1_hat, SSE_min = symbols("Sxx Sxy Syy beta1_hat SSE_min")


def test_an_author_is_told_how_to_add_a_symbol():
    with pytest.raises(ValueError, match=r"NOTATION.extended\(k=Letter"):
        Expression("k*Sxx", "k Sxx")


def test_any_equivalent_form_passes_and_restating_does_not():
    lost = Mistake("added", "Syy + beta1_hat*Sxy", "Check the sign.")
    task = Expression("Syy - beta1_hat*Sxy", "Sxx Sxy Syy beta1_hat", [lost])
    for answer in [Syy - Sxy**2 / Sxx, Syy - beta1_hat**2 * Sxx, (Syy * Sxx - Sxy**2) / Sxx]:
        assert task.check(answer).status == "correct"
    assert task.check(Syy + Sxy**2 / Sxx).mistake == "added"
    assert r"still has $\mathrm{SSE}_{\min}$" in task.check(SSE_min).message
    assert task.check(Syy).mistake == "term lost"
    assert "should give" in task.check(Sxx * Sxy).example


def test_an_expansion_must_be_multiplied_out():
    task = Expression("y_i**2 - 2*b*y_i + b**2", "y_i b", [], form="expanded")
    assert task.check(y_i**2 - b * (2 * y_i - b)).status == "correct"
    for answer in [(y_i - b) ** 2, -(y_i - b) * (b - y_i), y_i * (y_i - 2 * b) + b**2]:
        assert task.check(answer).message == PROBLEMS["expanded"]


def test_sums_must_be_split_with_constants_outside():
    task = Expression("Sum(y_i) - n*b", "Sum y_i b n", [], form="sums_split")
    assert task.check(Sum(y_i) - b * n).status == "correct"
    for answer in [Sum(y_i - b), Sum(y_i) - Sum(b)]:
        assert task.check(answer).message == PROBLEMS["sums_split"]
    assert task.check(np.arange(3) * b).message == PROBLEMS["array_in_formula"]
    assert "outside any sum" in task.check(y_i * b).message


def test_a_caret_on_a_symbol_says_what_to_type():
    with pytest.raises(TypeError, match="not a power"):
        m ^ 2


def test_a_sum_of_ones_counts_the_points():
    assert Expression("n*b", "Sum n b", []).check(b * Sum(1)).status == "correct"


@pytest.mark.parametrize(
    "junk", ["m +", sympy.sin(m), m / 0, sympy.I * m, sympy.Eq(m, 1), [m], True]
)
def test_junk_is_incorrect(junk):
    assert Expression("m", "m", []).check(junk).status == "incorrect"


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("((y_i - b) - m*x_i)**2", r"\bigl((y_i - b) - m\,x_i\bigr)^{2}"),
        ("b - (m - b)", "b - (m - b)"),
        ("(m - b)/(m + b)", r"\frac{m - b}{m + b}"),
        ("(m/b)**2", r"\left(\frac{m}{b}\right)^{2}"),
        ("m*Sum(x_i)*b", r"\left(m\,\sum x_i\right)\,b"),
        ("Sum(x_i)**2 - Sum(x_i**2)", r"\left(\sum x_i\right)^{2} - \sum x_i^{2}"),
        ("Sum(y_i - b)", r"\sum (y_i - b)"),
        ("2*3*(-m)", r"2 \cdot 3\,(-m)"),
        ("2*(1/3)", r"2 \cdot \frac{1}{3}"),
        ("m*-b", r"m\,(-b)"),
        ("D(SSE, m)", r"\frac{\partial\,\mathrm{SSE}}{\partial m}"),
    ],
)
def test_typesetting_keeps_order_brackets_and_meaning(formula, latex):
    assert " ".join(typeset_terms(parse(formula), NOTATION)) == latex


@pytest.mark.parametrize(
    "slip",
    [
        "Sum(b**2) = b**2",
        "mean_xx = x_bar**2",
        "D(SSE, m) = 2*Sum(x_i*e_i)",
        "SSE = Syy - m*Sxy",
        "SSE_min = 0",  # true for two points only
        "r = R2",
        "e_i = Sum(e_i)",
    ],
)
def test_a_learners_slip_fails_verification(slip):
    assert false_steps(Derivation([Step("Sum(b) = n*b", ""), Step(slip, "")], sizes=(2, 3))) == [2]


def test_later_steps_follow_only_from_what_was_assumed():
    claims = [Step("Sum(e_i) = 0", ""), Step("Sum(x_i*e_i) = 0", "")]
    level_in_b, level_in_m = Assume("D(SSE, b) = 0", "", "b"), Assume("D(SSE, m) = 0", "", "m")
    assert false_steps(Derivation(claims)) == [1, 2]
    assert false_steps(Derivation([level_in_b, *claims])) == [3]
    assert false_steps(Derivation([level_in_b, level_in_m, *claims])) == []


def test_a_part_opens_with_its_subject_and_a_hidden_one_starts_collapsed():
    chain = Derivation([Step("e_i = y_i - yhat_i", "First."), Step("= y_i - m*x_i - b", "Next.")])
    shown = chain.part(2).hidden()._repr_markdown_()
    assert "First." not in shown
    assert r"$\displaystyle{e_i}$" in shown
    assert shown.index("<details>") < shown.index("**2.** Next.")


def test_every_formula_exercise_also_takes_sympy_symbols():
    for exercise in all_exercises():
        if isinstance(task := exercise.task, Expression):
            names = {name: task.notation.symbol(name) for name in task.allowed}
            names["sqrt"] = sympy.sqrt
            assert task.check(eval(task.right, names)).status == "correct", exercise.name
            mistake = task.mistakes[0]
            assert task.check(eval(mistake.answer, names)).mistake == mistake.name, exercise.name


def test_no_two_columns_of_a_counterexample_are_the_same():
    for exercise in all_exercises():
        if isinstance(exercise.task, Expression):
            columns = [v for v in exercise.task.probe.trials[0].values() if isinstance(v, list)]
            assert len(set(map(tuple, columns))) == len(columns), exercise.name
