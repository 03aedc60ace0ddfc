"""How results show: rounded text, a small table, a typeset equation."""

import html
import math
import re
from collections.abc import Container, Sequence

Rows = Sequence[Sequence[str]]


def number(value: float, digits: int = 6, *, noise: float = 0.0, padded: bool = False) -> str:
    """The value to so many figures, or 0 if it is within `noise`, the size of its rounding error.

    `padded` is for reading, not for pasting into Python: it keeps trailing zeros and whole
    digits, marks thousands, and has a true minus sign.
    """
    if math.isnan(value):
        return "undefined"
    if abs(value) <= noise:
        return "0"
    # Twelve figures first, so that a tie such as 0.1015625 falls the same way on every machine.
    value = float(f"{value:.{max(12, digits)}g}")
    if not padded or math.isinf(value):
        return f"{value:.{digits}g}"
    text = f"{value:.{digits - 1}e}"
    if -5 < (power := int(text.partition("e")[2])) < 9:
        text = f"{value:,.{max(digits - 1 - power, 0)}f}"
    return text.replace("-", "−")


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


def escaped(text: str) -> str:
    """HTML that shows as this text, also inside a Markdown block and after MathJax has run."""
    # Jupyter typesets $…$ and \(…\) as maths, unless an element breaks them up.
    return re.sub(r"[$\\`]", lambda sign: f"<span>&#{ord(sign[0])};</span>", html.escape(text))


def text_table(
    title: str, rows: Rows, notes: Sequence[str] = (), left: Container[int] = (0,)
) -> str:
    """A table in plain text. The columns numbered in `left` are words, and the rest numbers."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.ljust(widths[k]) if k in left else cell.rjust(widths[k])
            for k, cell in enumerate(row)
        ).rstrip()
        for row in rows
    ]
    return "\n".join([title, *lines, *notes])


def html_table(
    title: str, rows: Rows, notes: Sequence[str] = (), left: Container[int] = (0,), headers: int = 1
) -> str:
    """The same table in HTML, under so many header rows. It takes the notebook's colours."""

    def section(rows: Rows, tag: str) -> str:
        cells = ([_tag(tag, text, k in left) for k, text in enumerate(row)] for row in rows)
        return "".join(f"<tr>{''.join(row)}</tr>" for row in cells)

    # A wide table scrolls, and must take the focus for the keyboard to scroll it.
    scrolling = ' tabindex="0" style="overflow-x:auto"' * (len(rows[0]) > 6)
    return (
        f'<div{scrolling}>{_tag("p", title)}<table style="margin-left:0">'
        f"<thead>{section(rows[:headers], 'th')}</thead>"
        f"<tbody>{section(rows[headers:], 'td')}</tbody></table>"
        f"{''.join(_tag('p', note) for note in notes)}</div>"
    )


def _tag(name: str, text: str, left: bool = False) -> str:
    style = ' style="text-align:left"' * left
    return f"<{name}{style}>{escaped(text)}</{name}>"


class Tabular:
    """A result that shows as a table, in a terminal and in a notebook."""

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        """The title, the rows and the notes below them."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return text_table(*self._table())

    def _repr_html_(self) -> str:
        return html_table(*self._table())
