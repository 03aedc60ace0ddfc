"""How long a warm check takes, for every exercise and for ten lines of working."""

import statistics
import time

import numpy as np
import sympy
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from sympy.parsing.sympy_parser import convert_xor, parse_expr, standard_transformations

from benchmarks.measure import duration, print_table, side_by_side
from lsq_course.data import load
from lsq_course.lessons import all_exercises
from lsq_course.lessons.proofs import SSE_IDENTITY
from lsq_course.tutor import Choice, Expression, Function, Value
from lsq_course.tutor.code.source import compiled
from lsq_course.tutor.formulas.grammar import parse

TEN_LINES = [
    "Sum((y_i - m*x_i - b)^2)",
    "Sum((y_i - m*x_i - (y_bar - m*x_bar))^2)",
    "Sum((y_i - y_bar - m*x_i + m*x_bar)^2)",
    "Sum(((y_i - y_bar) - m*(x_i - x_bar))^2)",
    "Sum((y_i - y_bar)^2 - 2*m*(x_i - x_bar)*(y_i - y_bar) + m^2*(x_i - x_bar)^2)",
    "Sum((y_i - y_bar)^2) - 2*m*Sum((x_i - x_bar)*(y_i - y_bar)) + m^2*Sum((x_i - x_bar)^2)",
    "Syy - 2*m*Sxy + m^2*Sxx",
    "Syy - 2*Sxy^2/Sxx + Sxy^2/Sxx",
    "Syy - Sxy^2/Sxx",
    "Syy - m*Sxy",
]


def wrong_function(*arguments):
    """Wrong in a way that no repair mends, so that every one is tried."""
    total = 0
    for first in arguments:
        for second in arguments:
            total = total + np.sum((first - np.mean(second) * 2 + 1) ** 2) / np.size(first) - 0.5
    return total


UNFORESEEN = {
    Value: lambda task: 123.456,
    Choice: lambda task: "none of them",
    Expression: lambda task: f"3({task.right})^2 + 7",
    Function: lambda task: wrong_function,
}


def check(task, answer):
    parse.cache_clear()  # a reader's text is new each time
    compiled.cache_clear()
    return task.check(answer)


def seconds(task, answer):
    times = []
    for _ in range(4):
        start = time.perf_counter()
        check(task, answer)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def every_exercise():
    for kind, unforeseen in UNFORESEEN.items():
        tasks = [e.task for e in all_exercises() if type(e.task) is kind]
        answers = {
            "right": lambda task: task.right,
            "a known mistake": lambda task: task.mistakes[-1].answer,
            "unforeseen": unforeseen,
        }
        for label, answer in answers.items():
            times = [seconds(task, answer(task)) for task in tasks]
            spread = map(duration, (statistics.median(times), max(times)))
            yield kind.__name__, len(tasks), label, *spread


# Wrong beyond mending, so that every change is tried.
WRONG_CELL = """\
spread = np.sum((x - x.mean()) ** 2) + 1.7
h = 1 / len(x) + (22 - x.mean()) ** 2 / spread
margin = 3.1 * np.std(y - 0.3 * x) * np.sqrt(1.3 + h)
answer = [y.mean() - margin, y.mean() + margin * 2]
task.check(answer)
"""


def in_a_cell():
    """Every numerical exercise, from a cell in IPython, whose code the tutor tries to mend."""
    shell = InteractiveShell.instance()
    x, y = load("potatoes").xy("nitrogen", "yield")
    shell.push({"np": np, "x": x, "y": y})
    times = []
    for task in (e.task for e in all_exercises() if type(e.task) is Value):
        shell.push({"task": task})
        rounds = []
        for _ in range(3):
            compiled.cache_clear()
            with capture_output():
                start = time.perf_counter()
                shell.run_cell(WRONG_CELL).raise_error()
                rounds.append(time.perf_counter() - start)
        times.append(statistics.mean(rounds[1:]))
    yield (
        "Value",
        len(times),
        "unforeseen, in a cell",
        *map(duration, (statistics.median(times), max(times))),
    )


def with_sympy(lines):
    """Whether the lines are equal, by SymPy's parser, on one data set of three points."""
    sympy.core.cache.clear_cache()
    x, y = sympy.symbols("x:3"), sympy.symbols("y:3")
    x_i, y_i = sympy.symbols("x_i y_i")

    def total(term):
        return sum(term.xreplace({x_i: p, y_i: q}) for p, q in zip(x, y, strict=True))

    dx, dy = x_i - total(x_i) / 3, y_i - total(y_i) / 3
    names = {"Sum": total, "x_bar": x_i - dx, "y_bar": y_i - dy}
    names |= {"Sxx": total(dx**2), "Sxy": total(dx * dy), "Syy": total(dy**2)}
    names["m"] = names["Sxy"] / names["Sxx"]
    names["b"] = names["y_bar"] - names["m"] * names["x_bar"]
    rules = (*standard_transformations, convert_xor)
    formulas = [parse_expr(line, names, rules) for line in lines]
    # Exact numbers in place of the symbols: a cheaper test than simplifying.
    point = dict(zip(x + y, map(sympy.Integer, (2, 3, 7, 5, 4, 11)), strict=True))
    return len({formula.xreplace(point) for formula in formulas}) == 1


def ten_lines():
    for label, last in [("sound", TEN_LINES[-1]), ("last line wrong", "3*Syy*m + 7*Sxy^3")]:
        lines = [*TEN_LINES[:-1], last]
        text = "SSE = " + "\n= ".join(lines)
        assert (check(SSE_IDENTITY, text).status == "correct") == with_sympy(lines)
        times = side_by_side(
            {
                "ours": lambda text=text: check(SSE_IDENTITY, text),
                "SymPy": lambda lines=lines: with_sympy(lines),
            }
        )
        yield label, *map(duration, times.values())


if __name__ == "__main__":
    header = ["Kind", "Exercises", "Answer", "Median", "Slowest"]
    print_table("A warm check (target: 100 ms)", header, [*every_exercise(), *in_a_cell()])
    header = ["Working", "Marked, with a diagnosis", "SymPy, equal or not"]
    print_table("Ten lines of working (target: 300 ms)", header, ten_lines())
