"""The Markdown that the tutor shows in a notebook."""

from lsq_course.maths._display import escaped

NEUTRAL, GOOD, WRONG = "#8a8a8a", "#009e73", "#d55e00"


class Note(str):
    """Markdown text that a notebook typesets."""

    def _repr_markdown_(self) -> str:
        return card(self)

    def __repr__(self) -> str:
        return str(self)


def card(*paragraphs: str, colour: str = NEUTRAL) -> str:
    """Paragraphs beside a coloured bar. Text takes the theme's colour."""
    style = f"border-left: 4px solid {colour}; padding: 6px 0 2px 14px"
    return "\n\n".join([f'<div style="{style}">', *filter(None, paragraphs), "</div>"])


def collapsed(summary: str, *paragraphs: str) -> str:
    """Paragraphs that stay hidden until the summary is clicked."""
    opening = f'<details><summary style="cursor: pointer">{summary}</summary>'
    return "\n\n".join([opening, *filter(None, paragraphs), "</details>"])


def verbatim(text: str) -> str:
    """Text that stays text: no HTML, Markdown or maths."""
    one_line = escaped(text).replace("\n", "&#10;")  # a blank line would end the HTML block
    return f'<pre style="white-space: pre-wrap">{one_line}</pre>' if text else ""
