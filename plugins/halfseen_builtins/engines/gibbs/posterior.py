"""Running the chains until they converge, and the Estimate that they give."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from halfseen.linalg import to_correlation
from halfseen.plugin import (
    Context,
    Estimate,
    HalfseenError,
    Method,
    Note,
    Table,
    Term,
    listing,
)
from halfseen_builtins.engines.gibbs import Chain, Layout
from halfseen_builtins.engines.gibbs.convergence import RHAT, Batches, Summary, summarise
from halfseen_builtins.engines.gibbs.curvature import curvature
from halfseen_builtins.engines.gibbs.designs.grouped import nested_order
from halfseen_builtins.engines.gibbs.designs.spread import by_spread
from halfseen_builtins.engines.gibbs.nonlinear.columns import TermColumns
from halfseen_builtins.engines.gibbs.turning import turning

_THREADED_CELLS = 50_000
_CURVED = 0.05
_ROUGH = (20, 28)  # sweeps of warm-up, and those that count


class Sampler(Method):
    """The options of the Gibbs sampler."""

    takes_nominal = takes_design = True
    citation = (
        "Hoff, P. D. (2007). Extending the rank likelihood for semiparametric copula estimation. "
        "The Annals of Applied Statistics, 1(1), 265-283."
    )

    chains: int = Field(2, ge=2, le=64, description="Independent chains")
    min_sweeps: int = Field(128, ge=1, description="Sweeps of each chain, at least")
    max_sweeps: int = Field(8192, ge=128, description="Sweeps of each chain, at most")
    tolerance: float = Field(
        0.07, gt=0, description="Typical Monte Carlo error to reach, in posterior deviations"
    )
    prior_df: float | None = Field(
        None, description="Degrees of freedom of the prior; by default the columns plus one"
    )

    def run(self, table: Table, context: Context) -> tuple[list[Chain], Estimate]:
        """The chains, and the estimate with what they show of the model's fit."""
        chains, found = self.settle(table, context)
        return chains, self._with_bends(found, chains, table)

    def settle(
        self, table: Table, context: Context, terms: Sequence[Term] = ()
    ) -> tuple[list[Chain], Estimate]:
        """The chains, which can sweep on, and the estimate that they converged to. They hold the
        rows in `row_order`."""
        layout = _laid_out(table, terms)
        wide = layout.terms.table if layout.terms else table.with_lags()
        if self.prior_df is not None and self.prior_df <= layout.q:
            raise HalfseenError(f"prior_df must be above the number of columns, {layout.q}.")
        chains = [
            Batches(Chain(layout, context.child(c).rng(), self.prior_df), self.chains)
            for c in range(self.chains)
        ]
        owner, model = wide.blocks.owners, chains[0].chain.model
        rows, columns = (owner[index] for index in np.tril_indices(len(owner), -1))
        watched = ~wide.untestable[rows, columns] & (rows != columns)
        summary = self._sample(chains, watched, for_chains(layout, context))
        draws = [draw for chain in chains for draw in chain.kept_draws()]
        mean = to_correlation(model.corrected(_symmetric(summary.mean, len(owner), 1.0)))
        stack = to_correlation(model.corrected(to_correlation(np.array(draws)))) if draws else None
        sizes = _symmetric((1 - summary.mean**2) ** 2 / summary.variance, len(owner), 0.0)
        if stack is not None and not model.exact:
            sizes, stack = by_spread(sizes, stack, model)
        found = Estimate.of(
            wide,
            mean,
            _by_variable(sizes, wide, model.covariance.rows),
            draws=stack,
            draws_kind="posterior" if draws else None,
            recorded=tuple(c.name for c in wide.columns if c.acts == "level"),
            information=model.covariance.rows,
        )
        return [each.chain for each in chains], _diagnosed(found, chains, summary)

    def _sample(self, chains: list[Batches], watched: np.ndarray, context: Context) -> Summary:
        most = max(self.min_sweeps, self.max_sweeps)
        with context.progress(
            "Sampling correlations, until they converge", most * self.chains
        ) as advance:
            while True:
                context.map(lambda chain: chain.extend(advance), chains)
                sweeps = chains[0].chain.sweeps
                if sweeps >= self.min_sweeps:
                    summary = summarise(chains, watched)
                    if sweeps >= most or self._converged(summary):
                        return summary

    def _converged(self, summary: Summary) -> bool:
        return bool(
            summary.rhat.max(initial=1) <= RHAT and summary.relative_error <= self.tolerance
        )

    def _with_bends(self, found: Estimate, chains: list[Chain], table: Table) -> Estimate:
        """Add where the table departs from straight lines, and how hard the prior pulled."""
        shares = np.mean([curvature(chain) for chain in chains], axis=0)[table.blocks.first]
        bends = {
            n: round(float(s), 4) for n, s in zip(table.names, shares, strict=True) if s > 1e-4
        }
        notes, turns = found.notes, turning(chains[0], table)
        if curved := [name for name, share in bends.items() if share > _CURVED]:
            message = (
                f"Relations that are not monotone, or a mixture of groups, explain over "
                f"{_CURVED:.0%} of what the model leaves of {listing(curved)}. Their weaker edges "
                "may be artefacts. Add the grouping as a nominal column, or analyse groups apart."
            )
            notes = (*notes, Note("curved", message, tuple(curved)))
        if turns:
            pairs = ", ".join(f"{y!r} in {x!r}" for x, y, _ in turns[:12])
            message = (
                f"U-shaped, or the reverse{', among others' * (len(turns) > 12)}: {pairs}. These "
                "are related even where their correlation or the strength of their edge is near 0."
            )
            names = dict.fromkeys(name for x, y, _ in turns for name in (x, y))
            notes = (*notes, Note("u-shaped", message, tuple(names)))
        found = replace(found, curvature=bends, turning=turns, shrinkage=_shrinkage(chains[0]))
        return replace(found, diagnostics=found.diagnostics | {"curvature": bends}, notes=notes)


def _diagnosed(found: Estimate, chains: list[Batches], summary: Summary) -> Estimate:
    if not len(summary.rhat):
        return found
    worst, owner, notes = int(summary.rhat.argmax()), found.blocks.owners, found.notes
    a, b = (index[worst] for index in np.tril_indices(len(owner), -1))
    diagnostics: dict[str, Any] = {
        "chains": len(chains),
        "sweeps": chains[0].chain.sweeps,
        "rhat": float(summary.rhat[worst]),
        "mc_error": summary.largest_error,
        "relative_mc_error": summary.relative_error,
        "converged": bool(summary.rhat[worst] <= RHAT),
        "trace": [chain.trace(a, b) for chain in chains],
        "trace_pair": [found.labels[b], found.labels[a]],
    }
    if not diagnostics["converged"]:
        pair = found.names[owner[b]], found.names[owner[a]]
        message = (
            f"The chains did not converge in {diagnostics['sweeps']} sweeps: R-hat is above "
            f"{RHAT} for {(summary.rhat > RHAT).sum()} of {len(summary.rhat)} correlations, "
            f"and {diagnostics['rhat']:.2f} for {pair[0]!r} with {pair[1]!r}. Rare levels, few "
            "shared rows and nearly exact relations cause this. Raise the option max_sweeps."
        )
        notes = (*notes, Note("not-converged", message, pair))
    return replace(found, diagnostics=found.diagnostics | diagnostics, notes=notes)


def rough_estimate(table: Table, context: Context) -> Estimate:
    """From two short chains, with no draws and no check of convergence."""
    layout = _laid_out(table)
    chains = [Chain(layout, context.child(number).rng()) for number in range(2)]
    with context.progress("A first look at the correlations", 2 * sum(_ROUGH)) as advance:

        def mean(chain: Chain) -> np.ndarray:
            moments = chain.model.covariance.drawn.moments
            for sweeps in _ROUGH:
                moments[:] = 0
                for _ in range(sweeps):
                    chain.sweep()
                    advance()
            return moments[0] / sweeps

        pairs, model = (
            np.mean(for_chains(layout, context).map(mean, chains), axis=0),
            chains[0].model,
        )
    matrix = model.corrected(_symmetric(pairs, len(model.covariance.drawn.sds), 1.0))
    if len(matrix) > layout.q:  # given the lags
        matrix = to_correlation(np.linalg.inv(np.linalg.inv(matrix)[: layout.q, : layout.q]))
    rows = model.covariance.rows
    sizes = table.overlap * (rows / table.n)
    return Estimate.of(table, matrix, sizes, shrinkage=_shrinkage(chains[0]), information=rows)


def for_chains(layout: Layout, context: Context) -> Context:
    """The sweeps of a small nested table are mostly Python, which threads would only slow down."""
    small = layout.design.nested and layout.n * layout.q < _THREADED_CELLS
    return replace(context, jobs=1) if small else context


def row_order(table: Table) -> np.ndarray | slice:
    """The rows of the table in the order in which its chains hold them."""
    rows = table.design.rows
    return nested_order(rows) if rows and table.design.nested else slice(None)


def _laid_out(table: Table, terms: Sequence[Term] = ()) -> Layout:
    if isinstance(order := row_order(table), np.ndarray):
        table = replace(table, values=table.values.T[:, order].T, design=table.design.take(order))
    columns = TermColumns(table, terms, order) if terms else None
    return Layout(table, columns if columns and columns.sources else None)


def _shrinkage(chain: Chain) -> float:
    covariance = chain.model.covariance
    return covariance.prior_df / (covariance.prior_df + covariance.rows)


def _symmetric(pairs: np.ndarray, q: int, diagonal: float) -> np.ndarray:
    matrix = np.full((q, q), diagonal)
    below = np.tril_indices(q, -1)
    matrix[below] = matrix.T[below] = pairs
    return matrix


def _by_variable(pairs: np.ndarray, table: Table, most: float) -> np.ndarray:
    """Each pair of variables' effective sample size: the mean over their columns."""
    sizes = table.blocks.means(np.minimum(pairs, most))
    np.fill_diagonal(sizes, table.overlap.diagonal())
    return sizes
