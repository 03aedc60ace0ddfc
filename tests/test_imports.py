"""Imports run one way through the package."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "lsq_course"
LAYERS = [
    "_files",
    "maths",
    "_calling",
    "record",
    "data",
    "figures",
    "tutor",
    "analysis",
    "figures.chooser",
    "lessons",
    "homework",
    "launch",
    "cli",
    "__main__",
]
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def layer_of(name):
    """The longest layer that holds a module. The top level holds the names of maths and data."""
    holders = [layer for layer in LAYERS if f"{name}.".startswith(f"lsq_course.{layer}.")]
    return max(holders, key=len, default="data")


def layers_imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            for alias in node.names:
                module = getattr(node, "module", None)
                name = f"{module}.{alias.name}" if module else alias.name
                if name.split(".")[0] == "lsq_course":
                    yield layer_of(name)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_a_module_imports_only_its_own_layer_and_those_below(path):
    own = LAYERS.index(layer_of(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)))
    assert set(layers_imported(path)) <= set(LAYERS[: own + 1])
