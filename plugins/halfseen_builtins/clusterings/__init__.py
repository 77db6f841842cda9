"""Clusterings of variables."""
