"""Machinery that is too long for a method's own file, or that several methods share."""
