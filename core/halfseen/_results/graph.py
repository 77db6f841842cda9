"""A causal graph: a CPDAG or a PAG."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from halfseen._base.door import Displayable
from halfseen._base.errors import require
from halfseen._data.estimate import Estimate
from halfseen._inference.edges import edge_table, marks_of, one_dag
from halfseen._inference.effects import effect_table
from halfseen._inference.explain import explain
from halfseen._inference.given_graph import given_marks
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.reasons import Reasons
from halfseen._results import exports
from halfseen._results.effect import Effect

if TYPE_CHECKING:
    import networkx as nx

_GIVEN = Reasons(basis="given")


@dataclass(frozen=True, eq=False, repr=False)
class Graph(MarkedGraph, Displayable):
    """Variables and the edges between them; see MarkedGraph for the fields."""

    @classmethod
    def from_pdag(cls, names: Sequence[str], pdag: np.ndarray, **more: object) -> "Graph":
        """From a boolean matrix in which [i, j] alone is i -> j, and with [j, i] it is i - j."""
        require(np.shape(pdag) == (len(names),) * 2, "a matrix without a row for each variable")
        return cls(tuple(names), marks_of(pdag), **cast(dict[str, Any], more))

    @staticmethod
    def from_edges(
        edges: "Iterable[Sequence[str]] | pd.DataFrame | nx.Graph", estimate: Estimate
    ) -> "Graph":
        """A graph of your own over the variables of `estimate`, for its strengths and effects.

        `edges` holds (source, target) or (source, target, type), or is a table like `edges`, or a
        networkx graph. Directions are kept as given, and those that they force are added.
        """
        marks, kind = given_marks(edges, estimate)
        return Graph(estimate.names, marks, kind, estimate=estimate, reasons=_GIVEN)

    @property
    def edges(self) -> pd.DataFrame:
        """A row for each edge: `source`, `target` and `type`; the latent `partial` correlation,
        its 95% interval from `lower` to `upper`, and `effective_n`; then the `attributes`."""
        return self._edges.copy()

    @cached_property
    def _edges(self) -> pd.DataFrame:
        return edge_table(self)

    def explain(self, a: str, b: str) -> str:
        """Why the edge between a and b is there and points as it does, or why there is none."""
        return explain(self, *self.pair(a, b))

    def effect(self, cause: str, outcome: str) -> Effect:
        """The possible total effects of `cause` on `outcome`, in latent standard deviations."""
        return Effect(str(cause), str(outcome), effect_table(self, *self.pair(cause, outcome)))

    def to_dag(self) -> "Graph":
        """One DAG of the class. It directs the undirected edges arbitrarily."""
        return Graph.from_pdag(self.names, one_dag(self), estimate=self.estimate, reasons=_GIVEN)

    def to_networkx(self) -> "nx.DiGraph":
        """A DiGraph with the columns of `edges` on its arcs. An edge that points neither way, or
        both, is two opposite arcs."""
        return exports.networkx(self, self._edges)

    def to_dot(self) -> str:
        """The graph in Graphviz's language."""
        return exports.dot(self, self._edges)

    def to_graphml(self) -> str:
        """`to_networkx` as GraphML, for Gephi, Cytoscape and igraph."""
        return exports.graphml(self, self._edges)

    def to_dagitty(self) -> str:
        """The graph as a dagitty model."""
        return exports.dagitty(self, self._edges)

    def to_pcalg(self) -> pd.DataFrame:
        """The adjacency matrix, coded as pcalg's `amat.cpdag` or, for a PAG, `amat.pag`."""
        return exports.pcalg(self)
