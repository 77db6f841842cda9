"""The contract of a simulator."""

from abc import abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import numpy as np
import pandas as pd

from halfseen._base.context import Context
from halfseen._base.errors import require
from halfseen._data.design import Design, lag_of
from halfseen._kinds.method import Method, as_array, blame, returned
from halfseen._results.graph import Graph
from halfseen.graphs import Constraints, essential, topological_order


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
    design : dict
        The keywords of `read` that declare its design, such as `{"group": "school"}`. The truths
        leave out those columns.
    lagged : ndarray of shape (p, p) or None
        `lagged[i, j]` says that i causes j at the next wave.
    graph : Graph or None
        The CPDAG of `dag`, with any lags.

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
    design: dict[str, str] = field(default_factory=dict)
    lagged: np.ndarray | None = None

    def __post_init__(self) -> None:
        if self.complete is None:
            object.__setattr__(self, "complete", self.data)

    @property
    def names(self) -> tuple[str, ...]:
        """The names of the columns, but for those of the design."""
        return tuple(str(name) for name in self.data.columns if name not in self.design.values())

    @cached_property
    def graph(self) -> Graph | None:
        """The CPDAG of `dag`: the most that a search can find."""
        if self.dag is None:
            return None
        if self.lagged is None:
            return Graph.from_pdag(self.names, essential(np.asarray(self.dag, dtype=bool)))
        lags = {lag_of(name): name for name in self.names}
        names, dag = (*self.names, *lags), np.zeros((2 * len(lags),) * 2, bool)
        dag[:, : len(lags)] = np.vstack((self.dag, self.lagged))
        known = Design(lagged=lags).constrained(Constraints.none(len(names)), names)
        return Graph.from_pdag(names, essential(dag, known, known.absent))

    def __repr__(self) -> str:
        truths = ("dag", "lagged", "clusters", "correlations", "recorded")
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
        columns = returned(made.data, pd.DataFrame).columns
        declared = returned(made.design, dict).values()
        require(all(name in columns for name in declared), "a `design` with an unknown column")
        p = len(columns) - len(declared)
        require(len(set(made.names)) == p, "a table in which two columns have one name")
        for truth in ("dag", "lagged", "clusters", "correlations"):
            shape = (p,) if truth == "clusters" else (p, p)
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
