"""Metrics for studies."""
