"""Homework: set it, hand it out, run what comes back in confinement, and return the marks."""

from lsq_course.maths import DataError

FORMAT = 2  # of assignment folders and notebooks; every later release must go on reading each
READING = "application/vnd.lsq-course.reading"  # the output in which a check records an answer
MB = 2**20


class HomeworkError(DataError):
    """Something that an instructor or a student can put right. The message says how."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]  # a notebook shows this in place of a traceback
