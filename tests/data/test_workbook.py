import io
import zipfile
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from lsq_course.data import AmbiguousFile, read_table
from lsq_course.data.cells import read_cells
from lsq_course.data.options import LIMITS
from lsq_course.maths import DataError

FILES = Path(__file__).with_name("files")  # each holds TRIAL
TRIAL = [
    ["site", "day", "x", "y"],
    ["Köln", date(2025, 3, 4), 1.234, 10],
    ["Kent", date(2025, 3, 9), 2.5, 20],
]


def xlsx(cells=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for address, value in dict(cells).items():
        sheet[address] = value
        sheet[address].number_format = "0.00"
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods_with(extra_rows):
    with (
        zipfile.ZipFile(FILES / "trial.ods") as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            end = b"</table:table>"
            new.writestr(name, old.read(name).replace(end, extra_rows.encode() + end))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_every_format_gives_the_same_table(kind):
    table = read_table(xlsx(Trial=TRIAL) if kind == "xlsx" else FILES / f"trial.{kind}")
    assert table["site"].tolist() == ["Köln", "Kent"]
    np.testing.assert_array_equal(table.xy("day", "x", "y"), [[0, 5], [1.234, 2.5], [10, 20]])


def test_the_first_sheet_with_data_is_read_and_the_others_are_named():
    content = xlsx(Notes=[["Exported", 2025]], Trial=TRIAL, More=[["a", "b"], [1, 2]])
    table = read_table(content)
    assert (table.sheet, table.sheets) == ("Trial", ("Notes", "Trial", "More"))
    assert "'Notes', 'More'" in table.notes[0]
    assert read_table(content, sheet="more").columns == ["a", "b"]
    with pytest.raises(DataError, match="no sheet called 'Trail'.*'Trial'"):
        read_table(content, sheet="Trail")


def test_stored_numbers_owe_nothing_to_the_decimal_mark():
    content = xlsx(Data=[["x", "y"], [1.234, "1,234"], [2.345, 0.5]])
    with pytest.raises(AmbiguousFile, match="'1,234'"):
        read_table(content)
    table = read_table(content, decimal=",")
    assert (table["x"].tolist(), table["y"].tolist()) == ([1.234, 2.345], [1.234, 0.5])


def test_errors_are_named_by_the_spreadsheets_own_row():
    table = read_table(xlsx(Data=[[], [None, "x", "y"], [None, 1, "#N/A"], [None, "#DIV/0!", 2]]))
    assert "row 4 of 'x', '#DIV/0!'" in table.problems["x"]
    assert np.isnan(table["y"][0])


def test_a_far_away_cell_is_refused_but_far_away_formatting_is_not():
    with pytest.raises(DataError, match="row 1,048,576 and column 16,384"):
        read_table(xlsx({"XFD1048576": 1}, Trial=TRIAL))
    assert len(read_table(xlsx({"XFD9000": None}, Trial=TRIAL))) == 2


def test_repeats_in_an_ods_file_count_only_when_they_hold_something():
    rows = (
        '<table:table-row table:number-rows-repeated="1000000">'
        '<table:table-cell table:number-columns-repeated="1000" {}/></table:table-row>'
    )
    assert len(read_table(ods_with(rows.format("")))) == 2
    with pytest.raises(DataError, match="limit of 10,000,000 cells"):
        read_table(ods_with(rows.format('office:value-type="float" office:value="1"')))


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setitem(LIMITS, "bytes when unpacked", 100_000)
    with pytest.raises(DataError, match="100,000 bytes when unpacked"):
        read_table(xlsx(Data=[[1, 2]] * 2000))


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_file_cut_short_is_refused(kind):
    content = xlsx(Trial=TRIAL) if kind == "xlsx" else (FILES / f"trial.{kind}").read_bytes()
    with pytest.raises(DataError, match="cannot be opened as a workbook"):
        read_table(content[: len(content) // 2])


def test_read_cells_gives_whole_numbers_without_a_point():
    assert read_cells(xlsx(Class=[["id", "mark"], [1234567, 7.5]]))[1] == ["1234567", "7.5"]


@pytest.mark.parametrize("year", [str, int])
@pytest.mark.parametrize("gap", [None, "..", "…"])
def test_a_world_bank_indicator(year, gap):
    above = [["Data Source", "World Development Indicators"], ["Last Updated Date", 45839], []]
    header = ["Country Name", "Indicator Name", *map(year, range(2020, 2025))]
    values = [[gap, gap, 2000, gap, gap], [gap, 1.5, 2.5, 3, gap], [gap, 4, gap, 5.5, gap]] * 3
    rows = [[f"Land {chr(65 + i)}", "Population, total", *row] for i, row in enumerate(values)]
    below = [[], [], ["Data from database: World Development Indicators"], ["Last Updated: 2025"]]
    table = read_table(xlsx(Data=[*above, header, *rows, *below], Metadata=[["Code", "Region"]]))
    assert (len(table), table.columns[:4]) == (9, [*header[:2], "2020", "2021"])
    np.testing.assert_array_equal(table.xy("2021", "2023"), [[1.5, 4] * 3, [3, 5.5] * 3])


@pytest.mark.parametrize("reporting", [range(2, 40, 2), range(5, 40, 5), range(1, 39)])
def test_a_world_bank_databank_extract(reporting):
    """DataBank's layout, with simulated numbers: ".." fills the gaps, and the source comes last."""
    years = [f"{year} [YR{year}]" for year in (1990, 2000, 2023, 2024)]
    header = ["Series Name", "Series Code", "Country Name", "Country Code", *years]
    values = [[i / 3, i * i, 90 - i, ".."] if i in reporting else [".."] * 4 for i in range(40)]
    rows = [["Population, total", "SP.POP", f"Land {i}", f"L{i}", *v] for i, v in enumerate(values)]
    below = [["Data from database: World Development Indicators"], ["Last Updated: 07/01/2025"]]
    about = [["Code", "License Type"], ["SP.POP", "CC BY-4.0"]]
    table = read_table(
        xlsx(**{"Data": [header, *rows, [], [], [], *below], "Series - Metadata": about})
    )
    assert (len(table), table.columns, table.numeric_columns) == (40, header, years)
    expected = [[i / 3 for i in reporting], [90 - i for i in reporting]]
    np.testing.assert_allclose(table.xy(years[0], years[2]), expected, rtol=1e-15)


def test_a_world_bank_price_list():
    above = [["Commodity Price Data"], ["monthly prices in nominal US dollars"], []]
    header = [
        [None, "Crude oil, average", "Coal"],
        [None, "($/bbl)", "($/mt)"],
        [None, "OIL", "CO"],
    ]
    rows = [["1960M01", 1.63, "…"], ["1960M02", 1.7, 7.8], ["1960M03", 1.9, 8.1]]
    table = read_table(xlsx(Prices=[*above, *header, *rows]))
    assert table.label("Coal") == "Coal ($/mt)"
    np.testing.assert_array_equal(table.xy("column 1", "Coal"), [[31, 60], [7.8, 8.1]])
