from support.studies import CALLS, counted, study


def test_more_replicates_extend_a_study_and_fewer_lose_none(out):
    study(**counted(), out=out, replicates=2)
    assert len(study(**counted(), out=out, replicates=1).table) == 8
    longer = study(**counted(), out=out)
    assert len(CALLS) == 2
    assert longer.table.equals(study(**counted()).table)
