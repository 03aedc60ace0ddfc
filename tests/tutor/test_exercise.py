from types import SimpleNamespace

import pytest

from lsq_course import Line
from lsq_course.tutor import Function, Goal, Lesson, Mistake, Value

HELP = {"hints": ["Look.", "Add."], "working": "Two and two.", "code": "total = 4"}


@pytest.fixture
def lesson():
    made = Lesson(1)
    made.add_exercise(
        "total", "Add", Value(4, [Mistake("lost one", 2, "Both.")]), core=True, **HELP
    )
    made.add_exercise("double", "Double", Function(lambda x: 2 * x, [(3,)], []), **HELP)
    steep = Mistake("steep", Line(9, 0), "Too steep.", when=lambda line: line.slope > 1)
    goal = Goal("line", lambda line: line.slope == 1, [steep], lambda line: "Too flat.")
    made.add_exercise("tilt", "Tilt", goal, **HELP)
    return made


def test_hints_come_one_at_a_time_and_feedback_holds_no_solution(lesson):
    hints = [lesson.total.hint(), lesson.total.hint(), lesson.total.hint(), lesson.total.hint(1)]
    assert ["Add." in hint for hint in hints] == [False, True, True, False]
    assert "1 to 2" in lesson.total.hint(7)
    assert "total = 4" in lesson.total.solution()
    assert "total = 4" not in lesson.total.check(2)._repr_markdown_() + repr(lesson.total)


def test_the_tally_names_the_latest_mistake_until_a_pass_which_stays(lesson):
    lesson.total.check(2)
    assert "| 1.1 Add | core | ✗ revisit: lost one |" in lesson.tally()
    lesson.total.check(4)
    lesson.total.check(2)
    assert "1 of 1 core and 0 of 2 optional" in lesson.tally()


def test_a_goal_takes_a_figure_or_its_state_and_waits_for_a_touch(lesson):
    figure = SimpleNamespace(line=Line(1, 0), touched=False)
    assert lesson.tilt.check(figure).status == "unanswered"
    figure.touched = True
    assert lesson.tilt.check(figure).status == "correct"
    assert lesson.tilt.check(Line(3, 0)).mistake == "steep"
    assert lesson.tilt.check(Line(0, 0)).message == "Too flat."


def test_an_error_from_the_reader_stays_text(lesson):
    def raises(x):
        raise ValueError("<b>$5\n\n# and $6")

    shown = lesson.double.check(raises)._repr_markdown_()
    assert "&lt;b&gt;<span>&#36;</span>5&#10;&#10;# and <span>&#36;</span>6" in shown


def test_a_mistyped_name_gets_the_nearest(lesson):
    with pytest.raises(AttributeError, match="Did you mean 'total'"):
        lesson.totl.check(4)
