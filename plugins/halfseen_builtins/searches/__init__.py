"""Searches for a causal graph; the default first."""

from halfseen.plugin import Method
from halfseen_builtins.searches.fci import FCI
from halfseen_builtins.searches.order import Order
from halfseen_builtins.searches.pc import PC

METHODS: tuple[type[Method], ...] = (Order, PC, FCI)
