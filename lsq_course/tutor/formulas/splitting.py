"""From a piece of working as people lay it out, to one equation or formula to a line."""

import re

from lsq_course.tutor.formulas.grammar import LONGEST
from lsq_course.tutor.formulas.spelling import Vocabulary, plain_signs
from lsq_course.tutor.reading import Unreadable

MOST_LINES = 40
MOST_CHARACTERS = 5000
MOST_EQUALS_SIGNS = 80

NEW_LINE = r"\n|;|<?=+>|-+>|[→⇒⟹⇔]|,? +(?:and|so) +|,(?=[^()<>{}\n=]*=)"
OPERATOR = r"[-=+*/^]"
REMARK = r"(?i)(?<=[\w)}]),? +(which|as|since|because|using|qed)\b.*"
NUMBERING = r"(?i)^(\(\d+\)|\d+[.)]|(step|eq|line) ?\d+[.:]?) +(?![-+*/^ ])|\s\s\(\d\)$"


def split_lines(text: str, vocabulary: Vocabulary) -> list[str]:
    """The lines of algebra, without comments or words. A wrapped line is joined up again."""
    if len(text) > MOST_CHARACTERS or text.count("=") > MOST_EQUALS_SIGNS:
        raise Unreadable("too_long")
    text = plain_signs(re.sub(r"#.*|\s//.*", "", text))
    pieces = [piece.strip() for piece in re.split(NEW_LINE, text)]
    pieces = [piece for piece in pieces if piece not in ("", "...", "…")]
    if not pieces or any(re.search(r"= *\.\.\.$", piece) for piece in pieces):
        raise Unreadable("blank")
    if len(pieces) > MOST_LINES or max(map(len, pieces)) > LONGEST:
        raise Unreadable("too_long")
    lines: list[str] = []
    for line in filter(None, (_without_words(piece, vocabulary) for piece in pieces)):
        if lines and _is_wrapped(lines[-1], line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return _without_shorthand(lines or pieces, vocabulary)


def _is_wrapped(above: str, line: str) -> bool:
    unclosed = above.count("(") > above.count(")") or line.startswith(("+", "- ", "/", "*"))
    return above[-1] in "+-*/=" or (unclosed and "=" not in line)


def _without_words(line: str, vocabulary: Vocabulary) -> str:
    """Words may fill a line, come before an equation, or follow one in brackets."""
    line = re.sub(r"^[^=:]*:(?!=)|[.,!?∎□✓]+$|∴|^[-_=]{3,}$", "", re.sub(REMARK, "", line))
    line = re.sub(NUMBERING, "", line.strip())
    found = re.finditer(r"(?<![\w\\])[A-Za-z]{2,}(?=[\s,)\]]|$)", line)
    for word in [word for word in found if not vocabulary.knows(word[0])][::-1]:
        before, after = line[: word.start()], line[word.end() :]
        aside = re.search(r"\s[(\[][A-Za-z ]*$", before)
        if aside and line[-1] in ")]" and (len(word[0]) > 3 or word[0] in ("by", "as")):
            line = before[: aside.start()]
        elif not re.search(OPERATOR, line):
            return ""
        elif "=" in after and not re.search(OPERATOR, before):
            rest = re.sub(r"^[\s,]*(\(\d\),?)?", "", after)
            if not rest.startswith("="):  # a word before = is a name
                return rest
    return line.strip()


def _without_shorthand(lines: list[str], vocabulary: Vocabulary) -> list[str]:
    """After a line such as p = y − ȳ, with a name of the reader's own, p is written out."""
    meanings: dict[str, str] = {}

    def written_out(word: re.Match[str]) -> str:
        parts = re.findall("|".join(sorted(meanings, key=len, reverse=True)), word[0])
        whole = "".join(parts) == word[0]
        return " " + "".join(f"({meanings[part]})" for part in parts) if whole else word[0]

    kept = []
    for number, line in enumerate(lines, start=1):
        line = re.sub(r"[A-Za-z][A-Za-z0-9_]*", written_out, line)
        if len(line) > LONGEST:
            raise Unreadable("too_long")
        own = re.fullmatch(r"\s*([A-Za-z][A-Za-z0-9_]*) *:?=([^=]+)", line)
        later = " ".join(each.partition("=")[2] for each in lines[number:])
        if own and not vocabulary.knows(own[1]) and re.search(rf"(?<![a-z]){own[1]}\b", later):
            meanings[own[1]] = own[2]
        else:
            kept.append(line)
    return kept
