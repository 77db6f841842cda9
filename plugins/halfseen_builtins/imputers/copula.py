"""Multiple imputation from the posterior predictive distribution of a Gaussian copula.

    z_mis ~ N(z_mis | z_obs, Sigma),   x_mis = g(z_mis)

Sigma, z_obs and with them the margins g are drawn anew for each imputation, which makes it proper
in Rubin's sense. Hoff (2007), Extending the rank likelihood for semiparametric copula estimation.
Curves and interactions are further columns of that normal; see `engines.gibbs.nonlinear`.
"""

from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from pydantic import Field

from halfseen.plugin import Context, Estimate, Imputation, Imputer, Note, Table, Term, listing
from halfseen_builtins.engines.gibbs import Chain
from halfseen_builtins.engines.gibbs.margins import Margin, ScorePredictor
from halfseen_builtins.engines.gibbs.nonlinear.finding import found_terms
from halfseen_builtins.engines.gibbs.posterior import Sampler, for_chains, row_order
from halfseen_builtins.engines.recorded.evidence import recorded_columns

_FEWEST, _MOST, _STEP = 10, 100, 5  # imputations
_LOOK = 256  # sweeps, at most, of the plain copula that is searched for terms
_SMALL = 5000  # cells
_MOST_CELLS = 2**27  # of all completed tables, unless m is given
_BEYOND = 0.25  # the share of a column's imputed values outside its range that calls for a warning
_PREDICTOR_ROWS = 20_000  # imputations are stacked until they give so many
Gaps = tuple[int, np.ndarray, np.ndarray, Margin]
"""A variable, the masks of some of its gaps and of the cells that they take after, and those."""


class CopulaImputer(Imputer):
    """Multiple imputation from a Gaussian copula with the curves and interactions that show."""

    name = "copula"
    citation = Sampler.citation
    takes_nominal = takes_design = takes_model = True

    m: int | None = Field(
        None,
        ge=1,
        le=10_000,
        description="The number of imputations; by default the percentage of missing information",
    )
    nonlinear: bool = Field(True, description="Whether to look for curves and interactions")
    max_sweeps: int = Field(8192, ge=128, description="Sweeps in which the chains may converge")

    def impute(self, table: Table, context: Context) -> Imputation:
        given, gaps = table, np.isnan(table.values).any()
        table = _as_modelled(given, context) if gaps else replace(given, terms=())
        table, terms, chains, fitted = self._fitted(table, context)
        margins = _margins(table)
        spacing = _spacing(chains[0].sweeps, self.m or _wanted(table, [], bool(terms)))
        completed: list[np.ndarray] = []
        while len(completed) < (m := self.m or _wanted(table, completed, bool(terms))):
            turns = range(len(completed), m)
            completed += _draws(table, chains, margins, turns, spacing, context)
        notes = [note for note in fitted.notes if note.code == "not-converged"]
        stacked = np.concatenate(completed[: 1 + _PREDICTOR_ROWS // table.n])
        diagnostics = fitted.diagnostics | {"spacing": spacing, "recorded": list(fitted.recorded)}
        diagnostics["terms"] = _described(terms[len(table.terms) :])
        predict = None if table.design else ScorePredictor.of(table, stacked)
        notes += _about_tails(table, stacked)
        return Imputation(given, tuple(completed), None, diagnostics, tuple(notes), predict)

    def _fitted(
        self, table: Table, context: Context
    ) -> tuple[Table, list[Term], list[Chain], Estimate]:
        """The plain copula is searched for terms. Its margins can hide one, so a small table is
        searched again once it has some."""
        sampler, terms = Sampler(max_sweeps=self.max_sweeps, tolerance=1), [*table.terms]
        if not self.nonlinear or table.design.lagged or not np.isnan(table.values).any():
            return table, terms, *sampler.settle(table, context, terms)
        look = sampler.replace(max_sweeps=min(self.max_sweeps, _LOOK))
        chains, fitted = look.settle(table, context)
        settled = not terms and fitted.diagnostics.get("converged", True)
        for turn in range(1 + (table.values.size <= _SMALL)):
            complete = partial(_completed, table, chains[0], _margins(table))
            known, terms = len(terms), found_terms(table, terms, chains[0], complete)
            if len(terms) > known or not settled:
                table, settled = _with_levels(table, terms), True
                chains, fitted = sampler.settle(table, context.child(f"terms {turn}"), terms)
            if not terms:
                break
        return table, terms, chains, fitted


def _with_levels(table: Table, terms: list[Term]) -> Table:
    """A term takes a discrete variable's level as it is, unless that is an outcome too."""
    names = {name for term in terms for name in term.factors}
    return table.with_recorded(names.difference(*(term.outcomes for term in terms)))


def _as_modelled(table: Table, context: Context) -> Table:
    """An analysis takes its predictors' levels as they are, and its outcome by a link. Its terms
    take the place of lags."""
    outcomes = {name for term in table.terms for name in term.outcomes}
    columns = (
        replace(c, acts="latent") if c.name in outcomes and c.kind != "continuous" else c
        for c in table.columns
    )
    if table.terms:
        table = replace(table, columns=tuple(columns), design=replace(table.design, lagged={}))
        table = _with_levels(table, [*table.terms])
    return table.with_recorded(recorded_columns(table, context.child("levels")))


def _wanted(table: Table, completed: list[np.ndarray], bent: bool) -> int:
    """As many as the worst percentage of gaps, or of missing information on a mean (White, Royston
    and Wood, 2011). That keeps the seed's part in an estimate to a tenth of its standard error.
    In a small table a term rests on the few rows in the tails, and loses about twice as much."""
    gaps = 1 - table.overlap.diagonal() / table.n
    if not gaps.any():
        return _STEP
    asked = [column.gate is None for column in table.columns]
    lost = gaps.max(initial=0, where=asked)
    if completed:
        between = np.var([values.mean(axis=0) for values in completed], axis=0, ddof=1)
        shares = between / (between + completed[0].var(axis=0) / table.n)
        lost = shares.max(initial=lost, where=asked)
    lost *= 1 + (bent and table.values.size <= _SMALL)
    return max(
        min(ceil(100 * lost / _STEP) * _STEP, _MOST, _MOST_CELLS // table.values.size), _FEWEST
    )


def _spacing(sweeps: int, m: int) -> int:
    """Chains that converged in T sweeps have forgotten their state after T / 4. Among many tables
    it matters less that neighbours are alike, so those come every T / m, but not too densely."""
    return max(sweeps // max(m, 4), min(sweeps // 16, 16))


def _draws(
    table: Table, chains: list[Chain], margins: list[Gaps], turns: range, spacing: int,
    context: Context,
) -> list[np.ndarray]:  # fmt: skip
    """The chains take turns."""
    with context.progress("Imputing", len(turns) * spacing) as advance:

        def series(number: int) -> dict[int, np.ndarray]:
            made = {}
            for turn in (turn for turn in turns if turn % len(chains) == number):
                for _ in range(spacing if turn > number else 0):
                    chains[number].sweep()
                    advance()
                made[turn] = _completed(table, chains[number], margins)
            return made

        each = for_chains(chains[0].layout, context).map(series, range(len(chains)))
    return [each[turn % len(chains)][turn] for turn in turns]


def _margins(table: Table) -> list[Gaps]:
    """A gap in a censored time takes after the rows that ended as its own did."""
    found, events = [], table.design.rows.events if table.design.rows else {}
    for j, (column, values) in enumerate(zip(table.columns, table.values.T, strict=True)):
        gaps, ended = np.isnan(values), events.get(column.name)
        for among in (True,) if ended is None else (ended, ~ended):
            if not column.recorded and (gaps & among).any():
                seen = ~gaps & among if (~gaps & among).any() else ~gaps
                margin = Margin(np.sort(values[seen]), column.kind == "continuous", table.limits[j])
                found.append((j, gaps & among, seen, margin))
    return found


def _completed(table: Table, chain: Chain, margins: list[Gaps]) -> np.ndarray:
    """The table as the chain's present state fills it."""
    values, order = np.array(table.values, order="F"), row_order(table)
    back = order if isinstance(order, slice) else order.argsort()
    whole = {j: chain.layout.levels[j].values[codes] for j, codes in chain.levels.codes.items()}
    whole |= chain.sources.values() if chain.sources else {}
    for j, gaps, seen, margin in (each for each in margins if each[0] not in whole):
        latent = chain.latent[table.blocks.first[j]][back]
        values[gaps, j] = margin.values(latent[seen], latent[gaps].astype(float))
    for j, cells in whole.items():
        values[:, j] = cells[back]
    return values


def _described(terms: list[Term]) -> list[list[str]]:
    """Each as its outcome and then its variables. A product stands for its factors' curves too."""
    named = dict.fromkeys((*term.outcomes, *term.factors) for term in terms)
    within = {(y, name) for y, *names in named if len(names) > 1 for name in names}
    return [[*names] for names in named if names not in within]


def _about_tails(table: Table, stacked: np.ndarray) -> list[Note]:
    outside = (stacked < np.fmin.reduce(table.values)) | (stacked > np.fmax.reduce(table.values))
    gaps, counts = table.n - table.overlap.diagonal(), outside.mean(axis=0) * table.n
    far = tuple(np.compress(counts > np.maximum(_BEYOND * gaps, _STEP), table.names).tolist())
    message = (
        f"Over a quarter of the values imputed in {listing(far)} lie outside the observed range, "
        "so they rest on extrapolation. Check them against any natural limit, and try a shift."
    )
    return [Note("tail-extrapolated", message, far)] if far else []
