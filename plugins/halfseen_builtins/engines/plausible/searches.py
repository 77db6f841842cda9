"""Graphs that the data leave plausible: those of short searches on redrawn correlations.

A search starts from a random order, and the next from its reverse. One that started from the best
graph would stay near it, and vouch for arrows that rest on a narrow optimum, such as a chance
cancellation of two paths.

A redrawn matrix holds the sampling noise twice, which adds to what every parameter of an edge
gains. So an edge costs that much more.
"""

import numpy as np

from halfseen.graphs import Constraints, edge_list, essential
from halfseen.plugin import Context, Estimate
from halfseen_builtins.engines.orders.search import STREAMS, allowed_parents, obeying
from halfseen_builtins.engines.orders.walk import Walk
from halfseen_builtins.engines.plausible.matrices import Matrices
from halfseen_builtins.engines.plausible.misfit import misfit
from halfseen_builtins.engines.scores.family import Scorer

_KICKS, _FEWEST = 0.25, 3  # for each variable, and in all
_WORK = 10_000  # families; a first descent that takes more gets no kicks
_SURCHARGE = 1  # beyond the number of parameters


class Searches:
    """`best` is the best-scoring DAG. The pairs in `unknown` orient nothing."""

    def __init__(
        self, estimate: Estimate, score: Scorer, best: np.ndarray, unknown: np.ndarray
    ) -> None:
        parameters = np.outer(estimate.blocks.widths, estimate.blocks.widths)
        loss = estimate.information / np.maximum(estimate.sizes, 1)
        self._score = score.movable((parameters + _SURCHARGE) * loss, best | best.T)
        self.misfit = misfit(estimate, best)
        self._matrices, self._unknown = Matrices(estimate, self.misfit), unknown

    def run(self, known: Constraints, count: int, context: Context) -> np.ndarray:
        """The CPDAGs of `count` searches, as `Uncertainty.graphs` holds them."""
        p, allowed, arrange = len(known.banned), allowed_parents(known), obeying(known)
        with context.progress("Weighing the edges", count) as advance:

            def stream(first: int) -> list[np.ndarray]:
                rng, order = context.child(first).rng(), np.arange(p)
                found: list[np.ndarray] = []
                walk = Walk(self._score, known.required, allowed, arrange(order), rng)
                for number in range(first, count, STREAMS):
                    order = order[::-1] if len(found) % 2 else rng.permutation(p)
                    walk.start_again(self._matrices.draw(number / count, rng), arrange(order))
                    walk.kick(0, lambda _: advance(0))
                    if walk.work < _WORK:
                        walk.kick(max(_FEWEST, int(np.ceil(_KICKS * p))), lambda _: advance(0))
                    arcs = edge_list(essential(walk.dag, known, self._unknown))
                    found.append(np.column_stack([np.full(len(arcs), number), arcs]))
                    advance()
                return found

            streams = context.map(stream, range(STREAMS))
        return np.concatenate([arcs for found in streams for arcs in found]).astype(np.int32)


def tally(graphs: np.ndarray, p: int) -> tuple[np.ndarray, np.ndarray]:
    """How many of the graphs allow i -> j, and how many of those rule out j -> i."""
    number, i, j = graphs.T.astype(np.int64)
    cells = i * p + j
    directed = ~np.isin(number * p * p + j * p + i, number * p * p + cells)
    allowing, directing = (np.bincount(c, minlength=p * p) for c in (cells, cells[directed]))
    return allowing.reshape(p, p), directing.reshape(p, p)


def typical(graphs: np.ndarray, p: int, count: int) -> np.ndarray:
    """The one of the `count` graphs that differs least from the others."""
    number, i, j = graphs.T
    support = np.bincount(number, tally(graphs, p)[0][i, j] - count / 2, count)
    pdag = np.zeros((p, p), bool)
    pdag[*graphs[number == support.argmax(), 1:].T] = True
    return pdag
