"""Effective sample sizes; the default first."""

from halfseen.plugin import Method

METHODS: tuple[type[Method], ...] = ()
