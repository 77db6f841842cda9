import pytest

from halfseen._inference.sensitivity import e_value, robustness_value


def test_the_e_value_is_the_same_for_harm_and_protection():
    assert e_value(4) == e_value(0.25) == pytest.approx(4 + 12**0.5)
    assert e_value(1) == 1


def test_a_confounder_with_the_robustness_value_takes_the_whole_estimate():
    t, df = 4.2, 780
    share = robustness_value(t, df)
    assert (share * share / (1 - share) * df) ** 0.5 == pytest.approx(t)
    assert robustness_value(0, df) < 1e-9
