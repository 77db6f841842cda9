import numpy as np
from support.normal_model import holed, table_of

import halfseen as hs
from halfseen_builtins.imputers.da import _Posterior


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
