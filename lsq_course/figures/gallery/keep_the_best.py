"""Try more and more models, keep the best so far, and score it on points that had no say."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from lsq_course.figures import parts
from lsq_course.figures.live import Control, LiveFigure, NumberState, Slider
from lsq_course.figures.style import ACCENT, GUIDE, RESIDUAL
from lsq_course.maths import as_pair


class KeepTheBest(LiveFigure):
    """Each model has two errors, as shares of the error made by knowing nothing.

    The first `tried` models compete on `on_choosers` alone.
    """

    tried = NumberState()

    def __init__(self, on_choosers: ArrayLike, on_others: ArrayLike) -> None:
        self.errors, self.tried = 100 * np.array(as_pair(on_choosers, on_others)), 1
        scores = self.errors[0]
        is_record = scores == np.minimum.accumulate(scores)
        self.winners = np.maximum.accumulate(np.arange(len(scores)) * is_record)
        super().__init__(
            "As more columns are tried, two lines follow the best so far: its typical miss on the "
            "points that chose it, and on others."
        )

    @classmethod
    def example(cls) -> "KeepTheBest":
        rng = np.random.default_rng(0)
        return cls(rng.normal(1.05, 0.12, 1000), rng.normal(1.05, 0.03, 1000))

    def build(self, fig: Figure) -> None:
        ax = fig.subplots()
        reach = max(20.0, 1.25 * abs(self.errors[:, self.winners] - 100).max())
        ax.set(xscale="log", xlim=(0.85, 1.15 * len(self.winners)), xlabel="columns tried")
        ax.set(ylim=(100 - reach, 100 + reach), ylabel="typical miss (% of knowing nothing)")
        ax.xaxis.set_major_formatter("{x:,g}")
        ax.axhline(100, color=GUIDE, linestyle=":", label="knowing nothing")
        looks = [(RESIDUAL, "o-", "on those who chose it"), (ACCENT, "D--", "on the others")]
        self.paths = [
            ax.plot([], [], style, color=colour, label=f"the winner, {name}", animated=True)[0]
            for colour, style, name in looks
        ]
        ax.legend(loc="lower left")
        self.captions = [
            parts.caption(ax, color=RESIDUAL),
            parts.caption(ax, color=ACCENT, loc="right"),
        ]

    def update(self) -> str:
        tried = int(np.clip(round(self.tried), 1, len(self.winners)))
        chosen, others = self.errors[:, self.winners[:tried]]
        for path, errors in zip(self.paths, (chosen, others), strict=True):
            path.set_data(np.arange(1, tried + 1), errors)
            path.set_markevery([tried - 1])
        self.captions[0].set_text(f"Best of {tried:,}: {chosen[-1]:.0f}% on those who chose it")
        self.captions[1].set_text(f"{others[-1]:.0f}% on the others")
        return ", and ".join(caption.get_text() for caption in self.captions) + "."

    def controls(self) -> list[Control]:
        return [
            Slider("tried", "Columns tried", 1, len(self.winners), 0.2, log=True, format=",.0f")
        ]
