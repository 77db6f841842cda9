"""Multiple imputation from the posterior predictive distribution of a Gaussian copula.

    z_mis ~ N(z_mis | z_obs, Sigma),   x_mis = g(z_mis)

Sigma, z_obs and with them the margins g are drawn anew for each imputation, which makes it proper
in Rubin's sense. Hoff (2007), Extending the rank likelihood for semiparametric copula estimation.
"""

from collections.abc import Callable

import numpy as np
from pydantic import Field

from halfseen.plugin import Context, Imputation, Imputer, Note, Table, listing
from halfseen_builtins.engines.gibbs import Chain
from halfseen_builtins.engines.gibbs.margins import Margin, ScorePredictor
from halfseen_builtins.engines.gibbs.posterior import Sampler, for_chains, row_order
from halfseen_builtins.engines.recorded.evidence import recorded_columns

_SPACING = 4  # chains that converged in T sweeps have forgotten their state after T / 4
_PREDICTOR_ROWS = 20_000  # imputations are stacked until they give so many
Gaps = tuple[int, np.ndarray, np.ndarray, Margin]
"""A variable, the masks of some of its gaps and of the cells that they take after, and those."""


class CopulaImputer(Imputer):
    """Multiple imputation from a Gaussian copula, for mixed columns."""

    name = "copula"
    citation = Sampler.citation
    takes_nominal = takes_design = True

    m: int = Field(5, ge=1, le=10_000, description="The number of imputations")
    max_sweeps: int = Field(8192, ge=128, description="Sweeps in which the chains may converge")

    def impute(self, table: Table, context: Context) -> Imputation:
        given, gaps = table, np.isnan(table.values).any()
        table = given.with_recorded(
            recorded_columns(given, context.child("levels")) if gaps else ()
        )
        chains, fitted = Sampler(max_sweeps=self.max_sweeps, tolerance=1).run(table, context)
        spacing = chains[0].sweeps // _SPACING
        margins, order = _margins(table), row_order(table)
        back = order if isinstance(order, slice) else order.argsort()

        def series(number: int, advance: Callable[[], None]) -> list[np.ndarray]:
            completed = []
            for turn in range(number, self.m, len(chains)):
                for _ in range(spacing if turn > number else 0):
                    chains[number].sweep()
                    advance()
                completed.append(_completed(table, chains[number], margins, back))
            return completed

        with context.progress("Imputing", max(0, self.m - len(chains)) * spacing) as advance:
            each = for_chains(chains[0].layout, context).map(
                lambda number: series(number, advance), range(len(chains))
            )
        completed = tuple(each[i % len(chains)][i // len(chains)] for i in range(self.m))
        extended = tuple(dict.fromkeys(table.names[j] for j, *_, m in margins if m.extended))
        notes = (*(n for n in fitted.notes if n.code == "not-converged"), *_about_tails(extended))
        stacked = np.concatenate(completed[: 1 + _PREDICTOR_ROWS // table.n])
        diagnostics = {**fitted.diagnostics, "spacing": spacing, "recorded": list(fitted.recorded)}
        predict = None if table.design else ScorePredictor.of(table, stacked)
        return Imputation(given, completed, None, diagnostics, notes, predict)


def _margins(table: Table) -> list[Gaps]:
    """A gap in a censored time takes after the rows that ended as its own did."""
    found, events = [], table.design.rows.events if table.design.rows else {}
    for j, (column, values) in enumerate(zip(table.columns, table.values.T, strict=True)):
        gaps, ended = np.isnan(values), events.get(column.name)
        for among in (True,) if ended is None else (ended, ~ended):
            if not column.recorded and (gaps & among).any():
                seen = ~gaps & among if (~gaps & among).any() else ~gaps
                margin = Margin(np.sort(values[seen]), column.kind == "continuous")
                found.append((j, gaps & among, seen, margin))
    return found


def _completed(
    table: Table, chain: Chain, margins: list[Gaps], back: np.ndarray | slice
) -> np.ndarray:
    """The table as the chain's present state fills it. `back` gives its rows the table's order."""
    values = np.array(table.values, order="F")
    for j, gaps, seen, margin in margins:
        latent = chain.latent[table.blocks.first[j]][back]
        values[gaps, j] = margin.values(latent[seen], latent[gaps].astype(float))
    for j, codes in chain.levels.codes.items():
        values[:, j] = chain.layout.levels[j].values[codes[back]]
    return values


def _about_tails(extended: tuple[str, ...]) -> list[Note]:
    message = (
        f"The gaps of {listing(extended)} lie so far into a tail that some imputed values are "
        "extrapolated beyond the observed range. Check them against any natural limit."
    )
    return [Note("tail-extrapolated", message, extended)] if extended else []
