"""One notebook's exercises and derivations, and the tally of what is done."""

import difflib
from collections.abc import Sequence
from typing import Any

from lsq_course import record
from lsq_course.tutor.cards import Note
from lsq_course.tutor.derivation import Derivation
from lsq_course.tutor.exercise import Exercise, Sketch
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.tasks import Goal, Task


class Lesson:
    """Holds each exercise and derivation under its name, as in `lesson.one_gap`."""

    def __init__(self, number: int) -> None:
        self.number = number

    @property
    def exercises(self) -> list[Exercise]:
        return [part for part in vars(self).values() if isinstance(part, Exercise)]

    @property
    def derivations(self) -> dict[str, Derivation]:
        return {name: part for name, part in vars(self).items() if isinstance(part, Derivation)}

    def add_exercise(
        self,
        name: str,
        title: str,
        task: Task | Goal,
        *,
        hints: Sequence[str],
        working: str,
        code: str,
        takeaway: str = "",
        core: bool = False,
        sketch: Sketch | None = None,
    ) -> None:
        """`working` and `code` make the solution. `takeaway` follows a correct answer."""
        made = Exercise(
            self.number, name, title, task, hints, working, code, takeaway, core, sketch
        )
        made.on_check = self._checked
        self._add(name, made)

    def add_derivation(self, name: str, derivation: Derivation) -> None:
        self._add(name, derivation)

    def _add(self, name: str, part: Exercise | Derivation) -> None:
        if hasattr(self, name):
            raise ValueError(f"Lesson {self.number} already has something called {name!r}.")
        setattr(self, name, part)

    def __getattr__(self, name: str) -> Any:
        nearest = difflib.get_close_matches(name, vars(self), n=1)
        suggestion = f" Did you mean {nearest[0]!r}?" if nearest else ""
        raise AttributeError(f"This lesson has nothing called {name!r}.{suggestion}")

    def __repr__(self) -> str:
        return f"Lesson {self.number}: " + ", ".join(e.name for e in self.exercises)

    def tally(self) -> Note:
        """What is done and what to revisit, on any day. What has been passed stays passed."""
        kept = record.current().section("exercises")
        entries = {e: kept.get(self.key(e), {}) for e in self.exercises}
        core = [exercise for exercise in self.exercises if exercise.core]
        optional = [exercise for exercise in self.exercises if not exercise.core]
        counts = [
            f"{sum(bool(entries[e].get('passed')) for e in group)} of {len(group)} {kind}"
            for kind, group in [("core", core), ("optional", optional)]
            if group
        ]
        rows = [
            f"| {self.number}.{position} {e.title} | {_path(e)} | {_state(entries[e])} |"
            for position, e in enumerate(self.exercises, start=1)
        ]
        table = "\n".join(["| Exercise | Path | Where you are |", "|:--|:--|:--|", *rows])
        return Note(f"**Done: {' and '.join(counts)} exercises.**\n\n{table}")

    def key(self, exercise: Exercise) -> str:
        """The exercise's name in the learner's record."""
        return f"{self.number:02}.{exercise.name}"

    def _checked(self, exercise: Exercise, verdict: Verdict) -> str:
        """Keep a verdict in the record, and note that this is where the learner is."""
        kept, key = record.current(), self.key(exercise)
        before = kept.get("exercises", key)
        if verdict.status == "unanswered":
            return "You passed this exercise earlier." if before.get("passed") else ""
        mistakes = [name for name in before.get("mistakes", []) if name != verdict.mistake]
        entry = {
            "at": record.now(),
            "passed": verdict.status == "correct",
            "mistakes": [*mistakes, verdict.mistake] if verdict.mistake else mistakes,
        }
        here = {"at": entry["at"], "core": [e.name for e in self.exercises if e.core]}
        kept.take_in({"exercises": {key: entry}, "lessons": {f"{self.number:02}": here}})
        return ""


def _path(exercise: Exercise) -> str:
    return "core" if exercise.core else "optional"


def _state(entry: record.Entry) -> str:
    if entry.get("passed"):
        return "✓ done"
    if entry.get("mistakes"):
        return f"✗ revisit: {entry['mistakes'][-1]}"
    return "✗ revisit" if entry else "○ not answered"
