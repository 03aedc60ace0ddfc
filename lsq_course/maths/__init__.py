"""Least squares in NumPy.

The maths, in the order of the lessons: lines, means, sums, projection, multiple, uncertainty.
The files whose names start with _ check input, look after rounding and speed, and display results.
"""

from lsq_course.maths._inputs import DataError, as_pair, as_vector
from lsq_course.maths._vectors import Vector
from lsq_course.maths.lines import Line, residuals, sse
from lsq_course.maths.means import (
    Means,
    NormalEquations,
    means,
    normal_equations,
    solve_normal_equations,
    sse_from_means,
    sse_gradient,
)
from lsq_course.maths.multiple import fit_multiple, multiple_leverage
from lsq_course.maths.projection import (
    fit_through_origin,
    leftover,
    project,
    projection_coefficient,
)
from lsq_course.maths.sums import CentredSums, centred_sums, correlation, fit_line
from lsq_course.maths.uncertainty import LineFit, MultipleFit, OriginFit, leverage, t_multiplier

__all__ = [
    "CentredSums",
    "DataError",
    "Line",
    "LineFit",
    "Means",
    "MultipleFit",
    "NormalEquations",
    "OriginFit",
    "Vector",
    "as_pair",
    "as_vector",
    "centred_sums",
    "correlation",
    "fit_line",
    "fit_multiple",
    "fit_through_origin",
    "leftover",
    "leverage",
    "means",
    "multiple_leverage",
    "normal_equations",
    "project",
    "projection_coefficient",
    "residuals",
    "solve_normal_equations",
    "sse",
    "sse_from_means",
    "sse_gradient",
    "t_multiplier",
]
