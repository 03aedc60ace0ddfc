"""Work a question out once and for all: draw its variants, and keep only the fair ones."""

import ast
import inspect
import json
import re
import string
import textwrap
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from lsq_course.homework import HomeworkError
from lsq_course.homework.by_hand import Variant, slacks
from lsq_course.homework.marking.credit import MOST_SLACK, credit, solve
from lsq_course.homework.question import IN_THE_NOTEBOOK, Data, Frozen, Question, arrays, check_name
from lsq_course.maths import Vector
from lsq_course.tutor import Choice, Expression, Function, Key, Probe, Task, probe

MOST_DATA = 5000  # values for one student in one question: the notebook holds every variant's
BATCH, PATIENCE = 25, 60  # draws at a time, and draws in a row that may give nothing new
NO_FILES = "A solution may use `np` and the question's data, and no file: for a table, use rows_of."


@contextmanager
def blaming(what: str) -> Iterator[None]:
    """Turn an error in an author's code into a message that says where it was."""
    try:
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):
            yield  # NumPy warns of each draw that gives NaN, and those are left out
    except HomeworkError:
        raise
    except Exception as error:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [n for frame, n in frames if frame.f_globals.get("__name__") == "<run_path>"]
        where = f"{what}, line {lines[-1]}" if lines else what
        raise HomeworkError(f"{where}: {type(error).__name__}: {error}") from None


def freeze(
    question: Question, rng: np.random.Generator, pool: int, label: str = ""
) -> list[Frozen]:
    """The question, or each of its parts, on up to `pool` fair variants with different answers."""
    checked = [part for part in question.parts or [question] if part.task]
    if any(callable(part.task) for part in checked) != bool(question.data):
        raise HomeworkError(f"{question.name}: give `data` with a `task` that is a function of it.")
    kept: dict[str, list[Variant]] = {}  # a variant of each part, by their answers
    fruitless, patience, fault = 0, PATIENCE if question.data else 1, ""
    with blaming(question.name):
        while len(kept) < pool and fruitless < patience:
            drawn = []
            for _ in range(min(BATCH, pool - len(kept), patience)):
                data, fruitless = _plain(question.data(rng) if question.data else {}), fruitless + 1
                try:
                    drawn.append([_variant(part, data) for part in checked])
                except ZeroDivisionError:  # a chance draw, such as one with no slope at all
                    if not (kept or drawn or fruitless < patience):
                        raise
            drawn = [variants for variants in drawn if _answers(variants) not in kept]
            _allow_for_paper(checked, drawn)
            for variants in drawn:
                if not (fault := "".join(map(_unfairness, variants))):
                    kept.setdefault(_answers(variants), variants)
                    fruitless = 0
        if not kept:
            raise HomeworkError(f"{question.name}: {fault}Change the data.")
        return _frozen(question, list(kept.values()), label)


def refreeze(question: Question, data: Sequence[dict[str, Any]]) -> list[Frozen]:
    """The question on data that students already have. A mistake that is unclear is left out."""
    with blaming(question.name):
        checked = [part for part in question.parts or [question] if part.task]
        kept = [[_variant(part, each) for part in checked] for each in data]
        _allow_for_paper(checked, kept)
        for key in (variant["key"] for variants in kept for variant in variants):
            unclear = Key(**key).unclear_mistakes()
            key["mistakes"] = [each for each in key["mistakes"] if each["name"] not in unclear]
        return _frozen(question, kept, "")


def _answers(variants: list[Variant]) -> str:
    right = [
        n for variant in variants for trial in variant["key"]["right"] for n in np.ravel(trial)
    ]
    return " ".join(f"{number:.3g}" for number in right)


def _plain(drawn: Data) -> dict[str, Any]:
    """Data as JSON: numbers as floats, and anything else as text."""
    data = {}
    for label, values in drawn.items():
        check_name(label, IN_THE_NOTEBOOK)
        array = np.asarray(np.asarray(values).tolist())
        data[label] = array.astype(float if array.dtype.kind in "biuf" else str).tolist()
    if sum(map(np.size, data.values())) > MOST_DATA:
        raise HomeworkError(f"{', '.join(data)}: give each student at most {MOST_DATA:,} values.")
    return data


def _task(question: Question, data: dict[str, Any]) -> Task:
    task = question.task(**arrays(data)) if callable(question.task) else question.task
    if not isinstance(task, Task):
        raise HomeworkError(f"{question.name}: its `task` must give a Value(...), not {task!r}.")
    return task


def _variant(question: Question, data: dict[str, Any]) -> Variant:
    task = _task(question, data)
    noise = _rounding_noise(question, task, data)
    right = [np.where(n > 0, 0, v).tolist() for n, v in zip(noise, task.key.right, strict=True)]
    key, slack = vars(task.key) | {"right": right}, [each.tolist() for each in noise]
    return {"data": data, "probe": dict(vars(task.probe)), "key": key, "slack": slack}


def _allow_for_paper(parts: list[Question], drawn: list[list[Variant]]) -> None:
    """Widen each variant's slack by as much as working by hand can move its answer."""
    for part, variants in zip(parts, zip(*drawn, strict=True), strict=False):
        if part.by_hand:
            for variant, slack in zip(variants, slacks(part.by_hand, variants), strict=True):
                variant["slack"] = [(slack + variant["slack"][0]).tolist()]


def _rounding_noise(question: Question, task: Task, data: dict[str, Any]) -> list[Vector]:
    """For each entry that is truly zero, how large it may come out; and 0 for the others.

    Such an entry changes altogether when the inputs change in their last digits.
    """
    right = [np.array(values) for values in task.key.right]
    inputs = [v for each in (data, *task.probe.trials) for v in map(np.asarray, each.values())]
    size = max((np.abs(v).max(initial=0) for v in inputs if v.dtype.kind in "if"), default=0) or 1
    small = [np.abs(values) < 1e-9 * max(1, size**2) for values in right]
    if task.kind in ("choice", "expression") or not any(each.any() for each in small):
        return [np.zeros_like(values) for values in right]
    rng = np.random.default_rng(0)

    def shaken(values: Any) -> Any:
        if np.ndim(values) == 0 or np.asarray(values).dtype.kind != "f":
            return values  # perhaps a count, or a word
        return (values * (1 + 1e-14 * rng.normal(size=np.shape(values)))).tolist()

    def again() -> list[Any]:
        if isinstance(task, Function):
            trials = [{name: shaken(v) for name, v in t.items()} for t in task.probe.trials]
            return list(probe(task.right, replace(task.probe, trials=trials)).values)
        return _task(question, {name: shaken(v) for name, v in data.items()}).key.right

    noise = []
    for values, *others in zip(right, *(again() for _ in range(6)), strict=True):
        moved = np.abs(np.array(others) - values).max(axis=0)
        # With nothing to shake, it is zero if it is of the size that noise has at ordinary scales.
        unshaken = (moved == 0) & (np.abs(values) > 1e-18) & (np.abs(values) < 1e-12 * size)
        zero = (np.abs(values) <= 10 * moved) | (unshaken & (task.scale is None))
        noise.append(np.where(zero, 1000 * moved + 1e-9 * size, 0))
    return noise


def _unfairness(variant: Variant) -> str:
    key, slack = Key(**variant["key"]), np.array(variant["slack"][0])
    right = np.array(key.right[0])
    if not all(np.isfinite(values).all() for values in key.right):
        return "The answer is not finite. "
    if not np.all((slack <= MOST_SLACK * np.abs(right)) | (right == 0)):
        return "Working to four digits can move the answer too far. "
    unclear = ([] if _far_apart(key) else key.unclear_mistakes()) or [
        mistake["name"]
        for mistake in key.mistakes
        if key.kind == "value"
        and np.shape(wrong := mistake["values"][0]) == right.shape
        and np.all(np.abs(wrong - right) <= 2 * slack + 0.01 * np.abs(right))
    ]
    if unclear:
        return f"These cannot be told from the answer or from each other: {', '.join(unclear)}. "
    return ""


def _far_apart(key: Key) -> bool:
    """Whether a value and its mistakes all differ too much to need judging one against another."""
    trials = [key.right, *key.also, *(mistake["values"] for mistake in key.mistakes)]
    if key.kind != "value" or len({np.shape(each) for each in trials}) > 1:
        return False
    values = np.reshape(trials, (len(trials), -1))
    sizes = np.abs(values).max(axis=1, initial=0)
    least = max(0.021, 10.0 ** (1 - key.digits)) * np.maximum.outer(sizes, sizes)
    with np.errstate(all="ignore"):
        gaps = np.abs(values[:, None] - values).max(axis=2, initial=0)
    return bool(np.all((gaps > least + 1e-9 * key.scales[0]) | np.eye(len(trials), dtype=bool)))


def _frozen(question: Question, kept: list[list[Variant]], label: str) -> list[Frozen]:
    made: list[Frozen] = []
    columns = iter(zip(*kept, strict=True))
    for letter, part in zip(string.ascii_lowercase, question.parts or [question], strict=False):
        variants = list(next(columns)) if part.task else []
        starter, solution, symbols = "", inspect.cleandoc(part.solution), {}
        if variants:
            starter, solution = _code(part.name, _task(part, variants[0]["data"]), solution)
        if isinstance(part.task, Expression):
            symbols = {each: part.task.probe.words.get(each, "") for each in part.task.allowed}
        if any(variant["probe"] != variants[0]["probe"] for variant in variants):
            raise HomeworkError(f"{part.name}: its inputs or options may not depend on the data.")
        prompt = inspect.cleandoc(part.prompt)
        one = Frozen(
            part.name, part.title, prompt, part.points, starter, solution, symbols, variants, label
        )
        one = replace(one, part_marks=True)
        if question.parts:
            one = replace(one, label=label + letter, group=question.name)
            one = replace(one, group_title=question.title, intro=inspect.cleandoc(question.prompt))
        _try_solution(one, made)
        made.append(one)
    return made


def _code(name: str, task: Task, solution: str) -> tuple[str, str]:
    """The answer cell as it is handed out, and solved."""
    if isinstance(task, Function):
        if not solution and task.right.__name__ != name:
            raise HomeworkError(f"{name}: call the right function {name}, or give a `solution`.")
        heading = f"def {name}({', '.join(task.probe.trials[0])}):"
        return f"{heading}\n    return ...", solution or _plain_source(task.right)
    if isinstance(task, Expression):
        starter = f'# The symbols: {", ".join(task.allowed)}\n{name} = "..."'
        return starter, f"{name} = {json.dumps(task.right, ensure_ascii=False)}"
    if isinstance(task, Choice):
        return f"{name} = ...", f"{name} = {task.right!r}"
    if not solution:
        raise HomeworkError(f"{name}: give a `solution`, which is code that sets `{name}`.")
    return f"{name} = ...", solution


def _plain_source(function: Callable[..., Any]) -> str:
    """A function's code without its annotations, whose types a notebook has not imported."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
    return ast.unparse(tree)


def _try_solution(question: Frozen, earlier: list[Frozen]) -> None:
    """Refuse a question whose own worked solution would lose marks on any variant.

    Where code cannot be confined, only this notices a file that is named by its full path.
    """
    for text in re.findall(r"""["']([^"'\n]{2,})""", question.solution):
        if Path(text).is_absolute() and Path(text).exists():
            raise HomeworkError(f"{question.name}: students do not have {text}. {NO_FILES}")
    for variant in question.variants:
        try:
            answer = solve([*earlier, question], variant["data"])
        except Exception as error:
            raise HomeworkError(f"{question.name}: its solution fails with {error!r}.") from None
        reading = probe(answer, Probe(**variant["probe"]))
        if credit(reading, variant).share != 1:
            raise HomeworkError(
                f"{question.name}: `solution` must be code that sets `{question.name}` to the "
                f"right answer, using only `np` and the question's data. {reading.detail}".strip()
            )
