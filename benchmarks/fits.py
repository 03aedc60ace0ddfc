"""The fits beside their peers, their extra memory, and the time to import the package."""

import subprocess
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import statsmodels.api as sm
from scipy.stats import linregress
from sklearn.linear_model import LinearRegression
from statsmodels.stats.weightstats import DescrStatsW

import lsq_course as lsq
from benchmarks.measure import duration, print_table, side_by_side
from lsq_course.maths import Vector

SIZES = (20, 10**3, 10**5, 10**7)


def lstsq(X: Vector, y: Vector) -> object:
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), X]), y, rcond=None)


LINE_FITS: dict[str, Callable[[Vector, Vector], object]] = {
    "fit_line": lsq.fit_line,
    "polyfit": lambda x, y: np.polyfit(x, y, 1),
    "lstsq": lstsq,
    "linregress": linregress,
    "statsmodels": lambda x, y: sm.OLS(y, sm.add_constant(x)).fit(),
    "scikit-learn": lambda x, y: LinearRegression().fit(x[:, None], y),
}

# Simulated data, as (intercept, noise SD). The last two lose digits in the formulas, which
# fit_line and fit_multiple win back. The peers do not.
KINDS = {
    "ordinary": (3.0, 1.0),
    "through the origin": (0.0, 0.1),
    "close fit": (0.0, 1e-3),
    "perfect fit": (3.0, 0.0),
}


def simulate(n: int, predictors: int, kind: str) -> tuple[Vector, Vector]:
    """Predictors between 0 and 10, and a y that is linear in them plus noise."""
    rng = np.random.default_rng(n)
    intercept, noise = KINDS[kind]
    X = rng.uniform(0, 10, (n, predictors))
    return X, intercept + X @ rng.normal(size=predictors) + rng.normal(0, noise, n)


def line_rows() -> Iterator[list[str]]:
    for kind in KINDS:
        for n in SIZES:
            X, y = simulate(n, 1, kind)
            calls = {name: partial(fit, X.ravel(), y) for name, fit in LINE_FITS.items()}
            times = side_by_side(calls, rounds=3 if n == SIZES[-1] else 7)
            ours, *peers = times.values()
            yield [kind, f"{n:,}", *map(duration, times.values()), f"{min(peers) / ours:.2f}×"]


def uncertainty_rows(n: int) -> Iterator[list[str]]:
    """Each from the data to the result, since statsmodels caches what it has worked out."""
    X, y = simulate(n, 3, "ordinary")
    x, w, new = X[:, 0].copy(), 1 / X[:, 1], np.linspace(0, 10, 100)
    line, design, new_design = sm.add_constant(x), sm.add_constant(X), sm.add_constant(new)

    def ours() -> lsq.LineFit:
        return lsq.fit_line(x, y)

    def peer() -> sm.regression.linear_model.RegressionResults:
        return sm.OLS(y, line).fit()

    pairs = {
        "slope_interval": (lambda: ours().slope_interval(), lambda: peer().conf_int()),
        "p_value": (lambda: ours().p_value, lambda: peer().pvalues),
        "line_interval": (
            lambda: ours().line_interval(new),
            lambda: peer().get_prediction(new_design).conf_int(),
        ),
        "prediction_interval": (
            lambda: ours().prediction_interval(new),
            lambda: peer().get_prediction(new_design).conf_int(obs=True),
        ),
        "leverage": (lambda: lsq.leverage(x), lambda: peer().get_influence().hat_matrix_diag),
        "correlation": (
            lambda: lsq.correlation(x, y),
            lambda: DescrStatsW(np.column_stack([x, y])).corrcoef,
        ),
        "weighted fit_line": (
            lambda: lsq.fit_line(x, y, w).slope_stderr,
            lambda: sm.WLS(y, line, w).fit().bse,
        ),
        "weighted fit_through_origin": (
            lambda: lsq.fit_through_origin(x, y, w).slope_stderr,
            lambda: sm.WLS(y, x, w).fit().bse,
        ),
        "weighted fit_multiple, 3 predictors": (
            lambda: lsq.fit_multiple(X, y, weights=w).stderrs,
            lambda: sm.WLS(y, design, w).fit().bse,
        ),
    }
    for name, (our_call, their_call) in pairs.items():
        our_time, their_time = side_by_side({"ours": our_call, "peer": their_call}, 3).values()
        times = duration(our_time), duration(their_time)
        yield [name, f"{n:,}", *times, f"{their_time / our_time:.2f}×"]


def multiple_rows() -> Iterator[list[str]]:
    for kind in KINDS:
        X, y = simulate(10**5, 10, kind)
        calls = {"ours": partial(lsq.fit_multiple, X, y), "lstsq": partial(lstsq, X, y)}
        ours, peer = side_by_side(calls, rounds=7).values()
        yield [kind, duration(ours), duration(peer), f"{peer / ours:.2f}×"]


def memory_rows() -> Iterator[list[str]]:
    for kind in KINDS:
        X, y = simulate(SIZES[-1], 1, kind)
        tracemalloc.start()
        lsq.fit_line(X.ravel(), y)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        yield [kind, f"{peak / 1e6:.2f} MB", f"{peak / (X.nbytes + y.nbytes):.2%}"]


def import_row() -> list[str]:
    """Each import in a new interpreter, less the time that an idle one takes."""
    calls = {
        code: partial(subprocess.run, [sys.executable, "-c", code], check=True)
        for code in ("pass", "import lsq_course", "import numpy")
    }
    idle, ours, peer = side_by_side(calls, rounds=15).values()
    return [duration(ours - idle), duration(peer - idle), f"{(ours - idle) / (peer - idle):.2f}×"]


def main() -> None:
    header = ["Data", "n", *LINE_FITS, "Speed against the fastest peer"]
    print_table("Fitting a line", header, line_rows())
    header = ["Function", "n", "Ours", "statsmodels", "Speed against statsmodels"]
    rows = (row for n in (20, 10**3, 10**6) for row in uncertainty_rows(n))
    print_table("Intervals, leverage and weights", header, rows)
    header = ["Data", "fit_multiple", "lstsq", "Speed against lstsq"]
    print_table("100,000 points and 10 predictors", header, multiple_rows())
    header = ["Data", "Peak extra memory", "Share of x and y"]
    print_table(f"Memory of fit_line at n = {SIZES[-1]:,}", header, memory_rows())
    print_table("Import time", ["lsq_course", "numpy", "Ratio"], [import_row()])


if __name__ == "__main__":
    main()
