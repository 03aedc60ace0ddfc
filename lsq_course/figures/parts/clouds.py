"""Simulated clouds of points, of several shapes, with exactly the correlation that is asked for."""

import numpy as np

from lsq_course.figures.parts.points import Points
from lsq_course.maths import DataError, Vector, leftover

CLOUD, CURVE, FAR_POINT, GROUPS = SHAPES = ("a cloud", "a curve", "one far point", "two groups")
COUNT = 40


def cloud(shape: str, r: float, seed: int = 0) -> Points:
    """Points that fill the square from −1 to 1."""
    x, y = np.random.default_rng([seed, 3]).normal(size=(2, COUNT))
    if shape == CURVE:
        x = np.linspace(-1, 1, COUNT)
        y = x**2
    elif shape == FAR_POINT:
        y = leftover(y - y.mean(), x - x.mean())
        x[-1] = y[-1] = 11
    elif shape == GROUPS:
        centres = np.repeat([-2, 2], COUNT // 2)
        x, y = centres + 0.75 * x, centres - 0.6 * x + 0.35 * y
    return with_r(_filling(x), y, r)


def with_r(x: Vector, y: Vector, r: float) -> Points:
    """Move each point up or down until the correlation is r. The residuals keep their pattern."""
    if not -1 <= r <= 1:
        raise DataError(f"A correlation lies between −1 and 1, and {r} does not.")
    along = x - x.mean()
    across = leftover(y - y.mean(), along)
    # Two vectors of length 1 at right angles, mixed so that the cosine with the first is r.
    mixed = r * along / np.linalg.norm(along) + np.sqrt(1 - r**2) * across / np.linalg.norm(across)
    return Points(x, _filling(mixed))


def _filling(values: Vector) -> Vector:
    return np.asarray(2 * (values - values.min()) / np.ptp(values) - 1)
