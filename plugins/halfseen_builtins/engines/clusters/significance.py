"""What is left of a partition once chance is allowed for, and how well that explains the data."""

from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, gammaln

from halfseen.plugin import Estimate, Whitened
from halfseen_builtins.engines.clusters.components import fit_components


@dataclass(frozen=True, eq=False)
class Candidate:
    """`labels` count from 0, and -1 is no cluster; `weights` make the clusters' components.

    `explained` is the sum of their first eigenvalues, `chance` what each might add to that sum by
    fitting noise, and `criterion` the mean squared partial correlation given the components.
    """

    labels: np.ndarray
    weights: np.ndarray
    explained: float
    chance: np.ndarray
    criterion: float

    @property
    def k(self) -> int:
        return len(self.chance)


class ClusterTest:
    """Weighs partitions of an estimate's variables. If `move`, it may also improve them.

    `least` is the squared correlation that each variable needs with the rest of its cluster.
    """

    def __init__(
        self, estimate: Estimate, alpha: float, min_correlation: float, move: bool
    ) -> None:
        self.nodes, self.names = Whitened(estimate.correlations, estimate.blocks), estimate.names
        self.move, self._alpha, p = move, alpha, len(self.nodes.blocks)
        self._sizes = estimate.sizes * (1 - np.eye(p))
        self._typical = self._sizes.sum(axis=1) / np.maximum((self._sizes > 0).sum(axis=1), 1)
        by_chance = _critical(self.nodes.blocks.widths, self._typical, alpha / p)
        self.least = np.maximum(by_chance, min_correlation**2)

    def related(self, associations: np.ndarray) -> np.ndarray:
        """Whether each variable correlates with some other by more than chance."""
        freedom = np.outer(self.nodes.blocks.widths, self.nodes.blocks.widths)
        critical = _critical(freedom, self._sizes, self._alpha / len(self.nodes.blocks))
        return (associations**2 > critical).any(axis=1)

    def weigh(self, labels: np.ndarray) -> Candidate:
        while True:
            fit = fit_components(self.nodes, labels, self.least, self.move)
            member = (fit.labels == np.arange(len(fit.eigenvalues))[:, None]).astype(float)
            real, chance = self._test(member, fit.eigenvalues)
            if real.all():
                break
            labels = np.where(np.append(real, False)[fit.labels], fit.labels, -1)
        weights = member.repeat(self.nodes.blocks.widths, axis=1) * fit.weights
        among = fit.loadings @ weights.T / np.sqrt(fit.eigenvalues)
        partials = _partials(self.nodes.matrix, fit.loadings, among)
        criterion = float(np.vdot(partials, partials)) / (partials.size - len(partials))
        return Candidate(fit.labels, fit.weights, fit.eigenvalues.sum(), chance, criterion)

    def split(self, whole: Candidate) -> Candidate:
        """Halve the clusters whose own components leave the most unexplained, if any.

        Taking out a component makes the squared partial correlations of a cluster add up to about
        1 by itself, so a split can only pay where they are above 2, noise apart.
        """
        owner, sizes = whole.labels[self.nodes.blocks.owners], np.bincount(whole.labels + 1)[1:]
        halves = []
        for c in np.flatnonzero(sizes > 3):
            own, members = np.flatnonzero(owner == c), np.flatnonzero(whole.labels == c)
            block, weights = self.nodes.matrix[own[:, None], own], whole.weights[own]
            products = weights[None] @ block
            partials = _partials(block, products, products @ weights[:, None])
            left = np.vdot(partials, partials) - len(own) ** 2 / self._typical[members].mean()
            if left > 2:
                first = self.nodes.blocks.select(members).first
                second = np.linalg.eigh(partials)[1][:, -1] * weights
                halves.append((left, members[np.add.reduceat(second, first) > 0]))
        if not halves:
            return whole
        labels, worst = whole.labels.copy(), max(left for left, _ in halves)
        for new, half in enumerate((half for left, half in halves if left > worst / 2), whole.k):
            labels[half] = new
        return self.weigh(labels)

    def _test(self, member: np.ndarray, first: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Whether each cluster is real, and the eigenvalue that its residuals could give by chance.

        The likelihood ratio of its first eigenvalue must pay for the choice of m among p
        variables, and for their weights.
        """
        p, m = len(self.nodes.blocks), np.maximum(member.sum(axis=1), 2)
        n = np.maximum(np.vecdot(member @ self._sizes, member) / (m * (m - 1)) - 2, 1e-9)
        rest = np.maximum(m - first, 1e-12) / (m - 1)
        ratio = -n * (np.log(first) + (m - 1) * np.log(rest))
        choices = gammaln(p + 1) - gammaln(m + 1) - gammaln(p - m + 1)
        search = choices + member @ self.nodes.blocks.widths - 1
        return ratio > 2 * (search - np.log(self._alpha)), rest * (1 + np.sqrt(search / n)) ** 2


def _partials(matrix: np.ndarray, products: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Correlations given components, from their covariances with the columns and each other."""
    residual: np.ndarray = matrix - products.T @ np.linalg.solve(among, products)
    scale = np.maximum(residual.diagonal(), 1e-12) ** -0.5
    residual *= scale
    residual *= scale[:, None]
    np.fill_diagonal(residual, 0)
    return residual


def _critical(freedom: np.ndarray, n: np.ndarray, level: float) -> np.ndarray:
    """The squared correlation that independent variables exceed with probability `level`."""
    quantiles = np.zeros(freedom.max() + 1)
    used = np.flatnonzero(np.bincount(freedom.ravel()))
    quantiles[used] = chdtri(used, level)
    return -np.expm1(-quantiles[freedom] / np.maximum(n - 2, 1e-9))
