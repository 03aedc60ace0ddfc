"""The multiplier of a 95% interval, against SciPy."""

import pytest
from scipy import stats

from lsq_course import DataError
from lsq_course.maths.uncertainty import t_multiplier


@pytest.mark.parametrize("freedom", [1, 2, 3, 10, 25, 26, 27, 48, 340, 10**5, 10**7])
def test_multiplier_is_students_t(freedom):
    assert t_multiplier(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-7)


@pytest.mark.parametrize("freedom", [0, -1, float("nan")])
def test_no_freedom_is_refused(freedom):
    with pytest.raises(DataError, match="3 points or more"):
        t_multiplier(freedom)
