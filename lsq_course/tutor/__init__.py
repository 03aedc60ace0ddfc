"""How exercises, hints, feedback and derivations work. The lessons hold the content."""

from lsq_course.tutor.code.steps import Steps
from lsq_course.tutor.derivation import Assume, Derivation, Step
from lsq_course.tutor.exercise import Exercise, Feedback, draws_line
from lsq_course.tutor.formulas.tasks import Expression, Working
from lsq_course.tutor.judge import Key, Verdict, judge
from lsq_course.tutor.lesson import Lesson
from lsq_course.tutor.notation import NOTATION, Letter, Notation
from lsq_course.tutor.probe import Probe, probe
from lsq_course.tutor.reading import Reading
from lsq_course.tutor.tasks import Choice, Function, Goal, Mistake, Task, Value

symbols = NOTATION.symbols

__all__ = [
    "NOTATION",
    "Assume",
    "Choice",
    "Derivation",
    "Exercise",
    "Expression",
    "Feedback",
    "Function",
    "Goal",
    "Key",
    "Lesson",
    "Letter",
    "Mistake",
    "Notation",
    "Probe",
    "Reading",
    "Step",
    "Steps",
    "Task",
    "Value",
    "Verdict",
    "Working",
    "draws_line",
    "judge",
    "probe",
    "symbols",
]
