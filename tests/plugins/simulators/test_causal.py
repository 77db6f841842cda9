import numpy as np
import pandas as pd
import pytest

import halfseen as hs


@pytest.mark.parametrize("name", ["causal", "asia"])
def test_only_the_moral_graph_has_partial_correlations(name):
    made = hs.simulate(name, n=5, seed=2)
    family = made.dag + np.eye(len(made.dag))
    assert ((np.abs(np.linalg.inv(made.correlations)) > 1e-9) == (family @ family.T > 0)).all()


def test_a_network_file_gives_the_graph(tmp_path):
    path = tmp_path / "network.csv"
    pd.DataFrame([[1, 0.75], [0, 1]], list("ab"), list("ab")).to_csv(path)
    assert hs.simulate("causal", network=path).correlations[0, 1] == pytest.approx(0.6)
    with pytest.raises(hs.HalfseenError, match="would be ignored"):
        hs.simulate("causal", network=path, p=5)
    pd.DataFrame([[1, 0.75], [0.2, 1]], list("ab"), list("ab")).to_csv(path)
    with pytest.raises(hs.HalfseenError, match="cycle"):
        hs.simulate("causal", network=path)
