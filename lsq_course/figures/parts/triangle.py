"""Syy = explained + left over, as Pythagoras would draw it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.patches import Polygon

from lsq_course.figures.parts.labels import label, number
from lsq_course.figures.style import GUIDE, OPTIMUM, RESIDUAL

COLOURS = {"total": GUIDE, "explained": OPTIMUM, "left over": RESIDUAL}


class FlatTriangle:
    """A right triangle with a square on each side. Its longest side always has one length."""

    def __init__(self, ax: Axes) -> None:
        ax.set(xlim=(-0.7, 1.7), ylim=(-1.02, 1.25), aspect="equal")
        ax.set_axis_off()
        self.squares = [
            Polygon([(0, 0)], facecolor=to_rgba(colour, 0.22), edgecolor=colour, animated=True)
            for colour in COLOURS.values()
        ]
        for square in self.squares:
            ax.add_artist(square)
        self.names = [
            label(ax, color=colour, ha="center", va="center", size=8.5)
            for colour in COLOURS.values()
        ]
        (self.arc,) = ax.plot([], [], color=GUIDE, linewidth=1.2, animated=True)

    def show(self, parts: tuple[float, float] | None) -> float | None:
        """Draw it for (explained, left over), and return the marked angle in degrees."""
        for artist in *self.squares, *self.names, self.arc:
            artist.set_visible(parts is not None)
        if parts is None:
            return None
        angle = np.arctan2(*np.sqrt(parts)[::-1])
        # Places are complex numbers, so that multiplying by i turns a side into its square's next.
        apex = np.cos(angle) * np.exp(1j * angle)
        sides = [(1 + 0j, 0j), (0j, apex), (apex, 1 + 0j)]
        for square, text, name, area, (start, end) in zip(
            self.squares, self.names, COLOURS, [sum(parts), *parts], sides, strict=True
        ):
            out = 1j * (end - start)
            corners = np.array([start, end, end + out, start + out])
            square.set_xy(np.column_stack([corners.real, corners.imag]))
            spot = corners.mean()
            if abs(out) <= 0.55:  # too small for its words, which go above it and to the outside
                spot = complex(1.36 if spot.real > 0.5 else -0.42, corners.imag.max() + 0.24)
            text.set(text=f"{name}\n{number(area)}", position=(spot.real, spot.imag))
        arc = 0.25 * abs(apex) * np.exp(1j * np.linspace(0, angle, 12))
        self.arc.set_data(arc.real, arc.imag)
        return float(np.degrees(angle))
