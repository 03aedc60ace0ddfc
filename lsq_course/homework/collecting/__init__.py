"""Collect what was handed in, and decide whose it is."""
