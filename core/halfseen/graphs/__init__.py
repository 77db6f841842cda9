"""Algorithms on graphs, for authors of searches.

A graph is a boolean matrix in which [i, j] alone is i -> j, and with [j, i] it is i - j.
"""

from halfseen.graphs._basics import (
    ancestors,
    apart_pairs,
    edge_list,
    neighbours,
    topological_order,
    unshielded,
)
from halfseen.graphs._constraints import Constraints
from halfseen.graphs._extension import cheapest_extension, extension, is_cpdag
from halfseen.graphs._meek import essential, meek, propagate
from halfseen.graphs._separation import d_separation

CIRCLE, ARROW, TAIL = 1, 2, 3
"""Edge marks, numbered as in pcalg's PAGs."""

__all__ = [
    "ARROW",
    "CIRCLE",
    "TAIL",
    "Constraints",
    "ancestors",
    "apart_pairs",
    "cheapest_extension",
    "d_separation",
    "edge_list",
    "essential",
    "extension",
    "is_cpdag",
    "meek",
    "neighbours",
    "propagate",
    "topological_order",
    "unshielded",
]
