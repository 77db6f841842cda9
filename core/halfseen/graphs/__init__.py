"""Algorithms on graphs, for authors of searches.

A graph is a boolean matrix in which [i, j] alone is i -> j, and with [j, i] it is i - j.
"""

from halfseen.graphs._basics import ancestors as ancestors
from halfseen.graphs._basics import apart_pairs as apart_pairs
from halfseen.graphs._basics import edge_list as edge_list
from halfseen.graphs._basics import neighbours as neighbours
from halfseen.graphs._basics import topological_order as topological_order
from halfseen.graphs._basics import unshielded as unshielded
from halfseen.graphs._constraints import Constraints as Constraints
from halfseen.graphs._extension import cheapest_extension as cheapest_extension
from halfseen.graphs._extension import extension as extension
from halfseen.graphs._extension import is_cpdag as is_cpdag
from halfseen.graphs._meek import essential as essential
from halfseen.graphs._meek import meek as meek
from halfseen.graphs._meek import propagate as propagate
from halfseen.graphs._separation import d_separation as d_separation

CIRCLE, ARROW, TAIL = 1, 2, 3
"""Edge marks, numbered as in pcalg's PAGs."""

__all__ = [name for name in dir() if not name.startswith("_")]
