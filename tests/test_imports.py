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
    "lessons",
    "homework",
    "launch",
    "cli",
    "__main__",
]
MODULES = [path for path in sorted(PACKAGE.rglob("*.py")) if path != PACKAGE / "__init__.py"]


def layers_imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            for alias in node.names:
                module = getattr(node, "module", None)
                top, *rest = (f"{module}.{alias.name}" if module else alias.name).split(".")
                if top == "lsq_course":  # the top level holds the names of maths and data
                    yield rest[0] if rest and rest[0] in LAYERS else "data"


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.relative_to(PACKAGE).as_posix())
def test_a_module_imports_only_its_own_layer_and_those_below(path):
    own = LAYERS.index(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
    assert set(layers_imported(path)) <= set(LAYERS[: own + 1])
