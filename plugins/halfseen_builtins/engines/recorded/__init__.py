"""Choosing, for each discrete column, whether its level acts or a continuum behind it."""
