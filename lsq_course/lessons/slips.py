"""The usual ways to get a sum of squared gaps wrong, which several exercises recognise."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from lsq_course.maths import Line, Vector
from lsq_course.tutor import Mistake


def wrong_total_functions() -> list[Mistake]:
    """Each is a function of x, y, m and b."""

    def of_gaps(total: Callable[[Vector], object]) -> Callable[..., object]:
        return lambda x, y, m, b: total(y - (m * x + b))

    return [
        Mistake(
            "gaps not squared",
            of_gaps(np.sum),
            "You added the gaps as they are, so those above the line cancel those below. "
            "What should happen to each gap before it is added?",
        ),
        Mistake(
            "absolute gaps",
            of_gaps(lambda e: np.abs(e).sum()),
            "You added the gaps' lengths. They do not cancel, but least squares adds areas.",
        ),
        Mistake(
            "summed before squaring",
            of_gaps(lambda e: e.sum() ** 2),
            "You added first and squared afterwards, by which time the gaps had cancelled. "
            "Look at where your `**2` stands.",
        ),
        Mistake(
            "doubled for squared",
            of_gaps(lambda e: np.sum(e * 2)),
            "You doubled each gap: one star multiplies. A power takes two stars.",
        ),
        Mistake(
            "predictions squared",
            lambda x, y, m, b: np.sum((m * x + b) ** 2),
            "You squared the predictions themselves. Where do the observed values come in?",
        ),
        Mistake(
            "square on the prediction alone",
            lambda x, y, m, b: np.sum(y - (m * x + b) ** 2),
            "Your `**2` reaches only the prediction. Put brackets round the whole gap.",
        ),
        Mistake(
            "mean for sum",
            of_gaps(lambda e: np.mean(e**2)),
            "That is the average square. The question asks for all of them together.",
        ),
        Mistake(
            "root for sum",
            of_gaps(np.linalg.norm),
            "You took a square root at the end. The total stays in squared units.",
        ),
        Mistake(
            "squares not added",
            of_gaps(np.square),
            "Those are the right squares, one for each point. One step turns them into a score.",
        ),
        Mistake(
            "intercept left out",
            lambda x, y, m, b: np.sum((y - m * x) ** 2),
            "Your predictions use the slope alone. Where has the intercept gone?",
        ),
        Mistake(
            "brackets lost",
            lambda x, y, m, b: np.sum((y - m * x + b) ** 2),
            "Your minus sign reached the slope's part of the prediction and missed the intercept. "
            "Put brackets round the whole prediction.",
        ),
        Mistake(
            "slope and intercept swapped",
            lambda x, y, m, b: np.sum((y - b * x - m) ** 2),
            "The slope and the intercept have changed places. Which one multiplies $x$?",
        ),
        Mistake(
            "x and y swapped",
            lambda x, y, m, b: np.sum((x - m * y - b) ** 2),
            "You put $y$ into the line and compared the result with $x$. Which one is predicted?",
        ),
        Mistake(
            "column against flat",
            lambda x, y, m, b: np.sum((y[:, None] - m * x - b) ** 2),
            "Every observed value has been compared with every prediction. That happens when an "
            "array of shape `(n, 1)` meets one of shape `(n,)`. Keep both flat.",
        ),
    ]


def wrong_totals(x: Vector, y: Vector, line: Line) -> list[Mistake]:
    """The same mistakes, made on these data with this line."""
    return [
        replace(slip, answer=slip.answer(x, y, line.slope, line.intercept))
        for slip in wrong_total_functions()
    ]


def slip(name: str, answer: object) -> Mistake:
    """One of the usual mistakes, by name, with the answer that it leads to."""
    return Mistake(name, answer, MESSAGES[name])


MESSAGES = {mistake.name: mistake.message for mistake in wrong_total_functions()} | {
    "predicted minus observed": "Every sign is flipped. A point above the line has a positive "
    "residual.",
    "signs dropped": "A residual keeps its sign: it says above or below.",
    "sums for means": "Those are sums, not yet means.",
    "averaged before multiplying": "You averaged and then multiplied. The bar covers the product: "
    "multiply first.",
    "square of the mean": "You used the square of a mean where the mean of the squares belongs.",
    "product of the means": "You used the product of two means where the mean of the products "
    "belongs.",
    "cross term lost": "The expansion has six terms. You are missing the one with both m and b.",
    "constant summed once": "Every point contributes its own b². How many points are there?",
    "not centred": "You used the raw values, which forces the line through the origin. Centre "
    "them.",
    "x on y": "You have predicted x from y. Whose spread belongs underneath?",
    "explained and left over swapped": "That is the part of Syy that the line explains. SSE is the "
    "other part.",
}
