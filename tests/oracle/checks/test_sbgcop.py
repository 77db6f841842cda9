"""Wrong posteriors disagree with sbgcop, or with the truth."""

from dataclasses import replace

from halfseen_oracle import replay


def test_a_biased_posterior(disagreements, wrong, shrunk):
    found = disagreements("copula", wrong("estimator.copula", "estimate", shrunk(0.1)))
    assert "normal, 60 x 4: mean of the posterior, in MC errors" in found


def test_a_narrow_posterior(disagreements, wrong):
    def narrowed(found):
        return replace(found, draws=(found.draws + found.correlations) / 2)

    found = disagreements("copula", wrong("estimator.copula", "estimate", narrowed))
    assert "normal, 60 x 4: variance of the posterior, in MC errors" in found


def test_only_a_plugin_may_omit_its_draws(wrong, spoil):
    omission = "estimator.copula", "estimate", lambda e: replace(e, draws=None, draws_kind=None)
    assert replay(only="copula", swap=wrong(*omission)).verdict == "nothing checked"
    spoil(*omission)
    assert replay(only="copula").verdict == "failed"


def test_an_estimator_that_is_biased_under_mar(disagreements):
    found = disagreements("copula-mar", {"estimator.copula": "kendall"})
    assert found == {"y missing where x < 0: distance from the truth"}


def test_an_estimate_further_from_sbgcop_than_its_bias_explains(disagreements, wrong, shrunk):
    found = disagreements("copula-mar", wrong("estimator.copula", "estimate", shrunk(-0.5)))
    assert "y missing where x < 0: correlation" in found
