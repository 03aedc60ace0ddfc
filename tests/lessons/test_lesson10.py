"""What lesson 10 shows in Markdown, which no notebook run would check."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
import statsmodels.api as sm

import lsq_course as lsq
from lsq_course.figures.chooser import Chooser

NOTEBOOK = nbformat.read(Path(__file__).parents[2] / "notebooks/10_your_own_data.ipynb", 4)
x, y = lsq.load("cars").xy("speed", "distance")


def block(language, holding=""):
    prose = "\n".join(cell.source for cell in NOTEBOOK.cells if cell.cell_type == "markdown")
    [text] = [t for t in re.findall(rf"```{language}\n(.*?)```", prose, re.S) if holding in t]
    return text


def test_the_statsmodels_snippet_gives_the_packages_fit(capsys):
    names, fit = {"x": x, "y": y}, lsq.fit_line(x, y)
    exec(block("python", "statsmodels"), names)
    assert [names[name] for name in ("slope", "intercept", "low", "high")] == pytest.approx(
        [fit.slope, fit.intercept, *fit.slope_interval()]
    )
    summary = capsys.readouterr().out
    assert all(word in summary for word in ("x1", "const", "coef", "std err", "[0.025"))


def test_the_snippet_for_more_columns_runs_with_the_readers_names():
    _, _, unpacking, fitting = block("python", "mine.table").splitlines()
    names = {"lsq": lsq, "mine": Chooser(), "names": ["flipper_length", "bill_length", "body_mass"]}
    exec(unpacking, names)
    assert eval(fitting, names).n == 342


def test_no_prose_is_about_the_example():
    prose = " ".join(cell.source for cell in NOTEBOOK.cells if cell.cell_type == "markdown")
    assert not re.search("penguin|flipper|gentoo", prose, re.I)


def test_the_linest_block_is_the_fit_of_the_first_eight_cars():
    result = sm.OLS(y[:8], sm.add_constant(x[:8])).fit()
    expected = [
        result.params[::-1],
        result.bse[::-1],
        [result.rsquared, np.sqrt(result.scale)],
        [result.fvalue, result.df_resid],
        [result.ess, result.ssr],
    ]
    np.testing.assert_allclose(np.loadtxt(block("text").splitlines()), expected, atol=5e-4)


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,2\n2,3\n4,9\n",
        "a,b\n1,5\n2,5\n4,5\n7,5\n",
        "a,b\n1,7\n2,14\n4,28\n9,63\n",
        "a,b\n0,1\n0,2\n0,4\n1,9\n",
        "t,b\n1700000000000,1\n1700000000010,2\n1700000000020,4\n1700000000040,5\n",
        "a,b\n1e-30,1e40\n2e-30,3e40\n5e-30,4e40\n6e-30,9e40\n",
        "day,$\\x_$\n2025-01-01,1\n2025-02-01,3\n2025-04-01,4\n2025-05-01,9\n",
    ],
    ids=["three rows", "level", "perfect", "one point rules", "timestamps", "extreme", "dates"],
)
def test_the_cells_that_use_the_file_run_on_awkward_ones(content, tmp_path, capsys):
    (tmp_path / "mine.csv").write_text(content, encoding="utf-8")
    first, *rest = (cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code")
    names = {"mine": Chooser()}
    names["mine"].path.value = str(tmp_path / "mine.csv")
    for source in [first, *(s for s in rest if "lesson." not in s and "choose_data" not in s)]:
        exec(source, names)
    slope = names["mine"].report().fit.slope
    assert [names["slope"], names["coefficients"][0]] == pytest.approx([slope] * 2, 1e-4, 1e-12)
    assert not re.search(r"\b(nan|inf)\b", capsys.readouterr().out)
