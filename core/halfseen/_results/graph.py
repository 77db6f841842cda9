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
    """A causal graph, as `discover` returns it.

    Read `edges`, ask `explain` why an edge is there, get an `effect`, or `plot` it.

    Attributes
    ----------
    edges : DataFrame
        A row for each edge, with its type and strength.
    names : tuple of str
        The p variables.
    marks : ndarray of shape (p, p)
        `marks[i, j]` is the mark at j's end of the edge between i and j: 0 for no edge, or CIRCLE,
        ARROW or TAIL from `halfseen.graphs`.
    kind : {"cpdag", "pag", "pattern"}
        A CPDAG stands for a class of DAGs, narrowed by any knowledge. A PAG allows hidden causes. A
        pattern may hold conflicts.
    separations : Separations or None
        The sets that made pairs independent.
    untestable : ndarray of shape (p, p) or None
        The pairs that no test could decide.
    attributes : dict of ndarray
        p x p matrices that become columns of `edges`, read at [source, target].
    diagnostics : dict
        Plain JSON values that the method reports, for people.
    notes : tuple of Note
        What was guessed, left out or is in doubt.
    estimate : Estimate or None
        The correlations that the graph was found in.
    knowledge : Knowledge
        The tiers and the edges that were required or ruled out.
    reasons : Reasons
        What the search says of its edges.
    forced : tuple of (a, b, c)
        The colliders that the graph shows although the search's evidence does not.

    Examples
    --------
    >>> import halfseen as hs
    >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
    >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
    >>> graph = hs.discover(estimate)
    >>> graph.edges[["source", "target", "type", "partial"]].round(2)
      source target      type  partial
    0   hose    wet  directed     0.58
    1   rain    wet  directed     0.58
    >>> graph.effect("rain", "wet").identified
    True
    """

    @classmethod
    def from_pdag(cls, names: Sequence[str], pdag: np.ndarray, **more: object) -> "Graph":
        """Make a graph from a boolean matrix.

        Parameters
        ----------
        names : sequence of str
            The p variables.
        pdag : ndarray of shape (p, p)
            [i, j] alone is i -> j. With [j, i], it is i - j.
        **more
            Further fields, such as `attributes` and `notes`.

        Returns
        -------
        Graph
            A graph with exactly those edges.

        Examples
        --------
        >>> import halfseen as hs
        >>> hs.Graph.from_pdag(["a", "b"], [[0, 1], [1, 0]]).edges["type"].tolist()
        ['undirected']
        """
        require(np.shape(pdag) == (len(names),) * 2, "a matrix without a row for each variable")
        return cls(tuple(names), marks_of(pdag), **cast(dict[str, Any], more))

    @staticmethod
    def from_edges(
        edges: "Iterable[Sequence[str]] | pd.DataFrame | nx.Graph", estimate: Estimate
    ) -> "Graph":
        """Make a graph of your own, for its strengths and effects.

        Parameters
        ----------
        edges : iterable, DataFrame or networkx graph
            Rows of (source, target) or (source, target, type), or a table like `edges`.
        estimate : Estimate
            The variables and their correlations.

        Returns
        -------
        Graph
            Directions are kept as given, and those that they force are added.

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> hs.Graph.from_edges([("rain", "wet")], estimate).edges["partial"].round(2).tolist()
        [0.5]
        """
        marks, kind = given_marks(edges, estimate)
        return Graph(estimate.names, marks, kind, estimate=estimate, reasons=_GIVEN)

    @property
    def edges(self) -> pd.DataFrame:
        """A row for each edge, sorted by name.

        The columns are `source`, `target` and `type`; the latent `partial` correlation, with its
        95% interval from `lower` to `upper`; `effective_n`; and then the `attributes`.

        The types are "directed" (->), "undirected" (--), "bidirected" (<->), "partially-directed"
        (o->) and "nondirected" (o-o).
        """
        return self._edges.copy()

    @property
    def recorded(self) -> tuple[str, ...]:
        """The discrete variables whose level acts. In the others, a continuum behind it does."""
        acting = {*self.estimate.recorded, *self.estimate.nominal} if self.estimate else set()
        return tuple(name for name in self.names if name in acting)

    @cached_property
    def _edges(self) -> pd.DataFrame:
        return edge_table(self)

    def explain(self, a: str, b: str) -> str:
        """Say why two variables are joined and the edge points as it does, or why they are not.

        Parameters
        ----------
        a, b : str
            Two different variables.

        Returns
        -------
        str
            A few sentences.

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> graph = hs.discover(estimate)
        >>> graph.explain("rain", "wet").partition(" because")[0]
        'rain -> wet is there'
        """
        return explain(self, *self.pair(a, b))

    def effect(self, cause: str, outcome: str) -> Effect:
        """Find the possible total effects of one variable on another.

        The graph is taken as right, with no hidden common cause. So a PAG is refused.

        Parameters
        ----------
        cause, outcome : str
            Two different variables. Neither may be nominal.

        Returns
        -------
        Effect
            In standard deviations, with a row for each effect that the graph allows.

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> graph = hs.discover(estimate)
        >>> graph.effect("rain", "wet").table["effect"].round(2).tolist()
        [0.5]
        """
        return Effect(str(cause), str(outcome), effect_table(self, *self.pair(cause, outcome)))

    def to_dag(self) -> "Graph":
        """Pick one DAG of the class.

        Returns
        -------
        Graph
            It directs the undirected edges arbitrarily.
        """
        return Graph.from_pdag(self.names, one_dag(self), estimate=self.estimate, reasons=_GIVEN)

    def to_networkx(self) -> "nx.DiGraph":
        """Export to networkx.

        Returns
        -------
        networkx.DiGraph
            The columns of `edges` are on its arcs. An edge that points neither way, or both, is two
            opposite arcs.

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> graph = hs.discover(estimate)
        >>> sorted(graph.to_networkx().predecessors("wet"))
        ['hose', 'rain']
        """
        return exports.networkx(self, self._edges)

    def to_dot(self) -> str:
        """Export to Graphviz.

        Returns
        -------
        str
            The graph in the DOT language.
        """
        return exports.dot(self, self._edges)

    def to_graphml(self) -> str:
        """Export to Gephi, Cytoscape or igraph.

        Returns
        -------
        str
            `to_networkx` as GraphML.
        """
        return exports.graphml(self, self._edges)

    def to_dagitty(self) -> str:
        """Export to dagitty.

        Returns
        -------
        str
            A `dag`, `pdag` or `pag` model.
        """
        return exports.dagitty(self, self._edges)

    def to_pcalg(self) -> pd.DataFrame:
        """Export to R's pcalg.

        Returns
        -------
        DataFrame
            The adjacency matrix, coded as `amat.cpdag` or, for a PAG, as `amat.pag`.
        """
        return exports.pcalg(self)
