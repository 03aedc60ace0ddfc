import numpy as np
import pytest

from lsq_course.data import read_table
from lsq_course.maths import DataError


@pytest.fixture
def table():
    return read_table(b"site,Dose mg,yield\na,1,2.5\nb,NA,3\nc,3,\nd,4,8\n")


def test_xy_leaves_out_incomplete_rows_and_says_which(table, capsys):
    x, y = table.xy("Dose mg", "yield")
    assert (x.tolist(), y.tolist()) == ([1, 4], [2.5, 8])
    assert capsys.readouterr().out == "Left out 2 of 4 rows for a missing value: rows 3, 4.\n"


def test_select_is_silent_and_keeps_text(table, capsys):
    selection = table.select("site", "yield")
    assert selection["site"].tolist() == ["a", "b", "d"]
    assert selection.row_numbers.tolist() == [2, 3, 5]
    assert "row 4" in selection.notes[-1] and not capsys.readouterr().out


def test_names_are_found_in_any_case_and_spacing(table):
    assert table[" dose  MG "][0] == 1
    with pytest.raises(DataError, match="nearest: 'yield'"):
        table["yeild"]
    with pytest.raises(DataError, match="Choose from: 'site', 'Dose mg', 'yield'"):
        table[0]


def test_names_that_differ_only_in_case_stay_apart():
    table = read_table(b"t,T\n1,20\n2,30\n")
    assert (table["t"][0], table["T"][0]) == (1, 20)


def test_text_cannot_be_fitted(table):
    assert table.numeric_columns == ["Dose mg", "yield"]
    with pytest.raises(DataError, match="'site' holds text.*'Dose mg', 'yield'"):
        table.xy("site", "yield")


def test_changing_an_array_leaves_the_table_alone(table):
    table["yield"][0] = table.xy("yield")[0][0] = 99
    assert table["yield"][0] == 2.5


@pytest.mark.parametrize("mask", [[0, 1, 1, 0], [True, False], True])
def test_where_needs_a_full_mask(table, mask):
    with pytest.raises(DataError, match="each of the 4 rows"):
        table.where(mask)


@pytest.mark.parametrize("rows", [np.array([True, False] * 2), [True] * 4, slice(2)])
def test_rows_in_square_brackets_point_to_where(table, rows):
    with pytest.raises(DataError, match=r"use `where\(mask\)`"):
        table[rows]


def test_dates_become_days_since_the_first(capsys):
    table = read_table(b"when,y\n2025-03-02 12:00,1\n2025-02-28,2\n")
    assert table["when"].dtype.kind == "M"
    np.testing.assert_array_equal(table.xy("when", "y")[0], [2.5, 0])
    assert "days since 2025-02-28" in capsys.readouterr().out
    assert table.label("when") == "when (days since 2025-02-28)"


def test_plain_text_display(table):
    assert repr(table).splitlines() == [
        "4 rows",
        "site  Dose mg  yield",
        "a           1    2.5",
        "b           –    3.0",
        "c           3      –",
        "d           4    8.0",
    ]


def test_text_stays_text_in_html():
    content = b"<i>site,$x_1$,y\n,(<u>),(t)\n<b>a,1,2\nb,<s>,3\nc,2,4\n"
    html = read_table({"name": "<em>.csv", "content": content})._repr_html_()
    for tag in ("i", "u", "b", "s", "em"):
        assert f"<{tag}>" not in html and f"&lt;{tag}&gt;" in html
    assert "$" not in html
