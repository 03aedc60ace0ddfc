"""The methods that the lessons teach, as a student works them on paper.

A question's `by_hand` is built from these. Their numbers round as they go, and offer arithmetic,
`np.sqrt`, `len`, `.sum()` and `.mean()`.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

Paper = Any  # a number, or a list of them, on paper
Ways = Iterator[Any]  # one result for each method


class Sums(NamedTuple):
    x_bar: Paper
    y_bar: Paper
    sxx: Paper
    sxy: Paper
    syy: Paper

    @property
    def slope(self) -> Paper:
        return self.sxy / self.sxx


def cross_sums(x: Paper, y: Paper) -> Ways:
    """Sxy: from the deviations, from the means, and from the totals."""
    n = len(x)
    yield ((x - x.mean()) * (y - y.mean())).sum()
    yield n * ((x * y).mean() - x.mean() * y.mean())
    yield (x * y).sum() - x.sum() * y.sum() / n


def sums(x: Paper, y: Paper) -> Iterator[Sums]:
    for three in zip(cross_sums(x, x), cross_sums(x, y), cross_sums(y, y), strict=True):
        yield Sums(x.mean(), y.mean(), *three)


def lines(x: Paper, y: Paper) -> Ways:
    """The best slope and intercept."""
    for sxx, sxy in zip(cross_sums(x, x), cross_sums(x, y), strict=True):
        slope = sxy / sxx
        yield slope, y.mean() - slope * x.mean()


def totals(x: Paper, y: Paper, m: Paper, b: Paper) -> Ways:
    """Any line's SSE: from its residuals, and from the five means."""
    yield ((y - (m * x + b)) ** 2).sum()
    yield total_from_means(len(x), m, b, *five_means(x, y))


def five_means(x: Paper, y: Paper) -> list[Paper]:
    return [each.mean() for each in (x, y, x * x, x * y, y * y)]


def total_from_means(n: int, m: Paper, b: Paper, *means: Paper) -> Paper:
    x, y, xx, xy, yy = means
    return n * (yy - 2 * m * xy - 2 * b * y + m**2 * xx + 2 * m * b * x + b**2)


def least_totals(x: Paper, y: Paper) -> Iterator[tuple[Sums, Paper]]:
    """The best line's SSE, with the sums that led to it: by the identity, and from residuals."""
    for s in sums(x, y):
        slope = s.slope
        yield s, s.syy - slope * s.sxy
        yield s, s.syy - s.sxy**2 / s.sxx
    yield s, ((y - (slope * x + (s.y_bar - slope * s.x_bar))) ** 2).sum()


def coefficient(y: Paper, x: Paper) -> Paper:
    return (y * x).sum() / (x * x).sum()


def second_slopes(y: Paper, z: Paper, x: Paper) -> Ways:
    """The coefficient of z beside the ones and x: by projecting, and from the centred sums."""
    dx, dy, dz = (each - each.mean() for each in (x, y, z))
    new = dz - coefficient(dz, dx) * dx
    yield coefficient(y, new)
    yield coefficient(dy - coefficient(dy, dx) * dx, new)
    xx, zx, zz, yx, yz = (
        (a * b).sum() for a, b in [(dx, dx), (dz, dx), (dz, dz), (dy, dx), (dy, dz)]
    )
    yield (yz - zx * yx / xx) / (zz - zx**2 / xx)
