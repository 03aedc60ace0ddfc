"""Text files, as people save them."""

import csv
import io
from pathlib import Path

import ipywidgets
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_course.data import AmbiguousFile, parse, read_table
from lsq_course.data.cells import read_cells
from lsq_course.data.options import LIMITS
from lsq_course.maths import DataError

SHARED = Path(__file__).parents[3] / "shared" / "tables"
CLEAN = "site,x,y\nKöln,0.5,1200\nNew Kent,-1.25,15\nÅrhus,2,7\n"
EXPECTED = {"site": ["Köln", "New Kent", "Århus"], "x": [0.5, -1.25, 2], "y": [1200, 15, 7]}


def read(text, **options):
    return read_table(text.encode(), **options)


def contents(table):
    return {name: table[name].tolist() for name in table.columns}


def column(*cells, **options):
    """A table whose column "v" holds these cells."""
    return read("i;v\n" + "".join(f"{i};{cell}\n" for i, cell in enumerate(cells)), **options)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the sample files in ../shared/tables")
def test_every_shared_file_holds_the_same_table():
    with (SHARED / "utf8.csv").open(encoding="utf-8") as file:
        (site, *sites), *numbers = zip(*csv.reader(file), strict=True)
    expected = {site: sites} | {name: list(map(float, cells)) for name, *cells in numbers}
    for path in SHARED.glob("*.csv"):
        assert contents(read_table(path)) == expected, path.name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", ", ", "   "])
def test_encodings_line_ends_and_delimiters(encoding, line_end, delimiter):
    content = CLEAN.replace(",", delimiter).replace("\n", line_end).encode(encoding)
    assert contents(read_table(content)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["é", "aKöln", "µg", "°C", "€", "Zoë Ñ", "m²", "“a”", "São"])
def test_a_short_file_keeps_its_accents(encoding, name):
    assert read_table(f"{name},y\n1,2\n3,9".encode(encoding)).columns == [name, "y"]


@pytest.mark.parametrize(
    "text",
    [
        "Trial, north field, spring\n\n" + CLEAN,
        "Trial,,\n,,\n" + CLEAN + ",,\n,,\n",
        "Exported,2025-01-31\nRows,3\nBy,AB\n" + CLEAN,
        "# one, two, three\n" + CLEAN.replace("\nNew", "\n# moved, 1, 2\n \nNew"),
        '# sizes,"in inches\n' + CLEAN,
        "sep=;\n" + CLEAN.replace(",", ";"),
        ",Measured,Measured\n" + CLEAN,
        CLEAN.replace("y\n", "y\n,kg,t\n", 1),
        CLEAN.replace("y\n", "y\n(name),(kg),(t)\n", 1),
        CLEAN.replace("y\n", "y\n,bushels,acres\n", 1),
        CLEAN.replace("\n", ",\n"),
        "".join(f",{line.replace(',', ',,')}\n" for line in CLEAN.splitlines()),
        CLEAN.replace("ö", "o\u0308").replace("site,x", " site , x "),
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        CLEAN.replace("1200", '"1,200"'),
        CLEAN + "\nSource: our own trial\n",
        'site x y\nKöln 0,5 1200\n"New Kent" -1,25 15\nÅrhus 2 7\n',
        "|site|x|y|\n|---|--:|--:|\n|Köln|0.5|1200|\n|New Kent|-1.25|15|\n|Århus|2|7|\n",
    ],
)
def test_what_surrounds_a_table_does_not_change_it(text):
    assert contents(read(text)) == EXPECTED


@pytest.mark.parametrize(
    "text, expected",
    [
        ("1,2\n3,4\n", {"column 1": [1, 3], "column 2": [2, 4]}),
        ("My trial\n1.5,2\n3,4\n", {"column 1": [1.5, 3], "column 2": [2, 4]}),
        ("0,5;1,5\n2,5;3,5\n", {"column 1": [0.5, 2.5], "column 2": [1.5, 3.5]}),
        ("a,1\nb,2\n", {"column 1": ["a", "b"], "column 2": [1, 2]}),
        ("# x y\n1 2\n3 4\n", {"x": [1, 3], "y": [2, 4]}),
        ("#,y\n1,2\n3,4\n", {"#": [1, 3], "y": [2, 4]}),
        ("plot,y\n#1,2\n#2,4\n", {"plot": ["#1", "#2"], "y": [2, 4]}),
        (",y\n0,2\n1,4\n", {"column 1": [0, 1], "y": [2, 4]}),
        ("y,y\n1,2\n3,4\n", {"y": [1, 3], "y (column 2)": [2, 4]}),
        ("site,2024,2025\na,1,2\nb,3,4\n", {"site": ["a", "b"], "2024": [1, 3], "2025": [2, 4]}),
        ("dose,1,2\n5,6,7\n8,9,3\n", {"dose": [5, 8], "1": [6, 9], "2": [7, 3]}),
        ("2019,2000\n2020,2500\n", {"column 1": [2019, 2020], "column 2": [2000, 2500]}),
        ("Author,AB\nt,v\n1,2\n3,4\n", {"t": [1, 3], "v": [2, 4]}),
        ("season,y\n2008/09,1\n2009/10,3\n", {"season": ["2008/09", "2009/10"], "y": [1, 3]}),
        ("x\n1.5\n2\n", {"x": [1.5, 2]}),
        ("body mass\n1.5\n2\n", {"body mass": [1.5, 2]}),
        ("x,y\n1,2\n", {"x": [1], "y": [2]}),
        ("at,y\n1 High St 2,3\n4 Low St 5,6\n", {"at": ["1 High St 2", "4 Low St 5"], "y": [3, 6]}),
        ("id,y\n1_2,3\n1_3,4\n", {"id": ["1_2", "1_3"], "y": [3, 4]}),
    ],
)
def test_headers(text, expected):
    assert contents(read(text)) == expected


def test_the_header_row_can_be_named():
    assert contents(read("10,20\n1,2\n3,4\n", header=1)) == {"10": [1, 3], "20": [2, 4]}
    assert read("2020,2021\n1,2\n3,4\n", header=0)["column 1"].tolist() == [2020, 1, 3]


def test_a_units_row_labels_the_axes():
    assert read("x,y\nkg,[t]\n1,2\n3,4\n").label("y") == "y (t)"


@pytest.mark.parametrize(
    "closing",
    ["Total,1.25,1222", "MEAN:,0.4,407", ",1.25,1222", "Total yield,,1222", "Sum,1,2\nMax,2,9"],
)
def test_a_closing_total_is_left_out_aloud(closing, capsys):
    assert contents(read(CLEAN + closing)) == EXPECTED
    assert "Left out row 5" in capsys.readouterr().out


@pytest.mark.parametrize("label", ["Max", "Total Recall", "Meanwood"])
def test_a_last_row_that_only_sounds_like_a_total_stays(label):
    assert read(f"{CLEAN}{label},3,4\n")["site"][-1] == label


def test_a_total_in_a_column_of_numbers():
    assert contents(read("x,y\n1,2\n3,4\nTotal,6\n")) == {"x": [1, 3], "y": [2, 4]}


@pytest.mark.parametrize("text", ["r,y\nAverage,1\nGood,5\nAverage,3\n", "y,r\n1,a\n5,b\n3,Mean\n"])
def test_a_category_called_average_stays(text):
    assert read(text, quiet=True)["y"].tolist() == [1, 5, 3]


def test_subtotals_are_left_out_aloud():
    assert "row 4" in read("site,y\na,1\nb,2\nSubtotal,3\nc,4\n").notes[0]


@pytest.mark.parametrize("cell", ["", "NA", "n/a", "#N/A", " NaN ", "-"])
@pytest.mark.parametrize("row", [0, 1, 3])
def test_missing_cells(cell, row):
    cells = ["1.5"] * 4
    cells[row] = cell
    table = read("v,w\n" + "".join(f"{cell},7\n" for cell in cells))
    assert np.flatnonzero(np.isnan(table["v"])).tolist() == [row]


@pytest.mark.parametrize(
    "cell", ["lost", "about 3", "<0.1", "inf", "1e999", "#DIV/0!", "10²", "5%"]
)
@pytest.mark.parametrize("row", [0, 1, 3])
@pytest.mark.parametrize("line", ["{},7", "7,{}", "a,{}", "{},a"])
def test_one_stray_cell_makes_its_column_unusable(cell, row, line):
    cells = ["1.5"] * 4
    cells[row] = cell
    header = "v,w" if line.startswith("{") else "w,v"
    table = read("\n".join([header, *map(line.format, cells)]))
    assert len(table["w"]) == 4 and list(table.problems) == ["v"]
    with pytest.raises(DataError) as refusal:
        table.xy("v")
    assert f"row {row + 2} of 'v', {cell!r}" in str(refusal.value)


@pytest.mark.parametrize(
    "cells, values",
    [
        (["1,234.5", "1,200"], [1234.5, 1200]),
        (["1.234,5", "1.200"], [1234.5, 1200]),
        (["1\u00a0234,5", "1 200"], [1234.5, 1200]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["0,125", "1,250"], [0.125, 1.25]),
        (["−2.5", "(2.5)", "2.5-", "+.5", "1E3", "１２"], [-2.5, -2.5, -2.5, 0.5, 1000, 12]),
        (["$1,200.50", "-$3", "($4)"], [1200.5, -3, -4]),
        (["12,5 %", "7%"], [12.5, 7]),
    ],
)
def test_numbers(cells, values):
    assert column(*cells)["v"].tolist() == values


@pytest.mark.parametrize(
    "cell",
    [
        *["2025-03-31", "2025/3/31", "31/03/2025", "3/31/2025", "31.03.2025", "31-03-25"],
        *["31 Mar 2025", "31-Mar-25", '"March 31, 2025"', "Mon 31st March 2025", "31MAR2025"],
        *["2025-03-31T02:00:00+02:00", "3/31/25 12:00 AM", "2025-03-31 00:00:00Z"],
    ],
)
def test_dates(cell):
    table = column(cell, cell)
    assert table["v"][0] == np.datetime64("2025-03-31")
    assert any("two-digit years" in note for note in table.notes) == ("2025" not in cell)


def test_dates_without_marks_need_a_name_that_says_so():
    table = read("date,id\n20250228,20250228\n20250301,20250301\n")
    assert [values[1] for values in table.xy("date", "id")] == [1, 20250301]


def test_a_spreadsheets_day_numbers():
    table = read("Date,n\n45747,45747\n,1\n")
    assert table["date"].astype("datetime64[D]").astype(str).tolist() == ["2025-03-31", "NaT"]
    assert table["n"][0] == 45747


def test_an_impossible_date_is_a_stray_cell():
    assert "row 3" in column("2025-02-01", "2025-02-30", "2025-03-01").problems["v"]


@pytest.mark.parametrize(
    "cell, argument, readings",
    [
        ("1,234", "decimal", {".": 1234, ",": 1.234}),
        ("1.234", "decimal", {".": 1.234, ",": 1234}),
        ("03/04/2025", "day_first", {True: "2025-04-03", False: "2025-03-04"}),
    ],
)
def test_two_readings_are_refused_until_one_is_picked(cell, argument, readings):
    with pytest.raises(AmbiguousFile, match=f"row 2 of 'v'.* could be .* or .*{argument}=") as info:
        column(cell, cell)
    assert set(info.value.choices.values()) == set(readings)
    for choice, value in readings.items():
        assert str(column(cell, cell, **{argument: choice})["v"][0]).startswith(str(value))


def test_another_column_can_settle_a_reading():
    table = read("a;b;c;d\n1,234;0,5;03/04/2025;31/01/2025\n")
    assert (table["a"][0], table["c"][0]) == (1.234, np.datetime64("2025-04-03"))
    assert read("a,b\n1.234,5\n")["a"][0] == 1.234


def test_one_column_of_decimal_commas():
    with pytest.raises(AmbiguousFile, match="two cells or one number"):
        read("mass\n1,5\n2,25\n")
    assert contents(read("mass\n1,5\n2,25\n", decimal=",")) == {"mass": [1.5, 2.25]}


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "empty"),
        (b"x,y\n", "no rows of numbers"),
        (b"x,y\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", "Row 2 has 4 cells"),
        (b"x  y  z\n1  2  3\n4     6\n7  8  9\n", "Row 3 has 2 cells"),
        (b's,y\na,1\n"b,2\nc,3\n', "Row 3.*quotation mark"),
        (b'{"x": [1, 2]}', "not a table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
    ],
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(DataError, match=cause):
        read_table(content)


def test_every_kind_of_source(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(content := CLEAN.encode())
    entry = {"name": "mine.csv", "type": "", "size": 1, "content": memoryview(content)}
    upload = ipywidgets.FileUpload()
    with pytest.raises(DataError, match="No file has been uploaded"):
        read_table(upload)
    upload.set_state({"value": [entry | {"last_modified": 0}]})
    streams = [io.BytesIO(content), io.StringIO(CLEAN)]
    for source in [path, str(path), content, upload, upload.value, upload.value[0], *streams]:
        assert contents(read_table(source)) == EXPECTED
    assert read_table(upload).title == "mine.csv"
    with pytest.raises(DataError, match="Cannot open .*absent.csv"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(DataError, match="Cannot open .*book.xlsx"):
        read_table("~$book.xlsx")


@pytest.mark.parametrize("limit", ["bytes", "cells"])
@pytest.mark.parametrize("line", ["1,2\n", "1;2\n"])
def test_limits(monkeypatch, limit, line):
    monkeypatch.setitem(LIMITS, limit, 3000)
    with pytest.raises(DataError, match="more than 3,000"):
        read(line * 2000)


@pytest.mark.parametrize(
    "late",
    [
        *["b,1,2", "b,,2", "b,nan,2", "b,inf,2", "b,1_0,2", "b,1", "", ",,", "#b,1,2", '"b",1,2'],
        *['b,"1,234",2', "Total,1,2", " b ,1e3, 2", "NA,1,2", "b,0x10,2", "b,1,2,", "b.c,1.234,2"],
    ],
)
@pytest.mark.parametrize("tail", ["", "c,5,6\n"])
@pytest.mark.parametrize("style", [",.", "\t.", ";,"])
def test_the_quick_way_agrees_with_the_careful_one(monkeypatch, late, tail, style):
    text = "Title\n\ns,x,y\n" + "a,1.5,3\n" * 1200 + f"{late}\n{tail}"
    text = text.translate(str.maketrans(",.", style))
    settled = {"totals": True, "decimal": style[1] if "234" in late else None}
    quick = read(text, **settled)
    monkeypatch.setattr(parse, "read_plain_body", lambda *_: None)
    careful = read(text, **settled)
    assert (quick.notes, quick.problems) == (careful.notes, careful.problems)
    np.testing.assert_array_equal(quick.row_numbers, careful.row_numbers)
    for one, other in zip(quick.contents, careful.contents, strict=True):
        np.testing.assert_array_equal(one.values, other.values)


@pytest.mark.parametrize("late, last", [("5\t6\n\n", 6), ("5\t6,5", 6.5), ("5\t6.5", 6.5)])
@pytest.mark.parametrize("delimiter", ["\t", " ", "   "])
def test_a_long_file_of_whole_numbers_may_show_its_decimal_mark_late(late, last, delimiter):
    table = read(("x\ty\n" + "1\t2\n3\t9\n" * 600 + late).replace("\t", delimiter))
    assert (len(table), table["y"][-1]) == (1201, last)


@pytest.mark.parametrize(
    "row, late", [("2025-03-31,{}", "Total,7\n2025-04-01,2"), ("a,{}", ",\n,\nb,900\nb,901")]
)
def test_a_long_file_with_empty_cells_loses_its_subtotals_and_second_block(row, late):
    table = read("\n".join(["s,y", *map(row.format, [1.5, "", 2] * 400), late]))
    assert not table.problems and np.nanmax(table["y"]) == 2


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.tuples(*[st.floats(-1e12, 1e12)] * 2), min_size=1, max_size=8),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t.", " .", " ,"]),
)
def test_any_numbers_come_back_exactly_or_are_called_ambiguous(rows, style):
    delimiter, mark = style
    lines = [("x", "y"), *([repr(value).replace(".", mark) for value in row] for row in rows)]
    text = "\n".join(map(delimiter.join, lines))
    try:
        table = read(text)
    except AmbiguousFile:
        table = read(text, decimal=mark, totals=False, missing=[])
    assert list(zip(table["x"], table["y"], strict=True)) == rows


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*'12,,;\t \n\n\n"#x.-', "Total", "NA", "1/2/2025"]), max_size=30))
def test_any_text_gives_an_even_table_or_a_refusal(pieces):
    try:
        table = read("".join(pieces))
    except DataError:
        return
    assert {len(column.values) for column in table.contents} == {len(table)}
    assert "<table" in table._repr_html_()


def test_read_cells_interprets_nothing():
    content = "ID;Name\r\n007;Doe, Zoë\r\n\r\n#8;NA\r\n".encode("cp1252")
    assert read_cells(content) == [["ID", "Name"], ["007", "Doe, Zoë"], [], ["#8", "NA"]]


@pytest.mark.parametrize("text", ["Student ID\nab 123\ncd 456\n", "id\n1\n2\n"])
def test_read_cells_keeps_a_single_column_whole(text):
    assert read_cells(text.encode()) == [[line] for line in text.splitlines()]


@pytest.mark.parametrize(
    "above", ["# Exported 2027-01-04\n", '# By "me, today, at noon\n\n', "Class list,\n,\n", "7B\n"]
)
@pytest.mark.parametrize("delimiter", ",;\t")
def test_read_cells_starts_at_the_headings(above, delimiter):
    text = f"{above}student_id,name\n001,Al\n002,Bo\n".replace(",", delimiter)
    assert read_cells(text.encode()) == [["student_id", "name"], ["001", "Al"], ["002", "Bo"]]


def test_a_known_heading_tells_a_title_from_the_headings():
    rows = read_cells(b"Physics, spring\nID\n007\n", is_heading=lambda cell: cell == "ID")
    assert rows == [["ID"], ["007"]]
