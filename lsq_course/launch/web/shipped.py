"""Which of the package goes to a reader's browser, and which libraries that part imports."""

import ast
import sys
from collections.abc import Iterator
from importlib.metadata import packages_distributions
from pathlib import Path

PACKAGE = Path(__file__).parents[2]
# Of these, only what ENTRIES or the lessons import is shipped. That keeps the homework bank out.
LEFT_OUT = {"homework", "launch", "cli.py", "__main__.py", "notebooks"}
ENTRIES = ["homework/student.py", "launch/web/kernel.py"]
IN_PYODIDE = {"pyodide"}


def shipped_files(cells: list[str]) -> list[Path]:
    """The files of the package that a reader needs, given the code of the lessons."""
    waiting = [PACKAGE / entry for entry in ENTRIES]
    waiting += [file for cell in cells for name in _imports(cell) for file in _sources(name)]
    waiting += [
        path
        for path in PACKAGE.rglob("*")
        if path.is_file()
        and path.relative_to(PACKAGE).parts[0] not in LEFT_OUT
        and not any(part.startswith((".", "__pycache__")) for part in path.parts[-2:])
    ]
    found = set()
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            waiting += [file for name in _imports(_code(path)) for file in _sources(name)]
            waiting += _sources(".".join(path.parent.relative_to(PACKAGE.parent).parts))
    return sorted(found)


def libraries(files: list[Path]) -> dict[str, str]:
    """Each outside module that these files import, and the distribution that provides it."""
    names = {name.split(".")[0] for path in files for name in _imports(_code(path))}
    outside = names - {*sys.stdlib_module_names, *IN_PYODIDE, PACKAGE.name}
    providers = packages_distributions()
    return {name: providers.get(name, [name])[0] for name in sorted(outside)}


def _code(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.suffix == ".py" else ""


def _imports(code: str) -> Iterator[str]:
    """Every dotted name that some code imports, inside its functions too."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield from [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]


def _sources(name: str) -> list[Path]:
    """The file of a module of ours; none for any other name."""
    top, *rest = name.split(".")
    place = PACKAGE.joinpath(*rest)
    choices = [place / "__init__.py", place.with_suffix(".py")]
    return [path for path in choices if top == PACKAGE.name and path.is_file()]
