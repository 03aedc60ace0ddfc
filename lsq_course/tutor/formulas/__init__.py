"""Algebra as text: reading it, typesetting it, evaluating it, and saying what changed."""
