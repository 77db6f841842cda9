"""pcalg's PC and sbgcop's sampler as methods, so that a pipeline can set R beside Python.

Every run loads this module. R starts only when one of its methods is called.
"""

from typing import Literal

import numpy as np
from pydantic import Field

from halfseen.graphs import ARROW, TAIL
from halfseen.plugin import (
    Context,
    Estimate,
    Estimator,
    Graph,
    HalfseenError,
    Method,
    Note,
    Search,
    SearchInput,
    Table,
    hookimpl,
)
from halfseen_oracle import bridge

_MOST_DRAWS = 500


class Pcalg(Search):
    """pcalg's PC-stable with the pipeline's test; conflicts become bidirected edges. Needs R."""

    name = "r-pcalg"
    citation = (
        "Kalisch, Mächler, Colombo, Maathuis and Bühlmann (2012). Causal inference using "
        "graphical models with the R package pcalg. Journal of Statistical Software 47(11)."
    )
    takes_nominal = True

    alpha: float = Field(0.01, gt=0, lt=1, description="The level of each test")
    colliders: Literal["standard", "conservative", "majority"] = Field(
        "conservative", description="The rule that decides whether a triple is a collider"
    )

    def search(self, given: SearchInput, context: Context) -> Graph:
        known, test = given.constraints, given.test
        assert test is not None
        if known.banned.any() or known.required.any():
            raise HalfseenError(
                "The search 'r-pcalg' cannot use tiers or required or forbidden directions. "
                "Remove them, or use the search 'pc'."
            )
        with context.progress("pcalg's tests") as advance:

            def ask(query: np.ndarray) -> float:
                advance()
                return float(test(query.astype(np.int64)[None])[0])

            edges = bridge.call(
                "pcalg", "search_with", test=ask, absent=known.absent, **self.model_dump()
            )
        notes = (_GAPS,) if known.absent.any() else ()
        return Graph(given.estimate.names, marks_of(edges), "pattern", notes=notes)


def marks_of(edges: np.ndarray) -> np.ndarray:
    """Edge marks from pcalg's matrix, in which 2 both ways is a bidirected edge."""
    arrow = (edges == 2) | ((edges == 1) & (edges.T == 0))
    return np.where(arrow, ARROW, TAIL * (edges.T == 1)).astype(np.int8)


class Sbgcop(Estimator):
    """sbgcop's Gibbs sampler for the Gaussian copula; for complete or MCAR data. Needs R."""

    name = "r-sbgcop"
    citation = (
        "Hoff (2007). Extending the rank likelihood for semiparametric copula estimation. "
        "Annals of Applied Statistics 1(1), 265-283."
    )

    sweeps: int = Field(1000, ge=20, description="Sweeps, of which the first half is discarded")
    prior_df: float | None = Field(
        None, gt=0, description="The prior's degrees of freedom; by default p + 1"
    )
    freeze_above: int = Field(
        100, ge=0, description="A column with more values keeps its normal scores, as in sbgcop"
    )

    def estimate(self, table: Table, context: Context) -> Estimate:
        with context.progress("Waiting for sbgcop") as advance:
            draws = bridge.call(
                "sbgcop",
                "copula_draws",
                advance,
                values=table.values,
                prior_df=self.prior_df or len(table.names) + 1,
                sweeps=self.sweeps,
                thin=max(1, self.sweeps // (2 * _MOST_DRAWS)),
                freeze_above=self.freeze_above,
                seed=context.rng().integers(2**31 - 1),
            )
        draws = draws[len(draws) // 2 :]
        mean = draws.mean(axis=0)
        sizes = (1 - mean**2) ** 2 / (draws.var(axis=0, ddof=1) + np.eye(len(mean)))
        sizes = np.minimum((sizes + sizes.T) / 2, table.n)
        np.fill_diagonal(sizes, table.overlap.diagonal())
        notes = (_MARGINS,) if np.isnan(table.values).any() else ()
        return Estimate.of(table, mean, sizes, draws=draws, draws_kind="posterior", notes=notes)


_GAPS = Note(
    "pcalg-gaps",
    "pcalg may take a pair that no edge may join for an independent one, and orient colliders "
    "from it. The search 'pc' does not.",
)
_MARGINS = Note(
    "sbgcop-margins",
    "sbgcop's correlations are biased unless values are missing completely at random. The "
    "estimator 'copula' allows for values that are missing at random.",
)


@hookimpl
def halfseen_methods() -> list[type[Method]]:
    return [Pcalg, Sbgcop]
