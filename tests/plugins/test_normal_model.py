import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import halfseen as hs
from halfseen.plugin import Column, Context, Table
from halfseen_builtins.engines.normal.patterns import Patterns
from halfseen_builtins.imputers.da import _Posterior


def table_of(values):
    return Table(values, tuple(Column(f"x{j}", "continuous") for j in range(values.shape[1])))


def holed(n, p, rate, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.standard_normal((n, 1)) + rng.standard_normal((n, p)) * rng.uniform(0.5, 2, p)
    return np.where(rng.random((n, p)) < rate, np.nan, values + np.arange(p))


def em(values, **options):
    return hs.correlate(table_of(values), estimator={"name": "em", **options}, jobs=1)


def parameters(estimate):
    mean, deviations = (
        np.array(list(estimate.diagnostics[key].values()))
        for key in ("means", "standard_deviations")
    )
    return mean, estimate.correlations * np.outer(deviations, deviations)


def textbook_step(values, mean, covariance):
    filled, extra = values.copy(), np.zeros_like(covariance)
    for row in filled:
        m, o = np.isnan(row), ~np.isnan(row)
        slopes = np.linalg.solve(covariance[np.ix_(o, o)], covariance[np.ix_(o, m)])
        row[m] = mean[m] + (row[o] - mean[o]) @ slopes
        extra[np.ix_(m, m)] += covariance[np.ix_(m, m)] - covariance[np.ix_(m, o)] @ slopes
    return filled, filled.mean(axis=0), np.cov(filled.T, bias=True) + extra / len(values)


@pytest.mark.parametrize(
    ("n", "p", "rate"),
    [(400, 40, 0.15), (600, 3, 0.3), (2500, 12, 0.3)],
    ids=["a pattern a row", "few patterns", "several blocks"],
)
def test_em_is_a_fixed_point_of_the_row_by_row_step(n, p, rate):
    values = holed(n, p, rate)
    mean, covariance = parameters(em(values))
    filled, next_mean, next_covariance = textbook_step(values, mean, covariance)
    np.testing.assert_allclose(next_mean, mean, atol=1e-7)
    np.testing.assert_allclose(next_covariance, covariance, atol=1e-7)
    imputed = hs.impute(table_of(values), imputer="em", jobs=1).completed[0]
    np.testing.assert_allclose(imputed, filled, atol=1e-6)


def test_the_log_likelihood_is_that_of_the_observed_cells():
    values = holed(150, 4, 0.2)
    estimate = em(values)
    mean, covariance = parameters(estimate)
    expected = sum(
        stats.multivariate_normal(mean[o], covariance[np.ix_(o, o)]).logpdf(row[o])
        for row, o in zip(values, ~np.isnan(values), strict=True)
        if o.any()
    )
    assert estimate.diagnostics["log_likelihood"][-1] == pytest.approx(expected)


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


def test_a_singular_covariance_gets_a_reported_ridge_unless_it_is_forbidden():
    values = holed(200, 4, 0)
    values[:, 3] = values[:, 0] + values[:, 1]
    values[:30, 3] = np.nan
    estimate = em(values)
    assert estimate.diagnostics["ridge"] == 1
    assert [note.code for note in estimate.notes] == ["ridge"]
    with pytest.raises(hs.HalfseenError, match="`ridge`"):
        em(values, ridge=0)


def test_stopping_early_is_reported():
    assert [note.code for note in em(holed(100, 4, 0.3), iterations=2).notes] == ["not-converged"]


def test_compact_rows_draw_the_same_cross_products():
    rows = np.c_[np.ones(60), holed(60, 3, 0)]
    rows[:20, 2:] = rows[20:32, 1] = np.nan
    precision = np.linalg.inv(np.eye(4) + 0.5)
    samples = []
    for seed, compact in enumerate((True, False)):
        patterns = Patterns(rows, Context(seed), compact)
        samples.append(np.array([patterns.draw(precision) for _ in range(4000)]))
    error = samples[1].std(axis=0) / np.sqrt(4000) + 1e-9
    expected = patterns.expect(precision)[0]
    for sample in samples:
        assert (np.abs(sample.mean(axis=0) - expected) < 4 * error).all()
    np.testing.assert_allclose(*np.std(samples, axis=1), rtol=0.06, atol=1e-9)


def test_the_p_step_draws_from_the_normal_inverse_wishart():
    values = holed(14, 3, 0)
    rows = np.c_[np.ones(14), values]
    posterior = _Posterior(14, 4, 0, np.random.default_rng(0))
    draws = np.array([posterior.draw(rows.T @ rows) for _ in range(10_000)])
    covariances = np.linalg.inv(draws[:, 1:, 1:])
    means = -(covariances @ draws[:, 1:, :1])[..., 0]
    expected = np.cov(values.T) * 13 / (13 - 3 - 1)
    np.testing.assert_allclose(covariances.mean(axis=0), expected, atol=0.04 * expected.max())
    np.testing.assert_allclose(means.mean(axis=0), values.mean(axis=0), atol=0.03)
    np.testing.assert_allclose(means.var(axis=0), expected.diagonal() / 14, rtol=0.08)


def test_imputations_are_spaced_by_the_worst_fraction():
    table = table_of(holed(200, 4, 0.4))
    found = hs.impute(table, imputer="da", jobs=1).diagnostics
    assert found["steps"] == np.ceil(np.log(0.01) / np.log(found["worst_fraction"]))
    hurried = hs.impute(table, imputer={"name": "da", "steps": 1}, jobs=1)
    assert [note.code for note in hurried.notes] == ["imputations-dependent"]
