import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from support.patients import main

import halfseen as hs

RNG = np.random.default_rng(0)
Z, NOISE, CHANCE = RNG.standard_normal(8000), RNG.standard_normal((2, 8000)), RNG.random((2, 8000))
X = 1 * (CHANCE[0] < expit(Z + 0.5 * Z**2 - 1))


def effect(y, x=X, **options):
    return hs.effect(
        pd.DataFrame({"x": x, "y": y, "z": Z}), "x", "y", **{"adjust": ["z"]} | options
    )


def test_two_groups_give_welchs_standard_error():
    y = X + NOISE[0] * (1 + X)
    row = effect(y, adjust=[]).contrasts.iloc[0]
    se = np.sqrt(sum(y[k == X].var(ddof=1) / (k == X).sum() for k in (0, 1)))
    assert row["estimate"] == pytest.approx(y[X == 1].mean() - y[X == 0].mean())
    assert row["upper"] - row["estimate"] == pytest.approx(1.9603 * se, rel=1e-4)


def test_a_bent_confounder_and_an_effect_that_varies_give_the_average_effect():
    assert main(effect(X * (2 + Z) + np.abs(Z) * 2 + NOISE[0])) == pytest.approx(2, abs=0.1)


def test_a_binary_outcome_has_its_marginal_difference_and_ratios():
    high, low = expit(1 + 1.5 * Z).mean(), expit(1.5 * Z).mean()
    found = effect(np.where(CHANCE[1] < expit(X + 1.5 * Z), "yes", "no"))
    assert found.contrasts["scale"].tolist() == ["risk difference", "risk ratio", "odds ratio"]
    true = [high - low, high / low, high / (1 - high) / (low / (1 - low))]
    assert ((found.contrasts["lower"] < true) & (found.contrasts["upper"] > true)).all()
    assert found.measure == "the chance of y = yes"


def test_a_count_has_a_rate_ratio():
    y = np.random.default_rng(1).poisson(np.exp(0.4 * X + 0.3 * Z))
    found = effect(y).contrasts.set_index("scale")["estimate"]
    assert found.to_dict() == pytest.approx({"mean difference": 0.51, "rate ratio": 1.49}, abs=0.08)
    assert "rate ratio" not in set(effect(y, counts=False).contrasts["scale"])


def test_an_ordinal_outcome_has_its_mean_and_each_cut():
    found = effect(np.digitize(X + Z + NOISE[0], [-1, 1]) + 1).contrasts
    risks = found[found["scale"] == "risk difference"]
    assert risks["contrast"].tolist() == ["1 vs 0: y >= 2", "1 vs 0: y >= 3"]
    assert found["estimate"][0] == pytest.approx(risks["estimate"].sum(), abs=0.02)


def test_the_risks_of_a_nominal_outcome_change_by_nothing_in_all():
    found = effect(np.array(list("qpr"))[np.digitize(X + NOISE[0], [0, 1])]).contrasts
    assert found["estimate"].tolist() == pytest.approx([0, -0.34, 0.34], abs=0.03)


def test_a_dose_has_its_average_slope_and_its_quartiles():
    dose = 10 + Z + NOISE[1]
    found = effect((dose - 9) ** 2 + Z + NOISE[0], dose).contrasts
    low, high = np.quantile(dose, [0.25, 0.75])
    assert found["contrast"].str[:8].tolist() == ["per unit", "upper vs"]
    assert found["estimate"].tolist() == pytest.approx(
        [2, (high - 9) ** 2 - (low - 9) ** 2], rel=0.1
    )


@pytest.mark.parametrize(
    ("names", "options", "contrasts", "first"),
    [
        (["A", "B", "placebo"], {}, ["B vs placebo", "A vs placebo"], -1),
        (["A", "B", "C"], {}, ["C vs B", "A vs B"], 1),
        (["A", "B", "C"], {"reference": "A"}, ["C vs A", "B vs A"], 2),
        (["low", "medium", "high"], {}, ["high vs low", "medium vs low"], 2),
    ],
)
def test_levels_are_compared_with_a_reference(names, options, contrasts, first):
    codes = np.digitize(Z + NOISE[1], [-1, 1])
    found = effect(codes + Z + NOISE[0], np.array(names)[codes], **options)
    assert found.contrasts["contrast"].tolist() == contrasts
    assert main(found) == pytest.approx(first, abs=0.15)
