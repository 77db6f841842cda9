"""Scores of a variable given its parents."""
