"""A fit in words, with units, and rounded as its uncertainty warrants."""

import math
import os
import re

import numpy as np

from lsq_course.analysis.study import Quantity, Series, Settings, Study
from lsq_course.data.column import date_text
from lsq_course.figures.parts.scales import with_powers
from lsq_course.maths._display import number

PERIODS = {"a year": 365.25, "a week": 7, "a day": 1, "an hour": 1 / 24, "a minute": 1 / 1440}


def rounded(value: float, doubt: float) -> str:
    """To the place of the second digit of `doubt`. With no doubt, to six figures."""
    if not (0 < doubt < math.inf and math.isfinite(value)):
        return with_powers(number(value))
    place = _power(float(f"{doubt:.1e}")) - 1
    value = round(float(value), -place)
    digits = min(_power(value) - place + 1, 15)
    return with_powers(number(value, digits, padded=True)) if value else "0"


def _power(value: float) -> int:
    return int(f"{value:.14e}".partition("e")[2])


def amount(value: float, quantity: Quantity) -> str:
    """One of the file's own values, with its unit."""
    if quantity.start is not None:
        return date_text(quantity.start + np.timedelta64(round(value * 86_400), "s"))
    return _with_unit(with_powers(number(value, 13 if 1e6 <= abs(value) < 1e13 else 6)), quantity)


def _with_unit(text: str, quantity: Quantity) -> str:
    return f"{text}{' ' * (quantity.unit != '%')}{quantity.unit}".strip()


def term(quantity: Quantity) -> str:
    """How a quantity stands in an equation."""
    name = quantity.name if quantity.start is None else f"days since {date_text(quantity.start)}"
    if quantity.log:
        return f"ln({name})"
    return f"({name})" if re.search(r"[^\w]", name) else name


def doubts(series: Series) -> tuple[float, float]:
    """The standard errors of the slope and the intercept: 0 for points that lie on the line."""
    fit = series.fit
    return (fit.slope_stderr, fit.intercept_stderr) if series.residuals.any() else (0, 0)


def equation(study: Study, series: Series) -> str:
    fit, (slope_doubt, doubt), x = series.fit, doubts(series), term(study.x)
    height = fit.intercept
    if not series.through_origin and abs(series.x.mean()) > 5 * np.ptp(series.x):
        # So far from x = 0, a rounded slope and intercept would miss the points altogether.
        centre = round(float(series.x.mean()), -_power(np.ptp(series.x) / 2))
        x = f"({x} {'−+'[centre < 0]} {with_powers(number(abs(centre), 15))})"
        height, doubt = fit(centre), slope_doubt * float(np.std(series.x))
    sign = "−" if height < -series.noise else "+"
    rest = f" {sign} {rounded(abs(height), doubt)}" * (abs(height) > series.noise)
    return f"{term(study.y)} = {rounded(fit.slope, slope_doubt)} × {x}{rest}"


def slope_unit(study: Study) -> str:
    """Such as "cm per N"."""
    x, y = (
        term(q) if q.log else f"({q.unit})" if re.search(r"/| per ", q.unit) else q.unit
        for q in (study.x, study.y)
    )
    if study.x.log and study.y.log:
        return "none: a power"
    period = re.fullmatch("(year|month|week|day|hour|minute|second)s?", x or study.x.name.lower())
    x = period[1] if period else x
    if not (x or y):
        return ""
    return f"{y or f'units of {study.y.name}'} per {x or f'unit of {study.x.name}'}"


def coefficients(study: Study, series: Series) -> list[tuple[str, ...]]:
    """A row for each: its name, value, standard error, interval and unit."""
    fit, level, y = series.fit, study.settings.level, study.y
    intercept = fit.intercept * (abs(fit.intercept) > series.noise)
    terms = [
        ("slope", fit.slope, fit.slope_interval(level), slope_unit(study)),
        ("intercept", intercept, fit.intercept_interval(level), term(y) if y.log else y.unit),
    ]
    rows: list[tuple[str, ...]] = []
    for (name, value, ends, unit), doubt in zip(terms, doubts(series), strict=True):
        interval = " to ".join(rounded(end if doubt else value, doubt) for end in ends)
        rows.append((name, rounded(value, doubt), rounded(doubt, doubt), interval, unit))
    return rows[: 2 - series.through_origin]


def scatter(study: Study, series: Series) -> str:
    """How closely the points keep to the line."""
    fit, e = series.fit, series.residuals
    if not e.any():
        return "The points lie exactly on the line."
    largest = abs(e).max()
    miss = largest * math.sqrt(((e / largest) ** 2).sum() / fit.freedom)
    if study.y.log:
        typical = f"a factor of {rounded(math.exp(min(miss, 700)), math.expm1(min(miss, 700)))}"
    else:
        typical = _with_unit(rounded(miss, miss), study.y)
    r_squared = f"{fit.r_squared:.{np.clip(1 - _power(1 - fit.r_squared), 2, 8)}f}"
    kind = " (uncentred, so not to be compared with the usual one)" * series.through_origin
    text = f"The line typically misses a point by {typical}. R² is {r_squared}{kind}."
    if series.errors is not None:
        text += f" χ² for each degree of freedom is {number(fit.residual_sd**2, 2, padded=True)}."
    return text


def step(quantity: Quantity, span: float) -> tuple[float, str]:
    """A difference in x that the data hold and a reader can picture: its size, and its words."""
    if quantity.log:
        rise = 1 if span > math.log(2) else 10.0 ** _power(span)
        words = "twice as large" if rise == 1 else f"{with_powers(number(100 * rise))}% larger"
        return math.log1p(rise), words
    if quantity.start is not None:
        words = next((words for words, days in PERIODS.items() if 2 * days <= span), "a minute")
        return PERIODS[words], f"{words} later"
    size = 10.0 ** _power(span / 3)
    return size, f"{amount(size, quantity)} higher"


def sentence(study: Study, series: Series) -> str:
    """It compares rows, and does not say that changing x would change y."""
    fit, x, y, level = series.fit, study.x, study.y, study.settings.level
    size, larger = step(x, np.ptp(series.x) or abs(series.x[0]))
    low, high = fit.slope_interval(level) if doubts(series)[0] else (fit.slope, fit.slope)
    changes = size * np.array([fit.slope, low, high])
    doubt = size * doubts(series)[0]
    if y.log:
        changes, y = 100 * np.expm1(changes.clip(max=700)), y._replace(unit="%")
        doubt *= 100 + changes[0]
    is_open, is_lower = low <= 0 <= high, fit.slope < 0
    if is_lower and not is_open:
        changes = -changes[[0, 2, 1]]
    change, start, end = (rounded(value, doubt) for value in changes)
    average = "typically" if y.log else "on average"  # a mean of logarithms is not a mean of y
    word = ("higher", "lower") if y.start is None else ("later", "earlier")
    group = f" of {study.settings.group} {series.name}" if series.name else ""
    among = f"{fit.n:,} observations{group}"
    ends = (amount(x.original(end), x) for end in (series.x.min(), series.x.max()))
    return (
        f"Among {among} with {x.name} from {' to '.join(ends)}, where {x.name} was {larger}, "
        f"{y.name} was {average} {_with_unit(change.lstrip('−'), y)} {word[is_lower]} "
        f"({100 * level:g}% interval {'for the difference ' * is_open}{start} to "
        f"{_with_unit(end, y)}){', so the data leave the direction open' * is_open}."
    )


def method(study: Study) -> str:
    settings = study.settings
    logs = " and ".join(quantity.name for quantity in (study.x, study.y) if quantity.log)
    return (
        f"{'Weighted' if settings.errors else 'Ordinary'} least squares"
        + ", through the origin" * settings.through_origin
        + f", on the natural logarithm of {logs}" * bool(logs)
        + f", for each {settings.group} separately" * bool(settings.group)
        + f". The band is the {100 * settings.level:g}% interval for the line."
        + (
            f" Each bar reaches one {settings.errors} either way, and its point's weight is one "
            "over its square. The standard errors come from the scatter about the line."
        )
        * bool(settings.errors)
    )


def code(study: Study) -> str:
    """Python that repeats the report."""
    given = study.settings._asdict().items()
    changed = (f"{name}={value!r}" for name, value in given if value != getattr(Settings(), name))
    home = repr(os.path.expanduser("~"))[1:-1]  # noqa: PTH111  (pathlib's can raise)
    # A report gets passed on, so it does not name the reader's account.
    call = re.sub(rf"(?<=^read_table\(.){re.escape(home)}(?=[/\\])", "~", study.table.call)
    return (
        "import lsq_course as lsq\n\n"
        + (f"table = lsq.{call}\n" if call else "# With `table` made as you made it:\n")
        + f"lsq.report({', '.join(['table', *map(repr, study.columns), *changed])})"
    )
