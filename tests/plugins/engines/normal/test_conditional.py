import numpy as np
import pytest
from scipy import stats
from support.normal_model import em, holed, parameters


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
