"""Wrong estimates and imputations disagree with norm."""

from dataclasses import replace

import numpy as np

from halfseen_oracle import replay


def test_slightly_wrong_correlations(disagreements, wrong, shrunk):
    swap = wrong("estimator.em", "estimate", shrunk(1e-4))
    assert "MAR: correlations" in disagreements("em", swap)


def test_only_a_plugin_may_omit_its_means(wrong, spoil):
    omission = "estimator.em", "estimate", lambda found: replace(found, diagnostics={})
    assert replay(only="em", swap=wrong(*omission))
    spoil(*omission)
    assert replay(only="em").verdict == "failed"


def test_imputations_that_vary_too_little(disagreements, wrong):
    def timid(found):
        mean = np.mean(found.completed, axis=0)
        return replace(found, completed=tuple(mean + 0.8 * (v - mean) for v in found.completed))

    found = disagreements("data-augmentation", wrong("imputer.da", "impute", timid))
    assert "40 rows, MAR: variance of the moments, in MC errors" in found
