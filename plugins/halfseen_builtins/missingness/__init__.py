"""Missingness mechanisms for studies."""
