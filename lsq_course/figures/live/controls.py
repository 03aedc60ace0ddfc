"""Sliders, toggles and buttons. The first three set the figure's State of the given name."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

# A slider that reported continuously would also round any value set from Python and report that.
# sliders.js sends the positions during a drag.
_ON_RELEASE = {"continuous_update": False}


@dataclass
class Slider:
    """A number from low to high: whole if all three numbers are, in 100 steps unless told."""

    state: str
    label: str
    low: float
    high: float
    step: float | None = None  # on a log slider, in powers of ten: 0.05 unless told
    log: bool = False
    format: str = ".3g"  # of the value shown, in d3-format's notation

    def widget(self, value: float) -> Any:
        low, high = self.low, self.high
        shared = {
            "description": self.label,
            "style": {"description_width": "initial"},
            **_ON_RELEASE,
        }
        if self._is_whole():
            return ipywidgets.IntSlider(value, low, high, self.step, **shared)
        if self.log:
            low, high = math.log10(low), math.log10(high)
        kind = ipywidgets.FloatLogSlider if self.log else ipywidgets.FloatSlider
        step = self.step or (0.05 if self.log else (high - low) / 100)
        return kind(value, min=low, max=high, step=step, readout_format=self.format, **shared)

    def value_at(self, position: float) -> float:
        """The number for a position on the track."""
        if self._is_whole():
            return round(position)
        value = float(f"{10**position if self.log else position:.12g}")
        return min(max(value, self.low), self.high)

    def _is_whole(self) -> bool:
        return not self.log and all(isinstance(n, int) for n in (self.low, self.high, self.step))


@dataclass
class Toggle:
    """On or off."""

    state: str
    label: str

    def widget(self, value: bool) -> Any:
        return ipywidgets.Checkbox(value, description=self.label, indent=False)


@dataclass
class Choice:
    """One of a few named options."""

    state: str
    label: str
    options: Sequence[str]

    def widget(self, value: str) -> Any:
        style = {"description_width": "initial"}
        return ipywidgets.Dropdown(
            options=self.options, value=value, description=self.label, style=style
        )


@dataclass
class Button:
    """Calls `action`, which may set any states; the figure then updates once."""

    label: str
    action: Callable[[], object]


Control = Slider | Toggle | Choice | Button
