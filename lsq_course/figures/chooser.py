"""Lesson 10's panel. Whatever comes from a file is shown as text, never as markup."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

import ipywidgets
from IPython.display import HTML, display

from lsq_course import record
from lsq_course.analysis import wording
from lsq_course.analysis.buttons import Downloads, Upload
from lsq_course.analysis.picked import Picked
from lsq_course.analysis.reports import Report, paragraphs, themed
from lsq_course.analysis.study import Study
from lsq_course.data import AmbiguousFile, Table
from lsq_course.maths import DataError, Vector
from lsq_course.tutor.cards import GOOD, WRONG, card, collapsed, verbatim

HEADER_ROWS = {"automatic": -1, "none": 0} | {f"row {row}": row for row in range(1, 201)}
SNUG = {"style": {"description_width": "initial"}, "layout": {"width": "auto", "max_width": "95%"}}
NO_KERNEL = (
    "Run this cell, after those above it, for the controls that choose a file and its columns. "
    "It brings back any file that you gave. "
)
NO_FILE, LAST_FILE = "Without one, the lesson uses this table.", "When last run, it read this."
OUT_OF_DATE = "The data in the panel have changed. For this result, use Run ▸ Run All Cells."
UNBROKEN = "<style>.lsq-chooser td { white-space: nowrap }</style>"  # as 2025-03-31 should be
REPORT_ENTRY = "files", "report"
MOST_REASONS = 6  # shown without a click


class NothingChosen(DataError):
    """Stops Run All with its message alone."""

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of a traceback
        return ["The panel above has no x and y to give yet.", str(self)]


class Chooser:
    """Shows as a panel. `xy()`, `labels`, `row_numbers`, `table` and `report()` follow it."""

    def __init__(self) -> None:
        self.picked = Picked()
        self._report = lru_cache(maxsize=1)(lambda picks: Report(self.picked.study()))
        self._taken: object = None  # the data that `xy` last gave
        self._results: list[Any] = []  # the displays made from them
        self._report_display: Any = None
        self.upload = Upload(partial(self._after, self.picked.upload))
        self.path = _field("or name one", "mine.csv", "22em")
        self.example = _button("Use the example", self._after, self.picked.open, "")
        self.sheet = ipywidgets.Dropdown(description="Sheet", **SNUG)
        self.header = ipywidgets.Dropdown(description="Header", options=HEADER_ROWS, **SNUG)
        self.x = ipywidgets.Dropdown(description="x, to predict from", **SNUG)
        self.y = ipywidgets.Dropdown(description="y, to be predicted", **SNUG)
        self.settings = {
            "errors": ipywidgets.Dropdown(description="Error bars on y", **SNUG),
            "group": ipywidgets.Dropdown(description="A line for each", **SNUG),
            "through_origin": _tick("Through the origin"),
            "log_x": _tick("Logarithm of x"),
            "log_y": _tick("Logarithm of y"),
            "x_unit": _field("Unit of x", "as in the file", "13em"),
            "y_unit": _field("Unit of y", "as in the file", "13em"),
        }
        self.wants_report = _tick("Show the report")
        self.wants_report.value = record.current().get(*REPORT_ENTRY).get("shown") is True
        self.doubts = ipywidgets.VBox()
        self.preview, self.reasons, self.status, self.page = (ipywidgets.HTML() for _ in range(4))
        self.downloads = Downloads(lambda kind: self.report().file(kind))
        menus = [*self.settings.values()]
        self.report_box = ipywidgets.VBox(
            [_row(*menus[:2]), _row(*menus[2:5]), _row(*menus[5:]), self.page, self.downloads]
        )
        self.box = ipywidgets.VBox(
            [
                _row(self.upload, self.path, self.example),
                _row(self.sheet, self.header),
                self.doubts,
                self.preview,
                _row(self.x, self.y),
                self.reasons,
                self.status,
                self.wants_report,
                self.report_box,
            ],
            layout={"max_width": "724px"},
        ).add_class("lsq-chooser")
        self._show()
        for widget in self.path, self.sheet, self.header, self.x, self.y, *menus:
            widget.observe(self._changed, "value")
        self.wants_report.observe(self._report_wanted, "value")

    def xy(self) -> tuple[Vector, Vector]:
        """The chosen columns. Shows where they come from, and what was left out."""
        study = self._study()
        self._taken = self._data()
        self.show("\n".join([study.table.title, _summary(study), *study.notes]))
        return study.series[0].x.copy(), study.series[0].y.copy()

    @property
    def labels(self) -> list[str]:
        """The names of x and y, with their units."""
        return [*map(self.table.label, self._study().columns)]

    @property
    def row_numbers(self) -> Any:
        """Each point's row in the file."""
        return self._study().series[0].rows

    @property
    def table(self) -> Table:
        """The whole table, with all its rows and columns."""
        if self.picked.table is None:
            raise NothingChosen(self.picked.problem)
        return self.picked.table

    def report(self) -> Report:
        """The report on the chosen columns, with the panel's settings."""
        try:
            return self._report((self._data(), repr(self.picked.picks.settings)))
        except DataError as error:
            raise NothingChosen(error) from None

    def show(self, result: object) -> None:
        """Show what was made from `xy()`, and withdraw it as soon as the panel has other data."""
        if self._taken != self._data():
            result = HTML(card(paragraphs(OUT_OF_DATE)))
        is_text = isinstance(result, str)
        shown = {"text/plain": result} if is_text else result
        self._results.append(display(shown, raw=is_text, display_id=True))

    def show_report(self) -> None:
        """Show the report between its settings and its buttons. It follows every change."""
        display(ipywidgets.VBox(self.report_box.children[:3]))
        self._report_display = display(HTML(self._page()), display_id=True)
        display(self.downloads)

    def __repr__(self) -> str:
        return "<Panel for choosing a file and two columns>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        file, table = self.picked.picks.file, self.picked.table
        still = paragraphs(NO_KERNEL)
        if table is not None:
            still = paragraphs(NO_KERNEL + (LAST_FILE if file else NO_FILE)) + table._repr_html_()
        return dict(self.box._repr_mimebundle_()) | {"text/plain": repr(self), "text/html": still}

    def _data(self) -> object:
        """Equal for as long as x and y stay the same."""
        picked, table = self.picked, self.picked.table
        return picked.digest, None if table is None else table.call, picked.picks.x, picked.picks.y

    def _study(self) -> Study:
        try:
            return self.picked.study(with_settings=False)
        except DataError as error:
            raise NothingChosen(error) from None

    def _changed(self, change: Any) -> None:
        widget, value, picked = change.owner, change.new, self.picked
        if self._showing:
            return
        if widget is self.path:
            self._after(picked.open, value.strip().strip("\"'"))  # a copied path may be in quotes
        elif widget in (self.sheet, self.header):
            if widget is self.sheet:  # another sheet has its own header
                picked.picks.sheet = value
            picked.picks.header = value if widget is self.header else -1
            self._after(picked.read, True)
        elif widget in (self.x, self.y):
            name = "x" if widget is self.x else "y"
            picked.picks.settings.pop(f"{name}_unit", None)
            self._after(setattr, picked.picks, name, value)
        else:
            given = {name: menu.value for name, menu in self.settings.items() if menu.value}
            self._after(setattr, picked.picks, "settings", given)

    def _report_wanted(self, change: Any) -> None:
        record.current().keep(*REPORT_ENTRY, shown=change.new)
        self._show()

    def _after(self, action: Callable[..., None], *arguments: object) -> None:
        """Do what the reader asked for, remember it, and show the outcome."""
        action(*arguments)
        self.picked.keep()
        self._show()

    def _show(self) -> None:
        """Bring every widget and result into line with what is picked."""
        picked, picks, table = self.picked, self.picked.picks, self.picked.table
        self._showing = True
        try:
            self.path.value, self.header.value = picks.file, min(max(picks.header, -1), 200)
            _offer(self.sheet, picked.sheets, picks.sheet if table is None else table.sheet)
            _offer(self.x, picked.offered, picks.x)
            _offer(self.y, picked.offered, picks.y)
            labels = [] if table is None else [c for c in table if c not in table.problems]
            for name, columns in ("errors", picked.offered), ("group", labels):
                self.settings[name].options = [("none", ""), *zip(columns, columns, strict=True)]
                chosen = picks.settings.get(name)
                self.settings[name].value = chosen if chosen in columns else ""
            for name, widget in [*self.settings.items()][2:]:
                widget.value = picks.settings.get(name, type(widget.value)())
        finally:
            self._showing = False
        _reveal(bool(picks.file), self.header, self.example)
        _reveal(self.wants_report.value, self.report_box)
        self.doubts.children = [*map(self._question, picked.doubts)]
        self.preview.value = "" if table is None else themed(UNBROKEN + table._repr_html_())
        self.reasons.value = _reasons(picked.not_offered)
        self.status.value = f'<div role="status">{themed(self._status())}</div>'
        self.page.value = themed(self._page()) if self.wants_report.value else ""
        if self._report_display:
            self._report_display.update(HTML(self._page()))
        if self._taken != self._data():
            for result in filter(None, self._results):
                result.update(HTML(card(paragraphs(OUT_OF_DATE))))
            self._results = []

    def _question(self, doubt: AmbiguousFile) -> Any:
        answers = self.picked.picks.answers

        def answer(words: str) -> None:
            answers[doubt.doubt] = words
            self._after(self.picked.read)

        given = answers.get(doubt.doubt)
        buttons = [
            _button("✓ " * (words == given) + words, answer, words) for words in doubt.choices
        ]
        return _row(ipywidgets.HTML(themed(paragraphs(f"{doubt.doubt}. Read it as:"))), *buttons)

    def _status(self) -> str:
        try:
            study = self.picked.study(with_settings=False)
        except DataError as error:
            return card(paragraphs(str(error)), colour=WRONG)
        lines = [f"Ready: {_summary(study)}", *study.notes[len(study.table.notes) :]]
        if self.picked.picks.file in self.picked.unsaved:
            lines.append("This upload could not be kept: after a restart, upload it again.")
        lines.append("Run the cells below, or show the report. The same choice in Python is:")
        return card(paragraphs(*lines), verbatim(wording.code(study)), colour=GOOD)

    def _page(self) -> str:
        try:
            page, works = self.report()._repr_html_(), True
        except DataError as error:
            page, works = card(paragraphs(str(error)), colour=WRONG), False
        _reveal(works, self.downloads)
        return page


_only_chooser = cache(Chooser)


def choose_data() -> Chooser:
    """The kernel's one panel, as the reader last left it. Its file is read afresh."""
    is_open, chooser = _only_chooser.cache_info().currsize, _only_chooser()
    if is_open:
        chooser.picked.read()
        chooser._show()
    return chooser


def _summary(study: Study) -> str:
    x_label, y_label = map(study.table.label, study.columns)
    return f"{len(study.series[0].x):,} rows, with x = {x_label} and y = {y_label}."


def _reasons(reasons: list[str]) -> str:
    if len(reasons) > MOST_REASONS:
        summary = f"Why {len(reasons)} columns are not on offer"
        return themed(collapsed(summary, paragraphs(*reasons)))
    return themed(paragraphs(f"Not on offer: {' '.join(reasons)}")) if reasons else ""


def _offer(menu: Any, options: list[str], chosen: str | None) -> None:
    """Fill a drop-down menu, and hide it if there is nothing to choose."""
    if list(menu.options) != options:
        menu.options = options
    menu.value = chosen if chosen in options else None
    _reveal(len(options) > 1, menu)


def _reveal(shown: bool, *widgets: Any) -> None:
    for widget in widgets:
        widget.layout.display = "" if shown else "none"  # Pyodide does not pass on a None


def _button(words: str, action: Callable[..., None], *arguments: object) -> Any:
    button = ipywidgets.Button(description=words, layout={"width": "auto"})
    button.on_click(lambda _: action(*arguments))
    return button


def _tick(words: str) -> Any:
    return ipywidgets.Checkbox(description=words, indent=False, layout={"width": "auto"})


def _field(words: str, example: str, width: str) -> Any:
    look = {"style": SNUG["style"], "layout": {"width": width}}
    return ipywidgets.Text(description=words, placeholder=example, continuous_update=False, **look)


def _row(*widgets: Any) -> Any:
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap", "grid_gap": "2px 14px"})
