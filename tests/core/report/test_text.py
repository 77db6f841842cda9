import numpy as np
import pandas as pd
import pytest

import halfseen as hs


@pytest.fixture(scope="module")
def frame():
    rng = np.random.default_rng(1)
    values = rng.normal(size=(300, 24)) + 1.2 * np.repeat(rng.normal(size=(300, 8)), 3, axis=1)
    values[:, 1] *= -1
    values[:30, 0] = np.nan
    return pd.DataFrame(values, columns=["red\x1b[31m\nline", *(f"x{j}" for j in range(1, 24))])


def test_a_result_is_a_screenful_and_cannot_act_on_the_terminal(frame):
    result = hs.analyze(frame, estimator="spearman", jobs=1)
    text = repr(result)
    assert "300 rows, 24 variables" in text
    assert f"{len(result.graph.edges)} edges" in text
    assert f"{len(result.graph.edges) - 10} more in .edges" in text
    assert "8 clusters" in text
    assert "x1 (-)" in text
    assert "\x1b" not in text
    assert len(text.splitlines()) < 35
    assert max(map(len, text.splitlines())) <= 88


def test_a_table_and_its_imputation_count_the_gaps(frame):
    assert "10% missing" in repr(hs.read(frame))
    assert "30 gaps filled" in repr(hs.impute(frame, imputer="mean"))
    assert "keeping 270 of 300 rows" in repr(hs.impute(frame, imputer="listwise"))


def test_an_estimate_leads_with_its_strongest_pair():
    matrix = [[1, 0.2, -0.7], [0.2, 1, 0], [-0.7, 0, 1]]
    lines = repr(hs.Estimate.from_matrix(matrix, 80, list("abc"))).splitlines()
    assert lines[0] == "Estimate: 3 variables, 80 rows"
    assert lines[3].split() == ["a", "c", "-0.70"]
