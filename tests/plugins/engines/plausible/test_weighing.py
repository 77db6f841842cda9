import numpy as np
import pandas as pd
import pytest
from support.order import exact, model

import halfseen as hs
from halfseen.graphs import essential

COLLIDER = [[1, 0, 0.5], [0, 1, 0.5], [0.5, 0.5, 1]]


def probability(r, n, **options):
    graph = hs.discover(hs.Estimate.from_matrix([[1, r], [r, 1]], n), **options)
    return graph.uncertainty.probability[0, 1]


def test_an_edge_grows_likelier_with_its_evidence():
    rising = [probability(r, 1000) for r in (0, 0.09, 0.12, 0.3)]
    assert rising == sorted(rising)
    assert rising[0] < 0.05 < rising[1] < 0.8 < 0.95 < rising[-1]


def test_knowledge_is_certain():
    assert probability(0, 1000, required=[("x1", "x2")]) == 1
    assert probability(0.5, 1000, nonadjacent=[("x1", "x2")]) == 0


def test_gaps_lower_the_probability():
    rows = np.random.default_rng(0).standard_normal((2000, 2)) @ [[1, 0.15], [0, 1]]
    whole = hs.discover(rows).uncertainty.probability[0, 1]
    rows[150:, 1] = np.nan
    assert whole > 0.95 > 0.6 > hs.discover(rows).uncertainty.probability[0, 1]


def test_a_collider_is_sure_and_a_lone_edge_is_a_coin():
    assert (
        hs.discover(hs.Estimate.from_matrix(COLLIDER, 500)).edges["direction_probability"].min()
        > 0.9
    )
    [edge] = hs.discover(hs.Estimate.from_matrix([[1, 0.5], [0.5, 1]], 500)).edges.itertuples()
    assert (edge.type, edge.direction_probability) == ("undirected", pytest.approx(0.5, abs=0.01))


def test_stated_arrows_are_right_more_often_than_the_best_graphs():
    counts, probabilities = np.zeros((2, 2)), []
    for seed in range(30):
        truth = hs.simulate("causal", p=14, n=250, degree=3, discrete=0, seed=seed)
        graph, dag = hs.discover(truth.complete, estimator="spearman"), truth.dag
        for row, found in zip(counts, (graph, graph.best), strict=True):
            arrows = found.pdag & ~found.pdag.T
            row += (arrows & ~dag).sum(), arrows.sum()
        probabilities.append(np.c_[graph.uncertainty.probability.ravel(), (dag | dag.T).ravel()])
    (wrong, stated), (wrong_in_best, in_best) = counts
    assert wrong / stated < 0.05 < wrong_in_best / in_best
    assert stated > in_best / 3
    claimed, true = np.concatenate(probabilities).T
    for part in (claimed < 0.2, (claimed >= 0.2) & (claimed < 0.8), claimed >= 0.8):
        assert claimed[part].mean() == pytest.approx(true[part].mean(), abs=0.12)


def test_the_plausible_graphs_mend_a_search_that_stopped_short():
    def right(seed, samples):
        dag, mixing = model(seed, 10)
        graph = hs.discover(exact(mixing), search={"restarts": 0, "samples": samples})
        return (graph.best.pdag == essential(dag)).all()

    assert sum(right(seed, 0) for seed in range(12)) < sum(right(seed, 64) for seed in range(12))


def test_the_result_is_the_same_for_any_threads_and_column_order():
    rows = pd.DataFrame(np.random.default_rng(0).standard_normal((200, 8)) @ model(0, 8)[1])
    one, other = hs.discover(rows, jobs=1), hs.discover(rows.iloc[:, ::-1], jobs=2)
    pd.testing.assert_frame_equal(one.pairs, other.pairs)
    pd.testing.assert_frame_equal(one.effect(0, 1).table, other.effect(0, 1).table)
