"""The content of a Graph, from which its edge table, explanations and effects are derived."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError, unknown
from halfseen._base.names import places
from halfseen._base.notes import Note
from halfseen._data.design import Design
from halfseen._data.estimate import Estimate
from halfseen._data.knowledge import Knowledge
from halfseen._data.scales import refuse_items
from halfseen._inference.reasons import Reasons, Separations
from halfseen._inference.uncertainty import Uncertainty
from halfseen.graphs import TAIL, Constraints
from halfseen.linalg import square


@dataclass(frozen=True, eq=False, repr=False)
class MarkedGraph:
    """Variables and the edges between them. `Graph` describes the fields.

    The pipeline sets `estimate`, `knowledge`, `best_marks` and `scores`, and `reasons` to the
    search's own if it is empty.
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
    reasons: Reasons = field(default_factory=Reasons)
    forced: tuple[tuple[str, ...], ...] = ()
    """The colliders (a, b, c) that the graph shows although the search's evidence does not."""
    uncertainty: Uncertainty | None = None
    best_marks: np.ndarray | None = None
    scores: pd.DataFrame | None = None

    @cached_property
    def best(self) -> Self:
        """The search's single best graph, with every arrow that it compels, sure or not."""
        if self.best_marks is None:
            return self
        return replace(self, marks=self.best_marks, best_marks=None)

    @property
    def holds(self) -> Literal["stated", "best"]:
        """Whether it has only the arrows that are sure enough to be stated, or is the `best`."""
        return "best" if self.best_marks is None else "stated"

    @property
    def design(self) -> Design:
        """That of the table, without its rows."""
        return Design() if self.estimate is None else self.estimate.design

    @property
    def scales(self) -> dict[str, list[str]]:
        """The items of each node that is a scale."""
        return {s.name: [*s.items] for s in self.estimate.scales} if self.estimate else {}

    @property
    def pdag(self) -> np.ndarray:
        """The directed and undirected edges, coded as `from_pdag` takes them."""
        return np.ascontiguousarray(self.marks.T == TAIL)

    def reorder(self, names: Sequence[str]) -> Self:
        """Put the variables in another order.

        Parameters
        ----------
        names : sequence of str
            Every variable, in the new order.

        Returns
        -------
        Graph
            The same edges.
        """
        if tuple(names) == self.names:
            return self
        keep = places(names, self.names)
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
            uncertainty=self.uncertainty and self.uncertainty.reorder(np.asarray(keep)),
            best_marks=None if self.best_marks is None else square(self.best_marks, keep),
        )

    def number(self, name: str) -> int:
        """Find a variable.

        Parameters
        ----------
        name : str
            A variable of the graph.

        Returns
        -------
        int
            Its place in `names`.
        """
        name = self.design.node(name)
        if self.estimate is not None and str(name) in self.estimate.left_out:
            raise HalfseenError(
                f"{name!r} was left out of the model, so it is not in the graph. "
                "`halfseen check` says why, and how to put it back."
            )
        if str(name) not in self._numbers:
            refuse_items([name], self.scales)
            raise unknown("variable of the graph:", name, self.names)
        return self._numbers[str(name)]

    def pair(self, a: str, b: str) -> tuple[int, int]:
        """Find two variables.

        Parameters
        ----------
        a, b : str
            Two different variables.

        Returns
        -------
        tuple of int
            Their places in `names`.
        """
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
        known = self.knowledge.constraints(self.names, self.knowledge.mentioned() - set(self.names))
        known = self.design.constrained(known, self.names)
        absent = known.absent if self.untestable is None else known.absent | self.untestable
        if self.separations is not None and self.reasons.basis == "tests":
            absent = absent | (self.separations.index < 0)
        return replace(known, absent=absent & (self.marks == 0) & ~np.eye(len(absent), dtype=bool))

    @cached_property
    def exogenous(self) -> np.ndarray:
        """The mask of the variables that, by the knowledge, nothing in the graph causes."""
        return np.array([name in (self.knowledge.exogenous or ()) for name in self.names])

    @cached_property
    def unknown(self) -> np.ndarray:
        """The pairs whose lack of an edge says nothing about the directions around them."""
        unknown: np.ndarray = self.constraints.absent | np.outer(self.exogenous, self.exogenous)
        constant = self.design.of_groups(self.names)  # their edges come from another search
        return unknown if constant.all() else unknown | constant | constant[:, None]
