"""The table that a fit shows."""

from math import inf, isnan, sqrt
from typing import TYPE_CHECKING

from lsq_course.maths._display import Rows, number

if TYPE_CHECKING:
    from lsq_course.maths.uncertainty import Fit


def summary(
    fit: "Fit", title: str, terms: list[tuple[str, float]], centred: bool
) -> tuple[str, Rows, list[str]]:
    """The title, rows and notes. `terms` has each coefficient's name and value."""
    statistics = fit._statistics
    is_weighted, rounding = statistics.units.root_weights is not None, statistics.rounding()
    scatter_noise = inf if sqrt(statistics.unexplained) <= rounding else 0.0  # A perfect fit.
    rows = [("term", "value", "standard error", "95% interval")]
    doubts = statistics.stderrs(fit._s()), statistics.stderrs(rounding)
    for (name, value), stderr, noise in zip(terms, *doubts, strict=True):
        shown = number(value, noise=noise)
        ends = [shown if scatter_noise else number(end) for end in fit._interval(value, stderr)]
        interval = "undefined" if isnan(stderr) else " to ".join(ends)
        rows.append((name, shown, number(stderr, noise=scatter_noise), interval))
    rows += [
        ("SSE", number(fit.sse, noise=scatter_noise), "", ""),
        ("residual SD", number(fit.residual_sd, noise=scatter_noise), "", ""),
        ("R²" if centred else "R² (uncentred)", number(fit.r_squared, noise=1e-20), "", ""),
    ]
    notes = ["SSE is Σwe², and the residual SD and R² are weighted too."] * is_weighted
    if isnan(fit.residual_sd):
        notes.append(
            f"The standard errors and residual SD are undefined: {fit.n} coefficients fit "
            f"{fit.n} points exactly, so no scatter is left to measure."
        )
    if isnan(fit.r_squared):
        reason = "all y are equal" if centred else "every y is 0"
        notes.append(f"R² is undefined: {reason}, so there is nothing to explain.")
    elif not centred:
        notes.append("This R² is measured from 0: do not compare it with the usual one.")
    return f"{'Weighted ' + title.lower() if is_weighted else title}, n = {fit.n}", rows, notes
