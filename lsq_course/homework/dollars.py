"""Which dollar signs in Markdown are maths, and which are money."""

import re

from lsq_course.maths._display import escaped

DISPLAYED = r"\$\$[^$]{1,4000}\$\$|\\begin\{[a-z]+\*?\}[^$]{1,4000}\\end\{[a-z]+\*?\}"
# "$5 or $6" is money: maths hugs its dollar signs, or else has a symbol that prose lacks.
INLINE = (
    r"(?!(?<=\w)\$\d)\$(?:[^\s$\\`]|\\.)(?:(?:[^$\\`]|\\.){0,999}(?<!\s))\$(?!\d)"
    r"|\$(?=(?!\d)[^$]{0,999}[\\^_=])(?:[^$\\`]|\\.){1,999}\$(?!\d)"
)
CODE = r"```[\s\S]*?```|`[^`]*`"


def for_jupyter(markdown: str) -> str:
    """Jupyter takes all between any two dollar signs for maths, so escape those that are money."""
    signs = rf"({CODE}|{DISPLAYED}|{INLINE})|\\?\$"
    return re.sub(signs, lambda found: found[1] or escaped("$"), markdown)
