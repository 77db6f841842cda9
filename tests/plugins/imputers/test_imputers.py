import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.imputers import FILLING, correlated, impute, table_of

import halfseen as hs
from halfseen.plugin import Column, Table

MODELLING = ["copula", "em", "da", "pls"]


def mixed(n=300, rate=0.15, seed=0):
    """A table with gaps in every kind of column, and its values without them."""
    rng, z = np.random.default_rng(seed + 1), correlated(n, 4, 0.6, seed)
    site = rng.permutation(n) % 3
    grade, dose = np.digitize(z[:, 1], [-0.5, 0.5]), np.digitize(z[:, 2], [-0.5, 0.5])
    whole = np.c_[np.exp(z[:, 0]), grade, 10.0**dose, z[:, 3] > 0, site, z[:, 0] + 6 * (site == 1)]
    whole[:, 5] += rng.standard_normal(n) + 3 * (site == 2)
    columns = (
        Column("amount", "continuous"),
        Column("grade", "ordinal", ("low", "mid", "high")),
        Column("dose", "ordinal"),
        Column("smoker", "binary", (False, True)),
        Column("site", "nominal", ("north", "south", "west")),
        Column("level", "continuous"),
    )
    return Table(np.where(rng.random(whole.shape) < rate, np.nan, whole), columns), whole


@pytest.mark.parametrize("name", FILLING)
@given(n=st.integers(40, 90), rate=st.floats(0, 0.35), seed=st.integers(0, 999))
def test_observed_cells_stay_and_every_gap_gets_a_valid_value(name, n, rate, seed):
    table, _ = mixed(n, rate, seed)
    before, seen = table.values.copy(), ~np.isnan(table.values)
    options = {"da": {"m": 2, "steps": 5}, "copula": {"m": 2, "max_sweeps": 128}}.get(name, {})
    for values in impute(table, name, **options).completed:
        assert np.isfinite(values).all()
        assert (values[seen] == before[seen]).all()
        for j in (1, 2, 3, 4):
            assert set(values[:, j]) == set(before[seen[:, j], j])
    np.testing.assert_array_equal(table.values, before)


def test_copula_is_the_default():
    assert hs.method("imputer").name == "copula"


@pytest.mark.parametrize("name", MODELLING)
def test_a_nominal_gap_follows_the_other_columns(name):
    table, whole = mixed(900)
    informed = np.isnan(table.values[:, 4]) & ~np.isnan(table.values[:, 5])
    assert (impute(table, name).completed[0][informed, 4] == whole[informed, 4]).mean() > 0.55


@pytest.mark.parametrize("name", ["copula", "da"])
def test_imputations_differ_from_each_other_and_not_by_jobs_or_column_order(name):
    values = correlated(2200, 12, 0.4)
    values[np.random.default_rng(1).random(values.shape) < 0.25] = np.nan
    table = table_of(values)
    one = impute(table, name, m=3).completed
    two = impute(table.select(table.names[::-1]), name, jobs=2, m=3).completed
    np.testing.assert_array_equal(one, np.array(two)[..., ::-1])
    other = impute(table, name, seed=1, m=1).completed
    assert len({filled[np.isnan(values)].sum() for filled in (*one, *other)}) == 4


@pytest.mark.parametrize("name", MODELLING)
def test_near_duplicates_fill_each_other(name):
    whole = correlated(400, 4, 0.3)
    whole[:, 3] = whole[:, 0] + 1e-9 * whole[:, 3]
    values = whole.copy()
    values[:40, 0] = values[40:80, 3] = values[70:100, 1] = np.nan
    errors = (impute(table_of(values), name).completed[0] - whole)[:80, [0, 3]]
    assert np.abs(errors).mean() < 0.1


@pytest.mark.parametrize("name", FILLING)
@pytest.mark.parametrize("shape", ["wide", "never together", "empty row", "no gaps"])
def test_awkward_shapes_get_values_of_a_sane_size(name, shape):
    values = correlated(15, 30, 0.3) if shape == "wide" else correlated(120, 4, 0.3)
    if shape == "wide":
        values[np.random.default_rng(2).random(values.shape) < 0.1] = np.nan
    elif shape == "never together":
        values[:60, 0] = values[60:, 1] = np.nan
    elif shape == "empty row":
        values[5] = np.nan
    assert np.abs(impute(table_of(values), name).completed).max() < 15


@pytest.mark.parametrize("name", MODELLING)
def test_the_predictor_serves_new_rows_one_by_one_or_together(name):
    table, _ = mixed(600)
    ordered = sorted(table.names)
    predict = pickle.loads(pickle.dumps(impute(table.select(ordered), name).predict))
    new, whole = mixed(200, seed=5)
    values, whole = new.select(ordered).values, replace(new, values=whole).select(ordered).values
    filled, j = predict(values), ordered.index("level")
    np.testing.assert_allclose(predict(values[7:9]), filled[7:9], atol=1e-9)
    gaps = np.isnan(values[:, j])
    assert (filled - whole)[gaps, j].std() < 0.75 * whole[gaps, j].std()
