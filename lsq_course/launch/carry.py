"""The two buttons that carry a learner's work to another computer, or past the end of a session."""

from datetime import date
from typing import Any

from IPython.display import display

from lsq_course import record
from lsq_course.figures.wired import Wired
from lsq_course.launch import archive
from lsq_course.maths import DataError

_AFTERWARDS = "Choose Run ▸ Run All Cells to update the table above, and reopen any open lesson."
_SCRIPT = """
function render({ model, el }) {
  el.innerHTML = `<button class="jupyter-button mod-primary">Download all my work</button>
    <button class="jupyter-button">Take my work back in</button>
    <input type="file" accept=".zip" hidden>
    <p role="status" style="white-space: pre-line"></p>`;
  el.style.color = "var(--jp-ui-font-color1)";
  const [download, upload, input, status] = el.children;
  download.onclick = () => { status.textContent = "Packing…"; model.send("pack"); };
  upload.onclick = () => input.click();
  input.onchange = async () => {
    status.textContent = "Reading…";
    const bytes = await input.files[0].arrayBuffer(), size = 2 ** 22;
    input.value = "";
    for (let start = 0; start < bytes.byteLength; start += size)  // Jupyter limits a message
      model.send(start ? "more" : "first", undefined, [bytes.slice(start, start + size)]);
    model.send("take back");
  };
  model.on("msg:custom", ({ said, name }, buffers) => {
    status.textContent = said;
    if (!name) return;
    const href = URL.createObjectURL(new Blob(buffers, { type: "application/zip" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
  });
}
"""


class _Buttons(Wired):
    def __init__(self) -> None:
        super().__init__(_SCRIPT)
        self._received = bytearray()
        self.wire.on_msg(self._answer)

    def _answer(self, _: Any, request: str, buffers: list[memoryview]) -> None:
        folder = record.current().folder
        try:
            if folder is None:
                raise DataError("No work is kept here. Open your own copy of the course.")
            if request == "pack":
                name = f"{archive.STEM}-{date.today()}.zip"
                said = f"Your work, as last saved, is in {name} among your downloads."
                self.wire.send({"said": said, "name": name}, [archive.pack(folder)])
            elif request == "take back":
                packed, self._received = bytes(self._received), bytearray()
                news = archive.take_back(packed, folder) or ["Nothing in that file is new here."]
                self.wire.send({"said": "\n".join([*news, _AFTERWARDS])})
            elif request == "first":
                self._received = bytearray(buffers[0])
            elif len(self._received) <= 2 * archive.MOST_BYTES:
                self._received += buffers[0]
        except (DataError, OSError) as error:
            self.wire.send({"said": str(error)})


def carry_my_work() -> None:
    """Show the buttons that download all your work as one file, and take such a file back in."""
    display(_Buttons())
