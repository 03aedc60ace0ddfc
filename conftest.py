"""Fit nbval, which reruns the notebooks and compares their outputs, to this course."""

from importlib import import_module

import pytest
from nbformat import from_dict
from nbval.plugin import IPyNbCell

from lsq_course import record
from lsq_course.launch.stills import still_output


def pytest_sessionstart():
    """Build matplotlib's font cache here, so that no notebook prints that it is doing so."""
    import_module("matplotlib.font_manager")


def pytest_ignore_collect(collection_path):
    """Notebooks outside notebooks/ are samples, not lessons."""
    if collection_path.suffix == ".ipynb" and collection_path.parent.name != "notebooks":
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep each file on one xdist worker, and all the tests that share the browser on one too."""
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else item.nodeid.split("::")[0]
        item.add_marker(pytest.mark.xdist_group(group))


def pytest_itemcollected(item):
    """Compare a cell's fresh outputs as they would be saved, with stills in place of widgets."""
    if isinstance(item, IPyNbCell):
        compare = item.compare_outputs
        item.compare_outputs = lambda fresh, stored: compare(
            [from_dict(still_output(output)) for output in fresh], stored
        )


def pytest_runtest_setup():
    """Outside a kernel the learner's record is in memory. Each test begins with an empty one."""
    record.current.cache_clear()
