from dataclasses import replace

import numpy as np
import pytest
from support.partitions import cluster, rows

import halfseen as hs


def test_scores_of_complete_rows_are_the_components():
    frame = rows().set_axis(range(5000, 6500))
    found = cluster(frame)
    component = frame.iloc[:, :4] @ found.variables.loading.iloc[:4].to_numpy()
    assert found.scores.columns.tolist() == ["cluster_1", "cluster_2"]
    assert found.scores.index.equals(frame.index)
    assert found.scores.cluster_1.corr(component) > 0.998
    assert np.allclose(found.scores.std(), 1, atol=0.01)


def test_new_rows_are_scored_from_the_members_that_they_have():
    frame = rows()
    found = cluster(frame)
    new = frame.iloc[:200, ::-1].copy()
    assert np.allclose(found.score(hs.read(new)), found.scores.iloc[:200])
    new.loc[:99, ["a1", "a2", "a4"]] = new.loc[:0, ["b1", "b2", "b3"]] = np.nan
    scores = found.score(hs.read(new))
    assert np.allclose(scores.cluster_1[:100], found.variables.loading[2] * new.a3[:100], atol=0.3)
    assert scores.isna().sum().tolist() == [0, 1]
    with pytest.raises(hs.HalfseenError, match="need 'b2'"):
        found.score(hs.read(frame.drop(columns="b2")))


def test_a_pair_of_opposites_is_scored_alike_whichever_comes_first():
    frame = rows()[["b2", "b1"]]
    found = cluster(frame)
    assert found.variables.reversed.tolist() == [True, False]
    assert np.allclose(found.score(hs.read(frame)), found.scores)


def test_scores_are_not_biased_by_members_seen_only_in_high_rows():
    frame = rows(4000)
    whole = cluster(frame)
    holed = frame.copy()
    holed.loc[frame.a2 < 0, ["a1", "a4"]] = np.nan
    found = hs.cluster(replace(whole.estimate, table=hs.read(holed)))
    errors = (found.scores - whole.scores).cluster_1.groupby(frame.a2 < 0).mean()
    assert errors.abs().max() < 0.06
