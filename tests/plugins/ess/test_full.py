from support.careless import GAPPY
from support.ess import size_of

import halfseen as hs


def test_every_query_counts_on_all_rows_despite_the_gaps():
    assert size_of("full", hs.correlate(GAPPY, estimator="pearson"), 0, 1, 2) == 80
