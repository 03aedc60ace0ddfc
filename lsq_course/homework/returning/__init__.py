"""Return the marks: gradebooks, feedback pages and the class report."""
