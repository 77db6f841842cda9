import numpy as np
import pandas as pd
import pytest

import halfseen as hs
from halfseen.plugin import Estimator

QUICK = {"estimator": "pearson", "search": "pc", "stability": 20, "jobs": 1}


@pytest.fixture(scope="module")
def frame():
    a, b, c, d, e = np.random.default_rng(0).normal(size=(5, 300))
    return pd.DataFrame({"a": a, "b": b, "c": a + b + c, "d": d, "e": 0.25 * d + e})


def test_strong_edges_are_stable_and_weak_ones_are_not(frame):
    graph = hs.discover(frame, **QUICK)
    edges = graph.edges.set_index("source")
    assert edges.loc["a", "stability"] == 1
    assert edges.loc["a", "direction_stability"] > 0.8
    assert 0 < edges.loc["d", "stability"] < 1
    assert (edges["direction_stability"] <= edges["stability"]).all()
    assert "100% of the resamples" in graph.explain("a", "c")


def test_noise_has_no_stable_edge():
    noise = np.random.default_rng(1).normal(size=(300, 25))
    edges = hs.discover(noise, **QUICK).edges
    assert len(edges) > 0
    assert edges["stability"].max() < 0.8


def test_jobs_column_order_and_an_estimate_change_nothing(frame):
    edges = hs.discover(frame, **QUICK).edges
    pd.testing.assert_frame_equal(
        hs.discover(frame.iloc[:, ::-1], **QUICK | {"jobs": 2}).edges, edges
    )
    estimate = hs.correlate(frame, estimator="pearson")
    pd.testing.assert_frame_equal(hs.discover(estimate, search="pc", stability=20).edges, edges)
    assert not hs.discover(frame, **QUICK, seed=5).edges.equals(edges)


def test_a_dask_cluster_changes_nothing(frame):
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        edges = hs.discover(frame, **QUICK, scheduler=cluster.scheduler_address).edges
    pd.testing.assert_frame_equal(edges, hs.discover(frame, **QUICK).edges)


def test_a_column_that_is_constant_in_a_half_loses_its_edges_there(frame):
    rare = pd.concat([pd.Series(np.arange(300) == 7, name="rare"), frame], axis=1)
    edges = hs.discover(rare, **QUICK, required=[("rare", "d")]).edges.set_index("source")
    assert edges.loc[["rare", "a"], "stability"].tolist() == [0.5, 1]


def test_failed_resamples_are_reported(frame):
    class Fussy(Estimator):
        name = "fussy"
        needs: float

        def estimate(self, table, context):
            if table.n < 300 and not (table.values == self.needs).any():
                raise hs.HalfseenError("A row is lacking.")
            return hs.method("estimator", "pearson").estimate(table, context)

    graph = hs.discover(frame, **QUICK | {"estimator": Fussy(needs=frame["a"][0])})
    assert any("10 of 20 resamples failed" in note.message for note in graph.notes)
    with pytest.raises(hs.HalfseenError, match="A row is lacking"):
        hs.discover(frame, **QUICK | {"estimator": Fussy(needs=99)})


def test_a_matrix_cannot_be_resampled(frame):
    with pytest.raises(hs.HalfseenError, match="rows"):
        hs.discover(hs.Estimate.from_matrix(frame.corr(), 300), stability=10)
