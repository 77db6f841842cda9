import pytest

import halfseen as hs

NAMES = ["survey", "causal", "groups", "asia", "recorded", "categorical"]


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


@pytest.mark.parametrize("name", ["grouped", "panel", "weighted"])
def test_a_study_reads_a_table_with_its_design(name):
    found = hs.study(
        simulators=name,
        missingness="mcar",
        methods={"default": {}},
        metrics="tpr",
        replicates=2,
        jobs=1,
    )
    assert found.summary["mean"].item() >= 0.9
