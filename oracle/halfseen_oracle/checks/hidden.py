"""Against pcalg's `fci`, `rfci` and `ida`."""

from collections.abc import Iterator

import numpy as np

from halfseen.plugin import Estimate, Graph
from halfseen_oracle.cases import implied_correlations, normal_rows, random_weights
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values
from halfseen_oracle.checks.pcalg import other_sets, searched

_EXACT = 10**12  # so many rows that a test finds every correlation but rounding error
_EDGES = "Edges lie between pcalg's and its rfci's, unless another separating set leads elsewhere."
_SETS = "halfseen tries the strongest neighbours first, so other sets can give other colliders."
_RULES = "Where noisy tests conflict, the order of the rules decides, and halfseen withdraws tails."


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
            yield Measure(f"marks, mode {mode}", np.sum(ours != answer[mode]["marks"]), 0)


def _observed(graphs: list[np.ndarray], p: int) -> Values:
    correlations = np.array([implied_correlations(weights)[:p, :p] for weights in graphs])
    return {"correlations": correlations.round(12), "n": _EXACT, "alpha": 0.01}


class SampledFCI(Check):
    """With pcalg's collider rule. The bounds on shares are set from runs on many seeds."""

    name, package = "fci-sampled", "pcalg"
    methods = ("search.fci",)

    def special(self, rng: np.random.Generator) -> Questions:
        sizes = np.repeat([300, 2000, 20000], 40)
        tables = (normal_rows(rng, n, 11, 2.5 + k % 3 / 2)[:, :8] for k, n in enumerate(sizes))
        correlations = np.array([np.corrcoef(rows.T) for rows in tables]).round(4)
        yield "120 tables", {"correlations": correlations, "n": sizes, "alpha": 0.01}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        for mode in ("full", "rfci"):
            search = method("search.fci", alpha=given["alpha"], mode=mode, colliders="standard")
            kept = map(int, answer["kept"])
            found = [searched(given["correlations"][k], int(given["n"][k]), search) for k in kept]
            ours, theirs = np.array([graph.marks for graph in found]), answer[mode]["marks"]
            edges, differ = ours != 0, ours != theirs
            beyond = np.triu(edges > answer["pc"]).sum()
            yield Measure(f"{mode}, edges outside PC's skeleton", beyond, 0)
            astray = np.where(edges, answer["rfci"]["marks"] == 0, theirs != 0)
            share = astray.sum() / np.count_nonzero(theirs)
            yield Measure(f"{mode}, share of edges astray", share, 0.005, _EDGES)
            shared = edges & (theirs != 0)
            yield Measure(f"{mode}, share of marks", differ[shared].mean(), 0.18, _SETS)
            if found[0].separations is not None or "search.fci" not in method.swap:
                shared[np.nonzero([*map(other_sets, found, answer[mode]["sets"])])] = False
                share = differ[shared].mean()
                yield Measure(f"{mode}, share of marks, given equal sets", share, 0.06, _RULES)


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
