"""How far an estimate may be from the truth (lesson 09)."""

from functools import cache

import numpy as np

from lsq_course.maths._errors import DataError


@cache
def t_multiplier(freedom: int) -> float:
    """How many standard errors make half of a 95% interval. For a line, `freedom` is n − 2."""
    if not freedom >= 1:
        raise DataError(
            "An interval needs at least 1 degree of freedom. For a line, give 3 points or more."
        )
    # Write Student's t as √freedom · tan(angle). The angle's density is cos(angle)^(freedom − 1).
    edges = np.linspace(0, min(np.pi / 2, 8 / np.sqrt(freedom)), 20_001)
    areas = np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (freedom - 1))
    angle = np.interp(0.95 * areas[-1], areas, edges[1:])
    return float(np.sqrt(freedom) * np.tan(angle))
