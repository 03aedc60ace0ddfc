"""A figure's part of the page: one widget, made of the scripts in this folder."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets


def _source(*names: str) -> Any:
    # A trait, because anywidget keeps alive every widget whose source is a plain attribute.
    text = "\n".join((files(__name__) / name).read_text(encoding="utf-8") for name in names)
    return traitlets.Unicode(text).tag(sync=True)


class Stage(anywidget.AnyWidget):
    """The picture, its handles and its tools. It shows `still` until a frame comes by `wire`."""

    _esm = _source("canvas.js", "channel.js", "handles.js", "sliders.js", "tools.js", "stage.js")
    _css = _source("stage.css")
    wire = traitlets.Unicode().tag(sync=True)
    still = traitlets.Bytes().tag(sync=True)
    name = traitlets.Unicode().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    size = traitlets.List(traitlets.Float()).tag(sync=True)
