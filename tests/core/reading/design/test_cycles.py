import numpy as np
import pandas as pd
import pytest

import halfseen as hs


@pytest.mark.parametrize("size", [0, 2])
def test_a_shared_season_makes_no_edge(size):
    noise = np.random.default_rng(0).standard_normal((300, 4))
    frame = pd.DataFrame(noise + size * np.sin(np.arange(300) * np.pi / 6)[:, None])
    graph = hs.discover(frame, time="row")
    assert graph.estimate.table.design.rows.cycles == pytest.approx((12,) * bool(size), abs=0.05)
    assert graph.edges.empty
