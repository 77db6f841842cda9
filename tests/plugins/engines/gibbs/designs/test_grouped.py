import numpy as np
import pytest
from support.designs import schools

import halfseen as hs


def test_binary_columns_in_small_groups():
    frame = schools(1500, 4).drop(columns="funds")
    matrix = hs.correlate(frame.assign(a=frame["a"] > 0.3, b=frame["b"] > 0)).matrix
    assert matrix.loc["a", "b"] == pytest.approx(0.6 / 1.36**0.5, abs=0.07)
    assert matrix.loc["a", "c"] == pytest.approx(0, abs=0.07)


def test_imputation_keeps_the_groups_levels():
    whole = schools().assign(kind=lambda d: np.array([*"pqr"])[np.digitize(d["c"], [-1, 1])])
    whole = whole.drop(columns="c").assign(
        x=np.random.default_rng(1).normal(size=60)[whole["school"] - 100] * 2 + whole["a"]
    )
    gaps = np.random.default_rng(2).random((900, 3)) < 0.4
    holed = whole.assign(
        **{n: whole[n].mask(g) for n, g in zip(("x", "kind", "funds"), gaps.T, strict=True)}
    )
    holed.loc[holed["school"] < 103, "funds"] = np.nan
    filled = hs.impute(holed.sample(frac=1, random_state=0)).tables[0].sort_index()
    icc = [hs.read(frame).design.icc for frame in (filled, whole)]
    assert icc[0] == pytest.approx(icc[1], abs=0.06)
    assert filled["funds"][45:].equals(whole["funds"][45:])
    assert filled.groupby("school")["funds"].nunique().max() == 1
