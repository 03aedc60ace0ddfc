"""A short set of questions, asked one at a time and kept in the learner's record as it goes."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property

from lsq_course import record
from lsq_course.tutor import schedule
from lsq_course.tutor.cards import GOOD, card, collapsed
from lsq_course.tutor.exercise import Feedback
from lsq_course.tutor.skills import Judgement, Question, Skill

WORDS = {"right": "✓ right first time", "helped": "✓ right with the hint", "missed": "✗ missed"}


@dataclass
class Turn:
    """One question of a set, and how far the learner has got with it."""

    skill: str
    seed: int
    typed: list[str] = field(default_factory=list)
    result: str = ""  # of the first attempt
    hinted: bool = False
    shown: bool = False  # the solution


class PracticeSet:
    """Up to `count` of these skills. A set lasts for its day, or until it is finished."""

    def __init__(self, name: str, title: str, skills: Sequence[Skill], count: int) -> None:
        self.name, self.title, self.count = name, title, count
        self.skills = {skill.key: skill for skill in skills}
        if not self._resume():
            self.start()

    def start(self) -> None:
        """Choose a new set."""
        chosen = schedule.choose(list(self.skills.values()), self.count)
        self.turns = [Turn(skill.key, secrets.randbits(32)) for skill in chosen]
        self._go_to(0)

    def next(self) -> None:
        self._go_to(min(self.place + 1, len(self.turns)))

    def answer(self, typed: Sequence[str]) -> None:
        self.turn.typed = list(typed)
        status = self.question.check(typed).status
        if status == "correct":
            self._settle("helped" if self.turn.hinted else "right")
        elif status == "incorrect":
            self._settle("missed")
        self._keep()

    def hint(self) -> None:
        self.turn.hinted = True
        self._keep()

    def solution(self) -> None:
        self.turn.shown = True
        self._settle("missed")
        self._keep()

    @property
    def finished(self) -> bool:
        return self.place == len(self.turns)

    @property
    def turn(self) -> Turn:
        return self.turns[self.place]

    @property
    def skill(self) -> Skill:
        return self.skills[self.turn.skill]

    @cached_property
    def question(self) -> Question:
        return self.skill.question(self.turn.seed)

    def prompt(self) -> str:
        """The question as Markdown or, at the end, how the set went."""
        if self.finished:
            rows = [
                f"| {self.skills[turn.skill].title} | {WORDS.get(turn.result, '○ skipped')} |"
                for turn in self.turns
            ]
            table = "\n".join(["| Skill | How it went |", "|:--|:--|", *rows])
            after = "What you missed comes first next time. The rest comes back after a break."
            return card(f"**{self.title}: finished.** {after}", table, colour=GOOD)
        place = f" {self.place + 1} of {len(self.turns)}" if len(self.turns) > 1 else ""
        picture = self.question.picture() if isinstance(self.question, Judgement) else ""
        heading = f"**{self.title}{place}** · from lesson {self.skill.lesson:02}"
        return "\n\n".join([heading, self.question.prompt, picture])

    def reply(self) -> str:
        """The verdict on the latest answer, with whatever help has been asked for."""
        if self.finished:
            return ""
        turn, verdict, parts = self.turn, self.question.check(self.turn.typed), []
        solution = self.question.solution()
        if turn.typed and verdict.status == "correct" and not turn.shown:
            working = collapsed("The working", solution)
            return Feedback("correct", extras=[working])._repr_markdown_()
        if turn.typed:
            parts.append(Feedback(**vars(verdict))._repr_markdown_())
        if turn.shown:
            parts.append(card(f"**Solution.** {solution}"))
        elif turn.hinted:
            parts.append(card(f"**Hint.** {self.skill.hint}"))
        return "\n\n".join(parts)

    def _settle(self, result: schedule.Result) -> None:
        if not self.turn.result:
            self.turn.result = result
            schedule.note(self.skill, result)

    def _go_to(self, place: int) -> None:
        self.place = place
        vars(self).pop("question", None)
        self._keep()

    def _keep(self) -> None:
        day, turns = schedule.today().isoformat(), list(map(asdict, self.turns))
        record.current().keep("sets", self.name, day=day, place=self.place, turns=turns)

    def _resume(self) -> bool:
        entry = record.current().get("sets", self.name)
        try:
            self.turns, self.place = [Turn(**turn) for turn in entry["turns"]], entry["place"]
            if not all(turn.skill in self.skills for turn in self.turns):
                return False
            self.reply()  # raises if what was stored cannot be used
            under_way = not self.finished and any(turn.result for turn in self.turns)
            return bool(under_way or entry["day"] == schedule.today().isoformat())
        except (LookupError, TypeError, ValueError, AttributeError):
            vars(self).pop("question", None)
            return False
