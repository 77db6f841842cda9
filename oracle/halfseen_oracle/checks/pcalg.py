"""Against pcalg: `gaussCItest`, `pc`, `dag2cpdag` and `shd`."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, cast

import numpy as np

import halfseen as hs
from halfseen import graphs, metrics
from halfseen.plugin import ESS, CITest, Estimate, Graph
from halfseen_oracle.cases import Case, implied_correlations, normal_rows, random_weights
from halfseen_oracle.check import Check, Measure, Methods, Questions, Values, gap
from halfseen_oracle.plugin import marks_of

_UNTESTABLE = "With n <= |S| + 3 pcalg gives p = 1 and deletes the edge; halfseen must give NaN."


class FisherZ(Check):
    name, package = "fisher-z", "pcalg"
    methods = ("test.fisher-z",)

    def about(self, case: Case) -> Questions:
        n, p = case.values.shape
        queries = _queries(np.random.default_rng(0), p)
        yield "", {"correlations": case.correlations, "n": n, "queries": queries}

    def special(self, rng: np.random.Generator) -> Questions:
        correlations = implied_correlations(random_weights(rng, 7, 3))
        yield "six rows", {"correlations": correlations, "n": 6, "queries": _queries(rng, 7)}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        estimate = Estimate.from_matrix(given["correlations"], given["n"])
        ess = cast(ESS, hs.method("ess")).bind(estimate)
        test = cast(CITest, method("test.fisher-z")).bind(estimate, None, ess)
        queries = [row[~np.isnan(row)].astype(np.int64) for row in given["queries"]]
        ours, theirs = np.array([test(query[None])[0] for query in queries]), answer["p_values"]
        short = np.array([given["n"] <= len(query) + 1 for query in queries])
        yield Measure("p-values", gap(ours[~short], theirs[~short]), 1e-9)
        if short.any():
            answered = (~np.isnan(ours[short])).sum()
            yield Measure("p-values from too few rows", answered, 0, _UNTESTABLE)


def _queries(rng: np.random.Generator, p: int) -> np.ndarray:
    """Rows of x, y and a set of up to four, padded with NaN."""
    queries = np.array([rng.permutation(p)[:6] for _ in range(40)], dtype=float)
    queries[np.arange(queries.shape[1]) >= 2 + np.arange(40)[:, None] % 5] = np.nan
    return queries


class PC(Check):
    """PC-stable with conflicts marked, which is pcalg's `solve.confl = TRUE`."""

    name, package = "pc", "pcalg"
    methods = ("search.pc",)

    def about(self, case: Case) -> Questions:
        yield "", {"correlations": case.correlations, "n": len(case.values), "alpha": 0.01}

    def special(self, rng: np.random.Generator) -> Questions:
        for p, degree, n, alpha in ((12, 3, 2000, 0.01), (14, 4, 200, 0.05), (16, 3, 60, 0.2)):
            correlations = np.corrcoef(normal_rows(rng, n, p, degree).T).round(6)
            given = {"correlations": correlations, "n": n, "alpha": alpha}
            yield f"{n} x {p}, alpha {alpha}", given

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        options = {"alpha": given["alpha"], "conflicts": "mark", "subsets": 2**30}  # no bound
        for rule in ("standard", "conservative", "majority"):
            search = method("search.pc", colliders=rule, **options)
            graph = searched(given["correlations"], given["n"], search)
            marks = marks_of(answer[rule])
            if rule == "standard":
                yield _differing("skeleton", graph.marks != 0, marks != 0)
                if graph.separations is not None or "search.pc" not in method.swap:
                    yield Measure("separating sets", other_sets(graph, answer["sets"]), 0)
            yield _differing(f"{rule} graph", graph.marks, marks)


def searched(correlations: np.ndarray, n: int, search: Any) -> Graph:
    return hs.discover(Estimate.from_matrix(correlations, n), search=search, jobs=1)


def other_sets(graph: Graph, sets: np.ndarray) -> int:
    """How many pairs were separated by another set than pcalg's, or by one side only."""
    assert graph.separations is not None, "the graph has no separating sets"
    ours = {pair: graph.separations.of(*pair) for pair in combinations(range(len(sets)), 2)}
    return sum(
        sets[pair] != (0 if members is None else sum(2 ** int(k) for k in (*pair, *members)))
        for pair, members in ours.items()
    )


def _differing(quantity: str, ours: np.ndarray, theirs: np.ndarray) -> Measure:
    """The pairs that differ in one graph's matrix, or in a stack of them."""
    differ = ours != theirs
    return Measure(quantity, int(np.triu(differ | differ.mT).sum()), 0)


def _dags(rng: np.random.Generator) -> np.ndarray:
    return np.array([random_weights(rng, 8, 1.5 + k % 4) != 0 for k in range(30)], dtype=float)


class Cpdag(Check):
    name, package = "cpdag", "pcalg"

    def special(self, rng: np.random.Generator) -> Questions:
        yield "30 random DAGs", {"dags": _dags(rng)}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        ours = np.array([graphs.essential(dag) for dag in given["dags"] == 1])
        yield _differing("edges", ours, answer["cpdags"])


class Shd(Check):
    name, package = "shd", "pcalg"

    def special(self, rng: np.random.Generator) -> Questions:
        dags = _dags(rng)
        flipped = (rng.random(dags.shape) < 0.12) & ~np.eye(dags.shape[1], dtype=bool)
        yield "30 pairs of graphs", {"found": 1.0 * (dags != flipped), "dags": dags}

    def judge(self, given: Values, answer: Values, method: Methods) -> Iterator[Measure]:
        ours = list(map(metrics.shd, given["found"], given["dags"]))
        yield Measure("distances", gap(ours, answer["shd"]), 0)
