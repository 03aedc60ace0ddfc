import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import nbformat
import pytest
import yaml

from lsq_course.launch.stills import still_notebook
from lsq_course.launch.web.shipped import IN_PYODIDE

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))


def pypi_name(name):
    """A distribution's name as pyproject.toml spells it; conda splits matplotlib in two."""
    return name.lower().replace("_", "-").replace("matplotlib-base", "matplotlib")


def imported_packages(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.split(".")[0]


def test_conda_and_pip_ask_for_the_same_packages():
    environment = yaml.safe_load((ROOT / "environment.yml").read_bytes())
    python, pip, *from_conda, from_pip = environment["dependencies"]
    assert pip == "pip"
    assert sorted(map(pypi_name, from_conda + from_pip["pip"])) == sorted(PROJECT["dependencies"])
    assert int(python.split(".")[1]) >= int(PROJECT["requires-python"].split(".")[1])


def test_everything_that_the_package_imports_is_declared():
    lines = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["site"]
    declared = {re.split("[<>=;]", line)[0] for line in lines}
    providers = packages_distributions()
    undeclared = {
        f"{package} in {path.name}"
        for path in (ROOT / "lsq_course").rglob("*.py")
        for package in imported_packages(path)
        if package not in {*sys.stdlib_module_names, *IN_PYODIDE, "lsq_course"}
        and not declared.intersection(map(pypi_name, providers.get(package, [])))
    }
    assert not undeclared


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_committed_as_make_notebooks_leaves_them(path):
    """nbval does not compare a cell that was saved without being run."""
    notebook = nbformat.read(path, as_version=4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert still_notebook(notebook) == notebook
    assert notebook.metadata.kernelspec.name == "python3"  # or JupyterLab asks for a kernel
