"""A figure's part of the page: one widget, made of the scripts in this folder."""

from importlib.resources import files

import traitlets

from lsq_course.figures.wired import Wired


def _source(*names: str) -> str:
    return "\n".join((files(__name__) / name).read_text(encoding="utf-8") for name in names)


_SCRIPT = _source("canvas.js", "channel.js", "handles.js", "sliders.js", "tools.js", "stage.js")


class Stage(Wired):
    """The picture, its handles and its tools. stage.js says what `shown` holds."""

    # A trait, because anywidget keeps alive every widget whose source is a plain attribute.
    _css = traitlets.Unicode(_source("stage.css")).tag(sync=True)

    def __init__(self, **shown: object) -> None:
        super().__init__(_SCRIPT, **shown)
