"""How long each lesson's main path takes: `python -m tools.pace [NOTEBOOK ...]`.

The main path is everything but the optional exercises and the sections headed "Going further".
Derivations are read from the stored outputs, so refresh a notebook before measuring it.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WORDS_A_MINUTE = 130
FIGURE, CORE_EXERCISE, DERIVATION_STEP, RECALL = 3.0, 4.5, 0.3, 2.0  # minutes each
LONGEST_SITTING, FIRST_FIGURE_BY, ROUNDING = 45, 5, 5  # minutes

HEADING = re.compile(r"^(?=#{2,3} )", re.M)
REPLY = re.compile(r"</summary>(.*?)</details>", re.S)
DRAWS = re.compile(r"\bfigures\.\w+\(")
STEP = re.compile(r"^\*\*\d+\.\*\* ", re.M)
STATED = re.compile(r"takes about \*\*(\d+) minutes\*\*")


@dataclass
class Pace:
    """Minutes: for each sitting, until the first figure is on screen, and as the lesson states."""

    sittings: list[float] = field(default_factory=lambda: [0.0])
    first_figure: float | None = None
    stated: int | None = None

    @property
    def total(self) -> float:
        return sum(self.sittings)

    def faults(self) -> list[str]:
        """Each promise about time that the lesson breaks."""
        faults = []
        if self.stated is None or abs(self.stated - self.total) > ROUNDING / 2:
            true = ROUNDING * round(self.total / ROUNDING)
            faults.append(f"It should say that it takes about **{true} minutes**.")
        if max(self.sittings) > LONGEST_SITTING:
            faults.append(f"A sitting is over {LONGEST_SITTING} minutes: cut, or mark a break.")
        if self.first_figure is None or self.first_figure > FIRST_FIGURE_BY:
            faults.append(f"No figure comes in the first {FIRST_FIGURE_BY} minutes.")
        return faults


def words(text: str) -> int:
    """Symbols and code count too. A reader opens one reply to a prediction: the longest."""
    if "**Predict.**" in text:
        text = REPLY.sub(" ", text) + max(REPLY.findall(text), key=len, default="")
    return len(re.sub(r"</?\w+>|\|", " ", text).split())


def main_path(notebook: nbformat.NotebookNode) -> Iterator[nbformat.NotebookNode]:
    """Its cells, with Markdown cut at each heading.

    An optional exercise ends at its check. A figure inside one is still played with in passing.
    """
    further = optional = False
    for cell in notebook.cells:
        if cell.cell_type == "code":
            if not further and (not optional or DRAWS.search(cell.source)):
                yield cell
            optional = optional and ".check(" not in cell.source
            continue
        for text in HEADING.split(cell.source):
            if text.startswith("## "):
                further = text.startswith("## Going further")
            optional = optional or bool(re.match(r"### Exercise .*\(optional\)", text))
            if not (further or optional):
                yield nbformat.v4.new_markdown_cell(text)


def minutes(cell: nbformat.NotebookNode) -> float:
    reading = words(cell.source) / WORDS_A_MINUTE
    if cell.cell_type == "markdown":
        return reading + CORE_EXERCISE * bool(re.match(r"### Exercise .*\(core\)", cell.source))
    if "lesson.recall(" in cell.source:
        return RECALL
    shown = "\n".join(output.get("data", {}).get("text/markdown", "") for output in cell.outputs)
    steps = len(STEP.findall(shown))
    return reading + FIGURE * len(DRAWS.findall(cell.source)) + DERIVATION_STEP * steps


def measure(notebook: nbformat.NotebookNode) -> Pace:
    pace = Pace()
    for cell in main_path(notebook):
        if cell.source.startswith("## Take a break"):
            pace.sittings.append(0.0)
        if pace.first_figure is None and cell.cell_type == "code" and DRAWS.search(cell.source):
            pace.first_figure = pace.total
        if pace.stated is None and (stated := STATED.search(cell.source)):
            pace.stated = int(stated[1])
        pace.sittings[-1] += minutes(cell)
    return pace


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.pace", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK")
    for path in parser.parse_args().notebooks or sorted(NOTEBOOKS.glob("[0-9]*.ipynb")):
        pace = measure(nbformat.read(path, as_version=4))
        sittings = " + ".join(f"{sitting:.1f}" for sitting in pace.sittings)
        figure = "none" if pace.first_figure is None else f"at {pace.first_figure:.1f}"
        print(f"{path.stem}: {pace.total:.1f} minutes ({sittings}); first figure {figure}")
        for fault in pace.faults():
            print("   ", fault)


if __name__ == "__main__":
    main()
