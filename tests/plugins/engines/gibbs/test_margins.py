import numpy as np
import pytest
from support.imputers import correlated, impute, table_of


def test_copula_imputes_the_margin_and_not_the_observed_quantiles():
    whole = correlated(3000, 2, 0.9)
    values = whole.copy()
    values[whole[:, 0] < 0, 1] = np.nan
    found = impute(table_of(values), "copula")
    assert np.nanmean(values[:, 1]) > 0.6
    assert np.mean(found.completed, axis=(0, 1))[1] == pytest.approx(whole[:, 1].mean(), abs=0.1)
    assert [(note.code, note.variables) for note in found.notes] == [("tail-extrapolated", ("x1",))]
