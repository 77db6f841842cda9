import numpy as np
import pandas as pd
import pytest
from support.designs import diary, joined

import halfseen as hs

TRUE = {("a", "b"), ("a[t-1]", "c"), *((x, f"{x}[t-1]") for x in "abc")}


def test_edges_within_and_between_waves():
    graph = hs.discover(diary(400).sample(frac=0.9, random_state=0))
    assert joined(graph) == TRUE
    rows = graph.edges.query("source != target")[["source", "target", "type", "lag"]]
    assert rows.to_numpy().tolist() == [["a", "b", "directed", 0], ["a", "c", "directed", 1]]
    assert "wave before" in graph.explain("a[t-1]", "c")
    assert joined(hs.Graph.from_edges(graph.best.edges, graph.estimate)) == TRUE


@pytest.mark.parametrize("binary", [False, True])
def test_centring_does_not_bias_the_lag(binary):
    frame = diary(1500, 5)
    matrix = hs.correlate(frame.assign(a=frame["a"] > 0.5) if binary else frame).matrix
    assert matrix.loc["a", "a[t-1]"] == pytest.approx(0.35, abs=0.07)
    centred = frame.assign(lag=frame.groupby("person")["a"].shift()).dropna()
    for by in ("person", "wave"):
        centred[["a", "lag"]] -= centred.groupby(by)[["a", "lag"]].transform("mean")
    assert centred["a"].corr(centred["lag"]) < 0.1


def test_a_gap_is_filled_from_the_waves_on_both_sides():
    frame = diary(300, 8, carry=0.8)
    gone = (frame["wave"] % 3 == 0) & (frame["person"] % 2 == 0)
    filled = hs.impute(frame.assign(b=frame["b"].mask(gone))).tables[0]
    for shift in (1, -1):
        ours, true = (rows["b"].diff(shift)[gone].std() for rows in (filled, frame))
        assert ours == pytest.approx(true, rel=0.15)


@pytest.mark.parametrize(("carry", "trend"), [(0.9, 0), (0, 6), (0.6, 10)])
def test_a_single_series_gets_no_false_edge(carry, trend):
    from scipy.signal import lfilter

    noise = lfilter([1], [1, -carry], np.random.default_rng(0).standard_normal((300, 5)), axis=0)
    frame = pd.DataFrame(noise + trend * np.linspace(0, 1, 300)[:, None])
    assert hs.discover(frame, time="row").edges.query("source != target").empty
    assert len(hs.discover(frame, independent=True).edges)
