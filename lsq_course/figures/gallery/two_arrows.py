"""Two vectors of two entries: their inner product, and the angle between them."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Choice, Control, Handle, LiveFigure, State
from lsq_course.figures.parts.angles import angle_between
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE
from lsq_course.maths import DataError, Vector, as_vector

COLOURS = {"u": LINE, "v": ACCENT}
EXTRAS = ["nothing", "u + v", "u − v", "multiples of u"]
REACH = 6


def _two_entries(values: ArrayLike) -> Vector:
    vector = np.array(as_vector(values, "An arrow"))
    if len(vector) != 2:
        raise DataError(f"An arrow on a page has 2 entries, not {len(vector)}.")
    return vector


class TwoArrows(LiveFigure):
    """The tips of `u` and `v` snap to tenths, so that the working shown is exact."""

    u = State(_two_entries)
    v = State(_two_entries)
    extra = State(str)

    def __init__(self) -> None:
        self.u, self.v, self.extra = np.array([4, 2]), np.array([1, 3]), "nothing"
        super().__init__(
            "Two arrows from the origin, u and v, whose tips can be dragged. Beside them are their "
            "entries, their inner product worked out, and the angle between them.",
            height=3.8,
        )

    def build(self, fig: Figure) -> None:
        ax, side = fig.subplots(1, 2, width_ratios=[1.15, 1])
        ax.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), aspect="equal")
        ax.set(xlabel="first entry", ylabel="second entry")
        ax.axhline(0, color=GUIDE, linewidth=0.8)
        ax.axvline(0, color=GUIDE, linewidth=0.8)
        side.set_axis_off()
        self.arrows, self.names, self.entries = {}, {}, {}
        for row, (name, colour) in enumerate(COLOURS.items()):
            (self.arrows[name],) = ax.plot([], [], color=colour, linewidth=2.4, animated=True)
            self.names[name] = parts.label(ax, name, color=colour, size=12, weight="bold")
            self.names[name].set(ha="center", va="center")
            self.entries[name] = side.text(0, 0.85 - 0.1 * row, "", color=colour, animated=True)
            at, move = partial(getattr, self, name), partial(self._move, name)
            self.handles.append(Handle(ax, f"Tip of {name}", at, move, colour=colour))
        (self.result,) = ax.plot([], [], color=DATA, linewidth=1.5, animated=True)
        (self.guide,) = ax.plot([], [], "--", color=GUIDE, linewidth=1.2, animated=True, zorder=1.8)
        self.working = side.text(0, 0.6, "", va="top", color=DATA, linespacing=1.7, animated=True)
        for text in [*self.entries.values(), self.working]:
            text.set_fontsize(11)

    def update(self) -> str:
        for name, turn in zip(COLOURS, (-0.6j, 0.6j), strict=True):  # apart, if the tips meet
            tip = complex(*getattr(self, name))
            beyond = tip + np.exp(turn + 1j * np.angle(tip))
            self.arrows[name].set_data(*_arrow(0, tip))
            self.names[name].set_position((beyond.real, min(beyond.imag, REACH - 0.2)))
            self.entries[name].set_text(f"{name} = ({_short(tip.real)}, {_short(tip.imag)})")
        self._show_extra(complex(*self.u), complex(*self.v))
        pairs = [f"({_short(p)})({_short(q)})" for p, q in zip(self.u, self.v, strict=True)]
        angle = angle_between(self.u, self.v)
        lines = [
            f"⟨u, v⟩ = {' + '.join(pairs)}",
            f"           = {_short(float(self.u @ self.v))}",
            "",
            "A zero vector makes no angle"
            if angle is None
            else f"Angle between them: {angle:.0f}°",
        ]
        self.working.set_text("\n".join(lines))
        return ". ".join(text.get_text() for text in [*self.entries.values(), self.working])

    def controls(self) -> list[Control]:
        return [Choice("extra", "Also draw", EXTRAS)]

    def _show_extra(self, u: complex, v: complex) -> None:
        far = 2 * REACH * u / (abs(u) or 1)
        results = {"u + v": (0j, u + v), "u − v": (v, u)}
        guides = {"u + v": (u, u + v), "multiples of u": (-far, far)}
        for artist, ends in (self.result, results), (self.guide, guides):
            artist.set_data(*_arrow(*ends.get(self.extra, (0, 0))))
            artist.set_visible(self.extra in ends)

    def _move(self, name: str, across: float, up: float) -> None:
        setattr(self, name, np.round([across, up], 1))


def _arrow(tail: complex, tip: complex) -> tuple[Vector, Vector]:
    """The stroke that draws an arrow. Points are complex numbers, which are easy to turn."""
    barbs = tip - 0.8 * (tip - tail) / (abs(tip - tail) or 1) * np.exp([0.4j, -0.4j])
    stroke = np.array([tail, tip, barbs[0], tip, barbs[1]])
    return stroke.real, stroke.imag


def _short(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}".replace("-", "−")
