import numpy as np
import pandas as pd
import pytest
from support.designs import diary, joined, note, schools
from support.questionnaires import answered, chain, wellbeing

import halfseen as hs

CHAIN = {("age", "stress"), ("sleep", "stress"), ("mood", "sleep")}


def test_error_of_measurement_neither_weakens_nor_adds_an_edge():
    frame, scales = wellbeing(n=4000)
    graph = hs.discover(hs.ampute(frame, "mcar", rate=0.1), scales=scales)
    assert (joined(graph), graph.scales) == (CHAIN, scales)
    assert graph.estimate.matrix.loc["sleep", "mood"] == pytest.approx(0.6, abs=0.03)
    assert [scale.reversed for scale in graph.estimate.scales] == [
        (f"{name}_2",) for name in scales
    ]
    assert ("mood", "stress") in joined(hs.discover(graph.scores))


def test_worse_items_are_worth_fewer_rows():
    sizes = []
    for noise in (0.4, 1.5):
        frame, scales = answered(chain(), ["stress", "sleep", "mood"], noise=noise)
        sizes.append(hs.discover(frame, scales=scales).estimate.pair_n.loc["sleep", "mood"])
    assert sizes[1] < sizes[0] / 2 < 750


def test_a_matrix_will_do_and_no_order_matters():
    frame, scales = wellbeing()
    assert joined(hs.discover(hs.Estimate.from_matrix(frame.corr(), 1500), scales=scales)) == CHAIN
    turned = {name: items[::-1] for name, items in reversed(scales.items())}
    assert hs.discover(frame.iloc[:, ::-1], scales=turned).edges.equals(
        hs.discover(frame, scales=scales).edges
    )


def test_a_scale_of_one_item_is_that_item():
    frame, scales = wellbeing()
    plain, named = (
        hs.discover(frame, scales=scales | more, exogenous=[]) for more in ({}, {"a": "age"})
    )
    np.testing.assert_allclose(named.estimate.correlations, plain.estimate.correlations, atol=1e-9)
    assert named.scales["a"] == ["age"]


def test_items_that_do_not_cohere():
    frame, scales = wellbeing()
    noise = pd.DataFrame(np.random.default_rng(5).integers(5, size=(1500, 3)), columns=[*"xyz"])
    frame = frame.join(noise)
    with pytest.raises(hs.HalfseenError, match="'junk' do not cohere"):
        hs.discover(frame, scales={"junk": [*"xyz"]})
    stray = hs.discover(frame, scales={"mood": [*scales["mood"], "x"]})
    assert "'mood' does not cohere with 'x'" in note(stray.estimate, "scale-incoherent")
    blend = hs.discover(frame, scales={"both": scales["mood"] + scales["stress"]})
    assert "fall into parts" in note(blend.estimate, "scale-incoherent")


def test_scales_over_waves_and_in_groups():
    frame, scales = answered(diary(500), "abc", noise=0.5)
    assert joined(hs.discover(frame, scales=scales)) == {
        ("a", "b"),
        ("a[t-1]", "c"),
        *((x, f"{x}[t-1]") for x in "abc"),
    }
    frame, scales = answered(schools(), "abc", noise=0.5)
    assert joined(hs.discover(frame, scales=scales)) & {("a", "b"), ("a", "c"), ("c", "funds")} == {
        ("a", "b"),
        ("c", "funds"),
    }
