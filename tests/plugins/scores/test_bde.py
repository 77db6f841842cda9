import numpy as np
import pandas as pd
import pytest
from support.levels import cut, interaction, noisy, pairs
from support.order import exact
from support.scores import bound

import halfseen as hs


def test_every_discrete_column_counts_by_its_level_unless_declared_latent():
    assert hs.discover(cut(n=500), score="bde", jobs=1).recorded == ("g",)
    assert hs.discover(cut(n=500), score="bde", latent=["g"], jobs=1).recorded == ()


def test_it_finds_what_correlations_miss_whatever_the_estimator():
    frame = pd.DataFrame({"a": np.random.default_rng(1).integers(3, size=1500)})
    frame["b"] = noisy(1 * (frame["a"] == 1), 2, np.random.default_rng(0), 0.5)
    bde, bic = (hs.discover(frame, estimator="kendall", score=s) for s in ("bde", "bic"))
    assert (pairs(bde), pairs(bic)) == ({"ab"}, set())


def test_a_heavy_prior_weakens_the_evidence_for_a_parent():
    estimate = hs.correlate(interaction(), estimator="kendall")
    light, heavy = (bound({"name": "bde", "prior": prior}, estimate) for prior in (1, 1e4))
    assert light(3, ()) - light(3, (2,)) > 2 * (heavy(3, ()) - heavy(3, (2,))) > 0


def test_a_matrix_alone_is_refused():
    with pytest.raises(hs.HalfseenError, match="counts rows"):
        hs.discover(exact(np.eye(3)), score="bde")
