import pytest

import halfseen as hs


def test_a_seed_keeps_its_table():
    made = hs.simulate("panel", seed=3)
    cells = made.data[list(made.names)]
    assert (made.dag.sum(), cells.count().sum()) == (6, 14216)
    assert cells.sum().sum() == pytest.approx(480.23526)


def test_a_study_reads_it_with_its_design():
    found = hs.study(
        simulators="panel",
        missingness="mcar",
        methods={"default": {}},
        metrics="tpr",
        replicates=2,
        jobs=1,
    )
    assert found.summary["mean"].item() >= 0.9
