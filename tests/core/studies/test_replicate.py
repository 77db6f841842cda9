import pytest
from support.studies import CALLS, PC, counted, study

import halfseen as hs


def test_an_estimate_that_methods_share_is_computed_once():
    study(**counted())
    assert len(CALLS) == len(set(CALLS)) == 2 * 3


def test_other_entries_do_not_change_a_simulators_tables():
    both = study(simulators={"name": "asia", "vary": {"n": [80, 150]}}).table
    assert both["seed"].nunique() == 2 * 3
    assert both[both["n"] == 150].drop(columns="n").reset_index(drop=True).equals(study().table)


def test_a_failure_is_recorded_and_the_rest_go_on(out):
    options = counted(fails_above=0.5)
    options["methods"]["sound"] = PC
    with pytest.warns(hs.HalfseenWarning, match="'a' failed on .* ZeroDivisionError: no luck"):
        done = study(**options, replicates=6, out=out)
    failed = done.table[done.table["error"].notna()]
    assert set(failed["method"]) == {"a", "b"}
    assert failed["value"].isna().all()
    assert 0 < len(failed) == done.summary["failed"].sum() < 2 * 6 * 2 * 2
    assert (done.summary["count"] + done.summary["failed"] == 6).all()
    CALLS.clear()
    study(**options, replicates=6, out=out, retry=True)
    assert len(CALLS) == len(failed) / 4
