import numpy as np
import pytest
from support.questionnaires import answered, chain, facets

import halfseen as hs


@pytest.mark.parametrize("options", [{}, {"k": 3}, {"clustering": "hierarchical"}])
def test_covariates_stay_out_whatever_their_names(options):
    whole, noise = chain(slope=0.3), np.random.default_rng(1).standard_normal(1500)
    frame = answered(whole, ["stress", "sleep", "mood"])[0].rename(columns={"age": "v1"})
    found = hs.cluster(frame.assign(v2=1 + (whole["mood"] + 2 * noise > 0)), **options)
    assert found.labels[found.labels == 0].index.tolist() == ["v1", "v2"]
    assert found.k == 3


def test_a_symptom_that_no_one_had_badly_is_still_an_item():
    frame = facets(3, 1, items=5, cuts=[0.5, 1.1, 1.7])[0]
    found = hs.cluster(frame.assign(aa_1=frame["aa_1"].clip(upper=2), ba_1=1 * (frame["ba_1"] > 2)))
    assert found.labels.min() == 1


def test_a_table_of_measurements_keeps_its_clusters():
    labels = hs.cluster(hs.simulate("survey").data).labels
    assert labels["bmi"] == labels["waist"] > 0
