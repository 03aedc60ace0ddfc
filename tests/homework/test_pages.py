"""Markdown and maths on a page, the feedback page, and the class report."""

import inspect
import re

import pytest

from lsq_course.homework.bank import BANK
from lsq_course.homework.dollars import for_jupyter
from lsq_course.homework.returning.pages import markdown


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5.",
        "Between $5 and $10 each.",
        "$5/$6",
        "5 $ or 6 $ each",
        "US$5, or US$ 7",
        "y = $5 a day, or x = 6 $ an hour",
    ],
)
def test_money_stays_money(text):
    assert markdown(text) == f"<p>{text}</p>\n"


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"At $5 each, $\hat\beta_1$ is $x$.", ["<math>"] * 2),
        (r"So $ x_i * y_i * z $ and $ y = 2x $", ["<math>"] * 2),
        ("$$\na_1\n+ b_1\n$$", ['<math display="block">']),
        ("It is\n$$\\frac{a}{b}$$ here", ['<math display="block">']),
        ("\\begin{align}a &= b \\\\ c &= d\\end{align}", ['<math display="block">']),
        (r"`$x$` and \$x\$ and $\nonsense{x}$", []),
    ],
)
def test_maths_is_typeset(text, formulas):
    assert re.findall("<math[^>]*>", markdown(text)) == formulas
    assert "<em>" not in markdown(text)


def test_jupyter_is_told_which_dollar_signs_are_money():
    text = "At $5 each, $x$ and `$y`"
    assert for_jupyter(text) == text.replace("$5", "<span>&#36;</span>5")


def test_all_the_banks_maths_is_typeset():
    for question in (question for questions in BANK.values() for question in questions):
        text = question.prompt + question.solution * (question.task is None)
        assert "$" not in markdown(inspect.cleandoc(text)), question.name


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        r"$\text{<img src=x onerror=alert(1)>}$",
        r"$\href{javascript:alert(1)}{x}$",
        "[x](javascript:alert(1)) <https://example.org>",
        "![x](https://example.org/x.png) ![x](data:image/svg+xml;base64,AAAA)",
        '![x](data:image/png;base64,AAAA"onerror="alert(1))',
    ],
)
def test_a_students_markdown_runs_nothing_and_fetches_nothing(text):
    assert set(re.findall(r"<(\w+)", markdown(text))) <= {"p", "code", "math", "mtext"}


def test_a_feedback_page_has_the_question_the_answer_and_why_it_is_held(five):
    borrowed = "def pinned_slope(x, y, b): return np.linalg.lstsq(x[:, None], y - b)[0]"
    five.hand_in("s1.ipynb", five.notebook("s1", pinned_slope=borrowed))
    five.hand_in("s2.ipynb", five.notebook("s3"))
    five.hand_in("s3.ipynb", five.notebook("s3"))
    five.grade()
    own, other = (
        path.read_text("utf-8") for path in sorted((five.results / "feedback").iterdir())[:2]
    )
    assert all(markdown(question.prompt) in own for question in five.assignment.questions)
    assert borrowed in own
    assert re.search("Held for your instructor.*lstsq", own)
    assert "More than one file claims" in other
    assert "s3.ipynb" not in other
    assert "2 / 2" not in other


def test_the_report_opens_with_who_needs_help_and_names_every_mistake(five):
    wrong = {name: f"{name} = 7" for name in ("kettle_line", "spring_stretch", "half_slope_sse")}
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.hand_in("s2.ipynb", five.notebook("s2", **wrong))
    five.hand_in("s3.ipynb", five.notebook("s3", **wrong, candle_residuals=""))
    five.grade(roster=five.hand_in("../roster.csv", "s1\ns2\ns3\ns4"))
    report = (five.results / "report.html").read_text("utf-8")
    opening = report.split("<h2>")[1]
    assert opening.startswith("Who needs help")
    assert re.findall(r"(?<![/\w])s\d\b", opening) == ["s3", "s2", "s4"]
    mistakes = re.findall("× (.*)</summary>", report)
    assert "no answer" in mistakes
    assert len(mistakes) >= 4
    assert "other" not in mistakes
