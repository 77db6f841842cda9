import numpy as np
import pytest
from support.questionnaires import answered, chain

import halfseen as hs


def test_omega_and_the_items_at_fault():
    whole = chain(4000, slope=0.2)
    frame = answered(whole, ["stress", "sleep", "mood"])[0]
    noise = np.random.default_rng(3).standard_normal((2, 4000))
    frame["mood_5"] = np.digitize(0.35 * whole["mood"] + noise[0], [-1.2, -0.4, 0.4, 1.2])
    frame["sleep_5"] = np.digitize(
        whole["sleep"] + 0.7 * whole["stress"] + noise[1], [-2, -0.6, 0.6, 2]
    )
    table = hs.cluster(frame).reliability.set_index("name")
    assert table.loc["stress", ["omega", "alpha"]].tolist() == pytest.approx(
        [4 / 4.64] * 2, abs=0.015
    )
    assert table["weakening"].sum() == ("mood_5",)
    assert table["cross_loading"].sum() == ("sleep_5",)
