import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import halfseen as hs
from halfseen.plugin import Column, Table

FILLING = ["copula", "mean", "em", "da", "pls"]
MODELLING = ["copula", "em", "da", "pls"]


def table_of(values):
    return Table(values, tuple(Column(f"x{j}", "continuous") for j in range(values.shape[1])))


def impute(table, name, jobs=1, seed=0, **options):
    return hs.impute(table, imputer={"name": name, **options}, jobs=jobs, seed=seed)


def correlated(n, p, r, seed=0):
    rng = np.random.default_rng(seed)
    return r**0.5 * rng.standard_normal((n, 1)) + (1 - r) ** 0.5 * rng.standard_normal((n, p))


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
def test_an_offset_of_1e9_changes_nothing_else(name):
    values = (correlated(200, 3, 0.5) * 2**20).round() / 2**20
    values[:50, 0] = values[30:70, 1] = np.nan
    plain, moved = (impute(table_of(values + offset), name).completed[0] for offset in (50, 1e9))
    np.testing.assert_allclose(moved - 1e9, plain - 50, atol=1e-4)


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


def test_copula_imputes_the_margin_and_not_the_observed_quantiles():
    whole = correlated(3000, 2, 0.9)
    values = whole.copy()
    values[whole[:, 0] < 0, 1] = np.nan
    found = impute(table_of(values), "copula")
    assert np.nanmean(values[:, 1]) > 0.6
    assert np.mean(found.completed, axis=(0, 1))[1] == pytest.approx(whole[:, 1].mean(), abs=0.1)
    assert [(note.code, note.variables) for note in found.notes] == [("tail-extrapolated", ("x1",))]


def test_copula_keeps_signs_floors_decimals_and_under_mcar_the_range():
    z = correlated(1500, 4, 0.8)
    whole = np.c_[z[:, 0], np.exp(z[:, 1]), np.maximum(z[:, 2] + 4, 3.5).round(1), z[:, 3]]
    values = whole.copy()
    values[z[:, 0] < -0.3, 1:3] = values[::3, 3] = np.nan
    filled = np.concatenate(impute(table_of(values), "copula").completed)
    assert 0 < filled[:, 1].min() < np.nanmin(values[:, 1])
    assert filled[:, 2].min() == 3.5
    assert (filled[:, 2] == filled[:, 2].round(1)).all()
    assert (filled[:, 2] == 3.5).mean() == pytest.approx((whole[:, 2] == 3.5).mean(), abs=0.05)
    assert np.ptp(filled[:, 3]) == np.nanmax(values[:, 3]) - np.nanmin(values[:, 3])


def test_mean_gives_the_mean_the_nearest_level_or_the_commonest():
    nan = np.nan
    values = np.array([[1, 1, 0], [2, 1, 2], [6, 10, 2], [3, 100, 1], [nan, nan, nan]])
    columns = (Column("a", "continuous"), Column("b", "ordinal"), Column("c", "nominal", (*"xyz",)))
    assert impute(Table(values, columns), "mean").completed[0][-1].tolist() == [3, 10, 2]


def test_listwise_keeps_the_complete_rows_or_names_the_columns_at_fault():
    values = correlated(20, 3, 0.5)
    values[:5, 1] = np.nan
    found = impute(table_of(values), "listwise")
    assert found.tables[0].index.tolist() == list(range(5, 20))
    np.testing.assert_array_equal(found.completed[0], values[5:])
    values[:18, 1] = np.nan
    with pytest.raises(hs.HalfseenError, match=r"2 of 20 rows.*'x1'"):
        impute(table_of(values), "listwise")


@pytest.mark.parametrize("n", [18, 300], ids=["rows", "cross-products"])
def test_pls_with_all_components_is_least_squares(n):
    values = correlated(n, 7, 0.5) * np.arange(1, 8)
    values[:5, 0] = np.nan
    x = np.c_[np.ones(n), values[:, 1:]]
    expected = x[:5] @ np.linalg.lstsq(x[5:], values[5:, 0])[0]
    filled = impute(table_of(values), "pls", components=99).completed[0]
    np.testing.assert_allclose(filled[:5, 0], expected, atol=1e-9)


def test_pls_with_fewer_components_is_scikit_learns():
    regression = pytest.importorskip("sklearn.cross_decomposition").PLSRegression(2, scale=False)
    values = correlated(100, 7, 0.5)
    values[:20, 0] = np.nan
    x = values[:, 1:] / values[:, 1:].std(axis=0)
    expected = regression.fit(x[20:], values[20:, 0]).predict(x[:20])
    filled = impute(table_of(values), "pls", components=2).completed[0]
    np.testing.assert_allclose(filled[:20, 0], expected, atol=1e-9)


def test_cross_validation_beats_least_squares_on_few_rows():
    whole = correlated(90, 40, 0.5)
    values = whole.copy()
    values[:40, 0] = np.nan
    chosen, full = (impute(table_of(values), "pls", components=k) for k in (None, 39))
    assert 1 <= chosen.diagnostics["components"]["x0"] <= 3
    assert (chosen.completed[0] - whole).std() < 0.8 * (full.completed[0] - whole).std()
