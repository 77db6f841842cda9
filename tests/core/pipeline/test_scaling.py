import numpy as np
import pandas as pd
import pytest
from support.designs import joined
from support.questionnaires import wellbeing

import halfseen as hs

CHAIN = {("age", "stress"), ("sleep", "stress"), ("mood", "sleep")}


def test_auto_and_a_partition_find_the_scales():
    frame, scales = wellbeing()
    for given in ("auto", hs.cluster(frame)):
        graph = hs.discover(frame, scales=given, outcomes=["mood"], stability=2)
        assert (graph.scales, joined(graph)) == (scales, CHAIN)
        assert graph.edges["stability"].min() == 1
    assert "sleep -> mood is there" in graph.explain("sleep", "mood")


def test_a_questionnaire_gets_both_graphs(tmp_path):
    frame, scales = wellbeing()
    result = hs.analyze(
        frame.rename(columns=lambda name: name.replace("mood_1", "mood_<b>")),
        tiers=[["age"], scales["stress"]],
    )
    assert len(result.graph.names) == 13
    assert joined(result.constructs) == CHAIN
    assert result.constructs.knowledge.tiers == (("age",), ("stress",))
    page = (result.save(tmp_path) / "report.html").read_text()
    assert page.index("Which constructs may") < page.index("Which items may")
    assert "mood_<b>" not in page
    saved = hs.load(tmp_path)
    assert saved.constructs.edges.equals(result.constructs.edges)
    assert saved.partition.reliability.equals(result.partition.reliability)
    assert pd.read_csv(tmp_path / "scale-scores.csv").shape == (1500, 3)


def test_other_tables_get_one():
    assert hs.analyze(hs.simulate("survey").data).constructs is None
    assert hs.analyze(hs.simulate("causal", discrete=1).data).constructs is None


def test_given_scales_make_the_graph_and_can_be_repeated(tmp_path):
    frame, scales = wellbeing(n=400)
    result = hs.analyze(frame, scales=scales, effect=("sleep", "mood"))
    assert (result.constructs, result.graph.scales) == (None, scales)
    assert hs.run(result.save(tmp_path), data=frame).graph.edges.equals(result.graph.edges)


def test_no_scale_to_find():
    with pytest.raises(hs.HalfseenError, match="No scales were found"):
        hs.discover(np.random.default_rng(0).normal(size=(200, 5)), scales="auto")
