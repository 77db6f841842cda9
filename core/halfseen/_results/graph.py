"""A causal graph: a CPDAG or a PAG."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from halfseen._knowledge import Knowledge
from halfseen._notes import Note
from halfseen._results.estimate import Estimate, square
from halfseen._results.shown import Shown
from halfseen.graphs import ARROW, TAIL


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
