"""Answers and feedback for 01_which_line_is_best."""

from collections.abc import Callable
from itertools import product

import numpy as np

from lsq_course.data import load
from lsq_course.lessons.slips import wrong_total_functions, wrong_totals
from lsq_course.maths import Line, Vector, as_pair, fit_line, residuals, sse
from lsq_course.tutor import Choice, Function, Goal, Lesson, Mistake, Steps, Value, draws_line

lesson = Lesson(1)
farm = load("potatoes")
x, y = farm.xy("nitrogen", "yield")
best = fit_line(x, y)
line_a, line_b, line_c, line_d = Line(0.1, 0), Line(0.05, 1.6), Line(0.11, 0.4), Line(0.09, 0.6)
SMALL_FARMS = [
    ([1, 2, 3], [2, 6, 5], 2, 1),
    ([4, 9, 11, 20], [1.5, 2.25, 1, 4], 0.15, 0.4),
    ([-2, 0, 3, 5, 8], [7, 3.5, 1, -4, -3], -1.25, 3),
]


def predict_a_plot_task(line: Line, x: float, *others: Mistake) -> Value:
    """The line's prediction at x."""
    return Value(
        Steps(
            "prediction = slope * x + intercept",
            x=x,
            slope=line.slope,
            intercept=line.intercept,
        ),
        [
            Mistake(
                "intercept left out",
                line.slope * x,
                "That is only what the slope *adds* on the way. "
                "What does the line predict at $x = 0$, before it adds anything?",
            ),
            Mistake(
                "slope and intercept swapped",
                line.intercept * x + line.slope,
                "You multiplied $x$ by the intercept. "
                "Which of the line's two numbers counts once for *each unit* of $x$?",
            ),
            *others,
        ],
    )


lesson.add_exercise(
    "predict_a_plot",
    "Predict a yield",
    predict_a_plot_task(
        line_b,
        22,
        Mistake(
            "line A used",
            line_a(22),
            "That is line A's prediction. Look up B's equation.",
        ),
        Mistake(
            "line C used",
            line_c(22),
            "That is line C's prediction. Look up B's equation.",
        ),
        Mistake(
            "observed for predicted",
            y[x == 22],
            "That is what the plot with 22 kg really yielded. "
            "The question is what the line *says* it should yield.",
        ),
    ),
    hints=[
        "A prediction comes from the line's equation alone, and not from the real harvests.",
        "Put $x = 22$ into $0.05x + 1.6$. In Python, multiply with `*`.",
    ],
    working="The nitrogen adds $0.05 \\times 22 = 1.1$ t to a starting 1.6 t, which makes 2.7 t.",
    code="predicted_yield = 0.05 * 22 + 1.6",
    takeaway="That plot really gave 2.9 t, so B is a little low there.",
)


[poor_yield] = y[x == 8]


def one_gap_task(x: float, y: float, line: Line, *others: Mistake) -> Value:
    """One point's gap from the line."""
    gap = y - line(x)
    side = "above" if gap > 0 else "below"
    return Value(
        Steps(
            """
            prediction = slope * x + intercept
            gap = y - prediction
            """,
            x=x,
            y=y,
            slope=line.slope,
            intercept=line.intercept,
        ),
        [
            Mistake(
                "predicted minus observed",
                -gap,
                f"The size is right and the sign is flipped. This point lies *{side}* the line. "
                "Which of the two comes first in the subtraction?",
            ),
            Mistake(
                "gap squared",
                gap**2,
                "That is the square of the gap. Here we want the gap itself, with its sign.",
            ),
            Mistake(
                "prediction for gap",
                line(x),
                "That is the line's prediction for this point, a good first step. "
                "How far is the observed value from it?",
            ),
            Mistake(
                "intercept left out",
                y - line.slope * x,
                "Your prediction used the slope alone. The line also has an intercept.",
            ),
            *others,
        ],
    )


lesson.add_exercise(
    "one_gap",
    "Measure one gap",
    one_gap_task(
        8,
        poor_yield,
        line_b,
        Mistake(
            "line A used",
            poor_yield - line_a(8),
            "That is its gap from line A. What does B predict?",
        ),
        Mistake(
            "line C used",
            poor_yield - line_c(8),
            "That is its gap from line C. What does B predict?",
        ),
    ),
    hints=[
        "There are two steps: find what B predicts at 8 kg, then compare the real yield with it.",
        "The gap is observed minus predicted. Keep the whole prediction in brackets when you "
        "subtract it.",
    ],
    working="B predicts $0.05 \\times 8 + 1.6 = 2.0$ t. The plot gave 0.9 t, so the gap is "
    "$0.9 - 2.0 = -1.1$ t.",
    code="gap = 0.9 - (0.05 * 8 + 1.6)",
    takeaway="The minus sign says that the point lies below the line.",
    core=True,
)


def score_a_line_task(x: Vector, y: Vector, line: Line, *others: Mistake) -> Value:
    """The line's SSE on these points."""
    return Value(
        Steps(
            """
            predictions = slope * x + intercept
            gaps = y - predictions
            total = sum(gaps**2)
            """,
            x=x,
            y=y,
            slope=line.slope,
            intercept=line.intercept,
        ),
        [
            *wrong_totals(x, y, line),
            *others,
        ],
    )


lesson.add_exercise(
    "score_a_line",
    "Score a fourth line",
    score_a_line_task(
        x,
        y,
        line_d,
        Mistake(
            "line A's gaps",
            sse(x, y, line_a),
            "That is line A's total. `gaps` and `predicted` still belong to A, so D needs its own.",
        ),
    ),
    hints=[
        "Follow the three steps that scored line A: predict, subtract, then square and add.",
        "Start from `0.09 * x + 0.6` for the predictions. Square the array of gaps with `**2` "
        "before you call `np.sum`.",
    ],
    working="Predict all twelve yields, subtract them from the observed ones, square, and add.",
    code="""
        gaps_d = y - (0.09 * x + 0.6)
        total_d = np.sum(gaps_d**2)
    """,
    takeaway="D beats all three neighbours. Could another line beat D?",
)


def total_of_squares(x: Vector, y: Vector, m: float, b: float) -> float:
    return sse(x, y, Line(m, b))


lesson.add_exercise(
    "score_any_line",
    "Score any line",
    Function(
        total_of_squares,
        SMALL_FARMS,
        [
            *wrong_total_functions(),
            Mistake(
                "line D built in",
                lambda x, y, m, b: sse(x, y, line_d),
                "Your function scores line D, whichever line it is given. "
                "What should stand in place of 0.09 and 0.6?",
            ),
        ],
    ),
    hints=[
        "Follow the cell that scored line A, with `m` and `b` in place of its two numbers.",
        "Inside the function, first make `gaps` from `x`, `y`, `m` and `b`. Then `return` the sum "
        "of their squares.",
    ],
    working="The same three steps, using nothing but the function's own arguments.",
    code="""
        def total_of_squares(x, y, m, b):
            gaps = y - (m * x + b)
            return np.sum(gaps**2)
    """,
    takeaway="This function is the subject of the whole course: the next three lessons find the "
    "`m` and `b` that make it smallest.",
    core=True,
)


def lift(line: Line) -> float:
    """How far the line runs above the middle of the points."""
    return -float(residuals(x, y, line).mean())


def height_matters_most(line: Line) -> bool:
    return bool(len(x) * lift(line) ** 2 > (sse(x, y, line) - best.sse) / 2)


def tilted(by: float) -> Line:
    return Line(best.slope + by, best.intercept - by * x.mean())


lesson.add_exercise(
    "shrink_the_squares",
    "Shrink the squares",
    Goal(
        "line",
        lambda line: sse(x, y, line) < 1.8,
        [
            Mistake(
                "line too high",
                Line(best.slope, best.intercept + 0.5),
                "Your line runs above the middle of the points, so its big squares hang below it. "
                "What happens to them if you move both handles the same way?",
                when=lambda line: height_matters_most(line) and lift(line) > 0,
            ),
            Mistake(
                "line too low",
                Line(best.slope, best.intercept - 0.5),
                "Your line runs below the middle of the points, so its big squares stand on it. "
                "What happens to them if you move both handles the same way?",
                when=height_matters_most,
            ),
            Mistake(
                "line too steep",
                tilted(0.04),
                "The height is about right, but the points on the left tend to lie above your "
                "line and those on the right below it. Which way should it turn?",
                when=lambda line: line.slope > best.slope,
            ),
        ],
        otherwise=lambda line: (
            "The height is about right, but the points on the left tend to lie below your line "
            "and those on the right above it. Which way should it turn?"
        ),
    ),
    hints=[
        "Work on the biggest squares first: shrinking them gains more than the small ones lose.",
        "Move one handle until the total stops falling, then the other, and repeat. For fine "
        "steps, click a handle and use the arrow keys.",
    ],
    working="A line from about 1 t at no nitrogen to about 3.4 t at 30 kg does it. "
    "You can set the figure's line from code, too.",
    code="squares.line = lsq.Line(slope=0.08, intercept=1.0)",
    takeaway="Now tick *Reveal the best line* and see how close you came.",
    core=True,
    sketch=draws_line(x, y, farm.label("nitrogen"), farm.label("yield")),
)


def ten_more_kilograms_task(line: Line, step: float, *others: Mistake) -> Value:
    """How much the prediction changes when x grows by `step`."""
    return Value(
        Steps(
            "change = slope * step_in_x",
            step_in_x=step,
            slope=line.slope,
            intercept=line.intercept,
        ),
        [
            Mistake(
                "prediction for difference",
                line(step),
                f"That is the whole prediction at $x = {step:g}$. Both predictions contain the "
                "intercept. What is left of it when you subtract one prediction from the other?",
            ),
            Mistake(
                "one unit only",
                line.slope,
                f"That is what *one* more unit of $x$ adds. Here $x$ grows by {step:g}.",
            ),
            Mistake(
                "slope and intercept swapped",
                step * line.intercept,
                "You scaled the intercept, which is the prediction at $x = 0$. "
                "Which number says how the prediction *changes* with $x$?",
            ),
            *others,
        ],
    )


lesson.add_exercise(
    "ten_more_kilograms",
    "What ten more kilograms buy",
    ten_more_kilograms_task(
        best,
        10,
        Mistake(
            "kilograms for tonnes",
            10_000 * best.slope,
            "That is the extra harvest in kilograms. The question asks for tonnes.",
        ),
        Mistake(
            "gain over the observed yield",
            best(x.min() + 10) - y[x.argmin()],
            "You compared a prediction with one plot's real yield, which has that plot's luck in "
            "it. Compare two predictions.",
        ),
        Mistake(
            "new yield for the gain",
            best(x.min() + 10),
            "That is the whole yield of such a plot next year. How much *more* is it than now?",
        ),
    ),
    hints=[
        "Pick any two amounts 10 kg apart, and compare the best line's predictions.",
        "`best(20)` is the prediction at 20 kg. Does the difference depend on which pair you pick?",
    ],
    working="The intercept cancels from the difference, leaving ten times the slope: 0.783 t.",
    code="extra_yield = 10 * best.slope",
    takeaway="The slope is a rate: so many tonnes *per kilogram*, wherever you start. That is "
    "what a straight line claims.",
    core=True,
)


lesson.add_exercise(
    "what_the_line_says",
    "What the line says",
    Choice(
        "c",
        {
            "a": "Look at the plots with 8 kg and 10 kg: nearly the same dose, and a tonne apart. "
            "Can a line promise what one plot will do?",
            "b": "The arithmetic is right, but no plot had more than 30 kg. What do these data say "
            "about a dose that might poison the crop?",
            "c": "The line predicts a typical yield, within the range of doses that were tried.",
            "d": "No straight line could hit all twelve. Compare its total, 1.71 t², with the "
            "6.96 t² of a level line that ignores nitrogen. Has it learnt nothing?",
        },
        words={
            "a": "Any plot that gets 18 kg will yield 2.4 t",
            "b": "With 200 kg, a plot should yield about 17 t",
            "c": "Plots that get 18 kg should average about 2.4 t",
            "d": "The line misses all twelve plots, so it is no guide",
        },
    ),
    hints=[
        "Hold each sentence up against the picture. Do the points sit on the line, or around it?",
        "Ask two things: is the claim about one plot or about many, and was such a dose tried?",
    ],
    working="Single plots scatter about the line, and nothing is known beyond 30 kg. What the line "
    "estimates is the average yield at a dose like those in the data.",
    code='honest = "c"',
    takeaway="Any one plot may well be half a tonne off.",
    core=True,
)


lesson.add_exercise(
    "one_big_miss",
    "One big miss or four small ones",
    Choice(
        "Q",
        {
            "P": "Its gaps do add up to less, 3 t against 4 t. But least squares adds the "
            "*squares* of the gaps. What is each line's total then?",
            "Q": "P scores $3^2 = 9$ and Q scores $1 + 1 + 1 + 1 = 4$. Squaring makes one large "
            "miss cost more than several small ones, so the best line spreads its misses out.",
            "tie": "They would tie if their squared gaps had the same total. "
            "Square each of the four gaps for each line, and add.",
        },
    ),
    hints=[
        "Picture the squares. How many squares of side 1 fit inside a square of side 3?",
        "P's gaps are 0, 0, 0 and 3. Q's all have size 1. Square first, then add; the smaller "
        "total wins.",
    ],
    working="P's total is $0 + 0 + 0 + 9 = 9$ t², and Q's is $4 \\times 1 = 4$ t². Q has less.",
    code='preferred = "Q"',
)


lesson.add_exercise(
    "the_far_end",
    "Predict the far end",
    Choice(
        "falls",
        {
            "rises": "The line's middle does rise. But the point that pulls is at one end. "
            "What else does a pull at one end do to a rigid rod?",
            "stays": "The line is rigid, and nothing pins its left end. Picture a see-saw, and "
            "try it in the figure with movable points.",
            "falls": "The line lifts a little and also turns about its middle, like a see-saw. "
            "At the far end the turn outweighs the lift.",
        },
    ),
    hints=[
        "Think of the line as a rod, tied to each point by a spring.",
        "Under *The points decide*, drag the right-most point up, and compare the left end of the "
        "line with the dotted line that marks where it started.",
    ],
    working="Raising that plot by 1 t lifts the line's right end by about 0.3 t and *lowers* its "
    "left end by about 0.1 t.",
    code='left_end = "falls"',
)


def moved(points: tuple[Vector, Vector]) -> Vector:
    """The nitrogen of each point that is not one of the farm's plots."""
    plots = set(zip(x, y, strict=True))
    return np.array(
        [point[0] for point in zip(*as_pair(*points), strict=True) if point not in plots]
    )


def one_moved(points: tuple[Vector, Vector]) -> bool:
    return len(moved(points)) <= 1 and len(points[0]) == len(x)


lesson.add_exercise(
    "halve_the_slope",
    "Halve the slope with one point",
    Goal(
        "points",
        lambda points: one_moved(points) and fit_line(*points).slope < best.slope / 2,
        [
            Mistake(
                "more than one point changed",
                (x, y / 3),
                "More than one point has moved, or one was added or removed. Press *Reset*, and "
                "do it by moving a single point.",
                when=lambda points: not one_moved(points),
            ),
            Mistake(
                "a point near the middle",
                (x, np.where(x == 15, 4, y)),
                "Your point is near the middle, where it mostly lifts or lowers the line. "
                "Where on a see-saw does a push turn it most?",
                when=lambda points: any(abs(moved(points) - x.mean()) < 6),
            ),
            Mistake(
                "pulled the wrong way",
                (x, np.where(x == 30, 4.4, y)),
                "That made the line steeper. Try the opposite pull.",
                when=lambda points: fit_line(*points).slope > best.slope,
            ),
        ],
        otherwise=lambda points: (
            f"The slope is now {fit_line(*points).slope:.4f} t per kg. "
            "Your point can go further, sideways as well as up or down."
        ),
    ),
    hints=[
        "A point turns the line most when it is far from the middle, and far from the line.",
        "Take a point at one end, and drag it towards a corner that disagrees with the trend.",
    ],
    working="Drag the right-most plot down to a failed harvest, 0 t. From code:",
    code="movable.points = (x, np.where(x == 30, 0.0, y))",
    takeaway="One odd point in twelve can do that much, because its square is so large. "
    "Lesson 08 comes back to this.",
)


Search = Callable[[Vector, Vector, Vector, Vector], Line]


def search(score: Callable[[Vector, Vector, Line], float]) -> Search:
    def best_of(x: Vector, y: Vector, slopes: Vector, intercepts: Vector) -> Line:
        lines = (Line(m, b) for m, b in product(slopes, intercepts))
        return min(lines, key=lambda line: score(x, y, line))

    return best_of


def one_after_the_other(x: Vector, y: Vector, slopes: Vector, intercepts: Vector) -> Line:
    slope = best_of(x, y, slopes, intercepts[:1]).slope
    return best_of(x, y, np.array([slope]), intercepts)


best_of = search(sse)
lesson.add_exercise(
    "search_for_it",
    "Search for the best line",
    Function(
        best_of,
        [
            ([1, 2, 3], [3, 4, 7], [1, 2, 3], [0, 1]),
            ([0, 1, 2, 3, 4], [1, 2, 3, 4, 12], np.arange(0, 4, 0.5), np.arange(-2, 3, 0.5)),
            ([2, 5, 6, 9], [40, 33, 22, 15], np.arange(-6, 0, 0.25), np.arange(40, 60)),
        ],
        [
            Mistake(
                "largest total kept",
                search(lambda x, y, line: -sse(x, y, line)),
                "You found the *worst* line on offer. Check the direction of your comparison.",
            ),
            Mistake(
                "absolute gaps",
                search(lambda x, y, line: float(np.abs(residuals(x, y, line)).sum())),
                "You found the line with the smallest total *distance*. "
                "Least squares scores a gap in another way.",
            ),
            Mistake(
                "total for line",
                lambda x, y, *grid: sse(x, y, best_of(x, y, *grid)),
                "That is the winning total. The question asks which slope and intercept won it.",
            ),
            Mistake(
                "slope and intercept swapped",
                lambda *given: (best_of(*given).intercept, best_of(*given).slope),
                "Those are the right two numbers in the other order.",
            ),
            Mistake(
                "last line kept",
                lambda x, y, slopes, intercepts: (slopes[-1], intercepts[-1]),
                "You return the last pair tried. Remember the best pair when you meet it, and "
                "update the best total at the same time.",
            ),
            Mistake(
                "one after the other",
                one_after_the_other,
                "You settled the slope first, and then looked for an intercept. The best slope "
                "depends on the intercept. How can you try every pair?",
            ),
        ],
        may_use="sse residuals",
    ),
    hints=[
        "One loop inside another visits every pair. Keep the smallest total so far, and the pair "
        "that gave it.",
        "Start with `smallest = np.inf`, which any total beats. Inside both loops, when the total "
        "is below `smallest`, store the total and `(m, b)`. Return after both loops have ended.",
    ],
    working="Score every pair, and remember the best so far.",
    code="""
        def best_of(x, y, slopes, intercepts):
            smallest = np.inf
            for m in slopes:
                for b in intercepts:
                    total = np.sum((y - (m * x + b)) ** 2)
                    if total < smallest:
                        smallest, winner = total, (m, b)
            return winner
    """,
    takeaway="Try `best_of(x, y, np.linspace(0, 0.2, 101), np.linspace(0, 2, 101))`. Ten thousand "
    "tries give two good digits. Lesson 04's formula gives them all, with no search.",
)
