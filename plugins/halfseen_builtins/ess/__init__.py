"""Effective sample sizes; the default first."""

from halfseen.plugin import Method
from halfseen_builtins.ess.full import Full
from halfseen_builtins.ess.global_ import Global
from halfseen_builtins.ess.local import Local

METHODS: tuple[type[Method], ...] = (Local, Global, Full)
