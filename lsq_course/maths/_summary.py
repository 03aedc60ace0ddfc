"""The table that a fit shows."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from lsq_course.maths._display import Rows, number
from lsq_course.maths._statistics import Statistics


class Term(NamedTuple):
    name: str
    value: float
    stderr: float
    interval: tuple[float, float]


def summary(
    title: str,
    terms: Iterable[Term],
    totals: tuple[float, float, float],
    statistics: Statistics,
    centred: bool,
) -> tuple[str, Rows, list[str]]:
    """The title, rows and notes. `totals` are SSE, the residual SD and R²."""
    sse, residual_sd, r_squared = totals
    n, is_weighted = statistics.n, statistics.units.root_weights is not None
    scatter_noise = math.inf if statistics.is_perfect() else 0.0
    rows = [("term", "value", "standard error", "95% interval")]
    for term, noise in zip(terms, statistics.stderrs(statistics.rounding()), strict=True):
        value, stderr = number(term.value, noise=noise), number(term.stderr, noise=scatter_noise)
        ends = [value if scatter_noise else number(end) for end in term.interval]
        interval = "undefined" if math.isnan(term.stderr) else " to ".join(ends)
        rows.append((term.name, value, stderr, interval))
    rows += [
        ("SSE", number(sse, noise=scatter_noise), "", ""),
        ("residual SD", number(residual_sd, noise=scatter_noise), "", ""),
        ("R²" if centred else "R² (uncentred)", number(r_squared, noise=1e-20), "", ""),
    ]
    notes = ["SSE is Σwe², and the residual SD and R² are weighted too."] * is_weighted
    if math.isnan(residual_sd):
        notes.append(
            f"The standard errors and residual SD are undefined: {n} coefficients fit "
            f"{n} points exactly, so no scatter is left to measure."
        )
    if math.isnan(r_squared):
        reason = "all y are equal" if centred else "every y is 0"
        notes.append(f"R² is undefined: {reason}, so there is nothing to explain.")
    elif not centred:
        notes.append("This R² is measured from 0: do not compare it with the usual one.")
    return f"{'Weighted ' + title.lower() if is_weighted else title}, n = {n}", rows, notes
