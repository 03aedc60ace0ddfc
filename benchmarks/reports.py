"""How long a report takes, and how often its findings are raised, on simulated data."""

import io
from collections import Counter
from functools import partial

import numpy as np
import statsmodels.api as sm
from matplotlib.figure import Figure

import lsq_course as lsq
from benchmarks.measure import duration, print_table, side_by_side
from lsq_course.analysis.findings import findings
from lsq_course.analysis.study import Series

SIZES, TRIALS = (5, 10, 30, 100, 1000), 1000


def table_of(rows: int) -> bytes:
    x, noise = np.random.default_rng(0).normal(size=(2, rows))
    lines = map("{:.4f},{:.4f}".format, x.tolist(), (2 * x + noise).tolist())
    return "\n".join(["force (N),extension (cm)", *lines]).encode()


def page(table: lsq.Table) -> object:
    return lsq.report(table, *table.columns).file("html")


def by_hand(x: np.ndarray, y: np.ndarray) -> object:
    """What a statsmodels user would do: the summary, and the same two plots as a PNG."""
    fit = sm.OLS(y, sm.add_constant(x)).fit()
    grid = np.linspace(x.min(), x.max(), 100)
    band = fit.get_prediction(sm.add_constant(grid))
    above, below = (figure := Figure((7.2, 5.2), dpi=200, layout="constrained")).subplots(2)
    above.plot(x, y, ".", grid, band.predicted_mean)
    above.fill_between(grid, *band.conf_int().T)
    below.plot(x, fit.resid, ".")
    figure.savefig(io.BytesIO())
    return fit.summary().as_html()


def times(rows: int) -> list[str]:
    table = lsq.read_table(content := table_of(rows))
    contenders = {
        "ours": partial(page, table),
        "from the file": lambda: page(lsq.read_table(content)),
        "peer": partial(by_hand, *table.xy(*table.columns)),
    }
    seconds = side_by_side(contenders, rounds=3)
    ratio = f"{seconds['peer'] / seconds['ours']:.1f}×"
    return [f"{rows:,}", *map(duration, seconds.values()), ratio]


def simulated(case: str, n: int, random: np.random.Generator) -> Series:
    x, e, bars = np.linspace(1, 10, n), random.normal(size=n), None
    match case:
        case "normal x" | "skewed x":
            x = random.normal(5, 3, n) if case == "normal x" else random.lognormal(1, 1, n)
        case "rounded readings":
            e = (2 * x + e).round() - 2 * x
        case "true error bars":
            e *= (bars := random.uniform(0.5, 2, n))
        case "bend":  # the ends lie 4 SD above the middle
            e += 4 * ((x - 5.5) / 4.5) ** 2
        case "fan":  # the SD grows tenfold
            e *= x
        case "runs":  # each error keeps 0.7 of the last
            e = np.convolve(e, 0.7 ** np.arange(20))[:n]
        case "row":  # one point is 8 SD out
            e[random.integers(n)] += 8
    return Series("", x, 2 * x + e, bars, np.arange(n), case == "through the origin")


def rates(case: str, kind: str) -> list[str]:
    """The share of data sets with a finding of this kind, or with any."""
    random, raised = np.random.default_rng(0), Counter[int]()
    for n in SIZES * TRIALS:
        found = findings(simulated(case, n, random))
        raised[n] += any(kind in ("any", finding.kind) for finding in found)
    return [case, *(f"{raised[n] / TRIALS:.1%}" for n in SIZES)]


def main() -> None:
    header = ["Rows", "Report as a page", "With reading", "statsmodels and matplotlib", "Speed-up"]
    print_table("Making a report", header, map(times, (1000, 1_000_000)))
    header = ["Simulated data", *(f"n = {n:,}" for n in SIZES)]
    sound = ["even x", "normal x", "skewed x", "rounded readings", "true error bars"]
    sound += ["through the origin"]
    print_table("False alarms", header, (rates(case, "any") for case in sound))
    print_table("Faults found", header, (rates(k, k) for k in ("bend", "fan", "runs", "row")))


if __name__ == "__main__":
    main()
