"""Which option of a choice was meant: by its letter, or in its own words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from lsq_course.tutor.reading import Unreadable

FILLERS = {"a", "an", "the", "it", "is", "will", "would", "option", "answer", "choice", "line"}
FILLERS |= {"panel", "plot", "set", "term", "model", "sentence", "lab", "i", "think"}
COUNTS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
LONGEST = 500


def position(answer: Any, options: Sequence[str], words: Mapping[str, str]) -> int:
    """The answer's place among the options. Words count if they fit one option and no other."""
    if isinstance(answer, list | tuple) and len(answer) == 1:
        answer = answer[0]
    typed = _words(str(answer)[:LONGEST]) if isinstance(answer, str | int | float) else ["?"]
    if isinstance(answer, str) and not answer.strip("().…'\" \n"):
        raise Unreadable("blank")
    for tried in (_fits_exactly, _fits_in_part):
        fitting = [k for k, key in enumerate(options) if tried(typed, key, words.get(key, ""))]
        if len(fitting) == 1:
            return fitting[0]
    raise Unreadable("not_option", "The options are " + ", ".join(f'"{o}"' for o in options) + ".")


def _fits_exactly(typed: list[str], key: str, wording: str) -> bool:
    """The option's key with fillers round it, or its words, with or without the key in front."""
    letter, said = _words(key), _meant(_words(wording))
    rest = [word for word in typed if word in letter or word not in FILLERS]
    after = _meant(typed[len(letter) :]) if typed[: len(letter)] == letter else []
    return rest == letter or bool(said and (_meant(typed) == said or _is_run(after, said)))


def _fits_in_part(typed: list[str], key: str, wording: str) -> bool:
    """A number alone may be meant as the option's place in the list, so it is no part."""
    meant = _meant(typed)
    alone = len(meant) == 1 and meant[0].isdigit()
    return not alone and _is_run(meant, _meant(_words(wording or key)))


def _is_run(part: list[str], whole: list[str]) -> bool:
    return bool(part) and any(whole[k : k + len(part)] == part for k in range(len(whole)))


def _meant(words: list[str]) -> list[str]:
    return [word for word in words if word not in FILLERS]


def _words(text: str) -> list[str]:
    """In lower case and the singular, with small numbers in figures."""
    found = re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+", text.casefold().replace("−", "-"))
    singular = [word.removesuffix("s") if len(word) > 3 else word for word in found]
    return [str(COUNTS.index(word)) if word in COUNTS else word for word in singular]
