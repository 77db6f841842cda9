"""r = sin(pi / 2 tau), with Kendall's tau-b of each pair on the rows in which both are observed.

Harris and Drton (2013); with pairwise deletion, Cui, Groot and Heskes (2017).
"""

import numpy as np

from halfseen.plugin import Context, Estimate, Estimator, Table, kernel
from halfseen_builtins.engines.ranks import CITATION, Ranks

_BITS = 5
_WIDTH = 2**_BITS


class Kendall(Estimator):
    """Kendall's tau with pairwise deletion, turned into a latent correlation."""

    name = "kendall"
    citation = CITATION

    def estimate(self, table: Table, context: Context) -> Estimate:
        ranks, tau = Ranks(table), np.eye(len(table.names))
        levels = ranks.dense.max(axis=1) + 1

        def correlate(pairs: np.ndarray) -> np.ndarray:
            out, (xs, ys, equal) = np.empty(len(pairs)), np.empty((3, table.n + 1), np.int32)
            tree = np.empty((table.n // (_WIDTH - 1) + 8, _WIDTH), np.int32)
            _tau(ranks.dense, ranks.order, levels, pairs, xs, ys, equal, tree, out)
            return out

        ranks.fill(tau, np.ones(tau.shape, bool), correlate, context)
        return Estimate.of(table, np.sin(np.pi / 2 * tau), table.overlap)


@kernel
def _tau(
    dense: np.ndarray, order: np.ndarray, levels: np.ndarray, pairs: np.ndarray, xs: np.ndarray,
    ys: np.ndarray, equal: np.ndarray, tree: np.ndarray, out: np.ndarray,
) -> None:  # fmt: skip
    """Walk up x, and count how many rows of a smaller x have a smaller y.

    The counts are a tree of prefix sums, `_WIDTH` to a node: one vector addition a level to add
    a row, and one look-up a level to ask.
    """
    for pair in range(len(pairs)):
        x, y, m = pairs[pair, 0], pairs[pair, 1], np.uint64(0)
        for row in order[x]:
            xs[m], ys[m] = dense[x, row], dense[y, row]
            m += np.uint64((xs[m] | ys[m]) >= 0)
        top = np.uint64(levels[y])
        for k in range(top):
            equal[k] = 0
        for node in range(levels[y] // (_WIDTH - 1) + 8):
            for k in range(_WIDTH):
                tree[node, k] = 0
        balance = untied_x = tied_y = np.int64(0)
        added = np.uint64(0)
        for i in range(m):
            while xs[added] != xs[i]:
                digits, span, base = np.uint64(ys[added]), top, np.uint64(0)
                tied_y += equal[digits]
                equal[digits] += 1
                while span:
                    digit, digits = np.int32(digits % np.uint64(_WIDTH)), digits >> np.uint64(_BITS)
                    for k in range(_WIDTH):
                        tree[base + digits, k] += np.int32(k) > digit
                    span >>= np.uint64(_BITS)
                    base += span + np.uint64(1)
                added += np.uint64(1)
            digits, span, base = np.uint64(ys[i]), top, np.uint64(0)
            balance += equal[digits] - np.int64(added)
            untied_x += np.int64(added)
            while span:
                balance += 2 * tree[base + (digits >> np.uint64(_BITS)), digits % np.uint64(_WIDTH)]
                digits, span = digits >> np.uint64(_BITS), span >> np.uint64(_BITS)
                base += span + np.uint64(1)
        for i in range(added, m):
            tied_y += equal[ys[i]]
            equal[ys[i]] += 1
        out[pair] = balance / np.sqrt(untied_x * (m * (m - 1.0) / 2 - tied_y))
