"""Effective sample sizes."""
