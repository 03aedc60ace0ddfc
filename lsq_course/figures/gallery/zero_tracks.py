"""The two normal equations, as straight tracks that cross on the map of SSE."""

import numpy as np
from matplotlib.figure import Figure

from lsq_course.figures import parts
from lsq_course.figures.live import Choice, Control, State
from lsq_course.figures.parts.bowl import Bowl
from lsq_course.figures.parts.maps import MapFigure
from lsq_course.figures.style import ACCENT, DATA, GUIDE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, Line, projection_coefficient

FREE, LEVEL_IN_B, LEVEL_IN_M = TRACKS = ("neither track", "Σe = 0", "Σxe = 0")


def as_track(name: str) -> str:
    if name not in TRACKS:
        raise DataError(f"There is no track {name!r}. Choose from {', '.join(map(repr, TRACKS))}.")
    return name


class ZeroTracks(MapFigure):
    """`line` moves freely, or along the chosen `track`."""

    track = State(as_track)
    height = 4.3
    about = (
        "On the contour map of SSE beside it, two straight tracks show where each partial "
        "derivative is zero. They cross at the bottom, or coincide if all x are equal."
    )

    def start(self) -> None:
        self.track = FREE

    def build(self, fig: Figure) -> None:
        bowl = self.bowl = Bowl(self.points)
        data, plane = fig.subplots(1, 2)
        self.add_data_panel(data)
        self.add_map(plane)
        self.ends = {
            LEVEL_IN_M: np.array([(bowl.best_slope(b), b) for b in plane.get_ylim()]),
            LEVEL_IN_B: np.array([(m, bowl.best_intercept(m)) for m in plane.get_xlim()]),
        }
        for track, letter, colour, dashes in (
            (LEVEL_IN_M, "m", ACCENT, "-"),
            (LEVEL_IN_B, "b", DATA, "--"),
        ):
            name = f"∂SSE/∂{letter} = 0: {track}"
            plane.plot(*self.ends[track].T, dashes, color=colour, zorder=2, label=name)
        if not bowl.is_trough:
            plane.plot(bowl.bottom.slope, bowl.bottom.intercept, "D", color=OPTIMUM, zorder=3)
        data.plot(bowl.x_bar, bowl.y_bar, "+", color=GUIDE, ms=16, mew=2, label="point of means")
        fig.legend(loc="outside lower center", ncols=3)
        self.caption = parts.caption(plane, lines=2, color=RESIDUAL)

    def update(self) -> str:
        m, b = self.line.slope, self.line.intercept
        if self.track == LEVEL_IN_B:
            self.line = Line(m, self.bowl.best_intercept(m))
        elif self.track == LEVEL_IN_M:
            self.line = Line(self.bowl.best_slope(b), b)
        by_m, by_b = self.bowl.gradient(self.line)
        sums = f"Σe = {parts.number(-by_b / 2)}, Σxe = {parts.number(-by_m / 2)}"
        self.caption.set_text(f"{self.score()}\n{sums}")
        return f"{parts.equation(self.line)}. {self.score()}. {sums}."

    def move_on_map(self, slope: float, intercept: float) -> None:
        """Go to the track's nearest point as the map shows it, so that a drag any way counts."""
        place = np.array([slope, intercept])
        if self.track != FREE:
            start, end = self.ends[self.track]
            along, towards = (end - start) / self.bowl.reach, (place - start) / self.bowl.reach
            place = start + projection_coefficient(towards, along) * (end - start)
        self.line = Line(*place)

    def controls(self) -> list[Control]:
        return [Choice("track", "Keep the marker on", TRACKS)]
