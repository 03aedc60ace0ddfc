"""Tables: the course's own data sets, and the reader's files."""

from lsq_course.data.bundled import datasets, load
from lsq_course.data.opening import read_table
from lsq_course.data.options import AmbiguousFile
from lsq_course.data.table import Table

__all__ = ["AmbiguousFile", "Table", "datasets", "load", "read_table"]
