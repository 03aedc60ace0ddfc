"""The address at which learners' saved copies of lesson 10 ask for its panel."""

from importlib import import_module
from typing import Any


def choose_data() -> Any:
    """`lsq_course.analysis.choose_data`. No figure uses it, so figures need no higher layer."""
    return import_module("lsq_course.analysis").choose_data()
