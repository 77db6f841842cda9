"""Simulators for studies."""
