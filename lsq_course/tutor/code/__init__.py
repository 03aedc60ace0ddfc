"""Naming a slip in a calculation: by mending the reader's code, or by spoiling the right steps."""
