"""Total effects in standard deviations of whatever acts, with 95% intervals.

Given the parents S of x, the effect on y is the coefficient of x when y is regressed on x and S:

    effect = (R[P, P]^-1 R[P, y])[x],  P = {x} + S
"""

from itertools import islice

import numpy as np
import pandas as pd

from halfseen._base.errors import HalfseenError
from halfseen._data.estimate import Estimate
from halfseen._inference.adjustment import Adjustment, adjustments
from halfseen._inference.edges import equivalence_class, name_order
from halfseen._inference.marked_graph import MarkedGraph
from halfseen._inference.variance import Z_95, delta_variance, posterior_draws, submatrices
from halfseen.graphs import ancestors
from halfseen.linalg import square

_MOST_EFFECTS = 2000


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
            "`ordinal`, or code the contrast that you want as a binary column."
        )
    rows = []
    for given in _possible(graph, pdag, x, y):
        named = None if given is None else tuple(graph.names[k] for k in given)
        rows.append((*_numbers(graph, estimate, x, y, given), named))
    table = pd.DataFrame(rows, columns=["effect", "lower", "upper", "adjustment"])
    return table.sort_values("effect", kind="stable", ignore_index=True)


def _possible(graph: MarkedGraph, pdag: np.ndarray, x: int, y: int) -> list[Adjustment]:
    """The adjustment sets, found in an order that is free of the column order."""
    order = name_order(graph)
    pdag, unknown = square(pdag, order), square(graph.constraints.absent, order)
    found = list(islice(adjustments(pdag, unknown, *order.argsort()[[x, y]]), _MOST_EFFECTS + 1))
    if len(found) > _MOST_EFFECTS:
        raise HalfseenError(
            f"The effect of {graph.names[x]!r} is not identified, and has over {_MOST_EFFECTS:,} "
            "possible values. Direct some of its edges with `tiers` or `required`."
        )
    return [given and tuple(order[list(given)]) for given in found]


def _through_a_turn(graph: MarkedGraph, estimate: Estimate, x: int, y: int) -> bool:
    """Whether a U-shaped relation may lie on a path from x to y."""
    place = {name: j for j, name in enumerate(graph.names)}
    turns = [(place[a], place[b]) for a, b, _ in estimate.turning if a in place and b in place]
    if not turns:
        return False
    steps = equivalence_class(graph, "effect").copy()
    steps[:, x] = steps[y] = False
    reach = ancestors(steps) | np.eye(len(steps), dtype=bool)
    return any(reach[x, a] and a != y and b != x and reach[b, y] for a, b in turns)


def _numbers(
    graph: MarkedGraph, estimate: Estimate, x: int, y: int, given: Adjustment
) -> tuple[float, ...]:
    """The effect and its interval."""
    if estimate.turns(graph.names[x], graph.names[y]) == (graph.names[x], graph.names[y]):
        return (np.nan,) * 3
    if given is None:  # no path, unless the pair lacks an edge only because it is untestable
        unsure = graph.constraints.absent[x, y] and estimate.untestable[x, y]
        return (np.nan if unsure else 0.0,) * 3
    if _through_a_turn(graph, estimate, x, y):
        return (np.nan,) * 3
    variables = np.array([x, *given, y])
    if square(estimate.untestable, variables).any():
        return (np.nan,) * 3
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
