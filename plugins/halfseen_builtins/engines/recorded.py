"""Whether a discrete column's level acts, or a continuum behind it.

Holding the right one fixed separates the column's effects from each other and from its causes. The
wrong one leaves them related, which takes extra edges. So each column's neighbourhood is searched
under both readings, and they are compared by

    the best DAG's deviance from the saturated model  +  10 x its edges,

with the deviance scaled by its own posterior noise, since that is larger for a continuum.

Both come from one short run in which every level acts. If a level has the Hermite coefficients h
in its continuum, two levels correlate sum_k h_k h'_k rho^k (Mehler, 1866), which gives rho.
"""

import numpy as np
from scipy.special import expit, ndtri

from halfseen.graphs import Constraints
from halfseen.linalg import square, to_correlation
from halfseen.plugin import Blocks, Context, Estimate, Table
from halfseen_builtins.engines.gibbs.posterior import Sampler
from halfseen_builtins.engines.orders.search import best_walk
from halfseen_builtins.engines.scores import gaussian
from halfseen_builtins.engines.scores.categories import discrete
from halfseen_builtins.engines.scores.family import Scorer

_TERMS = 6
_NEIGHBOURS, _MEMBERS = 6, 10  # of a neighbourhood: the column's own, and all
_WIDEST = 12  # columns of a nominal variable in one
_EDGE = 10.0
_FLOOR = 0.02  # of the eigenvalues; a reading that needs it is a poor one
_DRAWS, _NEAR = 30, 0.1  # the draws are moved this near to their mean, where all is linear
_BOUNDARY = 0.95  # a latent correlation above it hints at two separate groups
OFFSET, RESTARTS, POOL = 1.0, 0, True


def recorded_columns(table: Table, context: Context) -> list[str]:
    """Of the undecided columns, those whose level acts."""
    open_ = [j for j in discrete(table) if table.columns[j].undecided]
    if not open_:
        return []
    probe = Sampler.probe(table.with_recorded({table.names[j] for j in open_}), context)
    if probe.draws is None:
        return []
    readings, level = _Readings(probe, table, open_), np.ones(len(table.names), bool)
    near = {j: _neighbourhood(readings.centre, probe, j) for j in open_}
    evidence, bar = dict.fromkeys(open_, 0.0), OFFSET
    for _ in range(2):
        for j in open_:
            evidence[j] = readings.evidence(near[j], level)
            level[j] = evidence[j] > bar
        bar = _bar([evidence[j] for j in open_ if len(near[j]) > 2])
    return [table.names[j] for j in open_ if evidence[j] > (bar if len(near[j]) > 2 else 0)]


def _bar(evidence: list[float]) -> float:
    """The evidence that a level needs: less where it acts in the table's clear cases."""
    odds = 0.0
    for _ in range(20 * POOL):
        acting = expit(np.array(evidence) / 2 + odds).sum()
        odds = np.log((acting + 1) / (len(evidence) - acting + 1))
    return OFFSET - 2 * odds


class _Readings:
    """The correlations of any few variables, for any choice of level or continuum in each."""

    def __init__(self, probe: Estimate, table: Table, open_: list[int]) -> None:
        assert probe.draws is not None
        self._probe, self._costs = probe, dict[bytes, float]()
        hermite = np.eye(1, _TERMS).repeat(probe.blocks.size, axis=0)
        for j in open_:
            hermite[probe.blocks[j]] = _hermite(table.values[:, j])
        self.centre, self._first = probe.unshrunk, hermite[:, 0]
        self._latent, self._slope = _invert(self.centre, hermite)
        draws = probe.draws[np.linspace(0, len(probe.draws) - 1, _DRAWS).astype(int)]
        self._shifts = _NEAR * (draws - draws.mean(axis=0))
        self._measured = np.array([c.kind == "continuous" for c in table.columns])[
            probe.blocks.owners
        ]

    def evidence(self, members: np.ndarray, level: np.ndarray) -> float:
        """For the level of the first member, given which levels act in the others."""
        c = self._probe.blocks.first[members[0]]
        hint = 4.0 * (np.abs(self._latent[c, self._measured]).max(initial=0) > _BOUNDARY)
        if len(members) < 3:
            return hint
        latent, recorded = (
            self._cost(members, np.r_[own, level[members[1:]]]) for own in (False, True)
        )
        return hint + latent - recorded

    def _cost(self, members: np.ndarray, level: np.ndarray) -> float:
        key = members.tobytes() + level.tobytes()
        if key not in self._costs:
            blocks = self._probe.blocks.select(members)
            stack = self._stack(self._probe.blocks.columns(members), level[blocks.owners])
            self._costs[key] = _misfit(stack, blocks, self._probe.information)
        return self._costs[key]

    def _stack(self, columns: np.ndarray, level: np.ndarray) -> np.ndarray:
        """The matrix twice, and then the draws, along the last axis."""
        scale = np.where(level, self._first[columns], 1.0)
        both, scale = np.outer(level, level), np.outer(scale, scale)
        matrix = np.where(both, square(self.centre, columns), scale * square(self._latent, columns))
        values, vectors = np.linalg.eigh(matrix)
        matrix = to_correlation((vectors * np.maximum(values, _FLOOR)) @ vectors.T)
        draws = matrix + square(self._shifts, columns) * np.where(
            both, 1, scale / square(self._slope, columns)
        )
        return np.stack([matrix, matrix, *draws], axis=-1)


def _misfit(stack: np.ndarray, blocks: Blocks, n: float) -> float:
    p, parameters = len(blocks), np.outer(blocks.widths, blocks.widths)
    costs = _EDGE + 2.0 * (parameters - 1)
    model = gaussian.of_matrix(stack[:, :, 0], blocks, n, SEARCH * costs)
    dag = best_walk(Scorer(model), Constraints.none(p), RESTARTS, Context()).dag
    full, scratch = np.triu(np.ones((p, p), bool), 1), np.empty(p, np.int32)
    fit = model._replace(costs=0 * costs)
    noise = gaussian.of_matrix(stack, blocks, 0.0, 0 * costs)._replace(noise=n / _NEAR**2)
    deviance, spread = (
        gaussian.dag_score(m, dag, scratch) - gaussian.dag_score(m, full, scratch)
        for m in (fit, noise)
    )
    missing = parameters[full].sum() - parameters[dag].sum()
    return float(
        costs[dag].sum() + (deviance * missing / max(-spread, missing / 2) if missing else 0)
    )


SEARCH = 2.0


def _hermite(values: np.ndarray) -> np.ndarray:
    """The correlations of a column's level with the Hermite polynomials of its continuum."""
    counts = np.unique(values[~np.isnan(values)], return_counts=True)[1]
    shares, levels = counts / counts.sum(), np.arange(len(counts))
    cuts = ndtri(shares.cumsum()[:-1])
    density = np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi)
    sums = density @ np.polynomial.hermite_e.hermevander(cuts, _TERMS - 1)
    variance = shares @ levels**2 - (shares @ levels) ** 2
    return sums / np.sqrt(np.arange(1, _TERMS + 1).cumprod() * variance)


def _invert(levels: np.ndarray, hermite: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The latent correlations by Newton's method, and the slope of the levels' ones in them."""
    terms = [np.outer(column, column) for column in hermite.T]
    rho = (levels / terms[0]).clip(-0.99, 0.99)
    for _ in range(4):
        value, slope = np.zeros((2, *rho.shape))
        for term in terms[::-1]:
            value, slope = (value + term) * rho, slope * rho + value + term
        slope = np.maximum(slope, 0.2 * terms[0])
        rho = (rho - (value - levels) / slope).clip(-1.1, 1.1)
    np.fill_diagonal(rho, 1)
    return rho, slope


def _neighbourhood(matrix: np.ndarray, probe: Estimate, j: int) -> np.ndarray:
    """j, those that predict it, and then those that bear on at least two of these."""
    blocks, members = probe.blocks, [j]
    sizes = (probe.sizes[j] * (blocks.widths <= _WIDEST))[blocks.owners]
    for bar, most, rank in ((6, 1 + _NEIGHBOURS, 1), (2, _MEMBERS, 2)):
        targets = len(blocks.columns(members))
        while len(members) < most and (rank == 1 or len(members) > 2):
            own = blocks.columns(members)
            precision = np.linalg.inv(square(matrix, own))
            slopes = precision @ matrix[own]
            left = np.maximum(1 - (slopes * matrix[own]).sum(axis=0), 1e-9)
            odds = (slopes**2 / precision.diagonal()[:, None] / left)[:targets]
            gains = np.sort(odds, axis=0)[-rank] * sizes
            gains[own] = 0
            if gains.max() < bar:
                break
            members.append(int(blocks.owners[gains.argmax()]))
    return np.array(members)
