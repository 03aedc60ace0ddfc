"""The companion package of the least-squares course."""

from importlib import import_module
from typing import TYPE_CHECKING

from lsq_course.maths import (
    CentredSums,
    DataError,
    Line,
    LineFit,
    Means,
    MultipleFit,
    NormalEquations,
    OriginFit,
    centred_sums,
    correlation,
    fit_line,
    fit_multiple,
    fit_through_origin,
    leverage,
    means,
    multiple_leverage,
    normal_equations,
    project,
    projection_coefficient,
    residuals,
    solve_normal_equations,
    sse,
    sse_from_means,
    sse_gradient,
    t_multiplier,
)

__all__ = [
    "CentredSums",
    "DataError",
    "Line",
    "LineFit",
    "Means",
    "MultipleFit",
    "NormalEquations",
    "OriginFit",
    "Table",
    "centred_sums",
    "correlation",
    "datasets",
    "fit_line",
    "fit_multiple",
    "fit_through_origin",
    "leverage",
    "load",
    "means",
    "multiple_leverage",
    "normal_equations",
    "project",
    "projection_coefficient",
    "read_table",
    "report",
    "residuals",
    "solve_normal_equations",
    "sse",
    "sse_from_means",
    "sse_gradient",
    "t_multiplier",
]

if TYPE_CHECKING:
    from lsq_course.analysis import report
    from lsq_course.data import Table, datasets, load, read_table
else:

    def __getattr__(name: str) -> object:
        """Import tables and reports, and the libraries behind them, when they are first used."""
        if name in __all__:
            layer = "analysis" if name == "report" else "data"
            return getattr(import_module(f"lsq_course.{layer}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
