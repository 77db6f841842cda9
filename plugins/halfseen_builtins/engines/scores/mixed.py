"""The scorer of a table in which some variables are categories."""

from collections.abc import Sequence

import numpy as np

from halfseen.linalg import square
from halfseen.plugin import Context, ScoreInput
from halfseen_builtins.engines.scores import gaussian, tables
from halfseen_builtins.engines.scores.family import Scorer
from halfseen_builtins.engines.scores.network import completed

PRIOR, _COST = 10.0, 5.0


def mixed_scorer(
    given: ScoreInput, categories: Sequence[int], prior: float, context: Context
) -> Scorer:
    """The numbered `categories` are scored by their tables, given the rows."""
    estimate, (normal, scale) = given.estimate, gaussian.of_estimate(given)
    if estimate.table is None or len(categories) < 2:
        return Scorer(normal, scale)
    cost = (
        _COST if given.penalty is None else max(given.penalty - 1, 0) * np.log(estimate.information)
    )
    first = estimate.blocks.first[list(categories)]
    values = estimate.table.values.T[list(categories)]
    copies = completed(values, square(estimate.correlations, first), prior, cost, context)
    places = np.full(len(estimate.names), -1)
    places[list(categories)] = range(len(categories))
    return Scorer(normal, scale, tables.of_copies(places, copies, prior, cost, scale))
