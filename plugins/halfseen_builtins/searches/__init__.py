"""Searches for a causal graph."""
