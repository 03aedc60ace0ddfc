"""Files whose rows or cells are not all that they seem: each is read rightly, or we ask."""

from pathlib import Path

import numpy as np
import pytest

from lsq_course import fit_line
from lsq_course.data import AmbiguousFile, read_table
from lsq_course.data.cells import read_cells

FOUND = Path(__file__).with_name("files") / "found"
SIX = "".join(f"{x},{y}\n" for x, y in zip([1, 2, 3, 4, 5, 7], [3, 4, 8, 9, 11, 15], strict=True))


def read(text, **options):
    return read_table(text.encode(), quiet=True, **options)


@pytest.mark.parametrize(
    "name, columns, slope, said",
    [
        ("subtotals.csv", ("dose", "growth"), 2, "rows 5, 9"),
        ("unlabelled_mean.csv", ("x", "y"), 67 / 35, "row 9"),
        ("second_block.csv", ("x", "y"), 2, "row 10"),
        ("yyyymm.csv", ("Date", "Value"), 2 / 365.25, ""),
        ("r_write_table.txt", ("dose", "growth"), 2, ""),
        ("r_rownames_blank_last.tsv", ("dose", "growth"), 0.2, ""),
        ("databank_dots.csv", ("a [YR2000]", "b [YR2020]"), 2, "row 8"),
        ("stars.csv", ("Year", "J-D"), 2, "row 8"),
        ("no_header_stars.csv", ("column 1", "column 2"), 2, ""),
        ("forms_gmt.csv", ("Timestamp", "v"), 2, ""),
        ("mon_yy.csv", ("Month", "v"), 2 / 30.37, ""),
        ("durations.csv", ("km", "Time"), 5, ""),
        ("slope_rows.csv", ("x", "y"), 2, "row 9"),
        ("vernier.txt", ("Time", "Position"), 2, ""),
    ],
)
def test_found_files_give_their_six_points(name, columns, slope, said, capsys):
    x, y = read_table(FOUND / name).xy(*columns)
    assert len(x) == 6
    assert fit_line(x, y).slope == pytest.approx(slope, rel=2e-3)
    assert said in capsys.readouterr().out


@pytest.mark.parametrize(
    "name, readings, argument",
    [
        ("missing_code.csv", ["a code for no reading", "a measurement"], "missing"),
        ("one_point_among_commas.csv", ["4.5", "4500"], "decimal"),
        ("year_first.csv", ["11 March 2025", "25 March 2011"], "year_first"),
    ],
)
def test_found_files_in_doubt_are_asked_about(name, readings, argument):
    with pytest.raises(AmbiguousFile, match=f"{argument}=") as asked:
        read_table(FOUND / name)
    tables = [read_table(FOUND / name, **{argument: asked.value.choices[r]}) for r in readings]
    right, wrong = (fit_line(*table.xy(*table.columns)).slope for table in tables)
    assert right == pytest.approx(2) and abs(wrong - 2) > 1


def test_found_units_and_roster():
    assert read_table(FOUND / "vernier.txt").label("Position") == "Position (m)"
    assert read_table(FOUND / "durations.csv").label("Time") == "Time (min)"
    roster = read_cells((FOUND / "roster_comment.csv").read_bytes())
    assert roster == [["student_id", "name"], ["s001", "Al"], ["s002", "Bo"]]


@pytest.mark.parametrize(
    "below",
    [
        *["\n22,50\n", "\n3.67,8.33\n", "\n22,50\n3.67,8.33\n", "Total,50\n", ",50\n"],
        *["\nm,2.03\nb,0.9\n", "slope,2.03\nR²,0.99\n", "\n\n100,7\n200,9\n"],
        *["\nmass,volume,note\n1,2,a\n3,4,b\n", "\nRun 2\nt,v\n1,2\n3,4\n5,6\n"],
    ],
)
def test_what_is_typed_below_is_left_out_and_said(below):
    table = read(f"x,y\n{SIX}{below}")
    assert table["x"].tolist() == [1, 2, 3, 4, 5, 7]
    assert "Left out row" in table.notes[-1]


@pytest.mark.parametrize(
    "text, argument, rows",
    [
        (f"x,y\n{SIX}22,50\n", "totals", {True: 6, False: 7}),
        (f"x,y\n{SIX}3.667,8.333\n", "totals", {True: 6, False: 7}),
        ("x,y\n1,2\n2,4\n3,6\n6,12\n", "totals", {True: 3, False: 4}),
        ("sex,rate\nTotal,5.1\nMen,4\nWomen,6\n", "totals", {True: 2, False: 3}),
        (f"x,y\n{SIX}\n100,7\n200,9\n", "past_gaps", {True: 8, False: 6}),
        (f"x,y\n{SIX}\n\n{SIX}", "past_gaps", {True: 12, False: 6}),
        (f"x,y\n{SIX}\nx,y\n{SIX}", "past_gaps", {True: 12, False: 6}),
        ("n\tx\ty\n1\t5\t3\t\n2\t6\t9\t\n", "row_names", {True: 2, False: 2}),
    ],
)
def test_rows_in_doubt_are_asked_about(text, argument, rows):
    with pytest.raises(AmbiguousFile, match=f"could be .* or .*{argument}=True"):
        read(text)
    assert {value: len(read(text, **{argument: value})) for value in rows} == rows


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,5\nSubtotal,7\n3,6\n4,9\nSubtotal,15\n",
        "g,x,y\na,1,2\na,2,5\n,3,7\nb,3,6\nb,4,9\n,7,15\n",
        "g,x,y\na,1,2\na,2,5\na mean,1.5,3.5\n\nb,3,6\nb,4,9\nb mean,3.5,7.5\n",
        "x,y\n\n1,2\n\n2,5\n\n\n3,6\n\n4,9\n",
    ],
)
def test_subtotals_and_spacing_are_not_rows(text):
    assert read(text)["y"].tolist() == [2, 5, 6, 9]


def test_a_code_is_emptied_only_in_the_columns_named():
    text = "age,depth\n70,1\n99,2\n85,99\n92,4\n"
    with pytest.raises(AmbiguousFile) as asked:
        read(text)
    table = read(text, missing=asked.value.choices["a code for no reading"])
    assert table["age"][1] == 99 and np.isnan(table["depth"][2])
    assert np.isnan(read(text, missing=[99])["age"][1])


def test_ordinary_tables_raise_no_question():
    random = np.random.default_rng(0)
    for _ in range(200):
        x = random.uniform(0, 100, random.integers(4, 30)).round(random.integers(3))
        y = (2 * x + random.normal(0, 9, len(x))).round(1)
        assert len(read("x,y\n" + "".join(f"{a},{b}\n" for a, b in zip(x, y, strict=True)))) == len(
            x
        )


@pytest.mark.parametrize(
    "cells, values, unit",
    [
        (["59:30", "1:02:15", "1 day, 0:00:00"], [59.5, 62.25, 1440], "min"),
        (["25:30", "26:15"], [25.5, 26.25], "h or min"),
        (["11:30 AM", "1:15 PM"], [690, 795], "min"),
        (
            ["2025/03/08 1:00 AM EST", "2025/03/10 2:00 AM EDT"],
            [0, 2],
            "days since 2025-03-08 06:00",
        ),
        (["2020M01", "2020M03"], [0, 60], "days since 2020-01-01"),
        (["11/03/25", "13/03/25"], [0, 2], "days since 2025-03-11"),
        (["99-12-30", "00-01-01"], [0, 2], "days since 1999-12-30"),
    ],
)
def test_times(cells, values, unit):
    table = read("t;y\n" + "".join(f"{cell};1\n" for cell in cells))
    assert (table.xy("t")[0].tolist(), table.unit("t")) == (values, unit)


def test_times_of_day_that_pass_midnight_are_refused():
    assert "midnight" in read("t,y\n23:58:00,1\n23:59:00,2\n00:00:00,4\n").problems["t"]


def test_a_column_of_signs_is_text():
    assert read("treated,y\n+,1\n-,2\n+,4\n")["treated"].tolist() == ["+", "-", "+"]
