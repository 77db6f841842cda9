"""A wrong model or a wrong variance disagrees with `lm` and `glm`."""

from dataclasses import replace

from halfseen._inference import regressors, sampling


def test_other_knots(disagreements, monkeypatch):
    monkeypatch.setattr(regressors, "_KNOTS", (0.1, 0.4, 0.6, 0.9))
    assert "dose, binomial: contrasts, in SEs" in disagreements("effects")


def test_a_variance_that_is_a_little_small(disagreements, monkeypatch):
    right = sampling.fit

    def fit(*given):
        found = right(*given)
        return replace(found, influence=0.99 * found.influence)

    monkeypatch.setattr(sampling, "fit", fit)
    assert "arm, gaussian: interval widths, relative" in disagreements("effects")
