"""A scene that shows itself in a notebook, and comes back as it was left."""

from typing import Any, Self

from lsq_course.figures.live.memory import Memory
from lsq_course.figures.live.scene import Scene
from lsq_course.figures.live.view import View


class LiveFigure(Scene):
    """Subclasses set their states, call `super().__init__` last, and write `build` and `update`.

    An artist made with `animated=True` moves; every other one belongs to the backdrop.
    """

    _arguments: object

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        figure = super().__new__(cls)
        figure._arguments = arguments, dict(sorted(keywords.items()))
        return figure

    def __init__(self, description: str, height: float = 4.2) -> None:
        super().__init__(description, height)
        self._memory = Memory(self, self._file_name(), self._arguments)

    def _widget(self, png: bytes) -> Any:
        return View(self, png, self._memory.keep).box
