"""Answers and feedback for 00_start_here."""

from lsq_course.maths import Line
from lsq_course.tutor import Lesson, Mistake, Steps, Value

lesson = Lesson(0)
line, x = Line(slope=2, intercept=3), 5

lesson.add_exercise(
    "first_check",
    "Try the checker",
    Value(
        Steps(
            "height = slope * x + intercept",
            x=x,
            slope=line.slope,
            intercept=line.intercept,
        ),
        [
            Mistake(
                "intercept left out",
                line.slope * x,
                "That is the slope times $x$: how far the line has climbed since $x = 0$. "
                "At what height did it start?",
            ),
            Mistake(
                "slope and intercept swapped",
                line.intercept * x + line.slope,
                "You multiplied $x$ by the intercept and added the slope. "
                "Which of the two numbers says how fast the line climbs?",
            ),
            Mistake(
                "added before multiplying",
                line.slope * (x + line.intercept),
                "You added the intercept to $x$ and then multiplied. "
                "The slope multiplies $x$ alone.",
            ),
            Mistake(
                "intercept multiplied too",
                (line.slope + line.intercept) * x,
                "You multiplied the intercept by $x$ as well. The line starts from it only once.",
            ),
            Mistake(
                "solved for x",
                (x - line.intercept) / line.slope,
                "That is the $x$ at which the line is 5 high. Here the 5 is $x$. What is $y$?",
            ),
        ],
    ),
    hints=[
        "The line starts at its intercept when $x = 0$, and climbs by its slope for each step "
        "of 1 in $x$.",
        "Put 5 in place of $x$ in $2x + 3$. Python needs the multiplication sign, which is `*`.",
    ],
    working="The line starts at 3 and takes five steps of 2, so it reaches 13.",
    code="height = 2 * 5 + 3",
    takeaway="Now try a wrong answer on purpose, such as 10, to see what the checker says.",
    core=True,
)
