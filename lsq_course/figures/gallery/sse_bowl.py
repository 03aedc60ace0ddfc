"""SSE as a bowl in three dimensions, with the current line as a point on it."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from lsq_course.figures import parts
from lsq_course.figures.live import Button, Control, State
from lsq_course.figures.parts.bowl import Bowl
from lsq_course.figures.parts.maps import MARKER, MapFigure
from lsq_course.figures.style import ACCENT, DATA, LINE, RESIDUAL, SSE_SHADES
from lsq_course.maths import DataError

BANDS, SPOKES = 7, 32
TANGENT = 0.45  # half its length, as a share of the scene's half-width


class SseBowl(MapFigure):
    """`line` is the point on the bowl, and `view` is where the bowl is seen from."""

    view = State[parts.Viewpoint]()
    height = 5.0
    about = (
        "SSE is drawn as a bowl over slope and intercept, which can be turned. The line is one "
        "point on the bowl and on its contour map. Two rods show how the bowl tilts there."
    )

    def start(self) -> None:
        self.view = parts.Viewpoint(128, 24)

    def build(self, fig: Figure) -> None:
        bowl = self.bowl = Bowl(self.points)
        if bowl.is_trough:
            raise DataError("All x are equal, so SSE is a trough. Add a point at another x.")
        axes = fig.subplot_mosaic("ds;ms", width_ratios=[1, 2])
        self.add_data_panel(axes["d"])
        self.add_map(axes["m"])
        self.rim = bowl.least + bowl.depth
        limits = np.array([*bowl.place([-1, 1], [-1, 1]), (0, 1.5 * self.rim)])
        self.half_widths = np.ptp(limits, axis=1) / 2
        camera = parts.Camera(self, axes["s"], limits, zoom=1.02)
        camera.frame(["slope m", "intercept b", "SSE"])

        levels = bowl.least + bowl.depth * np.linspace(0, 1, BANDS + 1) ** 2
        m, b = bowl.ring(levels, SPOKES)
        shades = SSE_SHADES(np.repeat(np.linspace(0.2, 1, BANDS), SPOKES), alpha=0.6)
        surface = parts.quads(m, b, bowl.height(m, b))
        camera.faces(surface, shades, edgecolor=(RESIDUAL, 0.45), linewidth=0.4, zorder=2)
        shadow = np.stack([m, b, 0 * m], axis=-1)[1::2]
        camera.line(shadow, color=RESIDUAL, linewidth=0.6, alpha=0.5, zorder=1)

        self.stem = camera.line(color=LINE, linewidth=1.2, linestyle=":", marker=".", zorder=4)
        looks: list[dict[str, Any]] = [{"color": ACCENT}, {"color": DATA, "linestyle": "--"}]
        self.rods = [camera.line(**look, linewidth=2.6, zorder=5) for look in looks]
        self.shadows = [camera.line(**look, linewidth=1.2, alpha=0.7, zorder=1) for look in looks]
        self.letters = [
            camera.text((), letter, (0, 8), color=look["color"], weight="bold")
            for letter, look in zip("mb", looks, strict=True)
        ]
        self.ball = camera.line(**MARKER)
        self.caption = parts.caption(axes["s"], lines=2, color=RESIDUAL, loc="center")
        keys = [rod.artist for rod in self.rods]
        fig.legend(keys, ["tilt along m", "tilt along b"], loc="lower right", ncols=2)

    def update(self) -> str:
        m, b = self.line.slope, self.line.intercept
        spot = np.array([m, b, self.bowl.height(m, b)])
        inside = spot[2] <= self.rim
        self.ball.points = [spot] if inside else ()
        self.stem.points = [spot * (1, 1, 0), spot] if inside else ()
        by_m, by_b = self.bowl.gradient(self.line)
        ways = np.array([(1, 0, by_m), (0, 1, by_b)])
        for rod, shadow, letter, along in zip(
            self.rods, self.shadows, self.letters, ways, strict=True
        ):
            half = TANGENT * along / np.linalg.norm(along / self.half_widths)
            ends = np.array([spot - half, spot + half])
            shown = (ends, ends * (1, 1, 0), ends[ends[:, 2].argmax()]) if inside else ((), (), ())
            rod.points, shadow.points, letter.points = shown
        score = self.score() + ("" if inside else ", above the rim")
        tilts = f"Tilt: {parts.number(by_m)} along m and {parts.number(by_b)} along b"
        self.caption.set_text(f"{score}\n{tilts}")
        return (
            f"{parts.equation(self.line)}. {score}. {tilts}. The bowl is seen from "
            f"{self.view.elevation:.0f} degrees up and {self.view.azimuth:.0f} degrees round."
        )

    def controls(self) -> list[Control]:
        return [
            Button("From above", lambda: setattr(self, "view", parts.Viewpoint(0, 90))),
            Button("From the side", lambda: setattr(self, "view", parts.Viewpoint(120, 0))),
            Button("Go to the bottom", lambda: setattr(self, "line", self.bowl.bottom)),
        ]
