"""Wrong indices disagree with clue and mclust, also where those give 0 / 0."""

import numpy as np
import pytest

from halfseen import metrics


def test_one_index_for_another(disagreements, monkeypatch):
    for index in ("ochiai", "adjusted_rand"):
        monkeypatch.setattr(metrics, index, metrics.modified_rand)
    assert "20 pairs of partitions: ochiai" in disagreements("indices")
    assert "20 pairs of partitions: adjusted_rand" in disagreements("adjusted-rand")


@pytest.mark.parametrize("value", [0, 1, np.nan])
@pytest.mark.parametrize(
    ("check", "index"), [("indices", "ochiai"), ("adjusted-rand", "adjusted_rand")]
)
def test_one_value_wherever_a_partition_is_all_singletons(
    disagreements, monkeypatch, check, index, value
):
    right = getattr(metrics, index)
    monkeypatch.setattr(metrics, index, lambda a, b: value if len({*b}) == len(b) else right(a, b))
    assert disagreements(check) == {f"singletons: {index}"}
