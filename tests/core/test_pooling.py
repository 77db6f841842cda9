from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import halfseen as hs
from halfseen.plugin import Column, Table


def test_pool_follows_barnard_and_rubin():
    pooled = hs.pool([1.0, 2.0, 3.0], [0.5, 1.0, 1.5], df=10).iloc[0]
    total, share = 7 / 3, 4 / 7
    old, observed = 2 / share**2, 11 / 13 * 10 * (1 - share)
    df = old * observed / (old + observed)
    assert (pooled["estimate"], pooled["within"], pooled["between"]) == (2, 1, 1)
    assert pooled["df"] == pytest.approx(df)
    assert pooled["upper"] == pytest.approx(2 + stats.t.ppf(0.975, df) * total**0.5)
    assert pooled["p_value"] == pytest.approx(2 * stats.t.sf(2 / total**0.5, df))
    assert pooled["missing_information"] == pytest.approx((4 / 3 + 2 / (df + 3)) / (4 / 3 + 1))


def test_pool_holds_without_variance_between_or_within():
    assert hs.pool([0.1] * 3, [4] * 3).loc[0, "upper"] == pytest.approx(0.1 + 2 * 1.959964)
    assert hs.pool([0.1] * 3, [4] * 3, df=20).loc[0, "df"] == pytest.approx(20 * 21 / 23)
    assert hs.pool([1, 2, 3], [0, 0, 0]).loc[0, "df"] == pytest.approx(2)
    assert hs.pool([5, 5], [0, 0]).loc[0, ["lower", "upper"]].tolist() == [5, 5]


def test_pool_matches_quantities_by_name():
    estimates = [pd.Series({"a": 1.0, "b": 5.0}), pd.Series({"b": 7.0, "a": 3.0})]
    pooled = hs.pool(estimates, [pd.Series({"b": 9.0, "a": 4.0})] * 2)
    assert pooled[["estimate", "within"]].to_dict("index") == {
        "a": {"estimate": 2, "within": 4},
        "b": {"estimate": 6, "within": 9},
    }


@pytest.mark.parametrize(
    ("estimates", "variances", "options", "message"),
    [
        ([1], [1], {}, "2 imputations"),
        ([1, 2], [1, 1, 1], {}, "shape"),
        ([1, 2], [1, -1], {}, "negative"),
        ([1, np.nan], [1, 1], {}, "missing"),
        (["a", "b"], [1, 1], {}, "number"),
        ([1, 2], [1, 1], {"level": 95}, "level"),
        ([1, 2], [1, 1], {"df": 0}, "df"),
    ],
)
def test_pool_refuses_bad_input(estimates, variances, options, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.pool(estimates, variances, **options)


@pytest.fixture
def chain():
    """a -> b -> c -> d, with gaps in b and c."""
    values = np.random.default_rng(3).standard_normal((600, 4)).cumsum(axis=1)
    values[:120, 1] = values[90:150, 2] = np.nan
    return Table(values, tuple(Column(name, "continuous") for name in "abcd"))


@pytest.mark.parametrize("estimator", ["copula", "kendall", "pearson", "em"])
@pytest.mark.parametrize("imputer", ["copula", "mean", "em", "da", "pls"])
def test_imputed_cells_never_count_as_rows(chain, imputer, estimator):
    estimate = hs.correlate(chain, imputer=imputer, estimator=estimator, jobs=1)
    assert (estimate.sizes <= chain.overlap).all()
    assert (estimate.sizes > chain.overlap / 3).all()
    assert estimate.correlations[0, 3] == pytest.approx(0.5, abs=0.08)
    if imputer in ("copula", "da"):
        assert (estimate.draws_kind, estimate.draws.shape) == ("imputation", (5, 4, 4))
    else:
        assert estimate.draws is None


def test_the_draws_are_the_imputed_tables_correlations(chain):
    estimate = hs.correlate(chain, imputer="da", estimator="pearson", jobs=1)
    each = [table.corr() for table in hs.impute(chain, imputer="da", jobs=1).tables]
    np.testing.assert_allclose(estimate.draws, each)
    np.testing.assert_allclose(estimate.correlations, np.mean(each, axis=0))
    assert estimate.pair_n.loc["a", "d"] == 600


def test_imputations_that_disagree_cost_rows(chain):
    values = chain.values.copy()
    values[np.abs(values[:, 0]) > 0.4, 3] = np.nan
    table = replace(chain, values=values)
    estimate = hs.correlate(table, imputer={"name": "da", "m": 20}, estimator="pearson", jobs=1)
    assert estimate.sizes[0, 3] < table.overlap[0, 3] / 2


def test_an_imputer_feeds_a_search(chain):
    edges = hs.discover(chain, imputer="da", estimator="pearson", search="pc", jobs=1).edges
    assert sorted(map(sorted, edges[["source", "target"]].to_numpy())) == [
        [*"ab"],
        [*"bc"],
        [*"cd"],
    ]


def test_listwise_claims_its_own_rows_and_passes_on_its_note(chain):
    estimate = hs.correlate(chain, imputer="listwise", estimator="pearson", jobs=1)
    assert estimate.n == 450
    assert (estimate.sizes == 450).all()
    np.testing.assert_allclose(estimate.correlations, np.corrcoef(chain.values[150:].T))
    assert [note.code for note in estimate.notes] == ["rows-deleted"]


def test_listwise_may_lose_a_level_or_a_whole_column(chain):
    values = chain.values.copy()
    values[:, 0] = np.r_[np.zeros(20), 1 + (values[20:, 3] > 0)]
    values[:, 3] = np.arange(600) < 20
    columns = (Column("a", "nominal", (*"xyz",)), *chain.columns[1:3], Column("d", "binary"))
    estimate = hs.correlate(Table(values, columns), imputer="listwise", estimator="em", jobs=1)
    expected = np.corrcoef(values[150:, 0], values[150:, 2])[0, 1]
    assert estimate.matrix.loc["a=z", "c"] == pytest.approx(expected)
    assert estimate.untestable[3].tolist() == [True, True, True, False]
    assert not estimate.untestable[:3, :3].any()


@pytest.mark.parametrize("imputer", ["copula", "mean", "da"])
def test_a_pair_never_seen_together_stays_untestable(chain, imputer):
    values = chain.values.copy()
    values[:300, 0] = values[300:, 3] = np.nan
    table = replace(chain, values=values)
    estimate = hs.correlate(table, imputer=imputer, estimator="pearson", jobs=1)
    assert np.argwhere(estimate.untestable).tolist() == [[0, 3], [3, 0]]
    assert estimate.sizes[0, 3] == 0
