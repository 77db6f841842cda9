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
from halfseen._inference.edges import edge_table, marks_of, one_dag, pair_table, with_lag
from halfseen._inference.effects import effect_table, hidden_on_the_way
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
        A row for each edge, with its type, strength and probabilities.
    pairs : DataFrame
        The probabilities of the edges and of the near misses.
    best : Graph
        The same edges with every arrow that the best-scoring graph compels, sure or not.
    holds : {"stated", "best"}
        Whether this graph has only the arrows with a probability of 0.8 or more, or is the `best`.
    names : tuple of str
        The p variables. With lags, each that varies comes again, named like "mood[t-1]".
    marks : ndarray of shape (p, p)
        `marks[i, j]` is the mark at j's end of the edge between i and j: 0 for no edge, or CIRCLE,
        ARROW or TAIL from `halfseen.graphs`.
    kind : {"cpdag", "pag", "pattern"}
        The kind of `best`. A CPDAG stands for a class of DAGs, narrowed by any knowledge. A PAG
        allows hidden causes. A pattern may hold conflicts.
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
        What the search obeyed, with any guess of the exogenous variables.
    reasons : Reasons
        What the search says of its edges.
    forced : tuple of (a, b, c)
        The colliders that the graph shows although the search's evidence does not.
    uncertainty : Uncertainty or None
        The probabilities as matrices, and the plausible graphs behind them.
    best_marks : ndarray of shape (p, p) or None
        The marks of `best`, if this is the stated graph.
    scales : dict
        The items of each node that is a scale. `estimate.scales` has their loadings.
    scores : DataFrame or None
        Each row's score on each scale, standardised.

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

        The default search adds the `probability` of the edge; `direction_probability`, that of an
        edge from source to target; and `hidden_cause`, which says that a hidden common cause
        explains the pair better than any arrow.

        Where the rows have times, `lag` is 0 within a wave, and 1 where the source is that of the
        wave before.

        The types are "directed" (->), "undirected" (--), "bidirected" (<->), "partially-directed"
        (o->) and "nondirected" (o-o).
        """
        return with_lag(self, self.arcs)

    @property
    def pairs(self) -> pd.DataFrame:
        """A row for each edge, and for each other pair with a probability of 0.05 or more.

        The columns are `source` and `target`; the `probability` of an edge; that of an edge from
        source to target, `direction_probability`, and from target to source,
        `reverse_probability`; and `in_graph`. The likeliest come first. The figures are NaN for a
        search that gives none.
        """
        return with_lag(self, pair_table(self))

    @property
    def recorded(self) -> tuple[str, ...]:
        """The discrete variables whose level acts. In the others, a continuum behind it does."""
        acting = {*self.estimate.recorded, *self.estimate.nominal} if self.estimate else set()
        return tuple(name for name in self.names if name in acting)

    @cached_property
    def arcs(self) -> pd.DataFrame:
        """`edges` by the names of the nodes, such as "mood[t-1]", and without `lag`."""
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
        """Find the possible total effects of one variable on another, in standard deviations.

        Where the search gave probabilities, every plausible graph has its say. Any other graph,
        and `best`, is taken as right. All assume no hidden common cause, so a PAG is refused.

        Parameters
        ----------
        cause, outcome : str
            Two different variables. Neither may be nominal.

        Returns
        -------
        Effect
            In standard deviations, with a row for each effect that those graphs allow.

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> graph = hs.discover(estimate)
        >>> graph.effect("rain", "wet").table["effect"].round(2).tolist()
        [0.5]
        """
        x, y = self.pair(cause, outcome)
        return Effect(
            str(cause), str(outcome), effect_table(self, x, y), hidden_on_the_way(self, x, y)
        )

    def to_dag(self) -> "Graph":
        """Pick one DAG of the class of `best`.

        Returns
        -------
        Graph
            It has every arrow of `best`, sure or not, and directs the other edges arbitrarily.
        """
        return Graph.from_pdag(self.names, one_dag(self), estimate=self.estimate, reasons=_GIVEN)

    def to_networkx(self) -> "nx.DiGraph":
        """Export to networkx.

        Returns
        -------
        networkx.DiGraph
            The columns of `edges` are on its arcs. An edge that points neither way, or both, is two
            opposite arcs. As in every export, the graph's attribute `holds` is "stated" or "best".

        Examples
        --------
        >>> import halfseen as hs
        >>> matrix = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]
        >>> estimate = hs.Estimate.from_matrix(matrix, 500, ["rain", "hose", "wet"])
        >>> graph = hs.discover(estimate)
        >>> sorted(graph.to_networkx().predecessors("wet"))
        ['hose', 'rain']
        """
        return exports.networkx(self, self.arcs)

    def to_dot(self) -> str:
        """Export to Graphviz.

        Returns
        -------
        str
            The graph in the DOT language.
        """
        return exports.dot(self, self.arcs)

    def to_graphml(self) -> str:
        """Export to Gephi, Cytoscape or igraph.

        Returns
        -------
        str
            `to_networkx` as GraphML.
        """
        return exports.graphml(self, self.arcs)

    def to_dagitty(self) -> str:
        """Export to dagitty.

        Returns
        -------
        str
            A `dag`, `pdag` or `pag` model.
        """
        return exports.dagitty(self, self.arcs)

    def to_pcalg(self) -> pd.DataFrame:
        """Export to R's pcalg.

        Returns
        -------
        DataFrame
            The adjacency matrix, coded as `amat.cpdag` or, for a PAG, as `amat.pag`.
        """
        return exports.pcalg(self)
