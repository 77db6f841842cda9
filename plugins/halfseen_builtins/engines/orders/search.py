"""The best DAG that a search over orders finds under a score."""

import numpy as np

from halfseen.graphs import Constraints, ancestors
from halfseen.plugin import Context, plain
from halfseen_builtins.engines.orders.walk import Walk
from halfseen_builtins.engines.scores.family import Scorer

_STREAMS = 2  # independent searches that share the restarts, whatever the number of threads


def best_walk(score: Scorer, known: Constraints, restarts: int, context: Context) -> Walk:
    """Each of the `restarts` is one kick for every variable."""
    p, streams = len(known.required), _STREAMS if restarts else 1
    allowed = ~(known.banned.T | known.absent | np.eye(p, dtype=bool)) | known.required.T
    kicks = -(-restarts * p // streams)
    with context.progress("Searching orders", kicks * streams or None) as advance:

        def run(stream: int) -> Walk:
            order = _first_order(score.correlations, known, stream)
            walk = Walk(
                score, known.required, plain(allowed, bool), order, context.child(stream).rng()
            )
            walk.descend(advance)
            if kicks:
                walk.kick(kicks, advance)
                walk.descend(advance)
            return walk

        return min(context.map(run, range(streams)), key=lambda walk: round(walk.total, 4))


def _first_order(correlations: np.ndarray, known: Constraints, stream: int) -> np.ndarray:
    """Put next the variable that those so far explain best, within what the knowledge allows.

    Neighbours then stand close together, and none has to be conditioned on much.
    """
    p = len(correlations)
    rows, left = np.zeros((p, p)), np.ones(p)
    order = np.full(p, np.argsort(-(correlations**2).sum(axis=0), kind="stable")[stream])
    for t in range(p - 1):
        v = order[t]
        rows[t] = (correlations[v] - rows[:t, v] @ rows[:t]) / np.sqrt(max(left[v], 1e-9))
        left -= rows[t] ** 2
        left[v] = np.inf
        order[t + 1] = left.argmin()
    order = order[np.argsort(known.banned.sum(axis=1)[order], kind="stable")]
    if known.required.any():
        order = order[np.argsort(ancestors(known.required).sum(axis=0)[order], kind="stable")]
    return order
