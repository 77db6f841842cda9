"""Whether a discrete column's level acts, or a continuum behind it.

Holding the right one fixed separates the column's effects from each other and from its causes. The
wrong one leaves them related, which takes extra edges. So the best DAG of each column's
neighbourhood is found under both readings, and they are compared by

    the deviance of the levels' correlations from those that the DAG implies  +  10 x its edges.

Those correlations come from one short run in which every level acts. A fit of continua would not
do: where a level acts, it bends every correlation around it to stay positive definite.
"""

import numpy as np
from scipy.special import expit

from halfseen.linalg import square, to_correlation
from halfseen.plugin import Context, Estimate, Table
from halfseen_builtins.engines.gibbs.posterior import rough_estimate
from halfseen_builtins.engines.recorded import mehler
from halfseen_builtins.engines.recorded.small_dags import best_dags, membership
from halfseen_builtins.engines.scores.categories import discrete, is_rare

_NEIGHBOURS, _MEMBERS = 6, 10  # of a neighbourhood: the column's own, and all
_WIDEST = 12  # columns of a nominal variable in one
_EDGE = 10.0
_STRICTNESS = (1.3, 2.6)  # DAGs are proposed at these multiples of an edge's cost
_BAR = 3.5  # the evidence that a level needs in a table that leans neither way
_RARE = 6.0  # a start for a rare level, whose continuum is nearly all imagined
_FLOOR = 0.02  # of the eigenvalues; a reading that needs it is a poor one
_TIGHT, _TIGHT_ROWS = 0.1, 200  # a least eigenvalue, and the most rows that count at it
_APART = 0.95  # a latent correlation above it with a measurement shows separate groups


def recorded_columns(table: Table, context: Context) -> list[str]:
    """Of the undecided columns, those whose level acts."""
    undecided = [j for j in discrete(table) if table.columns[j].undecided]
    if not undecided:
        return []
    rough = rough_estimate(table.with_recorded({table.names[j] for j in undecided}), context)
    readings, level = _Readings(rough, table, undecided), np.ones(len(table.names), bool)
    near = {j: _neighbourhood(rough, j) for j in undecided}
    evidence, bar = {j: 0.0 for j in undecided if len(near[j]) > 2}, _BAR
    with context.progress("Choosing what acts in each column", 2 * len(evidence)) as advance:
        for _ in range(2):
            for j in evidence:
                evidence[j] = readings.evidence(near[j], level) + _RARE * is_rare(table, j)
                level[j] = evidence[j] > bar
                advance()
            bar = _bar(np.array([*evidence.values()]))
    return [
        table.names[j]
        for j in undecided
        if (evidence[j] > bar if j in evidence else False)
        or (readings.splits(near[j]) and evidence.get(j, 0) > -_BAR)
    ]


def _bar(evidence: np.ndarray) -> float:
    """The evidence that a level needs: less where it acts in the table's clear cases."""
    odds = 0.0
    for _ in range(20):
        acting = expit(evidence / 2 + odds).sum()
        odds = np.log((acting + 1) / (len(evidence) - acting + 1))
    return _BAR - 2 * odds


class _Readings:
    """The fit of any few variables, for any choice of level or continuum in each."""

    def __init__(self, rough: Estimate, table: Table, undecided: list[int]) -> None:
        self._rough, self._known = rough, dict[bytes, float]()
        self._hermite = np.eye(1, mehler.TERMS).repeat(rough.blocks.size, axis=0)
        for j in undecided:
            self._hermite[rough.blocks[j]] = mehler.coefficients(table.values[:, j])
        self._latent = mehler.of_continua(rough.unshrunk, self._hermite)
        self._measured = np.array([column.kind == "continuous" for column in table.columns])

    def splits(self, members: np.ndarray) -> bool:
        """Whether the first one's levels part a measurement into groups that hardly overlap."""
        first, j = self._rough.blocks.first, members[0]
        others = first[self._measured & (self._rough.sizes[j] >= 50)]
        apart = (np.abs(self._latent[first[j], others]) > _APART).any()
        return bool(apart and self._tightness(members) < 0.1)

    def _tightness(self, members: np.ndarray) -> float:
        """Near 0, unless the members after the first all but determine each other.

        There the small errors of the rough run and of the series grow into large deviances, most
        of them against the continuum. They do not shrink with n, so they limit the rows that count.
        """
        others = square(self._rough.unshrunk, self._rough.blocks.columns(members[1:]))
        return float((_TIGHT / np.linalg.eigvalsh(others).min(initial=1).clip(1e-3)) ** 6)

    def evidence(self, members: np.ndarray, level: np.ndarray) -> float:
        """For the level of the first member, given which levels act in the others."""
        others = level[members[1:]]
        if (key := members.tobytes() + others.tobytes()) not in self._known:
            self._known[key] = self._compare(members, others)
        return self._known[key]

    def _compare(self, members: np.ndarray, others: np.ndarray) -> float:
        """Each reading may take the DAGs that were found for the other."""
        rough, p = self._rough, len(members)
        blocks, columns = rough.blocks.select(members), rough.blocks.columns(members)
        observed, latent = square(rough.unshrunk, columns), square(self._latent, columns)
        readings = [
            _Reading(observed, latent, self._hermite[columns], np.r_[own, others][blocks.owners])
            for own in (False, True)
        ]
        sets = membership(p)
        costs = (_EDGE - 2) * sets.sum(axis=1) + 2.0 * np.outer(blocks.widths, sets @ blocks.widths)
        n = square(rough.sizes, members)[np.triu_indices(p, 1)].mean()
        trust = 1 / (1 + n / _TIGHT_ROWS * self._tightness(members))
        prices = [costs * factor / (trust * rough.information) for factor in _STRICTNESS]
        dags = np.concatenate([best_dags(reading.matrix, blocks, prices) for reading in readings])
        parents = sets[dags][:, blocks.owners][:, :, blocks.owners]
        parents |= np.tril(blocks.owners == blocks.owners[:, None], -1)
        paid = costs[np.arange(p), dags].sum(axis=1)
        continuum, level = ((trust * n * r.deviances(parents) + paid).min() for r in readings)
        return float(continuum - level)


class _Reading:
    """`matrix` has the correlations of whatever acts: the `level` of a column, or its continuum."""

    def __init__(
        self, observed: np.ndarray, latent: np.ndarray, hermite: np.ndarray, level: np.ndarray
    ) -> None:
        self._observed, self._hermite = observed, hermite
        scale = np.where(level, hermite[:, 0], 1.0)
        self._both, self._scale = np.outer(level, level), np.outer(scale, scale)
        matrix = np.where(self._both, observed, self._scale * latent)
        np.fill_diagonal(matrix, 1)
        values, vectors = np.linalg.eigh(matrix)
        self.matrix = to_correlation((vectors * np.maximum(values, _FLOOR)) @ vectors.T)

    def deviances(self, parents: np.ndarray) -> np.ndarray:
        """For each DAG, as a mask of every column's parents, the deviance of one row."""
        eye = np.eye(len(self.matrix))
        among = np.where(parents[..., None] & parents[..., None, :], self.matrix, eye)
        slopes = np.linalg.solve(among, (self.matrix * parents)[..., None])[..., 0]
        mixing, left = np.linalg.inv(eye - slopes), 1 - (slopes * self.matrix).sum(axis=-1)
        fitted = to_correlation(mixing * left[:, None] @ mixing.mT)
        implied = np.where(
            self._both, fitted, mehler.of_levels(fitted / self._scale, self._hermite)[0]
        )
        values, vectors = np.linalg.eigh(np.where(eye, 1, implied))
        values = np.maximum(values, 1e-6)
        spread = (vectors * (self._observed @ vectors)).sum(axis=1)
        return (spread / values + np.log(values)).sum(axis=1)  # up to a constant


def _neighbourhood(rough: Estimate, j: int) -> np.ndarray:
    """j, those that predict it, and then those that bear on at least two of these."""
    matrix, blocks, members = rough.unshrunk, rough.blocks, [j]
    sizes = (rough.sizes[j] * (blocks.widths <= _WIDEST))[blocks.owners]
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
