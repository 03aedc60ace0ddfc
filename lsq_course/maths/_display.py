"""How results show: rounded text, a small table, a typeset equation."""

import html
import math
import re
from collections.abc import Sequence

Rows = Sequence[Sequence[str]]


def number(value: float, noise: float = 0.0) -> str:
    """The value to six figures, or 0 if it is within `noise`, the size of its rounding error."""
    if math.isnan(value):
        return "undefined"
    if abs(value) <= noise:
        return "0"
    # Twelve figures first, so that a tie such as 0.1015625 falls the same way on every machine.
    return f"{float(f'{value:.12g}'):.6g}"


def typeset(text: str) -> str:
    """A number's text in LaTeX, with 1e-06 as a power of ten."""
    digits, _, exponent = text.partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits


def typeset_sum(*terms: tuple[str, str]) -> str:
    """LaTeX for a sum of (number, symbol) terms, with − in place of + −."""
    parts = [
        rf"{typeset(value)}\,{symbol}" if symbol else typeset(value) for value, symbol in terms
    ]
    return " + ".join(parts).replace("+ -", "- ")


def text_table(title: str, rows: Rows, notes: Sequence[str] = ()) -> str:
    """A table in aligned plain text. The first row is the header."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    ]
    return "\n".join([title, *lines, *notes])


def html_table(title: str, rows: Rows, notes: Sequence[str] = ()) -> str:
    """The same table in HTML. It sets no colour, so it follows the notebook's theme."""
    (corner, *headings), *body = rows
    head = _tag("th", corner, _LEFT) + "".join(_tag("th", text) for text in headings)
    lines = "".join(
        f"<tr>{_tag('th', name, _ROW)}{''.join(_tag('td', cell) for cell in cells)}</tr>"
        for name, *cells in body
    )
    return (
        f"<div>{_tag('p', title)}"
        f'<table style="margin-left:0"><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>'
        f"{''.join(_tag('p', note) for note in notes)}</div>"
    )


_LEFT = ' style="text-align:left"'
_ROW = ' scope="row" style="text-align:left;font-weight:normal"'


def _tag(name: str, text: str, attributes: str = "") -> str:
    # Jupyter typesets $…$ and \(…\) as maths, unless an element breaks them up.
    escaped = re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))
    return f"<{name}{attributes}>{escaped}</{name}>"


class Tabular:
    """A result that shows as a table, in a terminal and in a notebook."""

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        """The title, the rows and the notes below them."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return text_table(*self._table())

    def _repr_html_(self) -> str:
        return html_table(*self._table())
