"""Removing the edges that PC's skeleton keeps because of hidden causes.

If x and y can be separated at all, D-SEP(x, y) does it: the ancestors of x or y that x reaches by
a path whose inner vertices are all colliders and such ancestors. It need not consist of neighbours.

Spirtes, Glymour and Scheines (2000), Causation, Prediction, and Search, section 6.7.
Colombo, Maathuis, Kalisch and Richardson (2012), Learning high-dimensional directed acyclic graphs
with latent and selection variables, Annals of Statistics 40.
"""

import numpy as np

from halfseen.graphs import edge_list, neighbours, unshielded
from halfseen.plugin import kernel
from halfseen_builtins.engines.constraint.skeleton import Skeleton


def confirm_triples(skeleton: Skeleton) -> None:
    """RFCI's check: both edges of an unshielded a - b - c must survive the set that separated a
    from c, less b. After it, the colliders are right even where the skeleton is not."""
    while True:
        triples, found = unshielded(skeleton.dependent, skeleton.separated), skeleton.separations()
        sets = found.sets[found.index[triples[:, 0], triples[:, 2]]]
        sets = np.tile(np.sort(np.where(sets == triples[:, 1:2], -1, sets))[:, ::-1], (2, 1))
        pairs = np.sort(np.vstack([triples[:, :2], triples[:, 1:]]))
        sizes, p = (sets >= 0).sum(axis=1), np.zeros(len(pairs))
        for size in np.unique(sizes[sizes > 0]):
            alike = sizes == size
            p[alike] = skeleton.examiner.ask(np.hstack([pairs, sets[:, :size]])[alike])
        failed = np.flatnonzero(p >= skeleton.examiner.alpha)
        failed = failed[np.unique(pairs[failed], axis=0, return_index=True)[1]]
        if not separate_within(skeleton, pairs[failed], sets[failed]):
            return


def separate_within(skeleton: Skeleton, pairs: np.ndarray, sets: np.ndarray) -> bool:
    """Try each pair with the subsets of its row of `sets` (padded with -1); did an edge go?"""
    rows = np.zeros((len(pairs), len(skeleton.dependent) + 1), dtype=bool)
    np.put_along_axis(rows, sets, True, axis=1)
    return _thin(skeleton, pairs, rows[:, :-1])


def separate_by_d_sep(skeleton: Skeleton) -> None:
    """FCI's second search, among the variables that the arrowheads allow to be in D-SEP."""
    triples = unshielded(skeleton.dependent, skeleton.separated)
    a, b, c = triples[~skeleton.middle_separates(triples)].T
    heads = np.zeros(skeleton.dependent.shape, dtype=bool)
    heads[a, b] = heads[c, b] = True
    starts, members = neighbours(skeleton.dependent)
    pairs = edge_list(np.triu(skeleton.dependent))
    pools = np.zeros((len(pairs), 2, len(heads)), dtype=bool)
    scratch = np.full((5, len(members) + len(heads)), -1)
    _possible_d_sep(pairs, starts, members, heads, skeleton.separated, scratch, pools)
    beyond = (pools & ~skeleton.dependent[pairs]).any(axis=2).all(axis=1)
    pairs, pools = pairs[beyond], pools[beyond]
    smaller = pools.sum(axis=2).argmin(axis=1)  # the D-SEP of either end will do
    _thin(skeleton, pairs, pools[np.arange(len(pairs)), smaller])


def _thin(skeleton: Skeleton, pairs: np.ndarray, rows: np.ndarray) -> bool:
    """Try each pair with the subsets of its boolean row, the smallest first."""
    pools = skeleton.examiner.pools(rows, of=pairs)
    before = live = np.flatnonzero(skeleton.dependent[pairs[:, 0], pairs[:, 1]])
    for size in skeleton.examiner.sizes(pools)[1:]:
        live = live[skeleton.thin(pairs[live], live[:, None], pools, size)]
    return len(live) < len(before)


@kernel(_nrt=False)
def _possible_d_sep(
    pairs: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    heads: np.ndarray,
    separated: np.ndarray,
    scratch: np.ndarray,
    pools: np.ndarray,
) -> None:
    """Fill a pool for both ends of each edge that could be false.

    A false edge x - y has at each end a neighbour that is an ancestor of the other end. The walk
    from x then keeps to possible ancestors of x or y, and passes colliders and triangles only.
    """
    above_x, above_y, seen = scratch[0], scratch[1], scratch[2]
    source, stack = scratch[3], scratch[4]
    for t in range(len(pairs)):
        if not (
            _climb(pairs[t, 0], pairs[t, 1], starts, members, heads, above_x, t, stack)
            and _climb(pairs[t, 1], pairs[t, 0], starts, members, heads, above_y, t, stack)
        ):
            continue
        for side in range(2):
            x, y = pairs[t, side], pairs[t, 1 - side]
            source[0], stack[0], top = x, x, 1
            while top:
                top -= 1
                u, v = source[top], stack[top]
                for i in range(starts[v], starts[v + 1]):
                    w = members[i]
                    allowed = (w != x) & (w != y) & (w != u) & (seen[i] != 2 * t + side)
                    passes = (v == x) | (heads[u, v] & heads[w, v]) | (not separated[u, w])
                    if allowed & passes & ((above_x[w] == t) | (above_y[w] == t)):
                        seen[i], pools[t, side, w] = 2 * t + side, True
                        source[top], stack[top] = v, w
                        top += 1


@kernel(helper=True, _nrt=False)
def _climb(
    x: int,
    y: int,
    starts: np.ndarray,
    members: np.ndarray,
    heads: np.ndarray,
    above: np.ndarray,
    stamp: int,
    stack: np.ndarray,
) -> bool:
    """Stamp the possible ancestors of x along paths that avoid y; is one a neighbour of y?"""
    above[x], stack[0], top, touches = stamp, x, 1, False
    while top:
        top -= 1
        v = stack[top]
        for i in range(starts[v], starts[v + 1]):
            w = members[i]
            if w == y:
                touches |= v != x
            elif above[w] != stamp and not heads[v, w]:
                above[w], stack[top] = stamp, w
                top += 1
    return touches
