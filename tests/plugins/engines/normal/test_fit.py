import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.normal_model import em, holed, table_of

import halfseen as hs
from halfseen.plugin import Context


@given(
    st.integers(30, 200),
    st.integers(2, 7),
    st.floats(0, 0.5),
    st.sampled_from([None, 3.0]),
    st.integers(0, 999),
)
def test_the_likelihood_never_falls(n, p, rate, ridge, seed):
    history = em(holed(n, p, rate, seed), ridge=ridge).diagnostics["log_likelihood"]
    assert np.diff(history).min(initial=0) > -1e-7


def test_one_column_loses_exactly_its_share_of_information():
    values = holed(200, 1, 0)
    values[:70] = np.nan
    found = hs.method("imputer", "em").impute(table_of(values), Context())
    assert found.diagnostics["worst_fraction"] == pytest.approx(0.35, abs=1e-4)


def test_the_worst_fraction_is_that_of_the_regression():
    values = holed(400, 4, 0)
    gaps = values[:, 0] > 0.3
    values[gaps, 3] = np.nan
    x = np.c_[np.ones(400), values[:, :3]]
    exact = np.linalg.eigvals(np.linalg.solve(x.T @ x, x[gaps].T @ x[gaps])).real.max()
    assert em(values).diagnostics["worst_fraction"] == pytest.approx(exact, abs=2e-3)


def test_the_ridge_shrinks_by_its_weight():
    values = holed(50, 2, 0)
    plain, shrunk = em(values), em(values, ridge=10)
    assert shrunk.correlations[0, 1] == pytest.approx(plain.correlations[0, 1] * 50 / 60)
    assert (plain.diagnostics["ridge"], plain.notes, shrunk.notes) == (0, (), ())
