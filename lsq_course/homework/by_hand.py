"""How far working to four significant digits can move an answer."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from lsq_course.maths import Vector

DIGITS = 4
STUDENTS = 64  # who work each method at once
MARGIN = 1.6  # on the furthest that any of them strays
UNITS = 10.0 ** (np.arange(-300, 309) + 1 - DIGITS)  # the last digit's worth, by a number's size

# A function of a question's data that yields its answer once for each taught method.
Methods = Callable[..., Iterable[Any]]
Variant = dict[str, Any]  # see question.Frozen


class Written(NDArrayOperatorsMixin):
    """A number or a list as many students have it on paper. Its last axes are variant and student.

    Any result that needs more than four digits is off by up to half a unit in the fourth. The
    error is drawn at random, so that it stands for every order of doing the same arithmetic.
    """

    def __init__(self, values: Any, rng: np.random.Generator) -> None:
        self.values, self._rng = values, rng

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> "Written":
        return self._rounded(ufunc(*[getattr(each, "values", each) for each in inputs]))

    def __len__(self) -> int:
        return len(self.values)

    def __iter__(self) -> Iterator["Written"]:
        return (Written(row, self._rng) for row in self.values)

    def __getitem__(self, index: Any) -> "Written":
        return Written(self.values[index], self._rng)

    def sum(self) -> "Written":
        running = np.cumsum(self.values, axis=0)
        return Written(running[-1] + self._errors(running[1:]).sum(axis=0), self._rng)

    def mean(self) -> Any:
        return self.sum() / len(self)

    def _rounded(self, exact: Any) -> "Written":
        return Written(exact + self._errors(exact), self._rng)

    def _errors(self, exact: Any) -> Any:
        unit = UNITS.take((np.log10(np.abs(exact) + 1e-300) + 300).astype(int), mode="clip")
        digits = exact / unit
        rounds = np.abs(digits - np.rint(digits)) >= 1e-6
        return rounds * unit * (self._rng.random((*exact.shape[:-2], 1, STUDENTS)) - 0.5)


def slacks(methods: Methods, variants: Iterable[Variant]) -> Iterator[Vector]:
    """For each variant, how far from each entry of its answer any of the methods may end.

    Variants that differ only in their numbers are worked at once, which is several times faster.
    """
    for _, group in groupby(variants, _layout):
        alike, rng = list(group), np.random.default_rng(0)
        inputs: dict[str, Any] = {name: np.asarray(v) for name, v in alike[0]["data"].items()}
        for name, values in inputs.items():
            if values.dtype.kind == "f":  # text stays as it is
                stacked = np.stack([variant["data"][name] for variant in alike], axis=-1)
                inputs[name] = Written(np.multiply.outer(stacked, np.ones(STUDENTS)), rng)
        right = np.stack([variant["key"]["right"][0] for variant in alike], axis=-1)
        worst = np.zeros_like(right)
        with np.errstate(all="ignore"):
            for result in methods(**inputs):
                ends = result.values if isinstance(result, Written) else [e.values for e in result]
                worst = np.maximum(worst, np.abs(ends - right[..., None]).max(axis=-1))
        yield from np.moveaxis(MARGIN * worst, -1, 0)


def _layout(variant: Variant) -> list[Any]:
    """The shapes of a variant's answer and numbers, and its text."""
    arrays = map(np.asarray, [variant["key"]["right"][0], *variant["data"].values()])
    return [each.shape if each.dtype.kind == "f" else each.tolist() for each in arrays]
