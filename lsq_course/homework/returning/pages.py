"""Fill in the templates. Pages need no script and no network, and a student's text stays text."""

import html
import re
from functools import lru_cache
from typing import Any

import mistune
from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from lsq_course.homework.collecting.notebook import IMAGES, Output
from lsq_course.homework.dollars import DISPLAYED, INLINE, for_jupyter
from lsq_course.homework.marking.sheets import points
from lsq_course.homework.setting.handout import digest
from lsq_course.maths._display import escaped

LONGEST = 20_000  # characters of one cell that a page shows
PICTURE = re.compile(rf"data:({'|'.join(IMAGES)});base64,[A-Za-z0-9+/=]+")

_converter = LatexToMathML(allow_unreliable_rendering=True, fancy_error=False)


def typeset(source: str) -> str:
    """MathML for LaTeX within its dollar signs, or the source itself if it is faulty."""
    try:
        return _converter.convert_with_local_state(
            re.sub(r"^\$+|\$+$", "", source), displaystyle=not re.match(r"\$[^$]", source)
        )
    except LatexError:
        return f"<code>{html.escape(source)}</code>"


class _Renderer(mistune.HTMLRenderer):
    def maths(self, text: str) -> str:
        return typeset(text)

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return f"<p><strong>{text}</strong></p>"  # the page has its own outline

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return text if text == html.escape(url) else f"{text} ({html.escape(url)})"

    def image(self, text: str, url: str, title: str | None = None) -> str:
        if PICTURE.fullmatch(url):
            return f'<img src="{url}" alt="A picture in the answer">'
        if url.startswith("attachment:"):
            return ""  # the cell's pictures follow it
        return f"[A picture that is not in the notebook: {html.escape(url[:200])}]"


def _maths(parser: Any, match: re.Match[str], state: Any) -> int:
    state.append_token({"type": "maths", "raw": match[0].strip()})
    return match.end()


_markdown = mistune.create_markdown(renderer=_Renderer(escape=True), plugins=["table"])
_markdown.block.register("maths", rf"^ {{0,3}}(?:{DISPLAYED})[ \t]*$", _maths, before="list")
_markdown.inline.register("maths", f"{DISPLAYED}|{INLINE}", _maths, before="escape")


@lru_cache(maxsize=1024)
def markdown(text: str) -> Markup:
    """Anybody's Markdown, with its maths typeset. Any HTML in it shows as it was typed."""
    if len(PICTURE.sub("", text)) > LONGEST:
        return Markup("<pre>{} […]</pre>").format(text[:LONGEST])
    return Markup(_markdown(text))


def output(shown: Output) -> Markup:
    """What a cell printed or drew, or a picture that was pasted into it."""
    if shown.mime in IMAGES:
        return Markup('<img src="data:{};base64,{}" alt="A picture in the answer">').format(*shown)
    if shown.mime == "text/latex":
        return markdown(shown.data)
    if shown.mime in ("text/plain", "error") and shown.data.strip():
        return Markup('<pre class="output">{}</pre>').format(shown.data.rstrip())
    return Markup()


def page_name(student: str) -> str:
    """Where their feedback goes: a name that is safe on any system, and is theirs alone."""
    safe = re.sub(r"[^a-z0-9@._-]|^\.|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", "_", student)[:60]
    return f"feedback/{safe if safe == student else f'{safe}-{digest(student)}'}.html"


_templates = Environment(
    loader=PackageLoader("lsq_course.homework.returning"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters |= {
    **{f.__name__: f for f in (markdown, for_jupyter, output, points, escaped, page_name)},
    "brief": lambda text: text[:LONGEST] + " […]" * (len(text) > LONGEST),
    "sentence": lambda text: text[:1].upper() + text[1:],
}


def render(template: str, **values: object) -> str:
    """Any half of a surrogate pair, which a notebook's JSON can hold, becomes a question mark."""
    return _templates.get_template(template).render(values).encode(errors="replace").decode()
