"""An instructor's own questions."""

import re
from pathlib import Path

import numpy as np
import pytest

from lsq_course.cli import main
from lsq_course.homework import HomeworkError
from lsq_course.homework.by_hand import slacks
from lsq_course.homework.marking import grading
from lsq_course.homework.question import Question, rows_of
from lsq_course.homework.running import runner
from lsq_course.homework.setting.assigning import assign, private_questions
from lsq_course.homework.setting.freezing import freeze
from lsq_course.tutor import Expression, Function, Mistake, Value

GUIDE = Path(__file__).parents[2] / "docs" / "writing-questions.md"
PLANTS = "height,bed,sown\n" + "".join(
    f"{10 + n * n % 17},{'north' if n % 2 else 'south'},2026-03-{n + 1:02}\n" for n in range(28)
)


def test_the_guides_questions_are_set_and_graded_without_their_files(classroom, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
    source, table = tmp_path / "mine.py", tmp_path / "plants.csv"
    source.write_text(
        "\n".join(block for block in blocks if "QUESTIONS" in block), encoding="utf-8"
    )
    table.write_text(PLANTS, encoding="utf-8")
    root = Question("root", "Root", "r?", Expression("Sxy/sqrt(Sxx Syy)", "Sxx Sxy Syy"))
    room = classroom(*private_questions(source), root)
    source.unlink()
    table.unlink()
    answers = room.answers(room.run_notebook("s1"))
    assert answers.pop("why_square").verdict == "written"
    assert len(answers) == 8
    assert {answer.verdict for answer in answers.values()} == {"correct"}
    assert answers["above_line"].given == "positive"


def test_each_student_gets_whole_rows_of_a_table_with_its_text(tmp_path):
    (tmp_path / "plants.csv").write_text(PLANTS + ",north,2026-03-30\n", encoding="utf-8")
    draw = rows_of(tmp_path / "plants.csv", 6, cm="height", bed="bed", day="sown")
    first, second = (draw(np.random.default_rng(seed)) for seed in (1, 2))
    assert first["day"].tolist() != second["day"].tolist()
    for cm, bed, day in zip(*first.values(), strict=True):
        assert (cm, bed) == (10 + day * day % 17, "north" if day % 2 else "south")
    with pytest.raises(HomeworkError, match="28 complete rows"):
        rows_of(tmp_path / "plants.csv", 29, cm="height")


def test_money_in_a_prompt_is_not_taken_for_maths(classroom):
    room = classroom(Question("q", "Cost", r"$5 or \$6, `$x`, $x_i$, $$ y $$ and $7-$8"))
    shown = room.assignment.cells[3].source.replace("<span>&#36;</span>", "£")
    assert shown.endswith("£5 or £6, `$x`, $x_i$, $$ y $$ and £7-£8")


def centred_total(x):
    return np.sum(x - x.mean())


@pytest.mark.parametrize("scale", [1e-9, 1, 1e7])
def test_a_true_answer_of_0_accepts_0_and_any_rounding_noise(classroom, scale):
    room = classroom(
        Question(
            "q",
            "",
            "",
            lambda v: Value(centred_total(v)),
            lambda rng: {"v": rng.uniform(1, 9, 7) * scale},
            "q = np.sum(v - v.mean())",
        ),
        Question("centred_total", "", "", Function(centred_total, [([0.1, 0.2, 0.7, 1.9],)])),
        Question("fixed", "", "", Value(0.1 + 0.2 - 0.3), solution="fixed = 0"),
    )
    zeros = {"q": "q = 0", "centred_total": "def centred_total(x): return 0"}
    for answers in zeros, {"q": "q = v.sum() - 7 * v.mean()", "fixed": "fixed = 1.1 - 1 - 0.1"}:
        marked = room.answers(room.run_notebook("s1", **answers), recorded=True)
        assert [answer.points for answer in marked.values()] == [2, 2, 2]
    assert not room.answers(room.run_notebook("s1", q="q = v[0]"), recorded=True)["q"].points


def test_a_tiny_answer_is_not_taken_for_0(classroom):
    def draw(rng):
        return {"hertz": rng.uniform(4e14, 7e14, 3), "joules": rng.uniform(2e-19, 5e-19, 3)}

    def task(hertz, joules):
        return Value(joules @ hertz / (hertz @ hertz), [])

    room = classroom(Question("h", "", "", task, draw, "h = joules @ hertz / (hertz @ hertz)"))
    assert room.answers(room.run_notebook("s1", h="h = 0"), recorded=True)["h"].points == 0


@pytest.mark.parametrize("can_fork", [True, False])
def test_a_solution_that_reads_a_file_is_refused(tmp_path, shared_server, monkeypatch, can_fork):
    if not can_fork:
        monkeypatch.setattr(grading, "Runner", runner.Runner)
        monkeypatch.setattr(runner, "CAN_FORK", False)
    monkeypatch.chdir(tmp_path)
    Path("three.csv").write_text("3\n", encoding="utf-8")
    question = Question("q", "", "", Value(3), solution="q = np.loadtxt('three.csv')")
    with pytest.raises(HomeworkError, match=r"(?s)loses marks.*three\.csv.*rows_of"):
        assign(tmp_path / "hw1", [question])
    assert not (tmp_path / "hw1").exists()


@pytest.mark.parametrize("path", ["'{}/three.csv'", "'{}' + '/three.csv'"])
def test_a_solution_that_reads_an_absolute_path_is_refused(tmp_path, path):
    (tmp_path / "three.csv").write_text("3\n", encoding="utf-8")
    solution = f"q = np.loadtxt({path.format(tmp_path.as_posix())})"
    with pytest.raises(HomeworkError, match=r"students do not have.*rows_of"):
        assign(tmp_path / "hw1", [Question("q", "", "", Value(3), solution=solution)])


def test_a_draw_that_divides_by_zero_is_passed_over(recwarn):
    def inverse(*draws):
        left = iter(draws)
        task, draw = lambda k: Value(1 / k), lambda rng: {"k": next(left, draws[-1])}
        return freeze(Question("q", "", "", task, draw, "q = 1 / k"), np.random.default_rng(0), 1)

    assert inverse(0, 4)[0].expected("s1") == "0.25"
    assert inverse([0], [4])[0].expected("s1") == "0.25"  # an array gives infinity, and a warning
    assert not recwarn
    with pytest.raises(HomeworkError, match="ZeroDivisionError"):
        inverse(0)


@pytest.mark.parametrize(
    ("questions", "message"),
    [
        ([Question("q", "", "", Value(1), solution="q = 2")], "must be code that sets"),
        ([Question("q", "", "", Value(1))], "give a `solution`"),
        ([Question("q", "", "", Value(1, [Mistake("near", 1.01, "")]))], "near"),
        ([Question("q", "", ""), Question("Q", "", "")], "both use q"),
        ([Question("q", "", "", lambda v: 3, lambda rng: {"v": 1})], "must give a Value"),
        ([Question("q", "", "", lambda v: v / 0, lambda rng: {"v": 1})], "q: ZeroDivisionError"),
        ([Question("q", "", "", lambda: 1, lambda rng: {"a b": 1})], "'a b' cannot be"),
        ([Question("q", "", "", lambda v: Value(1))], "give `data`"),
    ],
)
def test_an_unfair_question_is_refused(tmp_path, questions, message):
    with pytest.raises(HomeworkError, match=message):
        assign(tmp_path / "hw1", questions)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("QUESTIONS = [Question('late', '', '')]", "results use 'late'"),
        ("QUESTIONS = [Question('q')]", "mine.py, line 2: TypeError"),
        ("QUESTIONS = [", "line 2"),
        ("questions = []", "must define QUESTIONS"),
    ],
)
def test_a_slip_in_the_file_is_one_line_that_names_it(tmp_path, capsys, line, message):
    source = tmp_path / "mine.py"
    source.write_text(
        f"from lsq_course.homework.question import Question\n{line}", encoding="utf-8"
    )
    assert main(["assign", str(tmp_path / "hw1"), "--private", str(source)]) == 1
    assert message in capsys.readouterr().err


def test_a_function_whose_inputs_depend_on_the_data_is_refused():
    """The notebook holds one set of inputs, so most students' records would be of the wrong one."""
    task, draw = lambda v: Function(spread, [(v,)]), lambda rng: {"v": rng.integers(1, 90, 4)}
    with pytest.raises(HomeworkError, match="may not depend on the data"):
        freeze(Question("spread", "", "", task, draw), np.random.default_rng(0), 3)


def spread(x):
    return x.max() - x.min()


def test_a_variants_slack_is_the_same_alone_or_among_others():
    def methods(cm, bed):
        yield (cm[bed == "north"] ** 2).sum() / 7

    beds = [["north", "south", "north"]] * 2 + [["south", "north", "north"], ["north"] * 4]
    variants = []
    for start, bed in enumerate(beds, start=1):
        cm = start * 1.2345 + np.arange(len(bed))
        (right,) = methods(cm, np.array(bed))
        variants.append({"data": {"cm": cm.tolist(), "bed": bed}, "key": {"right": [right]}})
    together = list(slacks(methods, variants))
    assert together == [next(slacks(methods, [variant])) for variant in variants]
    assert all(0 < slack < 0.1 for slack in together)
