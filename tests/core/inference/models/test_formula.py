import numpy as np
import pytest
from support.curves import bent, product

import halfseen as hs

DATA = bent(product, n=200)[0]


@pytest.fixture(scope="module")
def filled():
    return hs.impute(DATA, imputer={"m": 3})


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("blood pressure", "`blood pressure`"),
        ("blood pressure", "blood pressure"),
        ("blood pressure", 'Q("blood pressure")'),
        ('x (mother\'s, "best")', '`x (mother\'s, "best")`'),
        ("x mother's", "x mother's"),
        ("x`y", "`x`y`"),
        ("log", "log"),
        ("_0_", "_0_"),
        ("class", "class"),
        ("exit()", "`exit()`"),
    ],
)
def test_any_name_works_and_none_is_run(name, written):
    odd = hs.impute(DATA.rename(columns={"x": name}), imputer={"m": 3})
    found = odd.fit(f"y ~ {written} * z + I({written}^2)")
    plain = [table.rename(columns={name: "x"}) for table in odd.tables]
    fits = [np.linalg.lstsq(np.c_[t.x**0, t.x, t.z, t.x**2, t.x * t.z], t.y)[0] for t in plain]
    np.testing.assert_allclose(found["estimate"], np.mean(fits, axis=0))
    assert name in found.index[1]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y ~ xx", "column in the formula: 'xx'"),
        ("y ~ `x x`", "column in the formula: 'x x'"),
        ("y ~ open('f', 'w')", "function in the formula: 'open'"),
        ("y ~ I(x.sum())", "Unknown"),
        ("y ~ {x}", "Unknown"),
        ("x + z", "must look like"),
        ("y ~ x +* (z", "cannot be used"),
        ("y ~ log(g)", "cannot be used"),
        ("g ~ x", "levels in no order"),
    ],
)
def test_a_bad_formula_names_its_fault(filled, formula, message):
    with pytest.raises(hs.HalfseenError, match=message):
        filled.fit(formula)


def test_references_comparisons_and_splines(filled):
    assert filled.fit("y ~ C(g, Treatment('b'))").index[1] == "C(g, Treatment('b'))[T.a]"
    assert filled.fit("I(g == 'a') ~ x").index.tolist() == ["Intercept", "x"]
    assert filled.test("y ~ bs(x, df=4) + np.exp(z)")["df1"].tolist() == [4, 1]
