"""A causal graph: a CPDAG or a PAG."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd

from halfseen._errors import HalfseenError, unknown
from halfseen._knowledge import Constraints, Knowledge
from halfseen._notes import Note
from halfseen._results.estimate import Estimate, square
from halfseen._results.shown import Shown
from halfseen.graphs import ARROW, TAIL

if TYPE_CHECKING:
    from halfseen._causal.effects import Effect


@dataclass(frozen=True, eq=False)
class Separations:
    """The sets that made pairs of variables independent.

    `index[i, j]` (symmetric) is the pair's row in `sets` and `p_values`, or -1 if it has none.
    A row of `sets` holds variable numbers, padded with -1.
    """

    index: np.ndarray
    sets: np.ndarray
    p_values: np.ndarray

    def of(self, i: int, j: int) -> tuple[int, ...] | None:
        row = self.index[i, j]
        return None if row < 0 else tuple(int(v) for v in self.sets[row] if v >= 0)


@dataclass(frozen=True, eq=False, repr=False)
class Graph(Shown):
    """Variables and the edges between them.

    `marks[i, j]` (int8) is the mark at j's end of the edge between i and j: 0 for no edge, or
    CIRCLE, ARROW or TAIL from `halfseen.graphs`. `kind` is "cpdag" (with knowledge, its maximal
    orientation), "pag", or "pattern" for a graph that may hold conflicts. `attributes` are
    p x p matrices that become columns of `edges`, read at [source, target]. `untestable` marks
    the pairs that no test could decide, and `diagnostics` holds plain JSON values.
    The pipeline sets `estimate` and `knowledge`.
    """

    names: tuple[str, ...]
    marks: np.ndarray
    kind: Literal["cpdag", "pag", "pattern"] = "cpdag"
    separations: Separations | None = None
    untestable: np.ndarray | None = None
    attributes: dict[str, np.ndarray] = field(default_factory=dict)
    diagnostics: dict[str, Any] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    estimate: Estimate | None = None
    knowledge: Knowledge = field(default_factory=Knowledge)

    @classmethod
    def from_pdag(cls, names: Sequence[str], pdag: np.ndarray, **more: Any) -> "Graph":
        """From a boolean matrix in which [i, j] alone is i -> j, and with [j, i] it is i - j."""
        pdag = np.asarray(pdag, dtype=bool)
        return cls(tuple(names), pdag.T * np.int8(TAIL) + (pdag & ~pdag.T) * np.int8(ARROW), **more)

    @staticmethod
    def from_edges(edges: Any, estimate: Estimate) -> "Graph":
        """A graph of your own over the variables of `estimate`, for its strengths and effects.

        `edges` holds (source, target) or (source, target, type), or is a table like `edges`, or a
        networkx graph. Directions are kept as given, and those that they force are added.
        """
        from halfseen._causal.edges import given_graph

        return given_graph(edges, estimate)

    @property
    def pdag(self) -> np.ndarray:
        """The directed and undirected edges, coded as `from_pdag` takes them."""
        return np.ascontiguousarray(self.marks.T == TAIL)

    def reorder(self, names: Sequence[str]) -> "Graph":
        """The same graph with its variables in the order of `names`."""
        if tuple(names) == self.names:
            return self
        number = {name: j for j, name in enumerate(self.names)}
        keep = np.array([number[name] for name in names])
        found = self.separations
        if found is not None:
            renumber = np.r_[np.argsort(keep), -1].astype(found.sets.dtype)
            found = Separations(square(found.index, keep), renumber[found.sets], found.p_values)
        return replace(
            self,
            names=tuple(names),
            marks=square(self.marks, keep),
            separations=found,
            untestable=None if self.untestable is None else square(self.untestable, keep),
            attributes={key: square(value, keep) for key, value in self.attributes.items()},
            estimate=None if self.estimate is None else self.estimate.select(names),
        )

    def number(self, name: str) -> int:
        """The variable's place in `names`."""
        if self.estimate is not None and str(name) in self.estimate.left_out:
            raise HalfseenError(
                f"{name!r} was left out of the model, so it is not in the graph. "
                "`halfseen check` says why, and how to put it back."
            )
        if str(name) not in self._numbers:
            raise unknown("variable of the graph:", name, self.names)
        return self._numbers[str(name)]

    def pair(self, a: str, b: str) -> tuple[int, int]:
        """The places of two different variables."""
        if self.number(a) == self.number(b):
            raise HalfseenError(f"{a!r} is paired with itself. Name two different variables.")
        return self.number(a), self.number(b)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: j for j, name in enumerate(self.names)}

    @cached_property
    def constraints(self) -> Constraints:
        """The knowledge as matrices. `absent` marks the pairs that lack an edge without evidence
        from the data, the untestable ones among them."""
        knowledge = self.knowledge
        groups = knowledge.tiers + knowledge.forbidden + knowledge.nonadjacent
        known = knowledge.constraints(self.names, set().union(*groups) - set(self.names))
        absent = known.absent if self.untestable is None else known.absent | self.untestable
        if self.separations is not None and "colliders" in self.diagnostics:  # a search by tests
            absent = absent | (self.separations.index < 0)
        return replace(known, absent=absent & (self.marks == 0) & ~np.eye(len(absent), dtype=bool))

    @property
    def edges(self) -> pd.DataFrame:
        """A row for each edge: `source`, `target` and `type`; the latent `partial` correlation,
        its 95% interval from `lower` to `upper`, and `effective_n`; then the `attributes`."""
        return self._edges.copy()

    @cached_property
    def _edges(self) -> pd.DataFrame:
        from halfseen._causal.edges import table

        return table(self)

    def explain(self, a: str, b: str) -> str:
        """Why the edge between a and b is there and points as it does, or why there is none."""
        from halfseen._causal.explain import explain

        return explain(self, *self.pair(a, b))

    def effect(self, cause: str, outcome: str) -> "Effect":
        """The possible total effects of `cause` on `outcome`, in latent standard deviations."""
        from halfseen._causal.effects import effect

        return effect(self, *self.pair(cause, outcome))

    def to_dag(self) -> "Graph":
        """One DAG of the class. It directs the undirected edges arbitrarily."""
        from halfseen._causal import exports

        return exports.one_dag(self)

    def to_networkx(self) -> Any:
        """A DiGraph with the columns of `edges` on its arcs. An edge that points neither way, or
        both, is two opposite arcs."""
        from halfseen._causal import exports

        return exports.networkx(self)

    def to_dot(self) -> str:
        """The graph in Graphviz's language."""
        from halfseen._causal import exports

        return exports.dot(self)

    def to_graphml(self) -> str:
        """`to_networkx` as GraphML, for Gephi, Cytoscape and igraph."""
        from halfseen._causal import exports

        return exports.graphml(self)

    def to_dagitty(self) -> str:
        """The graph as a dagitty model."""
        from halfseen._causal import exports

        return exports.dagitty(self)

    def to_pcalg(self) -> pd.DataFrame:
        """The adjacency matrix, coded as pcalg's `amat.cpdag` or, for a PAG, `amat.pag`."""
        from halfseen._causal import exports

        return exports.pcalg(self)
