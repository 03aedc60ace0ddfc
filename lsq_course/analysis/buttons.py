"""Buttons that pass files between the browser and Python. They need no server."""

from collections.abc import Callable
from typing import Any

from lsq_course.figures.wired import Wired

KINDS = {"html": "Download the report", "png": "Figure as PNG", "svg": "SVG", "pdf": "PDF"}
_DOWNLOADS = """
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
_UPLOAD = """
function render({ model, el }) {
  const button = el.appendChild(document.createElement("button"));
  Object.assign(button, { className: "jupyter-button", textContent: "Upload a file" });
  button.style.margin = "2px";
  const input = el.appendChild(document.createElement("input"));
  Object.assign(input, { type: "file", hidden: true });
  button.onclick = () => input.click();
  input.onchange = async ({ target: { files: [file] } }) => {
    if (file) model.send({ name: file.name }, {}, [await file.arrayBuffer()]);
    input.value = "";  // or the same file, picked again, would be no change
  };
}
"""


class Upload(Wired):
    """`take` is given a file's name and contents. (ipywidgets' button shows a count of files.)"""

    def __init__(self, take: Callable[[str, bytes], None]) -> None:
        super().__init__(_UPLOAD)
        self.wire.on_msg(lambda _, file, buffers: take(file["name"], bytes(buffers[0])))


class Downloads(Wired):
    """`make` takes one of KINDS, and gives the file's name and contents."""

    def __init__(self, make: Callable[[str], tuple[str, bytes]]) -> None:
        super().__init__(_DOWNLOADS)

        def answer(_: Any, request: dict[str, Any], __: Any) -> None:
            name, content = make(request["kind"])
            self.wire.send({"name": name, "view": request["view"]}, [content])

        self.wire.on_msg(answer)
