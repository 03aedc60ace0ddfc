"""Arithmetic that keeps its own rounding errors, and so has about twice a float's digits.

The methods are Dekker's product and Knuth's sum. They need nothing wider than float64.
"""

import math
import sys
from collections.abc import Iterable
from typing import TypeVar

import numpy as np

from lsq_course.maths._vectors import Vector

EPSILON = sys.float_info.epsilon  # The gap between 1 and the next float.

Floats = TypeVar("Floats", float, Vector)


def unless_cancelled(difference: float, size: float) -> float:
    """A difference of numbers of this size, or 0 if nothing is left of it but rounding error."""
    return difference if abs(difference) > 4 * EPSILON * abs(size) else 0.0


def halves(value: Floats) -> tuple[Floats, Floats]:
    """Two parts of 26 bits that add up to the value. A product of two such parts is exact."""
    stretched = value * (2.0**27 + 1)
    high = stretched - (stretched - value)
    return high, value - high


def exact_residuals(
    columns: Iterable[Vector], y: Vector, coefficients: Iterable[float], offset: Vector | float = 0
) -> Vector:
    """y − offset − Σ coefficient × column, rounded only at the end."""
    total, errors = _difference(y, offset)
    for column, coefficient in zip(columns, coefficients, strict=True):
        product, product_error = _product(column, coefficient)
        total, error = _difference(total, product)
        errors += error - product_error
    return total + errors


def exact_dot(a: Vector, b: Vector) -> float:
    """⟨a, b⟩, rounded only at the end."""
    products, errors = _product(a, b)
    # Adding and removing a large power of two rounds to a grid on which the sum is exact.
    large = 2.0 ** math.frexp(2 * np.abs(products).sum())[1]
    coarse = (products + large) - large
    return float(coarse.sum() + (products - coarse + errors).sum())


def _difference(a: Vector, b: Vector | float) -> tuple[Vector, Vector]:
    """a − b as a float gives it, and what that misses."""
    difference = a - b
    taken = a - difference
    return difference, (a - (difference + taken)) + (taken - b)


def _product(a: Vector, b: Floats) -> tuple[Vector, Vector]:
    """a × b as a float gives it, and what that misses."""
    product = a * b
    (a_high, a_low), (b_high, b_low) = halves(a), halves(b)
    return product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low
