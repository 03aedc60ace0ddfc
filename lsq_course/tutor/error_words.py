"""One plain sentence for a Python error: what to type instead."""

import difflib
import re
from collections.abc import Iterable

STAR = "Python needs a `*` for every multiplication, as in `2*m*(x - 1)`"
POWER = "In Python `^` is not a power: write a square as `**2`."
BLANK = "There is still a `...` to replace, in this cell or in one that it relies on."
FALLBACK = (
    "Python stopped before the check could run: the arrow above marks the line, and the last "
    "line says what it objected to."
)

# The first whose pattern is found in "TheError: its message" gives the sentence.
SENTENCES = [
    (r"bitwise_xor|for \^|not a power", POWER),
    (r"^(?!IndexError).*ellipsis", BLANK),
    (r"character '[“”‘’]", 'Type straight quotation marks, `"`, in place of the curly ones.'),
    (r"character '[−–]", "Type the keyboard's `-` in place of that longer minus sign."),
    (r"character '[²³]", "Outside quotation marks, write a square as `**2`."),
    (r"character '[×·]", "Outside quotation marks, type `*` to multiply."),
    (r"character '±", "Python has no ±: work out both ends, as in `(5 - 2, 5 + 2)`."),
    (r"character", "Python cannot read that sign: retype it from the keyboard, with no unit."),
    (r"unterminated triple", 'The working needs `"""` after its last line as well.'),
    (r"unterminated", 'Close the quotation marks, or use `"""` at both ends of several lines.'),
    (r"never closed|unmatched|does not match", "The brackets do not pair up: count each kind."),
    (r"unicodeescape", 'Put an `r` before the quotation marks, as in `r"\\hat y"`.'),
    (r"leading zeros", "Write a decimal with a point, as in `0.05`, and no zero in front."),
    (r"expected ':'", "A line that starts with `def`, `for`, `if` or `else` ends with a `:`."),
    (r"^(Indentation|Tab)Error", "Indent each line inside a `def` or a loop by four more spaces."),
    (r"'return' outside", "Indent the `return` by four spaces, so that it is inside the `def`."),
    (r"cannot assign to", "Python's `=` stores a result: keep one, with only a name on its left."),
    (r"invalid \w+ literal", f"{STAR}, and a number takes no unit."),
    (r"'(module|NoneType)' object is not callable", "What stands before `(` is not a function."),
    (r"float\d*' object is not callable", f"{STAR}, and a number such as `.slope` takes no `()`."),
    (r"not callable", f"{STAR}, and square brackets to pick out an entry, as in `x[0]`."),
    (r"'(builtin_function_or_)?method'", "A method needs its brackets, as in `x.mean()`."),
    (r"'function'", "A function needs its arguments after it, in brackets, as in `np.mean(x)`."),
    (r"bitwise_(and|or)|for [&|]", "Put each comparison in brackets, as in `(x > 1) & (x < 5)`."),
    (r"'tuple' object has no attr", "That holds several things: name each, as in `fig, ax = …`."),
    (r"NoneType", "Something here is `None`: does each function of yours end with `return`?"),
    (r"truth value of an array", "An `if` cannot test a whole array: use `np.where`, or a loop."),
    (
        r"\b(Symbol|Add|Mul|Pow|Relational)\b|convert expression",
        "One of these names holds an algebra symbol, not a number: use a name of your own.",
    ),
    (
        r"multiply sequence",
        'Make a list an array first, with `np.array`, and text 0 or 1, as in `column == "yes"`.',
    ),
    (
        r"'(list|tuple)'|concatenate (list|tuple)",
        "A list does no arithmetic: make it an array first, as in `np.array([1, 2, 3])`.",
    ),
    (r"'str'|concatenate str", "Leave the quotation marks off a number that you calculate with."),
    (
        r"broadcast|same length|differ in length|mismatch|not aligned|did not match|assign \d",
        "These arrays have different lengths: is one from other data, or was only one cut?",
    ),
    (r"'int' object is not iterable", "To count up to a number, loop over `range(number)`."),
    (r"not iterable|has no len", "That is one number, and an array of them is needed there."),
    (r"to unpack", "There must be as many names on the left of `=` as values on its right."),
    (r"IndexError|indices", "Positions are whole numbers, from `0` to `len(x) - 1`."),
    (r"ZeroDivision", "Something is divided by zero: print the bottom of each fraction."),
    (r"UnboundLocal", "Give that name a starting value in the function, before it is first used."),
    (r"check\(\) takes", "Hand several numbers to the check as one list, as in `[1, 2]`."),
    (r"missing \d+ required", "The call needs more arguments: the error names those left out."),
    (r"positional argument", "The number of arguments in the call differs from that in its `def`."),
    (r"arrays can be converted", "That works on one number: use NumPy's own, such as `np.sqrt`."),
    (r"Every x is 0", "Nothing is left to project onto: was a vector projected out of itself?"),
    (
        r"is all 0",
        "A comparison is false in every row: is that value spelled as the column has it?",
    ),
    (r"^DataError", "The last line above says what is wrong with the data, and what to do."),
    (r"AttributeError", "Check the spelling after the dot: the Tab key lists what can go there."),
]


def explain(error: BaseException, names: Iterable[str] = (), fallback: str = FALLBACK) -> str:
    """`names` are those that the notebook has defined."""
    if type(error) is NameError and error.name:
        return _unknown_name(error.name[:40], {name for name in names if name[0] != "_"})
    said = f"{type(error).__name__}: {error}"[:500]
    sentence = next((words for pattern, words in SENTENCES if re.search(pattern, said)), "")
    if not sentence and isinstance(error, SyntaxError):
        line = error.text or ""
        if re.search(r"=\s*(#.*)?$", line):
            return "Type your answer after the `=`, on the same line."
        if re.search(r"\d\s*%\s*([\]),#]|$)", line):
            return "Write a percentage as a share, such as `0.25` for 25%."
        if re.search(r"\d\s+[^\W\d][\w²/°]*\s*([\]),#]|$)", line):
            return "Leave the unit off the number, or type a `*` if you meant to multiply."
        if re.search(r"\d\s+\.?\d", line):
            return "Put a comma between values, and no space inside a number."
        return f"{STAR}, commas between values, and no units or loose words."
    return sentence or fallback


def _unknown_name(name: str, names: set[str]) -> str:
    if name in ("np", "lsq", "lesson", "homework", "figures", "symbols"):
        return f"`{name}` is made by a cell near the top: run the cells above this one first."
    if name in ("mean", "sqrt", "log", "exp", "array", "dot", "polyfit", "square", "where"):
        return f"Type `np.{name}`, since that function belongs to NumPy."
    for cut in range(1, len(name)):
        if name[:cut] in names and name[cut:] in names:
            return f"Python reads `{name}` as one name: type `{name[:cut]}*{name[cut:]}`."
    lowered = {known.lower(): known for known in names}
    if near := difflib.get_close_matches(name.lower(), lowered, n=1, cutoff=0.75):
        return f"Nothing is called `{name}`: did you mean `{lowered[near[0]]}`?"
    return (
        f"Nothing is called `{name}` yet: check its spelling, or give it a value first, on a "
        "line above."
    )
