import numpy as np
from support.imputers import correlated, impute, table_of


def test_cross_validation_beats_least_squares_on_few_rows():
    whole = correlated(90, 40, 0.5)
    values = whole.copy()
    values[:40, 0] = np.nan
    chosen, full = (impute(table_of(values), "pls", components=k) for k in (None, 39))
    assert 1 <= chosen.diagnostics["components"]["x0"] <= 3
    assert (chosen.completed[0] - whole).std() < 0.8 * (full.completed[0] - whole).std()
