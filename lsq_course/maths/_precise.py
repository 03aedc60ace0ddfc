"""Winning back the digits that a fit loses to cancellation.

Most fits lose hardly any and are left alone. For the others the cure is least squares again: work
out the residuals with twice a float's digits, fit those, and add that fit to the first. The extra
digits come from Dekker's product and Knuth's sum, which need nothing wider than float64.
"""

import math
import sys
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from lsq_course.maths._vectors import Matrix, Vector

EPSILON = sys.float_info.epsilon  # The gap between 1 and the next float.
# A result is refined if it is a difference of numbers this many times its own size. Of a float's
# 16 digits, that leaves about 13 in a coefficient and 11 in SSE.
COEFFICIENT_LOSS, SSE_LOSS = 500.0, 10_000.0
LONG = 500  # From this many points on, rounding errors in single entries average out.

Floats = TypeVar("Floats", float, Vector)


def unless_cancelled(difference: float, size: float) -> float:
    """A difference of numbers of this size, or 0 if nothing is left of it but rounding error."""
    return difference if abs(difference) > 4 * EPSILON * abs(size) else 0.0


def halves(value: Floats) -> tuple[Floats, Floats]:
    """Two parts of 26 bits that add up to the value. A product of two such parts is exact."""
    high = value * (2.0**27 + 1)
    high -= high - value
    return high, value - high


def exact_residuals(
    columns: Sequence[Vector] | Matrix,
    y: Vector,
    betas: Sequence[float] | Vector,
    b: Vector | float,
) -> Vector:
    """y − b − Σ β × column, rounded only at the end."""
    total, errors = _difference(y, b)
    for k in range(len(columns) - 1):
        product = columns[k] * betas[k]
        total, error = _difference(total, product)
        errors += error + less_product(product, columns[k], betas[k])
    return less_product(total, columns[-1], betas[-1]) + errors


def less_product(value: Floats, a: Floats, b: Any) -> Floats:
    """value − a × b. Each part of the product cancels some more of the value, so none is lost."""
    (a_high, a_low), (b_high, b_low) = halves(a), halves(b)
    left = value - a_high * b_high
    left -= a_low * b_high
    if type(b_low) is np.ndarray or b_low:
        left -= a_high * b_low
        left -= a_low * b_low
    return left  # type: ignore[no-any-return]


def exact_dot(a: Vector, b: Vector) -> float:
    """⟨a, b⟩, rounded only at the end."""
    products = a * b
    # Adding and removing a large power of two rounds to a grid on which the sum is exact.
    large = 2.0 ** math.frexp(2 * np.abs(products).sum())[1]
    coarse = (products + large) - large
    return float(coarse.sum() + (products - coarse - less_product(products, a, b)).sum())


def _difference(a: Vector, b: Vector | float) -> tuple[Vector, Vector]:
    """a − b as a float gives it, and what that misses."""
    difference = a - b
    taken = a - difference
    return difference, (a - (difference + taken)) + (taken - b)
