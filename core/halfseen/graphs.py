"""Algorithms on graphs, for authors of searches."""

CIRCLE, ARROW, TAIL = 1, 2, 3
"""Edge marks, numbered as in pcalg's PAGs."""
