"""Vectors, and their inner product."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]

BLOCK = 8192  # A few vectors of this length stay in the processor's cache.


def blocks(n: int) -> list[slice]:
    return [slice(start, start + BLOCK) for start in range(0, n, BLOCK)]


def dot(a: Vector, b: Vector) -> float:
    """⟨a, b⟩ = Σab, the same as a @ b.

    Long vectors go a block at a time. Given them whole, NumPy shares the work between threads,
    which takes many times longer on a busy machine.
    """
    if len(a) <= BLOCK:
        return float(np.vdot(a, b))
    whole = len(a) - len(a) % BLOCK
    with np.errstate(all="ignore"):
        blocks = a[:whole].reshape(-1, 1, BLOCK) @ b[:whole].reshape(-1, BLOCK, 1)
        return float(blocks.sum()) + dot(a[whole:], b[whole:])


def dots(Z: Matrix, v: Vector) -> Vector:
    """⟨z, v⟩ for each row z: Z @ v, and like `dot` on one thread."""
    return Z.dot(v) if Z.size <= BLOCK else np.array([dot(z, v) for z in Z])


def mix(betas: Vector, Z: Matrix) -> Vector:
    """Σβz over the rows z: betas @ Z, and like `dot` on one thread."""
    return betas.dot(Z) if Z.size <= BLOCK else np.asarray(np.einsum("k,kn", betas, Z))


def root_mean_square(misses: Vector) -> float:
    """The typical size of a miss (lesson 12)."""
    return float(np.sqrt(np.mean(misses**2)))


def hypot(a: Vector | float, b: Vector | float) -> Vector | float:
    """√(a² + b²), with no overflow, and as a Python float for single numbers."""
    length = np.hypot(a, b)
    return length if length.ndim else float(length)


def read_only(vector: Vector) -> Vector:
    vector.flags.writeable = False
    return vector
