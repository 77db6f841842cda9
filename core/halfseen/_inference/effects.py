"""Total effects in standard deviations of whatever acts, with 95% intervals.

Given the parents S of x, the effect on y is the coefficient of x when y is regressed on x and S:

    effect = (R[P, P]^-1 R[P, y])[x],  P = {x} + S
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import compress, islice

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._base.names import canonical
from halfseen._data.estimate import Estimate
from halfseen._inference.adjustment import Adjustment, adjustments, reaching
from halfseen._inference.answers import Answer, distinct_answers, with_missed_edge
from halfseen._inference.edges import by_name, equivalence_class, name_order
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.variance import Z_95, delta_variance, posterior_draws, submatrices
from halfseen.linalg import square

_MOST_EFFECTS, _MOST_OF_A_RIVAL = 2000, 16
_UNKNOWN = np.nan, np.nan, np.nan


def effect_table(graph: MarkedGraph, x: int, y: int) -> pd.DataFrame:
    cause, outcome, estimate = graph.names[x], graph.names[y], graph.estimate
    pdag = equivalence_class(graph, "effect")
    if estimate is None:
        raise HalfseenError(
            "This graph has no correlations: use `Graph.from_edges(edges, estimate)`."
        )
    for name in (name for name in (cause, outcome) if name in estimate.nominal):
        raise HalfseenError(
            f"{name!r} is nominal, so an effect has no scale on it. Give its levels an order with "
            "`ordinal`, or compare them with `halfseen.effect` on the table."
        )
    own = _possible(graph, pdag, x, y, _MOST_EFFECTS + 1)
    if len(own) > _MOST_EFFECTS:
        raise HalfseenError(
            f"The effect of {cause!r} is not identified, and has over {_MOST_EFFECTS:,} possible "
            "values. Direct some of its edges with `tiers` or `required`."
        )
    turns = [(a, b) for a, b, _ in estimate.turning if {a, b} <= {*graph.names}]
    bent = any(_on_the_way(pdag, x, y, [graph.pair(*turn) for turn in turns]))
    numbers = cache(partial(_numbers, graph, estimate, x, y, bent))
    shares = _shares(graph, x, y)
    answers = distinct_answers(own, shares, numbers)
    if shares and own == [None] and (given := _if_missed(graph, pdag, x, y)) is not None:
        answers = with_missed_edge(answers, Answer(*numbers(given), given, np.nan))
    table = pd.DataFrame(answers).round({"share": 3})
    named = [_names(graph, answer.adjustment) for answer in answers]
    table["adjustment"] = pd.Series(named, dtype=object)
    table = table if shares else table.drop(columns="share")
    return table.sort_values("effect", kind="stable", ignore_index=True)


def _names(graph: MarkedGraph, given: Adjustment) -> tuple[str, ...] | None:
    return None if given is None else tuple(graph.names[k] for k in given)


def _if_missed(graph: MarkedGraph, pdag: np.ndarray, x: int, y: int) -> Adjustment:
    """What to adjust for if the search missed an edge x -> y; None if there can be none."""
    known = graph.constraints
    if known.banned[x, y] or known.absent[x, y] or reaching(pdag & ~pdag.T, [x])[y]:
        return None
    return (*by_name(graph, pdag[:, x] & ~pdag[x]), *_beside(graph, pdag, x))


def hidden_on_the_way(graph: MarkedGraph, x: int, y: int) -> tuple[tuple[str, ...], ...]:
    """The edges on a path from x to y that a hidden common cause explains better than an arrow."""
    if graph.uncertainty is None or graph.holds == "best":
        return ()
    pdag = equivalence_class(graph, "effect") | graph.uncertainty.hidden
    pdag &= ~graph.constraints.banned
    edges = np.argwhere(graph.uncertainty.hidden & pdag).tolist()
    passed = compress(edges, _on_the_way(pdag, x, y, edges))
    return tuple(sorted({tuple(canonical([graph.names[a], graph.names[b]])) for a, b in passed}))


def _shares(graph: MarkedGraph, x: int, y: int) -> dict[Adjustment, float]:
    """The share of the plausible graphs that calls for each adjustment. A graph that allows
    several gives each an equal part."""
    shares: dict[Adjustment, float] = defaultdict(float)
    if graph.uncertainty is not None and graph.holds == "stated":
        for pdag in graph.uncertainty.pdags():
            found = _possible(graph, pdag, x, y, _MOST_OF_A_RIVAL)
            for given in found:
                shares[given] += 1 / len(found) / graph.uncertainty.count
    return shares


def _possible(graph: MarkedGraph, pdag: np.ndarray, x: int, y: int, most: int) -> list[Adjustment]:
    """The adjustment sets, found in an order that is free of the column order."""
    order, among = name_order(graph), np.outer(graph.exogenous, graph.exogenous)
    others = _beside(graph, pdag, x)
    ordered = square(pdag & ~among, order), square(graph.unknown, order)
    found = islice(adjustments(*ordered, *order.argsort()[[x, y]]), most)
    return [
        None if given is None else (*dict.fromkeys([*order[list(given)].tolist(), *others]),)
        for given in found
    ]


def _beside(graph: MarkedGraph, pdag: np.ndarray, x: int) -> list[int]:
    """An edge between exogenous variables is no path. An exogenous cause that has one is adjusted
    for all the others, and so is a lag."""
    if (past := graph.design.past(graph.names))[x]:
        return [k for k in by_name(graph, past) if k != x]
    if not (graph.exogenous[x] and (graph.exogenous & (pdag[x] | pdag[:, x])).any()):
        return []
    return [k for k in by_name(graph, graph.exogenous) if k != x]


def _on_the_way(pdag: np.ndarray, x: int, y: int, edges: Sequence[Sequence[int]]) -> list[bool]:
    """Whether each edge (a, b) may lie on a path from x to y."""
    if not edges:
        return []
    steps = pdag.copy()
    steps[:, x] = steps[y] = False
    after, before = reaching(steps.T, [x]), reaching(steps, [y])
    return [bool(after[a] and a != y and b != x and before[b]) for a, b in edges]


def _numbers(
    graph: MarkedGraph, estimate: Estimate, x: int, y: int, bent: bool, given: Adjustment
) -> tuple[float, float, float]:
    """The effect and its interval. `bent` says that a U-shape may lie on the way."""
    if estimate.turns(graph.names[x], graph.names[y]) == (graph.names[x], graph.names[y]):
        return _UNKNOWN
    if given is None:  # no path, unless the pair lacks an edge only because it is untestable
        unsure = graph.constraints.absent[x, y] and estimate.untestable[x, y]
        return _UNKNOWN if unsure else (0.0, 0.0, 0.0)
    if bent:
        return _UNKNOWN
    estimate, (x, y, *rest) = estimate.level_of([x, y, *given])
    variables = np.array([x, *rest, y])
    if square(estimate.untestable, variables).any():
        return _UNKNOWN
    columns = estimate.blocks.columns(variables)
    correlations = submatrices(estimate.correlations, columns)
    slopes = _slopes(correlations)
    if (draws := posterior_draws(estimate)) is not None:
        variance = _slopes(submatrices(draws, columns))[:, 0].var(ddof=1)
    else:
        weights = np.linalg.inv(correlations[:-1, :-1])[0]
        variance = delta_variance(estimate, columns, np.outer([*weights, 0], [*-slopes, 1]))
    value, reach = slopes[0], Z_95 * np.sqrt(variance)
    return value, value - reach, value + reach


def _slopes(correlations: np.ndarray) -> np.ndarray:
    """The regression of the last column on the others, for one matrix or a stack."""
    return np.linalg.solve(correlations[..., :-1, :-1], correlations[..., :-1, -1:])[..., 0]
