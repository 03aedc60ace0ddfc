"""From a table to a report, and what lesson 10's panel (figures/chooser.py) keeps track of."""

from lsq_course.analysis.reports import Report, report

__all__ = ["Report", "report"]
