"""What the prompts of lessons 07 to 09 invite, and what their pages must not give away."""

import numpy as np
import pytest

from lsq_course import figures
from lsq_course.lessons import lesson07, lesson08, lesson09


@pytest.mark.parametrize(
    ("exercise", "places"),
    [
        (lesson07.lesson.depth_beyond_flipper, 1),
        (lesson08.lesson.forecast_miss, 1),
        (lesson08.lesson.parents_of_tall_children, 1),
        (lesson09.lesson.slope_interval, 2),
        (lesson09.lesson.one_new_plot, 2),
    ],
)
def test_the_rounding_that_a_prompt_invites_passes(exercise, places):
    assert exercise.check(np.round(exercise.task.right, places)).status == "correct"


def test_a_covered_picture_starts_shut_and_keeps_its_alt_text():
    figure = figures.scatter_panels(lesson08.mysteries)
    page = lesson08.covered(figure, "Show").data
    assert page.startswith("<details><summary>Show</summary><img ")
    assert f'alt="{figure.description}"' in page
