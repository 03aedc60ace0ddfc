"""What a figure keeps in the learner's record, and what may have it back."""

import pytest

from lsq_course import Line, figures, record
from lsq_course.figures import reruns

X, Y = [1.0, 2.0, 4.0, 7.0], [2.0, 5.0, 3.0, 8.0]


@pytest.fixture(autouse=True)
def kept(monkeypatch, tmp_path):
    monkeypatch.setattr(record, "current", lambda: record.Record(tmp_path))
    return tmp_path / record.NAME


@pytest.fixture
def run(monkeypatch):
    """Begin a new run of a cell."""

    def begin(cell="a cell"):
        this_run = object()
        monkeypatch.setattr(reruns, "running_cell", lambda: (cell, this_run))

    begin()
    return begin


def shown(figure):
    figure._repr_mimebundle_()
    return figure


def send(figure, action, **fields):
    figure.views[-1]._receive(None, {"action": action, "id": "", **fields}, [])


def test_a_drag_writes_nothing_until_it_is_released(run, kept):
    figure = shown(figures.drag_a_line(X, Y))
    for height in 200, 300:
        send(figure, "move", handle=0, chosen=0, pixel=[0, height])
    assert not kept.exists()
    send(figure, "release")
    run()
    assert figures.drag_a_line(X, Y).line == figure.line != Line(0, 4.5)


def test_other_data_and_other_cells_start_afresh(run):
    shown(figures.drag_a_line(X, Y)).line = Line(1, 1)
    run()
    assert not figures.drag_a_line(X, [2.0, 5.0, 3.0, 8.0001]).touched
    run("another cell")
    assert not figures.drag_a_line(X, Y).touched
    run()
    assert figures.drag_a_line(X, Y).line == Line(1, 1)


def test_twins_in_one_cell_keep_apart(run):
    for slope in 1, 2:
        shown(figures.drag_a_line(X, Y)).line = Line(slope, 0)
    run()
    assert [figures.drag_a_line(X, Y).line.slope for _ in range(2)] == [1, 2]


def test_reset_is_kept_too_and_so_is_the_best_score(run):
    figure = shown(figures.drag_a_line(X, Y))
    figure.line = Line(1, 1)
    figure.reset()
    run()
    again = figures.drag_a_line(X, Y)
    assert (again.line, again.touched, again.best_score) == (Line(0, 4.5), False, 8)


def test_points_set_in_code_and_then_dragged_come_back_on_the_same_axes(run):
    figure = shown(figures.move_the_points(X, Y))
    figure.points = [100, 200, 300], [1, 2, 4]
    send(figure, "move", handle=0, chosen=2, pixel=[1400, 700])
    send(figure, "release")
    run()
    assert figures.move_the_points(X, Y).png() == figure.png()


def test_the_line_is_kept_while_the_reader_rewrites_their_function(run):
    shown(figures.your_loss(X, Y, ...)).line = Line(1, 1)
    run()
    assert "Your loss: 8.00" in figures.your_loss(X, Y, lambda e: e @ e).readout


@pytest.mark.parametrize("states", [{"line": [1, 1, 1]}, {"line": "steep"}, {"png": 1}, None])
def test_an_entry_that_does_not_suit_is_ignored(run, states):
    shown(figures.drag_a_line(X, Y)).revealed = True
    (key,) = record.current().section("figures")
    record.current().keep("figures", key, built={}, states=states, touched=True)
    run()
    figure = figures.drag_a_line(X, Y)
    assert (figure.line, figure.touched) == (Line(0, 4.5), False)


def test_an_entry_of_the_first_format_is_still_found_and_read(run):
    entry = {"built": {}, "states": {"line": [1.0, 1.0], "best_score": 8.0}, "touched": True}
    record.current().keep("figures", "drag_a_line 2b595a21702d9d56 1", **entry)
    assert figures.drag_a_line(X, Y).line == Line(1, 1)
