"""When the line misleads: leverage, influence, regression to the mean and cause."""

import numpy as np

from lsq_course.homework.bank import common, taught
from lsq_course.homework.bank.taught import Paper, Ways
from lsq_course.homework.question import Question
from lsq_course.maths import Vector, fit_line
from lsq_course.tutor import NOTATION, Expression, Function, Letter, Mistake, Value


def lake(lake_km2: Vector) -> Value:
    x = lake_km2
    far = (x[-1] - x.mean()) ** 2 / common.sxx(x)
    return Value(
        1 / len(x) + far,
        [
            Mistake(
                "1/n left out",
                far,
                "That is the pull through the slope. Every point also pulls on the mean of y.",
            ),
            Mistake(
                "not centred",
                1 / len(x) + x[-1] ** 2 / (x @ x),
                "You measured x from zero. Leverage depends on the distance from the mean of x.",
            ),
        ],
    )


def golf(golf_first: float, golf_r: float) -> Value:
    return Value(
        golf_r * (golf_first - 76),
        [
            Mistake(
                "no regression to the mean",
                golf_first - 76,
                "You expect the same round again. That needs a perfect correlation.",
            ),
            Mistake(
                "x and y swapped",
                (golf_first - 76) / golf_r,
                "You turned round the line for predicting the first round from the second.",
            ),
            Mistake(
                "R² for r", golf_r**2 * (golf_first - 76), "With equal spreads, is the slope R²?"
            ),
            Mistake(
                "score given",
                76 + golf_r * (golf_first - 76),
                "That is the predicted score. The question asks how far it lies from the mean.",
            ),
        ],
    )


def last_point_pull(x: Vector, y: Vector) -> float:
    def slope(x: Vector, y: Vector) -> float:
        return float(np.sum((x - x.mean()) * (y - y.mean())) / np.sum((x - x.mean()) ** 2))

    return slope(x, y) - slope(x[:-1], y[:-1])


def stale_means(x: Vector, y: Vector) -> float:
    dx, dy = (x - x.mean())[:-1], (y - y.mean())[:-1]
    return float(fit_line(x, y).slope - dx @ dy / (dx @ dx))


def lake_by_hand(lake_km2: Paper) -> Ways:
    x = lake_km2
    return (1 / len(x) + (x[-1] - x.mean()) ** 2 / sxx for sxx in taught.cross_sums(x, x))


QUESTIONS = [
    Question(
        "lake_leverage",
        "One large lake",
        """An ecologist will regress the number of fish species on the areas of seven lakes, in km².
        No fish have been counted yet, but the last lake is much the largest. Set `lake_leverage`
        to its leverage: how far its fitted value moves when its own $y$ moves by 1.""",
        lake,
        lambda rng: {
            "lake_km2": np.append(np.sort(rng.uniform(1, 14, 6)), rng.uniform(18, 40)).round()
        },
        """
        squares = (lake_km2 - lake_km2.mean()) ** 2
        lake_leverage = 1 / len(lake_km2) + squares[-1] / squares.sum()""",
        by_hand=lake_by_hand,
    ),
    Question(
        "golf_second",
        "After a brilliant round",
        """In a golf tournament both rounds have a mean of 76 strokes and the same spread, and their
        correlation is `golf_r`. One player took only `golf_first` strokes in the first round. Set
        `golf_second` to the least-squares prediction of their second round *minus the mean*, in
        strokes. It is negative if you expect them to beat the mean.""",
        golf,
        common.between(golf_first=(63, 70, 0), golf_r=(0.2, 0.7, 2)),
        "golf_second = golf_r * (golf_first - 76)",
        by_hand=lambda golf_first, golf_r: [76 + golf_r * (golf_first - 76) - 76],
    ),
    Question(
        "last_point_pull",
        "The influence of the newest point",
        """A lab wants a warning whenever a new measurement swings its calibration line. Write
        `last_point_pull(x, y)`: the best slope with all the points, minus the best slope without
        the last one. `x[:-1]` is `x` without its last entry.""",
        Function(
            last_point_pull,
            common.POINTS,
            [
                Mistake(
                    "subtracted the wrong way",
                    lambda x, y: -last_point_pull(x, y),
                    "The sign is flipped. A point that steepens a rising line has a positive pull.",
                ),
                Mistake(
                    "means not worked out again",
                    stale_means,
                    "Your second slope still uses the means of all the points. They move too.",
                ),
                Mistake(
                    "residual for influence",
                    lambda x, y: common.best_residuals(x, y)[-1],
                    "That is the point's residual, which is small if it has pulled the line to it.",
                ),
            ],
        ),
    ),
    Question(
        "typo_shift",
        "One mistyped number",
        r"""A clerk types one $y$ too large by $c$, at the point whose $x$ is `x_typo`. Everything
        else is right. Give the change in the best slope as a formula. It helps that
        $S_{xy} = \sum (x_i - \bar{x})\,y_i$.""",
        Expression(
            "c*(x_typo - x_bar)/Sxx",
            "c x_typo x_bar Sxx n",
            [
                Mistake(
                    "not centred",
                    "c*x_typo/Sxx",
                    "You measured x from zero. The line turns about the point of means.",
                ),
                Mistake(
                    "leverage for slope",
                    "c*(1/n + (x_typo - x_bar)**2/Sxx)",
                    "That is how far the point's own fitted value moves. The slope is asked for.",
                ),
                Mistake(
                    "change in Sxy given",
                    "c*(x_typo - x_bar)",
                    "That is the change in Sxy. One more step turns Sxy into a slope.",
                ),
            ],
            notation=NOTATION.extended(c=Letter("c"), x_typo=Letter(r"x_{\mathrm{typo}}")),
        ),
    ),
    Question(
        "ice_cream",
        "Ice cream and sunburn",
        """Over a simulated summer, a seaside town's daily cases of sunburn regressed on its ice
        cream sales give a steep slope and $R^2 = 0.8$. A councillor proposes closing the ice cream
        stalls. Does the fit support that? Say what else you would measure, and what you would
        expect to happen to the slope.""",
        solution="""One point: no; sunshine or crowds drive both, and neither a slope nor a high R²
        shows a cause. One point: add such a variable as a predictor, or compare like days, and
        expect the slope of ice cream to shrink towards zero.""",
    ),
]
