"""Set an assignment: freeze its questions, and write the notebook that goes to the class."""
