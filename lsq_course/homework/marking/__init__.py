"""Turn answers, and the instructor's marks, into scores."""
