"""The front page, and the page on which a lesson opens."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined

from lsq_course import Line, fit_line, record
from lsq_course.launch.copies import STAMP

STATIC = Path(__file__).with_name("static")
TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
WAY_BACK = """<link rel="stylesheet" href="../course/lesson.css">
<nav id="lsq-bar"><a href="../index.html">← All lessons</a></nav>"""
MAP_ROW = re.compile(r"^\|[^\n]*\]\((\S+\.ipynb)\) *\| *([^|\n]*?) *\|", re.MULTILINE)


class Link(NamedTuple):
    file: str
    number: str  # "" for a notebook that is not a lesson
    title: str
    question: str


def write_pages(
    site: Path, lessons: dict[str, Any], homework: dict[str, Any], needs: dict[str, list[str]]
) -> None:
    shutil.copytree(STATIC, site / "course")
    worker = next(site.glob("extensions/**/comlink.worker.*.js")).relative_to(site).as_posix()
    (site / "course" / "worker.js").write_text(f'import "./python.js";\nimport "../{worker}";\n')
    (site / ".nojekyll").touch()

    first, later = ([f"python/{name}" for name in needs[when]] for when in ("first", "later"))
    page = site / "notebooks" / "index.html"
    stock = page.read_text(encoding="utf-8")
    bundle = re.findall(r'href="\.\./(build/notebooks/bundle\.js[^"]*)"', stock)[0]
    versions = {name: each["metadata"][STAMP] for name, each in (lessons | homework).items()}
    facts = {"lite": version("jupyterlite-core"), "stamp": STAMP}
    _render(
        page, "lesson.html", bundle=bundle, facts=facts | {"versions": versions, "later": later}
    )

    for page in site / "tree" / "index.html", site / "edit" / "index.html":
        page.write_bytes(page.read_bytes().replace(b"</body>", f"{WAY_BACK}</body>".encode()))

    questions = dict(MAP_ROW.findall(_prose(next(iter(lessons.values())))))
    links = [_link(name, notebook, questions) for name, notebook in lessons.items()]
    _render(
        site / "index.html",
        "front.html",
        lessons=[link for link in links if link.number],
        others=[link for link in links if not link.number],
        homework=[_link(name, notebook, {}) for name, notebook in homework.items()],
        facts=facts | {"record": record.NAME, "ahead": [bundle, worker, *first]},
        **_moving_picture(),
    )


def _render(path: Path, template: str, **values: Any) -> None:
    path.write_text(TEMPLATES.get_template(template).render(values), encoding="utf-8")


def _prose(notebook: Any) -> str:
    return "\n".join(
        "".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown"
    )


def _link(name: str, notebook: Any, questions: dict[str, str]) -> Link:
    heading = re.search(r"^# +(?:(\d+) · )?(.+)", _prose(notebook), re.MULTILINE)
    number, title = heading.groups("") if heading else ("", Path(name).stem)
    return Link(name, number, title, questions.get(name, ""))


def _moving_picture() -> dict[str, Any]:
    """A line that swings, then settles where its squares are least, in the picture's pixels."""
    x = np.array([50, 105, 165, 225, 290, 350])
    y = np.array([232, 165, 205, 112, 140, 62])
    fit = fit_line(x, y)
    swing = np.linspace(0, 1, 49)
    size = (1 - swing) ** 1.5
    tilts, lifts = 0.5 * size * np.cos(9 * swing), 34 * size * np.sin(13 * swing)
    lines = [
        Line(fit.slope + tilt, fit.intercept - tilt * x.mean() + lift)
        for tilt, lift in zip(tilts, lifts, strict=True)
    ]
    lines += [lines[-1]] * 24 + lines[::-8]  # rest, then go back to the start

    def squares(line: Line) -> str:
        gaps = line(x) - y
        return "".join(
            f"M{a} {b}v{e:.1f}h{e:.1f}v{-e:.1f}z" for a, b, e in zip(x, y, gaps, strict=True)
        )

    totals = np.array([((y - line(x)) ** 2).sum() for line in lines])
    return {
        "points": list(zip(x, y, strict=True)),
        "frames": {
            "squares": [squares(line) for line in lines],
            "line": [f"M10 {line(10):.1f}L410 {line(410):.1f}" for line in lines],
            "total": [f"M150 291h{250 * total / totals.max():.1f}" for total in totals],
        },
        "best": len(swing),
    }
