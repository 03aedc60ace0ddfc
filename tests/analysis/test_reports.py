import re
from xml.etree import ElementTree

import numpy as np
import pytest
import statsmodels.api as sm
from PIL import Image

import lsq_course as lsq
from benchmarks.reports import simulated
from lsq_course.analysis.findings import findings
from lsq_course.analysis.wording import rounded

FORCE, EXTENSION, BARS = [1, 2, 3, 4, 5, 6], [2.7, 4.9, 7.7, 9.8, 12.9, 14.8], [0.1, 0.2, 0.4] * 2


def table(header, *columns):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    return lsq.read_table("\n".join([header, *rows]).encode(), quiet=True)


def spring(**settings):
    data = table("force (N),extension [cm],sd", FORCE, EXTENSION, BARS)
    return lsq.report(data, "force (N)", "extension [cm]", **settings)


def test_the_words_have_units_and_no_more_digits_than_are_warranted():
    report = spring()
    assert report.equation == "extension = 2.474 × force + 0.14"
    assert re.search(r"slope +2.474 +0.066 +2.291 to 2.657 +cm per N", repr(report))
    assert report.sentence == (
        "Among 6 observations with force from 1 N to 6 N, where force was 1 N higher, extension "
        "was on average 2.474 cm higher (95% interval 2.291 to 2.657 cm)."
    )


@pytest.mark.parametrize(
    "value, doubt, text",
    [
        (-5780.83, 305.8, "−5,780"),
        (2.5, 0.0996, "2.50"),
        (9.9996, 0.02, "10.000"),
        (0.004, 3, "0"),
        (1.60218e-19, 3.1e-22, "1.6022 × 10⁻¹⁹"),
        (6.0221e23, 4e21, "6.022 × 10²³"),
        (0.25, 0, "0.25"),
    ],
)
def test_rounding(value, doubt, text):
    assert rounded(value, doubt) == text


@pytest.mark.parametrize("errors", [None, "sd"])
@pytest.mark.parametrize("origin", [False, True])
@pytest.mark.parametrize(
    "log_x, log_y", [(False, False), (True, False), (False, True), (True, True)]
)
def test_every_setting_fits_what_statsmodels_fits(errors, origin, log_x, log_y):
    fit = spring(errors=errors, through_origin=origin, log_x=log_x, log_y=log_y).fit
    x, y = np.log(FORCE) if log_x else FORCE, np.log(EXTENSION) if log_y else EXTENSION
    weights = (np.divide(BARS, EXTENSION if log_y else 1) ** -2) if errors else 1
    theirs = sm.WLS(y, x if origin else sm.add_constant(x), weights).fit()
    assert fit.slope_interval() == pytest.approx(theirs.conf_int()[-1])


@pytest.mark.parametrize(
    "y, settings, words",
    [
        ([9, 7.1, 4.9, 3], {}, "2.020 lower (95% interval 1.837 to 2.203)"),
        ([5, 7, 4, 6], {}, "leave the direction open"),
        ([1.1, 1.21, 1.331, 1.4641], {"log_y": True}, "typically 10% higher"),
        ([1, 4, 9, 16], {"log_x": True, "log_y": True}, "twice as large, y was typically 300%"),
    ],
)
def test_sentences(y, settings, words):
    assert words in lsq.report(table("x,y", [1, 2, 3, 4], y), "x", "y", **settings).sentence


def test_dates_are_given_as_dates_and_timestamps_keep_a_usable_equation():
    days = ["2020-01-01", "2021-01-01", "2022-01-01", "2024-01-01"]
    report = lsq.report(table("day,y", days, [0, 2.1, 3.9, 8]), "day", "y")
    assert "from 2020-01-01 to 2024-01-01, where day was a year later" in report.sentence
    times = 1_700_000_000 + 60 * np.arange(4)
    report = lsq.report(table("t,y", times, [20, 21, 23, 24]), "t", "y")
    assert report.equation == "y = 0.0233 × (t − 1700000090) + 22.00"


def test_each_group_has_its_line_and_rows_left_out_are_named():
    data = table("g,x,y", "aaaabbbc", [1, 2, 3, 4, 1, 2, 4, 1], [2, 4, "", 8, 5, 4, 2, 9])
    report = lsq.report(data, "x", "y", group="g")
    assert {name: fit.slope for name, fit in report.fits.items()} == {"a": 2, "b": -1}
    assert "row 4" in report.notes[0] and "'c', in row 9" in report.notes[1]
    with pytest.raises(lsq.DataError, match=r"fits\['a'\]"):
        _ = report.fit


@pytest.mark.parametrize(
    "settings, cause",
    [
        ({"log_x": True}, "'x' is 0 or less in row 2"),
        ({"errors": "x"}, "'x' is 0 or less in row 2"),
        ({"errors": "g"}, "'g' holds text"),
        ({"group": "y"}, "12 different values"),
        ({"group": "colour"}, "no column called 'colour'"),
        ({"level": 95}, "level"),
    ],
)
def test_refusals(settings, cause):
    with pytest.raises(lsq.DataError, match=cause):
        lsq.report(table("g,x,y", "ab" * 6, range(12), np.arange(12) ** 2), "x", "y", **settings)


def test_anscombes_quartet_gets_four_different_verdicts():
    found = [lsq.report(lsq.load("anscombe"), f"x{k}", f"y{k}").findings for k in "1234"]
    assert [[f.kind for f in each] for each in found] == [[], ["bend"], ["row"], ["row"]]
    assert "Row 3 lies far above" in found[2][0].text and "Row 8 decides" in found[3][0].text


@pytest.mark.parametrize("kind", ["bend", "fan", "runs", "row"])
def test_each_fault_is_found(kind):
    assert findings(simulated(kind, 100, np.random.default_rng(0)))[0].kind == kind


def test_an_offset_and_wrong_error_bars_are_found():
    data = table("x,y,sd", FORCE, np.add(EXTENSION, 5), [0.01] * 6)
    report = lsq.report(data, "x", "y", errors="sd", through_origin=True)
    assert [finding.kind for finding in report.findings] == ["origin", "bars"]


@pytest.mark.parametrize("case", ["even x", "skewed x", "true error bars", "through the origin"])
def test_well_behaved_data_seldom_raise_a_finding(case):
    random = np.random.default_rng(1)
    assert sum(bool(findings(simulated(case, n, random))) for n in [8, 20, 100] * 100) < 15


def test_files_are_what_their_names_say_and_text_stays_text(tmp_path):
    x, y = "<script>a</script>", "$\\b_{$ (<i>)"
    report = lsq.report(table(f"g,{x},{y}", ["<u>"] * 6, FORCE, EXTENSION), x, y, group="g")
    for kind in "html", "png", "svg", "pdf":
        report.save(tmp_path / f"r.{kind}")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert not re.search(r"<(script|i|u|link)\b|(src|href)=\"(?!data:)", page)
    assert "&lt;script&gt;" in page
    with Image.open(tmp_path / "r.png") as picture:
        assert picture.size == (2160, 1560)
    assert ElementTree.parse(tmp_path / "r.svg").getroot().tag.endswith("svg")
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
    for name, cause in ("mine.csv", "must end in"), ("absent/r.html", "Cannot write"):
        with pytest.raises(lsq.DataError, match=cause):
            report.save(tmp_path / name)


@pytest.mark.parametrize(
    "x, y",
    [
        ([1, 2, 4, 7], [5, 5, 5, 5]),
        ([0.1, 0.2, 0.3, 0.7], [0.3, 0.6, 0.9, 2.1]),
        ([0, 0, 0, 0, 1], [1, 2, 4, 3, 9]),
        ([1e-30, 2e-30, 5e-30], [1e40, 3e40, 4e40]),
    ],
)
def test_awkward_data_give_a_whole_report(x, y):
    report = lsq.report(table("x,y", x, y), "x", "y")
    assert not re.search(r"\b(nan|inf|undefined)\b|10⁻¹[5-7]", repr(report))
    assert "<img" in report._repr_html_()


def test_a_tiny_scale_goes_in_the_axis_label_and_a_crowd_keeps_its_stray():
    x, noise = np.random.default_rng(0).normal(size=(2, 20_000))
    noise[777] = 40
    report = lsq.report(table("x,charge (C)", x, 1e-20 * (x + noise)), "x", "charge (C)")
    above = report._figure.fig.axes[0]
    assert above.get_ylabel() == "charge (10⁻¹⁹\u00a0C)"
    assert max(line.get_ydata().max() for line in above.lines) == 1e-20 * (x + noise).max()


@pytest.mark.parametrize("x", [1.7e9 + np.arange(6), [f"2025-03-0{k}" for k in FORCE]])
def test_long_names_and_numbers_stay_inside_the_figure(x):
    g, u, v = (f"{letter} is a column with a very long name indeed " * 3 for letter in "guv")
    data = table(f"{g},{u},{v}", ["a long label " * 3] * 6, x, np.add(EXTENSION, -1e9))
    fig = lsq.report(data, u, v, group=g)._figure.fig
    drawn, (legend,) = fig.get_tightbbox(), fig.legends
    assert fig.bbox_inches.contains(*drawn.min) and fig.bbox_inches.contains(*drawn.max)
    assert legend.get_window_extent().x0 > fig.axes[0].bbox.x1


def test_the_code_does_not_pretend_to_repeat_a_filtered_table():
    cars = lsq.load("cars")
    assert "lsq.load('cars')" in lsq.report(cars, "speed", "distance").code
    assert "load" not in lsq.report(cars.where(cars["speed"] > 9), "speed", "distance").code


def test_the_code_names_no_home_folder_and_still_finds_the_file(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "mine.csv").write_text("x,y\n1,2\n2,5\n4,6\n")
    code = lsq.report(lsq.read_table(tmp_path / "mine.csv"), "x", "y").code
    exec(code, names := {})
    assert tmp_path.name not in code and len(names["table"]) == 3
