from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import halfseen as hs
from halfseen.linalg import to_correlation


def estimate_of(values, starts):
    """The estimate of complete Gaussian rows, with exact posterior draws."""
    n, p = len(values), len(starts) - 1
    found = np.corrcoef(values.T)
    draws = to_correlation(stats.invwishart(n - 1, found).rvs(200, random_state=0))
    plain = hs.Estimate.from_matrix(np.eye(p), n)
    return replace(
        plain, correlations=found, starts=np.array(starts), draws=draws, draws_kind="posterior"
    )


def p_value(name, estimate, *query):
    ess = hs.method("ess", "local").bind(estimate)
    return hs.method("test", name).bind(estimate, None, ess)(np.array([query]))[0]


def rows(n, q, seed=0):
    return np.random.default_rng(seed).standard_normal((n, q))


def test_fisher_z_follows_its_formula():
    estimate = hs.Estimate.from_matrix([[1, 0.5, 0.4], [0.5, 1, 0.6], [0.4, 0.6, 1]], 50)
    r = (0.4 - 0.5 * 0.6) / np.sqrt(0.75 * 0.64)
    expected = 2 * stats.norm.sf(np.arctanh(r) * np.sqrt(50 - 1 - 3))
    assert p_value("fisher-z", estimate, 0, 2, 1) == pytest.approx(expected, rel=1e-12)


def test_a_block_against_one_column_is_the_f_test_of_a_regression():
    values = rows(30, 6)

    def residual(columns):
        design = np.column_stack([np.ones(30), values[:, columns]])
        return np.linalg.lstsq(design, values[:, 3])[1][0]

    small, large = residual([4, 5]), residual([0, 1, 2, 4, 5])
    expected = stats.f.sf((small - large) / 3 / (large / 24), 3, 24)
    estimate = estimate_of(values, [0, 3, 4, 6])
    assert p_value("fisher-z", estimate, 0, 1, 2) == pytest.approx(expected)
    assert p_value("fisher-z", estimate, 1, 0, 2) == pytest.approx(expected)


@pytest.mark.parametrize("name", ["fisher-z", "posterior"])
@pytest.mark.parametrize("starts", [[0, 1, 2, 3], [0, 3, 7, 9]])
def test_uniform_under_independence_and_small_otherwise(name, starts):
    def chain(seed):
        values = rows(300, starts[-1], seed)
        values[:, [0, starts[1]]] += values[:, -1:]
        return estimate_of(values, starts)

    estimates = [chain(seed) for seed in range(120)]
    assert stats.kstest([p_value(name, e, 0, 1, 2) for e in estimates], "uniform").pvalue > 0.01
    assert p_value(name, estimates[0], 0, 1) < 1e-6


@pytest.mark.parametrize("name", ["fisher-z", "posterior"])
def test_too_few_rows_or_an_untestable_pair_give_nan(name):
    estimate = estimate_of(rows(50, 4), range(5))
    tiny = replace(estimate, sizes=np.full((4, 4), 5.0), n=5)
    assert p_value(name, tiny, 0, 1, 2) > 0
    assert np.isnan(p_value(name, tiny, 0, 1, 2, 3))
    estimate.untestable[0, 1] = estimate.untestable[1, 0] = True
    assert np.isnan(p_value(name, estimate, 0, 1, 2))
    assert p_value(name, estimate, 0, 2, 1) > 0


@pytest.mark.parametrize("change", [{"draws": None}, {"draws_kind": "imputation"}])
def test_posterior_says_what_it_needs(change):
    estimate = replace(estimate_of(rows(50, 3), range(4)), **change)
    with pytest.raises(hs.HalfseenError, match=r"posterior draws.*'copula'"):
        hs.discover(estimate, search="pc", test="posterior")
