"""From a file of your own to a report: in code, or in lesson 10's panel."""

from lsq_course.analysis.chooser import Chooser, choose_data
from lsq_course.analysis.reports import Report, report

__all__ = ["Chooser", "Report", "choose_data", "report"]
