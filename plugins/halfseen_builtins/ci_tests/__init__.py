"""Tests of conditional independence; the default first."""

from halfseen.plugin import Method

METHODS: tuple[type[Method], ...] = ()
