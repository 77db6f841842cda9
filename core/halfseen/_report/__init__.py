"""Showing results: in a terminal, in Jupyter, as pictures, and as report.html."""
