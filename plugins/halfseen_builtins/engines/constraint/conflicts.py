"""From the verdicts on triples, which may contradict each other, to arrows.

`mark` draws every collider, and lets opposite arrows make a bidirected edge, as in Colombo and
Maathuis (2014), Order-independent constraint-based causal structure learning, JMLR 15.
`resolve` looks for the DAG that goes against the least evidence, and returns its class.
"""

import numpy as np

from halfseen.graphs import cheapest_extension, edge_list, essential, neighbours, propagate
from halfseen.plugin import Constraints, kernel
from halfseen_builtins.engines.constraint.colliders import Triples

_LEAST_COST = 1e-6  # of making a collider, so that even an ambiguous triple is not one for nothing


def known_arrows(edges: np.ndarray, known: Constraints) -> tuple[np.ndarray, np.ndarray]:
    """The arrows that the knowledge dictates, and those left out because they close a cycle.

    Only forbidden directions can do that. Required edges come first, and always stay.
    """
    dictated = edges & (known.required | known.banned.T)
    wanted = edge_list(dictated)
    wanted = wanted[np.argsort(~known.required[wanted[:, 0], wanted[:, 1]], kind="stable")]
    arrows = _with_arrows(edges, np.zeros(edges.shape, bool), wanted[:, [0, 1, 0]])
    return arrows, dictated & ~arrows


def mark(edges: np.ndarray, apart: np.ndarray, arrows: np.ndarray, triples: Triples) -> np.ndarray:
    """The tails of a graph whose bidirected edges are conflicts. Known `arrows` never give way."""
    tails = edges & ~arrows.T
    a, b, c = triples.where(1).T
    allowed = ~(arrows[b, a] | arrows[b, c])
    tails[b[allowed], a[allowed]] = tails[b[allowed], c[allowed]] = False
    return propagate(tails, apart, triples.where(0), (1, 2, 3, 4) if arrows.any() else (1, 2, 3))


def resolve(
    edges: np.ndarray, apart: np.ndarray, arrows: np.ndarray, triples: Triples
) -> np.ndarray:
    """A CPDAG, maximally oriented by the known `arrows`.

    Colliders are drawn from the surest down, unless one would reverse an arrow or close a cycle.
    The other edges are directed so that any further colliders fall on the least sure triples.
    """
    surest = np.argsort(-triples.weight[triples.verdict == 1], kind="stable")
    drawn = _with_arrows(edges, arrows, triples.where(1)[surest])
    costs = _LEAST_COST + triples.weight * (triples.verdict == -1)
    dag = cheapest_extension(edges & ~drawn.T, triples.rows, costs)
    assert dag is not None
    none = np.zeros(edges.shape, bool)
    return essential(dag, Constraints(none, arrows, none), unknown=~(edges | apart))


def _with_arrows(edges: np.ndarray, arrows: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Add a -> b <- c for each row (a, b, c) in turn, unless that closes a cycle."""
    arrows = np.array(arrows, order="C")
    if len(wanted):
        seen, stack = np.full((2, len(edges)), -1)
        _draw(np.ascontiguousarray(wanted), *neighbours(edges), arrows, seen, stack)
    return arrows


@kernel
def _draw(
    wanted: np.ndarray,
    starts: np.ndarray,
    members: np.ndarray,
    arrows: np.ndarray,
    seen: np.ndarray,
    stack: np.ndarray,
) -> None:
    for t in range(len(wanted)):
        a, b, c = wanted[t, 0], wanted[t, 1], wanted[t, 2]
        seen[b], stack[0], top = t, b, 1
        while top:
            top -= 1
            v = stack[top]
            for i in range(starts[v], starts[v + 1]):
                w = members[i]
                if arrows[v, w] and seen[w] != t:
                    seen[w], stack[top] = t, w
                    top += 1
        if seen[a] != t and seen[c] != t:
            arrows[a, b] = arrows[c, b] = True
