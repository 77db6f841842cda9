"""Searches for a causal graph; the default first."""

from halfseen.plugin import Method

METHODS: tuple[type[Method], ...] = ()
