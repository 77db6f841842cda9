"""The contract of a simulator."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._kinds.method import Method, as_array, blame, returned
from halfseen._results.graph import Graph
from halfseen.graphs import essential, topological_order


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """A table and the truth behind it, as `simulate` returns them.

    The truths follow the order of the columns. One that the simulator does not know is None.

    Attributes
    ----------
    data : DataFrame
        The table.
    dag : ndarray of shape (p, p) or None
        `dag[i, j]` says that i causes j.
    clusters : ndarray of shape (p,) or None
        Each variable's cluster, from 1, or 0 for none.
    correlations : ndarray of shape (p, p) or None
        The latent correlations.
    complete : DataFrame
        The table before any gaps were made.
    recorded : tuple of str or None
        The discrete columns that act on others through their recorded level, and not through a
        continuum behind it.
    graph : Graph or None
        The CPDAG of `dag`.

    Examples
    --------
    >>> import halfseen as hs
    >>> made = hs.simulate("causal", p=5, n=100)
    >>> made.data.shape
    (100, 5)
    >>> hs.metrics.shd(made.graph, made.dag)
    0
    """

    data: pd.DataFrame
    dag: np.ndarray | None = None
    clusters: np.ndarray | None = None
    correlations: np.ndarray | None = None
    complete: pd.DataFrame = None
    recorded: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.complete is None:
            object.__setattr__(self, "complete", self.data)

    @property
    def names(self) -> tuple[str, ...]:
        """The columns' names."""
        return tuple(map(str, self.data.columns))

    @cached_property
    def graph(self) -> Graph | None:
        """The CPDAG of `dag`: the most that a search can find."""
        if self.dag is None:
            return None
        return Graph.from_pdag(self.names, essential(np.asarray(self.dag, dtype=bool)))

    def __repr__(self) -> str:
        truths = ("dag", "clusters", "correlations", "recorded")
        known = [truth for truth in truths if getattr(self, truth) is not None]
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


def run_simulator(simulator: Simulator, context: Context) -> Simulation:
    with blame(simulator):
        made = returned(simulator.simulate(context), Simulation)
        p = returned(made.data, pd.DataFrame).shape[1]
        require(len(set(made.names)) == p, "a table in which two columns have one name")
        for truth, shape in (("dag", (p, p)), ("clusters", (p,)), ("correlations", (p, p))):
            value = getattr(made, truth)
            require(
                value is None or as_array(value).shape == shape, f"`{truth}` not of shape {shape}"
            )
        require(
            made.correlations is None or np.allclose(np.diagonal(made.correlations), 1),
            "`correlations` without a unit diagonal",
        )
        fits = isinstance(made.complete, pd.DataFrame) and made.complete.shape == made.data.shape
        require(fits, "`complete` that is not a DataFrame of the shape of `data`")
        require(set(made.recorded or ()) <= set(made.names), "`recorded` with an unknown column")
        require(made.dag is None or topological_order(made.dag) is not None, "a `dag` with a cycle")
    return made
