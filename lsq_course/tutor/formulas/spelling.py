"""From algebra as people type it, or paste it, to formulas in the course's symbols."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from lsq_course.tutor.formulas.grammar import Ambiguous, parse
from lsq_course.tutor.formulas.tree import Formula, name, written
from lsq_course.tutor.notation import Notation
from lsq_course.tutor.reading import Unreadable

FUNCTIONS = {"sum": "Sum", "sigma": "Sum", "mean": "mean", "avg": "mean", "bar": "mean"}
FUNCTIONS |= {"overline": "mean", "sqrt": "sqrt", "abs": "abs", "norm": "norm", "dot": "dot"}
FUNCTIONS |= {"diff": "D", "d": "D"}

SIGNS = {"−–—‐‑": "-", "×∗": "*", "⋅•∙@": "·", "÷⁄": "/", "∑": "Σ", "⟨〈": "<", "⟩〉": ">"}
SIGNS |= {"‖∥": "||", "ˆ": "^", "β": "beta", "ε": "eps", "α": "alpha", "σ": "sigma", "√": "sqrt"}
SIGNS |= {"\u0302": "hat", "\u0304\u0305": "bar", "$`\u200b\ufeff": "", "\t": " "}
TRANSLATION = {ord(sign): plain for signs, plain in SIGNS.items() for sign in signs}

# Python has already turned the \b of \beta, and the \f of \frac, into control characters.
LOST_BACKSLASHES = {"\a": r"\a", "\b": r"\b", "\f": r"\f", "\v": r"\v", "\right": r"\right"}
LOST_BACKSLASHES |= {"\times": r"\times", "\text": r"\text", "\rangle": r"\rangle"}

# Each is tried in turn on a line.
REWRITES = [
    (
        r"\\(left|right|[bB]igg?[lr]?|displaystyle|boxed)(?![a-z])|\\[,;! ]|&|\\\\|\b(np|math)\.",
        " ",
    ),
    (r"\\(mathrm|mathbf|text|operatorname)\s*\{([^{}]*)\}", r"\2"),
    (r"\\cdot|\\times", "·"),
    (r"\\langle", "<"),
    (r"\\rangle", ">"),
    (r"\\\||\\[lr]Vert", "||"),
    (r"\\sum", "Σ"),
    (r"\\partial", "∂"),
    (r"\\(?:var)?epsilon|epsilon", "eps"),
    (r"\\(hat|bar)\s*(?:\{\\?(\w+)\}|\\(beta)|([a-z]))", r" \2\3\4\1"),
    (r"\bhat\((\w+)\)", r"\1hat"),
    (r"\\[dt]?frac", "⁄"),
    (r"\\", " "),
    (r"(?i)(Σ|sum)(_?[{(]?i ?= ?1[})]?( ?\^ ?[{(]?n[})]?)?|_\{?i\}?(?![a-z]))", "Σ"),
    (r"_[{(](\w+)[})]|\[(i)\]", r"_\1\2"),
    (r"(?i)sum\[", "Σ["),
    (r"[{\[]", "("),
    (r"[}\]]", ")"),
    (r"(?<=\w)[ -](hat|bar)(?![a-z(])", r"\1"),
    (r"\b(\w+)\.(mean|sum)\(\)", r"\2(\1)"),
    (r"SSE ?\((m, ?b|b, ?m|beta)\)", "SSE"),
    (r"⁄\( *[d∂]([^()]*)\)\( *[d∂] *(\w+)\)", r"∂\1/∂\2 "),
    (r"(?<![a-z])[d∂] *(?!ot)(\w+|\((?:[^()]|\([^()]*\))*\)) */ *[d∂] *(?!ot)(\w+)", r"D(\1,\2)"),
    (r"(?<![a-z])[d∂] */ *[d∂] *(beta|[a-z])", r"∂ \1 "),
    (r"\|\|([^|]+)\|\|", r" norm(\1)"),
    (r"\|([^|]+)\|", r" abs(\1)"),
    (r"<([^<>=]+,[^<>=]+)>", r" dot(\1)"),
    (r"==", "="),
]
TAUGHT = [(r"\bSum\b", "sum(...)"), (r"mean_(\w)\1\b", r"mean(\1^2)"), (r"yhat", "y_hat")]
TAUGHT += [(r"mean_(\w\w)\b", r"mean(\1)"), (r"dot_(\w)(\w)\b", r"<\1,\2>")]


@dataclass(frozen=True)
class TypedLine:
    """Formulas joined by equals signs. One that `carries_on` starts from the line above."""

    sides: Sequence[Formula]
    carries_on: bool


def plain_signs(text: str) -> str:
    for lost, meant in LOST_BACKSLASHES.items():
        text = text.replace(lost, meant)
    return text.translate(TRANSLATION)


def as_taught(symbols: Iterable[str]) -> list[str]:
    """Symbols as the lessons tell a reader to type them."""
    text = "|".join(symbols)
    for pattern, taught in TAUGHT:
        text = re.sub(pattern, taught, text)
    return text.split("|")


class Vocabulary:
    """The ways to spell each symbol. Where two could be meant, it is the `allowed` one."""

    def __init__(self, notation: Notation, allowed: Sequence[str]) -> None:
        self.notation, self.allowed = notation, allowed
        self.vectors = any(symbol.startswith("dot_") for symbol in allowed)
        symbols = sorted(notation.letters, key=lambda symbol: symbol in allowed)
        self.spellings = {other: symbol for symbol in symbols for other in _nicknames(symbol)}
        self.spellings |= {_squashed(symbol).lower(): symbol for symbol in symbols}
        self.spellings |= {_squashed(symbol): symbol for symbol in symbols}
        if not self.vectors:  # then x is short for x_i, as in Σxy
            short = [s for s in symbols if s.endswith("_i") and s[:-2] not in allowed]
            self.spellings |= {symbol[:-2]: symbol for symbol in short}
        self.spellings = FUNCTIONS | self.spellings
        longest_first = sorted(self.spellings, key=len, reverse=True)
        self.word = re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)

    def line(self, text: str) -> TypedLine:
        """A name of the reader's own, before the first =, is a "label"."""
        first, *others = self._plain(text).split("=")
        rest = [self._formula(side) for side in others]
        if others and not first.strip():
            return TypedLine(rest, carries_on=True)
        try:
            return TypedLine([self._formula(first), *rest], carries_on=not others)
        except Unreadable:
            if others and not re.search(r"[-+*/^]", first):
                return TypedLine([Formula("label"), *rest], carries_on=False)
            raise

    def knows(self, word: str) -> bool:
        """Whether a word is made of symbols, as "mx" is."""
        letters = [self.spellings.get(part.lower()) for part in self.word.findall(_squashed(word))]
        return word == "hat" or not ("D" in letters or self.word.sub("", _squashed(word)))

    def named(self, formula: Formula) -> Formula:
        """With each mean, sum or inner product that has an allowed symbol replaced by it."""

        def symbol(part: Formula) -> Formula:
            op, inside = part.op, part.parts
            if op in ("norm", "abs") and (square := symbol(Formula("dot", inside * 2))).text:
                return Formula("sqrt", (square,))
            if op == "Sum" and self.vectors:
                op = "dot"
            letters = "".join(letter for each in inside for letter in _letters(each))
            found = self.spellings.get(op.lower() + letters, "") if op.isalpha() and inside else ""
            return name(found) if found in self.allowed and found != "Sum" else part

        return formula.mapped(symbol)

    def _plain(self, text: str) -> str:
        text = re.sub("[⁻⁰¹²³⁴-⁹ⁿ]+", r"^\g<0> ", text)
        text = unicodedata.normalize("NFKD", text).translate(TRANSLATION)
        for pattern, replacement in REWRITES:
            text = re.sub(pattern, replacement, text)
        if self.vectors:
            product = r"(?<![a-z_])([a-z]) ?(?:[·.]|\^T|') ?([a-z])(?![a-z_])"
            text = re.sub(product, self._inner_product, text)
        return re.sub(r"·|(?<=[a-z)])\.(?=[a-z(])", "*", text)

    def _inner_product(self, found: re.Match[str]) -> str:
        known = f"dot{found[1]}{found[2]}" in self.spellings
        return f" dot({found[1]},{found[2]})" if known else found[0]

    def _formula(self, text: str) -> Formula:
        if found := re.search(r"\)(\d+)", text):
            raise Ambiguous(f"( )^{found[1]}", f"{found[1]}( )")
        text = re.sub(r"(?<=\d\.)\d*e[-+]?\d+|([A-Za-z][A-Za-z0-9_]*)", self._spaced, text)
        text = re.sub(r"\b(mean|sqrt|dot|norm|abs) +\(", r"\1(", text)
        text = re.sub(r"\b(mean|sqrt) +(\w+)", r"\1(\2)", re.sub(r"Sum(?!\()", "Σ", text))
        formula = parse(text)
        if unknown := formula.names - set(self.notation.letters):
            raise Unreadable("syntax", f"{min(unknown)} needs brackets after it.")
        derivatives = [part for part in formula.walk() if part.op == "D"]
        if any(sum(each.op == "D" for each in part.walk()) > 3 for part in derivatives):
            raise Unreadable("too_long")
        if "Σ" in text:
            _ask_how_far_sums_reach(formula)
        return formula

    def _spaced(self, found: re.Match[str]) -> str:
        """A run of letters as the symbols that it is made of: mx_i is m x_i."""
        if not found[1]:
            return found[0]
        rest = _squashed(found[1])
        if mean := re.fullmatch(r"([xy][xy2])bar", rest):
            p, q = list(mean[1].replace("2", mean[1][0]))
            raise Ambiguous(f"mean({p} {q})", f"{p}_bar {q}_bar")
        symbols: list[str] = []
        while rest:
            if word := self.word.match(rest):
                symbols.append(self.spellings.get(word[0]) or self.spellings[word[0].lower()])
                rest = rest[word.end() :]
            elif rest.isdigit() and f"_{rest}" not in found[1]:
                raise Ambiguous(f"{symbols[-1]}^{rest}", f"{rest} {symbols[-1]}")
            else:
                break
        if rest or "D" in symbols[:-1]:
            near = difflib.get_close_matches(found[1], self.allowed, n=1)
            advice = (
                f"Did you mean {near[0]}?" if near else f"Use: {', '.join(as_taught(self.allowed))}"
            )
            raise Unreadable("unknown_symbol", f"Not known: {found[1][:40]}\n{advice}")
        return " " + " ".join(symbols)


def _ask_how_far_sums_reach(formula: Formula) -> None:
    """In Σy − m x, the x is left outside the sum, where it has no meaning."""
    formula = formula.unsigned
    if formula.op not in ("+", "*") or sum(part.op == "Sum" for part in formula.walk()) != 1:
        return
    for position, part in enumerate(formula.parts[:-1]):
        last, rest = part.unsigned.factors[-1], formula.parts[position + 1 :]
        if part.varies:
            return
        if last.op == "Sum" and rest[0].varies:
            inside = last.parts[0]
            first = Formula("()", (inside,)) if formula.op == "*" and inside.op == "+" else inside
            whole = written(Formula(formula.op, (first, *rest)))
            raise Ambiguous(f"sum({whole})", f"only sum({written(inside.bare)})")


def _squashed(word: str) -> str:
    return word.replace("_", "")


def _letters(formula: Formula) -> str:
    """ "xy" for x_i y_i, "xx" for x_i², and "?" for what is no such product."""
    formula = formula.bare
    if formula.op == "^" and formula.parts[1].bare.text == "2":
        return _letters(formula.parts[0]) * 2
    if formula.op == "*":
        return "".join(map(_letters, formula.parts))
    return formula.text.removesuffix("_i") if formula.op == "name" and formula.varies else "?"


def _nicknames(symbol: str) -> Iterator[str]:
    """Other spellings, in lower case and with no underscores."""
    if found := re.fullmatch(r"(S|mean_|dot_|sum_)([a-z])([a-z])", symbol):
        kind, p, q = _squashed(found[1]).lower(), found[2], found[3]
        yield from [kind + q + p] + [f"{kind}{p}2"] * (p == q)
    if found := re.fullmatch(r"([a-z]+)_bar", symbol):
        yield from [f"mean{found[1]}", f"{found[1]}mean"]
    if found := re.fullmatch(r"beta(\d)_hat", symbol):
        for stem in ("beta", "b"):
            yield from [f"{stem}{found[1]}", f"{stem}hat{found[1]}", f"{stem}{found[1]}hat"]
    yield from {"m": ["slope"], "b": ["intercept"]}.get(symbol, [])
    if found := re.fullmatch(r"(\w+)hat_i", symbol):
        yield f"{found[1]}ihat"
