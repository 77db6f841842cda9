import numpy as np
import pandas as pd
import pytest

import halfseen as hs

NAMES = ["survey", "causal", "groups", "asia"]


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_gives_one_table_and_gaps_only_hide_cells(name):
    made = hs.simulate(name, seed=3, n=200)
    assert made.data.equals(hs.simulate({"name": name, "n": 200}, seed=3).data)
    assert not made.data.equals(hs.simulate(name, seed=4, n=200).data)
    assert made.complete.notna().all().all()
    assert (made.data.isna() | (made.data == made.complete)).all().all()


def test_seeds_keep_their_tables():
    """Published figures and stored studies name their tables by seed."""
    causal, groups = hs.simulate("causal", seed=1), hs.simulate("groups", seed=1)
    assert (causal.dag.sum(), causal.data.count().sum()) == (19, 17584)
    assert causal.data.sum().sum() == pytest.approx(68137.4400)
    assert groups.data.sum().sum() == pytest.approx(563.3528)


@pytest.mark.parametrize(
    "simulator", [{"name": "causal", "p": 8, "discrete": 0}, "asia", {"name": "groups", "rho": 2}]
)
def test_the_true_correlations_are_those_of_the_table(simulator):
    made = hs.simulate(simulator, n=20_000)
    found = 2 * np.sin(np.pi / 6 * np.corrcoef(made.complete.rank().T))
    assert np.abs(found - made.correlations).max() < 0.03


@pytest.mark.parametrize("name", ["causal", "asia"])
def test_only_the_moral_graph_has_partial_correlations(name):
    made = hs.simulate(name, n=5, seed=2)
    family = made.dag + np.eye(len(made.dag))
    assert ((np.abs(np.linalg.inv(made.correlations)) > 1e-9) == (family @ family.T > 0)).all()


def test_groups_loses_the_stated_share_in_two_fifths_of_its_columns():
    made = hs.simulate("groups", sizes=(13, 12), rate=0.15)
    assert sorted(made.data.isna().mean()) == [0] * 15 + [0.375] * 10
    assert np.bincount(made.clusters).tolist() == [0, 13, 12]


def test_a_network_file_gives_the_graph(tmp_path):
    path = tmp_path / "network.csv"
    pd.DataFrame([[1, 0.75], [0, 1]], list("ab"), list("ab")).to_csv(path)
    assert hs.simulate("causal", network=path).correlations[0, 1] == pytest.approx(0.6)
    with pytest.raises(hs.HalfseenError, match="would be ignored"):
        hs.simulate("causal", network=path, p=5)
    pd.DataFrame([[1, 0.75], [0.2, 1]], list("ab"), list("ab")).to_csv(path)
    with pytest.raises(hs.HalfseenError, match="cycle"):
        hs.simulate("causal", network=path)


def test_the_survey_reads_with_no_options():
    made = hs.simulate("survey")
    columns = {column.name: column for column in hs.read(made.data).columns}
    assert tuple(columns) == made.names
    kinds = [columns[name].kind for name in ("bmi", "sex", "health", "area")]
    assert kinds == ["continuous", "binary", "ordinal", "nominal"]
    assert columns["health"].levels == ("poor", "fair", "good", "very good", "excellent")
    assert not any(column.gate for column in columns.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"simulator": "survy"}, "Did you mean 'survey'"), ({"seed": -1}, "seed"), ({"m": 5}, "'m'")],
)
def test_bad_choices_are_named(arguments, message):
    with pytest.raises(hs.HalfseenError, match=message):
        hs.simulate(**arguments)
