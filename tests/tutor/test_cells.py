"""What the tutor makes of a whole cell, run in IPython."""

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

import lsq_course as lsq
from lsq_course.tutor import Choice, Expression, Function, Lesson, Steps, Value, symbols
from lsq_course.tutor.code import mending
from lsq_course.tutor.reading import PROBLEMS

X, Y = np.array([1.0, 2, 4, 5, 7, 11]), np.array([6.1, 3, 9.4, 14, 8, 17])
SCORE = Function(lambda x, y: ((y - (2 * x + 1)) ** 2).mean(), [(X[:3], Y[:3]), (X[1:], Y[1:])])
TASKS = {
    "total": Value(((Y - (2 * X + 1)) ** 2).sum()),
    "score": SCORE,
    "root": Function(lambda x, y: SCORE.right(x, y) ** 0.5, SCORE.inputs, builds_on={"f": SCORE}),
    "range": Value(lsq.fit_line(X, Y).slope_interval()),
    "slope": Value(lsq.fit_line(X, Y).slope),
    "gap": Value(Steps("prediction = 2 * x + 1\ngap = y - prediction", x=X[0], y=Y[0])),
    "three": Value([5, -3, 4]),
    "pairs": Function(lambda x, y: x.sum() * y.sum(), SCORE.inputs),
    "ratio": Expression("Sum(x_i*y_i)/Sum(x_i**2)", "Sum x_i y_i"),
    "square": Expression("(y_i - m*x_i)**2", "x_i y_i m"),
    "pick": Choice("b", {"a": "No.", "b": "Yes.", "c": "Nor that."}),
    "sse": Expression("Syy - Sxy**2/Sxx", "Sxx Sxy Syy", form="simplified"),
}


@pytest.fixture(scope="module")
def shell():
    yield InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    InteractiveShell.clear_instance()


@pytest.fixture
def run(shell, monkeypatch):
    """A cell's feedback or, if it stopped, all that was displayed."""
    monkeypatch.setattr(mending, "EFFORT", 5)  # so that a slow machine finds the same slips
    shell.reset(new_session=False)
    lesson = Lesson(1)
    for name, task in TASKS.items():
        lesson.add_exercise(name, name, task, hints=["a", "b"], working="", code="")
    shell.push({"lesson": lesson, "np": np, "lsq": lsq, "x": X.copy(), "y": Y.copy(), "old": Y - X})
    shell.push({"curve": np.polynomial.Polynomial([0, 1])})
    shell.push({name: symbols(name) for name in ["Sxx", "Sxy", "Syy", "m", "n", "x_i"]})

    def run(cell):
        with capture_output() as shown:
            result = shell.run_cell(cell)
        return result.result if result.success else [o.data["text/plain"] for o in shown.outputs]

    return run


@pytest.mark.parametrize(
    ("exercise", "typed", "words"),
    [
        *[("sse", t, "in quotation marks") for t in ["Syy - Sxy^2/Sxx", "2*n(m)", "2m", "mx_i"]],
        ("total", "x^2", "`**2`"),
        ("total", "2x", "`*`"),
        ("total", "2(x - 1)", "`*`"),
        ("total", "xy.sum()", "`x*y`"),
        ("total", "mean(x)", "`np.mean`"),
        ("total", "2.7 t", "unit"),
        ("total", "y[x[0]]", "Positions are whole numbers"),
        ("total", "5 ± 2", "both ends"),
        ("total", "lsq.fit_line(x, y).slope()", "takes no `()`"),
        ("total", "lsq.fit_line(x, y[:3])", "different lengths"),
        ("total", "np.polyfit(x, y)", "more arguments"),
        ("total", "3 − 1", "minus sign"),
        ("total", "(x + 1", "brackets"),
        ("total", "{}[1]", "the last line says"),
        ("pick", "b", '`"b"`'),
        ("pick", "the second one", "quotation marks"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_an_error_in_an_exercises_cell_comes_with_one_sentence(run, exercise, typed, words):
    [sentence] = run(f"answer = {typed}\nlesson.{exercise}.check(answer)")
    assert words in sentence


def test_an_unquoted_formula_in_homework_is_recognised_by_its_symbols(run):
    [sentence] = run('answer = 2 * x_bar\nhomework.check("answer", answer)')
    assert "in quotation marks" in sentence


def test_other_cells_are_left_alone(run):
    assert run("x^2") == []


@pytest.mark.parametrize(
    ("cell", "slip"),
    [
        ("gaps = y - 2 * (x + 1)\ntotal = sum(gaps**2)", "bracket misplaced"),
        ("total = np.sum(y - (2 * x + 1) ** 2)", "bracket left out"),
        ("total = np.sum((y - 2 * x + 1) ** 2)", "bracket left out"),
        ("gaps = y - (2 * x + 1)\ntotal = sum(old**2)", "left-over variable"),
        ("total = sum((x - (2 * y + 1)) ** 2)", "two swapped"),
        ("total = 3^2 + 2^2", "^ for a power"),
        ("total = sum((y - (0.2 * x + 1)) ** 2)", "decimal point"),
        ("total = 0\nfor e in y - 2 * x - 1:\n    total = e**2", "overwritten in a loop"),
        ("total = 70", ""),
    ],
)
def test_a_slip_in_arithmetic_is_named(run, cell, slip):
    assert run(f"{cell}\nlesson.total.check(total)").mistake == slip


@pytest.mark.parametrize(
    ("exercise", "typed", "status", "words"),
    [
        ("range", "lsq.fit_line(x, y).slope_interval()", "incorrect", "a fit's slope_interval"),
        ("three", "[5 -3, 4]", "incorrect", "comma missing"),
        ("three", "[5, 3, 4]", "incorrect", "entry 2 has the wrong sign"),
        ("total", "(y - 2 * x - 1) ** 2", "incorrect", "What adds them up?"),
        (
            "slope",
            "lsq.fit_line(x, y).intercept",
            "incorrect",
            "the slope needed there, or the intercept",
        ),
        ("three", "5", "incorrect", "one of the 3 numbers"),
        ("pick", "'model B'", "correct", "Yes."),
        ("ratio", "'sum(y_i)/sum(x_i)'", "incorrect", "you cancelled"),
        ("square", "'(y_i + m x_i)^2'", "incorrect", "The sign of $m"),
        ("ratio", "'sum(x_i (y_i - m x_i))'", "incorrect", "solve for $m$"),
        ("square", "'y_i^2 - 2m x_i y_i'", "incorrect", "one more is missing. Follow $x_i$"),
        ("sse", "'Syy - beta1_hat Sxy'", "unanswered", "still has $\\hat{\\beta}_1$"),
    ],
)
def test_a_nearly_right_answer_is_told_what_is_off(run, exercise, typed, status, words):
    feedback = run(f"answer = {typed}\nlesson.{exercise}.check(answer)")
    assert feedback.status == status
    assert words in feedback.message


def test_a_piece_of_a_cell_is_matched_to_the_step_that_belongs_there(run):
    feedback = run("gap = y[0] - np.median(x) * 7\nlesson.gap.check(gap)")
    assert "In place of `np.median(x) * 7` you need the prediction" in feedback.message


def test_a_very_long_cell_gets_a_verdict(run):
    assert run(f"total = {'1 + ' * 900}1\nlesson.total.check(total)").status == "incorrect"


def test_zip_is_not_every_pair(run):
    run("def f(x, y):\n    return sum(p * q for p, q in zip(x, y))")
    assert run("lesson.pairs.check(f)").mistake == "zipped"


def test_a_check_of_a_name_that_the_cell_does_not_set(run):
    assert "`old`" in run("total = 70\nlesson.total.check(old)").message


def test_looking_for_a_slip_changes_nothing(run):
    run("seen = []\nrng = np.random.default_rng(0)")
    run("total = (seen.append(1) or 3) + 4\nlesson.total.check(total)")
    run("total = rng.random() + 4\nlesson.total.check(total)")
    run("total = 3 + 4\nfor k in range(2):\n    x[0] -= 1\nlesson.total.check(total)")
    assert run("x[0]") == X[0] - 2
    assert run("seen, rng.random()") == ([1], np.random.default_rng(0).random(2)[1])


def test_sympy_does_not_do_the_simplifying_for_the_reader(run):
    typed = "Syy - 2 * (Sxy / Sxx) * Sxy + (Sxy / Sxx) ** 2 * Sxx"
    assert run(f"a = {typed}\nlesson.sse.check(a)").message == PROBLEMS["simplified"]
    assert run("a = Syy - Sxy**2 / Sxx\nlesson.sse.check(a)").status == "correct"


LOOP = """t = 0
    for i in range({}):
        t += (y[i] - 2 * x[i] - 1) ** 2
    {}return t / len(x)"""


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (LOOP.format("len(x)", "    "), PROBLEMS["return_in_loop"]),
        (LOOP.format("6", ""), PROBLEMS["fixed_length"]),
        ("return sum((y - 2 * x - 1) ** 2) / 3", PROBLEMS["fixed_length"]),
        (LOOP.format("1, len(x)", ""), "misses one"),
        ("return sum((y[i] - 2*x[i] - 1)**2 for i in range(1, len(x))) / len(x)", "misses one"),
        ("e = y - 2 * x - 1\n    return np.mean(e * y)", "`y` stands where another name"),
        ("return np.mean((y - curve(x)) ** 2)", PROBLEMS["global"]),
        ("return np.mean((y - np.polyval(x, [2, 1])) ** 2)", "in the wrong order"),
        ("c = [2, 1]\n    return np.mean((y - c[0] * x - c[0]) ** 2)", "picks the wrong entry"),
        ("return np.mean([(p - 2*q - 1)**2 for p, q in zip(y, x) if q > 1])", "`q > 1`"),
        (LOOP.format("len(x)", "").replace("+=", "="), "overwrites `t`"),
        ("return np.mean((y - 2 * x + 1) ** 2)", "`y - 2 * x + 1`. The sign of `1`"),
        ("return np.mean(y**2 - (2 * x + 1) ** 2)", "squares first"),
        ("e = y - 2 * x - 1\n    return np.mean(e) * np.mean(e)", "multiplies afterwards"),
        (
            "e = y - 2 * x - 1\n    return np.sum(e * y) - np.sum(e * (y - e))",
            "the same slip elsewhere",
        ),
        (
            "s = []\n    for p, q in zip(x, y):\n        e = q - 2 * p - 1\n"
            "    s.append(e**2)\n    return np.mean(s)",
            "`s.append(e ** 2)` runs once",
        ),
        ("return np.mean((y - 2 * x - 1))", "`y - 2 * x - 1` has not been squared"),
        ("return (y - 2 * x - 1) ** 2", "Is its mean needed"),
        ("return np.mean((y - 2 - 1) ** 2)", "lost a factor"),
        ("return np.mean((y[0] - 2 * x[0] - 1) ** 2)", "picks one entry"),
        ("return np.mean((x - 2 * y - 1) ** 2)", "`x` and `y` have changed places"),
        ("return np.sum((y + 2 * x - 1) ** 2)", "Then look for a second slip"),
        ("for p, q in zip(x, y):\n        e = q - p\n    return e", "overwrites `e`"),
        ("return lsq.sse(x, y, lsq.Line(2, 1)) / len(x)", "lsq_course's sse"),
    ],
)
def test_a_slip_in_a_function_is_named(run, body, words):
    assert words in run(f"def f(x, y):\n    {body}\n\nlesson.score.check(f)").message


def test_the_earlier_function_takes_the_blame_for_its_own_fault(run):
    run("def f(x, y):\n    y -= 2 * x + 1\n    return np.mean(y**2)")
    feedback = run("lesson.root.check(lambda x, y: f(x, y) ** 0.5)")
    assert feedback.mistake == "fault in f"
    assert "overwrites" in feedback.message
