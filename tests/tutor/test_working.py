"""Working, marked line by line. Here | stands for a new line."""

import pytest

from lsq_course.lessons.proofs import NORMAL_EQUATIONS, SSE_IDENTITY
from lsq_course.tutor import Expression

LIFT = Expression("SSE - 2*c*Sum(e_i) + n*c**2", "SSE Sum e_i c n", form="sums_split")
SLOPE = Expression("(mean_xy - x_bar*y_bar)/(mean_xx - x_bar**2)", "x_bar y_bar mean_xx mean_xy")
CENTRED = "SSE = Σ((y - ȳ) - β̂₁(x - x̄))²"


def check(task, working):
    return task.check(working.replace("|", "\n"))


@pytest.mark.parametrize(
    ("task", "working"),
    [
        (LIFT, "new SSE = Σ(e - c)² | = Σ(e² - 2ce + c²) | SSE - 2cΣe + nc²"),
        (SLOPE, "m mean_xx + (ȳ - m x̄)x̄ = mean_xy | m = (mean_xy - x̄ȳ)/(mean_xx - x̄²)"),
        (NORMAL_EQUATIONS, NORMAL_EQUATIONS.right),
        (
            NORMAL_EQUATIONS,
            "Start from the equations: | Σy = mΣx + nb | Σxy = mΣx² + bΣx"
            "| nΣxy - ΣxΣy = m(nΣx² - (Σx)²)  (subtract to lose b)"
            "| m = (nΣxy - ΣxΣy)/(nΣx² - (Σx)²) | b = (Σy - mΣx)/n",
        ),
        (
            NORMAL_EQUATIONS,
            "∂SSE/∂b = 0, ∂SSE/∂m = 0 | so β̂₀ = ȳ - β̂₁x̄ | Σ(x - x̄)e = 0"
            "| Sxy - β̂₁Sxx = 0 => β̂₁ = Sxy/Sxx",
        ),
        (SSE_IDENTITY, SSE_IDENTITY.right),
        (
            SSE_IDENTITY,
            "let p = y - ȳ | q = β̂₁(x - x̄) | SSE = Σ(p - q)² | = Σ(p² - 2pq + q²) | Name the sums"
            "| = Syy - 2β̂₁Sxy + β̂₁²Sxx | but β̂₁ = Sxy/Sxx | = Syy - β̂₁Sxy  [as required] | ...",
        ),
        (
            Expression("Sum(x_i*y_i)/Sum(x_i**2)", "Sum x_i y_i"),
            "Σx(y - mx) = 0 | Σxy = mΣx² | m = Σxy/Σx²",
        ),
        (
            SSE_IDENTITY,
            "SSE = Σe(y - β̂₀ - β̂₁x) | = Σey - β̂₀Σe - β̂₁Σxe | = Σey | = Σy² - β̂₀Σy - β̂₁Σxy"
            "| = (Σy² - nȳ²) - β̂₁(Σxy - nx̄ȳ) | = Syy - β̂₁Sxy",
        ),
        (
            SSE_IDENTITY,
            "Syy = Σ(e + β̂₁(x - x̄))² | = SSE + 2β̂₁Σe(x - x̄) + β̂₁²Sxx | = SSE + β̂₁²Sxx"
            "| SSE = Syy - β̂₁Sxy",
        ),
        (Expression("Sxy/Sxx", "Sxx Sxy"), r"m = \boxed{Sxy/Sxx}, which is the slope | -----"),
        (SSE_IDENTITY, "Syy - β̂₁Sxy = Syy - 2β̂₁Sxy + β̂₁²Sxx = Σ(y - ȳ - β̂₁(x - x̄))² = SSE"),
    ],
)
def test_any_valid_route_passes(task, working):
    verdict = check(task, working)
    assert verdict.status == "correct", verdict.message


@pytest.mark.parametrize(
    ("task", "working", "slip", "piece"),
    [
        (LIFT, "Σ(e - c)² | = Σ(e² - c²) | = 1", "squared term by term", "$e_i - c$"),
        (LIFT, "Σ(e - c)² | = Σ(e² - 2ce)", "term lost", "$n\\,c^{2}$"),
        (LIFT, "Σ(e² - 2ce + c²) | = SSE - 2cΣe + c²", "constant added once", "$c^{2}$"),
        (LIFT, "Σ(e - c)² | = SSE + 2cΣe + nc²", "sign flipped", r"$2\,c\,\sum e_i$"),
        (
            NORMAL_EQUATIONS,
            "m mean(x²) + b x̄ = mean(xy) | m mean(x²) + mean(xy) - m x̄² = mean(xy)",
            "multiplied before averaging",
            r"\overline{x\,y}",
        ),
        (
            NORMAL_EQUATIONS,
            "m mean(x²) + b x̄ = mean(xy) | m mean(x²) + ȳ - m x̄ = mean(xy)",
            "factor lost",
            r"its factor $\bar{x}$",
        ),
        (NORMAL_EQUATIONS, "Σy - mΣx - nb = 0 | nb = Σy + mΣx", "sign flipped", r"$m\,\sum x_i$"),
        (NORMAL_EQUATIONS, "Σxy - mΣx² - bΣx = 0 | Σxy = mΣx²", "term lost", r"$b\,\sum x_i$"),
        (NORMAL_EQUATIONS, "Σx(y - mx - b) = 0 | Σxy - mΣx² - 2b = 0", "term changed", r"$2\,b$"),
        (NORMAL_EQUATIONS, "Σxe | = ΣxΣe", "sum of products split", "another reason"),
        (SSE_IDENTITY, f"{CENTRED} | = Syy - β̂₁²Sxx", "squared term by term", "another reason"),
        (SSE_IDENTITY, f"{CENTRED} | SSE = Syy - β̂₁Sxy + β̂₁²Sxx", "factor of 2 lost", "S_{xy}"),
    ],
)
def test_marking_stops_at_the_first_slip_and_says_what_changed(task, working, slip, piece):
    verdict = check(task, working)
    assert (verdict.status, verdict.mistake) == ("incorrect", slip)
    assert verdict.message.startswith("Line 2 does not follow.")
    assert piece in verdict.message
    assert [line[0] for line in verdict.shown.split("\n\n")] == ["✓", "✗"]


@pytest.mark.parametrize(
    ("task", "working", "remains"),
    [
        (LIFT, "Σ(e - c)² | = Σ(e² - 2ce + c²)", "a sum of its own"),
        (SLOPE, "m mean_xx + (ȳ - m x̄)x̄ = mean_xy", "Carry on"),
        (SLOPE, "| m = Sxy/Sxx |", "only `x_bar`, `y_bar`, `mean(x^2)`, `mean(xy)`"),
        (NORMAL_EQUATIONS, "Σe = 0 | b = ȳ - m x̄", "put it into the other equation"),
        (NORMAL_EQUATIONS, "Σe = 0 | Σxe = 0 | Sxy = m Sxx | m = Sxy/Sxx", "starts $b =$"),
        (SSE_IDENTITY, f"{CENTRED} | = Syy - 2β̂₁Sxy + β̂₁²Sxx", "S_{xy}/S_{xx}"),
        (SSE_IDENTITY, "Syy - β̂₁Sxy = Syy - β̂₁Sxy", "What remains"),
        (NORMAL_EQUATIONS, "m = Sxy/Sxx | b = ȳ - m x̄", "skips a step"),
        (NORMAL_EQUATIONS, "Σe = 0 | Σxe = 0 | Σe = Σxe | m = Sxy/Sxx", "skips a step"),
        (SSE_IDENTITY, "SSE = Σe² = Syy - β̂₁Sxy", "skips a step"),
        (SSE_IDENTITY, "SSE = Syy(1 - r²) = Syy - β̂₁Sxy", "skips a step"),
        (SSE_IDENTITY, "β̂₁²Sxx = β̂₁Sxy | SSE = Syy - β̂₁Sxy", "skips a step"),
    ],
)
def test_unfinished_working_and_a_leap_are_told_what_remains(task, working, remains):
    verdict = check(task, working)
    assert (verdict.status, verdict.heading) == ("unanswered", "◐ Sound so far.")
    assert remains in verdict.message


def test_a_right_last_line_does_not_excuse_a_wrong_one_above():
    assert check(LIFT, "Σ(e - c)² | = SSE + nc² | = SSE - 2cΣe + nc²").status == "incorrect"
