import numpy as np
import pytest

import lsq_course as lsq
from lsq_course import figures

x, y = lsq.load("potatoes").xy("nitrogen", "yield")


@pytest.mark.parametrize("moving", [0, 1])
def test_a_slice_is_sse_with_one_letter_still_and_its_tangent_touches_it(moving):
    start = [0.02, 1.2]
    cut = figures.sse_slices(x, y, lsq.Line(*start)).slices[moving]
    for value, height in cut.curve.get_xydata()[::20]:
        line = lsq.Line(*np.where(np.arange(2) == moving, value, start))
        assert height == pytest.approx(lsq.sse(x, y, line))
    tangent = lsq.fit_line(*cut.tangent.get_data())
    assert tangent(start[moving]) == pytest.approx(lsq.sse(x, y, lsq.Line(*start)))
    rates = lsq.sse_gradient(lsq.means(x, y), lsq.Line(*start))
    assert tangent.slope == pytest.approx(rates[moving])


def test_dragging_in_a_slice_leaves_the_other_letter_alone():
    figure = figures.sse_slices(x, y, lsq.Line(0.02, 1.2))
    figure.act(5, "move", 0, figure.handles[5].ax.transData.transform((2.0, 10)))
    assert (figure.line.slope, figure.line.intercept) == (0.02, pytest.approx(2.0))
