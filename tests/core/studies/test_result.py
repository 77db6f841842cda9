import numpy as np
import pandas as pd
import pytest
from support.studies import study

import halfseen as hs
from halfseen.plugin import Metric, Simulation, Simulator


def test_the_table_is_tidy_and_a_row_can_be_made_by_hand():
    table = study().table
    assert list(table) == [
        *("simulator", "missingness", "rate", "method", "replicate", "seed", "metric"),
        *("value", "error"),
    ]
    assert len(table) == 2 * 2 * 3 * 2
    row = table.iloc[-1]
    assert (row.rate, row.method, row.replicate, row.metric) == (
        0.3,
        "pc search.alpha=0.2",
        3,
        "shd",
    )
    truth = hs.simulate("asia", row.seed, n=150)
    holed = hs.ampute(truth.complete, "mcar", row.seed, rate=0.3)
    graph = hs.discover(holed, estimator="pearson", search={"name": "pc", "alpha": 0.2})
    assert row.value == hs.metrics.shd(graph, truth.graph)


def test_intervals_are_students_or_wilsons():
    class Coin(Simulator):
        name = "coin"

        def simulate(self, context):
            return Simulation(pd.DataFrame(context.rng().random((20, 2)), columns=["a", "b"]))

    class First(Metric):
        name, scores = "first", "estimate"

        def score(self, found, truth):
            return truth.data.iloc[0, 0]

    class Always(First):
        name = "always"

        def score(self, found, truth):
            return True

    methods = {"m": {"estimator": "pearson"}}
    done = hs.study(
        simulators=Coin, methods=methods, metrics=[First, Always], replicates=10, jobs=1
    )
    values = done.table.query("metric == 'first'")["value"]
    first, always = done.summary[["low", "high"]].to_numpy()
    assert first == pytest.approx(values.mean() + np.array([-1, 1]) * 2.262157 * values.sem())
    assert always == pytest.approx([0.722467, 1])


def test_pooling_joins_conditions():
    done = study(pool="rate")
    assert done.summary["count"].tolist() == [6] * 4
    assert done.summarize()["count"].tolist() == [3] * 8
