"""Multiple regression (lesson 07). The projections themselves are in leftovers.py."""

import numpy as np
from numpy.typing import ArrayLike

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import require_points
from lsq_course.maths._vectors import dot
from lsq_course.maths.leftovers import Leftovers
from lsq_course.maths.predictors import as_predictors
from lsq_course.maths.refinement import refine_coefficients
from lsq_course.maths.results import MultipleFit
from lsq_course.maths.scaling import coefficients_in_units, safe_units
from lsq_course.maths.statistics import Statistics


def fit_multiple(X: object, y: ArrayLike, intercept: bool = True) -> MultipleFit:
    """The coefficients with the smallest SSE, the intercept first.

    X is a 2-D array with one row per point, a DataFrame, or a dict of name → column.
    """
    if not isinstance(intercept, bool | np.bool_):
        raise DataError(
            "intercept must be True or False. Several predictors go together in X: "
            "fit_multiple({'a': a, 'b': b}, y)."
        )
    names, columns, y = as_predictors(X, y)
    if intercept:
        names, columns = ["intercept", *names], [np.ones(len(y)), *columns]
    n = require_points(y, max(2, len(columns)))
    (*columns, y), powers = safe_units(*columns, y)

    leftovers = Leftovers(columns, names)
    shares, e = leftovers.remove_from(y)
    coefficients = leftovers.unmix(shares)

    coefficients, e = refine_coefficients(leftovers, y, coefficients, e)
    # By Pythagoras each leftover explains a part of its own. That of the ones is only the mean.
    parts = (leftovers.shares @ coefficients) ** 2 * leftovers.squares
    explained, sse = float(parts[1:].sum() if intercept else parts.sum()), dot(e, e)
    size = float(abs(coefficients) @ leftovers.lengths) ** 2 + sse
    statistics = Statistics(n, explained, sse, list(leftovers.variances()), size, powers)
    coefficients = coefficients_in_units(coefficients, powers)
    return MultipleFit(tuple(names), coefficients, bool(intercept), statistics)
