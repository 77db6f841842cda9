import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import halfseen as hs


@pytest.fixture
def survey():
    rng = np.random.default_rng(0)
    z = rng.standard_normal((400, 1)) + rng.standard_normal((400, 5))
    frame = pd.DataFrame(
        {
            "id": [f"person {i}" for i in range(400)],
            "weight": 70 + 8 * z[:, 0],
            "steps": pd.array((5000 + 900 * z[:, 1]).round(), "Int64"),
            "health": pd.cut(z[:, 2], [-9, -1, 1, 9], labels=["poor", "fair", "good"]),
            "smoker": pd.array(z[:, 3] > 0.5, "boolean"),
            "site": rng.choice(["north", "south", "west"], 400),
            "height": (170 + 6 * z[:, 4]).astype("float32"),
        },
    ).set_axis(range(1000, 1400))
    return frame.mask(rng.random(frame.shape) < 0.1)


def codes(imputation):
    return {note.code: note.variables for note in imputation.notes}


@pytest.mark.parametrize("imputer", ["copula", "mean", "em", "da", "pls"])
def test_tables_keep_the_inputs_cells_labels_and_dtypes(survey, imputer):
    found = hs.impute(survey, imputer=imputer, jobs=1)
    for table in found.tables:
        pd.testing.assert_frame_equal(table.mask(survey.isna()), survey)
        pd.testing.assert_series_equal(table["id"], survey["id"])
        assert table.drop(columns="id").notna().all(axis=None)
        assert set(table["site"]) == {"north", "south", "west"}
    assert codes(found)["left-out-gaps"] == ("id",)


@pytest.mark.parametrize("imputer", ["copula", "listwise", "da"])
@pytest.mark.parametrize(
    ("function", "tolerance"),
    [(lambda x: x, 0), (lambda x: 2.2 * x + 1e-9 * np.cos(x), 1e-6), (np.log, 0.01)],
    ids=["duplicate", "near-duplicate", "monotone"],
)
def test_a_copy_and_its_source_fill_each_other(survey, imputer, function, tolerance):
    survey["weight_again"] = function(survey["weight"])
    survey.iloc[:10, 1] = survey.iloc[10:40, -1] = np.nan
    assert "weight_again" in hs.read(survey).left_out
    found = hs.impute(survey, imputer=imputer, jobs=1)
    for table in found.tables:
        given = survey.loc[table.index]
        pd.testing.assert_frame_equal(table.mask(given.isna()), given)
        assert (table["weight_again"] - function(table["weight"])).abs().max() <= tolerance
        assert table["weight_again"].notna().all()
    assert codes(found)["copy-filled"] == ("weight_again",)


def test_a_grouping_agrees_with_its_source(survey):
    survey["build"] = pd.cut(survey["weight"], [0, 65, 75, 200], labels=["low", "medium", "high"])
    survey.iloc[:30, 1] = np.nan
    for table in hs.impute(survey, jobs=1).tables:
        lowest, highest = table.groupby("build")["weight"].agg(["min", "max"]).to_numpy().T
        assert table["build"].notna().all()
        assert (highest[:-1] < lowest[1:]).all()


def test_a_copys_missing_codes_are_gaps_and_a_dropped_copy_is_untouched(survey):
    survey["weight_again"] = survey["weight"].fillna(-999)
    table = hs.impute(survey, imputer="em", na=[-999], jobs=1).tables[0]
    assert table["weight_again"].equals(table["weight"])
    table = hs.impute(survey, imputer="em", drop=["weight_again"], jobs=1).tables[0]
    assert table["weight_again"].equals(survey["weight_again"])


def test_filling_outside_a_subgroup_is_announced(survey):
    survey["packs"] = np.where(survey["smoker"].fillna(False), np.cos(np.arange(400)), np.nan)
    with pytest.warns(hs.HalfseenWarning) as caught:
        found = hs.impute(survey, jobs=1)
    assert any("outside their subgroup" in str(warning.message) for warning in caught)
    assert codes(found)["subgroup-filled"] == ("packs",)
    assert found.tables[0]["packs"].notna().all()


def test_the_command_prints_the_completed_tables(survey, tmp_path):
    survey.to_csv(tmp_path / "in.csv", index=False)
    command = ["-m", "halfseen", "impute", "in.csv", "--set", "imputer.m=2", "--jobs", "1"]
    ran = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True, check=True)
    stacked = pd.read_csv(io.BytesIO(ran.stdout))
    assert stacked["imputation"].tolist() == [1] * 400 + [2] * 400
    assert stacked.drop(columns="id").notna().all(axis=None)
    assert set(stacked["health"]) == {"poor", "fair", "good"}
