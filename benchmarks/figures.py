"""Frames per second while dragging, in real JupyterLab, beside the same figure made with peers."""

import statistics
from pathlib import Path

from benchmarks.measure import print_table
from lsq_course import figures
from lsq_course.figures.live import LiveFigure
from tools.delay import DelayProxy
from tools.lab import Lab, Notebook, running_lab

SETUP = f"""
import sys; sys.path.append({str(Path(__file__).parents[1])!r})
import numpy as np, lsq_course as lsq
from lsq_course import figures
from tools.examples import example
x, y = lsq.load("potatoes").xy("nitrogen", "yield")

def scene(slope):  # for the peers: the line, its squares as one path, and their total
    line = lsq.Line(slope, 1.0)
    top, far, gap = line(x), x + 7.5 * (line(x) - y), x * np.nan
    corners = np.c_[x, far, far, x, x, gap].ravel(), np.c_[y, y, top, top, y, gap].ravel()
    return line([0, 33]), corners, f"Total of the squares: {{lsq.sse(x, y, line):.2f}}"
"""
INTERACT = """
import ipywidgets, matplotlib.pyplot as plt
@ipywidgets.interact(slope=(0, 0.16, 0.0005))
def draw(slope):
    ends, corners, total = scene(slope)
    _, ax = plt.subplots(figsize=(7.2, 4.2))
    ax.fill(*corners, alpha=0.2); ax.plot([0, 33], ends); ax.plot(x, y, "o")
    ax.set(xlim=(0, 33), ylim=(0, 4), xlabel="x", ylabel="y", title=total)
    plt.show()
"""
BQPLOT = """
import bqplot as bq
scales = {"x": bq.LinearScale(min=0, max=33), "y": bq.LinearScale(min=0, max=4)}
line = bq.Lines(x=[0, 33], scales=scales)
squares = bq.Lines(scales=scales, fill="inside", fill_opacities=[0.2])
axes = [bq.Axis(scale=scales["x"]), bq.Axis(scale=scales["y"], orientation="vertical")]
chart = bq.Figure(marks=[line, squares, bq.Scatter(x=x, y=y, scales=scales)], axes=axes,
                  layout={"width": "720px", "height": "420px"})
slider = ipywidgets.FloatSlider(0.08, min=0, max=0.16, step=0.0005)
def move(_):
    with squares.hold_sync():
        line.y, (squares.x, squares.y), chart.title = scene(slider.value)
slider.observe(move, "value"); move(None)
ipywidgets.VBox([slider, chart])
"""
LARGE = {
    "drag_a_line, Galton's 928 points": "figures.drag_a_line(*galton)",
    "move_the_points, Galton's 928 points": "figures.move_the_points(*galton)",
    "two_bands, Galton's 928 points": "figures.two_bands(*galton)",
    "drag_a_line, 100,000 points": "figures.drag_a_line(*crowd)",
    "move_the_points, 100,000 points": "figures.move_the_points(*crowd)",
    "check_the_fit, 100,000 points": "figures.check_the_fit(*crowd)",
}
LARGE_DATA = """
galton = lsq.load("galton").xy("parent", "child")
crowd = np.random.default_rng(0).normal(size=(2, 100_000)).cumsum(axis=0)
"""
SLIDER = ".noUi-handle"
FIGURES_IN_A_LESSON = 6

# A slider with few positions has few pictures to show, however fast they are drawn.
SMOOTH = """grip => {
    const options = grip.closest(".noUi-target")?.noUiSlider.options;
    return !options || (options.range.max - options.range.min) / options.step >= 80;
}"""

# With the real button down, move the pointer on every animation frame, and count the animation
# frames in which the picture is a new one. The pointer keeps one speed: if it slowed at each turn,
# a slider would rest on one step for several frames, with no new picture to show.
DRAG = """async ([output, grip, x, y, seconds]) => {
    const picture = () => output.querySelector("canvas[data-frames]")?.dataset.frames
        ?? output.querySelector("path.line")?.getAttribute("d") ?? output.querySelector("img")?.src;
    const track = grip.closest(".noUi-target")?.getBoundingClientRect();
    if (track) x = track.left + track.width / 2;  // or half the sweep could be past its end
    const start = performance.now(), zigzag = angle => Math.asin(Math.sin(angle)) * 2 / Math.PI;
    let [seen, frames, changed, stopped] = [picture(), 0, start, start];
    for (let now = start; now < Math.max(stopped, changed) + 400; now = performance.now()) {
        const moving = now < start + 1000 * seconds;
        if (moving) {
            const angle = (now - start) / 160, bubbles = true;
            const at = {clientX: x + 40 * zigzag(angle), clientY: y - 30 * zigzag(angle + 1)};
            const held = {...at, buttons: 1, pointerId: 1, pointerType: "mouse", bubbles};
            grip.dispatchEvent(new PointerEvent("pointermove", held));
            grip.dispatchEvent(new MouseEvent("mousemove", held));
            if (grip.matches(".lsq-picker"))
                grip.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles}));
            stopped = now;
        }
        await new Promise(requestAnimationFrame);
        if (picture() && picture() !== seen) {
            [seen, changed] = [picture(), performance.now()];
            frames += moving;
        }
    }
    return [frames / seconds, Math.max(changed - stopped, 0)];
}"""


def drag(notebook: Notebook, output, grip, seconds: float) -> tuple[float, float]:
    """Frames per second during a drag, and milliseconds from its end to the last picture."""
    x, y = notebook.centre(grip)
    notebook.page.mouse.move(x, y)
    notebook.page.mouse.down()
    arguments = [output.element_handle(), grip.element_handle(), x, y, seconds]
    measured = notebook.page.evaluate(DRAG, arguments)
    notebook.page.mouse.up()
    return measured


def outputs(notebook: Notebook):
    return notebook.page.locator(".jp-Cell-outputArea:has(.jupyter-widgets)").all()


def beside_peers(lab: Lab, rounds: int = 3) -> float:
    """Print the comparison, and return the local frame rate of `interact`."""
    name = lab.write("peers.ipynb", SETUP, "figures.drag_a_line(x, y)", INTERACT, BQPLOT)
    ways = {"lsq_course": ".lsq-handle", "`interact`, inline matplotlib": SLIDER, "bqplot": SLIDER}
    rows, rates = [], {}
    with DelayProxy(lab.port) as proxy:
        for milliseconds, port in (0, lab.port), (150, proxy.port):
            with lab.open(name, port=port) as notebook:
                notebook.run_all()
                notebook.page.locator("path.line").first.wait_for(state="attached")
                proxy.round_trip = milliseconds / 1000
                runs = {way: [] for way in ways}
                for _ in range(rounds):
                    for (way, grip), output in zip(ways.items(), outputs(notebook), strict=True):
                        runs[way].append(drag(notebook, output, output.locator(grip).first, 2))
            for way, measured in runs.items():
                rate, lag = map(statistics.median, zip(*measured, strict=True))
                rates[way, milliseconds] = rate
                lead = rates["lsq_course", milliseconds] / rate
                rows.append([way, milliseconds, f"{rate:.1f}", f"{lag:.0f}", f"{lead:.1f}×"])
    header = ["Way", "Round trip added, ms", "Frames/s", "Last picture after, ms", "Our lead"]
    print_table("Dragging lesson 01's line", header, rows)
    return rates["`interact`, inline matplotlib", 0]


def in_the_dark(lab: Lab) -> None:
    name, rows = lab.write("dark.ipynb", SETUP, "figures.drag_a_line(x, y)"), []
    for scheme in "light", "dark":
        with lab.open(name, color_scheme=scheme) as notebook:
            notebook.run_all()
            (output,) = outputs(notebook)
            grip = output.locator(".lsq-handle").first
            rate = statistics.median(drag(notebook, output, grip, 2)[0] for _ in range(3))
            rows.append([scheme, f"{rate:.1f}"])
    print_table("Dragging in each theme", ["Theme", "Frames/s"], rows)


def every_figure(lab: Lab, interact_rate: float) -> None:
    live = [name for name in figures.names() if issubclass(getattr(figures, name), LiveFigure)]
    cells = {name: f"example({name!r})" for name in live} | LARGE
    grips = [".lsq-handle:not(.lsq-turn)", ".lsq-turn", SLIDER]

    def rows(names: list[str]):
        file = lab.write("some.ipynb", SETUP + LARGE_DATA, *map(cells.get, names))
        with lab.open(file) as notebook:
            notebook.run_all()
            for name, output in zip(names, outputs(notebook), strict=True):
                usable = (
                    [g for g in output.locator(kind).all() if g.evaluate(SMOOTH)] for kind in grips
                )
                rates = [drag(notebook, output, g[0], 2)[0] if g else None for g in usable]
                timed = [rate for rate in rates if rate is not None]
                lead = f"{min(timed) / interact_rate:.1f}×" if timed else "nothing to drag"
                yield [name, *("" if rate is None else f"{rate:.0f}" for rate in rates), lead]

    starts = range(0, len(cells), FIGURES_IN_A_LESSON)
    every_row = (row for i in starts for row in rows(list(cells)[i : i + FIGURES_IN_A_LESSON]))
    header = ["Figure", "Handle", "Turning", "Slider", "Slowest, against `interact`"]
    print_table("Frames per second of every live figure", header, every_row)


def leaks(lab: Lab, runs: int = 100) -> None:
    setup = SETUP + "import gc, ipywidgets, matplotlib.figure, psutil"
    counts = {
        "Open widgets": "len(ipywidgets.widgets.widget._instances)",
        "Figures alive": "sum(type(o) is matplotlib.figure.Figure for o in gc.get_objects())",
        "Kernel memory, MB": "psutil.Process().memory_info().rss // 10**6",
    }
    cell = "figure = figures.drag_a_line(x, y)\nfigure"
    with lab.open(lab.write("leak.ipynb", setup, cell)) as notebook:
        notebook.run_all()
        columns = []
        for repeats in 10, runs:
            for _ in range(repeats):
                notebook.command("notebook:run-cell")
            notebook.evaluate("gc.collect()")
            columns.append([notebook.evaluate(count) for count in counts.values()])
    header = ["", "After 10 runs", f"After {runs} more"]
    print_table("Running a figure's cell again", header, zip(counts, *columns, strict=True))


def main() -> None:
    with running_lab() as lab:
        every_figure(lab, beside_peers(lab))
        in_the_dark(lab)
        leaks(lab)


if __name__ == "__main__":
    main()
