"""From the shares of the plausible graphs to probabilities.

    logit P(edge)           =  a weighted sum of the pair's `evidence`
    logit P(i -> j | edge)  =  s log(graphs that allow i -> j / graphs that allow j -> i)

The raw shares are too near one half, as each graph saw the sampling noise twice. The weights are a
logistic regression of the truth on simulated tables: `benchmarks/accuracy/certainty.py fit`. On
those, s is near 2. As in a quasi-likelihood, it falls as the best graph's `misfit` grows.
"""

import numpy as np
from scipy.special import expit, logit

from halfseen.graphs import Constraints, essential, extension, topological_order
from halfseen.plugin import Context, Estimate, Uncertainty
from halfseen_builtins.engines.orders.search import TIE, best_walk
from halfseen_builtins.engines.orders.walk import Walk
from halfseen_builtins.engines.plausible.hidden import hidden_causes
from halfseen_builtins.engines.plausible.searches import Searches, tally, typical
from halfseen_builtins.engines.scores.family import Scorer

_WEIGHTS = np.array([1.18, 1.5, 0.47, -0.49, 3.27])
_SLOPES, _USUAL_MISFIT = (1.15, 2.0), 1.5
_SIZES = (30, 10_000)  # the weights were fitted on no others
_LOOKS = ((8, 0.7), (32, 0.85))  # searches, and the share of them that must dispute the knowledge


def weigh(
    estimate: Estimate, score: Scorer, walk: Walk, known: Constraints, unknown: np.ndarray,
    count: int, context: Context,
) -> tuple[Walk, Uncertainty]:  # fmt: skip
    """How sure the edges of the best walk and its rivals are, from `count` searches.

    Where most of those find another graph, the walk may have missed the best one. So their typical
    graph is improved too, and takes its place if it then scores better.
    """
    searches = Searches(estimate, score, walk.dag, unknown)
    graphs = searches.run(known, count, context)
    rival = typical(graphs, len(unknown), count)
    if (rival != essential(walk.dag, known, unknown)).any():
        dag = extension(rival, unknown)
        start = None if dag is None else topological_order(dag)
        other = best_walk(score, known, 0, context, start)
        walk = other if other.total < walk.total - TIE else walk
    best = walk.dag
    allowing = tally(graphs, len(best))[0]
    joined = expit(sum(map(np.multiply, _WEIGHTS, evidence(estimate, best, graphs, count))))
    joined[known.absent | (known.banned & known.banned.T) | np.eye(len(best), dtype=bool)] = 0
    joined[known.required | known.required.T] = 1
    slope = max(_SLOPES[1] * _USUAL_MISFIT / max(searches.misfit, _USUAL_MISFIT), _SLOPES[0])
    forward = expit(slope * np.log((allowing + 0.5) / (allowing.T + 0.5)))
    linear = ~(known.required | np.outer(score.categories, score.categories))
    hidden = hidden_causes(estimate, best, essential(best, known, unknown), linear)
    forward[hidden] = 0.5  # the pattern that directed it has a better explanation
    forward[known.banned], forward[known.banned.T] = 0, 1
    past = estimate.design.past(estimate.names)
    disputed = _disputed(searches, known, past, context.child("unaided"))
    return walk, Uncertainty(joined, joined * forward, graphs, count, hidden, disputed)


def evidence(
    estimate: Estimate, best: np.ndarray, graphs: np.ndarray, count: int
) -> list[np.ndarray]:
    """Of each pair: the log odds of its share, whether the best graph joins it, the log odds that
    the best graph joins any pair, and the log of its effective sample size; then a constant."""
    p, joined = len(best), best | best.T
    allowing, directing = tally(graphs, p)
    share, density = (
        (allowing + directing.T + 0.5) / (count + 1),
        (joined.sum() + 1) / (p * p - p + 2),
    )
    sizes = np.log(estimate.sizes.clip(*_SIZES))
    return [logit(share), joined, np.asarray(logit(density)), sizes, np.ones(())]


def _disputed(
    searches: Searches, known: Constraints, past: np.ndarray, context: Context
) -> np.ndarray:
    """The banned arrows that nearly all searches draw without the bans. A few searches are enough
    to see that there is none. The `past` is beyond dispute."""
    found = known.banned & ~known.required.T & ~past
    free = Constraints(known.required.T | (known.banned & past), known.required, known.absent)
    for count, share in _LOOKS:
        if found.any():
            graphs = searches.run(free, count, context.child(count))
            found &= tally(graphs, len(found))[1] >= share * count
    return found
