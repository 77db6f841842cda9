"""The three kinds of method that only studies use."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal

import numpy as np
import pandas as pd

from halfseen._context import Context
from halfseen._methods import Method
from halfseen._results.graph import Graph


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """A table and the truth behind it. A truth that the simulator does not know is None.

    The truths follow the order of the columns: `dag[i, j]` says that i causes j, `clusters`
    counts from 1 with 0 for none, and `correlations` is the latent matrix. If `data` has gaps,
    `complete` is the table before they were made.
    """

    data: pd.DataFrame
    dag: np.ndarray | None = None
    clusters: np.ndarray | None = None
    correlations: np.ndarray | None = None
    complete: pd.DataFrame = None

    def __post_init__(self) -> None:
        if self.complete is None:
            object.__setattr__(self, "complete", self.data)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(str, self.data.columns))

    @cached_property
    def graph(self) -> Graph | None:
        """The CPDAG of `dag`: the most that a search can find."""
        from halfseen.graphs import essential

        if self.dag is None:
            return None
        return Graph.from_pdag(self.names, essential(np.asarray(self.dag, dtype=bool)))

    def __repr__(self) -> str:
        known = [t for t in ("dag", "clusters", "correlations") if getattr(self, t) is not None]
        return (
            f"Simulation: .data has {len(self.data):,} rows and {len(self.names)} columns, with "
            f"{self.data.isna().to_numpy().mean():.0%} gaps. Truth: {', '.join(known) or 'none'}."
        )


class Simulator(Method):
    """Makes a table whose structure is known."""

    kind = "simulator"
    gap_options: ClassVar[tuple[str, ...]] = ()
    """The options that only shape its own gaps, which a study's missingness replaces."""

    @abstractmethod
    def simulate(self, context: Context) -> Simulation:
        """Draw one table from `context.rng()`."""


class Missingness(Method):
    """Decides which cells of a table go missing."""

    kind = "missingness"

    @abstractmethod
    def mask(self, data: pd.DataFrame, context: Context) -> np.ndarray:
        """Return a boolean array of the shape of `data`, true at the cells to remove.

        Text arrives as categoricals, ordered where the levels show an order.
        """


class Metric(Method):
    """Scores what a method found against the truth."""

    kind = "metric"
    scores: ClassVar[Literal["graph", "partition", "estimate"]] = "graph"
    """The part of a result that `score` receives."""
    needs: ClassVar[Literal["dag", "clusters", "correlations"] | None] = None
    """The truth that the simulator must know. A study checks for it before any work."""

    @abstractmethod
    def score(self, found: Any, truth: Simulation) -> float:
        """Return a number, NaN where it is undefined, or a bool to be summarised as a share.

        `found` lacks any variable that the reader left out, so match variables by name.
        """
