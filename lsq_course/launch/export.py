"""The sanitiser behind File ▸ Export ▸ HTML, in place of nbconvert's own.

That one prints headings, tables and `<details>` as raw tags, which opens every solution. This one
keeps a lesson's markup, and still lets no script through.
"""

import re

import nh3

ATTRIBUTES = {**nh3.ALLOWED_ATTRIBUTES, "*": {"class", "id", "style", "title"}}
SIDES = ["", "-top", "-right", "-bottom", "-left"]
STYLES = {box + side for box in ("border", "margin", "padding") for side in SIDES}
STYLES |= {"color", "cursor", "font-weight", "line-height", "max-width", "text-align"}
STYLES |= {"overflow-x", "white-space"}


def clean_html(element: str | bytes) -> str:
    return nh3.clean(
        element.decode() if isinstance(element, bytes) else str(element),
        attributes=ATTRIBUTES,
        attribute_filter=_pictures_alone_hold_data,
        filter_style_properties=STYLES,
        url_schemes={"http", "https", "mailto", "data"},
    )


def _pictures_alone_hold_data(tag: str, attribute: str, value: str) -> str | None:
    """A `data:` link could open a page with a script in it."""
    return None if attribute == "href" and "data:" in re.sub(r"\s", "", value.lower()) else value
