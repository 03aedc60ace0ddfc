"""What an r looks like: set it and watch the cloud, or see a cloud and guess it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lsq_course.figures import parts
from lsq_course.figures.live import (
    Button,
    Choice,
    Control,
    Handle,
    LiveFigure,
    NumberState,
    State,
    Toggle,
)
from lsq_course.figures.parts.clouds import CLOUD, CURVE, FAR_POINT, GROUPS, SHAPES, cloud, with_r
from lsq_course.figures.style import ACCENT, DATA, GUIDE, LINE, OPTIMUM, RESIDUAL
from lsq_course.maths import DataError, correlation

ROUNDS = [
    (CLOUD, 0.9),
    (CLOUD, -0.5),
    (CLOUD, 0.3),
    (CURVE, 0.0),
    (CLOUD, -0.8),
    (FAR_POINT, 0.75),
    (CLOUD, 0.6),
    (GROUPS, 0.7),
]
MORALS = {
    CURVE: "A perfect pattern, but r sees only straight lines.",
    FAR_POINT: "One point makes nearly all of this r.",
    GROUPS: "Each group falls, and the whole rises.",
}
MARKS = [-1, -0.5, 0, 0.5, 1]


def as_shape(shape: str) -> str:
    if shape not in SHAPES:
        raise DataError(f"There is no shape {shape!r}. Choose from {', '.join(map(repr, SHAPES))}.")
    return shape


class CorrelationByEye(LiveFigure):
    """`r` belongs to `points`, and setting it moves them. `guesses` has (guess, true r) pairs."""

    points = State(parts.as_points)
    shape = State(as_shape)
    with_line = State(bool)
    guessing = State(bool, redraw=True)
    guess = NumberState()
    guesses = State[tuple[tuple[float, float], ...]]()
    checked = State(bool)
    _shaped_as = State(str)  # the shape that `points` were last given

    def __init__(self, r: float = 0.7, shape: str = CLOUD, guessing: bool = False) -> None:
        self.shape = self._shaped_as = shape
        self.points, self.with_line, self.guessing = cloud(shape, r), False, guessing
        self.guess, self.guesses, self.checked = 0, (), False
        super().__init__(
            "A cloud of 40 points, and a scale for the correlation r from −1 to 1, with a small "
            "sample cloud over each mark. Set r and the cloud follows, or hide r and guess it.",
            height=4.4,
        )

    @property
    def r(self) -> float | None:
        """None if the points have no spread, in x or in y."""
        x, y = self.points
        return round(correlation(x, y), 12) + 0.0 if np.ptp(x) and np.ptp(y) else None

    @r.setter
    def r(self, r: float) -> None:
        x, y = self.points
        on_a_line = self.r is None or abs(self.r) == 1  # and so with no pattern of their own
        self.points = cloud(self.shape, r) if on_a_line else with_r(x, y, r)

    def check_or_go_on(self) -> None:
        """Show the truth about this cloud; or, if that is showing, bring the next one."""
        with self.changing():
            if not self.guessing:
                self.guessing = True
            elif self.checked:
                self.guess, self.checked = 0, False
            else:
                self.guesses, self.checked = (*self.guesses, (self.guess, self._round()[2])), True

    def build(self, fig: Figure) -> None:
        axes = fig.subplot_mosaic("cs;cb", width_ratios=[1.2, 1], height_ratios=[1, 1.9])
        self._build_cloud(axes["c"])
        self._build_scale(axes["s"])
        below = axes["b"]
        below.set(xlim=axes["s"].get_xlim(), xticks=MARKS)
        self.summary = parts.caption(below, size=10)
        (self._build_scores if self.guessing else self._build_share)(below)
        if not self.guessing:
            parts.DraggablePoints(self, axes["c"]).dots.set_visible(False)  # drawn by their votes

    def _build_cloud(self, ax: Axes) -> None:
        ax.set(xlim=(-1.15, 1.15), ylim=(-1.15, 1.15), xticks=[], yticks=[], xlabel="x", ylabel="y")
        self.mean_x = ax.axvline(0, color=GUIDE, linewidth=0.8, animated=True)
        self.mean_y = ax.axhline(0, color=GUIDE, linewidth=0.8, animated=True)
        self.uphill = parts.dots(ax, [], [], color=LINE)
        self.downhill = parts.dots(ax, [], [], color=ACCENT, marker="D", markersize=6)
        self.plain = parts.dots(ax, [], [])
        self.best, self.gaps = parts.DrawnLine(ax, OPTIMUM), parts.Gaps(ax, alpha=0.5)
        self.caption = parts.caption(ax, lines=2, size=10)

    def _build_scale(self, ax: Axes) -> None:
        ax.set(xlim=(-1.25, 1.25), ylim=(0, 1), xticks=MARKS, yticks=[])
        ax.spines["left"].set_visible(False)
        ax.spines["bottom"].set(bounds=(-1, 1), linewidth=2)
        ax.tick_params(length=9)
        ax.grid(False)
        for mark in MARKS:
            x, y = cloud(CLOUD, mark)
            ax.fill_between([mark - 0.23, mark + 0.23], 0.3, 0.94, fc="none", ec=GUIDE, lw=0.5)
            ax.plot(mark + 0.19 * x, 0.62 + 0.26 * y, "o", color=DATA, markersize=1.3)
        pin: dict[str, Any] = {"animated": True, "clip_on": False, "in_layout": False, "zorder": 5}
        (self.pin,) = ax.plot([], [], "o", color=LINE, markersize=9, **pin)
        (self.truth,) = ax.plot([], [], "v", color=OPTIMUM, markersize=10, **pin)
        self.value = parts.caption(ax, lines=2, color=LINE, weight="bold", loc="left")
        self.answer = parts.caption(ax, lines=2, color=OPTIMUM, weight="bold", loc="right")
        name = "Your guess at r" if self.guessing else "The correlation r"
        self.handles.append(Handle(ax, name, self._place, self._move, along=(1, 0), jump=True))

    def _build_share(self, ax: Axes) -> None:
        rs = np.linspace(-1, 1, 81)
        ax.set(ylim=(0, 1.03), xlabel="r", ylabel="R² = r²")
        ax.set_yticks([0, 0.5, 1], ["0", "50%", "100%"])
        ax.plot(rs, rs**2, color=GUIDE, linewidth=1.2)
        self.explained, self.left_over = (
            ax.plot(
                [], [], color=colour, linewidth=9, solid_capstyle="butt", alpha=alpha, animated=True
            )[0]
            for colour, alpha in [(OPTIMUM, 1), (RESIDUAL, 0.3)]
        )

    def _build_scores(self, ax: Axes) -> None:
        ax.set(ylim=(-1.15, 1.15), yticks=[-1, 0, 1], xlabel="your guess", ylabel="true r")
        ax.plot([-1, 1], [-1, 1], "--", color=OPTIMUM, linewidth=1.2)
        self.misses, self.scores = parts.Gaps(ax), parts.dots(ax, [], [], color=LINE)

    def update(self) -> str:
        if self.shape != self._shaped_as:
            self.points, self._shaped_as = cloud(self.shape, self.r or 0), self.shape
            if self.guessing:
                self.guessing = False
                return ""  # the figure is about to be built again
        self.pin.set_data([self._place()[0]], [0])
        (self._show_guessing if self.guessing else self._show_setting)()
        words = (text.get_text() for text in (self.value, self.answer, self.caption, self.summary))
        return ". ".join(word.replace("\n", ". ").strip(".") for word in words if word) + "."

    def controls(self) -> list[Control]:
        return [
            Choice("shape", "Shape", list(SHAPES)),
            Toggle("with_line", "Show the best line"),
            Toggle("guessing", "Guess r"),
            Button("Check, then next", self.check_or_go_on),
        ]

    def _show_setting(self) -> None:
        r = self.r
        self.caption.set_text(self._show_cloud(self.points, told=True))
        self.value.set_text("No spread, so no r" if r is None else f"r = {_two_places(r)}")
        self.answer.set_text("")
        place, share = r or 0, (r or 0) ** 2
        self.explained.set_data([place, place], [0, share])
        self.left_over.set_data([place, place], [share, 1])
        self.summary.set_text("" if r is None else f"A line explains {share:.0%} of Syy")

    def _show_guessing(self) -> None:
        number, shape, r = self._round()
        votes = self._show_cloud(cloud(shape, r, seed=number), told=self.checked)
        advice = (
            MORALS.get(shape, votes.replace("\n", ", "))
            if self.checked
            else "Drag your guess, then check it."
        )
        self.caption.set_text(f"Cloud {number}\n{advice}")
        self.value.set_text(f"Your guess\n{_two_places(self.guess)}")
        self.answer.set_text(f"True r\n{_two_places(r) if self.checked else '?'}")
        self.truth.set_data([r] * self.checked, [0.13] * self.checked)
        guessed, true = np.reshape(self.guesses, (-1, 2)).T
        self.scores.set_data(guessed, true)
        self.misses.show(guessed, true, guessed)
        miss = (
            f"Your average miss: {abs(guessed - true).mean():.2f}"
            if self.guesses
            else "No guesses yet"
        )
        self.summary.set_text(miss)

    def _show_cloud(self, points: parts.Points, told: bool) -> str:
        """Draw the points, by the sign of their part of Sxy if that may be told, and count them."""
        x, y = points
        votes = np.sign((x - x.mean()) * (y - y.mean())) * told
        for dots, vote in (self.uphill, 1), (self.downhill, -1), (self.plain, 0):
            dots.set_data(x[votes == vote], y[votes == vote])
        self.mean_x.set(xdata=[x.mean()] * 2, visible=told)
        self.mean_y.set(ydata=[y.mean()] * 2, visible=told)
        fit = parts.best_line(self, points) if self.with_line and told else None
        self.best.show(fit)
        self.gaps.show(x, y, fit(x) if fit else None)
        return f"● {(votes > 0).sum()} add to Sxy\n◆ {(votes < 0).sum()} take away"

    def _round(self) -> tuple[int, str, float]:
        """The number, shape and r of the cloud being guessed. The rounds never run out."""
        number = len(self.guesses) + (not self.checked)
        if number <= len(ROUNDS):
            return number, *ROUNDS[number - 1]
        return number, CLOUD, round(np.random.default_rng(number).uniform(-1, 1), 2)

    def _place(self) -> tuple[float, float]:
        return self.guess if self.guessing else self.r or 0, 0

    def _move(self, place: float, _: float) -> None:
        r = round(min(max(place, -1), 1), 2)
        if not self.guessing:
            self.r = r
        elif not self.checked:
            self.guess = r


def _two_places(r: float) -> str:
    return f"{r:z.2f}".replace("-", "−")
