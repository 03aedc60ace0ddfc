"""Lesson 10: the reader's own file. No exercise depends on which file that is."""

import numpy as np

import lsq_course as lsq
from lsq_course.maths import Vector
from lsq_course.tutor import (
    NOTATION,
    Choice,
    Derivation,
    Expression,
    Function,
    Lesson,
    Letter,
    Mistake,
    Step,
    Steps,
    Value,
)

lesson = Lesson(10)

lesson.add_exercise(
    "which_column_is_y",
    "Which column is y?",
    Choice(
        "C",
        {
            "A": "The order of the columns is an accident of typing. Which of the two will the "
            "vet know, and which will she have to guess?",
            "B": "A line needs no cause, and solving it for $x$ does not give the least-squares "
            "prediction of $x$. Whose gaps does the vet want to be small?",
            "C": "Least squares makes the gaps in $y$ small, so $y$ is whatever you will have to "
            "guess, whichever causes which.",
            "D": "The two fits share an $R^2$, but they are different lines: one makes the "
            "vertical gaps small, and the other the horizontal ones.",
        },
        words={
            "A": "Weight as x, because it is the first column",
            "B": "Weight as x, because putting on weight is what makes the girth grow",
            "C": "Girth as x, because it is the one that she will know",
            "D": "Either way, because both give the same line",
        },
    ),
    hints=[
        "Out in the field, which number will the vet have?",
        "Least squares measures its misses in the units of $y$. In what units are the vet's?",
    ],
    working="She will measure girth and predict weight, so girth is $x$ and weight is $y$.",
    code='set_up = "C"',
    core=True,
)

# A simulated logger, which writes -999 when its sensor fails

MISSING = -999
hours = np.arange(10.0)
degrees = np.array([9.1, 10.6, 11.5, MISSING, 14.8, 15.7, 17.4, MISSING, 19.9, 21.5])
is_real = degrees != MISSING

lesson.add_exercise(
    "missing_value_code",
    "A number that is not a measurement",
    Value(
        Steps(
            "slope = fit_line(hours_of_the_real_readings, real_readings).slope",
            hours_of_the_real_readings=hours[is_real],
            real_readings=degrees[is_real],
        ),
        [
            Mistake(
                "code fitted as data",
                lsq.fit_line(hours, degrees).slope,
                "Your line has the greenhouse cooling fast. Print `degrees`: can every one of "
                "those be a temperature?",
            ),
            Mistake(
                "only the first code dropped",
                lsq.fit_line(np.delete(hours, 3), np.delete(degrees, 3)).slope,
                "You left out one bad reading, and the greenhouse still cools. Is there another?",
            ),
            Mistake(
                "x and y swapped",
                lsq.fit_line(degrees[is_real], hours[is_real]).slope,
                "You kept the right rows, but your slope is in hours per °C. Which column is $x$?",
            ),
            Mistake(
                "code replaced by 0",
                lsq.fit_line(hours, np.where(is_real, degrees, 0)).slope,
                "You put 0 in the bad readings' place, which says that the greenhouse froze "
                "twice. What do you really know about those hours?",
            ),
            Mistake(
                "code replaced by the mean",
                lsq.fit_line(hours, np.where(is_real, degrees, degrees[is_real].mean())).slope,
                "You filled the gaps with the mean. Those made-up points lie on a level line, and "
                "flatten the slope. Does a fit need a point at every hour?",
            ),
            Mistake(
                "rows out of step",
                lsq.fit_line(hours[: is_real.sum()], degrees[is_real]).slope,
                "You closed up the gaps in `degrees`, so the later readings moved to earlier "
                "hours. Which entries must leave `hours`?",
            ),
            Mistake(
                "only the first three readings",
                lsq.fit_line(hours[:3], degrees[:3]).slope,
                "You kept the example's comparison, and fitted three readings. Which comparison "
                "keeps every real one?",
            ),
        ],
    ),
    hints=[
        "Look at the numbers before you fit them. Two are the logger's way to say 'no reading'.",
        "`keep = degrees > -100` is true for the real readings, and `degrees[keep]` picks them. "
        "Each must keep its own hour.",
    ],
    working="Leave the two rows with −999 out of both columns, and fit the other eight.",
    code="keep = degrees != -999\nwarming = lsq.fit_line(hours[keep], degrees[keep]).slope",
    takeaway="The panel asks about a far-off −999 or 99, but no program can know that a 0 or a −1 "
    "means 'missing'. Empty such cells in your file: their rows are then left out, with a note.",
    core=True,
)

lesson.add_exercise(
    "what_to_do_with_an_outlier",
    "A point that you do not like",
    Choice(
        "A",
        {
            "A": "The point is real, so it stays. Your reader needs to know that the conclusion "
            "leans on it.",
            "B": "Dropping the worst point nearly always flatters a fit, even when nothing is "
            "wrong with it. Is a better $R^2$ evidence that the shop does not exist?",
            "C": "Keeping it is honest. But would someone who read your slope guess that a third "
            "of it comes from one shop?",
            "D": "That swaps a measurement for your own prediction, and then counts it as "
            "evidence for that prediction.",
        },
        words={
            "A": "Keep it, and report the slope both with and without it",
            "B": "Drop it, since the fit is better without it",
            "C": "Keep it, and say nothing, since it is correct",
            "D": "Replace its sales by what the line predicts for it",
        },
    ),
    hints=[
        "You have checked the figure, and it is no mistake.",
        "What would you want to be told, if someone else had done the analysis?",
    ],
    working="Correct or remove a point only for a reason outside the fit. When a real point has "
    "great influence, give the result both ways.",
    code='action = "A"',
    core=True,
)

lesson.add_exercise(
    "say_what_it_means",
    "Choose the sentence",
    Choice(
        "D",
        {
            "A": "Nobody changed any flat's size. The larger flats may also be newer, or in better "
            "streets. What was compared with what?",
            "B": "The interval is for the slope, an average over many flats. Would any two "
            "particular flats keep to it?",
            "C": "$R^2$ is a share of variation, and counts no flats. How many points usually lie "
            "exactly on a fitted line?",
            "D": "It gives the size with its units, the uncertainty and the range, and it claims a "
            "difference, not a cause.",
        },
        words={
            "A": "Extending a flat by 10 m² will raise its rent by £100 to £140",
            "B": "Of any two flats that differ by 10 m², the larger costs £100 to £140 more, 95% "
            "of the time",
            "C": "For 65% of flats, the rent rises by £12 for each square metre",
            "D": "Between 30 and 90 m², flats that are 10 m² larger cost £100 to £140 more on "
            "average",
        },
    ),
    hints=[
        "Were the sizes set by an experiment, or only observed?",
        "Is the interval about single flats, or about an average?",
    ],
    working="A slope from observed data compares averages, within the range of the data. It does "
    "not say what a change would do, or what any one case will be.",
    code='sentence = "D"',
    core=True,
)

# Units

UNITS = NOTATION.extended(
    k=Letter("k"),
    new_slope=Letter(
        r"\hat{\beta}_1^{\,\mathrm{new}}",
        "(mean(c*x_i*k*y_i) - mean(c*x_i)*mean(k*y_i))/(mean((c*x_i)**2) - mean(c*x_i)**2)",
    ),
)
symbols = UNITS.symbols

lesson.add_exercise(
    "change_of_units",
    "Change the units",
    Expression(
        "k*beta1_hat/c",
        "beta1_hat c k",
        [
            Mistake(
                "factors swapped",
                "c*beta1_hat/k",
                "Try it with only $y$ changed, from kilograms to grams. Should the slope's number "
                "grow or shrink?",
            ),
            Mistake(
                "both factors multiplied",
                "c*k*beta1_hat",
                "That is what happens to $S_{xy}$. What happens to the bottom of the slope?",
            ),
            Mistake(
                "factor on top lost",
                "k*beta1_hat/c**2",
                "$S_{xx}$ does grow by $c^2$. But $x$ is in $S_{xy}$ too.",
            ),
            Mistake(
                "slope taken to have no unit",
                "beta1_hat",
                "The picture looks the same, and $r$ is the same. But a slope is so much $y$ per "
                "unit of $x$, and both units have changed.",
            ),
            Mistake(
                "x's unit left out",
                "k*beta1_hat",
                "You allowed for $y$'s unit, and $c$ has gone. $S_{xy}$ has $x$ in it once. How "
                "many times has $S_{xx}$?",
            ),
        ],
        notation=UNITS,
    ),
    hints=[
        "A slope is a rise over a run. What happens to each?",
        "Every deviation of $x$ is multiplied by $c$, and every deviation of $y$ by $k$. Put those "
        "into $S_{xy}/S_{xx}$.",
    ],
    working="$S_{xy}$ is multiplied by $ck$, and $S_{xx}$ by $c^2$.",
    code='new_slope = "k beta1_hat / c"',
    takeaway="You can make a slope's number as large or as small as you like by choosing units.",
)

lesson.add_derivation(
    "slope_in_new_units",
    Derivation(
        [
            Step(
                "new_slope = Sum((c*x_i - c*x_bar)*(k*y_i - k*y_bar))/Sum((c*x_i - c*x_bar)**2)",
                "The usual formula, on the new numbers. Each mean is scaled with its column.",
            ),
            Step(
                "= c*k*Sum((x_i - x_bar)*(y_i - y_bar))/(c**2*Sum((x_i - x_bar)**2))",
                "Take the factors out of the brackets, and then out of the sums.",
            ),
            Step("= k/c*beta1_hat", "Cancel one $c$. The sums that are left make the old slope."),
        ],
        UNITS,
    ),
)

# Other tools

speed, distance = lsq.load("cars").xy("speed", "distance")


def predict(x: Vector, y: Vector, x_new: float) -> float:
    return float(lsq.fit_line(x, y)(x_new))


lesson.add_exercise(
    "predict_with_polyfit",
    "Leave the course behind",
    Function(
        predict,
        [
            ([1, 2, 4, 5], [2, 6, 3, 9], 4.5),
            ([-3, 0, 1, 9], [7, 8, 2, -4], 5),
            (speed, distance, 21),
        ],
        [
            Mistake(
                "slope and intercept swapped",
                lambda x, y, x_new: np.polyval(np.polyfit(x, y, 1)[::-1], x_new),
                "You took the two coefficients in the other order. Which power of $x$ does "
                "`polyfit` give first?",
            ),
            Mistake(
                "x and y swapped",
                lambda x, y, x_new: predict(y, x, x_new),
                "You fitted $x$ on $y$. A spreadsheet takes $y$ first. Does `polyfit`?",
            ),
            Mistake(
                "intercept left out",
                lambda x, y, x_new: lsq.fit_line(x, y).slope * x_new,
                "Your prediction uses the slope alone. What is the other coefficient for?",
            ),
            Mistake(
                "degree 2",
                lambda x, y, x_new: np.polyval(np.polyfit(x, y, 2), x_new),
                "You fitted a parabola. The last argument is the highest power of $x$, not the "
                "number of coefficients.",
            ),
            Mistake(
                "mean for intercept",
                lambda x, y, x_new: y.mean() + lsq.fit_line(x, y).slope * x_new,
                "You used the mean of $y$ as the intercept. At which $x$ does the line have "
                "that height?",
            ),
        ],
        may_use="numpy scipy statistics statsmodels sklearn",
    ),
    hints=[
        "`np.polyfit` returns two numbers for a line, and you can give each a name.",
        "Put `x_new` into the line that they describe.",
    ],
    working="Degree 1 gives the slope and then the intercept.",
    code="""
    def predict(x, y, x_new):
        slope, intercept = np.polyfit(x, y, 1)
        return slope * x_new + intercept""",
    takeaway="With no `lsq` in it, that function will run wherever NumPy does.",
    core=True,
)

# The spreadsheet in the notebook shows this fit of the first eight cars.
sheet = lsq.fit_line(speed[:8], distance[:8])
slope, intercept, stderr = (round(v, 3) for v in (sheet.slope, sheet.intercept, sheet.slope_stderr))
t, both_ways = lsq.t_multiplier(sheet.n - 2), np.array([-1, 1])

lesson.add_exercise(
    "read_a_linest",
    "Read a spreadsheet's answer",
    Value(
        Steps(
            """
            t = t_multiplier(degrees_of_freedom)
            margin = t * standard_error
            interval = slope - margin, slope + margin
            """,
            slope=slope,
            intercept=intercept,
            standard_error=stderr,
            degrees_of_freedom=sheet.n - 2,
            R2=round(sheet.r_squared, 3),
        ),
        [
            Mistake(
                "multiplier left out",
                slope + both_ways * stderr,
                "You went one standard error each way. How many does 95% take?",
            ),
            Mistake(
                "multiplier for a large sample",
                slope + both_ways * 1.96 * stderr,
                "1.96 is for a large sample. How many degrees of freedom does the block show?",
            ),
            Mistake(
                "multiplier of 2",
                slope + both_ways * 2 * stderr,
                "Two standard errors is the rule of thumb for 30 points or more. With so few, "
                "$s$ is itself unsure. Which cell tells you what to give `lsq.t_multiplier`?",
            ),
            Mistake(
                "2 not taken off",
                slope + both_ways * lsq.t_multiplier(sheet.n) * stderr,
                "You gave `lsq.t_multiplier` the number of cars. What does it take?",
            ),
            Mistake(
                "2 taken off twice",
                slope + both_ways * lsq.t_multiplier(sheet.n - 4) * stderr,
                "You took 2 from the degrees of freedom. Is the number in the block $n$?",
            ),
            Mistake(
                "intercept's column",
                intercept + both_ways * t * round(sheet.intercept_stderr, 3),
                "That is the interval for the intercept. Which column belongs to the slope?",
            ),
            Mistake(
                "intercept's standard error",
                slope + both_ways * t * round(sheet.intercept_stderr, 3),
                "You reached out from the slope by the intercept's standard error. Which column "
                "belongs to the slope?",
            ),
            Mistake(
                "residual SD for standard error",
                slope + both_ways * t * round(sheet.residual_sd, 3),
                "You used $s$, the scatter of the points. Where is the slope's own standard error?",
            ),
            Mistake(
                "F for t",
                slope + both_ways * 4.314 * stderr,
                "4.314 is the $F$ statistic. The block does not print $t$: get it from the "
                "degrees of freedom.",
            ),
        ],
        digits=2,  # the low end is a small difference, so a rounded t moves its third digit
    ),
    hints=[
        "Match the block to the layout above it. You need three of its ten numbers.",
        "The interval is the slope, minus and plus `lsq.t_multiplier(...)` standard errors.",
    ],
    working=f"The slope is {slope}, and its standard error is the {stderr} below it. The fourth "
    f"row gives {sheet.n - 2} degrees of freedom.",
    code=f"reach = lsq.t_multiplier({sheet.n - 2}) * {stderr}\n"
    f"interval = [{slope} - reach, {slope} + reach]",
    takeaway="The interval holds 0, so these eight slow cars alone would not show that faster "
    "cars take longer to stop. That is too little evidence, not evidence of no effect.",
)

# Going further: logarithms

lesson.add_exercise(
    "power_of_speed",
    "Which power of the speed?",
    Value(
        Steps(
            "power = fit_line(log(speed), log(distance)).slope",
            speed=speed,
            distance=distance,
        ),
        [
            Mistake(
                "no logarithms",
                lsq.fit_line(speed, distance).slope,
                "That is the straight line's slope, in feet per mph. On what scales is a power "
                "a straight line?",
            ),
            Mistake(
                "log of y only",
                lsq.fit_line(speed, np.log(distance)).slope,
                "You took the logarithm of the distance alone, which fits steady percentage "
                "growth. What multiplies $p$ in the equation above?",
            ),
            Mistake(
                "x and y swapped",
                lsq.fit_line(np.log(distance), np.log(speed)).slope,
                "You predicted the speed from the distance. Which is raised to the power?",
            ),
            Mistake(
                "log of x only",
                lsq.fit_line(np.log(speed), distance).slope,
                "You took the logarithm of the speed alone. What is on the left of the equation?",
            ),
            Mistake(
                "logarithm undone",
                np.exp(lsq.fit_line(np.log(speed), np.log(distance)).slope),
                r"You put the slope through `np.exp`. Does the equation hold $p$, or $\log p$?",
            ),
            Mistake(
                "two kinds of logarithm",
                lsq.fit_line(np.log10(speed), np.log(distance)).slope,
                "One column has `np.log10` and the other `np.log`. Either will do, if both use it.",
            ),
            Mistake(
                "the power that physics suggests",
                2,
                "Physics suggests 2, for the braking alone. The question is what these data "
                "say. Which straight line has $p$ as its slope?",
            ),
        ],
    ),
    hints=[
        r"Compare $\log y = \log a + p \log x$ with the equation of a line.",
        "`np.log` works on a whole array. Give `lsq.fit_line` two new columns.",
    ],
    working=r"The power is the slope of $\log y$ on $\log x$.",
    code="power = lsq.fit_line(np.log(speed), np.log(distance)).slope",
    takeaway="Between 1 and 2, as a mixture would be: the distance covered while the driver "
    "reacts grows with the speed, and the braking distance with its square.",
)
