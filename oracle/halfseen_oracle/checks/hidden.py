"""Against pcalg's `fci`, `rfci` and `ida`, on exact correlations."""

from collections.abc import Iterator

import numpy as np

from halfseen.plugin import Estimate, Graph
from halfseen_oracle.cases import implied_correlations, random_weights
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values
from halfseen_oracle.checks.pcalg import searched

_EXACT = 10**12  # so many rows that a test finds every correlation but rounding error


class FCI(Check):
    name, package = "fci", "pcalg"
    methods = ("search.fci",)

    def special(self, rng: np.random.Generator) -> Questions:
        random = [random_weights(rng, 11, 2.5 + k % 3 / 2) for k in range(24)]
        yield "24 graphs, 3 of 11 hidden", _observed(random, 8)
        # Only a set from Possible-D-Sep separates 0 and 4 (Spirtes, Glymour and Scheines, 2000).
        weights = np.zeros((7, 7))
        causes, effects = [5, 5, 6, 6, 2, 2, 1, 3], [0, 1, 3, 4, 1, 3, 4, 0]
        weights[causes, effects] = rng.uniform(0.4, 0.9, len(causes))
        yield "Possible-D-Sep", _observed([weights], 5)

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        for mode in ("full", "rfci"):
            search = method("search.fci", alpha=given["alpha"], mode=mode)
            ours = [searched(matrix, given["n"], search).marks for matrix in given["correlations"]]
            yield Measure(f"marks, mode {mode}", (np.array(ours) != answer[mode]).sum(), 0)


def _observed(graphs: list[np.ndarray], p: int) -> Values:
    correlations = np.array([implied_correlations(weights)[:p, :p] for weights in graphs])
    return {"correlations": correlations.round(12), "n": _EXACT, "alpha": 0.01}


class IDA(Check):
    """For every pair, the set of total effects over all the DAGs of the class."""

    name, package = "ida", "pcalg"

    def special(self, rng: np.random.Generator) -> Questions:
        for degree in (1.5, 2, 3, 4.5):
            weights = random_weights(rng, 6, degree)
            given = {"correlations": implied_correlations(weights), "dag": 1.0 * (weights != 0)}
            yield f"6 variables, mean degree {degree}", given

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        estimate = Estimate.from_matrix(given["correlations"], _EXACT)
        graph = Graph.from_pdag(estimate.names, answer["cpdag"], estimate=estimate)
        pairs, effects, worst = answer["effects"][:, :2].astype(int), answer["effects"][:, 2], []
        for pair in np.unique(pairs, axis=0):
            ours = graph.effect(*(graph.names[j] for j in pair)).table["effect"].to_numpy()
            apart = abs(ours[:, None] - effects[(pairs == pair).all(axis=1)])
            worst += [apart.min(axis=0).max(), apart.min(axis=1).max()]
        yield Measure("possible effects", np.max(worst), 1e-9)
