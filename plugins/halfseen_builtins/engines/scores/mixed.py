"""The scorer of a table in which some variables are categories."""

import math
from collections.abc import Sequence

import numpy as np

from halfseen.linalg import square
from halfseen.plugin import Context, Estimate, ScoreInput
from halfseen_builtins.engines.scores import gaussian, tables
from halfseen_builtins.engines.scores.categories import is_rare
from halfseen_builtins.engines.scores.family import Scorer
from halfseen_builtins.engines.scores.network import completed

PRIOR, _COST = 10.0, 5.0  # rows, and the least cost of a parent beyond its cells
_INTO_RARE = 3.0


def mixed_scorer(
    given: ScoreInput, categories: Sequence[int], prior: float, context: Context
) -> Scorer:
    """The numbered `categories` are scored by their tables, given the rows."""
    estimate, (normal, scale) = given.estimate, gaussian.of_estimate(given)
    redrawn = gaussian.of_estimate(given, redrawn=True)[0]
    for j in _rare_levels(estimate):
        for each in (normal, redrawn):
            each.costs[j] += _INTO_RARE / scale * ~given.constraints.banned[j]
    categories = _with_room(given, categories)
    if estimate.table is None or len(categories) < 2:
        return Scorer(normal, scale, None, redrawn)
    n = estimate.information
    cost = max(_COST, gaussian.above_chance(len(categories)) - np.log(n / prior))
    if given.penalty is not None:
        cost = max(given.penalty - 1, 0) * np.log(n)
    first = estimate.blocks.first[list(categories)]
    values = estimate.table.values.T[list(categories)]
    copies = completed(values, square(estimate.correlations, first), prior, cost, context)
    places = np.full(len(estimate.names), -1)
    places[list(categories)] = range(len(categories))
    return Scorer(normal, scale, tables.of_copies(places, copies, prior, cost, scale), redrawn)


def _with_room(given: ScoreInput, categories: Sequence[int]) -> list[int]:
    """Those whose tables fit: with any other category, and with their required parents."""
    table, required = given.estimate.table, given.constraints.required
    if table is None or not categories:
        return []
    levels = {j: int(np.isfinite(np.unique(table.values[:, j])).sum()) for j in categories}
    levels = {j: count for j, count in levels.items() if count**2 <= tables.MOST_CELLS}
    return [
        j
        for j in levels
        if math.prod(k for u, k in levels.items() if u == j or required[u, j]) <= tables.MOST_CELLS
    ]


def _rare_levels(estimate: Estimate) -> list[int]:
    """An edge into one of these costs a little more than an edge out of it.

    The effects of a rare level hardly correlate, so they look just like independent causes of it.
    Where the data cannot tell, this leaves the edges undirected instead of tossing a coin.
    """
    table = estimate.table
    return [
        estimate.names.index(name)
        for j, name in enumerate(table.names if table else ())
        if table and name in estimate.recorded and is_rare(table, j)
    ]
