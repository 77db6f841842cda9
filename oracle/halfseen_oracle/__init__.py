"""Checks of halfseen against R, through rpy2."""
