"""The page paints a recorded layer in the colours that matplotlib would."""

from importlib.resources import files

import numpy as np
from matplotlib.lines import Line2D

from lsq_course.figures.live.recorder import Recorder

PAINT = """([operations, numbers]) => {
    const canvas = Object.assign(document.createElement("canvas"), {width: 40, height: 40});
    paintLayers(canvas, [40, 40], [layerPainter(operations, Float32Array.from(numbers))]);
    return [...canvas.getContext("2d").getImageData(20, 20, 1, 1).data];
}"""


def test_markers_keep_their_fill_when_the_first_is_missing(lab):
    markers = Line2D([0, 20], [np.nan, 20], marker="s", linestyle="", color="red")
    operations, numbers = Recorder().record(markers)
    with lab.browser.new_page() as page:
        page.add_script_tag(path=files("lsq_course.figures.page") / "canvas.js")
        centre = page.evaluate(PAINT, [operations, np.frombuffer(numbers, "<f4").tolist()])
    assert centre == [255, 0, 0, 255]
