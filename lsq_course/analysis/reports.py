"""A line through two columns, checked and put in words, to show, save or print."""

import base64
import html
import os
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import ipywidgets

from lsq_course._files import write_whole
from lsq_course.analysis import wording
from lsq_course.analysis.buttons import KINDS, Downloads
from lsq_course.analysis.findings import FEW_ROWS, Finding, findings
from lsq_course.analysis.picture import ReportFigure
from lsq_course.analysis.study import Series, Settings, Study
from lsq_course.data import Table
from lsq_course.maths import DataError, LineFit
from lsq_course.maths._display import Rows, escaped, html_table, text_table
from lsq_course.tutor.cards import GOOD, WRONG, card, verbatim

PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 15px/1.45 system-ui, sans-serif; color: #24292f; margin: 2em auto; padding: 0 1em;
  max-width: 720px }}
h1 {{ font-size: 1.4em; margin: 0 }}
p {{ margin: 0.4em 0 }}
table {{ border-collapse: collapse; font-variant-numeric: tabular-nums }}
th, td {{ padding: 0.2em 0.7em; text-align: right; border-bottom: 1px solid #d0d7de }}
pre {{ background: #f6f8fa; padding: 0.6em; margin: 0.4em 0; font-size: 0.85em;
  break-inside: avoid }}
div:has(> table) {{ break-inside: avoid }}
@page {{ margin: 14mm }}
@media print {{ body {{ font-size: 9pt; line-height: 1.3; margin: 0 auto }}
  p {{ margin: 0.2em 0 }} img {{ max-height: 100mm }} }}
</style></head>
<body><main><h1>{heading}</h1>{body}</main></body></html>
"""


def report(
    table: Table,
    x: str,
    y: str,
    *,
    errors: str | None = None,
    group: str | None = None,
    through_origin: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    x_unit: str | None = None,
    y_unit: str | None = None,
    level: float = 0.95,
) -> "Report":
    """A figure, the fit with its units, a sentence, and what the residuals say.

    x, y: the names of two columns of the table.
    errors: a column with each y's standard error. It gives error bars, and weights of 1/σ².
    group: a column of labels. Each label gets a line of its own.
    through_origin: fix the intercept at 0.
    log_x, log_y: fit the natural logarithm of that column.
    x_unit, y_unit: for a file that names none.
    level: of the intervals and the band.
    """
    if not isinstance(table, Table) or not (isinstance(x, str) and isinstance(y, str)):
        raise DataError(
            "A report takes a table and two of its columns' names, as in "
            'lsq.report(lsq.read_table("mine.csv"), "force", "extension").'
        )
    settings = Settings(errors, group, through_origin, log_x, log_y, x_unit, y_unit, level)
    return Report(Study(table, x, y, settings))


class Report:
    """Shows in a notebook. With groups, `equation` and `sentence` have a line for each."""

    def __init__(self, study: Study) -> None:
        self._study, self._findings = study, {s: findings(s) for s in study.series}
        self.title = f"{study.y.name} against {study.x.name}"
        self.fits = {series.name: series.fit for series in study.series}
        self.equation = "\n".join(wording.equation(study, series) for series in study.series)
        self.sentence = "\n".join(wording.sentence(study, series) for series in study.series)
        self.findings: list[Finding] = [f for found in self._findings.values() for f in found]
        self.notes, self.code = study.notes, wording.code(study)

    @property
    def fit(self) -> LineFit:
        """The one line's fit, with nothing rounded."""
        if self._study.settings.group:
            raise DataError(f"Each group has a fit. Pick one: report.fits[{[*self.fits][0]!r}].")
        return self.fits[""]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole report as .html, or its figure as .png, .svg or .pdf."""
        place = Path(path).expanduser()
        if (kind := place.suffix.lower()[1:]) not in KINDS:
            raise DataError(
                f"{place.name!r} must end in .html for the report, or .png, .svg or .pdf for its "
                "figure."
            )
        try:
            write_whole(place, self.file(kind)[1])
        except OSError as error:
            raise DataError(f"Cannot write {str(path)!r}: {error.strerror}.") from None

    def file(self, kind: str) -> tuple[str, bytes]:
        """A name for an "html", "png", "svg" or "pdf" file, and its contents."""
        name = re.sub(r"\W+", "-", self.title).strip("-")[:80] + f".{kind}"
        if kind != "html":
            return name, self._figure.saved_as(kind)
        title, heading = html.escape(self.title), escaped(self.title)
        return name, PAGE.format(title=title, heading=heading, body=self._repr_html_()).encode()

    def __repr__(self) -> str:
        lines = [self.title, wording.method(self._study)]
        for series in self._study.series:
            lines += [f"\n{series.name}".rstrip(" "), text_table(*self._table(series), left=(0, 4))]
            lines += [wording.sentence(self._study, series), *self._residuals(series)]
        return "\n".join([*lines, "", *self._rows(), "", self.code])

    def _repr_html_(self) -> str:
        return self._html

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        still = {"text/plain": repr(self), "text/html": self._html}
        box = ipywidgets.VBox([ipywidgets.HTML(themed(self._html)), Downloads(self.file)])
        return dict(box._repr_mimebundle_()) | still

    @cached_property
    def _figure(self) -> ReportFigure:
        return ReportFigure(self._study)

    @cached_property
    def _html(self) -> str:
        source = f"data:image/png;base64,{base64.b64encode(self._figure.png()).decode()}"
        alt = html.escape(
            f"Above, {self._study.y.label} against {self._study.x.label}, with the least-squares "
            "line and its band. Below, the residuals."
        )
        blocks = [
            f'<img class="lsq-still" src="{source}" alt="{alt}" style="max-width:100%">',
            paragraphs(wording.method(self._study)),
        ]
        for series in self._study.series:
            colour = WRONG if self._findings[series] else GOOD
            blocks += [
                _heading(f"The line for {series.name}" if series.name else "The line"),
                html_table(*self._table(series), left=(0, 4)),
                _heading("In a sentence"),
                paragraphs(wording.sentence(self._study, series)),
                _heading("What the residuals say"),
                card(paragraphs(*self._residuals(series)), colour=colour),
            ]
        blocks += [_heading("The rows"), paragraphs(" ".join(self._rows()))]
        blocks += [_heading("To repeat it in Python"), verbatim(self.code)]
        style = "max-width:720px;overflow-wrap:break-word"
        return f'<div class="lsq-report" style="{style}">{"".join(blocks)}</div>'

    def _table(self, series: Series) -> tuple[str, Rows, list[str]]:
        study, interval = self._study, f"{100 * self._study.settings.level:g}% interval"
        rows = [("term", "value", "standard error", interval, "unit")]
        rows += wording.coefficients(study, series)  # type: ignore[arg-type]
        width = 5 if any(row[4] for row in rows[1:]) else 4
        notes = [wording.scatter(study, series)]
        return wording.equation(study, series), [row[:width] for row in rows], notes

    def _residuals(self, series: Series) -> list[str]:
        few = " With so few rows, only a glaring one would." * (len(series.x) < FEW_ROWS)
        calm = f"No bend, fan, run or deciding row stands out.{few}"
        return [finding.text for finding in self._findings[series]] or [calm]

    def _rows(self) -> list[str]:
        table, used = self._study.table, sum(fit.n for fit in self.fits.values())
        count = f"{used:,} of {len(table):,} rows were used."
        source = [f"Source: {table.source} {table.terms}"] * bool(table.source)
        return [f"{table.title}: " * bool(table.title) + count, *self.notes, *source]


def paragraphs(*texts: str) -> str:
    return "".join(f"<p>{escaped(text)}</p>" for text in texts)


def themed(content: str) -> str:
    """HTML that looks in a widget as it would in a cell's output."""
    style = "overflow-x:auto;line-height:1.4;padding:0"
    return f'<div class="jp-RenderedHTMLCommon" tabindex="0" style="{style}">{content}</div>'


def _heading(text: str) -> str:
    """Not an <h2>, which JupyterLab would add to the lesson's table of contents."""
    style = "font-weight:600;margin:0.9em 0 0.2em;break-after:avoid"
    return f'<div role="heading" aria-level="2" style="{style}">{escaped(text)}</div>'
