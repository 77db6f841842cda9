from dataclasses import replace

import numpy as np
import pytest

import halfseen as hs
from halfseen.plugin import Column, Table


@pytest.mark.parametrize("estimator", ["copula", "kendall", "pearson", "em"])
@pytest.mark.parametrize("imputer", ["copula", "mean", "em", "da", "pls"])
def test_imputed_cells_never_count_as_rows(gappy_chain, imputer, estimator):
    estimate = hs.correlate(gappy_chain, imputer=imputer, estimator=estimator, jobs=1)
    assert (estimate.sizes <= gappy_chain.overlap).all()
    assert (estimate.sizes > gappy_chain.overlap / 3).all()
    assert estimate.correlations[0, 3] == pytest.approx(0.5, abs=0.08)
    if imputer in ("copula", "da"):
        m = 5 if imputer == "da" else 20
        assert (estimate.draws_kind, estimate.draws.shape) == ("imputation", (m, 4, 4))
    else:
        assert estimate.draws is None


def test_the_draws_are_the_imputed_tables_correlations(gappy_chain):
    estimate = hs.correlate(gappy_chain, imputer="da", estimator="pearson", jobs=1)
    each = [table.corr() for table in hs.impute(gappy_chain, imputer="da", jobs=1).tables]
    np.testing.assert_allclose(estimate.draws, each)
    np.testing.assert_allclose(estimate.correlations, np.mean(each, axis=0))
    assert estimate.pair_n.loc["a", "d"] == 600


def test_imputations_that_disagree_cost_rows(gappy_chain):
    values = gappy_chain.values.copy()
    values[np.abs(values[:, 0]) > 0.4, 3] = np.nan
    table = replace(gappy_chain, values=values)
    estimate = hs.correlate(table, imputer={"name": "da", "m": 20}, estimator="pearson", jobs=1)
    assert estimate.sizes[0, 3] < table.overlap[0, 3] / 2


def test_listwise_claims_its_own_rows_and_passes_on_its_note(gappy_chain):
    estimate = hs.correlate(gappy_chain, imputer="listwise", estimator="pearson", jobs=1)
    assert estimate.n == 450
    assert (estimate.sizes == 450).all()
    np.testing.assert_allclose(estimate.correlations, np.corrcoef(gappy_chain.values[150:].T))
    assert [note.code for note in estimate.notes] == ["rows-deleted"]


def test_listwise_may_lose_a_level_or_a_whole_column(gappy_chain):
    values = gappy_chain.values.copy()
    values[:, 0] = np.r_[np.zeros(20), 1 + (values[20:, 3] > 0)]
    values[:, 3] = np.arange(600) < 20
    columns = (Column("a", "nominal", (*"xyz",)), *gappy_chain.columns[1:3], Column("d", "binary"))
    estimate = hs.correlate(Table(values, columns), imputer="listwise", estimator="em", jobs=1)
    expected = np.corrcoef(values[150:, 0], values[150:, 2])[0, 1]
    assert estimate.matrix.loc["a=z", "c"] == pytest.approx(expected)
    assert estimate.untestable[3].tolist() == [True, True, True, False]
    assert not estimate.untestable[:3, :3].any()


@pytest.mark.parametrize("imputer", ["copula", "mean", "da"])
def test_a_pair_never_seen_together_stays_untestable(gappy_chain, imputer):
    values = gappy_chain.values.copy()
    values[:300, 0] = values[300:, 3] = np.nan
    table = replace(gappy_chain, values=values)
    estimate = hs.correlate(table, imputer=imputer, estimator="pearson", jobs=1)
    assert np.argwhere(estimate.untestable).tolist() == [[0, 3], [3, 0]]
    assert estimate.sizes[0, 3] == 0
