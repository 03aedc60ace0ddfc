"""Buttons that hand a report's files to the browser. They need no server, and write nothing."""

from collections.abc import Callable
from typing import Any

from lsq_course.figures.wired import Wired

KINDS = {"html": "Download the report", "png": "Figure as PNG", "svg": "SVG", "pdf": "PDF"}
_SCRIPT = """
function render({ model, el }) {
  const view = Math.random();  // every view hears each answer, and only one should save it
  for (const [kind, words] of Object.entries(KINDS)) {
    const button = el.appendChild(document.createElement("button"));
    Object.assign(button, { className: "jupyter-button", textContent: words });
    button.style.margin = "8px 8px 4px 0";
    button.onclick = () => model.send({ kind, view });
  }
  model.on("msg:custom", (answer, buffers) => {
    if (answer.view !== view) return;
    const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: answer.name }).click();
  });
}
""".replace("KINDS", repr(KINDS))


class Downloads(Wired):
    """`make` takes one of KINDS, and gives the file's name and contents."""

    def __init__(self, make: Callable[[str], tuple[str, bytes]]) -> None:
        super().__init__(_SCRIPT)

        def answer(_: Any, request: dict[str, Any], __: Any) -> None:
            name, content = make(request["kind"])
            self.wire.send({"name": name, "view": request["view"]}, [content])

        self.wire.on_msg(answer)
