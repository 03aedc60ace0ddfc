"""Least squares in NumPy.

The maths, in the order of the lessons: line, expansion, sums, projection, fits, multiple,
leftovers, statistics, intervals. The rest check input, look after rounding and speed, and display
results.
"""

from lsq_course.maths._errors import DataError
from lsq_course.maths._inputs import as_pair, as_vector
from lsq_course.maths._vectors import Vector
from lsq_course.maths.expansion import (
    Means,
    NormalEquations,
    means,
    normal_equations,
    solve_normal_equations,
    sse_from_means,
    sse_gradient,
)
from lsq_course.maths.fits import fit_line, fit_through_origin
from lsq_course.maths.intervals import t_multiplier
from lsq_course.maths.line import Line, residuals, sse
from lsq_course.maths.multiple import fit_multiple
from lsq_course.maths.projection import project, projection_coefficient
from lsq_course.maths.results import LineFit, MultipleFit, OriginFit
from lsq_course.maths.sums import CentredSums, centred_sums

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
    "fit_line",
    "fit_multiple",
    "fit_through_origin",
    "means",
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
