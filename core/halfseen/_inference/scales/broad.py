"""The coarser level of clusters, where the data have one.

A few broad factors stand out from the narrow ones as a gap in the eigenvalues: those of the
variables, or those of the clusters' components. The last clear gap gives their number. The
variables' principal components are then rotated (promax; Hendrickson and White, 1964), and each
variable goes to the one that it loads on most. A weak one leans on its narrow cluster.
"""

import numpy as np

from halfseen._inference.loadings import Loadings
from halfseen.linalg import square

_CLEAR = 1.3  # the ratio of one eigenvalue to the next
_COARSER = 0.7  # the most broad clusters for each narrow one
_LEAN = 3  # the weight of a variable's narrow cluster, in standard errors of a correlation
_RELATED = 0.2  # the correlation that a narrow cluster needs with another, to share a broad one


def broad_assignment(narrow: Loadings) -> np.ndarray | None:
    """Each variable's broad cluster, in any numbering, or 0 where it has no narrow one."""
    assignment, nodes, estimate = narrow.assignment, narrow.nodes, narrow.estimate
    among = narrow.weights @ nodes.matrix @ narrow.weights.T
    related = np.abs(among - np.eye(len(among))).max(axis=1, initial=0) >= _RELATED
    chosen = np.flatnonzero(np.r_[False, related][assignment])
    if related.sum() < 3:
        return None
    values, vectors = np.linalg.eigh(square(nodes.matrix, nodes.blocks.columns(chosen)))
    k = _number(values[::-1], np.linalg.eigvalsh(square(among, np.flatnonzero(related)))[::-1])
    if k is None:
        return None
    pattern = _promax(vectors[:, -k:] * np.sqrt(values[-k:]))
    blocks, own = nodes.blocks.select(chosen), assignment[chosen] - 1
    weights = narrow.weights[:, nodes.blocks.columns(chosen)]
    pull = _unit(weights @ pattern)[own[blocks.owners]] * np.sign(weights.sum(axis=0))[:, None]
    pattern += (
        pull
        * _LEAN
        / np.sqrt(np.maximum(estimate.sizes.mean(axis=1), 4))[chosen[blocks.owners], None]
    )
    found = assignment + k * (assignment > 0)
    found[chosen] = np.add.reduceat(pattern**2, blocks.first).argmax(axis=1) + 1
    return found if len(np.unique(found)) < len(np.unique(assignment)) else None


def _number(of_variables: np.ndarray, of_clusters: np.ndarray) -> int | None:
    """None too where the narrow clusters' own gap is wider than any: they are then the level."""
    narrow = len(of_clusters)
    ks = np.arange(2, int(_COARSER * narrow) + 1)
    gaps, second = (v[:-1] / np.maximum(v[1:], 1e-9) for v in (of_variables, of_clusters))
    ratios = np.maximum(gaps[ks - 1], second[ks - 1] * (of_clusters[ks - 1] > 1))
    own = gaps[narrow - 1] if narrow <= len(gaps) else np.inf
    return int(ks[ratios >= _CLEAR][-1]) if ratios.max(initial=0) >= max(_CLEAR, own) else None


def _unit(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12))


def _promax(loadings: np.ndarray) -> np.ndarray:
    """Found on rows of equal length (Kaiser), so that weak variables have their say."""
    rows = rotated = _unit(loadings)
    for _ in range(200):
        squares = rotated**2
        left, _, right = np.linalg.svd(rows.T @ (rotated * (squares - squares.mean(axis=0))))
        last, rotated = rotated, rows @ left @ right
        if np.abs(rotated - last).max() < 1e-6:
            break
    mixing = np.linalg.lstsq(rotated, rotated * np.abs(rotated) ** 3)[0]
    mixing *= np.sqrt(np.linalg.pinv(mixing.T @ mixing).diagonal())
    return np.asarray(rotated @ mixing * np.linalg.norm(loadings, axis=1, keepdims=True))
