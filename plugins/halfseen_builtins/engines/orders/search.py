"""The best DAG that a search over orders finds under a score."""

from collections.abc import Callable

import numpy as np

from halfseen.graphs import Constraints, ancestors
from halfseen.plugin import Context, plain
from halfseen_builtins.engines.orders.walk import Walk
from halfseen_builtins.engines.scores.family import Scorer

STREAMS = 2  # independent searches that share the work, whatever the number of threads
_PATIENCE = 16  # rounds without a gain, at least, before streams that disagree are given up
_USUAL, _MOST = 10, 100  # rounds
_WORK = 300_000  # families, beyond which the usual rounds must do
TIE = 1e-4


def best_walk(
    score: Scorer, known: Constraints, restarts: int | None, context: Context,
    start: np.ndarray | None = None,
) -> Walk:  # fmt: skip
    """Each of the `restarts` is a round of one kick for every variable. None means by need.

    The first stream starts from the order `start`, if there is one, and the second at random.
    """
    first = _first_order(score.correlations) if start is None else start
    p, allowed, arrange = len(known.required), allowed_parents(known), obeying(known)
    streams = 1 if restarts == 0 else STREAMS
    kicks = -(-(1 if restarts is None else restarts) * p // streams)
    with context.progress("Searching orders", kicks * streams if restarts else None) as advance:

        def begin(stream: int) -> Walk:
            rng = context.child(stream).rng()
            order = arrange(rng.permutation(p) if stream else first)
            walk = Walk(score, known.required, allowed, order, rng)
            walk.descend(advance)
            return walk

        walks = context.map(begin, range(streams))
        history = [min(walk.total for walk in walks)]
        while kicks:
            context.map(lambda walk: walk.kick(kicks, advance), walks)
            history.append(min(walk.total for walk in walks))
            if restarts or not _worth_more(walks, history):
                break
        best = min(walks, key=lambda walk: round(walk.total, 4))
        if kicks:
            best.descend(advance)
        return best


def _worth_more(walks: list[Walk], history: list[float]) -> bool:
    """Go on until the best score has stood for as many rounds as it took to find.

    That is enough once the streams, which start far apart, agree on it.
    """
    rounds, totals = len(history) - 1, [walk.total for walk in walks]
    found = next(k for k, total in enumerate(history) if total <= history[-1] + TIE)
    agreed = max(totals) - min(totals) < TIE
    most = _MOST if sum(walk.work for walk in walks) < _WORK else _USUAL
    return rounds < min(most, found + max(found, 2 if agreed else _PATIENCE))


def allowed_parents(known: Constraints) -> np.ndarray:
    """[v, u] says whether u may be a parent of v."""
    itself = np.eye(len(known.banned), dtype=bool)
    return plain(~(known.banned.T | known.absent | itself) | known.required.T, bool)


def obeying(known: Constraints) -> Callable[[np.ndarray], np.ndarray]:
    """A function that sorts an order as little as the knowledge needs."""
    depth = ancestors(known.required).sum(axis=0) if known.required.any() else 0
    rank = depth * len(known.banned) + known.banned.sum(axis=1)
    return lambda order: order[np.argsort(rank[order], kind="stable")]


def _first_order(correlations: np.ndarray) -> np.ndarray:
    """Put next the variable that those so far explain best.

    Neighbours then stand close together, and none has to be conditioned on much.
    """
    p = len(correlations)
    rows, left = np.zeros((p, p)), np.ones(p)
    order = np.full(p, (correlations**2).sum(axis=0).argmax())
    for t in range(p - 1):
        v = order[t]
        rows[t] = (correlations[v] - rows[:t, v] @ rows[:t]) / np.sqrt(max(left[v], 1e-9))
        left -= rows[t] ** 2
        left[v] = np.inf
        order[t + 1] = left.argmin()
    return order
