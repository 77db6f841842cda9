"""Dissimilarities between variables; the default first."""

from halfseen.plugin import Method

METHODS: tuple[type[Method], ...] = ()
