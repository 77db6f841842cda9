import pytest
from support.questionnaires import facets

import halfseen as hs


@pytest.mark.parametrize(
    "cuts", [[-1.2, -0.4, 0.4, 1.2], [0.2], [0.5, 1.1, 1.7]], ids=["five", "binary", "skewed"]
)
def test_both_levels(cuts):
    found = hs.cluster(facets(items=5, cuts=cuts)[0])
    assert hs.metrics.adjusted_rand(found, [name[:2] for name in found.names]) > 0.9
    assert hs.metrics.adjusted_rand(found.broad, [name[0] for name in found.names]) == 1
    assert found.broad.scores.shape == (800, 3)
    assert found.broad.reliability["items"].tolist() == [15] * 3


def test_none_where_the_data_have_one_level():
    assert hs.cluster(facets(8, 1)[0]).broad is None
    assert hs.cluster(hs.simulate("groups", sizes=(20, 20, 5, 5, 4), rho=0).data).broad is None
    assert hs.cluster(facets()[0], k=9).broad is None


def test_a_cluster_that_goes_with_no_other_stays_itself():
    frame = facets()[0].join(facets(1, 1, seed=7)[0].add_prefix("z"))
    found = hs.cluster(frame).broad
    assert hs.metrics.adjusted_rand(found, [name[0] for name in found.names]) == 1
