import pytest
from support.designs import schools, trial

import halfseen as hs
from halfseen_builtins.searches.pc import PC


@pytest.mark.parametrize(
    "choice",
    [
        {"estimator": "kendall"},
        {"estimator": "em"},
        {"imputer": "copula"},
        {"score": "bde"},
        {"preset": "rank-pc"},
    ],
)
def test_a_method_that_cannot_honour_a_design_stops(choice):
    with pytest.raises(hs.HalfseenError, match="groups by 'school'"):
        hs.discover(schools(), **choice)


def test_so_do_an_imputer_and_a_transformer():
    from halfseen.sklearn import Imputer

    with pytest.raises(hs.HalfseenError, match=r"'mean' cannot honour.*--independent"):
        hs.impute(trial(), imputer="mean")
    with pytest.raises(hs.HalfseenError, match="cannot honour a design"):
        Imputer(reading={"group": "school", "keep": []}).fit(schools())


def test_a_search_that_knows_nothing_of_designs_sees_no_rows():
    tables = []

    class Peeking(PC):
        def search(self, given, context):
            tables.append(given.estimate.table)
            return super().search(given, context)

    for independent in (False, True):
        hs.discover(trial(300), search=Peeking(), independent=independent)
    assert [table is None for table in tables] == [True, False]
