"""Widgets that still hear from Python on a slow machine.

An anywidget whose script takes over two seconds to load, as it can on a page busy typesetting, is
still drawn, but drops every later message and change of state. So these go by a bare widget.
"""

import anywidget
import ipywidgets
import traitlets

_EXPORT = """
export default { async render({ model, el }) {
  const wire = await model.widget_manager.get_model(model.get("wire"));
  const heard = [], on = (...listener) => heard.push(listener) && wire.on(...listener);
  const stop = render({ model: { get: wire.get.bind(wire), send: wire.send.bind(wire), on }, el });
  return () => {
    for (const listener of heard) wire.off(...listener);
    stop?.();
  };
} };
"""


class Wire(ipywidgets.Widget):  # type: ignore[misc]
    shown = traitlets.Dict().tag(sync=True)


class Wired(anywidget.AnyWidget):
    """`script` defines `function render({ model, el })`, and that model is `wire`."""

    _esm = traitlets.Unicode().tag(sync=True)
    wire = traitlets.Instance(Wire).tag(sync=True, to_json=lambda wire, _: wire.model_id)

    def __init__(self, script: str, **shown: object) -> None:
        super().__init__(_esm=script + _EXPORT, wire=Wire(shown=shown))
