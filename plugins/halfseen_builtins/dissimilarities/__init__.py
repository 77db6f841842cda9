"""Dissimilarities between variables."""
