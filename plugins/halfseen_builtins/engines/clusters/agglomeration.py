"""Agglomerative trees by the nearest-neighbour chain, in O(p^2), with Lance-Williams updates."""

import numpy as np

from halfseen.plugin import kernel

LINKAGES = ("ward", "average", "complete", "single")


def grow(dissimilarities: np.ndarray, linkage: str) -> np.ndarray:
    """The tree in SciPy's form. Ward's rule takes the dissimilarities as squared distances."""
    p = len(dissimilarities)
    work = np.array(dissimilarities, dtype=float, order="C")
    np.fill_diagonal(work, np.inf)
    tree = np.zeros((p - 1, 4))
    _merge(work, LINKAGES.index(linkage), np.ones(p), np.arange(p), np.arange(p), tree)
    order = tree[:, 2].argsort(kind="stable")
    renumbered = np.append(np.arange(p), p + order.argsort())
    tree = tree[order]
    tree[:, :2] = np.sort(renumbered[tree[:, :2].astype(int)], axis=1)
    return tree


def cut(tree: np.ndarray, k: int) -> np.ndarray:
    """Labels from 0 for the k clusters that remain before the last k - 1 merges."""
    p = len(tree) + 1
    top = np.arange(2 * p - k)
    top[tree[: p - k, :2].astype(int)] = top[p:, None]
    roots = top == np.arange(len(top))
    for _ in range(p.bit_length()):
        top = top[top]
    return (roots.cumsum() - 1)[top[:p]]


@kernel(_nrt=False)
def _merge(
    work: np.ndarray,
    linkage: int,
    sizes: np.ndarray,
    nodes: np.ndarray,
    chain: np.ndarray,
    tree: np.ndarray,
) -> None:
    """Follow nearest neighbours until two are each other's, and merge them into the lower row."""
    p, top = len(work), 0
    for step in range(p - 1):
        while True:
            a = chain[top]
            b = previous = chain[top - 1] if top else a
            for j in range(p):
                if work[a, j] < work[a, b]:
                    b = j
            if b == previous:
                break
            top += 1
            chain[top] = b
        a, b = (a, b) if a < b else (b, a)
        height, both = work[a, b], sizes[a] + sizes[b]
        for j in range(p):
            u, v = work[a, j], work[b, j]
            if linkage == 0:
                spread = sizes[a] * u + sizes[b] * v + sizes[j] * (u + v - height)
                new = spread / (both + sizes[j])
            elif linkage == 1:
                new = (sizes[a] * u + sizes[b] * v) / both
            else:
                new = u if (u > v) == (linkage == 2) else v
            work[a, j] = work[j, a] = height if new < height else new  # rounding must not invert
            work[j, b] = np.inf
        work[a, a] = work[a, b] = np.inf
        tree[step, 0], tree[step, 1] = nodes[a], nodes[b]
        tree[step, 2], tree[step, 3] = height, both
        nodes[a], sizes[a] = p + step, both
        top = top - 2 if top > 1 else 0  # the chain's foot is row 0, which never goes
