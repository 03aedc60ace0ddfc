import numpy as np
import pytest

import lsq_course as lsq
from lsq_course import figures

FARM = lsq.load("potatoes").xy("nitrogen", "yield")


def test_the_table_follows_the_line_and_the_chosen_point():
    figure = figures.residual_table(np.arange(40), np.arange(40) * 2.0, point=39)
    figure.line = lsq.Line(1, 9)
    assert "At x = 39: observed 78.0, predicted 48.0, residual 30.0." in figure.readout
    assert [cell.get_text() for cell in figure.cells[0]] == [str(x) for x in range(28, 40)]


def test_the_four_scores():
    figure = figures.four_criteria([1, 1, 3, 3], [1, 3, 2, 4], lsq.Line(-0.5, 3.5))
    assert "Σe = 0, Σ|e| = 4.00, largest |e| = 2.00, Σe² = 8.00" in figure.readout


def test_searching_with_squares_finds_the_least_squares_line():
    figure, best = figures.your_loss(*FARM, lambda e: e @ e), lsq.fit_line(*FARM)
    figure.search()
    assert figure.line(FARM[0]) == pytest.approx(best(FARM[0]), abs=1e-3)


def test_a_loss_that_raises_is_shown_and_the_figure_recovers():
    figure = figures.your_loss(*FARM, lambda e: 1 / 0)
    figure.search()
    assert "ZeroDivisionError" in figure.notice
    figure.loss = lambda e: len(e)
    assert (figure.notice, figure.total.get_text()) == ("", "Your loss: 12.0")


@pytest.mark.parametrize(
    ("loss", "words"),
    [(lambda e: np.sqrt(e + 2).sum(), "NaN"), (np.sum, "keeps falling")],
)
def test_a_search_says_when_the_loss_fails_on_the_way(loss, words):
    figure = figures.your_loss(*FARM, loss)
    start = figure.line
    assert figure.notice == ""
    figure.search()
    assert "search failed" in figure.notice and words in figure.notice
    assert figure.line == start
    figure.line = lsq.Line(0.01, 2)
    assert figure.notice == ""


def test_a_ringed_residual_below_its_plot_keeps_its_ring_at_the_edge():
    figure = figures.residual_table(*FARM, lsq.Line(0.3, -1), point=11)
    below = figure.rings[1].axes
    (ring,) = [strays for strays in figure.arrowheads.strays() if strays.ringed]
    assert ring.box is below.bbox
    assert below.transData.inverted().transform(ring.places) == pytest.approx(
        np.array([[30, -4.8]])
    )


def test_the_fourth_power_moves_towards_the_poor_harvest_and_the_distance_away():
    heights = []
    for power in (4, 2, 1):
        figure = figures.your_loss(*FARM, lambda e, power=power: np.sum(abs(e) ** power))
        figure.search()
        heights.append(figure.line(8))
    assert (np.diff([0.9, *heights]) > 0.05).all()
