"""Angles between vectors, and the mark for a right one."""

import numpy as np

from lsq_course.maths import Vector

TOLERANCE = 1  # degrees


def angle_between(u: Vector, v: Vector) -> float | None:
    """In degrees, or None if either vector is zero and so points nowhere."""
    lengths = np.linalg.norm(u) * np.linalg.norm(v)
    return float(np.degrees(np.arccos(np.clip(u @ v / lengths, -1, 1)))) if lengths else None


def is_right_angle(u: Vector, v: Vector) -> bool:
    """Whether the angle is near enough to 90° to be given its mark."""
    angle = angle_between(u, v)
    return angle is not None and abs(angle - 90) < TOLERANCE


def corner_mark(corner: Vector, u: Vector, v: Vector, size: float) -> Vector:
    """The three points that draw a small square between two directions."""
    u, v = size * u / np.linalg.norm(u), size * v / np.linalg.norm(v)
    return np.asarray(corner + np.array([u, u + v, v]))


def arc_between(corner: Vector, u: Vector, v: Vector) -> Vector:
    """Points on an arc that marks the angle between two sides, a quarter of the way along u."""
    ways = np.linspace(u, v, 12)
    lengths = np.linalg.norm(ways, axis=1, keepdims=True)
    return np.asarray(corner + 0.25 * lengths[0] * ways / np.where(lengths, lengths, 1))
