"""Wrong pooling disagrees with mice, also under its floor."""

import pytest

import halfseen as hs


def test_pooling_that_ignores_a_small_sample(disagreements, monkeypatch):
    right = hs.pool
    monkeypatch.setattr(hs, "pool", lambda values, variances, df: right(values, variances))
    assert "normal: degrees of freedom, relative" in disagreements("pooling")


@pytest.mark.parametrize(
    ("column", "quantity"),
    [
        ("df", "degrees of freedom, relative"),
        ("upper", "upper limit, in half-widths"),
        ("missing_information", "missing information"),
    ],
)
def test_the_floor_excuses_no_more_than_it_causes(disagreements, monkeypatch, column, quantity):
    right = hs.pool

    def pool(*arguments, **options):
        pooled = right(*arguments, **options)
        return pooled.assign(**{column: pooled[column] * 1.005})

    monkeypatch.setattr(hs, "pool", pool)
    assert f"equal estimates: {quantity}" in disagreements("pooling")


def test_a_joint_test_that_ignores_a_small_sample(disagreements, monkeypatch):
    right = hs.pool
    monkeypatch.setattr(hs, "pool", lambda models, **joint: right(models, df=1e6, **joint))
    assert "gaussian: pool: the joint test, relative" in disagreements("fitting")
