"""One notebook's exercises and derivations, and the tally of what is done."""

import difflib
from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from lsq_course import record
from lsq_course.tutor import schedule
from lsq_course.tutor.cards import Note
from lsq_course.tutor.derivation import Derivation
from lsq_course.tutor.exercise import Exercise, Sketch
from lsq_course.tutor.judge import Verdict
from lsq_course.tutor.practice import PracticeSet
from lsq_course.tutor.skills import Skill
from lsq_course.tutor.tasks import AnyTask


class Tally(Note):
    """A tally that can be brought up to date on the page."""

    handle: Any = None

    def _ipython_display_(self) -> None:
        from IPython.display import display

        self.handle = display(self.bundle(), raw=True, display_id=True)

    def bundle(self) -> dict[str, str]:
        return {"text/markdown": self._repr_markdown_(), "text/plain": str(self)}


class Lesson:
    """Holds each exercise and derivation under its name, as in `lesson.one_gap`."""

    skills_of: ClassVar[Callable[[int], Sequence[Skill]]] = lambda number: ()  # lessons/ sets it

    def __init__(self, number: int) -> None:
        self.number = number
        self._tally = Tally("")
        if shell := record.kernel_shell():
            shell.events.register("post_run_cell", self._ran)

    @property
    def skills(self) -> Sequence[Skill]:
        return Lesson.skills_of(self.number)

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
        task: AnyTask,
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
        self._tally = self._count()
        return self._tally

    def recall(self) -> object:
        """Two quick questions from earlier lessons: from those begun, if there are any."""
        earlier = range(1, self.number)
        begun = [number for number in schedule.lessons_begun() if number in earlier]
        skills = [s for number in begun for s in Lesson.skills_of(number) if not s.long]
        if len(skills) < 2:
            skills = [s for number in earlier for s in Lesson.skills_of(number) if not s.long]
        still = "Run this cell for two quick questions from earlier lessons."
        return quiz(f"recall.{self.number:02}", "Recall", skills, 2, still)

    def another(self, name: str) -> object:
        """A question like the exercise with this name, on fresh numbers."""
        skills = [skill for skill in self.skills if name in skill.like]
        if not skills:
            names = ", ".join(f'`"{like}"`' for skill in self.skills for like in skill.like)
            return Note(f"There is no other like that. This lesson has more like: {names or '–'}.")
        still = "Run this cell for another question like that exercise."
        return quiz(f"another.{self.number:02}.{name}", "Another like it", skills, 1, still)

    def done(self, core: bool) -> tuple[int, int]:
        """How many of the core, or of the optional, exercises are passed, and out of how many."""
        passed = [bool(entry.get("passed")) for e, entry in self._entries() if e.core == core]
        return sum(passed), len(passed)

    def next_exercise(self) -> str:
        """The number and title of the first core exercise that is not passed, if there is one."""
        waiting = (e for e, entry in self._entries() if e.core and not entry.get("passed"))
        return next(map(self._label, waiting), "")

    def _label(self, exercise: Exercise) -> str:
        return f"{self.number}.{self.exercises.index(exercise) + 1} {exercise.title}"

    def _entries(self) -> list[tuple[Exercise, record.Entry]]:
        kept = record.current().section("exercises")
        return [(e, kept.get(f"{self.number:02}.{e.name}", {})) for e in self.exercises]

    def _count(self) -> Tally:
        groups = {"core": self.done(core=True), "optional": self.done(core=False)}
        counts = [f"{done} of {total} {kind}" for kind, (done, total) in groups.items() if total]
        rows = [
            f"| {self._label(e)} | {_path(e)} | {_state(kept)} |" for e, kept in self._entries()
        ]
        table = "\n".join(["| Exercise | Path | Where you are |", "|:--|:--|:--|", *rows])
        links = "\n\n[Your progress in every lesson](progress.ipynb) · [Practice](practice.ipynb)"
        links = links if record.current().folder else ""
        return Tally(f"**Done: {' and '.join(counts)} exercises.**\n\n{table}{links}")

    def _checked(self, exercise: Exercise, verdict: Verdict) -> str:
        """Keep a verdict in the record, and return a footnote for its feedback."""
        kept, key = record.current(), f"{self.number:02}.{exercise.name}"
        before, passed = kept.get("exercises", key), verdict.status == "correct"
        if verdict.status != "unanswered":
            mistakes = [name for name in before.get("mistakes", []) if name != verdict.mistake]
            mistakes += filter(None, [verdict.mistake])
            entry = {"at": record.now(), "passed": passed, "mistakes": mistakes}
            kept.take_in({"exercises": {key: entry}, "lessons": self._place(exercise.name)})
            if self._tally.handle:
                self._tally.handle.update(self._count().bundle(), raw=True)
        if not passed:
            return "You passed this one earlier, and that stands." if before.get("passed") else ""
        if any(exercise.name in skill.like for skill in self.skills):
            return f'For another like it, run `lesson.another("{exercise.name}")` in a new cell.'
        return ""

    def _ran(self, result: object) -> None:
        """A cell has run. If it was in this lesson's notebook, this is where the learner is."""
        kept, key = record.current(), f"{self.number:02}"
        if record.kernel_shell().user_ns.get("lesson") is self and kept.latest("lessons") != key:
            kept.take_in({"lessons": self._place(kept.get("lessons", key).get("exercise", ""))})

    def _place(self, exercise: str) -> dict[str, record.Entry]:
        core = [e.name for e in self.exercises if e.core]
        return {f"{self.number:02}": {"at": record.now(), "core": core, "exercise": exercise}}


def quiz(name: str, title: str, skills: Sequence[Skill], count: int, still: str) -> object:
    """The practice set of this name, for a cell to show. Widgets are imported only now."""
    from lsq_course.tutor.quiz import Quiz

    return Quiz(PracticeSet(name, title, skills, count), still) if skills else Note(still)


def _path(exercise: Exercise) -> str:
    return "core" if exercise.core else "optional"


def _state(entry: record.Entry) -> str:
    if entry.get("passed"):
        return "✓ done"
    if entry.get("mistakes"):
        return f"✗ revisit: {entry['mistakes'][-1]}"
    return "✗ revisit" if entry else "○ not answered"
