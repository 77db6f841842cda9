import itertools

import numpy as np
import pytest
from support.order import exact, model
from support.scores import bound

import halfseen as hs
from halfseen.graphs import extension
from halfseen_builtins.engines.orders import walk


def bic(correlations, dag, n, penalty=2):
    total = penalty * np.log(n) * dag.sum()
    for v, parents in enumerate(dag.T):
        family = np.r_[v, np.flatnonzero(parents)]
        total -= n * np.log(np.linalg.inv(correlations[np.ix_(family, family)])[0, 0])
    return total


@pytest.mark.parametrize("seed", range(5))
def test_reaches_the_best_bic_of_all_dags(seed):
    rows = np.random.default_rng(seed).standard_normal((80, 4)) @ model(seed, 4, 0.7)[1]
    estimate = hs.correlate(rows, estimator="pearson")
    pairs = list(itertools.combinations(range(4), 2))
    scores = []
    for order in itertools.permutations(range(4)):
        for chosen in itertools.product([False, True], repeat=len(pairs)):
            dag = np.zeros((4, 4), bool)
            for a, b in itertools.compress(pairs, chosen):
                dag[order[a], order[b]] = True
            scores.append(bic(estimate.correlations, dag, 80))
    graph = hs.discover(estimate)
    assert graph.diagnostics["score"] == pytest.approx(min(scores))
    assert bic(estimate.correlations, extension(graph.best.pdag), 80) == pytest.approx(min(scores))


def test_a_cache_that_overflows_gives_the_same_optimum(monkeypatch):
    estimate = exact(model(3, 14)[1], 5000)
    score, none = bound("bic", estimate, 2), np.zeros((14, 14), bool)
    totals = []
    for families, cells in [(1024, 2**25), (2, 2**12)]:
        monkeypatch.setattr(walk, "_FIRST_FAMILIES", families)
        monkeypatch.setattr(walk, "_MOST_CELLS", cells)
        stream = walk.Walk(
            score, none, ~np.eye(14, dtype=bool), np.arange(14), np.random.default_rng(0)
        )
        stream.descend(float)
        stream.kick(1000, float)
        assert stream.total == pytest.approx(bic(estimate.correlations, stream.dag, 5000))
        totals.append(stream.total)
    assert totals[0] == pytest.approx(totals[1])
